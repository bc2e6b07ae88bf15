"""Equations for expectations, from independence, equal laws and named laws; and the union bound.

Independence and laws are used only for an expectation with no condition and no mark.
"""

from collections.abc import Iterator
from fractions import Fraction
from math import comb, prod

from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.proving.fact import PLAIN, Fact, Known, Why, rule
from lemmacheck.theories.proving.knowledge import Knowledge
from lemmacheck.theories.proving.matching import Universal
from lemmacheck.theories.terms.algebra import Marks, is_finite, marks_of
from lemmacheck.theories.terms.data import (
    HALF,
    ONE,
    UNIT,
    ZERO,
    Atom,
    Mono,
    Poly,
    constant,
    everywhere,
    total,
)

#: Which subject of a joint property an atom is, and its index if that subject is a family.
Place = tuple[int, Poly | None]
_PLAIN = Marks()
_HIGHEST_MOMENT = 12


def facts(knowledge: Knowledge, atom: Atom) -> list[Fact]:
    sources = {
        "mean": (_independent, _identical, _by_law, _given_event),
        "symbol": (_range_of_law,),
        "indicator": (_settled, _equivalent, _union),
        "dot": (_orthonormal,),
        "norm": (_orthonormal,),
        "inner": (_orthonormal,),
    }
    found: list[Fact] = []
    for source in sources.get(atom.op, ()):
        try:
            found += source(knowledge, atom)
        except Unsupported:
            continue
    return found


def _equal(atom: Atom, value: Poly, why: Why) -> Fact:
    return Fact(atom.poly - value, "=", why, None if atom in value.inside else atom)


def sources(poly: Poly) -> list[Atom]:
    """The random atoms that a term is a function of."""
    found: list[Atom] = []
    for atom in poly.atoms:
        if atom.random and atom.op in ("symbol", "node", "unique", "mean", "witness"):
            found.append(atom)
        elif atom.random:
            found += [source for arg in atom.args for source in sources(arg)]
    return list(dict.fromkeys(found))


def _joint(knowledge: Knowledge, name: str) -> list[tuple[Atom, Why]]:
    return [
        (event, why) for event, why in knowledge.events.items() if (event.op, event.label) == ("joint", name)
    ]


def _place(knowledge: Knowledge, joint: Atom, atom: Atom) -> Place | None:
    for k, subject in enumerate(joint.args):
        if subject == atom.poly:
            return k, None
        family = subject.atom
        if family and family.op == "lambda" and family.body.atom:
            found = Universal((family.var,), family.body, PLAIN).match(family.body.only, atom, {})
            index = found.get(family.var) if found else None
            if index is None or index.random or not knowledge.within(index, family.var.domain):
                continue
            if knowledge.algebra.substitute(family.body, {family.var: index}) == atom.poly:
                return k, index
    return None


def _differ(knowledge: Knowledge, one: Place, other: Place) -> bool:
    if one[0] != other[0] or one[1] is None or other[1] is None:
        return one[0] != other[0]
    algebra = knowledge.algebra
    return knowledge.holds(algebra.event("not", algebra.event("=", one[1] - other[1]))) is not None


def _independent(knowledge: Knowledge, atom: Atom) -> Iterator[Fact]:
    """The factors in one variable are averaged by themselves. The exponential of a sum is a product."""
    algebra, variables = knowledge.algebra, sources(atom.body)
    for joint, why in _joint(knowledge, "independent") if marks_of(atom) == _PLAIN else ():
        places = {variable: place for variable in variables if (place := _place(knowledge, joint, variable))}
        if len(places) < len(variables):
            continue
        why |= rule("independence")
        yield from _product_of_means(knowledge, atom, places, why)
        free = [variable for variable in variables if variable in atom.body.inside]
        for one in free if len(variables) > 1 else ():
            if all(_differ(knowledge, places[one], places[other]) for other in variables if other is not one):

                def alone(part: Poly, one: Atom = one) -> Poly:
                    if sources(part) != [one]:
                        raise Unsupported
                    return algebra.mean(part, _PLAIN)

                value = algebra.linear(atom.body, lambda part, one=one: one in part.inside, alone)  # type: ignore[misc]
                yield _equal(atom, algebra.mean(value, _PLAIN), why)
                break


