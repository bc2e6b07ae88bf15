"""What the kernel can check of a step that it leaves to z3: the numerical bounds that z3 was told."""

from fractions import Fraction

from lemmacheck.kernel.rules.rule import RATIONAL, TERM, WHOLE, check
from lemmacheck.kernel.terms.balls import exact
from lemmacheck.kernel.terms.context import Context
from lemmacheck.kernel.terms.core import Term, num

#: An atom, an exponent, 1 for an upper bound on that power or 0 for a lower one, and the bound.
Enclosure = tuple[Term, Fraction, int, Fraction]
ENCLOSURES = [(TERM, RATIONAL, WHOLE, RATIONAL)]


def raised(atom: Term, exponent: int | Fraction) -> Term:
    return atom if exponent == 1 else Term("pow", (atom, num(exponent)))


def confirm_enclosures(ctx: Context, enclosures: tuple[Enclosure, ...]) -> None:
    for atom, exponent, upper, bound in enclosures:
        lo, hi = ctx.signs.span(raised(atom, exponent))
        end, limit = (hi, bound) if upper else (-lo, -bound)
        safe = (end <= 0 <= limit) or end * limit.denominator < limit.numerator
        check(safe or (end.is_finite() and exact(end) <= limit), "a bound given to z3 is not confirmed")
