"""Signs that can be read off a term, with no search.

The possible signs of a term, where it is defined, are a set of bits. They come from the rules of signs, from
interval arithmetic in a box that the hypotheses give, and from subtracting multiples of hypotheses: if g >= 0
is known and t - c g is plainly positive for some c > 0, then t is positive.
"""

from fractions import Fraction

from lemmacheck.kernel.terms import balls
from lemmacheck.kernel.terms.balls import INF, LINE, Interval, enclose
from lemmacheck.kernel.terms.core import Term, coefficient, is_whole, looks_negative, summands
from lemmacheck.kernel.terms.logic import plainly_integer
from lemmacheck.kernel.terms.work import Meter

NEGATIVE, ZERO, POSITIVE, ANY = 1, 2, 4, 7
#: The signs that each relation with 0 allows.
ALLOWED = {"<": 1, "=": 2, "<=": 3, ">": 4, "!=": 5, ">=": 6}
RELATION = {bits: name for name, bits in ALLOWED.items()}


def flipped(bits: int) -> int:
    return (bits & ZERO) | (bits & NEGATIVE) << 2 | (bits & POSITIVE) >> 2


def _sum(a: int, b: int) -> int:
    either = (a | b) & ~ZERO
    return ANY if either == NEGATIVE | POSITIVE else either | (a & b & ZERO)


def product(a: int, b: int) -> int:
    return (a | b) & ZERO | (b & ~ZERO if a & POSITIVE else 0) | (flipped(b) & ~ZERO if a & NEGATIVE else 0)


def of_interval(span: Interval) -> int:
    return NEGATIVE * (span.lo < 0) | ZERO * (span.lo <= 0 <= span.hi) | POSITIVE * (span.hi > 0)


def primitive(term: Term) -> tuple[Term, bool]:
    """The multiple of a term that stands for all of them, and whether its sign is the opposite."""
    leading = next((part for part in summands(term) if part.op != "num"), term)
    scale = coefficient(leading)[0]
    return (term if scale in (0, 1) else term / scale), looks_negative(term)


