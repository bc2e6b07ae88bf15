"""Suggesting antiderivatives. Nothing here is trusted: `integrals` differentiates whatever comes out.

The rules are those of a first course (linearity, exponentials times sinusoids, substitution, parts, partial
fractions), and each recursion is on a smaller depth, so the search ends.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from lemmacheck.formula.builtins import BUILTINS
from lemmacheck.kernel.terms.binders import apply, subs
from lemmacheck.kernel.terms.core import (
    ONE,
    PI,
    ZERO,
    Term,
    add,
    as_power,
    exp,
    factors,
    fn,
    is_whole,
    sqrt,
    subterms,
)
from lemmacheck.kernel.terms.derivatives import diff
from lemmacheck.kernel.terms.logic import eq, gt, lt
from lemmacheck.prover.calculus import quotients
from lemmacheck.prover.calculus.algebra import (
    at,
    coefficients,
    degree_of,
    has_symbolic_power,
    linear,
    monomials,
    multiplied_out,
    nodes,
)
from lemmacheck.prover.calculus.obligations import check, first, first_of, given, nonzero
from lemmacheck.prover.calculus.shapes import Wave, linearized, wave
from lemmacheck.prover.context import Context
from lemmacheck.prover.forms import factor
from lemmacheck.prover.methods.isolation import VANISHING

MAX_DEPTH = 5
MAX_PARTS = 24  # integrations by parts of an arbitrary function


@dataclass(frozen=True)
class Integrator:
    """`ctx` holds the parameters, and `inside` also the range of x."""

    x: Term
    ctx: Context
    inside: Context
    depth: int = MAX_DEPTH

    def antiderivative(self, f: Term) -> Term:
        check(self.depth > 0)
        self.ctx.budget.spend(50)
        deeper = replace(self, depth=self.depth - 1)
        if any(self.x in node.free for node in nodes(f, "apply")):
            return deeper._arbitrary(f)
        parts = monomials(f, self.x)
        if list(parts) == [f]:
            return deeper._monomial(f)
        rules = [
            lambda: add(*[scale * deeper._monomial(part) for part, scale in parts.items()]),
            lambda: deeper._exact(parts),
        ]
        return first(
            *(rules[::-1] if has_symbolic_power(f, self.x) else rules), lambda: deeper._substitution(f)
        )

    def _monomial(self, f: Term) -> Term:
        self.ctx.budget.spend(100)
        rules = (self._wave, self._power, self._sinusoids, self._quotient, self._parts, self._substitution)
        return first_of(rules, lambda rule: rule(f))

    def _power(self, f: Term) -> Term:
        base, exponent = as_power(f)
        check(self.x not in exponent.free)
        slope = nonzero(given(linear(base, self.x))[0], self.ctx)
        if exponent == -ONE:
            return quotients.log_of_size(base, self.inside) / slope
        return base ** (exponent + 1) / (slope * nonzero(exponent + 1, self.ctx))

    def _wave(self, f: Term) -> Term:
        shape = wave(f, self.x, self.ctx)
        if shape.curvature != ZERO:
            return self._gaussian(shape)
        x, n, rate, frequency = self.x, shape.degree, shape.rate, shape.frequency
        if rate == ZERO and frequency == ZERO:
            return f * x / (n + 1)
        if ZERO in (rate, frequency):
            nonzero(rate + frequency, self.ctx)
        elif not self.ctx.holds(gt(rate**2 + frequency**2)):
            nonzero(rate, self.ctx)
        size = rate**2 + frequency**2
        (a, b), total, weight = shape.weights, ZERO, ONE
        for power in range(n, -1, -1):  # each pass integrates exp * (a cos + b sin) once more
            a, b = (rate * a - frequency * b) / size, (frequency * a + rate * b) / size
            total += weight * x**power * (a * fn("cos", shape.angle) + b * fn("sin", shape.angle))
            weight *= -power
        return total * shape.envelope

    def _gaussian(self, shape: Wave) -> Term:
        x, a, b = self.x, -shape.curvature, shape.rate
        check(shape.angle == ZERO)
        nonzero(a, self.ctx)
        root = sqrt(a)
        peak = at(shape.envelope, x, 0) * exp(b**2 / (4 * a))
        before, moment = ZERO, peak * sqrt(PI) * fn("erf", root * (x - b / (2 * a))) / (2 * root)
        for n in range(shape.degree):
            before, moment = moment, (n * before + b * moment - x**n * shape.envelope) / (2 * a)
        return moment

    def _sinusoids(self, f: Term) -> Term:
        """Products of sines and cosines become sums."""
        flat = linearized(f, self.x, self.ctx)
        check(flat != f)
        return self.antiderivative(flat)

    def _quotient(self, f: Term) -> Term:
        return quotients.antiderivative(f, self.x, self.ctx, self.inside)

    def _parts(self, f: Term) -> Term:
        """Differentiate an inverse function, or else a power of x."""
        powers = [p for p in factors(f) if is_whole(e := as_power(p)[1]) and e.value > 0]
        chosen = [p for p in powers if as_power(p)[0].op in VANISHING]
        chosen = chosen or [p for p in powers if degree_of(p, self.x) and p != f]

        def differentiating(u: Term) -> Term:
            v = self.antiderivative(f / u)
            slope = diff(u, self.x)
            rest = (factor(slope, self.inside) if nodes(slope, "add") else slope) * v
            check(f not in monomials(rest, self.x))
            return u * v - self.antiderivative(rest)

        return first_of(chosen[:1], differentiating)

    def _exact(self, parts: dict[Term, Term]) -> Term:
        """A sum of monomials that have no antiderivatives of their own may still be a derivative."""
        check(len(parts) > 1)
        return quotients.among(
            add(*[scale * part for part, scale in parts.items()]),
            list(dict.fromkeys([*[part * self.x for part in parts], *parts]))[:12],
            self.x,
            self.ctx,
            self.inside,
        )

    def _substitution(self, f: Term) -> Term:
        check(self.depth > 0)
        u = self.inside.fresh("u", False, f, self.x)

        def through(inner: Term) -> Term:
            self.ctx.budget.spend(200)
            slope = diff(inner, self.x)
            check(slope != ZERO)
            if self.x not in slope.free:
                nonzero(slope, self.ctx)
            g = first_of(self._rewritings(f / slope, inner, u), self._free_of_x)
            signs = [side(u) for side in (gt, lt) if self.inside.holds(side(inner))]
            inside = self.inside.assuming(eq(u, inner), *signs)
            return at(
                Integrator(u, self.ctx, inside, self.depth).antiderivative(inside.simplify(g, None)), u, inner
            )

        return first_of(self._inner_functions(f)[:6], through)

    def _free_of_x(self, term: Term) -> Term:
        check(self.x not in term.free)
        return term

    def _inner_functions(self, f: Term) -> list[Term]:
        found = []
        for node in reversed(list(subterms(f))):
            base, exponent = as_power(node)
            if node.op in BUILTINS and BUILTINS[node.op].slope:
                found += [node.args[0], node]
                if node.op in ("sin", "cos"):
                    found.append(fn("cos" if node.op == "sin" else "sin", node.args[0]))
            elif node.op == "pow":
                found += [base] if is_whole(exponent) else [base, sqrt(base)]
                found += [base**2] if base == self.x and is_whole(exponent) and exponent.value > 1 else []
        return [term for term in dict.fromkeys(found) if self.x in term.free and term != self.x]

    def _rewritings(self, g: Term, inner: Term, u: Term) -> Iterator[Term]:
        """Ways to write g in terms of u = inner."""
        x = self.x
        yield subs(g, {inner: u})
        if line := linear(inner, x):
            yield at(subs(g, {inner: u}), x, (u - line[1]) / line[0])
        if inner.op in ("sin", "cos"):
            other = fn("cos" if inner.op == "sin" else "sin", inner.args[0])
            even = [p for p in nodes(g, "pow") if p.args[0] == other and is_whole(p.args[1] / 2)]
            yield subs(g, {inner: u} | {p: (1 - u**2) ** (p.args[1] / 2) for p in even})
        elif inner.op == "exp" and (line := linear(inner.args[0], x)):
            lines = {p: given(linear(p.args[0], x)) for p in nodes(g, "exp") if x in p.free}
            ratios = {p: slope / line[0] for p, (slope, _) in lines.items()}
            yield subs(g, {p: u ** ratios[p] * exp(lines[p][1] - ratios[p] * line[1]) for p in lines})
        elif inner.op == "pow" and inner.args[1].op == "num" and (line := linear(inner.args[0], x)):
            base, exponent = inner.args
            roots = {p: u ** (p.args[1] / exponent) for p in nodes(g, "pow") if p.args[0] == base}
            rest = subs(g, roots)
            yield rest if is_whole(exponent) else at(rest, x, (u ** (1 / exponent) - line[1]) / line[0])
        elif inner.op == "add" and (terms := coefficients(inner, x)) and len(terms) == 3 and terms[1] == ZERO:
            rest, square = subs(g, {inner: u}), (u - terms[0]) / terms[2]
            even = [p for p in nodes(rest, "pow") if p.args[0] == x and is_whole(p.args[1] / 2)]
            yield subs(rest, {p: square ** (p.args[1] / 2) for p in even})
        yield subs(factor(g, self.inside), {inner: u})

    def _arbitrary(self, f: Term) -> Term:
        """Integrate by parts, highest derivative first, until no arbitrary function is left."""
        x, total = self.x, ZERO
        for _ in range(MAX_PARTS):
            self.ctx.budget.spend(200)
            parts = {m: c for m, c in monomials(f, x).items() if not self.ctx.is_zero(c)}
            calls = [node for m in parts for node in nodes(m, "apply") if x in node.free]
            if not calls:
                return total + self.antiderivative(add(*[m * c for m, c in parts.items()]))
            top = max(calls, key=lambda node: (node.value[1], node.key))
            name, order, smoothness = top.value
            check(order > 0)
            below = apply(name, order - 1, smoothness, top.args[0])
            monomial = next(m for m in parts if top in nodes(m, "apply"))
            slope = diff(top.args[0], x)
            if x not in slope.free:
                nonzero(slope, self.ctx)
            u = self.inside.fresh("u", False, f, x)
            cofactor = subs(monomial / top / slope, {below: u})
            check(top not in nodes(cofactor, "apply"))
            step = parts[monomial] * at(replace(self, x=u).antiderivative(cofactor), u, below)
            total += step
            f = multiplied_out(add(*[m * c for m, c in parts.items()]) - diff(step, x), x)
        return given(None)
