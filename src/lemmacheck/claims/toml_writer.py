"""Writing a claim file's document as TOML that is easy to edit: LaTeX in single quotes, with no escapes."""

import json
import re
from collections.abc import Iterator
from typing import Any

from lemmacheck.claims.toml_schema import FORMAT


def to_toml(document: dict[str, Any], preface: str) -> str:
    """Empty values are left out. The key `#` of a table is a comment on its heading."""
    comments = [f"# {line}".rstrip() for line in preface.strip().splitlines()]
    return "\n".join([*comments, "", f"format = {FORMAT}", *_lines(document, ""), ""])


def _lines(table: dict[str, Any], prefix: str) -> Iterator[str]:
    inner = {key: value for key, value in table.items() if value and _holds_tables(value)}
    indent = "  " * (prefix.count(".") > 1)
    yield from (f"{indent}{k} = {_value(v)}" for k, v in table.items() if v and k != "#" and k not in inner)
    for key, value in inner.items():
        heading = f"[{prefix}{key}]" if isinstance(value, dict) else f"[[{prefix}{key}]]"
        for child in [value] if isinstance(value, dict) else value:
            comment = f"  # {_one_line(child['#'])}" if "#" in child else ""
            yield f"\n{'  ' * bool(prefix)}{heading}{comment}"
            yield from _lines(child, f"{prefix}{key}.")


def _holds_tables(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and isinstance(value[0], dict))


def _one_line(text: str) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f\ufdd0-\ufdef]+", " ", text).strip()


def _value(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    if not isinstance(value, str):
        return json.dumps(value)
    text = _one_line(value)
    if "\\" in text and "'''" not in text:
        return f"'''{text}'''" if "'" in text else f"'{text}'"
    return json.dumps(text, ensure_ascii=False)
