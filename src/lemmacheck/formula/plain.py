"""Print a formula as plain text that reads back to the identical tree.

Every product has its `*`, and brackets stand wherever a reader might hesitate: `(a/b)*c`, `a^(b^c)`,
`x^(-1)`. Indices are in square brackets, so `x[k]^[t]` is never a name or a power.
"""

from fractions import Fraction
from itertools import pairwise
from typing import assert_never

from lemmacheck.formula import tree as t
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.layout.symbols import KEYWORDS, REFUSED, RELATION_WORDS
from lemmacheck.formula.names import CONSTANTS, FUNCTION_NAMES, VARIABLE_UNLESS_CALLED

_CHANCES = {"expectation": "E", "variance": "Var", "covariance": "Cov", "probability": "Pr"}
_NORMS = {
    "plain": "norm",
    "p": "norm",
    "weighted": "wnorm",
    "other": "othernorm",
    "frobenius": "norm",
    "operator": "norm",
}
_RESERVED = {*CONSTANTS, *KEYWORDS, *REFUSED, *RELATION_WORDS, *FUNCTION_NAMES} - VARIABLE_UNLESS_CALLED
_NOUNS = {"random": "random", "constant": "constant"} | {
    name: f"a {name}" for name in ("scalar", "vector", "matrix", "function", "set")
}
_NOUNS["event"] = "an event"


def claim_text(claim: Claim) -> str:
    """The claim as it was read, with its hypotheses after `for`."""
    given = [part for prop in claim.given for part in _listed(prop)]
    printer = _Printer(claim.conclusion, *given)
    text = printer.bracketed(claim.conclusion, isinstance(claim.conclusion, t.Quantified))
    for before, prop in zip([None, *given], given, strict=False):
        # After `0 < x`, a comma could be taken to join x to the next name.
        last = t.conjuncts(before)[-1] if before else None
        hangs = isinstance(last, t.Compare) and isinstance(last.right, t.Var | t.Index) and last.op != "="
        hangs = (
            hangs and isinstance(last, t.Compare) and (last is not before or not isinstance(last.left, t.Var))
        )
        text += " for " if before is None else "; " if hangs else ", "
        text += printer.bracketed(prop, isinstance(prop, t.Or | t.Quantified | t.Has))
    return text


def _listed(prop: t.Prop) -> list[t.Prop]:
    """The parts of a conjunction, with each chain kept whole."""
    if isinstance(prop, t.And) and not chain_links(prop):
        return [inner for part in prop.parts for inner in _listed(part)]
    return [prop]


def to_text(node: t.Node) -> str:
    """An expression or a proposition as text."""
    return _Printer(node).write(node)


def property_words(node: t.Has) -> str:
    """The verb and the property, with `#` for the parameter."""
    plural = len(node.subjects) > 1 or isinstance(node.subjects[0], t.Over)
    name: str = "Lipschitz" if node.name == "lipschitz" else node.name
    if node.parameter is not None:
        name = f"#-{name}"
    elif _NOUNS.get(name, name) != name:
        name = name.replace("matrix", "matrice") + "s" if plural else _NOUNS[name]
    return f"{'are' if plural else 'is'} {name}"


