"""The extreme eigenvalues of a symmetric matrix, as the extreme values of its quadratic form.

Each is reached at some unit vector, and bounds the form at the unit vectors of all the others. Weyl's
inequalities and the monotonicity of eigenvalues are combinations of these facts.
"""

from lemmacheck.theories.proving.fact import Fact, Why
from lemmacheck.theories.proving.knowledge import Knowledge
from lemmacheck.theories.terms.data import ONE, Atom, Poly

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
