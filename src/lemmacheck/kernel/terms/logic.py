"""Formulas, as terms in negation normal form.

    >, >=, =, !=     one argument, which is compared with 0
    int, notint      one argument
    and, or          read in order: a part need be defined only if those before it do not decide
    proper, differentiable    see `binders`

`TRUE` is the empty `and`, and `FALSE` the empty `or`.
"""

from lemmacheck.kernel.terms.core import OO, Term, Value, is_infinite, looks_negative, num, plainly_integer
from lemmacheck.kernel.terms.work import Unsupported

TRUE, FALSE = Term("and"), Term("or")
RELATIONS = (">", ">=", "=", "!=")


def relation(op: str, term: Term) -> Term:
    """The formula `term op 0`."""
    if term.op == "num":
        x = term.value
        return TRUE if {">": x > 0, ">=": x >= 0, "=": x == 0, "!=": x != 0}[op] else FALSE
    return Term(op, (-term if op in ("=", "!=") and looks_negative(term) else term,))


def gt(left: Value, right: Value = 0) -> Term:
    return relation(">", num(left) - right)


def ge(left: Value, right: Value = 0) -> Term:
    return relation(">=", num(left) - right)


def lt(left: Value, right: Value = 0) -> Term:
    return gt(right, left)


def le(left: Value, right: Value = 0) -> Term:
    return ge(right, left)


def eq(left: Value, right: Value = 0) -> Term:
    return relation("=", num(left) - right)


def ne(left: Value, right: Value = 0) -> Term:
    return relation("!=", num(left) - right)


COMPARISONS = {"<": lt, "<=": le, "=": eq, "!=": ne, ">=": ge, ">": gt}


def integer(term: Term) -> Term:
    """The formula `term in Z`."""
    if plainly_integer(term):
        return TRUE
    return FALSE if term.op == "num" else Term("int", (term,))


def _junction(op: str, absorbing: Term, formulas: tuple[Term, ...]) -> Term:
    parts = tuple(dict.fromkeys(p for f in formulas for p in (f.args if f.op == op else (f,))))
    if absorbing in parts:
        return absorbing
    return parts[0] if len(parts) == 1 else Term(op, parts)


def all_of(*formulas: Term) -> Term:
    return _junction("and", FALSE, formulas)


def any_of(*formulas: Term) -> Term:
    return _junction("or", TRUE, formulas)


def conjuncts(formula: Term) -> tuple[Term, ...]:
    return formula.args if formula.op == "and" else (formula,)


def negate(formula: Term) -> Term:
    op, args = formula.op, formula.args
    if op in ("and", "or"):
        return (any_of if op == "and" else all_of)(*map(negate, args))
    if op in (">", ">="):
        return Term(">=" if op == ">" else ">", (-args[0],))
    opposite = {"=": "!=", "!=": "=", "int": "notint", "notint": "int"}.get(op)
    if opposite is None:
        raise Unsupported(f"the negation of `{op}`")
    return Term(opposite, args)


def cases(condition: Term, then: Value, otherwise: Value) -> Term:
    """The term that is `then` where the condition holds. Only the branch taken need be defined."""
    then, otherwise = num(then), num(otherwise)
    if condition == TRUE or then == otherwise:
        return then
    return otherwise if condition == FALSE else Term("cases", (condition, then, otherwise))


def beyond(x: Term, end: Term, side: int, reached: bool = False) -> Term:
    """That x lies above (side 1) or below (side -1) an end, or at it if it is `reached`."""
    if is_infinite(x) or is_infinite(end):
        return TRUE if x != end and (x == side * OO or end == -side * OO) else FALSE
    return (ge if reached else gt)(side * (x - end))


def rounds_to(node: Term, k: Value) -> Term:
    """The condition for a floor or a ceiling to be the integer k."""
    (u,) = node.args
    return all_of(ge(u, k), lt(u, k + 1)) if node.op == "floor" else all_of(gt(u, k - 1), le(u, k))
