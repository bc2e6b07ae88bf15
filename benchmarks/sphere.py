"""A_{n,d} and the low-degree energy of Daniely's Example 1, against mpmath's quadrature. In CPU time."""

import time

import mpmath

from lemmacheck.approx.decimals import rounded
from lemmacheck.approx.sphere import harmonic_dimension
from lemmacheck.approx.sphere_distance import distance
from lemmacheck.formula.read import parse_expr


def by_mpmath(d):
    """A by `mpmath.quad` at its default 15 digits, with one integral for the norm and one for each degree."""
    constant = mpmath.gamma(d / 2) / (mpmath.sqrt(mpmath.pi) * mpmath.gamma((d - 1) / 2))

    def mean(g):
        return constant * mpmath.quad(lambda x: g(x) * (1 - x * x) ** ((d - 3) / 2), [-1, 1])

    def f(x):
        return mpmath.sinpi(d**3 * x)

    def legendre(k, x):
        before, current = 1, x
        for n in range(2, k + 1):
            before, current = current, ((2 * n + d - 4) * x * current - (n - 1) * before) / (n + d - 3)
        return current if k else 1

    low = sum(
        harmonic_dimension(d, k) * mean(lambda x, k=k: f(x) * legendre(k, x)) ** 2 for k in range(d * d)
    )
    return mpmath.nstr(mpmath.sqrt(mean(lambda x: f(x) ** 2) - low), 15)


def enclosed(f, d, n, name):
    found = distance(parse_expr(f), d, n)
    if not found.resolved:
        raise SystemExit(f"{f} was not resolved to 30 digits")
    return rounded(getattr(found, name), 30)


def main():
    parse_expr("x")  # builds the parser
    rows = [
        ("Example 1, d = 5: A by `mpmath.quad` (baseline)", lambda: by_mpmath(5)),
        ("Example 1, d = 5: A", lambda: enclosed("sin(125*pi*x)", 5, 25, "A")),
        ("Example 1, d = 25: energy", lambda: enclosed("sin(25^3*pi*x)", 25, 625, "low_degree_energy")),
        ("Example 1, d = 100: energy", lambda: enclosed("sin(100^3*pi*x)", 100, 10**4, "low_degree_energy")),
        ("ReLU, d = 100, n = 50: A, by quadrature", lambda: enclosed("max(0, x)", 100, 50, "A")),
    ]
    print("| Work | Value | Time (s) | Times faster than the baseline |\n|---|---|---|---|")
    baseline = None
    for label, work in rows:
        start = time.process_time()
        value = work()
        seconds = time.process_time() - start
        baseline = baseline or seconds
        print(f"| {label} | {value} | {seconds:.3g} | {baseline / seconds:.1f} |")


if __name__ == "__main__":
    main()
