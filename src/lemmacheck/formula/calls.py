"""Read the application of a function: `log(x, 2)`, `\\sin^2 2x`, `\\sqrt[3]{x}`, `phi''(x)`, `Q_{k,d}`.

Without brackets, an argument is one factor or a run of numbers and letters (`\\sin 2\\pi x`), and it ends
at a sign, a multiplication dot or the next function. Anything else after it could be inside or outside, and
is refused.
"""

from __future__ import annotations

import re
from collections import deque
from fractions import Fraction
from typing import TYPE_CHECKING

from lemmacheck.formula import operators
from lemmacheck.formula.claim import Function
from lemmacheck.formula.grammar import Syntax, bracket, first, items, kind, parts, unbraced
from lemmacheck.formula.names import FUNCTION_NAMES, TRIGONOMETRIC, canonical
from lemmacheck.formula.plain import might_be_a_factor_of_gamma
from lemmacheck.formula.source import Gap, ParseError, Token
from lemmacheck.formula.tree import BUILTINS, Apply, Binary, Call, Expr, Num

if TYPE_CHECKING:
    from lemmacheck.formula.expressions import Reader

_ONE = Num(Fraction(1))
_QUOTIENTS = {
    "cot": ("cos", "sin"),
    "coth": ("cosh", "sinh"),
    "sec": ("", "cos"),
    "csc": ("", "sin"),
    "sech": ("", "cosh"),
}
_ARITIES = {**BUILTINS, "frac": 2, "pow": 2, "root": 2}


def subscript_head(function: Function) -> str | None:
    """The letter under which LaTeX may write arguments as a subscript: Q for `Q_{#1,#2}`."""
    match = re.match(r"(?:\\mathrm\{|\\)?([A-Za-z]+)\}?_\{?#", function.latex or "")
    if match:
        return canonical(match[1])
    return canonical(function.name) if function.params and not function.latex else None


def undeclared(reader: Reader, name: Token) -> ParseError:
    text = name.value
    if text in ("O", "o", "Theta", "Omega"):
        return reader.error(
            name, f"{text}(...) has no exact meaning; write an inequality with an explicit constant"
        )
    if text.lower() in FUNCTION_NAMES and text not in FUNCTION_NAMES:
        return reader.error(name, f"{text} is not a known function; write {text.lower()}")
    return reader.error(
        name,
        f"{text} is not a known function; write {text}*(...) for a product, or declare it with the "
        f"hypothesis `{text} in C^0`",
    )


def called(reader: Reader, name: Token, group: Syntax) -> Expr:
    """A function with its bracket."""
    arguments = reader.arguments(group)
    if operator := operators.SPELLED_OUT.get(FUNCTION_NAMES.get(name.value, "")):
        return operator(reader, name, arguments)
    values = [reader.expression(argument) for argument in arguments]
    if name.value == "gamma" and name.word and any(map(might_be_a_factor_of_gamma, values)):
        raise reader.error(name, "gamma is a variable here too; write gamma*(...) or Gamma(...)")
    return build(reader, name, name.value, values)


def pair(reader: Reader, macro: Token, *groups: Syntax) -> Expr:
    """A fraction, a binomial, or a root with its index."""
    arguments = [reader.expression(reader.only_item(group)) for group in groups]
    return build(reader, macro, macro.value, arguments[::-1] if macro.value == "root" else arguments)


def build(reader: Reader, token: Token, name: str, args: list[Expr]) -> Expr:
    """The tree of a function at its arguments, in terms of `BUILTINS`."""
    if token.type in ("CALL", "FUNCTION") and name in reader.smooth:
        _check_arity(reader, token, 1, len(args))
        return Apply(name, 0, args[0])
    if token.type in ("CALL", "FUNCTION") and name in reader.functions:
        _check_arity(reader, token, len(reader.functions[name].params), len(args))
        return Call(reader.functions[name].name, tuple(args))
    name = FUNCTION_NAMES.get(name, name)
    if name in operators.SPELLED_OUT:
        raise reader.error(token, f"{token.value} needs its arguments in round brackets")
    if name[0].isupper():
        raise reader.error(token, "a condition stands where a number is needed")
    if name == "log" and len(args) == 2:
        return Binary("/", Call("log", (args[0],)), Call("log", (args[1],)))
    _check_arity(reader, token, _ARITIES.get(name, 1), len(args))
    if name in ("log2", "log10"):
        return build(reader, token, "log", [args[0], Num(Fraction(name[3:]))])
    if name in ("frac", "pow"):
        return Binary("/" if name == "frac" else "^", *args)
    if name in ("root", "cbrt"):
        return _root(args[0], args[1] if name == "root" else Num(Fraction(3)))
    if name in _QUOTIENTS:
        top, bottom = _QUOTIENTS[name]
        return Binary("/", Call(top, tuple(args)) if top else _ONE, Call(bottom, tuple(args)))
    return Call(name, tuple(args))


