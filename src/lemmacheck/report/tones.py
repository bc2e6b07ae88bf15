"""The colours of outcomes and verdicts. Colour only repeats what a word beside it says."""

from enum import Enum

from lemmacheck.claims.results import Outcome
from lemmacheck.prover.result import Verdict
from lemmacheck.reviewing.results import Status


class Tone(Enum):
    """The colour of the ink, and of the ground behind it."""

    GOOD = "#17603a", "#dff2e5"
    FAIR = "#17557f", "#e0eef9"
    REPAIRED = "#7a5200", "#fdefc8"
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
