import pytest

from lemmacheck.reviewing.run import review_outline
from lemmacheck.tex.read import read_paper

PREAMBLE = r"""\documentclass{article}\usepackage{amsmath,amssymb,amsthm}
\newtheorem{lemma}{Lemma}\newtheorem{definition}{Definition}\newtheorem{assumption}{Assumption}
\begin{document}
"""


class Reviewed:
    """A review, whose steps are found by a piece of their text without spaces."""

    def __init__(self, review):
        self.review = review

    def all(self, piece):
        return [step for step in self.review.steps if piece in "".join(step.latex.split())]

    def __getitem__(self, piece):
        (step,) = self.all(piece)
        return step


@pytest.fixture
def reviewed(tmp_path):
    def run(body, **options):
        path = tmp_path / "main.tex"
        path.write_text(PREAMBLE + body + "\n\\end{document}\n")
        return Reviewed(review_outline(read_paper(path), **options))

    return run


@pytest.fixture
def proof(reviewed):
    def run(body, statement="Something holds.", **options):
        return reviewed(
            rf"\begin{{lemma}}{statement}\end{{lemma}}\begin{{proof}}{body}\end{{proof}}", **options
        )

    return run