class Signs:
    """The signs of terms under a list of facts. No sign at all means that there is no such point."""

    def __init__(self, facts: tuple[Term, ...], budget: Meter) -> None:
        self._budget = budget
        self._known: dict[Term, int] = {}
        self._done: dict[tuple[Term, int], int] = {}
        self._inequalities: list[tuple[Term, int, list[tuple[Fraction, Term]]]] = []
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

    def _learn(self, term: Term, bits: int) -> None:
        self._budget.spend(4)
        simplest, opposite = primitive(term)
        self._known[simplest] = self._known.get(simplest, ANY) & (flipped(bits) if opposite else bits)
        for signed in () if bits & NEGATIVE else (term, -term) if bits == ZERO else (term,):
            self._inequalities.append((signed, bits, [coefficient(part) for part in summands(signed)]))

    def _narrow(self, parts: list[tuple[Fraction, Term]]) -> None:
        """In a sum that is >= 0, each summand is at least minus the most that the others can be."""
        done: dict[Term, Interval] = {}
        spans = [balls.times(balls.around(balls.rational(c)), enclose(t, self.box, done)) for c, t in parts]
        self._budget.spend(len(done) + len(parts) ** 2)
        for i, (scale, rest) in enumerate(parts):
            others = Interval(-INF, balls.NIL)
            for span in spans[:i] + spans[i + 1 :]:
                others = balls.plus(others, span)
            if rest.free and others.hi < INF:
                self._restrict(rest, balls.times(others, balls.around(balls.rational(-1 / scale))))

    def _restrict(self, term: Term, span: Interval) -> None:
        if plainly_integer(term):
            lo, hi = span
            span = Interval(lo.ceil().lower() if lo > -INF else lo, hi.floor().upper() if hi < INF else hi)
        self.box[term] = span = self.box.get(term, LINE).meet(span)
        if term.op == "pow" and term.args[1].op == "num":
            base, exponent = term.args
            size = balls.rational_power(span.meet(balls.NONNEGATIVE), 1 / exponent.value)
            if not is_whole(exponent) or enclose(base, self.box).lo >= 0:
                self._restrict(base, size)
            elif exponent.value % 2 == 0:
                self._restrict(base, Interval(balls.minus(size).lo, size.hi))

    def span(self, term: Term) -> Interval:
        before = len(self._spans)
        span = enclose(term, self.box, self._spans)
        self._budget.spend(len(self._spans) - before)
        return span

    def of(self, term: Term, depth: int = 2) -> int:
        """The signs that the term may have. `depth` is how many hypotheses may be subtracted."""
        if term.op == "num":
            return POSITIVE if term.value > 0 else NEGATIVE if term.value < 0 else ZERO
        bits = self._done.get((term, depth))
        if bits is None:
            self._budget.spend(2)
            bits = self._by_rule(term, depth)
            if bits & (bits - 1):
                bits &= of_interval(self.span(term))
            if bits & (bits - 1) and self._known:
                simplest, opposite = primitive(term)
                known = self._known.get(simplest, ANY)
                bits &= flipped(known) if opposite else known
            if bits & (bits - 1) and depth:
                bits &= self._by_subtraction(term, depth)
            self._done[term, depth] = bits
        return bits

    def _by_subtraction(self, term: Term, depth: int) -> int:
        scales = {rest: scale for scale, rest in map(coefficient, summands(term)) if rest.op != "num"}
        bits = ANY
        for known, known_bits, parts in self._inequalities:
            for multiple in dict.fromkeys(scales[rest] / c for c, rest in parts if rest in scales):
                self._budget.spend(2 + len(parts) + len(scales))
                rest_bits = self.of(term - multiple * known, depth - 1)
                bits &= _sum(rest_bits, known_bits if multiple > 0 else flipped(known_bits))
                if not bits & (bits - 1):
                    return bits
        return bits

    def _by_rule(self, term: Term, depth: int) -> int:
        op, args = term.op, term.args
        if op == "add" and len(args) == 2 and args[0].op == "num":
            scale, rest = coefficient(args[1])
            if rest.op == "erf" and abs(args[0].value) >= abs(scale):  # |erf| < 1
                return self.of(args[0])
        if op in ("add", "mul"):
            bits, combine = (ZERO, _sum) if op == "add" else (POSITIVE, product)
            for arg in args:
                bits = combine(bits, self.of(arg, 2 if op == "mul" and depth == 2 else min(depth, 1)))
            return bits
        if op == "pow":
            return self._of_power(self.of(args[0], depth), args[1])
        if op in ("exp", "pi", "zeta"):
            return POSITIVE
        if op == "log":
            return self.of(args[0] - 1, depth)
        if op in ("erf", "atan", "asin", "sign"):
            return self.of(args[0], depth)
        if op == "abs":
            inner = self.of(args[0], depth)
            return (inner | flipped(inner)) & ~NEGATIVE
        if op == "gamma":
            return NEGATIVE | POSITIVE if self.of(args[0], depth) & NEGATIVE else POSITIVE
        if op == "binomial" and self.of(args[0] - args[1] + 1) == POSITIVE:
            return ZERO | POSITIVE if self.of(args[1]) & NEGATIVE else POSITIVE
        if op in ("ceil", "floor"):
            inner = self.of(args[0], depth)
            return inner | ZERO if inner & (NEGATIVE if op == "ceil" else POSITIVE) else inner
        if op in ("max", "min"):
            pick, (a, b) = max if op == "max" else min, (self.of(arg, depth) for arg in args)
            return sum({pick(x, y) for x in (1, 2, 4) for y in (1, 2, 4) if a & x and b & y})
        return self.of(args[1], 0) | self.of(args[2], 0) if op == "cases" else ANY

    def _of_power(self, base: int, exponent: Term) -> int:
        bits = base & POSITIVE
        if base & ZERO:
            allowed = self.of(exponent)
            bits |= (ZERO if allowed & POSITIVE else 0) | (POSITIVE if allowed & ZERO else 0)
        if base & NEGATIVE and is_whole(exponent):
            bits |= NEGATIVE if exponent.value % 2 else POSITIVE
        elif base & NEGATIVE and exponent.op != "num":
            bits |= POSITIVE if plainly_integer(exponent / 2) else POSITIVE | NEGATIVE
        return bits
