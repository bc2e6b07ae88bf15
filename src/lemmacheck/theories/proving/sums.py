"""Equations between finite sums: shifting the index, splitting the range, and changing the order.

A body is only ever evaluated inside its own range. Two sums whose bodies look alike after a shift are each
cut into the part that they share and their own ends.
"""

from collections.abc import Iterator

from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.proving import chance
from lemmacheck.theories.proving.fact import PLAIN, Fact, Why, rule
from lemmacheck.theories.proving.knowledge import Knowledge
from lemmacheck.theories.proving.matching import Universal
from lemmacheck.theories.terms.algebra import is_finite, is_infinite
from lemmacheck.theories.terms.data import ONE, UNIT, Atom, Mono, Poly, Rational, everywhere, ratio, total
from lemmacheck.theories.terms.translate import conjoined, range_of

SPLIT = rule("shifting and splitting of sums")
SWAP = rule("changing the order of summation")
_MOST_PARTNERS = 4


def facts(knowledge: Knowledge, atom: Atom) -> list[Fact]:
    if atom.op not in ("sum", "product"):
        return []
    found: list[Fact] = []
    for source in (_with_partners, _swapped, _one_term, _diagonal, _geometric, _reflected, _but_one):
        try:
            found += source(knowledge, atom)
        except Unsupported:
            continue
    return found


def _offsets(atom: Atom) -> dict[object, Rational]:
    """For each family in the body, the least number that is added to the index."""
    found: dict[object, Rational] = {}
    for part in everywhere([atom.body]):
        for arg in part.args if part.op in ("symbol", "entry", "node", "at", "group", "log") else ():
            offset = (arg - atom.var.poly).number
            if isinstance(offset, int):
                key = (part.op, part.label)
                found[key] = min(offset, found.get(key, offset))
    return found


def _shape(atom: Atom) -> set[object]:
    """What a shift of the index leaves of the body."""
    return {
        (part.op, part.label)
        for part in everywhere([atom.body])
        if part.op in ("symbol", "at", "dot", "norm", "log", "mean")
    }


def _with_partners(knowledge: Knowledge, atom: Atom) -> Iterator[Fact]:
    if atom.var.domain.op != "range":
        return
    own, count = _offsets(atom), 0
    for other in list(knowledge.alike.get((atom.op, None), ())):
        if other is atom or other.var.domain.op != "range" or not other.bound <= atom.bound:
            continue
        if not (atom in knowledge.seen and other in knowledge.seen) and _shape(atom) != _shape(other):
            continue
        theirs = _offsets(other)
        shared = [key for key in own if key in theirs]
        if (own or theirs) and not shared:
            continue
        shift = own[shared[0]] - theirs[shared[0]] if shared else 0
        if (shift or atom.var.domain is not other.var.domain) and count < _MOST_PARTNERS:
            pair = _shared_part(knowledge, atom, other, shift)
            count += bool(pair)
            yield from pair


def _shared_part(knowledge: Knowledge, atom: Atom, other: Atom, shift: Rational) -> list[Fact]:
    """In the other's numbering, `atom` runs over its range plus `shift`."""
    lower, upper = (end if is_infinite(end) else end.plus(shift) for end in atom.var.domain.args)
    their_lower, their_upper = other.var.domain.args
    start = _further(knowledge, lower, their_lower, 1)
    end = _further(knowledge, upper, their_upper, -1)
    if start is None or end is None or is_infinite(start):
        return []
    finite = is_finite(atom.var.domain) and is_finite(other.var.domain)
    if not finite and not {atom, other} <= knowledge.series:
        return []
    if not is_infinite(end) and not knowledge.algebra.ordered(start.plus(-1), end):
        return []
    ours = _cut(knowledge, atom, shift, (lower, start, end, upper))
    theirs = _cut(knowledge, other, 0, (their_lower, start, end, their_upper))
    if atom.op == "sum" and _alike(knowledge, atom, other, shift, (start, end)):
        return [ours, theirs, Fact(ours.poly - theirs.poly, "=", SPLIT)]
    return [ours, theirs] if atom in knowledge.seen and other in knowledge.seen else []


def _alike(knowledge: Knowledge, atom: Atom, other: Atom, shift: Rational, limits: tuple[Poly, Poly]) -> bool:
    algebra = knowledge.algebra
    var = algebra.variable(algebra.domain("range", *limits), avoid=atom.bound).poly
    return algebra.substitute(atom.body, {atom.var: var.plus(-shift)}) == algebra.substitute(
        other.body, {other.var: var}
    )


def _further(knowledge: Knowledge, one: Poly, other: Poly, side: int) -> Poly | None:
    """The greater of two limits (side 1) or the lesser (side -1)."""
    if is_infinite(one) or is_infinite(other):
        return other if is_infinite(one) else one
    if knowledge.nonnegative((one - other).scaled(side)):
        return one
    return other if knowledge.nonnegative((other - one).scaled(side)) else None


