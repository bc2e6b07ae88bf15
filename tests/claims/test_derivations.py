"""A derivation reaches its formula only from premises that hold, on values that meet their hypotheses."""

import pytest

from lemmacheck.claims.checks import Run
from lemmacheck.claims.load import load
from lemmacheck.claims.mutation import constants
from lemmacheck.claims.run import run_check

COST = """
paper.quantity("cost(P)", "The cost of a plan.", objects={"P": "plan"})
paper.quantity("twice(P)", "The plan, run twice.", objects={"P": "plan"}, kind="plan")
lemma.argued("doubling", "Costs add.", formula="cost(twice(P)) = 2*cost(P)")
lemma.step("square", "x^2 >= x", given=["x >= 1"])
"""


@pytest.fixture
def decided(python_paper):
    """The decision on the last check alone, or the mistake in it."""

    def decided(body):
        check = load(python_paper(COST + body))["lemma-1"].checks[-1]
        return check.reason if hasattr(check, "reason") else run_check(check, Run()).decision

    return decided


def test_a_theorem_is_derived_with_its_leaves_through_all_levels(python_paper, check):
    body = """
lemma.claim("four", "cost(twice(twice(P))) = 4*cost(P)", by=["doubling", use("doubling", P="twice(P)")])
theorem = paper.theorem(2, uses=["lemma-1"])
theorem.claim("bound", "cost(twice(twice(P)))^2 >= 4*cost(P)", given=["cost(P) >= 1"],
              by=["lemma-1/four", use("lemma-1/square", x="4*cost(P)")])
"""
    result = check(f"{python_paper(COST + body)}::theorem-2")
    theorem = result["theorem-2"]
    assert (theorem.evidence, theorem.status) == ("derived", "PASS (derived)")
    assert [(leaf.id, leaf.verdict) for leaf in theorem.leaves] == [("p/lemma-1/doubling", "argued")]
    assert result["theorem-2/bound"].premises == ("p/lemma-1/four", "p/lemma-1/square")


def test_a_false_premise_fails_all_that_rests_on_it(python_paper, check):
    body = """
lemma.step("false", "x^2 >= 2*x", given=["x >= 1"])
lemma.step("middle", "y^2 >= 2*y", given=["y >= 1"], by=[use("false", x="y")])
paper.theorem(2, uses=["lemma-1"]).claim("top", "y^2 >= 2", given=["y >= 1"], by=["lemma-1/middle"])
"""
    result = check(python_paper(COST + body))
    assert result["theorem-2/top"].reason == "it rests on lemma-1/false, which is refuted"
    assert result["theorem-2"].outcome == "open"


def test_a_premise_that_is_only_certified_is_a_leaf(python_paper, check):
    body = """
paper.define("c(n)", given=["n in Z"], evaluate=lambda n: n * n)
lemma.step("seen", "c(n) >= 0", given=["n in Z"], cases={"n": range(5)}, effort=0.05)
lemma.claim("more", "c(n) + 1 > 0", given=["n in Z"], by=["seen"])
"""
    (leaf,) = check(python_paper(COST + body))["lemma-1"].leaves
    assert (leaf.id, leaf.verdict) == ("p/lemma-1/seen", "certified")


def test_a_premise_with_an_erratum_is_used_as_repaired(decided):
    step = 'lemma.argued("low", "", formula="cost(P) >= 0")\n'
    step += 'lemma.step("s", "x > x", erratum=Erratum(why="", repair="x >= x"))\n'
    assert decided(step + 'lemma.claim("c", "cost(P) > 0", by=["low", use("s", x=0)])').verdict == "undecided"


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        ('"cost(twice(P)) >= 3*cost(P)", by=["doubling"]', "it does not follow"),
        ('"cost(P)^2 >= cost(P)", by=[use("square", x="cost(P)")]', "not shown: cost(P) >= 1"),
        ('"cost(P)^2 >= cost(P)", by=[use("square", x="cost(P)", when="cost(P) >= 1")]', "does not follow"),
        ('"y != 0", by=[use("square", x="1 + 1/y^2")]', "needs a hypothesis"),
        ('"y != 0", by=[use("square", x="2", when="1/y > 0")]', "not shown to be defined"),
    ],
)
def test_what_does_not_follow_is_undecided(decided, claim, reason):
    decision = decided(f'lemma.claim("c", {claim}, effort=0.2)')
    assert decision.verdict == "undecided"
    assert reason in decision.reason


