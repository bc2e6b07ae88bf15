"""The decision for a confirmed witness: its values, the link that breaks, and a script that shows it."""

from dataclasses import replace

from lemmacheck.formula.claim import Claim
from lemmacheck.formula.tree import Compare
from lemmacheck.prover.numeric.point import broken_link, sides_at
from lemmacheck.prover.proof import Proof
from lemmacheck.prover.refute.domain import Point
from lemmacheck.prover.refute.exact import written
from lemmacheck.prover.refute.script import script
from lemmacheck.prover.result import Decision, Verdict


def refutation(
    blank: Decision, claim: Claim, point: Point, proof: Proof | None, deadline: float | None
) -> Decision:
    """`proof` shows that the closed point breaks the claim, where balls could not."""
    point = {name: point[name] for name in sorted(point, key=lambda n: (*claim.variables, n).index(n))}
    limits = {"deadline": deadline, "allowance": 3e6 if proof is None else 3e5}
    link, equal = broken_link(claim.conclusion, point, claim.functions, **limits)
    tied = equal and isinstance(link, Compare) and link.op in ("<", ">", "!=")
    decision = replace(
        blank,
        verdict=Verdict.REFUTED,
        method="exact and ball arithmetic",
        witness=written(point),
        sides=sides_at(link, point, claim.functions, tied=tied, **limits),
        script=script(claim, link, point, tied, **limits),
    )
    if proof is None:
        return decision
    return replace(decision, method=proof.methods, steps=proof.steps, facts=proof.facts)
