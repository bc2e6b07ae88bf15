"""What a report says, and what it must not say."""

import json
import re
from dataclasses import replace

import pytest
from report.readers import page, seen, squeezed
from report.samples import chain, check, claim, paper, refuted, statement, varied

from lemmacheck.claims.checks import WHOLE
from lemmacheck.claims.exhibits import Table
from lemmacheck.claims.results import Mutant
from lemmacheck.prover.result import Decision, Verdict
from lemmacheck.report.terminal import check_text
from lemmacheck.report.write import write_report

SUMMARY = "The main results stand."


def with_effect(defect, effect, **fields):
    return replace(defect, erratum=replace(defect.erratum, effect=effect, **fields))


@pytest.fixture
def text_of(tmp_path):
    return lambda result, errata=False: seen(write_report(result, tmp_path, ["html"], errata)[0])


def missing(text, *phrases):
    return [phrase for phrase in phrases if squeezed(phrase) not in text]


@pytest.mark.parametrize("format", ["md", "html", "pdf"])
def test_each_format_shows_the_evidence(tmp_path, format):
    text = seen(write_report(varied(), tmp_path, [format], detail=True)[0])
    assert not missing(
        text,
        "Of 8 statements, 4 pass: 3 proved in full, 1 checked in part",
        "Lemma 2 (page 2) is false as printed, by an argued reduction",
        "the left side is 50 and the right side is 64",
        "which no machine checked",
        "The cross term is dropped",
        "The constant doubles",
        "Rests on defects in Lemma 2 and Lemma 3, as repaired",
        "side condition is editorial",
        "61 trials a point, seed 0",
        "False-alarm rate: below 1 in 1000",
        "a constant target. Caught: slope = 0.02",
        "is x ≥ 0 assumed?",
        "paper.tex:31",
        "It shares the checks of Lemma 2",
    )
    assert bool(missing(text, "normal form: the sides agree")) == (format == "pdf")  # a proof's steps
    assert text.count("Witness.") == 3
    assert text.count("PASS") - 1 == sum(
        map(text.count, ["PASS(", "PASS,steprepaired(", "PASS,withacondition("])
    )


def test_the_tally_counts_prose_and_counts_a_restatement_once(text_of):
    rows = ["proved 0 2 2 22.2%", "refuted, with a proved repair 1 2 3 33.3%", "argued 1 0 1 11.1%"]
    assert not missing(text_of(varied()), "9 links, 7 with a machine check", "71.4% of the machine", *rows)


@pytest.mark.parametrize("errata", [False, True])
@pytest.mark.parametrize(
    ("extra", "fields", "shown"),
    [
        (refuted("step"), {}, True),
        (refuted("step"), {"complete": False}, False),
        (refuted("step"), {"mistakes": ("a.toml: cyclic dependency",)}, False),
        (refuted("step", declared=False), {}, False),
        (refuted("step", repair=Decision(Verdict.UNDECIDED, "")), {}, False),
        (replace(refuted("step"), verdict=Verdict.TESTED), {}, False),
        (check("step", verdict=Verdict.UNDECIDED), {}, False),
    ],
)
def test_the_editorial_summary_needs_a_run_that_bears_it_out(text_of, extra, fields, shown, errata):
    result = paper(statement(1, check("whole", scope=WHOLE), extra), summary=SUMMARY, **fields)
    assert (squeezed(SUMMARY) in text_of(result, errata)) is shown


def test_a_defect_with_no_repair_is_not_called_repaired(text_of):
    false = statement(1, refuted("whole", WHOLE, declared=False, repairs=("true with <= for <",)))
    text = text_of(paper(false, statement(2, check("whole", scope=WHOLE), uses=[1], rests_on=[1])))
    assert not missing(text, "No repair is given", "true with <= for <", "Rests on a defect in Lemma 1.")


