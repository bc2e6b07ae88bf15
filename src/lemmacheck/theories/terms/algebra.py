"""Sums, integrals, products, extrema, expectations and events in normal form, and substitution.

A linear operator is applied to each monomial, and what does not vary is pulled out. A bound variable is named
by its domain and by the depth of the binders under it, so renaming changes nothing; it is never one that is
free in the body. A body is simplified for the values in its domain, so no other value may be put in it.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from lemmacheck.formula.sorts import Kind
from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.terms.arrays import Arrays, Word, spelled
from lemmacheck.theories.terms.data import (
    BINDERS,
    ONE,
    Atom,
    Mono,
    Poly,
    Rational,
    constant,
    everywhere,
    magnitude,
    ratio,
    total,
)

#: A sum or a product with at most this many terms is written out.
_WRITTEN_OUT = 12
#: The sum of k^degree up to n: the coefficients of n, n^2 and so on, and their denominator.
_POWER_SUMS: dict[Rational, tuple[tuple[int, ...], int]] = {
    1: ((1, 1), 2),
    2: ((1, 3, 2), 6),
    3: ((0, 1, 2, 1), 4),
}
_KINDS: dict[str, Kind] = {"where": "set", "lambda": "function", "all": "event", "some": "event"}
NOT_EMPTY = "sums are not empty"


@dataclass(frozen=True)
class Marks:
    """What tells one expectation from another: its conditions, and what stands below its sign."""

    given: tuple[Poly, ...] = ()
    over: tuple[Poly, ...] = ()


def marks_of(mean: Atom) -> Marks:
    assert isinstance(mean.label, int)
    return Marks(mean.args[: mean.label], mean.args[mean.label : -1])


def is_infinite(poly: Poly) -> bool:
    return any(atom.op == "infinity" for atom in poly.atoms)


def is_finite(domain: Atom) -> bool:
    return domain.op == "range" and not any(map(is_infinite, domain.args))


class Algebra(Arrays):
    @cached_property
    def applications(self) -> dict[Poly, dict[Atom, None]]:
        """The values of each function that have been written."""
        return {}

    def domain(self, op: str, *limits: Poly, label: str | None = None) -> Atom:
        """A `range` of integers, an oriented `segment` of the line, or the `whole` of a sort."""
        return self.atom(op, limits, label, "set")

    def variable(self, domain: Atom, kind: Kind = "scalar", avoid: frozenset[Atom] = frozenset()) -> Atom:
        """A variable to build a body with."""
        variables = (self.atom("bound", (domain.poly,), -level, kind) for level in count(1))
        return next(var for var in variables if var not in avoid and var not in domain.bound)

    def generic(self, var: Atom, taken: frozenset[Atom]) -> Atom:
        """The variable itself if it is not taken, or else another with its domain."""
        return self.variable(var.domain, var.kind, taken) if var in taken else var

    def arbitrary(self, domain: Atom, kind: Kind = "scalar") -> Atom:
        """A point of the domain that no binder binds."""
        return self.atom("bound", (domain.poly,), ("arbitrary", len(self._atoms)), kind)

    def close(self, op: str, var: Atom, body: Poly, kind: Kind | None = None) -> Atom:
        """The binder's atom, with no simplification."""
        height = max((atom.height for atom in body.atoms if var in atom.inside), default=0)
        names = (self.atom("bound", var.args, level, var.kind) for level in count(height + 1))
        name = next(name for name in names if name is var or name not in body.bound)
        if name is not var:
            body = self.substitute(body, {var: name.poly})
        return self.atom(op, (name.poly, body), kind=kind or body.kind)

    def bind(self, op: str, var: Atom, body: Poly) -> Poly:
        """The binder applied to the body."""
        if op in _KINDS:
            return self.close(op, var, body, _KINDS[op]).poly
        if op in ("max", "sup"):
            return self._extremum(op, var, body)
        length = self._length(var.domain)
        if length is not None and length <= _WRITTEN_OUT:
            values = [var.domain.args[0].plus(k) for k in range(length)]
            terms = [self.substitute(body, {var: value}) for value in values]
            return self.times(*terms) if op == "product" else total(terms)
        if op == "product":
            return self._product_over(var, body)
        return self.linear(body, lambda atom: var in atom.inside, lambda part: self._summed(op, var, part))

    def _length(self, domain: Atom) -> int | None:
        if not is_finite(domain):
            return None
        gap = domain.args[1] - domain.args[0]
        if isinstance(gap.number, int):
            return max(0, gap.number + 1)
        return 0 if self.signs.positive(-gap) else None

    def ordered(self, lower: Poly, upper: Poly) -> bool:
        """Whether the limits of a sum that is written are known, or in a review taken, to be in order."""
        if self.signs.nonnegative(upper - lower):
            return True
        if self.review and lower.number is not None and not upper.bound and upper.number is None:
            self.conventions[NOT_EMPTY] = None
            return True
        return False

    def _summed(self, op: str, var: Atom, part: Poly) -> Poly:
        domain = var.domain
        if part == ONE and domain.op in ("range", "segment"):
            lower, upper = domain.args
            if is_infinite(lower) or is_infinite(upper):
                raise Unsupported
            if op == "integral":
                return upper - lower
            if self.ordered(lower.plus(-1), upper):
                return (upper - lower).plus(1)
        if (
            domain.op == "segment"
            and part.atoms == [var]
            and var.kind == "scalar"
            and not any(map(is_infinite, domain.args))
        ):
            degree = next(iter(part.terms)).factors[0][1]
            if degree > 0 and isinstance(degree, int):
                lower, upper = (self.power(end, degree + 1) for end in domain.args)
                return (upper - lower).scaled(ratio(1, degree + 1))
        if op == "sum" and part.atoms == [var] and var.kind == "scalar" and is_finite(domain):
            degree, (lower, upper) = next(iter(part.terms)).factors[0][1], domain.args
            if degree in _POWER_SUMS and self.ordered(lower.plus(-1), upper):
                return self._power_sum(degree, upper) - self._power_sum(degree, lower.plus(-1))
        member = domain.body.atom if part == ONE and op == "sum" and domain.op == "where" else None
        if (
            member
            and member.op == "in"
            and member.args[0] == domain.var.poly
            and domain.var not in member.body.bound
        ):
            return self.atom("cardinality", (member.body,)).poly
        renamed = self.close(op, var, part)
        if len(renamed.body) == 1 and renamed.body.lead == 1:
            return renamed.poly
        # Renaming can change a sign or a scale inside the body.
        name = renamed.var
        if name is var:
            return renamed.poly
        return self.bind(op, name, renamed.body)

    def _power_sum(self, degree: Rational, upper: Poly) -> Poly:
        coefficients, below = _POWER_SUMS[degree]
        return total(self.power(upper, k).scaled(ratio(c, below)) for k, c in enumerate(coefficients, 1) if c)

    def linear(self, body: Poly, varies: Callable[[Atom], bool], wrap: Callable[[Poly], Poly]) -> Poly:
        return total(self._pulled(mono, varies, wrap).scaled(c) for mono, c in body)

    def _split(self, mono: Mono, varies: Callable[[Atom], bool]) -> tuple[Poly, Mono]:
        """The scalar factors that do not vary, and the rest."""
        fixed, moving = [], []
        for atom, e in mono.factors:
            if atom.op == "exp" and varies(atom):
                steady = Poly({m: c for m, c in atom.body if not any(map(varies, m.atoms))})
                fixed.append(self.exp(steady))
                moving.append((self.atom("exp", (atom.body - steady,)), e))
            elif varies(atom):
                moving.append((atom, e))
            else:
                fixed.append(Mono(((atom, e),)).poly)
        return self.times(*fixed), Mono(tuple(sorted(moving)), mono.word)

    def _pulled(self, mono: Mono, varies: Callable[[Atom], bool], wrap: Callable[[Poly], Poly]) -> Poly:
        outside, moving = self._split(mono, varies)
        factors, word = moving
        dots = [pair for pair in factors if pair[0].op == "dot"]
        if not word and len(dots) == 1 and dots[0][1] == 1:
            letters = self.letters(dots[0][0])
            if not (varies(letters[0]) and varies(letters[-1])):
                factors, word = tuple(pair for pair in factors if pair != dots[0]), letters
        places = [k for k, letter in enumerate(word) if varies(letter)]
        start, end = (places[0], places[-1] + 1) if places else (len(word), len(word))
        middle: Word = word[start:end]
        if middle and middle[0].kind == "row":
            inner = self.transpose(wrap(self.transpose(Mono(factors, middle).poly)))
        else:
            inner = wrap(Mono(factors, middle).poly)
        return self.times(outside, spelled(word[:start]), inner, spelled(word[end:]))

    def _product_over(self, var: Atom, body: Poly) -> Poly:
        if body.kind != "scalar" or len(body) != 1 or not is_finite(var.domain):
            return self.close("product", var, body).poly
        ((mono, c),) = body
        outside, moving = self._split(mono, lambda atom: var in atom.inside)
        parts = []
        if outside.scaled(c) != ONE:
            parts.append(self.raised(outside.scaled(c), self.bind("sum", var, ONE)))
        for atom, e in moving.factors:
            if atom.op == "exp":
                parts.append(self.exp(self.bind("sum", var, atom.body)))
            else:
                base = atom.body if atom.op == "group" else atom.poly
                parts.append(self.power(self.close("product", var, base).poly, e))
        return self.times(*parts)

    def log_of_atom(self, atom: Atom) -> Poly:
        if atom.op == "product" and is_finite(atom.var.domain) and self.signs.positive(atom.body):
            return self.bind("sum", atom.var, self.log(atom.body))
        return super().log_of_atom(atom)

    def _extremum(self, op: str, var: Atom, body: Poly) -> Poly:
        """One that is written exists, so its domain is not empty."""
        if body.kind != "scalar":
            raise Unsupported
        moving = Poly({mono: c for mono, c in body if var in mono.poly.inside})
        if not moving:
            return body
        shared = tuple(
            (atom, e)
            for atom, e in max(moving.terms).factors
            if var not in atom.inside and all((atom, e) in mono.factors for mono in moving.terms)
            if self.signs.nonnegative(atom.poly)
        )
        core = Poly({Mono(tuple(f for f in mono.factors if f not in shared)): c for mono, c in moving})
        atom = self.close(op, var, core)
        scale = magnitude(atom.body.lead)
        atom = self.atom(op, (atom.args[0], atom.body.scaled(ratio(1, scale))))
        return body - moving + self.times(Poly({Mono(shared): scale}), atom.poly)

    def varies(self, atom: Atom, marks: Marks) -> bool:
        """Whether the expectation averages over something in the atom."""
        if not atom.random and not marks.over:
            return False
        if atom.poly in marks.given and atom.kind != "event" and not marks.over:
            return False
        if atom.op == "mean" and atom.random:
            inner = marks_of(atom)
            known = not inner.over and not marks.over and set(inner.given) <= set(marks.given)
            return inner != marks and not known
        if atom.op in ("symbol", "node", "unique", "bound") and atom.random:
            return True
        if any(_name(atom) in _averaged(mark) for mark in marks.over):
            return True
        return any(self.varies(part, marks) for arg in atom.args for part in arg.atoms)

    def mean(self, body: Poly, marks: Marks) -> Poly:
        return self.linear(body, lambda atom: self.varies(atom, marks), lambda part: self._mean(part, marks))

    def _mean(self, part: Poly, marks: Marks) -> Poly:
        if part == ONE:
            return ONE
        (mono,) = part.terms
        for atom, opened in self.openings(mono):
            if (
                atom.op == "sum"
                and self.commutes(atom.var.domain)
                and not self.varies(atom.var.domain, marks)
            ):
                var = self.variable(atom.var.domain, avoid=part.bound)
                body = self.substitute(atom.body, {atom.var: var.poly})
                return self.bind("sum", var, self.mean(opened(body), marks))
            if atom.op == "mean" and self._is_finer(marks_of(atom), marks):
                others = opened(self.atom("hole", kind=atom.kind).poly)
                if not any(self.varies(other, marks_of(atom)) for other in others.atoms):
                    return self.mean(opened(atom.body), marks)
        args = (*marks.given, *marks.over, part)
        random = bool(marks.over) or any(given.kind != "event" for given in marks.given)
        return self.atom("mean", args, len(marks.given), part.kind, random).poly

    def commutes(self, domain: Atom) -> bool:
        """Whether a sum over the domain may change places with another sum or with an expectation."""
        if is_finite(domain) or self.review:
            return True
        event = domain.body.atom if domain.op == "where" else None
        return bool(event and event.op == "in" and self.signs.has("finite", event.body))

    def _is_finer(self, inner: Marks, outer: Marks) -> bool:
        """Whether the tower rule removes the inner expectation."""
        if inner.over or outer.over or any(given.kind == "event" for given in inner.given):
            return False
        return set(outer.given) <= set(inner.given)

    def openings(self, mono: Mono) -> Iterator[tuple[Atom, Callable[[Poly], Poly]]]:
        """Each sum, integral or mean in which the monomial is linear, with how to put a term in its place."""
        for atom, e in mono.factors:
            if not isinstance(e, int) or e < 1:
                continue
            if atom.op in ("sum", "integral", "mean"):
                yield atom, self._slot([self.without(mono, atom, 1)], [], False)
            elif atom.op in ("dot", "trace"):
                yield from self._in_word(self.without(mono, atom, 1), self.letters(atom), atom.op == "trace")
            elif atom.op == "norm" and atom.label == "2" and e >= 2 and atom.body.kind == "vector":
                letter = atom.body.only
                if letter.op in ("sum", "integral", "mean"):
                    yield letter, self._slot([self.without(mono, atom, 2), letter.poly], [], False)
        yield from self._in_word(Mono(mono.factors).poly, mono.word, False)

    def without(self, mono: Mono, atom: Atom, exponent: int) -> Poly:
        factors = dict(mono.factors)
        return self.monomial({**factors, atom: factors[atom] - exponent}, mono.word)

    def _in_word(self, rest: Poly, word: Word, traced: bool) -> Iterator[tuple[Atom, Callable[[Poly], Poly]]]:
        for k, letter in enumerate(word):
            flipped = letter.op == "transpose"
            atom = letter.body.only if flipped else letter
            if atom.op in ("sum", "integral", "mean"):
                slot = self._slot([spelled(word[:k])], [spelled(word[k + 1 :])], flipped)
                yield atom, self._beside(rest, slot, traced)

    def _slot(self, before: list[Poly], after: list[Poly], flipped: bool) -> Callable[[Poly], Poly]:
        def put(value: Poly) -> Poly:
            *outer, last = before
            return self.times(*outer, self.times(last, self.transpose(value) if flipped else value, *after))

        return put

    def _beside(self, rest: Poly, slot: Callable[[Poly], Poly], traced: bool) -> Callable[[Poly], Poly]:
        return lambda value: self.times(self.trace(slot(value)) if traced else slot(value), rest)

    def event(self, op: str, *args: Poly) -> Poly:
        """`>=`, `>` and `=` compare their argument with 0. `and`, `or` and `not` join events."""
        if op in (">=", ">", "="):
            arg = args[0].primitive
            args = (-arg if op == "=" and arg and arg.lead < 0 else arg,)
        elif op == "not" and (inner := args[0].atom) and inner.op in (">=", ">", "not"):
            if inner.op == "not":
                return inner.body
            return self.event(">" if inner.op == ">=" else ">=", -inner.body)
        elif op in ("and", "or"):
            args = tuple(sorted(dict.fromkeys(args), key=lambda poly: poly.order))
        return self.atom(op, args, kind="event").poly

    def indicator(self, event: Poly) -> Poly:
        atom = event.atom
        if atom is None:
            return self.atom("indicator", (event,)).poly
        if atom.op == "not":
            return ONE - self.indicator(atom.body)
        if atom.op == "and":
            return self.times(*map(self.indicator, atom.args))
        if atom.op == "or":
            return ONE - self.times(*(ONE - self.indicator(arg) for arg in atom.args))
        if atom.op in (">=", ">", "=") and (number := atom.body.number) is not None:
            return constant(int({">=": number >= 0, ">": number > 0, "=": number == 0}[atom.op]))
        return self.atom("indicator", (event,)).poly

    def membership(self, value: Poly, domain: Atom) -> list[Poly]:
        """The events that together put the value in the domain."""
        if domain.op == "where":
            return [self.substitute(domain.body, {domain.var: value})]
        if domain.op == "whole":
            return []
        lower, upper = domain.args
        if not self.is_forward(domain):
            return [self.atom("between", (value, lower, upper), kind="event").poly]
        gaps = [gap for gap in (value - lower, upper - value) if not is_infinite(gap)]
        events = [self.event(">=", gap) for gap in gaps]
        return (
            [*events, self.atom("integer", (value,), kind="event").poly] if domain.op == "range" else events
        )

    def is_forward(self, domain: Atom) -> bool:
        """Whether a sum or an integral over the domain keeps the order of its terms."""
        if domain.op != "segment":
            return True
        lower, upper = domain.args
        if is_infinite(lower) or is_infinite(upper):
            return all(end.lead * side > 0 for end, side in ((lower, -1), (upper, 1)) if is_infinite(end))
        return self.signs.nonnegative(upper - lower)

    def substitute(self, poly: Poly, values: Mapping[Atom, Poly]) -> Poly:
        """Put values for atoms, at any depth. A value for a bound variable must lie in its domain."""
        return _Substitution(self, values).poly(poly)

    def rebuilt(self, atom: Atom, args: list[Poly]) -> Poly:
        """The operation of an atom that binds nothing, applied to other arguments."""
        match atom.op:
            case "group":
                return args[0]
            case "exp" | "log" | "transpose" | "inverse" | "trace" | "indicator" | "root":
                result: Poly = getattr(self, atom.op)(args[0])
                return result
            case "abs":
                return self.absolute(args[0])
            case "det":
                return self.determinant(args[0], self.size(atom.body))
            case "power":
                return self.raised(*args)
            case "greatest":
                return self.greatest(args)
            case "dot" | "inner":
                return self.inner(*args)
            case "norm":
                return self.norm(args[-1], str(atom.label), args[0] if len(args) > 1 else None)
            case "entry":
                return self.entry(args[0], tuple(args[1:]))
            case "mean":
                given = len(marks_of(atom).given)
                return self.mean(args[-1], Marks(tuple(args[:given]), tuple(args[given:-1])))
            case ">=" | ">" | "=" | "and" | "or" | "not":
                return self.event(atom.op, *args)
        own = atom.random and (atom.op in ("symbol", "node", "unique"))
        return self.atom(atom.op, args, atom.label, atom.kind, own or None).poly