def _check_arity(reader: Reader, token: Token, wanted: int | None, count: int) -> None:
    if count != wanted and (wanted is not None or count < 2):
        takes = {None: "two or more arguments", 1: "1 argument"}.get(wanted, f"{wanted} arguments")
        raise reader.error(token, f"{token.value} takes {takes}, not {count}")


def _root(radicand: Expr, index: Expr) -> Expr:
    """An odd root is real on the whole line, which a power with the exponent 1/3 is not."""
    exponent = Binary("/", _ONE, index)
    if isinstance(index, Num) and index.value % 2 == 1 and not isinstance(radicand, Num):
        return Binary("*", Call("sign", (radicand,)), Binary("^", Call("abs", (radicand,)), exponent))
    return Binary("^", radicand, exponent)


def applied(reader: Reader, name: Token, suffixes: list[Syntax], row: deque[Syntax]) -> tuple[Expr, Syntax]:
    """A function that has primes, scripts or no bracket, and the last node that it takes from the row."""
    primes = sum(kind(suffix) == "PRIME" for suffix in suffixes)
    below, above = operators.scripts(reader, [suffix for suffix in suffixes if kind(suffix) != "PRIME"])
    order = primes
    if (
        above
        and bracket(unbraced(above.children[-1])) == "("
        and (name.value in reader.smooth or reader.source.latex)
    ):
        order, above = primes + operators.order(reader, reader.only_item(unbraced(above.children[-1]))), None
    if order and name.value not in reader.smooth:
        raise reader.error(
            name,
            f"only a function declared by `f in C^k` takes a prime; write Derivative({name.value}(x), x)",
        )
    if order > reader.smooth.get(name.value, 0):
        raise reader.error(name, f"this derivative needs the hypothesis `{name.value} in C^{order}`")
    if above and any(
        kind(part) == "SIGN" for part in (above.children[1], first(_inside(above.children[-1])))
    ):
        raise reader.error(
            above, "this may be the inverse function or a reciprocal; write asin(x) or 1/sin(x), and so on"
        )
    if below and FUNCTION_NAMES.get(name.value) != "log":
        value, end, after = _subscripted(reader, name, below.children[-1], row)
    else:
        args, end, after = _arguments(reader, name, row)
        if below:
            _check_arity(reader, name, 1, len(args))
            args.append(operators.limit(reader, below, infinite=False))
        value = build(reader, name, name.value, args)
    if isinstance(value, Apply):
        value = Apply(value.name, order, value.arg)
    return reader.suffixed(reader.suffixed(value, [above] if above else []), after), end


def _inside(node: Syntax) -> Syntax:
    while kind(node) == "group":
        node = items(node)[0]
    return node


def _subscripted(
    reader: Reader, name: Token, below: Syntax, row: deque[Syntax]
) -> tuple[Expr, Syntax, list[Syntax]]:
    """A function of the paper whose first arguments, in the order of its template, are a subscript."""
    function = next((each for each in reader.functions.values() if subscript_head(each) == name.value), None)
    if function is None:
        raise reader.error(below, f"{name.value} takes no subscript; list its arguments in brackets")
    args = [reader.expression(item) for item in (reader.arguments(below) if bracket(below) else [below])]
    end = below
    after: list[Syntax] = []
    if len(args) < len(function.params) and row and bracket(parts(row[0], "factor")[0]) == "(":
        more, end, after = _arguments(reader, name, row)
        args += more
    _check_arity(reader, name, len(function.params), len(args))
    slots = [int(digit) for digit in re.findall("#([1-9])", function.latex or "")] or range(1, len(args) + 1)
    if sorted(slots) != list(range(1, len(args) + 1)):
        raise reader.error(name, f"write this as {function.name}({', '.join(function.params)})")
    by_slot = dict(zip(slots, args, strict=True))
    return Call(function.name, tuple(by_slot[slot] for slot in sorted(slots))), end, after


