import pytest

from lemmacheck.errors import InputError
from lemmacheck.files import read_text, write_atomically

TEXT = "Erdős\nthéorème\n"


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        "Erdo\u030bs\nthe\u0301ore\u0300me\n".encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, data):
    (tmp_path / "a").write_bytes(data)
    assert read_text(tmp_path / "a") == TEXT


def test_a_windows_code_page_is_read_only_where_no_formula_can_change(tmp_path):
    (tmp_path / "a").write_bytes("théorème".encode("cp1252"))
    assert read_text(tmp_path / "a") == "théorème"
    (tmp_path / "a").write_bytes("ok\nx² > 0".encode("cp1252"))
    with pytest.raises(InputError, match="line 2: not valid UTF-8"):
        read_text(tmp_path / "a")


def test_a_refused_write_leaves_the_file_and_nothing_else(tmp_path):
    write_atomically(tmp_path / "a", "first")
    with pytest.raises(InputError, match="already exists"):
        write_atomically(tmp_path / "a", "second", overwrite=False)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a", "first")]
