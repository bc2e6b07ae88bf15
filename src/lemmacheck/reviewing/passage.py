"""Reading one passage (a statement, a proof or running text) sentence by sentence, with its scope."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from lemmacheck.formula.latex import to_latex
from lemmacheck.formula.plain import to_text
from lemmacheck.formula.tree import Compare, Prop, Quantified, Var, free_variables
from lemmacheck.reviewing import phrases, shapes
from lemmacheck.reviewing.chains import direction, summaries
from lemmacheck.reviewing.clauses import PASSING, Clause, Group, groups, in_order_of_argument
from lemmacheck.reviewing.formulas import Formulas
from lemmacheck.reviewing.learning import facts_of, generalised
from lemmacheck.reviewing.results import Use
from lemmacheck.reviewing.roles import Role, is_only_used, names_a_thing, roles
from lemmacheck.reviewing.scope import Fact, Lasts, Scope
from lemmacheck.reviewing.sentences import Mention, Sentence, remark
from lemmacheck.reviewing.sites import Ids, Site, Where
from lemmacheck.reviewing.symbols import Symbols


def _opening(words: str) -> re.Pattern[str]:
    return re.compile(rf"\W*(?:(?:and|but|now|next|finally|so|thus),? )?(?:{words})\b", re.IGNORECASE)


_NEW_CASE = _opening(
    r"case|\(?[ivx]+\)|otherwise|else|conversely|on the other hand,? (?:if|when|suppose|assume)"
    r"|(?:in|for|consider) the (?:\w+ ){0,2}(?:case|direction)|(?:inducti(?:ve|on)|base) (?:step|case)"
    r"|(?:suppose|assume) (?:now|next|instead|finally)"
)
_ENDS_CASE = re.compile(
    r"contradict|absurd|impossible|(?:either|both|all|each|any|every|two|three) (?:of the )?cases?\b"
    r"|(?:prove|complete|conclude|finishe|establishe)s the|by induction|in general|general case",
    re.IGNORECASE,
)
_GOES_ON = _opening(r"then|in (?:this|that|which) case|in particular")
_JUSTIFIES = _opening(
    r"indeed|in fact|to (?:see|prove|show|verify|check) (?:this|that|it|why)|this (?:is because|follows)"
)
_LOOSE = re.compile(
    r"contradict|absurd|impossible|nonsense|false|wrong|incorrect|fallac|approximat|roughly|up to|ignor"
    r"|heuristic|informal|convention|abuse|modul[oe]|\bmod\b|asymptotic|large enough|sufficiently"
    r"|small enough|would|essentially",
    re.IGNORECASE,
)
_IS_SUBJECT = re.compile(r"\s*(?:is|has)\b")  # "f(x) = ... is increasing for x > 1" defines f everywhere
_FORM = re.compile(r"of the form\W*$")
_REMARK = "its side remark is right"


@dataclass
class Paper:
    """What all passages share."""

    formulas: Formulas
    symbols: Symbols = field(default_factory=Symbols)
    ids: Ids = field(default_factory=Ids)
    sites: list[Site] = field(default_factory=list)
    labelled: dict[str, list[Fact]] = field(default_factory=dict)  # what each equation's label refers to
    cited: dict[str, set[str]] = field(default_factory=dict)  # the labels in each statement's proof
    passages: int = 0


class Passage:
    """`unchecked` is the role of what looks like a claim, in a definition or an algorithm."""

    def __init__(
        self, paper: Paper, scope: Scope, where: Where, statement: str | None, unchecked: Role | None = None
    ) -> None:
        self.paper, self.scope, self.where, self.statement = paper, scope, where, statement
        self.unchecked = unchecked
        self.number = paper.passages = paper.passages + 1
        self.leading = Role.CLAIM  # the role that the next sentence starts with
        self.trailing = Role.CLAIM  # the role that the last sentence ended with
        self.claims: list[Fact] = []
        self.conditions: list[list[Fact]] = []  # of each group of claims
        self.existential: list[Fact] = []  # said to exist, which a statement's proof has yet to show
        self.discursive = where != "statement"  # it can have cases, as an example or a remark can
        self._seen: Counter[str] = Counter()  # in how many formulas each letter has stood free
        self._named_alone: set[str] = set()  # the letters that the words have named by themselves
        self._just_named: set[str] = set()  # those that this sentence names
        self._sites: list[Site] = []
        self._case: set[Fact] | None = None  # the facts from before the present case
        self._conditions: list[Clause] = []  # of the last sentence
        self._ranges: dict[str, Clause | None] = {}  # given in this paragraph; None if given twice
        self._by_cases: list[Fact] = []  # of this paragraph, with conditions: other cases may follow
        self._just_claimed: list[Fact] = []
        self._last_sites: list[Site] = []
        self._last_side = ""  # of the last display
        self._after_goal = False
        self._just_supposed = False

    def end_paragraph(self) -> None:
        self.scope = self.scope.keeping(lambda fact: fact.lasts is not Lasts.PARAGRAPH)
        self._ranges, self._conditions, self._by_cases = {}, [], []
        if self.where == "text":
            self.end_case()

    def end_case(self) -> None:
        """Forget what was supposed, and all that was claimed since. It still restrains counterexamples."""
        if self._case is not None:
            before, self._case = self._case, None
            closed = [fact for fact in self.scope.facts if fact not in before and fact.assumed]
            self.scope = self.scope.keeping(before.__contains__).cautious(closed)

    def end(self) -> None:
        """Only now is it known which letters stand in just one formula."""
        for site in self._sites:
            if (node := site.read.node) is not None:
                free = free_variables(node)
                letters = (*free, *sorted(shapes.bound_names(node)))
                site.alone = tuple(name for name in letters if self._seen[name] == (name in free))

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
        leading, self.leading = self.leading, Role.SUPPOSED if self.where == "proof" else Role.MENTIONED
        self.read(title)
        self.leading = leading

    def read(self, sentence: Sentence) -> None:
        if _NEW_CASE.match(sentence.text) and self.discursive:
            self.end_case()
        if _JUSTIFIES.match(sentence.text):
            self.scope = self.scope.keeping(lambda fact: fact not in self._just_claimed)
        if re.search("contradict|absurd|impossible", sentence.text):
            for site in self._last_sites:
                site.loose = True
        clauses = self._clauses(sentence)
        if self.statement and self.where == "proof":
            cited = self.paper.cited.setdefault(self.statement, set())
            cited.update(sentence.labels, *(site.cited for clause in clauses for site in clause.sites))
        self._note_words(sentence, clauses)
        self._rebind(sentence, clauses)
        self._just_claimed = []
        carried = self._conditions if _GOES_ON.match(sentence.text) else []
        self._conditions = []
        for group in groups(clauses):
            group.conditions = [*carried, *self._standing_ranges(clauses), *group.conditions]
            self._take(sentence, group)
            self._conditions = group.conditions
        self.claims += self._just_claimed
        self._remember(sentence, clauses)

    def _clauses(self, sentence: Sentence) -> list[Clause]:
        clauses = {mention: self._clause(mention, sentence) for mention in sentence.mentions}
        found, self.trailing = roles(sentence, lambda m: clauses[m].restricts, self.leading, self._after_goal)
        for clause, role in zip(clauses.values(), found, strict=True):
            clause.role = self.unchecked or role if role is Role.CLAIM else role
            if _FORM.search(sentence.before(clause.mention)) and clause.node and shapes.defined(clause.node):
                clause.role = Role.EXPLAINED if self.where == "statement" else clause.role
            stated = clause.role
            if not self.unchecked and clause.is_calculation:
                clause.role = Role.CLAIM
            for site in clause.sites:
                site.role = clause.role
            if clause.role is Role.CLAIM and self._opens_with_a_definition(sentence, clause, stated):
                clause.sites[0].role = Role.INTRODUCED
                clause.role = Role.INTRODUCED if len(clause.sites) == 1 else Role.CLAIM
        return list(clauses.values())

    def _clause(self, mention: Mention, sentence: Sentence) -> Clause:
        formula, paper = mention.formula, self.paper
        sites: list[Site] = []
        for position, link in enumerate(formula.links):
            continues = position > 0 or not link.left
            link = replace(link, left=link.left or self._last_side)
            read = paper.formulas.read(link.latex)
            chained = continues or len(formula.links) > 1
            place = (self.statement, self.where, self.number, mention.display, continues, chained)
            site = Site(paper.ids.new(link.latex), link, read, *place, tuple(each.id for each in sites))
            site.cited = (*remark(link.remarks).labels, *sentence.labels)
            site.words = f"{sentence.text} {remark(link.remarks).text}"
            site.loose = bool(_LOOSE.search(site.words))
            sites.append(site)
        paper.sites += sites
        if mention.display:
            self._last_side = formula.links[-1].right if formula.links else formula.latex
        nodes = [site.read.node for site in sites] or [paper.formulas.read(formula.latex).node]
        paper.symbols.count(nodes)
        self._seen.update(set(free_variables(*filter(None, nodes))))
        self._sites += sites
        if isinstance(nodes[0], Var):
            self._just_named.add(nodes[0].name)
            self._named_alone.add(nodes[0].name)
        props = [node for node in nodes if isinstance(node, Prop)]
        if not sites:
            return Clause(mention, sites, nodes[0])
        return Clause(mention, sites, shapes.all_of(props) if len(props) == len(sites) else None)

    def _opens_with_a_definition(self, sentence: Sentence, clause: Clause, stated: Role) -> bool:
        """Whether its first link is marked as one, is announced as one, or gives a value to a new symbol."""
        first = clause.sites[0] if clause.sites else None
        if first is None or first.read.node is None or first.continues:
            return False
        if first.link.relation in (":=", "=:"):
            return True
        symbol = shapes.defined(first.read.node)
        is_new = symbol is not None and self.paper.symbols.uses[shapes.letter(symbol)] == 1
        announced = stated in (Role.INTRODUCED, Role.EXPLAINED) or names_a_thing(
            sentence.before(clause.mention)
        )
        return is_new or (symbol is not None and announced)

    def _note_words(self, sentence: Sentence, clauses: list[Clause]) -> None:
        """Take what the words say of symbols, and notice what they say that we cannot follow."""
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
            if re.search(r"\\mathbb\s*\{?\s*[CF]\b", clause.mention.formula.latex):
                foreign.update(map(shapes.letter, clause.subjects))
        stated = [clause for clause in clauses if clause.role not in (Role.MENTIONED, Role.GOAL)]
        self.paper.symbols.declare(prop for clause in stated for prop in clause.props)
        self.paper.symbols.foreign |= foreign
        unread = any(clause.node is None for clause in clauses)
        if unread or sentence.labels or not phrases.HARMLESS.issuperset(phrases.words_of(sentence.text)):
            self.scope = replace(self.scope, understood=False)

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
        return replace(scope, introduced=scope.introduced | {symbol.name for symbol in new})

    def _standing_ranges(self, clauses: list[Clause]) -> list[Clause]:
        ranged = {shapes.letter(s) for c in clauses if c.role is not Role.CLAIM for s in c.subjects}
        return [clause for name, clause in self._ranges.items() if clause and name not in ranged]

    def _take(self, sentence: Sentence, group: Group) -> None:
        conditions = [f for clause in group.conditions for f in facts_of(clause, self.scope, self.where)]
        local: list[Fact] = []
        for clause in in_order_of_argument(sentence, group.members):
            if clause.role in (Role.GOAL, Role.MENTIONED):
                self._situate(clause, self.scope.with_facts(conditions), [])
                continue
            if clause.role is Role.SUPPOSED and self.discursive and not self.unchecked:
                self._suppose(clause)
            facts = facts_of(clause, self.scope, self.where)
            for fact in facts:
                self.scope = self.scope.redefining(fact, self._by_cases if conditions else ())
            self._situate(clause, self._inside(group.ranged).with_facts([*conditions, *local]), facts)
            facts += summaries(clause.sites) if clause.role is Role.CLAIM else []
            lasting = [generalised(fact, sentence, group, conditions) for fact in facts]
            if _IS_SUBJECT.match(sentence.after(clause.mention)) and not clause.mention.display:
                lasting = [
                    new if old.defines is None else old for old, new in zip(facts, lasting, strict=True)
                ]
            local += [fact for fact, kept in zip(facts, lasting, strict=True) if kept is not fact]
            self.scope = self.scope.with_facts(filter(None, lasting))
            self._by_cases += [fact for fact in lasting if fact and isinstance(fact.prop, Quantified)]
            self._label(clause, [fact for fact in lasting if fact])
            if clause.role is Role.EXISTS:
                self.existential += [fact for fact in lasting if fact]
            self._just_claimed += [fact for fact in lasting if fact and not fact.assumed]
        if any(clause.role is Role.CLAIM and clause.sites for clause in group.members):
            self.conditions.append(conditions)
        self.scope = self.scope.cautious(conditions)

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
        symbols = self.paper.symbols
        for site in clause.sites:
            own = [fact for fact in facts if fact.use.step == site.id]
            site.scope = scope.with_facts(self._hints(site))
            site.direction = direction(clause.sites)
            names = free_variables(site.read.node) if site.read.node else ()
            nearby = {name for fact in scope.facts[-40:] for name in fact.names}.union(names)
            site.sorts = symbols.sorts_of(sorted(nearby))
            site.positive = symbols.positive(sorted(nearby))
            site.strange = tuple(
                name for name in names if not scope.knows(name) and name not in self._named_alone
            )
            site.unranged = tuple(
                name for name in names if name not in self._just_named and not scope.ranges(name)
            )
            site.foreign = tuple(name for name in names if name in symbols.foreign)
            scope = scope.with_facts(own)

    def _hints(self, site: Site) -> list[Fact]:
        """A link's side remarks and appeals. They are the author's word, so each is shown as assumed."""
        hints = []
        for mention in remark(site.link.remarks).mentions:
            for link in mention.formula.links:
                if prop := self.paper.formulas.read(link.latex).prop:
                    hints.append(Fact(prop, Use("its side remark", link.latex), False, caveat=_REMARK))
        for prop in self.paper.symbols.appealed_to(site.words, site.read.node):
            if all(fact.prop != prop for fact in self.scope.facts):
                said = f"{to_text(prop)}, as its words say"
                hints.append(Fact(prop, Use("its words", to_latex(prop)), False, caveat=said))
        return hints

    def _label(self, clause: Clause, facts: list[Fact]) -> None:
        """A label on a chain stands for its link, and for the chain up to there."""
        for site in clause.sites:
            for label in site.link.labels:
                own = [fact for fact in facts if fact.use.step == site.id]
                self.paper.labelled.setdefault(label, []).extend(own)

    def _remember(self, sentence: Sentence, clauses: list[Clause]) -> None:
        for clause in clauses:
            for name in map(shapes.letter, clause.subjects):
                if clause.role is Role.RANGE and clause.restricts:
                    self._ranges[name] = None if name in self._ranges else clause
                elif clause.role is not Role.CLAIM:
                    self._ranges.pop(name, None)
        self._last_sites = [site for clause in clauses for site in clause.sites] or self._last_sites
        if related := [clause for clause in clauses if clause.sites and clause.role not in PASSING]:
            self._after_goal = related[-1].role is Role.GOAL
        if _ENDS_CASE.search(sentence.text) and not any(c.role is Role.SUPPOSED for c in clauses):
            self.end_case()
        self._just_supposed, self._just_named = False, set()
