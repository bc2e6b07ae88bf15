"""A review as its readers get it. The results are written out as data."""

import json
import re
from dataclasses import replace

import pytest
from report.readers import page, seen, squeezed
from report.reviews import SLIP, review, step

from lemmacheck.claims.stored import read_results
from lemmacheck.errors import InputError
from lemmacheck.report import FORMATS
from lemmacheck.report.review_terminal import MAX_SLIPS, review_text
from lemmacheck.report.write import review_name, write_review
from lemmacheck.reviewing.results import Review, StatementEntry, Status, Use

READABLE = ["md", "html", "pdf"]


def missing(text, *phrases):
    return [phrase for phrase in phrases if squeezed(phrase) not in text]


@pytest.mark.parametrize("format", READABLE)
def test_each_format_shows_the_slips_first_and_then_every_step(tmp_path, format):
    text = seen(write_review(review(), "r", tmp_path, [format])[0])
    in_order = [
        "8 steps: 2 likely slips, 2 follow, 1 open, 1 unread, 2 given.",
        "1. In the text",
        "Is 2 + 2 not 4?",
        "2. In the proof of Lemma 1, at (3)",
        "Is a sign wrong?",
        "It fails at",
        "1 slip; 1 of 4 follows",
        "Uses line 3. Assuming a is real.",
        "The sides differ in",
        r"\strange{q} \le 1",
        "A bracket is not closed",
        "figure.tex was not found",
    ]
    assert not missing(text, *in_order)
    positions = [text.index(squeezed(phrase)) for phrase in in_order]
    assert positions == sorted(positions)


@pytest.mark.parametrize("format", ["md", "html"])
def test_every_link_leads_somewhere_even_in_a_part(tmp_path, format):
    part = replace(review(), steps=review().steps[2:])
    read = page(write_review(part, "r", tmp_path, [format], only=["main.tex:5-20"])[0])
    assert {link[1:] for link in read.links if link.startswith("#")} <= read.ids
    assert not missing(read.text, "Only these lines were reviewed: main.tex:5-20")


@pytest.mark.parametrize("format", READABLE)
def test_an_assumption_that_many_steps_share_is_written_once(tmp_path, format):
    usual = "every expectation that is written exists, and is finite"
    steps = [step(n, "a < b", Status.FOLLOWS, assuming=(usual, f"c{n} > 0")) for n in range(1, 5)]
    text = seen(write_review(review(*steps), "r", tmp_path, [format])[0])
    assert text.count(squeezed(usual)) == 1
    assert not missing(text, f"A1 {usual}", "Assuming c4 > 0; A1.")


@pytest.mark.parametrize(
    ("written", "mend", "marked"),
    [
        (r"\left(a+b\right)^2 = a^2 - 2ab + b^2", "(a + b)^{2} = a^{2} + 2 a b + b^{2}", ["−", "+"]),
        (r"\frac{x}{2} \le 3 \sqrt{y_i}", r"x/2 \le \sqrt{y_{j}}", ["3", "i", "j"]),
        (r"\ln \epsilon \leqslant 1", r"\log(\varepsilon) \le 2", ["1", "2"]),
        ("a + b + c + d + e + f = 0", "uvwxyz = 0", []),
    ],
)
def test_a_slip_and_its_mend_are_marked_where_they_differ(tmp_path, written, mend, marked):
    html, _ = write_review(review(step(1, written, Status.SLIP, mend=mend)), "r", tmp_path, ["html", "pdf"])
    assert re.findall('class="changed">([^<]*)', html.read_text("utf-8")) == marked


def test_what_is_given_shares_a_row_and_is_shown_as_read_if_a_step_uses_it(tmp_path):
    steps = [
        step(1, "0 < a", Status.GIVEN, id="low", typeset="a > 0"),
        step(1, "a < 1", Status.GIVEN, id="high", typeset="1 > a", continues=True),
        step(1, "1 < b", Status.GIVEN, id="higher", typeset="b > 1", continues=True),
        step(
            2, "a^2 > 0", Status.FOLLOWS, uses=(Use("line 1", step="low"),), assuming=("eta, x_i are real",)
        ),
    ]
    text = write_review(review(*steps), "r", tmp_path, ["md"])[0].read_text("utf-8")
    (given,) = re.findall("^- given.*", text, re.MULTILINE)
    assert re.findall("`(.*?)`", given) == [r"a \gt  0", r"a \lt  1", r"\lt  b"]
    assert r"Assuming $`\eta`$, $`x_{i}`$ are real." in text


def markdown(tmp_path, result):
    return write_review(result, "r", tmp_path, ["md"])[0].read_text("utf-8")


def test_the_letters_of_an_assumption_are_typeset(tmp_path):
    assuming = ("g_{i,j}, Z_i^(t), xstar are vectors", "F(...) is a value")
    text = markdown(tmp_path, review(step(1, "1 > 0", Status.FOLLOWS, assuming=assuming)))
    (line,) = re.findall("Assuming.*", text)
    letters = [re.sub("[{}]", "", latex) for latex in re.findall("`(.*?)`", line)]
    assert letters == ["g_i,j", "Z_i^(t)", "x^*", "F"]


def test_a_witness_and_the_formulas_of_a_reason_are_typeset(tmp_path):
    witness = {"u[t + 1]": "1", "u[later]": "1/2"}
    slip = step(1, "a = b", Status.SLIP, reason=r"Should $\eta$ be $2 \eta$?", witness=witness)
    text = markdown(tmp_path, review(slip))
    assert r"Should $`\eta`$ be $`2 \eta`$?" in text
    assert "$`{u}_{t + 1}`$" in text and "each later $`u`$" in text


