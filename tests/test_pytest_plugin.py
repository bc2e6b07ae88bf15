import shutil
import subprocess
import sys

import pytest

from lemmacheck.claims.load import shipped_sources


def run_pytest(folder, *arguments):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=300).stdout


@pytest.mark.parametrize("workers", ["-n0", "-n2"])
def test_a_toml_file_gives_an_item_for_each_check_and_a_list_of_errata(write, tmp_path, workers):
    text = """
        format = 1
        [[statement]]
        id = "lemma-1"
        claim = [{ id = "slip", formula = "x^2 > 0", erratum = { repair = "x^2 >= 0" } }]
        step = [
            { id = "bad-repair", formula = "x > 0", erratum = { repair = "x > 1" } },
            { id = "no-slip", formula = "1 < 2", erratum = { repair = "1 < 3" } },
            { id = "prose", argued = "Clearly." },
        ]
    """
    out = run_pytest(tmp_path, write("mine.toml", text).name, workers)
    assert "2 failed, 1 passed" in out
    assert "checks: 2 refuted, 1 error" in out
    assert "Errata (1)" in out
    assert "mine/lemma-1/slip: refuted as printed; repair proved" in out
    assert "an erratum is declared, but the printed form is proved" in out


@pytest.mark.parametrize(
    ("file", "right", "wrong", "selected"),
    [
        ("lemma_25.py", '"16/sqrt(d)', '"15/sqrt(d)', "lemma-25/identity"),
        ("paper.py", "sqrt(2)", "1", "fact-17/dimension-one"),
    ],
)
def test_a_slip_in_a_shipped_paper_fails_with_a_counterexample(tmp_path, file, right, wrong, selected):
    folder = shutil.copytree(shipped_sources()["hsu2021"], tmp_path / "proofs" / "hsu2021")
    text = (folder / file).read_text(encoding="utf-8")
    assert right in text
    (folder / file).write_text(text.replace(right, wrong), encoding="utf-8")
    out = run_pytest(tmp_path, "-k", selected)
    assert " failed" in out
    assert all(
        words in out for words in ("verdict: refuted", "counterexample: ", "left side: ", "right side: ")
    )
