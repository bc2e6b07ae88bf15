"""A formula is checked only if the author claims it."""

import pytest

GIVEN = [
    r"There is $c > 7$ with this property.",
    r"There exists a number $c$ such that \[ c > 7 \]",
    r"Suppose, for a contradiction, that \[ c > 7. \]",
    r"It remains to show that \[ c > 7. \]",
    r"We claim that $c > 7$.",
    r"If $c > 7$, there is nothing to do.",
    r"The bound is useful for all $c > 7$.",
    r"The probability that $c > 7$ is small.",
    r"Either $c > 7$ or $c < 0$.",
    r"We cannot have $c > 7$.",
    r"The bound is tight, where $c > 7$ is a constant.",
    r"Case 2: $c > 7$.",
]
CLAIMED = [
    r"Hence $c > 7$.",
    r"Since $c > 7$, we are done.",
    r"If $b > 1$, then $c > 7$.",
    r"For all $b > 1$, we have \[ c > 7. \]",
    r"Let $b > 1$. We get $c > 7$.",
    r"The bound holds because $c > 7$.",
]


@pytest.mark.parametrize("words", GIVEN)
def test_what_is_not_claimed_is_given(proof, words):
    assert proof(words)["c>7"].status == "given"


@pytest.mark.parametrize("words", CLAIMED)
def test_what_is_claimed_is_checked(proof, words):
    assert proof(words)["c>7"].status == "open"
