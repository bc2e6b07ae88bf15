"""The decision for a confirmed witness: its values, the link that breaks, and a script that shows it."""

from dataclasses import replace

from lemmacheck.formula.claim import Claim
from lemmacheck.prover.numeric.point import sides_at
from lemmacheck.prover.proof import Proof
from lemmacheck.prover.refute.domain import Point
from lemmacheck.prover.refute.exact import written
from lemmacheck.prover.result import Decision, Verdict


def refutation(
    blank: Decision, claim: Claim, point: Point, proof: Proof | None, deadline: float | None
) -> Decision:
    point = {name: point[name] for name in sorted(point, key=lambda n: (*claim.variables, n).index(n))}
    sides = sides_at(claim.conclusion, point, claim.functions, deadline=deadline)
    decision = replace(
        blank,
        verdict=Verdict.REFUTED,
        method="exact and ball arithmetic",
        witness=written(point),
        sides=sides,
    )
    if proof is None:
        return decision
    return replace(decision, method=proof.methods, steps=proof.steps, facts=proof.facts)
