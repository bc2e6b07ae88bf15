"""Writing a document as GitHub's Markdown.

Maths goes in `math` blocks and between "$`" and "`$", the two forms in which GitHub reads no Markdown.
"""

import re
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import accumulate
from urllib.parse import quote

from lemmacheck.report import document as model
from lemmacheck.report.characters import one_line, printable
from lemmacheck.report.graph import Graph

_SIGNS = {"<": r"\lt ", ">": r"\gt ", "|": r"\vert ", r"\|": r"\Vert ", r"\operatorname": r"\mathrm"}
_WORD = r"\\mathrm\{\w\w+\}"
_FOLDED_LETTERS = 3000  # proofs are most of a report's size, and GitHub may cut a page at 500 KB


def to_markdown(document: model.Document) -> dict[str, bytes]:
    """The files by relative path: the text first, then its pictures."""
    writer = _Writer(document)
    head = [f"# {_text(document.title)}", _line(document.byline), f"{document.kind}, made by lemmacheck."]
    text = "\n\n".join(filter(None, [*head, writer.blocks(document.opening), writer.blocks(document.body)]))
    return {f"{document.name}.md": f"{text}\n".encode(), **writer.pictures}


def _escaped(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]|#~$]|:(?=\w+:|//)|(?<=www)\.", r"\\\g<0>", one_line(text))
    text = re.sub(r"\s", " ", text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    # GitHub looks for maths after it has read the escapes, but never across an element's edge.
    return text.replace(r"\$", r"<span>\$</span>")


def _latex(latex: str) -> str:
    """LaTeX with no sign that means something to a table or to HTML, and with words set apart."""
    latex = re.sub(
        rf"(?<=[\w}})]) (?={_WORD})|({_WORD}) (?=\w|\\(?!l[et]|g[et]|ne|in|right))", r"\1 \\, ", latex
    )
    tokens = r"\\text(?:rm)?\{[^{}]*\}|\\[a-zA-Z]+|\\.|[<>|]"
    return re.sub(tokens, lambda token: _spelt(token[0]), one_line(latex)).strip()


def _spelt(token: str) -> str:
    if token.startswith(r"\text"):
        return re.sub(r"[<>|]", lambda sign: f"}}{_SIGNS[sign[0]]}\\text{{", token)
    return _SIGNS.get(token, token)


def _text(text: model.Text) -> str:
    match text:
        case str():
            return _escaped(text)
        case model.Maths(latex):
            return f"$`{_latex(latex)}`$"
        case model.Code(code):
            return (
                f"<code>{_escaped(code)}</code>"
                if re.search(r"[`|<$]|^\s*$", code)
                else f"`{one_line(code)}`"
            )
        case model.Link(label, anchor):
            return f"[{_text(label)}](#{anchor})"
        case model.Anchored(inner, anchor):
            return f'<a id="{anchor}"></a>{_text(inner)}'
        case model.Badge(label) | model.Strong(label):
            inner = _text(label).strip()
            return f"**{inner}**" if inner else ""
        case model.Quiet(inner):
            return _text(inner)
    return reduce(_attached, map(_text, text), "")


def _attached(left: str, right: str) -> str:
    """GitHub does not see maths that touches a letter, unless an element comes between them."""
    touching = (left[-1:].isalnum() and right[:2] == "$`") or (left[-2:] == "`$" and right[:1].isalnum())
    return left + "<span></span>" * touching + right


def _line(text: model.Text) -> str:
    """Text at the start of a line, where a few more signs begin a block."""
    line = re.sub(r"^[-+=]", r"\\\g<0>", _text(text).strip())
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", line)


def _fenced(text: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{printable(text)}\n{fence}"


def _first_lines(lines: Sequence[str]) -> Sequence[str]:
    kept = sum(total <= _FOLDED_LETTERS for total in accumulate(map(len, lines)))
    return lines if kept == len(lines) else [*lines[:kept], "(the rest is in the HTML and the JSON)"]


def _table(table: model.Table) -> str:
    def row(cells: Iterable[model.Text]) -> str:
        return f"| {' | '.join(map(_text, cells))} |"

    rule = "|---|" + ("--:|" if table.numeric else "---|") * (len(table.columns) - 1)
    title = f"{_line(model.Strong(table.title))}\n\n" if table.title else ""
    return title + "\n".join([row(table.columns), rule, *map(row, table.rows)])


def _step(row: model.StepRow) -> str:
    mark = [
        row.status.text if row.quiet else row.status,
        f", line {row.place}",
        f" {row.number}".rstrip(),
        ": ",
    ]
    id: model.Text = [" ", model.Code(row.id)] if row.id else ""
    details = f"<br>{_text(row.details)}" if row.details else ""
    return f"{'  ' * row.hangs}- {_line([mark, row.formula, id])}{details}"


class _Writer:
    def __init__(self, document: model.Document) -> None:
        self.document = document
        self.pictures: dict[str, bytes] = {}

    def blocks(self, blocks: Sequence[model.Block]) -> str:
        return "\n\n".join(filter(None, map(self.block, blocks)))

    def block(self, block: model.Block) -> str:
        match block:
            case model.Paragraph(text, "label"):
                return f"{'##' if block in self.document.opening else '####'} {_text(text)}"
            case model.Paragraph(text):
                return _line(text)
            case model.Bullets(items):
                return "\n".join(f"- {_line(item)}" for item in items)
            case model.Display(maths, _, given):
                return f"{_fenced(_latex(maths.latex), 'math')}\n\n{_line(given)}".rstrip()
            case model.Verbatim(text):
                return _fenced(text, "text")
            case model.Folded(title, lines):
                code = _fenced("\n".join(_first_lines(lines)), "text")
                return f"<details><summary>{title}</summary>\n\n{code}\n\n</details>"
            case model.Table():
                return _table(block)
            case model.Scoreboard():
                return _table(block.as_table())
            case model.Picture(name, _, caption, _, description):
                return f"{self.image(f'-{name}.png', block.drawn('png'), description)}\n\n{_line(caption)}"
            case Graph():
                return self.image("-dependencies.svg", block.svg().encode(), "The dependency graph")
            case model.Card(head, blocks, anchor=anchor):
                return self.blocks(
                    [model.Paragraph(model.Anchored(head, anchor) if anchor else head), *blocks]
                )
            case model.Group(title, _, blocks):
                return self.blocks([model.Paragraph(title, "label"), *blocks])
            case model.Steps(rows):
                return "\n".join(map(_step, rows))
            case model.Section(anchor, title, blocks, status):
                heading = f'<a id="{anchor}"></a>\n\n{"###" if status else "##"} {_text(title)}'
                return "\n\n".join(filter(None, [heading, _text(status or ""), self.blocks(blocks)]))
            case model.Contents():
                parts = [part for part in self.document.body if isinstance(part, model.Section)]
                links = [model.Link(part.title, part.anchor) for part in parts]
                return f"## Contents\n\n{self.block(model.Bullets(links))}"
            case model.InPrint():
                return ""

    def image(self, ending: str, content: bytes, description: str) -> str:
        path = f"figures/{self.document.name}{ending}"
        self.pictures[path] = content
        return f"![{_escaped(description)}]({quote(path)})"
