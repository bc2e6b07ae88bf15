"""Prove a claim: that its conclusion is defined, and true, at every point that meets its hypotheses.

A proof says nothing of whether any point meets them; `prove_contradiction` may show that none does.
"""

from collections.abc import Callable
from typing import TypeVar

from flint import ctx as flint_ctx

from lemmacheck.formula import tree
from lemmacheck.formula.claim import Claim
from lemmacheck.kernel.terms.core import Term
from lemmacheck.kernel.terms.logic import FALSE, TRUE, conjuncts
from lemmacheck.kernel.translate import Translator
from lemmacheck.prover.budget import Budget
from lemmacheck.prover.context import Context, ProofSearch
from lemmacheck.prover.proof import Proof
from lemmacheck.prover.search import TOOLS

T = TypeVar("T")
_PRECISION = 96
#: The rounds of the search: how many derivatives and detours may be nested, and the share of the budget.
_ROUNDS = ((3, 1, 0.12), (4, 2, 0.3), (6, 2, 0.45), (7, 3, 0.6), (9, 6, 1.0))


def prove_claim(claim: Claim, budget: Budget, table: bool = True) -> Proof | None:
    """A proof, or None if none was found within the budget. `table` allows the facts on special functions."""

    def work(translator: Translator, ctx: Context) -> Proof | None:
        proofs = []
        for link in tree.conjuncts(claim.conclusion):
            formula, domain = translator.prop(link, translator.scope)
            if domain != TRUE:
                defined = _deepening(domain, ctx)
                if defined is None:
                    return None
                proofs.append(Proof("definedness", "every expression is defined", (defined,)))
                ctx = ctx.assuming(*[part for part in _simple(domain) if not ctx.plainly(part)])
            proof = _deepening(formula, ctx)
            if proof is None:
                return None
            proofs.append(proof)
        *others, last = proofs
        if len(others) == 1 and others[0].method == "definedness":
            return Proof(last.method, last.text, (*last.parts, *others), last.cites)
        return Proof("conjunction", "each part holds", tuple(proofs)) if others else last

    return _run(claim, budget, table, work)


def prove_contradiction(claim: Claim, budget: Budget, table: bool = True) -> Proof | None:
    """A proof that no point meets the hypotheses."""
    return _run(claim, budget, table, lambda _, ctx: _deepening(FALSE, ctx))


def _run(
    claim: Claim, budget: Budget, table: bool, work: Callable[[Translator, Context], Proof | None]
) -> Proof | None:
    notes: list[Proof] = []
    proof = given_hypotheses(claim, budget, table, work, notes)
    return proof and Proof(proof.method, proof.text, (*proof.parts, *notes), proof.cites)


def given_hypotheses(
    claim: Claim,
    budget: Budget,
    table: bool,
    work: Callable[[Translator, Context], T | None],
    notes: list[Proof],
) -> T | None:
    """Do the work in the context of the claim's hypotheses. `notes` gains the proofs on which that rests."""

    def start() -> T | None:
        translator = Translator(claim, budget)
        ctx = _hypotheses(
            claim, translator, Context(ProofSearch(budget, TOOLS, table, claim.functions)), notes
        )
        return work(translator, ctx)

    try:
        with flint_ctx.workprec(_PRECISION):
            return budget.attempt(start)
    except RecursionError:
        return None


def _hypotheses(claim: Claim, translator: Translator, ctx: Context, notes: list[Proof]) -> Context:
    """A context that holds every point that meets the hypotheses.

    A hypothesis with a derivative is used only if the others show that our rules give that derivative.
    """
    postponed = []
    for prop in claim.hypotheses:
        before = translator.derivatives
        fact = ctx.budget.attempt(lambda: translator.met(prop))  # noqa: B023
        if fact is not None and translator.derivatives == before:
            ctx = ctx.assuming(fact)
        elif fact is not None:
            postponed.append(translator.prop(prop, translator.scope))
    for formula, domain in postponed:
        if (proof := ctx.show(domain, 0.1)) is not None:
            ctx = ctx.assuming(formula)
            notes.append(Proof("definedness", ("the hypothesis ", formula, " is defined"), (proof,)))
    simpler = []
    for fact in reversed(ctx.facts):
        others = ctx.having(other for other in ctx.facts if other != fact)
        if fact.op in ("or", "!=") and others.plainly(fact):  # as most conditions for definedness are
            ctx = others
            continue
        simpler.append(ctx.budget.attempt(lambda: others.simplify(fact, notes), 0.1))  # noqa: B023
    return ctx.assuming(*filter(None, simpler))


def _simple(domain: Term) -> list[Term]:
    """The comparisons among the conditions, which are worth remembering once they are proved."""
    return [part for part in conjuncts(domain) if part.op in (">", ">=", "!=")]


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
