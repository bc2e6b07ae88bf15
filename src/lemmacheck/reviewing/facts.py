"""Choosing, from all that is known at a step, the facts that its proof may use.

Leaving a fact out only leaves the step open. What must never come in is a statement in its own proof, a
result whose proof rests on this one, or a slip.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from lemmacheck.formula import tree
from lemmacheck.formula.tree import At, Compare, Expr, Has, Prop, Quantified, free_variables
from lemmacheck.reviewing import shapes
from lemmacheck.reviewing.scope import Fact, Lasts, Scope
from lemmacheck.reviewing.sites import Site
from lemmacheck.reviewing.symbols import is_declaration
from lemmacheck.reviewing.walk import Result, Walked

MOST_DEFINITIONS, MOST_CITED, MOST_CONDITIONS, MOST_RELATIONS, MOST_RESULTS = 6, 6, 12, 6, 2
_RECENT_RESULTS = 30


class Library:
    """The facts of a whole paper, by label and by statement."""

    def __init__(self, walked: Walked) -> None:
        self._labelled = walked.paper.labelled
        self._sites = {site.id: site for site in walked.paper.sites}
        self._position = {site.id: position for position, site in enumerate(walked.paper.sites)}
        self._results = walked.results
        self._named = {
            label: result for result in walked.results.values() for label in result.statement.labels
        }
        self._general = {name: list(_general_forms(result)) for name, result in walked.results.items()}
        self._cites: dict[str, set[str]] = defaultdict(set)
        for statement, labels in walked.paper.cited.items():
            self._cites[statement].update(self._owners(labels))

    def _owners(self, labels: Collection[str]) -> Iterator[str]:
        for label in labels:
            if label in self._named:
                yield self._named[label].statement.id
            for fact in self._labelled.get(label, ()):
                site = self._sites.get(fact.use.step)
                if site and site.statement:
                    yield site.statement

    def _rests_on(self, first: str, second: str | None) -> bool:
        """Whether the proof of one statement cites another, perhaps through others."""
        seen, pending = {first}, [first]
        while pending:
            new = self._cites[pending.pop()] - seen
            seen |= new
            pending += new
        return second in seen

    def facts(self, site: Site, slips: Collection[str] = ()) -> list[Fact]:
        """The most useful first."""
        step = site.read.prop
        assert step is not None
        known = [fact for fact in reversed(site.scope.facts) if not fact.declares]
        cited = list(self._cited(site))
        results = list(self._earlier_results(site))
        known, cited, results = (
            [f for f in facts if f.use.step not in slips and not any(c in slips for c in f.claims)]
            for facts in (known, cited, results)
        )
        if shapes.holds(step, tree.Chance):
            known, cited, results = (list(filter(_holds_surely, facts)) for facts in (known, cited, results))
        definitions = _definitions(step, known)
        about = shapes.features(step).union(*(fact.features for fact in definitions[:3]))
        relations = [
            fact
            for fact in known
            if fact.size > shapes.SMALL and fact.defines is None and not _leads_up(fact, site)
        ]
        chosen = [
            *_closest(cited, step, about, MOST_CITED, least=0.01),
            *definitions,
            *_closest(relations, step, about, MOST_RELATIONS, least=0.5),
        ]
        chosen += _closest(results, step, about, MOST_RESULTS, least=0.6)
        chosen += _conditions(step, chosen, known)
        distinct = {fact.prop: fact for fact in reversed(chosen)}
        return [_for_all_indices(fact, site) for fact in reversed(distinct.values())]

    def _cited(self, site: Site) -> Iterator[Fact]:
        for label in dict.fromkeys(site.cited):
            result = self._named.get(label)
            if result and not self._rests_on(result.statement.id, site.statement):
                yield from _as_cited(result)
                yield from _as_patterns(_as_cited(result), result.scope)
                yield from self._general[result.statement.id]
            for fact in self._labelled.get(label, ()):
                source = self._sites[fact.use.step]
                if fact in site.scope.facts:
                    yield fact
                elif self._may_use(source, fact, site):
                    yield replace(fact, caveat=f"{fact.use.name} applies here")
                else:
                    continue
                if source.passage != site.passage:
                    yield from _as_patterns([fact], source.scope)

    def _may_use(self, source: Site, fact: Fact, site: Site) -> bool:
        """Whether a cited formula that is not in scope can be taken as known."""
        earlier = self._position[source.id] < self._position[site.id]
        if source.statement is None or source.statement == site.statement:
            own_claim = source.where == "statement" and not fact.assumed
            announced = source.where == "text" and site.where != "text" and not fact.assumed
            return earlier and not own_claim and not (announced and self._announces(source, site))
        return not self._rests_on(source.statement, site.statement) and (
            earlier or source.where == "statement"
        )

    def _announces(self, source: Site, site: Site) -> bool:
        """Whether the text's formula is what this proof is to show: it has no statement, or that one."""
        result = self._results.get(site.statement or "")
        return result is None or any(shapes.core(claim.prop) == source.read.prop for claim in result.claims)

    def _earlier_results(self, site: Site) -> Iterator[Fact]:
        """Those stated before this statement, so that no two can rest on each other."""
        own = self._results.get(site.statement or "")
        if site.where != "proof" or own is None:
            return
        earlier = [result for result in self._results.values() if result.position < own.position]
        restated = {shapes.core(claim.prop) for claim in own.claims}
        for result in earlier[-_RECENT_RESULTS:]:
            if result.scope.understood and not self._rests_on(result.statement.id, site.statement):
                general = self._general[result.statement.id]
                yield from (fact for fact in general if shapes.core(fact.prop) not in restated)


