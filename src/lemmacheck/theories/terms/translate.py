"""From a syntax tree to the normal form.

What has no law here becomes a `node` atom, which is equal to another only if their parts are. An O(.) or a
row of dots is equal to nothing else. `needs` collects the events under which what was translated is defined.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import combinations, count
from typing import assert_never

from lemmacheck.formula import tree as t
from lemmacheck.formula.builtins import builtins_that
from lemmacheck.formula.claim import Function
from lemmacheck.formula.sorts import Kind, Symbol, symbol
from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.terms.algebra import Algebra, Marks, is_finite, is_infinite
from lemmacheck.theories.terms.data import (
    HALF,
    ONE,
    UNIT,
    ZERO,
    Atom,
    Poly,
    Rational,
    constant,
    everywhere,
    ratio,
)
from lemmacheck.theories.terms.gradients import gradient
from lemmacheck.theories.terms.letters import Letters, index_names, is_latin

_TOTAL = builtins_that(lambda f: f.total)
_EITHER_SIGN = ("\\pm", "\\mp")
_ARRAYS = ("vector", "row", "matrix")
EXISTS = "expectations, series, extrema and inverses exist"
EUCLIDEAN = "an unmarked norm is the 2-norm"


@dataclass(frozen=True)
class Family:
    """The value of a letter that a formula of the library indexes."""

    var: Atom
    body: Poly


Env = Mapping[str, Poly | Family]


class Translator:
    """`written` collects squares and factors as they stood before they were multiplied out."""

    def __init__(self, algebra: Algebra, letters: Letters, functions: Sequence[Function] = ()) -> None:
        self.algebra, self.letters, self.sorts = algebra, letters, letters.sorts
        self.functions = {function.name: function for function in functions}
        self.needs: list[Poly] = []
        self.loose: list[Poly] = []  # needs under a sum that has nothing to do with them, and may be empty
        self.guarded = False  # whether some need arose where it may not be met
        self.squares: list[Poly] = []
        self.factors: list[Poly] = []
        self.written: list[Atom] = []  # norms, and the pairs of an inner product
        self.series: set[Atom] = set()
        self.orders: dict[Atom, Poly] = {}  # in a review, the terms that are O(.) of something
        self.fixed: set[Symbol] = set()  # letters under an expectation that were taken not to be random
        self._averaging = 0

    @contextmanager
    def aside(self) -> Iterator[list[Poly]]:
        """Collect the needs of what is translated meanwhile, and keep nothing else."""
        before = self.needs, self.squares, self.factors, self.written, self.guarded
        self.needs, self.squares, self.factors, self.written = [], [], [], []
        try:
            yield self.needs
        finally:
            self.needs, self.squares, self.factors, self.written, self.guarded = before

    @contextmanager
    def _unsure(self) -> Iterator[None]:
        """For a part that is evaluated only in some cases."""
        with self.aside() as needs:
            yield
            guarded = self.guarded
        self.guarded |= guarded or bool(needs)

    def need(self, relation: str, poly: Poly) -> None:
        if (number := poly.number) is not None and number > 0:
            return
        if relation == "!=":
            self.needs.append(self.algebra.event("not", self.algebra.event("=", poly)))
        else:
            self.needs.append(self.algebra.event(relation, poly))

    def term(self, node: t.Node, env: Env) -> Poly:
        """A proposition becomes an event."""
        algebra = self.algebra
        algebra.budget.spend()
        match node:
            case t.Num():
                return constant(node.value)
            case t.Const():
                if node.name == "oo":
                    raise Unsupported
                return algebra.exp(ONE) if node.name == "e" else algebra.atom("pi").poly
            case t.Var() | t.Index():
                return self._symbol(node, env)
            case t.Neg():
                return -self.term(node.arg, env)
            case t.Binary():
                return self._binary(node, env)
            case t.Call():
                return self._call(node, env)
            case t.Big():
                return self._big(node, env)
            case t.Cases():
                return self._cases(node, env)
            case t.At():
                return self._at(node, env)
            case t.Operator():
                return self._operator(node, env)
            case t.Norm():
                norm = self.norm(node, env)
                self.written += [atom for atom in norm.atoms if atom.op == "norm"]
                return norm
            case t.Chance():
                return self._chance(node, env)
            case t.Indicator():
                return algebra.indicator(self._happening(node.event, env))
            case t.Over():
                return self._over(node, env)
            case t.Gradient() | t.Derivative():
                return self._gradient(node, env)
            case t.Order():
                return self._order(node, env)
            case t.Opaque() if _is_vague(node):
                return self._unique(node, env)
            case t.Opaque():
                return self._hiding(node, self._node(node, env), env)
            case t.Apply() | t.Limit():
                self.guarded = True
                return self._node(node, env)
            case t.Interval():
                ends = (self._limit(node.lower, env), self._limit(node.upper, env))
                return algebra.atom("interval", ends, node.ends, "set").poly
            case t.Matrix() | t.Smooth():
                return self._node(node, env)
            case t.Compare():
                return self._compare(node, env)
            case t.Member():
                arg = self.term(node.arg, env)
                return algebra.atom("integer", (arg,), kind="event").poly if node.domain == "Z" else self.true
            case t.And():
                return algebra.event("and", *(self.term(part, env) for part in node.parts))
            case t.Or():
                with self._unsure():
                    return algebra.event("or", *(self.term(part, env) for part in node.parts))
            case t.Not():
                return algebra.event("not", self.term(node.arg, env))
            case t.Related():
                return self._related(node, env)
            case t.Has():
                return self._has(node, env)
            case t.Quantified():
                return self._quantified(node, env)
        assert_never(node)

    @property
    def true(self) -> Poly:
        return self.algebra.event(">=", ZERO)

    def _kind(self, node: t.Node) -> Kind:
        sort = self.sorts.known(node)
        return sort.kind if sort else "scalar"

    def _bound(self, env: Env) -> frozenset[Atom]:
        values = [value if isinstance(value, Poly) else value.body for value in env.values()]
        return frozenset[Atom]().union(*(value.bound for value in values))

    def _unique(self, node: t.Node, env: Env) -> Poly:
        return self.algebra.unique([var.poly for var in sorted(self._bound(env))], self._kind(node)).poly

    def _order(self, node: t.Order, env: Env) -> Poly:
        value = self._unique(node, env)
        if (
            self.algebra.review
            and node.kind in ("O", "o", "Theta")
            and value.kind == "scalar"
            and not value.bound
        ):
            with self.aside(), suppress(Unsupported):
                size = self.term(node.arg, env)
                if size and size.kind == "scalar":
                    self.orders[value.only] = size
        return value

    def _symbol(self, node: t.Var | t.Index, env: Env) -> Poly:
        algebra, key = self.algebra, symbol(node)
        base, lower, upper = _indexed(node)
        below = tuple(self.term(index, env) for index in lower)
        above = tuple(self.term(index, env) for index in upper)
        value = env.get(key.name) if key else self.term(base, env)
        if isinstance(value, Family):
            return algebra.substitute(value.body, {value.var: below[0]})
        if value is not None and not below + above:
            return value
        kind = self._kind(node)
        if value is not None and not (key and kind == value.kind == "vector"):
            if not above and len(below) == {"vector": 1, "matrix": 2}.get(value.kind):
                return algebra.entry(value, below)
            own = key in self.letters.random
            return algebra.atom("node", (value, *below, *above), len(below), kind, own or None).poly
        assert key is not None
        for depth, array in ((1, "vector"), (2, "matrix")):
            parent = self.sorts.symbols.get(Symbol(key.name, key.lower - depth, key.upper))
            if kind == "scalar" and parent and parent.kind == array:
                whole = self._letter(key._replace(lower=key.lower - depth), below[:-depth] + above, key)
                return algebra.entry(whole, below[-depth:])
        return self._hiding(key, self._letter(key, below + above, key, kind), env)

    def _letter(self, key: Symbol, indices: tuple[Poly, ...], part: Symbol, kind: Kind | None = None) -> Poly:
        sort = self.sorts.symbols.get(key)
        kind = kind or (sort.kind if sort else "scalar")
        random = kind == "event" or any(
            isinstance(other, Symbol) and other.name == key.name and self._shares(other, key)
            for other in self.letters.random
        )
        if self._averaging and not random:
            self.fixed.add(part)
        if sort and kind in _ARRAYS and key not in self.algebra.shapes:
            self.algebra.shapes[key] = ()
            shape = sort.shape
            if key in self.letters.lengths:
                length = self.letters.lengths[key]
                shape = (length,)
                self.algebra.conventions[f"{key.name} has {length.name} coordinates"] = None
            sizes = [self.term(size, {}) if isinstance(size, t.Var | t.Num) else None for size in shape]
            self.algebra.shapes[key] = tuple(sizes)
        return self.algebra.atom("symbol", indices, key, kind, random or None).poly

    def _shares(self, random: Symbol, key: Symbol) -> bool:
        """An array is random if its coordinates are."""
        if random == key:
            return True
        sorts = [self.sorts.symbols.get(one) for one in (key, random)]
        return [sort and sort.kind in _ARRAYS for sort in sorts] == [True, False] and random.lower > key.lower

    def _hiding(self, key: Symbol | t.Opaque, value: Poly, env: Env) -> Poly:
        """In a review, a letter varies with the bound indices that its definition mentions."""
        names = sorted(self.letters.hidden.get(key, set()) & set(env)) if self.algebra.review else []
        hidden = [index for name in names if isinstance(index := env[name], Poly) and index.bound]
        return self.algebra.atom("node", (value, *hidden), "hidden", value.kind).poly if hidden else value

    def _binary(self, node: t.Binary, env: Env) -> Poly:
        if node.op == "^":
            return self._raised(node, env)
        left = self.term(node.left, env)
        if node.op == "/":
            self._factor(left)
            return self.algebra.times(left, self._power(node.right, -1, env))
        right = self.term(node.right, env)
        if node.op != "*":
            return left + right if node.op == "+" else left - right
        self._factor(left)
        self._factor(right)
        if {left.kind, right.kind} & {"set", "event"}:
            return self.algebra.atom("node", (left, right), "*", self._kind(node)).poly
        if right.kind == "vector" and left.kind in ("row", "vector"):
            self._pair(self.algebra.transpose(left) if left.kind == "row" else left, right)
        return self.algebra.times(left, right)

    def _pair(self, left: Poly, right: Poly) -> None:
        if left.kind == right.kind == "vector" and len(left) + len(right) > 2:
            self.written.append(self.algebra.atom("pair", (left, right)))

    def _factor(self, poly: Poly) -> None:
        if len(poly) > 1 and poly.kind == "scalar":
            self.factors.append(poly)

    def _raised(self, node: t.Binary, env: Env) -> Poly:
        algebra, exponent = self.algebra, self.term(node.right, env)
        if exponent.number is not None:
            return self._power(node.left, exponent.number, env)
        base = self.term(node.left, env)
        if base.kind != "scalar" or exponent.kind != "scalar":
            return algebra.atom("node", (base, exponent), "^", base.kind).poly
        if not (algebra.signs.integer(exponent) and algebra.signs.nonnegative(exponent)):
            whole = algebra.atom("integer", (exponent,), kind="event").poly
            ways = [
                algebra.event(">", base),
                algebra.event("and", algebra.event(">=", base), algebra.event(">=", exponent)),
                algebra.event("and", whole, algebra.event(">=", exponent)),
                algebra.event("and", whole, algebra.event("not", algebra.event("=", base))),
            ]
            self.needs.append(algebra.event("or", *ways))
        if (
            algebra.review
            and len(base) > 1
            and base.terms.get(UNIT) == 1
            and not algebra.signs.nonnegative(-base)
        ):
            self.need(">", base)  # a rate such as 1 - q
        self._factor(base)
        return algebra.raised(base, exponent)

    def _power(self, node: t.Expr, exponent: Rational, env: Env) -> Poly:
        """The exponent goes to the factors before they are multiplied out."""
        algebra, whole = self.algebra, exponent.denominator == 1
        if isinstance(node, t.Binary) and self._kind(node) == "scalar":
            if node.op == "^" and isinstance(node.right, t.Num) and node.right.value.denominator == 1:
                inner, base = node.right.value.numerator, self.term(node.left, env)
                if base.kind == "scalar" and inner and (whole or inner % 2 == 0):
                    if exponent < 0:
                        self.need("!=", base)
                    return self._number_power(base if whole else algebra.absolute(base), inner * exponent)
            numbers = self._kind(node.left) == self._kind(node.right) == "scalar"
            if node.op in "*/" and exponent < 0 and whole and numbers:
                left = self._power(node.left, exponent, env)
                if node.op == "*":
                    return algebra.times(left, self._power(node.right, exponent, env))
                self._power(node.right, -1, env)
                return algebra.times(left, self._power(node.right, -exponent, env))
        base = self.term(node, env)
        if base.kind != "scalar":
            return self.array_power(base, exponent)
        if exponent < 0 or not whole:
            self.need("!=" if whole else (">" if exponent < 0 else ">="), base)
        return self._number_power(base, exponent)

    def _number_power(self, base: Poly, exponent: Rational) -> Poly:
        result = self.algebra.power(base, exponent)
        self._factor(base)
        expanded = exponent > 0 and exponent % 2 == 0 and len(result) > 1
        if expanded and (len(base) > 1 or all(self._is_length(atom) for atom in base.atoms)):
            self.squares.append(result)
        return result

    def _is_length(self, atom: Atom) -> bool:
        return atom.op != "norm" or atom.label != "weighted"

    def array_power(self, base: Poly, exponent: Rational) -> Poly:
        algebra = self.algebra
        if base.kind == "vector" and exponent == 2 and not algebra.review:
            return algebra.times(base, base)
        if base.kind != "matrix" or (2 * exponent).denominator != 1 or not (exponent and -8 <= exponent <= 8):
            return algebra.atom("node", (base, constant(exponent)), "^", base.kind).poly
        if exponent.denominator == 2:
            algebra.conventions["a matrix whose square root is written is positive semidefinite"] = None
            base, exponent = algebra.root(base), 2 * exponent
        if exponent < 0:
            algebra.conventions[EXISTS] = None
            base = algebra.inverse(base)
        return algebra.times(*[base] * abs(int(exponent)))

    def _call(self, node: t.Call, env: Env) -> Poly:
        algebra, name = self.algebra, node.name
        if name == "sqrt" and self._kind(node) == "scalar":
            return self._power(node.args[0], HALF, env)
        args = [self.term(arg, env) for arg in node.args]
        if function := self.functions.get(name):
            inner = dict(zip(function.params, args, strict=True))
            self.needs += [self.term(prop, inner) for prop in function.domain]
            if function.body is not None:
                return self.term(function.body, inner)
        elif name == "abs" and args[0].kind == "set":
            return self._cardinality(args[0])
        elif name == "abs" and args[0].kind == "vector" and not algebra.review:
            algebra.conventions["|x| is the Euclidean norm of a vector x"] = None
            return algebra.norm(args[0], "2")
        elif name == "abs" and (args[0].kind == "vector" or (args[0].kind == "unknown" and len(args[0]) > 1)):
            return algebra.norm(args[0], "other", algebra.atom("node", (), t.Opaque("|")).poly)
        elif any(arg.kind != "scalar" for arg in args):
            kind = "unknown" if name == "abs" else self._kind(node)
            return algebra.atom("node", args, name, kind).poly
        elif name == "log":
            self.need(">", args[0])
            return algebra.log(args[0])
        elif name in ("exp", "abs"):
            return algebra.exp(args[0]) if name == "exp" else algebra.absolute(args[0])
        elif name in ("max", "min"):
            return algebra.greatest(args) if name == "max" else -algebra.greatest(-arg for arg in args)
        result = algebra.atom("call", args, name).poly
        if name not in _TOTAL and name not in self.functions:
            self.needs.append(algebra.atom("defined", (result,), kind="event").poly)
        return result

    def _limit(self, node: t.Expr, env: Env) -> Poly:
        if isinstance(node, t.Neg):
            return -self._limit(node.arg, env)
        return self.algebra.atom("infinity").poly if node == t.Const("oo") else self.term(node, env)

    def limits(self, node: t.Big, env: Env) -> Atom:
        limits = [self._limit(node.lower, env), self._limit(node.upper, env)]
        if node.op != "integral":
            whole = [limit for limit in limits if not is_infinite(limit)]
            self.needs += [self.algebra.atom("integer", (limit,), kind="event").poly for limit in whole]
        return self.algebra.domain("segment" if node.op == "integral" else "range", *limits)

    def _big(self, node: t.Big, env: Env) -> Poly:
        domain = self.limits(node, env)
        var = self.algebra.variable(domain, avoid=self._bound(env))
        start = len(self.needs)
        result = self.algebra.bind(node.op, var, self.term(node.body, {**env, node.var: var.poly}))
        self._loosen(start, [var])
        if node.op == "integral" or any(map(is_infinite, domain.args)):
            self.algebra.conventions[EXISTS] = None
            self.series.update(result.atoms if len(result) == 1 else ())
        return result

    def _loosen(self, start: int, variables: list[Atom]) -> None:
        self.loose += [need for need in self.needs[start:] if not need.bound.issuperset(variables)]

    def _cases(self, node: t.Cases, env: Env) -> Poly:
        with self.aside() as needs:
            event, then, otherwise = (self.term(child, env) for child in t.children(node))
            total = not needs and not self.guarded
        if not total:
            return self._node(node, env, guarded=True)
        return otherwise + self.algebra.times(self.algebra.indicator(event), then - otherwise)

    def _at(self, node: t.At, env: Env) -> Poly:
        args = [self.term(arg, env) for arg in node.args]
        function = self.term(node.function, env)
        kind = self._kind(node)
        if function.atom and function.only.op in ("grad", "projection") and len(args) == 1 and args[0]:
            kind = args[0].kind
        elif isinstance(node.function, t.Var) and node.function.name in env:
            known = (
                a.kind for a in self.algebra.applications.get(function, ()) if len(a.args) == len(args) + 1
            )
            kind = next(known, kind)
        atom = self.algebra.atom("at", (function, *args), kind=kind)
        self.algebra.applications.setdefault(function, {})[atom] = None
        return atom.poly

    def _operator(self, node: t.Operator, env: Env) -> Poly:
        algebra, name = self.algebra, node.name
        if name == "identity":
            return algebra.identity
        args = [self._limit(arg, env) if name == "range" else self.term(arg, env) for arg in node.args]
        sort = self.sorts.known(node.args[0]) if args else None
        side = sort.shape[0] if sort and sort.kind == "matrix" else None
        size = self.term(side, env) if side and isinstance(side, t.Var | t.Num) else None
        events = bool(args) and all(arg.kind == "event" for arg in args)
        match name:
            case "inner" if len(args) == 2:
                self._pair(*args)
                return algebra.inner(*args)
            case "derivative" if args[1:] == [ONE]:
                return algebra.atom("grad", args[:1], kind="function").poly
            case "lambda_min" | "lambda_max" if len(args[0]) == 1 and args[0].lead != 1:
                other = {"lambda_min": "lambda_max", "lambda_max": "lambda_min"}[name]
                matrix = args[0].scaled(ratio(1, args[0].lead))
                return algebra.atom(name if args[0].lead > 0 else other, (matrix,)).poly.scaled(args[0].lead)
            case "transpose":
                return algebra.transpose(args[0])
            case "trace":
                return algebra.trace(args[0], size)
            case "det":
                return algebra.determinant(args[0], size)
            case "cardinality":
                return self._cardinality(args[0])
            case "union" | "intersection" | "complement" if events:
                return algebra.event({"union": "or", "intersection": "and", "complement": "not"}[name], *args)
            case "difference" if events:
                return algebra.event("and", args[0], algebra.event("not", args[1]))
        return algebra.atom(name, args, kind=self._kind(node)).poly

    def _cardinality(self, of: Poly) -> Poly:
        if of.atom and of.only.op == "range":
            return self.algebra.bind("sum", self.algebra.variable(of.only), ONE)
        return self.algebra.atom("cardinality", (of,)).poly

    def norm(self, node: t.Norm, env: Env) -> Poly:
        algebra, arg = self.algebra, self.term(node.arg, env)
        if node.kind == "plain":
            algebra.conventions[EUCLIDEAN] = None
        if node.parameter is None:
            return algebra.norm(arg, "2" if node.kind == "plain" else node.kind)
        if node.kind == "p" and node.parameter == t.Const("oo"):
            return algebra.norm(arg, "oo")
        parameter = self.term(node.parameter, env)
        if node.kind == "p" and parameter.number in (1, 2):
            return algebra.norm(arg, str(parameter.number))
        if node.kind == "p" and parameter.number is not None and parameter.number <= 0:
            return self._node(node, env)
        return algebra.norm(arg, node.kind, parameter)

    def _happening(self, node: t.Node, env: Env) -> Poly:
        """An event. A set of outcomes is not known to be constant, whatever its sort."""
        event = self.term(node, env)
        if isinstance(node, t.Prop) or event.kind == "event":
            return event
        return self.algebra.atom("node", (event,), "happens", "event", True).poly

    def marks(self, node: t.Chance, env: Env) -> Marks:
        given = sorted({self.term(part, env) for part in node.given}, key=lambda poly: poly.order)
        return Marks(tuple(given), tuple(self.term(part, env) for part in node.over))

    def _chance(self, node: t.Chance, env: Env) -> Poly:
        algebra = self.algebra
        algebra.conventions[EXISTS] = None
        marks = self.marks(node, env)
        self._averaging += 1
        try:
            if node.op == "probability":
                return algebra.mean(algebra.indicator(self._happening(node.args[0], env)), marks)
            args = [self.term(arg, env) for arg in node.args]
        finally:
            self._averaging -= 1
        if node.op == "expectation" and len(args) == 1 and args[0].kind not in ("event", "set"):
            return algebra.mean(args[0], marks)
        if node.op == "expectation" or any(arg.kind != "scalar" for arg in args):
            return algebra.atom(
                "node",
                (*marks.given, *marks.over, *args),
                (node.op, len(marks.given)),
                self._kind(node),
                True,
            ).poly
        centred = [arg - algebra.mean(arg, marks) for arg in args]
        result = algebra.mean(algebra.times(centred[0], centred[-1]), marks)
        if centred[0] == centred[-1]:
            self.squares.append(result)
        return result

    def _variables(
        self, node: t.Over | t.Quantified, env: Env
    ) -> tuple[list[Atom], dict[str, Poly | Family]]:
        """A variable for each name. A condition goes to the last name that it mentions."""
        inner, found = dict(env), []
        conditions = [part for prop in node.conditions for part in t.conjuncts(prop)]
        for k, name in enumerate(node.names):
            later = set(node.names[k + 1 :])
            own = [prop for prop in conditions if not later & set(t.free_variables(prop))]
            conditions = [prop for prop in conditions if prop not in own]
            domain = self.domain(node, name, own, inner)
            found.append(self.algebra.variable(domain, self._kind(t.Var(name)), self._bound(inner)))
            inner[name] = found[-1].poly
        return found, inner

    def domain(self, node: t.Over | t.Quantified, name: str, own: list[t.Prop], env: Env) -> Atom:
        algebra, kind = self.algebra, self._kind(t.Var(name))
        summed = node.op in ("sum", "product", "integral")
        whole = algebra.domain("whole", label=name if summed else None)
        probe = algebra.variable(algebra.domain("whole"), kind, self._bound(env))
        with self._unsure():
            events = [self.term(prop, {**env, name: probe.poly}) for prop in own]
        events = [part for event in events for part in conjoined(event) if part != self.true]
        if not events:
            return whole
        integer = algebra.atom("integer", (probe.poly,), kind="event").poly
        is_index = is_latin(name) and name in index_names(node.body) - self.letters.real
        indexes = node.op in ("max", "min") and is_index
        if node.op in ("sum", "product") or indexes or integer in events:
            ends = range_of(probe, [event for event in events if event != integer], algebra)
            if ends is not None:
                return algebra.domain("range", *ends)
        return algebra.bind("where", probe, algebra.event("and", *events) if events[1:] else events[0]).only

    def _over(self, node: t.Over, env: Env) -> Poly:
        algebra = self.algebra
        node = _nested(node)
        linked = any(len(set(node.names) & set(t.free_variables(prop))) > 1 for prop in node.conditions)
        if node.op in ("union", "intersection") and self._kind(node.body) == "event" and node.names:
            variables, inner = self._variables(node, env)
            event = self._happening(node.body, inner)
            for var in reversed(variables):
                event = algebra.bind("some" if node.op == "union" else "all", var, event)
            return event
        extremum = node.op in ("max", "min", "sup", "inf")
        if extremum and algebra.review and not set(node.names) <= set(t.free_variables(node.body)):
            return self._node(node, env)  # the body depends on the variable without showing it
        summed = node.op in ("sum", "product") or (node.op == "integral" and self._is_definite(node))
        if not node.names or not (summed or (extremum and not linked)):
            return self._node(node, env)
        variables, inner = self._variables(node, env)
        start = len(self.needs)
        result = self.term(node.body, inner)
        self._loosen(start, [] if extremum else variables)
        if extremum or not all(is_finite(var.domain) for var in variables):
            algebra.conventions[EXISTS] = None
        for var in reversed(variables):
            if node.op in ("min", "inf"):
                result = -algebra.bind("max" if node.op == "min" else "sup", var, -result)
            else:
                result = algebra.bind(node.op, var, result)
        return result

    def _is_definite(self, node: t.Over) -> bool:
        """In a review, an integral over a set whose integrand shows its variables."""
        shown = set(node.names) <= set(t.free_variables(node.body))
        return self.algebra.review and bool(node.conditions) and shown

    def _gradient(self, node: t.Gradient | t.Derivative, env: Env) -> Poly:
        algebra, at = self.algebra, self.term(node.at, env)
        var = algebra.variable(algebra.domain("whole"), at.kind, self._bound(env))
        order = node.order if isinstance(node, t.Derivative) else 1
        try:
            with self.aside() as needs:
                found = self.term(node.body, {**env, node.var: var.poly})
                guarded = self.guarded
            self.guarded |= guarded or any(
                need.only.op not in (">=", ">", "not", "integer") for need in needs
            )
            for need in needs:
                # On the edge of its domain a root has no derivative.
                inside = (
                    algebra.event(">", need.only.body) if need.only.op == ">=" and var in need.bound else need
                )
                self.needs.append(algebra.substitute(inside, {var: at}))
            if (
                at.kind in ("scalar", "vector")
                and order <= 3
                and var in found.bound
                and not _is_hiding(found)
            ):
                for _ in range(order):
                    found = gradient(algebra, found, var)
                found = algebra.substitute(found, {var: at})
                for atom in dict.fromkeys(a for mono in found.terms for a, e in mono.factors if e < 0):
                    self.need("!=", atom.body if atom.op == "group" else atom.poly)
                return found
        except Unsupported:
            pass
        self.guarded |= isinstance(node, t.Derivative)
        return self._node(node, env)

    def _compare(self, node: t.Compare, env: Env) -> Poly:
        algebra = self.algebra
        left, right = self.term(node.left, env), self.term(node.right, env)
        if node.op in ("=", "!="):
            event = algebra.event("=", left - right)
            if event.only.body.kind not in ("set", "event") or left == right:
                return event if node.op == "=" else algebra.event("not", event)
        if node.op in ("<", "<="):
            left, right = right, left
        relation = {"<": ">", "<=": ">="}.get(node.op, node.op)
        if left.kind == right.kind == "scalar":
            return algebra.event(relation, left - right)
        return algebra.atom("node", (left, right), relation, "event").poly

    def _related(self, node: t.Related, env: Env) -> Poly:
        algebra = self.algebra
        if node.op == "in" and isinstance(node.right, t.Interval):
            value = self.term(node.left, env)
            gaps = (value - self._limit(node.right.lower, env), self._limit(node.right.upper, env) - value)
            signs = [">=" if end in "[]" else ">" for end in node.right.ends]
            if value.kind == "scalar":
                pairs = zip(signs, gaps, strict=True)
                return algebra.event("and", *(algebra.event(s, g) for s, g in pairs if not is_infinite(g)))
        if node.op not in ("in", "subset", "preceq", "prec", "~"):
            return self._node(node, env)
        left, right = self.term(node.left, env), self.term(node.right, env)
        if node.op in ("preceq", "prec"):
            if "scalar" in {mono.kind for mono in (*left.terms, *right.terms)}:
                return self._node(node, env)
            return algebra.atom(node.op, (left, right), kind="event").poly
        of = right.atom
        if node.op == "in" and of and left.kind == "scalar":
            if of.op == "range":
                return algebra.event("and", *algebra.membership(left, of))
            if of.op == "listed":
                return algebra.event("or", *(algebra.event("=", left - arg) for arg in of.args))
            if of.op == "integers" and not of.args:
                return algebra.atom("integer", (left,), kind="event").poly
        if node.op == "in" and of and of.op == "reals":
            return self.true
        return algebra.atom(node.op, (left, right), kind="event").poly

    def _has(self, node: t.Has, env: Env) -> Poly:
        """A joint property keeps its subjects together, a family among them as a `lambda`."""
        if (
            node.name == "orthogonal"
            and node.subjects[1:]
            and {*map(self._kind, node.subjects)} == {"vector"}
        ):
            pairs = combinations([self.term(subject, env) for subject in node.subjects], 2)
            return self.algebra.event(
                "and", *(self.algebra.event("=", self.algebra.inner(*p)) for p in pairs)
            )
        joint = node.name in ("independent", "identically distributed", "orthonormal")
        subjects: list[Poly] = []
        events: list[Poly] = []
        for subject in node.subjects:
            variables: list[Atom] = []
            inner = env
            if isinstance(subject, t.Over) and subject.op == "set" and (joint or symbol(subject.body)):
                variables, inner = self._variables(subject, env)
                subject = subject.body
            value = self.term(subject, inner)
            if not joint:
                args = [value] if node.parameter is None else [value, self.term(node.parameter, inner)]
                value = self.algebra.atom("has", args, node.name, "event").poly
            for var in reversed(variables):
                value = self.algebra.bind("lambda" if joint else "all", var, value)
            (subjects if joint else events).append(value)
        if joint:
            return self.algebra.atom("joint", subjects, node.name, "event").poly
        return self.algebra.event("and", *events)

    def _quantified(self, node: t.Quantified, env: Env) -> Poly:
        if not node.names and node.op == "some":
            return self._node(node, env)
        if not node.names:
            return self.term(t.Or((t.Not(t.And(node.conditions)), node.body)), env)
        variables, inner = self._variables(node, env)
        start = len(self.needs)
        result = self.stated(node.body, inner)
        self._loosen(start, variables)
        for var in reversed(variables):
            result = self.algebra.bind(node.op, var, result)
        return result

    def stated(self, prop: t.Prop, env: Env) -> Poly:
        """As `term`, but an equation keeps its sides, for one may define the other."""
        if isinstance(prop, t.And):
            return self.algebra.event("and", *(self.stated(part, env) for part in prop.parts))
        if isinstance(prop, t.Compare) and prop.op == "=":
            sides = (self.term(prop.left, env), self.term(prop.right, env))
            return self.algebra.atom("equal", sides, kind="event").poly
        return self.term(prop, env)

    def _node(self, node: t.Node, env: Env, guarded: bool = False) -> Poly:
        """An atom known by its shape and its parts. A part under the node's binder becomes a `lambda`."""
        algebra, inner = self.algebra, dict(env)
        names: tuple[str, ...] = ()
        shape = node
        if isinstance(node, t.Over | t.Quantified):
            names, shape = node.names, replace(node, names=tuple(f"#{k}" for k in range(len(node.names))))
        elif isinstance(node, t.Derivative | t.Limit | t.Gradient):
            names, shape = (node.var,), replace(node, var="#0")
        variables = []
        for name in names:
            variables.append(
                algebra.variable(algebra.domain("whole"), self._kind(t.Var(name)), self._bound(inner))
            )
            inner[name] = variables[-1].poly
        args = []
        for k, child in enumerate(t.children(node)):
            under = bool(names) and (k == 0 or isinstance(node, t.Over | t.Quantified))
            if not (under or guarded):
                args.append(
                    self._limit(child, env) if isinstance(child, t.Const | t.Neg) else self.term(child, env)
                )
                continue
            with self._unsure():
                value = self.term(child, inner)
            for var in reversed(variables or [algebra.variable(algebra.domain("whole"), avoid=value.bound)]):
                value = algebra.bind("lambda", var, value)
            args.append(value)
        places = count()
        shape = t.map_children(shape, lambda _: t.Var(f"?{next(places)}"))
        own = isinstance(node, t.Opaque) and (node in self.letters.random or self._averaging > 0)
        own |= any(arg.op == "unique" for arg in everywhere(args))
        return algebra.atom("node", args, shape, self._kind(node), own or None).poly


