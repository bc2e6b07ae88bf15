"""The entries of `inequalities.toml`, each read when it is first needed."""

import tomllib
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files

from lemmacheck.formula import tree as t
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.read import parse_claim
from lemmacheck.formula.sorts import infer
from lemmacheck.theories.terms.letters import Letters

_SORTS = ("random", "vector", "matrix", "scalar", "function", "set")
_MARKER = 7919


@dataclass(eq=False)
class Entry:
    """`inequalities.toml` says what the fields mean."""

    name: str
    claim: str
    at: list[str]
    given: list[str] = field(default_factory=list)
    any: bool = False
    numbers: bool = False
    beside: str = ""

    @cached_property
    def _read(self) -> Claim:
        """The patterns are read beside the claim, so that their letters have the same meaning."""
        return parse_claim(self.claim, [*self.given, *(rf"{pattern} \neq {_MARKER}" for pattern in self.at)])

    @cached_property
    def statement(self) -> Claim:
        return Claim(self._read.conclusion, tuple(prop for prop in self._read.given if not _is_marked(prop)))

    @cached_property
    def patterns(self) -> list[t.Expr]:
        return [prop.left for prop in self._read.given if isinstance(prop, t.Compare) and _is_marked(prop)]

    @cached_property
    def letters(self) -> Letters:
        nodes = (self.statement.conclusion, *self.statement.given)
        return Letters(nodes, infer(nodes))

    @cached_property
    def conditions(self) -> list[t.Prop]:
        """The hypotheses that do more than give a sort."""
        declared = self.statement.hypotheses
        stated = r"n \ge 1" in self.given
        return [
            p
            for p in declared
            if not _is_declaration(p) and (stated or p != t.Compare(">=", t.Var("n"), t.number(1)))
        ]

    @cached_property
    def random(self) -> set[str]:
        props = self.statement.hypotheses
        subjects = [s for p in props if isinstance(p, t.Has) and p.name == "random" for s in p.subjects]
        subjects += [p.left for p in props if isinstance(p, t.Related) and p.op == "~"]
        return set(t.free_variables(*subjects))

    @cached_property
    def dimensions(self) -> list[tuple[str, str]]:
        """Each array with the letter for its number of rows."""
        found = []
        for key, sort in self.letters.sorts.symbols.items():
            if sort.shape and isinstance(sort.shape[0], t.Var) and not key.lower:
                found.append((key.name, sort.shape[0].name))
        return found

    @cached_property
    def variables(self) -> set[str]:
        return set(t.free_variables(self.statement.conclusion))


def _is_marked(prop: t.Prop) -> bool:
    return isinstance(prop, t.Compare) and prop.right == t.number(_MARKER)


def _is_declaration(prop: t.Prop) -> bool:
    match prop:
        case t.Related("in" | "subset", _, t.Operator("reals" | "functions")):
            return True
        case t.Member():
            return prop.arg != t.Var("k")
        case t.Quantified():
            return _is_declaration(prop.body)
    return isinstance(prop, t.Has) and prop.name in _SORTS


@cache
def entries() -> dict[str, list[Entry]]:
    text = files("lemmacheck.library").joinpath("inequalities.toml").read_text(encoding="utf-8")
    return {head: [Entry(**fields) for fields in rows] for head, rows in tomllib.loads(text).items()}
