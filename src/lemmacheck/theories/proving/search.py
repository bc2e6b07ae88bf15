"""The order in which the ways to prove a relation are tried. Soundness rests on each way alone."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from lemmacheck.theories.proving import bounding, monotone, reductions, squares
from lemmacheck.theories.proving.combining import Pool
from lemmacheck.theories.proving.fact import PLAIN, Fact, Relation, Why, joined, rule
from lemmacheck.theories.proving.goal import Goal
from lemmacheck.theories.proving.hopeless import is_hopeless
from lemmacheck.theories.proving.scalar import Lowering, is_known, leaves
from lemmacheck.theories.proving.supply import Supply
from lemmacheck.theories.terms.data import Poly

Way = Callable[[], Why | None]
_NEAR, _FAR = 2, 6
_MOST_VARIABLES = 9
_MOST_SCALAR_FACTS = 10


class TheorySearch:
    def __init__(self, supply: Supply, lowering: Lowering) -> None:
        self.supply, self.lowering = supply, lowering
        self.knowledge, self.algebra = supply.knowledge, supply.algebra
        self.described: set[object] = set()  # the letters that the hypotheses constrain
        self._done: dict[Goal, Why | None] = {}

    def prove(self, goal: Goal) -> Why | None:
        if goal not in self._done:
            self._done[goal] = None
            self._done[goal] = self._plainly(goal) or self._first(self._ways(goal))
        return self._done[goal]

    def forget(self) -> None:
        """Drop the failures, because more may be used now."""
        self._done = {goal: why for goal, why in self._done.items() if why}

    def _plainly(self, goal: Goal) -> Why | None:
        if goal.relation != ">" and self.algebra.vanishes(goal.poly):
            return PLAIN
        return (
            PLAIN if goal.relation != "=" and self.knowledge.shows(goal.poly, goal.relation == ">") else None
        )

    def _first(self, ways: Iterator[tuple[Way, int]]) -> Why | None:
        """Each way comes with the percentage of the remaining steps that it may spend."""
        budget = self.knowledge.budget
        for way, percent in ways:
            budget.spend()
            if (why := budget.attempt(way, most=budget.left * percent // 100)) is not None:
                return why
        return None

    def _ways(self, goal: Goal) -> Iterator[tuple[Way, int]]:
        pool = Pool(self.supply, goal.poly, goal.relation, goal.local)
        if self.algebra.review and is_hopeless(self.knowledge, goal, self.described):
            yield lambda: pool.reach(1), 20
            return
        if goal.depth == 0:
            yield lambda: pool.reach(_NEAR + 1), 100
            return
        yield lambda: pool.reach(_FAR if goal.relation == "=" else _NEAR + 1), 40
        ordered = goal.relation != "=" and goal.poly.kind == "scalar"
        numbers = goal.poly.kind == "scalar" and all(
            atom.op in ("symbol", "bound") and not atom.args
            for atom in leaves([goal.poly], self.knowledge.series)
        )
        if goal.poly.kind == "scalar" and goal.depth > 1:
            yield lambda: self._by_a_bound(goal), 25
        if numbers and goal.depth > 1:
            yield lambda: self._by_scalars(goal), 50
        for reduction in reductions.sure(self.supply, goal):
            yield self._all(reduction), 50
        yield lambda: self._by_monotonicity(pool, goal), 35
        if ordered:
            yield lambda: squares.by_squares(pool), 30
            yield lambda: pool.reach(_NEAR + 2), 20
        for reduction in reductions.possible(self.supply, goal):
            yield self._all(reduction), 35
        if ordered:
            yield lambda: pool.reach(_FAR), 40
            yield lambda: squares.by_squares(pool), 50
        if goal.poly.kind == "scalar" and not (numbers and goal.depth > 1):
            yield lambda: self._by_scalars(goal), 70
        if goal.relation == "=" and goal.poly.kind == "scalar":
            sides = [goal._replace(poly=poly, relation=">=") for poly in (goal.poly, -goal.poly)]
            yield self._all(reductions.Reduction(sides, PLAIN)), 100

    def _all(self, reduction: reductions.Reduction) -> Way:
        def way() -> Why | None:
            if self.knowledge.see(*(goal.poly for goal in reduction.goals)):
                self.knowledge.forget()
                self.supply.learn([])
            why = joined(map(self.prove, reduction.goals))
            return why and why | reduction.why

        return way

    def _by_a_bound(self, goal: Goal) -> Why | None:
        return self._first((self._all(each), 60) for each in bounding.by_a_bound(self.supply, goal))

    def _by_monotonicity(self, pool: Pool, goal: Goal) -> Why | None:
        """Compare like terms of the goal, and of the facts near it, by their arguments."""
        budget, found = self.knowledge.budget, []
        for premises, fact in monotone.comparisons(self.supply, goal):
            way = self._all(reductions.Reduction(premises, fact.why))
            if (why := budget.attempt(way, most=budget.left // 3)) is not None:
                found.append(fact._replace(why=why))
                pool.add(found[-1])
                if (why := pool.solve()) is not None:
                    return why
        if not found:
            return None
        if goal.local:
            return Pool(self.supply, goal.poly, goal.relation, (*goal.local, *found)).reach(_NEAR + 2)
        self.supply.learn(found)
        return Pool(self.supply, goal.poly, goal.relation, ()).reach(_NEAR + 2)

    def _by_scalars(self, goal: Goal) -> Why | None:
        """For a goal that is not linear in its atoms, with the facts that stay among few of them."""
        series = self.knowledge.series
        poly, why = self.supply.unfolded(goal.poly)
        atoms = leaves([poly], series)
        linear = all(mono.poly.atom or not mono.atoms for mono in poly.terms) and not goal.local
        if len(atoms) > _MOST_VARIABLES or (
            linear and not any(is_known(atom, series) for atom in poly.atoms)
        ):
            return None
        found = self.lowering.prove(poly, goal.relation, self._nearby(poly, goal.local))
        return found and found | why | rule("the scalar prover")

    def _nearby(self, poly: Poly, local: Sequence[Fact]) -> list[Fact]:
        series = self.knowledge.series
        atoms = dict.fromkeys(leaves([poly], series))
        chosen: dict[Fact, None] = {}
        for allowed in (0, 1, 2):
            sources = [*atoms, *(atom for atom in sorted(poly.inside) if is_known(atom, series))]
            stated = [
                fact for atom in sources for fact in self.knowledge.about(atom) if isinstance(fact, Fact)
            ]
            for original in dict.fromkeys([*local, *stated]):
                fact = self.supply.variant(original) or original
                if fact.poly.kind != "scalar" or fact.defines or len(chosen) >= _MOST_SCALAR_FACTS:
                    continue
                new = [atom for atom in leaves([fact.poly], series) if atom not in atoms]
                if (len(new) <= allowed and len(atoms) + len(new) <= _MOST_VARIABLES) or original in local:
                    chosen[fact] = None
                    atoms.update(dict.fromkeys(new))
        return list(chosen)

    def event(self, event: Poly, depth: int, local: tuple[Fact, ...] = ()) -> Why | None:
        """Prove a proposition. A bound variable stands for any value in its domain."""
        algebra, atom = self.algebra, event.atom
        if atom is None:
            return None
        if self.knowledge.holds(event):
            return PLAIN
        args = atom.args

        def relation(poly: Poly, sign: Relation) -> Why | None:
            return self.prove(Goal(poly, sign, depth, local))

        match atom.op:
            case ">=" | ">":
                return relation(atom.body, ">" if atom.op == ">" else ">=")
            case "=" | "equal":
                return relation(args[0] - args[1] if atom.op == "equal" else atom.body, "=")
            case "and":
                return joined(self.event(part, depth, local) for part in args)
            case "all":
                return self.event(atom.body, depth, local)
            case "or":
                return self._first((self._one_of(args, part, depth, local), 50) for part in args)
            case "not" if args[0].atom and args[0].only.op == "=" and args[0].only.body.kind == "scalar":
                gap = args[0].only.body
                return self._first((partial(relation, side, ">"), 50) for side in (gap, -gap))
            case "defined":
                call = algebra.times(atom.body, atom.body)
                return self.lowering.prove(call, ">=", self._nearby(call, local))
            case "preceq" | "prec":
                return self._semidefinite(args[1] - args[0], atom.op == "prec", depth, local)
        unfolded, why = self.supply.unfolded(event)
        return why if unfolded != event and self.knowledge.holds(unfolded) else None

    def _one_of(self, parts: Sequence[Poly], part: Poly, depth: int, local: tuple[Fact, ...]) -> Way:
        denied = [self.algebra.event("not", other) for other in parts if other != part]
        items = [item for event in denied for item in self.knowledge.items(event, PLAIN)]
        return lambda: self.event(part, depth, (*local, *(item for item in items if isinstance(item, Fact))))

    def _semidefinite(self, matrix: Poly, strict: bool, depth: int, local: tuple[Fact, ...]) -> Why | None:
        """The matrix is symmetric, and its quadratic form has the sign at an arbitrary vector."""
        algebra = self.algebra
        if matrix.kind != "matrix":
            return None
        probe = algebra.unique(kind="vector", random=False).poly
        form = algebra.times(algebra.transpose(probe), matrix, probe)
        self.knowledge.see(form)
        length = (Fact(algebra.norm(probe, "2"), ">"),) * strict
        goals = [
            Goal(matrix - algebra.transpose(matrix), "=", 1, local),
            Goal(form, ">" if strict else ">=", depth, (*local, *length)),
        ]
        return self._all(reductions.Reduction(goals, rule("the semidefinite order")))()
