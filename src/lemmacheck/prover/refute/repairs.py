"""The usual repairs of a refuted claim. One is reported only if it is proved."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from flint import fmpq

from lemmacheck.formula.claim import Claim
from lemmacheck.formula.plain import to_text
from lemmacheck.formula.tree import (
    And,
    Binary,
    Compare,
    Neg,
    Node,
    Prop,
    Var,
    children,
    conjuncts,
    map_children,
    number,
)
from lemmacheck.prover.refute.domain import Point, integer_variables
from lemmacheck.prover.refute.exact import closed
from lemmacheck.prover.refute.probe import REACH, Probe, Status
from lemmacheck.prover.refute.proving import Prover
from lemmacheck.prover.refute.search import Search

_REVERSED = {"<": ">", "<=": ">=", ">=": "<=", ">": "<"}
_MAX_FLIPS, _MAX_PROOFS, _MAX_START = 16, 3, 2000
_SECONDS = 2.5  # the most that repairs may add, when there is a deadline


def proved_repair(claim: Claim, witness: Point, prover: Prover, effort: float) -> str | None:
    """The first candidate that mends the witness, survives a search, and is proved."""
    until = None if prover.deadline is None else min(prover.deadline, time.monotonic() + _SECONDS)
    witness, attempts, work = closed(claim, witness), 0, 0
    for text, repaired in _candidates(claim, witness, until):
        if (
            attempts == _MAX_PROOFS
            or work > 600_000 * effort
            or (until is not None and time.monotonic() > until)
        ):
            break
        search = Search(repaired, 0, until)
        if search.visit(witness).status not in (Status.BROKEN, Status.UNDEFINED):
            search.run(25_000)
        work += search.work
        if search.witness is None and search.undefined is None and search.inside is not None:
            attempts += 1
            if prover.prove(repaired, 0.25 * effort, until):
                return text
    return None


def _candidates(claim: Claim, witness: Point, until: float | None) -> Iterator[tuple[str, Claim]]:
    links = conjuncts(claim.conclusion)

    def with_link(index: int, link: Prop) -> Claim:
        parts = (*links[:index], link, *links[index + 1 :])
        return replace(claim, conclusion=parts[0] if len(parts) == 1 else And(parts))

    def changed(relations: dict[str, Any]) -> Iterator[tuple[str, Claim]]:
        for index, link in enumerate(links):
            if isinstance(link, Compare) and link.op in relations:
                new = replace(link, op=relations[link.op])
                where = f" in {to_text(link)}" if len(links) > 1 else ""
                yield f"true with {new.op} for {link.op}{where}", with_link(index, new)

    yield from changed({"<": "<=", ">": ">="})
    for name in [name for name in claim.variables if name in integer_variables(claim)]:
        start = _first_good(claim, witness, name, until)
        if start is not None:
            bound = Compare(">=", Var(name), number(start))
            yield f"true for {to_text(bound)}", replace(claim, given=(*claim.given, bound))
    yield from changed(_REVERSED)
    for index, link in enumerate(links):
        if isinstance(link, Compare):
            for _, flipped in zip(range(_MAX_FLIPS), _flips(link), strict=False):
                yield f"true with a sign flipped: {to_text(flipped)}", with_link(index, flipped)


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
        search = Search(
            replace(claim, given=(*claim.given, Compare(">=", Var(name), number(start)))), 0, until
        )
        search.run(15_000)
        if search.witness is None:
            return start
        point = closed(claim, search.witness)
    return None


def _flips(link: Compare) -> Iterator[Compare]:
    """The relation with one side negated, or with one sign changed; the outermost signs first."""
    if not isinstance(link.right, Neg):
        yield replace(link, right=Neg(link.right))
    queue: list[Node] = [link.right, link.left]
    for target in queue:
        queue += children(target)
        if isinstance(target, Neg):
            yield _replaced(link, target, target.arg)
        elif isinstance(target, Binary) and target.op in ("+", "-"):
            yield _replaced(link, target, replace(target, op="-" if target.op == "+" else "+"))
            if not isinstance(target.left, Neg) and not (
                isinstance(target.left, Binary) and target.left.op in "+-"
            ):
                yield _replaced(link, target, replace(target, left=Neg(target.left)))


def _replaced(node: Any, old: Node, new: Node) -> Any:
    return new if node is old else map_children(node, lambda child: _replaced(child, old, new))