def _holds_surely(fact: Fact) -> bool:
    """What holds only on an event cannot be taken under an expectation."""
    return not (fact.qualifier and fact.qualifier.of_chance) or shapes.holds(fact.prop, tree.Chance)


def _leads_up(fact: Fact, site: Site) -> bool:
    """Whether it is an earlier link of the step's own chain, whose work is done."""
    return bool(fact.claims) and fact.claims[-1] in site.earlier_links


def _as_cited(result: Result) -> Iterator[Fact]:
    """Its claims in its own letters. That its hypotheses hold is the author's word."""
    name = result.statement.name
    for fact in result.claims:
        yield replace(fact, use=replace(fact.use, name=name), caveat=f"{name} applies here")


def _as_patterns(facts: Iterable[Fact], scope: Scope) -> Iterator[Fact]:
    """A cited formula such as Stirling's is used with other letters for those that it has on both sides.

    A letter that has a definition keeps its meaning.
    """
    for fact in facts:
        sides = [shapes.variables(side) for side in shapes.sides(fact.prop)]
        names = sorted(sides[0] & sides[1] - scope.defined) if sides else []
        if names and fact.defines is None:
            caveat = f"{fact.use.name} applies here, with other values for {', '.join(names)}"
            yield replace(fact, prop=shapes.under(fact.prop, tuple(names), ()), caveat=caveat)


def _general_forms(result: Result) -> Iterator[Fact]:
    """Its claims for all values of the letters that it introduces, under its hypotheses."""
    name = result.statement.name
    hypotheses = tuple(fact.prop for fact in result.hypotheses if not is_declaration(fact.prop))
    caveat = "" if result.scope.understood else f"the hypotheses that {name} gives in words hold here"
    for fact in result.claims:
        functions = {
            shapes.letter(part) for part in tree.walk(fact.prop) if isinstance(part, At | tree.Index)
        }
        names = tuple(sorted((result.scope.introduced & fact.names) - functions))
        if names or isinstance(fact.prop, Quantified):
            general = shapes.under(fact.prop, names, hypotheses)
            yield replace(fact, prop=general, use=replace(fact.use, name=name), caveat=caveat)


def _definitions(step: Prop, known: list[Fact]) -> list[Fact]:
    """Those of the step's symbols, and of the symbols in them."""
    found: list[Fact] = []
    wanted = shapes.symbols(step)
    latest = list(_latest(known))
    for _ in range(3):
        new = [fact for fact in latest if fact not in found and _defines_one_of(fact, wanted)]
        found += new
        wanted = wanted.union(*(shapes.symbols(fact.prop) for fact in new))
    return found[:MOST_DEFINITIONS]


