"""A titled report as a PDF, black on white. No text in it is ever read as markup."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from html import escape
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFontMetrics,
    QImage,
    QPainter,
    QPalette,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)

from upcard.exports.tables import ExportTable, Field, in_words
from upcard_desktop.exports.chart_files import local_paper, new_pdf
from upcard_desktop.exports.chart_pages import leaves
from upcard_desktop.exports.chart_sheet import BETWEEN, ChartSheet
from upcard_desktop.exports.menu import Format
from upcard_desktop.exports.strips import BLACK, GREY, paper_font

# Lengths are in pixels, at 96 to the inch.
_POINTS_A_PIXEL = 0.75
_MARGIN = 54
_FOOT = 20
_TEXT, _SMALL = 12, 10
_ZOOMS = (1, 0.9, 0.8, 0.72, 0.65, 0.6, 0.55)
_STYLE = f"""
h1 {{ margin: 0 0 4px 0; }}
h2 {{ margin: 16px 0 4px 0; }}
p {{ margin: 6px 0; }}
span {{ white-space: pre-wrap; }}
td, th {{ padding: 2px 8px 2px 0; }}
th {{ color: {GREY}; font-weight: normal; border-bottom: 1px solid {GREY}; }}
td.ruled {{ border-bottom: 1px solid #dddddd; }}
"""


class Heading(NamedTuple):
    text: str


class Facts(NamedTuple):
    """Each name with its text beside it."""

    lines: Mapping[str, str]


class Pictures(NamedTuple):
    """Side by side, each with an equal share of the page's width."""

    images: Sequence[QImage]


# A str is a paragraph. A table gives its title, any context, and its rows: round its numbers
# first, as text, or they show six digits. A chart has pages to itself.
Part = str | Heading | Facts | Pictures | ExportTable | ChartSheet
_Page = Callable[[QPainter], None]


class Report(NamedTuple):
    title: str
    parts: Sequence[Part]
    # Whether to make the type smaller, as far as it stays legible, rather than start a second page.
    one_page: bool = False


def report_pdf(report: Report) -> bytes:
    for zoom in _ZOOMS if report.one_page else _ZOOMS[:1]:
        paper = QSizeF(local_paper().sizePoints()) / (_POINTS_A_PIXEL * zoom)
        if len(pages := list(_pages(report, paper))) == 1:
            break
    writer, buffer = new_pdf(report.title)
    with QPainter(writer) as painter:
        scale = zoom * writer.logicalDpiX() / 96
        painter.scale(scale, scale)
        for number, page in enumerate(pages, 1):
            if number > 1:
                writer.newPage()
            painter.save()
            page(painter)
            painter.restore()
            _draw_foot(painter, paper, report.title, f"Page {number} of {len(pages)}")
    return bytes(buffer.data().data())


def _pages(report: Report, paper: QSizeF) -> Iterator[_Page]:
    inside = paper - QSizeF(2 * _MARGIN, 2 * _MARGIN)
    title = f"<h1>{_text(report.title, 24)}</h1>"
    for is_chart, run in groupby(["", *report.parts], lambda part: isinstance(part, ChartSheet)):
        parts = list(run)
        for sheet in (part for part in parts if isinstance(part, ChartSheet)):
            for leaf in leaves(sheet, paper * _POINTS_A_PIXEL):
                yield partial(leaf.draw, dots_a_point=1 / _POINTS_A_PIXEL)
        if not is_chart:
            document, title = _document(title, parts, inside), ""
            yield from (partial(_draw, document, page) for page in range(document.pageCount()))


def _document(title: str, parts: Sequence[Part], size: QSizeF) -> QTextDocument:
    document = QTextDocument()
    document.setDefaultFont(paper_font(_TEXT))
    document.setDefaultStyleSheet(_STYLE)
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    document.setHtml(title + "".join(_html(part, size.width()) for part in parts if part != ""))
    for image in (it for part in parts if isinstance(part, Pictures) for it in part.images):
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(_name(image)), image)
    document.setPageSize(size)
    block = document.begin()
    while (following := block.next()).isValid():
        if block.blockFormat().headingLevel() and _is_stranded(block):
            style = block.blockFormat()
            style.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
            QTextCursor(block).setBlockFormat(style)
        block = following
    return document


def _is_stranded(heading: QTextBlock) -> bool:
    """Whether its page would end before a few lines, or the picture, under it."""
    document, following = heading.document(), heading.next()
    box, height = document.documentLayout().blockBoundingRect, document.pageSize().height()
    top = box(heading).top()
    bottom = max(top + 7 * _TEXT, box(following).top() + following.layout().lineAt(0).y())
    return top // height != bottom // height


def _html(part: Part, width: float) -> str:
    match part:
        case Heading():
            return f"<h2>{_text(part.text, 15)}</h2>"
        case Facts():
            rows = (
                f'<tr><td width="25%" style="color: {GREY}">{_text(name)}</td>'
                f"<td>{_text(text)}</td></tr>"
                for name, text in part.lines.items()
            )
            return f'<table width="100%" cellspacing="0">{"".join(rows)}</table>'
        case Pictures():
            each = int(width / max(len(part.images), 1)) - 1
            images = (
                f'<img src="{_name(it)}" width="{each}" '
                f'height="{each * it.height() // it.width()}">'
                for it in part.images
            )
            return f"<p>{''.join(images)}</p>"
        case ExportTable():
            context = {_label(name): _cell(in_words(it)) for name, it in part.context.items()}
            above = [Heading(part.title)] * bool(part.title) + [Facts(context)] * bool(context)
            return "".join(_html(each, width) for each in above) + _table(part)
        case _:
            return f"<p>{_text(str(part))}</p>"


def _table(table: ExportTable) -> str:
    """A column of figures is set to the right. The header comes again on each page."""
    rows = [[_cell(value) for value in row] for row in table.rows]
    sides = [
        "left" if all(row[place][:1].isalpha() or not row[place] for row in rows) else "right"
        for place in range(len(table.columns))
    ]

    def line(tag: str, texts: Sequence[str]) -> str:
        cells = (
            f'<{tag} class="ruled" align="{side if place else "left"}">{_text(text)}</{tag}>'
            for place, (side, text) in enumerate(zip(sides, texts, strict=True))
        )
        return f"<tr>{''.join(cells)}</tr>"

    return (
        '<table width="100%" style="border-collapse: collapse; margin-bottom: 14px">'
        f"<thead>{line('th', [*map(_label, table.columns)])}</thead>"
        f"{''.join(line('td', row) for row in rows)}</table>"
    )


def _label(name: str) -> str:
    """A name in snake_case becomes words; any other stays as it is."""
    return name.replace("_", " ").capitalize() if name.isidentifier() and name.islower() else name


def _cell(value: Field) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)


