"""The weaker signs of a slip, which lie in the shape of a formula and of those near it.

Each needs more than an oddity: something in the same argument must show what was meant.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

from lemmacheck.formula import tree
from lemmacheck.formula.latex import to_latex
from lemmacheck.formula.tree import At, Big, Binary, Chance, Expr, Node, Norm, Num, Over, Prop, Var
from lemmacheck.reviewing import shapes
from lemmacheck.reviewing.question import Answer
from lemmacheck.reviewing.results import Status
from lemmacheck.reviewing.roles import Role
from lemmacheck.reviewing.sites import Site
from lemmacheck.reviewing.slips import binders
from lemmacheck.reviewing.slips.binders import Finding
from lemmacheck.reviewing.slips.changes import TWO, Change, only_difference, places, put
from lemmacheck.reviewing.slips.quoting import quoted
from lemmacheck.reviewing.symbols import is_generic_constant
from lemmacheck.reviewing.walk import Walked

Sign = Callable[[Prop, Site], Iterator[Finding]]
_LEAST_CONTEXT, _LEAST_COMPOUND, _LEAST_REPEATED = 4, 7, 14  # nodes
_NEIGHBOURS = 12


class Strays:
    def __init__(self, walked: Walked) -> None:
        self._uses = walked.paper.symbols.uses
        self._sites = walked.paper.sites
        self._position = {site.id: position for position, site in enumerate(self._sites)}
        self._proofs: dict[str | None, list[Site]] = defaultdict(list)
        for site in self._sites:
            if site.where == "proof":
                self._proofs[site.statement].append(site)

    def sign(self, site: Site, follows: bool) -> Answer | None:
        """A sign that every reading shows. A step that follows can only be one that says nothing."""
        signs: list[tuple[int, Sign]] = [(5, _distances_to_itself), (5, binders.idle_binders)]
        if not follows:
            signs = [
                (3, self._unlike_its_proof),
                (4, self._points_for_values),
                (4, _minimisers_for_values),
                *signs,
                (5, binders.loose_indices),
                (5, binders.limits_for_indices),
                (5, self._lone_letters),
            ]
        readings = [reading.node for reading in site.read.readings if isinstance(reading.node, Prop)]
        for strength, look in signs:
            found = next(look(readings[0], site), None)
            if found and all(next(look(other, site), None) for other in readings[1:]):
                return Answer(Status.SLIP, found[0], mend=found[1], sign=strength)
        return None

    def _near(self, site: Site) -> list[Prop]:
        at = self._position[site.id]
        others = self._sites[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]
        return [other.read.prop for other in others if other.read.prop and other.passage == site.passage]

    def _lone_letters(self, step: Prop, site: Site) -> Iterator[Finding]:
        """A letter stands once in its argument, and the same term with another letter stands near it."""
        if not site.display or site.where != "proof":
            return
        for path, node, above in places(step):
            if not isinstance(node, Var) or is_generic_constant(node.name):
                continue
            if (
                list(tree.walk(step)).count(node) > 1
                or node.name not in site.strange
                or site.role is not Role.CLAIM
            ):
                continue
            is_unique = self._uses[node.name] == 1
            least = _LEAST_CONTEXT if is_unique else 2 * _LEAST_CONTEXT
            level = next((n for n in reversed(range(1, len(above))) if shapes.size(above[n]) >= least), None)
            near = self._near(site) if node.name in site.alone else [step]
            twins = _twins(above[level], path[level:], near) if level else []
            if len(twins) == 1 and self._uses[shapes.letter(twins[0])] > 1:
                change = Change("letter", path, node, twins[0])
                odd = "occurs nowhere else in the paper" if is_unique else "has not been given a meaning here"
                yield f"{quoted(node.name)} {odd}. {change.question}", change.mend(step)
            elif is_unique and site.continues and len(node.name) == 1:
                yield f"{quoted(node.name)} occurs nowhere else in the paper. Is another letter meant?", None

    def _points_for_values(self, step: Prop, site: Site) -> Iterator[Finding]:
        """A compound u stands beside a value f(v), and the formulas near it have f(u)."""
        for path, node, above in places(step):
            other = _other_term(above[-1], path[-1]) if above else None
            if not isinstance(other, At) or not isinstance(node, Expr) or shapes.size(node) < _LEAST_COMPOUND:
                continue
            value = At(other.function, (node,))
            if value not in tree.walk(step) and any(value in tree.walk(prop) for prop in self._near(site)):
                change = Change("letter", path, node, value)
                yield (
                    f"A point stands beside the value {quoted(other)}. {change.question}",
                    change.mend(step),
                )

    def _unlike_its_proof(self, step: Prop, site: Site) -> Iterator[Finding]:
        """A side of a statement or a goal comes back in the proof, always with another square or sign."""
        if (site.where, site.role) not in (
            ("statement", Role.CLAIM),
            ("proof", Role.GOAL),
        ) or not site.statement:
            return
        proved = [each for each in self._proofs[site.statement] if each is not site]
        theirs = [
            (other, side)
            for other in reversed(proved)
            if other.read.prop
            for side in shapes.sides(other.read.prop)
        ]
        for position, side in enumerate(shapes.sides(step)):
            if shapes.size(side) < _LEAST_REPEATED:
                continue
            if any(side in tree.walk(each) for _, each in theirs):
                continue
            for other, each in theirs:
                if change := _token_change(side, each):
                    change = replace(change, path=(position, *change.path))
                    reason = f"The proof has this form at {other.link.place}, but for one token."
                    yield f"{reason} {change.question}", change.mend(step)


def _twins(context: Node, path: tuple[int, ...], near: list[Prop]) -> list[Node]:
    """The letters that stand at this place in the same context."""
    parts = {part for prop in near for part in tree.walk(prop) if type(part) is type(context)}
    differences = filter(None, (only_difference(context, part) for part in parts))
    return list({new for at, _, new in differences if at == path and isinstance(new, Var)})


def _token_change(ours: Node, theirs: Node) -> Change | None:
    """The change of one side to another, if it is that of a square or of a sign."""
    found = only_difference(ours, theirs)
    if found is None or not found[0]:
        return None
    path, old, new = found
    if isinstance(old, Expr) and new == Binary("^", old, TWO):
        return Change("exponent", path, old, Binary("^", old, TWO))
    if not isinstance(old, Binary):
        return None
    if old.op == "^" and (old.left, old.right) == (new, TWO):
        return Change("exponent", path, old, old.left)
    flipped = replace(old, op="-" if old.op == "+" else "+")
    return Change("sign", path, old, flipped) if old.op in "+-" and flipped == new else None


def _distances_to_itself(step: Prop, site: Site) -> Iterator[Finding]:
    """The norm of x - x, in a relation that is not about its being 0."""
    if site.chained or any(isinstance(side, Num) for side in shapes.sides(step)):
        return
    if re.search(
        r"(?i)\b(?:tak|sett?|plugg?|substitut|choos|putt?|insert|appl)(?:e|y|ing|ying)?\b", site.words
    ):
        return
    for node in tree.walk(step):
        inner = node.arg if isinstance(node, Norm) else None
        if isinstance(inner, Binary) and inner.op == "-" and inner.left == inner.right:
            yield f"{quoted(node)} is 0. Was one of its two terms meant to be another?", None


def _minimisers_for_values(step: Prop, site: Site) -> Iterator[Finding]:
    """f(y) - argmin f(x) takes a point from a value."""
    for path, node, above in places(step):
        if not isinstance(node, Over) or node.op not in ("argmin", "argmax"):
            continue
        other = _other_term(above[-1], path[-1])
        if other and (function := _head(node.body)) and _head(other) == function:
            value = Over("min" if node.op == "argmin" else "max", node.body, node.names, node.conditions)
            reason = f"{quoted(other)} is a value and {node.op} is a point. Is {value.op} meant?"
            yield reason, to_latex(put(step, path, value))


def _other_term(parent: Node, position: int) -> Expr | None:
    """The term that this child is added to, or taken from."""
    if isinstance(parent, Binary) and parent.op in "+-":
        return parent.left if position else parent.right
    return None


def _head(term: Node) -> Expr | None:
    """The function of which a term is a value, a sum of values or an expected value."""
    if isinstance(term, Big):
        return _head(term.body)
    if isinstance(term, Chance):
        return _head(term.args[0])
    return term.function if isinstance(term, At) else None
