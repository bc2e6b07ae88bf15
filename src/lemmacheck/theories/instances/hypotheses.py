"""Making an instance meet every hypothesis, those for all indices and for all points included.

A statement for all points is an obligation, which the scalar prover must prove at the witness. One for all
integers k is required outright up to the first generic index, and beyond it follows by induction: at K + 1
from all such statements at K, where a free sequence has its eventual value, and a recurrence has any value
up to K. With several such indices, each standing only in subscripts, a few values beyond the horizon show
every case that can arise.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, pairwise

from lemmacheck.formula import tree as t
from lemmacheck.formula.sorts import Symbol, symbol
from lemmacheck.formula.sorts.sort import member
from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.instances import arrays, binders, chance, customs, extrema, sets
from lemmacheck.theories.instances.circuit import Scalar, Truth, all_of, implies, prop
from lemmacheck.theories.instances.expand import Expansion
from lemmacheck.theories.instances.families import Parametric, Table
from lemmacheck.theories.instances.model import Obligation
from lemmacheck.theories.instances.ranges import (
    Continuum,
    Endless,
    conditions_of,
    guard_of,
    lowest_start,
    range_of,
)
from lemmacheck.theories.instances.shape import Misfit
from lemmacheck.theories.instances.statement import indices, is_declaration, mentions, shifted
from lemmacheck.theories.instances.values import Env, Map, Region, Value, scalar

_SORTS = ("scalar", "vector", "matrix", "function", "set", "event", "random", "integrable")
_TESTED = ("symmetric", "invertible", "square", "orthogonal", "orthonormal")
_MAX_TRIALS = 40


class Hypotheses:
    def __init__(self, model: Expansion) -> None:
        self.model, self.circuit, self.statement = model, model.circuit, model.statement
        self.customs = customs.of(model.statement)
        self.endless: list[t.Quantified] = []
        self._lowest: dict[Symbol, int] = {}
        self._last = 1  # up to which a hypothesis for all k is written out
        self._classes: list[tuple[Map, str, Scalar | None]] = []
        self._codomains: list[tuple[Map, t.Expr]] = []

    def assume(self, hypothesis: t.Prop) -> None:
        """Those with infinitely many cases wait for `finish`."""
        key = self.statement.definitions.get(hypothesis)
        if key is not None and len(self.statement.rules[key]) == 1:
            return
        if not isinstance(hypothesis, t.Quantified) or hypothesis.op != "all":
            self.circuit.require(self._truth(hypothesis, {}))
            return
        try:
            cases = list(binders.assignments(self.model, hypothesis, {}))
        except binders.Unbounded:
            self.endless += [] if is_declaration(hypothesis) else [hypothesis]
            return
        for env, guard in cases:
            self.circuit.require(implies(guard, self._truth(hypothesis.body, env)))

    def _truth(self, node: t.Prop, env: Env) -> Truth:
        """A sufficient condition for it to hold at every outcome."""
        model = self.model
        match node:
            case t.Has(name) if name not in _TESTED:
                return self._has(node, env)
            case t.Related("~"):
                return self._has_its_law(node)
            case t.Related("in", left, t.Operator("functions", (_, codomain))):
                self._codomains += [(f, codomain) for f in model.each(left, env) if isinstance(f, Map)]
                return True
            case _ if is_declaration(node) and self._has_a_law(node):
                return True
        return all_of(chance.at_each_outcome(model, lambda: model.truth(node, env)))

    def _has_a_law(self, declaration: t.Prop) -> bool:
        rules = self.statement.rules
        keys = [key for key, _ in mentions(declaration)]
        return any(
            key in self.statement.alike or any(rule.law for rule in rules.get(key, [])) for key in keys
        )

    def _has_its_law(self, node: t.Related) -> bool:
        """It has, if no other law can apply to the same member."""
        key = symbol(node.left)
        if key is None or key in self.customs.parents:
            raise Unsupported("a law is stated for an expression")
        rules = self.statement.rules[key]
        literal = all(isinstance(i, t.Num) for rule in rules for i in indices(rule.target))
        apart = literal and len({rule.target for rule in rules}) == len(rules)
        if not all(rule.law for rule in rules) or not (apart or len({rule.value for rule in rules}) == 1):
            raise Unsupported("a variable has several laws")
        if any(set(rule.names) - set(t.free_variables(rule.target)) for rule in rules):
            raise Unsupported("a law is stated for all values of a letter that is no index")
        return True

    def _has(self, node: t.Has, env: Env) -> Truth:
        model, name = self.model, node.name
        keys = [symbol(member(subject)) for subject in node.subjects]
        if name in _SORTS:
            return True
        if name == "constant":
            return not any(
                key is None or key in self.customs.random or key.lower or key.upper for key in keys
            )
        if name in ("independent", "identically distributed"):
            for key in keys:
                if key is None or key in self.customs.parents or key in self.customs.domains:
                    raise Unsupported(f"expressions cannot be made {name}")
                if len(keys) == 1 and not key.lower and not key.upper:
                    raise Unsupported(f"it is not said what is {name}")
            return True
        constant = None if node.parameter is None else scalar(model.value(node.parameter, env))
        return all_of(self._subject_has(subject, name, constant, env) for subject in node.subjects)

    def _subject_has(self, subject: t.Expr, name: str, constant: Scalar | None, env: Env) -> Truth:
        model, c = self.model, self.circuit
        if model.sorts.of(member(subject)).kind in ("scalar", "vector", "matrix"):
            key = symbol(member(subject))
            if name in ("bounded", "finite") and key is not None and self._has_few_values(key):
                return True
            if name in ("increasing", "decreasing") and member(subject) is not subject:
                terms = [scalar(term) for term in model.each(subject, env)]
                op: t.Relation = "<" if name == "increasing" else ">"
                return all_of(c.compare(op, a, b) for a, b in pairwise(terms))
            raise Unsupported(f"a sequence cannot be made {name}")
        values = model.each(subject, env)
        self._classes += [(value, name, constant) for value in values if isinstance(value, Map)]
        return all(isinstance(value, Map) or sets.meets(value, name) for value in values)

    def _has_few_values(self, key: Symbol) -> bool:
        """A free sequence is eventually constant, and a free random variable has finitely many values."""
        if key in self.statement.alike:
            return self.customs.shared_law(key) is None
        rules = self.statement.rules.get(key, [])
        return all(rule.law and getattr(rule.value, "name", "") != "normal" for rule in rules)

    def finish(self) -> None:
        model = self.model
        if model.horizon is None:
            model.horizon = max(model.highest, 1)
        elif model.highest > model.horizon:
            raise Misfit
        self._by_induction()
        for hypothesis in self.endless:
            self._outright(hypothesis)
        for function, codomain in self._codomains:
            self._into(function, model.value(codomain, {}))
        for function, name, constant in self._classes:
            if isinstance(function, Parametric):
                self.circuit.require(function.has(name, constant))
            elif not isinstance(function, Table) or name != "bounded":
                raise Unsupported(f"a function that is defined by a formula cannot be made {name}")

    def _into(self, function: Map, codomain: Value) -> None:
        c = self.circuit
        if isinstance(function, Table):
            c.require(all_of(sets.contains(self.model, codomain, v) for v in function.values.values()))
        elif isinstance(function, Parametric) and function.argument is not None:
            if isinstance(codomain, Region) and codomain.everything:
                return
            anywhere = arrays.mapped(lambda _: c.bound_variable(), function.argument)
            self._oblige(sets.contains(self.model, codomain, function([anywhere])), ())
            for point in extrema.trial_points(self.model, function.argument):
                extrema.guide(self.model, lambda: sets.contains(self.model, codomain, function([point])))  # noqa: B023
        elif not (isinstance(codomain, Region) and codomain.everything) and not isinstance(
            function, Parametric
        ):
            raise Unsupported("a function that is defined by a formula has a stated range")

    def _oblige(self, truth: Truth, given: tuple[t.Prop, ...]) -> None:
        for part in (truth,) if isinstance(truth, bool) else t.conjuncts(truth):
            if self.circuit.is_open(part):
                self.model.obligations.append(Obligation(prop(part), given))
            else:
                self.circuit.require(part)

    def _cases(
        self, node: t.Quantified, integers: Value | int, trials: bool = False
    ) -> Iterator[tuple[Env, Truth]]:
        """An endless index has the value `integers`, or runs up to it.

        A point is bound, or takes trial values.
        """
        model = self.model

        def extended(env: Env, guard: Truth, names: tuple[str, ...]) -> Iterator[tuple[Env, Truth]]:
            if not names:
                yield env, all_of([guard, guard_of(model, node, env)])
                return
            values, within = range_of(model, node, names[0], env), None
            if isinstance(values, Endless):
                start = self._start(node, names[0]) if values.start is None else values.start
                values = (
                    list(map(Fraction, range(start, integers + 1)))
                    if isinstance(integers, int)
                    else [integers]
                )
            elif isinstance(values, Continuum):
                within = values.within
                anywhere = arrays.mapped(lambda _: self.circuit.bound_variable(), values.like)
                values = extrema.trial_points(model, values.like) if trials else [anywhere]
            for value in values:
                inside = within is None or within.contains(value)
                yield from extended({**env, names[0]: value}, all_of([guard, inside]), names[1:])

        return (case for case in extended({}, True, node.names) if case[1] is not False)

    def _start(self, node: t.Quantified, name: str) -> int:
        """Where "for all k" starts, if that is not said: early enough for every member that occurs."""
        body = node.body
        key = symbol(body.left) if isinstance(body, t.Compare) else None
        for rule in self.statement.rules.get(key, []) if key in self.statement.recursive else []:
            if isinstance(body, t.Compare) and (rule.target, rule.value) == (body.left, body.right):
                return self.customs.start(rule)
        return lowest_start(self._lowest, node, name)

    def _kinds(self, node: t.Quantified) -> tuple[int, int]:
        """How many of the bound letters are endless indices, and how many are points."""
        env: dict[str, Value] = {}
        endless = points = 0
        for name in node.names:
            values = range_of(self.model, node, name, env)
            if isinstance(values, Endless):
                endless, env[name] = endless + 1, Fraction(1 if values.start is None else values.start)
            elif isinstance(values, Continuum):
                points, env[name] = points + 1, values.like
            else:
                env[name] = values[0] if values else Fraction(1)
        return endless, points

    def _instances(self, node: t.Quantified, integers: Value | int) -> list[Truth]:
        return [implies(guard, self._truth(node.body, env)) for env, guard in self._cases(node, integers)]

    def _by_induction(self) -> None:
        model, c = self.model, self.circuit
        self._lowest = dict(model.lowest)
        single = [node for node in self.endless if self._kinds(node)[0] == 1]
        goals = [
            truth for node in single for truth in self._instances(node, c.add(model.generic, Fraction(1)))
        ]
        known: list[Truth] = []
        if model.states and not model.spaces:
            known = [
                truth
                for node in single
                if not self._kinds(node)[1]
                for truth in self._instances(node, model.generic)
            ]
        given = [part for truth in known if not isinstance(truth, bool) for part in t.conjuncts(truth)]
        given += [t.Member(model.generic, "Z"), t.Compare(">=", model.generic, t.number(model.first_generic))]
        self._last = model.first_generic
        for goal in goals:
            self._oblige(goal, tuple(given))

    def _outright(self, node: t.Quantified) -> None:
        endless, points = self._kinds(node)
        last = self._last if endless < 2 else self._last + self._margin(node)
        for truth in self._instances(node, last):
            self._oblige(truth, ())
        if endless > 1 and self.model.tail:
            raise Misfit
        for env, guard in islice(self._cases(node, min(last, 3), trials=True), _MAX_TRIALS if points else 0):
            if not isinstance(node.body, t.Has):
                extrema.guide(self.model, lambda: implies(guard, self._truth(node.body, env)))  # noqa: B023

    def _margin(self, node: t.Quantified) -> int:
        """How far beyond the horizon several endless indices must go."""
        names = set(node.names)
        ranged = [part for part in conditions_of(node) if names & set(t.free_variables(part))]
        plain = all(isinstance(side, t.Var | t.Num) for part in ranged for side in t.children(part))
        steps = [index for _, mention in mentions(node.body) for index in indices(mention)]
        patterns = [shifted(index) for index in steps if names & set(t.free_variables(index))]
        ruled = any(
            rule.names and not rule.law
            for key, _ in mentions(node.body)
            for rule in self.statement.rules.get(key, [])
        )
        if not plain or ruled or None in patterns or names & _outside_indices(node.body):
            raise Unsupported("a hypothesis has several indices that have no end")
        starts = [
            int(part.value)
            for condition in node.conditions
            for part in t.walk(condition)
            if isinstance(part, t.Num)
        ]
        widest = max((abs(pattern[1]) for pattern in patterns if pattern), default=0)
        return len(names) * (2 * widest + 1) + max(starts, default=0)


def _outside_indices(node: t.Node) -> set[str]:
    if isinstance(node, t.Index) and symbol(node):
        return set()
    if isinstance(node, t.Var):
        return {node.name}
    return set().union(*map(_outside_indices, t.children(node)))
