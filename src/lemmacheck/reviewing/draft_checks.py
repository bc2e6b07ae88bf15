"""The checks of one drafted statement: each claim with what is assumed where it stands.

Each is read as the claim file will read it, so a draft always loads; what that reading refuses is a to-do.
Earlier steps are not hypotheses. Leaving out a hypothesis can only raise a question, never a proof.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from lemmacheck.claims.context import Context
from lemmacheck.errors import InputError
from lemmacheck.formula.names import is_word
from lemmacheck.formula.plain import to_text
from lemmacheck.formula.tree import At, Has, Prop, Var, free_variables, is_scalar
from lemmacheck.reviewing import shapes
from lemmacheck.reviewing.declarations import Declarations
from lemmacheck.reviewing.paper import Paper
from lemmacheck.reviewing.roles import Role
from lemmacheck.reviewing.scope import Fact
from lemmacheck.reviewing.sites import Site

Table = dict[str, Any]

MOST_HYPOTHESES = 16
_HYPOTHESES = (Role.INTRODUCED, Role.SUPPOSED, Role.CONDITION, Role.RANGE, Role.EXPLAINED)
_BARE_LOG = re.compile(r"\\log(?![a-zA-Z])(?!\s*_)")


def slug(text: str) -> str:
    return re.sub(r"[^\w.]+", "-", text.lower()).strip("-._")[:80]


def unique(id: str, taken: set[str]) -> str:
    free = next(name for n in range(1, len(taken) + 2) if (name := f"{id}-{n}" if n > 1 else id) not in taken)
    taken.add(free)
    return free


class Checks:
    def __init__(self, paper: Paper) -> None:
        self._sites = {site.id: site for site in paper.sites}
        self._declarations = Declarations(paper.sites)
        self._log_base = paper.formulas.log_base

    def of(self, sites: Sequence[Site]) -> Table:
        """The keys of a statement's table that come from its formulas."""
        table: Table = {"given": [], "define": [], "claim": [], "step": [], "todo": []}
        claims = [site for site in sites if site.role is Role.CLAIM]
        facts = {site: _bearing_on(site) for site in claims}
        context = Context()
        defined = self._define(facts, context, table)
        ids: set[str] = set()
        seen: set[tuple[str, ...]] = set()  # a restatement says the same again
        for site in sites:
            if site.role in _HYPOTHESES and site.where == "statement" and site.read.prop is None:
                table["todo"].append(
                    _todo(site, f"a hypothesis or definition that was not read: {site.read.problem}")
                )
            if site.role is not Role.CLAIM:
                continue
            try:
                formula, given = self._read(
                    site, [fact for fact in facts[site] if fact not in defined], context
                )
            except InputError as error:
                table["todo"].append(_todo(site, str(error)))
                continue
            if (key := (site.where, formula, *given)) not in seen:
                seen.add(key)
                check = _check(site, formula, given, ids)
                table["claim" if site.where == "statement" else "step"].append(check)
        table["given"] = _shared(table["claim"] + table["step"])
        return table

    def _maths(self, latex: str) -> str:
        if self._log_base.isdigit():
            latex = _BARE_LOG.sub(rf"\\log_{{{self._log_base}}}", latex)
        return f"${latex}$"

    def _source(self, fact: Fact) -> Site | None:
        """The link that says just this."""
        site = self._sites.get(fact.use.step or "")
        return site if site and site.read.prop == fact.prop else None

    def _written(self, fact: Fact) -> str:
        if (site := self._source(fact)) is None:
            return to_text(fact.prop)
        link = site.link
        return self._maths(f"{link.left} = {link.right}" if link.relation in (":=", "=:") else link.latex)

    def _define(self, facts: dict[Site, list[Fact]], context: Context, table: Table) -> set[Fact]:
        """Name the functions that mean the same in all these claims, so that the prover can unfold them."""
        defined = set()
        for fact in dict.fromkeys(fact for found in facts.values() for fact in found):
            source = self._source(fact)
            if not (source and isinstance(fact.defines, At) and isinstance(fact.defines.function, Var)):
                continue
            name = fact.defines.function.name
            using = (found for site, found in facts.items() if name in _names(site, found))
            if not all(fact in found for found in using):
                continue
            function, body = self._maths(source.link.left), self._maths(source.link.right)
            try:
                context.define(function, body)
            except InputError:
                continue
            table["define"].append({"function": function, "body": body})
            defined.add(fact)
        return defined

    def _read(self, site: Site, facts: list[Fact], context: Context) -> tuple[str, list[str]]:
        if site.read.prop is None:
            raise InputError(site.read.problem or "it is not a relation")
        if site.foreign:
            raise InputError(f"it is about more than real numbers: {', '.join(site.foreign)}")
        known = set().union(*(fact.names for fact in site.scope.facts if fact.assumed))
        if words := [name for name in free_variables(site.read.prop) if is_word(name) and name not in known]:
            raise InputError(f"no formula says what {words[0]} is")
        formula = self._maths(site.link.latex)
        props = [fact.prop for fact in facts]
        declared = self._declarations.at(site, [site.read.prop, *props])
        sorts = [prop for prop in declared if not is_scalar(prop) and not _is_default(prop)]
        firm = [to_text(prop) for prop in sorts if _mentions(prop, site.read.prop)]
        stated = [self._written(fact) for fact in facts if not _is_default(fact.prop)]
        given = list(dict.fromkeys([*stated, *(to_text(prop) for prop in sorts if prop not in props)]))
        if _reads(context, formula, given):
            return formula, given
        # Without its sorts, a claim about matrices would be proved of numbers, so those are never left out.
        context.read(formula, firm)
        others = [each for each in given if each not in firm]
        return formula, _readable(context, formula, firm, others)


