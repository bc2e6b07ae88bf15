"""Typeset a formula as LaTeX that reads back to a tree of equal value.

Only macros that both GitHub's maths renderer and latex2mathml know are used. `<`, `>` and `|` are the
only signs that a writer of HTML or Markdown may have to escape.
"""

import re
from collections.abc import Sequence
from typing import assert_never

from lemmacheck.formula import tree as t
from lemmacheck.formula.builtins import BUILTINS
from lemmacheck.formula.claim import Function
from lemmacheck.formula.names import FUNCTION_NAMES, TRIGONOMETRIC
from lemmacheck.formula.plain import (
    branches,
    chain_links,
    decimal_parts,
    is_compound,
    is_operation,
    starts_negative,
)
from lemmacheck.formula.signs import SIGNS_IN_LATEX, name_latex
from lemmacheck.formula.theory_latex import TheoryTypesetter, fenced

__all__ = ["name_latex", "to_latex"]

_CONSTANTS = {"pi": r"\pi", "e": "e", "oo": r"\infty"}
_FENCES = {"abs": ("|", "|"), "floor": (r"\lfloor ", r"\rfloor"), "ceil": (r"\lceil ", r"\rceil")}
_OPERATORS = {name: record.latex for name, record in BUILTINS.items() if record.latex}


def to_latex(node: t.Node, functions: Sequence[Function] = ()) -> str:
    """An expression or a proposition as LaTeX, without dollar signs."""
    return _Typesetter(functions).write(node)


def _last_factor(node: t.Expr) -> t.Expr:
    while isinstance(node, t.Neg) or (isinstance(node, t.Binary) and node.op == "*"):
        node = node.arg if isinstance(node, t.Neg) else node.right
    return node


def _open_ended(node: t.Expr) -> bool:
    """Whether the text ends in an operator whose body would swallow a factor written after it."""
    return isinstance(_last_factor(node), t.Big | t.Derivative | t.Cases | t.Over | t.Limit | t.Gradient)


def _open_indices(node: t.Expr) -> set[str]:
    """The indices of the sums and products that end the terms of an expression."""
    indices: set[str] = set()
    while isinstance(node, t.Binary) and node.op in "+-":
        indices, node = indices | _open_indices(node.right), node.left
    while isinstance(node := _last_factor(node), t.Big) and node.op != "integral":
        indices, node = indices | {node.var}, node.body
    return indices


def _needs_dot(left: t.Expr, first: str, right: t.Expr, second: str) -> bool:
    """Whether two factors side by side could be read as something else than their product."""
    end = _last_factor(left)
    if isinstance(end, t.Binary) and end.op == "^" and isinstance(end.left, t.Var | t.Call | t.Index):
        end = end.left
    if second.startswith(("(", r"\left(")) and isinstance(end, t.Var):  # a call, unless it is like n(n + 1)
        return (
            end.name in FUNCTION_NAMES
            or first.endswith("'")
            or end.name not in t.free_variables(right)
            or not is_operation(right, "+-")
        )
    if second.startswith(("(", r"\left(")) and isinstance(end, t.Index):
        return True
    if (
        isinstance(end, t.Call) and end.name in TRIGONOMETRIC and is_operation(end.args[0], "+-")
    ):  # sin (n+1)x
        return not second.startswith((r"\sin", r"\cos", "(", r"\left("))
    mixed_number = first[-1].isdigit() and re.match(r"\\frac\{\d", second)
    return bool(mixed_number) or (first[-1] == "|" and first[-2] != "\\" and "|" in second)


def _unsigned(node: t.Expr) -> t.Expr:
    """A signed term without its sign."""
    if isinstance(node, t.Binary):
        return t.Binary(node.op, _unsigned(node.left), node.right)
    assert isinstance(node, t.Neg)
    return node.arg