class _Printer:
    def __init__(self, *roots: t.Node) -> None:
        self.roots = roots

    def write(self, node: t.Node) -> str:
        if isinstance(node, t.ScalarExpr):
            return self.scalar(node)
        return self.theory(node) if isinstance(node, t.TheoryExpr) else self.proposition(node)

    def all(self, nodes: tuple[t.Node, ...], between: str = ", ") -> str:
        return between.join(self.bracketed(node, isinstance(node, t.Quantified | t.Has)) for node in nodes)

    def bracketed(self, node: t.Node, needed: bool) -> str:
        return f"({self.write(node)})" if needed else self.write(node)

    def scalar(self, node: t.ScalarExpr) -> str:
        match node:
            case t.Num(value):
                digits, exponent = decimal_parts(value)
                if digits is None:
                    return f"({value})"
                return f"{digits}e{exponent}" if exponent else digits
            case t.Var(name):
                return f'Symbol("{name}")' if name in _RESERVED else name
            case t.Const(name):
                return name
            case t.Neg(arg):
                return "-" + self.bracketed(arg, is_operation(arg, "+-*/") or isinstance(arg, t.Neg))
            case t.Binary():
                return self.binary(node)
            case t.Call(name, args):
                if name == "gamma" and args and is_operation(args[0], "+-") and self.has_variable("gamma"):
                    name = "Gamma"
                return f"{name}({self.all(args)})" if args else name
            case t.Apply(name, order, arg):
                return name + "'" * order + f"({self.write(arg)})"
            case t.Big(op, body, var, lower, upper):
                return f"{op.capitalize()}({self.write(body)}, ({var}, {self.all((lower, upper))}))"
            case t.Derivative(body, var, order, at):
                text = f"Derivative({self.write(body)}, {var if order == 1 else f'({var}, {order})'})"
                return text if at == t.Var(var) else f"Subs({text}, {var}, {self.write(at)})"
            case t.Cases():
                rows, otherwise = branches(node)
                pairs = "".join(f"({self.all(row)}), " for row in rows)
                return f"Piecewise({pairs}({self.write(otherwise)}, True))"
        assert_never(node)

    def has_variable(self, name: str) -> bool:
        return any(part == t.Var(name) for root in self.roots for part in t.walk(root))

    def binary(self, node: t.Binary) -> str:
        op, left, right = node.op, node.left, node.right
        if op == "^":
            raised = isinstance(left, t.Index) and bool(left.upper)
            base = self.bracketed(left, raised or isinstance(left, t.Binary | t.Neg | t.Apply))
            simple = isinstance(right, t.ScalarExpr) and not isinstance(right, t.Binary | t.Neg | t.Apply)
            like_a_mark = right in (t.Var("T"), t.Var("c")) and not t.is_scalar(*self.roots)
            return f"{base}^{self.bracketed(right, like_a_mark or not simple)}"
        if op in "+-":
            enclose_right = is_operation(right, "+-") or starts_negative(right)
            return f"{self.write(left)} {op} {self.bracketed(right, enclose_right)}"
        enclose_right = is_operation(right, "+-*/") or isinstance(right, t.Neg)
        return self.bracketed(left, is_operation(left, "+-/")) + op + self.bracketed(right, enclose_right)

    def theory(self, node: t.TheoryExpr) -> str:
        match node:
            case t.Index(base, lower, upper):
                text = self.bracketed(base, not isinstance(base, t.Var | t.At | t.Operator | t.Opaque))
                text = base.name if isinstance(base, t.Var) and base.name in ("e", "pi") and lower else text
                return text + f"[{self.all(lower)}]" * bool(lower) + f"^[{self.all(upper)}]" * bool(upper)
            case t.At(function, args):
                return f"{self.bracketed(function, isinstance(function, t.Binary | t.Neg))}({self.all(args)})"
            case t.Operator(name, args):
                sets = name in (
                    "cross",
                    "functions",
                    "union",
                    "intersection",
                    "difference",
                    "complement",
                    "cardinality",
                    "projection",
                    "uniform",
                )
                return f"{name}({', '.join(map(self.collection if sets else self.write, args))})"
            case t.Norm(arg, kind, parameter):
                mark = {"frobenius": ", fro", "operator": ", op"}.get(kind, "")
                return f"{_NORMS[kind]}({self.all((arg, parameter) if parameter else (arg,))}{mark})"
            case t.Matrix(columns, entries):
                rows = (f"[{self.all(entries[at : at + columns])}]" for at in range(0, len(entries), columns))
                return f"Matrix([{', '.join(rows)}])"
            case t.Interval(lower, upper, ends):
                return f"interval{ends[0]}{self.all((lower, upper))}{ends[1]}"
            case t.Chance(op, args, given, over):
                below, condition = f"_({self.all(over)})" * bool(over), f" | {self.all(given)}" * bool(given)
                return f"{_CHANCES[op]}{below}[{self.all(args)}{condition}]"
            case t.Indicator(event):
                return f"Indicator({self.write(event)})"
            case t.Over(op, body, names, conditions):
                head = op.capitalize() if op in ("sum", "product", "integral") else op
                return f"{head}({self.write(body)} for {self.binder(names, conditions)})"
            case t.Limit(op, body, var, to, side):
                return f"{op}({self.write(body)} for {var} -> {self.point(to, side)})"
            case t.Gradient(body, var, at):
                return f"Gradient({self.write(body)}, {var}{f', {self.write(at)}' * (at != t.Var(var))})"
            case t.Order(kind, arg):
                return f"{kind}({self.write(arg)})"
            case t.Opaque(template, args):
                return f'Opaque("{template}"{f", {self.all(args)}" * bool(args)})'
        assert_never(node)

    def point(self, to: t.Expr, side: str) -> str:
        return f"{self.bracketed(to, isinstance(to, t.Binary))}^{side}" if side else self.write(to)

    def binder(self, names: tuple[str, ...], conditions: tuple[t.Prop, ...]) -> str:
        match names, conditions:
            case (name,), (t.Related("in", t.Var(subject)),) if name == subject:
                return self.write(conditions[0])
        return ", ".join(names) + f": {self.all(conditions, '; ')}" * bool(conditions)

    def collection(self, node: t.Expr) -> str:
        """Where a set stands, R, Z and N are the sets of numbers."""
        match node:
            case t.Var("R" | "Z" | "N" as name):
                return f'Symbol("{name}")'
            case t.Operator("reals", ()):
                return "R"
            case t.Operator("reals", (t.Var() | t.Num() as size,)) if size != t.Var("x"):
                return f"R^{self.write(size)}"
        return self.write(node)

    def proposition(self, node: t.Prop) -> str:
        match node:
            case t.Compare(op, left, right):
                return f"{self.write(left)} {op} {self.write(right)}"
            case t.Member(arg, domain):
                return f"{self.write(arg)} in {domain}"
            case t.Smooth(name, order):
                return f"{name} in C^{order}"
            case t.And(parts) | t.Or(parts):
                if links := chain_links(node):
                    return self.write(links[0].left) + "".join(
                        f" {link.op} {self.write(link.right)}" for link in links
                    )
                word = " and " if isinstance(node, t.And) else " or "
                return word.join(self.bracketed(part, is_compound(part)) for part in parts)
            case t.Not(arg):
                return f"not ({self.write(arg)})"
            case t.Related():
                return self.related(node)
            case t.Has(_, subjects, parameter):
                constant = (
                    self.bracketed(parameter, isinstance(parameter, t.Binary | t.Neg)) if parameter else ""
                )
                return f"{self.all(subjects)} {property_words(node).replace('#', constant)}"
            case t.Quantified(op, body, names, conditions):
                text = self.bracketed(body, isinstance(body, t.Quantified | t.Has))
                if not names:
                    return f"{self.all(conditions)} implies {text}"
                return f"{text} for {op} {self.binder(names, conditions)}"
        assert_never(node)

    def related(self, node: t.Related) -> str:
        op, left, right = node.op, node.left, node.right
        if op == "vague":
            return f'Vague("{node.sign}", {self.all((left, right))})'
        if op.startswith("->"):
            return f"{self.write(left)} -> {self.point(right, op[2:])}"
        if op == "in" and isinstance(right, t.Operator) and right.name == "functions":
            return (
                f"{self.write(left)} : {self.collection(right.args[0])} -> {self.collection(right.args[1])}"
            )
        first = self.collection(left) if op == "subset" else self.write(left)
        return f"{first} {op} {self.collection(right) if op in ('in', 'subset') else self.write(right)}"


