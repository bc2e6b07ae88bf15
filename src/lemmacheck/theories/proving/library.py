"""Instances of the library's entries at the terms that occur.

An instance is the entry's formula, translated with terms for its letters. It is used only if the entry's
conditions hold of those terms, if all of it is defined, and if its expectations leave its constants fixed.
"""

from collections.abc import Iterator
from itertools import islice

from lemmacheck.formula import tree as t
from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.proving.entries import Entry, entries
from lemmacheck.theories.proving.fact import Fact, Known, Why
from lemmacheck.theories.proving.knowledge import Knowledge
from lemmacheck.theories.proving.patterns import Match, Matcher
from lemmacheck.theories.terms.algebra import Marks
from lemmacheck.theories.terms.data import ONE, Atom, Poly
from lemmacheck.theories.terms.translate import Env, Family, Translator

_HEADS = {
    "dot": "inner",
    "pair": "inner",
    "at": "value",
    "group": "root",
    "lambda_min": "eigenvalue",
    "lambda_max": "eigenvalue",
}
_MOST_MATCHES = 24
_MOST_PARTNERS = 16


class _Instance(Translator):
    """Translates an entry, with its sums, expectations and norms standing for those that were matched."""

    def __init__(self, knowledge: Knowledge, entry: Entry, found: Match) -> None:
        super().__init__(knowledge.algebra, entry.letters)
        self.found = found

    def limits(self, node: t.Big, env: Env) -> Atom:
        if self.found.domain is not None and node.upper == t.Var("n"):
            return self.found.domain
        return super().limits(node, env)

    def domain(self, node: t.Over | t.Quantified, name: str, own: list[t.Prop], env: Env) -> Atom:
        return self.found.domain or super().domain(node, name, own, env)

    def marks(self, node: t.Chance, env: Env) -> Marks:
        return self.found.marks or Marks()

    def norm(self, node: t.Norm, env: Env) -> Poly:
        if node.kind != "plain":
            return super().norm(node, env)
        arg = self.term(node.arg, env)
        if arg.kind == "scalar":
            return self.algebra.absolute(arg)
        return self.algebra.norm(arg, *(self.found.norm or ("2", None)))


