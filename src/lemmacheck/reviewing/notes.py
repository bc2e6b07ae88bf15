"""What the user knows and a review does not: a small TOML file, which lemmacheck reads and never writes."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar, cast, get_args

import msgspec

from lemmacheck.claims import toml_text
from lemmacheck.claims.context import texts
from lemmacheck.claims.toml_schema import Tables, Texts, read_strictly
from lemmacheck.errors import InputError
from lemmacheck.files import read_text

FORMAT = 1

Quality = Literal[
    "scalar",
    "integer",
    "positive",
    "nonnegative",
    "vector",
    "matrix",
    "function",
    "random",
    "constant",
    "set",
]
Verdict = Literal["confirmed", "dismissed"]
N = TypeVar("N")

_SORTS = {"scalar", "vector", "matrix", "set"}
_DELIMITED = re.compile(r"\$+([^$]*)\$+|\\\((.*)\\\)|\\\[(.*)\\\]", re.DOTALL)


@dataclass(frozen=True)
class SymbolNote:
    latex: str
    is_: tuple[Quality, ...]


@dataclass(frozen=True)
class FactNote:
    """`statement` is the name, id or label of the statement in which it holds; empty, it holds everywhere."""

    latex: str
    statement: str = ""


@dataclass(frozen=True)
class SlipNote:
    id: str  # of the step
    verdict: Verdict
    comment: str = ""
    mend: str = ""  # LaTeX


@dataclass(frozen=True)
class Notes:
    symbols: tuple[SymbolNote, ...] = ()
    facts: tuple[FactNote, ...] = ()
    slips: tuple[SlipNote, ...] = ()
    log_base: str = ""  # "e", or a whole number from 2 up; empty if the paper is to say


class _File(msgspec.Struct):
    format: int = FORMAT
    log_base: int | str = ""
    symbol: Tables = []
    fact: Tables = []
    slip: Tables = []


class _SymbolTable(msgspec.Struct):
    latex: Texts
    is_: Texts = msgspec.field(name="is")


class _FactTable(msgspec.Struct):
    latex: str
    statement: str = ""


class _SlipTable(msgspec.Struct):
    id: str
    verdict: str
    comment: str = ""
    mend: str = ""


def read_notes(path: Path | str) -> Notes:
    """Any mistake refuses the whole file, since a lost note could change a verdict."""
    text = read_text(Path(path))
    try:
        file = read_strictly(toml_text.parse(text), _File)
        if file.format != FORMAT:
            raise InputError(f"has format = {file.format}, and this lemmacheck reads format = {FORMAT}")
        slips = _each("slip", file.slip, _slip)
        _require_one_verdict(slips)
        return Notes(
            symbols=_each("symbol", file.symbol, _symbols),
            facts=_each("fact", file.fact, _fact),
            slips=slips,
            log_base=_log_base(str(file.log_base).strip()),
        )
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _each(heading: str, tables: Tables, read: Callable[[dict[str, Any]], list[N]]) -> tuple[N, ...]:
    notes: list[N] = []
    for number, table in enumerate(tables, 1):
        try:
            if "log_base" in table:
                raise InputError("`log_base` belongs at the top of the file, above any [[table]]")
            notes += read(table)
        except InputError as error:
            raise InputError(f"[[{heading}]] number {number}: {error}") from None
    return tuple(dict.fromkeys(notes))


def _symbols(table: dict[str, Any]) -> list[SymbolNote]:
    entry = read_strictly(table, _SymbolTable)
    words = re.findall(r"[^\s,]+", " ".join(texts(entry.is_)))
    qualities = tuple(cast(Quality, _one_of(get_args(Quality), word, "is")) for word in words)
    if not qualities:
        raise InputError("`is` is empty")
    sorts = sorted(_SORTS.intersection(qualities))
    if len(sorts) > 1:
        raise InputError(f"`is`: a symbol is not both a {sorts[0]} and a {sorts[1]}")
    return [SymbolNote(_formula(latex), qualities) for latex in texts(entry.latex)]


def _fact(table: dict[str, Any]) -> list[FactNote]:
    entry = read_strictly(table, _FactTable)
    return [FactNote(_formula(entry.latex), " ".join(entry.statement.split()))]


def _slip(table: dict[str, Any]) -> list[SlipNote]:
    entry = read_strictly(table, _SlipTable)
    verdict = cast(Verdict, _one_of(get_args(Verdict), entry.verdict, "verdict"))
    mend = _formula(entry.mend) if entry.mend.strip() else ""
    return [SlipNote(entry.id.strip(), verdict, entry.comment.strip(), mend)]


def _require_one_verdict(slips: Iterable[SlipNote]) -> None:
    seen: set[str] = set()
    for slip in slips:
        if slip.id in seen:
            raise InputError(f"two [[slip]] tables have the id {slip.id}; keep one")
        seen.add(slip.id)


def _formula(latex: str) -> str:
    """Without the dollars that a copy from the source brings along."""
    latex = latex.strip()
    if delimited := _DELIMITED.fullmatch(latex):
        latex = "".join(delimited.groups("")).strip()
    if not latex:
        raise InputError("`latex` is empty")
    return latex


def _one_of(choices: tuple[str, ...], word: str, key: str) -> str:
    plain = unicodedata.normalize("NFKC", word).strip().lower().replace("-", "")
    if plain in choices:
        return plain
    close = difflib.get_close_matches(plain, choices, 1, cutoff=0.85)
    hint = f"did you mean {close[0]}?" if close else f"write one of {', '.join(choices)}"
    raise InputError(f"`{key}`: {word!r} is not known; {hint}")


def _log_base(base: str) -> str:
    if base in ("", "e") or re.fullmatch(r"[2-9]|[1-9][0-9]{1,8}", base):
        return base
    raise InputError(f'`log_base`: write "e" or a whole number from 2 up, not {base!r}')
