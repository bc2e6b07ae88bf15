"""The verdict on any claim. One about real numbers alone goes to the scalar prover unchanged.

Otherwise: look briefly for a small instance that breaks it, try to prove it, and look again. If a proof and a
counterexample are both found, one of them is faulty, and the verdict is `error`.
"""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from lemmacheck.formula import tree as t
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.plain import claim_text
from lemmacheck.formula.sorts import infer
from lemmacheck.prover import decide as scalar
from lemmacheck.prover.budget import Budget
from lemmacheck.prover.refute import wording
from lemmacheck.prover.result import Decision, Sides, Verdict
from lemmacheck.theories.asymptotics import decide_growth, is_asymptotic
from lemmacheck.theories.establish import Established, contradictory, establish
from lemmacheck.theories.instances import Hunt, describe
from lemmacheck.theories.instances.witness import Point
from lemmacheck.theories.mending import proved_repair
from lemmacheck.theories.unfolding import differentiated, unfolded

#: At effort 1, the efforts of the searches and of the attempts at a proof between them.
_QUICK, _FIRST_TRY, _MEDIUM, _LAST_TRY, _DEEP = 0.03, 0.25, 0.15, 1.0, 1.0
_REPAIR = 0.15
_SECONDS_PER_EFFORT = 5
_ANTIDERIVATIVE = "an integral without limits is any function with that derivative"
_NO_INSTANCE = (
    "no instance that meets the hypotheses was built, and they were not found to contradict each other"
)


def decide(
    claim: Claim,
    *,
    effort: float = 1.0,
    deadline: float | None = None,
    table: bool = True,
    at: Mapping[str, t.Expr] | None = None,
    cases: Mapping[str, Sequence[t.Expr]] | None = None,
    repairs: bool = False,
    seed: int = 0,
    report: Callable[[Decision], None] | None = None,
) -> Decision:
    """As `prover.decide.decide`, for any claim. It never raises: a crash is the verdict `error`."""
    blank = Decision(Verdict.UNDECIDED, claim_text(claim))
    tell = report or (lambda decision: None)
    try:
        plain = claim
        if not scalar.is_about_numbers(claim):
            defined = unfolded(claim)
            plain = differentiated(defined)
            blank = replace(blank, conventions=(_ANTIDERIVATIVE,) * (plain != defined))

        def as_typed(decision: Decision) -> Decision:
            if plain != claim:  # the kernel has seen another claim than the one typed
                trusted = ("unfolding", *decision.trusted) if decision.verdict is Verdict.PROVED else ()
                decision = replace(decision, replayed=False, trusted=trusted, certificate=None)
            return replace(decision, read_as=blank.read_as, conventions=blank.conventions)

        if scalar.is_about_numbers(plain):
            decision = scalar.decide(
                plain, effort=effort, deadline=deadline, table=table, at=at, cases=cases, seed=seed,
                repairs=repairs and not blank.conventions, report=lambda best: tell(as_typed(best)),
            )  # fmt: skip
            return as_typed(decision)
        if cases:
            return replace(
                blank, verdict=Verdict.ERROR, reason="`cases` serves only a claim about numbers alone"
            )
        blank = replace(blank, sorts=infer([claim.conclusion, *claim.given]).described())
        run = _Run(plain, blank, effort, deadline, table, seed, tell)
        decision = run.decide(at)
        if repairs and decision.verdict is Verdict.REFUTED and run.witness:
            tell(decision)
            decision = run.with_repair(decision, run.witness)
        return replace(decision, notes=(*decision.notes, *dict.fromkeys(run.mishaps)))
    except (MemoryError, RecursionError) as error:
        cause = "memory" if isinstance(error, MemoryError) else "stack"
        return replace(blank, reason=f"out of {cause}", interrupted=True)
    except Exception as error:
        return replace(blank, verdict=Verdict.ERROR, reason=f"{type(error).__name__}: {error}")


