"""What each sign, word and LaTeX macro means to the scanner, or why it is refused."""

from lemmacheck.formula.layout.items import Kind
from lemmacheck.formula.names import words

Meaning = tuple[Kind, str]


def _each(spellings: str, kind: Kind, value: str = "") -> dict[str, Meaning]:
    return dict.fromkeys(spellings.split(), (kind, value))


def _themselves(spellings: str, kind: Kind) -> dict[str, Meaning]:
    return {spelling: (kind, spelling) for spelling in spellings.split()}


def _to(spellings: str, value: str) -> dict[str, str]:
    return dict.fromkeys(spellings.split(), value)


#: The kind and value of the item for each fixed spelling. A relation whose value is a macro has no exact
#: meaning.
SIGNS: dict[str, Meaning] = {
    **_each(r"<= ≤ ⩽ ≦ \le \leq \leqslant \leqq", "RELATION", "<="),
    **_each(r">= ≥ ⩾ ≧ \ge \geq \geqslant \geqq", "RELATION", ">="),
    **_each(r"!= ≠ \ne \neq", "RELATION", "!="),
    **_each(r"< \lt", "RELATION", "<"),
    **_each(r"> \gt", "RELATION", ">"),
    **_each("= ==", "RELATION", "="),
    **_each(r":= ≔ ≜ \coloneqq \coloneq \triangleq \doteq \defeq \eqdef \vcentcolon=", "RELATION", ":="),
    **_each(r"=: \eqqcolon", "RELATION", "=:"),
    **_each(r"∈ \in", "RELATION", "in"),
    **_each(r"∉ \notin", "RELATION", "not in"),
    **_each(r"∋ \ni", "RELATION", "ni"),
    **_each(r"⊂ ⊆ \subset \subseteq", "RELATION", "subset"),
    **_each(r"⊃ ⊇ \supset \supseteq", "RELATION", "supset"),
    **_each(r"⪯ ≼ \preceq \preccurlyeq", "RELATION", "preceq"),
    **_each(r"⪰ ≽ \succeq \succcurlyeq", "RELATION", "succeq"),
    **_each(r"≺ \prec", "RELATION", "prec"),
    **_each(r"≻ \succ", "RELATION", "succ"),
    **_each(r"~ ∼ \sim", "RELATION", "~"),
    **_each(r"-> → ⟶ \to \rightarrow \longrightarrow", "RELATION", "->"),
    **_each(r"↓ \downarrow \searrow", "RELATION", "->+"),
    **_each(r"↑ \uparrow \nearrow", "RELATION", "->-"),
    **_each(r"⊥ ⫫ \perp \bot \independent \indep", "RELATION", r"\perp"),
    **_each(r"≈ \approx \approxeq \thickapprox", "RELATION", r"\approx"),
    **_each(r"≲ \lesssim \lessapprox", "RELATION", r"\lesssim"),
    **_each(r"≳ \gtrsim \gtrapprox", "RELATION", r"\gtrsim"),
    **_each(r"≪ << \ll", "RELATION", r"\ll"),
    **_each(r"≫ >> \gg", "RELATION", r"\gg"),
    **_each(r"≡ \equiv", "RELATION", r"\equiv"),
    **_each(r"↦ \mapsto \longmapsto", "RELATION", r"\mapsto"),
    **_each(r"← \leftarrow \gets \longleftarrow", "RELATION", r"\leftarrow"),
    **_themselves(
        r"\simeq \asymp \propto \cong \subsetneq \supsetneq \nmid \nleq \ngeq \rightharpoonup \hookrightarrow"
        r" \rightsquigarrow \leadsto \rightrightarrows \leftrightarrow \nsubseteq \models \nrightarrow",
        "RELATION",
    ),
    **_each(r"=> ==> ⇒ ⟹ \implies \Rightarrow \Longrightarrow", "WORD", "implies"),
    **_each(r"<=> ⇔ ⟺ \iff \Leftrightarrow \Longleftrightarrow", "WORD", "iff"),
    **_each(r"¬ \neg \lnot", "WORD", "not"),
    **_each(r"∀ \forall", "WORD", "forall"),
    **_each(r"∃ \exists", "WORD", "exists"),
    **_each("&&", "WORD", "and"),
    **_each("+", "SIGN", "+"),
    **_each("- − –", "SIGN", "-"),
    **_each(r"± +- \pm", "SIGN", r"\pm"),
    **_each(r"∓ \mp", "SIGN", r"\mp"),
    **_each(r"* ∗ \ast", "TIMES", "*"),
    **_each(r"· ⋅ ∙ \cdot \cdotp \bullet \centerdot @", "TIMES", r"\cdot"),
    **_each(r"× \times", "TIMES", r"\times"),
    **_each(r"/ ÷ ∕ ⁄ \div \slash", "TIMES", "/"),
    **_each(r"% \bmod", "TIMES", "%"),
    **_each(r"∘ \circ", "TIMES", r"\circ"),
    **_each(r"⋆ ★ \star", "TIMES", r"\star"),
    **_themselves(r"\otimes \odot \oslash \boxtimes \diamond", "TIMES"),
    **_each(r"∪ \cup", "BINARY", r"\cup"),
    **_each(r"∩ \cap", "BINARY", r"\cap"),
    **_each(r"∖ \setminus \backslash \smallsetminus", "BINARY", r"\setminus"),
    **_each(r"∧ \wedge", "BINARY", r"\wedge"),
    **_each(r"∨ \vee", "BINARY", r"\vee"),
    **_themselves(r"\land \lor \oplus \ominus \sqcup \uplus \triangle", "BINARY"),
    **_each("^", "SUP", "^"),
    **_each("**", "SUP", "**"),
    **_each("_", "SUB"),
    **_each("!", "BANG", "!"),
    **_each(r"' ′ ’ \prime", "PRIME", "'"),
    **_themselves(", ;", "COMMA"),
    **_each(r": \colon", "COLON", ":"),
    **_each(".", "STOP", "."),
    **_each("&", "AMPERSAND", "&"),
    **_each(r"\\ \cr", "ROW", r"\\"),
    **_each(
        r"... … ⋯ \dots \ldots \cdots \dotsc \dotsb \dotsm \dotso \hdots \vdots \ddots", "DOTS", r"\dots"
    ),
    **_each(r"| ∣ \vert", "BAR", "|"),
    **_each(r"\| ‖ ∥ \Vert \parallel", "BAR", "‖"),
    **_each(r"\mid", "MID", "|"),
    **_themselves("( [", "OPEN"),
    **_themselves(") ]", "CLOSE"),
    **_each(r"\lbrack", "OPEN", "["),
    **_each(r"\rbrack", "CLOSE", "]"),
    **_each(r"\{ \lbrace", "OPEN", "⦃"),
    **_each(r"\} \rbrace", "CLOSE", "⦄"),
    **_each(r"\lvert", "OPEN", "|"),
    **_each(r"\rvert", "CLOSE", "|"),
    **_each(r"\lVert", "OPEN", "‖"),
    **_each(r"\rVert", "CLOSE", "‖"),
    **_each(r"⟨ 〈 \langle", "OPEN", "⟨"),
    **_each(r"⟩ 〉 \rangle", "CLOSE", "⟩"),
    **_each(r"⌊ \lfloor", "OPEN", "⌊"),
    **_each(r"⌋ \rfloor", "CLOSE", "⌋"),
    **_each(r"⌈ \lceil", "OPEN", "⌈"),
    **_each(r"⌉ \rceil", "CLOSE", "⌉"),
    **_each(r"\llbracket", "OPEN", "⟦"),
    **_each(r"\rrbracket", "CLOSE", "⟧"),
    **_each(r"∞ \infty", "NAME", "oo"),
    **_each(r"ℝ \R \Reals", "NAME", "Rbb"),
    **_each(r"ℤ \Z \Integers", "NAME", "Zbb"),
    **_each(r"ℕ \N", "NAME", "Nbb"),
    **_each(r"𝔼 \E", "NAME", "Ebb"),
    **_each(r"ℙ \Pr \Prob", "NAME", "Pbb"),
    **_each("𝟙", "NAME", "onebb"),
    **_each(r"\imath", "NAME", "i"),
    **_each(r"\jmath", "NAME", "j"),
    **_each(r"∅ \emptyset \varnothing", "SYMBOL", r"\emptyset"),
    **_each(r"⊤ \top \intercal", "SYMBOL", r"\top"),
    **_each(r"† \dagger \dag", "SYMBOL", r"\dagger"),
    **_themselves(r"\complement \sharp \flat \natural \ddagger \aleph \hbar \% \square", "SYMBOL"),
    **_each("√", "FUNCTION", "sqrt"),
    **_each(r"\#", "FUNCTION", "cardinality"),
    **_each(r"∑ \sum", "BIG", "sum"),
    **_each(r"∏ \prod", "BIG", "product"),
    **_each(r"⋃ \bigcup", "BIG", "union"),
    **_each(r"⋂ \bigcap", "BIG", "intersection"),
    **_themselves(r"\bigoplus \bigotimes \bigvee \bigwedge \bigsqcup \coprod \iint \iiint \oint", "BIG"),
    **_each(r"∫ \int", "INTEGRAL", r"\int"),
    **_each(r"∂ \partial", "D", r"\partial"),
    **_each(r"\dd", "D", "d"),
    **_each(r"∇ \nabla", "NABLA", r"\nabla"),
    **_each(r"\choose", "INFIX", "binomial"),
    **_each(r"\over", "INFIX", "frac"),
}
#: Operators that LaTeX writes as a macro of their name, beside the built-in functions.
OPERATOR_MACROS = words(
    """sup inf lim limsup liminf arg argmin argmax det dim ker deg gcd hom lg tr Tr trace rank diag Var Cov
    Re Im"""
)
#: Macros of two arguments.
PAIRS = {
    **_to(r"\frac \dfrac \tfrac \cfrac \nicefrac \sfrac", "frac"),
    **_to(r"\binom \dbinom \tbinom", "binomial"),
}
#: Macros that put their argument in brackets.
FENCES = {r"\abs": "||", r"\norm": "‖‖", r"\floor": "⌊⌋", r"\ceil": "⌈⌉"}
#: The mark that each font and accent adds to a name.
MARKS = {
    **_to(r"\hat \widehat", "hat"),
    **_to(r"\bar \overline \widebar", "bar"),
    **_to(r"\tilde \widetilde", "tilde"),
    **_to(r"\vec \Vec \overrightarrow", "vec"),
    **_to(r"\check \widecheck", "check"),
    **_to(r"\underline \underbar", "under"),
    **{r"\dot": "dot", r"\breve": "breve", r"\mathring": "ring"},
    **_to(r"\mathbf \boldsymbol \bm \pmb \bold \mathbold \symbf", "bold"),
    **_to(r"\mathbb \Bbb \mathds \mathbbm \mathbbold", "bb"),
    **{r"\mathcal": "cal", r"\mathscr": "scr", r"\mathfrak": "frak", r"\mathsf": "sf"},
}
UPRIGHT = frozenset(
    [r"\mathrm", r"\operatorname", r"\mathit", r"\mathtt", r"\mathnormal", r"\operatornamewithlimits"]
)
#: Fonts that last to the end of the group.
SWITCHES = {
    r"\rm": r"\mathrm",
    r"\it": r"\mathit",
    r"\tt": r"\mathtt",
    r"\bf": r"\mathbf",
    r"\cal": r"\mathcal",
    r"\sf": r"\mathsf",
}
PROSE = words(
    r"""\text \textrm \textnormal \textup \textit \textsf \texttt \textsc \textbf \emph \mbox \hbox"""
)
THIN_SPACES = words(r"\, \; \: \> ~ \thinspace \medspace \thickspace") | {"\\ ", "\\\n"}
WIDE_SPACES = words(r"\enspace \quad \qquad \hfill $ \[ \] \( \)")
IGNORED = words(
    r"""\! \/ \displaystyle \textstyle \scriptstyle \scriptscriptstyle \limits \nolimits \nonumber \notag
    \qedhere \allowbreak \nobreak \relax \protect \xspace \strut \mathstrut \hline \displaybreak \small
    \footnotesize \scriptsize \tiny \normalsize \large \Large \normalfont \negthinspace \negmedspace
    \boldmath \qed \mathop \mathrel \mathbin \mathord \mathopen \mathclose \mathinner \mathpunct
    \ensuremath \boxed \smash \mathclap \mathllap \mathrlap \lefteqn \MoveEqLeft \shoveleft \shoveright
    \substack \mathlarger \mathsmaller"""
)
#: Macros whose first argument is not printed in the formula.
UNPRINTED = words(
    r"""\label \tag \hspace \vspace \mspace \phantom \hphantom \vphantom \color \textcolor \footnote"""
)

