"""A claim at one shape, as a scalar problem: unknowns, what they must meet, and what they should break."""

from dataclasses import dataclass, replace
from fractions import Fraction

from lemmacheck.formula import tree as t
from lemmacheck.formula.claim import Claim
from lemmacheck.prover.budget import Budget
from lemmacheck.theories.instances import chance, customs
from lemmacheck.theories.instances.circuit import Truth, all_of, negated, prop
from lemmacheck.theories.instances.expand import Expansion
from lemmacheck.theories.instances.hypotheses import Hypotheses
from lemmacheck.theories.instances.model import HORIZON, NeedsIntegers, Obligation
from lemmacheck.theories.instances.shape import Misfit, Shape
from lemmacheck.theories.instances.statement import Statement, index_names, indices, mentions
from lemmacheck.theories.instances.values import Value

_FEW, _SHORT = 6, 150
_FAR = t.number(1000)


@dataclass(frozen=True)
class Link:
    """One relation of the conclusion at one outcome, with the values of its sides."""

    written: t.Prop
    truth: t.Prop
    sides: tuple[Value, ...]
    outcome: tuple[int, ...]


@dataclass(frozen=True)
class Problem:
    model: Expansion
    links: tuple[Link, ...]
    breaking: tuple[Obligation, ...]  # what else must be proved for the conclusion to be false

    @property
    def conclusion(self) -> t.Prop:
        return prop(all_of(link.truth for link in self.links))

    def written_out(self) -> Claim | None:
        """The problem as one scalar claim, if it has few enough unknowns and steps for the scalar search."""
        circuit = self.model.circuit
        if not 0 < len(circuit.unknowns) <= _FEW or self.model.obligations or self.breaking:
            return None
        formulas: dict[str, t.Expr] = {}
        sizes: dict[str, int] = {}
        for name, step in circuit.steps.items():
            sizes[name] = sum(sizes.get(getattr(node, "name", ""), 1) for node in t.walk(step))
            if sizes[name] > _SHORT:
                return None
            formulas[name] = t.substitute(step, formulas)
        given = [*circuit.required, *(t.Member(t.Var(name), "R") for name in circuit.unknowns)]
        conclusion, *given = (t.substitute(part, formulas) for part in (self.conclusion, *given))
        return Claim(conclusion, tuple(given), self.model.statement.claim.functions)


def build(statement: Statement, shape: Shape, integers: set[str], budget: Budget) -> Problem:
    """`integers` gains the letters that turn out to fix the shape. Raises `Misfit` or `Unsupported`."""
    while True:
        model = Expansion(statement, shape, integers)
        try:
            return _build(model)
        except NeedsIntegers as needed:
            integers.update(needed.names)
        finally:
            budget.spent += model.circuit.work


def _build(model: Expansion) -> Problem:
    statement, hypotheses = model.statement, Hypotheses(model)
    if customs.of(statement).has_series or HORIZON in model.integers:
        model.horizon = model.shape.choose("the horizon", (1, 2, 3, 4, 6))
    first = [part for part in statement.hypotheses if t.is_scalar(part)]
    for hypothesis in first:
        hypotheses.assume(hypothesis)
    model.concluding = True
    links = [link for part in t.conjuncts(statement.conclusion) for link in _links(model, part)]
    model.concluding = False
    if model.bounds:  # what was remembered may hold a mere bound, which is of no use to a hypothesis
        model.remembered = {"extrema": model.remembered["extrema"]}
    for hypothesis in statement.hypotheses:
        if hypothesis not in first:
            hypotheses.assume(hypothesis)
    _keep_in_range(model)
    hypotheses.finish()
    if not model.bounds:
        return Problem(model, tuple(links), ())
    return _with_bounds(model, links)


def _links(model: Expansion, written: t.Prop) -> list[Link]:
    def link() -> Link:
        truth: Truth = model.truth(written, {})
        sides: tuple[Value, ...] = ()
        if isinstance(written, t.Compare | t.Related) and t.Const("oo") not in t.children(written):
            sides = (model.value(written.left, {}), model.value(written.right, {}))
        outcome = tuple(number for number in model.outcome.values() if isinstance(number, int))
        return Link(written, prop(truth), sides, outcome)

    return chance.at_each_outcome(model, link)


def _keep_in_range(model: Expansion) -> None:
    """X_2 is one of X_1, ..., X_n, and so is X_i if nothing else bounds i."""
    statement, habits = model.statement, customs.of(model.statement)
    for key, places in model.members.chosen:
        for position, place in enumerate(places):
            uppers = [upper for at, _, upper in habits.ranges.get(key, []) if at == position]
            if (
                uppers
                and isinstance(place, int)
                and place > max(model.integer(upper, {}) for upper in uppers)
            ):
                raise Misfit
    roots = (statement.conclusion, *statement.hypotheses)
    for name in sorted((index_names(*roots) - statement.lengths) & set(t.free_variables(*roots))):
        families = {key for key, node in mentions(*roots) if t.Var(name) in indices(node)}
        value = model.shown.get(t.Var(name))
        for node in statement.nodes:
            if isinstance(node, t.Big) and isinstance(node.upper, t.Var) and isinstance(value, Fraction):
                length = model.shown.get(node.upper)
                if families & dict(mentions(node.body)).keys() and isinstance(length, Fraction):
                    lowest = customs.numeral(node.lower)
                    if value > length or (lowest is not None and value < lowest):
                        raise Misfit


def _with_bounds(model: Expansion, links: list[Link]) -> Problem:
    """The conclusion must be false whatever the extrema are, beyond the one bound that is known of each."""
    for place, link in enumerate(links):
        if isinstance(link.truth, t.Compare) and link.truth.op == "=":
            op: t.Relation = model.shape.choose("the larger side", ("<=", ">="))
            links[place] = replace(link, truth=replace(link.truth, op=op))
    false = prop(negated(all_of(link.truth for link in links)))
    far = {
        name: t.Binary("+" if bound.op == ">=" else "-", bound.right, _FAR)
        for name, bound in model.bounds.items()
    }
    known = {name: bound.right for name, bound in model.bounds.items()}
    model.hopes.append(t.substitute(false, far))

    def reached(value: Value) -> Value:
        return t.substitute(value, known) if isinstance(value, t.Expr) else value

    closed = [
        replace(link, truth=t.substitute(link.truth, known), sides=tuple(map(reached, link.sides)))
        for link in links
    ]
    return Problem(model, tuple(closed), (Obligation(false, tuple(model.bounds.values())),))
