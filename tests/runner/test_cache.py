"""A stale verdict is a wrong verdict."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from lemmacheck.runner import fingerprint

INSTANCE = """
    lemma.instances('code', 'n = 1', scope=STEP, over=[1], about='', measure=measure,
                    control=Control('two', measure=lambda n: {'n': 2}))
"""


@pytest.fixture
def folder(write, tmp_path):
    write("p/paper.py", "from lemmacheck import Paper\npaper = Paper('p')")
    write("p/other.py", "from .paper import paper\npaper.fact(2).claim('formula', 'x^2 >= 0')")
    return tmp_path / "p"


def lemma_file(measure):
    head = "\n    from lemmacheck import *\n    from .paper import paper\n    lemma = paper.lemma(1)\n"
    return head + measure + INSTANCE


@pytest.mark.parametrize(
    ("measure", "file", "text"),
    [
        ("    from ._a import one\n    measure = lambda n: {'n': one()}", "_b.py", "one = lambda: 1"),
        (
            "    def measure(n):\n        from ._b import one\n        return {'n': one()}",
            "_b.py",
            "one = lambda: 1",
        ),
        ("    import _b\n    measure = lambda n: {'n': _b.one()}", "_b.py", "one = lambda: 1"),
        ("    measure = lambda n: {'n': int(open(__file__ + '.txt').read())}", "lemma.py.txt", "1"),
        (
            "    N = int(open(__file__ + '.txt').read())\n    measure = lambda n: {'n': N}",
            "lemma.py.txt",
            "1",
        ),
        (
            "    measure = lambda n: {'n': paper['fact-3'].definitions['c']()}",
            "third.py",
            "from .paper import paper\npaper.fact(3).define('c', '1')",
        ),
    ],
    ids=["helper's helper", "late import", "absolute import", "data", "data at load", "definition"],
)
def test_editing_what_a_check_runs_reruns_it_and_nothing_else(folder, write, check, measure, file, text):
    write("p/_a.py", "from ._b import one")
    write("p/lemma.py", lemma_file(measure))
    write(f"p/{file}", text)
    assert check(folder)["lemma-1/code"].verdict == "certified"
    assert check(folder).ran == []
    write(f"p/{file}", text.replace("1", "7"))
    edited = check(folder)
    assert (edited["lemma-1/code"].verdict, edited.ran) == ("refuted", ["code"])


def test_editing_a_formula_reruns_it_alone_and_editing_prose_reruns_nothing(folder, write, check):
    write("p/lemma.py", lemma_file("    measure = lambda n: {'n': n}"))
    cold = check(folder)
    assert check(folder).paper == cold.paper
    write("p/other.py", "from .paper import paper\npaper.fact(2).claim('formula', 'x^2 >= 0', says='New.')")
    reworded = check(folder)
    assert (reworded.ran, reworded["fact-2/formula"].says) == ([], "New.")
    write("p/other.py", "from .paper import paper\npaper.fact(2).claim('formula', 'x^2 >= 1')")
    assert check(folder).ran == ["formula"]
    assert check(folder, seed=1).ran == check(folder, cache=False).ran == ["code", "formula"]


def test_editing_an_evaluator_reruns_the_formulas_that_call_it(python_paper, check):
    body = "paper.define('f(n)', evaluate=lambda n: n + 1)\nlemma.claim('a', 'f(1) = 2')"
    assert check(python_paper(body))["lemma-1/a"].verdict.passes
    assert check(python_paper(body.replace("n + 1", "n + 2")))["lemma-1/a"].verdict == "refuted"


def test_a_new_library_version_reruns_everything(folder, check, tmp_path, monkeypatch):
    (tmp_path / "site" / "library-1.0.dist-info").mkdir(parents=True)
    monkeypatch.setattr(fingerprint.sys, "path", [*fingerprint.sys.path, str(tmp_path / "site")])
    check(folder)
    (tmp_path / "site" / "library-1.0.dist-info").rename(tmp_path / "site" / "library-1.1.dist-info")
    assert check(folder).ran == ["formula"]


def test_a_timeout_is_never_cached(folder, write, check):
    write("p/lemma.py", lemma_file("    import time\n    measure = lambda n: time.sleep(1.5) or {'n': n}"))
    assert check(folder, seconds=0.5)["lemma-1/code"].verdict == "undecided"
    assert check(folder)["lemma-1/code"].verdict == "certified"


@pytest.mark.parametrize("damage", [lambda data: data[:90], lambda data: data.replace(b"proved", b"tested")])
def test_a_damaged_cache_is_rebuilt(folder, check, cache_folder, damage):
    check(folder)
    (entry,) = cache_folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    again = check(folder)
    assert (again.ran, again["fact-2/formula"].verdict, check(folder).ran) == (["formula"], "proved", [])


def test_a_cache_that_cannot_be_written_costs_only_time(folder, check, monkeypatch):
    monkeypatch.setenv("LEMMACHECK_CACHE", str(folder / "paper.py"))
    assert check(folder)["fact-2/formula"].verdict == "proved"


def test_two_runs_at_once(python_paper, lemmacheck, check):
    path = python_paper("for n in range(20): lemma.step(f's{n}', f'x^2 + {n} >= 0')")
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda _: lemmacheck("check", path, "--json"), range(2))
    assert (first.status, second.status, first.json) == (0, 0, second.json)
    assert check(path).ran == []
