"""The deck count and each declared rule: the usual ones first, and the rest folded away."""

from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal, Slot
from PySide6.QtWidgets import QFormLayout, QGridLayout, QPushButton, QVBoxLayout, QWidget

from upcard.blackjack.rules import RULES, Rules
from upcard.blackjack.rules.rule import Rule, RuleConflictError, Topic
from upcard.errors import InputError
from upcard.shoe import MAX_DECKS
from upcard_desktop.dialogs.rules.controls import Control, Switch, control_for, with_access_key
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.fields import Amount
from upcard_desktop.widgets.panel import Label, Panel, tooltip

_NAME_WIDTH = 98
_SPLIT_STRATEGY = RULES["split_strategy"]
_USUAL_COLUMNS, _MORE_COLUMNS = 2, 3


class _Section(Panel):
    def __init__(self, topic: Topic) -> None:
        super().__init__(topic.value)
        self._name_width = _NAME_WIDTH if topic.is_usual else 0
        self._form = QFormLayout()
        self._form.setHorizontalSpacing(GAP)
        self._form.setVerticalSpacing(8 if topic.is_usual else 4)
        self.body.setContentsMargins(16, 10, 16, 10)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.error = Label(tone=Tone.BAD, size=Size.NOTE, wrap=True)
        self.error.hide()
        # By the rule's name, for those that have a rare value.
        self.rare: dict[str, Label] = {}
        self.body.addLayout(self._form)
        self.body.addWidget(self.error)
        self.body.addStretch()

    def add_row(self, name: str, control: QWidget) -> None:
        label = Label(name)
        label.setBuddy(control)
        label.setMinimumWidth(self._name_width)
        control.setAccessibleName(name.replace("&", ""))
        self._form.addRow(label, control)

    def add_rule(self, rule: Rule) -> Control:
        control = control_for(rule)
        control.setToolTip(tooltip(rule.meaning))
        control.setAccessibleDescription(rule.meaning)
        if isinstance(control, Switch):
            self._form.addRow(control)
        else:
            self.add_row(with_access_key(rule.label, rule), control)
        if rule.rare:
            self.rare[rule.name] = note = Label(tone=Tone.WARNING, size=Size.NOTE)
            self._form.addRow(note)
            self._form.setRowVisible(note, False)
        return control

    def show_row(self, control: QWidget, shown: bool) -> None:
        self._form.setRowVisible(control, shown)

    def point_out_rare(self, rules: Rules, decks: int) -> bool:
        """Gives whether a note has come or gone."""
        changed = False
        for name, note in self.rare.items():
            usual = RULES[name].usual_instead(rules, decks)
            changed |= bool(usual) != bool(note.text())
            note.setText(f"Rare: usually {usual}." if usual else "")
            self._form.setRowVisible(note, bool(usual))
        return changed


