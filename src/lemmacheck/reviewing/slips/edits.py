"""The second sign of a slip: the step fails, and one small edit makes it follow.

Most true inequalities that we cannot prove become provable by some edit, and so does an equation that
only puts one thing for another. So an edit counts only in an equation that then does some real work.
"""

from collections.abc import Iterator
from dataclasses import replace

from lemmacheck.formula import tree
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.latex import to_latex
from lemmacheck.formula.sorts import infer
from lemmacheck.formula.tree import Compare, Var, free_variables, number
from lemmacheck.prover.budget import Budget
from lemmacheck.reviewing import following, shapes
from lemmacheck.reviewing.question import Answer, Question
from lemmacheck.reviewing.results import Status
from lemmacheck.reviewing.slips.changes import Change, changes, places
from lemmacheck.reviewing.slips.witnesses import is_rounded
from lemmacheck.theories.instances import counterexample
from lemmacheck.theories.normal import same

_MOST_CHANGES, _LARGEST = 250, 220
_EFFORT = 0.03


def by_one_edit(question: Question) -> Answer | None:
    step = question.readings[0]
    if not question.displayed or not isinstance(step, Compare) or shapes.size(step) > _LARGEST:
        return None
    if shapes.holds(step, tree.Order) or is_rounded(step) or step.op == "!=":
        return None
    if step.op == "=":
        return _mended_equation(step, question) or _only_a_bound(step, question)
    return _reversed(step, question)


def _mended_equation(step: Compare, question: Question) -> Answer | None:
    sorts = infer([step, *question.sorts])
    for change in list(_candidates(step, question))[:_MOST_CHANGES]:
        mended = change.applied(step)
        if mended.left != mended.right and same(mended.left, mended.right, sorts):
            reason = f"It does not follow as printed, and does with one change. {change.question}"
            return Answer(
                Status.SLIP, reason, witness=_witness(step, question), mend=to_latex(mended), sign=2
            )
    return None


def _candidates(step: Compare, question: Question) -> Iterator[Change]:
    """Those of the right side first, since the left was checked by the link before."""
    letters = [Var(name) for name in free_variables(step) if name not in question.strange]
    for path, node, _ in places(step):
        if isinstance(node, Var) and node.name in question.strange and list(tree.walk(step)).count(node) == 1:
            yield from (Change("letter", path, node, letter) for letter in letters)
    yield from sorted(changes(step), key=lambda change: -change.path[0])


def _only_a_bound(step: Compare, question: Question) -> Answer | None:
    """An equation in a chain of bounds, which holds as one more bound and not as an equation."""
    if question.direction not in ("<=", ">="):
        return None
    bound = replace(step, op=question.direction)
    if not following.derived(bound, question, following.BRIEF) or not (witness := _witness(step, question)):
        return None
    reason = f"It follows with {question.direction} for =, and the sides can differ. Is an inequality meant?"
    return Answer(Status.SLIP, reason, witness=witness, mend=to_latex(bound), sign=2)


def _reversed(step: Compare, question: Question) -> Answer | None:
    """A link of a calculation whose opposite follows."""
    opposite = replace(step, op=">=" if step.op[0] == "<" else "<=")
    if not question.chained or not following.derived(opposite, question, following.BRIEF):
        return None
    if not (witness := _witness(step, question)):
        return None
    reason = "The opposite inequality follows, and the sides can differ. Does it point the right way?"
    return Answer(Status.SLIP, reason, witness=witness, mend=to_latex(opposite), sign=2)


def _witness(step: Compare, question: Question) -> dict[str, str] | None:
    names = free_variables(step)
    signs = [Compare(">", Var(name), number(0)) for name in question.positive if name in names]
    instance = counterexample(Claim(step, (*question.cautions, *question.sorts, *signs)), Budget(_EFFORT))
    return instance.shown if instance else None
