"""The value of a letter or an indexed letter: a coordinate, what a rule computes, or new unknowns."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from lemmacheck.formula import tree as t
from lemmacheck.formula.sorts import Sort, Symbol, symbol
from lemmacheck.formula.sorts.sort import ARRAYS
from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.instances import arrays, chance, customs, families, sets
from lemmacheck.theories.instances.circuit import ONE, TWO, ZERO, Scalar, all_of
from lemmacheck.theories.instances.model import Model
from lemmacheck.theories.instances.shape import Misfit
from lemmacheck.theories.instances.statement import Rule, indices, shifted
from lemmacheck.theories.instances.values import Array, Env, Finite, Formula, Map, Region, Value, grid

_STEPS = (0, 1, 2, 3, 4, 5, 7, 11, 19, 39, 99)  # from an integer's least value


@dataclass(frozen=True)
class Beyond:
    """The index K + offset."""

    offset: int


Place = int | str | Beyond  # a string is a label, as in L_f
Places = tuple[Place, ...]
_TAIL = "later"
_TAILS = ("", "over k", "over 2^k", "times k")


def label(key: Symbol, places: Places) -> t.Expr:
    parts = [t.number(p) if isinstance(p, int) else t.Var(p if isinstance(p, str) else _TAIL) for p in places]
    base = t.Var(key.name)
    return t.Index(base, tuple(parts[: key.lower]), tuple(parts[key.lower :])) if places else base


def _name(key: Symbol, places: Places) -> str:
    marks = ["_"] * key.lower + ["^"] * key.upper
    return key.name + "".join(f"{mark}{place}" for mark, place in zip(marks, places, strict=False))


class Members:
    def __init__(self, model: Model) -> None:
        self.model, self.statement, self.sorts = model, model.statement, model.sorts
        self.customs = customs.of(model.statement)
        self.chosen: list[
            tuple[Symbol, Places]
        ] = []  # the members that were named by a literal or a free index
        self._has_sets = any(sort.kind == "set" for sort in self.sorts.symbols.values())
        self._known: dict[object, Value] = {}
        self._computing: set[tuple[Symbol, Places]] = set()
        self._random: set[tuple[Symbol, Places]] = set()

    def value(self, node: t.Var | t.Index, env: Env) -> Value:
        key = symbol(node)
        if isinstance(node, t.Var):
            return env[node.name] if node.name in env else self._at(Symbol(node.name), ())
        if key is None:
            if node.upper:
                raise Unsupported("an expression has an upper index")
            return _coordinate(self.model.value(node.base, env), [self._place(i, env) for i in node.lower])
        places = tuple(self._place(index, env) for index in indices(node))
        known = [place for place in places if isinstance(place, int)]
        self.model.lowest[key] = min([self.model.lowest.get(key, 1), *known])
        parent = self.customs.parents.get(key)
        if parent is None:
            is_plain = all(isinstance(index, t.Num | t.Var) for index in indices(node))
            if is_plain and (not env or self._has_sets):
                self.chosen.append((key, places))
            return self._at(key, places)
        own = places[parent.lower : key.lower]
        if parent == Symbol(key.name) and key.name in env:
            return _coordinate(env[key.name], own)
        return _coordinate(self._at(parent, places[: parent.lower] + places[key.lower :]), own)

    def _place(self, index: t.Expr, env: Env) -> Place:
        model = self.model
        if isinstance(index, t.Var) and index.name not in env and self.customs.is_label(index):
            return index.name
        value = model.value(index, env)
        if (offset := model.offset(value)) is not None:
            model.lowest_offset = min(model.lowest_offset, offset)
            return Beyond(offset)
        if not isinstance(value, Fraction):
            raise model.not_constant(index, env) if not set(t.free_variables(index)) & set(env) else Misfit
        if value.denominator != 1:
            raise Misfit
        model.highest = max(model.highest, int(value))
        return int(value)

    def _at(self, key: Symbol, places: Places) -> Value:
        """A member that needs no outcome has one value for all of them."""
        model, member = self.model, (key, places)
        if member not in self._known and member not in self._random:
            with suppress(chance.Unfixed), model.at_outcome({}):
                self._known[member] = self._computed(key, places)
            if member not in self._known:
                self._random.add(member)
            elif model.horizon_allows(places):
                model.shown[label(key, places)] = self._known[member]
        if member in self._known:
            if model.averaging and key in self.statement.recursive and Beyond in map(type, places):
                raise Unsupported("an expectation involves a recurrence at all indices")
            return self._known[member]
        here = (member, frozenset(model.outcome.items()))
        if here not in self._known:
            self._known[here] = self._computed(key, places)
        return self._known[here]

    def _computed(self, key: Symbol, places: Places) -> Value:
        if (key, places) in self._computing:
            raise Misfit
        self._computing.add((key, places))
        try:
            return self._by_rule(key, places)
        finally:
            self._computing.remove((key, places))

    def _by_rule(self, key: Symbol, places: Places) -> Value:
        model, sort = self.model, self.customs.sort(key)
        if not places and key.name in model.integers:
            return self._integer(key.name)
        rule, env = self.rule_for(key, places)
        if rule is None:
            return self._free(key, places, sort)
        if rule.params is not None:
            return self._defined_function(rule, env)
        if rule.law:
            return chance.drawn(model, rule.value, env, self._source(key, places), label(key, places), sort)
        offsets = [place.offset for place in places if isinstance(place, Beyond)]
        if key in self.statement.recursive and offsets and max(offsets) <= 0:
            return arrays.mapped(lambda _: self._state(), model.zero(sort))
        value = model.value(rule.value, env)
        return arrays.fitted(value, model.zero(sort)) if sort.kind in ARRAYS and value == ZERO else value

    def _state(self) -> Scalar:
        self.model.states.append(self.model.circuit.bound_variable())
        return self.model.states[-1]

    def rule_for(self, key: Symbol, places: Places) -> tuple[Rule | None, Env]:
        """The first rule that applies, with the values of its bound letters."""
        if key in self.statement.alike:
            return self.customs.shared_law(key), {}
        for rule in self.statement.rules.get(key, []):
            env = self._matched(rule, places)
            if env is not None:
                return rule, env
        return None, {}

    def _matched(self, rule: Rule, places: Places) -> Env | None:
        model = self.model
        env: dict[str, Value] = {}
        for index, place in zip(indices(rule.target), places, strict=True):
            pattern = shifted(index)
            if pattern is None or pattern[0] not in rule.names or pattern[0] in env:
                if self._place(index, env) != place:
                    return None
            elif isinstance(place, str):
                return None
            elif isinstance(place, Beyond):
                env[pattern[0]] = model.circuit.add(model.generic, Fraction(place.offset - pattern[1]))
            else:
                env[pattern[0]] = Fraction(place - pattern[1])
        tests = [part for part in rule.conditions if not set(t.free_variables(part)) & set(rule.params or ())]
        if all_of(model.truth(part, env) for part in tests) is not True:
            return None
        is_recurrence = symbol(rule.target) in self.statement.recursive
        starts = [value for value in env.values() if isinstance(value, Fraction)]
        if is_recurrence and not _bounded_below(rule) and min(starts, default=ONE) < self.customs.start(rule):
            return None
        return env

    def _defined_function(self, rule: Rule, env: Env) -> Map:
        model, params = self.model, rule.params or ()

        def compute(args: Sequence[Value]) -> Value:
            if len(args) != len(params):
                raise Unsupported("a function is called with different numbers of arguments")
            inner = {**env, **dict(zip(params, args, strict=True))}
            model.circuit.require(all_of(model.truth(part, inner) for part in rule.conditions))
            return model.value(rule.value, inner)

        return Formula(compute)

    def _source(self, key: Symbol, places: Places) -> chance.Source:
        alike = self.statement.alike
        group = [other for other in alike if alike[other] == alike.get(key)] or [key]
        apart = any(other in self.statement.independent for other in group)
        if not apart and (key in alike or any(rule.law for rule in self.statement.rules.get(key, []))):
            apart = self.model.shape.choose("random variables are apart", (False, True))
        table = _name(alike[key], ()) + "_any" if key in alike else _name(key, self._clamped(places))
        pair = self.customs.pair
        is_joint = bool(pair) and self.model.shape.choose(
            "others depend on the independent pair", (False, True)
        )
        if is_joint:
            return chance.Source(None, table, pair.index(key) if key in pair else 2)
        return chance.Source((key, places) if apart else None, table)

    def _clamped(self, places: Places) -> Places:
        return tuple(place if self.model.horizon_allows((place,)) else _TAIL for place in places)

    def _free(self, key: Symbol, places: Places, sort: Sort) -> Value:
        model, clamped = self.model, self._clamped(places)
        self.customs.check(key)
        if key in self.customs.random:
            source = self._source(key, places)
            if sort.kind == "event":
                return chance.free_event(model, source, label(key, clamped))
            return chance.free(
                model, source, label(key, clamped), lambda name: self._unknowns(key, name, sort)
            )
        if clamped != places:
            return self._later(key, places, self._at(key, clamped))
        if sort.kind == "function":
            if key in self.statement.definitions.values():
                raise Unsupported("a function is used where its definition does not apply")
            return families.free(model, key, _name(key, places))
        if sort.kind == "set":
            return sets.free(model, key, _name(key, places), sort)
        is_in_series = _TAIL in places and self.customs.has_series
        if is_in_series and model.shape.choose("sequences end in zeros", (True, False)):
            return model.zero(sort)
        return self._unknowns(key, _name(key, places), sort)

    def _later(self, key: Symbol, places: Places, base: Value) -> Value:
        """A member beyond the horizon: the family's one unknown, perhaps times a function of the index."""
        model, c = self.model, self.model.circuit
        if len(places) > 1 or isinstance(base, Map | Finite | Region):
            return base
        model.tail = model.shape.choose(
            "later members", _TAILS[: 3 if self.statement.groups("bounded") else 4]
        )
        place = places[0]
        index = c.add(model.generic, Fraction(place.offset)) if isinstance(place, Beyond) else Fraction(place)
        if model.tail == "times k":
            return arrays.times(c, index, base)
        divisor = {"": ONE, "over k": index}.get(model.tail) or c.power(TWO, index)
        return arrays.mapped(lambda entry: c.div(entry, divisor), base)

    def _unknowns(self, key: Symbol, name: str, sort: Sort) -> Value:
        model, like = self.model, self.model.zero(sort)
        if not isinstance(like, Array):
            return model.circuit.unknown(name, key.name)
        diagonal = like.kind == "matrix" and min(like.size) > 1
        diagonal = diagonal and model.shape.choose("matrices are diagonal", (True, False))
        is_stated = all(isinstance(size, t.Num) for size in sort.shape)
        if like.kind == "matrix" and len(like.entries) > 9 and not diagonal and not is_stated:
            raise Misfit

        def entry(i: int, j: int) -> Scalar:
            if diagonal and i != j:
                return ZERO
            if key in self.customs.symmetric:
                i, j = min(i, j), max(i, j)
            place = f"{i + 1}.{j + 1}" if like.kind == "matrix" else i + j + 1
            return model.circuit.unknown(f"{name}.{place}", key.name)

        return grid(like.kind, like.size, entry)

    def _integer(self, name: str) -> Fraction:
        """From the least positive value that the numerical bounds allow. 0 comes late, and is no length."""
        low, high = self.customs.bounds(name)
        first = self.customs.least_index(name) if low is None or 0 < low <= 1 else max(1, math.ceil(low))
        options = [Fraction(first + step) for step in _STEPS if high is None or first + step <= high]
        may_be_zero = self.customs.counts_from_zero and name not in self.customs.sizes
        if low is not None and low <= 0 and may_be_zero:
            options.insert(min(len(options), 3), ZERO)
        if high is not None and high <= 1 and name not in self.customs.declared_integers:
            options += [high / 2, high / 3, high / 10]
        return self.model.shape.choose(name, options)


def _bounded_below(rule: Rule) -> bool:
    return any(not isinstance(part, t.Member) for part in rule.conditions)


def _coordinate(whole: Value, places: Sequence[Place]) -> Scalar:
    if not isinstance(whole, Array) or len(places) != (2 if whole.kind == "matrix" else 1):
        raise Unsupported("it is not clear which part of an object an index names")
    sizes = whole.size if len(places) == 2 else (len(whole.entries),)
    known = [
        place - 1
        for place, size in zip(places, sizes, strict=True)
        if isinstance(place, int)
        if 1 <= place <= size
    ]
    if len(known) < len(places):
        raise Misfit
    return whole.rows[known[0]][known[1]] if len(known) == 2 else whole.entries[known[0]]
