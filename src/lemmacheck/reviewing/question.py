"""One step as a self-contained question, and its answer. Both are plain data, for workers and the cache."""

from dataclasses import dataclass

from lemmacheck.formula.tree import Compare, Prop, Relation
from lemmacheck.reviewing.results import Status


@dataclass(frozen=True)
class Question:
    readings: tuple[Prop, ...]
    facts: tuple[Prop, ...] = ()
    sorts: tuple[Prop, ...] = ()  # declarations of the letters
    positive: tuple[str, ...] = ()  # the letters that may be assumed positive
    cautions: tuple[Prop, ...] = ()  # what else a counterexample must meet
    values: tuple[Compare, ...] = ()  # the definitions of letters that its own argument makes
    literal: bool = True  # it is meant as written, so that it can be a slip
    understood: bool = False  # the facts and cautions are all that is assumed here
    own: tuple[str, ...] = ()  # the letters that its statement introduces
    displayed: bool = False
    direction: Relation = "="  # of the other links of its chain
    chained: bool = False  # a link of a calculation
    strange: tuple[str, ...] = ()  # its letters that nothing before it in this argument mentions


@dataclass(frozen=True)
class Answer:
    status: Status
    reason: str = ""
    reading: int = 0
    used: tuple[int, ...] = ()  # positions among the facts
    inequalities: tuple[str, ...] = ()  # the standard ones that were used
    assuming: tuple[str, ...] = ()
    repeats: bool = False  # it says the same as the one fact that it uses
    witness: dict[str, str] | None = None
    mend: str | None = None
    differs: tuple[str, ...] = ()
    sign: int = 0
