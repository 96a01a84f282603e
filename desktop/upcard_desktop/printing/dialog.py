"""A few choices, the sheet that they make, and where to send it."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtPrintSupport import QAbstractPrintDialog, QPrintDialog, QPrinter
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFrame,
    QGridLayout,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from upcard_desktop.dialogs.buttons import button_row
from upcard_desktop.exports.chart_files import PDF, PNG, local_paper, print_sheet
from upcard_desktop.exports.chart_sheet import ChartSheet
from upcard_desktop.exports.menu import ExportMenu, Format
from upcard_desktop.printing.answers import Chart, Choices, SheetAnswers
from upcard_desktop.printing.preview import Preview
from upcard_desktop.session import Session
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.fields import Menu
from upcard_desktop.widgets.panel import Heading, Label, sentence
from upcard_desktop.widgets.progress import ProgressStrip

_SIZE = QSize(920, 860)
_CHOICES_WIDTH = 250
_SIZES = {False: "Full page", True: "Pocket card"}
_FROM_THE_PLAN = "As they are set on the Counting page."
_NOT_FOR_THIS_CHART = "These go with the full shoe's chart by total."


class PrintDialog(QDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Print the chart")
        self.answers = answers = SheetAnswers(session, self)
        self.choices = Choices()
        charts = {Chart.BEST: "The best chart"}
        if answers.own:
            charts[Chart.OWN] = f"Yours: {answers.own.name}"
        charts[Chart.HANDS] = "Every two-card hand"
        shoes = {False: "Full shoe", True: f"The {answers.left.shoe.size:,} cards left"}
        self.chart = Menu(charts, charts.__getitem__)
        self.shoe = Menu(shoes, shoes.__getitem__)
        self.paper = Menu(_SIZES, _SIZES.__getitem__)
        self.indices = QCheckBox("&Indices, in their cells")
        self.bets = QCheckBox("&Bets")
        self.counting_note = Label(tone=Tone.MUTED, size=Size.NOTE, wrap=True)
        self.progress = ProgressStrip("Bets")
        self.status = Label(size=Size.NOTE, wrap=True)
        self.preview = Preview()
        self.print_button = QPushButton("&Print…")
        self.pdf_button = QPushButton("Save as P&DF…")
        self.image_button = QPushButton("Save as i&mage…")
        self._exports = ExportMenu(self)
        self._printer: QPrinter | None = None
        self._lay_out()
        self._connect()
        self.resize(_SIZE.boundedTo(parent.size() - QSize(2 * GAP, 2 * GAP)))
        self.chart.setFocus()
        answers.follow(self.choices)

    def accept(self) -> None:
        """The dialog stays until the pages have gone to the printer."""
        if (sheet := self.answers.sheet) is None:
            return
        printer = self._printer = self._printer or _new_printer()
        printer.setDocName(sheet.title)
        dialog = QPrintDialog(printer, self)
        dialog.setOption(QAbstractPrintDialog.PrintDialogOption.PrintPageRange, False)
        # Not `open`, which some systems' own dialogs do not follow.
        if dialog.exec():
            self._print(sheet, printer)
        dialog.deleteLater()

    def done(self, result: int) -> None:
        self.answers.close()
        super().done(result)

    def _print(self, sheet: ChartSheet, printer: QPrinter) -> None:
        printer.setFullPage(True)
        if print_sheet(sheet, printer):
            super().accept()
        else:
            target = printer.outputFileName() or printer.printerName()
            self._say(f"Could not print to {target}. Choose another, or save a PDF.", Tone.BAD)

    def _lay_out(self) -> None:
        side = QVBoxLayout()
        side.setSpacing(6)
        menus = {"Chart": self.chart, "Shoe": self.shoe, "Size": self.paper}
        if self.answers.left.shoe == self.answers.full.shoe:
            menus.pop("Shoe").setParent(self)
            self.shoe.hide()
        for name, menu in menus.items():
            menu.setAccessibleName(name)
            side.addWidget(Heading(name))
            side.addWidget(menu)
            side.addSpacing(GAP)
        for each in (Heading("For counting"), self.indices, self.bets, self.counting_note):
            side.addWidget(each)
        side.addStretch()
        side.addWidget(self.progress)
        side.addWidget(self.status)
        choices = QWidget()
        choices.setLayout(side)
        choices.setFixedWidth(_CHOICES_WIDTH)
        side.setContentsMargins(0, 0, 0, 0)

        scroll = QScrollArea()
        scroll.setAccessibleName("Preview")
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        scroll.setWidgetResizable(True)
        # A bar that came and went would change the width, and so the height.
        scroll.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        scroll.setWidget(self.preview)
        buttons = button_row(self, self.print_button)
        buttons.addButton("Close", QDialogButtonBox.ButtonRole.RejectRole)
        for button in (self.pdf_button, self.image_button):
            buttons.addButton(button, QDialogButtonBox.ButtonRole.ActionRole)
        layout = QGridLayout(self)
        layout.setContentsMargins(20, 16, 20, 16)
        layout.setSpacing(GAP)
        layout.addWidget(choices, 0, 0)
        layout.addWidget(scroll, 0, 1)
        layout.addWidget(buttons, 1, 0, 1, 2)

    def _connect(self) -> None:
        for name, menu in (
            ("chart", self.chart),
            ("cards_left", self.shoe),
            ("pocket", self.paper),
        ):
            menu.show_value(getattr(self.choices, name))
            menu.entered.connect(partial(self._choose, name))
        for name, box in (("indices", self.indices), ("bets", self.bets)):
            box.clicked.connect(lambda *_, name=name, box=box: self._choose(name, box.isChecked()))
        self.progress.stopped.connect(self.bets.click)
        self.pdf_button.clicked.connect(lambda: self._save(PDF))
        self.image_button.clicked.connect(lambda: self._save(PNG))
        self._exports.reported.connect(self._say)
        self.answers.changed.connect(self._redraw)

    def _choose(self, name: str, value: object) -> None:
        self.choices = self.choices._replace(**{name: value})  # type: ignore[arg-type]
        self.answers.follow(self.choices)

    def _save(self, kind: Format[ChartSheet]) -> None:
        name = "two-card-hands" if self.choices.chart is Chart.HANDS else "strategy-chart"
        name += "-cards-left" * self.choices.cards_left
        self._exports.save(name, lambda: self.answers.sheet, kind)

    @Slot()
    def _redraw(self) -> None:
        choices, answers, sheet = self.choices, self.answers, self.answers.sheet
        for box, wanted in ((self.indices, choices.indices), (self.bets, choices.bets)):
            box.setEnabled(choices.may_count)
            box.setChecked(wanted and choices.may_count)
        self.counting_note.setText(_FROM_THE_PLAN if choices.may_count else _NOT_FOR_THIS_CHART)
        self.preview.show_sheet(sheet)
        for button in (self.print_button, self.pdf_button, self.image_button):
            button.setEnabled(sheet is not None)
        if answers.progress is None:
            self.progress.hide()
        else:
            self.progress.show_progress(answers.progress)
        if answers.error:
            self._say(sentence(answers.error), Tone.BAD)
        elif sheet is None:
            self._say("Working…" if answers.progress is None else "Simulating, to size the bets…")
        elif sheet.cards_left:
            self._say("This is not the chart to learn: it is for these cards only.", Tone.WARNING)
        else:
            pages = len(self.preview.pages)
            self._say(f"{pages} page{'s' * (pages > 1)}, {local_paper().name()}")

    @Slot(str, object)
    def _say(self, text: str, tone: Tone = Tone.MUTED) -> None:
        self.status.setText(text)
        self.status.set_tone(tone)


def _new_printer() -> QPrinter:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    # A real printer knows its own paper.
    if not printer.printerName():
        printer.setPageSize(local_paper())
    return printer
