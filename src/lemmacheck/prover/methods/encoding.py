"""Formulas as polynomial constraints in SMT-LIB, which every point that meets the formulas satisfies.

Each comparison is expanded and its denominators, which are not zero where it is defined, are cleared: no
division is ever sent. Each atom is a variable, which lies in its enclosure; a root r of an atom a has
r >= 0 and r^L = a. Whatever cannot be expressed, or might be undefined at the point, is left out, which only
adds solutions.
"""

import math
from fractions import Fraction

from flint import arb, fmpq

from lemmacheck.arithmetic.polynomials import Exponent, Poly, scaled, to_exponent, total
from lemmacheck.kernel.rules.logic import pieces
from lemmacheck.kernel.rules.solver import Enclosure, raised
from lemmacheck.kernel.rules.squares import numerator
from lemmacheck.kernel.terms import signs
from lemmacheck.kernel.terms.balls import exact
from lemmacheck.kernel.terms.core import Term, fn, is_whole, power, subterms
from lemmacheck.kernel.terms.derivatives import defined
from lemmacheck.kernel.terms.logic import RELATIONS, all_of, any_of, eq, ne, negate, plainly_integer
from lemmacheck.prover.context import Context
from lemmacheck.prover.methods import lemmas

_MOST_DEGREE = 16  # of one variable; higher powers are variables of their own
_LARGE = 10**30
Tree = tuple  # ("and" | "or", parts...) or (relation, polynomial)


def _number(value: Exponent) -> str:
    text = (
        f"{abs(value.numerator)}.0"
        if value.denominator == 1
        else f"(/ {abs(value.numerator)}.0 {value.denominator}.0)"
    )
    return f"(- {text})" if value < 0 else text


def _rounded(end: arb, up: bool, digits: int) -> Fraction | None:
    """A short rational on the safe side of the end of an interval."""
    if not abs(end) < _LARGE:
        return None
    if abs(end) < fmpq(1, _LARGE):
        if end <= 0 if up else end >= 0:
            return Fraction(0)
        return Fraction(1 if up else -1, _LARGE)
    value = exact(end)
    scale = Fraction(10) ** (digits - len(str(abs(value.numerator))) + len(str(value.denominator)))
    return (math.ceil if up else math.floor)(value * scale) / scale


