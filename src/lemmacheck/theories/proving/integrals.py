"""The triangle inequality and Cauchy-Schwarz for integrals, over a segment in order or over a set."""

from collections.abc import Iterator

from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.proving.fact import Fact, Why
from lemmacheck.theories.proving.knowledge import Knowledge
from lemmacheck.theories.terms.data import HALF, Atom, Mono, Poly

_TRIANGLE = Why(names=frozenset({"triangle inequality"}))
_CAUCHY = Why(names=frozenset({"Cauchy-Schwarz"}))
_MOST_PARTNERS = 4


def facts(knowledge: Knowledge, atom: Atom) -> list[Fact]:
    try:
        if atom.op in ("abs", "norm") and atom.label not in ("p", "weighted"):
            return list(_triangle(knowledge, atom))
        return list(_cauchy(knowledge, atom)) if atom.op == "integral" else []
    except Unsupported:
        return []


def _triangle(knowledge: Knowledge, atom: Atom) -> Iterator[Fact]:
    algebra, inner = knowledge.algebra, atom.body.atom
    if inner and inner.op == "integral" and algebra.is_forward(inner.var.domain):
        size = algebra.rebuilt(atom, [*atom.args[:-1], inner.body])
        if inner.var not in atom.bound:
            yield Fact(algebra.bind("integral", inner.var, size) - atom.poly, ">=", _TRIANGLE)


def _cauchy(knowledge: Knowledge, atom: Atom) -> Iterator[Fact]:
    """For each way to part the integrand into two factors whose squares' integrals are written."""
    algebra = knowledge.algebra
    if atom.kind != "scalar" or len(atom.body) != 1 or not algebra.is_forward(atom.var.domain):
        return
    ((mono, _),) = atom.body
    for factor in mono.factors[:_MOST_PARTNERS] if len(mono.factors) > 1 else ():
        parts = (
            Mono((factor,)).poly,
            Poly({Mono(tuple(f for f in mono.factors if f != factor)): atom.body.lead}),
        )
        squares = [algebra.bind("integral", atom.var, algebra.times(part, part)) for part in parts]
        if all(a in knowledge.seen for square in squares for a in square.atoms):
            product = algebra.times(*squares)
            bound = algebra.times(*(algebra.power(square, HALF) for square in squares))
            yield Fact(product - algebra.times(atom.poly, atom.poly), ">=", _CAUCHY)
            yield from (Fact(bound + atom.poly.scaled(side), ">=", _CAUCHY) for side in (1, -1))
