"""Limits, from asymptotic expansions with bounded remainders.

A limit at a point is first moved to y -> +oo. A term is then expanded as c1 m1 + c2 m2 + ... + O(m), with
coefficients free of y and scales m1 >> m2 >> ... >> m. A scale is exp(a1 n1 + a2 n2 + ...) for scales n1 >>
n2 >> ... that tend to infinity, starting from log log log y; so y is exp(log y). Two scales compare as the
leading coefficients of their logarithms do. The other symbols are held fixed, and each sign that is needed
must follow from the context, or there is no answer. The term must be defined near the point.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cmp_to_key
from typing import NamedTuple

from lemmacheck.formula.builtins import BUILTINS
from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.core import ONE, OO, PI, ZERO, Term, exp, fn, is_whole, log, mul, num, sqrt
from lemmacheck.kernel.terms.derivatives import diff, regular
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.prover.budget import Unsupported
from lemmacheck.prover.context import Context

Scale = tuple[tuple["Scale | None", Term], ...]  # None is log log log y
UNIT: Scale = ()
LOG_LOG: Scale = ((None, ONE),)
LOG: Scale = ((LOG_LOG, ONE),)
Y: Scale = ((LOG, ONE),)


class AsymptoticSeries(NamedTuple):
    terms: tuple[tuple[Scale, Term], ...]
    error: Scale | None = None  # None if the expansion is exact

    @property
    def size(self) -> Scale | None:
        """A scale of which the whole is O."""
        return self.terms[0][0] if self.terms else self.error


class TooShort(Unsupported):
    """The terms that were kept have all cancelled."""


class Expansion:
    def __init__(self, y: Term, length: int, ctx: Context) -> None:
        self.y, self.length, self.ctx = y, length, ctx
        self._done: dict[Term, AsymptoticSeries] = {}
        self._order: dict[tuple[Scale | None, Scale | None], int] = {}

    def sign(self, coefficient: Term) -> int:
        sign = self.ctx.sign(coefficient)
        if sign not in (">", "<"):
            raise Unsupported("the sign of a coefficient is unknown")
        return 1 if sign == ">" else -1

    def compare(self, a: Scale | None, b: Scale | None) -> int:
        if a == b or a is None or b is None:  # None is compared only with scales that tend to infinity
            return 0 if a == b else -1 if a is None else 1
        if (a, b) not in self._order:
            quotient = self.scale_product(a, self.scale_power(b, -ONE))
            self._order[a, b] = self.sign(quotient[0][1]) if quotient else 0
        return self._order[a, b]

    def collected(self, pairs: list) -> tuple:
        """Pairs (scale, coefficient), with equal scales joined and zeros dropped, the largest first."""
        self.ctx.budget.spend(2 + 3 * len(pairs))
        joined: list = []
        size = cmp_to_key(self.compare)
        for scale, c in sorted(pairs, key=lambda pair: size(pair[0]), reverse=True):
            if joined and self.compare(joined[-1][0], scale) == 0:
                c += joined.pop()[1]
            joined.append((scale, c))
        tidied = [(scale, c if c.op == "num" else expand(c, self.ctx)) for scale, c in joined]
        return tuple((s, c) for s, c in tidied if c != ZERO and (c.op != "add" or not self.ctx.is_zero(c)))

    def scale_product(self, a: Scale, b: Scale) -> Scale:
        return self.collected([*a, *b]) if a and b else a or b

    def scale_power(self, a: Scale, exponent: Term) -> Scale:
        return self.collected([(basis, c * exponent) for basis, c in a])

    def series(self, pairs: list[tuple[Scale, Term]], *errors: Scale | None) -> AsymptoticSeries:
        terms = self.collected(pairs)
        known = [error for error in errors if error is not None] + [
            scale for scale, _ in terms[self.length :][:1]
        ]
        if not known:
            return AsymptoticSeries(terms)
        error = max(known, key=cmp_to_key(self.compare))
        return AsymptoticSeries(tuple(pair for pair in terms if self.compare(pair[0], error) > 0), error)

    def constant(self, value: Term) -> AsymptoticSeries:
        return self.series([(UNIT, value)])

    def plus(self, *parts: AsymptoticSeries) -> AsymptoticSeries:
        return self.series([pair for part in parts for pair in part.terms], *[part.error for part in parts])

    def times(self, a: AsymptoticSeries, b: AsymptoticSeries) -> AsymptoticSeries:
        pairs = [(self.scale_product(m, n), c * d) for m, c in a.terms for n, d in b.terms]
        crossed = ((a.size, b.error), (a.error, b.size))
        return self.series(
            pairs, *[self.scale_product(m, n) for m, n in crossed if m is not None and n is not None]
        )

    def taylor(self, coefficient: Callable[[int], Term], small: AsymptoticSeries) -> AsymptoticSeries:
        """A function with these Taylor coefficients at 0, of an argument that tends to 0."""
        if small.size is None:
            return self.constant(coefficient(0))
        if self.compare(small.size, UNIT) >= 0:
            raise TooShort
        total, power = (
            AsymptoticSeries((), self.scale_power(small.size, num(self.length))),
            self.constant(ONE),
        )
        for k in range(self.length):
            total = self.plus(total, self.times(self.constant(coefficient(k)), power))
            power = self.times(power, small) if k + 1 < self.length else power
        return total

    def leading(self, series: AsymptoticSeries) -> tuple[Scale, Term, int, AsymptoticSeries]:
        """The scale m, coefficient c and its sign, and the small h, such that the series is c m (1 + h)."""
        if not series.terms:
            raise TooShort
        scale, c = series.terms[0]
        sign = self.sign(c)
        inverse = AsymptoticSeries(((self.scale_power(scale, -ONE), 1 / c),))
        return scale, c, sign, self.times(AsymptoticSeries(series.terms[1:], series.error), inverse)

    def parts(self, series: AsymptoticSeries) -> tuple[Scale, Term, AsymptoticSeries]:
        """The terms that tend to infinity, the constant, and the rest."""
        by_size = {k: [pair for pair in series.terms if self.compare(pair[0], UNIT) == k] for k in (1, 0, -1)}
        constant = by_size[0][0][1] if by_size[0] else ZERO
        return tuple(by_size[1]), constant, AsymptoticSeries(tuple(by_size[-1]), series.error)

    def power(self, base: AsymptoticSeries, exponent: Term) -> AsymptoticSeries:
        if is_whole(exponent) and 0 < exponent.value <= 8:
            return base if exponent == ONE else self.times(base, self.power(base, exponent - 1))
        scale, c, sign, small = self.leading(base)
        if sign < 0 and not is_whole(exponent):
            raise Unsupported("a power of a negative base")
        binomial = self.taylor(lambda k: mul(*[(exponent - i) / (i + 1) for i in range(k)]), small)
        return self.times(self.series([(self.scale_power(scale, exponent), c**exponent)]), binomial)

    def exp(self, argument: AsymptoticSeries) -> AsymptoticSeries:
        large, constant, small = self.parts(argument)
        return self.times(
            self.series([(large, exp(constant))]), self.taylor(lambda k: ONE / math.factorial(k), small)
        )

    def log(self, argument: AsymptoticSeries) -> AsymptoticSeries:
        scale, c, sign, small = self.leading(argument)
        if sign < 0 or any(basis is None for basis, _ in scale):
            raise Unsupported("this logarithm has no expansion")
        rest = self.taylor(lambda k: num(-((-1) ** k)) / k if k else ZERO, small)
        return self.plus(self.series([*scale, (UNIT, log(c))]), rest)  # type: ignore[list-item]

    def analytic(self, name: str, argument: AsymptoticSeries) -> AsymptoticSeries:
        large, constant, small = self.parts(argument)
        if name in ("sin", "cos") and (
            large or (small.error is not None and self.compare(small.error, UNIT) >= 0)
        ):
            return AsymptoticSeries((), UNIT)
        if large and name in ("atan", "erf"):
            return self._far(name, argument)
        if name == "asin" and constant in (ONE, -ONE) and not large:  # ±(pi/2 - 2 asin sqrt((1 ∓ u)/2))
            half = self.power(self.times(self.constant(-constant / 2), small), ONE / 2)
            angle = self.times(self.constant(-2 * constant), self.analytic(name, half))
            return self.plus(self.constant(constant * PI / 2), angle)
        derivatives = [fn(name, self.y)]
        if large or not self.ctx.holds(subs(regular(derivatives[0], self.y), {self.y: constant})):
            raise Unsupported("not analytic at the point")
        for k in range(1, self.length):
            derivatives.append(expand(diff(derivatives[-1], self.y) / k, self.ctx.having(())))
        return self.taylor(lambda k: subs(derivatives[k], {self.y: constant}), small)

    def _far(self, name: str, u: AsymptoticSeries) -> AsymptoticSeries:
        """atan u = ±pi/2 - atan(1/u), and erf u ~ ±1 - exp(-u^2) (1 - 1/(2u^2) + ...)/(u sqrt pi)."""
        sign, inverse = self.leading(u)[2], self.power(u, -ONE)
        if name == "atan":
            return self.plus(
                self.constant(sign * PI / 2), self.times(self.constant(-ONE), self.analytic(name, inverse))
            )
        tail = self.taylor(
            lambda k: mul(*[num(1 - 2 * i) / 2 for i in range(1, k + 1)]), self.times(inverse, inverse)
        )
        bell = self.exp(self.times(self.constant(-ONE), self.times(u, u)))
        size = self.times(self.times(self.constant(-1 / sqrt(PI)), inverse), bell)
        return self.plus(self.constant(num(sign)), self.times(size, tail))

    def of(self, term: Term) -> AsymptoticSeries:
        if term not in self._done:
            self._done[term] = self._expand(term) if self.y in term.free else self.constant(term)
        return self._done[term]

    def _expand(self, term: Term) -> AsymptoticSeries:
        op, args = term.op, term.args
        if op == "sym":
            return AsymptoticSeries(((Y, ONE),))
        if op == "add":
            return self.plus(*map(self.of, args))
        if op == "mul":
            return self.times(self.of(args[0]), self.of(mul(*args[1:])))
        if op == "pow" and self.y in args[1].free:
            return self.exp(self.times(self.of(args[1]), self.log(self.of(args[0]))))
        if op == "pow":
            return self.power(self.of(args[0]), args[1])
        if op in ("exp", "log"):
            return (self.exp if op == "exp" else self.log)(self.of(args[0]))
        if op == "abs":
            return self.times(self.constant(num(self.leading(self.of(args[0]))[2])), self.of(args[0]))
        if op in BUILTINS and BUILTINS[op].slope:
            return self.analytic(op, self.of(args[0]))
        raise Unsupported(f"no expansion of {op}")


def _answer(
    term: Term,
    x: Term,
    point: Term,
    side: int,
    ctx: Context,
    read: Callable[[Expansion, AsymptoticSeries], Term],
) -> Term | None:
    """What `read` makes of the shortest expansion that is long enough for it."""
    y = ctx.fresh("y", False, term, point)
    moved = subs(term, {x: y if point == OO else -y if point == -OO else point + side / y})
    for length in (2, 4, 7, 11):
        expansion = Expansion(y, length, ctx)
        try:
            return read(expansion, expansion.of(moved))
        except TooShort:
            continue
        except Unsupported:
            break
    return None


def limit(term: Term, x: Term, point: Term, side: int, ctx: Context) -> Term | None:
    """The limit (a term, OO or -OO) as x tends to the point from above (side 1) or below (-1), or None."""

    def read(expansion: Expansion, series: AsymptoticSeries) -> Term:
        large, constant, small = expansion.parts(series)
        if large:
            return expansion.sign(large[0][1]) * OO
        if small.error is not None and expansion.compare(small.error, UNIT) >= 0:
            raise TooShort
        return constant

    return _answer(term, x, point, side, ctx.without(x) if any(x in f.free for f in ctx.facts) else ctx, read)


def order_of_zero(term: Term, x: Term, point: Term, ctx: Context) -> int | None:
    """The k for which the term is c (x - point)^k (1 + o(1)), with c not 0. The context is free of x."""

    def read(expansion: Expansion, series: AsymptoticSeries) -> Term:
        scale = expansion.leading(series)[0]
        if scale and (len(scale) > 1 or scale[0][0] != LOG):
            raise Unsupported("not a power")
        return -scale[0][1] if scale else ZERO

    order = _answer(term, x, point, 1, ctx, read)
    return int(order.value) if order is not None and is_whole(order) else None
