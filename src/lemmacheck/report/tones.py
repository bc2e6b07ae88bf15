"""The colours of outcomes and verdicts. Colour only repeats what a word beside it says."""

from enum import Enum

from lemmacheck.claims.checks import Impact
from lemmacheck.claims.results import Outcome, StatementResult
from lemmacheck.prover.result import Verdict
from lemmacheck.reviewing.results import Status


class Tone(Enum):
    """The colour of the ink, and of the ground behind it."""

    GOOD = "#17603a", "#dff2e5"
    FAIR = "#17557f", "#e0eef9"
    REPAIRED = "#7a5200", "#fdefc8"
    SLIGHT = "#8a4410", "#fde6d3"
    BAD = "#a31d1d", "#fbdcd9"
    OPEN = "#62359c", "#ece2f8"
    NEUTRAL = "#50555c", "#eceef0"

    def __init__(self, ink: str, ground: str) -> None:
        self.ink, self.ground = ink, ground


#: Each outcome's tone, and its name in a legend or a filter.
OUTCOMES = {
    Outcome.HOLDS: (Tone.GOOD, "passes as printed"),
    Outcome.PROOF_REPAIRED: (Tone.REPAIRED, "step repaired"),
    Outcome.NEEDS_CONDITION: (Tone.FAIR, "needs a condition"),
    Outcome.FALSE_AS_PRINTED: (Tone.BAD, "false as printed"),
    Outcome.OPEN: (Tone.OPEN, "open"),
    Outcome.NOT_CHECKED: (Tone.NEUTRAL, "not checked"),
}

#: A defect whose impact the claim file does not give is shown as the gravest.
IMPACT_TONES: dict[Impact | None, Tone] = {
    "typo": Tone.REPAIRED,
    "local repair": Tone.REPAIRED,
    "changed constant": Tone.SLIGHT,
    "changed result": Tone.BAD,
    None: Tone.BAD,
}

STATUSES = {
    Status.SLIP: Tone.BAD,
    Status.FOLLOWS: Tone.GOOD,
    Status.OPEN: Tone.OPEN,
    Status.UNREAD: Tone.REPAIRED,
    Status.GIVEN: Tone.NEUTRAL,
}

VERDICTS = {
    Verdict.PROVED: Tone.GOOD,
    Verdict.DERIVED: Tone.GOOD,
    Verdict.CERTIFIED: Tone.FAIR,
    Verdict.TESTED: Tone.FAIR,
    Verdict.REFUTED: Tone.BAD,
    Verdict.FAILED: Tone.OPEN,
    Verdict.UNDECIDED: Tone.OPEN,
    Verdict.ERROR: Tone.OPEN,
    Verdict.CITED: Tone.NEUTRAL,
    Verdict.ARGUED: Tone.NEUTRAL,
}


def statement_tone(statement: StatementResult) -> Tone:
    if statement.outcome is Outcome.FALSE_AS_PRINTED:
        return IMPACT_TONES[statement.impact]
    return OUTCOMES[statement.outcome][0]