def _cut(knowledge: Knowledge, atom: Atom, shift: Rational, ends: tuple[Poly, Poly, Poly, Poly]) -> Fact:
    algebra = knowledge.algebra
    lower, start, end, upper = ends
    ranges = (
        [(lower, start.plus(-1))] * (lower != start)
        + [(start, end)]
        + [(end.plus(1), upper)] * (end != upper)
    )
    parts = []
    for limits in ranges:
        var = algebra.variable(algebra.domain("range", *limits), avoid=atom.bound)
        parts.append(
            algebra.bind(atom.op, var, algebra.substitute(atom.body, {atom.var: var.poly.plus(-shift)}))
        )
    value = total(parts) if atom.op == "sum" else algebra.times(*parts)
    if atom.op == "product" and atom.kind != "scalar":
        raise Unsupported
    return Fact(atom.poly - value, "=", SPLIT, None if atom in value.inside else atom)


def _geometric(knowledge: Knowledge, atom: Atom) -> Iterator[Fact]:
    """(1 - r) times the sum of r^k from a to b is r^a - r^(b+1), which is r^a for |r| < 1 and no end."""
    algebra, var, term = knowledge.algebra, atom.var, atom.body.atom
    if atom.op != "sum" or var.domain.op != "range" or term is None or term.op not in ("exp", "power"):
        return
    slope = algebra.times(term.body, algebra.monomial({var: -1}))
    lower, upper = var.domain.args
    if var in slope.inside or is_infinite(lower) or (term.op == "power" and var in term.args[0].inside):
        return
    if term.op == "power" and not (slope == ONE and knowledge.nonnegative(lower)):
        return

    def power(k: Poly) -> Poly:
        return algebra.exp(algebra.times(slope, k)) if term.op == "exp" else algebra.raised(term.args[0], k)

    gap = ONE - power(ONE)
    if is_infinite(upper) and knowledge.positive(gap) and knowledge.nonnegative(power(ONE)):
        difference = power(lower)
    elif not is_infinite(upper) and algebra.ordered(lower.plus(-1), upper):
        difference = power(lower) - power(upper.plus(1))
    else:
        return
    why = Why(names=frozenset({"the geometric series"}))
    yield Fact(algebra.times(gap, atom.poly) - difference, "=", why)
    if knowledge.holds(algebra.event("not", algebra.event("=", gap))):
        yield Fact(atom.poly - algebra.times(difference, algebra.power(gap, -1)), "=", why, atom)


def _reflected(knowledge: Knowledge, atom: Atom) -> Iterator[Fact]:
    """A sum whose body counts downwards, with k for a + b - k."""
    algebra, var = knowledge.algebra, atom.var
    mono = Mono(((var, 1),))
    slopes = [
        arg.terms[mono]
        for part in everywhere([atom.body])
        for arg in part.args
        if mono in arg.terms and part.op != "bound"
    ]
    if is_finite(var.domain) and slopes and max(slopes) < 0 and atom.kind == "scalar":
        mirror = total(var.domain.args) - var.poly
        value = algebra.bind(atom.op, var, algebra.substitute(atom.body, {var: mirror}))
        yield Fact(atom.poly - value, "=", SPLIT)


def _but_one(knowledge: Knowledge, atom: Atom) -> Iterator[Fact]:
    """A sum over a range without one index is the whole sum less that term, if the term is defined."""
    algebra, domain = knowledge.algebra, atom.var.domain
    events = conjoined(domain.body) if atom.op == "sum" and domain.op == "where" else []
    for event in events:
        equation = event.only.body.atom if event.only.op == "not" else None
        slope = equation.body.terms.get(Mono(((domain.var, 1),))) if equation and equation.op == "=" else None
        if not (equation and slope):
            continue
        place = domain.var.poly - equation.body.scaled(ratio(1, slope))
        ends = range_of(domain.var, [e for e in events if e != event and e.only.op != "integer"], algebra)
        if ends is None or domain.var in place.bound or not _is_total_in(atom.body, atom.var):
            continue
        var = algebra.variable(algebra.domain("range", *ends), avoid=atom.bound)
        if is_finite(var.domain) and knowledge.within(place, var.domain):
            whole = algebra.bind("sum", var, algebra.substitute(atom.body, {atom.var: var.poly}))
            yield Fact(atom.poly - whole + algebra.substitute(atom.body, {atom.var: place}), "=", SPLIT, atom)


def _is_total_in(poly: Poly, var: Atom) -> bool:
    parts = [poly, *(arg for atom in everywhere([poly]) if atom.op != "bound" for arg in atom.args)]
    return all(_is_total(mono, var) for part in parts for mono in part.terms)


def _places(knowledge: Knowledge, atom: Atom) -> list[Poly]:
    """The values in the sum's domain at which something in its body occurs."""
    pattern = Universal((atom.var,), atom.body, PLAIN)
    values = dict.fromkeys(found[atom.var] for found in pattern.completions({}, knowledge.alike))
    return [
        value for value in values if value.bound <= atom.bound and knowledge.within(value, atom.var.domain)
    ]


def _one_term(knowledge: Knowledge, atom: Atom) -> Iterator[Fact]:
    """A sum of terms that are not negative is at least any of them."""
    if atom.op == "sum" and atom.body != ONE and knowledge.nonnegative(atom.body):
        for value in _places(knowledge, atom)[:_MOST_PARTNERS]:
            yield Fact(atom.poly - knowledge.algebra.substitute(atom.body, {atom.var: value}), ">=")


