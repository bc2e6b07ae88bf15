"""The context in which a proof is searched for: what is known, what has been tried, and sample points.

A method may rely on its goal being defined, and must see to it that its subgoals are.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from lemmacheck.formula.claim import Function
from lemmacheck.kernel.terms import context
from lemmacheck.kernel.terms.core import Term, symbols
from lemmacheck.kernel.terms.logic import TRUE, ge, gt
from lemmacheck.library.fact import Fact
from lemmacheck.prover import sampling
from lemmacheck.prover.budget import Budget, Unsupported
from lemmacheck.prover.proof import Plan, Proof, Use
from lemmacheck.prover.solving import Bound, bounds_from


@dataclass(frozen=True)
class Tools:
    """The parts of the search that the methods call back. Passing them in keeps imports one-way."""

    show: Callable[[Term, Context], Proof | None]
    quickly: Callable[[Term, Context], bool]
    simplify: Callable[[Term, Context], tuple[Term, tuple[Proof, ...]]]
    evaluate: Callable[[Term, Context], tuple[Term, Proof] | None]  # a closed form of a special term
    lemmas: Callable[[list[Term], Context], list[tuple[Term, Proof]]]  # plain bounds on special terms


@dataclass
class ProofSearch:
    """What all the contexts of one proof share."""

    budget: Budget
    tools: Tools
    table: bool = True
    functions: tuple[Function, ...] = ()
    contexts: dict[tuple[Term, ...], Context] = field(default_factory=dict)
    thorough: bool = False  # whether to try methods that would starve the others of a small budget
    depth: int = 0  # goals now open
    slopes: int = 6  # how many more derivatives may be nested
    detours: int = 3  # and how many more steps of other kinds that may lead nowhere
    cut: bool = False  # whether a goal was given up for want of either


class Context(context.Context):
    budget: Budget

    def __init__(self, search: ProofSearch, facts: tuple[Term, ...] = ()) -> None:
        super().__init__(facts, search.budget)
        self.search, self.table, self.functions = search, search.table, search.functions
        self.simplified: dict[Term, tuple[Term, tuple[Proof, ...]]] = {}
        self.shown: dict[Term, Proof] = {}
        self.values: dict[Term, tuple[Term, Proof]] = {}  # those that simplifying has used
        self.hints: dict[Term, Use] = {}  # the kernel's rules for goals that lie inside one step of a proof
        self.plans: dict[Term, list[Plan]] = {}  # ways to lead the kernel through a goal, the best first
        self.open: set[Term] = set()
        self.failed: dict[Term, tuple[int, int, int]] = {}  # with how many slopes, detours and steps
        self.tried: dict[tuple[str, Term], int] = {}
        self._holds: dict[Term, bool] = {}
        self._bounds: dict[Term, tuple[list[Bound], list[Bound]]] = {}

    def exactly(self, facts: tuple[Term, ...]) -> Context:
        if facts not in self.search.contexts:
            self.search.contexts[facts] = Context(self.search, facts)
        return self.search.contexts[facts]

    def without(self, x: Term) -> Context:
        """What is known of the other symbols: the facts without x, and that x's bounds are in order."""
        lowers, uppers = self.bounds(x)
        ordered = [(gt if a.strict or b.strict else ge)(b.term, a.term) for a in lowers for b in uppers]
        others = self.having(fact for fact in self.facts if x not in fact.free)
        return others.assuming(*[fact for fact in ordered if not others.plainly(fact)])

    def about(self, *terms: Term) -> Context:
        """The facts that share a symbol with the terms, directly or through other facts."""
        reached, size = frozenset().union(*[term.free for term in terms]), -1
        while size < len(reached):
            size = len(reached)
            reached = reached.union(*[fact.free for fact in self.facts if fact.free & reached])
        kept = [fact for fact in self.facts if fact.free <= reached]
        return self if len(kept) == len(self.facts) else self.having(kept)

    def bounds(self, x: Term) -> tuple[list[Bound], list[Bound]]:
        """The lower and upper bounds on x that single facts give. They are defined, and free of x."""
        if x not in self._bounds:
            self._bounds[x] = bounds_from(self, x)
        return self._bounds[x]

    def cite(self, *facts: Fact) -> tuple[str, ...]:
        """The names of facts of the table, for `Proof.cites`. It gives up if the table may not be used."""
        if facts and not self.table:
            raise Unsupported("the table of special functions is switched off")
        return tuple(fact.name for fact in facts)

    @cached_property
    def points(self) -> list[sampling.Sample]:
        return sampling.sample(self.facts, self.budget)

    def samples(self, *terms: Term) -> list[dict[Term, float]]:
        """Points of the context, with values for the symbols of the facts and of the terms."""
        names = symbols(*self.facts, *terms)
        return [{x: float(point.of(x)) for x in names} for point in self.points]

    def plausible(self, formula: Term) -> bool:
        """False if the formula fails at a sample point."""
        for point in self.points:
            point.work = 0
            truth = point.truth(formula)
            self.budget.spend(1 + point.work // 3)
            if truth is False:
                return False
        return True

    def holds(self, formula: Term) -> bool:
        """Whether signs, factoring or a brief call of z3 show the formula."""

        if formula not in self._holds:
            self._holds[formula] = False  # while it is being asked
            try:
                self._holds[formula] = (
                    formula == TRUE or self.plainly(formula) or self.search.tools.quickly(formula, self)
                )
            except Unsupported:
                pass
            except BaseException:
                del self._holds[formula]
                raise
        return self._holds[formula]

    def record(self, goal: Term, proof: Proof) -> Proof:
        """Keep a proof. Its rule serves this goal only, so what is returned to be passed on has none."""
        self.hints[goal], self.shown[goal] = proof.rule, proof.by()
        self.expect(goal, proof.plan)
        return self.shown[goal]

    def hint(self, goal: Term, *use: object) -> None:
        """Say by which rule the kernel can show a goal, unless a rule is known."""
        self.hints.setdefault(goal, use)

    def expect(self, goal: Term, plan: Plan | None) -> None:
        """Leave a plan for the time when the kernel asks about a goal."""
        if plan is not None:
            self.plans.setdefault(goal, []).insert(0, plan)

    def simplify(self, term: Term, notes: list[Proof] | None = None) -> Term:
        """An equal term with what the context decides resolved. Proofs of evaluations go to `notes`."""

        result, proofs = self.search.tools.simplify(term, self)
        if notes is not None:
            notes.extend(proof for proof in proofs if proof not in notes)
        return result

    def show(self, formula: Term, share: float = 1.0) -> Proof | None:
        """A proof by any method, found with at most this share of the remaining budget."""

        return self.budget.attempt(lambda: self.search.tools.show(formula, self), share)
