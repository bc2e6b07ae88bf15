"""SymPy's opinion of an identity.

It agrees if left - right comes out as 0 in every case of the domain, with the parameters left symbolic. It
disagrees if its own closed form of that difference is clearly not 0 at a point that meets the hypotheses. A
hypothesis that cannot be turned into a substitution is not used to agree, which only asks for more.
"""

import itertools
import random
from dataclasses import dataclass
from typing import Any

import sympy
from sympy.core.function import AppliedUndef

from lemmacheck.crosscheck import cases, steps
from lemmacheck.crosscheck.cases import Case
from lemmacheck.crosscheck.opinion import Conflict, Opinion, equations
from lemmacheck.crosscheck.script import RESERVED, Step, script
from lemmacheck.crosscheck.translate import Names, Translation, Untranslatable
from lemmacheck.formula.claim import Claim

MAX_CASES = 120
MAX_DEPTH = 12
POINTS = 40
_UNEVALUATED = (sympy.Integral, sympy.Sum, sympy.Product, sympy.Derivative, AppliedUndef)


@dataclass(frozen=True)
class _Leaf:
    """What is left of a difference in one case, and the steps that led there."""

    case: Case
    steps: tuple[Step, ...]
    rest: Any


class _TooManyCases(Exception):
    pass


def second_opinion(claim: Claim) -> Opinion:
    """An exception inside SymPy is no answer. The caller limits time and memory."""
    try:
        return _opinion(claim)
    except Untranslatable as error:
        return Opinion("no answer", str(error))
    except _TooManyCases:
        return Opinion("no answer", f"it needs more than {MAX_CASES} cases")
    except Exception as error:
        return Opinion("no answer", f"SymPy raised {type(error).__name__}")


def opening_script(claim: Claim) -> str:
    """A script that only states the identity and simplifies it, for when the derivation was stopped."""
    try:
        translation = Translation(claim, Names(RESERVED))
        sides = [(translation.of(link.left), translation.of(link.right)) for link in equations(claim)]
    except Exception:
        return ""
    return script([(left, right, [((), (steps.simplified,))]) for left, right in sides])


def _opinion(claim: Claim) -> Opinion:
    names = Names(RESERVED)
    translation = Translation(claim, names)
    hypotheses = [translation.of(hypothesis) for hypothesis in claim.hypotheses]
    shown = []
    for link, equation in enumerate(equations(claim)):
        left, right = translation.of(equation.left), translation.of(equation.right)
        leaves = _Derivation(left - right, names).leaves((), hypotheses)
        if not leaves:
            return Opinion("no answer", "SymPy finds that no case meets the hypotheses")
        if (last := leaves[-1]).rest != 0:
            text = script([(left, right, [(last.case, last.steps)])])
            if found := _nonzero_at(last, translation.symbols, hypotheses):
                at = ", ".join(f"{name} = {value}" for name, value in found[0].items())
                reason = f"SymPy's left - right is {found[1]}" + (f" at {at}" if at else "")
                return Opinion("disagrees", reason, text, Conflict(link, *found))
            return Opinion("no answer", "SymPy does not reduce left - right to 0", text)
        shown.append((left, right, [(leaf.case, leaf.steps) for leaf in leaves]))
    return Opinion("agrees", script=script(shown))


