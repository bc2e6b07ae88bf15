"""Values for the letters of a pattern, at which it is more or less a given term.

Matching only suggests: an entry is true at any values that meet its conditions, and those are checked apart.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import TypeVar

from lemmacheck.formula import tree as t
from lemmacheck.theories.proving.entries import Entry
from lemmacheck.theories.proving.knowledge import Knowledge
from lemmacheck.theories.terms.algebra import Marks, marks_of
from lemmacheck.theories.terms.arrays import spelled
from lemmacheck.theories.terms.data import HALF, ONE, Atom, Mono, Poly, constant, magnitude, ratio, total
from lemmacheck.theories.terms.translate import Family, Translator

T = TypeVar("T")
_MOST_PARTS = 4
_EIGENVALUES = ("lambda_min", "lambda_max")


@dataclass(frozen=True)
class Match:
    """The letters' values, and what the entry's sums, expectations and unmarked norms stand for."""

    values: dict[str, Poly | Family] = field(default_factory=dict)
    domain: Atom | None = None
    marks: Marks | None = None
    norm: tuple[str, Poly | None] | None = None

    def having(self, name: str, value: Poly | Family) -> "Match":
        return replace(self, values={**self.values, name: value})


class Matcher:
    def __init__(self, knowledge: Knowledge, entry: Entry) -> None:
        self.knowledge, self.algebra, self.entry = knowledge, knowledge.algebra, entry
        self.sorts = entry.letters.sorts

    def match(self, node: t.Node, poly: Poly, found: Match) -> Iterator[Match]:
        self.algebra.budget.spend()
        match node:
            case t.Var():
                yield from self._letter(node, node.name, poly, found)
            case t.Num():
                yield from [found] if poly.number == node.value else []
            case t.Index(t.Var(name), (t.Var(index),)) if isinstance(
                var := found.values.get(f"#{index}"), Poly
            ):
                yield from self._letter(node, name, poly, found, var.only)
            case t.Binary():
                yield from self._binary(node, poly, found)
            case t.Call("sqrt", (arg,)):
                yield from self._power(arg, poly, HALF, found)
            case t.Operator("transpose", (arg,)):
                yield from self.match(arg, self.algebra.transpose(poly), found)
            case t.Operator("inner", args) if len(poly) > 1:
                for pair in self._common_side(poly):
                    yield from self._all(args, pair, found)
            case _ if poly.atom:
                yield from self.atom(node, poly.only, found)

    def _letter(
        self, node: t.Expr, name: str, poly: Poly, found: Match, var: Atom | None = None
    ) -> Iterator[Match]:
        kind = self.sorts.of(node).kind
        fits = poly.kind == kind or (not poly and kind in ("vector", "matrix"))
        if kind == "vector":
            fits |= (self.entry.any and poly.kind != "scalar") or (
                self.entry.numbers and poly.kind == "scalar"
            )
        value = poly if var is None else Family(var, poly)
        if name in found.values:
            yield from [found] if found.values[name] == value else []
        elif fits:
            yield found.having(name, value)

    def _all(self, nodes: tuple[t.Node, ...], polys: tuple[Poly, ...], found: Match) -> Iterator[Match]:
        if len(nodes) == len(polys) and nodes:
            for first in self.match(nodes[0], polys[0], found):
                yield from self._all(nodes[1:], polys[1:], first)
        elif not nodes and not polys:
            yield found

    def _known(self, node: t.Node, found: Match) -> Poly | None:
        """The value of a letter, or of a difference of letters, that have values already."""
        if isinstance(node, t.Binary) and node.op == "-":
            left, right = self._known(node.left, found), self._known(node.right, found)
            return None if left is None or right is None else left - right
        value = found.values.get(node.name) if isinstance(node, t.Var) else None
        return value if isinstance(value, Poly) else None

    def _binary(self, node: t.Binary, poly: Poly, found: Match) -> Iterator[Match]:
        sides = (node.left, node.right)
        if node.op in "+-":
            if (left := self._known(node.left, found)) is not None:
                yield from self.match(node.right, (poly - left).scaled(1 if node.op == "+" else -1), found)
                return
            words = list(dict.fromkeys(mono.word for mono in poly.terms))
            grouped = [[term for term in poly if term[0].word in part] for part in _parts(words)]
            for part in grouped or _parts(list(poly)):
                first = Poly(dict(part))
                yield from self._all(
                    sides, (first, (poly - first).scaled(1 if node.op == "+" else -1)), found
                )
        elif node.op == "^" and isinstance(node.right, t.Num):
            yield from self._power(node.left, poly, node.right.value, found)
        elif node.op == "^" and poly.atom and poly.only.op == "inverse":
            yield from self.match(node.left, poly.only.body, found)
        elif node.op == "/" and len(poly) == 1 and poly.kind == "scalar":
            if all(e < 0 for _, e in next(iter(poly.terms)).factors):
                yield from self.match(node.right, self.algebra.power(poly, -1), found)
        elif node.op == "*":
            for pair in self._factorings(node, poly, found):
                yield from self._all(sides, pair, found)

    def _power(self, base: t.Expr, poly: Poly, exponent: object, found: Match) -> Iterator[Match]:
        if len(poly) != 1 or poly.lead != 1 or poly.kind != "scalar":
            return
        factors = next(iter(poly.terms)).factors
        if exponent == HALF and all(e.denominator == 2 for _, e in factors):
            yield from self.match(base, self.algebra.power(poly, 2), found)
        elif exponent == 2 and all(e % 2 == 0 for _, e in factors):
            yield from self.match(base, self.algebra.monomial({a: ratio(e, 2) for a, e in factors}), found)

    def _factorings(self, node: t.Binary, poly: Poly, found: Match) -> Iterator[tuple[Poly, Poly]]:
        algebra = self.algebra
        scaling = self.sorts.of(node.left).kind == "scalar"
        if scaling and (right := self._known(node.right, found)) is not None:
            for mono, c in poly if right else ():
                term, d = next(iter(right))
                factor = self.knowledge.quotient(mono, term)
                if factor is not None and algebra.times(factor.scaled(ratio(c, d)), right) == poly:
                    yield factor.scaled(ratio(c, d)), right
            return
        if len(poly) != 1:
            yield from self._shared(poly)
            return
        ((mono, c),) = poly
        if not scaling:
            for k in range(1, len(mono.word)):
                yield Poly({Mono(mono.factors, mono.word[:k]): c}), spelled(mono.word[k:])
            return
        constant_left = isinstance(node.left, t.Var) and node.left.name not in self.entry.random
        for part in [
            *_parts(list(mono.factors)),
            *([mono.factors] if mono.word else []),
            *([()] * constant_left),
        ]:
            rest = Mono(tuple(pair for pair in mono.factors if pair not in part), mono.word)
            yield Poly({Mono(tuple(part)): c}), rest.poly

    def _shared(self, poly: Poly) -> Iterator[tuple[Poly, Poly]]:
        """A sum of words as a sum of matrices times one vector, or one matrix times a sum of vectors."""
        monos = list(poly.terms)
        if monos and all(len(mono.word) > 1 for mono in monos) and len({mono.word[0] for mono in monos}) == 1:
            yield monos[0].word[0].poly, Poly({Mono(m.factors, m.word[1:]): c for m, c in poly})
        if monos and all(mono.word for mono in monos) and len({mono.word[-1] for mono in monos}) == 1:
            identity = (self.algebra.identity.only,)
            yield Poly({Mono(m.factors, m.word[:-1] or identity): c for m, c in poly}), monos[0].word[-1].poly

    def atom(self, node: t.Node, atom: Atom, found: Match) -> Iterator[Match]:
        match node:
            case t.Call("sqrt", (arg,)) if atom.op == "group":
                yield from self.match(arg, atom.body, found)
            case t.Call(name, args) if name in (atom.op, atom.label):
                yield from self._all(args, atom.args, found)
            case t.Index(base, lower) if atom.op == "entry":
                yield from self._all((base, *lower), atom.args, found)
            case t.Operator("inner", args) if atom.op in ("dot", "pair"):
                yield from self._inner(args, atom, found)
            case t.Operator("trace", (arg,)) if atom.op == "trace":
                word = self.algebra.letters(atom)
                for k in range(len(word)):
                    yield from self.match(arg, spelled(word[k:] + word[:k]), found)
            case t.Operator(name, args) if name == atom.op or {name, atom.op} <= set(_EIGENVALUES):
                yield from self._all(args, atom.args, found)
            case t.Norm() if atom.op == "norm":
                yield from self._norm(node, atom, found)
            case t.At() if atom.op == "at" and len(atom.args) == 2:
                yield from self._at(node, atom, found)
            case t.Big() if atom.op == node.op:
                yield from self._big(node, atom, found)
            case t.Chance() if atom.op == "mean" and found.marks in (None, marks_of(atom)):
                yield from self._chance(node, atom, replace(found, marks=marks_of(atom)))
            case t.Has(name, subjects, parameter) if atom.op == "has" and atom.label == name and parameter:
                yield from self._all((*subjects, parameter), atom.args, found)
            case t.Related(op, left, right) if atom.op == op:
                yield from self._all((left, right), atom.args, found)

    def _common_side(self, poly: Poly) -> Iterator[tuple[Poly, Poly]]:
        """A sum of inner products with one vector, as one inner product."""
        dots = [next((a for a, e in mono.factors if a.op == "dot" and e == 1), None) for mono in poly.terms]
        for side in dots[0].args if dots[0] else ():
            others = [
                self.algebra.times(self.algebra.without(mono, dot, 1), dot.args[dot.args[0] == side]).scaled(
                    c
                )
                for (mono, c), dot in zip(poly, dots, strict=True)
                if dot and side in dot.args
            ]
            if len(others) == len(poly):
                yield total(others), side

    def _inner(self, args: tuple[t.Expr, ...], atom: Atom, found: Match) -> Iterator[Match]:
        if atom.op == "pair" or len(self.algebra.letters(atom)) == 2:
            yield from self._all(args, atom.args, found)
            if atom.args[0] != atom.args[1] and (self.entry.patterns[1:] or self.entry.conditions):
                yield from self._all(args, atom.args[::-1], found)
            return
        word = self.algebra.letters(atom)
        for k in range(1, len(word)):
            yield from self._all(args, (self.algebra.transpose(spelled(word[:k])), spelled(word[k:])), found)

    def _norm(self, node: t.Norm, atom: Atom, found: Match) -> Iterator[Match]:
        name, parameter = str(atom.label), atom.args[0] if atom.args[1:] else None
        if node.kind == "plain" and self.entry.any:
            is_norm = parameter is None or name == "other"
            if parameter is not None and not is_norm:
                weighted = name == "weighted" and self.knowledge.definiteness(parameter) > 0
                is_norm = weighted or (name == "p" and self.knowledge.nonnegative(parameter.plus(-1)))
            if is_norm and found.norm in (None, (name, parameter)):
                yield from self.match(node.arg, atom.body, replace(found, norm=(name, parameter)))
        elif node.kind == "p" and isinstance(node.parameter, t.Const):
            yield from self.match(node.arg, atom.body, found) if name == "oo" else ()
        elif node.kind == "other":
            if name == "other" and parameter == Translator(self.algebra, self.entry.letters).term(
                node.parameter or node, {}
            ):
                yield from self.match(node.arg, atom.body, found)
        elif node.parameter is not None:
            if node.kind == "p" and name in ("1", "2") and isinstance(node.parameter, t.Num):
                name, parameter = "p", constant(int(name))
            if node.kind == name and parameter is not None:
                for body in (atom.body, -atom.body) if isinstance(node.arg, t.Binary) else (atom.body,):
                    yield from self._all((node.parameter, node.arg), (parameter, body), found)
        elif name == ("2" if node.kind == "plain" else node.kind):
            yield from self.match(node.arg, atom.body, found)

    def _at(self, node: t.At, atom: Atom, found: Match) -> Iterator[Match]:
        """A value and a gradient each show a point. A gradient that is not written must be known to exist."""
        pattern, function = node.function, atom.args[0]
        written = function.atom is not None and function.only.op == "grad"
        if written:
            function = function.only.body
        if isinstance(pattern, t.Operator) and pattern.name == "grad":
            pattern = pattern.args[0]
            if not written and not self.knowledge.has("differentiable", function):
                return
        yield from self._all((pattern, *node.args), (function, atom.body), found)

    def _big(self, node: t.Big, atom: Atom, found: Match) -> Iterator[Match]:
        domain = atom.var.domain
        inner = found.having(f"#{node.var}", atom.var.poly)
        if node.upper == t.Var("n"):
            if found.domain in (None, domain) and self.algebra.commutes(domain):
                yield from self.match(node.body, atom.body, replace(inner, domain=domain))
        elif domain.op == "range" and domain.args[0] == ONE and self.algebra.commutes(domain):
            for limits in self.match(node.upper, domain.body, inner.having(node.var, atom.var.poly)):
                yield from self.match(node.body, atom.body, limits)

    def _chance(self, node: t.Chance, atom: Atom, found: Match) -> Iterator[Match]:
        (arg,), marks = node.args, marks_of(atom)
        if node.op == "expectation":
            yield from self.match(arg, atom.body, found)
            return
        indicator = atom.body.atom
        event = indicator.body.atom if indicator and indicator.op == "indicator" else None
        if isinstance(arg, t.Compare) and event and event.op in (">=", ">"):
            moving = Poly(
                {m: c for m, c in event.body if any(self.algebra.varies(a, marks) for a in m.atoms)}
            )
            scale = ratio(1, magnitude(moving.lead)) if moving else 1
            moving, level = moving.scaled(scale), (moving - event.body).scaled(scale)
            yield from self._all((arg.left, arg.right), (moving, level), found)
            centre = self.algebra.mean(moving, marks)
            if any(part.op == "mean" for part in level.atoms) or len(level) > 1:
                steady = Poly({m: c for m, c in level if m in centre.terms}) or Poly(dict(level.order[-1:]))
                for shift in (steady, level - steady):
                    yield from self._all((arg.left, arg.right), (moving - shift, level - shift), found)


def _parts(items: list[T]) -> Iterator[tuple[T, ...]]:
    """Some of the items, but not none or all. Of a long list, one at a time."""
    sizes = range(1, len(items)) if len(items) <= _MOST_PARTS else (1,)
    return (part for size in sizes for part in combinations(items, size))
