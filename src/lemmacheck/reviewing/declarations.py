"""The sorts of the letters at a step: as last declared, unless the formulas round it show that the letter has
been put to another use; and otherwise as those formulas use them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache

from lemmacheck.formula import tree
from lemmacheck.formula.sorts import Kind, Sorts, Symbol, infer, symbol
from lemmacheck.formula.tree import Expr, Has, Prop, free_variables
from lemmacheck.reviewing import shapes
from lemmacheck.reviewing.scope import Fact, Lasts
from lemmacheck.reviewing.sites import Site

#: Sorts are inferred from this many neighbouring formulas of a proof, or of the text, at a time.
_STRETCH = {"proof": 40, "statement": 40, "text": 12}
_MOST_WITNESSES = 5
_RECENT = 8  # facts


class _Stretch:
    def __init__(self) -> None:
        self.props: list[Prop] = []
        self._fits: dict[Prop, bool] = {}

    @cached_property
    def sorts(self) -> Sorts:
        return infer(self.props)

    @cached_property
    def called(self) -> set[str]:
        """The letters that are used as functions here."""
        return {key.name for key, sort in self.sorts.symbols.items() if sort.kind == "function"}

    def fits(self, declaration: Prop) -> bool:
        """Whether the formulas here make as much sense with it as without."""
        if any(
            kind == "function" and key.name not in self.called for key, kind in _declared_kinds(declaration)
        ):
            return False
        if self._agrees(declaration):
            return True
        if declaration not in self._fits:
            letters = _letters(declaration)
            using = [prop for prop in self.props if letters.intersection(free_variables(prop))]
            using = sorted(using, key=shapes.size)[-_MOST_WITNESSES:]
            self._fits[declaration] = len(infer([declaration, *using]).clashes) <= len(infer(using).clashes)
        return self._fits[declaration]

    def _agrees(self, declaration: Prop) -> bool:
        known = self.sorts.symbols
        declared = _declared_kinds(declaration)
        return all(key not in known or known[key].kind == kind for key, kind in declared)


@lru_cache(maxsize=4096)
def _declared_kinds(declaration: Prop) -> list[tuple[Symbol, Kind]]:
    return [(key, sort.kind) for key, sort in infer([declaration]).symbols.items()]


class Declarations:
    def __init__(self, sites: list[Site]) -> None:
        self._stretches: dict[str, _Stretch] = {}
        passages: dict[int, _Stretch] = defaultdict(_Stretch)
        for site in sites:
            if len(passages[site.passage].props) >= _STRETCH[site.where]:
                passages[site.passage] = _Stretch()
            if site.read.prop:
                passages[site.passage].props.append(site.read.prop)
            self._stretches[site.id] = passages[site.passage]

    def at(self, site: Site, props: list[Prop]) -> tuple[Prop, ...]:
        """For the letters of these formulas, the first of which is the step."""
        names = set(free_variables(*props))
        numbers = _numbers(props[0])
        stretch = self._stretches[site.id]
        in_scope = [fact for fact in site.scope.facts if names & fact.declares]
        written = set().union(*map(shapes.symbols, props))

        def applies(declaration: Prop) -> bool:
            return _can_apply(declaration, written, numbers) and stretch.fits(declaration)

        found = [fact.prop for fact in reversed(in_scope) if _is_firm(fact, site) or applies(fact.prop)]
        declared = set().union(*map(_letters, found))
        found += [prop for prop in site.sorts if (names - declared) & _letters(prop) and applies(prop)]
        declared = set().union(*map(_letters, found))
        return tuple(dict.fromkeys([*found, *_by_use(props[0], stretch, declared)]))


def _is_firm(fact: Fact, site: Site) -> bool:
    """The notes are obeyed, and so is a statement about its own letters, and what has just been said."""
    if fact.lasts is not Lasts.PAPER and fact in site.scope.facts[-_RECENT:]:
        return True
    return fact.use.name == "the notes" or site.scope.introduced.issuperset(fact.declares)


def _can_apply(declaration: Prop, written: set[tuple[str, int]], numbers: set[str]) -> bool:
    """`T_{ij}` says nothing of a plain `T`, and the limit of a sum is no matrix, whatever T once was."""
    for name, indices in map(shapes.symbol, shapes.subjects(declaration)):
        if indices and not any(name == other and count for other, count in written):
            return False
        if name in numbers and any(kind != "scalar" for _, kind in _declared_kinds(declaration)):
            return False
    return True


def _numbers(step: Prop) -> set[str]:
    """The letters that are limits of its sums."""
    limits = (
        limit for part in tree.walk(step) if isinstance(part, tree.Big) for limit in (part.lower, part.upper)
    )
    return {limit.name for limit in limits if isinstance(limit, tree.Var)}


def _letters(declaration: Prop) -> set[str]:
    return {shapes.letter(subject) for subject in shapes.subjects(declaration)}


def _by_use(step: Prop, stretch: _Stretch, declared: set[str]) -> Iterator[Prop]:
    free = free_variables(step)
    for part in dict.fromkeys(part for part in tree.walk(step) if isinstance(part, Expr)):
        key = symbol(part)
        if key is None or key.name not in free or key not in stretch.sorts.symbols:
            continue
        kind = stretch.sorts.symbols[key].kind
        if kind in ("vector", "matrix") and key.name not in declared:
            yield Has("vector" if kind == "vector" else "matrix", (part,))
        if key in stretch.sorts.surely_random:
            yield Has("random", (part,))
