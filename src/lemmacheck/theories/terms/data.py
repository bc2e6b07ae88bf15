"""Polynomials in commuting numbers and non-commuting letters.

A monomial is a product of scalar atoms with rational exponents, times a word of atoms that are not numbers.
Atoms are interned, so that equal atoms are one object. Nothing here iterates over a set without sorting it,
and so every run takes the same course.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from lemmacheck.formula.sorts import Kind

Rational = int | Fraction
#: The atoms whose arguments are a bound variable and a body.
BINDERS = ("sum", "integral", "product", "max", "sup", "where", "lambda", "all", "some")


def tidy(value: Rational) -> Rational:
    """An `int` where the value is one, because those are faster."""
    return value.numerator if value.denominator == 1 else value


def magnitude(value: Rational) -> Rational:
    return -value if value < 0 else value


def ratio(top: Rational, bottom: Rational) -> Rational:
    return tidy(Fraction(top, bottom))


class Atom:
    """`inside` holds the atom and all that occur free in it, and `bound` the variables among those.

    A bound variable has its domain as its argument. Whatever is said of a term that holds one is said for all
    values in that domain. `height` counts the binders that are nested here.
    """

    __slots__ = ("args", "bound", "height", "inside", "kind", "label", "op", "poly", "random", "serial")

    def __init__(
        self, op: str, label: Hashable, args: tuple[Poly, ...], kind: Kind, random: bool, serial: int
    ) -> None:
        self.op, self.label, self.args, self.kind = op, label, args, kind
        self.random, self.serial = random, serial
        inside = frozenset[Atom]().union(*(arg.inside for arg in args))
        self.height: int = max((part.height for part in inside), default=0)
        if op in BINDERS:
            inside = frozenset(part for part in inside if self.var not in part.inside)
            self.height += 1
        self.inside: frozenset[Atom] = inside | {self}
        self.bound: frozenset[Atom] = frozenset(part for part in self.inside if part.op == "bound")
        self.poly = Poly({Mono(((self, 1),)) if kind == "scalar" else Mono((), (self,)): 1})

    @property
    def var(self) -> Atom:
        """The variable of a binder."""
        return self.args[0].only

    @property
    def body(self) -> Poly:
        return self.args[-1]

    @property
    def domain(self) -> Atom:
        """The domain of a bound variable."""
        return self.args[0].only

    def __lt__(self, other: Atom) -> bool:
        return self.serial < other.serial

    def __repr__(self) -> str:
        head = self.op if self.label is None else f"{self.op}:{self.label}"
        return f"{head}{list(self.args)}" if self.args else head


class Mono(NamedTuple):
    factors: tuple[tuple[Atom, Rational], ...] = ()
    word: tuple[Atom, ...] = ()

    @property
    def atoms(self) -> list[Atom]:
        return [atom for atom, _ in self.factors] + list(self.word)

    @property
    def poly(self) -> Poly:
        return Poly({self: 1})

    @property
    def kind(self) -> Kind:
        return kind_of(self.word)


def kind_of(word: tuple[Atom, ...]) -> Kind:
    """The kind of a product of letters in which no row meets a column."""
    if len(word) <= 1:
        return word[0].kind if word else "scalar"
    kinds = [letter.kind for letter in word if letter.kind != "matrix"]
    if not kinds:
        return "matrix"
    if kinds == ["vector"] and word[-1].kind == "vector":
        return "vector"
    if kinds == ["row"] and word[0].kind == "row":
        return "row"
    outer = any(a.kind == "vector" and b.kind == "row" for a, b in pairwise(word))
    return "matrix" if kinds == ["vector", "row"] and outer else "unknown"


UNIT = Mono()
_NONE = frozenset[Atom]()


class Poly:
    """An immutable rational combination of monomials."""

    __slots__ = ("_atoms", "_bound", "_hash", "_inside", "terms")

    def __init__(self, terms: dict[Mono, Rational]) -> None:
        self.terms = terms
        self._hash: int | None = None
        self._atoms: list[Atom] | None = None
        self._inside: frozenset[Atom] | None = None
        self._bound: frozenset[Atom] | None = None

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(frozenset(self.terms.items()))
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poly) and self.terms == other.terms

    def __len__(self) -> int:
        return len(self.terms)

    def __iter__(self) -> Iterator[tuple[Mono, Rational]]:
        return iter(self.terms.items())

    def __add__(self, other: Poly) -> Poly:
        return total((self, other))

    def __sub__(self, other: Poly) -> Poly:
        return total((self, -other))

    def __neg__(self) -> Poly:
        return Poly({mono: -c for mono, c in self.terms.items()})

    def scaled(self, factor: Rational) -> Poly:
        if factor == 1:
            return self
        return Poly({mono: tidy(c * factor) for mono, c in self.terms.items()} if factor else {})

    def plus(self, number: Rational) -> Poly:
        return self + constant(number)

    @property
    def atoms(self) -> list[Atom]:
        """Those that stand directly in a monomial."""
        if self._atoms is None:
            self._atoms = list({atom: None for mono in self.terms for atom in mono.atoms})
        return self._atoms

    @property
    def inside(self) -> frozenset[Atom]:
        if self._inside is None:
            self._inside = _NONE.union(*[atom.inside for atom in self.atoms])
        return self._inside

    @property
    def bound(self) -> frozenset[Atom]:
        if self._bound is None:
            self._bound = _NONE.union(*[atom.bound for atom in self.atoms])
        return self._bound

    @property
    def random(self) -> bool:
        return any(atom.random for atom in self.atoms)

    @property
    def kind(self) -> Kind:
        kinds = {mono.kind for mono in self.terms} or {"scalar"}
        return kinds.pop() if len(kinds) == 1 else "unknown"

    @property
    def number(self) -> Rational | None:
        """The value, if this is a rational number."""
        if not self.terms:
            return 0
        return self.terms.get(UNIT) if len(self.terms) == 1 else None

    @property
    def atom(self) -> Atom | None:
        """The atom, if this is just one."""
        if len(self.terms) == 1 and len(self.atoms) == 1 and self == self.atoms[0].poly:
            return self.atoms[0]
        return None

    @property
    def only(self) -> Atom:
        """The atom of an argument that is always a single one."""
        return self.atoms[0]

    @property
    def lead(self) -> Rational:
        """The coefficient of the last monomial, in an order that does not depend on how it was written."""
        return self.terms[max(self.terms)]

    @property
    def primitive(self) -> Poly:
        """The positive multiple whose `lead` is 1 or -1."""
        return self.scaled(ratio(1, magnitude(self.lead))) if self.terms else self

    @property
    def order(self) -> list[tuple[Mono, Rational]]:
        return sorted(self.terms.items())

    def __repr__(self) -> str:
        def spelled(mono: Mono) -> list[str]:
            return [f"{a}" if e == 1 else f"{a}^{e}" for a, e in mono.factors] + list(map(repr, mono.word))

        terms = ("*".join(([] if c == 1 and mono != UNIT else [str(c)]) + spelled(mono)) for mono, c in self)
        return " + ".join(terms) or "0"


def constant(value: Rational) -> Poly:
    return Poly({UNIT: tidy(value)} if value else {})


def total(polys: Iterable[Poly]) -> Poly:
    terms: dict[Mono, Rational] = {}
    for poly in polys:
        if not terms:
            terms.update(poly.terms)
            continue
        for mono, c in poly.terms.items():
            if mono not in terms:
                terms[mono] = c
            elif value := terms[mono] + c:
                terms[mono] = tidy(value)
            else:
                del terms[mono]
    return Poly(terms)


def everywhere(polys: Iterable[Poly], found: dict[Atom, None] | None = None) -> dict[Atom, None]:
    """All atoms at any depth, those under binders included, outer ones first."""
    found = {} if found is None else found
    for poly in polys:
        for atom in poly.atoms:
            if atom not in found:
                found[atom] = None
                everywhere(atom.args, found)
    return found


ZERO = constant(0)
ONE = constant(1)
HALF = Fraction(1, 2)
