"""A counterexample as a reader wants it: vectors, matrices, formulas and tables of outcomes, and a script."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import Any

from lemmacheck.evaluate.point import Undefined, Unsettled, broken_link, sides_at, truth_at
from lemmacheck.formula import tree as t
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.latex import to_latex
from lemmacheck.formula.plain import to_text
from lemmacheck.prover.refute.script import script
from lemmacheck.prover.result import Sides
from lemmacheck.theories.instances.circuit import expr
from lemmacheck.theories.instances.families import Parametric, Piece, Table
from lemmacheck.theories.instances.model import Space
from lemmacheck.theories.instances.problem import Link
from lemmacheck.theories.instances.shape import Misfit
from lemmacheck.theories.instances.values import Array, Finite, Identity, Region, Value
from lemmacheck.theories.instances.witness import Point

_ZERO, _ONE, _TWO = t.number(0), t.number(1), t.number(2)
_LONG = 5
_LATER = t.Var("later")


@dataclass(frozen=True)
class Instance:
    """`shown` has the exact value of each object, and `typeset` the same in LaTeX."""

    shown: dict[str, str]
    typeset: tuple[str, ...]
    sides: Sides
    script: str
    notes: tuple[str, ...] = ()
    conventions: tuple[str, ...] = ()


def describe(point: Point) -> Instance:
    model = point.problem.model
    shown: dict[str, str] = {}
    typeset: list[str] = []
    for label, value in _collapsed(
        point, sorted(model.shown.items(), key=lambda item: _order(point, item[0]))
    ):
        for name, node in _objects(point, label, value):
            shown[to_text(name)] = _text(node)
            typeset.append(f"{to_latex(name)} = {to_latex(node)}")
    spaces = [space for space in model.spaces.values() if space.columns]
    for space in {tuple(space.columns): space for space in spaces}.values():
        _add_table(point, space, len(spaces) > 1, shown, typeset)
    for key, rules in model.statement.rules.items():
        for rule in (rule for rule in rules if rule.law and key.name not in _tabled(spaces)):
            shown[to_text(rule.target)] = f"drawn from {to_text(rule.value)}"
    link = _broken(point)
    notes = ["the tables of outcomes are independent of each other"] * (len(spaces) > 1)
    if any(_LATER in t.walk(label) for label in model.shown):
        notes.append(
            f"a member with an index k > {model.horizon} is the one marked `later` {model.tail}".strip()
        )
    if model.bounds:
        notes.append(
            "an extremum is replaced by a proved bound on it, and the relation fails with the true one too"
        )
    if any(event for space in spaces for event in space.columns if model.is_event(event)):
        notes.append("an event is 1 where it happens")
    return Instance(
        shown, tuple(typeset), _sides(point, link), _script(point, link), tuple(notes), _conventions(point)
    )


def _conventions(point: Point) -> tuple[str, ...]:
    model = point.problem.model
    nodes = model.statement.nodes
    kinds = {
        model.sorts.of(node.arg).kind for node in nodes if isinstance(node, t.Norm) and node.kind == "plain"
    }
    found = {
        "an unmarked norm of a vector is Euclidean": "vector" in kinds,
        "an unmarked norm of a matrix is its operator norm": "matrix" in kinds,
        "an expectation given the past is taken with nothing random in the past": "mark" in model.remembered,
    }
    return tuple(text for text, used in found.items() if used)


def _tabled(spaces: list[Space]) -> set[str]:
    return {t.free_variables(label)[0] for space in spaces for label in space.columns}


def _collapsed(point: Point, members: list[tuple[t.Expr, Value]]) -> Iterator[tuple[t.Expr, Value]]:
    """A long run of equal members of a sequence is one entry, whose index is their range."""

    def likeness(place: int) -> object:
        label, value = members[place]
        if (
            isinstance(label, t.Index)
            and len(label.lower) == 1
            and not label.upper
            and isinstance(label.lower[0], t.Num)
        ):
            with suppress(Misfit):
                return label.base, _node(point, value) or place, label.lower[0].value - place
        return place

    for _, group in groupby(range(len(members)), likeness):
        run = [members[place] for place in group]
        first, last = run[0][0], run[-1][0]
        if len(run) > _LONG and isinstance(first, t.Index) and isinstance(last, t.Index):
            run = [(t.Index(first.base, (t.Operator("range", first.lower + last.lower),)), run[0][1])]
        yield from run


def _order(point: Point, label: t.Expr) -> tuple[Any, ...]:
    """Lengths and dimensions, and then the letters in the order of the claim."""
    model = point.problem.model
    name, names = t.free_variables(label)[0], model.statement.claim.variables
    numbers = [node.value for node in t.walk(label) if isinstance(node, t.Num)]
    return name not in model.integers, (*names, name).index(name), _LATER in t.walk(label), numbers


def _node(point: Point, value: Value) -> t.Expr | None:
    match value:
        case Array() if value.size != (1, 1):
            return t.Matrix(value.size[1], tuple(point.closed(expr(entry)) for entry in value.entries))
        case Identity(scale):
            return _times(point.closed(expr(scale)), t.Operator("identity"))
        case Finite(elements):
            return t.Operator("listed", tuple(filter(None, (_node(point, element) for element in elements))))
        case Region(box=(low, high)):
            ends = [_node(point, end) for end in (low, high)]
            return t.Interval(ends[0], ends[1], "[]") if ends[0] and ends[1] else None
        case Array():
            return point.closed(expr(value.entries[0]))
    return point.closed(expr(value)) if isinstance(value, Fraction | t.Expr) else None


def _text(node: t.Expr) -> str:
    if not isinstance(node, t.Matrix):
        return to_text(node)
    texts = [to_text(entry) for entry in node.entries]
    if node.columns == 1:
        return f"({', '.join(texts)})"
    rows = [", ".join(texts[i : i + node.columns]) for i in range(0, len(texts), node.columns)]
    return f"[[{'], ['.join(rows)}]]"


def _objects(point: Point, label: t.Expr, value: Value) -> Iterator[tuple[t.Expr, t.Expr]]:
    try:
        if isinstance(value, Table):
            for args, result in value.values.items():
                if node := _node(point, result):
                    yield t.At(label, tuple(filter(None, (_node(point, arg) for arg in args)))), node
        elif isinstance(value, Parametric) and value.argument is not None:
            yield t.At(label, (t.Var("x"),)), _formula(point, value)
        elif node := _node(point, value):
            yield label, node
    except Misfit:  # too long to show, and defined by a hypothesis
        return


def _times(factor: t.Expr, rest: t.Expr) -> t.Expr:
    if factor in (_ZERO, _ONE):
        return rest if factor == _ONE else _ZERO
    return t.Neg(rest) if factor == t.Neg(_ONE) else t.Binary("*", factor, rest)


def _plus(first: t.Expr, second: t.Expr) -> t.Expr:
    if _ZERO in (first, second):
        return second if first == _ZERO else first
    return _joined(first, second)


def _joined(first: t.Expr, second: t.Expr) -> t.Expr:
    match second:
        case t.Neg(arg):
            return t.Binary("-", first, arg)
        case t.Binary("/" | "*" as op, t.Neg(arg), rest):
            return t.Binary("-", first, t.Binary(op, arg, rest))
    return t.Binary("+", first, second)


def _formula(point: Point, function: Parametric) -> t.Expr:
    x, level = t.Var("x"), _node(point, function.level) or _ZERO
    if function.matrix is not None:
        return _plus(t.Binary("*", _node(point, function.matrix) or _ZERO, x), level)
    total = _ZERO
    for i, piece in enumerate(function.pieces):
        total = _plus(
            total, _piece(point, piece, t.Index(x, (t.number(i + 1),)) if function.pieces[1:] else x)
        )
    return _plus(total, level)


def _piece(point: Point, piece: Piece, x: t.Expr) -> t.Expr:
    c = piece.circuit
    a, b, shift = (point.closed(expr(value)) for value in (piece.a, piece.b, c.neg(piece.centre)))
    u = _plus(x, shift)
    half_square = t.Binary("/", t.Binary("^", u, _TWO), _TWO)
    match piece.kind:
        case "quadratic" | "affine":
            return _times(a, half_square if piece.kind == "quadratic" else u)
        case "wave":
            return _times(a, t.Call("sin", (u,)))
        case "kink" | "bent":
            body = u if piece.kind == "kink" else half_square
            return t.Cases(t.Compare("<", u, _ZERO), _times(a, body), _times(b, body))
    size = t.Call("abs", (u,))
    outside = _times(b, t.Binary("-", size, point.closed(expr(c.div(piece.b, Fraction(2))))))
    return _times(a, t.Cases(t.Compare("<=", size, b), half_square, outside))


def _add_table(point: Point, space: Space, several: bool, shown: dict[str, str], typeset: list[str]) -> None:
    columns = {
        label: [_node(point, value) or _ZERO for value in values] for label, values in space.columns.items()
    }
    weights = [point.closed(expr(weight)) for weight in space.weights]
    for label, nodes in columns.items():
        shown[to_text(label)] = " | ".join(map(_text, nodes))
    heading = f"probabilities of {', '.join(map(to_text, columns))}" if several else "probabilities"
    shown[heading] = " | ".join(map(to_text, weights))
    rows = [[r"\text{outcome}", *map(str, range(1, len(weights) + 1))]]
    rows += [[r"\text{probability}", *map(to_latex, weights)]]
    rows += [[to_latex(label), *map(to_latex, nodes)] for label, nodes in columns.items()]
    body = r" \\ ".join(" & ".join(row) for row in rows)
    typeset.append(rf"\begin{{matrix}} {body} \end{{matrix}}")


def _broken(point: Point) -> Link:
    for link in point.problem.links:
        try:
            if truth_at(link.truth, point.with_steps([link.truth]), point.functions) is False:
                return link
        except (Undefined, Unsettled):
            continue
    return point.problem.links[0]


def _scalar_link(point: Point, link: Link) -> t.Prop:
    """The relation between two numbers that fails."""
    sides = [
        side.entries[0] if isinstance(side, Array) and side.size == (1, 1) else side for side in link.sides
    ]
    numbers = [expr(side) for side in sides if isinstance(side, Fraction | t.Expr)]
    if isinstance(link.written, t.Compare) and len(numbers) == 2:
        return t.Compare(link.written.op, *numbers)
    return broken_link(link.truth, point.with_steps([link.truth]), point.functions)[0]


def _sides(point: Point, link: Link) -> Sides:
    relation = to_text(link.written)
    if link.outcome:
        relation += f", at outcome {' and '.join(str(number + 1) for number in link.outcome)}"
    is_order = isinstance(link.written, t.Related)
    if link.sides and (is_order or not all(isinstance(side, Fraction | t.Expr) for side in link.sides)):
        try:
            return Sides(relation, *(_text(_node(point, side) or _ZERO) for side in link.sides))
        except Misfit:
            return Sides(relation, "false", "")
    broken = _scalar_link(point, link)
    if not link.sides or not isinstance(link.written, t.Compare | t.Related):
        return Sides(relation, "false", "")
    found = sides_at(broken, point.with_steps([broken]), point.functions)
    return Sides(relation, found.left, found.right)


def _script(point: Point, link: Link) -> str:
    """The relation, written out entry by entry. A step that is used once is written where it is used."""
    broken = _scalar_link(point, link)
    values, steps = point.with_steps([broken]), point.circuit.steps
    formulas = [broken, *(steps[name] for name in values if name in steps)]
    uses = Counter(node.name for root in formulas for node in t.walk(root) if isinstance(node, t.Var))
    inline: dict[str, t.Expr] = {}
    for name in [name for name in values if name in steps]:
        values[name] = t.substitute(steps[name], inline)
        size = sum(1 for _ in t.walk(values[name]))
        if size < (40 if uses[name] == 1 else 4):
            inline[name] = values.pop(name)
    broken = t.substitute(broken, inline)
    tied = getattr(broken, "op", "") in ("<", ">", "!=") and broken_link(broken, values, point.functions)[1]
    text = script(Claim(broken, (), point.functions), broken, values, tied)
    return f"# {to_text(link.written)}, written out in numbers\n{text}"
