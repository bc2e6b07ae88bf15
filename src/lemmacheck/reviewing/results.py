"""The result of a review, as plain data. Its fields are those of the JSON."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

SCHEMA = 1


class Status(StrEnum):
    """`docs/review.md` says what each status claims."""

    FOLLOWS = "follows"
    SLIP = "slip"
    OPEN = "open"
    GIVEN = "given"
    UNREAD = "unread"


@dataclass(frozen=True)
class Use:
    """A fact that a step rests on: an earlier step, a phrase of the text, a note, or a standard fact."""

    name: str  # "(3)", "Lemma 2", "line 41", "Cauchy-Schwarz"
    latex: str = ""
    step: str = ""  # its id, if it is a step


@dataclass(frozen=True)
class Step:
    """One relation of the source."""

    id: str  # made from its formula, so that it survives a revision of the rest
    statement: str | None  # the id of the statement that holds it, or whose proof does
    file: str
    line: int
    last_line: int
    place: Literal["statement", "proof", "text"]
    display: bool
    latex: str  # as written, with the paper's macros expanded
    status: Status
    uses: tuple[Use, ...] = ()
    assuming: tuple[str, ...] = ()  # sorts, signs and conventions, in plain text
    reason: str = ""  # text, with LaTeX between dollar signs; a question, for a slip
    witness: dict[str, str] | None = None
    mend: str | None = None  # LaTeX
    number: str = ""  # of the equation, as printed
    continues: bool = False  # its left side is the right side of the step before it
    read_as: str = ""  # the tree, in plain syntax
    typeset: str = ""  # the tree, in LaTeX that our writers know; empty if it is unread
    readings: tuple[str, ...] = ()  # which reading was taken, where there are two
    differs: tuple[str, ...] = ()  # of an open step: the terms, in LaTeX, that its sides do not share
    sign: int = 0  # of a slip: 1 (an exact counterexample) to 5 (a stray symbol)
    confirmed: bool = False  # by the user's notes
    comment: str = ""  # the user's own words on it


@dataclass(frozen=True)
class StatementEntry:
    id: str
    name: str  # "Lemma 2.1"
    title: str
    file: str
    line: int


@dataclass(frozen=True)
class Review:
    main: str
    title: str
    authors: str
    statements: tuple[StatementEntry, ...]
    steps: tuple[Step, ...]  # in the order of the source
    notices: tuple[str, ...] = ()  # what was skipped or guessed
    schema: int = SCHEMA

    @property
    def slips(self) -> list[Step]:
        """The strongest first."""
        found = [step for step in self.steps if step.status is Status.SLIP]
        return sorted(found, key=lambda step: (not step.confirmed, step.sign))
