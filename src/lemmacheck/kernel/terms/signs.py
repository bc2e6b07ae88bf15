"""Signs that can be read off a term, with no search.

The possible signs of a term, where it is defined, are among -1, 0 and 1. They come from the rules of signs,
from interval arithmetic in a box that the hypotheses give, and from subtracting multiples of hypotheses: if
g >= 0 is known and t - c g is plainly positive for some c > 0, then t is positive.
"""

from fractions import Fraction
from functools import cache, reduce

from lemmacheck.arithmetic import intervals
from lemmacheck.arithmetic.intervals import INF, LINE, Interval
from lemmacheck.formula.builtins import builtins_that
from lemmacheck.kernel.terms.balls import enclose
from lemmacheck.kernel.terms.core import Term, coefficient, is_whole, summands
from lemmacheck.kernel.terms.logic import plainly_integer
from lemmacheck.kernel.terms.work import Meter

Possible = frozenset[int]
NEGATIVE, ZERO, POSITIVE, ANY = frozenset([-1]), frozenset([0]), frozenset([1]), frozenset([-1, 0, 1])
#: The signs that each relation with 0 allows.
ALLOWED = {
    "<": NEGATIVE,
    "=": ZERO,
    ">": POSITIVE,
    "<=": ANY - POSITIVE,
    "!=": ANY - ZERO,
    ">=": ANY - NEGATIVE,
}
RELATION = {signs: name for name, signs in ALLOWED.items()}
_KEEP_SIGN = builtins_that(lambda f: f.parity == "odd" and f.direction > 0)


@cache
def product(a: Possible, b: Possible) -> Possible:
    return frozenset(x * y for x in a for y in b)


@cache
def _sum(a: Possible, b: Possible) -> Possible:
    return ANY if -1 in product(a, b) else frozenset(x or y for x in a for y in b)


def of_interval(span: Interval) -> Possible:
    met = {-1: span.lo < 0, 0: span.lo <= 0 <= span.hi, 1: span.hi > 0}
    return frozenset(sign for sign in met if met[sign])


def primitive(term: Term) -> tuple[Term, Possible]:
    """The multiple of a term that stands for all of them, and the sign of the factor."""
    leading = next((part for part in summands(term) if part.op != "num"), term)
    scale = coefficient(leading)[0]
    return (term if scale in (0, 1) else term / scale), NEGATIVE if scale < 0 else POSITIVE


