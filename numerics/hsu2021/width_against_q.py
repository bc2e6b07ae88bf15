"""Which law the width follows as Q_{k,d} grows, with the frequency or with the dimension.

The candidates and the rule for rejecting one are constants of this file. A law L(Q, d) says that width/L is
constant along a sweep. Its drift is the slope of log(width/L) against log Q, which should then be 0.
"""

import math
from dataclasses import dataclass
from functools import partial

from lemmacheck import Control, Figure, Measurement, Panel, Series, Table, part

from .lemma_23 import polynomial_width
from .lemma_33 import ball_width
from .paper import Q, paper

LAWS = {
    r"$Q \sqrt{d}$": lambda q, d: q * math.sqrt(d),
    r"$Q \log Q$": lambda q, d: q * math.log(q),
    "$Q^2$": lambda q, d: q * q,
}
POWER = "$Q^p$, one $p$"  # for both sweeps, and fitted
#: A law is rejected if a drift passes the allowance for lower-order terms by this many standard errors.
ALLOWANCE, REJECTION = 0.05, 4

ERRORS = (2, 4, 8)  # the values of 1/eps
SHAPES = ("sine", "triangle")
TARGETS = [(shape, n) for n in ERRORS for shape in SHAPES]


def wave(x, shape, j, scale):
    """`scale` times a wave of norm 1, with j periods on [-1, 1]."""
    import numpy as np

    if shape == "sine":
        return scale * math.sqrt(2) * np.sin(np.pi * j * x)
    return scale * math.sqrt(3) * (2 * abs((j * x - 1 / 2) % 2 - 1) - 1)


@dataclass(frozen=True)
class Sweep:
    """Waves of frequency j in x_1, under D_j in dimension d. `widths` is by size, target and trial."""

    label: str
    sizes: list[tuple[int, int]]  # (j, d)
    widths: list

    @property
    def counts(self):
        return [int(Q(j, d)) for j, d in self.sizes]

    def medians(self, target):
        from statistics import median

        return [float(median(widths[target])) for widths in self.widths]

    def values(self, law):
        return [law(q, d) for q, (_, d) in zip(self.counts, self.sizes, strict=True)]

    def drift(self, target, law):
        """With its standard error. Each size counts by the mean of its trials' logarithms."""
        import numpy as np

        logs = [np.log(widths[target]) for widths in self.widths]
        lever = np.linalg.pinv(np.vander(np.log(self.counts), 2))[0]
        ratios = [log.mean() for log in logs] - np.log(self.values(law))
        spreads = [log.std(ddof=1) / math.sqrt(len(log)) for log in logs]
        return float(lever @ ratios), float(np.linalg.norm(lever * spreads))


def sweep(run, label, trials, informed=False):
    """`trials` gives the number of trials at each size (j, d)."""
    from lemmacheck.approx import LatticeBall, LatticeFeatures

    from . import _widths as w

    widths = []
    for (j, d), count in trials.items():
        waves = [partial(wave, shape=shape, j=j, scale=n) for shape, n in TARGETS]
        sampler = w.along([w.ones(1, d)]) if informed else LatticeFeatures(LatticeBall(d, j * j))
        widths.append(w.fitted_widths(run, waves, d, sampler, count, f"{label} {j}"))
    return Sweep(label, list(trials), widths)


def excess(drift, error):
    """By how many standard errors a drift passes the allowance."""
    return (abs(drift) - ALLOWANCE) / error


def worst_drifts(sweeps):
    """For each law, the drift that speaks most against it. That of a power is the gap between the slopes."""
    targets = range(len(TARGETS))
    drifts = {name: [s.drift(t, law) for s in sweeps for t in targets] for name, law in LAWS.items()}
    slopes = [[s.drift(t, lambda q, d: 1) for s in sweeps] for t in targets]
    drifts[POWER] = [(b - a, math.hypot(one, other)) for (a, one), (b, other) in slopes]
    return {name: max(found, key=lambda pair: excess(*pair)) for name, found in drifts.items()}


