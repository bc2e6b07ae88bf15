"""Performance estimation: a bound on a few explicit gradient steps of a smooth convex function.

With the iterates written out, the goal is linear in the function's values and in the inner products of the
starting points and the gradients. For a function that is L-smooth and m-strongly convex, with 0 <= m < L,

    f(x) >= f(y) + <g(y), x - y> + |g(x) - g(y)|^2 / (2 L) + m L / (2 (L - m)) |x - y - (g(x) - g(y)) / L|^2

at any two points, and nothing else is true of finitely many points. So the goal, if it is true, is a
combination of these inequalities and of squares.
"""

from collections.abc import Hashable
from functools import cache
from itertools import combinations_with_replacement, permutations

from lemmacheck.formula.sorts import Kind
from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.proving.fact import Fact, Why
from lemmacheck.theories.proving.gram import certificates
from lemmacheck.theories.proving.knowledge import Knowledge
from lemmacheck.theories.proving.squares import SQUARES
from lemmacheck.theories.terms.data import HALF, ONE, ZERO, Atom, Poly, total

_INTERPOLATION = Why(names=frozenset({"interpolation of smooth convex functions"}))
_MOST_POINTS = 24


def by_interpolation(knowledge: Knowledge, goal: Poly) -> Why | None:
    """That the goal is not negative."""
    for event, why in list(knowledge.events.items()):
        if (event.op, event.label) == ("has", "smooth") and knowledge.has("convex", event.args[0]):
            function, smoothness = event.args
            if len(smoothness) == 1 and knowledge.positive(smoothness):
                return _Estimate(knowledge, function, smoothness, why).prove(goal)
    return None


