"""Check a file of results again, without the search: replay each certificate, and evaluate each witness.

The file is untrusted. A claim is read afresh from its text, which must print as the result's `read_as`, with
the definitions that its statement shows.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from lemmacheck.errors import InputError
from lemmacheck.evaluate.evaluate import Concrete
from lemmacheck.evaluate.point import truth_at
from lemmacheck.evaluate.signals import Undefined, Unsettled
from lemmacheck.files import read_text
from lemmacheck.formula import tree
from lemmacheck.formula.claim import Claim, Function, called
from lemmacheck.formula.plain import claim_text
from lemmacheck.formula.read import parse_claim, parse_expr, parse_function
from lemmacheck.formula.sorts import infer
from lemmacheck.kernel.replay import replay, stored
from lemmacheck.kernel.rules.rule import Rejected, check
from lemmacheck.kernel.terms.work import Exhausted

Status = Literal["replayed", "trusted", "rejected"]


class _Certificate(msgspec.Struct):
    conclusion: str
    given: list[str]
    steps: dict[str, Any] = {}


class _Erratum(msgspec.Struct):
    repair: "_Result | None" = None


class _Result(msgspec.Struct):
    verdict: str
    read_as: str
    id: str = ""
    replayed: bool = False
    trusted: list[str] = []
    witness: dict[str, str] | None = None
    certificate: _Certificate | None = None
    erratum: _Erratum | None = None


class _Shown(msgspec.Struct):
    text: str


class _Definition(msgspec.Struct):
    head: _Shown
    body: _Shown | None = None
    domain: list[_Shown] = []


class _Statement(msgspec.Struct):
    id: str
    checks: list[_Result] = []
    definitions: list[_Definition] = []


@dataclass(frozen=True)
class Item:
    """A verdict of `proved` or `refuted`."""

    id: str
    result: _Result
    definitions: list[_Definition]


class Outcome(NamedTuple):
    status: Status
    reason: str = ""


def read_items(path: Path) -> list[Item]:
    try:
        items = items_of(msgspec.json.decode(read_text(path), type=dict[str, Any]))
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{path}: not the JSON of `check` or `prove`: {error}") from None
    if any(item.result.replayed for item in items) and not any(item.result.certificate for item in items):
        raise InputError(f"{path}: holds no certificate; write it with --json --certificates")
    return items


def items_of(document: dict[str, Any]) -> list[Item]:
    if "statements" in document:
        items = list(_items(msgspec.convert(document["statements"], list[_Statement])))
    else:
        result = msgspec.convert(document, _Result)
        items = [Item(result.read_as, result, [])]
    return [item for item in items if item.result.verdict in ("proved", "refuted")]


def _items(statements: list[_Statement]) -> Iterator[Item]:
    for statement in statements:
        for result in statement.checks:
            name = f"{statement.id}/{result.id}"
            yield Item(name, result, statement.definitions)
            if result.erratum and result.erratum.repair:
                yield Item(f"{name} (repair)", result.erratum.repair, statement.definitions)


def verify(item: Item) -> Outcome:
    """It never raises: whatever goes wrong with a certificate, it is rejected."""
    result = item.result
    try:
        if result.certificate is None:
            outcome = Outcome("trusted", ", ".join(result.trusted) or "it has no certificate")
        elif result.verdict == "proved":
            trusted = replay(_claim(item, result.certificate), stored(result.certificate.steps)).trusted
            outcome = Outcome("trusted", ", ".join(trusted)) if trusted else Outcome("replayed")
        else:
            outcome = _witnessed(_claim(item, result.certificate), result.witness or {})
    except Exhausted:
        return Outcome("rejected", "it takes more than the limit on steps")
    except Exception as fault:
        return Outcome("rejected", str(fault).partition("\n")[0] or type(fault).__name__)
    if result.replayed and outcome.status != "replayed":
        return Outcome("rejected", f"it is marked as replayed, and is not: {outcome.reason}")
    return outcome


def _claim(item: Item, certificate: _Certificate) -> Claim:
    functions: list[Function] = []
    for definition in item.definitions:
        body = definition.body.text if definition.body else None
        domain = [part.text for part in definition.domain]
        evaluate = None if body else _no_value
        with suppress(InputError):  # it is not about numbers, and no certificate uses it
            functions.append(parse_function(definition.head.text, body, domain, functions, evaluate))
    claim = parse_claim(certificate.conclusion, certificate.given, functions)
    check(claim_text(claim) == item.result.read_as, "the certificate is for another claim")
    parts = (claim.conclusion, *claim.given)
    check(tree.is_scalar(*parts) and infer(parts).all_scalar, "the claim is not about numbers alone")
    return claim


def _no_value(*arguments: object) -> int:
    raise Unsettled("a paper's own code is not run")


def _witnessed(claim: Claim, witness: dict[str, str]) -> Outcome:
    """The hypotheses are true at the witness, and the conclusion is defined and false."""
    if any(function.body is None for function in called([claim.conclusion, *claim.given], claim.functions)):
        return Outcome("trusted", "the claim has a function that the paper's own code computes")
    if any(isinstance(part, tree.Smooth) for part in claim.hypotheses):
        return Outcome("trusted", "the witness has a function, whose smoothness is not checked")
    point: dict[str, tree.Expr | Concrete] = {}
    for name in claim.variables:
        check(name in witness, f"the witness has no value for {name}")
        value = point[name] = parse_expr(witness[name], claim.functions)
        check(tree.is_scalar(value) and not tree.free_variables(value), f"the value of {name} is no number")
    try:
        met = [truth_at(hypothesis, point, claim.functions) for hypothesis in claim.hypotheses]
        holds = truth_at(claim.conclusion, point, claim.functions)
    except Undefined:
        raise Rejected("the claim is undefined at the witness") from None
    check(False not in met, "the witness does not meet the hypotheses")
    check(holds is not True, "the claim is true at the witness")
    if holds is None or None in met:
        return Outcome("trusted", "exact and ball arithmetic do not settle the witness")
    return Outcome("replayed")
