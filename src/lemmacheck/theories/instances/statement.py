"""A claim made ready for building instances: what is tacit is spelled out, and definitions are marked.

A hypothesis with a loose index or argument, such as `a_k >= 0` beside a sum over k, is taken for all its
values. That only adds to what an instance must meet, so a counterexample stands under either reading.

A `Rule` says how a letter may be computed rather than searched for. Rules are only a way to meet the
hypotheses, which are all checked afterwards; a function's only definition is the one exception.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from lemmacheck.formula import tree as t
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.sorts import Sorts, Symbol, infer, symbol
from lemmacheck.formula.sorts.sort import member, operands


@dataclass(frozen=True)
class Rule:
    """For all `names` that meet `conditions`, `target` (at `params`) is `value`, or has it for its law."""

    target: t.Expr
    value: t.Expr
    names: tuple[str, ...] = ()
    conditions: tuple[t.Prop, ...] = ()
    params: tuple[str, ...] | None = None
    law: bool = False


def indices(node: t.Node) -> tuple[t.Expr, ...]:
    """The indices of a symbol, the lower ones first."""
    lower: tuple[t.Expr, ...] = ()
    upper: tuple[t.Expr, ...] = ()
    while isinstance(node, t.Index):
        lower, upper, node = node.lower + lower, node.upper + upper, node.base
    return lower + upper


def mentions(*nodes: t.Node) -> Iterator[tuple[Symbol, t.Expr]]:
    """Each letter or indexed letter, with its symbol."""
    for node in nodes:
        if isinstance(node, t.Var | t.Index) and (key := symbol(node)):
            yield key, node
        yield from mentions(*operands(node))


def shifted(index: t.Expr) -> tuple[str, int] | None:
    """The name and the offset of an index such as k - 1."""
    match index:
        case t.Var(name):
            return name, 0
        case t.Binary("+" | "-" as op, t.Var(name), t.Num(value)) if value.denominator == 1:
            return name, int(value) if op == "+" else -int(value)
    return None


def index_names(*nodes: t.Node) -> set[str]:
    return {name for _, node in mentions(*nodes) for name in t.free_variables(*indices(node))}


def length_names(*nodes: t.Node) -> set[str]:
    """The letters in the limits of sums, in ranges of indices and in dimensions."""
    names: set[str] = set()
    for node in (part for root in nodes for part in t.walk(root)):
        if isinstance(node, t.Big) and node.op != "integral":
            names.update(t.free_variables(node.lower, node.upper))
        elif isinstance(node, t.Operator) and node.name in ("range", "reals", "simplex", "identity", "ones"):
            names.update(t.free_variables(node))
        elif isinstance(node, t.Over | t.Quantified) and index_names(node.body) & set(node.names):
            names.update(set(t.free_variables(*node.conditions)) - set(node.names))
    return names


def is_declaration(prop: t.Prop) -> bool:
    """Whether it only gives a sort."""
    match prop:
        case t.Member(arg, "R"):
            return symbol(arg) is not None
        case t.Related("in", left, t.Operator("reals")):
            return symbol(member(left)) is not None
        case t.Quantified("all", body):
            return all(map(is_declaration, t.conjuncts(body)))
    return False


def flattened(prop: t.Prop) -> Iterator[t.Prop]:
    """The conjuncts, each under one quantifier at most. A relation of a family is one of each member."""
    match prop:
        case t.And(parts):
            for part in parts:
                yield from flattened(part)
        case t.Related("in" | "~", t.Over("set", body, names, conditions)) if symbol(body):
            yield t.Quantified("all", replace(prop, left=body), names, conditions)
        case t.Quantified("all", body, names, conditions) if names:
            conditions = tuple(part for condition in conditions for part in t.conjuncts(condition))
            for part in flattened(body):
                if isinstance(part, t.Quantified) and part.op == "all" and not set(names) & set(part.names):
                    yield t.Quantified("all", part.body, names + part.names, conditions + part.conditions)
                else:
                    yield t.Quantified("all", part, names, conditions)
        case _:
            yield prop


def _without_endless_ranges(node: Any) -> Any:
    match node:
        case t.Related("in", left, t.Operator("range", (first, t.Const("oo")))):
            return t.And((t.Member(left, "Z"), t.Compare(">=", left, first)))
    return t.map_children(node, _without_endless_ranges)


def _for_all(hypothesis: t.Prop, conclusion: t.Prop, given: list[t.Prop], labels: set[str]) -> list[t.Prop]:
    """The hypothesis, with its loose indices and arguments bound. The f of L_f is a label, and no index."""
    if is_declaration(hypothesis):
        return [hypothesis]
    free, lengths = t.free_variables(conclusion), length_names(conclusion, *given)
    stated = {
        place
        for part in given
        for place in _places(part)
        if set(t.free_variables(place[2])) <= set(t.free_variables(part))
    }
    unstated = {(key, position) for key, position, _ in _places(conclusion) - stated}
    body = hypothesis.body if isinstance(hypothesis, t.Quantified) else hypothesis
    defines = isinstance(body, t.Compare) and body.op == "=" and isinstance(body.left, t.Index | t.At)
    loose: list[str] = []
    for name in t.free_variables(hypothesis):
        families = {place[:2] for place in _places(hypothesis) if name in t.free_variables(place[2])}
        if name in free or name in lengths:
            is_loose = bool(families & unstated) and (defines or name not in lengths)
        else:
            is_loose = bool(families)
        if (is_loose and name not in labels) or _is_loose_argument(name, hypothesis, conclusion, given):
            loose.append(name)
    if not loose:
        return [hypothesis]
    ranges = [part for part in given if _is_range(part) and set(t.free_variables(part)) & set(loose)]
    if defines and set(loose) <= set(free) and not definition_of_function(body):
        ranges = []  # they are about the one index of the conclusion
    general = list(flattened(t.Quantified("all", hypothesis, tuple(loose), tuple(ranges))))
    return general if definition_of_function(body) else [*general, hypothesis]


def _places(node: t.Node) -> set[tuple[Symbol, int, t.Expr]]:
    """Each index that occurs, with its family and its position."""
    return {(key, *place) for key, mention in mentions(node) for place in enumerate(indices(mention))}


def _is_range(prop: t.Prop) -> bool:
    inner = (t.Index, t.At, t.Apply, t.Chance, t.Over, t.Quantified, t.Has, t.Norm)
    return not any(isinstance(node, inner) for node in t.walk(prop))


def definition_of_function(prop: t.Prop) -> tuple[str, ...]:
    """The parameters, if it has the form f(x, y) = a formula in x and y that does not use f."""
    if not (isinstance(prop, t.Compare) and prop.op == "=" and isinstance(prop.left, t.At)):
        return ()
    names = tuple(arg.name for arg in prop.left.args if isinstance(arg, t.Var))
    key = symbol(prop.left.function)
    plain = key and len(set(names)) == len(prop.left.args) and key not in dict(mentions(prop.right))
    return names if plain else ()


def is_captured(value: t.Expr, arguments: dict[str, t.Expr], sorts: Sorts) -> bool:
    """Whether an expectation in a function's formula would average over an argument that is put in.

    With F(t) = P(X <= t), F(X) is a random variable, and not P(X <= X).
    """
    for chance in (node for node in t.walk(value) if isinstance(node, t.Chance)):
        marked = set(t.free_variables(*chance.over))
        for name in set(arguments) & set(t.free_variables(*chance.args)):
            named = set(t.free_variables(arguments[name])) & marked
            if named or sorts.is_random(arguments[name]):
                return True
    return False


def _is_loose_argument(name: str, hypothesis: t.Prop, conclusion: t.Prop, given: list[t.Prop]) -> bool:
    def calls(node: t.Node) -> set[t.Node]:
        return {part for part in t.walk(node) if isinstance(part, t.At | t.Apply)}

    if not any(t.Var(name) in t.children(call) for call in calls(hypothesis) if _called(call) != t.Var(name)):
        return False
    if name in definition_of_function(hypothesis) and name in t.free_variables(
        *list(t.children(hypothesis))[1:]
    ):
        return True
    others = [part for part in given if part is not hypothesis and not _is_range(part)]
    elsewhere = any(name in t.free_variables(part) for part in others if not calls(part))
    return name not in t.free_variables(conclusion) and not elsewhere


def _called(call: t.Node) -> t.Node | None:
    return call.function if isinstance(call, t.At) else None


class Statement:
    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        conclusion, *given = map(_without_endless_ranges, (claim.conclusion, *claim.given))
        first = infer([conclusion, *given])
        labels = {
            key.name
            for key, sort in first.symbols.items()
            if key == Symbol(key.name) and (sort.kind != "scalar" or key in first.surely_random)
        }
        while isinstance(conclusion, t.Quantified) and conclusion.op == "all":
            given += conclusion.conditions  # a bound letter that is free elsewhere is one value to try
            conclusion = conclusion.body
        given = [part for hypothesis in given for part in flattened(hypothesis)]
        self.conclusion: t.Prop = conclusion
        self.hypotheses: list[t.Prop] = []
        for hypothesis in given:
            if isinstance(hypothesis, t.Quantified) and hypothesis.op == "some":
                self.hypotheses += flattened(t.And((*hypothesis.conditions, hypothesis.body)))
            else:
                self.hypotheses += _for_all(hypothesis, conclusion, given, labels)
        self.nodes = [node for root in (conclusion, *self.hypotheses) for node in t.walk(root)]
        self.sorts: Sorts = infer([conclusion, *self.hypotheses])
        self.lengths = length_names(conclusion, *self.hypotheses)
        self.described = {key for key, _ in mentions(*claim.given)}
        self.independent = {key for group in self.groups("independent") for key in group}
        self.alike = self._alike()
        self.rules: dict[Symbol, list[Rule]] = {}
        self.definitions: dict[t.Prop, Symbol] = {}  # the hypotheses that define functions
        for hypothesis in sorted(self.hypotheses, key=lambda part: isinstance(part, t.Quantified)):
            self._add_rule(hypothesis)
        self.recursive = {key for key in self.rules if key in self._reached(key)}

    @property
    def bodies(self) -> list[t.Prop]:
        """The hypotheses, without their quantifiers."""
        return [p.body if isinstance(p, t.Quantified) and p.op == "all" else p for p in self.hypotheses]

    def groups(self, name: str) -> list[list[Symbol]]:
        """The symbols of each hypothesis that gives this property."""
        phrases = [body for body in self.bodies if isinstance(body, t.Has) and body.name == name]
        return [[key for part in phrase.subjects if (key := symbol(member(part)))] for phrase in phrases]

    def _alike(self) -> dict[Symbol, Symbol]:
        """For each symbol that shares its law with others, the one that stands for them all."""
        alike: dict[Symbol, Symbol] = {}
        for group in filter(None, self.groups("identically distributed")):
            joined = {alike.get(key, key) for key in group}
            alike |= {key: min(joined) for key in (*alike, *group) if alike.get(key, key) in joined}
        return alike

    def _add_rule(self, hypothesis: t.Prop) -> None:
        body, names, conditions = hypothesis, (), ()  # type: t.Prop, tuple[str, ...], tuple[t.Prop, ...]
        if isinstance(hypothesis, t.Quantified) and hypothesis.op == "all":
            body, names, conditions = hypothesis.body, hypothesis.names, hypothesis.conditions
        if isinstance(body, t.Related) and body.op == "~" and (key := symbol(body.left)):
            self.rules.setdefault(key, []).insert(0, Rule(body.left, body.right, names, conditions, law=True))
        if not isinstance(body, t.Compare) or body.op != "=":
            return
        params = definition_of_function(body)
        if isinstance(body.left, t.At) and params and set(params) <= set(names):
            key = symbol(body.left.function)
            assert key is not None
            rule = Rule(body.left.function, body.right, names, conditions, params)
            self.rules.setdefault(key, []).append(rule)
            self.definitions[hypothesis] = key
            return
        for target, value in ((body.left, body.right), (body.right, body.left)):
            rule = Rule(target, value, names, conditions)
            if (key := symbol(target)) and self._is_usable(key, rule):
                self.rules.setdefault(key, []).append(rule)
                return

    def _is_usable(self, key: Symbol, rule: Rule) -> bool:
        if key in self.independent or key in self.alike or key.name in rule.names:
            return False
        if self.sorts.is_random(rule.value) and key not in self.sorts.random:
            return False
        if any(other.target == rule.target or other.law for other in self.rules.get(key, [])):
            return False
        patterns = [shifted(index) for index in indices(rule.target) if self._binds(rule, index)]
        if None in patterns or {pattern[0] for pattern in patterns if pattern} != set(rule.names):
            return False
        own = [node for other, node in mentions(rule.value) if other == key]
        if rule.names and not all(_is_earlier(node, rule.target) for node in own):
            return False
        return rule.target not in self._needed(rule.value)

    @staticmethod
    def _binds(rule: Rule, index: t.Expr) -> bool:
        return bool(set(t.free_variables(index)) & set(rule.names))

    def _needed(self, value: t.Expr) -> set[t.Expr]:
        """The letters, as they are written, that computing the value by the rules so far would ask for."""
        needed: set[t.Expr] = set()
        waiting = [value]
        while waiting:
            for key, node in mentions(waiting.pop()):
                if node not in needed:
                    needed.add(node)
                    waiting += [rule.value for rule in self.rules.get(key, []) if rule.target == node]
        return needed

    def _reached(self, start: Symbol) -> set[Symbol]:
        reached: set[Symbol] = set()
        waiting = [start]
        while waiting:
            values = [rule.value for rule in self.rules.get(waiting.pop(), []) if rule.names]
            new = {key for key, _ in mentions(*values)} - reached
            reached |= new
            waiting += new
        return reached


def _is_earlier(node: t.Expr, target: t.Expr) -> bool:
    """Whether a member of the family seems to come before the one that is being defined."""
    own = t.free_variables(target)
    for index, defined in zip(indices(node), indices(target), strict=True):
        first, second = shifted(index), shifted(defined)
        if isinstance(index, t.Num) or (first and first[0] not in own):
            return True
        if first and second and first[0] == second[0] and first[1] < second[1]:
            return True
    return False