def _arguments(reader: Reader, name: Token, row: deque[Syntax]) -> tuple[list[Expr], Syntax, list[Syntax]]:
    """The arguments, the last node taken, and the suffixes that apply to the function's value."""
    if not row or kind(row[0]) == "TIMES":
        raise reader.error(name, f"{name.value} is a function, so it needs an argument: {name.value}(x)")
    head, *suffixes = parts(row[0], "factor")
    if bracket(head) in ("(", "[", r"\{") or (bracket(head) == "{" and not suffixes):
        if suffixes:
            _check_after_logarithm(reader, name, suffixes[0])
        group = unbraced(head) if bracket(unbraced(head)) in ("(", "[", r"\{") else head
        return [reader.expression(item) for item in reader.arguments(group)], row.popleft(), suffixes
    if (
        name.value in reader.smooth
        or name.value in reader.functions
        or _ARITIES.get(FUNCTION_NAMES[name.value], 1) != 1
    ):
        raise reader.error(name, f"{name.value} needs its arguments in round brackets")
    radical = reader.quote(name) == "√"
    if suffixes and (radical or bracket(head) == "{"):
        raise _unclear_extent(reader, name, suffixes[0])
    if kind(head) == "FUNCTION" or not _is_letter_or_number(row[0]):
        value, end = reader.factor(row)
    else:
        run = [row.popleft()]
        spacing = Gap.SPACE if reader.source.latex else Gap.NONE
        while row and not radical and _is_letter_or_number(row[0]) and first(row[0]).gap <= spacing:
            if first(row[0]).value == "e":  # \cos x e^x
                break
            run.append(row.popleft())
        value, end = reader.product(deque(run)), run[-1]
    if row and not _ends_argument(row[0], radical):
        raise _unclear_extent(reader, name, row[0])
    return [value], end, []


def _is_letter_or_number(node: Syntax) -> bool:
    return kind(parts(node, "factor")[0]) in ("NAME", "NUMBER")


def _ends_argument(node: Syntax, radical: bool) -> bool:
    token = first(node)
    if token.type == "TIMES":
        return radical or token.value == "*"
    if token.type in ("FUNCTION", "CALL"):
        return radical or token.value != "sqrt"
    return token.type in ("BIG", "INTEGRAL") or (radical and token.gap > Gap.NONE)


def _unclear_extent(reader: Reader, name: Token, node: Syntax) -> ParseError:
    return reader.error(
        node, f"this may be inside or outside {name.value}; put the argument in brackets: {name.value}(...)"
    )


def _check_after_logarithm(reader: Reader, name: Token, suffix: Syntax) -> None:
    if reader.source.latex and FUNCTION_NAMES.get(name.value) == "log":
        raise reader.error(
            suffix, r"this may be inside or outside the logarithm; write (\log(x))^2 or \log((x)^2)"
        )


def check_suffixed(reader: Reader, head: Syntax, suffix: Syntax) -> None:
    """Refuse `\\log(1+x)^n`, which papers use in both senses."""
    if kind(head) == "call":
        _check_after_logarithm(reader, first(head), suffix)
    if kind(head) == "integral":
        raise reader.error(suffix, "put the integral in brackets")


def check_after_call(reader: Reader, left: Syntax, right: Syntax) -> None:
    """Refuse `\\sin (n+1)x`, which papers use for the sine of the whole product."""
    if (reader.source.latex and kind(left) == "call" and first(left).value in TRIGONOMETRIC) and (
        kind(items(left.children[1])[0]) == "sum" and kind(right) == "NAME"
    ):
        name = first(left).value
        raise reader.error(
            right,
            rf"this may be inside or outside {name}; put it inside the bracket, or write \cdot before it",
        )
