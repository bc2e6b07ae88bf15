"""E[f^2] and all of E[f P_k], k < n, under mu_d, by one rigorous quadrature.

With x = cos(t) the measure is c sin(t)^(d-2) dt on [0, pi], which is entire even for d = 2. P_k(cos t) is an
average of cos(jt), j <= k, so it is at most exp(k |Im t|) in size and has slope at most k on the real line.
One error bound therefore serves every k, and f is evaluated once at each node.

Where f is holomorphic in a Bernstein ellipse around a piece, m-point Gauss-Legendre quadrature errs by at
most (64/15) h M rho^(2-2m) / (rho^2 - 1), with h the half-length and M the integrand's bound there
(Trefethen, Approximation Theory and Approximation Practice, Theorem 19.3). Around a kink or a jump, pieces
are halved until the integrand's range on them is narrow enough.
"""

import math
import operator
from dataclasses import dataclass
from functools import lru_cache

from flint import acb, arb, arb_poly, ctx

from lemmacheck.approx.sphere import density_constant, energy, harmonic_dimension, legendre_moments
from lemmacheck.errors import InputError
from lemmacheck.evaluate.continuation import on_complex_ball, on_real_ball
from lemmacheck.formula.tree import Expr

_ORDERS = (2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024)
_ELLIPSES = (2, 4, 16, 256)


class OutOfWork(Exception):
    """The quadrature has used its evaluations."""


@dataclass
class Integrand:
    formula: Expr
    work: float  # what is left to spend, in evaluations at a few hundred bits

    def spend(self, evaluations: float) -> None:
        self.work -= evaluations * (1 + (ctx.prec / 1500) ** 1.5)
        if self.work < 0:
            raise OutOfWork


def norm_and_energy(f: Integrand, dim: int, degree: int, bits: int) -> tuple[arb, arb]:
    """The squared norms of f and of its part below `degree`, to about `bits` bits of max(1, |f|)."""
    bits += harmonic_dimension(dim, degree).bit_length() // 2
    # Passing from powers of x to Legendre polynomials cancels up to log2(1 + sqrt 2) bits a degree.
    with ctx.workprec(2 * bits + 64 + math.ceil(1.3 * degree) + dim.bit_length()):
        rule = _Rule(f, dim, degree, bits)
        pieces = [(arb(0.25), arb(0.25)), (arb(0.75), arb(0.25))]  # centre and half-length, in units of pi
        while pieces:
            centre, half = pieces.pop()
            if not rule.add_piece(centre, half):
                if half < arb(2) ** -(bits + 40):
                    x = float(centre.cos_pi())
                    raise InputError(f"f is undefined, or cannot be bounded, near x = {round(x, 6) + 0:g}")
                pieces += [(centre - half / 2, half / 2), (centre + half / 2, half / 2)]
        error = arb(0, rule.error.upper())
        coefficients = [c + error * rule.scale for c in legendre_moments(dim, rule.powers(), degree)]
        return rule.norm + error * rule.scale**2, arb(energy(dim, coefficients))


class _Rule:
    """The nodes so far, each with its weight times f, and a bound on the error for f/scale."""

    def __init__(self, f: Integrand, dim: int, degree: int, bits: int) -> None:
        self.f, self.dim, self.degree = f, dim, degree
        self.constant = density_constant(dim) * arb.pi()
        self.tolerance = arb(2) ** -bits
        self.most_nodes = 16 + bits // 2 + degree // 4
        samples = (on_real_ball(f.formula, arb(j / 7.1) / arb(dim).sqrt()) for j in range(-10, 11))
        self.scale = max([arb(1), *(y.abs_upper() for y in samples if y.is_finite())])
        self.nodes: list[tuple[arb, arb]] = []
        self.norm = self.error = arb(0)

    def add_piece(self, centre: arb, half: arb) -> bool:
        self.f.spend(4)
        return self._by_range(centre, half) or self._by_gauss(centre, half)

    def _by_range(self, centre: arb, half: arb) -> bool:
        x = (centre + half).cos_pi().union((centre - half).cos_pi())
        value = on_real_ball(self.f.formula, x)
        # No piece straddles pi/2, so the weight is monotone on it.
        weight = self._weight(centre - half).union(self._weight(centre + half))
        first, second = 2 * half * weight * value, 2 * half * weight * value * value
        drift = first.abs_upper() * self.degree * arb.pi() * half
        error = ((first.rad() + drift) / self.scale).max(second.rad() / self.scale**2)
        if not error < self.tolerance:
            return False
        self.nodes.append((centre.cos_pi(), first.mid()))
        self.norm += second.mid()
        self.error += error
        return True

    def _by_gauss(self, centre: arb, half: arb) -> bool:
        best = None
        for rho in _ELLIPSES:
            bound = self._bound(centre, half, rho)
            if not bound.is_finite():
                break
            excess = float((bound / self.tolerance).max(1).upper().log()) / (2 * math.log(rho))
            order = next((m for m in _ORDERS if excess + 1 <= m <= self.most_nodes), None)
            if best and (order is None or order > best[0]):
                break
            if order:
                best = order, bound / arb(rho) ** (2 * order - 2)
        if best is None:
            return False
        order, error = best
        self.f.spend(order * (1 + self.degree / 100))
        norm, nodes = arb(0), []
        for node, node_weight in _gauss_legendre(order, ctx.prec):
            t = centre + half * node
            x = t.cos_pi()
            value = on_real_ball(self.f.formula, x)
            nodes.append((x, half * node_weight * self._weight(t) * value))
            norm += nodes[-1][1] * value
        if not norm.is_finite():
            return False
        self.nodes += nodes
        self.norm += norm
        self.error += error
        return True

    def _bound(self, centre: arb, half: arb, rho: int) -> arb:
        """(64/15) h M / (rho^2 - 1), with M taken over a box around the ellipse."""
        across, up = centre + arb(0, half * (rho + 1 / rho) / 2), half * (rho - 1 / rho) / 2
        size = on_complex_ball(self.f.formula, _cosine(acb(across, arb(0, up)))).abs_upper() / self.scale
        height = arb.pi() * up
        sine_squared = across.sin_pi().abs_upper().min(1) ** 2 + height.sinh() ** 2
        weight = self.constant * sine_squared.upper().sqrt() ** (self.dim - 2)
        most = weight * size * size.max((self.degree * height).exp())
        return (64 * half * most / (15 * (rho * rho - 1))).upper()

    def _weight(self, t: arb) -> arb:
        return self.constant * t.sin_pi() ** (self.dim - 2)

    def powers(self) -> arb_poly:
        """The polynomial whose coefficient j is the rule's value for f x^j."""
        xs, terms = [x for x, _ in self.nodes], [u for _, u in self.nodes]
        sums = []
        for _ in range(self.degree):
            sums.append(sum(terms, arb(0)))
            terms = list(map(operator.mul, terms, xs))
        return arb_poly(sums)


def _cosine(t: acb) -> acb:
    """cos(pi t), in a form whose ball stays clear of 1 and -1, where f may have a branch point."""
    if t.real < 0.125:
        return 1 - 2 * (t / 2).sin_pi() ** 2
    return 2 * ((1 - t) / 2).sin_pi() ** 2 - 1 if t.real > 0.875 else t.cos_pi()


@lru_cache(maxsize=64)
def _gauss_legendre(order: int, precision: int) -> list[tuple[arb, arb]]:
    with ctx.workprec(precision):
        return [arb.legendre_p_root(order, k, weight=True) for k in range(order)]