def test_a_row_says_nothing_that_a_referee_cannot_use(tmp_path):
    steps = [
        *(step(n, "u > 0", Status.GIVEN, display=False) for n in (1, 2, 3)),
        step(4, "c < d", Status.OPEN, readings=("pi is the constant",)),
        step(5, "(", Status.UNREAD, reason="at character 1: these bars do not pair up; write abs(x)"),
    ]
    text = markdown(tmp_path, review(*steps))
    assert text.count(r"u \gt") == 1 and all(f'"step-s{n}x"' in text for n in (1, 2, 3))
    assert "Not read: these bars do not pair up." in text and "the constant" not in text


def test_files_are_named_from_the_root_files_folder(tmp_path):
    steps = [step(1, "a < b", Status.OPEN, file="v2/proofs.tex")]
    steps.append(step(9, "b < c", Status.OPEN, file="v2/intro.tex", statement=None, place="text"))
    (path,) = write_review(replace(review(*steps), main="v2/main.tex"), "r", tmp_path, ["html"])
    assert not missing(seen(path), "Proof, in proofs.tex", "Text from line 9 of intro.tex")


def test_the_note_holds_only_confirmed_slips(tmp_path):
    steps = [replace(s, confirmed=True, comment="See page 2.") if s == SLIP else s for s in review().steps]
    *documents, stored = write_review(review(*steps), "r", tmp_path, FORMATS, errata=True)
    for path in documents:
        unwanted = ["not 4", "figure.tex", SLIP.id, SLIP.reason]
        assert missing(seen(path), "1 formula that seems", "main.tex:6", "See page 2.", *unwanted) == unwanted
    assert [s["id"] for s in json.loads(stored.read_bytes())["steps"]] == [SLIP.id]


def test_the_note_asks_only_what_the_review_found_and_nothing_else_explains(tmp_path):
    found = step(1, "a = b", Status.SLIP, confirmed=True, sign=5, reason="Is b meant?")
    noted = step(2, "c = d", Status.SLIP, confirmed=True, reason="The notes mark it.")
    (path,) = write_review(review(found, noted), "r", tmp_path, ["md"], errata=True)
    assert missing(seen(path), "2 formulas", found.reason, noted.reason) == [noted.reason]


@pytest.mark.parametrize(
    "latex",
    [
        r"\frac{a}",
        "a }{ b",
        r"\left( x = \begin{cases}",
        r"x^{} = {}_{} \sqrt{} \hat{}",
        r"\begin{pmatrix}\end{pmatrix} = \begin{matrix} & \\ \end{matrix}",
        r"\text{$`</p>#panic()} < \text{}",
        "x = " + "(" * 300 + "y" + ")" * 300,
        "x = " + r"\frac{1}{" * 50 + "y" + "}" * 50,
        "x = " + r"(\frac{1}{2}" * 250 + ")" * 250,
        "x = " + "y + " * 3000 + "\0",
        "",
    ],
    ids=lambda latex: latex[:20],
)
def test_no_formula_breaks_a_report(tmp_path, latex):
    fields = {"typeset": latex, "mend": latex, "differs": (latex,), "uses": (Use("a fact", latex),)}
    steps = [step(n, latex, status, continues=True, **fields) for n, status in enumerate(Status, 1)]
    for path in write_review(review(*steps), "r", tmp_path, READABLE):
        assert not missing(seen(path), "5 steps", "figure.tex was not found")


@pytest.mark.parametrize("format", READABLE)
def test_the_papers_text_stays_text(tmp_path, format):
    text = "<script>a</script> #import *b* $ x | [l](u)."
    fields = {"reason": text, "comment": text, "assuming": (text,), "uses": (Use(text),), "file": text}
    slip = step(1, "a = b", Status.SLIP, witness={text: text}, number=text, id=text, **fields)
    result = Review(text, text, text, (StatementEntry("lemma-1", text, text, text, 1),), (slip,), (text,))
    (path,) = write_review(result, "r", tmp_path, [format])
    assert seen(path).count(squeezed(text)) >= 20


def test_a_title_from_the_source_has_its_maths_typeset(tmp_path):
    (path,) = write_review(replace(review(), title=r"On $\sqrt{n}$ and $\odd$"), "r", tmp_path, ["html"])
    assert "msqrt" in page(path).tags and r"and$\odd$" in page(path).text


def test_the_terminal_gives_the_strongest_slips_and_one_line_of_counts():
    text = review_text(review())
    assert re.findall(r"^main\.tex:(\d+): likely slip", text, re.MULTILINE) == ["20", "6"]
    assert "  mend      (a+b)^2 = a^2 + 2ab + b^2\n" in text
    assert text.endswith("\n8 steps: 2 likely slips, 2 follow, 1 open, 1 unread, 2 given")


def test_the_terminal_is_not_flooded_or_steered():
    text = review_text(review(*(step(n, "\x1b[2J x " * 500, Status.SLIP) for n in range(500))))
    assert text.count("likely slip in") == MAX_SLIPS and "480 weaker ones" in text
    assert text.count("\n") < 200 and "\x1b" not in text


@pytest.mark.parametrize(
    ("source", "name"),
    [("a/paper.TEX", "paper-review"), ("2101.00001v2.tar.gz", "2101.00001v2-review"), ("/", "paper-review")],
)
def test_a_review_is_not_named_as_its_source_is(tmp_path, source, name):
    assert review_name(tmp_path / source, partial=False, errata=False) == name


def test_a_review_is_not_taken_for_the_results_of_a_claim_file(tmp_path):
    with pytest.raises(InputError, match="holds a review"):
        read_results(write_review(review(), "r", tmp_path, ["json"])[0])
