"""Removing a root by raising to a power."""

import math

from lemmacheck.kernel.rules.algebra import core, powers
from lemmacheck.kernel.terms.core import Term, add, factors, is_whole, mul, summands
from lemmacheck.kernel.terms.logic import ge
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.prover.context import Context
from lemmacheck.prover.methods.connectives import show_all
from lemmacheck.prover.proof import Proof


def _roots(monomial: Term) -> Term:
    rooted = (part for part in factors(monomial) if part.op == "pow" and part.args[1].op == "num")
    return mul(*[part for part in rooted if part.free and not is_whole(part.args[1]) and _is_compound(part)])


def _is_compound(root: Term) -> bool:
    """Whether the root is worth removing: the square root of a lone symbol is as good as a symbol."""
    return root.args[0].op != "sym" or root.args[1].value.denominator > 2


def by_powers(goal: Term, ctx: Context) -> Proof | None:
    groups: dict[Term, list[Term]] = {}
    for monomial in summands(expand(core(goal.args[0], ctx), ctx)):
        groups.setdefault(_roots(monomial), []).append(monomial)
    rooted = [root for root in groups if root.free]
    if not 1 <= len(rooted) <= 3:
        return None
    root = max(rooted, key=lambda root: len(root.key))
    degree = math.lcm(*[part.args[1].value.denominator for part in factors(root)])
    rising = add(*groups[root])
    if degree > 6:
        return None
    sign = 1 if ctx.plausible(ge(rising)) else -1
    goals = powers(goal, ctx, rising, degree, sign)
    proofs = show_all(goals)
    words = (goal, f", raised to the power {degree}, is ", goals[-1][0])
    return None if proofs is None else Proof("radicals", words, proofs).by(powers, rising, degree, sign)