class RulesForm(QWidget):
    changed = Signal()
    # The form has grown or shrunk. Gives the widget that should now be in view.
    reshaped = Signal(object)

    def __init__(self, *, offers_split_strategy: bool = True) -> None:
        """A split strategy that is not offered appears once a game has an unusual one."""
        super().__init__()
        # While two choices conflict, `conflict` says so and `rules` leaves one of them out.
        # It also says what is wrong with a box that holds no number.
        self.decks, self.rules = 1, Rules()
        self.conflict = ""
        self.controls: dict[str, Control] = {}
        self.sections: dict[Topic, _Section] = {}
        self.deck_count = Amount(1, MAX_DECKS)
        self.deck_count.edited.connect(self._on_edit)
        self.more_button = QPushButton(autoDefault=False)
        self.more_button.setCheckable(True)
        self.more_button.setProperty("kind", "link")
        self.more_button.toggled.connect(self._unfold)
        self._usual = self._grid([it for it in Topic if it.is_usual], _USUAL_COLUMNS)
        self.more = self._grid([it for it in Topic if not it.is_usual], _MORE_COLUMNS)
        self.more.hide()
        self._offer_split_strategy(offers_split_strategy)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(GAP // 3)
        layout.addWidget(self._usual)
        layout.addWidget(self.more_button, 0, Qt.AlignmentFlag.AlignLeft)
        layout.addWidget(self.more)
        layout.addStretch()

    def show_game(self, decks: int, rules: Rules) -> None:
        with QSignalBlocker(self.deck_count):
            self.deck_count.setValue(decks)
        for name, control in self.controls.items():
            with QSignalBlocker(control):
                control.set_value(RULES[name].value_in(rules))
        self._on_edit()
        if rules.split_strategy is not _SPLIT_STRATEGY.default:
            self._offer_split_strategy(True)
            self.reshaped.emit(None)

    def _offer_split_strategy(self, offered: bool) -> None:
        self.sections[_SPLIT_STRATEGY.topic].show_row(self.controls[_SPLIT_STRATEGY.name], offered)

    def _grid(self, topics: list[Topic], columns: int) -> QWidget:
        holder = QWidget()
        grid = QGridLayout(holder)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(GAP)
        for place, topic in enumerate(topics):
            self.sections[topic] = section = _Section(topic)
            grid.addWidget(section, *divmod(place, columns))
            if topic is Topic.GAME:
                section.add_row("&Decks", self.deck_count)
            for rule in RULES.values():
                if rule.topic is topic:
                    self.controls[rule.name] = section.add_rule(rule)
                    self.controls[rule.name].edited.connect(self._on_edit)
        return holder

    @Slot()
    def _on_edit(self) -> None:
        before = self._more_in_force()
        try:
            self.decks = self.deck_count.typed()
            chosen = {name: control.value() for name, control in self.controls.items()}
        except InputError as error:
            self.conflict = str(error)
            self.changed.emit()
            return
        self.rules, conflicts = _without_conflicts(chosen)
        for name, control in self.controls.items():
            # A rule in conflict stays within reach, so that it can be turned off.
            control.setEnabled(RULES[name].applies(self.rules) or any(name in c for c in conflicts))
        if self._more_in_force() - before or conflicts:
            self.more_button.setChecked(True)
        said = self.conflict
        section = self._show_conflict(conflicts[0] if conflicts else None, chosen)
        self._name_more_button()
        noted = [it.point_out_rare(self.rules, self.decks) for it in self.sections.values()]
        if any(noted):
            # Until the dialog is shown, a new size does not travel up by itself.
            for holder in (*self.sections.values(), self._usual):
                holder.updateGeometry()
        self.changed.emit()
        if self.conflict != said or any(noted):
            self.reshaped.emit(section)

    def _show_conflict(self, names: tuple[str, str] | None, chosen: dict[str, Any]) -> Panel | None:
        """Gives the section that says it."""
        beside, self.conflict = None, ""
        if names:
            first, second = (RULES[name].setting(chosen[name]).title for name in names)
            self.conflict = f"“{first}” cannot be combined with “{second}”. Turn one of them off."
            beside = self.sections[RULES[names[0]].topic]
        for section in self.sections.values():
            section.error.setText(self.conflict)
            section.error.setVisible(section is beside)
        return beside

    def _more_in_force(self) -> set[str]:
        more = (rule for rule in RULES.values() if not rule.topic.is_usual)
        return {rule.name for rule in more if rule.is_in_force(self.rules)}

    def _name_more_button(self) -> None:
        in_force = 0 if self.conflict else len(self._more_in_force())
        name = "More rules" + (f" ({in_force} in force)" if in_force else "")
        self.more_button.setText(f"{'▾' if self.more_button.isChecked() else '▸'} &{name}")
        self.more_button.setAccessibleName(name)

    @Slot(bool)
    def _unfold(self, unfolded: bool) -> None:
        self.more.setVisible(unfolded)
        self._name_more_button()
        self.reshaped.emit(self.more if unfolded else None)


def _without_conflicts(chosen: dict[str, Any]) -> tuple[Rules, list[tuple[str, str]]]:
    try:
        return Rules(**chosen), []
    except RuleConflictError as conflict:
        first = conflict.names[0]
        rules, others = _without_conflicts(chosen | {first: RULES[first].default})
        return rules, [conflict.names, *others]
