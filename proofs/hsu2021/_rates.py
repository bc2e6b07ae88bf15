"""The constants in the rates of Table 1 and Theorem 13, from the explicit widths."""

from math import comb

from flint import arb, fmpq

from .fact_21 import exponent
from .theorem_06 import lipschitz_width
from .theorem_10 import lipschitz_lower
from .theorem_35 import sobolev_width
from .theorem_39 import sobolev_lower


def _log(value):
    return (value if isinstance(value, arb) else arb(fmpq(value.numerator, value.denominator))).log()


def constants(size, dimension=None):
    d, k, s = size["d"], size["k"], size["s"]
    rate, sobolev_rate = (exponent(radius, dimension or d) for radius in (k, f"sqrt({s})*{k}"))
    return {
        **size,
        "c1": _log(lipschitz_width(k, d, 1, "1/2")) / rate,
        "c2": _log(4 * lipschitz_lower(k, d, 1)) / rate,
        "c3": _log(sobolev_width(k**s, s, d, 1, "1/2")) / sobolev_rate,
        "c4": _log(4 * sobolev_lower(k**s, s, d, 1)) / rate,
    }


def constants_against_a_line(size):
    return constants(size, dimension=1)


def sine_constant(size, terms):
    d, k = size["d"], size["k"]
    ell = int(terms(k, d, 1))
    rate = (k * k * (arb(d) / (k * k) + 2).log()).min(arb(d))
    return {**size, "ell": ell, "c": _log(comb(d, ell)) / rate}
