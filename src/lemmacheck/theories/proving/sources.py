"""What is known of one atom: from the hypotheses, from the rules of its theory, and from the library.

Definitions are kept as equations and put in only on demand, so that both forms of a term stay within reach.
"""

from typing import NamedTuple

from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.proving import chance, extrema, integrals, spectra, sums
from lemmacheck.theories.proving.fact import PLAIN, Fact, Why
from lemmacheck.theories.proving.knowledge import Knowledge
from lemmacheck.theories.proving.library import Library
from lemmacheck.theories.terms.data import HALF, ONE, Atom, Mono, Poly, everywhere

SHORT = 3
_MOST_UNFOLDINGS = 24


class Offer(NamedTuple):
    """A fact, and how far afield it leads."""

    fact: Fact
    cost: int


class Rewrite(NamedTuple):
    value: Poly
    why: Why


class Sources:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge, self.algebra, self.library = knowledge, knowledge.algebra, Library(knowledge)
        self.written: set[Atom] | None = None  # in a review, the terms from which unfolding may not stray far
        self.closely = False  # whether it may not leave them at all
        self._derived: dict[Atom, list[Fact]] = {}
        self._written: dict[Atom, list[Atom]] = {}
        self._facts: dict[tuple[Atom, bool], list[Offer]] = {}
        self._rewrites: dict[Atom, list[Rewrite]] = {}
        self._offers: dict[tuple[Mono, int, bool], list[Offer]] = {}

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
        """The terms into which a squared norm or an inner product expands call up its library entries."""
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
                    if self._strays(atom, value):
                        continue
                    kin = [a for a in everywhere([value]) if a.op == "symbol" and a.label == atom.label]
                    if all(a in self.knowledge.seen for a in kin) or atom in self.knowledge.seen:
                        found.append(Rewrite(value, fact.why))
            self._rewrites[atom] = found
        return self._rewrites[atom]

    def _strays(self, atom: Atom, value: Poly) -> bool:
        if self.written is None or atom.op == "call":
            return False
        new = [a for a in value.inside if a not in self.written and not a.bound]
        if self.closely:
            return any(a.op not in ("dot", "norm", "surd", "transpose") for a in new)
        return atom not in self.written and any(
            a.op == "symbol" and a.args not in ((), atom.args) for a in new
        )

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
        if len(fact.poly) > SHORT or fact.poly.kind != "scalar":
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

    def facts(self, atom: Atom, standard: bool = False) -> list[Offer]:
        """Either what the hypotheses and the rules say of an atom, or what the library says."""
        key = (atom, standard)
        if key not in self._facts:
            self._facts[key] = self._standard(atom) if standard else self._stated(atom)
        return self._facts[key]

    def equations(self, atom: Atom) -> list[Fact]:
        return [offer.fact for offer in self.facts(atom) if offer.fact.relation == "="]

    def _stated(self, atom: Atom) -> list[Offer]:
        found = [fact for fact in self.knowledge.about(atom) if isinstance(fact, Fact)]
        for part in (atom, *(part for arg in atom.args for part in arg.atoms)):
            if part.op == "at":
                found += [fact for fact in self.library.facts(part) if fact.poly.bound <= atom.bound]
        found += [square for fact in found if (square := self.squared(fact))]
        found += self._derived.get(atom, [])
        if atom.op == "group":
            below = self.algebra.monomial({atom: -1})
            found.append(Fact(self.algebra.times(atom.body, below) - ONE, "="))
        found += sums.facts(self.knowledge, atom) + chance.facts(self.knowledge, atom) + spectra.lengths(atom)
        found += self._folded(atom, found) if atom.op == "at" and len(atom.body) > 1 else []
        found += extrema.facts(self.knowledge, atom)
        return [Offer(fact, 1) for fact in dict.fromkeys(found)]

    def _folded(self, atom: Atom, facts: list[Fact]) -> list[Fact]:
        """A function's value at a term that is the definition of a letter."""
        return [
            Fact(atom.poly - self.algebra.rebuilt(atom, [*atom.args[:-1], fact.defines.poly]), "=", fact.why)
            for fact in facts
            if fact.defines and fact.defines.poly - fact.poly == atom.body
        ]

    def _standard(self, atom: Atom) -> list[Offer]:
        """An instance costs more for each term in it that occurs nowhere."""
        found = spectra.facts(self.knowledge, atom) + integrals.facts(self.knowledge, atom)
        if self.algebra.review and not self._occurs(atom):
            return []
        for anchor in [atom] * (atom.op != "at") + self._written.get(atom, []):
            found += self.library.facts(anchor)
        found += [square for fact in found if (square := self.squared(fact))]
        offers = []
        for fact in dict.fromkeys(found):
            new = [a for a in fact.poly.atoms if a is not atom and not self._occurs(a)]
            offers.append(Offer(fact, 1 + min(len(new), 2)))
        return offers

    def _occurs(self, atom: Atom) -> bool:
        if atom.op == "dot" or (atom.op == "norm" and atom.label == "2" and atom.body.atom):
            return True
        return atom in self.knowledge.seen or atom.op in ("surd", "group")
