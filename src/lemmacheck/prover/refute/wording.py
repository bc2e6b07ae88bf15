"""The reasons given with a verdict that is neither a proof nor a refutation."""

from collections.abc import Mapping
from typing import Any

from lemmacheck.evaluate.functions import DOMAINS
from lemmacheck.evaluate.signals import Undefined
from lemmacheck.formula.builtins import POLYNOMIALS
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.plain import to_text
from lemmacheck.formula.tree import (
    Big,
    Binary,
    Call,
    Compare,
    Member,
    Node,
    Prop,
    free_variables,
    number,
    substitute,
    walk,
)
from lemmacheck.prover.refute.exact import written

_ZERO = number(0)


def counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def place(witness: Mapping[str, str]) -> str:
    return " at " + ", ".join(f"{name} = {value}" for name, value in witness.items()) if witness else ""


def tested(settled: int, unsettled: int, seed: int) -> str:
    left = f"; {counted(unsettled, 'more point')} could not be settled" if unsettled else ""
    return f"no proof was found, and no counterexample among {counted(settled, 'point')} (seed {seed}){left}"


def too_few(claim: Claim, settled: int, unsettled: int, agreed: bool, interrupted: bool) -> str:
    opening = "no proof was found in the time allowed" if interrupted else "no proof was found"
    if not claim.variables and agreed:
        return f"{opening}, though the two sides agree to at least 9 digits"
    if not settled:
        return f"{opening}, and the claim could not be evaluated closely enough to tell"
    left = f", and not at {unsettled:,} others" if unsettled else ""
    return f"{opening}; the claim could be checked at only {counted(settled, 'point')}{left}"


def undefined(claim: Claim, point: Mapping[str, Any], fault: Undefined | None) -> str:
    assert fault is not None and fault.node is not None
    reason = f"{to_text(fault.node)} is undefined{place(written(point))} ({fault.why})"
    own = any(node is fault.node for node in walk(claim.conclusion))
    needed = (
        _conditions(claim, fault.node)
        if own and set(claim.variables) >= set(free_variables(fault.node))
        else []
    )
    needed = [part for part in needed if free_variables(part) and part not in claim.given]
    return f"{reason}; add the hypothesis {' and '.join(map(to_text, needed))}" if needed else reason


def _conditions(claim: Claim, node: Node) -> list[Prop]:
    """Hypotheses under which this one operation is defined."""
    named = {function.name: function for function in claim.functions}
    match node:
        case Binary("/", _, denominator):
            return [Compare("!=", denominator, _ZERO)]
        case Binary("^", base, _):
            return [Compare(">", base, _ZERO)]
        case Call(name, args) if name in named:
            values = dict(zip(named[name].params, args, strict=True))
            return [substitute(condition, values) for condition in named[name].domain]
        case Call(name, (u,)) if name in DOMAINS:
            return [Compare(op, u, number(bound)) for op, bound in DOMAINS[name]]
        case Call("tan", (u,)):
            return [Compare("!=", Call("cos", (u,)), _ZERO)]
        case Call("gamma" | "factorial" as name, (u,)):
            return [Compare(">" if name == "gamma" else ">=", u, _ZERO)]
        case Call("mod" | "binomial" as name, (_, v)):
            return [Compare("!=", v, _ZERO) if name == "mod" else Member(v, "Z")]
        case Call(name, args) if name in POLYNOMIALS:
            return [Member(args[0], "Z"), Compare(">=", args[0], _ZERO)]
        case Big("sum" | "product", _, _, lower, upper) if not any(
            to_text(e).endswith("oo") for e in (lower, upper)
        ):
            return [Member(lower, "Z"), Member(upper, "Z")]
    return []
