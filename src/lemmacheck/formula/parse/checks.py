"""The refusals that need a finished tree: its size, and where infinity, a constant or a
declaration stands.
"""

import re

from lemmacheck.formula import tree as t
from lemmacheck.formula.layout.items import descend
from lemmacheck.formula.parse.logic import counting_variables
from lemmacheck.formula.parse.parser import check_size
from lemmacheck.formula.parse.reader import INFINITY, Reader
from lemmacheck.formula.parse.sets import all_of


def checked(reader: Reader, node: t.N) -> t.N:
    check_size(reader.source, node)
    if t.is_scalar(node):
        _check_infinity(reader, node)
    return node


def _check_infinity(reader: Reader, node: t.Node) -> None:
    """Among numbers, infinity is only a limit."""
    parts = list(t.walk(node))
    limits = sum(
        end in (INFINITY, t.Neg(INFINITY))
        for part in parts
        if isinstance(part, t.Big)
        for end in (part.lower, part.upper)
    )
    if (
        sum(part == INFINITY for part in parts if isinstance(part, t.Const)) > limits
        and not reader.notation.rich
    ):
        place = next((item.start for item in descend(reader.row) if item.value == "oo"), 0)
        raise reader.source.error(
            place, "infinity stands only as a limit of a sum or an integral, or as an end of an interval"
        )


def check_hypotheses(reader: Reader, props: list[t.Prop]) -> None:
    checked(reader, all_of(props))
    check_declarations(reader, props, allowed=True)
    for node in (node for prop in props for node in t.walk(prop) if isinstance(node, t.Compare | t.Member)):
        sides = list(t.children(node))
        constants = [side for side in sides if isinstance(side, t.Const)]
        if constants and all(isinstance(side, t.Const | t.Num) or side == t.number(-1) for side in sides):
            name = constants[0].name
            place = re.search(r"\bpi\b|π" if name == "pi" else r"\b[eE]\b", reader.source.text)
            reason = f"{name} is a constant, and cannot be a variable; choose another name"
            raise reader.source.error(place.start() if place else 0, reason)


def check_declarations(reader: Reader, props: list[t.Prop], allowed: bool) -> None:
    """`f in C^2` may stand only as a hypothesis, and not under `or` or `not`."""
    for part in (part for prop in props for part in t.conjuncts(prop)) if reader.smooth else ():
        if any(isinstance(node, t.Smooth) for node in t.walk(part)) and not (
            allowed and isinstance(part, t.Smooth)
        ):
            raise reader.source.error(0, "declare a function in a hypothesis of its own, as in `f in C^2`")


def check_imaginary(reader: Reader, conclusion: t.Prop, given: list[t.Prop]) -> None:
    """Refuse an i that nothing declares, in `e^{i x}` or `i^2 = -1`."""
    if (
        "i" not in t.free_variables(conclusion)
        or "i" in t.free_variables(*given)
        or "i" in counting_variables(conclusion)
    ):
        return
    for part in t.walk(conclusion):
        exponential = (isinstance(part, t.Binary) and part.op == "^" and part.left == t.Const("e")) or (
            isinstance(part, t.Call) and part.name == "exp"
        )
        negative = isinstance(part, t.Compare) and part.op == "=" and part.right == t.number(-1)
        if (exponential or negative) and "i" in t.free_variables(part):
            use = next(use for use in reader.uses if use.name == "i")
            raise reader.error(
                use.item,
                "i may be the imaginary unit, and all values here are real; for a variable add `i in R`",
            )