def _readable(context: Context, formula: str, kept: list[str], others: list[str]) -> list[str]:
    """`kept`, with the others that can be read beside it. Few cannot, so they are tried by halves."""
    if _reads(context, formula, [*kept, *others]):
        return [*kept, *others]
    if len(others) <= 1:
        return kept
    middle = len(others) // 2
    return _readable(context, formula, _readable(context, formula, kept, others[:middle]), others[middle:])


def _reads(context: Context, formula: str, given: list[str]) -> bool:
    try:
        context.read(formula, given)
    except InputError:
        return False
    return True


def _is_default(prop: Prop) -> bool:
    """A claim file takes a letter for a number unless it is told otherwise."""
    return isinstance(prop, Has) and prop.name == "scalar"


def _mentions(prop: Prop, step: Prop) -> bool:
    return not set(free_variables(prop)).isdisjoint(free_variables(step))


def _names(site: Site, facts: Iterable[Fact]) -> set[str]:
    own = free_variables(site.read.prop) if site.read.prop else ()
    return set(own).union(*(fact.names for fact in facts))


def _bearing_on(site: Site) -> list[Fact]:
    """The definitions of its letters and the hypotheses on them; then the same for the letters of those."""
    assumed = [fact for fact in site.scope.facts if fact.assumed]
    found: set[Fact] = set()
    for _ in range(3):
        names = _names(site, found)
        for fact in reversed(assumed):
            about = fact.names if fact.defines is None else {shapes.letter(fact.defines)}
            if len(found) < MOST_HYPOTHESES and not names.isdisjoint(about):
                found.add(fact)
    return [fact for fact in assumed if fact in found]


def _check(site: Site, formula: str, given: list[str], ids: set[str]) -> Table:
    number = site.link.number if len(site.link.number) <= 12 else ""  # a longer tag is a remark
    part = f"equation ({number})" if number else "its formula"
    return {
        "id": unique(slug(f"eq-{number}" if number else f"line-{site.link.place.line}"), ids),
        "label": f"({number})" if number else "",
        "formula": formula,
        "given": given,
        "part": part if site.where == "statement" else "",
        "draft": True,
        "#": str(site.link.place),
    }


def _todo(site: Site, why: str) -> Table:
    return {"source": site.link.latex, "where": str(site.link.place), "why": why.partition("\n")[0]}


def _shared(checks: list[Table]) -> list[str]:
    """Move the hypotheses that all the checks have up to their statement."""
    if not checks:
        return []
    shared = [each for each in checks[0]["given"] if all(each in check["given"] for check in checks)]
    for check in checks:
        check["given"] = [each for each in check["given"] if each not in shared]
    return shared