#: Words that are never a name.
KEYWORDS = words(
    """for forall all every any each some given where whenever when if then and or not otherwise else True
    implies iff exists such that is are be has have let Let For If Suppose Assume suppose assume"""
)
#: Relations that plain text spells as a word.
RELATION_WORDS = frozenset(["in", "subset", "preceq", "prec", "succeq", "succ"])
#: Words that are names in a bare formula, and prose in a sentence.
VOCABULARY = words(
    """an the as at by of on to we it its with over onto from there holds both also real reals number
    numbers integer integers natural scalar scalars vector vectors matrix matrices function functions
    set sets event events random variable variables constant constants deterministic fixed positive
    negative non nonnegative nonpositive nonzero zero convex concave strongly strictly smooth lipschitz
    continuous continuously differentiable twice increasing decreasing nondecreasing nonincreasing
    monotone monotonically bounded closed compact finite nonempty empty square symmetric invertible
    nonsingular singular orthogonal orthonormal definite semidefinite semi psd pd unit integrable
    independent mutually pairwise identically distributed iid rademacher bernoulli gaussian normal
    standard uniform uniformly mean variance centered centred almost surely values valued taking takes
    parameter modulus gradient gradients minimizer minimiser maximizer maximiser minimum maximum global
    unique projection euclidean probability distribution distributions simplex ones identity entries
    coordinates disjoint sequence iterates subset subsets second moment moments linear affine
    nonexpansive contraction subgradient arbitrary satisfies satisfy satisfying copies diagonal size
    dimension basis family map point points odd even eigenvalue above below least most one copy respect
    attains componentwise coordinatewise entrywise elementwise minimizes minimises maximizes maximises
    uncorrelated signs hilbert inner product space subspace sufficiently large enough lies belongs
    idempotent length equal common jointly norm"""
)

SUPERSCRIPTS = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵏᵐᵈˣᵗᵖᵀᶜ", "0123456789+-()nikmdxtp⊤c", strict=True))
SUBSCRIPTS = dict(zip("₀₁₂₃₄₅₆₇₈₉ₙᵢⱼₖₘₜₚ₊₋", "0123456789nijkmtp+-", strict=True))
FRACTIONS = {"½": "12", "⅓": "13", "⅔": "23", "¼": "14", "¾": "34", "⅙": "16", "⅛": "18"}

#: Why a sign or a word of a claim is refused. The reason follows its spelling in the message.
REFUSED = {
    **_to(r"\pmod \mod", "is not read; write a remainder as mod(a, b)"),
    **_to("!!", "has two readings; write (n!)!, or the double factorial as a product"),
    **_to("//", "is not read; write floor(a/b)"),
    **_to("=<", "is not a relation; write <="),
    **_to("<>", "is not a relation; write !="),
    **_to(r"\lg lg", "has no fixed base; write log(x, 2) or log(x, 10)"),
    **_to("Pi PI", "is not a name; write pi"),
    **_to("nan zoo", "is not a real number"),
    **_to("EulerGamma GoldenRatio Catalan", "is not a known constant; the constants are pi and e"),
}