def test_a_function_must_be_as_smooth_as_the_premise_asks(decided):
    fact = 'lemma.cited("f", "", formula="f(0) >= 0", given=["f in C^2"])\n'
    claim = 'lemma.claim("c", "f(0) > -1", given=["f in C^{}"], by=["f"])'
    assert [decided(fact + claim.format(n)).verdict for n in (1, 3)] == ["undecided", "derived"]


def test_premises_that_contradict_each_other_are_an_error(decided):
    body = 'lemma.argued("odd", "", formula="cost(twice(P)) = 2*cost(P) + 1")\n'
    decision = decided(body + 'lemma.claim("c", "cost(P) = 7", by=["doubling", "odd"])')
    assert decision.verdict == "error"


INDUCTION = """
paper.quantity("a(n)", "A sequence.")
lemma.argued("start", "", formula="a(0) = 1")
lemma.argued("next", "", formula="a(n) = 2*a(n - 1)", given=["n in Z", "n >= 1"])
lemma.claim("c", "a(n) = {}", given=["n in Z", "n >= 0"], induction="n", effort=0.3,
            by=["start", use("next", when="n >= 1"), use("c", n="{}", when="{}")])
"""


@pytest.mark.parametrize(
    ("value", "earlier", "when", "verdict"),
    [
        ("2^n", "n - 1", "n >= 1", "derived"),
        ("3*2^n", "n - 1", "n >= 1", "undecided"),
        ("7", "n", "n >= 0", "undecided"),
        ("7", "n + 1", "n >= 0", "undecided"),
    ],
)
def test_induction_needs_its_base_and_a_smaller_number(decided, value, earlier, when, verdict):
    assert decided(INDUCTION.format(value, earlier, when)).verdict == verdict


SOME = 'lemma.argued("e", "", formula="cost(P) <= u^2", some=["u"], such_that=["1 <= u <= 2"])\n'


def test_a_fact_for_some_value_brings_a_new_letter(decided):
    assert decided(SOME + 'lemma.claim("c", "cost(P) <= 4", by=["e"])').verdict == "derived"
    assert decided(SOME + 'lemma.claim("c", "cost(P) <= 3", by=["e"], effort=0.2)').verdict == "undecided"


@pytest.mark.parametrize(
    ("options", "verdict"),
    [
        ('some=["u"], such_that=["u <= 2"]', "derived"),
        ('some=["u"], such_that=["u < 2"]', "undecided"),
        ('some={"u": "2"}, such_that=["u <= 2"]', "derived"),
        ('some={"u": "1"}, such_that=["u <= 2"]', "undecided"),
    ],
)
def test_a_formula_for_some_value_is_proved_of_the_value_taken(decided, options, verdict):
    claim = f'lemma.claim("c", "cost(P) <= u^2 + 0", {options}, by=["e"], effort=0.2)'
    assert decided(SOME + claim).verdict == verdict


def test_a_letter_for_a_quantity_hides_no_undefined_argument(decided):
    body = 'paper.quantity("a(x)", "", given=["x != 3"])\n'
    body += 'lemma.claim("c", "a({0}) = a({0})", given={1}, by=[{2}])'
    cases = [("1/y", '["y > 1"]'), ("1/y", '["y > -1"]'), ("y", '["y > 1"]')]
    verdicts = [decided(body.format(*case, 'use("square", x=1)')).verdict for case in cases]
    assert verdicts == ["derived", "undecided", "undecided"]


def test_every_case_that_can_occur_must_be_covered(decided):
    body = 'lemma.argued("low", "", formula="cost(P) >= x", given=["x^2 = 1"])\n'
    claim = 'lemma.claim("c", "cost(P) + 1 >= 0", given=["y^2 = 1"], by=[{}], effort=0.2)'
    up, down = 'use("low", x="y", when="y > 0")', 'use("low", x="y", when="y < 0")'
    assert decided(body + claim.format(f"{up}, {down}")).verdict == "derived"
    assert decided(body + claim.format(up)).verdict == "undecided"


