"""Tell the constants e, pi and i from variables of the same name.

In a claim about numbers e and pi are always the constants. A paper may declare an edge e or a policy pi, and
then the formula in hand decides.
"""

from itertools import pairwise

from lemmacheck.formula import tree as t
from lemmacheck.formula.layout.items import Item, descend
from lemmacheck.formula.names import CONSTANTS
from lemmacheck.formula.parse.reader import INFINITY, Reader, Use

IMAGINARY_UNIT = t.Opaque(r"\mathrm{i}")


def constant_or_variable(reader: Reader, item: Item, name: str, indexed: bool) -> t.Expr:
    if name == "oo":
        return INFINITY
    if name in CONSTANTS and not indexed and name not in reader.bound and _is_constant(reader, item, name):
        return t.Const("pi" if name == "pi" else "e")
    if name in reader.smooth:
        raise reader.error(item, f"{name} is declared a function, so it needs an argument: {name}(x)")
    if name in reader.functions and not reader.functions[name].params and not indexed:
        return t.Call(reader.functions[name].name, ())
    if name == "i" and reader.in_paper and not indexed and _is_imaginary(reader, item):
        return IMAGINARY_UNIT
    reader.uses.append(Use(name, item, reader.bound))
    return t.Var(name)


def _is_constant(reader: Reader, item: Item, name: str) -> bool:
    """Whether e or pi is the number. A text may declare either as a letter of its own."""
    notation = reader.notation
    if name == "E" and reader.source.latex:
        if not (reader.lenient or notation.rich):
            raise reader.error(
                item, "E is Euler's number in plain text; write e for that, or another name for a variable"
            )
        return False
    above = item.script("SUP")
    if name not in notation.subjects or not (reader.lenient or notation.rich):
        return True
    if name == "e" and above is not None:
        return not (above[0].value in (r"\top", "T") and len(above) == 1)
    if not reader.in_paper:
        return False
    items = list(descend(reader.row))
    shown = name in (notation.here or notation).subjects or any(
        (each.value == name and each.script("SUB"))
        or any(below.value == name for below in each.script("SUB") or ())
        for each in items
    )
    before = items[items.index(item) - 1].value if item in items[1:] else ""
    if before in ("2", "4", "log", "ln", "/") and not shown:
        return True
    analytic = any(each.value in ("sin", "cos", "tan", "log", "ln", "exp", "sqrt", "frac") for each in items)
    return reader.choose(item, "", f"{name} is the constant", f"{name} is a variable", analytic and not shown)


def _is_imaginary(reader: Reader, item: Item) -> bool:
    """An upright i, or one that is no index, in a formula that has a power of e with an i."""
    if "i" in reader.bound:
        return False
    items = list(descend(reader.row))
    if any(each.value == "i" for other in items for each in descend(other.script("SUB") or ())):
        return item.style == "upright"
    exponents = [each.script("SUP") or () for each in items if each.value == "e"]
    exponents += [
        after.inside for each, after in pairwise(items) if each.value == "exp" and after.kind == "GROUP"
    ]
    return item.style == "upright" or any(each.value == "i" for row in exponents for each in row)
