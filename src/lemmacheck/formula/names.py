"""How names are spelled: one name for ε, `\\epsilon`, `\\varepsilon`, `epsilon` and `eps`, and one for
`x_1` and `x1`.
"""

import re

from lemmacheck.formula.tree import BUILTINS

_LOWER = (
    "alpha beta gamma delta eps zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega"
)
_UPPER = "Gamma Delta Theta Lambda Xi Sigma Phi Psi Omega"

#: The name of each Greek letter.
GREEK_LETTERS = {
    **dict(zip("αβγδεζηθικλμνξπρστυφχψω", _LOWER.split(), strict=True)),
    **dict(zip("ΓΔΘΛΞΣΦΨΩ", _UPPER.split(), strict=True)),
    **{"ϵ": "eps", "ϑ": "theta", "ϕ": "phi", "ϱ": "rho", "\N{MICRO SIGN}": "mu", "ℓ": "ell"},
}
#: The names that are typeset as one letter.
LETTER_NAMES = frozenset(GREEK_LETTERS.values())
#: Other spellings of names.
SPELLINGS = {
    **{"epsilon": "eps", "varepsilon": "eps", "varphi": "phi", "vartheta": "theta", "varrho": "rho"},
    **{"lamda": "lambda", "inf": "oo", "infty": "oo", "infinity": "oo", "Infinity": "oo"},
}
#: Accents, which become the end of a name: `\\hat{x}` is `xhat`.
ACCENTS = ("hat", "bar", "tilde")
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


def canonical(name: str) -> str:
    """The one spelling of a name: `epsilon_1` is `eps1`."""
    stem, *parts = (_respelled(part) for part in name.split("_"))
    if len(parts) == 1 and parts[0].isdigit() and stem.isalpha():
        return stem + parts[0]
    return "_".join([stem, *parts])


def _respelled(part: str) -> str:
    letters = part.rstrip("0123456789")
    return SPELLINGS.get(letters, letters) + part[len(letters) :]


def is_word(name: str) -> bool:
    """Whether a name is a run of Latin letters with no meaning of its own."""
    known = name in LETTER_NAMES or name in CONSTANTS or name.endswith((*ACCENTS, "prime"))
    return len(name) > 1 and name.isalpha() and not known


def subscript_holds(name: str, index: str) -> bool:
    """Whether `index` is part of the subscript, as k is in `a_k`, `a_2k` and `a_jk`, but not in `a_peak`."""
    return any(
        part == index or (part not in LETTER_NAMES and part not in ("max", "min") and index in _letters(part))
        for part in name.split("_")[1:]
    )


def _letters(part: str) -> list[str]:
    letters = re.findall("[A-Za-z]", part)
    return letters if len(letters) <= 3 else []