def _latest(known: list[Fact]) -> Iterator[Fact]:
    """The definitions that nothing newer overrules. A proof's own `y_{s+1} = ...` does, whatever its role."""
    overruled = set()
    for fact in known:
        symbol = fact.defines or shapes.defined(fact.prop)
        if symbol is None or (fact.lasts is Lasts.PAPER and shapes.signature(symbol) in overruled):
            continue
        if fact.assumed:
            overruled.add(shapes.signature(symbol))
        yield fact


def _defines_one_of(fact: Fact, symbols: set[tuple[str, int]]) -> bool:
    """`x_t` is not `x`. But a vector `x` of this argument gives its coordinates."""
    if fact.defines is None:
        return False
    name, indices = shapes.symbol(fact.defines)
    has_coordinates = not indices and fact.lasts is not Lasts.PAPER
    return (name, indices) in symbols or (has_coordinates and any(name == other for other, _ in symbols))


def _closest(facts: list[Fact], step: Prop, about: frozenset[str], most: int, least: float) -> list[Fact]:
    """Those that share most of what they speak of with the step. Ties go to the latest."""
    own = shapes.features(step)

    def closeness(fact: Fact) -> float:
        best_side = max((_share(side, own) for side in fact.features_of_sides), default=0)
        return (_share(fact.features, about) + best_side) / 2 + (
            0.3 if isinstance(fact.prop, Quantified) else 0
        )

    scored = [(closeness(fact), fact) for fact in facts if not about.isdisjoint(fact.features) or least < 0.1]
    scored.sort(key=lambda pair: -pair[0])
    return [fact for score, fact in scored[:most] if score >= least]


def _share(part: frozenset[str], whole: frozenset[str]) -> float:
    return len(part & whole) / len(part) if part else 0


def _conditions(step: Prop, chosen: list[Fact], known: list[Fact]) -> list[Fact]:
    """Small facts, such as signs, ranges and properties, about the letters in play."""
    own = set(free_variables(step)) | shapes.bound_names(step)
    in_play = own.union(*(fact.names for fact in chosen))
    small = [
        fact for fact in known if fact.size <= shapes.SMALL and fact.defines is None and fact.names & in_play
    ]
    small.sort(key=lambda fact: (own.isdisjoint(fact.names), len(fact.names - in_play)))
    return small[:MOST_CONDITIONS]


def _for_all_indices(fact: Fact, site: Site) -> Fact:
    """A definition holds for all values of its indices and arguments, and so does what was shown of an
    arbitrary index, where the step sums over it."""
    if isinstance(fact.prop, Has) or site.read.prop is None:
        return fact
    if fact.defines is not None:
        parameters = _parameters(fact.defines, shapes.core(fact.prop)) & fact.names
        return replace(fact, prop=_with_ranges(fact, parameters - fact.fixed, site))
    indices = shapes.index_names(fact.prop) & fact.names
    wanted = indices & shapes.bound_names(site.read.prop) - fact.fixed
    if not wanted:
        return fact
    caveat = f"{fact.use.name} holds for every {', '.join(sorted(wanted))}"
    return replace(fact, prop=_with_ranges(fact, wanted, site), caveat=fact.caveat or caveat)


def _parameters(symbol: Expr, definition: Prop) -> set[str]:
    """Its indices, and the arguments on which it depends: `f(y) = 3` is about one point y."""
    body = {name for side in shapes.sides(definition)[1:] for name in free_variables(side)}
    return set(free_variables(*shapes.slots(symbol))) & (body | shapes.index_names(symbol))


def _with_ranges(fact: Fact, names: set[str], site: Site) -> Prop:
    """For all values of the names that meet what had been assumed of them."""
    if not names:
        return fact.prop
    before = site.scope.facts[: site.scope.facts.index(fact)] if fact in site.scope.facts else ()
    ranges = [
        other.prop
        for other in before
        if other.assumed
        and isinstance(other.prop, Compare)
        and not names.isdisjoint(shapes.stems(other.prop))
        if other.defines is None and fact.defines is None
    ]
    return shapes.under(fact.prop, tuple(sorted(names)), tuple(ranges))
