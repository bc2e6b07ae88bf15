"""Whether a step follows: it is proved, from facts that agree with each other, and not by assuming it."""

from collections.abc import Sequence

from lemmacheck.formula.claim import Claim
from lemmacheck.formula.plain import to_text
from lemmacheck.formula.sorts import infer
from lemmacheck.formula.tree import Chance, Compare, Has, Prop, Var, free_variables
from lemmacheck.prover.budget import Budget
from lemmacheck.reviewing import shapes
from lemmacheck.reviewing.question import Answer, Question
from lemmacheck.reviewing.results import Status
from lemmacheck.theories.establish import Established, contradictory, establish
from lemmacheck.theories.normal import difference

#: Efforts: for a step, and for a variant of it.
FULL, BRIEF = 1.0, 0.012
_EFFORT_ON_CONTRADICTION = 0.05


def derived(step: Prop, question: Question, effort: float) -> Answer | None:
    found = _established(step, question.facts, question, effort)
    if found is None:
        return None
    used = tuple(position for position in found.used if position < len(question.facts))
    facts = [question.facts[position] for position in used]
    if _gives_itself(step, found, facts, question) or _from_a_contradiction(found, facts, question):
        return None
    integers = [question.sorts[at - len(question.facts)] for at in found.used if at >= len(question.facts)]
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


def _mirrored(step: Prop) -> Prop:
    if not isinstance(step, Compare):
        return step
    return Compare(shapes.MIRROR[step.op], step.right, step.left)