class Library:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge, self.algebra = knowledge, knowledge.algebra
        self._instances: dict[tuple[object, ...], list[Fact]] = {}
        self._facts: dict[tuple[Entry, Atom, int], list[Fact]] = {}

    def facts(self, atom: Atom) -> list[Fact]:
        """The instances that the atom calls up, beside other terms that occur."""
        found = []
        for entry in entries().get(_HEADS.get(atom.op, atom.op), ()):
            if not entry.beside or entry.beside in self.knowledge.kinds:
                key = (entry, atom, len(self._near(atom.op)) if entry.at[1:] else 0)
                if key not in self._facts:
                    self._facts[key] = self._of_entry(entry, atom)
                found += self._facts[key]
        return list(dict.fromkeys(found))

    def _near(self, op: str) -> list[Atom]:
        return self.knowledge.by_operation.get(op, [])

    def _of_entry(self, entry: Entry, atom: Atom) -> list[Fact]:
        if atom.op == "at" and not self._is_described(atom.args[0]):
            return []
        matcher, found = Matcher(self.knowledge, entry), []
        try:
            for match in islice(self._matches(matcher, atom), _MOST_MATCHES):
                key = (entry, match.domain, match.marks, match.norm, *sorted(match.values.items()))
                if key not in self._instances:
                    self._instances[key] = self._instance(entry, match)
                found += [fact for fact in self._instances[key] if fact.poly.bound <= atom.bound]
        except Unsupported:
            pass
        return found

    def _is_described(self, function: Poly) -> bool:
        atom = function.atom
        if atom and atom.op in ("grad", "projection"):
            return self._is_described(atom.body)
        return bool(
            atom and any(isinstance(i, Known) and i.event.op == "has" for i in self.knowledge.about(atom))
        )

    def _matches(self, matcher: Matcher, atom: Atom) -> Iterator[Match]:
        entry = matcher.entry
        for k, anchor in enumerate(entry.patterns):
            others = entry.patterns[:k] + entry.patterns[k + 1 :]
            for first in matcher.atom(anchor, atom, Match()) if k < 2 else ():
                if self._may_hold(entry, first):
                    for match in self._partners(matcher, others, atom, [atom], first):
                        yield from self._completed(matcher, entry.conditions, match)

    def _may_hold(self, entry: Entry, match: Match) -> bool:
        """A quick look at the properties that the entry asks of a letter that has its value."""
        for prop in entry.conditions:
            if isinstance(prop, t.Has) and prop.name not in ("symmetric", "invertible"):
                subject = match.values.get(t.free_variables(prop.subjects[0])[0])
                if isinstance(subject, Poly) and not self.knowledge.has(prop.name, subject):
                    return False
        return True

    def _partners(
        self, matcher: Matcher, patterns: list[t.Expr], anchor: Atom, taken: list[Atom], match: Match
    ) -> Iterator[Match]:
        if not patterns:
            yield match
            return
        ops = ("norm",) if isinstance(patterns[0], t.Norm) else (anchor.op, "lambda_min", "lambda_max")
        near = [
            a
            for op in dict.fromkeys(ops)
            for a in self._near(op)
            if a not in taken and a.bound <= anchor.bound
        ]
        for other in near[:_MOST_PARTNERS]:
            for found in matcher.atom(patterns[0], other, match):
                yield from self._partners(matcher, patterns[1:], anchor, [*taken, other], found)

    def _completed(self, matcher: Matcher, conditions: list[t.Prop], match: Match) -> Iterator[Match]:
        """With the letters that are left taken from hypotheses which match a condition."""
        for prop in conditions:
            names = t.free_variables(prop)
            missing = [name for name in names if name not in match.values and name != "n"]
            if not missing or isinstance(prop, t.Quantified):
                continue
            subjects = [v for name in names if isinstance(v := match.values.get(name), Poly) and v.atom]
            for item in (item for subject in subjects[:1] for item in self.knowledge.about(subject.only)):
                if isinstance(item, Known):
                    options = list(matcher.atom(prop, item.event, match))
                else:
                    options = _bounds(prop, missing[0], subjects[0], item, match)
                for option in options:
                    yield from self._completed(matcher, conditions, option)
            if missing != ["d"] or (
                isinstance(prop, t.Related)
                and isinstance(prop.right, t.Operator)
                and prop.right.name == "simplex"
            ):
                return
        yield match

    def _instance(self, entry: Entry, match: Match) -> list[Fact]:
        algebra, knowledge = self.algebra, self.knowledge
        env = {name: value for name, value in match.values.items() if not name.startswith("#")}
        try:
            if match.domain is not None:
                env["n"] = algebra.bind("sum", algebra.variable(match.domain), ONE)
            for array, rows in entry.dimensions:
                value = env.get(array)
                if rows not in env and isinstance(value, Poly):
                    sizes = [algebra.size(m.poly) for m in value.terms if m.word != (algebra.identity.only,)]
                    if len(set(sizes)) == 1 and sizes[0] is not None:
                        env[rows] = sizes[0]
            if not entry.variables <= set(env) or not self._constants_hold(entry, match, env):
                return []
            translator = _Instance(knowledge, entry, match)
            for prop in entry.conditions:
                known = set(t.free_variables(prop)) <= set(env)
                if known and not self._holds(translator.term(prop, env)):
                    return []
                if not known and not _is_coordinate(prop):
                    return []
            event = translator.stated(entry.statement.conclusion, env)
            if not all(knowledge.holds(need) for need in translator.needs if need.only.op != "defined"):
                return []
        except Unsupported:
            return []
        items = knowledge.items(event, Why(names=frozenset({entry.name})))
        return [item for item in items if isinstance(item, Fact)]

    def _holds(self, event: Poly) -> bool:
        return self.knowledge.holds(event) is not None

    def _constants_hold(self, entry: Entry, match: Match, env: Env) -> bool:
        if match.marks is None:
            return True
        if any(isinstance(p, t.Related) and p.op == "~" for p in entry.conditions) and match.marks != Marks():
            return False
        values = {name: value.body if isinstance(value, Family) else value for name, value in env.items()}
        if any(var.random for value in values.values() for var in value.bound):
            return False
        constants = [value for name, value in values.items() if name not in entry.random]
        return not any(self.algebra.varies(atom, match.marks) for value in constants for atom in value.atoms)


def _is_coordinate(prop: t.Prop) -> bool:
    """`j in [d]`, which holds of a coordinate that is written, whatever the dimension."""
    return isinstance(prop, t.Related) and prop.right == t.Operator("range", (t.number(1), t.Var("d")))


def _bounds(prop: t.Prop, name: str, subject: Poly, fact: Fact, match: Match) -> list[Match]:
    """For a condition such as `a <= X`: the other side of a stated bound on X."""
    c = fact.poly.terms.get(next(iter(subject.terms)), 0)
    if not isinstance(prop, t.Compare) or t.Var(name) not in (prop.left, prop.right) or abs(c) != 1:
        return []
    return (
        [match.having(name, subject - fact.poly.scaled(c))] if (c > 0) == (prop.left == t.Var(name)) else []
    )
