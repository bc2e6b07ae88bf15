"""How names are spelled: one name for ε, `\\epsilon`, `\\varepsilon`, `epsilon` and `eps`, and so on."""

_LOWER = "alpha beta gamma delta eps zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau upsilon phi chi psi omega"
_UPPER = "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"

#: The name of each Greek letter.
GREEK_LETTERS = {
    **dict(zip("αβγδεζηθικλμνξοπρςστυφχψω", _LOWER.split(), strict=True)),
    **dict(zip("ΓΔΘΛΞΠΣΥΦΨΩ", _UPPER.split(), strict=True)),
    **{"ϵ": "eps", "ϑ": "theta", "ϕ": "phi", "ϱ": "rho", "\N{MICRO SIGN}": "mu", "ℓ": "ell"},
}
#: The names that are typeset as one letter.
LETTER_NAMES = frozenset(GREEK_LETTERS.values()) - {"omicron"}
#: Other spellings of those names.
SPELLINGS = {
    "epsilon": "eps",
    "varepsilon": "eps",
    "varphi": "phi",
    "vartheta": "theta",
    "varrho": "rho",
    "lamda": "lambda",
}
#: Accents, which become the end of a name: `\\hat{x}` is `xhat`.
ACCENTS = ("hat", "bar", "tilde")
