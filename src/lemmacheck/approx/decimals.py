"""Decimal text for a ball of any magnitude, rounded to the nearest or outwards so that a bound stays one."""

from typing import Literal

from flint import arb, ctx, fmpz


def rounded(ball: arb, digits: int, side: Literal["lower", "upper", "nearest"] = "nearest") -> str:
    """A non-negative ball's lower end rounded down, upper end rounded up, or midpoint, to `digits` digits.

    >>> rounded(arb(2).sqrt(), 5, "upper"), rounded(arb(10) ** 100 / 3, 3, "lower")
    ('1.4143', '3.33e+99')
    """
    size = abs(int(ball.abs_upper().man_exp()[1])).bit_length()
    with ctx.workprec(64 + 4 * digits + ball.bits() + 2 * size):
        value = {"lower": ball.lower, "upper": ball.upper, "nearest": ball.mid}[side]()
        if not value > 0:
            return "0"
        exponent = int(value.log_base(10).upper().floor().unique_fmpz())
        shift = digits - 1 - exponent
        scaled = value * arb(10) ** shift if shift >= 0 else value / arb(10) ** -shift
        if side == "upper":
            whole = scaled.upper().ceil()
        else:
            whole = (scaled.lower() if side == "lower" else (scaled + 0.5).mid()).floor()
        text = str(whole.unique_fmpz())
    exponent += len(text) - digits
    text = text[:digits]
    if not -5 <= exponent < digits:
        return f"{text[0]}.{text[1:]}e{'+' if exponent > 0 else ''}{fmpz(exponent)}"
    if exponent < 0:
        return "0." + "0" * (-exponent - 1) + text
    whole_part, fraction = text[: exponent + 1], text[exponent + 1 :]
    return f"{whole_part}.{fraction}" if fraction.strip("0") or side == "nearest" else whole_part
