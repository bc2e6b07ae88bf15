"""Reading a paper in order, as a referee does: which facts pass between its text, statements and proofs."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from lemmacheck.errors import InputError
from lemmacheck.formula.notation import Notation, readings
from lemmacheck.formula.tree import At, Expr, Num, Prop
from lemmacheck.reviewing import shapes, symbols
from lemmacheck.reviewing.formulas import Formulas
from lemmacheck.reviewing.notes import FactNote, Notes
from lemmacheck.reviewing.paper import Paper
from lemmacheck.reviewing.passage import Passage
from lemmacheck.reviewing.results import Use
from lemmacheck.reviewing.roles import Role
from lemmacheck.reviewing.scope import Fact, Lasts, Scope
from lemmacheck.reviewing.sentences import Sentence, Unit, units
from lemmacheck.reviewing.sites import Site
from lemmacheck.tex.outline import Aside, Block, Break, Outline, Proof, Statement

_INHERITED = (Role.INTRODUCED, Role.SUPPOSED, Role.EXISTS, Role.GOAL, Role.EXPLAINED, Role.CONDITION)
_RULES = (Role.INTRODUCED, Role.EXPLAINED, Role.MENTIONED)
_AS_BEFORE = re.compile(
    r"\b(?:(?:assumptions?|conditions|hypothes[ei]s|setting|setup|notations?) (?:as )?(?:of|in|from)|as in)"
    r" (?:\w+\.? ?)?&"
)
_STANDING = re.compile(r"defin|assum|notation|hypothes|condition|convention|setting|model", re.IGNORECASE)
_UNCLAIMED = re.compile(r"conjecture|question|problem|exercise|algorithm", re.IGNORECASE)
_DISCURSIVE = re.compile(r"example|remark|note|observation", re.IGNORECASE)


@dataclass
class Result:
    """A statement, as its proof and later steps see it."""

    statement: Statement
    scope: Scope  # at the start of its proof
    hypotheses: list[Fact]
    claims: list[Fact]
    position: int  # the number of sites before its end


@dataclass
class Walked:
    paper: Paper
    results: dict[str, Result] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)


def walk(outline: Outline, notes: Notes) -> Walked:
    """Every relation of the paper, with its role and its scope."""
    declared = [prop for note in notes.symbols for prop in symbols.noted(_symbol(note.latex), note.is_)]
    paper = Paper(Formulas(outline, declared, notes.log_base))
    paper.symbols.fix(declared)
    walker = _Walker(Walked(paper), notes)
    everywhere = [Fact(prop, Use("the notes"), True, Lasts.PAPER) for prop in declared]
    walker.noted = [*everywhere, *walker.facts_of(note for note in notes.facts if not note.statement)]
    walker.run(Passage(paper, Scope(), "text", None), outline.body)
    for note in walker.unplaced:
        walker.walked.notices.append(
            f"The notes give a fact for {note.statement}, which this source does not have."
        )
    return walker.walked


def _symbol(latex: str) -> Expr:
    try:
        node = readings(latex, Notation())[0].node
    except InputError as error:
        raise InputError(f"the notes' symbol {latex} cannot be read: {error}") from None
    if not isinstance(node, Expr):
        raise InputError(f"the notes' symbol {latex} is a relation; give it as a [[fact]]")
    return node


class _Walker:
    def __init__(self, walked: Walked, notes: Notes) -> None:
        self.walked, self.paper, self.notes = walked, walked.paper, notes
        self.noted: list[Fact] = []
        self.unplaced = [note for note in notes.facts if note.statement]

    def facts_of(self, notes: Iterable[FactNote]) -> list[Fact]:
        facts = []
        for note in notes:
            read = self.paper.formulas.read(note.latex)
            if not isinstance(read.node, Prop):
                raise InputError(
                    f"the notes' fact {note.latex} cannot be read: {read.problem or 'it has no relation'}"
                )
            facts.append(Fact(read.node, Use("the notes", note.latex), True, Lasts.PAPER))
        return facts

    def run(self, passage: Passage, blocks: Sequence[Block]) -> None:
        for unit in units(blocks):
            self._unit(passage, unit)
        passage.mentions.end()

    def _unit(self, passage: Passage, unit: Unit) -> None:
        if isinstance(unit, Sentence):
            missing = [fact for fact in self.noted if fact not in passage.scope.facts]
            passage.scope = passage.scope.with_facts(missing)
            passage.read(unit)
        elif isinstance(unit, Break):
            self._break(passage, unit)
        elif isinstance(unit, Aside):
            self._aside(passage, unit)
        elif isinstance(unit, Statement):
            self._statement(passage, unit)
        else:
            self._proof(passage, unit)

    def _break(self, passage: Passage, unit: Break) -> None:
        passage.end_paragraph()
        if unit.kind == "heading":
            passage.end_case()
        if unit.kind == "heading" and passage.where == "text" and unit.level <= 1:
            passage.scope = Scope(tuple(fact for fact in passage.scope.facts if fact.lasts is Lasts.PAPER))
        if unit.kind == "heading" and passage.where == "text" and unit.level <= 2:
            passage.scope = passage.scope.keeping(lambda fact: fact.assumed)
            passage.mentions.number = self.paper.passages = self.paper.passages + 1
        for title in units(unit.title):
            if isinstance(title, Sentence):
                passage.read_title(title)

    def _aside(self, passage: Passage, aside: Aside) -> None:
        if aside.kind == "list":
            self._list(passage, aside)
            return
        role = {"footnote": passage.mentions.unchecked, "algorithm": Role.INTRODUCED}.get(
            aside.kind, Role.MENTIONED
        )
        first_site = len(self.paper.sites)
        self.run(Passage(self.paper, passage.scope, passage.where, passage.statement, role), aside.body)
        if aside.kind in ("algorithm", "float"):
            sites = [s for s in self.paper.sites[first_site:] if s.display or aside.kind == "algorithm"]
            for rule in _update_rules(sites):
                passage.scope = passage.scope.redefining(rule).with_facts([rule])

    def _list(self, passage: Passage, aside: Aside) -> None:
        """The items take up the sentence that leads to them. In a proof they are often its cases."""
        outer = passage.mentions.leading
        passage.mentions.leading = (
            passage.mentions.trailing if passage.mentions.trailing in _INHERITED else outer
        )
        separate = passage.mentions.leading is Role.CLAIM and not passage.mentions.unchecked
        before = passage.scope
        for unit in units(aside.body):
            if isinstance(unit, Break) and unit.kind == "item" and separate:
                passage.end_item(before)
            self._unit(passage, unit)
        if separate:
            passage.end_item(before)
        passage.mentions.leading = outer

    def _statement(self, outer: Passage, statement: Statement) -> None:
        standing = bool(_STANDING.search(statement.kind))
        unchecked = Role.INTRODUCED if standing else Role.GOAL if _UNCLAIMED.search(statement.kind) else None
        start = self._outer_scope(outer)
        start = replace(start, understood=not _DISCURSIVE.search(statement.kind), introduced=frozenset())
        start = start.with_facts(self._noted_for(statement))
        passage = Passage(self.paper, start, "statement", statement.id, unchecked)
        passage.discursive = bool(_DISCURSIVE.search(statement.kind))
        first_site = len(self.paper.sites)
        passage.scope = passage.scope.with_facts(self._borrowed(statement))
        self.run(passage, statement.body)
        for site in self.paper.sites[first_site:]:
            site.scope = replace(site.scope, understood=passage.scope.understood)
        hypotheses = [fact for fact in passage.scope.facts if fact.assumed and fact not in start.facts]
        if standing:
            for fact in hypotheses:
                outer.scope = outer.scope.redefining(fact)
            outer.scope = outer.scope.with_facts(_standing(statement, hypotheses))
        if statement.id not in self.walked.results:
            scope = _for_proof(passage, start)
            claims = hypotheses if standing else passage.claims
            result = Result(statement, scope, [] if standing else hypotheses, claims, len(self.paper.sites))
            self.walked.results[statement.id] = result

    def _borrowed(self, statement: Statement) -> list[Fact]:
        """The hypotheses that a statement takes over with "under the assumptions of Theorem 1"."""
        first = next((unit for unit in units(statement.body) if isinstance(unit, Sentence)), None)
        if first is None or not first.labels or not _AS_BEFORE.search(first.text):
            return []
        if re.search(r"\b(?:but|except|without)\b", first.text):
            return []
        lenders = [r for r in self.walked.results.values() if first.labels[0] in r.statement.labels]
        return [
            replace(fact, caveat=fact.caveat or f"this hypothesis of {result.statement.name} is meant")
            for result in lenders
            for fact in result.hypotheses
            if fact in result.scope.facts
        ]

    def _outer_scope(self, outer: Passage) -> Scope:
        """What the text claims is often an informal form of the next result, so it is no fact there."""
        if outer.where == "proof":
            return outer.scope
        outer.end_paragraph()
        return replace(outer.scope.keeping(lambda fact: fact.assumed), particular=frozenset())

    def _noted_for(self, statement: Statement) -> list[Fact]:
        names = {name.casefold() for name in (statement.id, statement.name, *statement.labels)}
        notes = [note for note in self.notes.facts if note.statement.casefold() in names]
        self.unplaced = [note for note in self.unplaced if note not in notes]
        return self.facts_of(notes)

    def _proof(self, outer: Passage, proof: Proof) -> None:
        result = self.walked.results.get(proof.proves)
        scope = result.scope if result else replace(self._outer_scope(outer), understood=False)
        self.run(Passage(self.paper, scope, "proof", proof.proves or None), proof.body)


def _update_rules(sites: list[Site]) -> Iterable[Fact]:
    """What an algorithm sets once for each index is a definition. What it overwrites is not."""
    settings = [
        (site, shapes.defined(site.read.prop)) for site in sites if site.read.prop and not site.continues
    ]
    counts = Counter(shapes.signature(symbol) for _, symbol in settings if symbol)
    for site, symbol in settings:
        if site.read.prop is None or symbol is None or site.role not in _RULES:
            continue
        if shapes.index_names(symbol) and counts[shapes.signature(symbol)] == 1:
            yield Fact(site.read.prop, site.use, True, Lasts.PAPER, symbol, f"{site.use.name} applies here")


def _standing(statement: Statement, facts: list[Fact]) -> Iterable[Fact]:
    """What a definition defines and an assumption assumes lasts. A definition's own conditions do not."""
    for fact in facts:
        use = replace(fact.use, name=statement.name)
        if fact.defines is not None and not _is_a_property(fact):
            yield replace(fact, use=use, lasts=Lasts.PAPER)
        elif not statement.kind.lower().startswith("def"):
            yield replace(fact, use=use, lasts=Lasts.PAPER, caveat=f"{statement.name} is in force")


def _is_a_property(fact: Fact) -> bool:
    """As in "a root is a number with p(r) = 0", which does not define p."""
    value = shapes.sides(shapes.core(fact.prop))[1]
    return isinstance(fact.defines, At) and isinstance(value, Num)


def _for_proof(passage: Passage, start: Scope) -> Scope:
    """The hypotheses, without the claims. A condition is one only if it governs all that is claimed."""
    scope = passage.scope.keeping(lambda fact: fact in start.facts or fact.assumed)
    scope = scope.keeping(lambda fact: fact not in passage.existential)
    governing = passage.conditions
    shared = (
        [fact for fact in governing[0] if all(_among(fact, other) for other in governing)]
        if governing
        else []
    )
    return scope.with_facts(shared)


def _among(fact: Fact, facts: list[Fact]) -> bool:
    return any(fact.prop == other.prop for other in facts)
