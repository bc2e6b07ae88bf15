"""The hypotheses as facts, looked up by the atoms that they mention.

A statement for all values is instantiated at the terms that occur. A fact that holds a bound variable is
handed out only for an atom that holds it too: its domain may be empty, and then the fact says nothing.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from itertools import islice

from lemmacheck.prover.budget import Budget, Unsupported
from lemmacheck.theories.proving import factorials
from lemmacheck.theories.proving.fact import PLAIN, Fact, Known, Why, joined
from lemmacheck.theories.proving.matching import Binding, Universal, domain_of
from lemmacheck.theories.terms.algebra import Algebra
from lemmacheck.theories.terms.data import ONE, Atom, Poly, everywhere, ratio
from lemmacheck.theories.terms.letters import Letters

Item = Fact | Known
_MOST_INSTANCES = 12
_DEFINABLE = ("symbol", "node", "at", "entry", "mean", "sum", "call", "norm", "max", "sup", "integral", "dot")
IN_RANGE = "a free index is in range"


class Store(ABC):
    algebra: Algebra

    def __init__(self, budget: Budget, letters: Letters) -> None:
        self.budget, self.letters = budget, letters
        self.facts: list[Fact] = []
        self.events: dict[Atom, Why] = {}
        self.series: set[Atom] = set()  # the infinite sums that are written, and so converge
        self.has_recurrence = False  # whether a statement for all indices relates two members of a family
        self.seen: dict[Atom, None] = {}
        self.by_operation: dict[str, list[Atom]] = {}
        self.kinds: set[object] = set()  # their operations, labels and sorts
        self.alike: dict[tuple[object, ...], list[Atom]] = {}  # the atoms seen, by operation and label
        self._items: dict[Atom, list[Item]] = {}
        self._universals: dict[tuple[object, ...], list[tuple[Universal, Atom | None]]] = {}
        self._about: dict[Atom, list[Item]] = {}
        self._matches: dict[Atom, list[tuple[Universal, Binding]]] = {}
        self._instances: dict[tuple[Universal, tuple[Poly, ...]], list[Item]] = {}
        self._extrema: dict[Atom, Universal] = {}

    @abstractmethod
    def holds(self, event: Poly) -> Why | None:
        """Why the event plainly holds."""

    @abstractmethod
    def declared_integer(self, poly: Poly) -> bool: ...

    def forget(self) -> None:
        """Drop what was looked up, because more is known now."""
        self._about.clear()
        self._matches.clear()
        self._instances = {key: items for key, items in self._instances.items() if items}

    def glance(self, event: Poly) -> None:
        """Note which kinds of thing a hypothesis speaks of, but not yet its terms."""
        for atom in everywhere([event]):
            self._note_kind(atom)

    def _note_kind(self, atom: Atom) -> None:
        self.kinds.update((atom.op, atom.kind, atom.label if isinstance(atom.label, str) else None))

    def see(self, *polys: Poly) -> bool:
        """Note the terms that occur. True if there is a new point at which a hypothesis may be taken."""
        new = [atom for atom in everywhere(polys) if atom not in self.seen]
        for atom in new:
            if atom in self.seen:
                continue
            self.seen[atom] = None
            self.by_operation.setdefault(atom.op, []).append(atom)
            self._note_kind(atom)
            self.alike.setdefault((atom.op, atom.label), []).append(atom)
            if atom.op in ("symbol", "bound", "witness") or (atom.op == "at" and atom.kind == "vector"):
                self.alike.setdefault(("value", atom.kind), []).append(atom)
            if atom.op in ("max", "sup"):
                bound = self.algebra.event(">=", atom.poly - atom.body)
                self._extrema[atom] = Universal((atom.var,), bound, PLAIN)
                self._register(self._extrema[atom])
            if atom.op == "max" and (reached := self._reached(atom)) is not None:
                self.see(reached)
        return any(
            atom.op in ("witness", "eigenvector") or isinstance(atom.label, tuple)
            for atom in new
            if atom.op != "symbol"
        )

    def meet(self, poly: Poly) -> None:
        """Note the sums that a fact brings in, so that they are compared with the others."""
        for atom in poly.atoms:
            if atom.op in ("sum", "product") and atom not in self.alike.setdefault((atom.op, None), []):
                self.alike[atom.op, None].append(atom)

    def witness(self, extremum: Atom) -> Poly:
        """A point of the extremum's domain: for a maximum, one at which it is reached."""
        return self.algebra.atom("witness", (extremum.poly,), kind=extremum.var.kind).poly

    def _reached(self, extremum: Atom) -> Poly | None:
        try:
            return self.algebra.substitute(extremum.body, {extremum.var: self.witness(extremum)})
        except Unsupported:
            return None

    def assume(self, event: Poly, why: Why) -> None:
        if event.atom and event.only.op == "all":
            self.events.setdefault(event.only, why)
        for item in self.items(event, why, register=True):
            self.add(item)

    def add(self, item: Item) -> None:
        if isinstance(item, Fact):
            self.facts.append(item)
            atoms, scope = item.poly.atoms, item.poly.bound
            if item.defines and item.defines not in atoms:
                atoms = [*atoms, item.defines]
        else:
            self.events.setdefault(item.event, item.why)
            atoms, scope = [item.event, *subjects(item.event)], item.event.bound
        for atom in atoms:
            if scope <= atom.bound:
                self._items.setdefault(atom, []).append(item)
                self._about.pop(atom, None)

    def items(self, event: Poly, why: Why, register: bool = False) -> list[Item]:
        """What an event that holds says."""
        atom = event.atom
        if atom is None:
            return []
        match atom.op:
            case "and":
                return [item for part in atom.args for item in self.items(part, why, register)]
            case ">" if self.declared_integer(atom.body):
                return [Fact(atom.body.plus(-1), ">=", why)]
            case ">=" | ">":
                return [Fact(atom.body, ">" if atom.op == ">" else ">=", why)] if atom.body else []
            case "=" | "equal":
                return self._equation(atom, why)
            case "subset" if all(arg.kind == "event" for arg in atom.args):
                small, large = map(self.algebra.indicator, atom.args)
                return [
                    Fact(large - small, ">=", why),
                    Fact(self.algebra.times(small, large) - small, "=", why),
                ]
            case "all" if register:
                variables, body = [], event
                while body.atom and body.only.op == "all":
                    variables.append(body.only.var)
                    body = body.only.body
                self._register(Universal(tuple(variables), body, why))
            case "or" if all(part.atom and part.only.op == "=" for part in atom.args):
                roots = [part.only.body for part in atom.args]
                if all(root.kind == "scalar" for root in roots) and len(roots) <= 3:
                    return [
                        Known(atom, why),
                        Fact(self.algebra.times(*roots), "=", why),
                        *_between(roots, why),
                    ]
        return [Known(atom, why)]

    def _equation(self, atom: Atom, why: Why) -> list[Item]:
        poly = atom.args[0] - atom.args[1] if atom.op == "equal" else atom.body
        if not poly:
            return []
        sides = [side.only for side in atom.args if side.atom] if atom.op == "equal" else []
        solvable = [mono.poly.only for mono in poly.terms if mono.poly.atom]
        if poly.kind == "scalar" and atom.op == "equal":
            solvable = []
        for candidate in sides + solvable[::-1]:
            c = poly.terms.get(next(iter(candidate.poly.terms)))
            if c and candidate.op in _DEFINABLE and candidate not in (poly - candidate.poly.scaled(c)).inside:
                return [Fact(poly.scaled(ratio(1, c)), "=", why, candidate)]
        return [Fact(poly, "=", why)]

    def _register(self, universal: Universal) -> None:
        families = [trigger.label for trigger in universal.triggers if trigger.op == "symbol"]
        self.has_recurrence |= len(set(families)) < len(families)
        for trigger in universal.triggers:
            self._universals.setdefault((trigger.op, trigger.label), []).append((universal, trigger))
        if not universal.triggers:
            self._universals.setdefault(("value", universal.variables[0].kind), []).append((universal, None))

    def about(self, atom: Atom) -> list[Item]:
        """What is stated of the atom, and the instances at its parts."""
        if atom not in self._about:
            found = self._about[atom] = list(self._items.get(atom, ()))
            try:
                found += self._structure(atom)
                for part in sorted(atom.inside - {atom}):
                    if part.op in ("bound", "witness") and domain_of(part).op == "where":
                        found += [item for item in self.about(part) if atom in _mentioned(item)]
                for part in everywhere([atom.poly]) if self._universals else ():
                    for universal, binding in self._matching(part):
                        if universal.outer.union(*(value.bound for value in binding.values())) <= atom.bound:
                            found += [
                                item for item in self._instance(universal, binding) if item not in found
                            ]
            except BaseException:
                self._about.pop(atom, None)
                raise
        return self._about.get(atom, [])

    def _structure(self, atom: Atom) -> list[Item]:
        """What holds by the meaning of the operation."""
        match atom.op:
            case "bound" | "witness":
                events = self.algebra.membership(atom.poly, domain_of(atom))
                return [item for event in events for item in self.items(event, PLAIN)]
            case "abs":
                return [Fact(atom.poly + atom.body, ">="), Fact(atom.poly - atom.body, ">=")]
            case "greatest":
                return [Fact(atom.poly - arg, ">=") for arg in atom.args]
            case "call" if atom.label in ("gamma", "factorial"):
                others = [a for name in ("gamma", "factorial") for a in self.alike.get(("call", name), ())]
                return [*factorials.recurrence(self.algebra, atom, others)]
            case "call" if atom.label == "binomial":
                return [*factorials.binomial(self.algebra, atom, self.alike.get(("call", "factorial"), ()))]
            case "indicator":
                return [Fact(ONE - atom.poly, ">=")]
            case "max" if (reached := self._reached(atom)) is not None:
                return [Fact(atom.poly - reached, "=", PLAIN, atom)]
        return []

    def _matching(self, atom: Atom) -> list[tuple[Universal, Binding]]:
        if atom not in self._matches:
            starts = [
                (universal, universal.match(trigger, atom, {}) if trigger else None)
                for universal, trigger in self._universals.get((atom.op, atom.label), ())
            ]
            if atom.op in ("symbol", "bound", "witness", "at"):
                bare = self._universals.get(("value", atom.kind), ())
                starts += [(universal, {universal.variables[0]: atom.poly}) for universal, _ in bare]
            if atom in self._extrema:
                starts.append((self._extrema[atom], {}))
            self.budget.spend(len(starts))
            self._matches[atom] = [
                (universal, binding)
                for universal, start in starts
                if start is not None
                for binding in islice(universal.completions(start, self.alike), _MOST_INSTANCES)
            ]
        return self._matches[atom]

    def _instance(self, universal: Universal, binding: Binding) -> list[Item]:
        key = (universal, tuple(binding[var] for var in universal.variables))
        if key not in self._instances:
            self._instances[key] = []
            try:
                why = joined(self._admitted(universal, binding))
                if why is not None:
                    event = self.algebra.substitute(universal.event, binding)
                    self._instances[key] = self.items(event, why | universal.why)
            except Unsupported:
                pass
            except BaseException:
                self._instances.pop(key, None)
                raise
        return self._instances.get(key, [])

    def _admitted(self, universal: Universal, binding: Binding) -> Iterator[Why | None]:
        earlier: Binding = {}
        for var in universal.variables:
            yield self.within(binding[var], self.algebra.substitute(var.domain.poly, earlier).only)
            earlier[var] = binding[var]

    def within(self, value: Poly, domain: Atom) -> Why | None:
        """Why the value lies in the domain."""
        if value.atom and value.only.op in ("bound", "witness") and domain_of(value.only) is domain:
            return PLAIN
        events = self.algebra.membership(value, domain)
        why = joined(self.holds(event) for event in events)
        if why is None and self.algebra.review and self._is_free_index(value) and self._only_bounds(events):
            self.algebra.conventions[IN_RANGE] = None
            return PLAIN
        return why

    def _is_free_index(self, value: Poly) -> bool:
        """A letter that is used as an index and as no limit, of whose size no hypothesis speaks."""
        atom = value.atom
        if not atom or atom.op != "symbol" or atom.args or self._items.get(atom):
            return False
        return getattr(atom.label, "name", "") in self.letters.indices - self.letters.counts

    def _only_bounds(self, events: Iterable[Poly]) -> bool:
        for atom in (event.only for event in events):
            if atom.op == "and":
                if not self._only_bounds(atom.args):
                    return False
            elif atom.op not in (">=", ">", "integer") or any(a.args for a in atom.body.atoms):
                return False
        return True


def _mentioned(item: Item) -> Iterable[Atom]:
    return item.poly.inside if isinstance(item, Fact) else item.event.inside


def subjects(event: Atom) -> list[Atom]:
    """The atoms that an event is about."""
    found = []
    for arg in event.args:
        for atom in arg.atoms:
            found += [atom, *subjects(atom)] if atom.kind == "event" else [atom]
    return list(dict.fromkeys(found))


def _between(roots: list[Poly], why: Why) -> list[Fact]:
    """A term that equals one of some numbers lies between the least and the greatest."""
    gaps = [(root - roots[0]).number for root in roots]
    numbers = [gap for gap in gaps if gap is not None]
    if len(numbers) < len(gaps):
        return []
    return [Fact(roots[0].plus(max(numbers)), ">=", why), Fact(-roots[0].plus(min(numbers)), ">=", why)]
