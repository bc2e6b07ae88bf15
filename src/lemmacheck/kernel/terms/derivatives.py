"""Derivatives of terms, and the conditions under which a term is defined, continuous or differentiable.

Each condition is sufficient, not necessary, and is a conjunction to be read in order, inner terms first.
`regular(t, x)` holds only at points around which t is C^1 in x with derivative `diff(t, x)`: every function
in t that depends on x is then applied inside an open set on which it is C^1, and the chain rule applies.
"""

from collections.abc import Container

from lemmacheck.formula.builtins import BUILTINS, POLYNOMIALS
from lemmacheck.kernel.terms import core, logic
from lemmacheck.kernel.terms.binders import apply, bind, opened, subs, unused
from lemmacheck.kernel.terms.core import ONE, ZERO, Term, add, fn, is_whole, log, mul, subterms
from lemmacheck.kernel.terms.logic import FALSE, TRUE, all_of, any_of, ge, gt, integer, lt, ne, negate
from lemmacheck.kernel.terms.work import Unsupported


def diff(term: Term, x: Term) -> Term:
    """The derivative in the real symbol x, valid where `regular(term, x)` holds."""
    if x not in term.free:
        return ZERO
    op, args = term.op, term.args
    if op == "sym":
        return ONE
    if op == "add":
        return add(*[diff(arg, x) for arg in args])
    if op == "mul":
        return add(*[mul(diff(a, x), *args[:i], *args[i + 1 :]) for i, a in enumerate(args) if x in a.free])
    if op == "pow":
        base, exponent = args
        slope = exponent * base ** (exponent - 1) * diff(base, x) if x in base.free else ZERO
        return slope + term * log(base) * diff(exponent, x) if x in exponent.free else slope
    if op in BUILTINS and BUILTINS[op].slope:
        return core.built(BUILTINS[op].slope, *args) * diff(args[0], x)
    if op in ("abs", "sign", "floor", "ceil"):
        return fn("sign", *args) * diff(args[0], x) if op == "abs" else ZERO
    if op in ("max", "min"):
        return logic.cases((gt if op == "max" else lt)(*args), diff(args[0], x), diff(args[1], x))
    if op == "cases":
        return logic.cases(args[0], diff(args[1], x), diff(args[2], x))
    if op == "apply":
        name, order, smoothness = term.value
        return apply(name, order + 1, smoothness, args[0]) * diff(args[0], x)
    if op in POLYNOMIALS and x not in core.symbols(*args[:-1]):
        return bind("derivative", x, (fn(op, *args[:-1], x), args[-1])) * diff(args[-1], x)
    return bind("derivative", x, (term, x))


def node_domain(node: Term) -> Term:
    """Exactly where one function is defined, given that its arguments are."""
    op, args = node.op, node.args
    if op == "pow":
        return power_domain(*args)
    if op == "apply":
        return TRUE if node.value[1] <= node.value[2] else FALSE
    return function_domain(op, *args) if op in BUILTINS else TRUE


def power_domain(base: Term, exponent: Term) -> Term:
    whole = integer(exponent)
    if exponent.op == "num":
        if whole == TRUE:
            return TRUE if exponent.value >= 0 else ne(base)
        return ge(base) if exponent.value > 0 else gt(base)
    if whole == TRUE:
        return any_of(ge(exponent), ne(base))
    return any_of(gt(base), all_of(ge(base), ge(exponent)), all_of(whole, any_of(ge(exponent), ne(base))))


def function_domain(name: str, *args: Term) -> Term:
    """Exactly where a function of `BUILTINS` is defined."""
    match name, args:
        case "tan", (x,):
            return ne(fn("cos", x))
        case "gamma", (x,):
            return any_of(gt(x), negate(integer(x)))
        case "factorial", (x,):
            return function_domain("gamma", x + 1)
        case "mod", (_, divisor):
            return ne(divisor)
        case "binomial", (n, k):
            return any_of(integer(k), all_of(gt(n + 1), gt(k + 1), gt(n - k + 1)))
    if name in POLYNOMIALS:
        return all_of(integer(args[0]), ge(args[0]))
    return all_of(*[logic.COMPARISONS[op](args[0], bound) for op, bound in BUILTINS[name].domain])


def defined(term: Term, known: Container[Term] = ()) -> Term:
    """A condition under which the term is defined, given that the `known` terms are."""
    return _conditions(term, None, False, known)


def asserted(formula: Term) -> Term:
    """A formula that is defined everywhere, and is true only where this one is defined and true."""
    return all_of(defined(formula), formula)


def continuous(term: Term, x: Term) -> Term:
    """If this holds at each point of an interval of x, the term is defined and continuous on that interval.

    It takes for granted that the parts of the term that do not depend on x are defined, as does `regular`.
    """
    return _conditions(term, x, False)


def regular(term: Term, x: Term) -> Term:
    """A condition under which the term is C^1 in x around the point, with derivative `diff(term, x)`."""
    return _conditions(term, x, True)


