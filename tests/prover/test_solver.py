"""A crash or a timeout of z3 costs one answer, and is told."""

import os
import signal

import pytest

from lemmacheck.formula.read import parse_claim
from lemmacheck.prover.decide import decide
from lemmacheck.prover.methods import solver

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="z3 runs in this process")
EMPTY = solver.Question("(declare-const x Real) (assert (< (* x x) 0.0))", True, 10_000, 2, None)


@pytest.fixture
def own_server(monkeypatch):
    """A server that starts after `_solve` has been replaced."""
    server = solver._Server()
    monkeypatch.setattr(solver, "_SERVER", server)
    yield lambda solve: monkeypatch.setattr(solver, "_solve", solve)
    server.forget()


def test_a_question_is_asked_again_after_a_crash(own_server, tmp_path):
    solve = solver._solve

    def once(question, context):
        if not (tmp_path / "crashed").exists():
            (tmp_path / "crashed").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return solve(question, context)

    own_server(once)
    assert solver.ask(EMPTY).outcome == "unsat"


@pytest.mark.parametrize("number, word", [(signal.SIGKILL, "crashed"), (signal.SIGPROF, "timed out")])
def test_the_other_methods_go_on_and_the_mishap_is_told(own_server, number, word):
    own_server(lambda question, context: os.kill(os.getpid(), number))
    decision = decide(parse_claim("x^4 + y^4 + z^4 >= x*y*z*(x + y + z)"), effort=0.1)
    assert decision.verdict in ("proved", "tested")
    assert decision.notes == (f"z3 {word} on one subgoal, which was left to the other methods",)


def test_a_claim_on_which_z3_is_apt_to_crash():
    claim = parse_claim("sqrt(a + 2*c + b) <= sqrt(a) + sqrt(b)", ["a >= 0", "b >= 0", "a*b >= c^2"])
    assert [decide(claim).verdict for _ in range(3)] == ["proved"] * 3
