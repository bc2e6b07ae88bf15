"""What follows from the hypotheses at a glance: signs, integers, properties and the semidefinite order.

A sum has a sign if its terms have, after at most two facts are subtracted. The normal form asks these
questions and cannot carry reasons, so every hypothesis that helped to answer one is noted in `touched`.
"""

from functools import partial

from lemmacheck.prover.budget import Budget, Unsupported
from lemmacheck.theories.proving.fact import PLAIN, Fact, Known, Why
from lemmacheck.theories.proving.store import Store
from lemmacheck.theories.terms.algebra import Algebra, is_finite
from lemmacheck.theories.terms.arrays import spelled
from lemmacheck.theories.terms.data import ONE, UNIT, Atom, Mono, Poly, Rational, ratio
from lemmacheck.theories.terms.letters import Letters

#: -2 is negative, -1 not positive, 0 unknown, 1 not negative and 2 positive.
Sign = int
_DEPTH = 2
_LONGEST_FACT = 8
_DEEPEST = 12
_GLANCE = 120  # the most steps for one sign in a review
_UNSIGNED = ("abs", "norm", "indicator", "cardinality", "rank")
_DIVISORS = ("symbol", "group", "surd", "exp")
SYMMETRIC = "ordered matrices are symmetric"
INTEGERS = "indices and limits of sums are integers"
_IMPLIED = {
    "convex": ("strongly convex",),
    "differentiable": ("smooth",),
    "invertible": ("orthogonal",),
    "square": ("orthogonal", "symmetric", "invertible"),
}


