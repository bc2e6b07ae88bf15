"""Each rule proves a true goal, and does not prove a false one from the same step.

The step is given, and the prover is free to show its subgoals. So a rule that lost a case, or a side
condition, would let the false claim through.
"""

import pytest
from kernel.near_misses import NEAR_MISSES, f, t

from lemmacheck.formula.read import parse_claim, parse_expr, parse_prop
from lemmacheck.formula.tree import conjuncts
from lemmacheck.kernel.replay import replay
from lemmacheck.kernel.rules import RULES, facts
from lemmacheck.kernel.terms.core import symbol
from lemmacheck.kernel.terms.work import Meter, Unsupported
from lemmacheck.kernel.translate import Translator
from lemmacheck.library import elementary
from lemmacheck.prover.budget import Budget
from lemmacheck.prover.certify import Steps
from lemmacheck.prover.decide import decide
from lemmacheck.prover.engine import new_search
from lemmacheck.prover.explaining import WORDING
from lemmacheck.prover.refute.search import PointSearch
from lemmacheck.prover.writing import written


def claim_of(text):
    conclusion, *given = text.split(";")
    return parse_claim(conclusion, given)


def arguments(data, translator):
    if isinstance(data, list | tuple):
        return [arguments(item, translator) for item in data]
    scope = {"k": symbol("k", True), "s": symbol("s"), **translator.scope}
    if isinstance(data, t):
        return translator.expr(parse_expr(data.text), scope).term
    return translator.prop(parse_prop(data.text), scope).term if isinstance(data, f) else data


def replayed(rule, data, text):
    """The step answers the question for the conclusion (for `existence`, its domain), and only it does."""
    claim = claim_of(text)
    translator = Translator(claim, Meter(10**6))
    formula, domain = translator.prop(conjuncts(claim.conclusion)[-1], translator.scope)
    step = [rule, *written(arguments(data, translator))]
    steps, asked = Steps(new_search(claim, Budget(0.3), True)), []

    def source(question):
        if (
            question.needed
            and not asked
            and question.goal == (domain if rule in ("existence", "convergence") else formula)
        ):
            asked.append(question)
            return [step]
        return steps(question)

    return replay(claim, source), asked


@pytest.mark.parametrize(
    "rule, data, true", [case[:3] for case in NEAR_MISSES if case[2]], ids=lambda x: str(x)[:24]
)
def test_a_rule_proves_the_true_claim(rule, data, true):
    result, asked = replayed(rule, data, true)
    assert result.certificate[asked[0].address][0] == rule
    assert result.trusted == ()


FALSE = [(rule, data, text) for rule, data, _, *texts in NEAR_MISSES for text in texts]


@pytest.mark.parametrize("rule, data, false", FALSE, ids=lambda x: str(x)[:24])
def test_the_same_step_does_not_prove_a_false_claim(rule, data, false):
    decision = decide(claim_of(false), effort=0.1)
    assert (
        decision.verdict == "refuted" or decision.undefined or rule == "convergence"
    )  # no point shows divergence
    with pytest.raises(Unsupported):
        replayed(rule, data, false)


def test_every_rule_has_a_near_miss_and_a_wording():
    assert {rule for rule, _, _ in FALSE} == set(RULES) == set(WORDING) - {""}


@pytest.mark.parametrize("fact", facts.FACTS.values(), ids=lambda fact: fact.name)
def test_an_instance_gives_a_value_to_each_letter(fact):
    assert sorted(parse_claim(fact.formula, fact.given).variables) == sorted(fact.letters)


@pytest.mark.parametrize("fact", elementary.FACTS, ids=lambda fact: fact.name)
def test_no_elementary_fact_has_a_counterexample(fact):
    search = PointSearch(parse_claim(fact.formula, fact.given), 0, None)
    search.run(30_000, None)
    assert search.witness is None and search.undefined is None
    assert search.inside is not None
