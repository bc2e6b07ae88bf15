"""Removing a root by raising to a power.

Write the term as u + v r, where r >= 0 is an L-th root. If v >= 0, the term is positive where u is, and
elsewhere has the sign of (v r)^L - (-u)^L. If v <= 0, it needs u >= 0, and then has the sign of
u^L - (-v r)^L.
"""

import math

from lemmacheck.kernel.terms.core import Term, add, factors, is_whole, mul, summands
from lemmacheck.kernel.terms.logic import ge, le, lt, relation
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.prover.context import Context
from lemmacheck.prover.methods.connectives import show_all
from lemmacheck.prover.methods.factors import core
from lemmacheck.prover.proof import Proof


def _roots(monomial: Term) -> Term:
    rooted = (part for part in factors(monomial) if part.op == "pow" and part.args[1].op == "num")
    return mul(*[part for part in rooted if part.free and not is_whole(part.args[1]) and _is_compound(part)])


def _is_compound(root: Term) -> bool:
    """Whether the root is worth removing: the square root of a lone symbol is as good as a symbol."""
    return root.args[0].op != "sym" or root.args[1].value.denominator > 2


def by_powers(goal: Term, ctx: Context) -> Proof | None:
    groups: dict[Term, list[Term]] = {}
    for monomial in summands(term := expand(core(goal.args[0], ctx), ctx)):
        groups.setdefault(_roots(monomial), []).append(monomial)
    rooted = [root for root in groups if root.free]
    if not 1 <= len(rooted) <= 3:
        return None
    root = max(rooted, key=lambda root: len(root.key))
    degree = math.lcm(*[part.args[1].value.denominator for part in factors(root)])
    rising = add(*groups[root])
    rest = term - rising
    if degree > 6:
        return None
    if ctx.plausible(ge(rising)):
        inner = ctx if ctx.holds(le(rest)) else ctx.assuming((le if goal.op == ">" else lt)(rest))
        simpler = relation(goal.op, expand(rising**degree - (-rest) ** degree, ctx))
        proofs = show_all([(ge(rising), ctx), (simpler, inner)])
    else:
        simpler = relation(goal.op, expand(rest**degree - (-rising) ** degree, ctx))
        proofs = show_all([(le(rising), ctx), (ge(rest), ctx), (simpler, ctx)])
    words = (goal, f", raised to the power {degree}, is ", simpler)
    return None if proofs is None else Proof("radicals", words, proofs)
