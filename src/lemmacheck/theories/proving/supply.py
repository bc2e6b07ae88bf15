"""The facts that could cancel a monomial.

A fact may be multiplied by a term of known sign, or by another fact, and an equation by anything. Equals may
replace equals at any depth. What holds for every term holds for their sum, and what holds almost surely holds
for the expectation: so a sum is opened, facts are sought for its term, and those are summed.
"""

from collections.abc import Callable, Iterator

from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.proving import matrices
from lemmacheck.theories.proving.fact import PLAIN, Fact, Relation, rule
from lemmacheck.theories.proving.sources import SHORT, Offer, Rewrite, Sources
from lemmacheck.theories.terms.algebra import marks_of
from lemmacheck.theories.terms.data import ONE, Atom, Mono, Poly

LINEAR = rule("linearity")


class Supply(Sources):
    def offers(self, mono: Mono, side: int, standard: bool) -> list[Offer]:
        """Facts in which the monomial has a coefficient of this sign. For side 0, only equations."""
        key = (mono, side, standard)
        if key not in self._offers:
            found = []
            sources = [self._multiples(mono, side, standard), self._lifted(mono, side, standard)]
            for source in sources if standard else [*sources, self._replacements(mono, side)]:
                try:
                    for offer in source:
                        found.append(offer)
                except Unsupported:
                    continue
            self._offers[key] = [offer for offer in found if offer.fact.poly]
        return self._offers[key]

    def _multiples(self, mono: Mono, side: int, standard: bool) -> Iterator[Offer]:
        for atom, e in (*mono.factors, *((letter, 1) for letter in mono.word)):
            for offer in self.facts(atom, standard):
                if standard and atom.op == "norm" and e == 2 and _has_odd_power(offer.fact.poly, atom):
                    continue
                reciprocal = atom.op == "group" and e > 0 and offer.fact.why is PLAIN
                if (side or offer.fact.relation == "=") and not reciprocal:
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
            for other in self.facts(atom):
                if other.fact.relation == "=" or min(len(other.fact.poly), len(offer.fact.poly)) > SHORT:
                    continue
                for term, d in other.fact.poly:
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
            if not direct and (atom.op in ("sum", "product", "mean", "sup", "max") or atom in self._derived):
                known = self.equations(atom)
                found = [Rewrite(atom.poly - fact.poly, fact.why) for fact in known if fact.defines is atom]
            for value, why in found:
                try:
                    yield Offer(Fact(poly - self.algebra.substitute(poly, {atom: value}), "=", why), 1)
                except Unsupported:
                    continue
        for fact in matrices.facts(self.knowledge, mono, side):
            yield Offer(fact, 1)

    def _lifted(self, mono: Mono, side: int, standard: bool) -> Iterator[Offer]:
        algebra = self.algebra
        for atom, put in algebra.openings(mono):
            opened = self.opened(mono, atom, put)
            if opened is None:
                continue
            term, close, monotone = opened
            if not standard:
                yield Offer(Fact(mono.poly - close(term), "=", LINEAR), 1)
            for part, c in term if len(term) == 1 else ():
                for offer in self.offers(part, side * monotone * (1 if c > 0 else -1), standard):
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


def _has_odd_power(poly: Poly, atom: Atom) -> bool:
    return any((atom, 1) in mono.factors for mono in poly.terms)
