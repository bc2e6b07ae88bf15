"""Arrays of a stated small size, written out in coordinates.

A vector is a combination of unit vectors, and a matrix of their outer products, so the usual rules for words
multiply them. Determinants, inverses and cross products are then polynomials in the coordinates.
"""

from itertools import product

from lemmacheck.formula import tree as t
from lemmacheck.formula.sorts import Sorts, symbol
from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.terms.data import HALF, ONE, Poly, Rational, constant, total
from lemmacheck.theories.terms.translate import Env, Translator

_LARGEST = 4
Rows = list[list[Poly]]


def _number(size: t.Expr | None) -> int | None:
    small = isinstance(size, t.Num) and size.value.denominator == 1 and 1 <= size.value <= _LARGEST
    return int(size.value) if small and isinstance(size, t.Num) else None


def sizes(nodes: tuple[t.Node, ...], sorts: Sorts) -> set[int]:
    """The sizes of all arrays. It is empty unless each is a small number."""
    shapes = [sort.shape for sort in sorts.symbols.values() if sort.shape]
    shapes += [sorts.of(part).shape for node in nodes for part in t.walk(node) if isinstance(part, t.Matrix)]
    found = {_number(size) for shape in shapes for size in shape}
    return set() if None in found else {size for size in found if size}


class Explicit(Translator):
    def _unit(self, k: int, size: int) -> Poly:
        return self.algebra.atom("unit", (), (k, size), "vector").poly

    def _array(self, rows: Rows) -> Poly:
        """One column is a vector."""
        algebra, height, width = self.algebra, len(rows), len(rows[0])
        if any(entry.kind != "scalar" for row in rows for entry in row):
            raise Unsupported
        columns = [algebra.transpose(self._unit(j, width)) for j in range(width)] if width > 1 else [ONE]
        places = product(range(height), range(width))
        return total(algebra.times(rows[i][j], self._unit(i, height), columns[j]) for i, j in places)

    def _rows(self, array: Poly) -> Rows:
        algebra, words = self.algebra, [mono.word for mono in array.terms]
        units = [tuple(a.body.only if a.op == "transpose" else a for a in word) for word in words]
        shapes = {
            tuple(a.label[1] if isinstance(a.label, tuple) and a.op == "unit" else 0 for a in w)
            for w in units
        }
        shape = shapes.pop() if len(shapes) == 1 else ()
        if array.kind not in ("vector", "matrix") or not shape or 0 in shape:
            raise Unsupported
        columns = [self._unit(j, shape[1]) for j in range(shape[1])] if shape[1:] else [ONE]
        rows = [algebra.transpose(self._unit(i, shape[0])) for i in range(shape[0])]
        return [[algebra.times(row, array, column) for column in columns] for row in rows]

    def _determinant(self, rows: Rows) -> Poly:
        if rows and len(rows) != len(rows[0]):
            raise Unsupported
        terms = (self.algebra.times(rows[0][j], self._cofactor(rows, 0, j)) for j in range(len(rows)))
        return total(terms) if rows else ONE

    def _cofactor(self, rows: Rows, i: int, j: int) -> Poly:
        minor = [row[:j] + row[j + 1 :] for row in rows[:i] + rows[i + 1 :]]
        return self._determinant(minor).scaled(-1 if (i + j) % 2 else 1)

    def term(self, node: t.Node, env: Env) -> Poly:
        match node:
            case t.Var() | t.Index() if self.sorts.of(node).shape and symbol(node):
                return self._of_letter(node, super().term(node, env))
            case t.Matrix(columns, entries):
                values = [self.term(entry, env) for entry in entries]
                return self._array([values[k : k + columns] for k in range(0, len(values), columns)])
            case t.Operator("identity", args):
                return self._identity(args)
            case t.Operator("det", (arg,)):
                return self._determinant(self._rows(self.term(arg, env)))
            case t.Operator("cross", (left, right)):
                return self._cross(
                    *([row[0] for row in self._rows(self.term(arg, env))] for arg in (left, right))
                )
        return super().term(node, env)

    def _of_letter(self, node: t.Expr, letter: Poly) -> Poly:
        shape = [_number(size) or 0 for size in self.sorts.of(node).shape]
        if not letter.atom or letter.only.op != "symbol" or shape[1:] == [1] or 0 in shape:
            raise Unsupported
        places = [
            [(i, j)[: len(shape)] for j in range(1, (*shape, 1)[1] + 1)] for i in range(1, shape[0] + 1)
        ]
        return self._array(
            [[self.algebra.entry(letter, tuple(map(constant, at))) for at in row] for row in places]
        )

    def _identity(self, args: tuple[t.Expr, ...]) -> Poly:
        known = {_number(args[0])} if args else sizes(self.sorts.nodes, self.sorts)
        size = next(iter(known)) if len(known) == 1 else None
        if size is None or size == 1:
            raise Unsupported
        return self._array([[constant(int(i == j)) for j in range(size)] for i in range(size)])

    def _cross(self, u: list[Poly], v: list[Poly]) -> Poly:
        if len(u) != 3 or len(v) != 3:
            raise Unsupported
        return self._array([[self._cofactor([u, u, v], 0, k)] for k in range(3)])

    def array_power(self, base: Poly, exponent: Rational) -> Poly:
        if base.kind != "matrix" or exponent >= 0 or exponent % 1 == HALF:
            return super().array_power(base, exponent)
        rows = self._rows(base)
        determinant = self._determinant(rows)
        self.need("!=", determinant)
        adjugate = self._array(
            [[self._cofactor(rows, j, i) for j in range(len(rows))] for i in range(len(rows))]
        )
        return super().array_power(
            self.algebra.times(self.algebra.power(determinant, -1), adjugate), -exponent
        )
