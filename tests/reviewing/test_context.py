"""What a step takes from the rest of the paper: rules, borrowed hypotheses, appeals and cited formulas."""

import pytest

from lemmacheck.formula.notation import Notation, readings
from lemmacheck.reviewing import following
from lemmacheck.reviewing.question import Question

RULE = r"\begin{algorithm}\begin{algorithmic}\State $%s$ \State $%s$\end{algorithmic}\end{algorithm}"
UPDATE = r"\begin{lemma}It holds.\end{lemma}\begin{proof}We get \[ 2 w_{t+1} = 2 w_t - 2 g_t. \]\end{proof}"


def test_an_algorithm_s_update_is_a_definition(reviewed):
    assert reviewed(RULE % ("w_{t+1} = w_t - g_t", "z = 1") + UPDATE)["2w_t"].status == "follows"


def test_what_an_algorithm_overwrites_is_not(reviewed):
    assert reviewed(RULE % ("w_{t+1} = w_t - g_t", "w_{t+1} = 0") + UPDATE)["2w_t"].status == "open"


@pytest.mark.parametrize(("words", "status"), [("", "follows"), (" except the first", "open")])
def test_a_statement_borrows_hypotheses(reviewed, words, status):
    review = reviewed(
        r"\begin{lemma}\label{a}Let $u > 2$. Then $g(u) > 0$.\end{lemma}"
        rf"\begin{{lemma}}Under the assumptions of Lemma~\ref{{a}}{words}, $h(u) > 0$.\end{{lemma}}"
        r"\begin{proof}We have \[ u + 3 > 5. \]\end{proof}"
    )
    assert review["u+3>5"].status == status


def test_an_appeal_to_convexity_is_shown_as_assumed(reviewed):
    def proof(body):
        said = r"\begin{lemma}Let $f$ be convex. Then $c > 0$.\end{lemma}"
        return reviewed(rf"{said}\begin{{lemma}}It holds.\end{{lemma}}\begin{{proof}}{body}\end{{proof}}")

    step = r"\[ f\left(\frac{u + v}{2}\right) \le \frac{f(u) + f(v)}{2}. \]"
    appealed = proof(f"By convexity, {step}")["f(v)"]
    assert appealed.status == "follows"
    assert any("convex" in assumed for assumed in appealed.assuming)
    assert proof(f"We have {step}")["f(v)"].status == "open"


def test_a_cited_formula_serves_with_other_letters(reviewed):
    cited = r"For all $k$, \begin{equation}\label{p} g(k) \le k^2. \end{equation}"
    review = reviewed(
        rf"{cited} \section{{Next}}\begin{{lemma}}It holds.\end{{lemma}}"
        r"\begin{proof}By \eqref{p}, \[ g(2m) \le 4m^2. \] By \eqref{p}, \[ g(3m) \le 4m^2. \]\end{proof}"
    )
    assert review["g(2m)"].status == "follows"
    assert review["g(3m)"].status != "follows"


def test_a_new_definition_voids_what_was_derived_from_the_old(proof):
    review = proof(r"Put $v = w^2$. Then $v + 1 \ge 1$. Now put $v = w^3$. Then \[ 2v + 2 \ge 2. \]")
    assert review["2v+2"].status != "follows"


def test_a_definition_at_one_point_is_not_one_at_all_points(proof):
    assert proof(r"Let $f(y) = 3$. Then \[ f(z) + 1 = 4. \]")["f(z)"].status != "follows"


def test_a_proof_s_own_rule_overrules_the_text_s(reviewed):
    review = reviewed(
        r"Define $y_{s+1} = x_s - g_s$. \begin{lemma}Suppose that $y_{s+1} = x_s + h_s$. Then $a_s > 0$."
        r"\end{lemma}\begin{proof}We get \[ g_s + h_s = 0. \]\end{proof}"
    )
    assert review["g_s+h_s"].status != "follows"


@pytest.mark.parametrize(
    "words",
    [
        r"A pair $p, q \in \{1, \dots, n\}$ with $a_p > a_q$ is called a descent.",
        r"We count a pair $p, q \in \{1, \dots, n\}$ with $a_p > a_q$.",
        r"We say that the list is sorted, and write $a_1 > a_2$, in that event.",
    ],
)
def test_the_conditions_of_a_term_are_no_facts(proof, words):
    assert proof(rf"Let $n > 3$. {words} Then \[ a_1 + 1 > a_2. \]")["a_1+1"].status != "follows"


def formula(latex):
    return readings(latex, Notation())[0].node


def test_facts_that_clash_only_at_the_step_s_terms_prove_nothing():
    facts = [r"a_p > a_q \text{ for all } p, q", "b = a_1 + a_n"]
    question = Question((formula("b = 2 a_1"),), tuple(map(formula, facts)))
    assert following.derived(question.readings[0], question, following.FULL) is None
    assert following.derived_from_less(question.readings[0], question) is None


def test_a_selection_of_facts_names_their_true_positions():
    facts = [r"g(u) + g(v) + g(w) + g(z) \le 7 u v w z", "u > 2"]
    question = Question((formula(r"h(u) + 2 \le h(u) + u"),), tuple(map(formula, facts)))
    assert following.derived_from_less(question.readings[0], question).used == (1,)


@pytest.mark.parametrize(("letter", "status"), [(r"\eta", "follows"), (r"\alpha", "open")])
def test_a_step_size_is_positive_with_an_index_and_a_coefficient_is_not(proof, letter, status):
    assert proof(rf"Let $u \le v$. Then \[ {letter}_t u \le {letter}_t v. \]")["_tu"].status == status


def test_a_letter_that_was_a_function_can_become_a_number(reviewed):
    review = reviewed(
        r"Let $s : \mathbb{N} \to \mathbb{N}$. \section{Next}\begin{lemma}It holds.\end{lemma}"
        r"\begin{proof}We have \[ \Pr\{ X \le a - s \} = \Pr\{ X - a \le -s \}. \]\end{proof}"
    )
    assert review["X-a"].status == "follows"


def test_an_upright_e_is_an_expectation_though_e_is_also_a_set(proof):
    step = proof(r"Let $E \subseteq V$. Then \[ \mathrm{E}\{2X\} = 2 \mathrm{E}\{X\}. \]")["2X"]
    assert step.read_as == "E[2*X] = 2*E[X]"


def test_the_base_of_logarithms_is_taken_from_the_words(proof):
    step = proof(r"We agree that the base of logarithms in $\log x$ is $2$. So \[ \log e = 1. \]")["loge"]
    assert step.status != "follows"


@pytest.mark.parametrize(
    ("words", "is_fact"),
    [
        ("There is no point $c$ where $f(c) = 0$.", False),
        ("There exists no $c$ such that $f(c) = 0$.", False),
        ("There does not exist a point $c$ where $f(c) = 0$.", False),
        ("A point where $f(c) = 0$ is called a root.", False),
        ("There is a point $c$ where $f(c) = 0$.", True),
        ("There is no other case, so there is a point $c$ where $f(c) = 0$.", True),
        ("We use the value, where $f(c) = 0$ is called the level.", True),
    ],
)
def test_what_holds_of_no_thing_or_only_explains_a_term_is_no_fact(proof, words, is_fact):
    status = proof(rf"{words} Then \[ f(c) + 1 \le 1. \]")["f(c)+1"].status
    assert (status == "follows") is is_fact
