"""The gradient of a polynomial in a vector: the vector whose product with h is the part linear in h."""

from lemmacheck.theories.terms.algebra import Algebra
from lemmacheck.theories.terms.arrays import spelled
from lemmacheck.theories.terms.data import Atom, Poly, total


def gradient(algebra: Algebra, body: Poly, var: Atom) -> Poly | None:
    """None unless the vector occurs only at the ends of inner products, which have whole exponents."""
    parts = []
    for mono, c in body:
        if mono.word:
            return None
        for atom, e in mono.factors:
            if var not in atom.inside:
                continue
            if atom.op == "norm" and atom.label == "2" and atom.body == var.poly and e > 0 and e % 2 == 0:
                parts.append(algebra.times(algebra.without(mono, atom, 2), var.poly).scaled(c * e))
                continue
            if atom.op != "dot" or not isinstance(e, int) or e < 0:
                return None
            first, rest = atom.args[0].only, algebra.letters(atom)
            if any(var in letter.inside and letter is not var for letter in (first, *rest[1:])):
                return None
            others = algebra.without(mono, atom, 1).scaled(c * e)
            if first is var:
                parts.append(algebra.times(others, spelled(rest[1:])))
            if rest[-1] is var:
                parts.append(algebra.times(others, algebra.transpose(spelled(rest[:-1]))))
    return total(parts)