def _product_of_means(
    knowledge: Knowledge, atom: Atom, places: dict[Atom, Place], why: Why
) -> Iterator[Fact]:
    algebra, body = knowledge.algebra, atom.body.atom
    if body is None or len(places) != 1:
        return
    ((_, index),) = places.values()
    var = index.atom if index is not None else None
    if var is None or var.op != "bound" or var in body.bound or not is_finite(var.domain) or var.random:
        return
    if body.op == "product" and body.var is var:
        yield _equal(atom, algebra.bind("product", var, algebra.mean(body.body, _PLAIN)), why)
    elif body.op == "exp":
        terms = []
        for mono, c in body.body:
            opened = next(
                (put(a.body) for a, put in algebra.openings(mono) if a.op == "sum" and a.var is var), None
            )
            if opened is None or not set(sources(opened)) <= opened.inside:
                return
            terms.append(opened.scaled(c))
        if all(source in a.inside for a in total(terms).atoms for source in sources(a.poly)):
            yield _equal(
                atom, algebra.bind("product", var, algebra.mean(algebra.exp(total(terms)), _PLAIN)), why
            )


def _single(atom: Atom) -> Atom | None:
    """The one random variable of a plain expectation, if it is under no binder there."""
    variables = sources(atom.body)
    if marks_of(atom) != _PLAIN or len(variables) != 1 or variables[0] not in atom.body.inside:
        return None
    (variable,) = variables
    nested = any(part.op == "mean" and variable in part.inside for part in everywhere([atom.body]))
    return None if nested or any(var.random for var in atom.bound) else variable


def _identical(knowledge: Knowledge, atom: Atom) -> Iterator[Fact]:
    algebra, variable = knowledge.algebra, _single(atom)
    for joint, why in _joint(knowledge, "identically distributed") if variable else ():
        assert variable is not None
        first = joint.args[0]
        if first.atom and first.only.op == "lambda":
            family = first.only
            start = family.var.domain.args[0] if family.var.domain.op == "range" else ONE
            if len(joint.args) > 1 or not (
                family.var.domain.op == "range" or knowledge.within(start, family.var.domain)
            ):
                continue
            first = algebra.substitute(family.body, {family.var: start})
        if first != variable.poly and _place(knowledge, joint, variable):
            value = algebra.mean(algebra.substitute(atom.body, {variable: first}), _PLAIN)
            yield _equal(atom, value, why | rule("equal laws"))


def _laws(knowledge: Knowledge, variable: Atom) -> Iterator[tuple[Atom, Why]]:
    for item in knowledge.about(variable):
        if isinstance(item, Known) and item.event.op == "~" and item.event.args[0] == variable.poly:
            law = item.event.body
            if law.atom and not law.random:
                yield law.only, item.why | rule("the law of a variable")


def _outcomes(law: Atom) -> list[tuple[Poly, Poly]]:
    """The values of a finite law, with their probabilities."""
    if law.op == "rademacher":
        return [(-ONE, constant(HALF)), (ONE, constant(HALF))]
    if law.op == "bernoulli":
        return [(ZERO, ONE - law.body), (ONE, law.body)]
    support = law.body.atom if law.op == "uniform" else None
    if support and support.op == "listed" and all(arg.number is not None for arg in support.args):
        values = list(dict.fromkeys(support.args))
        return [(value, constant(Fraction(1, len(values)))) for value in values]
    return []


def _ends(law: Atom) -> tuple[Poly, ...]:
    support = law.body.atom if law.op == "uniform" else None
    return support.args if support and support.op == "interval" else ()


def _range_of_law(knowledge: Knowledge, atom: Atom) -> Iterator[Fact]:
    for law, why in _laws(knowledge, atom) if atom.random and atom.kind == "scalar" else ():
        values = [value for value, _ in _outcomes(law)]
        if len(values) == 2:
            yield Fact(knowledge.algebra.times(atom.poly - values[0], atom.poly - values[1]), "=", why)
        if ends := sorted(values, key=lambda value: value.number or 0) or _ends(law):
            yield Fact(atom.poly - ends[0], ">=", why)
            yield Fact(ends[-1] - atom.poly, ">=", why)


