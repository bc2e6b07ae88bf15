import pytest

from lemmacheck.claims import toml_text
from lemmacheck.errors import InputError

GOOD = r"""format = 1
[paper]
id = "p"
title = "Théorème d'Erdős"
given = ["x >= 0"]

[[define]]
function = "f(t)"
body = 't^3'

[[statement]]
id = "lemma-1"
says = "Two\nlines, a \\backslash and \u00e9."
  [[statement.claim]]
  id = "good"
  formula = 'f(x) \geq \frac{0}{1}'  # "\frac" in a comment is no mistake
"""


def test_definitions_shared_hypotheses_and_errata(write, check):
    more = """
        [[statement.step]]
        formula = "x > 0.1"
        erratum = { at = { x = 0.1 }, repair = "x + 0.1 >= 0.1", why = "Small x." }
    """
    result = check(write("a.toml", GOOD + more))
    assert result.paper.mistakes == ()
    assert result["lemma-1"].says == "Two\nlines, a \\backslash and é."
    assert result["lemma-1"].status == "PASS, step repaired (proved)"
    assert result["lemma-1/step-1"].witness == {"x": "1/10"}


def test_a_file_saved_on_windows_gives_the_same_result(write, check):
    path = write("a.toml", GOOD)
    clean = check(path).paper
    path.write_bytes(GOOD.replace("\n", "\r\n").encode("utf-8-sig"))
    assert check(path).paper == clean


STEP = "[[statement.step]]\nid = 'bad'\n"
SECOND = "[[statement]]\nid = 'lemma-2'\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (STEP + "fromula = '1 < 2'", "lemma-1/bad: unknown key `fromula`; did you mean `formula`?"),
        (
            STEP + r'formula = "\frac{1}{2} < 1"',
            r"lemma-1/bad: `formula`: between double quotes TOML takes the",
        ),
        (STEP + r'formula = "\beta^2 >= 0"', r"backslash of \beta for an escape"),
        (STEP + r'formula = "0 \le x"', r"backslash of \le for an escape"),
        (STEP + 'formula = """1 +\n' + r'\nu^2 > 0"""', r"backslash of \nu for an escape"),
        (STEP + "formula = '1 < 2'\n" + r'says = "\theta"', r"backslash of \theta for an escape"),
        (STEP + "formula = '1 < 2", "lemma-1/bad: not valid TOML"),
        (STEP + "formula = 1 < 2\n", "line 19"),
        (STEP + "formula = '1/2x < 1'", "lemma-1/bad: "),
        (STEP + "formula = 3", "lemma-1/bad: `formula`: expected `str`, got `int`"),
        (STEP + "formula = 'x < 2'\ncases = { y = '1..3' }", "`cases` names y, which is not a variable"),
        (STEP + "formula = 'x < 2'\nerratum = { why = 'So.' }", "an erratum needs a repair"),
        ("[[statement.step]]\nid = 'good'\nformula = '1 < 2'", "the id good is used twice"),
        ("[[statement]]\nid = 'lemma-1'", "the statement id lemma-1 is used twice"),
        ("[[statement]]\ntitle = 'Nameless'", "statement 2: the key `id` is missing"),
        (SECOND + "uses = ['lemma-9']", "lemma-2: depends on lemma-9, which is not a statement"),
        (SECOND + "uses = ['lemma-2']", "lemma-2: cyclic dependency: lemma-2 uses lemma-2"),
    ],
)
def test_a_mistake_is_named_and_hides_no_other_claim(write, check, text, message):
    path = write("a.toml", GOOD + text)
    result = check(path)
    (mistake,) = result.paper.mistakes
    assert mistake.startswith(f"{path}: ")
    assert message in mistake
    assert result["lemma-1/good"].verdict == "proved"


@pytest.mark.parametrize("key", ["givn = ['y >= 0']", "given = ['y >= ']", r'given = ["y \geq 0"]'])
def test_a_lost_hypothesis_never_gives_a_refutation(write, check, key):
    result = check(
        write("a.toml", f"{GOOD}{SECOND}{key}\n[[statement.claim]]\nid = 'a'\nformula = 'y^3 >= 0'")
    )
    assert (result["lemma-2/a"].verdict, len(result.paper.mistakes)) == ("undecided", 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GOOD.replace("format = 1", ""), "begins with the line `format = 1`"),
        (GOOD.replace("format = 1", "format = 2"), "has format = 2, and this lemmacheck reads format = 1"),
        ("format = " + "[" * 5000, "nested too deeply"),
    ],
)
def test_a_file_that_cannot_be_read_at_all(write, check, text, message):
    with pytest.raises(InputError, match=message):
        check(write("a.toml", text))


def test_a_formula_cannot_run_code(write, check, tmp_path):
    formula = f"__import__('pathlib').Path('{tmp_path / 'ran'}').touch() > 0"
    result = check(write("a.toml", f'{GOOD}{STEP}formula = "{formula}"'))
    assert result["lemma-1/bad"].verdict == "error"
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "text, cause", [("format =\u00a01", "no-break space"), ("```toml\nformat = 1", "remove the ```")]
)
def test_what_pasting_leaves_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        toml_text.parse(text)
