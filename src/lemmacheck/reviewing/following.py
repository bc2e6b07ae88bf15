"""Whether a step follows: it is proved, from facts that agree with each other, and not by assuming it."""

from collections.abc import Sequence

from lemmacheck.formula.claim import Claim
from lemmacheck.formula.plain import to_text
from lemmacheck.formula.sorts import infer
from lemmacheck.formula.tree import (
    Binary,
    Chance,
    Compare,
    Has,
    Norm,
    Order,
    Prop,
    Relation,
    Var,
    free_variables,
    number,
)
from lemmacheck.prover.budget import Budget
from lemmacheck.reviewing import shapes
from lemmacheck.reviewing.question import Answer, Question
from lemmacheck.reviewing.results import Status
from lemmacheck.theories.establish import Established, contradictory, establish
from lemmacheck.theories.normal import difference

#: Efforts: for a step, and for a variant of it.
FULL, BRIEF = 1.0, 0.012
_EFFORT_ON_CONTRADICTION = 0.05
_OPPOSITE: dict[Relation, Relation] = {"<": ">=", "<=": ">", "=": "<", "!=": "=", ">=": "<", ">": "<="}


def derived(step: Prop, question: Question, effort: float) -> Answer | None:
    return _derived_from(range(len(question.facts)), step, question, effort)


def derived_from_less(step: Prop, question: Question) -> Answer | None:
    """Idle facts can use up a search, so it is tried again with the side conditions alone, and with none."""
    small = tuple(at for at, fact in enumerate(question.facts) if shapes.is_side_condition(fact))
    for positions in dict.fromkeys([small, ()]):
        if len(positions) < len(question.facts) and (found := _derived_from(positions, step, question, FULL)):
            return found
    return None


def _derived_from(positions: Sequence[int], step: Prop, question: Question, effort: float) -> Answer | None:
    found = _established(step, [question.facts[at] for at in positions], question, effort)
    if found is None:
        return None
    used = tuple(positions[at] for at in found.used if at < len(positions))
    facts = [question.facts[position] for position in used]
    if _gives_itself(step, found, facts, question) or _from_a_contradiction(found, facts, question):
        return None
    if facts and _proves_the_opposite_too(step, facts, question):
        return None
    integers = [question.sorts[at - len(positions)] for at in found.used if at >= len(positions)]
    assuming = (
        *_sorts_in([step, *facts], question),
        *map(to_text, (*integers, *found.assumed)),
        *found.conventions,
    )
    repeats = len(facts) == 1 and shapes.core(facts[0]) in (step, _mirrored(step))
    return Answer(
        Status.FOLLOWS,
        used=used,
        inequalities=found.inequalities,
        assuming=tuple(dict.fromkeys(assuming)),
        repeats=repeats,
    )


def _sorts_in(props: list[Prop], question: Question) -> Sequence[str]:
    """The sorts of the symbols that are written. Whether one is random matters only beside an expectation."""
    names = set(free_variables(*props))
    declared = [prop for prop in question.sorts if names & set(map(shapes.letter, shapes.subjects(prop)))]
    if not any(shapes.holds(prop, Chance) for prop in props):
        declared = [prop for prop in declared if not (isinstance(prop, Has) and prop.name == "random")]
    return infer([*props, *declared]).described()


def _established(step: Prop, facts: Sequence[Prop], question: Question, effort: float) -> Established | None:
    claim = Claim(step, (*facts, *question.sorts))
    positive = frozenset(map(Var, question.positive))
    return establish(claim, Budget(effort), review=True, positive=positive)


def _gives_itself(step: Prop, found: Established, facts: list[Prop], question: Question) -> bool:
    """Whether the step says no more than that the letters assumed to be positive are so."""
    if not found.assumed or facts or not isinstance(step, Compare):
        return False
    gap = difference(step.left, step.right, infer([step, *question.sorts]))
    return set(free_variables(gap)) <= set(free_variables(*found.assumed)) and shapes.size(gap) <= 7


def _from_a_contradiction(found: Established, facts: list[Prop], question: Question) -> bool:
    """An assumed sign must also agree with the facts that were not used."""
    letters = set(free_variables(*found.assumed))
    others = [
        fact for fact in question.facts if letters & set(free_variables(fact)) and shapes.size(fact) < 12
    ]
    given = list(dict.fromkeys([*facts, *found.assumed, *others]))
    return bool(facts or others) and contradictory(
        [*given, *question.sorts], Budget(_EFFORT_ON_CONTRADICTION)
    )


def _proves_the_opposite_too(step: Prop, facts: list[Prop], question: Question) -> bool:
    """The control of a proof. Facts that hold "for all" may contradict each other just at its terms."""
    if not isinstance(step, Compare):
        return False
    opposites = [Compare(_OPPOSITE[step.op], step.left, step.right)]
    if step.op == "=" and infer([step, *question.sorts]).of(step.left).kind in ("vector", "matrix"):
        opposites = [Compare("=", Norm(Binary("-", step.left, step.right)), number(1))]
    elif step.op == "=" and not shapes.holds(step, Order):
        opposites.append(Compare("=", step.left, Binary("+", step.right, number(1))))
    return any(_established(opposite, facts, question, FULL) for opposite in opposites)


def _mirrored(step: Prop) -> Prop:
    if not isinstance(step, Compare):
        return step
    return Compare(shapes.MIRROR[step.op], step.right, step.left)
