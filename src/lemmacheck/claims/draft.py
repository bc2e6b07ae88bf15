"""The question to ask when a draft has a counterexample: is some usual hypothesis understood?"""

from collections.abc import Iterator
from dataclasses import replace

from lemmacheck.formula.claim import Claim
from lemmacheck.formula.plain import to_text
from lemmacheck.formula.sorts import Symbol, infer
from lemmacheck.formula.sorts.sort import SCALAR
from lemmacheck.formula.tree import And, Compare, Member, Prop, Relation, Var, number
from lemmacheck.prover.result import Decision, Verdict
from lemmacheck.theories.decide import decide

MAX_GUESSES = 14
GUESS_EFFORT = 0.2


def question(claim: Claim, refutation: Decision, seed: int) -> str:
    """A hypothesis is suggested only if the claim passes under it."""
    at = ", ".join(f"{name} = {value}" for name, value in (refutation.witness or {}).items())
    fails = f"fails at {at}" if at else "fails as read"
    for _, guess in zip(range(MAX_GUESSES), _guesses(claim), strict=False):
        narrowed = replace(claim, given=(*claim.given, guess))
        if decide(narrowed, effort=GUESS_EFFORT, seed=seed).verdict in (Verdict.PROVED, Verdict.TESTED):
            return f"{fails}: is {to_text(guess).replace('>=', '≥').replace('<=', '≤')} assumed?"
    return f"{fails}: is a hypothesis or a definition missing, or is this a slip?"


def _guesses(claim: Claim) -> Iterator[Prop]:
    """The weakest first."""
    sorts = infer([claim.conclusion, *claim.given]).symbols
    names = [Var(name) for name in claim.variables if sorts.get(Symbol(name)) == SCALAR]
    lower_bounds: list[tuple[Relation, int]] = [(">=", 0), (">", 0), (">=", 1)]
    for op, bound in lower_bounds:
        each = [Compare(op, name, number(bound)) for name in names]
        yield from each[:3]
        if len(each) > 1:
            yield And(tuple(each))
    for name in names:
        yield And((Compare("<=", number(0), name), Compare("<=", name, number(1))))
        yield Member(name, "Z")
