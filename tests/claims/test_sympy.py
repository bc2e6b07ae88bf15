"""SymPy's second opinion: what it answers, and what that does to a run."""

import subprocess
import sys

import pytest
import sympy

from lemmacheck import InputError, prove
from lemmacheck.claims import identities
from lemmacheck.crosscheck import derive
from lemmacheck.crosscheck.opinion import Conflict, Opinion
from lemmacheck.formula.read import parse_claim

TRUE = [
    ("Sum(k, (k, 1, n)) = n*(n + 1)/2", ["n in Z", "n >= 0"]),
    ("Integral(sin(pi*K*x)^2, (x, -1, 1)) = 1", ["K in Z", "K >= 1"]),
    ("Derivative(x*exp(a*x), x) = (1 + a*x)*exp(a*x)", []),
    ("max(a, b) + min(a, b) = a + b", []),
    ("Integral(f'(x), (x, 0, 1)) = f(1) - f(0)", ["f in C^1"]),
]
FALSE = [
    ("Sum(k, (k, 1, n)) = n*(n - 1)/2", ["n in Z", "n >= 0"]),
    ("Integral(cos(pi*K*x), (x, -1, 1)) = 0", ["K in Z"]),
    ("sqrt(x^2) = x", []),
    ("Sum(k, (k, 1, n)) = n*(n + 1)/2", ["n in Z"]),
    ("max(a, b) = a", ["a >= 0", "b >= 0"]),
]


@pytest.mark.parametrize(("text", "given"), TRUE)
def test_it_agrees_with_a_true_identity(text, given):
    assert derive.second_opinion(parse_claim(text, given)).answer == "agrees"


@pytest.mark.parametrize(("text", "given"), FALSE)
def test_it_never_agrees_with_a_false_one(text, given):
    opinion = identities.ask_sympy(parse_claim(text, given))
    assert opinion.answer != "agrees"
    assert not opinion.disproved


def test_the_script_runs_with_sympy_alone_and_prints_zeros():
    opinion = derive.second_opinion(parse_claim(*TRUE[1]))
    assert "lemmacheck" not in opinion.script
    ran = subprocess.run([sys.executable, "-c", opinion.script], capture_output=True, text=True, check=True)
    assert set(ran.stdout.split()) == {"0"}


def test_only_identities_get_an_answer_and_it_proves_nothing(python_paper, check):
    body = """
    lemma.claim("true", "(a + b)^2 = a^2 + 2*a*b + b^2")
    lemma.step("false", "(a + b)^2 = a^2 + b^2")
    lemma.step("inequality", "a^2 >= 0")
    lemma.step("repaired", "2*a = a", erratum=Erratum(why="", repair="2*a = a + a"))
    """
    checks = check(python_paper(body))["lemma-1"].checks
    assert [c.sympy for c in checks] == ["agrees", "disagrees", None, "agrees"]
    assert [c.verdict for c in checks] == ["proved", "refuted", "proved", "refuted"]


@pytest.mark.parametrize(("declared", "outcome"), [("", "open"), ("A known fault.", "holds")])
def test_a_disagreement_fails_unless_declared_and_disproved(
    python_paper, check, monkeypatch, declared, outcome
):
    wrong = Opinion("disagrees", conflict=Conflict(0, {"a": "2"}, "0.5"))
    monkeypatch.setattr(derive, "second_opinion", lambda claim: wrong)
    result = check(python_paper(f'lemma.claim("c", "a + a = 2*a", sympy_fault={declared!r})'))
    assert (result["lemma-1/c"].verdict, result["lemma-1"].outcome) == ("proved", outcome)


def test_a_declared_fault_needs_ball_arithmetic_to_bear_it_out(python_paper, check):
    result = check(python_paper('lemma.claim("c", "a + a = 3*a", sympy_fault="So we say.")'))["lemma-1/c"]
    assert (result.sympy, result.sympy_fault) == ("disagrees", "")


def test_a_sympy_that_never_ends_changes_no_verdict(python_paper, check, monkeypatch):
    def for_ever(claim):
        while True:
            pass

    monkeypatch.setattr(derive, "second_opinion", for_ever)
    monkeypatch.setattr(identities, "SECONDS", 0.1)
    result = check(python_paper('lemma.claim("c", "a + a = 2*a")'))
    assert (result["lemma-1"].status, result["lemma-1/c"].sympy) == ("PASS (proved)", "no answer")


def test_prove_takes_sympy_relations_with_their_assumptions():
    x, E = sympy.Symbol("x", positive=True), sympy.Symbol("E")
    n, k = sympy.symbols("n k", integer=True, nonnegative=True)
    assert prove(x + 1 / x >= 2).verdict == "proved"
    assert prove(E > 2).verdict == "refuted"
    assert prove(x * E > 0, [E > 1]).verdict == prove(x * x > x, ["x > 1"]).verdict == "proved"
    assert prove(sympy.Eq(sympy.Sum(k, (k, 1, n)), n * (n + 1) / 2)).verdict == "proved"


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        (sympy.Eq(1, 1), "already made"),
        (sympy.Symbol("x") + 1, "SymPy relations"),
        (sympy.Symbol("x") > 0.1, "floating-point"),
        (sympy.besselj(0, sympy.Symbol("x")) < 2, "no counterpart"),
        (sympy.Symbol("p", prime=True) ** 2 > sympy.Symbol("y"), "assumes"),
        (sympy.Symbol("eps") > sympy.Symbol("epsilon"), "same name"),
    ],
)
def test_prove_refuses_what_it_could_misread(claim, cause):
    with pytest.raises(InputError, match=cause):
        prove(claim)
