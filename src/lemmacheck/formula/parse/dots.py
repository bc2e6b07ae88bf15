"""Read `\\dots` in a list, a sum or a product.

The general term is found from the terms on both sides of the dots, and is accepted only if it gives every
term that is written, in steps of one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from lemmacheck.formula import tree as t
from lemmacheck.formula.layout.items import Item, Row, only
from lemmacheck.formula.parse.binders import within
from lemmacheck.formula.parse.reader import INFINITY, ONE, ZERO, Reader

UNCLEAR = "these dots leave terms to guess; write Sum(f, (k, 1, n)), or `for all k` with the range of k"


@dataclass(frozen=True)
class Run:
    """`body` for `var` from `lower` to `upper`."""

    body: t.Expr
    var: str
    lower: t.Expr
    upper: t.Expr
    absorbed: int  # how many of the terms before the dots it takes in

    @property
    def family(self) -> t.Over:
        return t.Over("set", self.body, (self.var,), (within(self.var, self.lower, self.upper),))


def listed(reader: Reader, pieces: Sequence[Row]) -> list[t.Expr]:
    """The entries of a list. Those round the dots become one family, an `Over` set."""
    values: list[t.Expr] = []
    index = 0
    while index < len(pieces):
        piece = pieces[index]
        index += 1
        if not (dots := only(piece, "DOTS")):
            values.append(reader.expression(piece))
            continue
        after = [reader.expression(each) for each in pieces[index : index + 2] if not only(each, "DOTS")]
        run, used = general_term(reader, dots, values, after)
        values[len(values) - run.absorbed :] = [run.family]
        index += used
    return values


def general_term(reader: Reader, dots: Item, before: list[t.Expr], after: list[t.Expr]) -> tuple[Run, int]:
    """The run that the dots stand for, and how many of the terms after them it takes in."""
    taken = t.free_variables(*before, *after) + reader.bound
    var = next(
        name
        for name in (*"ijklmnpqrs", "index")
        if name not in taken and (name not in reader.source.text or name > "j")
    )
    for body, lower, upper in _candidates(before, after, var) if before else ():
        absorbed = 1
        while absorbed < len(before) and _is_term(
            before[-1 - absorbed], body, var, shifted(lower, -absorbed)
        ):
            absorbed += 1
        # A term that is left over must be of another shape, or the step may not be one.
        if absorbed < len(before) and absorbed < 2 and not _is_foreign(before[-2], body, var):
            continue
        reader.families.update(
            node.base.name
            for node in t.walk(body)
            if isinstance(node, t.Index) and isinstance(node.base, t.Var)
        )
        used = min(len(after), 1)
        if len(after) > 1 and _is_term(after[1], body, var, shifted(upper, 1)):
            upper, used = shifted(upper, 1), 2
        return Run(body, var, shifted(lower, 1 - absorbed), upper, absorbed), used
    raise reader.error(dots, UNCLEAR)


def _is_foreign(term: t.Expr, body: t.Expr, var: str) -> bool:
    letters = set(t.free_variables(body)) - {var}
    return bool(letters) and not letters <= set(t.free_variables(term)) and bool(t.free_variables(term))


def _candidates(
    before: list[t.Expr], after: list[t.Expr], var: str
) -> Iterator[tuple[t.Expr, t.Expr, t.Expr]]:
    """General terms, each with the index of the term before the dots and of the one after them."""
    if not after:
        if len(before) > 1 and (found := _generalised(before[-2], before[-1], var)):
            yield found[0], found[2], INFINITY
        return
    if (found := _generalised(before[-1], after[0], var)) and not _descends(found[1], found[2]):
        yield found
    linear = all(
        isinstance(part, t.Var | t.Num | t.Index) or (isinstance(part, t.Binary) and part.op in "+-*")
        for part in t.walk(after[0])
    )
    if (
        linear
        and not isinstance(after[0], t.Num)
        and (isinstance(before[-1], t.Num) or _offset(before[-1])[1] == 1)
    ):
        yield t.Var(var), before[-1], after[0]
    for name in t.free_variables(after[0]):
        body = t.substitute(after[0], {name: t.Var(var)})
        for start in range(6):
            if _is_term(before[-1], body, var, t.number(start)):
                yield body, t.number(start), t.Var(name)


def _descends(lower: t.Expr, upper: t.Expr) -> bool:
    (first, start), (second, end) = _offset(lower), _offset(upper)
    if first == second:
        return end < start
    return second is None


def _generalised(first: t.Expr, last: t.Expr, var: str) -> tuple[t.Expr, t.Expr, t.Expr] | None:
    """The term of which both are instances, with the two values of its index."""
    ends: list[tuple[t.Expr, t.Expr]] = []

    def merge(one: t.Node, other: t.Node, in_index: bool) -> t.Node | None:
        if one == other:
            return one
        alike = t.map_children(one, lambda _: ZERO) == t.map_children(other, lambda _: ZERO)
        if alike and not (in_index and isinstance(one, t.Binary) and one.op in "+-"):
            merged = [
                merge(a, b, isinstance(one, t.Index))
                for a, b in zip(t.children(one), t.children(other), strict=True)
            ]
            parts = iter(merged)
            return None if None in merged else t.map_children(one, lambda child: next(parts) or child)
        if not (isinstance(one, t.Expr) and isinstance(other, t.Expr)):
            return None
        if not in_index and not (
            isinstance(folded(one), t.Num) and isinstance(_offset(other)[0], t.Var | None)
        ):
            return None
        ends.append((one, other))
        shift = _offset(one)[1] - _offset(ends[0][0])[1]
        fits = all(
            folded(mine) == shifted(theirs, shift) for mine, theirs in zip(ends[-1], ends[0], strict=True)
        )
        return shifted(t.Var(var), shift) if fits else None

    body = merge(first, last, False)
    return (body, *ends[0]) if ends and isinstance(body, t.Expr) else None


def _is_term(term: t.Expr, body: t.Expr, var: str, index: t.Expr) -> bool:
    return folded(term) == folded(t.substitute(body, {var: index}))


def _value(node: t.Node) -> Fraction | None:
    match node:
        case t.Num(value):
            return value
        case t.Neg(t.Num(value)):
            return -value
        case t.Binary("/", top, t.Num(bottom)) if bottom and (above := _value(top)) is not None:
            return above / bottom
    return None


def _offset(node: t.Expr) -> tuple[t.Expr | None, Fraction]:
    """`n - 1` as n and -1."""
    if (value := _value(node)) is not None:
        return None, value
    if isinstance(node, t.Binary) and node.op in "+-" and (value := _value(node.right)) is not None:
        base, offset = _offset(node.left)
        return base, offset + (value if node.op == "+" else -value)
    return node, Fraction(0)


def shifted(node: t.Expr, step: int | Fraction) -> t.Expr:
    base, offset = _offset(node)
    offset += step
    if base is None:
        return t.number(offset)
    return t.Binary("+" if offset > 0 else "-", base, t.number(abs(offset))) if offset else base


def folded(node: t.Expr) -> t.Expr:
    """The expression with its arithmetic on numbers done, as far as writers do it in the first terms."""
    node = t.map_children(node, folded)
    if isinstance(node, t.Call) and node.name == "factorial" and node.args[0] in (ZERO, ONE, t.number(2)):
        return ONE if node.args[0] == ZERO else node.args[0]
    if not isinstance(node, t.Binary):
        return node
    left, right = _value(node.left), _value(node.right)
    if node.op in "+-" and right is not None:
        return shifted(node, 0)
    if left is not None and right is not None:
        if node.op == "*" or (node.op == "/" and right):
            return t.number(left * right if node.op == "*" else left / right)
        if node.op == "^" and right.denominator == 1 and 0 <= right <= 20 and abs(left) < 10**6:
            return t.number(left**right.numerator)
    if node.op == "^" and right == 0:
        return ONE
    if node.op in "*/^" and right == 1:
        return node.left
    return node.right if node.op == "*" and left == 1 else node
