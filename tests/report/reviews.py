"""Reviews to make reports from, written out as data."""

from lemmacheck.reviewing.results import Review, StatementEntry, Status, Step, Use


def step(line, latex, status, **fields):
    defaults = {
        "id": f"s{line}x",
        "statement": "lemma-1",
        "file": "main.tex",
        "place": "proof",
        "display": True,
    }
    return Step(line=line, last_line=line, latex=latex, status=status, **defaults | fields)


SLIP = step(
    6,
    "(a+b)^2 = a^2 - 2ab + b^2",
    Status.SLIP,
    number="3",
    reason="Is a sign wrong?",
    witness={"a": "1", "b": "1"},
    mend="(a+b)^2 = a^2 + 2ab + b^2",
    sign=2,
)
STEPS = (
    step(3, "a > 0", Status.GIVEN, display=False),
    step(4, r"\epsilon > 0", Status.GIVEN, display=False),
    step(5, "2a > a", Status.FOLLOWS, uses=(Use("line 3", "a > 0", "s3x"),), assuming=("a is real",)),
    SLIP,
    step(7, r"a^2 - 2ab + b^2 \le c", Status.OPEN, continues=True, differs=("c",)),
    step(8, r"\strange{q} \le 1", Status.UNREAD, reason="A bracket is not closed."),
    step(15, "0 < 1", Status.FOLLOWS, statement="lemma-2", place="statement"),
    step(20, "2 + 2 = 5", Status.SLIP, statement=None, place="text", reason="Is 2 + 2 not 4?", sign=1),
)


def review(*steps):
    statements = tuple(StatementEntry(f"lemma-{n}", f"Lemma {n}", "", "main.tex", n) for n in (1, 2))
    return Review(
        "main.tex", "On squares", "A. Author", statements, steps or STEPS, ("figure.tex was not found",)
    )
