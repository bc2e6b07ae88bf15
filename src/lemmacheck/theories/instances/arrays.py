"""Arithmetic on numbers, vectors and matrices of known sizes, entry by entry.

Where authors differ on what a notation means (a function of a matrix, `A > 0`), it is expanded only at a size
at which all meanings agree. Eigenvalues and roots are in closed form, so for 2 by 2 and diagonal matrices.
"""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import combinations

from lemmacheck.formula.tree import Relation
from lemmacheck.theories.instances.circuit import ONE, TWO, ZERO, Circuit, Scalar, Truth, all_of, negated
from lemmacheck.theories.instances.shape import Misfit
from lemmacheck.theories.instances.values import (
    Array,
    ArrayKind,
    Identity,
    Value,
    column,
    entries,
    grid,
    scalar,
    whole_number,
)

_MAX_DETERMINANT, _MAX_POWER = 4, 64
_TRANSPOSED: dict[ArrayKind, ArrayKind] = {"vector": "row", "row": "vector", "matrix": "matrix"}


def diagonal(values: Iterable[Scalar]) -> Array:
    known = list(values)
    return grid("matrix", (len(known), len(known)), lambda i, j: known[i] if i == j else ZERO)


def diagonal_of(a: Array) -> list[Scalar]:
    return [a.rows[i][i] for i in range(side(a))]


def side(a: Array) -> int:
    if a.size[0] != a.size[1]:
        raise Misfit
    return a.size[0]


def is_diagonal(a: Array) -> bool:
    return all(entry == ZERO for i, row in enumerate(a.rows) for j, entry in enumerate(row) if i != j)


def transposed(a: Value) -> Value:
    return _flipped(a) if isinstance(a, Array) else a


def _flipped(a: Array) -> Array:
    return Array(_TRANSPOSED[a.kind], tuple(zip(*a.rows, strict=True)))


def fitted(a: Value, like: Value) -> Value:
    """0 and the identity take the size of what they meet."""
    if isinstance(a, Identity) and not isinstance(like, Identity):
        return diagonal([a.scale] * side(like)) if isinstance(like, Array) else _only_zero(a, like)
    if a == ZERO and isinstance(like, Array):
        return like.map(lambda _: ZERO)
    return Identity(ZERO) if a == ZERO and isinstance(like, Identity) else a


def _only_zero(a: Identity, like: Value) -> Identity:
    if like != ZERO:
        raise Misfit
    return a


def pairs(a: Value, b: Value) -> list[tuple[Scalar, Scalar]]:
    a, b = fitted(a, b), fitted(b, a)
    if isinstance(a, Identity) and isinstance(b, Identity):
        return [(a.scale, b.scale)]
    if isinstance(a, Array) and isinstance(b, Array):
        if a.size != b.size:
            raise Misfit
        return list(zip(a.entries, b.entries, strict=True))
    return [(scalar(a), scalar(b))]


def entrywise(operation: Callable[[Scalar, Scalar], Scalar], a: Value, b: Value) -> Value:
    results = iter([operation(x, y) for x, y in pairs(a, b)])
    for like in (a, b):
        if isinstance(like, Array):
            return like.map(lambda _: next(results))
    return Identity(next(results)) if Identity in (type(a), type(b)) else next(results)


def mapped(change: Callable[[Scalar], Scalar], a: Value) -> Value:
    """A linear map of each entry."""
    if isinstance(a, Identity):
        return Identity(change(a.scale))
    return a.map(change) if isinstance(a, Array) else change(scalar(a))


def total(c: Circuit, terms: Iterable[Value]) -> Value:
    result: Value = ZERO
    for term in terms:
        result = entrywise(c.add, result, term)
    return result


def times(c: Circuit, a: Value, b: Value) -> Value:
    """Two vectors side by side are a dot product."""
    if not isinstance(a, Array | Identity):
        return mapped(lambda entry: c.mul(scalar(a), entry), b)
    if not isinstance(b, Array):
        factor = b.scale if isinstance(b, Identity) else scalar(b)
        return mapped(lambda entry: c.mul(entry, factor), a)
    if isinstance(a, Identity):
        return times(c, a.scale, b)
    if a.kind != "matrix" and b.kind == "vector":
        return inner(c, column(a.entries), b)
    if a.size[1] != b.size[0]:
        raise Misfit
    kind: ArrayKind = "vector" if b.kind == "vector" else "matrix"
    columns = _flipped(b).rows
    size = a.size[0], b.size[1]
    return grid("row" if a.kind == "row" else kind, size, lambda i, j: c.dot(a.rows[i], columns[j]))


def inner(c: Circuit, a: Value, b: Value) -> Scalar:
    if isinstance(a, Identity) and isinstance(b, Identity):
        raise Misfit
    return c.sum(c.mul(x, y) for x, y in pairs(a, b))


def cross(c: Circuit, a: Value, b: Value) -> Array:
    u, v = entries(a), entries(b)
    if len(u) != 3 or len(v) != 3:
        raise Misfit
    return column(c.sub(c.mul(u[i], v[j]), c.mul(u[j], v[i])) for i, j in ((1, 2), (2, 0), (0, 1)))


