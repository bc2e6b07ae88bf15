"""From the normal form back to a syntax tree, for showing a term and for asking the scalar prover."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from typing import Any, cast, get_args

from lemmacheck.formula import tree as t
from lemmacheck.formula.sorts import Symbol
from lemmacheck.theories.terms.algebra import marks_of
from lemmacheck.theories.terms.data import BINDERS, HALF, Atom, Mono, Poly, Rational, magnitude

_ZERO = t.number(0)
_NAMES = "ijklmnpqrs"
_NORMS: dict[str, Any] = {"2": "plain", "1": "p", "oo": "p"}


class Trees:
    """`stand_in` may give the tree of an atom; `taken` are the names that a bound variable must avoid."""

    def __init__(
        self, taken: frozenset[str] = frozenset(), stand_in: Callable[[Atom], t.Expr | None] = lambda _: None
    ) -> None:
        self.taken, self.stand_in = set(taken), stand_in
        self.names: dict[Atom, str] = {}

    def name(self, atom: Atom) -> str:
        if atom not in self.names:
            choices = (letter + "'" * primes for primes in range(len(self.taken) + 1) for letter in _NAMES)
            self.names[atom] = next(name for name in choices if name not in self.taken)
            self.taken.add(self.names[atom])
        return self.names[atom]

    def expr(self, poly: Poly) -> t.Expr:
        result: t.Expr | None = None
        for mono, c in sorted(poly, key=lambda term: term[1] < 0):
            term = self.term(mono, magnitude(c))
            if result is None:
                result = term if c > 0 else t.Neg(term)
            else:
                result = t.Binary("+" if c > 0 else "-", result, term)
        return result or _ZERO

    def prop(self, event: Poly) -> t.Prop:
        return cast(t.Prop, self.expr(event))

    def compared(self, relation: t.Relation, poly: Poly) -> t.Compare:
        """`poly` against 0, with the negative terms moved across."""
        left = Poly({mono: c for mono, c in poly if c > 0})
        return t.Compare(relation, self.expr(left), self.expr(left - poly))

    def term(self, mono: Mono, c: Rational) -> t.Expr:
        above = [t.number(c.numerator)] * (c.numerator != 1)
        below = [t.number(c.denominator)] * (c.denominator != 1)
        for atom, e in mono.factors:
            (above if e > 0 else below).append(_power(self.atom(atom), magnitude(e)))
        top = _product(above + [self.atom(letter) for letter in mono.word])
        return t.Binary("/", top, _product(below)) if below else top

    def atom(self, atom: Atom) -> Any:
        if (tree := self.stand_in(atom)) is not None:
            return tree
        if atom.op in ("bound", "witness", "unique"):
            return t.Var(self.name(atom))
        if atom.op in BINDERS:
            return self._binder(atom)
        if atom.op == "exp":
            return self._exp(atom.body)
        if atom.op in (">=", ">", "="):
            return self.compared(cast(t.Relation, atom.op), atom.body)
        if atom.op == "node" and isinstance(atom.label, t.Node):
            return self._node(atom, atom.label)
        args: tuple[Any, ...] = tuple(self.expr(arg) for arg in atom.args)
        return self._plain(atom, args)

    def _plain(self, atom: Atom, args: tuple[Any, ...]) -> t.Node:
        op: Any = atom.op
        label: Any = atom.label
        match op:
            case "symbol":
                assert isinstance(label, Symbol)
                return (
                    t.Index(t.Var(label.name), args[: label.lower], args[label.lower :])
                    if args
                    else t.Var(label.name)
                )
            case "group" | "surd":
                return cast(t.Expr, args[0])
            case "pi" | "infinity":
                return t.Const("pi" if op == "pi" else "oo")
            case "log" | "abs" | "call" | "greatest":
                return t.Call({"call": label, "greatest": "max"}.get(op, op), args)
            case "power":
                return t.Binary("^", *args)
            case "inverse" | "root":
                return t.Binary("^", args[0], t.number(-1 if op == "inverse" else HALF))
            case "dot":
                return t.Operator("inner", args)
            case "entry":
                return t.Index(args[0], args[1:])
            case "at":
                return t.At(args[0], args[1:])
            case "norm":
                named = {"1": t.number(1), "oo": t.Const("oo")}.get(label)
                return t.Norm(args[-1], _NORMS.get(label, label), args[0] if args[1:] else named)
            case "mean":
                given = len(marks_of(atom).given)
                if isinstance(args[-1], t.Indicator):
                    return t.Chance("probability", (args[-1].event,), args[:given], args[given:-1])
                return t.Chance("expectation", args[-1:], args[:given], args[given:-1])
            case "interval":
                return t.Interval(args[0], args[1], label)
            case "indicator":
                return t.Indicator(args[0])
            case "and" | "or":
                return t.And(args) if op == "and" else t.Or(args)
            case "not":
                return t.Not(args[0])
            case "equal":
                return t.Compare("=", *args)
            case "integer":
                return t.Member(args[0], "Z")
            case "in" | "subset" | "preceq" | "prec" | "~":
                return t.Related(op, *args)
        if op in get_args(t.OperatorName):
            return t.Operator(op, args)
        places = ", ".join(f"#{k + 1}" for k in range(len(args)))
        return t.Opaque(rf"\operatorname{{{label if isinstance(label, str) else op}}}({places})", args)

    def _exp(self, arg: Poly) -> t.Expr:
        """A multiple of a logarithm in the exponent is written as a power."""
        powers: dict[Atom, dict[Mono, Rational]] = {}
        rest = {}
        for mono, c in arg:
            logs = [pair for pair in mono.factors if pair[0].op == "log"]
            if len(logs) == 1 and logs[0][1] == 1:
                exponent = Mono(tuple(pair for pair in mono.factors if pair != logs[0]))
                powers.setdefault(logs[0][0], {})[exponent] = c
            else:
                rest[mono] = c
        factors: list[t.Expr] = [
            t.Binary("^", self.expr(log.body), self.expr(Poly(exponent))) for log, exponent in powers.items()
        ]
        return _product(factors + ([t.Call("exp", (self.expr(Poly(rest)),))] if rest else []))

    def _binder(self, atom: Atom) -> t.Node:
        op: Any = atom.op
        name, domain, body = self.name(atom.var), atom.var.domain, self.expr(atom.body)
        if op in ("sum", "product", "integral") and domain.op in ("range", "segment"):
            return t.Big(op, body, name, *map(self.expr, domain.args))
        conditions: tuple[t.Prop, ...] = ()
        if domain.op == "where":
            conditions = (t.substitute(self.prop(domain.body), {self.name(domain.var): t.Var(name)}),)
        elif domain.op == "range":
            conditions = (
                t.Related("in", t.Var(name), t.Operator("range", tuple(map(self.expr, domain.args)))),
            )
        if op in ("all", "some"):
            return t.Quantified(op, cast(t.Prop, body), (name,), conditions)
        if op == "where":
            return t.Over("set", t.Var(name), (name,), (cast(t.Prop, body),))
        return t.Over("set" if op == "lambda" else op, body, (name,), conditions)

    def _node(self, atom: Atom, shape: t.Node) -> t.Node:
        parts: list[t.Expr] = []
        names: list[str] = []
        for arg in atom.args:
            own = []
            while arg.atom and arg.only.op == "lambda":
                own.append(self.name(arg.only.var))
                arg = arg.only.body
            names = names or own
            parts.append(t.substitute(self.expr(arg), dict(zip(own, map(t.Var, names), strict=False))))
        children = iter(parts)
        node = t.map_children(shape, lambda _: next(children))
        if isinstance(node, t.Over | t.Quantified):
            return replace(node, names=tuple(names[: len(node.names)]))
        return replace(node, var=names[0]) if isinstance(node, t.Derivative | t.Limit | t.Gradient) else node


def _product(factors: list[t.Expr]) -> t.Expr:
    return reduce(lambda a, b: t.Binary("*", a, b), factors) if factors else t.number(1)


def _power(base: t.Expr, exponent: Rational) -> t.Expr:
    if exponent == HALF:
        return t.Call("sqrt", (base,))
    return base if exponent == 1 else t.Binary("^", base, t.number(Fraction(exponent)))
