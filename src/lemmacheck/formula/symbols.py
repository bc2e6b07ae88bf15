"""What each sign and each LaTeX macro means to the scanner, or why it is refused."""


def _each(spellings: str, kind: str, value: str = "") -> dict[str, tuple[str, str]]:
    return dict.fromkeys(spellings.split(), (kind, value))


def _reason(spellings: str, reason: str) -> dict[str, str]:
    return dict.fromkeys(spellings.split(), reason)


#: The kind and value of the token for each fixed spelling.
SIGNS = {
    **_each(r"<= ≤ ⩽ ≦ \le \leq \leqslant \leqq", "RELATION", "<="),
    **_each(r">= ≥ ⩾ ≧ \ge \geq \geqslant \geqq", "RELATION", ">="),
    **_each(r"!= ≠ \ne \neq", "RELATION", "!="),
    **_each(r"< \lt", "RELATION", "<"),
    **_each(r"> \gt", "RELATION", ">"),
    **_each("= ==", "RELATION", "="),
    **_each("+", "SIGN", "+"),
    **_each("- − –", "SIGN", "-"),
    **_each(r"* · ⋅ × ∗ ∙ \cdot \times \ast", "TIMES", "*"),
    **_each(r"/ ÷ ∕ ⁄ \div", "TIMES", "/"),
    **_each("%", "TIMES", "%"),
    **_each("^", "POWER", "^"),
    **_each("**", "POWER", "**"),
    **_each("_", "SUBSCRIPT"),
    **_each("!", "BANG"),
    **_each("' ′ ’", "PRIME"),
    **_each(",", "COMMA", ","),
    **_each(";", "COMMA", ";"),
    **_each(".", "STOP"),
    **_each("&", "AMPERSAND"),
    **_each(r"\\", "ROW"),
    **_each(r"| ∣ \vert", "BAR", "|"),
    **{sign: ("OPEN", sign) for sign in "([{"},
    **{sign: ("CLOSE", sign) for sign in ")]}"},
    **_each(r"\lbrack", "OPEN", "["),
    **_each(r"\rbrack", "CLOSE", "]"),
    **_each(r"\{ \lbrace", "OPEN", r"\{"),
    **_each(r"\} \rbrace", "CLOSE", r"\}"),
    **_each(r"\lvert", "OPEN", "|"),
    **_each(r"\rvert", "CLOSE", "|"),
    **_each(r"⌊ \lfloor", "OPEN", "⌊"),
    **_each(r"⌋ \rfloor", "CLOSE", "⌋"),
    **_each(r"⌈ \lceil", "OPEN", "⌈"),
    **_each(r"⌉ \rceil", "CLOSE", "⌉"),
    **_each(r"∈ \in", "IN", "in"),
    **_each(r"∉ \notin", "IN", "not in"),
    **_each(r"∧ && \land \wedge", "AND"),
    **_each(r"∨ \lor \vee", "OR"),
    **_each(r"¬ \neg \lnot", "NOT"),
    **_each(r"∀ \forall", "FOR"),
    **_each(r"∞ \infty", "NAME", "oo"),
    **_each("√", "FUNCTION", "sqrt"),
    **_each(r"∑ \sum", "BIG", "sum"),
    **_each(r"∏ \prod", "BIG", "product"),
    **_each(r"∫ \int", "INTEGRAL"),
    **_each(r"∂ \partial \dd", "D", "d"),
    **_each(r"\choose", "INFIX", "binomial"),
    **_each(r"\over", "INFIX", "frac"),
}

