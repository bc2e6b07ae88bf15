"""The formulas of one passage as clauses: each link a site, and each with the role that its words give."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from lemmacheck.formula.tree import Node, Prop, Related, Var, free_variables
from lemmacheck.reviewing import shapes, turns
from lemmacheck.reviewing.clauses import PASSING, Clause
from lemmacheck.reviewing.formulas import Read
from lemmacheck.reviewing.paper import Paper
from lemmacheck.reviewing.qualifiers import qualifier_of
from lemmacheck.reviewing.roles import Role, names_a_thing, roles
from lemmacheck.reviewing.scope import Scope
from lemmacheck.reviewing.sentences import Mention, Sentence, remark
from lemmacheck.reviewing.sites import Site, Where
from lemmacheck.reviewing.symbols import is_declaration

_EXTREMUM = re.compile(r"(?:min|max|inf|sup)(?![a-z])(?!\s*(?:\\left)?(?:\(|\\\{))")
_CONSTRAINED = re.compile(r"\W*(?:s\. ?t\.|subject to)", re.IGNORECASE)
_FORM = re.compile(r"of the form\W*$")


def _gives_a_sort(node: Node | None) -> bool:
    return isinstance(node, Related) and is_declaration(node)


class Mentions:
    """`unchecked` is the role of what looks like a claim, in a definition or an algorithm."""

    def __init__(self, paper: Paper, where: Where, statement: str | None, unchecked: Role | None) -> None:
        self.paper, self.where, self.statement, self.unchecked = paper, where, statement, unchecked
        self.number = paper.passages = paper.passages + 1
        self.leading = Role.CLAIM  # the role that the next sentence starts with
        self.trailing = Role.CLAIM  # the role that the last sentence ended with
        self._seen: Counter[str] = Counter()  # in how many formulas each letter has stood free
        self._named_alone: set[str] = set()  # the letters that the words have named by themselves
        self._just_named: set[str] = set()  # those that this sentence names
        self._sites: list[Site] = []
        self._last_side = ""  # of the last display
        self._after_goal = False

    def clauses(self, sentence: Sentence) -> list[Clause]:
        self._just_named = set()
        clauses = {mention: self._clause(mention, sentence) for mention in sentence.mentions}
        found, self.trailing = roles(sentence, lambda m: clauses[m].restricts, self.leading, self._after_goal)
        for clause, role in zip(clauses.values(), found, strict=True):
            clause.role = self.unchecked or role if role is Role.CLAIM else role
            if _FORM.search(sentence.before(clause.mention)) and clause.node and shapes.defined(clause.node):
                clause.role = Role.EXPLAINED if self.where == "statement" else clause.role
            if clause.role is Role.CLAIM and self._only_sets_the_scene(sentence, clause):
                clause.role = Role.INTRODUCED
            stated = clause.role
            if not self.unchecked and clause.is_calculation:
                clause.role = Role.CLAIM
            for site in clause.sites:
                is_sort = clause.role is Role.CLAIM and _gives_a_sort(site.read.node)
                site.role = Role.INTRODUCED if is_sort else clause.role
            if clause.role is Role.CLAIM and self._opens_with_a_definition(sentence, clause, stated):
                clause.sites[0].role = Role.INTRODUCED
                clause.role = Role.INTRODUCED if len(clause.sites) == 1 else Role.CLAIM
        for before, clause in pairwise(clauses.values()):
            if clause.role is Role.CLAIM and clause.is_the_range_of(before, sentence):
                clause.role = Role.CONDITION
                for site in clause.sites:
                    site.role = Role.CONDITION
        if related := [clause for clause in clauses.values() if clause.sites and clause.role not in PASSING]:
            self._after_goal = related[-1].role is Role.GOAL
        return list(clauses.values())

    def _only_sets_the_scene(self, sentence: Sentence, clause: Clause) -> bool:
        """As a sort does, and a convention for the whole paper."""
        if _gives_a_sort(clause.node):
            return True
        return (
            self.where == "text" and not clause.mention.display and bool(turns.STANDING.search(sentence.text))
        )

    def _clause(self, mention: Mention, sentence: Sentence) -> Clause:
        formula, paper = mention.formula, self.paper
        sites: list[Site] = []
        for position, link in enumerate(formula.links):
            continues = position > 0 or not link.left
            link = replace(link, left=link.left or self._last_side)
            read = paper.formulas.read(link.latex)
            is_last = position == len(formula.links) - 1
            if is_last and _EXTREMUM.search(link.right) and _CONSTRAINED.match(sentence.after(mention)):
                read = Read(problem="the constraint of its extremum stands outside it")
            chained = continues or len(formula.links) > 1
            place = (self.statement, self.where, self.number, mention.display, continues, chained)
            site = Site(paper.ids.new(link.latex), link, read, *place, tuple(each.id for each in sites))
            site.cited = (*remark(link.remarks).labels, *sentence.labels)
            site.words = f"{sentence.text} {remark(link.remarks).text}"
            site.loose = bool(turns.LOOSE.search(f"{sentence.spelled()} {remark(link.remarks).spelled()}"))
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
        is_plain = not qualifier_of(sentence.text) and not turns.UNASSERTED.search(sentence.text)
        is_new = symbol is not None and is_plain and self.paper.symbols.uses[shapes.letter(symbol)] == 1
        announced = stated in (Role.INTRODUCED, Role.EXPLAINED) or names_a_thing(
            sentence.before(clause.mention)
        )
        return is_new or (symbol is not None and announced)

    def end(self) -> None:
        """Only now is it known which letters stand in just one formula."""
        for site in self._sites:
            if (node := site.read.node) is not None:
                free = free_variables(node)
                letters = (*free, *sorted(shapes.bound_names(node)))
                site.alone = tuple(name for name in letters if self._seen[name] == (name in free))

    def note_new_letters(self, site: Site, scope: Scope) -> None:
        names = free_variables(site.read.node) if site.read.node else ()
        site.strange = tuple(
            name for name in names if not scope.knows(name) and name not in self._named_alone
        )
        site.unranged = tuple(
            name for name in names if name not in self._just_named and not scope.ranges(name)
        )
