"""The second sign of a slip: the step fails, and one small edit makes it follow.

Most true inequalities that we cannot prove become provable by some edit, and so does an equation that
only puts one thing for another. So an edit counts only in an equation that then does some real work.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from lemmacheck.formula import tree
from lemmacheck.formula.latex import to_latex
from lemmacheck.formula.sorts import infer
from lemmacheck.formula.tree import Compare, Var, free_variables
from lemmacheck.reviewing import following, shapes
from lemmacheck.reviewing.question import Answer, Question
from lemmacheck.reviewing.results import Status
from lemmacheck.reviewing.slips import equations
from lemmacheck.reviewing.slips.changes import Change, changes, places
from lemmacheck.reviewing.slips.quoting import quoted
from lemmacheck.reviewing.slips.witnesses import is_rounded, witness
from lemmacheck.reviewing.symbols import is_generic_constant
from lemmacheck.theories.normal import difference, same

_MOST_CHANGES, _LARGEST, _MOST_ONE_SIDED = 250, 220, 1
_SHORTEST_EXPANSION = 16  # nodes


def by_one_edit(question: Question) -> Answer | None:
    step = question.readings[0]
    if not question.displayed or not isinstance(step, Compare) or shapes.size(step) > _LARGEST:
        return None
    if shapes.holds(step, tree.Order) or is_rounded(step) or step.op == "!=":
        return None
    return _equation(step, question) if step.op == "=" else _reversed(step, question)


def _equation(step: Compare, question: Question) -> Answer | None:
    if not question.chained and not _is_an_expansion(step):
        return None
    if _may_be_calls(step, question):
        return None
    worked_out = equations.with_functions_unfolded(step, question)
    failed = equations.failure(worked_out, question)
    if change := _mending_change(step, question):
        reason = f"It does not follow as printed, and does with one change. {change.question}"
        values = failed.witness if failed else witness(worked_out, question)
        return Answer(Status.SLIP, reason, witness=values, mend=change.mend(step), sign=2)
    if failed is None or not question.chained:
        return None
    reason = f"Its sides have the same letters, and are equal only if {quoted(failed.rest)}."
    bound = replace(step, op=question.direction)
    if bound != step and following.derived(bound, question, following.FULL):
        reason += f" It follows with {bound.op} for =. Is an inequality meant?"
        return Answer(Status.SLIP, reason, witness=failed.witness, mend=to_latex(bound), sign=2)
    return Answer(
        Status.SLIP, f"{reason} Is a term mistyped, or an inequality meant?", witness=failed.witness, sign=1
    )


def _is_an_expansion(step: Compare) -> bool:
    """Outside a calculation, a short equation or one between like sides is as often one to be solved."""
    left, right = (Counter(p for p in tree.walk(side) if isinstance(p, Var)) for side in shapes.sides(step))
    return shapes.size(step) >= _SHORTEST_EXPANSION and left != right


def _may_be_calls(step: Compare, question: Question) -> bool:
    """Whether another reading has a function that never stands alone, and so cannot be shown to fail."""
    for reading in question.readings[1:]:
        heads = Counter(part.function for part in tree.walk(reading) if isinstance(part, tree.At))
        heads -= Counter(part.function for part in tree.walk(step) if isinstance(part, tree.At))
        if any(list(tree.walk(step)).count(head) == count for head, count in heads.items()):
            return True
    return False


def _mending_change(step: Compare, question: Question) -> Change | None:
    sorts = infer([step, *question.sorts])
    calls = any(shapes.defined(shapes.core(fact)) for fact in question.facts) and shapes.holds(step, tree.At)
    for change in islice(_candidates(step, question), _MOST_CHANGES):
        mended = change.applied(step)
        if mended.left == mended.right:
            continue
        mended = equations.with_functions_unfolded(mended, question) if calls else mended
        if same(mended.left, mended.right, sorts):
            return change
        valued = equations.with_values(mended, question)
        if valued != mended and same(valued.left, valued.right, sorts):
            return change
    return None


def _candidates(step: Compare, question: Question) -> Iterator[Change]:
    """Those of the right side first, since the left was checked by the link before."""
    letters = [Var(name) for name in free_variables(step) if name not in question.strange]
    parts = (part for reading in question.readings for part in tree.walk(reading))
    heads = {shapes.letter(part) for part in parts if isinstance(part, tree.At)}
    lone = [Var(name) for name in question.strange if name not in heads]
    for path, node, _ in places(step):
        if node in lone and list(tree.walk(step)).count(node) == 1:
            yield from (Change("letter", path, node, letter) for letter in letters)
    if _are_close(step, question):
        yield from sorted(changes(step), key=lambda change: -change.path[0])


def _are_close(step: Compare, question: Question) -> bool:
    """No change of a sign or a number can take away a letter that only one side has."""
    step = equations.with_functions_unfolded(step, question)
    return _share_letters(step, question) or _share_letters(equations.with_values(step, question), question)


def _share_letters(step: Compare, question: Question) -> bool:
    gap = difference(step.left, step.right, infer([step, *question.sorts]))
    one_sided = shapes.stems(step.left) ^ shapes.stems(step.right)
    return len(one_sided & shapes.stems(gap)) <= _MOST_ONE_SIDED


def _reversed(step: Compare, question: Question) -> Answer | None:
    """A link of a calculation whose opposite follows, from no more than the hypotheses on its own letters."""
    opposite = replace(step, op=">=" if step.op[0] == "<" else "<=")
    if any(map(is_generic_constant, free_variables(step))):
        return None
    if not question.chained or not (values := witness(step, question)):
        return None
    letters = set(free_variables(step))
    hypotheses = [
        fact for fact in question.cautions if fact in question.facts and letters >= set(free_variables(fact))
    ]
    if not following.derived(opposite, replace(question, facts=tuple(hypotheses)), following.BRIEF):
        return None
    reason = "The opposite inequality follows, and the sides can differ. Does it point the right way?"
    return Answer(Status.SLIP, reason, witness=values, mend=to_latex(opposite), sign=2)