def measure(run, informed=False):
    frequencies = {8: 61, 16: 41, 32: 21, 64: 9, 128: 5} | ({256: 5, 512: 5} if run.full else {})
    dims = {4: 81, 12: 61, 40: 31, 125: 9} | ({250: 9, 500: 9} if run.full else {})
    if informed:
        frequencies, dims = {8: 21, 16: 21}, dict.fromkeys([4, 12, 40], 21)
    sweeps = [
        sweep(run, "$d = 1$, $j$ grows", {(j, 1): n for j, n in frequencies.items()}, informed),
        sweep(run, "$j = 1$, $d$ grows", {(1, d): n for d, n in dims.items()}, informed),
    ]
    drifts = worst_drifts(sweeps)
    favoured, *rivals = (excess(*pair) for pair in drifts.values())
    return Measurement(
        {"z": favoured, "z_rival": min(rivals), "slack": min(map(slack, sweeps))},
        f"$Q$ up to {min(s.counts[-1] for s in sweeps):,} in both sweeps, 5 to 81 trials at each size",
        [figure(sweeps)],
        [law_table(drifts), width_table(sweeps)],
    )


def slack(sweep):
    """The least factor by which the width of T_K at eps = 1/4 clears the bound of Lemma 33 or of Lemma 9."""
    widths = sweep.medians(TARGETS.index(("sine", 4)))
    return min(
        min(width / float(ball_width(j, d)), float(polynomial_width(1, j, d, "1/4", "1/2")) / width)
        for width, (j, d) in zip(widths, sweep.sizes, strict=True)
    )


def figure(sweeps):
    law = next(iter(LAWS.values()))
    widths, ratios = [], []
    for sweep, style in zip(sweeps, ("line", "dashed"), strict=True):
        for target, (shape, n) in enumerate(TARGETS):
            medians = sweep.medians(target)
            flat = [width / value for width, value in zip(medians, sweep.values(law), strict=True)]
            label = rf"{shape}, $\epsilon = 1/{n}$" if style == "line" else ""
            ratios.append(Series(label, sweep.counts, flat, style=style, colour=target))
            if (shape, n) == ("sine", 4):
                widths.append(Series(sweep.label, sweep.counts, medians, style=style, colour=target))
    ends = [min(s.counts[0] for s in sweeps), max(s.counts[-1] for s in sweeps)]
    widths.append(Series("needed, by Lemma 33: $Q/4$", ends, [q / 4 for q in ends], style="dotted", colour=6))
    x_label = "lattice points in the ball, $Q_{j,d}$"
    return Figure(
        "width-against-q",
        r"How many random ReLUs from $\mathcal{D}_j$ bring a wave of norm 1 and frequency $j$ in $x_1$ "
        "within "
        r"$\epsilon$: medians over draws. Left, the sine at $\epsilon = 1/4$. Right, every width over "
        r"$Q \sqrt{d}$, as the frequency grows (solid) and as the dimension grows (dashed).",
        [
            Panel(x_label, "width", widths, "The width and the lower bound", x_log=True, y_log=True),
            Panel(x_label, r"width / $Q \sqrt{d}$", ratios, r"Against $Q \sqrt{d}$", x_log=True, y_log=True),
        ],
    )


def law_table(drifts):
    rows = [
        [
            name,
            f"{pair[0]:+.2f}",
            f"{pair[1]:.3f}",
            "rejected" if excess(*pair) > REJECTION else "not rejected",
        ]
        for name, pair in drifts.items()
    ]
    return Table("The candidate laws", ["law", "worst drift", "its standard error", "result"], rows)


def width_table(sweeps):
    rows = [
        [j, d, sweep.counts[size], *(round(sweep.medians(t)[size]) for t in range(len(TARGETS)))]
        for sweep in sweeps
        for size, (j, d) in enumerate(sweep.sizes)
    ]
    columns = ["$j$", "$d$", "$Q$", *(f"{shape}, 1/{n}" for shape, n in TARGETS)]
    return Table(r"Median widths by fitted error, for each wave and $\epsilon$", columns, rows)


paper["lemma-33"].experiment(
    "width-against-q",
    f"z <= {REJECTION} and z_rival > {REJECTION} and slack >= 1",
    scope=part(r"measured widths under $\mathcal{D}_k$"),
    says=r"Empirical prediction, which the paper does not make: for a sine and a triangle wave, at three "
    r"errors, the data allow a width proportional to $Q \sqrt{d}$, and reject $Q \log Q$, "
    "$Q^2$ and every single "
    r"power of $Q$. A law's $z$ is the most standard errors by which a slope of $\log$(width/law) against "
    rf"$\log Q$ passes $\pm {ALLOWANCE}$. The slack is the least factor by which a width clears "
    "Lemma 33 or 9.",
    measure=measure,
    control=Control("every feature is given the target's own direction", partial(measure, informed=True)),
    false_alarm="About $10^{-3}$ or less, by the normal approximation: "
    "12 slopes may each pass the allowance by "
    "4 standard errors.",
)
