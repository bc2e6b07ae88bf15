"""Whether a function that a caller names may stand for an arbitrary one of class C^k on the whole line.

Sums, products and compositions keep the least smoothness of their parts, and u^k |u| is k times continuously
differentiable when u is smooth. Anything else is refused.
"""

from math import inf

from lemmacheck.evaluate.evaluate import Concrete
from lemmacheck.formula.builtins import builtins_that
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.tree import Binary, Call, Expr, Neg, Num, Smooth, Var, free_variables, walk

_ENTIRE = builtins_that(lambda f: f.smooth)


def smooth_enough(claim: Claim, name: str, chosen: Concrete) -> bool:
    nodes = (node for hypothesis in claim.given for node in walk(hypothesis))
    return _order(chosen.body) >= max(
        (n.order for n in nodes if isinstance(n, Smooth) and n.name == name), default=0
    )


def _order(node: Expr) -> float:
    """A number of continuous derivatives that the formula certainly has, or -1."""
    match node:
        case Var() | Num():
            return inf
        case Neg(u) | Binary("/", u, Num()):
            return _order(u) if node != Binary("/", u, Num(0)) else -1  # type: ignore[arg-type]
        case Binary("*", u, Call("abs", (v,))) if u == v:
            return min(1, _order(u))
        case Binary("*", Binary("^", u, Num(k)), Call("abs", (v,))) if u == v and k.denominator == 1:
            return min(int(k), _order(u))
        case Binary("^", Call("abs", (u,)), Num(k)) if k.denominator == 1 and k > 0:
            return min(int(k) - 1, _order(u))
        case Binary("^", u, Num(k)) if k.denominator == 1:
            return _order(u)
        case Binary("+" | "-" | "*", u, v):
            return min(_order(u), _order(v))
        case Call(name, args) if name in (*_ENTIRE, "abs", "max", "min"):
            return min(inf if name in _ENTIRE else 0, *map(_order, args))
    return inf if not free_variables(node) and not list(walk(node))[1:] else -1
