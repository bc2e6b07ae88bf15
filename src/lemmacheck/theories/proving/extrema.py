"""The value of a supremum: a dual norm over a ball, and at least its body at any point of its domain.

The points that are tried are the ends of the domain and those where the body is stationary. They are only
suggestions, for each is checked to lie in the domain.
"""

from collections.abc import Iterator

from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.proving.fact import Fact, Why, rule
from lemmacheck.theories.proving.knowledge import Knowledge
from lemmacheck.theories.terms.algebra import is_finite, is_infinite
from lemmacheck.theories.terms.arrays import spelled
from lemmacheck.theories.terms.data import ZERO, Atom, Mono, Poly, ratio
from lemmacheck.theories.terms.gradients import gradient
from lemmacheck.theories.terms.translate import conjoined

_DUAL = {"2": "2", "1": "oo", "oo": "1"}
_AT_A_POINT = rule("an element bounds the supremum")


def facts(knowledge: Knowledge, atom: Atom) -> list[Fact]:
    found: list[Fact] = []
    for source in (
        (_over_a_ball, _at_points, _below_the_sum, _of_exponential) if atom.op in ("sup", "max") else ()
    ):
        try:
            for fact in source(knowledge, atom):
                found.append(fact)
        except Unsupported:
            continue
    return found


def _over_a_ball(knowledge: Knowledge, atom: Atom) -> Iterator[Fact]:
    """The greatest <w, v> over |w| <= r, or over |w| = r, is r times the dual norm of v."""
    algebra, var, domain = knowledge.algebra, atom.var, atom.var.domain
    event = domain.body.atom if domain.op == "where" and var.kind == "vector" else None
    if event is None or event.op not in (">=", "="):
        return
    body = atom.body.only.body if atom.body.atom and atom.body.only.op == "abs" else atom.body
    slope = gradient(algebra, body, var)
    if var in slope.bound or algebra.inner(var.poly, slope) != body:
        return
    for name, dual in _DUAL.items():
        length = algebra.norm(domain.var.poly, name)
        c = event.body.terms.get(next(iter(length.terms)), 0)
        if c < 0 or (c and event.op == "="):
            radius = length - event.body.scaled(ratio(1, c))
            if domain.var not in radius.bound:
                value = algebra.times(radius, algebra.norm(slope, dual))
                yield Fact(atom.poly - value, "=", Why(names=frozenset({"the dual norm"})), atom)


def _below_the_sum(knowledge: Knowledge, atom: Atom) -> Iterator[Fact]:
    """Over a set that may be infinite, only a sum that is written is known to converge."""
    if atom.var.domain.op in ("range", "where") and knowledge.nonnegative(atom.body):
        whole = knowledge.algebra.bind("sum", atom.var, atom.body)
        written = knowledge.algebra.review and all(part in knowledge.seen for part in whole.atoms)
        if is_finite(atom.var.domain) or written:
            yield Fact(whole - atom.poly, ">=", rule("a maximum is at most the sum"))


def _of_exponential(knowledge: Knowledge, atom: Atom) -> Iterator[Fact]:
    algebra, inner = knowledge.algebra, atom.body.atom
    if inner and inner.op == "exp":
        value = algebra.exp(algebra.bind(atom.op, atom.var, inner.body))
        yield Fact(atom.poly - value, "=", rule("monotonicity"), atom)


def _at_points(knowledge: Knowledge, atom: Atom) -> Iterator[Fact]:
    for point in _points(knowledge, atom):
        if point.bound <= atom.bound and not point.random and knowledge.within(point, atom.var.domain):
            yield Fact(
                atom.poly - knowledge.algebra.substitute(atom.body, {atom.var: point}), ">=", _AT_A_POINT
            )


def _points(knowledge: Knowledge, atom: Atom) -> Iterator[Poly]:
    algebra, var, domain = knowledge.algebra, atom.var, atom.var.domain
    if domain.op == "range":
        yield from (end for end in domain.args if not is_infinite(end))
        return
    for event in conjoined(domain.body) if domain.op == "where" and var.kind == "scalar" else ():
        slope = event.only.body.terms.get(Mono(((domain.var, 1),))) if event.only.op == ">=" else None
        if slope:
            yield domain.var.poly - event.only.body.scaled(ratio(1, slope))
    # The slope is grouped by the power of the variable. With two groups, it vanishes where they cancel.
    groups: dict[tuple[Mono, tuple[Atom, ...]], Poly] = {}
    for mono, c in gradient(algebra, atom.body, var):
        moving = Mono(tuple(pair for pair in mono.factors if var in pair[0].inside and pair[0].op != "exp"))
        fixed = Mono(tuple(pair for pair in mono.factors if var not in pair[0].inside), mono.word)
        key = (moving, (var,) if mono.word == (var,) else ())
        groups[key] = groups.get(key, ZERO) + Poly({Mono(fixed.factors) if key[1] else fixed: c})
    if len(groups) != 2 or not all(groups.values()):
        return
    ((first, word), a), ((second, _), b) = sorted(groups.items(), key=lambda group: not group[0][1])
    if word and spelled(word) == var.poly and first == second and abs(knowledge.sign(a)) == 2:
        yield -algebra.times(algebra.power(a, -1), b)
    elif var.kind == "scalar" and set(first.atoms + second.atoms) == {var} and abs(knowledge.sign(a)) == 2:
        degree = dict(first.factors).get(var, 0) - dict(second.factors).get(var, 0)
        value = -algebra.times(b, algebra.power(a, -1))
        if degree == 1 or knowledge.positive(value):
            yield algebra.power(value, ratio(1, degree))
        elif degree == -1 and abs(knowledge.sign(b)) == 2:
            yield -algebra.times(a, algebra.power(b, -1))
