"""The measured width against Q_{k,d}, as d grows and as k grows, between the paper's two bounds."""

from dataclasses import dataclass
from functools import partial

from lemmacheck import Control, Figure, Measurement, Panel, Series, Table, part

from .lemma_23 import polynomial_width
from .lemma_33 import ball_width
from .lemma_34 import sine_width
from .paper import Q, paper


@dataclass(frozen=True)
class Sweep:
    """The targets T_K, each under D_k with k = |K|."""

    label: str
    frequencies: list[tuple[int, ...]]
    trials: int
    ell: int | None = None  # if the targets are those of Lemma 34

    @property
    def balls(self):
        """(k, d) for each target."""
        return [(f"sqrt({sum(k * k for k in K)})", len(K)) for K in self.frequencies]

    @property
    def counts(self):
        return [int(Q(k, d)) for k, d in self.balls]

    @property
    def upper(self):
        return [float(polynomial_width(1, k, d, "1/4", "1/2")) for k, d in self.balls]

    @property
    def lower(self):
        """Lemma 33's bound, for the hardest T_K."""
        return [float(ball_width(k, d)) for k, d in self.balls]

    @property
    def explicit(self):
        """Lemma 34's bound, for the target itself, where it applies."""
        return [float(sine_width(self.ell, d)) if self.ell else None for _, d in self.balls]


def sweeps(full):
    from ._widths import ones

    def sizes(quick, more):
        return quick + more * full

    return [
        Sweep(
            r"$\sin \pi x_1$, $d$ grows", [ones(1, d) for d in sizes([2, 3, 5, 8, 16], [24, 32])], 101, ell=1
        ),
        Sweep(
            r"$\sin \pi(x_1 + x_2)$, $d$ grows",
            [ones(2, d) for d in sizes([2, 3, 4, 5, 6], [7, 8])],
            41,
            ell=2,
        ),
        Sweep(
            r"$\sin \pi j x_1$, $d = 1$, $j$ grows", [(j,) for j in sizes([1, 2, 4, 8, 16], [32, 64])], 101
        ),
        Sweep(
            r"$\sin \pi(j x_1 + x_2)$, $d = 2$, $j$ grows", [(j, 1) for j in sizes([1, 2, 3], [4, 5, 6])], 81
        ),
    ]


def measure(run, informed=False):
    from . import _widths as w

    found = []  # for each sweep: itself, the targets' widths, the hardest widths, the slope, its error
    for sweep in sweeps(run.full and not informed):
        pairs = [
            w.sinusoid_width(run, K, 21, name="informed", sampler=w.along([K]))[:1] * 2
            if informed
            else w.sinusoid_width(run, K, sweep.trials, name="against Q", hardest=True)
            for K in sweep.frequencies
        ]
        own, hardest = zip(*pairs, strict=True)
        found.append((sweep, own, hardest, *w.slope(sweep.counts, own)))
    slopes = [slope for *_, slope, _ in found]
    slack = min(
        ratio
        for sweep, own, hardest, *_ in found
        for ratio in [
            *(width.low / bound for width, bound in zip(hardest, sweep.lower, strict=True)),
            *(width.low / bound for width, bound in zip(own, sweep.explicit, strict=True) if bound),
            *(bound / width.high for width, bound in zip(own, sweep.upper, strict=True)),
        ]
    )
    return Measurement(
        {"flattest": min(slopes), "steepest": max(slopes), "slack": slack},
        f"{sum(len(sweep.frequencies) for sweep, *_ in found)} targets, 41 to 101 trials each",
        [headline(found), lower_bounds(found)],
        [slope_table(found), width_table(found)],
    )


