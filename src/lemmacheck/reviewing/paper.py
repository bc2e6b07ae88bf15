"""What all passages of a paper share: its formulas, its labels, and what its words say of its symbols."""

import re
from dataclasses import dataclass, field

from lemmacheck.formula.latex import to_latex
from lemmacheck.formula.parse.constants import IMAGINARY_UNIT
from lemmacheck.formula.plain import to_text
from lemmacheck.formula.tree import Prop, Related, conjuncts, free_variables, walk
from lemmacheck.reviewing import phrases, shapes
from lemmacheck.reviewing.clauses import Clause
from lemmacheck.reviewing.formulas import Formulas
from lemmacheck.reviewing.results import Use
from lemmacheck.reviewing.roles import Role
from lemmacheck.reviewing.scope import Fact, Scope
from lemmacheck.reviewing.sentences import Sentence, remark
from lemmacheck.reviewing.sites import Ids, Site
from lemmacheck.reviewing.symbols import Symbols
from lemmacheck.reviewing.usage import Usage

_IMAGINARY = re.compile(
    r"\\sqrt\s*\{\s*-\s*1\s*\}|\\pi\s*i\b|e\s*\^\s*\{\s*-?\s*[ij]\s*\\(?:pi|theta|omega|v?a?r?phi|xi)"
    r"|\b(?:a\s*[+-]\s*(?:i\s*b|b\s*i)|x\s*[+-]\s*i\s*y|u\s*[+-]\s*i\s*v)\b"
)
_OTHER_FIELD = re.compile(r"\\mathbb\s*\{?\s*[CF]\b|\\in\s*\\mathbb\s*\{?\s*D\b")
_REMARK = "its side remark is right"


@dataclass
class Paper:
    formulas: Formulas
    symbols: Symbols = field(default_factory=Symbols)
    ids: Ids = field(default_factory=Ids)
    sites: list[Site] = field(default_factory=list)
    labelled: dict[str, list[Fact]] = field(default_factory=dict)  # what each equation's label refers to
    cited: dict[str, set[str]] = field(default_factory=dict)  # the labels in each statement's proof
    usage: Usage = field(default_factory=Usage)
    passages: int = 0

    def note_words(self, sentence: Sentence, clauses: list[Clause]) -> bool:
        """Take what the words say of symbols. Returns whether they say nothing that we cannot follow."""
        subjects = [clause.subjects for clause in clauses]
        foreign: set[str] = set()
        for description in phrases.described(sentence, subjects, [clause.node for clause in clauses]):
            clause = clauses[description.mention]
            if clause.role not in (Role.MENTIONED, Role.GOAL):
                clause.described += description.props
                clause.caveat = description.caveat
            if description.foreign:
                foreign.update(map(shapes.letter, description.subjects))
        for clause in clauses:
            foreign |= self._foreign_in(clause, foreign)
        self.usage = self.usage.after(sentence, [clause.node for clause in clauses])
        for first, last in phrases.runs(sentence, subjects):
            letters = {shapes.letter(symbol) for named in subjects[first : last + 1] for symbol in named}
            before, after = sentence.before(clauses[first].mention), sentence.after(clauses[last].mention)
            self.usage = self.usage.naming(letters, before, after)
        stated = [clause for clause in clauses if clause.role not in (Role.MENTIONED, Role.GOAL)]
        self.symbols.declare(prop for clause in stated for prop in clause.props)
        self.symbols.foreign |= foreign
        unread = any(clause.node is None for clause in clauses)
        return (
            not unread
            and not sentence.labels
            and phrases.HARMLESS.issuperset(phrases.words_of(sentence.text))
        )

    def _foreign_in(self, clause: Clause, said: set[str]) -> set[str]:
        """The letters that a formula makes complex numbers, or members of a group or a field."""
        latex, node = clause.mention.formula.latex, clause.node
        parts = conjuncts(node) if isinstance(node, Prop) else ()
        sets = {shapes.letter(part.right) for part in parts if isinstance(part, Related) and part.op == "in"}
        if sets & (said | self.symbols.foreign) or _OTHER_FIELD.search(latex):
            return set(map(shapes.letter, clause.subjects))
        defined = shapes.defined(node) if node and _IMAGINARY.search(latex) else None
        return {shapes.letter(defined)} if defined else set()

    def hints(self, site: Site, scope: Scope) -> list[Fact]:
        """A link's side remarks and appeals. They are the author's word, so each is shown as assumed."""
        hints = []
        for mention in remark(site.link.remarks).mentions:
            for link in mention.formula.links:
                if prop := self.formulas.read(link.latex).prop:
                    hints.append(Fact(prop, Use("its side remark", link.latex), False, caveat=_REMARK))
        for prop in self.symbols.appealed_to(site.words, site.read.node):
            if all(fact.prop != prop for fact in scope.facts):
                said = f"{to_text(prop)}, as its words say"
                hints.append(Fact(prop, Use("its words", to_latex(prop)), False, caveat=said))
        return hints

    def label(self, clause: Clause, facts: list[Fact]) -> None:
        """A label on a chain stands for its link, and for the chain up to there."""
        for site in clause.sites:
            for label in site.link.labels:
                own = [fact for fact in facts if fact.use.step == site.id]
                self.labelled.setdefault(label, []).extend(own)

    def describe_letters(self, site: Site, nearby: list[str]) -> None:
        """Give a step what has been said so far of its letters, and of those near it."""
        site.sorts = self.symbols.sorts_of(nearby)
        site.positive = self.symbols.positive(nearby, shapes.indexed(site.read.node))
        site.usage = self.usage
        names = free_variables(site.read.node) if site.read.node else ()
        site.foreign = tuple(name for name in names if name in self.symbols.foreign)
        maps = [name for name in names if name in self.usage.maps]
        if len(maps) > 1:
            site.foreign += tuple(maps)  # they need not commute
        parts = walk(site.read.node) if site.read.node else ()
        if _IMAGINARY.search(site.link.latex) or IMAGINARY_UNIT in parts:
            site.foreign += ("the imaginary unit",)
