"""Deriving a formula from its premises.

The premises are taken in order. The hypotheses of each must be proved from those of the formula and from the
premises before it; then its conclusion is known. The formula must be proved from all that is known.
Whether the premises themselves hold is not decided here: `assemble.py` looks that up.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from lemmacheck.claims.checks import Derivation
from lemmacheck.claims.named import NUMBER, kind_of, quantities
from lemmacheck.claims.premises import Instance, instances
from lemmacheck.errors import InputError
from lemmacheck.formula import tree as t
from lemmacheck.formula.claim import Claim, Function, called
from lemmacheck.formula.plain import claim_text, to_text
from lemmacheck.prover.budget import Budget
from lemmacheck.prover.decide import is_about_numbers
from lemmacheck.prover.engine import prove_claim, prove_contradiction
from lemmacheck.prover.proof import Proof
from lemmacheck.prover.result import Decision, ProofStep, Verdict
from lemmacheck.theories.establish import contradictory, establish

#: At effort 1: the efforts for a goal from the formula's own hypotheses, from all that is known, and for
#: the search for a contradiction.
_ALONE, _WITH_PREMISES, _CONTRADICTION = 0.03, 0.4, 0.05
_BINDERS = (t.Big, t.Derivative, t.Over, t.Quantified, t.Limit, t.Gradient)


class _Gap(Exception):
    """Something that had to be proved was not."""


def derive(check: Derivation, claim: Claim) -> Decision:
    read_as = claim_text(claim)
    try:
        found, functions = instances(check, claim)
    except InputError as error:
        return Decision(Verdict.ERROR, read_as, reason=str(error))
    known = _Known(claim.hypotheses, functions, check.effort)
    try:
        steps = [known.take(instance) for instance in found]
        proofs = [known.require(goal, "it does not follow that") for goal in t.conjuncts(claim.conclusion)]
    except _Gap as gap:
        return Decision(Verdict.UNDECIDED, read_as, reason=str(gap), interrupted=known.interrupted)
    if known.contradictory():
        reason = "the hypotheses and the premises contradict each other, so anything would follow"
        return Decision(Verdict.ERROR, read_as, reason=reason)
    proof = Proof("conclusion", "the formula follows from these", tuple(proofs))
    return Decision(Verdict.DERIVED, read_as, "derivation", steps=(*steps, *proof.steps), facts=known.cited)


class _Known:
    """The formula's hypotheses, and the conclusions of the premises taken so far."""

    def __init__(self, hypotheses: Sequence[t.Prop], functions: tuple[Function, ...], effort: float) -> None:
        self._functions, self._effort = functions, effort
        self._named = quantities(functions)
        self._hypotheses = list(hypotheses)
        self._facts: list[t.Prop] = []
        self.cited: tuple[str, ...] = ()
        self.interrupted = False

    def take(self, instance: Instance) -> ProofStep:
        name, when = instance.premise.name, instance.premise.when
        if when:
            self.require(t.Or((when, t.Not(when))), f"the case for {name} is not shown to be defined:")
        for need in instance.needs:
            self.require(need, f"{name} needs a hypothesis that is not shown:", when)
        self._facts += [t.Or((t.Not(when), fact)) if when else fact for fact in instance.gives]
        case = f"if {to_text(when)}, then " if when else ""
        return ProofStep(name, case + " and ".join(map(to_text, instance.gives)))

    def require(self, goal: t.Prop, complaint: str, when: t.Prop | None = None) -> Proof:
        own = [*self._hypotheses, *(t.conjuncts(when) if when else ())]
        if goal in own or goal in self._facts:
            return Proof("premise", to_text(goal))
        if isinstance(goal, t.Smooth):  # to the prover it is a declaration, and not a goal
            declared = [prop for prop in (*own, *self._facts) if isinstance(prop, t.Smooth)]
            if any(prop.name == goal.name and prop.order >= goal.order for prop in declared):
                return Proof("premise", to_text(goal))
            raise _Gap(f"{complaint} {to_text(goal)}")
        proof = self._prove(self._claim(goal, own), _ALONE)
        proof = proof or self._prove(self._claim(goal, [*own, *self._facts]), _WITH_PREMISES)
        if proof is None:
            raise _Gap(f"{complaint} {to_text(goal)}")
        self.cited = tuple(dict.fromkeys((*self.cited, *proof.facts)))
        return proof

    def contradictory(self) -> bool:
        zero = t.number(0)
        claim = self._claim(t.Compare("<", zero, zero), [*self._hypotheses, *self._facts])
        letters: dict[t.Node, t.Var] = {}
        claim = replace(claim, given=tuple(self._lettered(prop, letters) for prop in claim.given))
        budget = Budget(_CONTRADICTION * self._effort)
        if is_about_numbers(claim):
            return prove_contradiction(claim, budget) is not None
        return contradictory(claim.given, budget)

    def _lettered(self, node: Any, letters: dict[t.Node, t.Var]) -> Any:
        """A letter for each quantity: the prover passes over facts that it cannot evaluate at its points."""
        if isinstance(node, t.Call) and node.name in self._named:
            return letters.setdefault(node, t.Var(f"quantity {len(letters)}"))
        if isinstance(node, _BINDERS):
            return node
        return t.map_children(node, lambda child: self._lettered(child, letters))

    def _prove(self, claim: Claim, effort: float) -> Proof | None:
        budget = Budget(effort * self._effort)
        if is_about_numbers(claim):
            proof = prove_claim(claim, budget)
        else:
            established = establish(claim, budget)
            proof = established.proof if established else None
        self.interrupted |= budget.interrupted
        return proof

    def _claim(self, goal: t.Prop, given: Sequence[t.Prop]) -> Claim:
        """With each equation between objects used up: its right side stands wherever its left did."""
        props = [goal, *given]
        for position in range(1, len(props)):
            if self._equates_objects(equation := props[position]):
                assert isinstance(equation, t.Compare)
                props = [_replaced(prop, equation.left, equation.right) for prop in props]
        kept = tuple(prop for prop in props[1:] if not self._equates_objects(prop))
        return Claim(props[0], kept, called([props[0], *kept], self._functions))

    def _equates_objects(self, prop: t.Prop) -> bool:
        return isinstance(prop, t.Compare) and any(
            kind_of(side, self._named, {}) != NUMBER for side in (prop.left, prop.right)
        )


def _replaced(node: Any, old: t.Expr, new: t.Expr) -> Any:
    """Nothing is replaced under a binder, where a letter may mean something else."""
    if node == old:
        return new
    if isinstance(node, _BINDERS):
        return node
    return t.map_children(node, lambda child: _replaced(child, old, new))
