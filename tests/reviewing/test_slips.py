"""Each sign of a slip, beside the nearest thing that is no slip."""

import pytest

SLIPS = [
    (1, r"Hence \[ w + 7 \le w. \]"),
    (1, r"Hence \[ 3 \cdot 4 < 11. \]"),
    (2, r"Expanding, \[ (u + 3v)^2 = u^2 + 2uv + 9v^2. \]"),
    (2, r"Expanding, \[ \|u - v\|^2 = \|u\|^2 + 2\langle u, v\rangle + \|v\|^2. \]"),
    (2, r"So \[ \sum_{i=1}^n (2 u_i + v_i^2) = 2\sum_{i=1}^n u_i + \sum_{i=1}^n v_i. \]"),
    (2, r"So \[ h(u) \ge (u + 1)^2 + u^4 = u^2 + 2u + 1. \]"),
    (4, r"So \[ h(y) - \operatorname*{argmin}_{u \in U} h(u) \le 1. \]"),
    (5, r"So \[ \|y - y\|^2 \le h(y) - h(w). \]"),
    (5, r"So \[ \sum_{k=1}^n u_k \le 3 \sum_{j=1}^n v_k. \]"),
    (5, r"So \[ h(\hat u) \le \sup_{u \in U} |h(\hat u)|. \]"),
    (5, r"So \[ P_t \le 1 + \sum_{t=1}^T u_t. \]"),
    (5, r"Fix $w$. So \begin{align*} h(y) &\le \|y - w\| \\ &\le 2 \|y - p\| + \|y\|. \end{align*}"),
]
NO_SLIPS = [
    r"Assume that each $z_i \in \{0, 1\}$. Then \[ w = z_1^2 z_2 + z_2 = z_1 z_2 + z_2^3. \]",
    r"With $\psi_i^*$ and $\psi_i^*$ and $\psi_i^*$ as above, \[ -\psi_i^*(-a_i) = a_i b_i. \]",
    r"Hence \[ w + 7 \le w, \] a contradiction.",
    r"Hence \[ 1 < 0. \] This is absurd.",
    r"So \[ \ln 2 = 0.69. \]",
    r"So \[ \log 2 = 1. \]",
    r"So \[ h(u_t) = h(u_{t+1}). \]",
    r"So \[ u + v = u - v. \]",
    r"So \[ u + v \le u + 2v. \]",
    r"So \[ \sum_{t=1}^T u_t \le \sum_{t=1}^T L^2. \]",
    r"So \[ \sum_{t=1}^T u_t \ge \sum_{t=1}^T u_T. \]",
    r"For each $t \le T$, we have \[ u_t \le \sum_{t=1}^T u_t. \]",
    r"Put $p = h(u)$. Then \[ 1 \le \sup_{u \in U} p. \]",
    r"So \[ h(u) \le C \|u - w\| \le C' \|u - w\|. \]",
    r"So \[ n + 1 = n + O(1). \]",
]


@pytest.mark.parametrize(("sign", "body"), SLIPS)
def test_a_slip_is_flagged_once(proof, sign, body):
    (slip,) = proof(body).review.slips
    assert slip.sign == sign
    assert slip.reason.endswith("?")


@pytest.mark.parametrize("body", NO_SLIPS)
def test_no_false_alarm(proof, body):
    assert proof(body).review.slips == []


def test_a_mend_follows(proof):
    (slip,) = proof(r"Expanding, \[ (u + 3v)^2 = u^2 + 2uv + 9v^2. \]").review.slips
    assert [step.status for step in proof(rf"Expanding, \[ {slip.mend} \]").review.steps] == ["follows"]


def test_a_factor_two_too_many_is_struck_out(proof):
    (slip,) = proof(r"So \[ \frac{u v}{2} + \frac{u v}{2} = 2 u v. \]").review.slips
    assert slip.mend.endswith("= u v")


def test_a_statement_is_refuted_only_if_all_of_it_was_understood(proof):
    (slip,) = proof("Clear.", r"Let $u > 0$. Then \[ u + 9/u \ge 7. \]").review.slips
    assert set(slip.witness) == {"u"}
    assert proof("Clear.", r"Let $u > 0$ be admissible. Then \[ u + 9/u \ge 7. \]").review.slips == []


def test_a_statement_that_differs_from_its_proof_by_a_square(proof):
    claim = r"Here is a bound. Then \[ h(y) \le h(w) + \langle p, y - w\rangle + \frac{L}{2}\|y - w\|%s. \]"
    (slip,) = proof(claim % "^2", claim % "").review.slips
    assert (slip.place, slip.sign) == ("statement", 3)
