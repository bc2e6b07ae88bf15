"""The decision for a confirmed witness: its values, the link that breaks, and a script that shows it."""

from dataclasses import replace
from typing import Any

from lemmacheck.evaluate.point import broken_link, sides_at
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.tree import Compare, Prop, conjuncts
from lemmacheck.prover.proof import Proof
from lemmacheck.prover.refute.domain import Point
from lemmacheck.prover.refute.exact import written
from lemmacheck.prover.refute.proving import Prover, negation
from lemmacheck.prover.refute.script import script
from lemmacheck.prover.result import Decision, Verdict

_EFFORT = 0.05  # for a question about one link at one point


def refutation(blank: Decision, claim: Claim, point: Point, proof: Proof | None, prover: Prover) -> Decision:
    """`proof` shows that the closed point breaks the claim, where balls could not."""
    point = {name: point[name] for name in sorted(point, key=lambda n: (*claim.variables, n).index(n))}
    limits: dict[str, Any] = {"deadline": prover.deadline, "allowance": 3e6}
    broken = claim.conclusion

    def shown(prop: Prop) -> bool:
        return prover.holds(claim, [prop], point, _EFFORT) is not None

    if proof is not None:  # balls have failed already, and cannot be asked which link it is either
        limits |= {"allowance": 3e5, "most_bits": 4096}
        if len(links := conjuncts(broken)) > 1:
            broken = next((link for link in links if shown(negation(link))), broken)
    link, close = broken_link(broken, point, claim.functions, **limits)
    tied = equal = False
    if close and isinstance(link, Compare) and link.op in ("<", ">", "!="):
        tied, equal = True, proof is None or link.op == "!=" or shown(replace(link, op="="))
    decision = replace(
        blank,
        verdict=Verdict.REFUTED,
        method="exact and ball arithmetic",
        witness=written(point),
        sides=sides_at(link, point, claim.functions, tied=equal, **limits),
        script=script(claim, link, point, tied, **limits),
    )
    if proof is None:
        return decision
    return replace(decision, method=proof.methods, steps=proof.steps, facts=proof.facts)
