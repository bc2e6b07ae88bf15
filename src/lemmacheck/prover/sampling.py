"""Points that meet a list of facts. They only steer the search: a goal that fails at one is not attempted.

Symbols get values one after another, each between the bounds that the facts give it once the others in them
have values. The choices are spread over many scales and near the ends, and are the same in every run.
"""

import math
import random
import zlib

from flint import arb

from lemmacheck.kernel.terms.core import Term, symbols
from lemmacheck.prover.budget import Budget
from lemmacheck.prover.samples import Values

_POINTS, _TRIES = 28, 70


class Sample(Values):
    """A point, at which symbols that no fact mentions have arbitrary values."""

    def __init__(self, point: dict[Term, arb], seed: int) -> None:
        super().__init__(point)
        self._seed = seed

    def free(self, sym: Term) -> arb:
        rng = random.Random(zlib.crc32(f"{sym.key} {self._seed}".encode()))
        return arb(_between(-math.inf, math.inf, sym.integer, rng))


def _distance(rng: random.Random) -> float:
    spread = rng.choice((0.7, 1.5, 1.5, 3.0, 7.0))
    return math.exp(spread * (2 * rng.random() - 1))


def _between(lo: float, hi: float, integer: bool, rng: random.Random) -> float:
    if integer:
        lo, hi = (
            (math.ceil(lo - 1e-9) if lo > -math.inf else lo),
            (math.floor(hi + 1e-9) if hi < math.inf else hi),
        )
    if math.isinf(lo) and math.isinf(hi):
        value = rng.choice((-1, 1)) * _distance(rng)
        return round(2 * value) if integer else value
    step = math.floor(2 * _distance(rng)) if integer else _distance(rng)
    if lo < 0 < hi and step < min(-lo, hi) and rng.random() < 0.3:
        return rng.choice((-1, 1)) * step
    if math.isinf(lo) or math.isinf(hi):
        end = lo if math.isinf(hi) else hi
        step *= 1 if integer or rng.random() < 0.5 else max(1, abs(end))
        return end + step if math.isinf(hi) else end - step
    share = rng.random() ** rng.choice((1, 1, 4))
    value = lo + share * (hi - lo) if rng.random() < 0.5 else hi - share * (hi - lo)
    return round(value) if integer else value


def degree_one(term: Term, x: Term) -> bool:
    """Whether the term is visibly of the form a x + b."""
    varying = [arg for arg in term.args if x in arg.free]
    if term.op == "add" or (term.op == "mul" and len(varying) == 1):
        return all(degree_one(arg, x) for arg in varying)
    return term == x


def sample(facts: tuple[Term, ...], budget: Budget) -> list[Sample]:
    rng = random.Random(0)
    names = symbols(*facts)
    linear = {(x, f) for f in facts if f.op in (">", ">=", "=") for x in f.free if degree_one(f.args[0], x)}
    # A symbol goes late if facts can be solved for it, and early if they cannot.
    lateness = {
        x: sum(1 if (x, f) in linear else -2 for f in facts if x in f.free and len(f.free) > 1) for x in names
    }
    found: list[Sample] = []
    for attempt in range(_TRIES):
        order = sorted(names, key=lambda x: lateness[x] + 4 * (attempt % 2) * rng.random())
        point: dict[Term, arb] = {}
        for x in order:
            due = [f for f in facts if x in f.free and all(y in point or y == x for y in f.free)]
            value = _choose(x, point, due, [f for f in due if (x, f) in linear], rng, budget)
            if value is None:
                break
            point[x] = value
        else:
            found.append(Sample(point, attempt))
            if len(found) == _POINTS:
                break
    return found


def _choose(
    x: Term, point: dict[Term, arb], due: list[Term], linear: list[Term], rng: random.Random, budget: Budget
) -> arb | None:
    lo, hi, forced = -math.inf, math.inf, None
    at_zero, at_one = Values({**point, x: arb(0)}), Values({**point, x: arb(1)})
    for fact in linear:
        offset = at_zero.of(fact.args[0])
        slope = at_one.of(fact.args[0]) - offset
        root = -offset / slope
        if abs(root) < 1e300:
            forced = root if fact.op == "=" else forced
            lo, hi = (max(lo, float(root)), hi) if slope > 0 else (lo, min(hi, float(root)))
    budget.spend(2 + at_zero.work // 2)
    for _ in range(0 if lo > hi and forced is None else 2 if len(due) == len(linear) else 6):
        value = arb(_between(lo, hi, x.integer, rng)) if forced is None else forced
        trial = Values({**point, x: value})
        met = all(_is_met(fact, trial) for fact in due)
        budget.spend(1 + trial.work // 3)
        if met and (not x.integer or value.is_integer()):
            return value
    return None


def _is_met(fact: Term, values: Values) -> bool:
    """A fact that the balls do not settle is taken as met if it is an equation or has no known value."""
    truth = values.truth(fact)
    if truth is not None:
        return truth
    if fact.op == "or":
        return any(_is_met(part, values) for part in fact.args)
    if fact.op == "and":
        return all(_is_met(part, values) for part in fact.args)
    return fact.op not in (">", "!=") or not values.of(fact.args[0]).is_finite()
