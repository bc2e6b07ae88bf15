"""Time bounds for gradient descent beside PEPit, in one process and in processor time.

    uv run --with PEPit python benchmarks/descent.py [--steps 1 2 5 10 20] [--repeats 3]

lemmacheck reads each bound from LaTeX and proves it in exact arithmetic. PEPit builds the same problem and
computes its worst case in floating point, with Clarabel. The bounds with numbers are tight.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from PEPit import PEP
from PEPit.functions import SmoothConvexFunction, SmoothStronglyConvexFunction

from lemmacheck.formula.read import parse_claim
from lemmacheck.prover.budget import Budget
from lemmacheck.theories.establish import establish

CONVEX = r"f \text{ is convex and } 1\text{-smooth}"
STRONG = r"f \text{ is } \frac{1}{10}\text{-strongly convex and } 1\text{-smooth}"
SETTING = [r"f : \mathbb{R}^d \to \mathbb{R}", r"x_0, z \in \mathbb{R}^d", r"z \in \arg\min_x f(x)"]


class Bound(NamedTuple):
    name: str
    claim: str
    given: list[str]
    constant: Fraction | None = None
    worst_case: Callable[[], float] | None = None


def updates(steps: int) -> list[str]:
    return [rf"x_{{{k + 1}}} = x_{{{k}}} - \nabla f(x_{{{k}}})" for k in range(steps)]


def by_pepit(steps: int, strongly: bool) -> float:
    problem = PEP()
    if strongly:
        f = problem.declare_function(SmoothStronglyConvexFunction, L=1, mu=0.1)
    else:
        f = problem.declare_function(SmoothConvexFunction, L=1)
    z, x = f.stationary_point(), problem.set_initial_point()
    problem.set_initial_condition((x - z) ** 2 <= 1)
    for _ in range(steps):
        x = x - f.gradient(x)
    problem.set_performance_metric((x - z) ** 2 if strongly else f(x) - f(z))
    return problem.solve(verbose=0, solver="CLARABEL")


def bounds(lengths: list[int]) -> Iterator[Bound]:
    for strongly in (False, True):
        for n in [1, 2] if strongly else lengths:
            c = Fraction(81, 100) ** n if strongly else Fraction(1, 4 * n + 2)
            left = rf"\|x_{{{n}}} - z\|^2" if strongly else f"f(x_{{{n}}}) - f(z)"
            yield Bound(
                f"{'Distance, strongly convex' if strongly else 'Value, convex'}, N = {n}",
                rf"{left} \le \frac{{{c.numerator}}}{{{c.denominator}}} \|x_0 - z\|^2",
                [STRONG if strongly else CONVEX, *SETTING, *updates(n)],
                c,
                partial(by_pepit, n, strongly),
            )
    general = [r"f \text{ is } m\text{-strongly convex and } L\text{-smooth}", "0 < m < L", *SETTING]
    yield Bound(
        "Distance, strongly convex, all N, m and L",
        r"\|x_N - z\|^2 \le (1 - m/L)^N \|x_0 - z\|^2",
        [*general, r"N \ge 0", r"x_{k+1} = x_k - \frac{1}{L} \nabla f(x_k) \text{ for all } k \ge 0"],
    )


def is_proved(bound: Bound) -> bool:
    return establish(parse_claim(bound.claim, bound.given), Budget(4)) is not None


def fastest(work: Callable, repeats: int) -> tuple[object, float]:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return result, min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, nargs="+", default=[1, 2, 5, 10, 20])
    parser.add_argument("--repeats", type=int, default=3, help="the fastest of these runs counts")
    args = parser.parse_args()
    print("| Bound | lemmacheck | Time | PEPit's relative error | Time |\n|---|---|---|---|---|")
    for bound in bounds(args.steps):
        proved, seconds = fastest(partial(is_proved, bound), args.repeats)
        cells = [bound.name, "proved" if proved else "not proved", f"{1000 * seconds:.0f} ms", "", ""]
        if bound.worst_case:
            value, seconds = fastest(bound.worst_case, args.repeats)
            cells[3:] = f"{value / bound.constant - 1:.0e}", f"{1000 * seconds:.0f} ms"
        print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
