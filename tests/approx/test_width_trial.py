"""One trial, against `lstsq` on the same points and against exact integrals."""

import itertools

import numpy as np
import pytest

from lemmacheck.approx import width_trial
from lemmacheck.approx.cholesky import Cholesky
from lemmacheck.approx.features import FeatureStream, read_features, relu
from lemmacheck.approx.gram import Gram
from lemmacheck.approx.measures import CUBE, GAUSSIAN
from lemmacheck.approx.targets import read_target
from lemmacheck.approx.width_trial import Problem, random_parts, run_trial


def problem(target, dim, eps, features="sphere", **options):
    return Problem(read_target(target, dim), dim, eps, read_features(features, dim), **options)


def recorded_trial(task, index):
    """The trial, and every feature that it drew, those that vanish included."""
    drawn = []

    def sampler(rng, n):
        drawn.append(task.sampler(rng, n))
        return drawn[-1]

    trial = run_trial(Problem(**vars(task) | {"sampler": sampler}), index)
    return trial, np.vstack([np.column_stack(batch) for batch in drawn])


def least_error(features, points, values, weights=None):
    root = np.sqrt(np.full(len(points), 1 / len(points)) if weights is None else weights)
    matrix = np.maximum(points @ features[:, :-1].T - features[:, -1], 0) * root[:, None]
    return np.linalg.norm(matrix @ np.linalg.lstsq(matrix, values * root, rcond=1e-11)[0] - values * root)


def gauss(breaks, order, end=1):
    """Gauss-Legendre nodes and weights on each piece of [-end, end]."""
    breaks = np.unique(np.clip([-end, *breaks, end], -end, end))
    nodes, weights = np.polynomial.legendre.leggauss(order)
    half = np.diff(breaks)[:, None] / 2
    return (breaks[:-1, None] + half * (nodes + 1)).ravel(), (half * weights).ravel()


def exact_rule(features, measure):
    """A rule whose pieces hold no kink. In d = 2 it is exact for a quadratic target."""
    if features.shape[1] == 2:
        knots = features[:, 1] / features[:, 0]
        if measure is CUBE:
            x, weights = gauss(knots, 20)
            return x[:, None], weights / 2
        x, weights = gauss([*knots, *range(-9, 10)], 20, end=10)
        return x[:, None], weights * np.exp(-(x**2) / 2) / np.sqrt(2 * np.pi)
    lines = np.vstack(
        [features[np.abs(features[:, 2]) < np.abs(features[:, :2]).sum(1)], [0, 1, 1], [0, 1, -1]]
    )
    meets = np.array([np.cross(p, q) for p, q in itertools.combinations(lines, 2)])
    meets = meets[np.abs(meets[:, 1]) < np.abs(meets[:, 2]) * (1 + 1e-9)]
    points, weights = [], []
    for x, outer in zip(*gauss(-meets[:, 0] / meets[:, 2], 3), strict=True):
        y, inner = gauss((lines[:, 2] - lines[:, 0] * x) / lines[:, 1], 3)
        points.append(np.column_stack([np.full(len(y), x), y]))
        weights.append(outer * inner / 4)
    return np.vstack(points), np.concatenate(weights)


@pytest.mark.parametrize(
    ("task", "slack"),
    [
        (problem("sqrt(2)*sin(pi*x1)", 1, 0.25), 0.002),
        (problem("sin(3*pi*x1)", 1, 0.01), 0.02),
        (problem("exp(x1)", 1, 1e-4), 0.02),
        (problem("sin(2*x1)", 1, 0.15, measure=GAUSSIAN), 0.05),
        (problem("x1*x2 + x1^2", 2, 0.06), 0.02),
    ],
)
def test_the_exact_error_passes_eps_within_the_bracket(task, slack):
    for index in range(6):
        trial, features = recorded_trial(task, index)
        points, weights = exact_rule(features[: trial.high], task.measure)
        before, after = (
            least_error(features[:width], points, task.target(points), weights)
            for width in (trial.low - 1, trial.high)
        )
        assert weights.sum() == pytest.approx(1)
        assert before > task.eps * (1 - slack) and after <= task.eps * (1 + slack)


