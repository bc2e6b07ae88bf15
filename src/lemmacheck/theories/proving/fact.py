"""A true relation between a term and 0, and why it is true."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from lemmacheck.formula.claim import Claim
from lemmacheck.prover.proof import Proof
from lemmacheck.theories.terms.data import Atom, Poly

Relation = Literal[">=", ">", "="]


@dataclass(frozen=True)
class Why:
    """The hypotheses, the entries of the library, the rules and the scalar goals that something rests on."""

    used: frozenset[int] = frozenset()
    names: frozenset[str] = frozenset()
    rules: frozenset[str] = frozenset()
    goals: tuple[tuple[Claim, Proof], ...] = ()

    def __or__(self, other: Why) -> Why:
        if other is PLAIN or self is PLAIN:
            return self if other is PLAIN else other
        goals = self.goals + tuple(goal for goal in other.goals if goal not in self.goals)
        return Why(self.used | other.used, self.names | other.names, self.rules | other.rules, goals)


PLAIN = Why()


def rule(text: str) -> Why:
    return Why(rules=frozenset({text}))


def joined(reasons: Iterable[Why | None]) -> Why | None:
    """All of them together, or None as soon as one is missing."""
    result = PLAIN
    for why in reasons:
        if why is None:
            return None
        result |= why
    return result


class Fact(NamedTuple):
    """It holds for all values of its bound variables, and almost surely. Only numbers are ordered.

    An equation may be fit to replace the atom that it `defines`, which then has the coefficient 1.
    """

    poly: Poly
    relation: Relation
    why: Why = PLAIN
    defines: Atom | None = None


class Known(NamedTuple):
    """An event that holds and is no comparison: a property, a membership, a semidefinite order."""

    event: Atom
    why: Why
