"""What SymPy made of an identity, as plain data. This module does not load SymPy."""

from dataclasses import dataclass
from typing import Literal

from lemmacheck.formula.claim import Claim
from lemmacheck.formula.tree import Compare, conjuncts

Answer = Literal["agrees", "no answer", "disagrees"]


@dataclass(frozen=True)
class Conflict:
    """A rational point that meets the hypotheses, at which SymPy's form of left - right is not 0."""

    link: int  # which equation of the conclusion
    at: dict[str, str]
    difference: str  # a decimal


@dataclass(frozen=True)
class Opinion:
    answer: Answer
    reason: str = ""
    script: str = ""  # Python that repeats the derivation with SymPy alone
    conflict: Conflict | None = None
    disproved: bool = False  # ball arithmetic shows that SymPy's value at the conflict is wrong


def equations(claim: Claim) -> tuple[Compare, ...]:
    """The parts of the conclusion if all of them are equations, which makes the claim an identity."""
    parts = conjuncts(claim.conclusion)
    found = tuple(part for part in parts if isinstance(part, Compare) and part.op == "=")
    return found if len(found) == len(parts) else ()