class _Typesetter(TheoryTypesetter):
    def __init__(self, functions: Sequence[Function]) -> None:
        self.templates = {function.name: function.latex for function in functions}

    def write(self, node: t.Node) -> str:
        if isinstance(node, t.TheoryExpr):
            return self.theory(node)
        if isinstance(node, t.TheoryProp):
            return self.statement(node)
        match node:
            case t.Num(value):
                digits, exponent = decimal_parts(value)
                if digits is None:
                    return rf"\frac{{{value.numerator}}}{{{value.denominator}}}"
                if not exponent:
                    return digits
                return ("" if digits == "1" else rf"{digits} \cdot ") + f"10^{{{exponent}}}"
            case t.Const(name):
                return _CONSTANTS[name]
            case t.Var(name):
                return name_latex(name)
            case t.Neg(arg):
                return "-" + self.operand(arg)
            case t.Binary():
                return self.binary(node)
            case t.Call():
                return self.call(node)
            case t.Apply(name, order, arg):
                marks = "'" * order if order <= 3 else f"^{{({order})}}"
                return name_latex(name) + marks + fenced(self.write(arg))
            case t.Big():
                return self.big(node)
            case t.Derivative():
                return self.derivative(node)
            case t.Cases():
                rows, otherwise = branches(node)
                lines = [rf"{self.write(value)} & \text{{if }} {self.write(test)}" for value, test in rows]
                lines.append(rf"{self.write(otherwise)} & \text{{otherwise}}")
                return r"\begin{cases} " + r" \\ ".join(lines) + r" \end{cases}"
            case t.Compare(op, left, right):
                return f"{self.write(left)} {SIGNS_IN_LATEX[op]} {self.write(right)}"
            case t.Member(arg, domain):
                return rf"{self.write(arg)} \in \mathbb{{{domain}}}"
            case t.Smooth(name, order):
                return rf"{name_latex(name)} \in C^{{{order}}}"
            case t.And(parts) | t.Or(parts):
                if links := chain_links(node):
                    rest = "".join(f" {SIGNS_IN_LATEX[link.op]} {self.write(link.right)}" for link in links)
                    return self.write(links[0].left) + rest
                word = r" \text{ and } " if isinstance(node, t.And) else r" \text{ or } "
                return word.join(self.bracketed(part, is_compound(part)) for part in parts)
            case t.Not(arg):
                return r"\neg " + self.bracketed(arg, True)
        assert_never(node)

    def operand(self, node: t.Expr) -> str:
        """A term that follows a sign, a factor or an operator."""
        return self.bracketed(node, is_operation(node, "+-") or starts_negative(node) or self.is_loose(node))

    def binary(self, node: t.Binary) -> str:
        op, left, right = node.op, node.left, node.right
        if op in "+-":
            indices = _open_indices(left)
            captured = bool(indices) and not indices.isdisjoint(t.free_variables(right))
            return f"{self.bracketed(left, captured)} {op} {self.operand(right)}"
        if op == "/":
            if starts_negative(left):
                return "-" + self.operand(_unsigned(node))
            top, bottom = self.write(left), self.write(right)
            if top.startswith("d") and re.match(r"d (?!\\cdot|[-+])", bottom):  # not a derivative
                bottom = r"d \cdot" + bottom[1:]
            return rf"\frac{{{top}}}{{{bottom}}}"
        if op == "^":
            return f"{self.base(left)}^{{{self.script(right)}}}"
        enclosed = is_operation(left, "+-") or _open_ended(left) or self.is_loose(left)
        first, second = self.bracketed(left, enclosed), self.operand(right)
        return (
            first
            + (
                r" \cdot "
                if (not enclosed and _needs_dot(left, first, right, second)) or second[0].isdigit()
                else " "
            )
            + second
        )

    def base(self, node: t.Expr) -> str:
        """What stands before `^` or `!`."""
        text = self.write(node)
        match node:
            case t.Num():
                bare = not ("^" in text or "frac" in text)
            case t.Call(name):
                bare = name not in ("exp", "sqrt", "factorial") and "^" not in (
                    self.templates.get(name) or ""
                )
                bare = bare and (name not in _OPERATORS or name in ("gamma", "zeta", "max", "min"))
            case _:
                bare = self.is_closed(node) and not re.search(r"(\^\{[^{}]*(\{[^{}]*\}[^{}]*)*\}|')$", text)
                bare = bare or (isinstance(node, t.Var) and text.endswith("'"))
        return text if bare else fenced(text)

    def script(self, node: t.Expr) -> str:
        """An exponent or a limit, where a simple quotient is more legible with a slash."""
        if isinstance(node, t.Binary) and node.op == "/" and isinstance(node.right, t.Num | t.Var | t.Const):
            inner = [
                part for part in t.walk(node.left) if is_operation(part, "/") or isinstance(part, t.Call)
            ]
            if not inner and not _open_ended(node.left):
                return f"{self.bracketed(node.left, is_operation(node.left, '+-'))}/{self.base(node.right)}"
        return self.write(node)

    def call(self, node: t.Call) -> str:
        name, args = node.name, node.args
        if template := self.templates.get(name):
            return re.sub(r"#([1-9])", lambda slot: self.argument(slot, args), template)
        if name == "factorial":
            return self.base(args[0]) + "!"
        texts = [self.write(arg) for arg in args]
        if name == "sqrt":
            return rf"\sqrt{{{texts[0]}}}"
        if name == "binomial":
            return rf"\binom{{{texts[0]}}}{{{texts[1]}}}"
        if name in _FENCES:
            return fenced(texts[0], *_FENCES[name])
        return (_OPERATORS.get(name) or name_latex(name)) + (fenced(", ".join(texts)) if args else "")

    def argument(self, slot: re.Match[str], args: Sequence[t.Expr]) -> str:
        """An argument in a template, bracketed unless it is simple or the template sets it apart."""
        arg = args[int(slot[1]) - 1]
        before, after = slot.string[: slot.start()].rstrip(), slot.string[slot.end() :].lstrip()
        apart = before.endswith(tuple("({[,;|")) and after.startswith((*")}],;|", r"\right", r"\|"))
        text = self.write(arg) if apart else self.base(arg)
        return text if apart else f"{{{text}}}"

    def big(self, node: t.Big) -> str:
        lower, upper, var = self.script(node.lower), self.script(node.upper), name_latex(node.var)
        body = self.operand(node.body)
        if node.op == "integral":
            return rf"\int_{{{lower}}}^{{{upper}}} {body} \, \mathrm{{d}}{var}"
        if node.op == "product" and (
            is_operation(node.body, "*") or (isinstance(node.body, t.Num) and "cdot" in body)
        ):
            body = self.bracketed(node.body, True)
        sign = r"\sum" if node.op == "sum" else r"\prod"
        return f"{sign}_{{{var}={lower}}}^{{{upper}}} {body}"

    def derivative(self, node: t.Derivative) -> str:
        power, var = "" if node.order == 1 else f"^{{{node.order}}}", name_latex(node.var)
        body = self.bracketed(node.body, not isinstance(node.body, t.Var | t.Call | t.Apply))
        text = rf"\frac{{\mathrm{{d}}{power}}}{{\mathrm{{d}}{var}{power}}} {body}"
        if node.at == t.Var(node.var):
            return text
        return rf"\left. {text} \right|_{{{var}={self.script(node.at)}}}"
