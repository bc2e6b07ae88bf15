"""Writing a document as a PDF, through Typst and with its bundled fonts alone.

All text reaches Typst in string literals, as arguments of the functions in `assets/report.typ`.
"""

import re
from collections.abc import Iterable, Sequence
from importlib.resources import files
from typing import Any

from lemmacheck.report import document as model
from lemmacheck.report.characters import one_line, printable
from lemmacheck.report.graph import Graph
from lemmacheck.report.layout import Row, breadth, pieces
from lemmacheck.report.tones import Tone
from lemmacheck.report.typst_maths import string, term, to_typst

_LINES_OF_A_SHORT_CARD = 24
_ONE_PAGE_ROWS = 90  # a longer pass/fail table runs on after the first page
_SIGNS_PER_LINE = 48  # of a formula, however wide they are
_LETTERS_PER_LINE = 112  # of a table at its usual size


def to_pdf(document: model.Document) -> bytes:
    import typst

    sources: Any = to_sources(document)  # typst's annotations leave out the form with several files
    return typst.compile(sources, format="pdf", ignore_system_fonts=True, pdf_tags=False)


def to_sources(document: model.Document) -> dict[str, bytes]:
    """The files of the Typst project, by name."""
    return _Writer().sources(document)


def _breakable(text: str) -> str:
    """A string in which a very long word may be broken, rather than run off the page."""
    return string(re.sub(r"\S{40,}", lambda word: "\u200b".join(re.findall(".{1,8}", word[0])), text))


def _colours(tone: Tone) -> str:
    return f'rgb("{tone.ink}"), rgb("{tone.ground}")'


def _markup(text: model.Text) -> str:
    match text:
        case str():
            return f"#{_breakable(one_line(text))}" if text else ""
        case model.Maths(_, layout, large):
            if _is_short(text) and not large:
                return f"${to_typst(layout)}$"
            return "".join(_inline_term(row, large) for piece in pieces(layout) for row in piece)
        case model.Code(code):
            return f"#raw({_breakable(one_line(code))})"
        case model.Link(label, anchor):
            return f"#link(label({string(anchor)}), {_content(label)})"
        case model.Anchored(inner, anchor):
            return f"#metadata(none)#label({string(anchor)}){_markup(inner)}"
        case model.Badge(label, tone):
            return f"#badge({_content(label)}, {_colours(tone)})"
        case model.Strong(inner):
            return f"#strong({_content(inner)})"
        case model.Quiet(inner):
            return f"#quiet({_content(inner)})"
    return "".join(map(_markup, text))


def _inline_term(row: Row, large: bool) -> str:
    """Only a term that might be wider than the line is measured."""
    formula = f"$display({term(row)})$" if large else f"${term(row)}$"
    if breadth(row) > _SIGNS_PER_LINE:
        return f"#fitted({formula})"
    return f"#box({formula})" if large else formula


def _content(text: model.Text) -> str:
    return f"[{_markup(text)}]"


def _array(items: Iterable[str]) -> str:
    return f"({''.join(f'{item}, ' for item in items)})"


def _formula(formula: model.Display) -> str:
    layout, given = formula.maths.layout, _content(formula.given)
    if _is_short(formula.maths):
        return f"#formula(box($display({to_typst(layout)})$), {given})"
    terms = (_array(f"$display({term(row)})$" for row in piece) for piece in pieces(layout))
    return f"#long-formula({_array(terms)}, {_breakable(one_line(formula.plain))}, {given})"


def _is_short(maths: model.Maths) -> bool:
    """Whether the formula is sure to fit on a line. Measuring a longer one takes Typst's time and memory."""
    return len(re.sub(r"\\[a-zA-Z]+", "xx", re.sub(r"[{}^_ ]", "", maths.latex))) <= 40


def _step(row: model.StepRow) -> str:
    cells = map(_content, [row.place, row.formula, row.details, row.number, row.status.text, row.id])
    long = len(model.plain([row.formula, row.details])) > 10 * _LETTERS_PER_LINE  # it may span two pages
    flags = f"{row.hangs}, {row.quiet}, {long}".lower()
    return f"#step({', '.join(cells)}, {_colours(row.status.tone)}, {flags})"


