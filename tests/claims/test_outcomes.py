"""Each row of the table of outcomes, through real checks."""

import pytest

REPAIRED = "'x^2 > 0', erratum=Erratum(why='x = 0', at={'x': 0}, repair='x^2 >= 0')"
CONDITION = "'x^3 >= 0', erratum=Erratum(why='sign', adding=['x >= 0'], condition=True)"
ROWS = [
    ("lemma.claim('a', 'x^2 >= 0')", "holds", "PASS (proved)"),
    ("lemma.claim('a', 'x^2 >= 0', scope=part('half'))", "holds", "PASS (partial)"),
    ("lemma.claim('a', '1 < 2'); lemma.cited('b', 'Known.', scope=part('rest'))", "holds", "PASS (partial)"),
    ("lemma.step('a', 'x^2 >= 0')", "not-checked", "NOT CHECKED"),
    ("lemma.cited('a', 'Rudin', scope=WHOLE)", "not-checked", "CITED"),
    ("lemma.claim('a', 'x^2 > 0')", "false-as-printed", "FAIL (no repair given)"),
    (f"lemma.claim('a', {REPAIRED})", "false-as-printed", "FAIL (repair proved)"),
    (f"lemma.claim('a', {CONDITION})", "needs-condition", "PASS, with a condition (proved)"),
    (
        f"lemma.claim('a', '1 < 2'); lemma.step('b', {REPAIRED})",
        "proof-repaired",
        "PASS, step repaired (proved)",
    ),
    (
        "lemma.claim('a', '1 < 2'); lemma.step('b', 'x^2 > 0')",
        "open",
        "OPEN; 1 of 2 steps settled, 1 refuted",
    ),
    (
        "lemma.step('a', 'x > 0', erratum=Erratum(why='', repair='x > 1'))",
        "open",
        "OPEN; 0 of 1 step settled, 1 refuted",
    ),
    ("lemma.claim('a', 'x^2 >= 0', erratum=Erratum(why='', repair='1 < 2'))", "open", "OPEN"),
    ("lemma.claim('a', 'x^3 >= 0', draft=True)", "open", "OPEN; 0 of 1 step settled, 1 questioned, 1 draft"),
    ("lemma.step('a', 'x^2 >= 0', draft=True)", "not-checked", "NOT CHECKED; 1 of 1 step settled, 1 draft"),
    (
        "lemma.claim('a', 'x > 1', erratum=Erratum(why='', adding=['x > 0'], condition=True))",
        "false-as-printed",
        "FAIL (repair refuted)",
    ),
    (
        "lemma.argued('b', 'So.'); lemma.claim('c', '1 < 2', scope=part('half'))\n"
        "lemma.claim('a', '2 < 1', erratum=Erratum(why='', repaired_by='c', leans_on=['b']))",
        "false-as-printed",
        "FAIL, partly argued (repair proved in part)",
    ),
]


def test_each_row_of_the_table(python_paper, check):
    body = "".join(f"lemma = paper.fact({n})\n{code}\n" for n, (code, _, _) in enumerate(ROWS))
    result = check(python_paper(body))
    found = [(result[f"fact-{n}"].outcome, result[f"fact-{n}"].status) for n in range(len(ROWS))]
    assert found == [(outcome, status) for _, outcome, status in ROWS]
    assert result["fact-2"].coverage == "the statement proved; rest cited"


def test_a_restatement_shares_checks_and_a_defect_is_inherited(python_paper, check):
    path = python_paper(f"""
        lemma.claim('a', {REPAIRED})
        paper.lemma(2, restates='lemma-1')
        paper.theorem(3, uses=['lemma-2']).claim('b', '1 < 2')
    """)
    result = check(path)
    assert result["lemma-2"].outcome == "false-as-printed"
    assert [c.id for _, c in result.paper.checks] == ["a", "b"]
    assert (result["theorem-3"].outcome, result["theorem-3"].rests_on) == ("holds", ("p/lemma-1",))
    assert check(f"{path}::lemma-2")["lemma-2"].status == "FAIL (repair proved)"


def test_a_counterexample_to_a_draft_is_a_question(python_paper, check):
    draft = check(python_paper("lemma.step('a', 'x^3 >= 0', draft=True)"))["lemma-1/a"]
    assert (draft.verdict, draft.question) == ("undecided", "fails at x = -1: is x ≥ 0 assumed?")


@pytest.mark.parametrize(
    ("shared", "kept"),
    [
        (["x >= y", "y >= 0", "z >= 0"], ["x >= y", "y >= 0"]),
        (["0 <= x <= 1", "1 < 2"], ["0 <= x <= 1", "1 < 2"]),
    ],
)
def test_only_shared_hypotheses_that_bear_on_a_formula_join_it(python_paper, check, shared, kept):
    result = check(python_paper(f"paper.fact(2, given={shared}).claim('a', 'x^3 >= 0')"))["fact-2/a"]
    assert ([given.text for given in result.formula.given], result.verdict) == (kept, "proved")
