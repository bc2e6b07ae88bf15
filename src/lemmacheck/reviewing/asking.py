"""Putting a step, with what is known at it, as a question."""

from collections.abc import Collection

from lemmacheck.formula import tree
from lemmacheck.formula.tree import Prop, Var, free_variables
from lemmacheck.reviewing import shapes
from lemmacheck.reviewing.declarations import Declarations
from lemmacheck.reviewing.facts import Library
from lemmacheck.reviewing.question import Question
from lemmacheck.reviewing.scope import Fact
from lemmacheck.reviewing.sites import Site
from lemmacheck.reviewing.walk import Walked


class Asker:
    def __init__(self, walked: Walked) -> None:
        self.sites = {site.id: site for site in walked.paper.sites}
        self._library = Library(walked)
        self._declarations = Declarations(walked.paper.sites)

    def question(self, site: Site, slips: Collection[str]) -> tuple[Question, list[Fact]]:
        facts = self._library.facts(site, slips)
        readings = [reading.node for reading in site.read.readings if isinstance(reading.node, Prop)]
        hidden = _hidden_dependence(site)
        props = [fact.prop for fact in facts]
        question = Question(
            readings=tuple(_explicit(reading, hidden) for reading in readings),
            facts=tuple(_explicit(prop, hidden) for prop in props),
            sorts=self._declarations.at(site, [readings[0], *props]),
            positive=tuple(name for name in free_variables(readings[0], *props) if name in site.positive),
            cautions=_cautions(site),
            literal=not site.loose,
            understood=site.where == "statement" and site.scope.understood,
            own=tuple(sorted(site.scope.introduced)),
            displayed=site.display,
            direction=site.direction,
            chained=site.chained and site.display,
            strange=site.strange,
        )
        return question, facts


def _hidden_dependence(site: Site) -> dict[str, tuple[str, ...]]:
    """The letters, such as z after "put z = x_t + 1", that depend on a variable which the step binds."""
    assert site.read.prop is not None
    found = {}
    for binder in tree.walk(site.read.prop):
        for fact in site.scope.facts if shapes.binds(binder) else ():
            bound = tuple(name for name in shapes.binds(binder) if name in fact.names)
            if isinstance(fact.defines, Var) and bound and fact.defines.name in free_variables(binder):
                found[fact.defines.name] = bound
    return found


def _explicit(prop: Prop, hidden: dict[str, tuple[str, ...]]) -> Prop:
    """With z written as z_t, so that it is not taken for a constant of the sum over t."""

    def marked(node: tree.Node) -> tree.Node:
        if isinstance(node, Var) and node.name in hidden:
            return tree.Index(node, tuple(map(Var, hidden[node.name])))
        return tree.map_children(node, marked)

    return tree.map_children(prop, marked) if hidden else prop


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
