"""A script that repeats a derivation with SymPy alone. It is only ever shown: lemmacheck does not run it."""

import inspect
import re
from collections.abc import Callable, Sequence
from typing import Any

import sympy
from sympy.core.function import AppliedUndef

from lemmacheck.crosscheck import steps
from lemmacheck.crosscheck.cases import Case

Step = Callable[[Any], Any]
#: The sides of an equation, and each case with the steps that were taken in it.
Derived = tuple[Any, Any, Sequence[tuple[Case, Sequence[Step]]]]

#: The names that a script needs for itself.
RESERVED = {
    "left",
    "right",
    "show",
    "print",
    "isinstance",
    "any",
    "len",
    "min",
    "map",
    "set",
    "sorted",
    "str",
}
RESERVED |= {"sum", "type", "zip", *vars(steps)}

_SHOW = """def show(case, *steps):
    e = (left - right).subs(case)
    for step in steps:
        e = step(e).subs(case)
    print(e)"""
_SIGNS = ("positive", "negative", "nonnegative", "nonpositive")


def script(derived: Sequence[Derived]) -> str:
    """It prints left - right once for each case."""
    taken = dict.fromkeys(step for _, _, leaves in derived for _, used in leaves for step in used)
    values = [new for _, _, leaves in derived for case, _ in leaves for pair in case for new in pair]
    everything = sympy.Tuple(*(side for left, right, _ in derived for side in (left, right)), *values)
    functions = sorted({f.func.__name__ for f in everything.atoms(AppliedUndef)})
    lines = ["from sympy import *", *map(_source, taken), _SHOW, "", *_declarations(everything)]
    lines += [f'{name} = Function("{name}", real=True)' for name in functions]
    for left, right, leaves in derived:
        lines += [f"left = {_text(left)}", f"right = {_text(right)}"]
        for case, used in leaves:
            pairs = ", ".join(f"({_text(old)}, {_text(new)})" for old, new in case)
            lines.append(f"show({', '.join([f'[{pairs}]', *(step.__name__ for step in used)])})")
    return "\n".join(lines) + "\n"


def _text(expression: Any) -> str:
    text: str = sympy.sstr(expression, sympy_integers=True)
    return text


def _source(step: Step) -> str:
    """With a blank line after it, which the interactive interpreter needs."""
    return re.sub(r"  # noqa.*", "", inspect.getsource(step).replace("(e: Any) -> Any", "(e)"))


def _declarations(everything: Any) -> list[str]:
    groups: dict[str, list[str]] = {}
    for symbol in sympy.ordered(everything.atoms(sympy.Symbol)):
        kind = "integer" if symbol.is_integer else "real"
        sign = [name for name in _SIGNS if getattr(symbol, f"is_{name}")][:1]
        groups.setdefault(", ".join(f"{name}=True" for name in [kind, *sign]), []).append(symbol.name)
    return [f'{", ".join(names)} = symbols("{" ".join(names)}", {facts})' for facts, names in groups.items()]
