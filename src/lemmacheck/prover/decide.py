"""The verdict on one claim: search a little, try to prove, search more, and say no more than was shown.

`refuted` needs a point at which the hypotheses are shown true and the conclusion is shown defined and false.
`proved` needs a proof, which covers definedness, and a point that meets the hypotheses. The kernel replays
the proof. If it finds a fault, or if both sides succeed, the verdict is `error`. A proof by exhaustion uses
the search's evaluator, so the search is no independent check of it.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from lemmacheck.formula.claim import Claim
from lemmacheck.formula.plain import claim_text, to_text
from lemmacheck.formula.sorts import infer
from lemmacheck.formula.tree import Expr, is_scalar
from lemmacheck.prover.budget import Budget
from lemmacheck.prover.context import ProofSearch
from lemmacheck.prover.exhaustion import by_exhaustion
from lemmacheck.prover.proof import Proof
from lemmacheck.prover.refute import grid, wording
from lemmacheck.prover.refute.domain import Point
from lemmacheck.prover.refute.exact import closed, written
from lemmacheck.prover.refute.probe import Status
from lemmacheck.prover.refute.proving import Prover
from lemmacheck.prover.refute.repairs import proved_repair, rounded_decimal
from lemmacheck.prover.refute.search import PointSearch
from lemmacheck.prover.refute.shrink import shrink
from lemmacheck.prover.refute.witness import refutation
from lemmacheck.prover.result import Decision, Verdict

#: At effort 1: the work of the three searches, and the efforts of the two attempts at a proof between them.
_QUICK, _MEDIUM, _DEEP = 15_000, 200_000, 900_000
_FIRST_TRY, _LAST_TRY = 0.1, 1.0
_SECONDS_PER_EFFORT = 5.0
#: `tested` needs this many points that met the hypotheses and were settled.
ENOUGH_POINTS = 12


def is_about_numbers(claim: Claim) -> bool:
    """Whether the claim has only scalar nodes, and each of its letters is a real number."""
    parts = (claim.conclusion, *claim.given)
    return is_scalar(*parts) and infer(parts).all_scalar


def decide(
    claim: Claim,
    *,
    effort: float = 1.0,
    deadline: float | None = None,
    table: bool = True,
    at: Mapping[str, Expr] | None = None,
    cases: Mapping[str, Sequence[Expr]] | None = None,
    repairs: bool = False,
    seed: int = 0,
    report: Callable[[Decision], None] | None = None,
) -> Decision:
    """Decide a claim in this process. It never raises: a crash is the verdict `error`.

    With no `deadline` (a `time.monotonic()` value) the work is counted in steps, in proportion to `effort`,
    and the verdict is the same on every machine. `at` is a witness to try first. `cases` is a finite grid for
    some or all variables, on which the claim is certified if no proof is found. `report` is given the best
    decision so far, for a caller that may have to kill this process.
    """
    read_as = claim_text(claim)
    try:
        if not is_about_numbers(claim):
            raise TypeError("the scalar prover was given a claim that is not about real numbers alone")
        run = _Run(claim, read_as, effort, deadline, table, seed, report or (lambda decision: None))
        decision = run.decide(at, cases)
        if repairs and decision.verdict is Verdict.REFUTED:
            decision = run.with_repairs(decision)
        decision = replace(decision, notes=(*decision.notes, *run.prover.mishaps))
    except (MemoryError, RecursionError) as error:
        cause = "memory" if isinstance(error, MemoryError) else "stack"
        return Decision(Verdict.UNDECIDED, read_as, reason=f"out of {cause}", interrupted=True)
    except Exception as error:
        return Decision(Verdict.ERROR, read_as, reason=f"{type(error).__name__}: {error}")
    return decision


class _Run:
    def __init__(
        self,
        claim: Claim,
        read_as: str,
        effort: float,
        deadline: float | None,
        table: bool,
        seed: int,
        report: Callable[[Decision], None],
    ) -> None:
        self.claim, self.effort, self.seed, self.report = claim, effort, seed, report
        self.blank = Decision(Verdict.UNDECIDED, read_as)
        self.deadline = deadline
        self.stretch = 1.0  # a distant deadline buys more steps
        if deadline is not None:
            self.stretch = max(1.0, 1.5 * (deadline - time.monotonic()) / _SECONDS_PER_EFFORT)
            self.deadline = self._after(0.95)
        self.prover = Prover(table, self.deadline)
        self.search = PointSearch(claim, seed, self.deadline)
        self.proof: Proof | None = None
        self.found_by: ProofSearch | None = None  # none for a proof by exhaustion
        self.exactly: Proof | None = None  # the proof that the witness is one, where balls could not tell
        self.solvable = False  # whether a point that has no closed form meets the hypotheses
        self.tried = 0  # suspects that have been put to the prover

    def _after(self, share: float) -> float | None:
        """The time at which this share of the time left is gone."""
        now = time.monotonic()
        return None if self.deadline is None else now + share * (self.deadline - now)

    def decide(self, at: Mapping[str, Expr] | None, cases: Mapping[str, Sequence[Expr]] | None) -> Decision:
        if at is not None and (found := grid.witness_at(self.claim, at, self.prover, self.effort)):
            self.search.witness, self.exactly = found
            return self._refuted(simplify=False)
        effort, last = self.effort, self.effort * self.stretch
        self._look(_QUICK * min(effort * 4, 1), 0.15, suspects=2)
        if self.search.inside is None and self.claim.given:
            contradiction = self.prover.contradiction(self.claim, 0.25 * effort, self._after(0.2))
            if contradiction:
                reason = "the hypotheses contradict each other, so the domain is empty"
                return replace(self.blank, verdict=Verdict.ERROR, reason=reason, steps=contradiction.steps)
        self._prove(_FIRST_TRY * effort, 0.15)
        if self._open and not self.proof:
            self.proof = by_exhaustion(self.claim, last, self._after(0.3))
        if not self.proof:
            self._look(_MEDIUM * min(last, 2 * effort), 0.2, suspects=4, agreements=int(self.stretch > 1))
            self._prove(_LAST_TRY * last, 0.7, thorough=True)
        if self.proof:
            self._look(_QUICK / 3, 0.1, suspects=0)
            if self.search.inside is None and not self._has_solution():
                self._look(_DEEP * last, 0.5, suspects=8, until_inside=True)
        elif cases and self._open:
            decision = self._on_grid(cases)
            if decision is not None:
                return decision
        elif self.search.undefined is not None:
            self._look(_DEEP * effort / 3, 0.5, suspects=8)
        else:
            self._look(_DEEP * last, 0.8, suspects=8, agreements=2)
            if self._open and ENOUGH_POINTS / 3 <= self.search.settled < ENOUGH_POINTS:
                self._look(2 * _DEEP * last, 0.9, suspects=0)
            if self._open and self.search.inside is None and self.claim.given:
                self._has_solution()
        return self._verdict()

    def _has_solution(self) -> bool:
        from lemmacheck.prover.solutions import has_solution  # NumPy is slow to import

        self.solvable = has_solution(self.claim, Budget(0.3 * self.effort, self._after(0.3)))
        return self.solvable

    @property
    def _open(self) -> bool:
        return self.search.witness is None and self.search.undefined is None

    def _look(
        self, units: float, share: float, suspects: int, until_inside: bool = False, agreements: int = 0
    ) -> None:
        """Search; then put to the prover the first few points that balls left open, or found equal."""
        search, until = self.search, self._after(share)
        if search.witness is not None:
            return
        for _ in range(20 if until_inside else 1):
            if not (until_inside and search.inside is not None):
                search.run(units / (20 if until_inside else 1), until)
        waiting = search.suspects[self.tried : suspects]
        self.tried += len(waiting)
        for point, reading in waiting + search.agreements[:agreements]:
            if search.witness is None and not (self.proof and search.inside is not None):
                self._settle_exactly(point, reading.status, reading.inside)
        if search.witness is None and not self.proof:
            self.report(replace(self._unproved(), interrupted=True))

    def _settle_exactly(self, point: Point, status: Status, inside: bool) -> None:
        effort, point = 0.04 * self.effort, closed(self.claim, point)
        if not inside and not self.prover.meets(self.claim, point, effort):
            return
        self.search.inside = self.search.inside or point
        if status is not Status.HOLDS:
            self.exactly = self.prover.breaks(self.claim, point, effort)
            self.search.witness = point if self.exactly else None

    def _prove(self, effort: float, share: float, thorough: bool = False) -> None:
        if self._open and not self.proof:
            self.proof = self.prover.prove(self.claim, effort, self._after(share), thorough)
            self.found_by = self.prover.search if self.proof else None

    def _on_grid(self, cases: Mapping[str, Sequence[Expr]]) -> Decision | None:
        outcome = grid.certify(self.claim, cases, self.prover, self.effort, self.seed)
        if outcome.witness is not None:
            self.search.witness, self.exactly = outcome.witness
            return self._refuted(simplify=False)
        self.search.undefined = outcome.undefined
        self._look(_DEEP * self.effort / (4 if outcome.verdict is Verdict.CERTIFIED else 1), 0.9, suspects=8)
        if not self._open:
            return None
        return replace(
            self.blank,
            verdict=outcome.verdict,
            method=outcome.method,
            reason=outcome.reason,
            facts=outcome.facts,
            interrupted=self._interrupted,
        )

    @property
    def _interrupted(self) -> bool:
        return self.search.interrupted or self.prover.interrupted

    def _verdict(self) -> Decision:
        search = self.search
        if self.proof and not self._open:
            point = search.witness if search.undefined is None else search.undefined[0]
            where = wording.place(written(closed(self.claim, point or {})))
            reason = f"a proof was found, and yet the claim fails{where}: please report this as a bug"
            return replace(self.blank, verdict=Verdict.ERROR, reason=reason)
        if search.witness is not None:
            return self._refuted(simplify=self.exactly is None)
        if self.proof and (search.inside is not None or self.solvable or not self.claim.given):
            return self._replayed(self.proof)
        return replace(self._unproved(), interrupted=self._interrupted)

    def _proved(self, proof: Proof) -> Decision:
        return replace(
            self.blank, verdict=Verdict.PROVED, method=proof.methods, steps=proof.steps, facts=proof.facts
        )

    def _replayed(self, proof: Proof) -> Decision:
        if self.found_by is None:
            return replace(self._proved(proof), trusted=(proof.method,))
        from lemmacheck.prover.certify import Refused, certify  # as slow to import as the search

        try:
            found = certify(self.claim, self.found_by, self._after(0.9))
        except Refused as fault:
            reason = f"a proof was found, and the kernel rejects {fault}: please report this as a bug"
            return replace(self.blank, verdict=Verdict.ERROR, reason=reason)
        return replace(
            self._proved(found.proof or proof),
            replayed=not found.trusted,
            trusted=found.trusted,
            certificate=None if found.certificate is None else self._certificate(steps=found.certificate),
            interrupted=bool(found.trusted) and self.found_by.budget.interrupted,
        )

    def _unproved(self) -> Decision:
        search = self.search
        if search.undefined is not None:
            point, reading = search.undefined
            reason = wording.undefined(self.claim, closed(self.claim, point), reading.fault)
            return replace(self.blank, reason=reason, undefined=True)
        if search.inside is None and self.solvable:
            reason = "the hypotheses have a solution, but no exact one was found at which to test the claim"
            return replace(self.blank, reason=reason)
        if search.inside is None and self.claim.given:
            reason = "no point that meets the hypotheses was found: they may contradict each other"
            return replace(self.blank, reason=reason)
        if search.settled >= ENOUGH_POINTS and search.settled >= search.unsettled:
            reason = wording.tested(search.settled, search.unsettled, self.seed)
            return replace(self.blank, verdict=Verdict.TESTED, method="search", reason=reason)
        return replace(
            self.blank,
            reason=wording.too_few(
                self.claim, search.settled, search.unsettled, bool(search.agreements), self._interrupted
            ),
        )

    def _refuted(self, simplify: bool) -> Decision:
        point: Any = self.search.witness
        self.report(replace(self.blank, verdict=Verdict.REFUTED, witness=written(closed(self.claim, point))))
        if simplify:
            point = shrink(self.search.probe, point, 100_000 * min(self.effort, 1))
        decision = refutation(self.blank, self.claim, closed(self.claim, point), self.exactly, self.prover)
        remark = rounded_decimal(self.claim)
        return replace(decision, notes=(remark,) if remark else (), certificate=self._certificate())

    def _certificate(self, **parts: object) -> dict[str, Any]:
        given = [to_text(prop) for prop in self.claim.given]
        return {"conclusion": to_text(self.claim.conclusion), "given": given, **parts}

    def with_repairs(self, decision: Decision) -> Decision:
        self.report(decision)
        try:
            repair = proved_repair(self.claim, self.search.witness or {}, self.prover, self.effort)
        except Exception as error:  # the refutation stands
            return replace(
                decision, reason=f"the search for a repair failed: {type(error).__name__}: {error}"
            )
        return replace(decision, repairs=(repair,) if repair else ())