def _name(atom: Atom) -> object:
    return getattr(atom.label, "name", atom) if atom.op == "symbol" else atom


def _averaged(mark: Poly) -> list[object]:
    """The letters that a mark such as `x ~ D`, `x_1, ..., x_n` or `t` names."""
    atom = mark.atom
    if atom is None:
        return [_name(part) for part in everywhere([mark])]
    if atom.op in ("symbol", "bound"):
        return [_name(atom)]
    if atom.op in ("all", "lambda"):
        return _averaged(atom.body)
    family = atom.op == "node" and getattr(atom.label, "op", "") == "set"
    named = atom.args[:1] if family or atom.op in ("~", "in", "entry") else atom.args
    return [atom, *(name for arg in named for name in _averaged(arg))]


def _is_about_a_law(atom: Atom, variable: Atom) -> bool:
    """A covariance matrix is, and a term without a meaning may be, as KL(X_i || Y) is."""
    if atom.op != "node":
        return atom.op in ("~", "joint")
    members = (part for part in atom.inside if part.op == "symbol" and variable in part.inside)
    return isinstance(atom.label, tuple) or any(member.random for member in members)


class _Substitution:
    def __init__(self, algebra: Algebra, values: Mapping[Atom, Poly]) -> None:
        self.algebra, self.values = algebra, values
        self.done: dict[Atom, Poly] = dict(values)
        self.keys = frozenset(values)

    def poly(self, poly: Poly) -> Poly:
        if self.keys.isdisjoint(poly.inside):
            return poly
        return total(self._mono(mono).scaled(c) for mono, c in poly)

    def _mono(self, mono: Mono) -> Poly:
        kept = tuple(pair for pair in mono.factors if self.keys.isdisjoint(pair[0].inside))
        powers = [self.algebra.power(self._atom(a), e) for a, e in mono.factors if (a, e) not in kept]
        return self.algebra.times(Mono(kept).poly, *powers, *map(self._atom, mono.word))

    def _atom(self, atom: Atom) -> Poly:
        if atom not in self.done:
            self.done[atom] = atom.poly if self.keys.isdisjoint(atom.inside) else self._changed(atom)
        return self.done[atom]

    def _point(self, atom: Atom) -> Poly:
        """The point at which an extremum is reached changes only with the variables that it depends on."""
        values = {key: value for key, value in self.values.items() if key in atom.bound}
        extremum = self.algebra.substitute(atom.body, values)
        if not extremum.atom or extremum.only.op != atom.body.only.op:
            raise Unsupported
        return self.algebra.atom(atom.op, (extremum,), atom.label, atom.kind).poly

    def _changed(self, atom: Atom) -> Poly:
        algebra = self.algebra
        algebra.budget.spend(3)
        if atom.op == "bound":
            return atom.poly  # its domain is rewritten only together with its binder
        if atom.op in ("witness", "eigenvector"):
            return self._point(atom)
        if atom.op == "mean":
            for key, value in self.values.items():
                renamed = value.atom and value.only.op == "bound"
                moving = value.random and any(algebra.varies(part, marks_of(atom)) for part in value.atoms)
                if key.op == "bound" and key in atom.inside and moving and not renamed:
                    raise Unsupported  # the mean of X_i at a random i is not the mean of X_I
        for key, value in self.values.items():
            if key.op == "bound" and key in atom.inside and value.random and _is_about_a_law(atom, key):
                raise Unsupported  # nor has X_I the law of each X_i, or its independence
        if atom.op not in BINDERS:
            return algebra.rebuilt(atom, [self.poly(arg) for arg in atom.args])
        values = {key: value for key, value in self.values.items() if key in atom.inside}
        taken = atom.bound.union(*(value.bound for value in values.values()))
        var, domain = atom.var, self._atom(atom.var.domain).only
        if var in taken or domain is not var.domain:
            var = algebra.variable(domain, var.kind, taken)
            values[atom.var] = var.poly
        body = algebra.substitute(atom.body, values)
        return algebra.bind(atom.op, var, body)