def determinant(c: Circuit, a: Array, rows: tuple[int, ...], columns: tuple[int, ...]) -> Scalar:
    """The minor on these rows and columns."""
    if len(rows) > _MAX_DETERMINANT and not is_diagonal(a):
        raise Misfit
    result: Scalar = ZERO if rows else ONE
    for place, j in enumerate(columns):
        if (entry := a.rows[rows[0]][j]) != ZERO:
            term = c.mul(entry, determinant(c, a, rows[1:], columns[:place] + columns[place + 1 :]))
            result = c.sub(result, term) if place % 2 else c.add(result, term)
    return result


def det(c: Circuit, a: Array) -> Scalar:
    every = tuple(range(side(a)))
    return determinant(c, a, every, every)


def inverse(c: Circuit, a: Array) -> Array:
    if is_diagonal(a):
        return diagonal(c.div(ONE, entry) for entry in diagonal_of(a))
    whole, every = det(c, a), tuple(range(side(a)))

    def entry(i: int, j: int) -> Scalar:
        minor = determinant(c, a, every[:j] + every[j + 1 :], every[:i] + every[i + 1 :])
        return c.div(c.neg(minor) if (i + j) % 2 else minor, whole)

    return grid("matrix", a.size, entry)


def rank(c: Circuit, a: Array) -> Scalar:
    """The number of sizes for which some minor is not 0."""
    found: list[Scalar] = []
    for size in range(1, min(a.size) + 1):
        rows, columns = (list(combinations(range(count), size)) for count in a.size)
        vanish = all_of(c.compare("=", determinant(c, a, i, j), ZERO) for i in rows for j in columns)
        found.append(c.cases(vanish, ZERO, ONE))
    return c.sum(found)


def power(c: Circuit, a: Array, exponent: Fraction) -> Value:
    if a.size == (1, 1):
        return a.map(lambda entry: c.power(entry, exponent))
    if a.kind != "matrix" or abs(exponent) > _MAX_POWER:
        raise Misfit
    if exponent.denominator == 2:
        return power(c, _root(c, a), 2 * exponent)
    base = inverse(c, a) if exponent < 0 else a
    result: Value = diagonal([ONE] * side(a))
    for _ in range(abs(whole_number(exponent) or 0)):
        result = times(c, result, base)
    return result


def _root(c: Circuit, a: Array) -> Array:
    """By Cayley and Hamilton, the root of a 2 by 2 matrix is (A + s I)/sqrt(tr A + 2 s), with s^2 = det A."""
    if is_diagonal(a):
        return diagonal(c.call("sqrt", entry) for entry in diagonal_of(a))
    if side(a) != 2:
        raise Misfit
    c.require(all_of([symmetric(c, a), semidefinite(c, a, False)]))
    s = c.call("sqrt", det(c, a))
    scale = c.call("sqrt", c.add(c.sum(diagonal_of(a)), c.mul(TWO, s)))
    return grid("matrix", a.size, lambda i, j: c.div(c.add(a.rows[i][j], s if i == j else ZERO), scale))


def extreme_eigenvalue(c: Circuit, a: Array, which: str) -> Scalar:
    """`which` is max or min. The matrix is symmetric."""
    if is_diagonal(a):
        return c.call(which, *diagonal_of(a))
    if side(a) != 2:
        raise Misfit
    (p, q), (_, r) = a.rows
    gap = c.length([c.sub(p, r), c.mul(TWO, q)])
    return c.div((c.add if which == "max" else c.sub)(c.add(p, r), gap), TWO)


def operator_norm(c: Circuit, a: Array) -> Scalar:
    if 1 in a.size:
        return c.length(a.entries)
    if is_diagonal(a):
        return c.call("max", *(c.call("abs", a.rows[i][i]) for i in range(min(a.size))))
    rows = a.rows if a.size[0] <= a.size[1] else _flipped(a).rows
    gram = grid("matrix", (len(rows), len(rows)), lambda i, j: c.dot(rows[i], rows[j]))
    return c.call("sqrt", extreme_eigenvalue(c, gram, "max"))


def symmetric(c: Circuit, a: Array) -> Truth:
    return all_of(c.compare("=", a.rows[i][j], a.rows[j][i]) for i, j in combinations(range(side(a)), 2))


def semidefinite(c: Circuit, a: Array, strictly: bool) -> Truth:
    """That the quadratic form is positive: by the principal minors of the symmetric part."""

    def mean(i: int, j: int) -> Scalar:
        x, y = a.rows[min(i, j)][max(i, j)], a.rows[max(i, j)][min(i, j)]
        return x if x == y else c.div(c.add(x, y), TWO)

    form = grid("matrix", (side(a), side(a)), mean)
    minors = [determinant(c, form, rows, rows) for rows in _principal(form)]
    return all_of(c.compare(">" if strictly else ">=", minor, ZERO) for minor in minors)


def _principal(a: Array) -> Iterator[tuple[int, ...]]:
    for size in range(1, 2 if is_diagonal(a) else side(a) + 1):
        yield from combinations(range(side(a)), size)


def compare(c: Circuit, op: Relation, a: Value, b: Value) -> Truth:
    """Vectors are ordered entry by entry."""
    if op == "!=":
        return negated(compare(c, "=", a, b))
    both = pairs(a, b)
    if op != "=" and len(both) > 1 and "matrix" in (getattr(a, "kind", ""), getattr(b, "kind", "")):
        raise Misfit
    return all_of(c.compare(op, x, y) for x, y in both)