def test_a_fact_may_give_the_formula_if_its_hypothesis_is_derived(decided):
    body = 'lemma.argued("cheap", "", formula="cost(P) <= 1", given=["cost(twice(P)) <= 2"])\n'
    claim = 'lemma.claim("c", "cost(P) <= 1", given=["cost(twice(twice(P))) <= 4"], '
    assert decided(body + claim + 'by=[use("doubling", P="twice(P)"), "cheap"])').verdict == "derived"


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        (SOME + 'lemma.claim("c", "u >= 1", given=["cost(P) > 0"], by=["e"])', "not yet in use"),
        (SOME + 'lemma.claim("c", "cost(P) <= 1", by=[use("e", u=1)])', "not yet in use"),
        ('lemma.claim("c", "cost(P) >= 0")', "needs premises"),
        ('lemma.claim("c", "u >= 0", some=["u"])', "go with `by`"),
        ('lemma.claim("c", "cost(P + 1) >= 0", by=["doubling"])', "of the kind number, not plan"),
        ('lemma.claim("c", "cost(P)*P >= 0", by=["doubling"])', "of the kind plan, not number"),
        ('lemma.claim("c", "cost(P) >= 0", by=[use("square", x="P")])', "of the kind plan"),
        ('lemma.claim("c", "cost(twice(P)) = 2*cost(P)", by=["doubling"])', "only restates"),
        ('lemma.claim("c", "y > 0", by=["square"])', "x is not a letter of the formula"),
        ('lemma.claim("c", "y > 0", by=[use("square", z="y")])', "it has no letter z"),
        ('lemma.claim("c", "y > 0", by=["lost"])', "has no check lost"),
        ('lemma.claim("c", "y > 0", by=["c"])', "its own premise"),
        ('lemma.step("a", "y > 0", by=["c"])\nlemma.claim("c", "y > 0", by=["a"])', "rest on itself"),
        ('lemma.argued("p", "Words.")\nlemma.claim("c", "y > 0", by=["p"])', "must be a formula"),
        ('paper.lemma(2).claim("a", "1 > 0")\nlemma.claim("c", "2 > 0", by=["lemma-2/a"])', "`uses`"),
        (
            'paper.quantity("v", "", fixed=["d"])\nlemma.argued("f", "", formula="v = d")\n'
            'lemma.claim("c", "v = 1", by=[use("f", d=1)])',
            "d is fixed",
        ),
        ('lemma.claim("c", "norm(x) >= 1", given=["x in R^n"], by=["square"])', "sort"),
    ],
)
def test_a_misuse_is_a_mistake(decided, body, mistake):
    found = decided(body)
    assert isinstance(found, str)
    assert mistake in found or (mistake == "sort" and "is a number there" in found)


def test_a_derivation_about_vectors(decided):
    body = """
lemma.step("cs", "inner(x, y) <= norm(x)*norm(y)", given=["x, y in R^n"])
lemma.claim("c", "inner(x, y) <= 1", given=["x, y in R^n", "norm(x) = 1", "norm(y) = 1"], by=["cs"])
"""
    assert decided(body).verdict == "derived"


TOML = """
format = 1
[[quantity]]
function = "T(n)"
means = "The running time."
[[statement]]
id = "theorem-1"
  [[statement.step]]
  id = "halving"
  argued = "Two halves, and a merge."
  formula = "T(2*m) <= 2*T(m) + 2*m"
  [[statement.claim]]
  id = "bound"
  formula = "T(4*n) <= 4*T(n) + 8*n"
  by = [{ use = "halving", values = { m = "n" } }, { use = "halving", values = { m = "2*n" } }]
"""


def test_a_derivation_in_toml_and_the_mutants_of_its_constants(write, check, lemmacheck):
    path = write("t.toml", TOML)
    assert check(path)["theorem-1"].evidence == "derived"
    mutated = lemmacheck("mutate", path, "--json", "--per-check", "1").json
    assert (mutated["survived"], mutated["never_killed"]) == (0, [])
    assert mutated["killed"] >= 6  # each of the three constants, up and down


