"""Exact lattice counts against FLINT's truncated power of the theta series, plus a sum. In CPU time."""

import time
from functools import cache

from lemmacheck import lattice_count
from lemmacheck.approx.lattice_series import theta

# k, d, the k and d of the baseline, and how many times faster than it the count is to be
ROWS = [
    *[(100, d, (100, d), 1) for d in (10, 100, 1000)],
    (1000, 10, (1000, 10), 1),
    (100, 10**6, (100, 10**6), 10),
    (30, 10**9, (30, 10**9), 50),
    (10**6, 2, (1000, 10), 1),
    (10**6, 4, (1000, 10), 1),
    (3000, 3, (1000, 10), 1),
]


def timed(work):
    """The result, and the best of up to five runs within three seconds."""
    times = []
    while len(times) < 5 and sum(times) < 3:
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return result, min(times)


@cache
def baseline(k, d):
    return timed(lambda: int(theta(k * k).pow_trunc(d, k * k + 1)(1)))


def main():
    print("| k | d | lemmacheck (s) | FLINT (s) | FLINT's case | Times faster | Target | Met |")
    print("|---|---|---|---|---|---|---|---|")
    for k, d, case, target in ROWS:
        count, ours = timed(lambda k=k, d=d: lattice_count(dim=d, radius=k))
        expected, theirs = baseline(*case)
        if case == (k, d) and count != expected:
            raise SystemExit(f"the two counts differ at k = {k}, d = {d}")
        label = "the same" if case == (k, d) else f"k = {case[0]}, d = {case[1]}"
        met = "yes" if theirs >= target * ours else "no"
        times = f"{ours:.3g} | {theirs:.3g} | {label} | {theirs / ours:.1f}"
        print(f"| {k:,} | {d:,} | {times} | {target} | {met} |")


if __name__ == "__main__":
    main()
