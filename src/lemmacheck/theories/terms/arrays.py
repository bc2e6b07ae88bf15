"""Vectors and matrices as words of letters that do not commute.

A row, some matrices and a column make a number, the atom `dot`, which is equal to its transpose. A trace does
not change when its word is rotated or transposed. The square of a Euclidean, weighted or Frobenius norm
expands; only that of a single vector stays, and stands for the vector's product with itself.
"""

from collections.abc import Hashable
from functools import cached_property

from lemmacheck.formula.sorts import Kind
from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.terms.data import (
    ONE,
    ZERO,
    Atom,
    Mono,
    Poly,
    constant,
    kind_of,
    magnitude,
    ratio,
    total,
)
from lemmacheck.theories.terms.scalars import Scalars

Word = tuple[Atom, ...]
_TRANSPOSED: dict[Kind, Kind] = {"vector": "row", "row": "vector"}


def spelled(word: Word) -> Poly:
    return Mono((), word).poly


class Arrays(Scalars):
    @cached_property
    def shapes(self) -> dict[Hashable, tuple[Poly | None, ...]]:
        """The stated sizes of each family of symbols."""
        return {}

    @cached_property
    def identity(self) -> Poly:
        """One letter serves for all sizes, so no trace or determinant is taken of it without a size."""
        return self.atom("identity", kind="matrix").poly

    def size(self, poly: Poly, side: int = 0) -> Poly | None:
        """The number of rows (side 0) or columns (side -1), where it is stated."""
        for mono in poly.terms:
            if mono.word and (size := self._size(mono.word[side], side)) is not None:
                return size
        return None

    def _size(self, letter: Atom, side: int) -> Poly | None:
        if letter.op == "transpose":
            return self.size(letter.body, -1 - side)
        if letter.op in ("inverse", "sum", "mean"):
            return self.size(letter.body, side)
        if letter.op == "at" and letter.args[0].atom and letter.args[0].only.op in ("grad", "projection"):
            return self.size(letter.body, side)
        if letter.op == "ones" and letter.args:
            return letter.body
        shape = self.shapes.get(letter.label) if letter.op == "symbol" else None
        return shape[side] if shape else None

    def join(self, left: Word, right: Word) -> Poly:
        if kind_of(left) == kind_of(right) == "vector":
            return self.times(self.transpose(spelled(left)), spelled(right))
        word: list[Atom] = []
        numbers = []
        for letter in left + right:
            if letter.op == "identity":
                continue
            if word and self._cancel(word[-1], letter):
                word.pop()
                continue
            word.append(letter)
            start = max((k for k, other in enumerate(word[:-1]) if other.kind != "matrix"), default=None)
            if letter.kind == "vector" and start is not None and word[start].kind == "row":
                numbers.append(self._dot(tuple(word[start:])))
                del word[start:]
        if word:
            return self.times(*numbers, spelled(tuple(word)))
        return self.times(*numbers) if numbers else self.identity

    def _cancel(self, left: Atom, right: Atom) -> bool:
        for one, other in ((left, right), (right, left)):
            if one.op == "inverse" and one.body == other.poly:
                return True
            if one.op == "transpose" and one.body == other.poly and other.kind == "matrix":
                return self.signs.has("orthogonal", other.poly)
        return False

    def _dot(self, word: Word) -> Poly:
        """The first letter is a row and the last a column."""
        word = min(word, self._reversed(word))
        first = self._flipped(word[0])
        if len(word) == 2 and first.op == word[1].op == "unit":
            return constant(int(first is word[1]))
        if word[1:] == (first,):
            if first.op == "ones" and first.args:
                return first.body
            return self.monomial({self.atom("norm", (first.poly,), "2"): 2})
        return self.atom("dot", (first.poly, spelled(word[1:]))).poly

    def letters(self, atom: Atom) -> Word:
        """The word of a `dot` or a `trace`."""
        word = next(iter(atom.body.terms)).word
        return (self._flipped(atom.args[0].only), *word) if atom.op == "dot" else word

    def _flipped(self, letter: Atom) -> Atom:
        if letter.op == "transpose":
            return letter.body.only
        if letter.kind == "matrix" and self._symmetric(letter):
            return letter
        if letter.op == "inverse":
            flipped = self.inverse(self.transpose(letter.body))
            if flipped.atom:
                return flipped.only
        return self.atom("transpose", (letter.poly,), kind=_TRANSPOSED.get(letter.kind, letter.kind))

    def _symmetric(self, letter: Atom) -> bool:
        if letter.op in ("inverse", "sum", "mean", "root") and self.transpose(letter.body) == letter.body:
            return True
        return letter.op == "identity" or self.signs.has("symmetric", letter.poly)

    def _reversed(self, word: Word) -> Word:
        return tuple(self._flipped(letter) for letter in reversed(word))

    def transpose(self, poly: Poly) -> Poly:
        return total(Poly({Mono(mono.factors, self._reversed(mono.word)): c}) for mono, c in poly)

    def inverse(self, poly: Poly) -> Poly:
        """The inverse of a square matrix. That of a product splits only if its factors are square."""
        if not poly:
            raise Unsupported
        if len(poly) > 1:
            return self.atom("inverse", (poly.scaled(ratio(1, poly.lead)),), kind=poly.kind).poly.scaled(
                ratio(1, poly.lead)
            )
        ((mono, c),) = poly
        number = self.power(Poly({Mono(mono.factors): c}), -1)
        if len(mono.word) > 1 and not all(map(self.is_square, mono.word)):
            return self.times(number, self.atom("inverse", (spelled(mono.word),), kind=poly.kind).poly)
        return self.times(number, *(self._inverted(letter) for letter in reversed(mono.word)))

    def _inverted(self, letter: Atom) -> Poly:
        if letter.op == "inverse":
            return letter.body
        if letter.op == "identity":
            return letter.poly
        if self.signs.has("orthogonal", letter.poly):
            return self.transpose(letter.poly)
        return self.atom("inverse", (letter.poly,), kind=letter.kind).poly

    def is_square(self, letter: Atom) -> bool:
        if letter.op == "transpose":
            return self.is_square(letter.body.only)
        rows = self._size(letter, 0)
        if letter.kind != "matrix":
            return False
        if letter.op in ("inverse", "root") or (rows is not None and rows == self._size(letter, -1)):
            return True
        return any(self.signs.has(name, letter.poly) for name in ("square", "symmetric", "invertible"))

    def root(self, poly: Poly) -> Poly:
        """The positive semidefinite square root."""
        return self.atom("root", (poly,), kind="matrix").poly

    def inner(self, left: Poly, right: Poly) -> Poly:
        """Of matrices, the Frobenius product. Of other objects, some symmetric bilinear form."""
        if not left or not right:
            return ZERO
        if left.kind == right.kind and left.kind in ("vector", "scalar"):
            return self.times(left, right)
        if left.kind == right.kind == "row":
            return self.times(left, self.transpose(right))
        if left.kind == right.kind == "matrix":
            size = self.size(left + right, -1)
            return self.trace(self.times(self.transpose(left), right), size)
        if not all(mono.word for mono in (*left.terms, *right.terms)):
            return self.atom("inner", sorted((left, right), key=lambda poly: poly.order)).poly
        return total(
            self.times(Poly({Mono(a.factors): c * d}), Mono(b.factors).poly, self._form(a.word, b.word))
            for a, c in left
            for b, d in right
        )

    def _form(self, left: Word, right: Word) -> Poly:
        if kind_of(left) == kind_of(right) == "vector":
            return self.join(left, right)
        return self.atom("inner", map(spelled, sorted((left, right)))).poly

    def trace(self, poly: Poly, size: Poly | None = None) -> Poly:
        size = size or self.size(poly)
        return total(self.times(Poly({Mono(m.factors): c}), self._trace(m.word, size)) for m, c in poly)

    def _trace(self, word: Word, size: Poly | None) -> Poly:
        if not word:
            return ONE
        if word[0].op == "identity":
            if size is None:
                raise Unsupported
            return size
        if kind_of(word) != "matrix":
            return self.atom("trace", (spelled(word),)).poly
        for k, letter in enumerate(word):
            if letter.kind == "row":
                return self.join(word[k:], word[:k])
        if len(word) > 2 and self._cancel(word[-1], word[0]):
            return self._trace(word[1:-1], size)
        turns = [w[k:] + w[:k] for w in (word, self._reversed(word)) for k in range(len(word))]
        return self.atom("trace", (spelled(min(turns)),)).poly

    def determinant(self, poly: Poly, size: Poly | None = None) -> Poly:
        size = size or self.size(poly)
        if len(poly) == 1 and poly.kind == "matrix":
            ((mono, c),) = poly
            number = Poly({Mono(mono.factors): c})
            if number != ONE and size is not None:
                return self.times(self.raised(number, size), self.determinant(spelled(mono.word)))
            if number == ONE and (len(mono.word) == 1 or all(map(self.is_square, mono.word))):
                return self.times(*map(self._determinant, mono.word))
        if all(atom.op == "identity" for mono in poly.terms for atom in mono.word):
            raise Unsupported
        return self.atom("det", (min(poly, self.transpose(poly), key=lambda p: p.order),)).poly

    def _determinant(self, letter: Atom) -> Poly:
        if letter.op == "identity":
            return ONE
        if letter.op == "inverse":
            return self.power(self.determinant(letter.body), -1)
        return self.atom("det", (letter.body if letter.op == "transpose" else letter.poly,)).poly

    def norm(self, arg: Poly, name: str, parameter: Poly | None = None) -> Poly:
        """`name` is 2, 1, oo, p, weighted, frobenius, operator or other. Each is absolutely homogeneous."""
        if not arg:
            return ZERO
        if name == "2" and arg.kind == "row":
            arg = self.transpose(arg)
        if name == "2" and arg.kind == "matrix":
            name = "operator"
        if name == "2" and arg.kind == "scalar" and not arg.random:
            return self.absolute(arg)
        scale = constant(magnitude(arg.lead))
        arg = arg.scaled(ratio(1, arg.lead))
        # The norm of a random variable or of a function may average over what its factors depend on.
        if arg.kind in ("vector", "row", "matrix"):
            factor, arg = self._common_number(arg)
            scale = self.times(scale, self.absolute(factor)).scaled(magnitude(arg.lead))
            arg = arg.scaled(ratio(1, arg.lead))
        if name == "operator" and arg == self.identity:
            return scale
        if name in ("operator", "frobenius"):
            flipped = self.transpose(arg)
            arg = (
                arg
                if magnitude(flipped.lead) != 1
                else min(arg, flipped.scaled(flipped.lead), key=lambda p: p.order)
            )
        if name != "operator" and all(m.word and m.word[0].op == "identity" for m in arg.terms):
            raise Unsupported
        args = (arg,) if parameter is None else (parameter, arg)
        return self.times(scale, self.atom("norm", args, name).poly)

    def _common_number(self, array: Poly) -> tuple[Poly, Poly]:
        """A number and an array whose product is the given one."""
        weights: dict[Word, Poly] = {}
        for mono, c in array:
            weights[mono.word] = weights.get(mono.word, ZERO) + Poly({Mono(mono.factors): c})
        units = {weight.scaled(ratio(1, weight.lead)) for weight in weights.values()}
        if len(units) == 1:
            return units.pop(), Poly({Mono((), word): weight.lead for word, weight in weights.items()})
        shared = [pair for pair in max(array.terms).factors if all(pair in m.factors for m in array.terms)]
        rest = {Mono(tuple(f for f in m.factors if f not in shared), m.word): c for m, c in array}
        return Mono(tuple(shared)).poly, Poly(rest)

    def square_of_norm(self, atom: Atom) -> Poly | None:
        arg = atom.body
        if atom.label == "2" and arg.kind == "vector" and not arg.atom:
            return self.times(arg, arg)
        if atom.label == "2" and arg.kind == "function":
            return self.inner(arg, arg)
        if atom.label == "weighted" and arg.kind == "vector" and atom.args[0].kind == "matrix":
            return self.times(self.transpose(arg), atom.args[0], arg)
        if atom.label == "frobenius" and arg.kind == "matrix":
            sized = self.size(arg) is not None or self.identity.only not in arg.atoms
            return self.inner(arg, arg) if sized else None
        return None

    def entry(self, array: Poly, indices: tuple[Poly, ...]) -> Poly:
        """A coordinate, which is linear in the array."""
        return total(
            self.times(Poly({Mono(mono.factors): c}), self._entry(mono.word, indices)) for mono, c in array
        )

    def _entry(self, word: Word, indices: tuple[Poly, ...]) -> Poly:
        if not word:
            raise Unsupported
        if len(word) == 1 and word[0].op == "ones":
            return ONE
        if len(word) == 1 and word[0].op == "transpose":
            return self.entry(word[0].body, indices[::-1])
        if len(word) == 1 and len(indices) == 2 and self._symmetric(word[0]):
            indices = tuple(sorted(indices, key=lambda poly: poly.order))
        return self.atom("entry", (spelled(word), *indices)).poly
