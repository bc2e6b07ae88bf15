"""From a source to its outline. As in LaTeX, the paper is read again until its references are right."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import assert_never

from lemmacheck.errors import InputError
from lemmacheck.tex import conditionals, definitions, loading, loops, registers, theorems
from lemmacheck.tex.attaching import Index, kind_and_number, statements_in
from lemmacheck.tex.chains import cut, merged
from lemmacheck.tex.expander import Expander
from lemmacheck.tex.files import Files, open_source
from lemmacheck.tex.handmade import restructure
from lemmacheck.tex.outline import Aside, Block, Break, Outline, Proof, Statement, Words
from lemmacheck.tex.parts import Item, Part, RawMaths, plain
from lemmacheck.tex.printer import PROOFS, Printer
from lemmacheck.tex.references import Known, Labels
from lemmacheck.tex.rows import DISPLAYS
from lemmacheck.tex.stream import Runaway

MAX_PASSES = 3


def read_paper(source: Path, main: str | None = None) -> Outline:
    """`source` is a .tex file, a folder or an archive; `main` names the root file in the last two."""
    files, root, others = open_source(source, main)
    printer = _print(files, root, Known(), reads_styles=True)
    has_styles = any(name.endswith((".sty", ".cls")) for name in printer.tex.own_files)
    reads_styles = not has_styles or bool(plain(printer.paper.body))
    if not reads_styles:
        printer = _print(files, root, Known(), reads_styles)
    for _ in range(MAX_PASSES - 1):
        earlier, now = printer.labels.earlier, printer.labels.now
        if earlier.used >= now.used and all(earlier.targets.get(n) == now.targets.get(n) for n in now.used):
            break
        printer = _print(files, root, now, reads_styles)
    tex = printer.tex
    if not reads_styles:
        tex.notice(1, "no text was found with the paper's .sty and .cls files, so it is read without them")
    if others:
        listed = ", ".join(others[:5]) + (", ..." if len(others) > 5 else "")
        tex.notice(1, f"{root} is taken as the root file; for another ({listed}), use --main")
    if not (plain(printer.paper.body) or tex.notices or any(statements_in(printer.paper.body))):
        raise InputError(f"{source}: {root} prints no text; if it is not the root file, give the folder")
    items = restructure(printer.paper.body)
    builder = _Builder(tex, Index(items, printer.owners))
    body = builder.blocks(items)
    statements = (builder.built[part] for part in builder.index.statements if part in builder.built)
    return Outline(
        root,
        printer.title,
        printer.authors,
        body,
        tuple(statement for statement in statements if not statement.restated),
        tuple(tex.own_files),
        tuple(tex.notices),
        {label: target.number for label, target in printer.labels.now.targets.items()},
    )


def _print(files: Files, root: str, earlier: Known, reads_styles: bool) -> Printer:
    tex = Expander(files, posixpath.dirname(root), reads_styles)
    for module in (conditionals, definitions, loading, loops, registers, theorems):
        tex.meanings |= module.COMMANDS
    tex.locked |= tex.meanings.keys()
    for name in (*DISPLAYS, *(f"{name}*" for name in DISPLAYS), *PROOFS, "document"):
        tex.locked.add(f"\\begin{{{name}}}")
    printer = Printer(tex, Labels(earlier))
    tex.origin = "paper"
    tex.open(root, files.read(root))
    for name in ("maths.tex", "text.tex", "latex.tex"):
        loading.open_style(tex, name, loading.builtin(name) or "", "built-in")
    try:
        printer.print_paper()
    except Runaway:
        raise tex.runaway_error() from None
    return printer


class _Builder:
    def __init__(self, tex: Expander, index: Index) -> None:
        self.tex = tex
        self.index = index
        self.built: dict[Part, Statement] = {}
        self.ids: dict[Part, str] = {}
        uses: dict[str, int] = {}
        for part in index.statements:
            if part not in index.originals:
                name = re.sub(r"[^\w.]+", "-", " ".join(kind_and_number(part)).lower()).strip("-._")[:80]
                name = name if name[:1].isalpha() else f"statement-{name}".strip("-")
                uses[name] = uses.get(name, 0) + 1
                self.ids[part] = name if uses[name] == 1 else f"{name}_{uses[name]}"

    def blocks(self, items: Iterable[Item]) -> tuple[Block, ...]:
        """With no blanks beside a break, and no paragraph that is empty."""
        result: list[Block] = []
        for block in merged(block for item in items for block in self._blocks(item)):
            starts = not result or isinstance(result[-1], Break | Statement | Proof)
            is_blank = isinstance(block, Words) and not block.text.strip()
            if not (starts and (is_blank or block == Break("paragraph"))):
                result.append(block)
        while result and result[-1] in (Break("paragraph"), Words(" ")):
            result.pop()
        return tuple(result)

    def _blocks(self, item: Item) -> Iterator[Block]:
        if isinstance(item, RawMaths):
            yield cut(item, self.tex.place)
        elif not isinstance(item, Part):
            yield item
        else:
            yield from self._part(item)

    def _part(self, part: Part) -> Iterator[Block]:
        match part.kind:
            case "text" | "emphasis" | "qed" | "end":
                for item in part.body:
                    yield from self._blocks(item)
            case "paragraph" | "item" | "heading":
                yield Break(part.kind, self.blocks(part.title), part.level, plain(part.number))
            case "footnote" | "float" | "algorithm" | "table" | "list":
                yield Aside(part.kind, self.blocks(part.body))
            case "proof":
                proved = self.index.proves.get(part)
                place = self.tex.place(part.first, part.last)
                yield Proof(self.ids[proved] if proved else "", place, self.blocks(part.body))
            case "statement":
                yield self._statement(part)
            case _:
                assert_never(part.kind)

    def _statement(self, part: Part) -> Statement:
        original = self.index.original(part)
        self.built[part] = Statement(
            self.ids.get(original, "statement"),
            *kind_and_number(original),
            plain(part.title),
            self.tex.place(part.first, part.last),
            self.blocks(part.body),
            tuple(part.labels),
            restated=original is not part,
        )
        return self.built[part]
