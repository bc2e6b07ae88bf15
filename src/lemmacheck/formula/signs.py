"""How names, signs and brackets are written in LaTeX."""

import re

from lemmacheck.formula.names import LETTER_NAMES, RAISED, split_marks

SIGNS_IN_LATEX = {
    **{"<": "<", "<=": r"\le", "=": "=", "!=": r"\ne", ">=": r"\ge", ">": ">", "~": r"\sim", "iid": r"\sim"},
    **{"in": r"\in", "not in": r"\notin", "ni": r"\ni", "subset": r"\subseteq", "supset": r"\supseteq"},
    **{
        name: "\\" + name
        for name in ("preceq", "prec", "succeq", "succ", "forall", "exists", "implies", "iff")
    },
    **{"->": r"\to", "->+": r"\downarrow", "->-": r"\uparrow", "%": r"\bmod", "cardinality": r"\#"},
}
BRACKETS = {
    **{sign: sign for sign in "()[]{}|"},
    **{"⦃": r"\{", "⦄": r"\}", "‖": r"\|", "⟨": r"\langle", "⟩": r"\rangle", ".": "", "⟦": "[[", "⟧": "]]"},
    **{"⌊": r"\lfloor", "⌋": r"\rfloor", "⌈": r"\lceil", "⌉": r"\rceil"},
}
_MACROS = {
    **{"cal": r"\mathcal", "scr": r"\mathscr", "frak": r"\mathfrak", "bb": r"\mathbb", "sf": r"\mathsf"},
    **{"bold": r"\mathbf", "ring": r"\mathring", "under": r"\underline"},
}
_RAISED = {"prime": r"\prime", "star": "*", "plus": "+", "minus": "-", "dagger": r"\dagger"}
#: In a name, the parts after this one are a label above the letter: `x_up_opt`.
ABOVE = "up"


def name_parts(name: str) -> tuple[str, list[str], list[str]]:
    """The letter, and what stands below and above it."""
    stem, *parts = name.split("_")
    if numbered := re.fullmatch(r"([A-Za-z]+)(\d+)", stem):
        stem, parts = numbered[1], [numbered[2], *parts]
    cut = parts.index(ABOVE) if ABOVE in parts[:-1] else len(parts)
    labels = [part if re.fullmatch(r"[A-Za-z]?\d*", part) else name_latex(part) for part in parts]
    letter, marks = split_marks(stem)
    above = [" ".join(_RAISED[mark] for mark in marks if mark in RAISED), *labels[cut + 1 :]]
    return (
        _letter(letter, [mark for mark in marks if mark not in RAISED]),
        labels[:cut],
        list(filter(None, above)),
    )


def scripted(base: str, below: list[str], above: list[str]) -> str:
    if above and set(above[0].split()) == {r"\prime"} and len(above) == 1:
        base, above = base + "'" * len(above[0].split()), []
    return base + (f"_{{{','.join(below)}}}" if below else "") + (f"^{{{' '.join(above)}}}" if above else "")


def name_latex(name: str) -> str:
    """A name: Greek where it spells a letter, upright where it is a word, its subscript lowered."""
    return scripted(*name_parts(name))


def _letter(letter: str, marks: list[str]) -> str:
    greek = letter in LETTER_NAMES
    if letter == "eps":
        text = r"\epsilon" if "var" in marks else r"\varepsilon"
    elif greek:
        text = (r"\var" if "var" in marks else "\\") + letter
    elif letter == "one" and marks:
        text = "1"
    else:
        text = letter if len(letter) == 1 else rf"\mathrm{{{letter}}}"
    for mark in marks:
        if mark != "var":
            macro = r"\boldsymbol" if mark == "bold" and greek else _MACROS.get(mark, "\\" + mark)
            text = f"{macro}{{{text}}}"
    return text
