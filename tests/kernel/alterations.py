"""Certificates of true claims, altered at random and offered for false claims that are close to them."""

import copy
import random
from collections.abc import Iterator

from lemmacheck.formula.read import parse_claim
from lemmacheck.kernel.replay import replay
from lemmacheck.kernel.rules import RULES
from lemmacheck.kernel.terms.work import Exhausted, Meter, Unsupported
from lemmacheck.prover.decide import decide

#: A true claim, and the edit that makes it false.
PAIRS = [
    ("a/(b + c) + b/(c + a) + c/(a + b) >= 3/2; a > 0; b > 0; c > 0", ">= 3/2", "> 3/2"),
    ("x^4 + y^4 + 2 >= 4*x*y", "+ 2", "+ 1.999"),
    ("x^2 + y^2 >= 1/2; x + y = 1", "1/2;", "0.501;"),
    ("abs(x + y) <= abs(x) + abs(y)", "<=", "<"),
    ("exp(x) >= 1 + x + x^2/2; x >= 0", "x >= 0", "x >= -1"),
    ("log(x) <= x - 1; x > 0", "- 1", "- 1.01"),
    ("(1 + x)^y <= exp(x*y); x > 0; y > 0", "y > 0", "y > -1"),
    ("floor(n/2) + ceil(n/2) = n; n in Z", "n in Z", "n in R"),
    ("2^n <= n^2; n in Z; 2 <= n <= 4", "4", "5"),
    ("ceil(x)*y <= (x + 1)*y; y > 0", "y > 0", "y > -1"),
    ("Integral(abs(t), (t, -1, x)) = (1 + x^2)/2; x >= 0", "x >= 0", "x >= -1"),
    ("Sum(k, (k, 1, n)) = n*(n + 1)/2; n in Z; n >= 0", "n >= 0", "n >= -2"),
    ("sqrt(x^2) + max(x, 0) = 2*x; x >= 0", "x >= 0", "x >= -1"),
    ("(x^2 - 1)/(x - 1) = x + 1; x > 1", "x > 1", "x >= 1"),
    ("Sum(1/k^2, (k, 1, n)) <= 2 - 1/n; n in Z; n >= 1", "<= 2", "<= 1.9"),
    ("sin(x) >= 2*x/pi; 0 <= x <= pi/2", "pi/2", "1.58"),
    ("gamma(x + 2) = x*(x + 1)*gamma(x); x > 0", "+ 2", "+ 3"),
    ("Integral(t*exp(-t), (t, x, oo)) = (x + 1)*exp(-x)", "x + 1", "x + 2"),
    ("Integral(exp(-(t - x)^2), (t, -oo, oo)) = sqrt(pi)", "(t, -oo", "(t, 0"),
]
_NUMBERS = ["0", "1", "-1", "2", "1/2", "-1/1000", "1000"]


def claim_of(text):
    conclusion, *given = text.split(";")
    return parse_claim(conclusion, given)


def _places(data):
    for index, item in enumerate(data):
        yield data, index
        if isinstance(item, list):
            yield from _places(item)


def _altered(steps, everything, rng):
    steps = copy.deepcopy(steps)
    for _ in range(rng.randrange(4)):
        holder, index = rng.choice(list(_places(steps)))
        item, kind = holder[index], rng.random()
        if kind < 0.15 and len(holder) > 1:
            del holder[index]
        elif kind < 0.3:
            other, place = rng.choice(everything)
            holder[index] = copy.deepcopy(other[place])
        elif isinstance(item, int):
            holder[index] = item + rng.choice([-2, -1, 1, 2])
        elif isinstance(item, str):
            holder[index] = rng.choice(list(RULES) if item in RULES else _NUMBERS)
        else:
            holder.insert(index, copy.deepcopy(item))
    return steps


def outcomes(count: int, seed: int = 0) -> Iterator[str]:
    """For each alteration: "rejected", "stopped" at a limit, or "ACCEPTED".

    Every step is offered for every question, so that no rejection is owed to an address alone.
    """
    rng, cases = random.Random(seed), []
    for text, old, new in PAIRS:
        decision, false = decide(claim_of(text), effort=0.3), claim_of(text.replace(old, new, 1))
        wrong = decide(false, effort=0.3)
        assert decision.replayed and (wrong.verdict == "refuted" or wrong.undefined), text
        steps = {str(step): step for step in decision.certificate["steps"].values()}
        cases.append((false, list(steps.values())))
    everything = [place for _, steps in cases for place in _places(steps)]
    for trial in range(count):
        false, steps = cases[trial % len(cases)]
        offered = _altered(steps, everything, rng)
        try:
            replay(false, lambda _: offered, Meter(4000))  # noqa: B023
            yield "ACCEPTED"
        except Unsupported:
            yield "rejected"
        except (Exhausted, RecursionError):
            yield "stopped"
