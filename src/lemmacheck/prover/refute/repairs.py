"""The usual repairs of a refuted claim. One is reported only if it is proved, and says something.

Any false inequality can be made true by weakening it enough. So an edited inequality is offered only if it is
close to tight: made 5% stronger, it has a counterexample again.
"""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from flint import arb, fmpq

from lemmacheck.evaluate import scalars
from lemmacheck.evaluate.point import Undefined, Unsettled, value_at
from lemmacheck.evaluate.simplest import guesses
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.plain import to_text
from lemmacheck.formula.tree import (
    And,
    Binary,
    Call,
    Compare,
    Expr,
    Neg,
    Num,
    Prop,
    Relation,
    Var,
    conjuncts,
    free_variables,
    number,
    substitute,
)
from lemmacheck.prover.refute import edits
from lemmacheck.prover.refute.axis import approximate, inside
from lemmacheck.prover.refute.domain import Point, integer_variables
from lemmacheck.prover.refute.exact import closed, formula
from lemmacheck.prover.refute.isolate import roots
from lemmacheck.prover.refute.probe import REACH, Probe, Status
from lemmacheck.prover.refute.proving import Prover
from lemmacheck.prover.refute.search import PointSearch

WEAK: dict[Relation, Relation] = {"<": "<=", ">": ">="}
REVERSED: dict[Relation, Relation] = {"<": ">", "<=": ">=", ">=": "<=", ">": "<"}
_MAX_EDITS, _MAX_PROOFS, _MAX_START, _MAX_LENGTH = 150, 3, 2000, 12
_SECONDS = 3  # the most that repairs may add, when there is a deadline
_WORK = 900_000  # at effort 1
_UNKNOWN = Var("%c")
Candidate = tuple[str, Claim]


def proved_repair(claim: Claim, witness: Point, prover: Prover, effort: float) -> str | None:
    """The first candidate that mends the witness, survives a search, is close to tight, and is proved."""
    until = None if prover.deadline is None else min(prover.deadline, time.monotonic() + _SECONDS)
    repairer = _Repairer(claim, closed(claim, witness), until, _WORK * effort)
    for text, repaired in islice(repairer.candidates(), _MAX_PROOFS):
        if prover.prove(repaired, effort / 4, until):
            return text
    return None


def rounded_decimal(claim: Claim) -> str | None:
    """A remark, if a false relation between numbers has a decimal that is right to its last digit."""
    link = claim.conclusion
    if not isinstance(link, Compare) or free_variables(link):
        return None
    for printed, other in ((link.right, link.left), (link.left, link.right)):
        digits = printed.arg if isinstance(printed, Neg) else printed
        if not isinstance(digits, Num) or digits.value.denominator == 1:
            continue
        places = next(k for k in range(1, 5000) if (digits.value * 10**k).denominator == 1)
        with suppress(Undefined, Unsettled), scalars.precision(128 + 4 * places):
            gap = value_at(Binary("-", other, printed), {}, claim.functions, 128 + 4 * places)
            units = (scalars.from_fraction(gap) if isinstance(gap, Fraction) else gap) * 10**places
            if 0 < 2 * abs(units) <= 1:
                return f"{to_text(printed)} is right to its last digit: it is {to_text(other)}, rounded"
    return None


def stronger(link: Compare) -> Compare:
    """The inequality with a margin of 5% between its sides, or of 1/100 if one of them is 0."""
    small, large = (link.left, link.right) if "<" in link.op else (link.right, link.left)
    margin = Binary("/", Binary("+", Call("abs", (small,)), Call("abs", (large,))), number(40))
    zero = number(0) in (small, large)
    return Compare("<=", Binary("+", small, number(Fraction(1, 100)) if zero else margin), large)


