"""Derivatives in a number and gradients in a vector, by the rules for sums, products and compositions.

Where a rule gives a term that is defined, the function is differentiable there and that term is its
derivative. Anything without a rule, such as an absolute value or an infinite sum, is `Unsupported`.
"""

from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.terms.algebra import Algebra, is_finite
from lemmacheck.theories.terms.arrays import spelled
from lemmacheck.theories.terms.data import Atom, Mono, Poly, total


def gradient(algebra: Algebra, body: Poly, var: Atom) -> Poly:
    parts = []
    for mono, c in body:
        if mono.word:
            raise Unsupported
        for atom, e in mono.factors:
            if var in atom.inside:
                step = 2 if atom.op == "norm" else 1
                outer = algebra.without(mono, atom, step).scaled(c * e)
                parts.append(algebra.times(outer, _of_atom(algebra, atom, var)))
    return total(parts)


def _of_atom(algebra: Algebra, atom: Atom, var: Atom) -> Poly:
    """For a norm, the gradient of half its square."""
    match atom.op:
        case "bound" if atom is var and var.kind == "scalar":
            return Mono().poly
        case "group":
            return gradient(algebra, atom.body, var)
        case "exp":
            return algebra.times(atom.poly, gradient(algebra, atom.body, var))
        case "log":
            return algebra.times(algebra.power(atom.body, -1), gradient(algebra, atom.body, var))
        case "norm" if atom.label == "2" and atom.body == var.poly:
            return var.poly
        case "dot":
            return _of_word(algebra, atom, var)
        case "sum" if is_finite(atom.var.domain) and var not in atom.var.bound:
            return algebra.bind("sum", atom.var, gradient(algebra, atom.body, var))
        case "at" if len(atom.args) == 2 and var not in atom.args[0].inside:
            function, point = atom.args
            if algebra.review or algebra.signs.has("differentiable", function):
                slope = algebra.atom("grad", (function,), kind="function").poly
                outer = algebra.atom("at", (slope, point), kind=point.kind).poly
                if point.kind == "scalar":
                    return algebra.times(outer, gradient(algebra, point, var))
                return _pulled_back(algebra, outer, point, var)
    raise Unsupported


def _of_word(algebra: Algebra, dot: Atom, var: Atom) -> Poly:
    first, word = dot.args[0].only, algebra.letters(dot)
    if any(var in letter.inside and letter is not var for letter in (first, *word[1:])):
        raise Unsupported
    parts = [spelled(word[1:])] * (first is var)
    return total(parts + [algebra.transpose(spelled(word[:-1]))] * (word[-1] is var))


def _pulled_back(algebra: Algebra, slope: Poly, point: Poly, var: Atom) -> Poly:
    """The gradient of <slope, point>, with the slope held fixed."""
    held = algebra.unique(kind="vector")
    return algebra.substitute(gradient(algebra, algebra.inner(held.poly, point), var), {held: slope})
