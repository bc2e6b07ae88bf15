"""Hand a goal to the scalar prover, with a variable for each atom that it does not know.

A relation that holds for all values of the variables holds for the atoms. The bound variables of a goal are
variables too, and their ranges are among the facts.
"""

from collections.abc import Iterable, Sequence

from lemmacheck.formula import tree as t
from lemmacheck.formula.claim import Claim, Function
from lemmacheck.prover.engine import prove_claim
from lemmacheck.theories.proving.fact import PLAIN, Fact, Relation, Why
from lemmacheck.theories.proving.knowledge import Knowledge
from lemmacheck.theories.terms.algebra import is_finite
from lemmacheck.theories.terms.data import Atom, Poly
from lemmacheck.theories.terms.trees import Trees

_KNOWN = ("group", "surd", "pi", "infinity", "log", "exp", "abs", "greatest", "power", "call")
_SIGNS: dict[int, t.Relation] = {2: ">", 1: ">=", -1: "<=", -2: "<"}


def is_known(atom: Atom, series: set[Atom]) -> bool:
    """Whether the scalar prover can take the atom apart."""
    if atom.op in ("sum", "product", "integral"):
        written = is_finite(atom.var.domain) or (
            atom in series and atom.var.domain.op in ("range", "segment")
        )
        inner = leaves([atom.body], series)
        return written and all(leaf is atom.var or atom.var not in leaf.inside for leaf in inner)
    return atom.op in _KNOWN


def leaves(polys: Iterable[Poly], series: set[Atom]) -> list[Atom]:
    """The atoms that become variables."""
    found: list[Atom] = []
    for atom in (atom for poly in polys for atom in poly.atoms):
        if not is_known(atom, series):
            found.append(atom)
        elif atom.op in ("sum", "product", "integral"):
            found += [
                leaf for leaf in leaves([atom.body, *atom.var.domain.args], series) if leaf is not atom.var
            ]
        else:
            found += leaves(atom.args, series)
    return list(dict.fromkeys(found))


class Lowering:
    def __init__(self, knowledge: Knowledge, functions: Sequence[Function], table: bool) -> None:
        self.knowledge, self.functions, self.table = knowledge, tuple(functions), table

    def prove(self, goal: Poly, relation: Relation, facts: Sequence[Fact]) -> Why | None:
        knowledge = self.knowledge
        atoms = leaves([goal, *(fact.poly for fact in facts)], knowledge.series)
        names: dict[Atom, t.Expr] = {}
        for atom in atoms:
            name = getattr(atom.label, "name", None) if atom.op == "symbol" and not atom.args else None
            names[atom] = t.Var(name or f"u_{len(names) + 1}'")
        trees = Trees(frozenset(t.free_variables(*names.values())), names.get)
        trees.names.update((atom, t.free_variables(var)[0]) for atom, var in names.items())
        given: list[t.Prop] = []
        for atom in atoms:
            if knowledge.integer(atom.poly):
                given.append(t.Member(names[atom], "Z"))
            if sign := knowledge.sign_of_atom(atom):
                given.append(t.Compare(_SIGNS[sign], names[atom], t.number(0)))
        given += [trees.compared(fact.relation, fact.poly) for fact in facts]
        given += self._domains(goal, trees)
        claim = Claim(trees.compared(relation, goal), tuple(dict.fromkeys(given)), self.functions)
        proof = prove_claim(claim, knowledge.budget, self.table)
        if proof is None:
            return None
        why = PLAIN
        for fact in facts:
            why |= fact.why
        return why | Why(goals=((claim, proof),))

    def _domains(self, goal: Poly, trees: Trees) -> list[t.Prop]:
        """The goal is defined, which says something of its denominators, roots and logarithms."""
        found: list[t.Prop] = []
        for atom, e in dict.fromkeys(pair for mono in goal.terms for pair in mono.factors):
            if not isinstance(e, int):
                found.append(t.Compare(">" if e < 0 else ">=", trees.atom(atom), t.number(0)))
            elif e < 0:
                found.append(t.Compare("!=", trees.atom(atom), t.number(0)))
            if atom.op == "log":
                found.append(t.Compare(">", trees.expr(atom.body), t.number(0)))
            if atom.op in ("log", "group", "exp", "abs"):
                found += self._domains(atom.body, trees)
        return [prop for prop in found if t.free_variables(prop)]