def _diagonal(knowledge: Knowledge, atom: Atom) -> Iterator[Fact]:
    """If g(j) = h(j) for j other than i, then the sum of g is the sum of h, plus g(i) - h(i)."""
    algebra, var = knowledge.algebra, atom.var
    if atom.op != "sum" or not any(a.op in ("mean", "dot", "inner", "indicator") for a in atom.body.atoms):
        return
    for place in _beside(atom):
        if place.random or not knowledge.within(place, var.domain):
            continue
        probe = algebra.variable(algebra.domain("whole"), var.kind, atom.bound)
        events = [
            *algebra.membership(probe.poly, var.domain),
            algebra.event("not", algebra.event("=", probe.poly - place)),
        ]
        other = algebra.variable(algebra.bind("where", probe, algebra.event("and", *events)).only, var.kind)
        term = algebra.substitute(atom.body, {var: other.poly})
        for part in term.atoms:
            known = [*knowledge.about(part), *chance.facts(knowledge, part)]
            fact = next((f for f in known if isinstance(f, Fact) and f.defines is part), None)
            if fact is None or other not in part.bound:
                continue
            off = algebra.substitute(term, {part: part.poly - fact.poly})
            if _is_total_in(off, other):
                elsewhere = algebra.bind("sum", var, algebra.substitute(off, {other: var.poly}))
                there = algebra.substitute(atom.body, {var: place}) - algebra.substitute(off, {other: place})
                yield Fact(
                    atom.poly - elsewhere - there,
                    "=",
                    fact.why | SPLIT,
                    atom if atom not in elsewhere.inside else None,
                )
                return


def _beside(atom: Atom) -> list[Poly]:
    """The other indices of the families that the sum runs through, and what its variable is equated with."""
    parts = list(everywhere([atom.body]))
    families = {part.label for part in parts if part.op == "symbol" and atom.var in part.bound}
    found = [arg for part in parts if part.op == "symbol" and part.label in families for arg in part.args]
    found += [atom.var.poly + part.body.scaled(side) for part in parts if part.op == "=" for side in (1, -1)]
    return [index for index in dict.fromkeys(found) if index.bound <= atom.bound]


def _is_total(mono: Mono, var: Atom) -> bool:
    """Whether the monomial's powers are defined at every value of the variable."""
    return all(
        var not in a.bound or (isinstance(e, int) and e > 0 and a.op not in ("log", "power", "call"))
        for a, e in mono.factors
    )


def _swapped(knowledge: Knowledge, atom: Atom) -> Iterator[Fact]:
    """Over a rectangle, or over the triangle below or above the diagonal of a square."""
    algebra, outer = knowledge.algebra, atom.var
    if atom.op != "sum" or len(atom.body) != 1 or not algebra.commutes(outer.domain):
        return
    ((mono, c),) = atom.body
    for inner, put in algebra.openings(mono):
        if inner.op != "sum" or not algebra.commutes(inner.var.domain):
            continue
        if outer not in inner.var.domain.inside:
            new_outer = algebra.variable(inner.var.domain, inner.var.kind, atom.bound | {outer})
            new_inner = outer
        elif (triangle := _triangle(knowledge, atom, inner.var.domain)) is not None:
            new_outer, new_inner = triangle
        else:
            continue
        term = put(algebra.atom("hole", kind=inner.kind, random=False).poly)
        body = algebra.substitute(inner.body, {inner.var: new_outer.poly, outer: new_inner.poly})
        hole = algebra.atom("hole", kind=inner.kind, random=False)
        term = algebra.substitute(term, {outer: new_inner.poly, hole: body}).scaled(c)
        value = algebra.bind("sum", new_outer, algebra.bind("sum", new_inner, term))
        yield Fact(atom.poly - value, "=", SWAP, None if atom in value.inside else atom)


def _triangle(knowledge: Knowledge, atom: Atom, inner: Atom) -> tuple[Atom, Atom] | None:
    """For a <= i <= b and a + k <= c <= j <= i + k: c <= j <= b + k and j - k <= i <= b. And mirrored."""
    algebra, outer = knowledge.algebra, atom.var
    if not is_finite(outer.domain) or not is_finite(inner):
        return None
    (a, b), (low, high) = outer.domain.args, inner.args
    above, below = high - outer.poly, low - outer.poly
    if set(above.terms) <= {UNIT} and outer not in low.inside and knowledge.nonnegative(low - a - above):
        first = algebra.variable(algebra.domain("range", low, b + above), avoid=atom.bound | {outer})
        limits = (first.poly - above, b)
    elif set(below.terms) <= {UNIT} and outer not in high.inside and knowledge.nonnegative(b + below - high):
        first = algebra.variable(algebra.domain("range", a + below, high), avoid=atom.bound | {outer})
        limits = (a, first.poly - below)
    else:
        return None
    return first, algebra.variable(algebra.domain("range", *limits), avoid=atom.bound | {outer, first})
