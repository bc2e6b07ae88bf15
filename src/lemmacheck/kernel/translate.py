"""From a claim's syntax tree to terms, with the condition under which each formula is defined.

The condition is collected on the tree, inner expressions first, so nothing that terms cancel is lost: x/x
is the term 1 under the condition x != 0. A branch of `Cases`, and a later part of `and` or `or`, need be
defined only where it is reached. The condition is exact, except that for a derivative it is only
sufficient.
"""

from collections.abc import Mapping
from itertools import count
from typing import NamedTuple, assert_never

from lemmacheck.formula import tree
from lemmacheck.formula.builtins import BUILTINS
from lemmacheck.formula.claim import Claim
from lemmacheck.kernel.terms import logic
from lemmacheck.kernel.terms.binders import apply, big, bind
from lemmacheck.kernel.terms.core import ARITHMETIC, OO, PI, E, Term, fn, num, symbol
from lemmacheck.kernel.terms.derivatives import derivative_at, function_domain, node_domain, power_domain
from lemmacheck.kernel.terms.logic import TRUE, all_of, any_of, negate
from lemmacheck.kernel.terms.work import Meter, Unsupported

Scope = Mapping[str, Term]


class Partial(NamedTuple):
    """A term or a formula, and a condition under which it stands for the tree."""

    term: Term
    domain: Term = TRUE


class Translator:
    def __init__(self, claim: Claim, budget: Meter) -> None:
        self.budget = budget
        self.functions = {function.name: function for function in claim.functions}
        self.orders: dict[str, int] = {}
        self._numbers = count(1)  # for bound variables; a copy shares it
        self.derivatives = 0  # how many have been translated
        integers = set()
        for prop in claim.hypotheses:
            match prop:
                case tree.Member(tree.Var(name), "Z"):
                    integers.add(name)
                case tree.Smooth(name, order):
                    self.orders[name] = max(order, self.orders.get(name, 0))
        self.scope: Scope = {name: symbol(name, name in integers) for name in claim.variables}

    def met(self, prop: tree.Prop, negated: bool = False) -> Term:
        """A formula that holds wherever the proposition is defined and true, if it has no derivative."""
        if isinstance(prop, tree.Not):
            return self.met(prop.arg, not negated)
        if isinstance(prop, tree.And | tree.Or):
            join = all_of if isinstance(prop, tree.And) != negated else any_of
            return join(*[self.met(part, negated) for part in prop.parts])
        if isinstance(prop, tree.Smooth):
            return TRUE
        formula, domain = self.prop(prop, self.scope)
        return all_of(domain, negate(formula) if negated else formula)

    def met_if_small(self, prop: tree.Prop) -> Term | None:
        try:
            return self.met(prop)
        except Unsupported:
            return None

    def prop(self, prop: tree.Prop, scope: Scope) -> Partial:
        match prop:
            case tree.Compare(op, left, right):
                a, b = self.expr(left, scope), self.expr(right, scope)
                return Partial(logic.COMPARISONS[op](a.term, b.term), all_of(a.domain, b.domain))
            case tree.Member(arg, numbers):
                term, domain = self.expr(arg, scope)
                return Partial(logic.integer(term) if numbers == "Z" else TRUE, domain)
            case tree.Not(inner):
                formula, domain = self.prop(inner, scope)
                return Partial(negate(formula), domain)
            case tree.And(props) | tree.Or(props):
                conjunction = isinstance(prop, tree.And)
                parts = [self.prop(part, scope) for part in props]
                domain = TRUE
                for part in reversed(parts):
                    decided = negate(part.term) if conjunction else part.term
                    domain = all_of(part.domain, any_of(decided, domain))
                return Partial((all_of if conjunction else any_of)(*[part.term for part in parts]), domain)
            case tree.Smooth():
                raise Unsupported("a declaration of smoothness stands only as a hypothesis")
            case tree.Related() | tree.Has() | tree.Quantified():
                raise TypeError(f"not a scalar proposition: {prop!r}")
        assert_never(prop)

    def expr(self, node: tree.Expr, scope: Scope) -> Partial:
        self.budget.spend(2)
        if isinstance(node, tree.TheoryExpr):
            raise TypeError(f"not a scalar expression: {node!r}")
        match node:
            case tree.Num(value):
                return Partial(num(value))
            case tree.Const(name):
                return Partial(OO, logic.FALSE) if name == "oo" else Partial({"pi": PI, "e": E}[name])
            case tree.Var(variable):
                return Partial(scope[variable])
            case tree.Cases(condition, then, otherwise):
                test, a, b = self.prop(condition, scope), self.expr(then, scope), self.expr(otherwise, scope)
                domain = all_of(test.domain, any_of(negate(test.term), a.domain), any_of(test.term, b.domain))
                return Partial(logic.cases(test.term, a.term, b.term), domain)
            case tree.Big():
                return self._big(node, scope)
            case tree.Derivative(body, variable, order, at):
                self.derivatives += 1
                x, point = self._variable(False), self.expr(at, scope)
                term, domain = derivative_at(*self.expr(body, {**scope, variable: x}), x, order, point.term)
                return Partial(term, all_of(point.domain, domain))
            case tree.Neg() | tree.Binary() | tree.Apply() | tree.Call():
                parts = [self.expr(child, scope) for child in tree.children(node)]  # type: ignore[arg-type]
                term, domain = self._operation(node, [part.term for part in parts])
                return Partial(term, all_of(*[part.domain for part in parts], domain))
        assert_never(node)

    def _operation(self, node: tree.Expr, args: list[Term]) -> Partial:
        match node:
            case tree.Neg():
                return Partial(-args[0])
            case tree.Binary(op):
                a, b = args
                if op in "+-*":
                    return Partial(ARITHMETIC[op](a, b))
                return Partial(a / b, logic.ne(b)) if op == "/" else Partial(a**b, power_domain(a, b))
            case tree.Apply(name, order) if name in self.orders:
                term = apply(name, order, self.orders[name], args[0])
                return Partial(term, node_domain(term))
            case tree.Call(name) if name in self.functions:
                return self._call(name, args)
            case tree.Call(name) if name in BUILTINS:
                return Partial(fn(name, *args), function_domain(name, *args))
        raise Unsupported("a function is not declared")

    def _call(self, name: str, args: list[Term]) -> Partial:
        function = self.functions[name]
        scope = dict(zip(function.params, args, strict=True))
        requirements = [self.prop(prop, scope) for prop in function.domain]
        allowed = all_of(*[all_of(part.domain, part.term) for part in requirements])
        if function.body is None:
            return Partial(Term("call", tuple(args), function, f":{name}"), allowed)
        term, domain = self.expr(function.body, scope)
        return Partial(term, all_of(allowed, domain))

    def _big(self, node: tree.Big, scope: Scope) -> Partial:
        var = self._variable(node.op != "integral")
        body = self.expr(node.body, {**scope, node.var: var})
        lower, upper = self._limit(node.lower, scope), self._limit(node.upper, scope)
        exists = bind("proper", var, (body.term, lower.term, upper.term, body.domain), node.op)
        term = big(node.op, body.term, var, lower.term, upper.term)
        return Partial(term, all_of(lower.domain, upper.domain, exists))

    def _limit(self, node: tree.Expr, scope: Scope) -> Partial:
        infinite = {tree.Const("oo"): OO, tree.Neg(tree.Const("oo")): -OO}
        return Partial(infinite[node]) if node in infinite else self.expr(node, scope)

    def _variable(self, integer: bool) -> Term:
        return symbol(f"%b{next(self._numbers)}", integer)
