"""Splitting a domain into cases that SymPy's assumptions can describe.

SymPy knows that a symbol is positive or an integer, and not that K > J. So a case is a substitution: K > J
becomes K = J + p with a new positive p. The cases of a split together reach every point of the domain, and
may reach more; so an identity that holds in each of them holds on the domain.
"""

from typing import Any

import sympy

from lemmacheck.crosscheck.translate import Names

#: Substitutions, to be made in order.
Case = tuple[tuple[Any, Any], ...]
MAX_MODULUS = 8


def split(relation: Any, names: Names) -> list[Case]:
    """Cases in each of which the sides compare in one way. Empty if no symbol can be solved for."""
    difference = relation.lhs - relation.rhs
    for remainder in sympy.ordered(difference.atoms(sympy.Mod)):
        n, modulus = remainder.args
        if n.is_Symbol and n.is_integer and modulus.is_Integer and 0 < modulus <= MAX_MODULUS:
            quotient = sympy.Symbol(names.fresh("q"), integer=True)
            return [((n, modulus * quotient + rest),) for rest in range(modulus)]
    difference = _doubtful_factor(difference)
    found = [zero(difference), _positive(difference, names), _positive(-difference, names)]
    if any(cases is None for cases in found):
        return []
    return [case for cases in found for case in cases or ()]


def parities(expression: Any, names: Names) -> list[Case]:
    """Even and odd, for an integer on which a sign or a rounding depends."""
    powers = [power.exp for power in expression.atoms(sympy.Pow) if power.base == -1]
    for part in sympy.ordered([*powers, *expression.atoms(sympy.floor, sympy.ceiling)]):
        for n in sympy.ordered(part.free_symbols & expression.free_symbols):
            if n.is_integer:
                half = sympy.Symbol(names.fresh("q"), integer=True)
                return [((n, 2 * half),), ((n, 2 * half + 1),)]
    return []


def _doubtful_factor(difference: Any) -> Any:
    """The first factor whose sign is not known."""
    for factor in sympy.Mul.make_args(sympy.factor(difference)):
        base = factor.base if factor.is_Pow and factor.exp.is_Integer else factor
        if not (base.is_positive or base.is_negative):
            return sympy.expand(base)
    return difference


def _linear(difference: Any) -> list[tuple[Any, Any, Any]]:
    """Each symbol in which it is linear, with the slope and the root. Those with least to lose come first."""
    found = []
    for symbol in sympy.ordered(difference.free_symbols):
        slope = difference.diff(symbol)
        if not slope.has(symbol) and (slope.is_positive or slope.is_negative):
            root = sympy.expand(symbol - difference / slope)
            if not root.has(symbol):
                found.append((symbol, slope, root))
    return sorted(found, key=lambda entry: (bool(entry[0].is_integer), _has_sign(entry[0])))


def _has_sign(symbol: Any) -> bool:
    return bool(symbol.is_nonnegative or symbol.is_nonpositive)


def zero(difference: Any) -> list[Case] | None:
    """The cases in which it is 0, or None if they cannot be described."""
    if difference.is_zero is False:
        return []
    for symbol, _, root in _linear(difference):
        return [((symbol, root),)]
    return None


def _positive(difference: Any, names: Names) -> list[Case] | None:
    if difference.is_nonpositive:
        return []
    options = _linear(difference)
    # Moving a symbol away from 0 keeps its sign.
    options.sort(key=lambda entry: bool(_has_sign(entry[0]) and not (entry[0] * entry[1]).is_nonnegative))
    for symbol, slope, root in options:
        whole = bool(symbol.is_integer and root.is_integer)
        step = sympy.Symbol(names.fresh("p"), positive=True, **({"integer": True} if whole else {}))
        if symbol.is_positive and slope.is_negative and not whole:
            return [((symbol, root / (1 + step)),)]
        return [((symbol, root + sympy.sign(slope) * step),)]
    return None
