"""Deciding a claim about limits or orders of growth.

Whatever does not tend to a limit is a constant. A proof keeps the constants as symbols. A refutation fixes
them at a point that meets the hypotheses, and proves that the relation fails there: no sample refutes O(.).
If there is no expansion, a bound with an explicit constant may still prove an O(.).
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from flint import fmpq

from lemmacheck.evaluate.evaluate import Evaluator
from lemmacheck.evaluate.scalars import precision
from lemmacheck.formula import tree as t
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.plain import to_text
from lemmacheck.formula.sorts import infer, symbol
from lemmacheck.kernel.translate import Translator
from lemmacheck.prover.budget import Budget, Unsupported
from lemmacheck.prover.context import Context
from lemmacheck.prover.engine import given_hypotheses, prove_claim
from lemmacheck.prover.proof import Proof
from lemmacheck.prover.refute.domain import Domain
from lemmacheck.prover.refute.exact import closed, formula
from lemmacheck.prover.refute.probe import Probe
from lemmacheck.prover.refute.search import PointSearch
from lemmacheck.theories.asymptotics.judge import Finding, Judge
from lemmacheck.theories.asymptotics.orders import Comparison, Factors, comparison, has_order
from lemmacheck.theories.asymptotics.series import INFINITY, SLOW
from lemmacheck.theories.unfolding import replaced, unfolded

CONSTANTS = "in O(.) and in a limit, whatever is not the limit variable is a constant"
_COUNTERS = ("n", "N", "T", "m", "k", "K")
_TRUE = t.Compare("=", t.number(0), t.number(0))
_POINTS = 14


@dataclass(frozen=True)
class Growth:
    """`proof` shows that the claim holds, or that it fails at the constants of `witness`."""

    holds: bool
    proof: Proof
    conventions: tuple[str, ...] = ()
    witness: dict[str, str] = field(default_factory=dict)
    failing: str = ""  # the relation


def is_asymptotic(claim: Claim) -> bool:
    nodes = [node for root in (claim.conclusion, *claim.given) for node in t.walk(root)]
    return any(isinstance(node, t.Limit | t.Order) or _is_arrow(node) for node in nodes)


def _is_arrow(node: t.Node) -> bool:
    return isinstance(node, t.Related) and node.op.startswith("->")


def decide_growth(claim: Claim, budget: Budget, *, table: bool = True, refute: bool = True) -> Growth | None:
    """None if the claim is neither proved nor refuted."""
    try:
        question = _Question(claim, budget, table)
    except Unsupported:
        return None
    growth = budget.attempt(question.prove, 0.4)
    if growth is None and refute:
        growth = budget.attempt(question.refute, 0.7)
    return growth or budget.attempt(question.prove_by_constant)


class _Question:
    def __init__(self, claim: Claim, budget: Budget, table: bool) -> None:
        self.budget, self.table, self.functions = budget, table, claim.functions
        self.factors, self.conventions = Factors(), [CONSTANTS]
        self.arrows: list[t.Related] = []
        self.is_guessed = False
        given: list[t.Prop] = []
        for part in claim.hypotheses:
            if isinstance(part, t.Related) and _is_arrow(part) and isinstance(part.left, t.Var):
                self.arrows.append(part)
            elif not (isinstance(part, t.Has) and part.name in ("constant", "scalar")):
                given.append(part)
        moving = {name for arrow in self.arrows for name in t.free_variables(arrow.left)}
        moving |= {node.var for node in t.walk(claim.conclusion) if isinstance(node, t.Limit)}
        ends = [self._approach(arrow)[:2] for arrow in self.arrows]
        ends += [(node.var, node.to) for node in t.walk(claim.conclusion) if isinstance(node, t.Limit)]
        large = {name for name, _ in ends} - {name for name, to in ends if to != INFINITY}
        # Whether every hypothesis is understood, as a refutation needs. Two values of f may be related.
        self.is_complete = all(len(_near_the_limit(p, claim.conclusion, moving, large)) == 1 for p in given)
        given = [each for part in given for each in _near_the_limit(part, claim.conclusion, moving, large)]
        claim = self._with_orders_put_in(unfolded(replace(claim, given=tuple(given)), moving, large))
        if not infer([claim.conclusion]).all_scalar:
            raise Unsupported("only numbers have orders of growth here")
        self.links = [self._as_limit(link) for link in t.conjuncts(claim.conclusion)]
        if not self.arrows and any(map(has_order, self.links)):
            self._guess_the_limit(claim)
        self.relations = [
            comparison(link, self.factors)
            if isinstance(link, t.Compare) and self._is_compared(link)
            else link
            for link in self.links
        ]
        self.moving = moving | {name for arrow in self.arrows for name in t.free_variables(arrow.left)}
        scalar = [part for part in claim.hypotheses if t.is_scalar(part)]
        self.is_complete &= len(scalar) == len(claim.hypotheses)
        sums = [
            node for node in t.walk(claim.conclusion) if isinstance(node, t.Big) and node.op != "integral"
        ]
        limits = [end for node in sums for end in (node.lower, node.upper) if isinstance(end, t.Var)]
        scalar += [t.Member(end, "Z") for end in limits if end.name in self.moving]
        self.near = [part for part in scalar if self.moving & set(t.free_variables(part))]
        self.fixed = [part for part in scalar if part not in self.near] + self.factors.given
        names = t.free_variables(*self._formulas(), *self.near, *self.fixed, *(a.right for a in self.arrows))
        self.constants = [name for name in names if name not in self.moving and name != SLOW.name]

    def _formulas(self) -> Iterator[t.Node]:
        for relation in self.relations:
            parts = (
                [relation.gap, *(o.arg for o in relation.orders)]
                if isinstance(relation, Comparison)
                else [relation]
            )
            for part in parts:
                if any(
                    isinstance(node, t.TheoryNode) and not isinstance(node, t.Limit) for node in t.walk(part)
                ):
                    raise Unsupported("a term has no known growth")
                yield part

    def _is_compared(self, link: t.Prop) -> bool:
        if any(isinstance(node, t.Limit) for node in t.walk(link)):
            return False
        if not has_order(link) and self.arrows:
            if isinstance(link, t.Compare) and link.op == "=":
                raise Unsupported("an equation beside a limit may mean that its sides agree in the limit")
            self.conventions.append("an inequality beside a limit is meant near that limit")
        return bool(self.arrows)

    def _with_orders_put_in(self, claim: Claim) -> Claim:
        """A hypothesis a_n = O(g) or a_n -> L is used by putting a function of that kind for a_n."""
        conclusion, given = claim.conclusion, []
        for part in claim.hypotheses:
            if isinstance(part, t.Related) and part.op == "->" and INFINITY not in t.walk(part.right):
                part = t.Compare("=", part.left, t.Binary("+", part.right, t.Order("o", t.number(1))))
            named = (
                isinstance(part, t.Compare)
                and part.op == "="
                and (symbol(part.left) or isinstance(part.left, t.At))
            )
            if named and isinstance(part, t.Compare) and has_order(part.right):
                conclusion = replaced(conclusion, part.left, self.factors.put_in(part.right))
                others = [other for other in claim.hypotheses if part.left in t.walk(other)]
                self.is_complete &= len(others) == 1 and part.left not in [
                    arrow.left for arrow in self.arrows
                ]
            else:
                given.append(part)
        return replace(claim, conclusion=conclusion, given=tuple(given))

    def _as_limit(self, link: t.Prop) -> t.Prop:
        if not isinstance(link, t.Related) or link.op != "->":
            return link
        if len(self.arrows) != 1:
            raise Unsupported("it is not said what tends to a limit")
        var, to, side = self._approach(self.arrows[0])
        return t.Compare("=", t.Limit("lim", link.left, var, to, side), link.right)

    @staticmethod
    def _approach(arrow: t.Related) -> tuple[str, t.Expr, Any]:
        return t.free_variables(arrow.left)[0], arrow.right, arrow.op.removeprefix("->")

    def _guess_the_limit(self, claim: Claim) -> None:
        orders = [node for link in self.links for node in t.walk(link) if isinstance(node, t.Order)]
        inside = [
            name
            for name in t.free_variables(*orders) or t.free_variables(*self.links)
            if name in _COUNTERS or t.Member(t.Var(name), "Z") in claim.hypotheses
        ]
        if not inside:
            raise Unsupported("it is not said what tends to a limit")
        self.arrows = [t.Related("->", t.Var(name), INFINITY) for name in inside]
        self.conventions.append(f"{', '.join(inside)} tends to infinity")
        self.is_guessed = len(t.free_variables(*self.links)) > 1

    def _judged(self, values: Mapping[str, t.Expr], parity: int | None = None) -> list[Finding | None]:
        """Each link, with these values for some letters."""

        def put(node: t.N) -> t.N:
            return t.substitute(node, values)

        arrows = [put(arrow) for arrow in self.arrows if t.free_variables(arrow.left)[0] not in values]
        near = [put(part) for part in self.near]
        names = [*(name for name in self.constants if name not in values), *sorted(self.moving), SLOW.name]
        given = [t.Member(t.Var(name), "R") for name in names]
        given += [part for part in near if isinstance(part, t.Member) and isinstance(part.arg, t.Var)]
        fixed = [put(part) for part in self.fixed]

        def link(judge: Judge, relation: Comparison | t.Prop) -> Finding:
            if not isinstance(relation, Comparison):
                return judge.with_limits(put(relation))
            if len(arrows) != 1:
                raise Unsupported("several variables tend to limits")
            here = Comparison(relation.op, put(relation.gap), tuple(map(put, relation.orders)))
            if relation.op == "!=" and (self.factors.names or parity is not None):
                raise Unsupported("a denial of an order is about some function, or the whole sequence")
            sides = judge.sides(*self._approach(arrows[0]))
            if relation.op == "!=" and len(sides) > 1:
                raise Unsupported("a denial of an order is about both sides at once")
            return judge.on_all_sides(sides, lambda approach: judge.comparison(here, approach))

        def work(translator: Translator, ctx: Context) -> list[Finding | None]:
            judge = Judge(translator, ctx, near, parity)
            return [self.budget.attempt(lambda: link(judge, relation)) for relation in self.relations]  # noqa: B023

        claim = Claim(_TRUE, (*given, *fixed), self.functions)
        return given_hypotheses(claim, self.budget, self.table, work, []) or [None]

    def prove(self) -> Growth | None:
        findings = self._judged({}) if self.factors.are_general else [None]
        steps = [Proof("asymptotic expansion", found.why) for found in findings if found and found.holds]
        if len(steps) < len(findings) or next(self._points(), None) is None:
            return None
        proof = Proof("conjunction", "each part holds", tuple(steps)) if steps[1:] else steps[0]
        return Growth(True, proof, tuple(dict.fromkeys(self.conventions)))

    def refute(self) -> Growth | None:
        if not self.is_complete or self.is_guessed:
            return None
        nodes = [node for part in self._formulas() for node in t.walk(part)]
        alternates = any(isinstance(n, t.Binary) and (n.op, n.left) == ("^", t.number(-1)) for n in nodes)
        for point in islice(self._points(), _POINTS):
            for path in self._paths():
                for parity in (0, 1) if alternates else (None,):
                    findings = self._judged(point | path, parity)
                    for link, found in zip(self.links, findings, strict=False):
                        if found and not found.holds:
                            return self._refutation(link, found, point | path, parity)
        return None

    def _refutation(
        self, link: t.Prop, found: Finding, values: dict[str, t.Expr], parity: int | None
    ) -> Growth:
        witness = {name: to_text(value) for name, value in values.items() if name not in self.factors.chosen}
        for name, order in self.factors.chosen.items():
            slowly = {"o": "/log(log(.))", "omega": "*log(log(.))"}.get(order.kind, "")
            witness[to_text(order)] = to_text(t.Binary("*", values[name], order.arg)) + slowly
        along = "" if parity is None else f", along the {('even', 'odd')[parity]} integers"
        proof = Proof("asymptotic expansion", found.why + along)
        return Growth(False, proof, tuple(dict.fromkeys(self.conventions)), witness, to_text(link))

    def _points(self) -> Iterator[dict[str, t.Expr]]:
        """Simple values of the constants that certainly meet the hypotheses."""
        names = [t.Member(t.Var(name), "R") for name in self.constants]
        claim = Claim(_TRUE, (*self.fixed, *names), self.functions)
        probe, guide = Probe(claim), Evaluator(self.functions)
        with precision(64):
            points = list(
                islice(filter(lambda p: p is not None, Domain(claim).simplest_first(guide)), 3 * _POINTS)
            )
        for point in points:
            if point is not None and probe.read(point, 50_000, 5000).inside:
                exact: dict[str, Any] = closed(claim, point)
                yield exact | {name: formula(v) for name, v in exact.items() if isinstance(v, fmpq)}

    def _paths(self) -> Iterator[dict[str, t.Expr]]:
        """With several variables that tend to infinity: all but one are a power of that one."""
        if len(self.arrows) < 2:
            yield {}
        elif all(arrow.right == INFINITY for arrow in self.arrows) and self._are_free():
            names = [t.free_variables(arrow.left)[0] for arrow in self.arrows]
            for lead in names:
                powers: list[t.Expr] = [
                    t.Var(lead),
                    *(t.Binary("^", t.Var(lead), t.number(k)) for k in (2, 5)),
                ]
                for power in powers:
                    yield {name: power for name in names if name != lead}

    def _are_free(self) -> bool:
        return all(isinstance(relation, Comparison) and relation.op != "!=" for relation in self.relations)

    def prove_by_constant(self) -> Growth | None:
        """|gap| <= C |g| once every variable that tends to infinity is at least 3."""
        if not self.arrows or any(arrow.right != INFINITY for arrow in self.arrows) or self.factors.names:
            return None
        given = (
            *self.fixed,
            *self.near,
            *(t.Compare(">=", arrow.left, t.number(3)) for arrow in self.arrows),
        )
        far = [t.Compare(">=", arrow.left, t.number(10**6)) for arrow in self.arrows]
        search = PointSearch(Claim(_TRUE, (*given, *far), self.functions))
        search.run(5000)
        if search.inside is None:
            return None
        proofs = []
        for relation in self.relations:
            bounds = _explicit(relation) if isinstance(relation, Comparison) else []
            found = next(filter(None, (self._bound_proved(bound, given) for bound in bounds)), None)
            if found is None:
                return None
            proofs.append(found)
        proof = Proof("conjunction", "each part holds", tuple(proofs)) if proofs[1:] else proofs[0]
        return Growth(True, proof, tuple(dict.fromkeys(self.conventions)))

    def _bound_proved(self, bound: t.Prop, given: tuple[t.Prop, ...]) -> Proof | None:
        claim = Claim(bound, given, self.functions)
        proof = self.budget.attempt(lambda: prove_claim(claim, self.budget, self.table), 0.5)
        return proof and Proof("explicit constant", to_text(bound), (proof,))


def _near_the_limit(part: t.Prop, conclusion: t.Prop, moving: set[str], large: set[str]) -> list[t.Prop]:
    """A hypothesis f(n) = O(g(n)), at those arguments of the conclusion that tend where n does."""
    match part:
        case t.Quantified(
            "all", t.Compare("=", t.At(function, (t.Var(own),)), size) as body, (name,), ()
        ) if own == name and has_order(size):
            grows = name in large or (name in _COUNTERS and name not in moving)
            calls = (
                node for node in t.walk(conclusion) if isinstance(node, t.At) and node.function == function
            )
            args = dict.fromkeys(call.args[0] for call in calls if len(call.args) == 1)
            near = [arg for arg in args if arg == t.Var(name) or (grows and _grows(arg, large))]
            return [t.substitute(body, {name: arg}) for arg in near] or [part]
    return [part]


def _grows(node: t.Expr, large: set[str]) -> bool:
    """Whether it plainly tends to infinity: a large letter, shifted, scaled or raised by numbers."""
    match node:
        case t.Binary("+" | "-", inner, t.Num()) | t.Binary("+", t.Num(), inner):
            return _grows(inner, large)
        case t.Binary("*" | "/" | "^", inner, t.Num(value)) | t.Binary("*", t.Num(value), inner):
            return value > 0 and _grows(inner, large)
    return isinstance(node, t.Var) and node.name in large


def _explicit(relation: Comparison) -> list[t.Prop]:
    """Inequalities, each of which implies the relation."""
    if len(relation.orders) != 1 or relation.op == "!=":
        return []
    (order,), gap = relation.orders, relation.gap
    bounds: list[t.Prop] = []
    for constant in map(t.number, (4, 1000)):
        most, least = t.Binary("*", constant, order.arg), t.Binary("/", order.arg, constant)
        above, below = t.Compare("<=", gap, most), t.Compare(">=", gap, least)
        positive = t.Compare(">", order.arg, t.number(0))
        match order.kind, relation.op:
            case "O", "=":
                bounds.append(t.And((above, t.Compare(">=", gap, t.Neg(most)))))
            case "O", "<" | "<=":
                bounds.append(t.And((positive, above)))
            case "Omega", "=" | ">=" | ">":
                bounds.append(t.And((positive, below)))
            case "Theta", "=":
                bounds.append(t.And((positive, below, above)))
    return bounds
