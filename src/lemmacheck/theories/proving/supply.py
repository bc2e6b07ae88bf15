"""The facts that could cancel a monomial.

A fact may be multiplied by a term of known sign, or by another fact, and an equation by anything. Equals may
replace equals at any depth. What holds for every term holds for their sum, and what holds almost surely holds
for the expectation: so a sum is opened, facts are sought for its term, and those are summed.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.proving import chance, matrices, spectra, sums
from lemmacheck.theories.proving.fact import PLAIN, Fact, Relation, Why, rule
from lemmacheck.theories.proving.knowledge import Knowledge
from lemmacheck.theories.proving.library import Library
from lemmacheck.theories.terms.algebra import marks_of
from lemmacheck.theories.terms.data import HALF, ONE, Atom, Mono, Poly, everywhere

_SHORT = 3
_MOST_UNFOLDINGS = 4
LINEAR = rule("linearity")


class Offer(NamedTuple):
    """A fact, and how far afield it leads."""

    fact: Fact
    cost: int


class Rewrite(NamedTuple):
    value: Poly
    why: Why


class Supply:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge, self.algebra, self.library = knowledge, knowledge.algebra, Library(knowledge)
        self._derived: dict[Atom, list[Fact]] = {}
        self._written: dict[Atom, list[Atom]] = {}
        self._facts: dict[tuple[Atom, bool], list[Offer]] = {}
        self._rewrites: dict[Atom, list[Rewrite]] = {}
        self._offers: dict[tuple[Mono, int], list[Offer]] = {}

    def learn(self, facts: list[Fact]) -> None:
        """Keep each fact for the atoms that it mentions."""
        self._offers.clear()
        self._facts.clear()
        self._rewrites.clear()
        for fact in facts:
            for atom in fact.poly.atoms:
                if fact.poly.bound <= atom.bound and fact not in self._derived.setdefault(atom, []):
                    self._derived[atom].append(fact)

    def stand_for(self, written: Atom) -> None:
        """The terms into which a norm's square or an inner product expands call up its entries of the library."""
        algebra = self.algebra
        expansion = algebra.inner(*written.args) if written.op == "pair" else None
        if written.op == "norm":
            expansion = algebra.square_of_norm(written)
        for atom in expansion.atoms if expansion else ():
            if written.bound <= atom.bound and atom.op in ("dot", "norm", "trace", "inner"):
                self._written.setdefault(atom, []).append(written)

    def rewrites(self, atom: Atom) -> list[Rewrite]:
        """Other terms for the atom. A recurrence is followed only to members that occur."""
        if atom not in self._rewrites:
            found = []
            for fact in self.knowledge.about(atom) if atom.op != "bound" else ():
                if isinstance(fact, Fact) and fact.defines is atom:
                    value = atom.poly - fact.poly
                    kin = [a for a in everywhere([value]) if a.op == "symbol" and a.label == atom.label]
                    if all(a in self.knowledge.seen for a in kin) or atom in self.knowledge.seen:
                        found.append(Rewrite(value, fact.why))
            self._rewrites[atom] = found
        return self._rewrites[atom]

    def unfolded(self, poly: Poly) -> Rewrite:
        """With each defined atom replaced, and so on, unless that leads in a circle."""
        why, replaced = PLAIN, set[Atom]()
        for _ in range(_MOST_UNFOLDINGS):
            steps = {
                atom: found[0]
                for atom in sorted(poly.inside)
                if atom not in replaced and (found := self.rewrites(atom))
                if replaced.isdisjoint(found[0].value.inside) and atom in self.knowledge.seen
            }
            if not steps:
                break
            replaced.update(steps)
            try:
                poly = self.algebra.substitute(poly, {atom: step.value for atom, step in steps.items()})
            except Unsupported:
                break
            for step in steps.values():
                why |= step.why
        return Rewrite(poly, why)

    def variant(self, fact: Fact) -> Fact | None:
        """The fact with the definitions put in."""
        if fact.defines is not None:
            return None
        poly, why = self.unfolded(fact.poly)
        return Fact(poly, fact.relation, fact.why | why) if poly and poly != fact.poly else None

    def squared(self, fact: Fact) -> Fact | None:
        """From b >= |v|, that b^2 >= |v|^2, which multiplies out. Likewise for an equation or a root."""
        if len(fact.poly) > _SHORT or fact.poly.kind != "scalar":
            return None
        for mono, c in fact.poly:
            root = any(
                (a.op in ("norm", "abs") and e == 1) or (a.op == "group" and e == HALF)
                for a, e in mono.factors
            )
            small = mono.poly.scaled(-c)
            if root and (fact.relation == "=" or self.knowledge.nonnegative(small)):
                big = fact.poly + small
                return Fact(
                    self.algebra.times(big, big) - self.algebra.times(small, small), fact.relation, fact.why
                )
        return None

    def facts(self, atom: Atom, equations: bool) -> list[Offer]:
        """What is known of an atom: only the equations, or all."""
        key = (atom, equations)
        if key not in self._facts:
            stated = [fact for fact in self.knowledge.about(atom) if isinstance(fact, Fact)]
            found = stated + self._derived.get(atom, [])
            found += [square for fact in stated if (square := self.squared(fact))]
            if atom.op == "group":
                below = self.algebra.monomial({atom: -1})
                found.append(Fact(self.algebra.times(atom.body, below) - ONE, "="))
            found += sums.facts(self.knowledge, atom) + chance.facts(self.knowledge, atom)
            found += spectra.lengths(atom)
            standard = self.library.facts(atom) + spectra.facts(self.knowledge, atom)
            for written in self._written.get(atom, ()):
                standard += self.library.facts(written)
            standard += [square for fact in standard if (square := self.squared(fact))]
            offers = [Offer(fact, 1) for fact in found] + [Offer(fact, 2) for fact in standard]
            self._facts[key] = [offer for offer in offers if offer.fact.relation == "=" or not equations]
        return self._facts[key]

    def offers(self, mono: Mono, side: int) -> list[Offer]:
        """Facts in which the monomial has a coefficient of this sign. For side 0, only equations."""
        key = (mono, side)
        if key not in self._offers:
            found = []
            for source in (self._multiples, self._replacements, self._lifted):
                try:
                    for offer in source(mono, side):
                        found.append(offer)
                except Unsupported:
                    continue
            self._offers[key] = [offer for offer in found if offer.fact.poly]
        return self._offers[key]

    def _multiples(self, mono: Mono, side: int) -> Iterator[Offer]:
        for atom, e in (*mono.factors, *((letter, 1) for letter in mono.word)):
            for offer in self.facts(atom, side == 0):
                if atom.op != "group" or e < 0 or offer.fact.why is not PLAIN:
                    yield from self.multiples(offer, mono, side, atom)

    def multiples(self, offer: Offer, mono: Mono, side: int, atom: Atom) -> Iterator[Offer]:
        """The multiples of a fact in which a term with this atom has become the monomial."""
        fact = offer.fact
        for term, c in fact.poly:
            if atom not in term.atoms or (term.word and fact.relation != "="):
                continue
            self.algebra.budget.spend()
            factor = self.knowledge.quotient(mono, term)
            if factor is None:
                continue
            stretched = any(e < 0 and (a, e) not in mono.factors for m in factor.terms for a, e in m.factors)
            cost = offer.cost + stretched + (factor != ONE and len(term.atoms) < len(factor.atoms))
            if fact.relation == "=":
                yield Offer(Fact(self.algebra.times(factor, fact.poly), "=", fact.why), cost)
                continue
            factor = factor.scaled(side if c > 0 else -side)
            sign = self.knowledge.sign(factor)
            if sign > 0:
                relation: Relation = fact.relation if sign == 2 else ">="
                yield Offer(Fact(self.algebra.times(factor, fact.poly), relation, fact.why), cost)
            elif len(factor) == 1 and factor.number is None and not stretched:
                yield from self._products(Offer(fact, cost), factor)

    def _products(self, offer: Offer, factor: Poly) -> Iterator[Offer]:
        """Products with a second fact, which supplies the factor that has no sign by itself."""
        ((mono, c),) = factor
        for atom in mono.atoms:
            for other in self.facts(atom, False):
                if other.fact.relation == "=" or min(len(other.fact.poly), len(offer.fact.poly)) > _SHORT:
                    continue
                for term, d in other.fact.poly if other.cost == 1 else ():
                    rest = self.knowledge.quotient(mono, term) if atom in term.atoms else None
                    if rest is None or any(
                        e < 0 and (a, e) not in mono.factors for m in rest.terms for a, e in m.factors
                    ):
                        continue
                    rest = rest.scaled(1 if c * d > 0 else -1)
                    if self.knowledge.sign(rest) > 0:
                        product = self.algebra.times(rest, other.fact.poly, offer.fact.poly)
                        yield Offer(Fact(product, ">=", offer.fact.why | other.fact.why), offer.cost + 2)

    def _replacements(self, mono: Mono, side: int) -> Iterator[Offer]:
        poly = mono.poly
        for atom in sorted(poly.inside):
            direct = (atom, 1) in mono.factors
            found = self.rewrites(atom)
            if not direct and (atom.op in ("sum", "product", "mean") or atom in self._derived):
                known = (offer.fact for offer in self.facts(atom, True))
                found = [Rewrite(atom.poly - fact.poly, fact.why) for fact in known if fact.defines is atom]
            for value, why in found:
                try:
                    yield Offer(Fact(poly - self.algebra.substitute(poly, {atom: value}), "=", why), 1)
                except Unsupported:
                    continue
        for fact in matrices.facts(self.knowledge, mono, side):
            yield Offer(fact, 2)

    def _lifted(self, mono: Mono, side: int) -> Iterator[Offer]:
        algebra = self.algebra
        for atom, put in algebra.openings(mono):
            opened = self.opened(mono, atom, put)
            if opened is None:
                continue
            term, close, monotone = opened
            yield Offer(Fact(mono.poly - close(term), "=", LINEAR), 1)
            for part, c in term if len(term) == 1 else ():
                for offer in self.offers(part, side * monotone * (1 if c > 0 else -1)):
                    fact = offer.fact
                    relation: Relation = "=" if fact.relation == "=" else ">="
                    try:
                        yield Offer(Fact(close(fact.poly), relation, fact.why | LINEAR), offer.cost)
                    except Unsupported:
                        continue

    def opened(
        self, mono: Mono, atom: Atom, put: Callable[[Poly], Poly]
    ) -> tuple[Poly, Callable[[Poly], Poly], bool] | None:
        """The term under a linear operator, the operator, and whether it keeps the order of numbers."""
        algebra = self.algebra
        if atom.op == "mean":
            marks = marks_of(atom)
            others = put(algebra.atom("hole", kind=atom.kind, random=False).poly)
            if any(algebra.varies(a, marks) for a in others.atoms) or any(v.random for v in mono.poly.bound):
                return None
            return put(atom.body), lambda body: algebra.mean(body, marks), True
        var, body = atom.var, atom.body
        if var in mono.poly.bound:
            var = algebra.variable(var.domain, var.kind, mono.poly.bound)
            body = algebra.substitute(body, {atom.var: var.poly})
        return put(body), lambda term: algebra.bind(atom.op, var, term), algebra.is_forward(var.domain)
