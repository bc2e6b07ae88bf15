"""Steps from a goal to other goals that together imply it."""

from collections.abc import Callable, Iterator
from math import lcm
from typing import NamedTuple

from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.proving import spectra
from lemmacheck.theories.proving.fact import PLAIN, Fact, Known, Why, rule
from lemmacheck.theories.proving.goal import Goal
from lemmacheck.theories.proving.sums import SPLIT
from lemmacheck.theories.proving.supply import Supply
from lemmacheck.theories.terms.algebra import is_finite, marks_of
from lemmacheck.theories.terms.data import ONE, ZERO, Atom, Mono, Poly, Rational, magnitude, total

_HIGHEST_POWER = 4
_MOST_CASES = 4


class Reduction(NamedTuple):
    goals: list[Goal]
    why: Why


Step = Callable[[Supply, Goal], Iterator[Reduction]]


def sure(supply: Supply, goal: Goal) -> Iterator[Reduction]:
    """Those that lose nothing."""
    return _each(
        supply, goal, (_supremum, _eigenvalue, _spectrum, _common_factor, _logarithms, _powers, _cases)
    )


def possible(supply: Supply, goal: Goal) -> Iterator[Reduction]:
    return _each(supply, goal, (_termwise, _peeled, _exponentials, _unfolded, _denominators, _disjunction))


def _each(supply: Supply, goal: Goal, steps: tuple[Step, ...]) -> Iterator[Reduction]:
    for step in steps if goal.poly.kind == "scalar" else (_unfolded, _inverses, _peeled, _termwise):
        try:
            found = list(step(supply, goal))
        except Unsupported:
            continue
        yield from found


def _sides(poly: Poly) -> tuple[Poly, Poly]:
    left = Poly({mono: c for mono, c in poly if c > 0})
    return left, left - poly


def _supremum(supply: Supply, goal: Goal) -> Iterator[Reduction]:
    """A bound on every element is a bound on the supremum, if it is not strict."""
    algebra, knowledge = supply.algebra, supply.knowledge
    for mono, c in goal.poly if goal.relation == ">=" else ():
        for atom, e in mono.factors:
            rest = algebra.without(mono, atom, 1).scaled(-c) if atom.op == "sup" and e == 1 else None
            if rest is not None and knowledge.nonnegative(rest):
                point = algebra.atom("witness", (atom.poly,), algebra.unique().serial, atom.var.kind)
                value = algebra.substitute(atom.body, {atom.var: point.poly})
                poly = goal.poly + algebra.times(rest, atom.poly - value)
                yield Reduction(
                    [goal._replace(poly=poly)], rule("a bound on each element bounds the supremum")
                )
                return


def _eigenvalue(supply: Supply, goal: Goal) -> Iterator[Reduction]:
    found = spectra.by_one_eigenvalue(supply.knowledge, goal)
    if found is not None:
        yield Reduction([found], Why(names=frozenset({"the spectrum of a symmetric matrix"})))


def _spectrum(supply: Supply, goal: Goal) -> Iterator[Reduction]:
    """The norm of a symmetric matrix is its greatest eigenvalue, or minus its least."""
    algebra = supply.algebra
    for mono, c in goal.poly if goal.relation != "=" else ():
        for atom in mono.atoms:
            if c > 0 or (atom.op, atom.label) != ("norm", "operator") or _is_averaged(atom, goal.poly):
                continue
            if atom.body.kind == "matrix" and algebra.transpose(atom.body) == atom.body:
                ends = (
                    algebra.atom("lambda_max", atom.args).poly,
                    -algebra.atom("lambda_min", atom.args).poly,
                )
                goals = [goal._replace(poly=algebra.substitute(goal.poly, {atom: end})) for end in ends]
                yield Reduction(goals, Why(names=frozenset({"the spectrum of a symmetric matrix"})))
                return


def _inverses(supply: Supply, goal: Goal) -> Iterator[Reduction]:
    """An equation between arrays may be multiplied by a matrix whose inverse begins or ends a word."""
    algebra, poly = supply.algebra, goal.poly
    for side in (0, -1):
        ends = [mono.word[side] for mono in goal.poly.terms if mono.word]
        inverse = next(
            (letter for letter in ends if letter.op == "inverse" and letter.kind == "matrix"), None
        )
        if inverse is not None:
            poly = algebra.times(poly, inverse.body) if side else algebra.times(inverse.body, poly)
    if poly != goal.poly and goal.poly.kind != "unknown":
        yield Reduction([goal.simpler(poly)], rule("multiplying by an invertible matrix"))


def _peeled(supply: Supply, goal: Goal) -> Iterator[Reduction]:
    """Split the sums, at any depth, into the part that they share with others and their own ends."""
    sums = [atom for atom in sorted(goal.poly.inside) if atom.op in ("sum", "product")]
    cuts = [
        fact for atom in sums for fact in supply.equations(atom) if fact.defines is atom and fact.why == SPLIT
    ]
    if cuts:
        values = {fact.defines: fact.defines.poly - fact.poly for fact in cuts if fact.defines}
        yield Reduction([goal.simpler(supply.algebra.substitute(goal.poly, values))], SPLIT)


