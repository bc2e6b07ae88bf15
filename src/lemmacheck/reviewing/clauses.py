"""A sentence taken apart: its formulas with their roles, and which conditions govern which claims."""

import re
from bisect import bisect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from lemmacheck.formula.tree import Expr, Node, Operator, Prop, Var, free_variables
from lemmacheck.reviewing import shapes, turns
from lemmacheck.reviewing.roles import Role
from lemmacheck.reviewing.sentences import Mention, Sentence
from lemmacheck.reviewing.sites import Site

_GIVES_REASON = re.compile(
    r"\b(?:since|because|as|use[ds]?|using|from|by|due to|facts?|recall(?:ing)?|not(?:e|ing))\b",
    re.IGNORECASE,
)
_CONCLUDES = re.compile(
    r"\b(?:then|hence|thus|therefore|so|implies|gives|yields|get|obtain)\b", re.IGNORECASE
)
PASSING = (Role.CONDITION, Role.RANGE)


@dataclass(eq=False)
class Clause:
    """One formula of a sentence. `node` is its tree, if all of it was read."""

    mention: Mention
    sites: list[Site]
    node: Node | None
    role: Role = Role.CLAIM
    described: list[Prop] = field(default_factory=list)  # what the words next to it say of its symbols
    caveat: str = ""  # what must be assumed to use that

    @property
    def props(self) -> list[Prop]:
        return [*(site.read.prop for site in self.sites if site.read.prop), *self.described]

    @property
    def subjects(self) -> list[Expr]:
        """The symbols that it names or restricts."""
        if self.node is None or isinstance(self.node, Prop):
            return shapes.subjects(self.node) if self.node else []
        is_list = isinstance(self.node, Operator) and self.node.name in ("tuple", "listed")
        named = self.node.args if isinstance(self.node, Operator) and is_list else (self.node,)
        return list(named) if all(map(shapes.letter, named)) else []

    @property
    def restricts(self) -> bool:
        """Whether it only says where a variable lies."""
        return bool(self.sites) and bool(self.subjects)

    def is_the_range_of(self, before: "Clause", sentence: Sentence) -> bool:
        """As the second formula of `e^x <= 1 + 2x, 0 <= x <= 1` is."""
        if not self.restricts or before.restricts or not before.sites or before.node is None:
            return False
        if any(link.relation == "=" for link in self.mention.formula.links):
            return False
        gap = sentence.text[before.mention.at + 1 : self.mention.at]
        letters = set(map(shapes.letter, self.subjects))
        return not gap.strip(" ,(") and letters <= set(free_variables(before.node))

    @property
    def is_calculation(self) -> bool:
        """Whether it is a displayed chain that works something out, whatever the words before it."""
        if not self.mention.display or len(self.sites) < 2 or self.restricts:
            return False
        equations = sum(site.link.relation == "=" for site in self.sites)
        if self.role in (Role.GOAL, Role.SUPPOSED, Role.EXISTS, Role.CONDITION):
            return len(self.sites) > 2 and 0 < equations < len(self.sites)
        sides = shapes.sides(self.sites[0].read.prop) if self.sites[0].read.prop else ()
        return equations > 0 or len(self.sites) > 2 or all(shapes.size(side) > 6 for side in sides)

    @property
    def asserts(self) -> bool:
        """Whether conditions of the sentence can govern it."""
        if self.role is Role.CLAIM:
            return bool(self.sites)
        return self.role not in PASSING and self.node is not None and shapes.defined(self.node) is not None


@dataclass
class Group:
    """Formulas that hold under the same conditions."""

    conditions: list[Clause] = field(default_factory=list)
    members: list[Clause] = field(default_factory=list)

    @property
    def ranged(self) -> list[Var]:
        """The variables for all of which they hold."""
        ranges = (clause for clause in self.conditions if clause.role is Role.RANGE)
        return [subject for clause in ranges for subject in clause.subjects if isinstance(subject, Var)]