class _Repairer:
    def __init__(self, claim: Claim, witness: Point, until: float | None, work: float) -> None:
        self.claim, self.until, self.work_left = claim, until, work
        self.witnesses = [witness]  # of the claim and of failed candidates, which rule out others quickly
        self.links = conjuncts(claim.conclusion)

    @property
    def _spent(self) -> bool:
        return self.work_left < 0 or (self.until is not None and time.monotonic() > self.until)

    def _survives(self, claim: Claim, units: int = 25_000) -> bool:
        if self._spent:
            return False
        probe = Probe(claim, self.until)
        readings = (probe.read(point, 50_000, 2500, REACH) for point in reversed(self.witnesses))
        fails = any(reading.status in (Status.BROKEN, Status.UNDEFINED) for reading in readings)
        self.work_left -= probe.work + 300
        if fails:
            return False
        search = PointSearch(claim, 0, self.until)
        search.run(units)
        self.work_left -= search.work + 2000
        if search.witness is not None and set(search.witness) >= set(self.witnesses[0]):
            self.witnesses.append(closed(claim, search.witness))
        return search.witness is None and search.undefined is None and search.inside is not None

    def _is_tight(self, claim: Claim, link: Prop) -> bool:
        if not isinstance(link, Compare) or link.op in ("=", "!="):
            return True
        search = PointSearch(replace(claim, conclusion=stronger(link)), 0, self.until)
        search.run(40_000)
        self.work_left -= search.work
        return search.witness is not None

    def _with_link(self, index: int, link: Prop) -> Claim:
        parts = (*self.links[:index], link, *self.links[index + 1 :])
        return replace(self.claim, conclusion=parts[0] if len(parts) == 1 else And(parts))

    def _assuming(self, *more: Prop) -> Claim:
        return replace(self.claim, given=(*self.claim.given, *more))

    def _broken(self) -> list[tuple[int, Compare]]:
        """The links that the witness is not known to meet."""

        def holds(link: Prop) -> bool:
            probe = Probe(replace(self.claim, conclusion=link))
            return probe.read(self.witnesses[0], 50_000, 2500, REACH).status is Status.HOLDS

        numbered = enumerate(self.links)
        return [(index, link) for index, link in numbered if isinstance(link, Compare) and not holds(link)]

    def candidates(self) -> Iterator[Candidate]:
        """Those that survive a search and are close to tight."""
        broken = self._broken()
        for index, link in broken:
            if link.op in WEAK and self._survives(
                weak := self._with_link(index, replace(link, op=WEAK[link.op]))
            ):
                yield self._relation(link, WEAK[link.op]), weak
        for name in [name for name in self.claim.variables if name in integer_variables(self.claim)]:
            start = _first_good(self.claim, self.witnesses[0], name, self.until)
            if start is not None:
                bound = Compare(">=", Var(name), number(start))
                yield f"true for {to_text(bound)}", self._assuming(bound)
        for index, link in broken[:1]:
            for text, claim, changed in self._edited(index, link):
                if self._spent:
                    return
                if self._survives(claim) and self._is_tight(claim, changed):
                    yield text, claim

    def _relation(self, link: Compare, op: Relation) -> str:
        return f"true with {op} for {link.op}" + (f" in {to_text(link)}" if len(self.links) > 1 else "")

    def _edited(self, index: int, link: Compare) -> Iterator[tuple[str, Claim, Compare]]:
        def edited(name: str, new: Compare) -> tuple[str, Claim, Compare]:
            return f"true with {name}: {to_text(new)}", self._with_link(index, new), new

        if link.op in REVERSED:
            new = replace(link, op=REVERSED[link.op])
            yield self._relation(link, new.op), self._with_link(index, new), new
        for text, more in self._hypotheses():
            yield f"true for {text}", self._assuming(*more), link
        small = list(islice(edits.edits(link, integer_variables(self.claim)), _MAX_EDITS))
        if not self.claim.variables:
            small = [edit for edit in small if link.op == "="]
        yield from (edited(*edit) for edit in small if link.op == "=" or edit[0] == "a sign flipped")
        for general in islice(edits.constants(link, _UNKNOWN), 6 if self.claim.variables else 0):
            for value in self._best_constants(index, general):
                yield edited("another constant", substitute(general, {_UNKNOWN.name: value}))
        yield from (edited(*edit) for edit in small if link.op != "=" and edit[0] != "a sign flipped")

    def _hypotheses(self) -> Iterator[tuple[str, list[Prop]]]:
        """The signs that an author may have left unsaid."""
        names = self.claim.variables
        for group in [*((name,) for name in names), *([names] if len(names) > 1 else [])]:
            for op in (">=", ">"):
                yield f"{', '.join(group)} {op} 0", [Compare(op, Var(name), number(0)) for name in group]

    def _needed(self, general: Compare, witness: Point) -> Expr | fmpq | None:
        """The constant that makes the sides equal at a witness."""
        for root in roots(general.left, general.right, _UNKNOWN.name)[:1]:
            return closed(self.claim, {**witness, _UNKNOWN.name: root})[_UNKNOWN.name]
        return None

    def _best_constants(self, index: int, general: Compare) -> Iterator[Expr]:
        needed = self._needed(general, self.witnesses[0])
        if needed is None or general.op == "!=":
            return
        values = [formula(needed) if isinstance(needed, fmpq) else needed]
        if general.op != "=":
            values += self._by_bisection(index, general, values[0])
        yield from (v for v in values if v != number(0) and len(to_text(v)) <= _MAX_LENGTH)

    def _by_bisection(self, index: int, general: Compare, needed: Expr) -> list[Expr]:
        """Simple numbers close to the least change of the constant that no search refutes."""

        def survives(value: fmpq) -> bool:
            link = substitute(general, {_UNKNOWN.name: formula(value)})
            return self._survives(self._with_link(index, link), 12_000)

        try:
            value = value_at(needed, {}, self.claim.functions)
        except (Undefined, Unsettled):
            return []
        bad = scalars.from_fraction(value) if isinstance(value, Fraction) else approximate(value)
        good = next(filter(survives, (8 * bad, bad / 8)), None) if bad else None
        if bad is None or good is None:
            return []
        found = [good]
        while abs(good - bad) * 200 > abs(good) and not self._spent:
            middle = inside((min(good, bad), max(good, bad)))
            if survives(middle):
                good = middle
                found.append(good)
            else:
                bad = middle
        with scalars.precision(64):
            close = guesses(arb(good).union(arb(bad)))[:3]
        return [formula(value) for value in (*close, *reversed(found[-3:]))]


def _first_good(claim: Claim, witness: Point, name: str, until: float | None) -> int | None:
    """The least n0 beyond the witness from which a search finds the claim true, if there seems to be one."""
    probe, point = Probe(claim, until), witness
    for _ in range(4):
        if not isinstance(point[name], fmpq) or abs(point[name]) > _MAX_START:
            return None
        start = int(point[name].p) + 1
        if any(
            probe.read({**point, name: fmpq(far)}, 30_000, 3000, REACH).refutes
            for far in (_MAX_START, _MAX_START + 1)
        ):
            return None
        while probe.read({**point, name: fmpq(start)}, 50_000, 3000, REACH).refutes:
            start += 1
            if probe.work > 300_000:
                return None
        search = PointSearch(
            replace(claim, given=(*claim.given, Compare(">=", Var(name), number(start)))), 0, until
        )
        search.run(15_000)
        if search.witness is None:
            return start
        point = closed(claim, search.witness)
    return None
