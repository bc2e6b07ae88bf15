"""The tables of a TOML claim file, format 1. `docs/claim-files.md` describes each key."""

import difflib
import functools
import re
from decimal import Decimal
from typing import Any, Literal, TypeVar

import msgspec

from lemmacheck.claims.toml_text import UNREADABLE, restore
from lemmacheck.errors import InputError

FORMAT = 1
MAX_NESTING = 8

Texts = list[str] | str
Tables = list[dict[str, Any]]
T = TypeVar("T", bound=msgspec.Struct)

_FORMULA_KEYS = {"formula", "given", "body", "function", "repair", "adding", "at", "cases", "latex", "mend"}
_FORMULA_KEYS |= {"values", "when", "some", "such_that"}


class PaperTable(msgspec.Struct):
    id: str = ""
    title: str = ""
    authors: str = ""
    venue: str = ""
    summary: str = ""
    given: Texts = []
    maths_in_text: bool = False
    main_results: Texts = []


class File(msgspec.Struct):
    format: int
    paper: dict[str, Any] = {}
    define: Tables = []
    quantity: Tables = []
    statement: Tables = []
    todo: Tables = []


class DefineTable(msgspec.Struct):
    function: str
    body: str
    given: Texts = []
    latex: str | None = None


class QuantityTable(msgspec.Struct):
    function: str
    means: str
    given: Texts = []
    objects: dict[str, str] = {}
    kind: str = "number"
    fixed: Texts = []
    latex: str | None = None


class UseTable(msgspec.Struct):
    use: str
    values: dict[str, str | int] = {}
    when: str = ""


class TodoTable(msgspec.Struct):
    source: str
    where: str = ""
    why: str = ""


class NoteTable(msgspec.Struct):
    text: str
    kind: Literal["note", "typo", "condition", "improvement"] = "note"


class StatementTable(msgspec.Struct):
    id: str
    name: str = ""
    title: str = ""
    kind: str = ""
    page: int | None = None
    where: str = ""
    says: str = ""
    uses: Texts = []
    restates: str | None = None
    given: Texts = []
    define: Tables = []
    quantity: Tables = []
    claim: Tables = []
    step: Tables = []
    note: Tables = []
    todo: Tables = []


class CheckTable(msgspec.Struct):
    id: str = ""
    formula: str | None = None
    argued: str | None = None
    cited: str | None = None
    given: Texts = []
    says: str = ""
    label: str = ""
    part: str = ""
    explicit: str = ""
    cases: dict[str, list[Any] | str] = {}
    effort: float = 1.0
    shared: bool = True
    draft: bool = False
    erratum: dict[str, Any] | None = None
    by: list[str | dict[str, Any]] = []
    induction: str = ""
    some: Texts | dict[str, str] = []
    such_that: Texts = []
    sympy_fault: str = ""


class ErratumTable(msgspec.Struct):
    why: str = ""
    at: dict[str, Any] | None = None
    repair: str | None = None
    adding: Texts = []
    repaired_by: str | None = None
    condition: bool = False
    effect: str = ""
    leans_on: Texts = []
    impact: str | None = None


def read_table(table: dict[str, Any], kind: type[T]) -> tuple[T | None, list[str]]:
    """The table without its faulty keys (None if it cannot do without them), and what is wrong with each."""
    fields = {field.encode_name: field for field in _fields(kind)}
    values, problems = {}, []
    for key, value in table.items():
        try:
            if key == UNREADABLE:
                raise InputError(value)
            if key not in fields:
                close = difflib.get_close_matches(key, fields, 1)
                hint = f"did you mean `{close[0]}`?" if close else f"the keys here are {', '.join(fields)}"
                raise InputError(f"unknown key `{key}`; {hint}")
            values[key] = _value(key, value, fields[key].type)
        except InputError as error:
            problems.append(str(error))
    missing = [name for name, field in fields.items() if field.required and name not in values]
    problems += [f"the key `{name}` is missing" for name in missing if not {name, UNREADABLE} & table.keys()]
    return (None if missing else kind(**{fields[key].name: values[key] for key in values})), problems


def read_strictly(table: dict[str, Any], kind: type[T]) -> T:
    result, problems = read_table(table, kind)
    if problems or result is None:
        raise InputError("; ".join(problems))
    return result


_fields = functools.cache(msgspec.structs.fields)


def _value(key: str, value: Any, expected: Any) -> Any:
    """Tables inside this one are left as they are, to be read in their turn."""
    try:
        if expected == Tables and isinstance(value, dict):
            raise InputError("write its heading with double brackets")
        if expected != Tables and key not in ("paper", "erratum", "by"):
            value = _restored(value, key in _FORMULA_KEYS, MAX_NESTING)
        return msgspec.convert(value, expected, strict=key != "effort")
    except (InputError, msgspec.ValidationError) as error:
        cause = re.sub(r" - at `.*`$", "", str(error)).replace("`object`", "a table").replace(" | null", "")
        raise InputError(f"`{key}`: {cause[0].lower()}{cause[1:]}") from None


def _restored(value: Any, formula: bool, depth: int) -> Any:
    if not depth:
        raise InputError("nested too deeply")
    if isinstance(value, str):
        return restore(value, formula=formula)
    if isinstance(value, Decimal):
        return str(value)
    if isinstance(value, list):
        return [_restored(item, formula, depth - 1) for item in value]
    if isinstance(value, dict):
        return {key: _restored(item, formula, depth - 1) for key, item in value.items()}
    return value
