"""Sorting a statement's formulas into definitions, hypotheses, drafts and to-dos.

An inline formula of a statement is taken for a hypothesis if its sentence introduces it as one ("let", "for
all", "if"); after a comma, only if it just says where variables lie. That is a guess, which the user confirms
by removing `draft`.
"""

import re
from dataclasses import asdict
from typing import Any

from lemmacheck.claims.checks import Todo
from lemmacheck.claims.context import Context
from lemmacheck.claims.tex.displays import DEFINING, Link
from lemmacheck.claims.tex.outline import Maths
from lemmacheck.errors import InputError
from lemmacheck.formula.read import parse_prop
from lemmacheck.formula.tree import Compare, Member, Prop, Var, children, conjuncts, free_variables

Table = dict[str, Any]

_ASSUMES = r"let|suppose|assume|if|for|where|when|whenever|fix|given|provided|define|set|put|write|denote"
_CUE = re.compile(rf"\b(?:({_ASSUMES})|then|have|holds?|satisf\w+|exists?|some|is|are)\b", re.IGNORECASE)
_DEFINES = re.compile(r"\b(let|define[sd]?|set|put|write|denote|where)\b[^.$]*$", re.IGNORECASE)


def slug(text: str) -> str:
    return re.sub(r"[^\w.]+", "-", text.lower()).strip("-._")[:80]


def unique(id: str, taken: set[str]) -> str:
    free = next(name for n in range(1, len(taken) + 2) if (name := f"{id}-{n}" if n > 1 else id) not in taken)
    taken.add(free)
    return free


def define(maths: Maths, context: Context, tables: list[Table], cued: bool) -> bool:
    """If the formula defines a function of its own parameters alone, add that definition."""
    if len(maths.links) != 1:
        return False
    link = maths.links[0]
    introduced = link.relation == "=" and (cued or _DEFINES.search(maths.before))
    if not (link.relation in DEFINING or introduced) or not link.left.endswith(")"):
        return False
    try:
        context.define(f"${link.left}$", f"${link.right}$")
    except InputError:
        return False
    tables.append({"function": f"${link.left}$", "body": f"${link.right}$"})
    return True


def _restricts(prop: Prop) -> bool:
    """Whether the formula only says where variables lie: `x in R`, `0 < a <= b`, `x <= 1/L`."""

    def restricts(part: Prop) -> bool:
        sides = list(children(part)) if isinstance(part, Member | Compare) else []
        names = [name for side in sides for name in free_variables(side)]
        return any(isinstance(side, Var) and names.count(side.name) == 1 for side in sides)

    return all(map(restricts, conjuncts(prop)))


def _subjects(prop: Prop) -> list[str]:
    """The variables that "integers ..." speaks of: those that stand alone on the left of a relation."""
    lefts = (next(children(part), None) for part in conjuncts(prop))
    return list(dict.fromkeys(left.name for left in lefts if isinstance(left, Var)))


class Filling:
    """Adds formulas to one statement's table."""

    def __init__(self, table: Table, context: Context) -> None:
        self.context = context
        self._table = table
        self._ids: set[str] = set()

    def add(self, maths: Maths) -> None:
        cues = _CUE.findall(maths.before)
        assumed = maths.asserted and not maths.displayed and bool(cues and cues[-1])
        if assumed and maths.before.rstrip().endswith((",", ":")):
            assumed = self._hypothesis(maths.source)
        if assumed or any(link.relation in DEFINING for link in maths.links[:1]):
            self._assume(maths)
        elif maths.displayed or any(link.relation for link in maths.links):
            for link in maths.links:
                self._check(link, maths, [r for r in link.remarks if self._qualifies(r)])
            for link in {id(link.remarks): link for link in maths.links}.values():
                for remark in link.remarks:
                    if not self._qualifies(remark):
                        self._check(Link(remark, "", "", link.row), maths, [])

    def _qualifies(self, remark: str) -> bool:
        """Whether what stands beside a chain is its hypothesis. An equation there is a second claim."""
        return "=" not in remark and self._hypothesis(remark)

    def _hypothesis(self, latex: str) -> bool:
        try:
            return _restricts(parse_prop(f"${latex}$", self.context.functions))
        except InputError:
            return False

    def _assume(self, maths: Maths) -> None:
        if not maths.links:
            return
        latex = " ".join(
            [maths.links[0].left, *(f"{link.relation} {link.right}" for link in maths.links)]
        ).strip()
        for sign in DEFINING:
            latex = latex.replace(sign, "=")
        integer = re.search(r"\bintegers?[ ~]*$", maths.before)
        try:
            if maths.links[0].relation:
                self._share(f"${latex}$")
                names = _subjects(self.context.read("0 = 0", [f"${latex}$"], shared=False).given[0])
            else:
                names = _subjects(parse_prop(f"${latex} \\in \\mathbb{{Z}}$")) if integer else []
        except InputError as error:
            self._todo(latex, maths.links[0], f"a hypothesis or definition that was not read: {error}")
            return
        for name in names if integer else ():
            self._share(f"{name} in Z")

    def _share(self, hypothesis: str) -> None:
        self.context.read("0 = 0", [hypothesis])
        self.context.given.append(hypothesis)
        self._table["given"].append(hypothesis)

    def _check(self, link: Link, maths: Maths, given: list[str]) -> None:
        formula, given = f"${link.latex}$", [f"${hypothesis}$" for hypothesis in given]
        try:
            self.context.read(formula, given)
        except InputError as error:
            self._todo(link.latex, link, str(error))
            return
        number, line = link.row.number, link.row.where.rpartition(":")[2]
        check = {
            "id": unique(slug(f"eq-{number}" if number else f"line-{line}"), self._ids),
            "label": f"({number})" if number else "",
            "formula": formula,
            "given": given,
            "part": (f"equation ({number})" if number else "its formula") if maths.asserted else "",
            "draft": True,
            "#": link.row.where,
        }
        self._table["claim" if maths.asserted else "step"].append(check)

    def _todo(self, latex: str, link: Link, why: str) -> None:
        self._table["todo"].append(asdict(Todo(latex, link.row.where, why.partition("\n")[0])))
