"""The facts that a formula of a sentence gives, and the form in which they outlast that sentence."""

import re
from dataclasses import replace

from lemmacheck.formula.latex import to_latex
from lemmacheck.formula.tree import Compare, Expr, Member, Prop, Var, conjuncts, free_variables
from lemmacheck.reviewing import shapes
from lemmacheck.reviewing.clauses import Clause, Group
from lemmacheck.reviewing.qualifiers import Qualifier, range_in_words
from lemmacheck.reviewing.results import Use
from lemmacheck.reviewing.roles import Role
from lemmacheck.reviewing.scope import Fact, Lasts, Scope
from lemmacheck.reviewing.sentences import Sentence
from lemmacheck.reviewing.sites import Where
from lemmacheck.reviewing.symbols import is_declaration

_CASE = re.compile(r"\b(?:if|when(?:ever)?|provided|cases?|otherwise|event|unless)\b", re.IGNORECASE)
_EXISTS = re.compile(r"\b(?:for some|there (?:\w+ )?(?:exists?|is|are))\b", re.IGNORECASE)


def facts_of(clause: Clause, scope: Scope, where: Where) -> list[Fact]:
    """One for each link, and one for each thing that the words say of its symbols."""
    facts = []
    for site in clause.sites:
        if (prop := site.read.prop) is None:
            continue
        if site.link.relation == "=:" and isinstance(prop, Compare):
            prop = Compare("=", prop.right, prop.left)
        marked = site.link.relation in (":=", "=:")
        if marked and site.role is Role.CLAIM:
            site.role = Role.INTRODUCED
        may_define = marked or (site.role in (Role.INTRODUCED, Role.EXPLAINED) and not site.continues)
        symbol = shapes.defined(prop) if may_define else None
        claims = (site.id,) if site.role is Role.CLAIM else ()
        lasts = _lasts(prop, symbol, scope, where)
        facts.append(Fact(prop, site.use, not claims, lasts, symbol, claims=claims, fixed=scope.fixed))
    line = clause.mention.formula.place.line
    for prop in clause.described:
        use = Use(f"line {line}", to_latex(prop))
        facts.append(Fact(prop, use, True, caveat=clause.caveat, fixed=scope.fixed))
    return facts


def _lasts(prop: Prop, symbol: Expr | None, scope: Scope, where: Where) -> Lasts:
    if symbol is None or not isinstance(prop, Compare):
        return Lasts.PASSAGE
    is_value = not free_variables(prop.right) or shapes.letter(prop.right)
    if where == "text":
        return Lasts.PARAGRAPH if is_value and not shapes.slots(symbol) else Lasts.PAPER
    in_use = isinstance(symbol, Var) and symbol.name in scope.introduced
    return Lasts.PARAGRAPH if in_use and where == "proof" else Lasts.PASSAGE


def qualified(fact: Fact, qualifier: Qualifier | None) -> Fact:
    if qualifier is None or fact.defines is not None or is_declaration(fact.prop):
        return fact
    caveat = f'{fact.use.name} holds here, though it is said only "{qualifier.words}"'
    fixed = fact.fixed if qualifier.of_chance else fact.fixed | fact.names
    return replace(fact, qualifier=qualifier, caveat=caveat, fixed=fixed)


def _hidden_in(fact: Fact, scope: Scope) -> set[str]:
    """The letters on which its defined symbols depend without showing them, as x in phi(g) = f(x + g)."""
    hidden: set[str] = set()
    for other in (*scope.facts, fact):
        if other.defines is not None and shapes.letter(other.defines) in fact.names:
            hidden |= other.names - set(free_variables(other.defines))
    return hidden


def _chooses_after_ranging(sentence: Sentence, group: Group) -> bool:
    """As "for each x there is a y" does. What is then said of y does not hold of one y for all x."""
    own = [clause.mention.at for clause in group.conditions if clause.mention in sentence.mentions]
    return bool(_EXISTS.search(sentence.text, min(own, default=0)))


def _for_all(fact: Fact, sentence: Sentence, group: Group, scope: Scope) -> list[Var]:
    """Those of the sentence's variables for all values of which the fact still holds afterwards."""
    is_qualified = fact.qualifier is not None and not fact.qualifier.of_chance
    if not group.ranged or is_qualified or _chooses_after_ranging(sentence, group):
        return []
    hidden = _hidden_in(fact, scope)
    return [symbol for symbol in group.ranged if symbol.name not in hidden]


def generalised(
    fact: Fact, sentence: Sentence, group: Group, conditions: list[Fact], scope: Scope
) -> Fact | None:
    """The fact under its sentence's conditions, as it holds afterwards; None if one of them is unread."""
    if fact.assumed and not _varies_with(fact, group.ranged, conditions):
        return fact
    if any(condition.sites and condition.node is None for condition in group.conditions):
        return None
    ranged = _for_all(fact, sentence, group, scope)
    names = tuple(dict.fromkeys(symbol.name for symbol in ranged if symbol.name in fact.names))
    idle = {symbol.name for symbol in group.ranged} - fact.names
    parts = list(dict.fromkeys(part for condition in conditions for part in conjuncts(condition.prop)))
    restricting = [part for part in parts if isinstance(part, Member) or not is_declaration(part)]
    needed = [part for part in restricting if not idle.issuperset(free_variables(part))]
    needed = [part for part in needed if not _is_idle_range(part, idle, needed)]
    caveat = fact.caveat
    if names and not caveat and (words := range_in_words(sentence.text)):
        caveat = f'{fact.use.name} holds here, though it is said only "{words}"'
    if fact.defines is not None and not _CASE.search(sentence.text):
        cases = [part for part in needed if _limits_a_parameter(part, fact.defines)]
        caveat = caveat if cases == needed else f"{fact.use.name} applies here"
        names = tuple(name for name in names if name in free_variables(*shapes.slots(fact.defines)))
        needed = cases
    prop = shapes.under(fact.prop, names, tuple(needed))
    return fact if (prop, caveat) == (fact.prop, fact.caveat) else replace(fact, prop=prop, caveat=caveat)


def _varies_with(fact: Fact, ranged: list[Var], conditions: list[Fact]) -> bool:
    """Whether a hypothesis or a definition is made only under the conditions of its sentence."""
    letters = {symbol.name for symbol in ranged}.union(*(condition.names for condition in conditions))
    return not letters.isdisjoint(fact.names) or fact.defines is not None


def _is_idle_range(condition: Prop, idle: set[str], conditions: list[Prop]) -> bool:
    """Whether it is the one bound on a variable that the fact does not have, so that some value meets it."""
    subjects = {shapes.letter(subject) for subject in shapes.subjects(condition)}
    if not isinstance(condition, Compare) or not subjects or not subjects <= idle:
        return False
    return sum(not subjects.isdisjoint(free_variables(other)) for other in conditions) == 1


def _limits_a_parameter(condition: Prop, symbol: Expr) -> bool:
    """Whether a definition is made for only some of its arguments or indices.

    Its other conditions are its setting: "from x_0 in A, for t = 1, ..., T, let x_{t+1} = ...".
    """
    parameters = set(free_variables(*shapes.slots(symbol)))
    if parameters.isdisjoint(shapes.stems(condition)):
        return False
    return not parameters <= shapes.index_names(symbol) or not shapes.is_whole_range(condition)
