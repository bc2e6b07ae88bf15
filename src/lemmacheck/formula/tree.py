"""The syntax tree of a formula: the one object that is printed, checked, mutated and hashed.

Nodes are immutable and never simplify themselves, so `x/x` stays a quotient and is undefined at 0.
`docs/syntax.md` gives the conventions (0^0, empty sums, binomials).

The nodes of `ScalarNode` are about real numbers, and are all that the scalar prover knows. Those of
`TheoryNode` add indices, vectors, matrices, chance, sets and limits. A node does not carry its sort:
`sorts.py` derives that from the declarations and the uses in a whole claim.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import Any, Literal, TypeVar, get_args

Relation = Literal["<", "<=", "=", "!=", ">=", ">"]
OPPOSITE: dict[Relation, Relation] = {"<": ">=", "<=": ">", "=": "!=", "!=": "=", ">=": "<", ">": "<="}


@dataclass(frozen=True, slots=True)
class Num:
    """A non-negative integer or finite decimal. `number` builds the tree of any rational."""

    value: Fraction


@dataclass(frozen=True, slots=True)
class Const:
    """A constant. In a scalar claim `oo` stands only as a limit of a sum or an integral, or under `Neg`."""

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
    """A built-in function (see `builtins.py`), or a `Function` that the claim carries."""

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


@dataclass(frozen=True, slots=True)
class Index:
    """A member of a family, or a coordinate: `z_j^{(k)}` has `lower = (j,)` and `upper = (k,)`."""

    base: Expr
    lower: tuple[Expr, ...]
    upper: tuple[Expr, ...] = ()


@dataclass(frozen=True, slots=True)
class At:
    """The value of a function that only the hypotheses describe: `f(x, y)`, `f_t(x)`, `grad(f)(x)`."""

    function: Expr
    args: tuple[Expr, ...]


OperatorName = Literal[
    # Of vectors and matrices. A product and an inverse are `Binary`. `identity` and `ones` may have a size.
    "inner", "transpose", "trace", "det", "rank", "diag", "lambda_min", "lambda_max", "cross",
    "identity", "ones",
    # From functions to functions, which `At` applies. `projection` takes a set, `derivative` has an order.
    "grad", "hessian", "derivative", "compose", "projection",
    # `cross` is also the product of sets.
    # Of sets and events. `range(1, n)` holds integers. `functions(A, B)` are those from A to B.
    # `reals(m, n)` are the m by n matrices, `reals(d)` the vectors and `reals()` the line.
    "union", "intersection", "difference", "complement", "cardinality", "listed", "tuple", "range",
    "reals", "integers", "simplex", "functions",
    # Laws. `normal` takes a mean and a variance, and `uniform` a set.
    "normal", "bernoulli", "rademacher", "uniform",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Operator:
    """An operation with a fixed meaning, on objects that need not be numbers."""

    name: OperatorName
    args: tuple[Expr, ...] = ()


@dataclass(frozen=True, slots=True)
class Norm:
    """`parameter` is the p of a p-norm (perhaps `oo`), the matrix of a weighted one, or the mark of `other`.

    A `plain` norm is Euclidean for a vector, and the operator norm for a matrix, as is the 2-norm. Of an
    `other` norm, such as a dual one, nothing is known but that it is a norm.
    """

    arg: Expr
    kind: Literal["plain", "p", "weighted", "frobenius", "operator", "other"] = "plain"
    parameter: Expr | None = None


@dataclass(frozen=True, slots=True)
class Matrix:
    """An explicit matrix or column, row by row."""

    columns: int
    entries: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class Interval:
    lower: Expr
    upper: Expr
    ends: Literal["[]", "[)", "(]", "()"]


@dataclass(frozen=True, slots=True)
class Chance:
    """An expectation, a variance, a covariance or a probability, whose argument is an event.

    `given` holds the events and random variables after the bar. `over` is what stands below the sign, as in
    `E_{x ~ D}` or `E_t`; signs with different marks are different operators.
    """

    op: Literal["expectation", "variance", "covariance", "probability"]
    args: tuple[Node, ...]
    given: tuple[Node, ...] = ()
    over: tuple[Node, ...] = ()


@dataclass(frozen=True, slots=True)
class Indicator:
    """1 where the event (a proposition, or a set of outcomes) happens, and 0 elsewhere."""

    event: Node


@dataclass(frozen=True, slots=True)
class Over:
    """An operation over all values of `names` that meet `conditions`; they are bound in both.

    With no condition, the range is that of the index or the sort. A sum or product of one index between two
    limits, `i in [n]` included, is a `Big`. A `set` collects the values of the body. An `integral` with no
    condition is an antiderivative.
    """

    op: Literal[
        "sum", "product", "integral", "max", "min", "sup", "inf", "argmax", "argmin",
        "union", "intersection", "set",
    ]  # fmt: skip
    body: Expr
    names: tuple[str, ...]
    conditions: tuple[Prop, ...] = ()


@dataclass(frozen=True, slots=True)
class Limit:
    """`var` is bound in `body`. `side` is + for a limit from above."""

    op: Literal["lim", "limsup", "liminf"]
    body: Expr
    var: str
    to: Expr
    side: Literal["", "+", "-"] = ""


@dataclass(frozen=True, slots=True)
class Gradient:
    """The gradient of `body` in the vector `var`, which is bound there, taken at `at`."""

    body: Expr
    var: str
    at: Expr


@dataclass(frozen=True, slots=True)
class Order:
    """Some quantity of this order. Two occurrences need not be the same quantity."""

    kind: Literal["O", "o", "Omega", "omega", "Theta"]
    arg: Expr


@dataclass(frozen=True, slots=True)
class Opaque:
    """What has no meaning here: normalised LaTeX, with #1, #2, ... for the parts and letters it mentions.

    It can serve in a proof, and never in a refutation, because two of them may be related.
    """

    template: str
    args: tuple[Node, ...] = ()


@dataclass(frozen=True, slots=True)
class Related:
    """A relation that is not between two numbers. `~` gives a law; `->`, `->+` and `->-` a limit.

    `preceq` and `prec` are the semidefinite order. `vague` stands for any other sign, which `sign` spells.
    """

    op: Literal["in", "subset", "preceq", "prec", "~", "->", "->+", "->-", "vague"]
    left: Expr
    right: Expr
    sign: str = ""


PropertyName = Literal[
    # Of functions. The last three take their constant as the parameter.
    "convex", "concave", "differentiable", "continuous", "increasing", "decreasing",
    "smooth", "strongly convex", "lipschitz",
    # Of functions, sets and random variables.
    "bounded", "closed", "finite", "nonempty",
    # Sorts. "constant" says that it is not random, or does not vary in a limit.
    "scalar", "vector", "matrix", "function", "set", "event", "random", "constant",
    # Of vectors and matrices.
    "square", "symmetric", "invertible", "orthogonal", "orthonormal",
    # Of random variables. The last two speak of all the subjects together.
    "integrable", "independent", "identically distributed",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Has:
    """A phrase such as "is L-smooth". A subject may be a family: an `Over` set, for `X_1, ..., X_n`."""

    name: PropertyName
    subjects: tuple[Expr, ...]
    parameter: Expr | None = None


@dataclass(frozen=True, slots=True)
class Quantified:
    """`body` holds for all, or for some, values of `names` that meet `conditions`; they are bound in both.

    With no names, `all` is an implication.
    """

    op: Literal["all", "some"]
    body: Prop
    names: tuple[str, ...]
    conditions: tuple[Prop, ...] = ()


ScalarExpr = Num | Const | Var | Neg | Binary | Call | Apply | Big | Derivative | Cases
ScalarProp = Compare | Member | Smooth | And | Or | Not
ScalarNode = ScalarExpr | ScalarProp
TheoryExpr = (
    Index | At | Operator | Norm | Matrix | Interval | Chance | Indicator | Over | Limit | Gradient | Order
    | Opaque
)  # fmt: skip
TheoryProp = Related | Has | Quantified
TheoryNode = TheoryExpr | TheoryProp
Expr = ScalarExpr | TheoryExpr
Prop = ScalarProp | TheoryProp
Node = Expr | Prop
N = TypeVar("N", bound=Node)

#: For each class, the fields whose declared type mentions a node.
_CHILD_FIELDS = {
    kind: tuple(field.name for field in fields(kind) if re.search(r"\b(Expr|Prop|Node)\b", str(field.type)))
    for kind in get_args(Node)
}
_THEORY_CLASSES = frozenset(get_args(TheoryNode))
_BINDS_ONE = (Big, Derivative, Limit, Gradient)
_BINDS_MANY = (Over, Quantified)


def number(value: int | Fraction) -> Expr:
    """The tree of a rational number, as `-p/q` is read."""
    top: Expr = Num(Fraction(abs(value.numerator)))
    if value < 0:
        top = Neg(top)
    return top if value.denominator == 1 else Binary("/", top, Num(Fraction(value.denominator)))


def children(node: Node) -> Iterator[Node]:
    """The nodes directly below this one."""
    return iter(_below(node))


def _below(node: Node) -> Sequence[Node]:
    if type(node) is Binary:
        return node.left, node.right
    found: list[Node] = []
    for name in _CHILD_FIELDS[type(node)]:
        value = getattr(node, name)
        if type(value) is tuple:
            found += value
        elif value is not None:
            found.append(value)
    return found


def map_children(node: N, change: Callable[[Any], Node]) -> N:
    """The node with `change` applied to each child, in the order of `children`."""
    kind: Any = type(node)
    holding = _CHILD_FIELDS[kind]
    if not holding:
        return node
    values = []
    for name in kind.__match_args__:
        value = getattr(node, name)
        if name in holding and value is not None:
            value = tuple(map(change, value)) if type(value) is tuple else change(value)
        values.append(value)
    changed: N = kind(*values)
    return changed


def walk(node: Node) -> Iterator[Node]:
    """Every node of the tree, parents first."""
    stack = [node]
    while stack:
        node = stack.pop()
        yield node
        stack += _below(node)[::-1]


def conjuncts(prop: Prop) -> tuple[Prop, ...]:
    """The parts of a (nested) conjunction; any other proposition is its own only part."""
    if isinstance(prop, And):
        return tuple(part for inner in prop.parts for part in conjuncts(inner))
    return (prop,)


def is_scalar(*nodes: Node) -> bool:
    """Whether only nodes that the scalar prover knows occur."""
    return not any(type(part) in _THEORY_CLASSES for node in nodes for part in walk(node))


def free_variables(*nodes: Node) -> tuple[str, ...]:
    """The names of the free variables, in order of first appearance."""
    names: dict[str, None] = {}
    for node in nodes:
        _collect_free(node, (), names)
    return tuple(names)


def _collect_free(node: Node, bound: tuple[str, ...], names: dict[str, None]) -> None:
    if type(node) is Var:
        if node.name not in bound:
            names[node.name] = None
        return
    below = _below(node)
    if isinstance(node, _BINDS_ONE):
        _collect_free(node.body, (*bound, node.var), names)
        below = below[1:]
    elif isinstance(node, _BINDS_MANY):
        bound += node.names
    for child in below:
        _collect_free(child, bound, names)


def substitute(node: N, values: Mapping[str, Expr]) -> N:
    """Replace free variables, all at once. A bound variable that would capture a value is renamed."""
    result: Any
    if isinstance(node, Var):
        result = values.get(node.name, node)
    elif isinstance(node, _BINDS_ONE):
        (var,), inner = _under_binder((node.var,), free_variables(node.body), values)
        outside = map_children(replace(node, body=Var(var)), lambda child: substitute(child, values))
        result = replace(outside, body=substitute(node.body, inner), var=var)
    elif isinstance(node, _BINDS_MANY):
        names, inner = _under_binder(node.names, free_variables(*children(node)), values)
        result = replace(map_children(node, lambda child: substitute(child, inner)), names=names)
    else:
        result = map_children(node, lambda child: substitute(child, values))
    return result


def _under_binder(
    bound: tuple[str, ...], free: tuple[str, ...], values: Mapping[str, Expr]
) -> tuple[tuple[str, ...], dict[str, Expr]]:
    """The bound names, changed where they would capture a value, and the substitution to make under them."""
    inner = {name: values[name] for name in free if name in values and name not in bound}
    incoming = free_variables(*inner.values())
    names: list[str] = []
    for old in bound:
        new = old
        while new in incoming or (new != old and new in (*free, *bound, *names)):
            new += "0"
        names.append(new)
        inner[old] = Var(new)
    return tuple(names), inner


def slots(template: str) -> list[int]:
    """The numbers of the arguments that the template of an `Opaque` mentions."""
    return [int(digits) for digits in re.findall(r"(?<!\\)#([0-9]+)", template)]
