from lemmacheck.claims.mutation import variants
from lemmacheck.formula.plain import claim_text
from lemmacheck.formula.read import parse_claim


def test_each_operator_makes_its_mutants():
    found = variants(parse_claim("n - 2 <= x", ["n in Z"]), "name", seed=0)
    assert {claim_text(claim) for _, claim in found} == {
        "n + 2 <= x for n in Z",
        "n - 3 <= x for n in Z",
        "n - 1 <= x for n in Z",
        "n + 1 - 2 <= x for n in Z",
        "n - 2 < x for n in Z",
        "n - 2 <= x",
    }
    assert len({change.partition(":")[0] for change, _ in found[:5]}) == 5
    assert found == variants(parse_claim("n - 2 <= x", ["n in Z"]), "name", seed=0)


def test_mutate_counts_each_fate(python_paper, lemmacheck):
    path = python_paper("lemma.claim('tight', 'x^2 >= 0'); lemma.claim('slack', 'pi < 100')")
    counts = lemmacheck("mutate", path, "--per-check", "9", "--json").json
    # Tight: x^3, x^1, >= 1 and > are false. Slack: 99 and 101 are true, so the relation is negated too.
    assert [counts[key] for key in ("mutants", "killed", "still_true", "survived")] == [7, 5, 2, 0]
    assert counts["never_killed"] == []


def test_a_timeout_kills_nothing(python_paper, lemmacheck):
    path = python_paper("""
        import time
        paper.define('f(n)', evaluate=lambda n: 0 if n == 1 else time.sleep(60))
        lemma.claim('a', 'f(1) = 0')
    """)
    counts = lemmacheck("mutate", path, "--per-check", "9", "--time-limit", "3", "--json").json
    assert [survivor["formula"] for survivor in counts["survivors"]] == ["f(2) = 0"]
