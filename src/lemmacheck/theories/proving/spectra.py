"""The extreme eigenvalues of a symmetric matrix, as the extreme values of its quadratic form.

Each is reached at some unit vector, and bounds the form at the unit vectors of all the others. Weyl's
inequalities and the monotonicity of eigenvalues are combinations of these facts. A goal in rational functions
of one symmetric matrix is a goal about one of its eigenvalues.
"""

from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.proving.fact import Fact, Why
from lemmacheck.theories.proving.goal import Goal
from lemmacheck.theories.proving.knowledge import Knowledge
from lemmacheck.theories.terms.arrays import Word, spelled
from lemmacheck.theories.terms.data import ONE, Atom, Mono, Poly, everywhere, total

RAYLEIGH = Why(names=frozenset({"Rayleigh quotient"}))
_SIDES = {"lambda_max": 1, "lambda_min": -1}


def facts(knowledge: Knowledge, atom: Atom) -> list[Fact]:
    algebra = knowledge.algebra
    if not _is_spectral(knowledge, atom):
        return []
    found = []
    others = [
        a for a in knowledge.seen if a is not atom and a.bound <= atom.bound and _is_spectral(knowledge, a)
    ]
    for other in [atom, *others[:5]]:
        for op in _SIDES if other.op == "norm" else (other.op,):
            extreme = algebra.atom(op, (other.body,))
            unit = algebra.atom("eigenvector", (extreme.poly,), kind="vector").poly
            form = algebra.times(algebra.transpose(unit), atom.body, unit)
            if extreme is atom:
                found.append(Fact(atom.poly - form, "=", RAYLEIGH))
            elif atom.op == "norm":
                found += [Fact(atom.poly - form, ">=", RAYLEIGH), Fact(atom.poly + form, ">=", RAYLEIGH)]
            else:
                found.append(Fact((atom.poly - form).scaled(_SIDES[atom.op]), ">=", RAYLEIGH))
    return [fact._replace(poly=_unit_lengths(knowledge, fact.poly)) for fact in found]


def lengths(atom: Atom) -> list[Fact]:
    if atom.op == "norm" and atom.label == "2" and atom.body.atom and atom.body.only.op == "eigenvector":
        return [Fact(atom.poly - ONE, "=", RAYLEIGH, atom)]
    return []


def _unit_lengths(knowledge: Knowledge, poly: Poly) -> Poly:
    return knowledge.algebra.substitute(poly, {atom: ONE for atom in poly.atoms if lengths(atom)})


def _is_spectral(knowledge: Knowledge, atom: Atom) -> bool:
    if atom.op not in _SIDES and (atom.op, atom.label) != ("norm", "operator"):
        return False
    return atom.body.kind == "matrix" and knowledge.algebra.transpose(atom.body) == atom.body


def by_one_eigenvalue(knowledge: Knowledge, goal: Goal) -> Goal | None:
    """x^T q(H) x is a sum of q(eigenvalue) times squares, and the norm of q(H) is |q| at an eigenvalue."""
    letters = [a for a in everywhere([goal.poly]) if a.kind == "matrix" and a.op != "identity"]
    if goal.relation == "=" or not letters:
        return None
    algebra = knowledge.algebra
    sums = [
        a.body - Poly({m: c for m, c in a.body if m.word == (algebra.identity.only,)})
        for a in letters
        if a.op == "inverse"
    ]
    for matrix in dict.fromkeys([*(a.poly for a in letters if a.op not in ("inverse", "transpose")), *sums]):
        if matrix and algebra.transpose(matrix) == matrix:
            spectrum = _Spectrum(knowledge, matrix)
            try:
                return goal.simpler(spectrum.of_goal(goal), None, *spectrum.bounds())
            except Unsupported:
                continue
    return None


class _Spectrum:
    def __init__(self, knowledge: Knowledge, matrix: Poly) -> None:
        self.knowledge, self.algebra, self.matrix = knowledge, knowledge.algebra, matrix
        self.value = self.algebra.unique().poly

    def image(self, poly: Poly) -> Poly:
        """The number that a function of the matrix is on the eigenvector."""
        algebra, (lead, c) = self.algebra, max(self.matrix)
        if not self.matrix.atom and (mono := next((m for m in poly.terms if m == lead), None)):
            share = algebra.power(Poly({Mono(): c}), -1).scaled(poly.terms[mono])
            return algebra.times(share, self.value) + self._terms(poly - algebra.times(share, self.matrix))
        return self._terms(poly)

    def _terms(self, poly: Poly) -> Poly:
        if poly and poly.kind != "matrix":
            raise Unsupported
        return total(self.algebra.times(Poly({Mono(m.factors): c}), self._word(m.word)) for m, c in poly)

    def _word(self, word: Word) -> Poly:
        numbers = []
        for letter in word:
            if letter.poly == self.matrix:
                numbers.append(self.value)
            elif letter.op == "inverse":
                numbers.append(self.algebra.power(self.image(letter.body), -1))
            elif letter.op != "identity":
                raise Unsupported
        return self.algebra.times(*numbers)

    def of_goal(self, goal: Goal) -> Poly:
        algebra, poly = self.algebra, goal.poly
        for atom in poly.atoms:
            if _is_spectral(self.knowledge, atom) and atom.body != self.matrix:
                value = self.image(atom.body)
                value = algebra.absolute(value) if atom.op == "norm" else value
                terms = [(dict(m.factors), c) for m, c in poly]
                return total(
                    algebra.times(
                        algebra.monomial({**powers, atom: 0}), algebra.power(value, powers.get(atom, 0))
                    ).scaled(c)
                    for powers, c in terms
                )
        vector = next((atom.args[0] for atom in poly.atoms if atom.op == "dot"), None)
        if vector is None or goal.relation != ">=":
            raise Unsupported
        return total(self._form(mono, vector).scaled(c) for mono, c in poly)

    def _form(self, mono: Mono, vector: Poly) -> Poly:
        algebra = self.algebra
        for atom, e in mono.factors:
            if atom.op == "dot" and e == 1 and atom.args[0] == vector:
                word = algebra.letters(atom)
                if spelled(word[-1:]) == vector:
                    return algebra.times(algebra.without(mono, atom, 1), self.image(spelled(word[1:-1])))
            if (atom.op, atom.label, atom.args, e) == ("norm", "2", (vector,), 2):
                return algebra.without(mono, atom, 2)
        raise Unsupported

    def bounds(self) -> list[Fact]:
        found = []
        if level := self.knowledge.definiteness(self.matrix):
            found.append(Fact(self.value, ">" if level == 2 else ">="))
        for gap, level, why in (order for atom in self.matrix.atoms for order in self.knowledge.orders(atom)):
            try:
                found.append(Fact(self.image(gap), ">" if level == 2 else ">=", why))
            except Unsupported:
                continue
        for atom in self.knowledge.seen:
            if _is_spectral(self.knowledge, atom) and atom.body == self.matrix:
                found.append(Fact((atom.poly - self.value).scaled(_SIDES.get(atom.op, 1)), ">="))
                found += [Fact(atom.poly + self.value, ">=")] * (atom.op == "norm")
        return found
