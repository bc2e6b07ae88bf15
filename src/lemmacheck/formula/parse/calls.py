"""Read the application of a known function: `log(x, 2)`, `\\sin^2 2x`, `\\sqrt[3]{x}`,
`phi''(x)`, `Q_{k,d}`.
"""

import re
from dataclasses import replace
from fractions import Fraction

from lemmacheck.formula import tree as t
from lemmacheck.formula.builtins import BUILTINS
from lemmacheck.formula.claim import Function
from lemmacheck.formula.layout.items import Item, Row, descend, entries, has, is_sum, only, unbraced
from lemmacheck.formula.names import FUNCTION_NAMES, TRIGONOMETRIC, VARIABLE_UNLESS_CALLED, canonical
from lemmacheck.formula.parse.arguments import bare_argument, is_operator
from lemmacheck.formula.parse.reader import ONE, TWO, Reader, Rest, next_is
from lemmacheck.formula.parse.scripts import Suffixes, full_name
from lemmacheck.formula.parse.suffixes import suffixed
from lemmacheck.formula.source import MAX_ORDER

_QUOTIENTS = {"cot": ("cos", "sin"), "coth": ("cosh", "sinh"), "sec": ("", "cos"), "csc": ("", "sin")}
_QUOTIENTS |= {"sech": ("", "cosh")}
_ARITIES = {name: record.arity for name, record in BUILTINS.items()} | {"frac": 2, "pow": 2, "root": 2}
_BRACKETS = ("()", "[]", "⦃⦄")


def subscript_head(function: Function) -> str | None:
    """The letter under which LaTeX may write arguments as a subscript: Q for `Q_{#1,#2}`."""
    match = re.match(r"(?:\\mathrm\{|\\)?([A-Za-z]+)\}?_\{?#", function.latex or "")
    if match:
        return canonical(match[1])
    return canonical(function.name) if function.params and not function.latex else None


def is_builtin(reader: Reader, item: Item, rest: Rest) -> bool:
    """Whether the name is that of a built-in function here."""
    name, notation = item.value, reader.notation
    if name == "lg":
        return True
    if name not in FUNCTION_NAMES or (name == "gamma" and not item.style):
        return False
    if name not in VARIABLE_UNLESS_CALLED:
        return item.script("SUB") is None or FUNCTION_NAMES[name] == "log" or reader.source.latex
    if not next_is(rest, "()") or has(item.suffixes, "SUB", "PRIME"):
        return False
    if not reader.in_paper:
        return name not in notation.functions or name not in notation.subjects
    if (
        name in (notation.here or notation).operands
        or has(rest[0].inside, "COMMA")
        or (name == "zeta" and not only(rest[0].inside, "NUMBER"))
    ):
        return False
    words = f"{name} is the special function", f"{name} is a function of the paper"
    if name not in notation.functions and name not in notation.bare:
        return True
    return reader.choose(item, "", *words, likely=notation.kinds.get(name) != "matrix")


def declared(reader: Reader, item: Item, rest: Rest) -> t.Expr | None:
    """A call of a function of the claim file, or of one that `f in C^k` declares."""
    name, below = item.value, item.script("SUB")
    if below is not None:
        heads = (each for each in reader.functions.values() if subscript_head(each) == name)
        function = next(heads, None)
        if function and (reader.source.latex or item.suffixes[0].style != "plain"):
            return _subscripted(reader, item, function, below, rest)
        name = full_name(item)
        item = replace(item.without("SUB"), value=name)
    function = reader.functions.get(name)
    if name not in reader.smooth and not (function and function.params):
        return None
    if not next_is(rest, "()") and not has(item.suffixes, "PRIME"):
        return None
    return application(reader, item, rest)


def order_of(reader: Reader, row: Row) -> int:
    """The order of a derivative."""
    number = only(unbraced(row), "NUMBER")
    if not number or not number.value.isdigit() or not 1 <= int(number.value) <= MAX_ORDER:
        raise reader.error(row[0], f"the order of a derivative is a whole number from 1 to {MAX_ORDER}")
    return int(number.value)


