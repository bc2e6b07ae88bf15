"""The named laws, as tables of outcomes or as functions of standard Gaussian and uniform variables.

A polynomial in such a variable is integrated by its exact moments. Anything else is left to the evaluator as
an integral, which it encloses rigorously.
"""

from collections.abc import Callable
from fractions import Fraction
from math import prod

from lemmacheck.formula import tree as t
from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.instances import arrays
from lemmacheck.theories.instances.circuit import HALF, ONE, TWO, ZERO, Circuit, Scalar, all_of, expr
from lemmacheck.theories.instances.shape import Misfit
from lemmacheck.theories.instances.values import (
    Array,
    Finite,
    Identity,
    Region,
    Value,
    entries,
    scalar,
    shaped,
)

_MAX_DEGREE = 12


def unknowns(c: Circuit, name: str, like: Value) -> Value:
    """New unknowns in the shape of a value."""
    if not isinstance(like, Array):
        return c.unknown(name)
    return shaped(like, (c.unknown(f"{name}.{i + 1}", name) for i in range(len(like.entries))))


def finite(c: Circuit, name: str, args: list[Value]) -> list[tuple[Scalar, Value]] | None:
    """The probability and the value at each outcome, if the law is finite."""
    if name == "rademacher":
        return [(HALF, ONE), (HALF, -ONE)]
    if name == "bernoulli":
        p = scalar(args[0])
        c.require(all_of([c.compare(">", p, ZERO), c.compare("<", p, ONE)]))
        return [(p, ONE), (c.sub(ONE, p), ZERO)]
    if name == "uniform" and isinstance(args[0], Finite):
        elements = args[0].elements
        c.require(all_of(arrays.compare(c, "!=", a, b) for i, a in enumerate(elements) for b in elements[:i]))
        if not elements:
            raise Misfit
        return [(Fraction(1, len(elements)), element) for element in elements]
    return None


def continuous(
    c: Circuit, name: str, args: list[Value], like: Value, standard: Callable[[int], Scalar]
) -> Value:
    """`standard` gives independent variables: uniform on [0, 1], or N(0, 1)."""
    if name == "uniform":
        if not isinstance(args[0], Region) or args[0].ends is None or isinstance(like, Array):
            raise Unsupported("a uniform law is not on an interval")
        low, high = args[0].ends
        c.require(c.compare("<", low, high))
        return c.add(low, c.mul(c.sub(high, low), standard(0)))
    centre, spread = arrays.fitted(args[0], like), args[1]
    size = len(entries(centre))
    if isinstance(spread, Identity) or size == 1:
        spread = arrays.diagonal([spread.scale if isinstance(spread, Identity) else scalar(spread)] * size)
    if not isinstance(spread, Array) or spread.size != (size, size):
        raise Misfit
    c.require(arrays.symmetric(c, spread))
    root = _cholesky(c, spread)
    draws = [standard(i) for i in range(size)]
    return shaped(
        centre, (c.add(mean, c.dot(row, draws)) for mean, row in zip(entries(centre), root, strict=True))
    )


def _cholesky(c: Circuit, a: Array) -> list[list[Scalar]]:
    size = arrays.side(a)
    root: list[list[Scalar]] = [[ZERO] * size for _ in range(size)]
    for i in range(size):
        for j in range(i + 1):
            rest = c.sub(a.rows[i][j], c.dot(root[i][:j], root[j][:j]))
            if i == j:
                c.require(c.compare(">", rest, ZERO))
                root[i][j] = ONE if rest == ONE else c.call("sqrt", rest)
            elif rest != ZERO:
                root[i][j] = c.div(rest, root[j][j])
    return root


