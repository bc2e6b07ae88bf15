"""Divisors after which a derivative is simpler than the function, and points at which it may vanish.

These are suggestions: the methods that use them prove what they need of them.
"""

from collections.abc import Iterator

from lemmacheck.formula.builtins import builtins_that
from lemmacheck.kernel.terms.core import ONE, Term, add, as_power, factors, mul, subterms, summands
from lemmacheck.kernel.terms.normal import expand, factor_list
from lemmacheck.prover.context import Context
from lemmacheck.prover.methods.smt import is_transcendental
from lemmacheck.prover.solving import solve

#: Functions whose derivatives do not contain them.
VANISHING = builtins_that(lambda f: f.slope and f.direction and f.slope != "exp(u)")


def divisors(term: Term, x: Term, ctx: Context) -> list[Term]:
    """The coefficient of a logarithm or the like, which leaves it alone; or else each exponential factor."""
    monomials = [factors(part) for part in summands(expand(term, ctx))]
    powers = [part for monomial in monomials for part in monomial if x in part.free]
    vanishing = [part for part in dict.fromkeys(powers) if as_power(part)[0].op in VANISHING]
    found = []
    for chosen in sorted(vanishing, key=lambda part: -len(part.key))[:3]:
        found.append(add(*[mul(*monomial) / chosen for monomial in monomials if chosen in monomial]))
    groups: dict[Term, list[Term]] = {}
    for monomial in monomials:
        growth = mul(*[part for part in monomial if x in part.free and _is_growth(part)])
        groups.setdefault(growth, []).append(mul(*monomial) / growth)
    if not vanishing and len(groups) > 1:
        found += sorted(groups, key=lambda growth: _degree(add(*groups[growth]), x))[:2]
        if len(groups) == 2:
            found += [growth * add(*parts) for growth, parts in groups.items() if growth != ONE][:1]
    found = [mul(*[part for part in factor_list(divisor, ctx) if x in part.free]) for divisor in found]
    return list(dict.fromkeys(found)) or [ONE]


def _is_growth(part: Term) -> bool:
    return part.op == "exp" or (part.op == "pow" and part.args[1].op != "num")


def _degree(term: Term, x: Term) -> float:
    """Roughly, how many derivatives remove the term."""
    if x not in term.free:
        return 0
    if term.op in ("add", "mul"):
        return (max if term.op == "add" else sum)([_degree(arg, x) for arg in term.args])
    base, exponent = as_power(term)
    return float(exponent.value) if base == x and exponent.op == "num" and exponent.value > 0 else 50


def roots(term: Term, x: Term, ctx: Context) -> Iterator[Term]:
    """Values of x at which a factor of the term vanishes."""
    for part in factor_list(term, ctx):
        base, exponent = as_power(part)
        if x in base.free and (exponent.op != "num" or exponent.value > 0) and (found := solve(base, x, ctx)):
            yield found[0]


def landmarks(term: Term, x: Term, ctx: Context) -> Iterator[Term]:
    """Values of x at which a function in the term takes a plain value, or two of its logarithms agree."""
    functions = [node for node in subterms(term) if x in node.free and is_transcendental(node)]
    for node in functions[:5]:
        equations = [node.args[0] - 1] if node.op in ("log", "pow") else [node.args[0]]
        for equation in equations + ([node.args[1], node.args[1] - 1] if node.op == "pow" else []):
            if x in equation.free and (found := solve(equation, x, ctx)):
                yield found[0]