#: Macros of two arguments.
PAIRS = {
    **dict.fromkeys([r"\frac", r"\dfrac", r"\tfrac", r"\cfrac", r"\nicefrac"], "frac"),
    **dict.fromkeys([r"\binom", r"\dbinom", r"\tbinom"], "binomial"),
}
ACCENT_MACROS = {
    r"\hat": "hat",
    r"\widehat": "hat",
    r"\bar": "bar",
    r"\tilde": "tilde",
    r"\widetilde": "tilde",
}
UPRIGHT = frozenset([r"\mathrm", r"\operatorname", r"\mathit", r"\mathsf"])
PROSE = frozenset([r"\text", r"\textrm", r"\textnormal", r"\textup", r"\mbox"])
THIN_SPACES = frozenset([r"\,", r"\;", r"\:", r"\>", "\\ ", "\\\n", "~", r"\thinspace"])
WIDE_SPACES = frozenset([r"\enspace", r"\quad", r"\qquad", "$", r"\[", r"\]", r"\(", r"\)"])
IGNORED = frozenset(
    [
        r"\!",
        r"\displaystyle",
        r"\textstyle",
        r"\scriptstyle",
        r"\limits",
        r"\nolimits",
        r"\nonumber",
        r"\notag",
        r"\qedhere",
        r"\allowbreak",
    ]
)
CLOSERS = {"(": ")", "[": "]", "{": "}", r"\{": r"\}", "|": "|", "⌊": "⌋", "⌈": "⌉", ".": "|"}

SUPERSCRIPTS = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵏᵐᵈˣᵗᵖ", "0123456789+-()nikmdxtp", strict=True))
SUBSCRIPTS = dict(zip("₀₁₂₃₄₅₆₇₈₉ₙᵢⱼₖₘₜ", "0123456789nijkmt", strict=True))
FRACTIONS = {"½": "12", "⅓": "13", "⅔": "23", "¼": "14", "¾": "34", "⅙": "16", "⅛": "18"}

#: Why a sign or a word is refused. The reason follows its spelling in the message.
REFUSED = {
    **_reason(
        r"\| ‖ ∥ \lVert \rVert \Vert \norm", "is a norm; write |x| for a number, or give the norm a name"
    ),
    **_reason(
        r"... … ⋯ \dots \ldots \cdots \dotsc \dotsb",
        "leaves terms to guess; write Sum(f, (k, 1, n)), or for a range, k in Z and 1 <= k <= n",
    ),
    **_reason(
        r"≈ ~ ∼ ≲ ≳ ≪ ≫ << >> \approx \sim \simeq \asymp \lesssim \gtrsim \ll \gg \propto",
        "has no exact meaning; write an inequality with explicit constants",
    ),
    **_reason(r"± ∓ +- \pm \mp", "stands for two formulas; write each by itself"),
    **_reason(
        r"=> ==> <=> ⇒ ⟹ ⇔ \implies \Rightarrow \Longrightarrow \iff \Leftrightarrow implies iff then",
        "is not read; state the conclusion, and give what it assumes as hypotheses",
    ),
    **_reason(
        r"-> → \to \rightarrow \lim \limsup \liminf lim limit Limit",
        "belongs to a limit, and limits are not read",
    ),
    **_reason(r"\sup \inf sup", "is not read; state the bound for every value of the variable"),
    **_reason(r"≡ \equiv \bmod \pmod \mod \mid", "is not read; write a remainder as mod(a, b)"),
    **_reason(r"∃ \exists exists some", "is not read: a claim is about all values of its variables"),
    **_reason(r":= ≔ \coloneqq \triangleq", "makes a definition; give it as a hypothesis, with ="),
    **_reason("!!", "has two readings; write (n!)!, or the double factorial as a product"),
    **_reason("//", "is not read; write floor(a/b)"),
    **_reason("=<", "is not a relation; write <="),
    **_reason("<>", "is not a relation; write !="),
    **_reason(r"\lg lg", "has no fixed base; write log(x, 2) or log(x, 10)"),
    **_reason("Pi PI", "is not a name; write pi"),
    **_reason(r"\mathbf \boldsymbol \bm \vec \langle ⟨", "marks a vector; every variable is a real number"),
    **_reason(
        r"\mathbb \Pr", "is read only in a set after `in`; give a probability or an expectation a plain name"
    ),
    **_reason("nan zoo", "is not a real number"),
    **_reason("EulerGamma GoldenRatio Catalan", "is not a known constant; the constants are pi and e"),
}