def headline(found):
    from ._widths import series

    x_label, y_label = r"lattice points in the ball, $Q_{k,d}$", "width"
    floor = sorted({point for sweep, *_ in found for point in zip(sweep.counts, sweep.lower, strict=True)})
    ends, least = [floor[0][0], floor[-1][0]], min(own[0].value for _, own, *_ in found)
    guides = [[least * (q / ends[0]) ** power for q in ends] for power in (1, 2)]
    measured = [
        Series(label, ends, y, style="dotted", colour=6)
        for label, y in zip(["", "slopes 1 and 2"], guides, strict=True)
    ]
    between = []
    for i, (sweep, own, _, slope, _) in enumerate(found):
        label = rf"{sweep.label}: slope {slope:.2f}"
        measured.insert(i, series(label, sweep.counts, own, colour=i))
        between.append(Series("", sweep.counts, sweep.upper, style="dotted", colour=i))
        between.append(Series("", sweep.counts, [width.value for width in own], colour=i))
    between += [
        Series("enough, by Lemma 9 (one line a sweep)", [], [], style="dotted", colour=6),
        Series("measured, as on the left", [], [], colour=6),
        Series("needed by some $T_K$, by Lemma 33", *zip(*floor, strict=True), style="dashed", colour=6),
    ]
    return Figure(
        "width-against-q",
        r"How many random ReLUs from $\mathcal{D}_k$ bring $T_K = \sqrt{2} \sin \pi \langle K, x \rangle$ "
        r"within $\epsilon = 1/4$, with $k = \|K\|_2$. Points are medians over draws, and bars are 95% "
        "intervals. The width grows like a small power of $Q$, whether the dimension or the frequency "
        "makes $Q$ grow (an empirical law). Lemma 9's explicit bound has the same form, with a larger "
        "power and a far larger constant.",
        [
            Panel(
                x_label,
                y_label,
                measured,
                "The width grows like a small power of $Q$",
                x_log=True,
                y_log=True,
            ),
            Panel(x_label, y_label, between, "and lies much nearer the lower bound", x_log=True, y_log=True),
        ],
    )


def lower_bounds(found):
    from ._widths import series

    panels = []
    for sweep, own, hardest, *_ in found:
        curves = [
            series("the hardest $T_K$ in the ball", sweep.counts, hardest, colour=1),
            Series("Lemma 33: $Q/4$", sweep.counts, sweep.lower, style="dashed", colour=1),
            series("the explicit target", sweep.counts, own, colour=0),
            Series(r"Lemma 34: $\binom{d}{\ell}/4$", sweep.counts, sweep.explicit, style="dotted", colour=0),
        ]
        panels.append(Panel("$Q_{k,d}$", "width", curves, sweep.label, x_log=True, y_log=True))
    return Figure(
        "slack-of-the-lower-bounds",
        "The slack of Lemmas 33 and 34. The hardest $T_K$ comes from the same factorisations as the "
        "explicit target, by fitted errors alone, which understate a width. Lemma 34 covers only the upper "
        "two sweeps.",
        panels,
    )


def slope_table(found):
    from statistics import linear_regression as fit

    from numpy import log

    rows = []
    for sweep, own, _, slope, error in found:
        ratios = [width.value / count for width, count in zip(own, sweep.counts, strict=True)]
        allowed = fit(log(sweep.counts), log(sweep.upper)).slope
        spread = f"{min(ratios):.1f} to {max(ratios):.1f}"
        rows.append([sweep.label, f"{slope:.2f}", f"{error:.3f}", f"{allowed:.2f}", spread])
    return Table(
        "Slopes of log width against log Q",
        ["sweep", "slope", "standard error", "Lemma 9's", "width / Q"],
        rows,
    )


def width_table(found):
    rows = [
        [len(K), str(K[:2]).replace(",)", ")"), count, own, explicit or "", hardest, lower, f"{upper:.1e}"]
        for sweep, owns, hardests, *_ in found
        for K, count, own, explicit, hardest, lower, upper in zip(
            sweep.frequencies,
            sweep.counts,
            owns,
            sweep.explicit,
            hardests,
            sweep.lower,
            sweep.upper,
            strict=True,
        )
    ]
    columns = ["$d$", "$K$ starts", "$Q$", "width", "Lemma 34", "hardest", "Lemma 33", "Lemma 9"]
    return Table("Widths with their 95% intervals, and the bounds", columns, rows)


paper["lemma-33"].experiment(
    "width-against-q",
    "1 <= flattest and steepest <= 2 and slack >= 1",
    scope=part(r"measured widths under $\mathcal{D}_k$"),
    says="Empirical prediction, which the paper does not make: in each of four sweeps, the slope of log "
    r"width against $\log Q$ is between 1 and 2. The paper's prediction: each interval lies between the "
    "bounds of Lemmas 33, 34 and 9. The slack is the least factor by which one clears a bound.",
    measure=measure,
    control=Control("every feature is given the target's own direction", partial(measure, informed=True)),
    false_alarm="About $10^{-5}$ or less, by the normal approximation. The slopes centre between 1.3 and "
    "1.6, and each is at least 5 bootstrap standard errors from 1 and from 2 (see the table): 8 tails, "
    r"each below $3 \cdot 10^{-7}$. The slack, about 10, is much further from its limit.",
)
