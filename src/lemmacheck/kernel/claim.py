"""From a claim to goals: each link of the conclusion is defined, and true, in the context of the hypotheses.

The search and the replay both start here, so that they meet the same goals.
"""

from collections.abc import Callable, Iterator

from lemmacheck.formula import tree
from lemmacheck.formula.claim import Claim
from lemmacheck.kernel.rules.rule import C
from lemmacheck.kernel.terms.core import Term
from lemmacheck.kernel.terms.logic import TRUE, conjuncts
from lemmacheck.kernel.translate import Translator

PRECISION = 96  # bits


def hypotheses(
    claim: Claim,
    translator: Translator,
    ctx: C,
    shown: Callable[[Term, Term, C], bool],
    simplify: Callable[[Term, C], Term | None],
) -> C:
    """A context that holds every point that meets the hypotheses. To leave one out only adds points.

    A hypothesis with a derivative is used only if the others show that our rules give that derivative:
    `shown` is asked, with the hypothesis and that condition.
    """
    postponed = []
    for prop in claim.hypotheses:
        before = translator.derivatives
        fact = translator.met_if_small(prop)
        if fact is not None and translator.derivatives == before:
            ctx = ctx.assuming(fact)
        elif fact is not None:
            postponed.append(translator.prop(prop, translator.scope))
    for formula, domain in postponed:
        if shown(formula, domain, ctx):
            ctx = ctx.assuming(formula)
    simpler = []
    for fact in reversed(ctx.facts):
        others = ctx.having(other for other in ctx.facts if other != fact)
        if fact.op in ("or", "!=") and others.plainly(fact):  # as most conditions for definedness are
            ctx = others
        else:
            simpler.append(simplify(fact, others))
    return ctx.assuming(*filter(None, simpler))


def obligations(claim: Claim, translator: Translator, ctx: C) -> Iterator[tuple[Term, C, bool]]:
    """The goals in order, each of which may use the earlier ones, and whether it is one of definedness."""
    for link in tree.conjuncts(claim.conclusion):
        formula, domain = translator.prop(link, translator.scope)
        if domain != TRUE:
            yield domain, ctx, True
            comparisons = [part for part in conjuncts(domain) if part.op in (">", ">=", "!=")]
            ctx = ctx.assuming(*[part for part in comparisons if not ctx.plainly(part)])
        yield formula, ctx, False
