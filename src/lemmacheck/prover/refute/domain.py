"""Points of a claim's domain, built one variable at a time: in order of simplicity, or at random."""

from collections.abc import Iterator
from itertools import count, islice
from random import Random
from typing import Any

from flint import fmpq

from lemmacheck.evaluate.evaluate import Concrete, Env, Evaluator
from lemmacheck.evaluate.point import arbitrary_functions
from lemmacheck.evaluate.signals import Undefined, Unsettled
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.tree import (
    Big,
    Binary,
    Call,
    Compare,
    Expr,
    Member,
    Neg,
    Num,
    Prop,
    Smooth,
    Var,
    free_variables,
    number,
    substitute,
    walk,
)
from lemmacheck.prover.refute import landmarks
from lemmacheck.prover.refute.axis import Axis
from lemmacheck.prover.refute.isolate import roots

Point = dict[str, Any]  # a `Coordinate` for each variable, after a `Concrete` for each arbitrary function
_PERIODIC = ("sin", "cos", "tan", "mod", "floor", "ceil")
_MAX_LANDMARKS = 24


def integer_variables(claim: Claim) -> set[str]:
    parts = claim.hypotheses
    return {p.arg.name for p in parts if isinstance(p, Member) and p.domain == "Z" and isinstance(p.arg, Var)}


def _sample_functions(smoothness: int | None) -> list[Concrete]:
    """Smooth functions, and t^k |t|, which has exactly k continuous derivatives."""
    t = Var("t")
    powers: list[Expr] = [Binary("^", t, number(k)) for k in (2, 3, 4, 7)]
    bodies = [*powers[:2], Call("exp", (t,)), t, Call("sin", (t,)), number(1), Neg(powers[0]), number(0)]
    if smoothness is not None and smoothness <= 8:
        kink = Call("abs", (t,))
        bodies.append(Binary("*", Binary("^", t, number(smoothness)), kink) if smoothness else kink)
    bodies += [Call("cos", (t,)), Neg(t), Binary("-", t, powers[0]), Call("exp", (Neg(t),)), *powers[2:]]
    bodies += [
        Binary("-", powers[1], t),
        Call("sin", (Binary("*", number(10), t),)),
        Call("exp", (Neg(powers[0]),)),
    ]
    return [Concrete("t", body) for body in bodies]


def _ordered(condition: Prop) -> tuple[Expr, Expr] | None:
    if isinstance(condition, Compare) and condition.op not in ("=", "!="):
        return (condition.left, condition.right)[:: 1 if "<" in condition.op else -1]  # type: ignore[return-value]
    return None


def _implied(conditions: list[Prop], name: str, turn: int) -> list[Prop]:
    """What the conditions on x ask of the variables before it: a <= x <= b gives a <= b; x = a replaces x."""
    pairs = [pair for pair in map(_ordered, conditions) if pair]
    lows = [low for low, high in pairs if high == Var(name) and name not in free_variables(low)]
    highs = [high for low, high in pairs if low == Var(name) and name not in free_variables(high)]
    equations = [part for part in conditions if isinstance(part, Compare) and part.op == "="]
    implied: list[Prop] = []
    for condition in equations:
        solutions = roots(condition.left, condition.right, name)
        if not solutions or sum(1 for _ in walk(solutions[0])) >= 300:
            continue
        if len(solutions) == 1:
            return [substitute(other, {name: solutions[0]}) for other in conditions if other is not condition]
        chosen = {name: solutions[turn % len(solutions)]}  # each order of the variables follows one root
        implied = implied or [substitute(other, chosen) for other in equations if other is not condition]
    return implied + [Compare("<=", low, high) for low in lows[:3] for high in highs[:3]]


