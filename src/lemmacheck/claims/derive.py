"""Deriving a formula from its premises.

The premises are taken in order. The hypotheses of each must be proved from those of the formula and from the
premises before it; then its conclusion is known. The formula must be proved from all that is known.
Whether the premises themselves hold is not decided here: `assemble.py` looks that up.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from lemmacheck.claims.checks import Derivation
from lemmacheck.claims.lettering import known_terms_as_letters, may_coincide, quantities_as_letters, replaced
from lemmacheck.claims.named import NUMBER, kind_of, quantities
from lemmacheck.claims.premises import Instance, goals, instances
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

#: At effort 1: the efforts for a goal from the formula's own hypotheses; from all that is known, by
#: arithmetic alone and then by any means; and for the search for a contradiction.
_ALONE, _BY_ARITHMETIC, _WITH_PREMISES, _CONTRADICTION = 0.03, 0.1, 0.4, 0.05
_MOST_CONDITIONS = 3

#: Conditions of premises, each taken to be true or false.
Case = Mapping[t.Prop, bool]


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
        proofs = [known.conclude(goal) for goal in goals(check, claim)]
    except _Gap as gap:
        return Decision(Verdict.UNDECIDED, read_as, reason=str(gap), interrupted=known.interrupted)
    if known.contradictory():
        reason = "the hypotheses and the premises contradict each other, so anything would follow"
        return Decision(Verdict.ERROR, read_as, reason=reason)
    proof = Proof("conclusion", "the formula follows from these", tuple(proofs))
    return Decision(Verdict.DERIVED, read_as, "derivation", steps=(*steps, *proof.steps), facts=known.cited)


class _Known:
    """The formula's hypotheses, and the conclusions of the premises taken so far, each with its case."""

    def __init__(self, hypotheses: Sequence[t.Prop], functions: tuple[Function, ...], effort: float) -> None:
        self._functions, self._effort = functions, effort
        self._named = quantities(functions)
        self._hypotheses = list(hypotheses)
        self._facts: list[tuple[t.Prop | None, t.Prop]] = []
        self.cited: tuple[str, ...] = ()
        self.interrupted = False

    def take(self, instance: Instance) -> ProofStep:
        name, when = instance.premise.name, instance.premise.when
        if when:
            self.require(t.Or((when, t.Not(when))), f"the case for {name} is not shown to be defined:")
        for need in instance.needs:
            self.require(need, f"{name} needs a hypothesis that is not shown:", {when: True} if when else {})
        self._facts += [(when, fact) for fact in instance.gives]
        case = f"if {to_text(when)}, then " if when else ""
        return ProofStep(name, case + " and ".join(map(to_text, instance.gives)))

    def conclude(self, goal: t.Prop) -> Proof:
        """Prove it in each combination of the premises' cases, or in one go if they are many."""
        complaint = "it does not follow that"
        conditions = list(dict.fromkeys(when for when, _ in self._facts if when))
        if not 0 < len(conditions) <= _MOST_CONDITIONS:
            return self.require(goal, complaint)
        proofs = []
        for truths in product((True, False), repeat=len(conditions)):
            case = dict(zip(conditions, truths, strict=True))
            empty = self._contradiction(self._own(case), _ALONE)
            proofs += [] if empty else [self.require(goal, complaint, case)]
        return Proof("cases", f"{to_text(goal)}, in each case that can occur", tuple(proofs))

    def require(self, goal: t.Prop, complaint: str, case: Case | None = None) -> Proof:
        own = self._own(case or {})
        known = _resolved([*own, *self._in_force(case or {})])
        if goal in known:
            return Proof("premise", to_text(goal))
        if isinstance(goal, t.Smooth):  # to the prover it is a declaration, and not a goal
            declared = [prop for prop in known if isinstance(prop, t.Smooth)]
            if any(prop.name == goal.name and prop.order >= goal.order for prop in declared):
                return Proof("premise", to_text(goal))
            raise _Gap(f"{complaint} {to_text(goal)}")
        for claim, effort in self._attempts(goal, own, known):
            if proof := self._prove(claim, effort):
                self.cited = tuple(dict.fromkeys((*self.cited, *proof.facts)))
                return proof
        raise _Gap(f"{complaint} {to_text(goal)}")

    def _attempts(
        self, goal: t.Prop, own: list[t.Prop], known: list[t.Prop]
    ) -> Iterator[tuple[Claim, float]]:
        """Letters are far quicker, but do not show that equal arguments give a quantity one value."""
        alone, whole = self._claim(goal, own), self._claim(goal, known)
        if not quantities(called([goal], self._functions)) or isinstance(goal, t.Member):
            yield quantities_as_letters(alone), _ALONE
        if is_about_numbers(whole):
            yield known_terms_as_letters(whole), _BY_ARITHMETIC
        yield quantities_as_letters(whole), _WITH_PREMISES
        if may_coincide(whole):
            yield whole, _WITH_PREMISES / 2

    def _own(self, case: Case) -> list[t.Prop]:
        assumed = [when if true else t.Not(when) for when, true in case.items()]
        return [*self._hypotheses, *(part for prop in assumed for part in t.conjuncts(prop))]

    def _in_force(self, case: Case) -> list[t.Prop]:
        return [
            fact if when is None or when in case else t.Or((t.Not(when), fact))
            for when, fact in self._facts
            if when is None or case.get(when, True)
        ]

    def contradictory(self) -> bool:
        return self._contradiction([*self._hypotheses, *self._in_force({})], _CONTRADICTION)

    def _contradiction(self, props: Sequence[t.Prop], effort: float) -> bool:
        zero = t.number(0)
        claim = quantities_as_letters(self._claim(t.Compare("<", zero, zero), props))
        budget = Budget(effort * self._effort)
        if is_about_numbers(claim):
            return prove_contradiction(claim, budget) is not None
        return contradictory(claim.given, budget)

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
                props = [replaced(prop, {equation.left: equation.right}) for prop in props]
        kept = tuple(prop for prop in props[1:] if not self._equates_objects(prop))
        return Claim(props[0], kept, called([props[0], *kept], self._functions))

    def _equates_objects(self, prop: t.Prop) -> bool:
        return isinstance(prop, t.Compare) and any(
            kind_of(side, self._named, {}) != NUMBER for side in (prop.left, prop.right)
        )


def _resolved(props: list[t.Prop]) -> list[t.Prop]:
    """Without the alternatives `a != b` for which `a = b` is itself known."""
    excluded = {t.Compare("!=", p.left, p.right) for p in props if isinstance(p, t.Compare) and p.op == "="}

    def narrowed(prop: t.Prop) -> t.Prop:
        left = [part for part in prop.parts if part not in excluded] if isinstance(prop, t.Or) else []
        return left[0] if len(left) == 1 else prop

    return list(map(narrowed, props))