def test_the_errata_note_holds_only_defects(tmp_path):
    html, stored = write_report(varied(), tmp_path, ["html", "json"], errata=True)
    assert [html.name, stored.name] == ["demo-errata.html", "demo-errata.json"]
    wanted = [
        "3 formulas",
        "page 3",
        "Also stated as Lemma 8",
        "no machine checked",
        "n stands for r",
        "Effect.",
    ]
    unwanted = ["assumed?", "Squares", "slope", "60 can be 56", "paper.tex", "tally"]
    assert missing(seen(html), *wanted, *unwanted) == unwanted
    statements = json.loads(stored.read_bytes())["statements"]
    assert {check["verdict"] for statement in statements for check in statement["checks"]} == {"refuted"}


def test_a_draft_is_never_an_error_of_the_paper(text_of):
    result = paper(varied().statements[5])
    assert not missing(text_of(result), "No check was refuted", "1 draft raises a question", "1 to-do")
    assert not missing(text_of(result, errata=True), "No check was refuted", "1 statement is still open")


@pytest.mark.parametrize(
    ("says", "shown"),
    [(r"$\|x\|$", "‖x‖"), (r"$K \ne 0$", "≠"), (r"$\binom{d}{n}$", "binom"), ("$x^{n+1}$", "{n+1}")],
)
def test_the_terminal_loses_no_sign_of_a_formula(says, shown):
    assert shown in check_text(check("step", says=says), maths=True)


def test_mutation_has_files_of_its_own_and_changes_no_other(tmp_path):
    fates = [("killed", True), ("killed", False), ("still_true", True), ("survived", False)]
    mutants = [
        Mutant("demo/lemma-1/whole", f"change {f}", "x > 1", f, Verdict.CERTIFIED, p, claim("sqrt(x) > 1"))
        for f, p in fates
    ]
    formats = ["md", "html", "pdf"]
    without = {path: path.read_bytes() for path in write_report(varied(), tmp_path, formats)}
    paths = write_report(varied(mutants=tuple(mutants)), tmp_path, formats)
    assert {path: path.read_bytes() for path in without} == without
    assert [path.name for path in paths if path not in without] == [f"demo-mutation.{f}" for f in formats]
    wanted = ["proved checks 2 1 1 0 0%", "all checks 4 2 1 1 25%", "Lemma 1 whole: change survived"]
    unwanted = ["change killed", "certified"]
    assert missing(seen(tmp_path / "demo-mutation.html"), *wanted, *unwanted) == unwanted
    assert "msqrt" in page(tmp_path / "demo-mutation.html").tags


@pytest.mark.parametrize("format", ["md", "pdf"])
def test_the_short_report_has_what_a_referee_acts_on(tmp_path, format):
    stuck = statement(9, check("stuck", verdict=Verdict.UNDECIDED, reason="the budget ran out"))
    routine = statement(10, check("routine", says="A routine step"), says="All is well")
    result = varied(main_results=("demo/lemma-5",))
    result = replace(result, statements=(*result.statements, stuck, routine))
    wanted = [
        "The main results",
        "With the 3 statements under it, it has 5 machine checks; as repaired, 4 proved, 1 only tested",
        "argued Lemma 2: It suffices to take one variable",
        "the left side is 50 and the right side is 64",
        "prediction met",
        "budget ran out",
        "is x ≥ 0 assumed?",
        "paper.tex:31",
        "n stands for r",
        "Checks: 1 proved. All is well",
    ]
    text = seen(write_report(result, tmp_path, [format])[0])
    assert missing(text, *wanted, "A routine step") == ["A routine step"]
    assert not missing(seen(write_report(result, tmp_path, [format], detail=True)[0]), "A routine step")


@pytest.mark.parametrize(
    ("defect", "orange"),
    [
        (refuted("step"), False),
        (refuted("step", declared=False), True),
        (refuted("whole", WHOLE), True),
        (with_effect(refuted("whole", WHOLE), "The set is larger", impact="typo"), False),
        (with_effect(refuted("whole", WHOLE), "None: only the square is used"), False),
        (with_effect(refuted("whole", WHOLE), "None of Lemma 2 is left"), True),
        (with_effect(refuted("whole", WHOLE, repair=Decision(Verdict.UNDECIDED, "")), "None."), True),
    ],
)
def test_only_a_defect_that_can_do_harm_is_carried_forward(tmp_path, defect, orange):
    user = statement(2, check("whole", scope=WHOLE), uses=[1], rests_on=[1])
    text, graph = write_report(paper(statement(1, defect), user), tmp_path, ["md"])
    assert ("#c2570c" in graph.read_text("utf-8")) is orange
    assert ("1 rests on a result" in text.read_text("utf-8")) is orange


