"""The quantities behind Lemma 4 and Example 1: enclosures of A_{n,d} for sinusoids, and sign patterns."""

from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from flint import arb, ctx

from lemmacheck.approx import sine_distance

from ._spheres import rational


class Sinusoid(NamedTuple):
    d: int
    m: Fraction
    k: int

    def __str__(self):
        return f"sin(π √{self.d} · {self.m} x), against degree {self.k}"


def lemma_4(case, extra_degree=0):
    """The least value of the integral over all polynomials of degree k."""
    d, m, k = case
    with ctx.workprec(1024):
        A = sine_distance(arb(d).sqrt() * rational(m), d, k + 1 + extra_degree).A
        return {"d": d, "m": m, "k": k, "D": A * A}


@cache
def example_1(d, power=3):
    return {"d": d, "A": sine_distance(d**power, d, d * d).A}


def sign_patterns():
    """Every way for q to change sign k < m times: at 2i, between two segments, or at 2i - 1, inside one."""
    return [
        (m, sign, roots)
        for m in range(1, 5)
        for k in range(m)
        for roots in combinations_with_replacement(range(1, 4 * m), k)
        for sign in (1, -1)
    ]


def opposite_segments(case, alternating=True):
    """The segments that hold no root of q, and on which it has the opposite sign to sin(pi m x)."""
    m, sign, roots = case
    count = 0
    for i in range(1, 2 * m + 1):
        q = sign * (-1) ** sum(root < 2 * i - 1 for root in roots)
        sine = (-1) ** (i - 1 + m) if alternating else 1
        count += 2 * i - 1 not in roots and q * sine < 0
    return {"m": m, "k": len(roots), "n": count}
