r"""Reading TOML that holds LaTeX, so that a slip in one claim spoils no other.

Between double quotes TOML reads `\frac` as a form feed and "rac", and refuses the whole file for `\le`. So
each such backslash is replaced by a mark before parsing, and is judged later, in the claim that holds it.
"""

import itertools
import re
import tomllib
import unicodedata
from decimal import Decimal
from typing import Any

from lemmacheck.errors import InputError

#: Stands for the keys of a table that is not valid TOML; its value is the parser's complaint.
UNREADABLE = "\ufdd1"
_MARK = "\ufdd0"  # a noncharacter, which no text may hold

_TOKEN = re.compile(
    r"""\#[^\n]* | '''.*?'{3,5} | '[^'\n]*' | "{3}(?:[^\\]|\\.)*?"{3,5} | "(?:[^"\\\n]|\\[^\n])*+" """,
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"""\\(?:([\\"]|u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}|[ \t]*\n)|(?=.))""")
_BLOCK = re.compile(r"^(?=[ \t]*\[\[[ \t]*(?:statement|define|todo)\b)", re.MULTILINE)

# In prose, "\n" and "\t" before other letters are a new line and a tab.
_MACROS = re.compile(
    r"nu|neq?|neg|not(in)?|nabla|norm|n[lg]eq|nmid|nonumber|noindent"
    r"|tau|theta|times|to|top|tanh?|text[a-z]*|tilde|tfrac|tbinom|tag|tr|triangle[a-z]*"
)


def parse(text: str) -> dict[str, Any]:
    """The document, with decimals kept exact. A table with a syntax error holds only `id` and UNREADABLE."""
    if _MARK in text or UNREADABLE in text:
        raise InputError("holds a Unicode noncharacter, so it is not text")
    text = _TOKEN.sub(_mark_backslashes, text)
    try:
        return _loads(text)
    except InputError as error:
        blocks = _BLOCK.split(text)
        lines = itertools.accumulate((block.count("\n") for block in blocks), initial=0)
        try:
            return _loads(blocks[0] + "".join(map(_readable, blocks[1:], itertools.islice(lines, 1, None))))
        except InputError:
            raise error from None


def _loads(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except RecursionError:
        raise InputError("not valid TOML: nested too deeply") from None
    except ValueError as error:
        raise InputError(f"not valid TOML: {error}{_cause(text, str(error))}") from None


def _cause(text: str, message: str) -> str:
    """What pasting may have left at the place of an error, and is hard to see."""
    place = re.search(r"at line (\d+), column (\d+)", message)
    line = text.split("\n")[int(place[1]) - 1] if place else ""
    character = line[int(place[2]) - 1 :][:1] if place else ""
    if line.lstrip().startswith("```"):
        return "; remove the ``` that begins this line"
    if not character.isascii():
        name = unicodedata.name(character, "unnamed").lower()
        return f"; the character there is {name} (U+{ord(character):04X})"
    return ""


def _mark_backslashes(token: re.Match[str]) -> str:
    if not token[0].startswith('"'):
        return token[0]
    return _ESCAPE.sub(lambda escape: escape[0] if escape[1] else _MARK, token[0])


def _readable(block: str, lines_before: int) -> str:
    header = block.partition("]]")[0] + "]]\n"
    try:
        _loads(("[[statement]]\n" if "statement." in header else "\n") + block)
    except InputError as error:
        cause = re.sub(r"(?<=at line )\d+", lambda line: str(int(line[0]) - 1 + lines_before), str(error))
        id = re.search(r"""^\s*id\s*=\s*("[\w.+-]+"|'[\w.+-]+')""", block, re.MULTILINE)
        cause = cause.replace("'", "’").replace(
            "at end of document", f"in the table at line {lines_before + 1}"
        )
        return header + (f"id = {id[1]}\n" if id else "") + f"'{UNREADABLE}' = '{cause}'\n"
    return block


def restore(text: str, *, formula: bool) -> str:
    """Put back the escapes that TOML meant, and refuse those that were LaTeX."""

    def escape(match: re.Match[str]) -> str:
        word = match[1]
        if word in ("n", "t", "r") or (word[0] in "nt" and not formula and not _MACROS.fullmatch(word)):
            return {"n": "\n", "t": "\t", "r": "\r"}[word[0]] + word[1:]
        raise InputError(
            f"between double quotes TOML takes the backslash of \\{word} for an escape; "
            f"put the text in single quotes, as '... \\{word} ...'"
        )

    return re.sub(f"{_MARK}([A-Za-z]+|.)", escape, text, flags=re.DOTALL)
