"""The scripts run without lemmacheck, and show the failure with the values that were reported."""

import json
import subprocess
import sys
from pathlib import Path

import mpmath

from lemmacheck.formula.read import parse_claim, parse_function
from lemmacheck.prover.decide import decide

CORPUS = Path(__file__).parents[2] / "benchmarks" / "data" / "claims.jsonl"
RUNNER = """
import contextlib, io, json, pathlib, runpy, sys
sys.modules["lemmacheck"] = sys.modules["flint"] = None
outputs = []
for path in sys.argv[1:]:
    with contextlib.redirect_stdout(io.StringIO()) as output:
        runpy.run_path(path)
    outputs.append(output.getvalue())
print(json.dumps(outputs))
"""


def check_scripts(claims, folder):
    decisions = [decide(claim) for claim in claims]
    assert [d.read_as for d in decisions if d.verdict != "refuted"] == []
    paths = [folder / f"script{index}.py" for index in range(len(claims))]
    for path, decision in zip(paths, decisions, strict=True):
        path.write_text(decision.script)
    done = subprocess.run([sys.executable, "-c", RUNNER, *paths], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    for decision, output in zip(decisions, json.loads(done.stdout), strict=True):
        *values, verdict = output.split()
        assert verdict == "False", decision.script
        for printed, reported in zip(values, (decision.sides.left, decision.sides.right), strict=False):
            a, b = mpmath.mpf(printed), mpmath.mpf(reported.split()[0])
            assert mpmath.almosteq(a, b, 1e-5, 1e-9), decision.script
    return decisions


def test_every_false_claim_of_the_corpus_is_refuted_with_a_working_script(tmp_path):
    cases = [json.loads(line) for line in CORPUS.read_text().splitlines()]
    check_scripts(
        [parse_claim(case["claim"], case["given"]) for case in cases if not case["truth"]], tmp_path
    )


def test_awkward_names_and_forms(tmp_path):
    ramp = parse_function("ramp(z)", "max(z, 0)")
    count = parse_function("Q(k)", None, ["k >= 1"], evaluate=lambda n: 2 * n + 1, takes=["floor(k^2)"])
    claims = [
        parse_claim("lambda*gamma*gamma(3/2) + mp <= quad + left"),
        parse_claim("-x^2 >= (-2)^(-n) + 1/3", ["n in Z"]),
        parse_claim("0 <= mod(n, 3) <= 1", ["n in Z"]),
        parse_claim("n/2 in Z", ["n in Z"]),
        parse_claim("x < 0 or x > 1"),
        parse_claim("f''(x) >= f(0)", ["f in C^2"]),
        parse_claim("Q(k) <= ramp(k) + 1", ["k >= sqrt(2)"], [ramp, count]),
        parse_claim("Piecewise((x, x > 0), (2, True)) <= 1"),
        parse_claim("Integral(x^(-0.99), (x, 1, 0)) >= -60"),
        parse_claim("Integral(1/sqrt(abs(x - 1/3)), (x, 0, 1)) <= 2.7"),
        parse_claim("Sum(1/k, (k, 1, n)) <= 100", ["n in Z"]),
        parse_claim("Product(1 + 1/k^2, (k, 1, oo)) <= 3.6"),
        parse_claim("binomial(n, k) = binomial(n, n - k)", ["n, k in Z"]),
        parse_claim("gegenbauer(3, 1, 0) > 0"),
        parse_claim("gegenbauer(2, -1/2, x) > 10 + exp(x)"),
        parse_claim("mod(7, 3)/3 != 1/3"),
        parse_claim("Derivative(sqrt(x), x) < 10^30", ["x > 0"]),
    ]
    decisions = check_scripts(claims, tmp_path)
    assert "mpmath" not in decisions[1].script
