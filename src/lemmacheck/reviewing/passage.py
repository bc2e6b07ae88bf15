"""Reading one passage (a statement, a proof or running text) sentence by sentence, with its scope."""

import re
from dataclasses import replace

from lemmacheck.formula.tree import Compare, Prop, Quantified, Var, free_variables
from lemmacheck.reviewing import shapes, turns
from lemmacheck.reviewing.chains import direction, summaries
from lemmacheck.reviewing.clauses import Clause, Group, groups, in_order_of_argument
from lemmacheck.reviewing.learning import facts_of, generalised, qualified
from lemmacheck.reviewing.mentions import Mentions
from lemmacheck.reviewing.paper import Paper
from lemmacheck.reviewing.qualifiers import Qualifier, qualifier_of
from lemmacheck.reviewing.roles import Role, is_only_used
from lemmacheck.reviewing.scope import Fact, Lasts, Scope
from lemmacheck.reviewing.sentences import Sentence
from lemmacheck.reviewing.sites import Site, Where

_IS_SUBJECT = re.compile(r"\s*(?:is|has)\b")  # "f(x) = ... is increasing for x > 1" defines f everywhere
_ON_A_SET = re.compile(r"\W*(?:on|in|over) @")


def _is_a_value(clause: Clause | None) -> bool:
    return clause is not None and isinstance(clause.node, Prop) and shapes.is_a_value(clause.node)


def _are_opposed(old: Fact, new: Fact) -> bool:
    """As x >= b and x <= b are. The second is another case, and does not mean that x = b."""
    one, other = old.prop, new.prop
    if not (old.assumed and isinstance(one, Compare) and isinstance(other, Compare)):
        return False
    is_mirrored = (one.left, one.op, one.right) == (other.left, shapes.MIRROR[other.op], other.right)
    return is_mirrored and one.op in ("<=", ">=")


