"""Exact values as formulas: writing a point out in its shortest known form."""

from collections.abc import Mapping
from contextlib import suppress
from functools import reduce
from math import prod
from typing import Any

from flint import fmpq

from lemmacheck.evaluate import scalars
from lemmacheck.evaluate.evaluate import Concrete, Evaluator
from lemmacheck.evaluate.signals import Undefined, Unsettled
from lemmacheck.evaluate.symbolic import Atom, Symbolic
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.plain import to_text
from lemmacheck.formula.tree import Binary, Call, Const, Expr, Neg, number, substitute


def _integer_formula(n: int) -> Expr:
    """With a power of ten for a long run of zeros, or for a number just beside one."""
    for offset in (0, 1, -1):
        digits, zeros = n - offset, 0
        while digits and digits % 10 == 0:
            digits, zeros = digits // 10, zeros + 1
        if zeros >= (5 if offset == 0 else 9):
            power = Binary("^", number(10), number(zeros))
            round_part = power if digits == 1 else Binary("*", number(digits), power)
            return Binary("+" if offset > 0 else "-", round_part, number(1)) if offset else round_part
    return number(n)


def _quotient(top: list[Expr], bottom: list[Expr]) -> Expr:
    above, below = (reduce(lambda a, b: Binary("*", a, b), part or [number(1)]) for part in (top, bottom))
    return Binary("/", above, below) if bottom else above


def _atom_formula(atom: Atom, exponent: fmpq) -> Expr:
    kind, n = atom
    if kind == "e":
        return Const("e") if exponent == 1 else Call("exp", (formula(exponent),))
    base: Expr = number(n) if n else Const("pi")
    if kind == "log":
        base = Call("log", (base,))
    if exponent == scalars.HALF:
        return Call("sqrt", (base,))
    return base if exponent == 1 else Binary("^", base, formula(exponent))


def formula(value: fmpq | Symbolic) -> Expr:
    total: Expr | None = None
    for monomial, coefficient in value.terms if isinstance(value, Symbolic) else [((), value)]:
        top, bottom = (
            [_integer_formula(abs(int(n)))] * (abs(n) != 1) for n in (coefficient.p, coefficient.q)
        )
        under_root = [n for (kind, n), k in monomial if kind == "prime" and k == scalars.HALF]
        monomial = tuple((atom, k) for atom, k in monomial if atom[0] != "prime" or k != scalars.HALF)
        top += [Call("sqrt", (number(prod(under_root)),))] * bool(under_root)
        top += [_atom_formula(atom, k) for atom, k in monomial if k > 0]
        bottom += [_atom_formula(atom, -k) for atom, k in monomial if k < 0]
        if total is None and coefficient < 0:
            top = [Neg(top[0] if top else number(1)), *top[1:]]
        term = _quotient(top, bottom)
        total = term if total is None else Binary("-" if coefficient < 0 else "+", total, term)
    assert total is not None
    return total


def closed(claim: Claim, point: Mapping[str, Any]) -> dict[str, Any]:
    """The same point with no coordinate that refers to another, and each in its shortest known form."""
    result: dict[str, Any] = {}
    formulas: dict[str, Expr] = {}
    for name, value in point.items():
        if not isinstance(value, fmpq | Concrete):
            value = substitute(value, formulas)
            with scalars.precision(256), suppress(Undefined, Unsettled, KeyError):
                known = Evaluator(claim.functions, exact=True, allowance=1e4).value(value, result)
                if type(known) is Symbolic:
                    value = min(formula(known), value, key=lambda form: len(to_text(form)))
                elif (exact := scalars.rational(known)) is not None and exact.height_bits() < 4000:
                    value = exact
        result[name] = value
        if not isinstance(value, Concrete):
            formulas[name] = formula(value) if isinstance(value, fmpq) else value
    return result


def written(point: Mapping[str, Any]) -> dict[str, str]:
    """A closed point as text. An arbitrary function appears as `phi(t)`."""
    return {
        f"{name}({value.var})" if isinstance(value, Concrete) else name: to_text(
            value.body
            if isinstance(value, Concrete)
            else formula(value)
            if isinstance(value, fmpq)
            else value
        )
        for name, value in point.items()
    }