def _text(text: str, size: int = _TEXT) -> str:
    return f'<span style="font-size: {size}px">{escape(text)}</span>'


def _name(image: QImage) -> str:
    return f"picture:{image.cacheKey()}"


def _draw(document: QTextDocument, page: int, painter: QPainter) -> None:
    size = document.pageSize()
    context = QAbstractTextDocumentLayout.PaintContext()
    context.clip = QRectF(0, page * size.height(), size.width(), size.height())
    # The window's own palette may be dark.
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.Text, QColor(BLACK))
    context.palette = palette
    painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
    painter.translate(_MARGIN, _MARGIN - context.clip.top())
    painter.setClipRect(context.clip)
    document.documentLayout().draw(painter, context)


def _draw_foot(painter: QPainter, paper: QSizeF, title: str, number: str) -> None:
    box = QRectF(_MARGIN, paper.height() - 2 * _FOOT, paper.width() - 2 * _MARGIN, _FOOT)
    painter.setFont(paper_font(_SMALL))
    painter.setPen(QColor(GREY))
    name = QFontMetrics(paper_font(_SMALL)).elidedText(
        f"Upcard{BETWEEN}{title}", Qt.TextElideMode.ElideRight, int(box.width() * 0.8)
    )
    painter.drawText(box, Qt.AlignmentFlag.AlignLeft, name)
    painter.drawText(box, Qt.AlignmentFlag.AlignRight, number)


REPORT_PDF = Format("PDF", report_pdf)
