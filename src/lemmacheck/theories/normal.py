"""Compare two expressions by their normal forms, with no hypotheses, wherever both are defined."""

from lemmacheck.formula import tree as t
from lemmacheck.formula.sorts import Sorts
from lemmacheck.prover.budget import Budget, Exhausted, Unsupported
from lemmacheck.theories.proving.knowledge import Knowledge
from lemmacheck.theories.terms.data import Poly
from lemmacheck.theories.terms.letters import Letters
from lemmacheck.theories.terms.translate import Translator
from lemmacheck.theories.terms.trees import Trees

_TOO_HARD = (Exhausted, Unsupported, RecursionError)


def _translated(a: t.Expr, b: t.Expr, sorts: Sorts) -> tuple[Translator, Poly, Poly]:
    letters = Letters((t.Compare("=", a, b),), sorts, review=True)
    translator = Translator(Knowledge(Budget(0.05), letters, review=True).algebra, letters)
    return translator, translator.term(a, {}), translator.term(b, {})


def _trees(a: t.Expr, b: t.Expr) -> Trees:
    return Trees(frozenset(t.free_variables(a, b)))


def same(a: t.Expr, b: t.Expr, sorts: Sorts) -> bool:
    """Whether the two are seen to be equal. False does not show that they differ."""
    try:
        translator, left, right = _translated(a, b, sorts)
        return translator.algebra.vanishes(left - right)
    except _TOO_HARD:
        return False


def unshared(a: t.Expr, b: t.Expr, sorts: Sorts) -> tuple[tuple[t.Expr, ...], tuple[t.Expr, ...]]:
    """The terms of each normal form that the other does not have with the same coefficient."""
    try:
        translator, left, right = _translated(a, b, sorts)
        if translator.algebra.vanishes(left - right):
            return (), ()
    except _TOO_HARD:
        return (a,), (b,)
    trees = _trees(a, b)

    def only_in(one: Poly, other: Poly) -> tuple[t.Expr, ...]:
        return tuple(trees.expr(Poly({mono: c})) for mono, c in one if other.terms.get(mono) != c)

    return only_in(left, right), only_in(right, left)


def difference(a: t.Expr, b: t.Expr, sorts: Sorts) -> t.Expr:
    """a - b with like terms collected, or as it stands if it has no normal form."""
    try:
        translator, left, right = _translated(a, b, sorts)
        gap = left - right
        return t.number(0) if translator.algebra.vanishes(gap) else _trees(a, b).expr(gap)
    except _TOO_HARD:
        return t.Binary("-", a, b)