class _Estimate:
    def __init__(self, knowledge: Knowledge, function: Poly, smoothness: Poly, why: Why) -> None:
        self.knowledge, self.algebra = knowledge, knowledge.algebra
        self.function, self.smoothness, self.why = function, smoothness, why | _INTERPOLATION
        self.gradient = self.algebra.atom("grad", (function,), kind="function").poly
        self.step = self.algebra.power(smoothness, -1)
        self.points: list[Poly] = []
        self._vectors: dict[Atom, Poly] = {}

    def prove(self, goal: Poly) -> Why | None:
        algebra = self.algebra
        goal = total(
            algebra.times(*(self._factor(atom, e) for atom, e in mono.factors)).scaled(c) for mono, c in goal
        )
        for fact in self.knowledge.facts:
            if fact.defines and fact.poly == fact.defines.poly:
                self._note(fact.defines)
        for point in self.points:  # it grows meanwhile
            self._written_out(point)
        gradients = [self._written_out(self._at(self.gradient, point)) for point in self.points]
        if len(self.points) < (3 if all(gradients) else 2):
            return None
        places = [self._written_out(point) for point in self.points]
        basis = self._basis([*places, *gradients])
        entries = {
            (i, j): algebra.times(self.smoothness, algebra.inner(basis[i], basis[j]))
            for i, j in combinations_with_replacement(range(len(basis)), 2)
        }
        values = [self._at(self.function, point) for point in self.points]
        present = {mono for poly in (*entries.values(), *values) for mono in poly.terms}
        scaled = (algebra.times(goal, scale) for scale in (ONE, self.smoothness, self.step))
        goal = next((poly.primitive for poly in scaled if present.issuperset(poly.terms)), ZERO)
        if not goal:
            return None
        weight = self._weight()

        @cache
        def inequality(i: int, j: int) -> Poly:
            move, change = places[i] - places[j], gradients[i] - gradients[j]
            rest = move - algebra.times(self.step, change)
            gap = values[i] - values[j] - algebra.inner(gradients[j], move)
            gap -= algebra.times(self.step, algebra.inner(change, change)).scaled(HALF)
            return gap - algebra.times(weight, algebra.inner(rest, rest)) if weight else gap

        # Most proofs compare a point only with the next one and with the minimiser.
        pairs = list(permutations(range(len(places)), 2))
        near = [(i, j) for i, j in pairs if abs(i - j) == 1 or not (gradients[i] and gradients[j])]
        for chosen in (near, pairs) if near != pairs else (pairs,):
            if self._is_combination(goal, [inequality(*pair) for pair in chosen], entries, len(basis)):
                return self.why | SQUARES
        return None

    def _is_combination(
        self, goal: Poly, facts: list[Poly], entries: dict[tuple[int, int], Poly], size: int
    ) -> bool:
        self.knowledge.budget.spend(200 + 6 * len(facts) + size**4 // 10)
        places: dict[Hashable, tuple[int, int]] = {next(iter(e.terms)): place for place, e in entries.items()}
        for weights, squares in certificates(goal, facts, places, size):
            parts = [fact.scaled(weight) for fact, weight in zip(facts, weights, strict=True)]
            for (i, j), entry in entries.items():
                share = sum(weight * z[i] * z[j] for weight, z in squares if z[i] and z[j])
                parts.append(entry.scaled(share * (1 if i == j else 2)))
            if min([*weights, *(weight for weight, _ in squares)]) >= 0 and total(parts) == goal:
                return True
        return False

    def _weight(self) -> Poly:
        """Of the last square, if m is a fixed fraction of L. With m = 0 the inequality holds as well."""
        for known in self.knowledge.properties("strongly convex", self.function):
            share = self.algebra.times(known.event.body, self.step).number
            if share is not None and 0 < share < 1:
                self.why |= known.why
                return self.smoothness.scaled(HALF * share / (1 - share))
        return ZERO

    def _basis(self, vectors: list[Poly]) -> list[Poly]:
        """The starting points, and the gradients over L."""
        atoms = dict.fromkeys(mono.word[0] for vector in vectors for mono in vector.terms)
        return [self.algebra.times(self.step if self._is_value(atom) else ONE, atom.poly) for atom in atoms]

    def _at(self, function: Poly, point: Poly) -> Poly:
        kind: Kind = "vector" if function == self.gradient else "scalar"
        return self.algebra.atom("at", (function, point), kind=kind).poly

    def _is_value(self, atom: Atom) -> bool:
        return atom.op == "at" and len(atom.args) == 2 and atom.args[0] in (self.function, self.gradient)

    def _note(self, atom: Atom) -> None:
        if self._is_value(atom) and atom.body not in self.points:
            if atom.body.kind != "vector" or atom.bound or len(self.points) == _MOST_POINTS:
                raise Unsupported
            self.points.append(atom.body)

    def _factor(self, atom: Atom, exponent: object) -> Poly:
        if atom.op == "dot" and exponent == 1:
            return self.algebra.inner(*map(self._written_out, atom.args))
        if (atom.op, atom.label, atom.body.kind if atom.args else "", exponent) == ("norm", "2", "vector", 2):
            vector = self._written_out(atom.body)
            return self.algebra.inner(vector, vector)
        if not isinstance(exponent, int) or not (self._is_value(atom) or atom in self.smoothness.atoms):
            raise Unsupported
        self._note(atom)
        return self.algebra.monomial({atom: exponent})

    def _written_out(self, vector: Poly) -> Poly:
        """With the definitions put in, but not inside the arguments of the function."""
        if any(len(mono.word) != 1 or mono.kind != "vector" for mono in vector.terms):
            raise Unsupported
        return total(
            self.algebra.times(Poly({mono._replace(word=()): c}), self._letter(mono.word[0]))
            for mono, c in vector
        )

    def _letter(self, atom: Atom) -> Poly:
        if atom not in self._vectors:
            self._vectors[atom] = atom.poly
            self._note(atom)
            if len(self._vectors) > 3 * _MOST_POINTS:
                raise Unsupported
            facts = (fact for fact in self.knowledge.about(atom) if isinstance(fact, Fact))
            if fact := next((fact for fact in facts if fact.defines is atom), None):
                self.why |= fact.why
                self._vectors[atom] = self._written_out(atom.poly - fact.poly)
        return self._vectors[atom]
