"""Prove a claim: that its conclusion is defined, and true, at every point that meets its hypotheses.

A proof says nothing of whether any point meets them; `prove_contradiction` may show that none does.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from flint import ctx as flint_ctx

from lemmacheck.formula.claim import Claim
from lemmacheck.kernel.claim import PRECISION, hypotheses, obligations
from lemmacheck.kernel.terms.core import Term
from lemmacheck.kernel.terms.logic import FALSE
from lemmacheck.kernel.translate import Translator
from lemmacheck.prover.budget import Budget
from lemmacheck.prover.context import Context, ProofSearch
from lemmacheck.prover.proof import Proof
from lemmacheck.prover.search import TOOLS
from lemmacheck.prover.squares.method import by_squares

T = TypeVar("T")
#: The rounds of the search: how many derivatives and detours may be nested, and the share of the budget.
_ROUNDS = ((3, 1, 0.12), (4, 2, 0.3), (6, 2, 0.45), (7, 3, 0.6), (9, 6, 1.0))


def new_search(claim: Claim, budget: Budget, table: bool) -> ProofSearch:
    """`table` allows the facts on special functions."""
    return ProofSearch(budget, TOOLS, table, claim.functions)


def prove_claim(claim: Claim, budget: Budget, table: bool = True) -> Proof | None:
    """A proof, or None if none was found within the budget."""
    return prove_by(new_search(claim, budget, table), claim)


def prove_by(search: ProofSearch, claim: Claim, thorough: bool = False) -> Proof | None:
    """The same, by a search that the caller keeps, because it holds what a certificate is made from.

    A `thorough` one, for a hard claim, tries sums of squares first, on steps of their own; and it does more
    with equations among the hypotheses.
    """
    search.thorough = thorough

    def work(translator: Translator, ctx: Context) -> Proof | None:
        proofs = []
        for goal, inner, is_domain in obligations(claim, translator, ctx):
            proof = search.budget.beside(partial(by_squares, goal, inner)) if thorough else None
            proof = proof or _deepening(goal, inner)
            if proof is None:
                return None
            proofs.append(
                Proof("definedness", "every expression is defined", (proof,)) if is_domain else proof
            )
        *others, last = proofs
        if len(others) == 1 and others[0].method == "definedness":
            return Proof(last.method, last.text, (*last.parts, *others), last.cites)
        return Proof("conjunction", "each part holds", tuple(proofs)) if others else last

    return _run(claim, search, work)


def prove_contradiction(claim: Claim, budget: Budget, table: bool = True) -> Proof | None:
    """A proof that no point meets the hypotheses."""
    return contradict_by(new_search(claim, budget, table), claim)


def contradict_by(search: ProofSearch, claim: Claim) -> Proof | None:
    return _run(claim, search, lambda _, ctx: _deepening(FALSE, ctx))


def _run(
    claim: Claim, search: ProofSearch, work: Callable[[Translator, Context], Proof | None]
) -> Proof | None:
    notes: list[Proof] = []
    proof = _given(claim, search, work, notes)
    return proof and Proof(proof.method, proof.text, (*proof.parts, *notes), proof.cites)


def given_hypotheses(
    claim: Claim,
    budget: Budget,
    table: bool,
    work: Callable[[Translator, Context], T | None],
    notes: list[Proof],
) -> T | None:
    """Do the work in the context of the claim's hypotheses. `notes` gains the proofs on which that rests."""
    return _given(claim, new_search(claim, budget, table), work, notes)


def _given(
    claim: Claim, search: ProofSearch, work: Callable[[Translator, Context], T | None], notes: list[Proof]
) -> T | None:
    def shown(hypothesis: Term, condition: Term, ctx: Context) -> bool:
        if proof := ctx.show(condition, 0.1):
            notes.append(Proof("definedness", ("the hypothesis ", hypothesis, " is defined"), (proof,)))
        return proof is not None

    def simplify(fact: Term, ctx: Context) -> Term | None:
        return search.budget.attempt(lambda: ctx.simplify(fact, notes), 0.1)

    def start() -> T | None:
        translator = Translator(claim, search.budget)
        return work(translator, hypotheses(claim, translator, Context(search), shown, simplify))

    try:
        with flint_ctx.workprec(PRECISION):
            return search.budget.attempt(start)
    except RecursionError:
        return None


def _deepening(goal: Term, ctx: Context) -> Proof | None:
    """Short proofs are looked for first."""
    search = ctx.search
    for search.slopes, search.detours, share in _ROUNDS:
        search.cut = False
        allowed = ctx.budget.spent + share * ctx.budget.left
        proof = ctx.show(goal, share)
        if proof is not None or not (search.cut or ctx.budget.spent > allowed / 4):
            return proof
    return None
