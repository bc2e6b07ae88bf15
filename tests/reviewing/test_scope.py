"""What a step may use, and above all what it may not."""

import pytest

from lemmacheck.reviewing.notes import FactNote, Notes, SlipNote, SymbolNote
from lemmacheck.tex.outline import Place

STEP = r"\[ u + 3 > 5. \]"
KNOWN = [
    rf"Let $u > 2$. Then {STEP}",
    rf"Suppose that $u > 2$. We get {STEP}",
    rf"If $u > 2$, then {STEP}",
    rf"We have {STEP[:-4]} \] provided that $u > 2$.",
    rf"Put $u = w^2 + 4$. Hence {STEP}",
    rf"We have {STEP} The last inequality holds since $u > 2$.",
    rf"If $u > 2$, then (i) $u > 1$, and (ii) {STEP}",
    rf"If (i) $u > 2$ and (ii) $w > 0$, then {STEP}",
]
FORGOTTEN = [
    rf"If $u > 2$, there is nothing to do. In general {STEP}",
    rf"Suppose that $u > 2$. This is a contradiction. Hence {STEP}",
    rf"Case 1: $u > 2$. Easy. Case 2: $u \le 2$. Then {STEP}",
    rf"We want to show that $u > 2$. We have {STEP}",
    rf"Let $u > 2$. Done. Now let $u$ be any real number. Then {STEP}",
    rf"If $u > 2$ then $v > 0$, and if $u \le 2$ then {STEP}",
    rf"Put $u = 4$. Fine. Now put $u = 1 - w^2$. Then {STEP}",
    r"Let $u > 2$. Suppose that $u < 1$. Then \[ u + 3 > 5 + w. \]",
    rf"We have $u > 2$. Indeed, {STEP}",
    rf"\begin{{itemize}}\item Let $u > 2$. Done. \item We have {STEP}\end{{itemize}}",
    rf"\textbf{{Base case ($u = 3$).}} Clear. \textbf{{Induction step.}} Then {STEP}",
    rf"Basis: $u = 3$. Clear. Inductive step: we have {STEP}",
    rf"\textbf{{Step 1: $u > 2$.}} Easy. \textbf{{Step 2: any $u$.}} We have {STEP}",
    rf"Assume $u > 2$. Easy. If not, then {STEP}",
    rf"Assume $u > 2$. Easy. If this fails, then {STEP}",
    rf"Assume $u > 2$. Easy. When the inequality is reversed, we get {STEP}",
    rf"Suppose that $u > 2$. This is ruled out by its choice. Therefore {STEP}",
    rf"(a) implies (b): assume $u > 2$. Easy. (b) implies (a): we have {STEP}",
    rf"$(i) \Rightarrow (ii)$. Let $u > 2$. Easy. $(ii) \Rightarrow (i)$. We have {STEP}",
    rf"(i) Suppose that $u > 2$. Easy. (ii) We have {STEP}",
    rf"(i) For $u > 2$ we have $u > 1$. (ii) We have {STEP}",
    rf"We have: (i) if $u > 2$ then $u > 1$; (ii) {STEP}",
    rf"The following are equivalent: (a) $u > 2$; (b) $2u > 4$. We have {STEP}",
    rf"We have (i) $u > 2$ and (ii) $u > 1$ whenever $w > 9$. In general {STEP}",
    rf"By (1), if $w > 9$ then $u > 1$, and by (2) $u > 2$. In general {STEP}",
    rf"Recall that the lemma asserts $u > 2$. We have {STEP}",
]


@pytest.mark.parametrize("body", KNOWN)
def test_a_fact_in_scope_is_used(proof, body):
    step = proof(body)["u+3>5"]
    assert step.status == "follows"
    assert len(step.uses) == 1


@pytest.mark.parametrize("body", FORGOTTEN)
def test_a_fact_out_of_scope_is_not(proof, body):
    assert proof(body)["u+3>5"].status != "follows"


def test_the_hypotheses_of_one_lemma_stay_in_it(reviewed):
    review = reviewed(
        r"\begin{lemma}Let $u > 2$. Then $u > 1$.\end{lemma}"
        rf"\begin{{lemma}}It holds.\end{{lemma}}\begin{{proof}}We have {STEP}\end{{proof}}"
    )
    assert review["u>1"].status == "follows"
    assert review["u+3>5"].status == "open"


