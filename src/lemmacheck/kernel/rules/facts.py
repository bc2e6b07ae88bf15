"""Instances of the library's facts, at values that are defined."""

from collections.abc import Sequence
from functools import cache

from lemmacheck.formula.read import parse_claim
from lemmacheck.kernel.rules.rule import DEFINED, TEXT, C, Goals, check, rule
from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.core import Term
from lemmacheck.kernel.terms.logic import all_of, integer
from lemmacheck.kernel.terms.work import Meter
from lemmacheck.kernel.translate import Translator
from lemmacheck.library import elementary, table

FACTS = {fact.name: fact for fact in (*elementary.FACTS, *table.FACTS)}


@cache
def _translated(name: str) -> tuple[Term, Term, list[Term]]:
    claim = parse_claim(FACTS[name].formula, FACTS[name].given)
    translator = Translator(claim, Meter(10_000))
    letters = [translator.scope[letter] for letter in FACTS[name].letters]
    formula = translator.prop(claim.conclusion, translator.scope).term
    return all_of(*map(translator.met, claim.given)), formula, letters


def instance(name: str, values: Sequence[Term]) -> tuple[Term, Term]:
    """A condition, and a formula that is defined and true wherever the condition holds."""
    check(name in FACTS and len(values) == len(FACTS[name].letters), "there is no such fact")
    given, formula, letters = _translated(name)
    meanings = dict(zip(letters, values, strict=True))
    whole = [integer(value) for letter, value in meanings.items() if letter.integer]
    return all_of(*whole, subs(given, meanings)), subs(formula, meanings)


@rule(TEXT, [DEFINED])
def citing(goal: Term, ctx: C, name: str, values: tuple[Term, ...]) -> Goals[C]:
    """An instance may be assumed, once its condition is shown."""
    condition, formula = instance(name, values)
    return [(condition, ctx), (goal, ctx.assuming(formula))]