def _conditions(term: Term, x: Term | None, smooth: bool, known: Container[Term] = ()) -> Term:
    found = []
    for node in subterms(term):
        if node in known or (x is not None and x not in node.free):
            continue
        if node.op == "cases":
            test, then, otherwise = node.args
            found.append(defined(test, known) if x is None else _steady(test, x))
            found.append(any_of(negate(test), _conditions(then, x, smooth, known)))
            found.append(any_of(test, _conditions(otherwise, x, smooth, known)))
        elif x is not None:
            found.append(_smoothness(node, x) if smooth else _continuity(node, x))
        elif node.op in ("sum", "product", "integral"):
            var = unused("t", node.args[0].integer, node)
            parts = opened(node, var)
            found += [*map(defined, parts[1:]), bind("proper", var, (*parts, defined(parts[0])), node.op)]
        elif node.op == "derivative":
            found.append(bind("differentiable", var := unused("t", False, node), opened(node, var)))
        else:
            found.append(FALSE if node.op == "call" and node.value.domain else node_domain(node))
    return all_of(*found)


def _continuity(node: Term, x: Term) -> Term:
    op, args = node.op, node.args
    if op == "pow" and args[1].op != "num":
        base, exponent = args
        if x in exponent.free:
            return any_of(gt(base), all_of(ge(base), gt(exponent)))
        return power_domain(base, exponent)
    if op in ("pow", "abs", "max", "min", "apply", "gamma", "zeta") or (
        op in BUILTINS and BUILTINS[op].slope
    ):
        return node_domain(node)
    return _smoothness(node, x)


def _smoothness(node: Term, x: Term) -> Term:
    op, args = node.op, node.args
    if op in ("sym", "add", "mul") or (op in POLYNOMIALS and x not in core.symbols(*args[:-1])):
        return TRUE
    if op in BUILTINS and BUILTINS[op].slope:  # inside its domain
        return all_of(
            *[logic.COMPARISONS[relation[0]](args[0], bound) for relation, bound in BUILTINS[op].domain]
        )
    if op == "pow":
        base, exponent = args
        if is_whole(exponent):
            return power_domain(base, exponent)
        whole = FALSE if x in exponent.free else integer(exponent)
        return any_of(gt(base), all_of(whole, any_of(ge(exponent, 1), ne(base))))
    if op in ("abs", "sign", "max", "min"):
        return ne(*args)
    if op in ("floor", "ceil"):
        return negate(integer(args[0]))
    if op == "apply":
        return TRUE if node.value[1] < node.value[2] else FALSE
    return FALSE if op == "call" else bind("differentiable", x, (node, x))


def _steady(formula: Term, x: Term) -> Term:
    """A condition under which the formula has one truth value for all x around the point."""
    if x not in formula.free:
        return TRUE
    if formula.op in ("and", "or"):
        return all_of(*[_steady(part, x) for part in formula.args])
    (term,) = formula.args
    return all_of(regular(term, x), negate(integer(term)) if "int" in formula.op else ne(term))


def interior(formula: Term, x: Term) -> Term:
    """A condition under which a condition for definedness holds for all x around the point."""
    if x not in formula.free:
        return formula
    if formula.op in ("and", "or"):
        return (all_of if formula.op == "and" else any_of)(*[interior(part, x) for part in formula.args])
    if formula.op == "differentiable":
        return formula if formula.args[2] == x and x not in formula.args[1].free else FALSE
    if formula.op == "proper":
        return _interior_of_proper(formula, x)
    if formula.op in ("=", "int"):
        return FALSE
    (term,) = formula.args
    return all_of(regular(term, x), gt(term) if formula.op == ">=" else formula)


def _interior_of_proper(formula: Term, x: Term) -> Term:
    """A finite sum whose limits stay put, or an integral of a body that is defined everywhere."""
    var = unused("t", formula.args[0].integer, formula, x)
    body, lower, upper, condition = opened(formula, var)
    if formula.value != "integral" and not any(
        x in end.free or core.OO in subterms(end) for end in (lower, upper)
    ):
        return bind("proper", var, (body, lower, upper, interior(condition, x)), formula.value)
    if condition != TRUE or any(node.op in core.GUARDED for node in subterms(body)):
        return FALSE
    whole = bind(formula.value, var, (body, lower, upper))
    return all_of(formula, bind("differentiable", x, (whole, x)))


def derivative_at(term: Term, domain: Term, x: Term, order: int, point: Term) -> tuple[Term, Term]:
    """A derivative of a function that equals `term` where `domain` holds, and a condition for it to exist."""
    if order > 64:
        raise Unsupported("the order of the derivative is too high")
    conditions = [interior(domain, x)]
    for _ in range(order):
        conditions.append(regular(term, x))
        term = diff(term, x)
    return subs(term, {x: point}), subs(all_of(*conditions), {x: point})
