"""Theorem 13 along ell = ceil(d/2), where its bound grows exponentially in d.

The theorem holds for every symmetric distribution. Beside D_k, we try a symmetric one that is made for the
target: its directions are the rearrangements of the target's own.
"""

from functools import partial
from itertools import permutations

from lemmacheck import Control, Figure, Measurement, Panel, Series, Table, part

from .lemma_34 import sine_width
from .paper import paper

TRIALS = 41


def measure(run, symmetric=True):
    from . import _widths as w

    def sweep(name, last, sampler):
        frequencies = [w.ones((d + 1) // 2, d) for d in range(1, last + 1)]
        return [w.sinusoid_width(run, K, TRIALS, name=name, sampler=sampler(K))[0] for K in frequencies]

    if symmetric:
        curves = {
            r"$\mathcal{D}_k$, $k = \sqrt{\ell}$": sweep("growth", 6 if run.full else 4, lambda K: None),
            "rearranged directions": sweep(
                "rearranged", 8 if run.full else 6, lambda K: w.along(sorted(set(permutations(K))))
            ),
        }
    else:
        curves = {"one direction": sweep("informed", 7, lambda K: w.along([K]))}
    dims = range(1, 1 + max(map(len, curves.values())))
    bound = [float(sine_width((d + 1) // 2, d)) for d in dims]
    rows = [row for label, widths in curves.items() for row in w.growth(label, widths)]
    slack = min(
        width.low / least for widths in curves.values() for width, least in zip(widths, bound, strict=False)
    )
    series = [w.series(label, dims[: len(widths)], widths) for label, widths in curves.items()]
    series.append(Series(r"needed: $\binom{d}{\ell}/4$", dims, bound, style="dashed", colour=6))
    figure = Figure(
        "exponential-growth",
        r"The minimum width of $\sqrt{2} \sin(\pi (x_1 + \dots + x_\ell))$ at $\ell = \lceil d/2 \rceil$ and "
        r"$\epsilon = 1/4$, with 95% intervals. Even when every feature has a rearrangement of the target's "
        "direction, the width rises with the bound.",
        [Panel("dimension $d$", "width", series, y_log=True)],
    )
    table = Table(
        "Growth from $d$ to $d + 2$", ["features", "$d$", "factor", "standard error of its log"], rows
    )
    size = f"$d$ up to {dims[-1]}, {TRIALS} trials each"
    return Measurement({"growth": min(row[2] for row in rows), "slack": slack}, size, [figure], [table])


paper["theorem-13"].experiment(
    "exponential-growth",
    "growth >= 2 and slack >= 1",
    scope=part("measured widths along ℓ = ⌈d/2⌉"),
    says="Empirical prediction: every two dimensions at least double the width (the growth is the least such "
    "factor). The theorem's prediction: each interval lies above the bound (the slack is the least ratio).",
    measure=measure,
    control=Control(
        "every feature has the target's own direction, which is not symmetric",
        partial(measure, symmetric=False),
    ),
    false_alarm="About $10^{-4}$ or less, by the normal approximation. Each of the 6 factors centres at 4.5 "
    "or more, and its logarithm has a bootstrap standard error of at most about 0.2 (see the table), so 2 is "
    "over 4 standard errors away.",
)