class Passage:
    def __init__(
        self, paper: Paper, scope: Scope, where: Where, statement: str | None, unchecked: Role | None = None
    ) -> None:
        self.paper, self.scope, self.where, self.statement = paper, scope, where, statement
        self.mentions = Mentions(paper, where, statement, unchecked)
        self.claims: list[Fact] = []
        self.conditions: list[list[Fact]] = []  # of each group of claims
        self.existential: list[Fact] = []  # said to exist, which a statement's proof has yet to show
        self.discursive = where != "statement"  # it can have cases, as an example or a remark can
        self._case: set[Fact] | None = None  # the facts from before the present case
        self._conditions: list[Clause] = []  # of the last sentence
        self._ranges: dict[str, Clause | None] = {}  # given in this paragraph; None if given twice
        self._by_cases: list[Fact] = []  # of this paragraph, with conditions: other cases may follow
        self._just_claimed: list[Fact] = []
        self._last_sites: list[Site] = []
        self._just_supposed = False
        self._start = scope
        self._qualifier: Qualifier | None = None  # of this sentence, or an event that it goes on with
        if where == "statement":
            paper.usage = paper.usage.in_another_argument()

    def end_paragraph(self) -> None:
        self.scope = self.scope.keeping(lambda fact: fact.lasts is not Lasts.PARAGRAPH)
        self._ranges, self._conditions, self._by_cases, self._qualifier = {}, [], [], None
        if self.where == "text":
            self.end_case()

    def end_case(self) -> None:
        """Forget what was supposed, and all that was claimed since. It still restrains counterexamples."""
        if self._case is not None:
            before, self._case = self._case, None
            closed = [fact for fact in self.scope.facts if fact not in before and fact.assumed]
            self.scope = self.scope.keeping(before.__contains__).cautious(closed)

    def end_item(self, before: Scope) -> None:
        """An item of a list keeps its hypotheses to itself, and so the claims that rest on them."""
        self.end_case()
        new = [fact for fact in self.scope.facts if fact not in before.facts]
        supposed = [fact for fact in new if fact.assumed and fact.defines is None]
        if supposed or self.where == "statement":
            self.claims = [fact for fact in self.claims if not supposed or fact not in new]
            self.scope = self.scope.keeping(lambda fact: fact not in new).cautious(supposed)

    def read_title(self, title: Sentence) -> None:
        """A relation in the title of a part or an item is its case, and no claim."""
        leading, self.mentions.leading = (
            self.mentions.leading,
            Role.SUPPOSED if self.where == "proof" else Role.MENTIONED,
        )
        self.read(title)
        self.mentions.leading = leading

    def read(self, sentence: Sentence) -> None:
        if turns.LATER_ITEM.match(sentence.text):
            self._ranges = {}
            self.end_case()
        if self.discursive:
            self._turn(sentence)
        self._qualify(sentence)
        if turns.JUSTIFIES.match(sentence.text):
            self.scope = self.scope.keeping(lambda fact: fact not in self._just_claimed)
        if re.search("contradict|absurd|impossible", sentence.text):
            for site in self._last_sites:
                site.loose = True
        clauses = self.mentions.clauses(sentence)
        if self.statement and self.where == "proof":
            cited = self.paper.cited.setdefault(self.statement, set())
            cited.update(sentence.labels, *(site.cited for clause in clauses for site in clause.sites))
        if not self.paper.note_words(sentence, clauses):
            self.scope = replace(self.scope, understood=False)
        self._rebind(sentence, clauses)
        self._just_claimed = []
        carried = self._conditions if turns.GOES_ON.match(sentence.text) else []
        self._conditions = []
        for group in groups(sentence, clauses):
            group.conditions = [*carried, *self._standing_ranges(clauses), *group.conditions]
            self._take(sentence, group)
            self._conditions = group.conditions
        self.claims += self._just_claimed
        self._remember(sentence, clauses)

    def _turn(self, sentence: Sentence) -> None:
        """Leave the case or the direction that this sentence turns away from."""
        if turns.MOVES_ON.search(sentence.text):
            self._ranges = {name: clause for name, clause in self._ranges.items() if not _is_a_value(clause)}
        if turns.OTHER_DIRECTION.match(sentence.text) or turns.IMPLICATION.match(sentence.spelled()):
            self.end_case()
            self.scope = self.scope.keeping(self._outlasts_a_direction)
        elif turns.OTHER_CASE.match(sentence.text):
            self.end_case()
            self._case = set(self.scope.facts)
        elif turns.NEW_CASE.match(sentence.text) or turns.ALL_CASES.match(sentence.text):
            self.end_case()

    def _outlasts_a_direction(self, fact: Fact) -> bool:
        is_general = fact.defines is not None or bool(fact.declares)
        return is_general or self.where != "proof" or fact in self._start.facts

    def _qualify(self, sentence: Sentence) -> None:
        """An event holds for the rest of the paragraph. "For odd n" ends what was said "for even n"."""
        new = qualifier_of(sentence.text)
        if new and not new.combines and not re.search(r"\b(?:this|that)\b", new.words):
            self.scope = self.scope.keeping(lambda fact: fact.qualifier is None or fact.qualifier.combines)
        self._qualifier = new or (self._qualifier if self._qualifier and self._qualifier.of_chance else None)

    def _rebind(self, sentence: Sentence, clauses: list[Clause]) -> None:
        """After "let x be ..." x is new, and after "choose x" or "there is an x" it is a particular one."""
        fresh, chosen = [], set[str]()
        clauses = [clause for clause in clauses if clause.sites or not is_only_used(sentence, clause.mention)]
        for clause in clauses:
            is_equation = isinstance(clause.node, Compare) and clause.node.op == "="
            if clause.role in (Role.INTRODUCED, Role.EXISTS) and not is_equation:
                fresh += [s for s in clause.subjects if shapes.letter(s) not in self._own_hypotheses(clause)]
            is_named = clause.role in (Role.INTRODUCED, Role.EXPLAINED)
            if clause.role is Role.EXISTS or (is_named and (is_equation or not clause.restricts)):
                chosen.update(s.name for s in clause.subjects if isinstance(s, Var))
        scope = self.scope.rebinding(fresh) if self.discursive else self._shadowing(clauses)
        self.scope = replace(scope, particular=scope.particular | chosen)

    def _own_hypotheses(self, clause: Clause) -> frozenset[str]:
        """The names that keep what is known of them when a proof says "let f be as in the lemma"."""
        return frozenset() if clause.restricts or self.where != "proof" else self.scope.introduced

    def _shadowing(self, clauses: list[Clause]) -> Scope:
        """A statement's first mention of a variable in a hypothesis hides what the text assumed of it."""
        roles_that_bind = (Role.INTRODUCED, Role.RANGE, Role.EXISTS)
        named = [s for c in clauses if c.role in roles_that_bind for s in c.subjects if isinstance(s, Var)]
        new = [symbol for symbol in named if symbol.name not in self.scope.introduced]
        scope = self.scope.rebinding(new)
        standing = [fact for fact in self.scope.facts if fact.lasts is Lasts.PAPER and fact.defines is None]
        scope = scope.cautious(fact for fact in standing if fact not in scope.facts)
        return replace(scope, introduced=scope.introduced | {symbol.name for symbol in new})

    def _standing_ranges(self, clauses: list[Clause]) -> list[Clause]:
        ranged = {shapes.letter(s) for c in clauses if c.role is not Role.CLAIM for s in c.subjects}
        return [clause for name, clause in self._ranges.items() if clause and name not in ranged]

    def _take(self, sentence: Sentence, group: Group) -> None:
        conditions = [f for clause in group.conditions for f in facts_of(clause, self.scope, self.where)]
        self.scope = self.scope.keeping(lambda fact: not any(_are_opposed(fact, new) for new in conditions))
        local: list[Fact] = []
        for clause in in_order_of_argument(sentence, group.members):
            if clause.role in (Role.GOAL, Role.MENTIONED):
                self._situate(clause, self.scope.with_facts(conditions), [])
                continue
            if self._opens_a_case(clause):
                self._suppose(clause)
            facts = self._facts(sentence, clause)
            for fact in facts:
                self.scope = self.scope.redefining(fact, self._by_cases if conditions else ())
            self._situate(clause, self._inside(group.ranged).with_facts([*conditions, *local]), facts)
            if clause.role is Role.CLAIM:
                facts += [qualified(fact, self._qualifier) for fact in summaries(clause.sites)]
            lasting = [generalised(fact, sentence, group, conditions, self.scope) for fact in facts]
            if clause.role is Role.CLAIM and turns.UNASSERTED.search(sentence.text):
                lasting = [None for _ in facts]
            elif _IS_SUBJECT.match(sentence.after(clause.mention)) and not clause.mention.display:
                lasting = [
                    new if old.defines is None else old for old, new in zip(facts, lasting, strict=True)
                ]
            local += [fact for fact, kept in zip(facts, lasting, strict=True) if kept is not fact]
            self.scope = self.scope.with_facts(filter(None, lasting))
            self._by_cases += [fact for fact in lasting if fact and isinstance(fact.prop, Quantified)]
            self.paper.label(clause, [fact for fact in lasting if fact])
            if clause.role is Role.EXISTS:
                self.existential += [fact for fact in lasting if fact]
            self._just_claimed += [fact for fact in lasting if fact and not fact.assumed]
        if any(clause.role is Role.CLAIM and clause.sites for clause in group.members):
            self.conditions.append(conditions)
        self.scope = self.scope.cautious(conditions)

    def _opens_a_case(self, clause: Clause) -> bool:
        """A supposition does. So does "let n = 1" in a proof, for a letter that its statement ranges over."""
        if not self.discursive or self.mentions.unchecked:
            return False
        is_tried = _is_a_value(clause) and self.where == "proof"
        return clause.role is Role.SUPPOSED or (is_tried and clause.role is Role.INTRODUCED)

    def _facts(self, sentence: Sentence, clause: Clause) -> list[Fact]:
        facts = facts_of(clause, self.scope, self.where)
        if clause.role is Role.CLAIM:
            return [qualified(fact, self._qualifier) for fact in facts]
        if self.where == "text" and turns.EXAMPLE.search(sentence.text):
            facts = [replace(fact, lasts=Lasts.PARAGRAPH) for fact in facts]
        elif self.where == "text" and clause.role is not Role.EXISTS and turns.STANDING.search(sentence.text):
            facts = [replace(f, lasts=Lasts.PAPER, caveat=f"{f.use.name} is in force") for f in facts]
        elif _ON_A_SET.match(sentence.after(clause.mention)):
            facts = [replace(f, caveat=f.caveat or f"{f.use.name} applies here") for f in facts]
        if re.match(r"\W*Case", sentence.text):
            return [replace(fact, qualifier=Qualifier("in this case", True, True)) for fact in facts]
        return facts

    def _inside(self, ranged: list[Var]) -> Scope:
        """The scope under "for all x", in which x is no longer one that was defined or chosen."""
        bound = {fact.defines for fact in self.scope.facts} | set(map(Var, self.scope.particular))
        return self.scope.rebinding([symbol for symbol in ranged if symbol in bound])

    def _suppose(self, clause: Clause) -> None:
        """A second supposition about the same letters is another case. One about others adds to the first."""
        letters = set(free_variables(*clause.props))
        if self._case is not None and not self._just_supposed:
            supposed = [fact for fact in self.scope.facts if fact.assumed and fact not in self._case]
            if any(letters & fact.names for fact in supposed):
                self.end_case()
        if self._case is None:
            self._case = set(self.scope.facts)
        self._just_supposed = True

    def _situate(self, clause: Clause, scope: Scope, facts: list[Fact]) -> None:
        """Give each link what is known at it: the scope, its side remarks, and the links before it."""
        for site in clause.sites:
            own = [fact for fact in facts if fact.use.step == site.id]
            site.scope = scope.with_facts(self.paper.hints(site, self.scope))
            site.direction = direction(clause.sites)
            names = free_variables(site.read.node) if site.read.node else ()
            nearby = {name for fact in scope.facts[-40:] for name in fact.names}.union(names)
            self.paper.describe_letters(site, sorted(nearby))
            self.mentions.note_new_letters(site, scope)
            scope = scope.with_facts(own)

    def _remember(self, sentence: Sentence, clauses: list[Clause]) -> None:
        claims = any(clause.role is Role.CLAIM and clause.sites for clause in clauses)
        for clause in clauses:
            for name in map(shapes.letter, clause.subjects):
                if clause.role is Role.RANGE and clause.restricts and (claims or not _is_a_value(clause)):
                    self._ranges[name] = None if name in self._ranges else clause
                elif clause.role is not Role.CLAIM:
                    self._ranges.pop(name, None)
        self._last_sites = [site for clause in clauses for site in clause.sites] or self._last_sites
        if turns.ENDS_CASE.search(sentence.text) and not any(c.role is Role.SUPPOSED for c in clauses):
            self.end_case()
        self._just_supposed = False