class Signs:
    """The signs of terms under a list of facts. No sign at all means that there is no such point."""

    def __init__(self, facts: tuple[Term, ...], budget: Meter) -> None:
        self._budget = budget
        self._known: dict[Term, Possible] = {}
        self._done: dict[tuple[Term, int], Possible] = {}
        self._inequalities: list[tuple[Term, Possible, list[tuple[Fraction, Term]]]] = []
        for fact in facts:
            if fact.op in ALLOWED:
                self._learn(fact.args[0], ALLOWED[fact.op])
        self.box: dict[Term, Interval] = {}
        self._spans: dict[Term, Interval] = {}
        for _ in range(3):
            before = dict(self.box)
            for _, _, parts in self._inequalities:
                self._narrow(parts)
            if before == self.box:
                break

    def _learn(self, term: Term, signs: Possible) -> None:
        self._budget.spend(4)
        simplest, factor = primitive(term)
        self._known[simplest] = self._known.get(simplest, ANY) & product(signs, factor)
        if -1 not in signs:
            for signed in (term, -term) if signs == ZERO else (term,):
                self._inequalities.append((signed, signs, [coefficient(part) for part in summands(signed)]))

    def _narrow(self, parts: list[tuple[Fraction, Term]]) -> None:
        """In a sum that is >= 0, each summand is at least minus the most that the others can be."""
        done: dict[Term, Interval] = {}
        spans = [
            intervals.times(intervals.around(intervals.rational(c)), enclose(t, self.box, done))
            for c, t in parts
        ]
        self._budget.spend(len(done) + len(parts) ** 2)
        for i, (scale, rest) in enumerate(parts):
            others = Interval(-INF, intervals.NIL)
            for span in spans[:i] + spans[i + 1 :]:
                others = intervals.plus(others, span)
            if rest.free and others.hi < INF:
                self._restrict(
                    rest, intervals.times(others, intervals.around(intervals.rational(-1 / scale)))
                )

    def _restrict(self, term: Term, span: Interval) -> None:
        if plainly_integer(term):
            lo, hi = span
            span = Interval(lo.ceil().lower() if lo > -INF else lo, hi.floor().upper() if hi < INF else hi)
        self.box[term] = span = self.box.get(term, LINE).meet(span)
        if term.op == "pow" and term.args[1].op == "num":
            base, exponent = term.args
            size = intervals.rational_power(span.meet(intervals.NONNEGATIVE), 1 / exponent.value)
            if not is_whole(exponent) or enclose(base, self.box).lo >= 0:
                self._restrict(base, size)
            elif exponent.value % 2 == 0:
                self._restrict(base, Interval(intervals.minus(size).lo, size.hi))

    def span(self, term: Term) -> Interval:
        before = len(self._spans)
        span = enclose(term, self.box, self._spans)
        self._budget.spend(len(self._spans) - before)
        return span

    def of(self, term: Term, depth: int = 2) -> Possible:
        """The signs that the term may have. `depth` is how many hypotheses may be subtracted."""
        if term.op == "num":
            return frozenset([(term.value > 0) - (term.value < 0)])
        signs = self._done.get((term, depth))
        if signs is None:
            self._budget.spend(2)
            signs = self._by_rule(term, depth)
            if len(signs) > 1:
                signs &= of_interval(self.span(term))
            if len(signs) > 1 and self._known:
                simplest, factor = primitive(term)
                signs &= product(self._known.get(simplest, ANY), factor)
            if len(signs) > 1 and depth:
                signs &= self._by_subtraction(term, depth)
            self._done[term, depth] = signs
        return signs

    def _by_subtraction(self, term: Term, depth: int) -> Possible:
        scales = {rest: scale for scale, rest in map(coefficient, summands(term)) if rest.op != "num"}
        signs = ANY
        for known, known_signs, parts in self._inequalities:
            for multiple in dict.fromkeys(scales[rest] / c for c, rest in parts if rest in scales):
                self._budget.spend(2 + len(parts) + len(scales))
                taken = product(known_signs, POSITIVE if multiple > 0 else NEGATIVE)
                signs &= _sum(self.of(term - multiple * known, depth - 1), taken)
                if len(signs) <= 1:
                    return signs
        return signs

    def _by_rule(self, term: Term, depth: int) -> Possible:
        op, args = term.op, term.args
        if op == "add" and len(args) == 2 and args[0].op == "num":
            scale, rest = coefficient(args[1])
            if rest.op == "erf" and abs(args[0].value) >= abs(scale):  # |erf| < 1
                return self.of(args[0])
        if op in ("add", "mul"):
            parts = [self.of(arg, 2 if op == "mul" and depth == 2 else min(depth, 1)) for arg in args]
            return reduce(_sum if op == "add" else product, parts)
        if op == "pow":
            return self._of_power(self.of(args[0], depth), args[1])
        if op in ("exp", "pi", "zeta"):
            return POSITIVE
        if op == "log":
            return self.of(args[0] - 1, depth)
        if op in _KEEP_SIGN:
            return self.of(args[0], depth)
        if op == "abs":
            return frozenset(map(abs, self.of(args[0], depth)))
        if op == "gamma":
            return NEGATIVE | POSITIVE if -1 in self.of(args[0], depth) else POSITIVE
        if op == "binomial" and self.of(args[0] - args[1] + 1) == POSITIVE:
            return ZERO | POSITIVE if -1 in self.of(args[1]) else POSITIVE
        if op in ("ceil", "floor"):
            inner = self.of(args[0], depth)
            return inner | ZERO if (-1 if op == "ceil" else 1) in inner else inner
        if op in ("max", "min"):
            pick, (a, b) = max if op == "max" else min, (self.of(arg, depth) for arg in args)
            return frozenset(pick(x, y) for x in a for y in b)
        return self.of(args[1], 0) | self.of(args[2], 0) if op == "cases" else ANY

    def _of_power(self, base: Possible, exponent: Term) -> Possible:
        signs = base & POSITIVE
        if 0 in base:  # 0^e is 0 for e > 0, and 1 for e = 0
            signs |= {1 - sign for sign in self.of(exponent) if sign >= 0}
        if -1 in base and is_whole(exponent):
            signs |= NEGATIVE if exponent.value % 2 else POSITIVE
        elif -1 in base and exponent.op != "num":
            signs |= POSITIVE if plainly_integer(exponent / 2) else POSITIVE | NEGATIVE
        return signs
