"""Equations whose roots are worth a visit: kinks, jumps, poles, zeros, and equality in the claim itself."""

from collections.abc import Iterator
from itertools import combinations

from lemmacheck.evaluate.functions import DOMAINS
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.tree import (
    Big,
    Binary,
    Call,
    Compare,
    Const,
    Derivative,
    Expr,
    Member,
    Node,
    Num,
    children,
    number,
    substitute,
)

Equation = tuple[Expr, Expr]
_ZERO = number(0)
_MAX_UNFOLDED = 12


def equations(claim: Claim, node: Node) -> list[Equation]:
    """Most telling first. An equation may hold bound variables, and is then of no use."""
    found: list[tuple[int, Equation]] = []
    named = {function.name: function for function in claim.functions}
    stack, unfolded = [node], 0
    while stack and len(found) < 400:
        node = stack.pop()
        found += _own(node)
        stack += reversed(list(children(node)))
        if isinstance(node, Derivative):
            stack.append(substitute(node.body, {node.var: node.at}))
        elif isinstance(node, Big) and unfolded < _MAX_UNFOLDED:
            unfolded += 1
            stack += [substitute(node.body, {node.var: end}) for end in (node.lower, node.upper)]
        elif isinstance(node, Call) and node.name in named and unfolded < _MAX_UNFOLDED:
            unfolded += 1
            function = named[node.name]
            inner: list[Node] = [*function.domain, *([function.body] if function.body else [])]
            stack += [substitute(part, dict(zip(function.params, node.args, strict=True))) for part in inner]
    return list(dict.fromkeys(equation for _, equation in sorted(found, key=lambda item: item[0])))


def _own(node: Node) -> Iterator[tuple[int, Equation]]:
    match node:
        case Compare(_, left, right):
            yield 0, (left, right)
        case Member(u, "Z"):
            yield from ((0, (u, number(k))) for k in (1, 0, 2, 3, -1))
        case Big(_, _, _, lower, upper):
            yield 1, (lower, upper)
        case Binary("/", _, v):
            yield 0, (v, _ZERO)
        case Binary("^", u, v):
            yield 1, (u, _ZERO)
            if not isinstance(v, Num):
                yield from ((2, equation) for equation in ((u, number(1)), (v, _ZERO), (v, number(1))))
        case Binary("+" | "-"):
            yield 2, (node, _ZERO)
        case Call("max" | "min" | "mod" | "binomial", args):
            yield from ((0, pair) for pair in combinations(args[:5], 2))
        case Call("floor" | "ceil", (u,)):
            yield from ((1, (u, Binary("/", number(k), number(2)))) for k in (2, 1, 0, 4, -2))
        case Call("sin" | "cos" | "tan", (u,)):
            yield from (
                (2, (u, Binary("/", Binary("*", number(k), Const("pi")), number(2))))
                for k in (1, 2, 0, 3, 4, -1)
            )
        case Call(name, (u,)):
            bounds = [bound for _, bound in DOMAINS.get(name, ())] or [0]
            yield from ((0 if name in (*DOMAINS, "abs", "sign") else 2, (u, number(b))) for b in bounds)
            if name == "log":
                yield from ((2, (u, target)) for target in (number(1), Const("e")))
