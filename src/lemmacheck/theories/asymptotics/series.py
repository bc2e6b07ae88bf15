"""The asymptotic expansion of a formula as typed, as its variable tends to a limit.

Each operation is expanded only if it is defined near the limit, so an expansion also shows that the formula
is. To the expansions of `prover/methods/limits.py` this adds Stirling's series, rounding, maxima, and sums:
by Euler and Maclaurin, the sum of m(k) = k^p log(k)^l up to N is a constant, plus the integral up to N, plus
m(N)/2, plus O(m(N)/N).
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from fractions import Fraction
from functools import partial, reduce

from lemmacheck.evaluate import scalars
from lemmacheck.evaluate.point import Undefined, Unsettled, value_at
from lemmacheck.formula import tree as t
from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.core import ONE, PI, ZERO, Term, is_whole, log, num, subterms, symbol
from lemmacheck.kernel.terms.logic import TRUE, ge, gt, integer
from lemmacheck.kernel.translate import Translator
from lemmacheck.prover.budget import Unsupported
from lemmacheck.prover.context import Context
from lemmacheck.prover.methods.limits import (
    LOG,
    LOG_LOG,
    UNIT,
    AsymptoticSeries,
    Expansion,
    Scale,
    TooShort,
    Y,
)

INFINITY = t.Const("oo")
SLOW = t.Var("%slow")  # a quantity that tends to 0, and more slowly than any other
_ONE, _TWO = t.number(1), t.number(2)
_STIRLING = (Fraction(1, 12), Fraction(-1, 360), Fraction(1, 1260))
_BOUNDED = AsymptoticSeries((), UNIT)


@dataclass(frozen=True)
class Approach:
    """`var` tends to `to`; to a finite value from above if `side` is 1.

    `parity` keeps to even or odd values.
    """

    var: str
    to: t.Expr
    side: int = 1
    parity: int | None = None


class Expander(Expansion):
    def __init__(self, approach: Approach, length: int, translator: Translator, ctx: Context) -> None:
        super().__init__(symbol("%y"), length, ctx)
        self.approach, self.translator, self.var = approach, translator, approach.var
        self.is_slow = self._has_log_log = False
        self._trees: dict[t.Expr, AsymptoticSeries] = {}
        self._signs: dict[Term, int] = {}  # of the sums of series, from their enclosures
        self._constants: dict[object, Term] = {}
        self.moved = self.y if approach.to == INFINITY else -self.y
        if approach.to not in (INFINITY, t.Neg(INFINITY)):
            self.moved = self.term(approach.to) + approach.side / self.y

    def term(self, node: t.Expr) -> Term:
        """Of a formula that is constant, and shown to be defined."""
        term, domain = self.translator.expr(node, self.translator.scope)
        if domain != TRUE and not self.ctx.show(domain, 0.3):
            raise Unsupported("a constant may be undefined")
        return self.ctx.simplify(term, [])

    def varies(self, node: t.Node) -> bool:
        return not {self.var, SLOW.name}.isdisjoint(t.free_variables(node))

    def sign(self, coefficient: Term) -> int:
        for series, sign in self._signs.items():
            if sign and series in subterms(coefficient) and series not in subterms(coefficient / series):
                return sign * self.sign(coefficient / series)
        if coefficient.free and self.ctx.sign(coefficient) not in (">", "<"):
            for sign in (1, -1):
                if self.ctx.budget.attempt(partial(self.ctx.show, gt(sign * coefficient)), most=8000):
                    return sign
        return super().sign(coefficient)

    def log(self, argument: AsymptoticSeries) -> AsymptoticSeries:
        self._has_log_log |= any(basis == LOG_LOG for basis, _ in self.leading(argument)[0])
        return super().log(argument)

    def tree(self, node: t.Expr) -> AsymptoticSeries:
        if node not in self._trees:
            self._trees[node] = self._tree(node) if self.varies(node) else self.constant(self.term(node))
        if self.is_slow and self._has_log_log:
            raise Unsupported("1/log log stands for the slowest quantity, so it may not occur otherwise")
        return self._trees[node]

    def scaled(self, factor: Term | Fraction | int, series: AsymptoticSeries) -> AsymptoticSeries:
        return self.times(self.constant(factor if isinstance(factor, Term) else num(factor)), series)

    def sign_of(self, series: AsymptoticSeries) -> int:
        """The sign that it has near the limit."""
        return 0 if series.size is None else self.leading(series)[2]

    def _tree(self, node: t.Expr) -> AsymptoticSeries:
        match node:
            case t.Var() if node == SLOW:
                self.is_slow = True
                return AsymptoticSeries(((self.scale_power(LOG_LOG, -ONE), ONE),))
            case t.Var():
                return self.of(self.moved)
            case t.Neg(arg):
                return self.scaled(-1, self.tree(arg))
            case t.Binary("+" | "-" as op, left, right):
                return self.plus(self.tree(left), self.tree(right if op == "+" else t.Neg(right)))
            case t.Binary("*", left, right):
                return self.times(self.tree(left), self.tree(right))
            case t.Binary("/", left, right):
                return self.times(self.tree(left), self.power(self.tree(right), -ONE))
            case t.Binary("^", base, exponent):
                return self._power(base, exponent)
            case t.Call(name, args):
                return self._call(name, args)
            case t.Big():
                return self._big(node)
            case t.Cases(t.Compare(op, left, right), then, otherwise):
                sign = self.sign_of(self.tree(t.Binary("-", left, right)))
                return self.tree(then if has_sign(op, sign) else otherwise)
        raise Unsupported("no expansion is known")

    def _power(self, base: t.Expr, exponent: t.Expr) -> AsymptoticSeries:
        if not self.varies(exponent):
            power = self.term(exponent)
            return (
                self.constant(ONE)
                if power == ZERO and self.tree(base)
                else self.power(self.tree(base), power)
            )
        if base == t.Neg(_ONE):
            return self._alternating(exponent)
        return self.exp(self.times(self.tree(exponent), self.log(self.tree(base))))

    def _alternating(self, exponent: t.Expr) -> AsymptoticSeries:
        if not self._is_integer(exponent):
            raise Unsupported("a negative number has only integer powers")
        shift = self.translator.expr(t.Binary("-", exponent, t.Var(self.var)), self.translator.scope).term
        if self.approach.parity is None or not is_whole(shift):
            return _BOUNDED
        return self.constant(-ONE if (shift.value + self.approach.parity) % 2 else ONE)

    def _is_integer(self, node: t.Expr) -> bool:
        return self.ctx.holds(integer(self.translator.expr(node, self.translator.scope).term))

    def _call(self, name: str, args: tuple[t.Expr, ...]) -> AsymptoticSeries:
        rewritten = _rewritten(name, args)
        if rewritten is not None:
            if name == "binomial":  # the quotient of gamma functions is right where all three are positive
                self._require_positive(
                    t.Binary("+", args[1], _ONE), t.Binary("+", t.Binary("-", *args), _ONE)
                )
            return self.tree(rewritten)
        inner = self.tree(args[0])
        match name:
            case "exp" | "log":
                return self.exp(inner) if name == "exp" else self.log(inner)
            case "sqrt":
                return self.power(inner, ONE / 2)
            case "abs":
                return self.scaled(self.sign_of(inner), inner) if inner.terms else inner
            case "sign":
                return self.constant(num(self.sign_of(inner)))
            case "floor" | "ceil":
                return inner if self._is_integer(args[0]) else self.plus(inner, _BOUNDED)
            case "max" | "min":
                return reduce(lambda a, b: self._extreme(name, a, b), map(self.tree, args))
            case "gamma":
                return self.exp(self._log_gamma(inner))
            case "sin" | "cos" | "atan" | "asin" | "erf":
                return self.analytic(name, inner)
        raise Unsupported(f"no expansion of {name} is known")

    def _require_positive(self, *nodes: t.Expr) -> None:
        if any(self.sign_of(self.tree(node)) <= 0 for node in nodes):
            raise Unsupported("an argument is not positive")

    def _extreme(self, name: str, a: AsymptoticSeries, b: AsymptoticSeries) -> AsymptoticSeries:
        sign = self.sign_of(self.plus(a, self.scaled(-1, b)))
        return a if (sign > 0) == (name == "max") else b

    def _tends_to_infinity(self, series: AsymptoticSeries) -> bool:
        scale, _, sign, _ = self.leading(series)
        return sign > 0 and self.compare(scale, UNIT) > 0

    def _log_gamma(self, z: AsymptoticSeries) -> AsymptoticSeries:
        if not self._tends_to_infinity(z):
            raise Unsupported("Stirling's series needs a large argument")
        main = self.times(self.plus(z, self.constant(-ONE / 2)), self.log(z))
        small = [self.scaled(c, self.power(z, num(-2 * k - 1))) for k, c in enumerate(_STIRLING)]
        rest = AsymptoticSeries((), self.power(z, num(-2 * len(_STIRLING) - 1)).size)
        return self.plus(main, self.scaled(-1, z), self.constant(log(2 * PI) / 2), *small, rest)

    def _big(self, node: t.Big) -> AsymptoticSeries:
        if node.op != "integral" and not all(
            end == INFINITY or self._is_integer(end) for end in (node.lower, node.upper)
        ):
            raise Unsupported("the limits of a sum must be integers")
        if node.op == "product":
            return self.exp(
                self.tree(t.Big("sum", t.Call("log", (node.body,)), node.var, node.lower, node.upper))
            )
        for method in (self._by_summand, self._by_closed_form):
            try:
                return method(node)
            except TooShort:
                raise
            except Unsupported:
                continue
        raise Unsupported("no expansion of a sum or an integral is known")

    def _by_closed_form(self, node: t.Big) -> AsymptoticSeries:
        if self.approach.to != INFINITY or SLOW.name in t.free_variables(node):
            raise Unsupported("closed forms are sought only for a large variable")
        x = self.translator.scope[self.var]
        large = self.ctx.assuming(ge(x, num(1000)))
        term, domain = self.translator.expr(node, self.translator.scope)
        if not large.show(domain, 0.3):
            raise Unsupported("a sum or an integral may be undefined")
        return self.of(subs(large.simplify(term, []), {x: self.y}))

    def _by_summand(self, node: t.Big) -> AsymptoticSeries:
        body, k = node.body, node.var

        def of(part: t.Expr) -> t.Big:
            return t.Big(node.op, part, k, node.lower, node.upper)

        if k != self.var and self.varies(body):
            match body:
                case t.Binary("+" | "-" as op, left, right):
                    return self.tree(t.Binary(op, of(left), of(right)))
                case t.Binary("*" | "/" as op, left, right) if k not in t.free_variables(right):
                    return self.tree(t.Binary(op, of(left), right))
                case t.Binary("*" | "/" as op, left, right) if (
                    k not in t.free_variables(left) and left != _ONE
                ):
                    return self.tree(
                        t.Binary("*", left, of(right if op == "*" else t.Binary("/", _ONE, right)))
                    )
            raise Unsupported("the terms of a sum depend on the variable")
        if node.op != "sum" or SLOW.name in t.free_variables(body):
            raise Unsupported("only sums are expanded term by term")
        inner = Expander(Approach(k, INFINITY), self.length, self._with_index(k), self.ctx)
        inner._constants = self._constants
        terms = inner.tree(body)
        self._has_log_log |= inner._has_log_log
        up_to = self._primitive(terms)
        converges = terms.size is None or self.compare(terms.size, self.scale_power(Y, -ONE - ONE / 1000)) < 0
        if node.upper == INFINITY and not converges:
            raise Unsupported("a series may diverge")
        top = AsymptoticSeries(()) if node.upper == INFINITY else up_to(self.tree(node.upper))
        if not self.varies(node.lower):
            return self.plus(top, self.constant(self._constant_of(node, converges)))
        before = self.tree(t.Binary("-", node.lower, _ONE))
        if node.upper != INFINITY:
            self._require_positive(t.Binary("-", node.upper, node.lower))
        return self.plus(top, self.scaled(-1, up_to(before)))

    def _with_index(self, name: str) -> Translator:
        other = copy(self.translator)
        other.scope = {**other.scope, name: symbol(f"%{name}", True)}
        return other

    def _constant_of(self, node: t.Big, converges: bool) -> Term:
        """The constant in the formula of Euler and Maclaurin. Every term of the sum must be defined."""
        translator = self._with_index(node.var)
        domain = translator.expr(node.body, translator.scope).domain
        if not self.ctx.assuming(ge(translator.scope[node.var], self.term(node.lower))).show(domain, 0.3):
            raise Unsupported("a term of a sum may be undefined")
        if converges:
            series = t.Big("sum", node.body, node.var, node.lower, INFINITY)
            whole = self.translator.expr(series, self.translator.scope)
            value = self.ctx.simplify(whole.term, [])
            with suppress(Undefined, Unsettled):
                if value.op != "num" and not t.free_variables(series):
                    self._signs[value] = scalars.sign(value_at(series, {}, self.ctx.functions, 64))
            return value
        key = (node.body, node.var, node.lower)
        return self._constants.setdefault(key, symbol(f"%constant{len(self._constants)}"))

    def _primitive(self, terms: AsymptoticSeries) -> Callable[[AsymptoticSeries], AsymptoticSeries]:
        """The sum up to N, but for its constant."""

        def up_to(end: AsymptoticSeries) -> AsymptoticSeries:
            if not self._tends_to_infinity(end):
                raise Unsupported("the limit of a sum does not tend to infinity")
            parts = [self.scaled(c, self._power_sum(*_exponents(scale), end)) for scale, c in terms.terms]
            if terms.error is not None:
                parts.append(AsymptoticSeries((), self._power_sum(*_exponents(terms.error), end).size))
            return self.plus(*parts)

        return up_to

    def _power_sum(self, p: Term, l: Term, end: AsymptoticSeries) -> AsymptoticSeries:
        def monomial(power: Term, logs: Term) -> AsymptoticSeries:
            factors = [self.power(end, power)] if power != ZERO else []
            factors += [self.power(self.log(end), logs)] if logs != ZERO else []
            return reduce(self.times, factors, self.constant(ONE))

        if p == ZERO and l == ZERO:
            return end
        correction = [self.scaled(ONE / 2, monomial(p, l)), AsymptoticSeries((), monomial(p - 1, l).size)]
        if p.free:  # N^(p - 1) may be above or below the constant
            correction = [AsymptoticSeries((), monomial(p, l).size)]
        if p == -ONE and l == -ONE:
            return self.plus(self.log(self.log(end)), *correction)
        self.sign(l + 1 if p == -ONE else p + 1)
        if p == -ONE:
            return self.plus(self.scaled(1 / (l + 1), monomial(ZERO, l + 1)), *correction)
        parts, weight = [], 1 / (p + 1)  # integration by parts
        for j in range(4):
            parts.append(self.scaled(weight, monomial(p + 1, l - j)))
            weight = -weight * (l - j) / (p + 1)
        rest = [] if weight == ZERO else [AsymptoticSeries((), monomial(p + 1, l - 4).size)]
        return self.plus(*parts, *rest, *correction)


def _exponents(scale: Scale) -> tuple[Term, Term]:
    """The p and l of k^p log(k)^l."""
    powers = dict(scale)
    if not set(powers) <= {LOG, LOG_LOG}:
        raise Unsupported("a term is not a power times a power of the logarithm")
    return powers.get(LOG, ZERO), powers.get(LOG_LOG, ZERO)


def has_sign(op: t.Relation, sign: int) -> bool:
    """Whether `gap op 0` holds of a gap with this sign."""
    return op in {-1: ("<", "<=", "!="), 0: ("<=", "=", ">="), 1: (">", ">=", "!=")}[sign]


def _rewritten(name: str, args: tuple[t.Expr, ...]) -> t.Expr | None:
    """The function in terms of others."""

    def call(other: str, arg: t.Expr = args[0]) -> t.Expr:
        return t.Call(other, (arg,))

    match name:
        case "factorial":
            return call("gamma", t.Binary("+", args[0], _ONE))
        case "binomial":
            below = t.Binary("*", call("factorial", args[1]), call("factorial", t.Binary("-", *args)))
            return t.Binary("/", call("factorial"), below)
        case "tan" | "tanh":
            return t.Binary("/", call(name.replace("tan", "sin")), call(name.replace("tan", "cos")))
        case "sinh" | "cosh":
            both = t.Binary("-" if name == "sinh" else "+", call("exp"), call("exp", t.Neg(args[0])))
            return t.Binary("/", both, _TWO)
        case "erfc":
            return t.Binary("-", _ONE, call("erf"))
        case "acos":
            return t.Binary("-", t.Binary("/", t.Const("pi"), _TWO), call("asin"))
    return None