def application(reader: Reader, item: Item, rest: Rest) -> t.Expr:
    """A function with its primes, scripts and arguments."""
    name = item.value
    order = sum(suffix.kind == "PRIME" for suffix in item.suffixes)
    powers = tuple(suffix for suffix in item.suffixes if suffix.kind == "SUP")
    bracketed = only(item.script("SUP"), "GROUP", "()")
    if bracketed and bracketed.inside and (name in reader.smooth or reader.source.latex):
        order, powers = order + order_of(reader, bracketed.inside), ()
    if order and name not in reader.smooth:
        raise reader.error(
            item, f"only a function declared by `f in C^k` takes a prime; write Derivative({name}(x), x)"
        )
    if order > reader.smooth.get(name, 0):
        raise reader.error(item, f"this derivative needs the hypothesis `{name} in C^{order}`")
    if len(powers) > 1 or has(item.suffixes, "BANG"):
        raise reader.error(item.suffixes[-1], f"`{reader.quote(item.suffixes[-1])}` cannot stand here")
    if powers and has([each for each in descend(powers[0].inside) if each.kind != "GROUP"][:1], "SIGN"):
        raise reader.error(
            powers[0],
            "this may be the inverse function or a reciprocal; write asin(x) or 1/sin(x), and so on",
        )
    below = item.script("SUB")
    if below is not None and FUNCTION_NAMES.get(name) != "log":
        raise reader.error(item, f"{name} takes no subscript; list its arguments in brackets")
    with reader.event(False):
        args, after = _arguments(reader, item, rest)
    if below is not None:
        _check_arity(reader, item, 1, len(args))
        args.append(reader.expression(below))
    elif name == "lg" or (name == "log" and reader.notation.log_base and len(args) == 1):
        args.append(TWO if name == "lg" else t.number(reader.notation.log_base or 2))
    value = build(reader, item, "log" if name == "lg" else name, args)
    if isinstance(value, t.Apply):
        value = replace(value, order=order)
    return suffixed(reader, suffixed(reader, value, powers), after, rest)


def build(reader: Reader, item: Item, name: str, args: list[t.Expr]) -> t.Expr:
    """The tree of a function at its arguments, in terms of `BUILTINS`."""
    if item.kind == "NAME" and name in reader.smooth:
        _check_arity(reader, item, 1, len(args))
        return t.Apply(name, 0, args[0])
    if item.kind == "NAME" and name in reader.functions:
        _check_arity(reader, item, len(reader.functions[name].params), len(args))
        return t.Call(reader.functions[name].name, tuple(args))
    name = FUNCTION_NAMES.get(name, name)
    if name in ("sum", "product", "integral", "derivative", "subs", "piecewise"):
        raise reader.error(item, f"{item.value} needs its arguments in round brackets")
    if name[0].isupper():
        raise reader.error(item, "a condition stands where a number is needed")
    if name == "log" and len(args) == 2:
        return t.Binary("/", t.Call("log", (args[0],)), t.Call("log", (args[1],)))
    _check_arity(reader, item, _ARITIES.get(name, 1), len(args))
    if name in ("log2", "log10"):
        return build(reader, item, "log", [args[0], t.Num(Fraction(name[3:]))])
    if name in ("frac", "pow"):
        return t.Binary("/" if name == "frac" else "^", *args)
    if name in ("root", "cbrt"):
        return _root(args[0], args[1] if name == "root" else t.Num(Fraction(3)))
    if name in _QUOTIENTS:
        top, bottom = _QUOTIENTS[name]
        return t.Binary("/", t.Call(top, tuple(args)) if top else ONE, t.Call(bottom, tuple(args)))
    return t.Call(name, tuple(args))


def _check_arity(reader: Reader, item: Item, wanted: int | None, count: int) -> None:
    if count != wanted and (wanted is not None or count < 2):
        takes = {None: "two or more arguments", 1: "1 argument"}.get(wanted, f"{wanted} arguments")
        raise reader.error(item, f"{item.value} takes {takes}, not {count}")


def _root(radicand: t.Expr, index: t.Expr) -> t.Expr:
    """An odd root is real on the whole line, which a power with the exponent 1/3 is not."""
    exponent = t.Binary("/", ONE, index)
    if isinstance(index, t.Num) and index.value % 2 == 1 and not isinstance(radicand, t.Num):
        return t.Binary("*", t.Call("sign", (radicand,)), t.Binary("^", t.Call("abs", (radicand,)), exponent))
    return t.Binary("^", radicand, exponent)


