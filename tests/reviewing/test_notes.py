import pytest

from lemmacheck.errors import InputError
from lemmacheck.reviewing.notes import FactNote, Notes, SlipNote, SymbolNote, read_notes


def notes(tmp_path, text):
    (tmp_path / "notes.toml").write_text(text, encoding="utf-8")
    return read_notes(tmp_path / "notes.toml")


def test_each_kind_of_note_is_read(tmp_path):
    text = r"""
        log_base = 2
        [[symbol]]
        latex = ['\eta', '$L$']
        is = "Non-negative, scalar"
        [[fact]]
        latex = '\(\eta L \le 1\)'
        statement = "Lemma  2"
        [[slip]]
        id = "a1b2c3"
        verdict = "confirmed"
        comment = "The square is missing."
        mend = 'x^2'
    """
    assert notes(tmp_path, text) == Notes(
        (SymbolNote(r"\eta", ("nonnegative", "scalar")), SymbolNote("L", ("nonnegative", "scalar"))),
        (FactNote(r"\eta L \le 1", "Lemma 2"),),
        (SlipNote("a1b2c3", "confirmed", "The square is missing.", "x^2"),),
        "2",
    )
    assert notes(tmp_path, "# nothing yet") == Notes()


@pytest.mark.parametrize(
    "text, message",
    [
        ("[[symbols]]\nlatex = 'x'", "did you mean `symbol`"),
        ("[symbol]\nlatex = 'x'", "double brackets"),
        ("[[symbol]]\nlatex = 'x'", "number 1: the key `is` is missing"),
        ("[[symbol]]\nlatex = 'x'\nis = 'vectors'", "did you mean vector"),
        ("[[symbol]]\nlatex = 'x'\nis = 'negative'", "write one of"),
        ("[[symbol]]\nlatex = 'x'\nis = ['vector', 'matrix']", "not both"),
        ('[[fact]]\nlatex = "\\tau > 0"', "single quotes"),
        ("[[fact]]\nlatex = '$ $'", "is empty"),
        ("[[fact]]\nlatex = 'x > 0'\nlog_base = 2", "top of the file"),
        ("[[slip]]\nid = 'a'\nverdict = 'yes'", "confirmed, dismissed"),
        ("[[slip]]\nid = 'a'\nverdict = 'confirmed'\n[[slip]]\nid = 'a'\nverdict = 'dismissed'", "keep one"),
        ("log_base = 1", "from 2 up"),
        ("format = 2", "format = 1"),
        ("[[fact]]\nlatex = x > 0", "line 2"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=f"notes.toml: .*{message}"):
        notes(tmp_path, text)