class Encoding:
    def __init__(self, ctx: Context) -> None:
        self._ctx, self._expander = ctx, ctx.expander
        self._trees: list[Tree] = []
        self._powers: dict[str, dict[Exponent, None]] = {}  # the exponents with which each atom occurs
        self._bases: dict[str, Poly] = {}  # the expansions of the polynomials under roots
        self.nodes: dict[Term, None] = {}  # subterms that are defined at the point
        self.nonlinear = False
        # What z3 is told beyond the facts and the goal, for a certificate:
        self.lemmas: list[lemmas.Lemma] = []
        self.enclosures: dict[Enclosure, None] = {}
        self.signs: dict[Term, str] = {}

    @property
    def atoms(self) -> list[Term]:
        return [self._expander.atoms[key] for key in self._powers]

    def add(self, formula: Term, sure: bool = False) -> None:
        """`sure` says that every comparison in the formula is defined, even in a disjunction."""
        self._trees.append(self._tree(formula, True, sure))

    def add_lemma(self, lemma: lemmas.Lemma, sure: bool = True) -> None:
        self.lemmas.append(lemma)
        self.add(lemma.formula, sure)

    def _tree(self, formula: Term, reached: bool, sure: bool) -> Tree:
        op = formula.op
        if op in ("and", "or"):
            return (op, *[self._tree(part, reached and op == "and", sure) for part in formula.args])
        if len(formula.args) != 1 or not (reached or sure or self._ctx.plainly(defined(formula.args[0]))):
            return ("and",)
        (term,) = formula.args
        if op not in RELATIONS:
            return self._tree((eq if op == "int" else ne)(term, fn("floor", term)), True, True)
        if not sure:
            self.nodes.update(dict.fromkeys(subterms(term)))
        top = self._ctx.budget.attempt(lambda: numerator(term, self._ctx), most=6000)
        self._ctx.budget.spend()
        if top is None:
            return ("and",)
        if op in (">", "!=") and all(map(self._expander.is_integer, self._noted(top))):
            unit: Poly = {(): fmpq(-1, math.lcm(*[int(scale.q) for scale in top.values()]))}  # the least step
            return (
                "or",
                *[(">=", total(scaled(top, sign), unit)) for sign in ((1,) if op == ">" else (1, -1))],
            )
        return op, self._noted(top)

    def _noted(self, poly: Poly) -> Poly:
        for monomial in poly:
            self.nonlinear |= len(monomial) > 1 or any(exponent != 1 for _, exponent in monomial)
            for key, exponent in monomial:
                new = key not in self._powers
                self._powers.setdefault(key, {})[exponent] = None
                if new:
                    self._define(self._expander.atoms[key])
        return poly

    def _define(self, atom: Term) -> None:
        if atom.op in ("num", "add", "mul") or (atom.op == "pow" and is_whole(atom.args[1])):
            poly = self._expander.poly(atom)
            if all(e > 0 and key != atom.key for monomial in poly for key, e in monomial):
                self._bases[atom.key] = self._noted(poly)
        elif atom.op == "cases":
            test, then, otherwise = atom.args
            branches = any_of(all_of(test, eq(atom, then)), all_of(negate(test), eq(atom, otherwise)))
            self.add_lemma(lemmas.Lemma(branches, rule=(pieces, atom)), sure=False)
        else:
            for lemma in lemmas.definitions(atom):
                self.add_lemma(lemma)

    def text(self, integers: bool) -> str:
        """The problem, with integer atoms as integers or as reals."""
        lines: list[str] = []
        names: dict[tuple[str, Exponent], str] = {}
        for index, key in enumerate(self._powers):
            self._declare(f"v{index}", key, integers, names, lines)
        for key, base in self._bases.items():
            if (key, 1) in names:
                lines.append(f"(assert (= {names[key, 1]} {self._sum(base, names)}))")
        return "\n".join([*lines, *[f"(assert {self._formula(tree, names)})" for tree in self._trees]])

    def _declare(self, name: str, key: str, integers: bool, names: dict, lines: list[str]) -> None:
        atom, exponents = self._expander.atoms[key], list(self._powers[key])
        root = math.lcm(*[exponent.denominator for exponent in exponents])
        if root > _MOST_DEGREE // 2:
            root = 2 if any(exponent.denominator == 2 for exponent in exponents) else 1
        whole = integers and plainly_integer(atom)
        self._variable(name, atom, Fraction(1, root), whole and root == 1, lines)
        for i, exponent in enumerate(dict.fromkeys([1, *exponents])):
            times = exponent * root
            if times.denominator == 1 and 0 < times <= _MOST_DEGREE:
                names[key, exponent] = name if times == 1 else f"(* {' '.join([name] * int(times))})"
            else:
                names[key, exponent] = f"{name}_{i}"
                self._variable(f"{name}_{i}", atom, Fraction(exponent), False, lines)
        if whole and root > 1:
            lines.append(f"(declare-const {name}_n Int) (assert (= (to_real {name}_n) {names[key, 1]}))")

    def _variable(self, name: str, atom: Term, exponent: Fraction, integer: bool, lines: list[str]) -> None:
        value = raised(atom, exponent)
        if integer:
            lines.append(f"(declare-const {name}_n Int) (define-fun {name} () Real (to_real {name}_n))")
        else:
            lines.append(f"(declare-const {name} Real)")
        if value.op == "sym":
            return
        for end, up in zip(self._ctx.signs.span(value), (False, True), strict=True):
            if (bound := _rounded(end, up, 4 if value.free else 10)) is not None:
                self.enclosures[atom, exponent, up, bound] = None
                lines.append(f"(assert ({'<=' if up else '>='} {name} {_number(bound)}))")
        if (op := signs.RELATION.get(self._ctx.signs.of(value))) is not None:
            self.signs[power(atom, exponent)] = op
            lines.append(f"(assert ({'distinct' if op == '!=' else op} {name} 0.0))")

    def _sum(self, poly: Poly, names: dict) -> str:
        parts = [
            f"(* {_number(to_exponent(c))} {' '.join(names[pair] for pair in m) or '1.0'})"
            for m, c in poly.items()
        ]
        self._ctx.budget.spend(len(parts))
        return f"(+ 0.0 {' '.join(parts)})" if parts else "0.0"

    def _formula(self, tree: Tree, names: dict) -> str:
        op, *parts = tree
        if op in ("and", "or"):
            neutral = "true" if op == "and" else "false"
            return f"({op} {neutral} {' '.join(self._formula(part, names) for part in parts)})"
        return f"({'distinct' if op == '!=' else op} {self._sum(parts[0], names)} 0.0)"
