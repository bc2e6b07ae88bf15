"""The cost of a whole run: cold against warm, and a claim file and a source against ones a tenth as long.

Memory is the peak of the proportional set size, summed over the command and its workers (Linux only).
"""

import contextlib
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

EXAMPLE = Path(__file__).parents[1] / "examples" / "descent.tex"
FORMULAS = [
    "(x + {n})^2 >= 4*{n}*x",
    "exp({n}*x) >= 1 + {n}*x",
    "abs(x - {n}) + abs(x + {n}) >= 2*{n}",
    "sin({n}*x)^2 + cos({n}*x)^2 = 1",
    "x^2 + {n} > {n}",  # false at 0
]


def measure(cache: Path, *arguments: str | Path) -> tuple[float, float]:
    """Seconds and megabytes."""
    command = [sys.executable, "-m", "lemmacheck", *map(str, arguments)]
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(
        command, stdout=subprocess.DEVNULL, env={**os.environ, "LEMMACHECK_CACHE": str(cache)}
    )
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_full_info().pss for member in family))
        with contextlib.suppress(psutil.TimeoutExpired):
            process.wait(0.2)
    if process.returncode not in (0, 1):
        sys.exit(f"{command} exited with {process.returncode}")
    return time.perf_counter() - started, peak / 1e6


def claim_file(size: int) -> str:
    """Each statement has one claim, and uses an earlier statement."""
    lines = ["format = 1"]
    for n in range(1, size + 1):
        lines += ["[[statement]]", f'id = "lemma-{n}"', f'uses = "lemma-{n // 2}"' if n > 1 else ""]
        lines += ["[[statement.claim]]", f'formula = "{FORMULAS[n % len(FORMULAS)].format(n=n)}"']
    return "\n".join(lines)


def source(copies: int) -> str:
    """The tutorial's paper again and again. Each copy has its own labels and step size, so no step recurs."""
    preamble, _, rest = EXAMPLE.read_text(encoding="utf-8").partition(r"\maketitle")
    body = rest.partition(r"\end{document}")[0]
    parts = [
        re.sub(r"\{(eq|lem|thm):", rf"{{\g<1>{n}:", body).replace(r"\eta", rf"{{\eta_{{{n}}}}}")
        for n in range(1, copies + 1)
    ]
    return "".join([preamble, *parts, r"\end{document}"])


def compare(work: str, cost: tuple[float, float], baseline: str, base: tuple[float, float]) -> None:
    cells = [work, "{:.1f} s, {:.0f} MB".format(*cost), baseline, "{:.1f} s, {:.0f} MB".format(*base)]
    print("|", " | ".join(cells), f"| {cost[0] / base[0]:.1f} | {cost[1] / base[1]:.1f} |", flush=True)


def main() -> None:
    print("| Work | Cost | Baseline | Cost | Ratio of time | Ratio of memory |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        costs = {}
        for size in (100, 1000):
            (path := folder / f"claims-{size}.toml").write_text(claim_file(size))
            costs[size] = measure(folder, "report", path, "--no-cache", "--out", folder / "out")
        compare("`report`, 1,000 claims", costs[1000], "100 claims", costs[100])
        for copies in (5, 50):
            (path := folder / f"paper-{copies}.tex").write_text(source(copies))
            costs[copies] = measure(folder, "review", path, "--no-cache", "--out", folder / "out")
        compare("`review`, 50 copies of the tutorial's paper", costs[50], "5 copies", costs[5])
        cold = measure(folder / "cache", "check")
        compare("`check`, both papers, cold", cold, "warm", measure(folder / "cache", "check"))


if __name__ == "__main__":
    main()
