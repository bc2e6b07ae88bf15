import os
import subprocess
import sys

import pytest

from lemmacheck.claims.stored import read_results

ERRATUM = "lemma.claim('a', 'x^2 > 0', erratum=Erratum(why='Zero.', repair='x^2 >= 0'))"


@pytest.mark.parametrize(
    ("body", "flags", "status"),
    [
        (ERRATUM, [], 0),
        (ERRATUM, ["--strict"], 1),
        ("lemma.claim('a', 'x^2 > 0')", [], 1),
        ("lemma.claim('a', 'x^2 >')", [], 2),
    ],
)
def test_exit_status(python_paper, lemmacheck, body, flags, status):
    assert lemmacheck("check", python_paper(body), *flags).status == status


def test_json_is_alone_on_standard_output_and_opens_again(python_paper, lemmacheck, check, write):
    path = python_paper("print('loading')\n" + ERRATUM)
    ran = lemmacheck("check", path, "--json")
    (statement,) = ran.json["statements"]
    assert (ran.json["schema"], statement["id"], statement["outcome"]) == (1, "p/lemma-1", "false-as-printed")
    assert [(c["id"], c["verdict"], c["witness"]) for c in statement["checks"]] == [
        ("a", "refuted", {"x": "0"})
    ]
    whole = lemmacheck("check", path, "--json", "--certificates").out
    assert read_results(write("whole.json", whole)) == [check(path).paper]
    write("stored.json", ran.out)
    assert lemmacheck("report", "stored.json", "--format", "md").out.endswith("p.md\n")


def test_show_gives_the_witness_and_the_repair(python_paper, lemmacheck):
    shown = lemmacheck("show", f"{python_paper(ERRATUM)}::lemma-1").out
    assert "FAIL (repair proved)" in shown
    assert "counterexample: x = 0\n    breaks: x^2 > 0\n    left side:  0\n    right side: 0" in shown
    assert "repair: x^2 >= 0" in shown


def test_an_exception_in_a_claim_file_hides_no_earlier_claim(python_paper, lemmacheck):
    ran = lemmacheck("check", path := python_paper("lemma.claim('a', '1 < 2')\nundefined_name"))
    assert "p/lemma-1  PASS (proved)" in ran.out
    assert (ran.status, ran.err) == (
        2,
        f"error: {path}, line 6: NameError: name 'undefined_name' is not defined\n",
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", "nowhere.toml"], "'nowhere.toml' is not a file, a folder or a shipped paper"),
        (["show", "hsu2021/lema-25"], "did you mean lemma-25"),
        (["report", "--format", "docx"], "unknown format 'docx'"),
        (["check", "."], "holds no claim file"),
    ],
)
def test_bad_usage_is_named(lemmacheck, arguments, message):
    ran = lemmacheck(*arguments)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", [["--version"], ["count", "--dim", "2", "--radius", "3"]])
def test_a_full_disk_on_standard_output_is_named(arguments):
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "lemmacheck", *arguments]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (
        2,
        "error: the output cannot be written: No space left on device\n",
    )


def test_a_report_is_short_unless_asked_and_typesets_its_survivors(python_paper, lemmacheck, tmp_path):
    path = python_paper("""
        paper.define('f(n)', evaluate=lambda n: 0)
        lemma.step('a', 'sqrt(n) + 5 >= f(n)', given=['n in Z', 'n >= 1'], says='Zebra', cases={'n': [1, 4]})
    """)
    lemmacheck("report", path, "--format", "md", "--mutate")
    assert "Zebra" not in (tmp_path / "reports/p.md").read_text("utf-8")
    assert "```math\n\\sqrt{" in (tmp_path / "reports/p-mutation.md").read_text("utf-8")
    lemmacheck("report", path, "--format", "md", "--detail")
    assert "Zebra" in (tmp_path / "reports/p.md").read_text("utf-8")