def integrated(c: Circuit, law: str, body: Scalar, variable: t.Var) -> Scalar:
    """The expectation over one standard variable."""
    coefficients = _coefficients(c, body, variable)
    if coefficients is not None:
        return c.sum(c.mul(_moment(law, k), coefficient) for k, coefficient in enumerate(coefficients))
    if law == "uniform":
        return c.whole(t.Big("integral", expr(body), variable.name, t.number(0), t.number(1)))
    closed = _gaussian_closed_form(c, body, variable)
    if closed is not None:
        return closed
    if any(isinstance(node, t.Big) for node in t.walk(expr(body))):
        raise Misfit  # a double integral takes too long
    bell = c.call("exp", c.div(c.neg(c.power(variable, TWO)), TWO))
    infinity = t.Const("oo")
    area = c.whole(t.Big("integral", expr(c.mul(body, bell)), variable.name, t.Neg(infinity), infinity))
    return c.div(area, c.call("sqrt", c.mul(TWO, c.whole(t.Const("pi")))))


def _gaussian_closed_form(c: Circuit, body: Scalar, variable: t.Var) -> Scalar | None:
    """E exp(a + b Z) = exp(a + b^2/2), and P(a + b Z > 0) = erfc(-a/(|b| sqrt 2))/2.

    E erfc(a + b Z) = erfc(a/sqrt(1 + 2 b^2)), which serves for a sum of several such variables.
    """
    match body:
        case t.Binary("/", inner, t.Num(divisor)):
            found = _gaussian_closed_form(c, inner, variable)
            return None if found is None else c.div(found, divisor)
        case t.Call("erfc", (arg,)) if (line := _coefficients(c, arg, variable)) and len(line) == 2:
            spread = c.call("sqrt", c.add(ONE, c.mul(TWO, c.power(line[1], TWO))))
            return c.call("erfc", c.div(line[0], spread))
        case t.Call("exp", (arg,)) if (line := _coefficients(c, arg, variable)) and len(line) == 2:
            return c.call("exp", c.add(line[0], c.div(c.power(line[1], TWO), TWO)))
        case t.Cases(t.Compare("<" | "<=" | ">" | ">=" as op, left, right), t.Num(1), t.Num(0)):
            line = _coefficients(c, c.sub(left, right) if "<" in op else c.sub(right, left), variable)
            if line and len(line) == 2:
                spread = c.mul(c.call("abs", line[1]), c.call("sqrt", TWO))
                return c.div(c.call("erfc", c.div(line[0], spread)), TWO)
    return None


def _moment(law: str, k: int) -> Fraction:
    if law == "uniform":
        return Fraction(1, k + 1)
    return ZERO if k % 2 else Fraction(prod(range(1, k, 2)))


def _coefficients(c: Circuit, node: Scalar, variable: t.Var) -> list[Scalar] | None:
    """Those of a polynomial in the variable, from the constant term up."""
    if isinstance(node, Fraction) or variable.name not in t.free_variables(node):
        return [node.value if isinstance(node, t.Num) else node]
    if node == variable:
        return [ZERO, ONE]
    if isinstance(node, t.Neg):
        inner = _coefficients(c, node.arg, variable)
        return inner and [c.neg(part) for part in inner]
    if not isinstance(node, t.Binary):
        return None
    p, q = _coefficients(c, node.left, variable), _coefficients(c, node.right, variable)
    if p is None or q is None:
        return None
    if node.op in "+-":
        size = max(len(p), len(q))
        p, q = ([*side, *[ZERO] * (size - len(side))] for side in (p, q))
        return list(map(c.add if node.op == "+" else c.sub, p, q))
    if node.op == "*":
        return _product(c, p, q)
    if node.op == "/":
        return [c.div(part, q[0]) for part in p] if len(q) == 1 else None
    if len(q) > 1 or not isinstance(q[0], Fraction) or q[0] not in range(_MAX_DEGREE):
        return None
    result: list[Scalar] = [ONE]
    for _ in range(int(q[0])):
        result = _product(c, result, p)
    return result


def _product(c: Circuit, p: list[Scalar], q: list[Scalar]) -> list[Scalar]:
    result: list[Scalar] = [ZERO] * (len(p) + len(q) - 1)
    for i, a in enumerate(p):
        for j, b in enumerate(q):
            result[i + j] = c.add(result[i + j], c.mul(a, b))
    return result
