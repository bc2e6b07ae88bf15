"""Typeset the nodes that go beyond numbers. `latex.py` adds the rest."""

import re
from abc import ABC, abstractmethod
from typing import assert_never

from lemmacheck.formula import tree as t
from lemmacheck.formula.plain import chain_links, property_words
from lemmacheck.formula.signs import SIGNS_IN_LATEX, name_latex, name_parts, scripted

_TALL = re.compile(r"\\(frac|binom|sum|prod|int|begin|left)(?![a-z])")
_CHANCES = {
    "expectation": r"\mathbb{E}",
    "probability": r"\mathbb{P}",
    "variance": r"\mathrm{Var}",
    "covariance": r"\mathrm{Cov}",
}
_OVER = {
    "sum": r"\sum",
    "product": r"\prod",
    "integral": r"\int",
    "union": r"\bigcup",
    "intersection": r"\bigcap",
}
_OVER |= {"argmax": r"\mathrm{arg}\max", "argmin": r"\mathrm{arg}\min"}
_CALLED = {
    "trace": r"\mathrm{tr}",
    "det": r"\det",
    "rank": r"\mathrm{rank}",
    "diag": r"\mathrm{diag}",
    "normal": r"\mathcal{N}",
}
_CALLED |= {
    "lambda_min": r"\lambda_{\min}",
    "lambda_max": r"\lambda_{\max}",
    "bernoulli": r"\mathrm{Bernoulli}",
}
_CALLED |= {"uniform": r"\mathrm{Uniform}", "tuple": ""}
_INFIX = {
    "cross": r"\times",
    "compose": r"\circ",
    "union": r"\cup",
    "intersection": r"\cap",
    "difference": r"\setminus",
}
_INFIX |= {"functions": r"\to"}
_SIZED = {
    "identity": "I",
    "ones": r"\mathbf{1}",
    "simplex": r"\Delta",
    "projection": r"\Pi",
    "integers": r"\mathbb{Z}",
}
_SIZED |= {"rademacher": r"\mathrm{Rademacher}"}
_SLOT = re.compile(r"(?<!\\)#([0-9]+)")


def fenced(text: str, opening: str = "(", closing: str = ")") -> str:
    if _TALL.search(text) or (opening in ("|", r"\|") and "|" in text):
        return rf"\left{opening}{text}\right{closing}"
    return opening + text + closing


