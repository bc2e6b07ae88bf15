"""The width of sqrt 2 sin(pi (x1 + x2)) under D_k, k = sqrt 2, between Lemma 34 and Lemma 9."""

from functools import partial

from lemmacheck import Control, Figure, Measurement, Panel, Series, Table, part

from .lemma_23 import polynomial_width
from .lemma_34 import sine_width
from .paper import Q, paper

TRIALS = 61


def measure(run, informed=False):
    from . import _widths as w

    dims = range(2, 9 if run.full else 7)
    widths = [
        w.sinusoid_width(run, K, TRIALS, name="one sinusoid", sampler=w.along([K]) if informed else None)[0]
        for K in (w.ones(2, d) for d in dims)
    ]
    counts = [int(Q("sqrt(2)", d)) for d in dims]
    lower = [float(sine_width(2, d)) for d in dims]
    upper = [float(polynomial_width(1, "sqrt(2)", d, "1/4", "1/2")) for d in dims]
    slope, error = w.slope(counts, widths)
    slack = min(min(width.low / a, b / width.high) for a, width, b in zip(lower, widths, upper, strict=True))
    bounds = [
        Series("enough, by Lemma 9", dims, upper, style="dotted", colour=1),
        w.series("measured", dims, widths, colour=0),
        Series("needed, by Lemma 34", dims, lower, style="dashed", colour=2),
    ]
    power = [w.series(rf"measured: slope ${slope:.2f} \pm {error:.2f}$", counts, widths, colour=0)] + [
        Series(
            f"slope {p}",
            counts,
            [widths[0].value * (q / counts[0]) ** p for q in counts],
            style=style,
            colour=6,
        )
        for p, style in [(1, "dashed"), (2, "dotted")]
    ]
    figure = Figure(
        "one-sinusoid",
        r"The minimum width of $\sqrt{2} \sin(\pi (x_1 + x_2))$ under $\mathcal{D}_k$, with $k = \sqrt{2}$, "
        r"$\epsilon = 1/4$ and $\delta = 1/2$. Bars are 95% intervals.",
        [
            Panel("dimension $d$", "width", bounds, "Between the bounds", y_log=True),
            Panel("$Q_{k,d}$", "width", power, "Against $Q$", x_log=True, y_log=True),
        ],
    )
    rows = list(zip(dims, counts, lower, widths, upper, strict=True))
    table = Table("Widths with their 95% intervals", ["$d$", "$Q$", "Lemma 34", "width", "Lemma 9"], rows)
    size = f"$d = 2, ..., {dims[-1]}$, {TRIALS} trials each"
    return Measurement({"slope": slope, "slack": slack}, size, [figure], [table])


paper["lemma-34"].experiment(
    "measured-width",
    "1 <= slope <= 2 and slack >= 1",
    scope=part("measured widths for ℓ = 2"),
    says="The bounds are over ten orders of magnitude apart, so the prediction that can fail is empirical: "
    r"the slope of log width against $\log Q$ is between 1 and 2. The slack is the least factor by which an "
    "interval clears a bound.",
    measure=measure,
    control=Control("every feature is given the target's own direction", partial(measure, informed=True)),
    false_alarm="Below $10^{-8}$, by the normal approximation: the slope centres near 1.4 with a bootstrap "
    "standard error near 0.06, so 1 and 2 are each over 6 standard errors away. The slack is over 100.",
)
