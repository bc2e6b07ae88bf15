import pytest

from lemmacheck.tex.outline import Aside, Formula, Maths, Proof, Reference, Statement, Words
from lemmacheck.tex.read import read_paper

PREAMBLE = r"\documentclass{article}\newtheorem{theorem}{Theorem}\newtheorem{lemma}[theorem]{Lemma}"


def walk(blocks):
    for block in blocks:
        yield block
        if isinstance(block, Statement | Proof | Aside):
            yield from walk(block.body)
        elif isinstance(block, Maths):
            yield from block.pieces


class Paper:
    """An outline, with its parts listed in order."""

    def __init__(self, outline):
        self.outline = outline
        blocks = list(walk(outline.body))
        self.names = [statement.name for statement in outline.statements]
        self.printings = [block for block in blocks if isinstance(block, Statement)]
        self.proofs = [block for block in blocks if isinstance(block, Proof)]
        self.maths = [block for block in blocks if isinstance(block, Maths)]
        self.formulas = [block.latex for block in blocks if isinstance(block, Formula)]
        self.links = [link for block in blocks if isinstance(block, Formula) for link in block.links]
        self.notices = [notice.text for notice in outline.notices]
        self.text = self.show(blocks)

    @staticmethod
    def show(blocks):
        texts = (
            f"${block.latex}$" if isinstance(block, Formula) else block.text
            for block in blocks
            if isinstance(block, Words | Reference | Formula)
        )
        return " ".join("".join(texts).split())


@pytest.fixture
def opened():
    return lambda source, main=None: Paper(read_paper(source, main))


@pytest.fixture
def written(tmp_path):
    def write(files):
        for name, content in files.items():
            path = tmp_path / "paper" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / "paper"

    return write


@pytest.fixture
def read(written, opened):
    """The body begins on line 3."""

    def run(body, preamble="", files=None, start=PREAMBLE):
        main = f"{start}{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"
        return opened(written({"main.tex": main, **(files or {})}), "main.tex")

    return run
