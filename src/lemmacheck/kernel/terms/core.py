"""Terms: real expressions with sums and products flattened, sorted and collected.

A term is a partial function of its symbols. Each constructor returns a term that is defined, and has the same
value, wherever the expression asked for is defined. It may be defined at more points (x/x is 1), so
definedness is judged on the formula as it was typed, before any term is built. No constructor uses floats.

    op          args                        value
    num                                     a Fraction
    sym                                     its name (`integer` says if it ranges over Z or R)
    pi, oo                                  (`oo` and `-oo` stand only as limits)
    add, mul    two or more, a number first
    pow         base, exponent              (sqrt is ^(1/2), a quotient is ^-1, e is exp(1))
    log, ...    as in `BUILTINS`            (max and min take two; one that `means` something never occurs)
    call        any                         an opaque `Function`
    apply       point                       (name, order of the derivative, order of smoothness)
    cases       formula, then, otherwise
    sum, ...    see `binders`               and formulas are terms too: see `logic`
"""

from __future__ import annotations

import math
import operator
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from flint import fmpz

from lemmacheck.formula import tree
from lemmacheck.formula.builtins import BUILTINS
from lemmacheck.formula.meanings import LETTERS, tree_of
from lemmacheck.kernel.terms.work import Unsupported

MAX_SIZE = 60_000  # characters in the key of a term
MAX_BITS = 12_000  # in a number


class Term:
    """An immutable node. Equal keys mean equal terms, and keys order the arguments of sums and products."""

    __slots__ = ("args", "free", "integer", "key", "op", "value")

    def __init__(
        self, op: str, args: tuple[Term, ...] = (), value: Any = None, label: str = "", integer: bool = False
    ) -> None:
        self.op, self.args, self.value, self.integer = op, args, value, integer
        self.key: str = f"{op}{label}({','.join([arg.key for arg in args])})" if args else label or op
        if len(self.key) > MAX_SIZE:
            raise Unsupported("the term is too large")
        self.free: frozenset[Term] = _NO_SYMBOLS.union(*[arg.free for arg in args])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Term) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return self.key

    def __add__(self, other: Value) -> Term:
        return add(self, other)

    def __sub__(self, other: Value) -> Term:
        return add(self, mul(MINUS_ONE, other))

    def __rsub__(self, other: Value) -> Term:
        return add(other, -self)

    def __mul__(self, other: Value) -> Term:
        return mul(self, other)

    def __truediv__(self, other: Value) -> Term:
        return mul(self, power(other, MINUS_ONE))

    def __rtruediv__(self, other: Value) -> Term:
        return mul(other, power(self, MINUS_ONE))

    def __pow__(self, other: Value) -> Term:
        return power(self, other)

    def __rpow__(self, other: Value) -> Term:
        return power(other, self)

    def __neg__(self) -> Term:
        return mul(MINUS_ONE, self)

    __radd__ = __add__
    __rmul__ = __mul__


Value = Term | int | Fraction
_NO_SYMBOLS: frozenset[Term] = frozenset()


def num(value: Value) -> Term:
    """The term of a rational number; a term is returned as it is."""
    if isinstance(value, Term):
        return value
    if value.numerator.bit_length() > MAX_BITS or value.denominator.bit_length() > MAX_BITS:
        raise Unsupported("the number is too large")
    return Term("num", (), value if isinstance(value, Fraction) else Fraction(value), f"#{value}")


def symbol(name: str, integer: bool = False) -> Term:
    term = Term("sym", (), name, f"${name}{':Z' if integer else ''}", integer)
    term.free = frozenset([term])
    return term


ZERO, ONE, MINUS_ONE, HALF = num(0), num(1), num(-1), num(Fraction(1, 2))
PI, OO = Term("pi"), Term("oo")
E = Term("exp", (ONE,))


def by_key(term: Term) -> str:
    return term.key


def symbols(*terms: Term) -> list[Term]:
    """The free symbols in a fixed order. Never iterate over `free`: its order depends on the hash seed."""
    return sorted(_NO_SYMBOLS.union(*[term.free for term in terms]), key=by_key)


def is_infinite(term: Term) -> bool:
    return term in (OO, -OO)


def is_whole(term: Term) -> bool:
    """Whether the term is an integer numeral."""
    return term.op == "num" and term.value.denominator == 1


def plainly_integer(term: Term) -> bool:
    """Whether the term is a polynomial, with integer coefficients, in integer symbols, floors and signs."""
    if term.op in ("add", "mul", "abs", "max", "min"):
        return all(map(plainly_integer, term.args))
    if term.op == "pow":
        base, exponent = term.args
        return (is_whole(exponent) and exponent.value >= 0 and plainly_integer(base)) or base == MINUS_ONE
    return term.integer or is_whole(term) or term.op in ("floor", "ceil", "sign")


