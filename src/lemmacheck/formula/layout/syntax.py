"""Tell LaTeX from plain text, and find the Greek letters that occur in two shapes."""

import re

from lemmacheck.formula.layout.symbols import KEYWORDS, REFUSED, RELATION_WORDS, VOCABULARY
from lemmacheck.formula.names import FUNCTION_NAMES, LETTER_NAMES, SPELLINGS
from lemmacheck.formula.source import MAX_LENGTH, Source

WORD = re.compile("[A-Za-z][A-Za-z0-9]*")
LETTERS = re.compile("[A-Za-z]+")
_PLAIN_SIGNS = r"(?<!\^)(?<!\^\{)\*|%|[A-Za-z][0-9]|[0-9]e-[0-9]|\^-|[_^]\w\w"
STRING = re.compile(r'"([^"]*)"')
#: The second shape of each Greek letter that has two. `eps` is typeset as `\varepsilon`.
SHAPES = {"eps": (r"\varepsilon", "ε", r"\epsilon", "ϵ")} | {
    name: ("\\" + name, first, r"\var" + name, second)
    for name, first, second in (("phi", "ϕ", "φ"), ("theta", "θ", "ϑ"), ("rho", "ρ", "ϱ"))
}


def source_of(text: str) -> Source:
    """The text, as LaTeX if it has a backslash or a dollar, or `^{` or `_{` and nothing plain."""
    if not isinstance(text, str):
        raise Source(repr(text)).error(0, f"a formula must be text, not {type(text).__name__}")
    if len(text) > MAX_LENGTH:
        raise Source(text).error(
            MAX_LENGTH, f"the formula is longer than the limit of {MAX_LENGTH} characters"
        )
    unquoted = STRING.sub("", text)
    if "\\" in unquoted or "$" in unquoted:
        return Source(text, latex=True)
    if not re.search(r"[_^]\{", unquoted) or re.search(_PLAIN_SIGNS, unquoted):
        return Source(text)
    prose = KEYWORDS | VOCABULARY
    words = [word for word in LETTERS.findall(text) if word.lower() not in prose and word not in prose]
    return Source(text, latex=not any(map(is_spelled_out, words)))


def sources_of(texts: list[str]) -> list[Source]:
    """The texts of one claim. Beside LaTeX, `2PQ` is LaTeX too, if P and Q are letters there."""
    sources = [source_of(text) for text in texts]
    latex = " ".join(re.sub(r"\\[A-Za-z]+", " ", source.text) for source in sources if source.latex)
    alone = {word for source in sources for word in LETTERS.findall(source.text) if len(word) == 1} | set(
        latex
    )
    for position, source in enumerate(sources):
        words = [
            word
            for word in WORD.findall(source.text)
            if len(word) > 1 and word not in KEYWORDS | RELATION_WORDS | VOCABULARY
        ]
        products = all(word.isalpha() and set(word) <= alone and not is_spelled_out(word) for word in words)
        named = any(f"{{{word}}}" in latex and "mathrm" in " ".join(texts) for word in words)
        if (
            (latex or re.search("matri|vector", " ".join(texts)))
            and words
            and products
            and not named
            and not re.search(_PLAIN_SIGNS, source.text)
        ):
            sources[position] = Source(source.text, latex=True)
    return sources


def is_spelled_out(letters: str) -> bool:
    """Whether a run of letters is more likely a word than a product such as `xy` or `abcd`."""
    known = (
        FUNCTION_NAMES,
        LETTER_NAMES,
        SPELLINGS,
        REFUSED,
        ("oo", "odd", "the", "sup", "lim", "det", "Var", "Cov"),
    )
    if any(letters in words for words in known):
        return True
    return len(letters) > 3 and list(letters) != sorted(letters) and bool(re.search("[a-z]{2}", letters))


def shapes_in(text: str, name: str) -> list[re.Match[str]]:
    """The first occurrence of each of the two shapes of a Greek letter."""
    macro, sign, second_macro, second_sign = SHAPES[name]
    patterns = (
        rf"{re.escape(one)}(?![A-Za-z])|{other}"
        for one, other in ((macro, sign), (second_macro, second_sign))
    )
    return [match for pattern in patterns if (match := re.search(pattern, text))]


def both_shapes(texts: list[str]) -> frozenset[str]:
    """The Greek letters that occur in both of their shapes."""
    joined = " ".join(texts)
    return frozenset(name for name in SHAPES if len(shapes_in(joined, name)) == 2)


def is_macro(word: str) -> bool:
    if word in LETTER_NAMES or word in SPELLINGS:
        return word not in ("lamda", "infinity", "Infinity")
    return word in FUNCTION_NAMES and word.islower()