class _Run:
    def __init__(
        self,
        claim: Claim,
        blank: Decision,
        effort: float,
        deadline: float | None,
        table: bool,
        seed: int,
        report: Callable[[Decision], None],
    ) -> None:
        self.claim, self.blank, self.effort, self.table = claim, blank, effort, table
        self.seed, self.report, self.deadline = seed, report, deadline
        self.stretch = 1.0  # a distant deadline buys more steps
        if deadline is not None:
            self.stretch = max(1.0, (deadline - time.monotonic()) / _SECONDS_PER_EFFORT)
        self.budgets: list[Budget] = []
        self.witness: Point | None = None

    @property
    def mishaps(self) -> list[str]:
        return [what for budget in self.budgets for what in budget.mishaps]

    @property
    def interrupted(self) -> bool:
        return any(budget.interrupted for budget in self.budgets)

    def _budget(self, effort: float, share: float) -> Budget:
        """It ends when this share of the time left is gone."""
        now = time.monotonic()
        until = None if self.deadline is None else now + share * (self.deadline - now)
        self.budgets.append(Budget(effort * self.effort, until))
        return self.budgets[-1]

    def decide(self, at: Mapping[str, t.Expr] | None) -> Decision:
        if is_asymptotic(self.claim):
            return self._asymptotic()
        if at:
            there = [t.Compare("=", t.Var(name), value) for name, value in at.items()]
            hint = Hunt(replace(self.claim, given=(*self.claim.given, *there)), self.seed)
            if point := hint.run(self._budget(_MEDIUM, 0.2)):
                return self._refuted(point)
        hunt, found = Hunt(self.claim, self.seed), None
        for search, proof, share in ((_QUICK, _FIRST_TRY, 0.25), (_MEDIUM, _LAST_TRY * self.stretch, 0.7)):
            if found is None and not hunt.run(self._budget(search, 0.15)):
                self.report(replace(self._unproved(hunt), interrupted=True))
                found = establish(self.claim, self._budget(proof, share), table=self.table)
        if found is None:
            hunt.run(self._budget(_DEEP * self.stretch, 0.85))
        elif not hunt.inside:
            hunt.run(self._budget(_MEDIUM / 2, 0.3))
        if hunt.witness is not None:
            refuted = self._refuted(hunt.witness)
            if found is None:
                return refuted
            where = wording.place(refuted.witness or {})
            reason = f"a proof was found, and yet the claim fails{where}: please report this as a bug"
            return replace(self.blank, verdict=Verdict.ERROR, reason=reason)
        if (
            not hunt.inside
            and self.claim.given
            and contradictory(self.claim.given, self._budget(_MEDIUM, 0.5))
        ):
            reason = "the hypotheses contradict each other, so the domain is empty"
            return replace(self.blank, verdict=Verdict.ERROR, reason=reason)
        if found is None:
            return replace(self._unproved(hunt), interrupted=self.interrupted)
        return self._proved(found, () if hunt.inside or not self.claim.given else (_NO_INSTANCE,))

    def _asymptotic(self) -> Decision:
        growth = decide_growth(self.claim, self._budget(_LAST_TRY * self.stretch, 0.6), table=self.table)
        if growth is None:
            found = establish(self.claim, self._budget(_FIRST_TRY, 0.6), table=self.table)
            if found and not contradictory(self.claim.given, self._budget(_MEDIUM, 0.5)):
                return self._proved(found, (_NO_INSTANCE,))
            reason = "no expansion settles the claim, and no sample can refute a limit or an order of growth"
            return replace(self.blank, reason=reason, interrupted=self.interrupted)
        proof = growth.proof
        decision = replace(
            self.blank,
            method=proof.methods,
            steps=proof.steps,
            facts=proof.facts,
            conventions=growth.conventions,
        )
        if growth.holds:
            return replace(decision, verdict=Verdict.PROVED, trusted=("theories",))
        sides = Sides(growth.failing, "false", "")
        return replace(decision, verdict=Verdict.REFUTED, witness=growth.witness, sides=sides)

    def _proved(self, found: Established, notes: tuple[str, ...]) -> Decision:
        proof = found.proof
        return replace(
            self.blank,
            verdict=Verdict.PROVED,
            trusted=("theories",),
            method=proof.methods,
            steps=proof.steps,
            facts=proof.facts,
            inequalities=found.inequalities,
            conventions=(*self.blank.conventions, *found.conventions),
            notes=notes,
        )

    def _refuted(self, point: Point) -> Decision:
        self.witness, instance = point, describe(point)
        return replace(
            self.blank,
            verdict=Verdict.REFUTED,
            method="a small instance, in exact and ball arithmetic",
            witness=instance.shown,
            typeset=instance.typeset,
            sides=instance.sides,
            script=instance.script,
            notes=instance.notes,
            conventions=(*self.blank.conventions, *instance.conventions),
        )

    def _unproved(self, hunt: Hunt) -> Decision:
        if hunt.settled >= scalar.ENOUGH_POINTS:
            count = wording.counted(hunt.settled, "small instance")
            reason = f"no proof was found, and no counterexample among {count} (seed {self.seed})"
            return replace(self.blank, verdict=Verdict.TESTED, method="search", reason=reason)
        if hunt.obstacle:
            return replace(
                self.blank, reason=f"no proof was found, and no instance can be built: {hunt.obstacle}"
            )
        few = "too few instances that meet" if hunt.inside else "no instance that meets"
        return replace(self.blank, reason=f"no proof was found, and {few} the hypotheses")

    def with_repair(self, decision: Decision, witness: Point) -> Decision:
        try:
            repair = proved_repair(self.claim, witness, self._budget(_REPAIR, 0.3), self.table)
        except Exception as error:  # the refutation stands
            return replace(
                decision, reason=f"the search for a repair failed: {type(error).__name__}: {error}"
            )
        return replace(decision, repairs=(repair,) if repair else ())
