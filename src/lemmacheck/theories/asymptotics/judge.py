"""Whether one asymptotic relation holds for all values of the parameters, or fails for all of them.

Both answers come from expansions with bounded remainders, never from samples. Omega and Theta are affirmed
only if the signs agree, and denied only if the absolute values are of another order, so the answer does not
depend on the author's convention.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from lemmacheck.formula import tree as t
from lemmacheck.formula.plain import to_text
from lemmacheck.kernel.terms.core import OO, ZERO, Term
from lemmacheck.kernel.terms.logic import all_of, negate
from lemmacheck.kernel.translate import Translator
from lemmacheck.prover.budget import Unsupported
from lemmacheck.prover.context import Context
from lemmacheck.prover.methods.limits import UNIT, AsymptoticSeries, TooShort
from lemmacheck.prover.printing import text
from lemmacheck.theories.asymptotics.orders import Comparison
from lemmacheck.theories.asymptotics.series import INFINITY, Approach, Expander, has_sign

T = TypeVar("T")
_LENGTHS = (2, 4, 7)


@dataclass(frozen=True)
class Finding:
    holds: bool
    why: str


class Judge:
    """`near` are the hypotheses that mention a variable which tends to a limit."""

    def __init__(self, translator: Translator, ctx: Context, near: list[t.Prop], parity: int | None) -> None:
        self.translator, self.ctx, self.near, self.parity = translator, ctx, near, parity

    def _expanded(self, approach: Approach, read: Callable[[Expander], T]) -> T:
        for length in _LENGTHS:
            try:
                return read(
                    Expander(replace(approach, parity=self.parity), length, self.translator, self.ctx)
                )
            except TooShort:
                continue
        raise Unsupported("the terms of an expansion all cancel")

    def sides(self, var: str, to: t.Expr, side: str) -> list[tuple[Approach, bool]]:
        """The ways of approach that the hypotheses do not exclude, each with whether they surely allow it."""
        both = not side and to not in (INFINITY, t.Neg(INFINITY))
        found = []
        for sign in (1, -1) if both else (-1 if side == "-" else 1,):
            approach = Approach(var, to, sign)
            truths = [self._eventually(part, approach) for part in self.near if var in t.free_variables(part)]
            if False not in truths:
                found.append((approach, None not in truths))
        if not found:
            raise Unsupported("the hypotheses exclude the limit")
        return found

    def _eventually(self, part: t.Prop, approach: Approach) -> bool | None:
        if isinstance(part, t.Member) and isinstance(part.arg, t.Var):
            return part.domain == "R" or approach.to in (INFINITY, t.Neg(INFINITY))
        try:
            if isinstance(part, t.Member) and part.domain == "R":
                return self._expanded(approach, lambda expander: expander.tree(part.arg) is not None)
            if isinstance(part, t.Compare):
                gap = t.Binary("-", part.left, part.right)
                return self.comparison(Comparison(part.op, gap, ()), approach).holds
        except Unsupported:
            pass
        return None

    def on_all_sides(
        self, sides: list[tuple[Approach, bool]], judge: Callable[[Approach], Finding]
    ) -> Finding:
        findings = []
        for approach, is_sure in sides:
            finding = self.ctx.budget.attempt(lambda: judge(approach))  # noqa: B023
            if finding and not finding.holds and is_sure:
                return finding
            findings.append(finding)
        if not all(finding and finding.holds for finding in findings):
            raise Unsupported("an expansion does not settle the relation")
        return next(filter(None, findings))

    def comparison(self, relation: Comparison, approach: Approach) -> Finding:
        if relation.op == "!=" and relation.orders:
            finding = self.comparison(replace(relation, op="="), approach)
            return replace(finding, holds=not finding.holds)

        def read(expander: Expander) -> Finding:
            gap = expander.tree(relation.gap)
            if not relation.orders:
                sign = expander.sign_of(gap)
                word = {1: "positive", 0: "0", -1: "negative"}[sign]
                return Finding(
                    has_sign(relation.op, sign), f"{to_text(relation.gap)} is {word} near the limit"
                )
            if len(relation.orders) > 1 and any(order.kind not in ("O", "o") for order in relation.orders):
                raise Unsupported("Omega or Theta is added to another order")
            findings = [_against(expander, relation, gap, order) for order in relation.orders]
            return next((finding for finding in findings if finding.holds), findings[0])

        return self._expanded(approach, read)

    def limit(self, body: t.Expr, approach: Approach) -> Term:
        """A term, OO or -OO."""

        def read(expander: Expander) -> Term:
            large, constant, small = expander.parts(expander.tree(body))
            if large:
                return expander.sign(large[0][1]) * OO
            if small.error is not None and expander.compare(small.error, UNIT) >= 0:
                raise TooShort
            if any(str(symbol.value).startswith(("%factor", "%constant")) for symbol in constant.free):
                raise Unsupported("a limit depends on a bounded factor, or on a constant that is not known")
            return constant

        return self._expanded(approach, read)

    def with_limits(self, link: t.Prop) -> Finding:
        """A relation in which limits stand for numbers."""
        match link:
            case t.Compare("=", t.Limit("lim") as limit, value) | t.Compare(
                "=", value, t.Limit("lim") as limit
            ):
                if not any(isinstance(node, t.Limit) for node in t.walk(value)):
                    sides = self.sides(limit.var, limit.to, limit.side)
                    return self.on_all_sides(
                        sides, lambda approach: self._tends_to(limit.body, value, approach)
                    )
        values: dict[str, Term] = {}

        def named(node: Any) -> Any:
            if isinstance(node, t.Big | t.Derivative) and not t.is_scalar(node):
                raise Unsupported("a limit stands under a binder")
            if not isinstance(node, t.Limit):
                return t.map_children(node, named)
            sides = self.sides(node.var, node.to, node.side)
            found = {self.limit(node.body, approach) for approach, _ in sides}
            if (
                len(found) > 1
                or found & {OO, -OO}
                or self.parity is not None
                or not all(sure for _, sure in sides)
            ):
                raise Unsupported("a limit may not exist")
            values[name := f"%limit{len(values)}"] = found.pop()
            return t.Var(name)

        plain = named(link)
        shown = ", ".join(map(text, values.values()))
        return Finding(self._settled(plain, values), f"the limit is {shown}" if values else to_text(link))

    def _settled(self, prop: t.Prop, values: dict[str, Term]) -> bool:
        formula, domain = self.translator.prop(prop, {**self.translator.scope, **values})
        for answer in (True, False):
            if self.ctx.show(all_of(domain, formula if answer else negate(formula)), 0.4):
                return answer
        raise Unsupported("the limits are known, and the relation between them is not")

    def _tends_to(self, body: t.Expr, value: t.Expr, approach: Approach) -> Finding:
        found = self.limit(body, approach)
        why = f"{to_text(body)} tends to {text(found)}"
        infinite = {INFINITY: OO, t.Neg(INFINITY): -OO}
        if value in infinite or found in (OO, -OO):
            return Finding(infinite.get(value) == found, why)
        return Finding(self._settled(t.Compare("=", t.Var("%limit"), value), {"%limit": found}), why)


def _against(expander: Expander, relation: Comparison, gap: AsymptoticSeries, order: t.Order) -> Finding:
    """The gap against one order."""
    size = expander.tree(order.arg)
    ratio = expander.times(gap, expander.power(size, ZERO - 1))
    quotient = f"the ratio of {to_text(relation.gap)} to {to_text(order.arg)}"
    growth = -1 if ratio.size is None else expander.compare(ratio.size, UNIT)
    if order.kind in ("O", "o") and growth <= (0 if order.kind == "O" else -1):
        return Finding(True, f"{quotient} {'tends to 0' if growth < 0 else 'is bounded'}")
    if growth < 0 and relation.op == "=":
        return Finding(False, f"{quotient} tends to 0")
    sign = 0 if ratio.size is None else expander.leading(ratio)[2]
    limit = sign * OO if growth else ratio.terms[0][1]
    why = f"{quotient} tends to {text(limit if growth >= 0 else ZERO)}"
    wanted = {"O": (-1, 0), "o": (-1,), "Theta": (0,), "Omega": (0, 1), "omega": (1,)}[order.kind]
    if relation.op == "=":
        if growth in wanted and sign < 0:
            raise Unsupported("a relation holds only of the absolute values")
        return Finding(growth in wanted, why)
    direction = 1 if "<" in relation.op else -1  # the gap times this is to be bounded above
    if order.kind in ("O", "o"):
        return Finding(direction * sign * expander.sign_of(size) < 0, why)
    if direction * expander.sign_of(size) < 0:  # the ratio is to be at least some function of the order
        return Finding(sign > 0 and growth >= min(wanted), why)
    if order.kind == "Theta":
        return Finding(sign <= 0 or growth <= 0, why)
    raise Unsupported("an upper bound by Omega says nothing")
