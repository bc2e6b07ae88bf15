"""Putting a step, with what is known at it, as a question."""

import re
from collections.abc import Collection, Iterator

from lemmacheck.formula.sorts import infer
from lemmacheck.formula.tree import Chance, Compare, Has, Prop, Var, free_variables
from lemmacheck.reviewing import shapes
from lemmacheck.reviewing.declarations import Declarations
from lemmacheck.reviewing.facts import Library
from lemmacheck.reviewing.meanings import Meanings
from lemmacheck.reviewing.question import Question
from lemmacheck.reviewing.scope import Fact, Lasts
from lemmacheck.reviewing.sites import Site
from lemmacheck.reviewing.walk import Walked

#: Reasons for which two sides can be equal although they differ in one token.
_UNUSUAL_REASON = re.compile(
    r"symmetr|orthogonal|indicator|idempot|projection|binary|rademacher|same (?:law|distribution)"
    r"|equating|comparing|balancing",
    re.IGNORECASE,
)


class Asker:
    def __init__(self, walked: Walked) -> None:
        self.sites = {site.id: site for site in walked.paper.sites}
        self._library = Library(walked)
        self._declarations = Declarations(walked.paper.sites)

    def question(self, site: Site, slips: Collection[str]) -> tuple[Question, list[Fact]]:
        facts = self._library.facts(site, slips)
        readings = [reading.node for reading in site.read.readings if isinstance(reading.node, Prop)]
        props = [fact.prop for fact in facts]
        sorts = self._declarations.at(site, [readings[0], *props])
        sorts += tuple(_random_by_definition(readings[0], facts, sorts))
        meanings = Meanings(site, [readings[0], *props], sorts)
        question = Question(
            readings=tuple(map(meanings.of, readings)),
            facts=tuple(map(meanings.of, props)),
            sorts=sorts,
            positive=tuple(name for name in free_variables(readings[0], *props) if name in site.positive),
            cautions=_cautions(site),
            values=_values(facts),
            literal=not site.loose and site.usage.special.isdisjoint(free_variables(readings[0])),
            understood=site.where == "statement" and site.scope.understood,
            own=tuple(sorted(site.scope.introduced)),
            displayed=site.display,
            direction=site.direction,
            chained=site.chained and site.display and not _UNUSUAL_REASON.search(site.words),
            strange=site.strange,
        )
        return question, facts


def _random_by_definition(step: Prop, facts: list[Fact], sorts: tuple[Prop, ...]) -> Iterator[Prop]:
    """A step size that is computed from random gradients cannot be assumed to be no random variable."""
    if not shapes.holds(step, Chance):
        return
    known = infer([step, *sorts])
    for fact in facts:
        sides = shapes.sides(shapes.core(fact.prop))
        if fact.defines is not None and sides and known.is_random(sides[1]):
            yield Has("random", (fact.defines,))


def _values(facts: list[Fact]) -> tuple[Compare, ...]:
    own = (fact.prop for fact in facts if isinstance(fact.defines, Var) and fact.lasts is not Lasts.PAPER)
    return tuple(prop for prop in own if isinstance(prop, Compare))


def _cautions(site: Site) -> tuple[Prop, ...]:
    """All that is or was assumed of the step's letters, and of the letters that this brings in."""
    assert site.read.prop is not None
    assumed = [
        *site.scope.cautions,
        *(fact for fact in site.scope.facts if fact.assumed and not fact.declares),
    ]
    names = set(free_variables(site.read.prop))
    found: list[Fact] = []
    for _ in range(2):
        found += [fact for fact in assumed if fact not in found and not names.isdisjoint(fact.names)]
        names = names.union(*(fact.names for fact in found))
    return tuple(dict.fromkeys(fact.prop for fact in found))
