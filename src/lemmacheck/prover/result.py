"""What deciding a claim returns. Everything here is plain data, so that it can be stored as JSON."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from lemmacheck.evaluate.sides import Sides


class Verdict(StrEnum):
    """What a check's method showed. `docs/verdicts.md` says what must be trusted for each."""

    PROVED = "proved"
    DERIVED = "derived"
    CERTIFIED = "certified"
    TESTED = "tested"
    REFUTED = "refuted"
    FAILED = "failed"
    UNDECIDED = "undecided"
    ERROR = "error"
    CITED = "cited"
    ARGUED = "argued"

    @property
    def passes(self) -> bool:
        return self in (Verdict.PROVED, Verdict.DERIVED, Verdict.CERTIFIED, Verdict.TESTED)


@dataclass(frozen=True)
class ProofStep:
    """One line of a proof, in plain text. The lines that justify it follow it, one `depth` further in."""

    method: str
    text: str
    depth: int = 0


@dataclass(frozen=True)
class Decision:
    """The verdict on one claim, with its evidence."""

    verdict: Verdict
    read_as: str  # the claim and its hypotheses, printed from the tree
    method: str = ""  # a few words: "z3", "normal form, case split", "ball arithmetic on 40 cases"
    reason: str = ""  # why it is undecided or an error; the size and seed of a search; the cases certified
    steps: tuple[ProofStep, ...] = ()
    facts: tuple[str, ...] = ()  # the entries of the table of special functions that the proof cites
    witness: dict[str, str] | None = None  # each variable's exact value (an arbitrary function's formula)
    sides: Sides | None = None
    script: str = ""  # Python that shows the counterexample without lemmacheck
    repairs: tuple[str, ...] = ()  # usual repairs that were proved: "true with <= for <"
    interrupted: bool = False  # stopped by the clock, by memory or by a crash, so another run may differ
    undefined: bool = False  # undecided because the claim is undefined at a point of its domain
    notes: tuple[str, ...] = ()  # a method that crashed or timed out; a decimal that is only rounded
    sorts: tuple[str, ...] = ()  # what the letters were taken for, but the numbers: "x, y are vectors"
    conventions: tuple[str, ...] = ()  # those that were used: "an expectation that is written exists"
    inequalities: tuple[str, ...] = ()  # the standard inequalities that the proof uses, by name
    typeset: tuple[str, ...] = ()  # the witness in LaTeX, a formula for each object, if not all are numbers
    replayed: bool = False  # the kernel accepted the whole proof, with no trusted leaf
    trusted: tuple[str, ...] = ()  # the methods that it had to take on trust
    certificate: dict[str, Any] | None = None  # what it accepted; in the JSON only if that is asked for

    @property
    def kernel(self) -> str:
        """How much of a proof the kernel has checked, in words."""
        if self.replayed:
            return "replayed in full"
        return f"not replayed in full; trusted: {', '.join(self.trusted)}" if self.trusted else ""