def is_operation(node: t.Node, operators: str) -> bool:
    return isinstance(node, t.Binary) and node.op in operators


def starts_negative(node: t.Expr) -> bool:
    """Whether the first factor of a product or quotient carries a minus sign."""
    while isinstance(node, t.Binary) and node.op in "*/":
        node = node.left
    return isinstance(node, t.Neg)


def is_compound(part: t.Prop) -> bool:
    """Whether a part of a conjunction or disjunction needs brackets."""
    return isinstance(part, t.And | t.Or | t.Quantified | t.Has) and not chain_links(part)


def chain_links(prop: t.Prop) -> list[t.Compare]:
    """The links of `a <= b < c`, or nothing if the proposition is not a chain that runs one way."""
    if not isinstance(prop, t.And):
        return []
    links = [part for part in prop.parts if isinstance(part, t.Compare)]
    relations = {link.op for link in links}
    one_way = relations <= {"<", "<=", "="} or relations <= {">", ">=", "="}
    joined = all(first.right == second.left for first, second in pairwise(links))
    return links if one_way and joined and len(links) == len(prop.parts) else []


def branches(node: t.Expr) -> tuple[list[tuple[t.Expr, t.Prop]], t.Expr]:
    """Nested cases as rows of a value and its condition, and the value otherwise."""
    rows = []
    while isinstance(node, t.Cases):
        rows.append((node.then, node.condition))
        node = node.otherwise
    return rows, node


def decimal_parts(value: Fraction) -> tuple[str | None, int]:
    """Exact digits and a power of ten, which is 0 unless it saves many zeros. None if there are no such
    digits.
    """
    places = value.denominator.bit_length()
    scaled = value * 10**places
    if scaled.denominator != 1:
        return None, 0
    whole, exponent = scaled.numerator, -places
    while whole and whole % 10 == 0:
        whole, exponent = whole // 10, exponent + 1
    digits = str(whole)
    if not whole:
        return digits, 0
    if exponent > 15 or exponent + len(digits) < -7:
        return f"{digits[0]}.{digits[1:]}".rstrip("."), exponent + len(digits) - 1
    if exponent >= 0:
        return digits + "0" * exponent, 0
    digits = digits.rjust(1 - exponent, "0")
    return f"{digits[:exponent]}.{digits[exponent:]}", 0
