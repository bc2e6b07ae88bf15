"""The prover alone, with no search for a counterexample before it, against numpy on random claims."""

import pytest
from theories.random_claims import THEORIES, random_claim

from lemmacheck.formula.read import parse_claim
from lemmacheck.prover.budget import Budget
from lemmacheck.theories.establish import establish
from lemmacheck.theories.instances import counterexample

SEEDS = range(20)


@pytest.mark.parametrize("theory", THEORIES)
def test_the_prover_and_the_refuter_against_numpy(theory):
    proved = false = 0
    for seed in SEEDS:
        made = random_claim(theory, seed)
        claim, fails = parse_claim(made.text, made.given), made.fails(seed)
        is_proved = establish(claim, Budget(0.02), review=seed % 4 == 3) is not None
        assert not (fails and is_proved), made.text
        assert made.changed or not fails, made.text
        if is_proved or not made.changed:
            assert counterexample(claim, Budget(0.002)) is None, made.text
        proved, false = proved + is_proved, false + fails
    assert proved >= 3 and false >= 1