@pytest.mark.parametrize("detail", [False, True])
def test_a_repair_by_another_check_is_printed_once(tmp_path, detail):
    defects = [refuted(id, WHOLE) for id in "ab"]
    defects = [replace(d, erratum=replace(d.erratum, repaired_by="other")) for d in defects]
    result = paper(statement(1, *defects, check("other", scope=WHOLE, says="Zebra"), kind="theorem"))
    path = write_report(result, tmp_path, ["md", "pdf"], detail=detail)[0]
    assert seen(path).count("Zebra") == 1
    assert {link[1:] for link in page(path).links} <= page(path).ids


def test_a_verdict_comes_with_what_it_takes_for_granted(text_of):
    fields = {"sorts": ("x is a vector",), "conventions": ("a norm is Euclidean",), "notes": ("z3 crashed",)}
    proved = check("a", inequalities=("Young",), **fields)
    false = refuted("b", typeset=(r"x = \sqrt{7}",), sorts=("A is a matrix",))
    wanted = ["x is a vector", "a norm is Euclidean", "z3 crashed", "Young"]
    assert not missing(text_of(paper(statement(1, proved, false))), *wanted, "A is a matrix")
    assert not missing(squeezed(check_text(proved)), *wanted)


@pytest.mark.parametrize("errata", [False, True])
def test_every_link_leads_to_a_section_even_in_a_selection(tmp_path, errata):
    selection = replace(varied(), statements=varied().statements[2:], complete=False)
    for path in write_report(selection, tmp_path, ["md", "html", "pdf"], errata):
        if path.suffix in (".md", ".html"):
            read = page(path)
            assert {link[1:] for link in read.links if link.startswith("#")} <= read.ids
            assert not missing(read.text, "Only a selection", "It suffices to take one variable")


def test_a_long_chain_keeps_its_lists_and_its_graph_short(tmp_path):
    def report(length):
        result = chain(length)
        ids = tuple(s.id for s in result.statements)
        statements = tuple(replace(s, rests_on=ids[:n]) for n, s in enumerate(result.statements))
        return write_report(replace(result, statements=statements), tmp_path, ["html"])[0].read_text("utf-8")

    small, large = report(100), report(1000)
    assert large.count('href="#') < 12 * small.count('href="#')
    assert large.count("data-node=") == small.count("data-node=") > 0
    assert "omits 976 statements" in large


def test_the_graph_drops_only_arrows_that_a_path_implies(tmp_path):
    uses = {1: [], 2: [1], 3: [1, 2], 4: [1, 5], 5: [4]}  # a cycle is a mistake, and is still drawn
    result = paper(*(statement(n, uses=used) for n, used in uses.items()))
    html = write_report(result, tmp_path, ["html"])[0].read_text("utf-8")
    arrows = re.findall(r'data-from="lemma-(\d)" data-to="lemma-(\d)"', html)
    assert sorted(map("".join, arrows)) == ["12", "14", "23", "45", "54"]


def test_a_repair_by_another_check_comes_with_that_checks_words(text_of):
    defect = refuted("whole", WHOLE)
    defect = replace(defect, erratum=replace(defect.erratum, repaired_by="other"))
    result = paper(statement(1, defect, check("other", says="W is the width", about="networks")))
    assert not missing(text_of(result, errata=True), "Repair proved W is the width. [other]", "networks")


@pytest.mark.parametrize(("rows", "detail", "shown"), [(8, False, True), (9, False, False), (9, True, True)])
def test_the_short_report_only_names_a_long_table(tmp_path, rows, detail, shown):
    table = Table("Widths", ["d"], [[f"row-{n}"] for n in range(rows)])
    result = paper(statement(1, check("a", kind="experiment", tables=(table,))))
    text = seen(write_report(result, tmp_path, ["md"], detail=detail)[0])
    assert "Widths" in text and ("row-0" in text) == shown