def _common_factor(supply: Supply, goal: Goal) -> Iterator[Reduction]:
    algebra, powers = supply.algebra, [dict(mono.factors) for mono in goal.poly.terms]
    common: dict[Atom, Rational] = {}
    for atom in goal.poly.atoms if len(powers) > 1 else ():
        least = min(factors.get(atom, 0) for factors in powers)
        sign = supply.knowledge.sign_of_mono(Mono(((atom, least),))) if least > 0 else 0
        if least > 0 and (goal.relation == "=" or sign >= (2 if goal.relation == ">" else 1)):
            common[atom] = least
    if common:
        terms = [
            algebra.monomial({atom: e - common.get(atom, 0) for atom, e in mono.factors}).scaled(c)
            for mono, c in goal.poly
        ]
        yield Reduction([goal._replace(poly=total(terms))], PLAIN)


def _denominators(supply: Supply, goal: Goal) -> Iterator[Reduction]:
    algebra, knowledge = supply.algebra, supply.knowledge
    below: dict[Atom, Rational] = {}
    for atom, e in (pair for mono in goal.poly.terms for pair in mono.factors):
        if e < 0 and (goal.relation == "=" or knowledge.sign_of_mono(Mono(((atom, e),))) > 0):
            below[atom] = max(below.get(atom, 0), -e)
    below = {
        a: e for a, e in below.items() if goal.relation == "=" or knowledge.sign_of_mono(Mono(((a, -e),))) > 0
    }
    if below:
        terms = [
            algebra.monomial(
                {**dict(m.factors), **{a: dict(m.factors).get(a, 0) + e for a, e in below.items()}}
            )
            for m in goal.poly.terms
        ]
        poly = total(term.scaled(c) for term, c in zip(terms, goal.poly.terms.values(), strict=True))
        yield Reduction([goal._replace(poly=poly)], PLAIN)


def _degree(mono: Mono) -> int:
    """The power that removes the monomial's roots and lengths."""
    odd = any(
        atom.op in ("norm", "abs") and e % 2 and atom.label in ("2", "weighted", "frobenius", None)
        for atom, e in mono.factors
    )
    return lcm(1 + odd, *(e.denominator for _, e in mono.factors))


def _powers(supply: Supply, goal: Goal) -> Iterator[Reduction]:
    """a >= b if a >= 0 and a^k >= b^k."""
    algebra = supply.algebra
    roots = Poly({mono: c for mono, c in goal.poly if _degree(mono) > 1})
    degree = lcm(*map(_degree, roots.terms))
    if goal.relation == "=" or not 1 < degree <= _HIGHEST_POWER or len(roots) > 3 or len(goal.poly) > 8:
        return
    left, right = _sides(roots)
    if left and right:
        left, right = _sides(goal.poly)
    elif left:
        right = left - goal.poly
    else:
        left = goal.poly + right
    if left and right:
        power = algebra.power(left, degree) - algebra.power(right, degree)
        goals = [goal.simpler(left, ">="), goal.simpler(power)]
        yield Reduction(goals, rule("raising both sides to a power"))


def _logarithms(supply: Supply, goal: Goal) -> Iterator[Reduction]:
    left, right = _sides(goal.poly)
    products = len(left) == len(right) == 1 and any(atom.op in ("exp", "product") for atom in goal.poly.atoms)
    if products and supply.knowledge.positive(left) and supply.knowledge.positive(right):
        poly = supply.algebra.log(left) - supply.algebra.log(right)
        yield Reduction([goal.simpler(poly)], rule("taking logarithms"))


def _exponentials(supply: Supply, goal: Goal) -> Iterator[Reduction]:
    """Divide by the factor of a logarithm, and apply exp to both sides."""
    algebra = supply.algebra
    for mono, c in goal.poly:
        log = next((a for a, e in mono.factors if a.op == "log" and e == 1 and len(a.inside) > 1), None)
        if log is None or (log.body.atom and log.body.only.op == "symbol" and len(goal.poly) > 2):
            continue
        factor = algebra.without(mono, log, 1).scaled(magnitude(c))
        if supply.knowledge.positive(factor):
            poly = algebra.times(goal.poly, algebra.power(factor, -1))
            own = log.poly.scaled(1 if c > 0 else -1)
            rest = algebra.exp(own - poly) - log.body if c > 0 else log.body - algebra.exp(poly - own)
            yield Reduction([goal.simpler(-rest)], rule("applying exp to both sides"))
            return


def _is_averaged(atom: Atom, poly: Poly) -> bool:
    return atom.random and any(other.op == "mean" and atom in other.inside for other in poly.inside)


