"""Values for a hypothesis's variables at which it speaks of a given term.

Matching only suggests. An instance is true because its values lie in the variables' domains.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from lemmacheck.theories.proving.fact import Why
from lemmacheck.theories.terms.data import Atom, Poly, everywhere, ratio

Binding = dict[Atom, Poly]
#: The atoms by which a statement for all values is recognised.
TRIGGERS = ("symbol", "entry", "at", "node", "call")


@dataclass(eq=False)
class Universal:
    """`event` holds for all values of the variables, outer ones first."""

    variables: tuple[Atom, ...]
    event: Poly
    why: Why

    @cached_property
    def outer(self) -> frozenset[Atom]:
        """The bound variables that are free in the whole statement."""
        return self.event.bound - set(self.variables)

    @cached_property
    def triggers(self) -> list[Atom]:
        atoms = everywhere([self.event, *(var.domain.poly for var in self.variables)])
        return [atom for atom in atoms if atom.op in TRIGGERS and not atom.bound.isdisjoint(self.variables)]

    def match(self, pattern: Atom, target: Atom, binding: Binding) -> Binding | None:
        if (pattern.op, pattern.label, len(pattern.args)) != (target.op, target.label, len(target.args)):
            return None
        found: Binding | None = binding
        for part, value in zip(pattern.args, target.args, strict=True):
            if found is not None:
                found = self._part(part, value, found)
        return found

    def _part(self, pattern: Poly, target: Poly, binding: Binding) -> Binding | None:
        holes = pattern.bound - self.outer
        if not holes:
            return binding if pattern == target else None
        if holes.isdisjoint(self.variables):
            return binding
        if pattern.atom and pattern.only.op != "bound":
            return self.match(pattern.only, target.only, binding) if target.atom else None
        open_ = []
        for mono, c in pattern:
            var = mono.poly.atom
            if var in binding:
                target = target - binding[var].scaled(c)
            elif var in self.variables:
                open_.append((var, c))
            elif holes.isdisjoint(mono.poly.bound):
                target = target - mono.poly.scaled(c)
            else:
                return None
        if not open_:
            return None if target else binding
        (var, c), *others = open_
        if others or (target and target.kind != var.kind and "scalar" in (target.kind, var.kind)):
            return None
        return {**binding, var: target.scaled(ratio(1, c))}

    def completions(self, binding: Binding, seen: dict[tuple[object, ...], list[Atom]]) -> Iterator[Binding]:
        """The binding, with the other variables found among the terms that occur."""
        missing = next((var for var in self.variables if var not in binding), None)
        if missing is None:
            yield binding
            return
        patterns = [trigger for trigger in self.triggers if missing in trigger.bound]
        for pattern in patterns:
            for target in seen.get((pattern.op, pattern.label), ()):
                found = self.match(pattern, target, binding)
                if found is not None and missing in found:
                    yield from self.completions(found, seen)
        for value in seen.get(("value", missing.kind), ()):
            same = value.op in ("bound", "witness") and domain_of(value) is missing.domain
            if same or (not patterns and missing.domain.op != "range"):
                yield from self.completions({**binding, missing: value.poly}, seen)


def domain_of(atom: Atom) -> Atom:
    """Of a bound variable, or of the point at which a maximum is reached."""
    return atom.domain if atom.op == "bound" else atom.body.only.var.domain
