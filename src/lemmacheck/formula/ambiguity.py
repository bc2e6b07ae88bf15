"""The refusals that need the whole claim in view, because they depend on which names are its variables."""

import re
from collections.abc import Collection, Sequence

from lemmacheck.formula.calls import undeclared
from lemmacheck.formula.expressions import Reader, Use
from lemmacheck.formula.names import LETTER_NAMES, is_word

_RUN_ON = re.compile(r"(sinh?|cosh?|tanh?|log|ln|sqrt|exp)([0-9]*)([A-Za-z]*)")
_USUAL_ARGUMENTS = ("", "pi", "x", "y", "z", "n", "theta")
#: The two shapes of a letter, which are read as one name but which a paper may use for two things.
_SHAPES = [
    (rf"\\{name}(?![A-Za-z])|{one}", rf"\\var{name}(?![A-Za-z])|{other}")
    for name, one, other in (("phi", "ϕ", "φ"), ("theta", "θ", "ϑ"), ("rho", "ρ", "ϱ"))
]


def check_names(readers: Sequence[Reader], parameters: Collection[str] = ()) -> None:
    """Refuse a name before a bracket that is nowhere a variable, and a name that spells a product of
    variables.
    """
    variables = set(parameters)
    for reader in readers:
        suspects = {id(token) for token in reader.suspects}
        variables.update(use.token.value for use in reader.uses if id(use.token) not in suspects)
        variables.update(name for use in reader.uses for name in use.bound)
    for reader in readers:
        for token in reader.suspects:
            if token.value not in variables:
                raise undeclared(reader, token)
        for use in {
            (use.token.value, use.bound): use for use in reversed(reader.uses) if use.token.word
        }.values():
            if len(use.token.value) > 1 and use.token.value not in (*parameters, *use.bound):
                _check_word(reader, use, variables)
        if reader.source.latex:
            _check_letters(reader, variables)
    _check_shapes(readers)


def _check_shapes(readers: Sequence[Reader]) -> None:
    for patterns in _SHAPES:
        first: dict[str, str] = {}
        for source in (reader.source for reader in readers):
            found = [(match, pattern) for pattern in patterns if (match := re.search(pattern, source.text))]
            for match, pattern in sorted(found, key=lambda pair: pair[0].start()):
                first.setdefault(pattern, match[0])
                if len(first) > 1:
                    one, other = first.values()
                    raise source.error(
                        match.start(),
                        f"`{one}` and `{other}` would be one name; write one of them twice, or rename one",
                    )


def _check_word(reader: Reader, use: Use, variables: Collection[str]) -> None:
    name = use.token.value
    run_on = _RUN_ON.fullmatch(name)
    if run_on and (run_on[3] in variables or run_on[3] in _USUAL_ARGUMENTS):
        raise reader.error(
            use.token, f"`{name}` would be one variable; write {run_on[1]}({run_on[2]}{run_on[3]})"
        )
    if (name.isalpha() and not is_word(name)) or name.rstrip("0123456789") in LETTER_NAMES:
        return
    factors = _factors(name, variables)
    if not factors and len(name) == 2 and name.isalpha() and set(name) & set(use.bound):
        factors = list(name)
    if factors:
        raise reader.error(
            use.token,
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
    starts = {use.token.start for use in reader.uses}
    for run in re.finditer("[A-Za-z]{2,}", reader.source.text):
        if run[0] in variables and {run.start(), run.start() + 1} <= starts:
            raise reader.source.error(
                run.start(),
                f"in LaTeX `{run[0]}` is a product of letters; write \\mathrm{{{run[0]}}} for the variable",
            )
