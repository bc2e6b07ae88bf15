"""What is known at a line: facts, each of which lasts to the end of its case, proof, section or paper.

A scope is immutable, so a step keeps the one in which it stands, and a deferred proof takes up that of its
statement. Forgetting a fact too early only leaves a step open. Keeping one too long could prove a wrong step,
so every doubt is settled by forgetting.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

from lemmacheck.formula.tree import At, Compare, Expr, Index, Prop, Var, free_variables
from lemmacheck.reviewing import shapes
from lemmacheck.reviewing.qualifiers import Qualifier
from lemmacheck.reviewing.results import Use
from lemmacheck.reviewing.symbols import is_declaration

#: The oldest facts are forgotten beyond these, so that a step costs the same in a book as in a paper.
MOST_LOCAL, MOST_LASTING, MOST_CAUTIONS = 150, 300, 40


class Lasts(IntEnum):
    PARAGRAPH = 0
    PASSAGE = 1  # a proof, a statement, or the text of a section
    PAPER = 2


@dataclass(frozen=True, eq=False)
class Fact:
    """`caveat` is what must be assumed to use it here. `defines` is the symbol, if it is a definition.

    `claims` are the ids of the steps that assert it: it is no fact if one of them is a slip.
    """

    prop: Prop
    use: Use
    assumed: bool  # a hypothesis or a definition, and not an earlier claim
    lasts: Lasts = Lasts.PASSAGE
    defines: Expr | None = None
    caveat: str = ""
    claims: tuple[str, ...] = ()
    fixed: frozenset[str] = frozenset()  # the letters that stood for one particular value when it was said
    qualifier: Qualifier | None = None

    @cached_property
    def features(self) -> frozenset[str]:
        return shapes.features(self.prop) - shapes.bound_names(self.prop)

    @cached_property
    def features_of_sides(self) -> list[frozenset[str]]:
        sides = shapes.sides(shapes.core(self.prop))
        return [shapes.features(side) for side in sides if shapes.size(side) > 2]

    @cached_property
    def declares(self) -> frozenset[str]:
        """The letters whose sort it gives, if that is all that it does."""
        subjects = shapes.subjects(self.prop) if is_declaration(self.prop) else ()
        return frozenset(map(shapes.letter, subjects))

    @cached_property
    def size(self) -> int:
        return shapes.size(self.prop)

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(free_variables(self.prop))

    @cached_property
    def about(self) -> frozenset[str]:
        """The names of which it no longer holds once they are given a new meaning."""
        if self.defines is not None:
            return frozenset([shapes.letter(self.defines)])
        return self.names


@dataclass(frozen=True)
class Scope:
    facts: tuple[Fact, ...] = ()
    particular: frozenset[str] = frozenset()  # chosen in words, so what holds of them need not hold of all
    introduced: frozenset[str] = frozenset()  # in this statement or proof, with all that is assumed of them
    cautions: tuple[Fact, ...] = ()  # conditions that may still be meant: no counterexample may break them
    understood: bool = False  # every hypothesis of this statement or proof was read

    def with_facts(self, facts: Iterable[Fact]) -> Scope:
        known = (*self.facts, *facts)
        if len(known) > MOST_LOCAL + MOST_LASTING:
            lasting = [fact for fact in known if fact.lasts is Lasts.PAPER][-MOST_LASTING + 20 :]
            local = [fact for fact in known if fact.lasts is not Lasts.PAPER][-MOST_LOCAL:]
            kept = {*lasting, *local}
            known = tuple(fact for fact in known if fact in kept)
        return replace(self, facts=known)

    def keeping(self, keep: Callable[[Fact], bool]) -> Scope:
        return replace(self, facts=tuple(filter(keep, self.facts)))

    def rebinding(self, symbols: Collection[Expr]) -> Scope:
        """The scope in which these symbols are arbitrary again, as after "let x be any point"."""
        names = {symbol.name for symbol in symbols if isinstance(symbol, Var)}
        if not names:
            return self
        scope = self.keeping(lambda fact: _is_family(fact) or names.isdisjoint(fact.about))
        return replace(scope, particular=self.particular - names)

    @cached_property
    def fixed(self) -> frozenset[str]:
        """The letters that stand for one particular value."""
        return self.particular | self.defined

    @cached_property
    def defined(self) -> frozenset[str]:
        return frozenset(fact.defines.name for fact in self.facts if isinstance(fact.defines, Var))

    def redefining(self, new: Fact, other_cases: Collection[Fact] = ()) -> Scope:
        """If it is a definition: the scope without an earlier one, and without what was derived from that."""
        if (symbol := new.defines) is None:
            return self
        earlier = [fact for fact in self.facts if fact not in other_cases and _is_replaced(fact, new)]
        if not earlier:
            return self
        names = {shapes.letter(symbol)}.union(*(fact.about for fact in earlier if fact.defines))
        since = set(self.facts[self.facts.index(earlier[-1]) :]) if earlier[-1].lasts < Lasts.PAPER else set()

        def is_void(fact: Fact) -> bool:
            if fact.assumed:
                return isinstance(symbol, Var) and fact in since and symbol.name in fact.names
            return fact in since or not names.isdisjoint(fact.names)

        return self.keeping(lambda fact: fact not in earlier and not is_void(fact))

    def defines(self, symbol: Expr) -> bool:
        wanted = shapes.signature(symbol)
        return any(f.defines is not None and shapes.signature(f.defines) == wanted for f in self.facts)

    def knows(self, name: str) -> bool:
        return any(name in fact.names for fact in self.facts)

    def ranges(self, name: str) -> bool:
        """Whether something is assumed of the letter itself, and not just of what it indexes."""
        assumed = (fact for fact in self.facts if fact.assumed and name in fact.names)
        return any(Var(name) in shapes.subjects(fact.prop) for fact in assumed)

    def cautious(self, facts: Iterable[Fact]) -> Scope:
        """A value that was only tried, as in "at x = 0", is not one that may still be meant."""
        facts = [fact for fact in facts if not shapes.is_a_value(fact.prop)]
        return replace(self, cautions=(*self.cautions, *facts)[-MOST_CAUTIONS:])


def _is_family(fact: Fact) -> bool:
    """ "Let x be a point" says nothing of the iterates `x_t`."""
    symbol = fact.defines
    return isinstance(symbol.function if isinstance(symbol, At) else symbol, Index)


def _is_replaced(fact: Fact, new: Fact) -> bool:
    """By another definition of its symbol, or by one that turns it round: a from b, and now b from a."""
    symbol, prop = new.defines, new.prop
    assert symbol is not None
    if isinstance(fact.defines, Var) and isinstance(symbol, Var) and fact.defines != symbol:
        return fact.defines.name in new.names and symbol.name in fact.names
    if fact.defines is not None:
        return shapes.signature(fact.defines) == shapes.signature(symbol) and shapes.core(fact.prop) != prop
    is_value = isinstance(fact.prop, Compare) and fact.prop.op == "=" and fact.prop.left == symbol
    return is_value and fact.prop != prop
