"""Prove a claim about sequences, vectors, matrices, chance, functions or extrema, for all sizes at once.

The search notes every hypothesis that it touched. Those are then dropped one at a time, for as long as the
proof is found again, so that the result names only what the proof needs.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from lemmacheck.formula import tree as t
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.sorts import infer
from lemmacheck.prover.budget import Budget
from lemmacheck.prover.proof import Proof
from lemmacheck.theories import relevance
from lemmacheck.theories.proving.fact import Why
from lemmacheck.theories.proving.problem import Problem
from lemmacheck.theories.signs import assumable, at_all_indices
from lemmacheck.theories.terms.explicit import sizes
from lemmacheck.theories.terms.letters import Letters

#: The most steps that one search may take in a review, whatever the budget.
REVIEW_STEPS = 18_000
_FEWEST_STEPS = 3_000
_ZERO = t.number(0)


@dataclass(frozen=True)
class Established:
    """`used` are indices into the claim's `given`, and `assumed` the signs of `positive` that were needed.

    `inequalities` names the entries of the library, and `goals` are the claims that the scalar prover proved.
    """

    proof: Proof
    used: tuple[int, ...]
    assumed: tuple[t.Prop, ...]
    inequalities: tuple[str, ...]
    conventions: tuple[str, ...]
    goals: tuple[Claim, ...]


@dataclass(frozen=True)
class _Found:
    why: Why
    used: frozenset[int]
    conventions: tuple[str, ...]
    steps: int


def establish(
    claim: Claim,
    budget: Budget,
    *,
    review: bool = False,
    positive: frozenset[t.Expr] = frozenset(),
    table: bool = True,
) -> Established | None:
    """A proof, or None. It says nothing of whether the hypotheses can be met: see `contradictory`.

    In a `review`, what is written is taken to be defined. The terms of `positive` may be assumed positive,
    an indexed one at all its indices, unless the conclusion says no more than that.
    """
    if _claims_another_shape(claim):
        return None
    nodes = (claim.conclusion, *claim.given)
    letters = Letters(nodes, infer(nodes), review)
    signs = assumable(claim, positive, letters.sorts) if positive else []
    props = [*claim.given, *map(at_all_indices, signs)]

    def search(explicit: bool, chosen: Sequence[int], steps: int) -> _Found | None:
        problem = Problem(claim, letters, budget, review, table, explicit)
        try:
            return budget.attempt(partial(_search, problem, [(k, props[k]) for k in chosen]), most=steps)
        except RecursionError:
            return None

    chosen = relevance.nearest(claim.conclusion, props) if review else list(range(len(props)))
    small = bool(sizes(letters.sorts.nodes, letters.sorts))
    for explicit in (False, True) if small else (False,):
        attempt = partial(search, explicit)
        steps = REVIEW_STEPS if review else budget.left * 3 // 4
        if found := attempt(chosen, steps // 2 if small else steps):
            break
    else:
        return None
    if any(k >= len(claim.given) for k in found.used):
        stated = [k for k in chosen if k < len(claim.given)]
        found = attempt(stated, min(2 * found.steps + _FEWEST_STEPS, REVIEW_STEPS // 2)) or found
    found = attempt(sorted(found.used), 2 * found.steps + _FEWEST_STEPS) or found
    for k in sorted(found.used, reverse=True):
        if k in found.used and (review or k >= len(claim.given)):
            found = (
                attempt(sorted(found.used - {k}), min(2 * found.steps + _FEWEST_STEPS, REVIEW_STEPS)) or found
            )
    used = sorted(found.used)
    return Established(
        _proof(found.why),
        tuple(k for k in used if k < len(claim.given)),
        tuple(signs[k - len(claim.given)] for k in used if k >= len(claim.given)),
        tuple(sorted(found.why.names)),
        found.conventions,
        tuple(goal for goal, _ in found.why.goals),
    )


def contradictory(given: Sequence[t.Prop], budget: Budget) -> bool:
    """Whether the propositions are seen to exclude each other. False does not show that they can be met."""
    claim = Claim(t.Compare("<", _ZERO, _ZERO), tuple(given))
    letters = Letters((claim.conclusion, *given), infer(given))

    def work() -> bool:
        problem = Problem(claim, letters, budget, True, True)
        problem.assume(list(enumerate(given)))
        return problem.contradiction()

    try:
        return bool(budget.attempt(work, most=REVIEW_STEPS))
    except RecursionError:
        return False


def _search(problem: Problem, props: list[tuple[int, t.Prop]]) -> _Found | None:
    budget, letters = problem.budget, problem.letters
    before = budget.spent
    problem.assume(props)
    why = problem.prove()
    if why is None:
        return None
    conventions = list(problem.algebra.conventions)
    guessed = sorted({key.name for key in problem.translator.fixed - letters.constant} - letters.indices)
    if guessed:
        conventions.append(f"{', '.join(guessed)} {'are' if guessed[1:] else 'is'} not random")
    return _Found(why, why.used | problem.knowledge.touched, tuple(conventions), budget.spent - before)


def _claims_another_shape(claim: Claim) -> bool:
    """The translation takes `x in R^d` for a declaration. As a conclusion it needs the hypotheses' word."""

    def claimed(prop: t.Node) -> bool:
        match prop:
            case t.Related("in", left, t.Operator("reals", shape)):
                sort = infer([*claim.given, left]).known(left)
                return sort is None or sort.shape != shape or (not shape and sort.kind != "scalar")
            case t.Quantified(body=body):
                return claimed(body)
        return isinstance(prop, t.And | t.Or | t.Not) and any(map(claimed, t.children(prop)))

    return claimed(claim.conclusion)


def _proof(why: Why) -> Proof:
    parts = [Proof("standard inequality", name) for name in sorted(why.names)]
    parts += [Proof("rule", f"by {text}") for text in sorted(why.rules)]
    parts += [proof for _, proof in why.goals]
    if not parts and not why.used:
        return Proof("normal form", "the sides compare once like terms are collected")
    text = "the difference of the sides is a sum of facts, each with a weight of the right sign"
    return Proof("linear combination", text, tuple(parts))
