"""Our suggesters of antiderivatives and antidifferences, beside SymPy's in their place.

    python benchmarks/suggesters.py [--timeout 10]

The claims are the true ones with an integral or a sum in claims.jsonl and held_out.jsonl. The proof engine
runs alone, in a process of its own, and checks whatever is suggested. SymPy is imported beforehand.
"""

import argparse
import json
import statistics
import time
from fractions import Fraction
from pathlib import Path

import pebble
import sympy
from sympy.concrete.gosper import gosper_term

from lemmacheck.crosscheck.translate import FUNCTIONS
from lemmacheck.formula.read import parse_claim
from lemmacheck.kernel.terms.core import PI, E, Term, add, fn, mul, num, power, symbols
from lemmacheck.kernel.terms.work import Unsupported
from lemmacheck.prover.budget import Budget
from lemmacheck.prover.calculus import antiderivatives, gosper
from lemmacheck.prover.calculus.obligations import nonzero
from lemmacheck.prover.context import Context
from lemmacheck.prover.engine import prove_claim
from lemmacheck.prover.forms import together

DATA = Path(__file__).parent / "data"
OPERATIONS = {"add": sympy.Add, "mul": sympy.Mul, "pow": sympy.Pow, "pi": lambda: sympy.pi, **FUNCTIONS}
BACK = {sympy.Add: add, sympy.Mul: mul, sympy.Pow: power}
NAMES = {function: name for name, function in FUNCTIONS.items()}


def suggested(work, term: Term, x: Term, ctx: Context) -> Term:
    """What SymPy makes of the term and x. It is told which symbols are integers, and which are positive."""
    letters = {}
    for letter in symbols(term, x):
        known = {"integer": letter.integer or None, "positive": ctx.sign(letter) == ">" or None}
        letters[letter] = sympy.Dummy(real=True, **{name: True for name in known if known[name]})
    ours = {dummy: letter for letter, dummy in letters.items()} | {sympy.pi: PI, sympy.E: E}

    def there(part: Term):
        if part.op in ("num", "sym"):
            return letters[part] if part.op == "sym" else sympy.Rational(part.value)
        if part.op not in OPERATIONS:
            raise Unsupported("SymPy has no such term")
        return OPERATIONS[part.op](*map(there, part.args))

    def back(part) -> Term:
        if part in ours or getattr(part, "is_Rational", False):
            return ours.get(part) or num(Fraction(part.p, part.q))
        if type(part) not in BACK and type(part) not in NAMES:
            raise Unsupported("we have no such term")
        args = map(back, part.args)
        return BACK[type(part)](*args) if type(part) in BACK else fn(NAMES[type(part)], *args)

    return back(work(there(term), letters[x]))


def with_cases(result: Term, x: Term, ctx: Context) -> Term:
    """Parameters at which a denominator vanishes become a case, as they do with our suggesters."""
    below = together(result, ctx)[1]
    for part in below.args if below.op == "mul" else [below]:
        if x not in part.free:
            nonzero(part, ctx)
    return result


def antiderivative(integrator, f: Term) -> Term:
    def work(body, x):
        return sympy.integrate(body, x, conds="none")

    return with_cases(suggested(work, f, integrator.x, integrator.inside), integrator.x, integrator.ctx)


def antidifference(kernel: Term, cofactor: Term, k: Term, ctx: Context) -> Term:
    return with_cases(suggested(gosper_term, kernel * cofactor, k, ctx) * kernel * cofactor, k, ctx)


def seconds_to_prove(case: dict, by_sympy: bool) -> float | None:
    if by_sympy:
        antiderivatives.Integrator.antiderivative, gosper.antidifference = antiderivative, antidifference
    started = time.process_time()
    proof = prove_claim(parse_claim(case["claim"], case["given"]), Budget())
    return time.process_time() - started if proof else None


def measured(case: dict, by_sympy: bool, timeout: float) -> float | None:
    with pebble.ProcessPool(1) as pool:
        try:
            return pool.schedule(seconds_to_prove, [case, by_sympy], timeout=timeout).result()
        except Exception:  # out of time, or SymPy has raised
            return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--timeout", type=float, default=10, help="seconds for each claim")
    options = parser.parse_args()
    texts = [(DATA / name).read_text(encoding="utf-8") for name in ("claims.jsonl", "held_out.jsonl")]
    cases = [json.loads(line) for text in texts for line in text.splitlines() if line.strip()]
    cases = [case for case in cases if case["truth"] and any(w in case["claim"] for w in ("Integral", "Sum"))]
    ours, theirs = ([measured(case, flag, options.timeout) for case in cases] for flag in (False, True))
    both = [pair for pair in zip(ours, theirs, strict=True) if None not in pair]
    print(f"| Suggester | Proved, of {len(cases)} | Median, where both prove | Total |")
    print("|---|---|---|---|")
    for place, (name, times) in enumerate((("Ours", ours), ("SymPy", theirs))):
        shared = [pair[place] for pair in both]
        proved = len(times) - times.count(None)
        print(f"| {name} | {proved} | {statistics.median(shared):.2f} s | {sum(shared):.1f} s |")
    differing = [
        case["id"] for case, a, b in zip(cases, ours, theirs, strict=True) if (a is None) != (b is None)
    ]
    print("Proved by one alone:", ", ".join(differing) or "none")


if __name__ == "__main__":
    main()