def groups(sentence: Sentence, clauses: list[Clause]) -> list[Group]:
    """In "(i) if a then X; (ii) Y", each item has its own conditions, and those that come before them all."""
    marks = [mark.start() for mark in turns.ITEM.finditer(sentence.text) if not mark["cited"]]
    opening, *items = (
        [clause for clause in clauses if bisect(marks, clause.mention.at) == number]
        for number in range(len(marks) + 1)
    )
    if sum(any(clause.asserts for clause in item) for item in items) < 2 or _has_one_trailing_condition(
        items
    ):
        return _by_conditions(clauses)
    found = _by_conditions(opening)
    shared = [clause for clause in opening if clause.role in PASSING]
    for item in items:
        found += [Group([*shared, *group.conditions], group.members) for group in _by_conditions(item)]
    return found


def _has_one_trailing_condition(items: list[list[Clause]]) -> bool:
    """As "(i) X and (ii) Y whenever a" has, which may be meant for all its items."""
    clauses = [clause for item in items for clause in item]
    last_claim = max(position for position, clause in enumerate(clauses) if clause.asserts)
    return _has_condition(clauses[last_claim:]) and not _has_condition(clauses[:last_claim])


def _by_conditions(clauses: list[Clause]) -> list[Group]:
    """ "If a then X, and if b then Y" and "X if a, and Y if b" are two groups each.

    A range of a variable that is given only once holds for the whole sentence.
    """
    found = [Group()]
    leading = next(
        (c.role in PASSING for c in clauses if c.sites and (c.asserts or c.role in PASSING)), False
    )
    for position, clause in enumerate(clauses):
        group = found[-1]
        has_claim = any(member.asserts for member in group.members)
        if clause.role in PASSING:
            claim_follows = any(later.asserts and later.role is Role.CLAIM for later in clauses[position:])
            if leading and has_claim and claim_follows and _replaces(clause, group):
                found.append(Group())
            found[-1].conditions.append(clause)
            continue
        if (
            not leading
            and has_claim
            and clause.asserts
            and _governs(group)
            and _has_condition(clauses[position:])
        ):
            found.append(Group())
        found[-1].members.append(clause)
    ranges = [clause for clause in clauses if clause.role is Role.RANGE]
    for clause in ranges:
        if sum(bool(set(other.subjects) & set(clause.subjects)) for other in ranges) == 1:
            for group in found:
                group.conditions += [] if clause in group.conditions else [clause]
    return found


def _governs(group: Group) -> bool:
    return any(condition.sites for condition in group.conditions)


def _has_condition(clauses: list[Clause]) -> bool:
    return any(clause.role in PASSING and clause.sites for clause in clauses)


def _replaces(clause: Clause, group: Group) -> bool:
    """Whether it is an alternative to a condition of the group, and not a further one."""
    letters = shapes.stems(clause.node) if clause.node and clause.sites else set()
    return any(
        other.node and other.sites and letters & shapes.stems(other.node) for other in group.conditions
    )


def in_order_of_argument(sentence: Sentence, members: list[Clause]) -> Iterator[Clause]:
    """What is given, then the reasons, then the claims: in "X, since Y", X may rest on Y and not Y on X."""
    claims = [clause for clause in members if clause.role is Role.CLAIM and clause.sites]
    yield from (clause for clause in members if clause not in claims)
    is_reason = _reason_test(sentence, claims)
    yield from filter(is_reason, claims)
    yield from (clause for clause in claims if not is_reason(clause))


def _reason_test(sentence: Sentence, claims: list[Clause]) -> Callable[[Clause], bool]:
    def is_reason(clause: Clause) -> bool:
        if clause is claims[0] or clause.mention.display:
            return False
        words = sentence.text[claims[0].mention.at : clause.mention.at]
        reasons = list(_GIVES_REASON.finditer(words))
        return bool(reasons) and not _CONCLUDES.search(words, reasons[-1].end())

    return is_reason