def summands(term: Term) -> tuple[Term, ...]:
    return term.args if term.op == "add" else (term,)


def factors(term: Term) -> tuple[Term, ...]:
    return term.args if term.op == "mul" else (term,)


def as_power(term: Term) -> tuple[Term, Term]:
    return (term.args[0], term.args[1]) if term.op == "pow" else (term, ONE)


def coefficient(term: Term) -> tuple[Fraction, Term]:
    """The rational factor of a product, and the rest."""
    if term.op == "num":
        return term.value, ONE
    if term.op == "mul" and term.args[0].op == "num":
        return term.args[0].value, term.args[1] if len(term.args) == 2 else Term("mul", term.args[1:])
    return ONE.value, term


def looks_negative(term: Term) -> bool:
    """A convention, true of exactly one of t and -t unless t is 0."""
    leading = next((part for part in summands(term) if part.op != "num"), term)
    return coefficient(leading)[0] < 0


def _scaled(scale: Fraction, rest: Term) -> Term:
    if rest.op == "num":
        return num(scale * rest.value)
    return rest if scale == 1 else Term("mul", (num(scale), *factors(rest)))


def _joined(op: str, parts: list[Term]) -> Term:
    return Term(op, tuple(parts)) if len(parts) > 1 else parts[0]


def add(*terms: Value) -> Term:
    collected: dict[Term, Fraction] = {}
    for term in terms:
        for part in summands(num(term)):
            scale, rest = coefficient(part)
            collected[rest] = collected[rest] + scale if rest in collected else scale
    parts = [_scaled(collected[rest], rest) for rest in sorted(collected, key=by_key) if collected[rest]]
    return _joined("add", parts or [ZERO])


def mul(*terms: Value) -> Term:
    """x^a x^b = x^(a+b) wherever both are defined: at x = 0 both exponents are >= 0, at x < 0 integers."""
    scale = ONE.value
    groups: dict[Term, list[Term]] = {}
    for term in terms:
        for part in factors(num(term)):
            if part.op == "num":
                scale = part.value if scale is ONE.value else scale * part.value
            else:
                groups.setdefault(E if part.op == "exp" else as_power(part)[0], []).append(part)
    if not scale:
        return ZERO
    parts, again = [], False
    for base, group in groups.items():
        merged = group[0]
        if len(group) > 1:
            merged = power(base, add(*[p.args[0] if p.op == "exp" else as_power(p)[1] for p in group]))
            again = again or merged.op in ("num", "mul") or (base != E and as_power(merged)[0] != base)
            again = again or (base == E and merged.op != "exp")
        parts.append(merged)
    if again:
        return mul(scale, *parts)
    if len(parts) == 1 and parts[0].op == "add" and scale != 1:
        return Term("add", tuple(_scaled(scale * c, rest) for c, rest in map(coefficient, parts[0].args)))
    parts.sort(key=by_key)
    return _scaled(scale, _joined("mul", parts or [ONE]))


def power(base: Value, exponent: Value) -> Term:
    """With 0^0 = 1. Powers of powers and of products are opened only where the sign of the base allows."""
    base, exponent = num(base), num(exponent)
    if exponent == ZERO or base == ONE:
        return ONE
    if exponent == ONE:
        return base
    if base.op == "exp":
        return exp(base.args[0] * exponent)
    if base.op == "num" and exponent.op == "num":
        return _number_power(base.value, exponent.value)
    if base == MINUS_ONE and (even := [p for p in summands(exponent) if plainly_integer(p / 2)]):
        return power(base, exponent - add(*even))
    if base.op == "pow":
        root, inner = base.args
        fractional = inner.op == "num" and not is_whole(inner)  # so root >= 0
        if is_whole(exponent) or fractional or (root.op == "num" and root.value > 0):
            return power(root, inner * exponent)
    if base.op == "mul" and is_whole(exponent):
        return mul(*[power(part, exponent) for part in base.args])
    if base.op == "abs" and is_whole(exponent) and exponent.value % 2 == 0:
        return power(base.args[0], exponent)
    return Term("pow", (base, exponent))


def _number_power(base: Fraction, exponent: Fraction) -> Term:
    if base == 0 and exponent > 0:
        return ZERO
    if base == -1 and exponent.denominator == 1:
        return MINUS_ONE if exponent % 2 else ONE
    bits = max(base.numerator.bit_length(), base.denominator.bit_length())
    if base and bits * abs(exponent) <= MAX_BITS:
        if exponent.denominator == 1:
            return num(base**exponent.numerator)
        if base > 0 and exponent.denominator <= bits:
            top, bottom = (int(fmpz(n).root(exponent.denominator)) for n in base.as_integer_ratio())
            if Fraction(top, bottom) ** exponent.denominator == base:
                return num(Fraction(top, bottom) ** exponent.numerator)
    return Term("pow", (num(base), num(exponent)))


