"""A quick look for a goal that cannot be proved. It only saves work: a wrong guess loses a proof.

Such a goal has a letter in just one term, of which no hypothesis says more than its sign. The letter can
then be chosen to break the relation, unless its term is bounded on the side that matters.
"""

from collections import Counter

from lemmacheck.theories.proving.goal import Goal
from lemmacheck.theories.proving.knowledge import Knowledge
from lemmacheck.theories.terms.data import Atom, Poly, everywhere

_LEAVES = ("symbol", "node", "unique")
_UNBOUNDED = (
    "sum",
    "integral",
    "mean",
    "dot",
    "norm",
    "abs",
    "at",
    "entry",
    "transpose",
    "trace",
    "max",
    "sup",
)


def _name(atom: Atom) -> object:
    return getattr(atom.label, "name", atom.label)


def names(*polys: Poly) -> set[object]:
    return {_name(atom) for atom in everywhere(polys) if atom.op in _LEAVES}


def described(event: Poly) -> set[object]:
    """The letters of which a hypothesis says more than a sign or a sort."""
    atom = event.atom
    if atom and atom.op in ("all", "and"):
        return set().union(*map(described, atom.args[-1:] if atom.op == "all" else atom.args))
    if atom and atom.op in (">=", ">") and atom.body.atom and atom.body.only.op in _LEAVES:
        return set()
    if (
        atom
        and atom.op == "has"
        and atom.label in ("scalar", "vector", "matrix", "function", "random", "set")
    ):
        return set()
    return names(event)


def _free(atom: Atom, bounded_too: bool) -> set[object]:
    """The letters by which the atom can be changed, or made as large as one likes."""
    if atom.op in _LEAVES:
        return {_name(atom)}
    if atom.op == "at":
        return _free(atom.args[0].only, bounded_too) if atom.args[0].atom else set()
    if atom.op == "indicator" or not (bounded_too or atom.op in (*_UNBOUNDED, "grad", "group")):
        return set()
    args = atom.args if atom.op == "dot" else atom.args[:1] if atom.op == "entry" else atom.args[-1:]
    powers = [
        pair for arg in args for mono in arg.terms for pair in (*mono.factors, *((a, 1) for a in mono.word))
    ]
    return set().union(*(_free(part, bounded_too) for part, e in powers if e > 0 and part.op != "bound"))


def is_hopeless(knowledge: Knowledge, goal: Goal, stated: set[object]) -> bool:
    spoken = stated | names(*(fact.poly for fact in goal.local))
    counts = Counter(name for mono in goal.poly.terms for name in names(mono.poly))
    for mono, c in goal.poly:
        if goal.relation != "=" and knowledge.sign_of_mono(mono) * c > 0:
            continue
        for atom, e in (*mono.factors, *((letter, 1) for letter in mono.word)):
            others = names(*(a.poly for a in mono.atoms if a is not atom))
            free = _free(atom, goal.relation == "=") if e > 0 else set()
            if any(counts[name] == 1 for name in free - spoken - others) and len(mono.atoms) <= 3:
                return True
    return False
