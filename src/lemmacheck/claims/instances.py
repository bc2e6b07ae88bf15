"""Deciding a claim about the quantities of finitely many objects.

An object is judged in exact or ball arithmetic, and is measured again at a higher precision while balls
overlap. A list that passes is `certified`. Objects drawn from a strategy are a sample, so they give `tested`.
"""

import random
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal

from lemmacheck.claims.checks import InstanceCheck
from lemmacheck.claims.exhibits import Table
from lemmacheck.claims.quantities import describe, precision, quantity
from lemmacheck.errors import InputError
from lemmacheck.evaluate.point import Undefined, sides_at, truth_at
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.plain import claim_text
from lemmacheck.prover.result import Decision, Verdict

PRECISIONS = (128, 512, 2048)
MAX_ROWS = 48
METHOD = "exact and ball arithmetic"
#: For each object wanted from a strategy: the attempts, and the bytes that one attempt may use up.
_ATTEMPTS, _BYTES = 10, 4096


class _Objects:
    """The objects to try, each measured at most once at each precision."""

    def __init__(self, over: Any, measure: Callable[[Any], Any], first: Any, count: int, seed: int) -> None:
        over = over() if callable(over) else over
        self.sampled = not isinstance(over, Iterable)
        self.items = _draw(over, count, seed) if self.sampled else list(over)
        if first is not None:
            self.items = [first, *(item for item in self.items if repr(item) != repr(first))]
        self._measure = measure
        self._measured: dict[tuple[int, int], dict[str, Any]] = {}

    def quantities(self, index: int, bits: int) -> dict[str, Any]:
        if (index, bits) not in self._measured:
            with precision(bits):
                values = self._measure(self.items[index])
                if not isinstance(values, Mapping):
                    raise InputError(f"`measure` must return quantities by name, not {type(values).__name__}")
                self._measured[index, bits] = {name: quantity(name, v) for name, v in values.items()}
        return self._measured[index, bits]

    def name(self, index: int) -> str:
        item = self.items[index]
        text = ", ".join(f"{k} = {v}" for k, v in item.items()) if isinstance(item, Mapping) else str(item)
        text = re.sub(r"Fraction\((-?\d+), (\d+)\)", _fraction, text)
        return textwrap.shorten(text, 600, placeholder=" …")


def _fraction(match: re.Match[str]) -> str:
    return match[1] if match[2] == "1" else f"{match[1]}/{match[2]}"


def _draw(strategy: Any, count: int, seed: int) -> list[Any]:
    """Objects from a hypothesis strategy, the shortest first so that a counterexample is a small one.

    The strategy is fed our own seeded bytes. Left to itself, Hypothesis mixes in the literals of whichever
    modules are loaded, so one seed would give many samples.
    """
    import hypothesis

    drawn: dict[str, Any] = {}

    @hypothesis.settings(database=None, deadline=None)
    @hypothesis.given(strategy)
    def collect(item: Any) -> None:
        drawn.setdefault(repr(item), item)

    feed = collect.hypothesis.fuzz_one_input
    generator = random.Random(seed)
    for attempt in range(_ATTEMPTS * count):
        zeros = (1.0, 0.9, 0.5)[attempt] if attempt < 3 else generator.choice((0, 0, 0.1, 0.5, 0.9))
        feed(bytes(0 if generator.random() < zeros else byte for byte in generator.randbytes(_BYTES)))
        if len(drawn) >= count:
            break
    return sorted(drawn.values(), key=lambda item: len(repr(item)))


@lru_cache(maxsize=2)
def _objects(check: InstanceCheck, seed: int) -> _Objects:
    return _Objects(
        check.over, check.measure, check.erratum.at if check.erratum else None, check.examples, seed
    )


def _judge(claim: Claim, point: Mapping[str, Any]) -> Literal["holds", "breaks", "outside", "unsettled"]:
    if missing := [name for name in claim.variables if name not in point]:
        raise InputError(f"the formula uses {missing[0]}, which `measure` did not return")
    certain = True
    for hypothesis in claim.given:
        try:
            met = truth_at(hypothesis, point, claim.functions)
        except Undefined:
            met = False
        if met is False:
            return "outside"
        certain &= met is True
    try:
        holds = truth_at(claim.conclusion, point, claim.functions) if certain else None
    except Undefined:
        holds = None
    return "unsettled" if holds is None else "holds" if holds else "breaks"


def _decide(claim: Claim, objects: _Objects, seed: int) -> Decision:
    read_as = claim_text(claim)
    held, unsettled = 0, []
    for index in range(len(objects.items)):
        for bits in PRECISIONS:
            point = objects.quantities(index, bits)
            if (result := _judge(claim, point)) != "unsettled":
                break
        if result == "breaks":
            witness = {name: describe(point[name]) for name in claim.variables}
            sides = sides_at(claim.conclusion, point, claim.functions)
            witness = {"instance": objects.name(index), **witness}
            return Decision(Verdict.REFUTED, read_as, METHOD, witness=witness, sides=sides)
        held += result == "holds"
        unsettled += [index] if result == "unsettled" else []
    if unsettled:
        reason = f"undefined, or not settled by {PRECISIONS[-1]}-bit balls, at {objects.name(unsettled[0])}"
        return Decision(Verdict.UNDECIDED, read_as, METHOD, reason)
    if not held:
        return Decision(Verdict.ERROR, read_as, METHOD, "empty domain: no object meets the hypotheses")
    size = f"{held:,} {'generated' if objects.sampled else 'listed'} instance{'s' * (held > 1)}"
    if outside := len(objects.items) - held:
        size += f" ({outside:,} more did not meet the hypotheses)"
    if objects.sampled:
        return Decision(Verdict.TESTED, read_as, METHOD, f"{size}; seed {seed}")
    return Decision(Verdict.CERTIFIED, read_as, METHOD, size)


def decide_instances(check: InstanceCheck, claim: Claim, seed: int) -> Decision:
    return _decide(claim, _objects(check, seed), seed)


def run_control(check: InstanceCheck, seed: int) -> tuple[bool, str]:
    """Whether the control breaks the claim (as repaired), and where."""
    control, claim = check.control, check.repaired or check.claim
    objects = _objects(check, seed)
    if control.over is not None or control.measure is not None:
        over = objects.items if control.over is None else control.over
        objects = _Objects(over, control.measure or check.measure, None, check.examples, seed)
    if control.without is not None:
        dropped = check.names.index(control.without)
        claim = replace(claim, given=claim.given[:dropped] + claim.given[dropped + 1 :])
    decision = _decide(claim, objects, seed)
    if decision.witness and (sides := decision.sides):
        return True, f"{sides.left} against {sides.right}, at {decision.witness['instance']}"
    return False, f"{decision.verdict}: {decision.reason}"


def tabulate(check: InstanceCheck, seed: int) -> tuple[Table, ...]:
    """The table that the check asks for; a long one is thinned evenly."""
    if not check.tabulate:
        return ()
    objects = _objects(check, seed)
    total = len(objects.items)
    shown = range(0, total, max(1, -(-total // MAX_ROWS)))
    points = [objects.quantities(index, PRECISIONS[0]) for index in shown]
    rows = [[describe(point[name], digits=5) for name in check.tabulate] for point in points]
    title = "The instances" if len(rows) == total else f"{len(rows)} of the {total:,} instances"
    return (Table(title, list(check.tabulate.values()), rows),)