def test_a_statement_is_not_used_in_its_own_proof(proof):
    claim = r"\label{it}Let $a > 0$. Then \begin{equation}\label{eq} g(a) \le 5a. \end{equation}"
    review = proof(r"By Lemma~\ref{it} and \eqref{eq}, \[ 2 g(a) \le 10 a. \]", claim)
    assert review["10a"].status == "open"


def test_a_cited_lemma_is_used_unless_it_rests_on_this_one(reviewed):
    first = r"\begin{lemma}\label{one}For all $a > 0$, $g(a) \le 5a$.\end{lemma}"
    second = (
        r"\begin{lemma}\label{two}It holds.\end{lemma}"
        r"\begin{proof}Let $b > 0$. By Lemma~\ref{one}, \[ g(2b) \le 10 b. \]\end{proof}"
    )
    assert next(use.name for use in reviewed(first + second)["10b"].uses) == "Lemma 1"
    circle = r"\begin{proof}This is Lemma~\ref{two}.\end{proof}"
    assert reviewed(first + circle + second)["10b"].status == "open"


def test_saying_it_twice_does_not_prove_it(proof):
    steps = proof(r"We have \[ g(a) \le 5a. \] So, again, \[ g(a) \le 5a. \]").all("5a")
    assert [step.status for step in steps] == ["open", "open"]


def test_a_slip_is_no_fact(proof):
    review = proof(r"We have \[ (u+v)^2 = u^2 + 3uv + v^2. \] Hence \[ (u+v)^2 - u^2 - v^2 \ge 3uv. \]")
    assert review["+3uv"].status == "slip"
    assert review[r"\ge3uv"].status != "follows"


def test_an_assumed_sign_does_not_prove_itself(proof):
    assert proof(r"Clearly $2\eta > 0$.")[r"2\eta"].status == "open"
    step = proof(r"Clearly \[ f(y) - \eta \|g\|^2 \le f(y). \]")["f(y)"]
    assert step.status == "follows"
    assert any("eta" in line for line in step.assuming)


def test_a_letter_defined_by_an_index_is_no_constant_of_the_sum(proof):
    assert proof(r"Put $z = y_t + 1$. Then \[ \sum_{t=1}^T z = T z. \]")["Tz"].status != "follows"


def test_a_chain_runs_across_displays(proof):
    step = proof(r"We have \[ w = (u+1)^2 \] and, expanding, \[ = u^2 + 2u + 1. \]")["2u"]
    assert (step.status, step.continues) == ("follows", True)


def test_sorts_are_carried_by_the_words(proof):
    assert proof(r"\[ PQ = QP. \]", "Let $P$ and $Q$ be matrices.")["QP"].status != "follows"
    assert proof(r"\[ PQ = QP. \]", "Let $P$ and $Q$ be real numbers.")["QP"].status == "follows"


def test_complex_numbers_are_left_open(proof):
    assert proof(r"\[ z^2 \ge 0. \]", r"Let $z \in \mathbb{C}$.")["z^2"].status == "open"


def test_notes_add_facts_correct_symbols_and_settle_slips(proof):
    body = rf"We have {STEP} Also \[ PQ = QP \] and \[ w + 7 \le w. \]"
    slip = proof(body)["w+7"]
    notes = Notes(
        symbols=(SymbolNote("P", ("matrix",)), SymbolNote("Q", ("matrix",))),
        facts=(FactNote("u > 2", "Lemma 1"),),
        slips=(SlipNote(slip.id, "dismissed"),),
    )
    review = proof("A new first sentence, with $0 < 1$. " + body, notes=notes)
    assert slip.status == "slip"
    assert [review[piece].status for piece in ("u+3", "QP", "w+7")] == ["follows", "open", "open"]


def test_only_keeps_the_full_scope(proof):
    review = proof(f"Let $u > 2$. Then $u > 1$.\nHence {STEP}", only=[Place("main.tex", 5, 5)])
    assert [step.status for step in review.review.steps] == ["follows"]
