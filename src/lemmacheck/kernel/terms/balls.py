"""`enclose(t, box)` contains the value of t at each point of the box at which t is defined."""

from collections.abc import Mapping
from fractions import Fraction

from flint import arb

from lemmacheck.arithmetic.intervals import LINE, OPERATIONS, Interval, around, rational, rational_power
from lemmacheck.kernel.terms.core import Term
from lemmacheck.kernel.terms.work import Unsupported


def exact(point: arb) -> Fraction:
    """The midpoint of a finite ball of moderate size."""
    mantissa, exponent = point.mid().man_exp()
    if abs(exponent) > 100_000:
        raise Unsupported("the number is too large or too small")
    return int(mantissa) * Fraction(2) ** int(exponent)


def enclose(term: Term, box: Mapping[Term, Interval], done: dict[Term, Interval] | None = None) -> Interval:
    """The box may bound any subterm, not only symbols. `done` keeps the results for one box."""
    done = {} if done is None else done
    result = done.get(term)
    if result is not None:
        return result
    op, args = term.op, term.args
    if op == "num":
        result = around(rational(term.value))
    elif op == "pow" and args[1].op == "num":
        result = rational_power(enclose(args[0], box, done), args[1].value)
    elif op == "cases":
        then, otherwise = enclose(args[1], box, done), enclose(args[2], box, done)
        result = Interval(min(then.lo, otherwise.lo), max(then.hi, otherwise.hi))
    else:
        result = OPERATIONS[op](*[enclose(arg, box, done) for arg in args]) if op in OPERATIONS else LINE
    known = box.get(term)
    done[term] = result = result if known is None else result.meet(known)
    return result
