"""The refusals that need the whole claim in view, because they depend on which names are its variables."""

import re
from collections.abc import Collection, Sequence

from lemmacheck.formula.layout.syntax import SHAPES, shapes_in
from lemmacheck.formula.names import LETTER_NAMES, is_word
from lemmacheck.formula.parse.reader import Reader, Use

_RUN_ON = re.compile(r"(sinh?|cosh?|tanh?|log|ln|sqrt|exp)([0-9]*)([A-Za-z]*)")
_USUAL_ARGUMENTS = ("", "pi", "x", "y", "z", "n", "theta")


def check_names(readers: Sequence[Reader], parameters: Collection[str] = ()) -> None:
    """Refuse a name that spells a product of variables, and a bound variable that may also be a free one."""
    uses = [use for reader in readers for use in reader.uses]
    variables = {*parameters, *(use.name for use in uses), *(name for use in uses for name in use.bound)}
    free = {use.name for use in uses if use.name not in use.bound}
    for reader in readers:
        words = {
            (use.name, use.bound): use for use in reversed(reader.uses) if use.item.style in ("plain", "text")
        }
        for use in words.values():
            if len(use.name) > 1 and use.name not in (*parameters, *use.bound):
                _check_word(reader, use, variables)
        if reader.source.latex:
            _check_letters(reader, variables)
        for name, item in reader.stretched:
            if name in free:
                raise reader.error(
                    item,
                    f"this {name} may be inside or outside the operator before it; put its body in brackets",
                )
    _check_shapes(readers)


def _check_shapes(readers: Sequence[Reader]) -> None:
    """Two shapes of a letter in one text are two names. In different texts they may be a slip of the pen."""
    for name in sorted(SHAPES.keys() - {"eps"} - readers[0].notation.shapes):
        first: dict[bool, str] = {}
        for source in (reader.source for reader in readers):
            for match in shapes_in(source.text, name):
                first.setdefault(match[0] in SHAPES[name][2:], match[0])
                if len(first) > 1:
                    one, other = first.values()
                    reason = (
                        f"`{one}` and `{other}` would be one name; write one of them twice, or rename one"
                    )
                    raise source.error(match.start(), reason)


def _check_word(reader: Reader, use: Use, variables: Collection[str]) -> None:
    name = use.name
    run_on = _RUN_ON.fullmatch(name)
    if run_on and (run_on[3] in variables or run_on[3] in _USUAL_ARGUMENTS):
        raise reader.error(
            use.item, f"`{name}` would be one variable; write {run_on[1]}({run_on[2]}{run_on[3]})"
        )
    if (name.isalpha() and not is_word(name)) or name.rstrip("0123456789") in LETTER_NAMES:
        return
    factors = _factors(name, variables)
    if not factors and len(name) == 2 and name.isalpha() and set(name) & set(use.bound):
        factors = list(name)
    if factors:
        raise reader.error(
            use.item,
            f"`{name}` would be one variable; write {'*'.join(factors)} for the product, or choose "
            "another name",
        )


def _factors(name: str, variables: Collection[str]) -> list[str]:
    """Other variables and constants whose names, run together, spell this one."""
    spellings: dict[int, list[str]] = {0: []}
    for start in range(min(len(name), 40)):
        for end in range(start + 1, min(len(name), 40) + 1) if start in spellings else ():
            piece = name[start:end]
            if piece != name and (piece in variables or piece in ("e", "pi")):
                spellings.setdefault(end, [*spellings[start], piece])
    return spellings.get(len(name), [])


def _check_letters(reader: Reader, variables: Collection[str]) -> None:
    """Refuse, in LaTeX, letters that spell a name which the plain parts of the claim use."""
    starts = {use.item.start for use in reader.uses}
    for run in re.finditer("[A-Za-z]{2,}", reader.source.text):
        if run[0] in variables and {run.start(), run.start() + 1} <= starts:
            raise reader.source.error(
                run.start(),
                f"in LaTeX `{run[0]}` is a product of letters; write \\mathrm{{{run[0]}}} for the variable",
            )
