"""How names are spelled: one name for ε, `\\epsilon`, `\\varepsilon`, `epsilon` and `eps`, and one for
`x_1` and `x1`.
"""

import re
from functools import lru_cache

from lemmacheck.formula.builtins import BUILTINS

_LOWER = (
    "alpha beta gamma delta eps zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega"
)
_UPPER = "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"

#: The name of each Greek letter.
GREEK_LETTERS = {
    **dict(zip("αβγδεζηθικλμνξπρστυφχψω", _LOWER.split(), strict=True)),
    **dict(zip("ΓΔΘΛΞΠΣΥΦΨΩ", _UPPER.split(), strict=True)),
    **{"ϵ": "eps", "ϑ": "theta", "ϕ": "phi", "ϱ": "rho", "\N{MICRO SIGN}": "mu", "ℓ": "ell"},
}
#: The names that are typeset as one letter.
LETTER_NAMES = frozenset(GREEK_LETTERS.values())
#: Other spellings of names.
SPELLINGS = {
    **{"epsilon": "eps", "varepsilon": "eps", "varphi": "phi", "vartheta": "theta", "varrho": "rho"},
    **{"lamda": "lambda", "inf": "oo", "infty": "oo", "infinity": "oo", "Infinity": "oo"},
}
#: What makes another letter of a letter, in the order in which it ends the name: `\\hat{\\mathbf{x}}'` is
#: `xboldhatprime`. `var` is the second shape of a Greek letter, where a text uses both.
FONTS = ("var", "cal", "scr", "frak", "bb", "sf", "bold")
ACCENTS = ("hat", "bar", "tilde", "vec", "dot", "check", "breve", "ring", "under")
RAISED = ("prime", "star", "plus", "minus", "dagger")
_MARKS = (*FONTS, *ACCENTS, *RAISED)
_MARK = re.compile("|".join(_MARKS))
_GREEK = "|".join(sorted(LETTER_NAMES, key=len, reverse=True))
_MARKED = re.compile(f"({_GREEK}|one|[A-Za-z]|[A-Z][A-Za-z]+?)((?:{_MARK.pattern})+)")
#: The letters that count.
COUNTERS = frozenset([*"ijklmnstKMNT", "ell", "tau"])
CONSTANTS = frozenset(["pi", "e", "E", "oo"])

#: Every name of a function, with the name under which it is read.
FUNCTION_NAMES = {
    **{name: name for name in BUILTINS},
    **{name: name for name in ("cot", "sec", "csc", "coth", "sech", "log2", "log10", "cbrt", "root")},
    **{"arc" + name[1:]: name for name in ("asin", "acos", "atan", "asinh", "acosh", "atanh")},
    **{name.capitalize(): name for name in ("abs", "max", "min", "mod", "gamma")},
    **{"ceiling": "ceil", "ln": "log", "sgn": "sign", "binom": "binomial", "Rational": "frac", "Pow": "pow"},
    **{
        "Sum": "sum",
        "summation": "sum",
        "Product": "product",
        "Integral": "integral",
        "integrate": "integral",
    },
    **{"sum": "sum", "product": "product", "integral": "integral", "pow": "pow"},
    **{"Derivative": "derivative", "diff": "derivative", "Subs": "subs", "Piecewise": "piecewise"},
    **{name: name for name in ("Eq", "Ne", "Lt", "Le", "Gt", "Ge", "And", "Or", "Not")},
}
#: Those of them that are ordinary variables wherever no bracket follows.
VARIABLE_UNLESS_CALLED = frozenset(
    ["gamma", "Gamma", "zeta", "root", "diff", "sum", "product", "integral", "pow"]
)
#: Functions whose argument print may continue past a bracket: sin (n+1)x.
TRIGONOMETRIC = frozenset(["sin", "cos", "tan", "cot", "sinh", "cosh"])


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def canonical(name: str) -> str:
    """The one spelling of a name: `epsilon_1` is `eps1`."""
    stem, *parts = (_respelled(part) for part in name.split("_"))
    if len(parts) == 1 and parts[0].isdigit() and stem.isalpha():
        return stem + parts[0]
    return "_".join([stem, *parts])


def _respelled(part: str) -> str:
    letters = part.rstrip("0123456789")
    return SPELLINGS.get(letters, letters) + part[len(letters) :]


@lru_cache(maxsize=4096)
def split_marks(name: str) -> tuple[str, tuple[str, ...]]:
    """The letter and its marks: `x` and (`bold`, `hat`) for `xboldhat`."""
    match = _MARKED.fullmatch(name)
    return (match[1], tuple(_MARK.findall(match[2]))) if match else (name, ())


def marked(name: str, mark: str) -> str:
    """The name with one more mark. The order in which they were written does not matter."""
    letter, marks = split_marks(name)
    if mark in FONTS and mark in marks:
        return name
    return letter + "".join(sorted((*marks, mark), key=_MARKS.index))


def is_word(name: str) -> bool:
    """Whether a name is a run of Latin letters with no meaning of its own."""
    letter = split_marks(name)[0]
    return len(letter) > 1 and letter.isalpha() and letter not in LETTER_NAMES and letter not in CONSTANTS


def stem_of(name: str) -> str:
    """The name without its subscript: `x` for `x1` and for `x_k`."""
    return name.partition("_")[0].rstrip("0123456789")
