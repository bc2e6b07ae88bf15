"""That a finite sum, a finite product or an integral over a finite range exists."""

from lemmacheck.kernel.rules.existence import existence
from lemmacheck.kernel.terms.core import Term, is_infinite
from lemmacheck.prover.context import Context
from lemmacheck.prover.methods.connectives import show_all
from lemmacheck.prover.proof import Proof


def exists(goal: Term, ctx: Context) -> Proof | None:
    if goal.op != "proper" or any(map(is_infinite, goal.args[2:4])):
        return None
    proofs = show_all(existence(goal, ctx))
    if goal.args[0].integer:
        reason = ": its limits are integers and its terms are defined"
    else:
        reason = ": its integrand is bounded and piecewise continuous"
    return None if proofs is None else Proof("definedness", (goal, reason), proofs).by(existence)
