"""What the words next to a symbol say of it: "a positive integer @", "@ and @ are square matrices"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lemmacheck.formula.plain import to_text
from lemmacheck.formula.tree import (
    At,
    Compare,
    Expr,
    Has,
    Member,
    Node,
    Norm,
    Operator,
    Prop,
    PropertyName,
    Related,
    Var,
    number,
)
from lemmacheck.reviewing.sentences import Sentence

_SORTS: dict[str, PropertyName] = {
    **dict.fromkeys(["real", "reals", "number", "numbers", "scalar", "scalars"], "scalar"),
    **dict.fromkeys(["integer", "integers", "constant", "constants", "size", "rate"], "scalar"),
    **dict.fromkeys(["vector", "vectors", "eigenvector", "eigenvectors"], "vector"),
    **dict.fromkeys(["matrix", "matrices", "operator", "operators", "covariance", "covariances"], "matrix"),
    **dict.fromkeys(["hessian", "hessians", "jacobian", "jacobians"], "matrix"),
    **dict.fromkeys(["function", "functions", "map", "maps", "mapping"], "function"),
    **dict.fromkeys(["set", "sets", "subset", "subsets", "subspace", "subspaces", "body"], "set"),
    **dict.fromkeys(["event", "events"], "event"),
}
_OTHER_NOUNS = frozenset(["variable", "variables", "parameter", "parameters", "element", "elements"])
#: Nouns for what is random, and for numbers of either sign.
_RANDOM, _SIGNED = (
    frozenset(["stoppingtime", "noise"]),
    frozenset(["eigenvalue", "eigenvalues", "coefficient", "coefficients"]),
)
_NOT_ADJECTIVES = frozenset(
    "of on in at to for with by from over under that which such whose where so as if than not no is".split()
)
_PROPERTIES: dict[str, PropertyName] = {
    "convex": "convex",
    "concave": "concave",
    "differentiable": "differentiable",
    "continuous": "continuous",
    "increasing": "increasing",
    "nondecreasing": "increasing",
    "decreasing": "decreasing",
    "nonincreasing": "decreasing",
    "symmetric": "symmetric",
    "invertible": "invertible",
    "nonsingular": "invertible",
    "random": "random",
    "deterministic": "constant",
    "closed": "closed",
    "nonempty": "nonempty",
}
_WITH_CONSTANT: dict[str, PropertyName] = {
    "smooth": "smooth",
    "lipschitz": "lipschitz",
    "stronglyconvex": "strongly convex",
}
#: Things to which the laws of the real numbers, or of matrices, do not apply.
_FOREIGN = frozenset(["complex", "quaternion", "quaternions", "ordinal", "cardinal", "group", "ring"])
_FILLERS = frozenset(
    "a an the any all every each some two three arbitrary fixed given and also both strictly twice "
    "continuously square natural unit positive nonnegative negative nonzero definite semidefinite psd "
    "independent hermitian selfadjoint".split()
)
#: Words that put no condition on anything, or whose condition `described` turns into a formula.
HARMLESS = frozenset(
    "let be is are suppose assume that for then we have it holds hold if with such where when whenever "
    "following inequality equality identity bound moreover furthermore in particular true satisfies satisfy "
    "satisfying of put define fix so hence thus now further addition".split()
).union(_FILLERS, _SORTS, _OTHER_NOUNS, _PROPERTIES, _WITH_CONSTANT) - {"independent", "the"}

_KNOWN = _FILLERS.union(_SORTS, _OTHER_NOUNS, _PROPERTIES, _WITH_CONSTANT, _FOREIGN, _RANDOM, _SIGNED)
_JOINED = re.compile(r"\s*(?:,|,? ?and)\s*")
_COPULA = re.compile(r"\s*(?:,? ?(?:that|which|to) )?(?:be|is|are|denotes?)\s")
_ARTICLE = re.compile(r" (?=an? |the )")
_DOMAIN = re.compile(r"(?:on|over) (?:[a-z]+ ){0,3}@")
_WORD = re.compile(
    r"@ ?[-–] ?(?:strongly[ -]convex|\w+)|(?:non|semi)[- ]?\w+|stopping time|[\w-]+|\S", re.IGNORECASE
)


@dataclass(frozen=True)
class Description:
    """`mention` is the index of the first formula that it is about."""

    mention: int
    subjects: tuple[Expr, ...]
    props: tuple[Prop, ...]
    foreign: bool
    caveat: str


def words_of(text: str) -> list[str]:
    """In lower case, with "non-negative" as one word."""
    return [word.lower() for word in re.findall(r"[^\W\d]+", re.sub(r"(?i)\b(non|semi)[- ]", r"\1", text))]


def described(
    sentence: Sentence, subjects: Sequence[Sequence[Expr]], trees: Sequence[Node | None]
) -> Iterator[Description]:
    """`subjects` are the symbols that each formula of the sentence names or restricts."""
    constants = {m.at: node for m, node in zip(sentence.mentions, trees, strict=True)}
    for first, last in runs(sentence, subjects):
        named = [symbol for index in range(first, last + 1) for symbol in subjects[index]]
        words = _before(sentence.text, sentence.mentions[first].at)
        after, domain = _after(sentence.text, sentence.mentions[last].at + 1, constants)
        words += after
        if words:
            spelled = [word for word, _ in words]
            props = tuple(_props(named, words, constants))
            foreign = not _FOREIGN.isdisjoint(spelled)
            caveat = f"the points lie in {to_text(domain)}" if domain else ""
            yield Description(first, tuple(named), props, foreign, caveat)


def runs(sentence: Sentence, subjects: Sequence[Sequence[Expr]]) -> Iterator[tuple[int, int]]:
    """The first and last of each list of symbols, such as "@, @ and @"."""
    first = None
    for index, mention in enumerate(sentence.mentions):
        if not subjects[index] or sentence.after(mention).startswith(("-", "–")):
            if first is not None:
                yield first, index - 1
            first = None
            continue
        first = index if first is None else first
        following = sentence.mentions[index + 1 : index + 2]
        gap = sentence.text[mention.at + 1 : following[0].at] if following else "."
        alike = bool(following) and not mention.formula.links and not following[0].formula.links
        if not (alike and _JOINED.fullmatch(gap)):
            yield first, index
            first = None


def _split(text: str, start: int, end: int) -> list[tuple[str, int]]:
    """Words, each with its position. That of "@-smooth" is the position of its constant."""
    return [
        (re.sub(r"[@\s–-]", "", match[0].lower()) or match[0], match.start())
        for match in _WORD.finditer(text, start, end)
    ]


def _before(text: str, at: int) -> list[tuple[str, int]]:
    """The noun phrase that ends at this position."""
    words = _split(text, max(0, at - 70), at)
    if not words or words[-1][0] not in (
        *_SORTS,
        *_OTHER_NOUNS,
        *_RANDOM,
        "group",
        "cardinal",
        "positive",
        "nonnegative",
        "complex",
    ):
        return []
    phrase: list[tuple[str, int]] = []
    while words and words[-1][0] in _KNOWN and words[-1][0] != "and":
        phrase.insert(0, words.pop())
    is_verb = [word for word, _ in phrase] in (["set"], ["maps"], ["sets"], ["also", "set"])
    return [] if is_verb else phrase


def _after(text: str, at: int, trees: dict[int, Node | None]) -> tuple[list[tuple[str, int]], Node | None]:
    """What follows "is" or "be", as far as its words are known, and the set on which it is said to hold.

    "The matrix of ..." counts as a matrix.
    """
    copula = _COPULA.match(text, at) or _without_its_verb(text, at)
    if not copula or re.search(r"\b(?:of|in|on|to|at|over|from|by|between)\s*$", text[: at - 1]):
        return [], None
    phrase: list[tuple[str, int]] = []
    words = _split(text, copula.end(), copula.end() + 90)
    for word, position in words:
        if word in _KNOWN or word == ",":
            phrase.append((word, position))
            continue
        if (domain := _DOMAIN.match(text, position)) and _is_a_whole_domain(trees[domain.end() - 1]):
            return phrase, trees[domain.end() - 1]
        limited = word in ("of", "on", "in", "over", "near", "for", "with", "at") and _ends_in_adjective(
            phrase
        )
        if limited or word in ("or", "only"):
            return [], None  # "convex in its first argument"
        if not any(word in _SORTS for word, _ in phrase):
            phrase = _head_noun(words) or phrase
        break
    if any(word == "number" for word, _ in phrase) and re.search(r"number of", text[at : at + 60]):
        return [("integer", at), ("nonnegative", at)], None
    return phrase, None


def _without_its_verb(text: str, at: int) -> re.Match[str] | None:
    """As the second symbol of "let @ be the covariance and @ the Hessian" is."""
    return _ARTICLE.match(text, at) if re.search(r"\b(?:be|denote) .*(?:,|and) $", text[: at - 1]) else None


def _head_noun(words: list[tuple[str, int]]) -> list[tuple[str, int]]:
    """The noun of "the Pauli matrices". Its adjectives are left out: an unknown one may undo another."""
    head = None
    for word, position in words[:6]:
        if word in _NOT_ADJECTIVES or not word.isalpha():
            break
        if word == "and" and head:
            break
        is_noun = (
            word in _FOREIGN
            or word in _RANDOM
            or word in _SIGNED
            or _SORTS.get(word) in ("matrix", "set", "vector")
        )
        head = (word, position) if is_noun else None
    return [head] if head else []


def _is_a_whole_domain(node: Node | None) -> bool:
    """A named set or a whole space. An interval is not: a step may well leave it."""
    return isinstance(node, Var) or (isinstance(node, Operator) and node.name == "reals")


def _ends_in_adjective(phrase: list[tuple[str, int]]) -> bool:
    nouns = (*_SORTS, *_OTHER_NOUNS, *_SIGNED, *_RANDOM, "group", "ring", "hermitian", "selfadjoint")
    return bool(phrase) and phrase[-1][0] not in nouns


def _props(
    named: list[Expr], words: list[tuple[str, int]], constants: dict[int, Node | None]
) -> Iterator[Prop]:
    spelled = [word for word, _ in words]
    nouns = [_SORTS[word] for word in spelled if word in _SORTS]
    sort = nouns[-1] if nouns else None
    if sort == "scalar" and spelled[-1] in ("constant", "real") and len(spelled) == 1:
        sort = "scalar" if spelled[-1] == "real" else None
    properties = [(_PROPERTIES[word], None) for word in spelled if word in _PROPERTIES]
    for word, position in words:
        constant = constants.get(position)
        if word in _WITH_CONSTANT and isinstance(constant, Expr):
            properties.append((_WITH_CONSTANT[word], constant))  # type: ignore[arg-type]
    if _RANDOM.intersection(spelled[-1:]):
        properties.append(("random", None))
    of_function = sort == "function" or any(name != "random" for name, _ in properties)
    for symbol in named:
        subject = symbol.function if isinstance(symbol, At) and of_function else symbol
        if of_function and isinstance(symbol, At) and not all(isinstance(a, Var) for a in symbol.args):
            continue
        if sort:
            yield Has(sort, (subject,))
        for name, parameter in properties:
            yield Has(name, (subject,), parameter)
        if sort in ("scalar", None) and _FOREIGN.isdisjoint(spelled):
            yield from _of_number(symbol, spelled)
        yield from _of_array(symbol, spelled)
    if "independent" in spelled and len(named) > 1:
        yield Has("independent", tuple(named))


def _of_number(symbol: Expr, words: list[str]) -> Iterator[Prop]:
    if {"definite", "semidefinite"}.intersection(words):
        return
    if {"integer", "integers", "natural"}.intersection(words):
        yield Member(symbol, "Z")
    elif _SIGNED.intersection(words[-1:]):
        yield Member(symbol, "R")
    if "positive" in words:
        yield Compare(">", symbol, number(0))
    elif "nonnegative" in words or "natural" in words:
        yield Compare(">=", symbol, number(0))
    elif "negative" in words:
        yield Compare("<", symbol, number(0))
    elif "nonzero" in words:
        yield Compare("!=", symbol, number(0))


def _of_array(symbol: Expr, words: list[str]) -> Iterator[Prop]:
    if "psd" in words or {"positive", "semidefinite"} <= set(words):
        yield Related("preceq", number(0), symbol)
    elif {"positive", "definite"} <= set(words):
        yield Related("prec", number(0), symbol)
    if {"psd", "definite", "semidefinite", "hermitian", "selfadjoint"}.intersection(words):
        yield Has("matrix", (symbol,))
    if "unit" in words and {"vector", "vectors"}.intersection(words):
        yield Compare("=", Norm(symbol), number(1))
    if "square" in words and {"matrix", "matrices"}.intersection(words):
        yield Has("square", (symbol,))