class Knowledge(Store):
    def __init__(self, budget: Budget, letters: Letters, review: bool) -> None:
        super().__init__(budget, letters)
        self.algebra = Algebra(budget, self, review)
        self.touched: set[int] = set()
        self.doubts = 0  # how many signs were asked for and not found
        self._shown: dict[tuple[Poly, bool], bool] = {}
        self._signs: dict[Atom, Sign] = {}
        self._depth = 0
        self._glance = _GLANCE if review else 10 * _GLANCE

    def forget(self) -> None:
        super().forget()
        self._shown = {key: True for key, shown in self._shown.items() if shown}
        self._signs = {atom: sign for atom, sign in self._signs.items() if abs(sign) == 2}

    def nonnegative(self, poly: Poly) -> bool:
        return self.shows(poly, False)

    def positive(self, poly: Poly) -> bool:
        return self.shows(poly, True)

    def sign(self, poly: Poly) -> Sign:
        if len(poly) == 1:
            ((mono, c),) = poly
            return self.sign_of_mono(mono) * (1 if c > 0 else -1)
        for side in (1, -1):
            if self.shows(poly.scaled(side), False):
                return side * (2 if self.shows(poly.scaled(side), True) else 1)
        return 0

    def shows(self, poly: Poly, strict: bool) -> bool:
        if (number := poly.number) is not None:
            return number > 0 or (number == 0 and not strict)
        if poly.kind != "scalar":
            return False
        key = (poly, strict)
        if key not in self._shown:
            if self._depth > _DEEPEST:
                return False
            self.budget.spend()
            self._shown[key] = False
            self._depth += 1
            try:
                self._shown[key] = bool(
                    self.budget.attempt(partial(self._show, poly, strict), most=self._glance)
                )
            except BaseException:
                self._shown.pop(key, None)
                raise
            finally:
                self._depth -= 1
        self.doubts += not self._shown.get(key)
        return self._shown.get(key, False)

    def _show(self, poly: Poly, strict: bool) -> bool:
        return self._by_facts(poly, strict, _DEPTH) or self._by_clearing(poly, strict)

    def _by_clearing(self, poly: Poly, strict: bool) -> bool:
        cleared, below = self.algebra.cleared(poly)
        return (
            bool(below)
            and len(poly) > 1
            and all(map(self.nonnegative, below))
            and self.shows(cleared, strict)
        )

    def _by_facts(self, poly: Poly, strict: bool, depth: int) -> bool:
        signs = {mono: self.sign_of_mono(mono) * (1 if c > 0 else -1) for mono, c in poly}
        bad = [mono for mono, sign in signs.items() if sign <= 0]
        if not bad and (not strict or 2 in signs.values()):
            return True
        if depth == 0 or (depth < _DEPTH and len(bad) > 2):
            return False
        targets = [mono for mono in bad if mono != UNIT][:1] or [mono for mono in signs if mono != UNIT][:3]
        return any(self._by_cancelling(poly, mono, strict, depth) for mono in targets)

    def _by_cancelling(self, poly: Poly, mono: Mono, strict: bool, depth: int) -> bool:
        for atom in mono.atoms:
            for fact in self.about(atom):
                if not isinstance(fact, Fact) or len(fact.poly) > _LONGEST_FACT or fact.poly.kind != "scalar":
                    continue
                for term, c in fact.poly:
                    if atom not in term.atoms or (term != mono and (depth < _DEPTH or len(poly) == 1)):
                        continue
                    factor = self.quotient(mono, term)
                    if factor is None:
                        continue
                    factor = factor.scaled(ratio(poly.terms[mono], c))
                    sign = self.sign(factor)
                    if sign <= 0 and fact.relation != "=":
                        continue
                    self.budget.spend(2)
                    rest = poly - self.algebra.times(factor, fact.poly)
                    if self._by_facts(rest, strict and not (sign == 2 and fact.relation == ">"), depth - 1):
                        self.touched |= fact.why.used
                        return True
        return False

    def quotient(self, mono: Mono, divisor: Mono) -> Poly | None:
        """A factor that takes `divisor` to `mono`, if there is one that is defined."""
        if mono == divisor:
            return ONE
        if divisor.word and divisor.word != mono.word:
            return None
        own = dict(mono.factors)
        powers: dict[Atom, Rational] = dict(own)
        for atom, e in divisor.factors:
            left = powers[atom] = own.get(atom, 0) - e
            divides = left < 0 and own.get(atom, 0) >= 0 and e > 0
            if divides and (atom.op not in _DIVISORS or abs(self.sign_of_atom(atom)) != 2):
                return None
        return self.algebra.monomial(powers, () if divisor.word else mono.word)

    def sign_of_mono(self, mono: Mono) -> Sign:
        if mono.word:
            return 0
        side, strict = 1, True
        for atom, e in mono.factors:
            sign = self.sign_of_atom(atom)
            if e % 2 == 1:
                if not sign:
                    return 0
                side *= 1 if sign > 0 else -1
            strict = strict and (e < 0 or abs(sign) == 2)
        return side * (2 if strict else 1)

    def sign_of_atom(self, atom: Atom) -> Sign:
        if atom not in self._signs:
            if self._depth > _DEEPEST:
                return 0
            self._signs[atom] = int(atom.op in _UNSIGNED)
            self._depth += 1
            try:
                sign = self._signs[atom] = self._by_meaning(atom)
                if abs(sign) < 2 and atom.kind == "scalar":
                    self._signs[atom] = self._as_stated(atom, sign)
            except Unsupported:
                pass
            except BaseException:
                self._signs.pop(atom, None)
                raise
            finally:
                self._depth -= 1
        return self._signs.get(atom, 0)

    def _as_stated(self, atom: Atom, known: Sign) -> Sign:
        items = self.about(atom)
        powers = [
            mono
            for fact in items
            if isinstance(fact, Fact)
            for mono in fact.poly.terms
            if mono.atoms == [atom] and not mono.word and (mono.factors[0][1] % 2 == 1 or known)
        ]
        for mono in dict.fromkeys(powers):
            even = mono.factors[0][1] % 2 != 1
            for sign in (2, -2, 1, -1):
                wanted = abs(sign) > abs(known) and sign * known >= 0 and (sign > 0 or not even)
                if wanted and self._by_cancelling(
                    mono.poly.scaled(sign // abs(sign)), mono, abs(sign) == 2, _DEPTH
                ):
                    known = 2 * known if even else sign
        if abs(known) == 1 and self._stated(self.algebra.event("not", self.algebra.event("=", atom.poly))):
            return 2 * known
        return known

    def _by_meaning(self, atom: Atom) -> Sign:
        match atom.op:
            case "exp" | "surd" | "pi":
                return 2
            case "symbol" if not atom.args and getattr(atom.label, "name", "") in self.letters.dimensions:
                return 2
            case "group":
                return self.sign(atom.body)
            case "log":
                return self.sign(atom.body.plus(-1))
            case "power":
                return max(0, self.sign(atom.args[0]))
            case "product":
                return max(0, min(self.sign(atom.body), 2 if is_finite(atom.var.domain) else 1))
            case "greatest":
                return max(self.sign(arg) for arg in atom.args)
            case "max" | "sup" | "sum" | "integral" | "mean":
                return self._of_average(atom)
            case "dot":
                return self._of_form(self.algebra.letters(atom))
            case "inner":
                return int(atom.args[0] == atom.args[1])
            case "trace" | "det" | "lambda_min" | "lambda_max":
                return self.definiteness(atom.body)
            case "norm" if atom.label != "weighted" and atom.label != "other":
                return 1 + self._stated(self.algebra.event("not", self.algebra.event("=", atom.body)))
            case "cardinality" if self.has("nonempty", atom.body):
                return 2
            case "call" if atom.label in ("factorial", "gamma") and self.nonnegative(atom.body):
                return 2
            case "call" if atom.label in ("ceil", "floor", "tanh", "sign", "sinh", "atan"):
                return max(-1, min(1, self.sign(atom.body)))
        return int(atom.op in _UNSIGNED)

    def _of_average(self, atom: Atom) -> Sign:
        if atom.op == "mean":
            return 0 if any(var.random for var in atom.bound) else self.sign(atom.body)
        domain = atom.var.domain
        if not self.algebra.is_forward(domain):
            return 0
        sign = self.sign(atom.body)
        filled = (
            atom.op == "sum" and abs(sign) == 2 and is_finite(domain) and self.algebra.ordered(*domain.args)
        )
        return sign if atom.op == "max" or filled else max(-1, min(1, sign))

    def _of_form(self, word: tuple[Atom, ...]) -> Sign:
        """The sign of W^T M W is that of M."""
        while len(word) > 1 and self.algebra.transpose(word[0].poly) == word[-1].poly:
            word = word[1:-1]
        return min(1, self.definiteness(spelled(word))) if word else 1

    def definiteness(self, matrix: Poly, depth: int = _DEPTH) -> Sign:
        """2 if the matrix is known to be positive definite, 1 if semidefinite, and else 0."""
        if not matrix:
            return 1
        if matrix.kind != "matrix":
            return 0
        self.budget.spend(2)
        levels = []
        for mono, c in matrix:
            scale = self.sign(Poly({Mono(mono.factors): c}))
            levels.append(min(scale, self._definite_word(mono.word)) if scale > 0 else 0)
        best = max(levels) if all(levels) else 0
        for atom in matrix.atoms if depth else ():
            for gap, level, why in self.orders(atom) if best < 2 else ():
                shared = next((m for m, c in gap if matrix.terms.get(m, 0) * c > 0 and atom in m.word), None)
                if shared is not None:
                    rest = self.definiteness(
                        matrix - gap.scaled(ratio(matrix.terms[shared], gap.terms[shared])), depth - 1
                    )
                    if rest and max(rest, level) > best:
                        best = max(rest, level)
                        self.touched |= why.used
        return best

    def _definite_word(self, word: tuple[Atom, ...]) -> Sign:
        if len(word) > 1:
            mirrored = self.algebra.transpose(word[0].poly) == word[-1].poly
            return self._of_form(word) if mirrored else 0
        letter = word[0]
        if letter.op in ("identity", "root"):
            return 2 if letter.op == "identity" else max(1, self.definiteness(letter.body))
        if letter.op == "inverse":
            return 2 if self.definiteness(letter.body) else 0
        if letter.op in ("sum", "mean") and not any(var.random for var in letter.bound):
            return min(1, self.definiteness(letter.body))
        return 0

    def orders(self, atom: Atom) -> list[tuple[Poly, Sign, Why]]:
        """The matrices with this atom that are stated to be semidefinite (1) or definite (2)."""
        return [
            (item.event.args[1] - item.event.args[0], 2 if item.event.op == "prec" else 1, item.why)
            for item in self.about(atom)
            if isinstance(item, Known) and item.event.op in ("preceq", "prec")
        ]

    def integer(self, poly: Poly) -> bool:
        return self._integer(poly, self.letters.integers)

    def declared_integer(self, poly: Poly) -> bool:
        return self._integer(poly, self.letters.counts)

    def _integer(self, poly: Poly, names: set[str]) -> bool:
        whole = all(
            isinstance(c, int)
            and not mono.word
            and all(isinstance(e, int) and e > 0 for _, e in mono.factors)
            for mono, c in poly
        )
        return whole and all(self._integer_atom(atom, names) for atom in poly.atoms)

    def _integer_atom(self, atom: Atom, names: set[str]) -> bool:
        if atom.op in ("indicator", "cardinality") or (atom.op == "call" and atom.label in ("floor", "ceil")):
            return True
        if self._stated(self.algebra.atom("integer", (atom.poly,), kind="event").poly):
            return True
        if atom.op == "symbol" and not atom.args and getattr(atom.label, "name", "") in names:
            self.algebra.conventions[INTEGERS] = None
            return True
        return False

    def properties(self, name: str, subject: Poly) -> list[Known]:
        """The hypotheses which say that the subject has this property."""
        return [
            item
            for item in (self.about(subject.only) if subject.atom else ())
            if isinstance(item, Known) and item.event.op == "has"
            if item.event.label == name and item.event.args[0] == subject
        ]

    def has(self, name: str, subject: Poly) -> bool:
        for stated in (name, *_IMPLIED.get(name, ())):
            for known in self.properties(stated, subject):
                if stated != "strongly convex" or name == stated or self.nonnegative(known.event.body):
                    self.touched |= known.why.used
                    return True
        if name == "invertible" and self.definiteness(subject) == 2:
            return True
        for item in self.about(subject.only) if name == "symmetric" and subject.atom else ():
            if isinstance(item, Known) and item.event.op in ("preceq", "prec") and subject in item.event.args:
                self.algebra.conventions[SYMMETRIC] = None
                self.touched |= item.why.used
                return True
        return False

    def _stated(self, event: Poly) -> bool:
        atom = event.only
        why = self.events.get(atom)
        for part in () if why else sorted(atom.inside):
            if part.kind != "event" and (part.bound or part.args or part.op == "symbol"):
                items = self.about(part)
                why = why or next((i.why for i in items if isinstance(i, Known) and i.event is atom), None)
        if why is not None:
            self.touched |= why.used
        return why is not None

    def holds(self, event: Poly) -> Why | None:
        return PLAIN if event.atom and self._holds(event.only) else None

    def _holds(self, atom: Atom) -> bool:
        args = atom.args
        match atom.op:
            case "and":
                return all(map(self.holds, args))
            case "or" if any(map(self.holds, args)):
                return True
            case ">=" | ">":
                return self.shows(atom.body, atom.op == ">")
            case "=" | "equal":
                gap = args[0] - args[1] if atom.op == "equal" else atom.body
                if self.algebra.vanishes(gap) or self._is_stated_zero(gap):
                    return True
                return self.nonnegative(gap) and self.nonnegative(-gap)
            case "not" if args[0].atom and args[0].only.op == "=" and self._nonzero(args[0].only.body):
                return True
            case "integer":
                return self.integer(atom.body)
            case "all" if self.holds(atom.body):
                return True
            case "has" if len(args) == 1 and atom.label == "symmetric" and args[0].kind == "matrix":
                return self.algebra.transpose(args[0]) == args[0]
            case "has" if len(args) == 1:
                return self.has(str(atom.label), args[0])
            case "in" if args[1].atom and self._in_subset(*args):
                return True
            case "preceq" | "prec":
                return self.definiteness(args[1] - args[0]) >= (2 if atom.op == "prec" else 1)
        return self._stated(atom.poly)

    def _is_stated_zero(self, gap: Poly) -> bool:
        for fact in self._items.get(gap.atoms[0], ()) if gap.atoms else ():
            if (
                isinstance(fact, Fact)
                and fact.relation == "="
                and fact.poly.primitive in (gap.primitive, -gap.primitive)
            ):
                self.touched |= fact.why.used
                return True
        return False

    def _in_subset(self, element: Poly, large: Poly) -> bool:
        """A projection lies in its set, and an element of a subset in the set."""
        function = element.only.args[0].atom if element.atom and element.only.op == "at" else None
        if function and (function.op, function.args) == ("projection", (large,)):
            return True
        for item in self.about(large.only):
            if not isinstance(item, Known) or item.event.op != "subset" or item.event.args[1] != large:
                continue
            if self._stated(self.algebra.atom("in", (element, item.event.args[0]), kind="event").poly):
                self.touched |= item.why.used
                return True
        return False

    def _nonzero(self, poly: Poly) -> bool:
        if abs(self.sign(poly)) == 2:
            return True
        if len(poly) != 1 or poly.atom or poly.kind != "scalar":
            return False
        events = (self.algebra.event("not", self.algebra.event("=", atom.poly)) for atom in poly.atoms)
        return all(map(self.holds, events))
