import json
import subprocess
import sys
import textwrap
from dataclasses import dataclass

import pytest


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    """Each test has a cache of its own, and none touches the user's."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("LEMMACHECK_CACHE", str(folder))
    return folder


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")
        return path

    return write


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def lemmacheck(tmp_path):
    """Run the command line in `tmp_path`, as a user would."""

    def run(*arguments):
        command = [sys.executable, "-m", "lemmacheck", *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=300)
        assert "Traceback" not in done.stderr, done.stderr
        return Ran(done.returncode, done.stdout, done.stderr)

    return run


@dataclass
class Checked:
    paper: object
    ran: list  # the ids of the checks that were run, and not taken from the cache

    def __getitem__(self, id):
        """A statement ("lemma-1") or a check ("lemma-1/a")."""
        name, _, check = id.partition("/")
        (statement,) = [s for s in self.paper.statements if s.id == f"{self.paper.id}/{name}"]
        return next(c for c in statement.checks if c.id == check) if check else statement


@pytest.fixture
def check():
    """Check the paper at a path, with worker processes."""
    from lemmacheck.claims.select import select
    from lemmacheck.runner.checking import check_papers
    from lemmacheck.runner.jobs import Settings

    def check(path, **settings):
        ran = []
        selections, _ = select([str(path)])
        (paper,) = check_papers(
            selections, Settings(**settings), lambda done, *_: ran.append(done.job.check.id)
        )
        return Checked(paper, sorted(ran))

    return check


@pytest.fixture
def python_paper(write):
    """Write a claim file whose `lemma` is ready to take the checks in `body`."""

    def python_paper(body, name="claims.py"):
        head = "from fractions import Fraction\nfrom lemmacheck import *\npaper = Paper('p')\n"
        return write(name, head + "lemma = paper.lemma(1)\n" + textwrap.dedent(body))

    return python_paper
