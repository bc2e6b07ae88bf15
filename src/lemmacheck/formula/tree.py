"""The syntax tree of a formula: the one object that is printed, checked, mutated and hashed.

Nodes are immutable and never simplify themselves, so `x/x` stays a quotient and is undefined at 0.
All values are real. `docs/syntax.md` gives the conventions (0^0, empty sums, binomials).
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import Any, Literal, TypeVar

Relation = Literal["<", "<=", "=", "!=", ">=", ">"]
OPPOSITE: dict[Relation, Relation] = {"<": ">=", "<=": ">", "=": "!=", "!=": "=", ">=": "<", ">": "<="}


@dataclass(frozen=True, slots=True)
class Num:
    """A non-negative integer or finite decimal. `number` builds the tree of any rational."""

    value: Fraction


@dataclass(frozen=True, slots=True)
class Const:
    """A constant. `oo` stands only as a limit of a sum or an integral, perhaps under `Neg`."""

    name: Literal["pi", "e", "oo"]


@dataclass(frozen=True, slots=True)
class Var:
    name: str


@dataclass(frozen=True, slots=True)
class Neg:
    arg: Expr


@dataclass(frozen=True, slots=True)
class Binary:
    op: Literal["+", "-", "*", "/", "^"]
    left: Expr
    right: Expr


@dataclass(frozen=True, slots=True)
class Call:
    """A built-in function (see `BUILTINS`), or a `Function` that the claim carries."""

    name: str
    args: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class Apply:
    """The derivative of the given order, at `arg`, of an arbitrary function declared by `Smooth`."""

    name: str
    order: int
    arg: Expr


@dataclass(frozen=True, slots=True)
class Big:
    """A sum, product or integral. `var` is bound in `body`, and not in the limits."""

    op: Literal["sum", "product", "integral"]
    body: Expr
    var: str
    lower: Expr
    upper: Expr


@dataclass(frozen=True, slots=True)
class Derivative:
    """The two-sided derivative of `body` in `var`, taken at `at`, which as typed is `Var(var)`.

    `var` is bound in `body`, so that a value can be substituted for the point.
    """

    body: Expr
    var: str
    order: int
    at: Expr


@dataclass(frozen=True, slots=True)
class Cases:
    """`then` where `condition` holds, else `otherwise`. Only the branch taken must be defined."""

    condition: Prop
    then: Expr
    otherwise: Expr


@dataclass(frozen=True, slots=True)
class Compare:
    op: Relation
    left: Expr
    right: Expr


@dataclass(frozen=True, slots=True)
class Member:
    """`arg in Z` or `arg in R`. Intervals and the natural numbers are read as conjunctions."""

    arg: Expr
    domain: Literal["Z", "R"]


@dataclass(frozen=True, slots=True)
class Smooth:
    """The hypothesis `name in C^order`: any function from R to R with that many continuous derivatives."""

    name: str
    order: int


@dataclass(frozen=True, slots=True)
class And:
    """A conjunction. The chain `a <= b <= c` is the conjunction of its links."""

    parts: tuple[Prop, ...]


@dataclass(frozen=True, slots=True)
class Or:
    parts: tuple[Prop, ...]


@dataclass(frozen=True, slots=True)
class Not:
    arg: Prop


Expr = Num | Const | Var | Neg | Binary | Call | Apply | Big | Derivative | Cases
Prop = Compare | Member | Smooth | And | Or | Not
Node = Expr | Prop
N = TypeVar("N", bound=Node)

#: The orthogonal polynomials, whose first argument is the degree and whose last is the point.
POLYNOMIALS = ("hermite", "legendre", "chebyshevt", "gegenbauer")
#: Each built-in function with its number of arguments; None means two or more.
BUILTINS: dict[str, int | None] = {
    **dict.fromkeys(["sqrt", "exp", "log", "abs", "sign", "floor", "ceil"], 1),
    **dict.fromkeys(["sin", "cos", "tan", "asin", "acos", "atan"], 1),
    **dict.fromkeys(["sinh", "cosh", "tanh", "asinh", "acosh", "atanh"], 1),
    **dict.fromkeys(["erf", "erfc", "gamma", "factorial", "zeta"], 1),
    **dict.fromkeys(["binomial", "mod", "hermite", "legendre", "chebyshevt"], 2),
    "gegenbauer": 3,
    "max": None,
    "min": None,
}


def number(value: int | Fraction) -> Expr:
    """The tree of a rational number, as `-p/q` is read."""
    top: Expr = Num(Fraction(abs(value.numerator)))
    if value < 0:
        top = Neg(top)
    return top if value.denominator == 1 else Binary("/", top, Num(Fraction(value.denominator)))


def children(node: Node) -> Iterator[Node]:
    """The nodes directly below this one."""
    for field in fields(node):
        value = getattr(node, field.name)
        if isinstance(value, tuple):
            yield from value
        elif isinstance(value, Node):
            yield value


def map_children(node: N, change: Callable[[Any], Node]) -> N:
    """The node with `change` applied to each child, in the order of `children`."""
    changed: dict[str, Any] = {}
    for field in fields(node):
        value = getattr(node, field.name)
        if isinstance(value, tuple):
            changed[field.name] = tuple(change(item) for item in value)
        elif isinstance(value, Node):
            changed[field.name] = change(value)
    return replace(node, **changed) if changed else node


def walk(node: Node) -> Iterator[Node]:
    """Every node of the tree, parents first."""
    stack = [node]
    while stack:
        node = stack.pop()
        yield node
        stack.extend(reversed(list(children(node))))


def conjuncts(prop: Prop) -> tuple[Prop, ...]:
    """The parts of a (nested) conjunction; any other proposition is its own only part."""
    if isinstance(prop, And):
        return tuple(part for inner in prop.parts for part in conjuncts(inner))
    return (prop,)


def free_variables(*nodes: Node) -> tuple[str, ...]:
    """The names of the free variables, in order of first appearance."""
    names: list[str] = []
    for node in nodes:
        if isinstance(node, Var):
            names.append(node.name)
        elif isinstance(node, Big | Derivative):
            body, *outside = children(node)
            names += [name for name in free_variables(body) if name != node.var]
            names += free_variables(*outside)
        else:
            names += free_variables(*children(node))
    return tuple(dict.fromkeys(names))


def substitute(node: N, values: Mapping[str, Expr]) -> N:
    """Replace free variables, all at once. A bound variable that would capture a value is renamed."""
    result: Any
    if isinstance(node, Var):
        result = values.get(node.name, node)
    elif isinstance(node, Big | Derivative):
        free = free_variables(node.body)
        inner = {name: values[name] for name in free if name in values and name != node.var}
        incoming = free_variables(*inner.values())
        var = node.var
        while var in incoming or (var != node.var and var in free):
            var += "0"
        body = substitute(node.body, {**inner, node.var: Var(var)})
        if isinstance(node, Big):
            result = Big(node.op, body, var, substitute(node.lower, values), substitute(node.upper, values))
        else:
            result = Derivative(body, var, node.order, substitute(node.at, values))
    else:
        result = map_children(node, lambda child: substitute(child, values))
    return result