def test_the_constants_of_a_named_bound_are_moved_too(python_paper):
    body = 'paper.define("most(x)", "7*x")\n'
    body += 'lemma.claim("c", "cost(twice(P)) <= most(cost(P))", by=["doubling"])'
    claim = load(python_paper(COST + body))["lemma-1"].checks[-1].claim
    assert [change for change, _ in constants(claim)] == ["constant: 7 to 8", "constant: 7 to 6"]


def test_an_edit_of_a_premise_is_not_hidden_by_the_cache(write, check):
    assert check(write("t.toml", TOML))["theorem-1"].outcome == "holds"
    assert check(write("t.toml", TOML.replace("+ 2*m", "+ 3*m")))["theorem-1"].outcome == "open"


#: True premises, and then a formula that is false.
FALSE_FROM_TRUE = {
    "a random case": """
lemma.step("pos", "E[abs(X)] = abs(E[X])", given=["X >= 0"])
lemma.step("neg", "E[abs(X)] = abs(E[X])", given=["X <= 0"])
lemma.claim("c", "E[abs(X)] = abs(E[X])", by=[use("pos", when="X >= 0"), use("neg", when="X < 0")])""",
    "a hypothesis in line, beside some": """
lemma.cited("a", "Roots.", formula="x = r^2 for x >= 0", some=["r"])
lemma.claim("c", "x + 1 > 0", by=["a"])""",
    "a hypothesis on a member, beside some": """
lemma.cited("a", "Roots.", formula="a[k] = r^2", given=["a[k] >= 0"], some=["r"])
lemma.claim("c", "a[k] + 1 > 0", by=["a"])""",
    "for all, inside some": """
lemma.step("a", "x < x + 1")
lemma.claim("c", "x <= M for all real x", some={"M": "x + 1"}, by=["a"])""",
    "another dimension": """
lemma.step("a", "norm(x, 1) <= sqrt(d)*norm(x)", given=["x in R^d"])
lemma.claim("c", "norm(x, 1) <= norm(x)", given=["x in R^n"], by=[use("a", d="1")])""",
    "a tacit dimension": """
lemma.step("a", "norm(x)^2 = Sum(x[i]^2, (i, 1, n))")
lemma.claim("c", "norm(x)^2 = x[1]^2", given=["x in R^d"], by=[use("a", n="1")])""",
    "a tacit integer": """
lemma.step("a", "a[n]^2 >= 0")
lemma.claim("c", "n^2 + a[1]^2 >= n", by=["a"])""",
    "a tacit sign": """
lemma.step("a", "trace(identity(d)) = d")
lemma.claim("c", "d > 0", by=["a"])""",
    "a quantity at a random point": """
paper.quantity("loss(x)", "The loss at x.")
lemma.argued("a", "It is a square.", formula="loss(X) >= 0", given=["X is a random variable"])
lemma.claim("c", "E[loss(X)*X] = loss(X)*E[X]", given=["X is a random variable"], by=["a"])""",
    "a random value for some": """
lemma.step("a", "E[X^2] >= 0")
lemma.claim("c", "Pr[X > c] = 0", given=["X ~ normal(0, 1)"], some={"c": "X"}, by=["a"])""",
}


@pytest.mark.parametrize("name", FALSE_FROM_TRUE)
def test_true_premises_give_no_false_formula(decided, name):
    found = decided(FALSE_FROM_TRUE[name])
    if isinstance(found, str):
        assert "`some`" in found or "random" in found
    else:
        assert found.verdict == "undecided"


def test_a_fact_keeps_the_shared_hypotheses_on_its_fixed_letters(python_paper):
    body = """
paper.quantity("W(n)", "The least width in dimension d.", fixed=["d"])
paper.lemma(2, given=["d >= 2"]).argued("a", "One neuron is too few.", formula="W(n) >= 2")
paper.lemma(3, uses=["lemma-2"]).claim("c", "W(n) > d", given=["d = 1"], by=["lemma-2/a"])
"""
    (check,) = load(python_paper(body))["lemma-3"].checks
    assert "d >= 2" in run_check(check, Run()).decision.reason
