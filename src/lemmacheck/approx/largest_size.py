"""An upper bound on the size of a formula over [-1, 1]."""

import heapq

from flint import arb

from lemmacheck.evaluate.continuation import on_real_ball, size
from lemmacheck.formula.tree import Expr

_MAX_HALVINGS = 4000


def largest_size(formula: Expr) -> arb | None:
    """An upper bound on |formula| over [-1, 1], by halving the piece with the largest bound; None if none."""

    def piece(centre: arb, half: arb) -> tuple[float, float, arb, arb, arb]:
        bound = on_real_ball(formula, centre + arb(0, half)).abs_upper()
        key = float(bound) if bound.is_finite() else float("inf")
        return -key, float(half), centre, half, bound

    pieces, reached = [piece(arb(0), arb(1))], 0.0
    for _ in range(_MAX_HALVINGS * 50 // max(size(formula), 50)):
        key, _, centre, half, _ = pieces[0]
        if -key <= reached * (1 + 1e-7) or half < 2.0**-100:
            break
        heapq.heappop(pieces)
        for side in (-half / 2, half / 2):
            heapq.heappush(pieces, piece(centre + side, half / 2))
        if (middle := on_real_ball(formula, centre + half / 3)).is_finite():
            reached = max(reached, abs(float(middle)))
    bounds = [bound for *_, bound in pieces]
    return max(bounds) if all(bound.is_finite() for bound in bounds) else None