def _cases(supply: Supply, goal: Goal) -> Iterator[Reduction]:
    """By the sign in an absolute value, the greatest argument of a maximum, or an indicator's value."""
    algebra = supply.algebra
    atoms = [a for a in sorted(goal.poly.inside, reverse=True) if a.op in ("abs", "greatest", "indicator")]
    atoms = [atom for atom in atoms if not _is_averaged(atom, goal.poly) and len(atom.args) <= _MOST_CASES]
    # Where an absolute value or a maximum helps the goal, the bounds by its arguments often serve.
    helping = [a for m, c in goal.poly if c > 0 and goal.relation != "=" and (a := m.poly.atom)]
    atoms.sort(key=lambda atom: atom in helping)
    if not atoms or sum(atom not in helping for atom in atoms) > _MOST_CASES:
        return
    atom = atoms[0]
    cases: list[tuple[Poly, list[Fact]]] = []
    if atom.op == "indicator":
        for value, event in ((ONE, atom.body), (ZERO, algebra.event("not", atom.body))):
            cases.append(
                (value, [item for item in supply.knowledge.items(event, PLAIN) if isinstance(item, Fact)])
            )
    else:
        options = [atom.body, -atom.body] if atom.op == "abs" else list(atom.args)
        cases = [(one, [Fact(one - other, ">=") for other in options if other != one]) for one in options]
    goals = []
    for value, facts in cases:
        poly = algebra.substitute(goal.poly, {atom: value})
        goals.append(
            Goal(poly, goal.relation, goal.depth, (*goal.local, *facts, Fact(atom.poly - value, "=")))
        )
    yield Reduction(goals, rule("cases"))


def _disjunction(supply: Supply, goal: Goal) -> Iterator[Reduction]:
    knowledge = supply.knowledge
    for atom in goal.poly.atoms:
        for item in knowledge.about(atom):
            if isinstance(item, Known) and item.event.op == "or" and len(item.event.args) <= _MOST_CASES:
                cases = [
                    [i for i in knowledge.items(part, PLAIN) if isinstance(i, Fact)]
                    for part in item.event.args
                ]
                if all(cases) and not any(facts[0] in goal.local for facts in cases):
                    yield Reduction(
                        [goal.simpler(goal.poly, None, *facts) for facts in cases], item.why | rule("cases")
                    )
                    return


def _unfolded(supply: Supply, goal: Goal) -> Iterator[Reduction]:
    poly, why = supply.unfolded(goal.poly)
    if poly != goal.poly:
        yield Reduction([goal.simpler(poly)], why)


def _termwise(supply: Supply, goal: Goal) -> Iterator[Reduction]:
    """Write the goal as one sum, integral or expectation, and prove it of the term."""
    algebra, tried = supply.algebra, set[object]()
    for mono in goal.poly.terms:
        for atom, _ in algebra.openings(mono):
            key = marks_of(atom) if atom.op == "mean" else (atom.op, atom.var.domain)
            if key not in tried and len(tried) < 2:
                tried.add(key)
                yield from _under(supply, goal, atom)


def _under(supply: Supply, goal: Goal, operator: Atom) -> Iterator[Reduction]:
    algebra, averaging = supply.algebra, operator.op == "mean"
    local = tuple(fact for fact in goal.local if not (averaging and fact.poly.random))
    taken = goal.poly.bound.union(*(fact.poly.bound for fact in local))
    if averaging and any(var.random for var in taken):
        return
    if not averaging and (goal.relation == ">" or not algebra.is_forward(operator.var.domain)):
        return
    var = None if averaging else algebra.generic(operator.var, taken)
    terms, rest = [], []
    for mono, c in goal.poly:
        term = _term(supply, mono, operator, var)
        if term is None:
            rest.append(mono.poly.scaled(c))
        else:
            terms.append(term.scaled(c))
    others, term = total(rest), total(terms)
    why = rule("comparing term by term")
    if var is None:
        if not any(algebra.varies(atom, marks_of(operator)) for atom in others.atoms):
            yield Reduction([Goal(term + others, goal.relation, goal.depth - 1, local)], why)
        return
    if others and (is_finite(var.domain) or var.domain.op != "range"):
        count = algebra.bind(operator.op, var, ONE)
        shares = [
            supply.knowledge.quotient(m, next(iter(count.terms))) if len(count) == 1 else None
            for m in others.terms
        ]
        if all(shares):
            share = total(s.scaled(c) for s, c in zip(shares, others.terms.values(), strict=True) if s)
            if algebra.times(share, count) == others:
                yield Reduction([goal.simpler(term + share)], why)
                return
    if term:
        yield Reduction([goal.simpler(others), goal.simpler(term)], why)


def _term(supply: Supply, mono: Mono, operator: Atom, var: Atom | None) -> Poly | None:
    """The monomial's term under the operator, if it is such a sum or expectation."""
    algebra = supply.algebra
    for atom, put in algebra.openings(mono):
        if atom.op != operator.op:
            continue
        if var is not None and atom.var.domain is var.domain and atom.var.kind == var.kind:
            return put(algebra.substitute(atom.body, {atom.var: var.poly}))
        if (
            var is None
            and marks_of(atom) == marks_of(operator)
            and (opened := supply.opened(mono, atom, put))
        ):
            return opened[0]
    return None