class _Derivation:
    def __init__(self, difference: Any, names: Names) -> None:
        self.difference, self.names, self.count = difference, names, 0

    def leaves(self, case: Case, hypotheses: list[Any]) -> list[_Leaf]:
        """The cases below this one, up to the first that is not reduced to 0."""
        self.count += 1
        if self.count > MAX_CASES or len(case) > MAX_DEPTH:
            raise _TooManyCases
        if sympy.false in hypotheses:
            return []
        outright = [h for h in hypotheses if isinstance(h, sympy.Rel) and not isinstance(h, sympy.Ne)]
        parts = self._equalities(outright) or self._split(outright)
        if not parts:
            leaf = self._reduced(case)
            if leaf.rest == 0:
                return [leaf]
            undecided = [relation for h in hypotheses for relation in sympy.ordered(h.atoms(sympy.Rel))]
            parts = self._split([*_conditions(leaf.rest), *undecided])
            if not parts and len(case) < MAX_DEPTH // 2:
                parts = cases.parities(leaf.rest, self.names)
            if not parts:
                return [leaf]
        found: list[_Leaf] = []
        for part in parts:
            found += self.leaves(case + part, [_under(part, h) for h in hypotheses if h != sympy.true])
            if found and found[-1].rest != 0:
                break
        return found

    @staticmethod
    def _equalities(relations: list[Any]) -> list[Case]:
        """The substitution that an equation gives, for a symbol or for a value of an arbitrary function."""
        for relation in relations:
            if isinstance(relation, sympy.Eq):
                if solved := cases.zero(sympy.expand(relation.lhs - relation.rhs)):
                    return solved
                if isinstance(relation.lhs, AppliedUndef) and not relation.rhs.has(relation.lhs):
                    return [((relation.lhs, relation.rhs),)]
        return []

    def _split(self, relations: list[Any]) -> list[Case]:
        splits = (cases.split(r, self.names) for r in relations if not r.has(*_UNEVALUATED))
        return next(filter(None, splits), [])

    def _reduced(self, case: Case) -> _Leaf:
        """Take steps until the difference is 0, or holds a condition on which to split."""
        rest, taken = self.difference.subs(case), []
        for step, needs in _STEPS:
            if rest == 0:
                break
            if needs and not rest.has(*needs):
                continue
            if (changed := step(rest).subs(case)) != rest:
                rest = changed
                taken.append(step)
            if any(cases.split(relation, Names(set())) for relation in _conditions(rest)):
                break
        return _Leaf(case, tuple(taken), rest)


#: The steps in order, cheapest first, each with what must occur for it to be worth taking.
_STEPS: list[tuple[Step, tuple[Any, ...]]] = [
    (steps.signs, (sympy.Piecewise,)),
    (steps.derivatives, (sympy.Derivative,)),
    (steps.pieces, (sympy.Integral,)),
    (steps.by_parts, (sympy.Derivative,)),
    (steps.primitives, (AppliedUndef,)),
    (steps.waves, (sympy.Integral,)),
    (steps.termwise, (AppliedUndef,)),
    (steps.evaluated, (sympy.Integral, sympy.Sum, sympy.Product)),
    (steps.signs, (sympy.Piecewise,)),
    (steps.gammas, (sympy.gamma, sympy.factorial, sympy.binomial)),
    (steps.expanded, ()),
    (steps.exponentials, (sympy.sin, sympy.cos)),
    (steps.factored, ()),
    (steps.simplified, ()),
]


def _under(case: Case, hypothesis: Any) -> Any:
    """The hypothesis in a case. One that is undefined there is not met."""
    try:
        changed = hypothesis.subs(case)
        return changed if changed.has(AppliedUndef) else steps.signs(changed)
    except TypeError:
        return sympy.false


def _conditions(expression: Any) -> list[Any]:
    """The relations in it that are about its parameters alone."""
    if not expression.has(sympy.Piecewise):
        return []
    free = expression.free_symbols
    relations = sympy.ordered(expression.atoms(sympy.Rel))
    return [r for r in relations if r.free_symbols <= free and not r.has(*_UNEVALUATED)]


def _nonzero_at(
    leaf: _Leaf, symbols: dict[str, Any], hypotheses: list[Any]
) -> tuple[dict[str, str], str] | None:
    """A rational point of the leaf's case that meets every hypothesis, and the real, non-zero value there."""
    if leaf.rest.has(*_UNEVALUATED):
        return None
    values = {name: symbol.subs(leaf.case) for name, symbol in symbols.items()}
    free = list(sympy.ordered(set().union(*(value.free_symbols for value in values.values()))))
    draw = random.Random(0)
    for _ in range(POINTS if free else 1):
        point = {symbol: draw.choice(_candidates(symbol)) for symbol in free}
        at = {name: value.subs(point) for name, value in values.items()}
        if not all(value.is_Rational for value in at.values()):
            continue
        original = tuple((symbols[name], value) for name, value in at.items())
        if all(_under(original, hypothesis) == sympy.true for hypothesis in hypotheses):
            rough, fine = (leaf.rest.subs(point).evalf(digits, chop=True) for digits in (30, 60))
            if rough.is_Float and fine.is_Float and abs(rough - fine) < abs(fine) / 10**20:
                return {name: str(value) for name, value in at.items()}, str(fine.evalf(15))
    return None


def _candidates(symbol: Any) -> list[Any]:
    numbers = [sympy.Rational(p, q) for p, q in itertools.product((1, 2, 3, 4, -1, -2, -3), (1, 3, 7))]
    return [x for x in numbers if all(getattr(x, f"is_{k}") == v for k, v in symbol.assumptions0.items())]