class Domain:
    """The variables in one order. `turn` varies the order, which decides whose edges can be reached."""

    def __init__(self, claim: Claim, turn: int = 0) -> None:
        given = list(claim.hypotheses)
        smoothness: dict[str, int] = {}
        for node in (node for part in given for node in walk(part) if isinstance(node, Smooth)):
            smoothness[node.name] = max(node.order, smoothness.get(node.name, 0))
        self.functions = {
            name: _sample_functions(smoothness.get(name))
            for name in arbitrary_functions(claim.conclusion, *given)
        }
        whole = integer_variables(claim)
        self.axes = [Axis(name, name in whole) for name in self._order(claim, given, whole, turn)]
        marks = [(free_variables(*pair), pair) for pair in landmarks.equations(claim, claim.conclusion)]
        constants = [node for node in walk(claim.conclusion) if isinstance(node, Num) and node.value > 3]
        for index in reversed(range(len(self.axes))):
            axis, earlier = self.axes[index], [before.name for before in self.axes[:index]]
            axis.conditions = [part for part in given if axis.name in free_variables(part)]
            given = [part for part in given if part not in axis.conditions] + _implied(
                axis.conditions, axis.name, turn
            )
            self._solve(claim, axis)
            known = {*earlier, axis.name}
            usable = (pair for names, pair in marks if axis.name in names and known.issuperset(names))
            found: list[Expr] = [Var(name) for name in earlier[-2:]]
            found += [root for pair in islice(usable, 2 * _MAX_LANDMARKS) for root in roots(*pair, axis.name)]
            found += [*(Neg(Var(name)) for name in earlier[-1:]), *constants[:4]]
            cheap = (root for root in found if not any(isinstance(node, Big) for node in walk(root)))
            axis.landmarks = list(dict.fromkeys(cheap))[:_MAX_LANDMARKS]

    @staticmethod
    def _order(claim: Claim, given: list[Prop], whole: set[str], turn: int) -> list[str]:
        """Integers first, and last the variables that an equality among the hypotheses can be solved for."""
        names = list(free_variables(*given, claim.conclusion))
        if turn:
            names = names[::-1] if turn == 1 else Random(turn).sample(names, len(names))
        names.sort(key=lambda name: name not in whole)
        defined: list[str] = []
        for part in given:
            if isinstance(part, Compare) and part.op == "=":
                free = [name for name in reversed(names) if name not in defined]
                free.sort(key=lambda name: Var(name) not in (part.left, part.right) or turn > 0)
                defined += [name for name in free if roots(part.left, part.right, name)][:1]
        return [name for name in names if name not in defined] + defined

    @staticmethod
    def _solve(claim: Claim, axis: Axis) -> None:
        for condition in axis.conditions:
            if isinstance(condition, Member) and isinstance(condition.arg, Var):
                continue
            links = [node for node in walk(condition) if isinstance(node, Compare)]
            solutions = [roots(link.left, link.right, axis.name) for link in links]
            others = landmarks.equations(claim, condition)[:6]
            axis.edges += [root for found in solutions for root in found]
            axis.edges += [root for pair in others for root in roots(*pair, axis.name)]
            irregular = any(
                isinstance(node, Member) or (isinstance(node, Call) and node.name in _PERIODIC)
                for node in walk(condition)
            )
            if all(solutions) and not irregular:
                axis.solved.append(condition)
        known = {axis.name, *free_variables(*axis.conditions)}
        axis.edges = [edge for edge in dict.fromkeys(axis.edges) if known.issuperset(free_variables(edge))]
        axis.independent = len(known) == 1 and not arbitrary_functions(*axis.conditions)

    def _place(self, axis: Axis, coordinate: Any, evaluator: Evaluator, env: Env) -> Env | None:
        try:
            value = coordinate if type(coordinate) is fmpq else evaluator.value(coordinate, env)
        except (Undefined, Unsettled):
            return None
        placed = {**env, axis.name: value}
        return placed if axis.allows(evaluator, placed) else None

    def simplest_first(self, evaluator: Evaluator) -> Iterator[Point | None]:
        """Every combination of the axes' ranked values, by the sum of the ranks. None marks a dead end."""
        root = _Branch(self._options({}, {}, evaluator))
        size = len(self.functions) + len(self.axes)

        def descend(branch: _Branch, depth: int, total: int) -> Iterator[Point | None]:
            for rank in range(total if depth == size - 1 else 0, total + 1):
                evaluator.work += 3
                if not branch.has(rank):
                    return
                point, env = branch.found[rank]
                if depth == size - 1:
                    yield point
                    continue
                if rank not in branch.below:
                    branch.below[rank] = _Branch(self._options(point, env, evaluator))
                    yield None
                yield from descend(branch.below[rank], depth + 1, total - rank)

        if size == 0:
            yield {}
        idle = 0
        for total in count() if size else ():
            idle += 1
            for point in descend(root, 0, total):
                idle = 0
                yield point
            if idle > 2:
                return

    def _options(self, point: Point, env: Env, evaluator: Evaluator) -> Iterator[tuple[Point, Env]]:
        if len(point) < len(self.functions):
            name = list(self.functions)[len(point)]
            yield from (({**point, name: chosen}, {**env, name: chosen}) for chosen in self.functions[name])
            return
        axis, misses = self.axes[len(point) - len(self.functions)], 0
        for coordinate in axis.ranked(evaluator, env):
            placed = self._place(axis, coordinate, evaluator, env)
            misses = 0 if placed else misses + 1
            if placed:
                yield {**point, axis.name: coordinate}, placed
            elif misses > 150:
                return

    def random(
        self, evaluator: Evaluator, rng: Random, decades: float, near: Point | None = None
    ) -> Point | None:
        """A random point, or None at a dead end. It keeps most coordinates of `near`, if that is given."""
        point: Point = {name: rng.choice(choices) for name, choices in self.functions.items()}
        env = dict(point)
        redrawn = rng.choice(self.axes) if self.axes else None
        for axis in self.axes:
            for attempt in range(6):
                keep = near is not None and attempt == 0 and axis is not redrawn
                coordinate = near[axis.name] if near and keep else axis.draw(evaluator, env, rng, decades)
                placed = self._place(axis, coordinate, evaluator, env)
                if placed:
                    point[axis.name], env = coordinate, placed
                    break
            else:
                return None
        return point


class _Branch:
    """The values of one variable, given those before it, produced when they are first needed."""

    def __init__(self, options: Iterator[tuple[Point, Env]]) -> None:
        self.options = options
        self.found: list[tuple[Point, Env]] = []
        self.below: dict[int, _Branch] = {}

    def has(self, rank: int) -> bool:
        self.found += islice(self.options, max(0, rank + 1 - len(self.found)))
        return rank < len(self.found)