def conjoined(event: Poly) -> list[Poly]:
    if event.atom and event.only.op == "and":
        return [part for arg in event.only.args for part in conjoined(arg)]
    return [event]


def _is_hiding(poly: Poly) -> bool:
    """Whether a term without a meaning occurs, which may depend on more than it shows."""
    return any(atom.op in ("node", "unique") for atom in everywhere([poly]))


def _is_vague(node: t.Opaque) -> bool:
    """Whether two occurrences may differ, as two rows of dots do."""
    return any(sign in node.template for sign in _EITHER_SIGN) or ("dots" in node.template and not node.args)


def _indexed(node: t.Expr) -> tuple[t.Expr, tuple[t.Expr, ...], tuple[t.Expr, ...]]:
    if not isinstance(node, t.Index):
        return node, (), ()
    base, lower, upper = _indexed(node.base) if symbol(node) else (node.base, (), ())
    return base, lower + node.lower, upper + node.upper


def range_of(var: Atom, events: list[Poly], algebra: Algebra) -> tuple[Poly, Poly] | None:
    """The limits, if the events say just that an integer lies between two integers."""
    ends: dict[int, Poly] = {}
    for event in events:
        if event.only.op not in (">=", ">"):
            return None
        gap = event.only.body
        slope = gap.terms.get(next(iter(var.poly.terms)), 0) if var.kind == "scalar" else 0
        if not slope:
            return None
        side = 1 if slope > 0 else -1
        end = var.poly - algebra.times(gap, algebra.power(constant(slope), -1))
        if var in end.inside or side in ends or not algebra.signs.integer(end):
            return None
        ends[side] = end.plus(side) if event.only.op == ">" else end
    infinity = algebra.atom("infinity").poly
    return (ends[1], ends.get(-1, infinity)) if 1 in ends else None


def _nested(node: t.Over) -> t.Over:
    """A sum over a <= i < j <= b gets the bound i <= b, which follows, so that i has a range of its own."""
    conditions = [part for prop in node.conditions for part in t.conjuncts(prop)]
    if node.op != "sum" or len(node.names) != 2 or len(conditions) != 3:
        return node
    first, second = map(t.Var, node.names)
    match conditions:
        case [t.Compare(), t.Compare("<" | "<=", left, right), t.Compare("<=", last, upper)] if (
            left,
            right,
            last,
        ) == (first, second, second) and not set(node.names) & set(t.free_variables(upper)):
            return replace(node, conditions=(*conditions, t.Compare("<=", first, upper)))
    return node