def _table(table: model.Table) -> str:
    if not table.columns:
        return ""
    scale = max(0.4, min(1.0, _LETTERS_PER_LINE / table.letters))  # many long numbers get smaller type
    cells = _array(_content(cell) for row in table.rows for cell in row)
    title = _content(table.title) if table.title else "none"
    columns = _array(map(_content, table.columns))
    return f"#data-table({title}, {columns}, {cells}, {str(table.numeric).lower()}, {scale:.2f})"


class _Writer:
    def __init__(self) -> None:
        self.files = {"report.typ": (files("lemmacheck.report") / "assets" / "report.typ").read_bytes()}

    def sources(self, document: model.Document) -> dict[str, bytes]:
        title = string(one_line(f"{document.kind}: {model.plain(document.title)}"))
        masthead = (
            f"#masthead({string(document.kind)}, {_content(document.title)}, {_content(document.byline)})"
        )
        # The summary's text and table share a page, and its parts, which hold figures, follow.
        parts = [block for block in document.opening if isinstance(block, model.Section)]
        opening = f"{masthead}\n\n{self.blocks([b for b in document.opening if b not in parts])}"
        if document.one_page:
            rows = sum(len(block.rows) for block in document.opening if isinstance(block, model.Scoreboard))
            opening = f"#first-page(shrink: {str(rows <= _ONE_PAGE_ROWS).lower()})[{opening}]"
        main = [
            '#import "report.typ": *',
            f"#show: report.with({title}, {string(f'{document.name} · {document.kind}')})",
            opening,
            self.blocks([*parts, *document.body]),
        ]
        return self.files | {"main.typ": "\n\n".join(main).encode()}

    def blocks(self, blocks: Sequence[model.Block]) -> str:
        return "\n\n".join(filter(None, map(self.block, blocks)))

    def block(self, block: model.Block) -> str:
        match block:
            case model.Paragraph(text, style):
                return f"#{style}-text({_content(text)})"
            case model.Bullets(items):
                return f"#list(..{_array(map(_content, items))})"
            case model.Display():
                return _formula(block)
            case model.Verbatim(text):
                return f"#verbatim({_breakable(printable(text))})"
            case model.Folded():
                return ""
            case model.Table():
                return _table(block)
            case model.Scoreboard(rows) if block.long:
                cells = (_array(map(_content, row[:3])) for row in rows)
                return f"#scoreboard({_array(cells)})"
            case model.Scoreboard():
                return _table(block.as_table())
            case model.Picture(_, _, caption):
                return f"#picture({self.file(block.drawn('svg'))}, {_content(caption)})"
            case Graph(width, height, boxes):
                links = (
                    f"({string(b.anchor)}, {b.left:g}, {b.top:g}, {b.width:g}, {b.height:g})" for b in boxes
                )
                return f"#graph({self.file(block.svg().encode())}, {width:g}, {height:g}, {_array(links)})"
            case model.Card():
                return self.card(block)
            case model.Steps(rows):
                return "\n".join(map(_step, rows))
            case model.Section(anchor, title, blocks, status):
                kind = (
                    f"statement({_content(status)}, " if status else f"part({str(block.new_page).lower()}, "
                )
                return f"#{kind}{string(anchor)}, {_content(title)})\n\n{self.blocks(blocks)}"
            case model.InPrint(blocks):
                return self.blocks(blocks)
            case model.Group(title, _, blocks):
                return self.blocks([model.Paragraph(title, "label"), *blocks])
            case model.Contents(statements):
                return f"#contents({str(statements).lower()})"

    def card(self, card: model.Card) -> str:
        """A card stays on one page if it is short. Its source's length bounds its height, at no cost."""
        head = _content(model.Anchored(card.head, card.anchor) if card.anchor else card.head)
        body = self.blocks(card.blocks)
        lines = len(head + body) / _LETTERS_PER_LINE + body.count("\\n")
        flags = f"{card.defect}, {lines > _LINES_OF_A_SHORT_CARD}".lower()
        return f"#card({head}, {_colours(card.tone)}, {flags})[{body}]"

    def file(self, svg: bytes) -> str:
        name = f"picture-{len(self.files)}.svg"
        self.files[name] = svg
        return string(name)