class TheoryTypesetter(ABC):
    @abstractmethod
    def write(self, node: t.Node) -> str: ...

    @abstractmethod
    def base(self, node: t.Expr) -> str:
        """What stands before a superscript."""

    @abstractmethod
    def operand(self, node: t.Expr) -> str:
        """A term that follows a sign, a factor or an operator."""

    def bracketed(self, node: t.Node, needed: bool) -> str:
        return fenced(self.write(node)) if needed else self.write(node)

    def all(self, nodes: tuple[t.Node, ...]) -> str:
        return ", ".join(map(self.write, nodes))

    @staticmethod
    def is_loose(node: t.Node) -> bool:
        """Whether it is written with a sign between its parts, and so needs brackets as a factor."""
        if isinstance(node, t.Opaque):
            return bool(re.search(r" (\+|-|\\pm|\\mp) ", re.sub(r"\(.*\)|\{.*\}", "", node.template)))
        return isinstance(node, t.Operator) and node.name in _INFIX

    def is_closed(self, node: t.Node) -> bool:
        """Whether a script after it can apply to nothing but the whole."""
        if isinstance(node, t.Operator):
            return not self.is_loose(node) and node.name not in ("grad", "hessian")
        if isinstance(node, t.Chance):
            return node.op == "probability"
        return isinstance(
            node, t.Var | t.Const | t.Apply | t.Index | t.At | t.Norm | t.Matrix | t.Interval | t.Order
        )

    def theory(self, node: t.TheoryExpr) -> str:
        match node:
            case t.Index():
                return self.index(node)
            case t.At(function, args):
                head = self.bracketed(
                    function, self.is_loose(function) or isinstance(function, t.Binary | t.Neg)
                )
                return head + fenced(self.all(args))
            case t.Operator():
                return self.operator(node)
            case t.Norm(arg, kind, parameter):
                mark = (
                    self.write(parameter)
                    if parameter
                    else {"frobenius": "F", "operator": r"\mathrm{op}"}.get(kind)
                )
                return fenced(f" {self.write(arg)} ", r"\|", r"\|") + (f"_{{{mark}}}" if mark else "")
            case t.Matrix(columns, entries):
                rows = (
                    " & ".join(map(self.write, entries[at : at + columns]))
                    for at in range(0, len(entries), columns)
                )
                return r"\begin{pmatrix} " + r" \\ ".join(rows) + r" \end{pmatrix}"
            case t.Interval(lower, upper, ends):
                return fenced(self.all((lower, upper)), ends[0], ends[1])
            case t.Chance(op, args, given, over):
                below, condition = (
                    f"_{{{self.all(over)}}}" * bool(over),
                    rf" \mid {self.all(given)}" * bool(given),
                )
                return (
                    _CHANCES[op]
                    + below
                    + fenced(self.all(args) + condition, *("[]" if op == "expectation" else "()"))
                )
            case t.Indicator(event):
                return r"\mathbf{1}" + fenced(self.write(event), r"\{", r"\}")
            case t.Over():
                return self.over(node)
            case t.Limit(op, body, var, to, side):
                return rf"\{op}_{{{name_latex(var)} \to {self.point(to, side)}}} {self.operand(body)}"
            case t.Gradient(body, var, at):
                text = rf"\nabla_{{{name_latex(var)}}} {fenced(self.write(body))}"
                return (
                    text
                    if at == t.Var(var)
                    else rf"\left. {text} \right|_{{{name_latex(var)}={self.write(at)}}}"
                )
            case t.Order(kind, arg):
                return (kind if len(kind) == 1 else "\\" + kind) + fenced(self.write(arg))
            case t.Opaque(template, args):
                return _SLOT.sub(lambda slot: self.slot(args[int(slot[1]) - 1], slot), template)
        assert_never(node)

    def slot(self, arg: t.Node, slot: re.Match[str]) -> str:
        before, after = slot.string[: slot.start()].rstrip(), slot.string[slot.end() :].lstrip()
        if not isinstance(arg, t.Expr) or (
            before.endswith(("(", ",", "|", "{")) and after.startswith((")", ",", "|", "\\|", "}"))
        ):
            return self.write(arg)
        if after.startswith(("^", "_", "'")):
            text = self.base(arg)
            return f"{{{text}}}" if "_" in text and after[0] == "_" else text
        return self.operand(arg)

    def point(self, to: t.Expr, side: str) -> str:
        return f"{self.base(to)}^{{{side}}}" if side else self.write(to)

    def index(self, node: t.Index) -> str:
        below: list[str] = []
        above: list[str] = []
        if isinstance(node.base, t.Var):
            text, below, above = name_parts(node.base.name)
        else:
            text = fenced(self.write(node.base))
        if node.upper:
            above = [*above, f"({self.all(node.upper)})"]
        return scripted(text, [*below, *map(self.write, node.lower)], above)

    def operator(self, node: t.Operator) -> str:
        name, args = node.name, node.args
        match name:
            case "trace" | "det" | "rank" | "diag" | "lambda_min" | "lambda_max" | "tuple":
                return _CALLED[name] + fenced(self.all(args))
            case "normal" | "bernoulli" | "uniform":
                return _CALLED[name] + fenced(self.all(args))
            case "cross" | "compose" | "union" | "intersection" | "difference" | "functions":
                return f" {_INFIX[name]} ".join(
                    map(self.write if name == "functions" else self.operand, args)
                )
            case "identity" | "ones" | "simplex" | "projection" | "integers" | "rademacher":
                return _SIZED[name] + f"_{{{self.all(args)}}}" * bool(args)
            case "inner":
                return fenced(f" {self.all(args)} ", r"\langle", r"\rangle")
            case "transpose" | "complement":
                return self.base(args[0]) + (r"^{\top}" if name == "transpose" else r"^{\mathrm{c}}")
            case "grad" | "hessian":
                return (r"\nabla " if name == "grad" else r"\nabla^{2} ") + self.operand(args[0])
            case "derivative":
                primes = args[1].value.numerator if isinstance(args[1], t.Num) and args[1].value <= 3 else 0
                return self.base(args[0]) + ("'" * primes or f"^{{({self.write(args[1])})}}")
            case "cardinality":
                return fenced(self.write(args[0]), "|", "|")
            case "listed":
                return fenced(self.all(args), r"\{", r"\}") if args else r"\emptyset"
            case "range":
                return self.counted(*args)
            case "reals":
                sizes = r" \times ".join(map(self.write, args))
                return r"\mathbb{R}" + f"^{{{sizes}}}" * bool(args)
        assert_never(name)

    def counted(self, first: t.Expr, last: t.Expr) -> str:
        if last != t.Const("oo"):
            return rf"\{{{self.write(first)}, \dots, {self.write(last)}\}}"
        second = t.Num(first.value + 1) if isinstance(first, t.Num) else t.Binary("+", first, t.number(1))
        return rf"\{{{self.all((first, second))}, \dots\}}"

    def range(self, names: tuple[str, ...], conditions: tuple[t.Prop, ...]) -> str:
        """What stands below an operator. The names are left out where the conditions begin with them."""
        letters = ", ".join(map(name_latex, names))
        if not conditions:
            return letters
        links = chain_links(t.And(conditions)) if len(conditions) > 1 else []
        text = self.write(t.And(conditions)) if links else self.all(conditions)
        subjects: list[t.Node | None] = [link.left for link in links[1:]]
        subjects = subjects or [next(t.children(condition), None) for condition in conditions]
        return text if tuple(dict.fromkeys(subjects)) == tuple(map(t.Var, names)) else f"{letters} : {text}"

    def over(self, node: t.Over) -> str:
        below = self.range(node.names, node.conditions)
        if node.op == "set":
            if node.body == t.Var(node.names[0]):
                return fenced(f"{self.write(node.body)} : {self.all(node.conditions)}", r"\{", r"\}")
            return fenced(f"{self.write(node.body)} : {below}", r"\{", r"\}")
        sign = _OVER.get(node.op, "\\" + node.op)
        if node.op == "integral":
            differentials = "".join(rf" \, \mathrm{{d}}{name_latex(name)}" for name in node.names)
            return (
                sign
                + f"_{{{self.all(node.conditions)}}}" * bool(node.conditions)
                + f" {self.operand(node.body)}{differentials}"
            )
        return f"{sign}_{{{below}}} {self.operand(node.body)}"

    def statement(self, node: t.TheoryProp) -> str:
        match node:
            case t.Related("in", left, t.Operator("functions") as space):
                return f"{self.write(left)} : {self.write(space)}"
            case t.Related(op, left, right, sign):
                if op.startswith("->"):
                    return rf"{self.write(left)} \to {self.point(right, op[2:])}"
                return f"{self.write(left)} {sign or SIGNS_IN_LATEX[op]} {self.write(right)}"
            case t.Has(_, subjects, parameter):
                before, _, after = property_words(node).partition("#")
                words = rf"\text{{ {before}}}" + (
                    rf" {self.base(parameter)}\text{{{after}}}" if parameter else ""
                )
                return f"{self.all(subjects)} {words}"
            case t.Quantified(op, body, names, conditions):
                text = self.bracketed(body, isinstance(body, t.Quantified))
                if not names:
                    return rf"{self.all(conditions)} \implies {text}"
                return rf"{text} \text{{ for {op} }} {self.range(names, conditions)}"
        assert_never(node)
