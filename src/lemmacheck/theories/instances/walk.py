"""A local search for values of the unknowns that meet the requirements and break the conclusion.

It draws simple values, and mends each relation that fails by solving it for one unknown. It then walks
downhill in the conclusion's slack. All of this only suggests: a point counts once `witness.py` confirms it.
"""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from flint import arb, fmpq

from lemmacheck.evaluate import scalars
from lemmacheck.evaluate.evaluate import Evaluator
from lemmacheck.evaluate.scalars import Scalar
from lemmacheck.evaluate.signals import Undefined, Unsettled
from lemmacheck.formula import tree as t
from lemmacheck.prover.refute.axis import approximate, rounded
from lemmacheck.theories.instances.circuit import negated, prop
from lemmacheck.theories.instances.draws import FACTORS, PALETTES, SIMPLEST, Range, absorbs, roots, shorter
from lemmacheck.theories.instances.problem import Problem

Values = dict[str, Scalar]  # of the unknowns, and of the steps that have been computed


_ALLOWANCE, _MAX_LESSONS = 200_000, 30


class Walk:
    def __init__(self, problem: Problem, seed: int) -> None:
        model, self.rng = problem.model, Random(seed)
        self.circuit, self.steps = model.circuit, model.circuit.steps
        self.evaluator = Evaluator(model.statement.claim.functions)
        self.ranges = {
            name: Range(integer=unknown.integer) for name, unknown in self.circuit.unknowns.items()
        }
        self._cones: dict[int, tuple[t.Node, list[str], list[str]]] = {}
        self._reads = {name: t.free_variables(step) for name, step in self.steps.items()}
        self._sources = self._find_sources()
        self._dependents: dict[str, list[str]] = {name: [] for name in self.ranges}
        for step in self.steps:
            for name in self._sources[step]:
                self._dependents[name].append(step)
        required = [part for part in dict.fromkeys(self.circuit.required) if not absorbs(self.ranges, part)]
        required += [t.Member(t.Var(name), "R") for name in self.steps if name in self.circuit.partial]
        guides = list(dict.fromkeys(model.guides))
        self._guides = set(map(id, guides))  # they need not be defined
        self.needed = required + guides
        self._most = len(self.needed) + _MAX_LESSONS
        self.conclusion = problem.conclusion
        self.goals = [prop(negated(self.conclusion)), *model.hopes]
        self.inside: Values | None = None
        self.settled: set[tuple[str, ...]] = (
            set()
        )  # the points that met all that is required, and the conclusion

    @property
    def work(self) -> int:
        return self.evaluator.work

    def learn(self, case: t.Prop, only_to_refute: bool) -> None:
        if len(self.goals) + len(self.needed) < self._most:
            self._guides.add(id(case))
            (self.goals if only_to_refute else self.needed).append(case)

    def _find_sources(self) -> dict[str, frozenset[str]]:
        sources = {name: frozenset([name]) for name in self.ranges}
        for name, reads in self._reads.items():
            sources[name] = frozenset().union(*(sources[read] for read in reads))
        return sources

    def _cone(self, node: t.Node) -> tuple[list[str], list[str]]:
        """The steps that it needs, in order, and the unknowns."""
        if id(node) not in self._cones:
            needed, waiting = set(), list(t.free_variables(node))
            while waiting:
                if (name := waiting.pop()) not in needed:
                    needed.add(name)
                    waiting += self._reads.get(name, ())
            steps = sorted(needed & self.steps.keys(), key=lambda name: int(name[1:-1]))
            self._cones[id(node)] = node, steps, sorted(needed & self.ranges.keys())
            self.evaluator.work += len(needed)
        return self._cones[id(node)][1:]

    def _prepare(self, node: t.Node, values: Values) -> None:
        evaluator, steps = self.evaluator, self._cone(node)[0]
        evaluator.work += 6 + len(steps) // 8
        evaluator.allowance = evaluator.work + _ALLOWANCE
        for name in steps:
            if name not in values:
                values[name] = evaluator.value(self.steps[name], values)

    def _set(self, values: Values, name: str, value: Scalar) -> None:
        values[name] = value
        self.evaluator.work += 3 + len(self._dependents[name]) // 8
        for step in self._dependents[name]:
            values.pop(step, None)

    def truth(self, part: t.Prop, values: Values) -> bool | None:
        try:
            self._prepare(part, values)
            return self.evaluator.truth(part, values)
        except (Undefined, Unsettled, OverflowError):
            return None if id(part) in self._guides else False

    def _sides(self, part: t.Compare, values: Values) -> tuple[Scalar, Scalar] | None:
        try:
            self._prepare(part, values)
            return self.evaluator.value(part.left, values), self.evaluator.value(part.right, values)
        except (Undefined, Unsettled, OverflowError):
            return None

    def _failing(self, parts: Iterable[t.Prop], values: Values) -> t.Prop | None:
        return next((part for part in parts if self.truth(part, values) is False), None)

    def _draw(self, name: str, palette: Sequence[fmpq]) -> fmpq:
        self.evaluator.work += 8
        return self.ranges[name].draw(self.rng, palette)

    def _start(self, turn: int) -> Values:
        """Every third point has the members of each family alike."""
        palette = PALETTES[0] if turn < 4 else self.rng.choice(PALETTES)
        values: Values = {}
        shared: dict[str, fmpq] = {}
        for name, unknown in self.circuit.unknowns.items():
            value = shared.get(unknown.family) if turn % 3 == 0 else None
            values[name] = (
                value if value is not None and self.ranges[name].holds(value) else self._draw(name, palette)
            )
            shared[unknown.family] = values[name]
        return values

    def _mend(self, parts: list[t.Prop], values: Values, keep: str = "") -> bool:
        """Whether all hold in the end. `keep` is moved only if nothing else can be."""
        for _ in range(3 + len(self.ranges) // 2 if keep else 5 + 2 * len(self.ranges)):
            part = self._failing(parts, values)
            if part is None:
                return True
            self._fix(part, values, keep)
        return self._failing(parts, values) is None

    def _fix(self, part: t.Prop, values: Values, keep: str) -> None:
        rng = self.rng
        while isinstance(part, t.And | t.Or):
            part = rng.choice([inner for inner in part.parts if not self.truth(inner, values)] or part.parts)
        names = [name for name in self._cone(part)[1] if name != keep] or self._cone(part)[1]
        if not names:
            return
        bare = [side.name for side in t.children(part) if isinstance(side, t.Var) and side.name in names]
        for _ in range(3):
            name = rng.choice(bare if bare and rng.randrange(3) else names)
            before = values[name]
            value = (
                self._solved(part, name, values) if isinstance(part, t.Compare) and part.op != "!=" else None
            )
            if value is not None and self.ranges[name].holds(value):
                self._set(values, name, value)
                return
            self._set(values, name, before)
        self._set(values, name, self._draw(name, rng.choice(PALETTES)))

    def _solved(self, part: t.Compare, name: str, values: Values) -> Scalar | None:
        """A value of the unknown at which the relation seems to hold."""

        def gap(value: Scalar) -> Scalar | None:
            self._set(values, name, value)
            sides = self._sides(part, values)
            return None if sides is None else sides[0] - sides[1]

        start = approximate(values[name]) or fmpq(0)
        known = self.ranges[name]
        step = fmpq(1) if known.high is None or known.low is None else (known.high - known.low) / 4
        step = -step if not known.holds(start + 2 * step) else step
        gaps = [gap(start + k * step) for k in range(3)]
        if step == 0 or any(value is None or not scalars.ball(value).is_finite() for value in gaps):
            return None
        found = roots(gaps, part.op == "=")
        found = [
            root for root in (start + step * k for k in found) if known.integer or known.holds(root)
        ] or []
        if not found:
            return None
        root = self.rng.choice(found)
        for _ in range(0 if part.op == "=" else 2):  # the secant rule, for a relation that is not quadratic
            here, there = gap(root), gap(root + step / 64)
            if here is None or there is None or scalars.rational(here) == 0:
                break
            a, b = approximate(here), approximate(there)
            if a is not None and b is not None and a != b:
                root = rounded(root - a * step / (64 * (b - a)), (abs(root) + fmpq(1, 1000)) / 10**6)
        if part.op == "=":
            exact = gap(root)
            return root if exact is not None and scalars.compare("=", exact) is not False else None
        for value in known.beside(self.rng, root):
            if known.holds(value) and (there := gap(value)) is not None and scalars.compare(part.op, there):
                return value
        return None

    def _slack(self, part: t.Prop, values: Values, relative: bool) -> arb | None:
        """How far the conclusion is from failing."""
        if isinstance(part, t.And | t.Or):
            slacks = [s for inner in part.parts if (s := self._slack(inner, values, relative)) is not None]
            return (min if isinstance(part, t.And) else max)(slacks, default=None)
        sides = self._sides(part, values) if isinstance(part, t.Compare) and part.op != "=" else None
        if sides is None:
            return None
        left, right = map(scalars.ball, sides)
        gap, size = abs(left - right).mid(), (abs(left) + abs(right)).mid()
        if not gap.is_finite() or (not size > 0 and relative):
            return None
        return (gap / size).mid() if relative else gap

    def _judge(self, values: Values) -> bool:
        """Whether a point that meets the requirements seems to break the conclusion."""
        point = {name: values[name] for name in self.ranges}
        self.inside = self.inside or point
        truth = self.truth(self.goals[0], values)
        if truth is None:
            strict = any(getattr(part, "op", "") in ("<", ">") for part in t.conjuncts(self.conclusion))
            truth = strict and self.rng.randrange(4) == 0
        if not truth and len(self.settled) < 1000:
            self.settled.add(tuple(map(str, point.values())))
        return bool(truth) and self._failing(self.goals[1:], values) is None

    def suspects(self) -> Iterator[Values | None]:
        """Points that seem to be counterexamples, with None for each pause."""
        needed = self.needed
        for turn in range(10**9 if self.ranges else 1):
            values = self._start(turn)
            if not all(known.holds(values[name]) for name, known in self.ranges.items()):
                yield None
                continue
            feasible = self._mend(needed, values)
            yield dict(values) if feasible and self._judge(values) else None
            if feasible and turn % 2 == 1:
                trial = dict(values)
                self._fix(self.goals[0], trial, "")
                yield trial if self._mend(needed + self.goals, trial, "*") and self._judge(trial) else None
            if feasible and turn % 8 == 5:
                yield from self._descend(values, needed, relative=turn % 32 != 13)

    def _descend(self, values: Values, needed: list[t.Prop], relative: bool) -> Iterator[Values | None]:
        rng, names = self.rng, list(self.ranges)
        best, failures = self._slack(self.conclusion, values, relative), 0
        for _ in range(60 * len(names) if best is not None else 0):
            trial, name = dict(values), rng.choice(names)
            now = approximate(values[name]) or fmpq(0)
            value = (
                now * rng.choice(FACTORS)
                if now and rng.randrange(4)
                else self._draw(name, rng.choice(PALETTES))
            )
            value = rounded(value, abs(value) / 200) if value.height_bits() > 16 else value
            if not self.ranges[name].holds(value):
                continue
            self._set(trial, name, value)
            feasible = self._mend(needed, trial, name)
            yield dict(trial) if feasible and self._judge(trial) else None
            slack = self._slack(self.conclusion, trial, relative) if feasible else None
            if slack is not None and best is not None and 1000 * slack < 999 * best:
                values, best, failures = trial, slack, 0
            elif (failures := failures + 1) > 6 + 3 * len(names):
                return

    def simplified(self, values: Values) -> Values:
        """A simpler point that still seems to be a counterexample."""
        needed, stop = self.needed, self.work + 150_000
        for _ in range(2):
            for name, known in self.ranges.items():
                for value in (*SIMPLEST, *shorter(values[name])):
                    if value == values[name] or self.work > stop:
                        break
                    trial = dict(values)
                    self._set(trial, name, value)
                    breaks = known.holds(value) and all(self.truth(goal, trial) for goal in self.goals)
                    if breaks and self._failing(needed, trial) is None:
                        values = trial
                        break
        return values