def sqrt(term: Value) -> Term:
    return power(term, HALF)


def exp(term: Value) -> Term:
    term = num(term)
    if term == ZERO:
        return ONE
    return term.args[0] if term.op == "log" else Term("exp", (term,))


def log(term: Value) -> Term:
    term = num(term)
    if term == ONE:
        return ZERO
    return term.args[0] if term.op == "exp" else Term("log", (term,))


ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "^": power}


def built(field: str, *args: Term) -> Term:
    """A formula of a built-in function's record, at these arguments."""

    def term(node: tree.Expr) -> Term:
        match node:
            case tree.Var(letter):
                return args[LETTERS.index(letter)]
            case tree.Neg(arg):
                return -term(arg)
            case tree.Binary(op, left, right):
                return ARITHMETIC[op](term(left), term(right))
            case tree.Call(name, inner):
                return fn(name, *map(term, inner))
        return num(node.value) if isinstance(node, tree.Num) else PI

    return term(tree_of(field))


def fn(name: str, *values: Value) -> Term:
    """A function of `BUILTINS`, evaluated if its value at these arguments is a plain one."""
    args, record = tuple(map(num, values)), BUILTINS[name]
    if record.means:
        return built(record.means, *args)
    if name in ("exp", "log"):
        return exp(*args) if name == "exp" else log(*args)
    if name in ("max", "min"):
        return _extreme(name, args[0], args[1] if len(args) == 2 else fn(name, *args[1:]))
    if record.parity and looks_negative(args[0]):
        return -fn(name, -args[0]) if record.parity == "odd" else fn(name, -args[0])
    if name in ("floor", "ceil") and args[0].free:
        whole = add(*filter(plainly_integer, summands(args[0])))
        if (args[0] - whole).op == "num":
            return whole + fn(name, args[0] - whole)
    if name in ("sin", "cos") and (args[0] == ZERO or coefficient(args[0])[1] == PI):
        turns = coefficient(args[0])[0]
        value = _sine(turns if name == "sin" else turns + HALF.value)
    else:
        value = _at_numbers(name, *[a.value for a in args]) if all(a.op == "num" for a in args) else None
    return Term(name, args) if value is None else value


def _extreme(name: str, a: Term, b: Term) -> Term:
    gap = a - b
    if gap.op == "num":
        return a if (gap.value > 0) == (name == "max") else b
    return Term(name, tuple(sorted((a, b), key=by_key)))


def _sine(turns: Fraction) -> Term | None:
    """sin(pi * turns) at the multiples of pi/6 and pi/4."""
    sign = -1 if turns % 2 >= 1 else 1
    twelfths = 12 * min(turns % 1, 1 - turns % 1)
    square = {0: 0, 2: 1, 3: 2, 4: 3, 6: 4}.get(twelfths.numerator) if twelfths.denominator == 1 else None
    return None if square is None else sign * sqrt(square) / 2


def _at_numbers(name: str, x: Fraction, *others: Fraction) -> Term | None:
    if BUILTINS[name].parity == "odd" and x == 0:
        return ZERO
    if name in ("abs", "sign", "floor", "ceil"):  # x >= 0 for the first, and x > 0 for the second
        values: dict[str, Value] = {"abs": x, "sign": 1, "floor": math.floor(x), "ceil": math.ceil(x)}
        return num(values[name])
    if name == "asin" and x in (1, HALF.value):
        return PI / (2 if x == 1 else 6)
    if name == "atan" and x == 1:
        return PI / 4
    if name == "gamma" and x.denominator == 1 and 1 <= x <= 1000:
        return num(math.factorial(x.numerator - 1))
    if name == "binomial" and others[0].denominator == 1 and others[0] <= 1000:
        k = others[0].numerator
        if k * max(x.numerator.bit_length(), x.denominator.bit_length()) <= 2 * MAX_BITS:
            return num(math.prod((x - i) / (i + 1) for i in range(k)) if k >= 0 else 0)
    return None


#: Nodes whose arguments may be undefined, or mean something else, at points where the node is defined.
GUARDED = frozenset(["cases", "sum", "product", "integral", "derivative", "proper", "differentiable"])


def subterms(term: Term, everywhere: bool = False) -> Iterator[Term]:
    """Each subterm once, arguments first. It stays out of binders and `cases` unless `everywhere`."""
    seen: dict[Term, None] = {}

    def visit(node: Term) -> None:
        if node not in seen:
            if everywhere or node.op not in GUARDED:
                for arg in node.args:
                    visit(arg)
            seen[node] = None

    visit(term)
    return iter(seen)


def sides(term: Term) -> tuple[Term, Term]:
    """The summands written with a plus sign, and those written with a minus sign: term = left - right."""
    left = add(*[part for part in summands(term) if coefficient(part)[0] > 0])
    return left, left - term
