"""The first sign of a slip: an exact counterexample that nothing in scope, or unread, could exclude."""

import re
from dataclasses import replace
from fractions import Fraction

from lemmacheck.formula import tree
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.sorts import infer
from lemmacheck.formula.tree import Compare, Const, Num, Prop, Var, free_variables, number
from lemmacheck.prover.budget import Budget
from lemmacheck.reviewing import shapes
from lemmacheck.reviewing.question import Answer, Question
from lemmacheck.reviewing.results import Status
from lemmacheck.reviewing.slips.quoting import quoted
from lemmacheck.reviewing.symbols import is_positive_by_custom
from lemmacheck.theories.instances import counterexample
from lemmacheck.theories.normal import difference

_EFFORT, _BRIEF = 0.2, 0.03
_LONGEST_CONDITION = 15  # nodes
_ABSORBING = re.compile(r"C(?:prime)*|const(?:ant)?|poly(?:log)?|negl|[oO](?:_\w+)?")
_COUNTS = frozenset("d i j k ell m n t K N T".split())
#: What a counterexample cannot speak of: it has no fixed meaning, or is meant only roughly.
INEXACT = tree.Opaque | tree.Order


def absorbs(step: Prop) -> bool:
    """Whether an equation has a part that swallows constants: "+ C", poly(n), or a minimiser."""
    if not isinstance(step, Compare) or step.op != "=":
        return False
    minimisers = (
        part for part in tree.walk(step) if isinstance(part, tree.Over) and part.op.startswith("arg")
    )
    return any(minimisers) or any(map(_ABSORBING.fullmatch, free_variables(step)))


def by_counterexample(question: Question) -> Answer | None:
    """The answer for the likeliest reading, if every reading has one."""
    found = []
    for step in question.readings:
        slip = _between_numbers(step, question) or _of_a_statement(step, question)
        if slip is None:
            return None
        found.append(slip)
    return found[0]


def _between_numbers(step: Prop, question: Question) -> Answer | None:
    """Once equal terms are cancelled, it compares two numbers, wrongly."""
    if not isinstance(step, Compare) or shapes.holds(step, INEXACT) or is_rounded(step):
        return None
    if step.op == "=" and shapes.letter(step.left) and step.left in tree.walk(step.right):
        return None  # x = x + 1 is an assignment
    if Const("oo") in tree.walk(step) or any(map(_may_be_a_length, tree.walk(step))):
        return None
    gap = difference(step.left, step.right, infer([step, *question.sorts]))
    if free_variables(gap) or not tree.is_scalar(gap):
        return None
    if counterexample(Claim(Compare(step.op, gap, number(0))), Budget(_EFFORT)) is None:
        return None
    always = " whatever the letters stand for" if free_variables(step) else ""
    reason = f"The left side minus the right side is {quoted(gap)}{always}. Is the relation as intended?"
    return Answer(Status.SLIP, reason, witness=witness(step, question) or None, sign=1)


def _may_be_a_length(node: tree.Node) -> bool:
    """Nobody takes the absolute value of 101: those bars give the length of a string."""
    return isinstance(node, tree.Call) and node.name == "abs" and isinstance(node.args[0], Num)


def is_rounded(step: Compare) -> bool:
    """An equation with a decimal, such as log 2 = 0.69, is not meant exactly."""
    decimals = (part for part in tree.walk(step) if isinstance(part, Num))
    return step.op == "=" and any(part.value != Fraction(int(part.value)) for part in decimals)


def _of_a_statement(step: Prop, question: Question) -> Answer | None:
    """Every word of the statement was understood, and it introduces every letter of the claim itself."""
    if (
        not question.understood
        or shapes.holds(step, INEXACT)
        or (isinstance(step, Compare) and is_rounded(step))
    ):
        return None
    names = set(free_variables(step))
    given = (*(_of_all_entries(fact, names) for fact in question.cautions), *question.sorts)
    if not names <= set(question.own):
        return None
    signs = [Compare(">", Var(name), number(0)) for name in question.positive if name in names]
    instance = counterexample(Claim(step, (*given, *signs, *_counts(names, question))), Budget(_EFFORT))
    if instance is None:
        return None
    reason = (
        "It fails at these values, which meet the hypotheses. Is a hypothesis missing, or a term mistyped?"
    )
    return Answer(Status.SLIP, reason, witness=instance.shown, sign=1)


def witness(step: Prop, question: Question) -> dict[str, str] | None:
    """An instance that breaks the step and meets all that is known of its letters alone.

    What ties them to other letters is met too where it can be, and an equation that does so must be.
    """
    names = set(free_variables(step))
    question = replace(question, cautions=tuple(_of_all_entries(fact, names) for fact in question.cautions))
    known = [
        fact for fact in (*question.cautions, *question.facts) if names.intersection(free_variables(fact))
    ]
    own = [
        fact for fact in known if names.issuperset(free_variables(fact)) and _is_a_condition(fact, question)
    ]
    defining: list[Prop] = [
        fact for fact in known if isinstance(fact, Compare) and fact.op == "=" and _is_value(fact, names)
    ]
    defining += [fact for fact in question.cautions if _confines(fact, names)]
    positive = sorted(name for name in names if name in question.positive or is_positive_by_custom(name))
    signs = [Compare(">", Var(name), number(0)) for name in positive]
    sorts = [prop for prop in question.sorts if names.issuperset(map(shapes.letter, shapes.subjects(prop)))]
    instance = counterexample(
        Claim(step, (*dict.fromkeys([*own, *defining]), *sorts, *signs, *_counts(names, question))),
        Budget(_BRIEF),
    )
    if instance is None:
        return None
    shown = {name: value for name, value in instance.shown.items() if re.split(r"\W", name)[0] in names}
    return instance.shown if shapes.holds(step, tree.Chance) else shown


def _counts(names: set[str], question: Question) -> list[Prop]:
    """Authors rarely say that n or k is an integer."""
    letters = [Var(name) for name in sorted(names & _COUNTS)]
    declared = {shapes.letter(subject) for prop in question.sorts for subject in shapes.subjects(prop)}
    return [tree.Member(letter, "Z") for letter in letters if letter.name not in declared]


def _of_all_entries(fact: Prop, names: set[str]) -> Prop:
    """What is assumed of `x_i` may be meant of `x_1` too, where the step has no i."""
    indices = (shapes.index_names(fact) & set(free_variables(fact))) - names
    return shapes.under(fact, tuple(sorted(indices)), ())


def _confines(fact: Prop, names: set[str]) -> bool:
    """Whether it puts one of the letters in a set."""
    said = shapes.core(fact)
    return isinstance(said, tree.Related) and said.op in ("in", "~") and shapes.letter(said.left) in names


def _is_a_condition(fact: Prop, question: Question) -> bool:
    """A long earlier claim is no condition: if it is true, it is true at every instance."""
    return fact in question.cautions or shapes.size(fact) <= _LONGEST_CONDITION


def _is_value(equation: Compare, names: set[str]) -> bool:
    return any(
        isinstance(side, Var | tree.Index) and shapes.letter(side) in names
        for side in (equation.left, equation.right)
    )
