"""Writing a document as one HTML file. Its content security policy forbids every network request."""

import base64
import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib.resources import files

from lemmacheck.report import document as model
from lemmacheck.report.characters import one_line, printable
from lemmacheck.report.graph import Graph
from lemmacheck.report.layout import Row, pieces
from lemmacheck.report.mathml import to_mathml
from lemmacheck.report.tones import OUTCOMES, STATUSES, Tone

_ASSETS = files("lemmacheck.report") / "assets"
_POLICY = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'"
_OPENING, _CLOSING = "([“‘", ".,;:!?)]”’-\xa0=≈"


def to_html(document: model.Document) -> bytes:
    script = (_ASSETS / "report.js").read_text("utf-8")
    digest = _base64(hashlib.sha256(script.encode()).digest())
    policy = f"{_POLICY}; script-src 'sha256-{digest}'"
    parts = [part for part in (*document.opening, *document.body) if isinstance(part, model.Section)]
    links = "".join(_text(model.Link(part.title, part.anchor)) for part in parts)
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{document.kind}: {_text(model.plain(document.title))}</title>
<style>{_style()}</style>
</head>
<body>
<header><p class="label">{document.kind} · lemmacheck</p><h1>{_text(document.title)}</h1>
<p class="byline">{_text(document.byline)}</p><nav aria-label="Contents">{links}</nav></header>
<main>
<section id="_summary">{_blocks(document.opening)}</section>
{_blocks(document.body)}
</main>
<script>{script}</script>
</body>
</html>
""".encode()


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _style() -> str:
    font = _base64((_ASSETS / "report-math.woff2").read_bytes())
    return "\n".join(
        [
            "/* Report Math is a subset of Latin Modern Math, (c) 2012-2014 B. Jackowski, P. Strzelczyk and "
            "P. Pianowski, under the GUST Font License. */",
            f'@font-face {{ font-family: "Report Math"; src: url(data:font/woff2;base64,{font}); }}',
            *(f".{tone.name.lower()} {{ --deep: {tone.ink}; --pale: {tone.ground}; }}" for tone in Tone),
            (_ASSETS / "report.css").read_text("utf-8"),
        ]
    )


def _maths(layout: Row, attributes: str = "", before: str = "", after: str = "") -> str:
    """A browser never breaks a line inside `math`, so each term is an element of its own.

    It may break on either side of one, so the punctuation `before` and `after` is tied to its term.
    """
    terms = [[f"<math{attributes}>{to_mathml(term)}</math>" for term in piece] for piece in pieces(layout)]
    terms[0][0] = _tied(before, terms[0][0], "")
    terms[-1][-1] = _tied("", terms[-1][-1], after)
    return "".join(f'<span class="piece">{"".join(piece)}</span>' for piece in terms)


def _tied(before: str, element: str, after: str) -> str:
    return f'<span class="tied">{before}{element}{after}</span>' if before or after else element


def _inline(maths: model.Maths, before: str = "", after: str = "") -> str:
    if len(maths.latex) > 40 or maths.large:
        return _maths(maths.layout, ' displaystyle="true"' * maths.large, before, after)
    return _tied(before, f"<math>{to_mathml(maths.layout)}</math>", after)


def _leaves(text: model.Text) -> Iterator[model.Text]:
    if isinstance(text, Sequence) and not isinstance(text, str):
        for inner in text:
            yield from _leaves(inner)
    elif text:
        yield text


def _run(text: model.Text) -> str:
    """Text in which each formula takes the punctuation that touches it."""
    leaves: list[model.Text] = ["", *_leaves(text), ""]
    taken: dict[int, tuple[str, str]] = {}
    for position, leaf in enumerate(leaves):
        if isinstance(leaf, model.Maths):
            left, right = leaves[position - 1], leaves[position + 1]
            before = after = ""
            if isinstance(left, str):
                leaves[position - 1] = kept = left.rstrip(_OPENING)
                before = left[len(kept) :]
            if isinstance(right, str):
                leaves[position + 1] = kept = right.lstrip(_CLOSING)
                after = right[: len(right) - len(kept)]
            taken[position] = before, after
    return "".join(
        _inline(leaf, *taken[position]) if isinstance(leaf, model.Maths) else _text(leaf)
        for position, leaf in enumerate(leaves)
    )


def _text(text: model.Text) -> str:
    match text:
        case str():
            return escape(one_line(text), quote=False)
        case model.Maths():
            return _inline(text)
        case model.Code(code):
            return f"<code>{_text(code)}</code>"
        case model.Link(label, anchor):
            return f'<a href="#{anchor}">{_text(label)}</a>'
        case model.Anchored(inner, anchor):
            return f'<span id="{anchor}">{_text(inner)}</span>'
        case model.Badge(label, tone):
            return f'<span class="badge {tone.name.lower()}">{_text(label)}</span>'
        case model.Strong(inner):
            return f"<strong>{_text(inner)}</strong>"
        case model.Quiet(inner):
            return f'<span class="quiet">{_text(inner)}</span>'
    return _run(text)


def _attribute(text: model.Text) -> str:
    return escape(one_line(model.plain(text)))


def _blocks(blocks: Sequence[model.Block]) -> str:
    return "\n".join(filter(None, map(_block, blocks)))


def _block(block: model.Block) -> str:
    match block:
        case model.Paragraph(text, style):
            return f'<p class="{style}">{_text(text)}</p>'
        case model.Bullets(items):
            return f"<ul>{''.join(f'<li>{_text(item)}</li>' for item in items)}</ul>"
        case model.Display(maths, plain, given):
            typeset = _maths(maths.layout, ' displaystyle="true"')
            hypotheses = f' <span class="given">{_text(given)}</span>' if given else ""
            return f'<div class="formula" data-plain="{_attribute(plain)}">{typeset}{hypotheses}</div>'
        case model.Verbatim(text):
            return f"<pre>{escape(printable(text), quote=False)}</pre>"
        case model.Folded(title, lines):
            code = _block(model.Verbatim("\n".join(lines)))
            return f'<details class="lines"><summary>{_text(title)}</summary>{code}</details>'
        case model.Table():
            return _table(block, "numeric" if block.numeric else "words")
        case model.Scoreboard():
            return _table(block.as_table(), "scoreboard")
        case model.Picture(_, _, caption, _, description):
            source = f"data:image/svg+xml;base64,{_base64(block.drawn('svg'))}"
            image = f'<img alt="{_attribute(description)}" src="{source}">'
            return f"<figure>{image}<figcaption>{_text(caption)}</figcaption></figure>"
        case Graph():
            hint = "Point at a statement to see what it rests on, and what rests on it; click to go to it."
            return f'<div class="graph">{block.svg(links=True)}</div><p class="small">{hint}</p>'
        case model.Card():
            return _card(block)
        case model.Group(title, remark, blocks):
            head = f'<summary><span class="label">{_text(title)}</span> {_text(remark)}</summary>'
            return f'<details class="group">{head}\n{_blocks(blocks)}</details>'
        case model.Steps(rows):
            return f'<div class="steps" style="--rows: {len(rows)}">{"".join(map(_step, rows))}</div>'
        case model.Section():
            return _section(block)
        case model.InPrint() | model.Contents():
            return ""


def _card(card: model.Card) -> str:
    attributes = f'class="card {card.tone.name.lower()}{" defect" * card.defect}"'
    address = ""
    if card.anchor:
        attributes += f' id="{card.anchor}"'
        address = f'<a class="address" href="#{card.anchor}" aria-label="Link to this check"></a>'
    return f"<div {attributes}><p>{_text(card.head)}{address}</p>\n{_blocks(card.blocks)}</div>"


def _step(row: model.StepRow) -> str:
    classes = f"step {row.status.tone.name.lower()}{' hangs' * row.hangs}{' quiet' * row.quiet}"
    details = f'<p class="small">{_text(row.details)}</p>' if row.details else ""
    id = _text(model.Code(row.id)) if row.id else ""
    return (
        f'<div class="{classes}" data-outcome="{_attribute(row.status.text)}" data-count="{row.count}">'
        f'<span class="place">{_text(row.place)}</span>'
        f'<div><p data-plain="{_attribute(row.plain)}">{_text(row.formula)}</p>{details}</div>'
        f'<span class="mark">{_text([row.number, " ", row.status])} {id}</span></div>'
    )


def _table(table: model.Table, kind: str) -> str:
    def row(cells: Iterable[model.Text], tag: str) -> str:
        return f"<tr>{''.join(f'<{tag}>{_text(cell)}</{tag}>' for cell in cells)}</tr>\n"

    title = f'<p class="lead"><strong>{_text(table.title)}</strong></p>' if table.title else ""
    body = "".join(row(cells, "td") for cells in table.rows)
    head = row(table.columns, "th")
    attributes = f'class="{kind}" style="--letters: {table.letters}"'
    element = f"<table {attributes}><thead>{head}</thead><tbody>{body}</tbody></table>"
    return f'{title}<div class="scroll">{element}</div>'


def _section(section: model.Section) -> str:
    anchor, title, blocks = section.anchor, _text(section.title), _blocks(section.blocks)
    if section.status:
        return (
            f'<section class="statement" id="{anchor}" data-outcome="{section.outcome or ""}">'
            f'<div class="heading"><h3><a href="#{anchor}">{title}</a></h3>{_text(section.status)}</div>\n'
            f"{blocks}</section>"
        )
    tools = _tools(section) if anchor == "_statements" else ""
    return f'<section id="{anchor}"><h2>{title}</h2>{tools}\n{blocks}</section>'


def _tools(section: model.Section) -> str:
    """The search box and the filters, which stay hidden unless the script runs."""
    parts = [inner for inner in section.blocks if isinstance(inner, model.Section)]
    rows = [
        row for part in parts for block in part.blocks if isinstance(block, model.Steps) for row in block.rows
    ]
    kinds: dict[str, tuple[Tone, str]] = {str(outcome): look for outcome, look in OUTCOMES.items()}
    counts = Counter(str(part.outcome) for part in parts)
    if rows:
        kinds = {status: (tone, status) for status, tone in STATUSES.items()}
        counts = Counter(row.status.text for row in rows for _ in range(row.count))
    buttons = "".join(
        f'<button class="{tone.name.lower()}" data-outcome="{outcome}" aria-pressed="false">'
        f"{name} ({counts[outcome]:,})</button>"
        for outcome, (tone, name) in kinds.items()
        if counts[outcome]
    )
    return (
        '<div class="tools" hidden>'
        '<input type="search" placeholder="Search" aria-label="Search the statements">'
        '<output aria-live="polite"></output><a href="#_summary">Summary</a>'
        f'<div role="group" aria-label="Filter by outcome">{buttons}</div></div>'
    )