@pytest.mark.parametrize(
    "task",
    [
        problem("sqrt(2)*sin(pi*(x1+x2))", 3, 0.25),
        problem("sqrt(2)*sin(pi*x1)", 6, 0.25, "lattice:1"),
        problem("abs(x1 - x2)", 3, 0.15, measure=GAUSSIAN),
    ],
)
def test_the_fitted_width_is_that_of_lstsq_on_every_draw(task):
    trial, features = recorded_trial(task, 0)
    points = random_parts(task, 0)[1].take(trial.points)
    before, after = (
        least_error(features[:r], points, task.target(points)) for r in (trial.fitted - 1, trial.fitted)
    )
    assert before > task.eps >= after


def test_adding_features_and_points_in_any_order_survives_dependence():
    rng = np.random.default_rng(1)
    features, points = rng.normal(size=(600, 6)), rng.uniform(-1, 1, (2000, 5))
    features[[40, 300, 599]] = features[[3, 3, 290]] * 2.5
    values = np.column_stack([np.sin(points.sum(1)), points[:, 0] ** 2])
    gram = Gram(points[:700], values[:700])
    gram.add_features(features[:100])
    gram.add_points(points[700:], values[700:])
    factor = Cholesky(gram)
    for part in np.split(features[100:], [156, 170, 480]):
        gram.add_features(part)
        factor.extend()
    counts = np.array([1, 41, 256, 257, 600])
    expected = np.array([[least_error(features[:r], points, y) for y in values.T] for r in counts])
    assert factor.errors()[counts] == pytest.approx(expected, rel=1e-5)
    residuals = factor.coefficients(counts).T @ relu(features, points) - values[:, 0]
    assert np.sqrt(np.mean(residuals**2, axis=1)) == pytest.approx(expected[:, 0], rel=1e-5)


def test_vanishing_and_repeated_affine_features_are_counted_and_not_kept():
    cycle = np.array(
        [[1, 0, 1], [1, 0, -2], [1, 0, -3], [-1, 0, -4], [0, 1, 0.5], [0, 1, -1], [0, 0, -1], [0, 0, 0]]
    )

    def sampler(rng, n):
        rows = np.resize(cycle, (n, 3))
        return rows[:, :2], rows[:, 2]

    stream = FeatureStream(sampler, 2, CUBE, np.random.default_rng(0), max_width=16)
    assert len(stream.first(100)) == 5
    assert stream.widths.tolist() == [2, 3, 5, 6, 13]


def test_points_are_added_until_the_two_widths_agree():
    task = problem("sqrt(2)*sin(pi*(x1+x2))", 4, 0.4)
    loose, tight = (run_trial(Problem(**vars(task) | {"tolerance": t}), 0) for t in (0.5, 0.03))
    assert loose.points < tight.points
    assert loose.fitted < tight.low <= tight.high <= 1.03 * tight.low < 1.03 * loose.held_out


def test_a_trial_at_the_limit_on_work_keeps_a_wider_bracket(monkeypatch):
    task = problem("sqrt(2)*sin(pi*(x1+x2))", 4, 0.4, tolerance=0.03)
    settled = run_trial(task, 0)
    monkeypatch.setattr(width_trial, "MAX_WORK", 3 * 10**8)
    limited = run_trial(task, 0)
    assert limited.points < settled.points
    assert limited.low < settled.low <= settled.high < limited.high


def test_a_family_shares_the_factorisation():
    task = problem("sin(pi*x1)", 1, 0.1, family=lambda x: np.sin(np.pi * x * [1, 3]))
    trial = run_trial(task, 0)
    assert trial.family.tolist() == [trial.fitted, run_trial(problem("sin(3*pi*x1)", 1, 0.1), 0).fitted]
