"""SymPy's second opinion of the checks that are identities. It never changes a verdict."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction

from lemmacheck.claims.checks import FormulaCheck, MachineCheck
from lemmacheck.crosscheck.opinion import Conflict, Opinion, equations
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.tree import Binary, Call, Compare, number

#: Of processor time, so that a busy machine gives the same answers.
SECONDS = 12


class _OutOfTime(BaseException):
    """Not an `Exception`, which SymPy would catch."""


def identity(check: MachineCheck) -> Claim | None:
    """The check's formula, as repaired, if it is an identity."""
    if not isinstance(check, FormulaCheck) or check.draft:
        return None
    claim = check.repaired if check.erratum else check.claim
    return claim if claim and equations(claim) else None


def ask_sympy(claim: Claim) -> Opinion:
    """Call it in a worker's main thread. The worker's own limits catch what this one cannot."""
    from lemmacheck.crosscheck.derive import opening_script, second_opinion

    opening = ""
    try:
        with _time_limit():
            opening = opening_script(claim)
            opinion = second_opinion(claim)
    except _OutOfTime:
        return Opinion("no answer", f"stopped after {SECONDS} s of processor time", opening)
    return replace(opinion, disproved=_disproved(claim, opinion.conflict)) if opinion.conflict else opinion


@contextmanager
def _time_limit() -> Iterator[None]:
    if not hasattr(signal, "setitimer"):
        yield
        return

    def stop(*_: object) -> None:
        raise _OutOfTime

    before = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS, 1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def _disproved(claim: Claim, conflict: Conflict) -> bool:
    """Whether ball arithmetic puts left - right at SymPy's point far closer to 0 than SymPy's value."""
    from lemmacheck.evaluate.point import Undefined, truth_at

    equation = equations(claim)[conflict.link]
    size = Call("abs", (Binary("-", equation.left, equation.right),))
    smaller = Compare("<", size, number(abs(Fraction(conflict.difference)) / 10**6))
    point = {name: Fraction(value) for name, value in conflict.at.items()}
    try:
        return truth_at(smaller, point, claim.functions) is True
    except Undefined:
        return False