def _by_law(knowledge: Knowledge, atom: Atom) -> Iterator[Fact]:
    algebra, variable = knowledge.algebra, _single(atom)
    if variable is None:
        return
    for law, why in _laws(knowledge, variable):
        if variable.kind == "vector" and law.op == "normal":
            yield from (
                _equal(atom, value, why) for value in _of_normal_vector(knowledge, atom, variable, law)
            )
        if variable.kind != "scalar":
            continue
        (mono,) = atom.body.terms
        degree = mono.factors[0][1] if mono.atoms == [variable] else None
        if outcomes := _outcomes(law):
            terms = [
                algebra.times(p, algebra.substitute(atom.body, {variable: value})) for value, p in outcomes
            ]
            yield _equal(atom, total(terms), why)
        elif (
            isinstance(degree, int)
            and 0 < degree <= _HIGHEST_MOMENT
            and (value := _moment(knowledge, law, degree)) is not None
        ):
            yield _equal(atom, value, why)


def _moment(knowledge: Knowledge, law: Atom, k: int) -> Poly | None:
    algebra = knowledge.algebra
    if law.op == "normal" and all(arg.kind == "scalar" for arg in law.args):
        mean, variance = law.args
        return total(
            algebra.times(algebra.power(mean, k - j), algebra.power(variance, j // 2)).scaled(
                comb(k, j) * prod(range(1, j, 2))
            )
            for j in range(0, k + 1, 2)
        )
    if ends := _ends(law):
        terms = (
            algebra.times(algebra.power(ends[0], j), algebra.power(ends[1], k - j)) for j in range(k + 1)
        )
        return total(terms).scaled(Fraction(1, k + 1))
    return None


def _of_normal_vector(knowledge: Knowledge, atom: Atom, variable: Atom, law: Atom) -> Iterator[Poly]:
    """The mean of the vector, and of a quadratic form in it: E[X X^T] is the covariance plus m m^T."""
    algebra, (mean, covariance), x = knowledge.algebra, law.args, variable.poly
    if covariance.kind != "matrix" or (mean and mean.kind != "vector"):
        return
    second = covariance + algebra.times(mean, algebra.transpose(mean))
    (mono,) = atom.body.terms
    dots = [
        algebra.letters(a) for a, e in mono.factors if a.op == "dot" and isinstance(e, int) for _ in range(e)
    ]
    if atom.body == x:
        yield mean
    elif atom.body == algebra.times(x, algebra.transpose(x)):
        yield second
    elif atom.body == algebra.times(x, x):
        yield algebra.trace(second, algebra.size(x))
    elif len(dots) == 1 and atom.body.atom:
        middle = Mono((), dots[0][1:-1]).poly
        if not middle.random and algebra.times(algebra.transpose(x), middle, x) == atom.body:
            yield algebra.trace(algebra.times(middle, second), algebra.size(x))
    elif len(dots) == 2:
        sides = [_other_side(knowledge, word, variable) for word in dots]
        if (
            sides[0]
            and sides[1]
            and algebra.times(algebra.inner(sides[0], x), algebra.inner(sides[1], x)) == atom.body
        ):
            yield algebra.times(algebra.transpose(sides[0]), second, sides[1])


def _other_side(knowledge: Knowledge, word: tuple[Atom, ...], variable: Atom) -> Poly | None:
    """The constant u, if the word is the product of u with the variable."""
    side = (
        knowledge.algebra.transpose(Mono((), word[:-1]).poly)
        if word[-1] is variable
        else Mono((), word[1:]).poly
    )
    return None if side.random else side


def _given_event(knowledge: Knowledge, atom: Atom) -> Iterator[Fact]:
    """E[X | A] P(A) = E[X 1_A]."""
    algebra, marks = knowledge.algebra, marks_of(atom)
    if marks.given and all(given.kind == "event" for given in marks.given) and not marks.over:
        indicator = algebra.times(*map(algebra.indicator, marks.given))
        joint = algebra.mean(algebra.times(indicator, atom.body), _PLAIN)
        yield Fact(
            algebra.times(algebra.mean(indicator, _PLAIN), atom.poly) - joint, "=", rule("conditioning")
        )


def _settled(knowledge: Knowledge, atom: Atom) -> Iterator[Fact]:
    """An event and its negation share 1, and on a comparison its gap has its sign."""
    algebra, event = knowledge.algebra, atom.body
    negation = algebra.event("not", event)
    for value, holding in ((ONE, event), (ZERO, negation)):
        if knowledge.holds(holding):
            yield _equal(atom, value, PLAIN)
    if event.atom and event.only.op in (">=", ">", "="):
        gap = event.only.body
        if event.only.op == "=":
            yield Fact(algebra.times(atom.poly, gap), "=")
            return
        yield Fact(atom.poly + algebra.indicator(negation) - ONE, "=")
        yield Fact(algebra.times(atom.poly, gap), ">=")
        yield Fact(algebra.times(atom.poly - ONE, gap), ">=")
        if event.only.op == ">":
            yield Fact(algebra.indicator(algebra.event(">=", gap)) - atom.poly, ">=")


def _equivalent(knowledge: Knowledge, atom: Atom) -> Iterator[Fact]:
    """A comparison is the same event after taking logarithms, or dividing by a positive factor."""
    algebra, event = knowledge.algebra, atom.body.atom
    if event is None or event.op not in (">=", ">") or len(event.body) < 2:
        return
    gap = event.body
    large = Poly({mono: c for mono, c in gap if c > 0})
    sides = (large, large - gap)
    has_exponential = any(part.op == "exp" for part in gap.atoms)
    if has_exponential and all(len(side) == 1 and knowledge.positive(side) for side in sides):
        gap = algebra.log(sides[0]) - algebra.log(sides[1])
    for pair in next(iter(gap.terms), UNIT).factors:
        if all(pair in mono.factors for mono in gap.terms) and knowledge.positive(pair[0].poly):
            gap = Poly({Mono(tuple(f for f in mono.factors if f != pair)): c for mono, c in gap})
    if gap != event.body:
        yield _equal(atom, algebra.indicator(algebra.event(event.op, gap)), rule("monotonicity"))


def _union(knowledge: Knowledge, atom: Atom) -> Iterator[Fact]:
    """If a maximum exceeds a level then one of its elements does, and if some event happens then one does."""
    algebra, event, why = knowledge.algebra, atom.body.atom, Why(names=frozenset({"the union bound"}))
    if event is None:
        return
    if event.op in ("some", "all") and not algebra.commutes(event.var.domain):
        return
    if event.op == "some":
        yield Fact(algebra.bind("sum", event.var, algebra.indicator(event.body)) - atom.poly, ">=", why)
    if event.op == "all":
        failures = algebra.bind("sum", event.var, ONE - algebra.indicator(event.body))
        yield Fact(failures + atom.poly - ONE, ">=", why)
    for mono, c in event.body if event.op in (">=", ">") else ():
        top = mono.poly.atom
        if top is None or c < 0 or top.op not in ("max", "abs", "greatest"):
            continue
        rest = event.body - top.poly.scaled(c)
        options = {"max": [top.body], "abs": [top.body, -top.body], "greatest": list(top.args)}[top.op]
        some = total(
            algebra.indicator(algebra.event(event.op, rest + option.scaled(c))) for option in options
        )
        if top.op == "abs" and knowledge.positive(-rest):
            yield Fact(some - atom.poly, "=", rule("cases"))
        if top.op == "max" and (top.var in rest.bound or not algebra.commutes(top.var.domain)):
            continue
        yield Fact((algebra.bind("sum", top.var, some) if top.op == "max" else some) - atom.poly, ">=", why)


def _orthonormal(knowledge: Knowledge, atom: Atom) -> Iterator[Fact]:
    if atom.op == "norm" and atom.label != "2":
        return
    for joint, why in _joint(knowledge, "orthonormal"):
        places = [_place(knowledge, joint, arg.only) if arg.atom else None for arg in atom.args]
        if places[0] is not None and places[-1] is not None and atom.body.kind != "matrix":
            if atom.args[0] == atom.args[-1]:
                yield _equal(atom, ONE, why)
            elif _differ(knowledge, places[0], places[-1]):
                yield _equal(atom, ZERO, why)