def _subscripted(reader: Reader, item: Item, function: Function, below: Row, rest: Rest) -> t.Expr:
    """A function of the paper whose first arguments, in the order of its template, are a subscript."""
    args = [reader.expression(entry) for entry in entries(below)]
    after: Suffixes = ()
    if len(args) < len(function.params) and next_is(rest, "()"):
        group = rest.popleft()
        args, after = args + [reader.expression(entry) for entry in entries(group.inside)], group.suffixes
    _check_arity(reader, item, len(function.params), len(args))
    slots = [int(digit) for digit in re.findall("#([1-9])", function.latex or "")] or range(1, len(args) + 1)
    if sorted(slots) != list(range(1, len(args) + 1)):
        raise reader.error(item, f"write this as {function.name}({', '.join(function.params)})")
    by_slot = dict(zip(slots, args, strict=True))
    value = t.Call(function.name, tuple(by_slot[slot] for slot in sorted(slots)))
    return suffixed(reader, suffixed(reader, value, item.without("SUB").suffixes), after)


def _arguments(reader: Reader, item: Item, rest: Rest) -> tuple[list[t.Expr], Suffixes]:
    """The arguments, and the suffixes that apply to the function's value."""
    name = item.value
    if (
        not rest
        or rest[0].kind in ("TIMES", "BINARY", "COMMA")
        or (rest[0].kind == "SIGN" and not reader.lenient)
    ):
        raise reader.error(item, f"{name} is a function, so it needs an argument: {name}(x)")
    if next_is(rest, *_BRACKETS) or (next_is(rest, "{}") and not rest[0].suffixes):
        return _bracketed_arguments(reader, item, rest)
    if (
        name in reader.smooth
        or name in reader.functions
        or _ARITIES.get(FUNCTION_NAMES.get(name, name), 1) != 1
    ):
        raise reader.error(item, f"{name} needs its arguments in round brackets")
    return [bare_argument(reader, item, rest)], ()


def _bracketed_arguments(reader: Reader, item: Item, rest: Rest) -> tuple[list[t.Expr], Suffixes]:
    group, name = rest.popleft(), item.value
    inside = unbraced(group.inside)
    if (
        group.value == "{}"
        and len(inside) == 1
        and inside[0].is_a("GROUP", *_BRACKETS)
        and not inside[0].suffixes
    ):
        inside = inside[0].inside
    pieces = entries(inside)
    logarithm = FUNCTION_NAMES.get(name) == "log"
    if logarithm and re.search(r"\(\s*[0-9]+,[0-9]{3}\b", reader.source.text[group.start : group.end]):
        raise reader.error(
            group, "this comma may part the thousands or give the base; leave it out, or put a space after it"
        )
    if name == "gamma" and "gamma" in reader.notation.bare and is_sum(inside):
        raise reader.error(item, "gamma is a variable here too; write gamma*(...) or Gamma(...)")
    if group.suffixes and logarithm and reader.source.latex:
        reason = r"this may be inside or outside the logarithm; write (\log(x))^2 or \log((x)^2)"
        words = "the power after log(...) is outside it", "the power after log(...) is inside it"
        outside = bool(only(group.script("SUP"), "NUMBER"))
        if not reader.choose(group.suffixes[0], reason, *words, likely=outside):
            return [reader.expression([group])], ()
    if (
        (
            name in TRIGONOMETRIC
            and reader.source.latex
            and is_sum(inside)
            and not (item.suffixes or group.suffixes)
        )
        and rest
        and _is_angle(reader, rest)
    ):
        reason = rf"this may be inside or outside {name}; put it inside the bracket, or write \cdot before it"
        if reader.choose(
            rest[0],
            reason,
            f"the factor after {name}(...) is inside it",
            f"the factor after {name}(...) is outside it",
        ):
            return [reader.expression([group, rest.popleft()])], ()
    return [reader.expression(piece) for piece in pieces], group.suffixes


def _is_angle(reader: Reader, rest: Rest) -> bool:
    item = rest[0]
    if item.kind == "PAIR":
        return any(each.value == "pi" for each in descend([item]))
    called = len(rest) > 1 and rest[1].is_a("GROUP", "()")
    return (
        item.kind == "NAME"
        and not item.script("SUP")
        and not called
        and not is_operator(reader, item)
        and item.value != "d"
    )
