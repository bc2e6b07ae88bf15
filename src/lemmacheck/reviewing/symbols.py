"""The paper's table of symbols: their sorts and signs, as declared in formulas, in words, or in the notes.

Authors reuse letters, so the declaration that counts is the last one before the line. What the table
contributes to a step is shown among its assumptions, and the notes overrule it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator

from lemmacheck.formula.tree import (
    Compare,
    Expr,
    Has,
    Member,
    Node,
    Num,
    Operator,
    Prop,
    Quantified,
    Related,
    conjuncts,
    free_variables,
    number,
)
from lemmacheck.reviewing import shapes
from lemmacheck.reviewing.notes import Quality

_SORTS = ("scalar", "vector", "matrix", "function", "set", "event", "random", "constant")
#: Letters that papers use, without saying so, for positive parameters and for counts.
_POSITIVE_BY_CUSTOM = frozenset(
    "eps epsvar delta eta alpha beta gamma lambda sigma rho kappa tau n m N T K L R B C D G M d k t".split()
)
#: Those of them that stay positive with an index. Others, such as alpha_i, are then often coefficients.
_POSITIVE_WITH_AN_INDEX = frozenset("eps epsvar eta gamma kappa rho tau d n m N T L".split())
_BASE = re.compile(
    r"\b(?:all|throughout|denotes?|convention|use|write|unless)\b.*?"
    r"(?:\b(?P<binary>binary) logarithm|\blog(?:arithm)?s?\b[^.]{0,60}?\bbase[ -](?P<base>2|two|10|ten)\b"
    r"|\bbase[ -](?P<first>2|two|10|ten) logarithm)"
    r"|\bbase of (?:the |all |our )?logarithms?\b[^.]{0,30}?\b(?:is|be) (?P<last>2|two|10|ten)\b",
    re.IGNORECASE,
)


#: The words by which a step appeals to a property of its function.
_APPEALS = {
    "convex": re.compile(
        r"(?<!strong )(?<!strongly )(?<!non-)\bconvex(?:ity)?\b(?! (?:set|hull|comb|conj))", re.I
    ),
    "concave": re.compile(r"\bconcav(?:e|ity)\b", re.I),
    "strongly convex": re.compile(r"\bstrong(?:ly)?[ -]convex", re.I),
    "smooth": re.compile(r"\bsmooth", re.I),
    "lipschitz": re.compile(r"\blipschitz", re.I),
}


def log_base(words: str) -> str:
    """The base that a sentence such as "All logarithms are to base 2" gives. Its formulas are spelled out."""
    if re.search(
        r"\\log\s*(\S+\s*)?:?=\s*\\log\s*_\s*\{?\s*2|\\log\s*\S*\s+\w[\w ]*\\log\s*_\s*\{?\s*2", words
    ):
        return "2"
    found = _BASE.search(words)
    if not found:
        return ""
    return "10" if (found["base"] or found["first"] or found["last"] or "").lower() in ("10", "ten") else "2"


def is_positive_by_custom(name: str) -> bool:
    return re.sub(r"(_.*|\d+|prime)$", "", name) in _POSITIVE_BY_CUSTOM


def is_generic_constant(name: str) -> bool:
    """Authors bring such a letter in without a word, and let its value change from line to line."""
    return bool(re.match(r"[cCKM](?:$|\d|_|prime|tilde|bar|hat)", name))


def noted(symbol: Expr, qualities: Iterable[Quality]) -> Iterator[Prop]:
    """What the user's notes say of a symbol."""
    for quality in qualities:
        if quality == "integer":
            yield Member(symbol, "Z")
        elif quality == "positive":
            yield Compare(">", symbol, number(0))
        elif quality == "nonnegative":
            yield Compare(">=", symbol, number(0))
        else:
            yield Has(quality, (symbol,))


def is_declaration(prop: Prop) -> bool:
    """Whether it gives a sort, and so restricts nothing but the kind of object."""
    if isinstance(prop, Quantified):
        return is_declaration(prop.body)
    if isinstance(prop, Has):
        return prop.name in _SORTS
    if isinstance(prop, Related) and prop.op == "in":
        return isinstance(prop.right, Operator) and prop.right.name in ("reals", "functions")
    return isinstance(prop, Member)


def _sign(prop: Prop) -> int:
    """1 if it makes its subject positive or at least 0, -1 if it lets it be negative, and 0 otherwise."""
    if isinstance(prop, Quantified):
        return _sign(prop.body)
    if (isinstance(prop, Has) and prop.name == "random") or (isinstance(prop, Related) and prop.op == "~"):
        return -1
    if isinstance(prop, Member):
        return -1 if prop.domain == "R" else 0
    if not isinstance(prop, Compare) or prop.op == "!=":
        return 0
    small, large = (prop.left, prop.right) if prop.op in ("<", "<=") else (prop.right, prop.left)
    if isinstance(small, Num) and shapes.letter(large):
        return 1
    negative_bound = not free_variables(small) and not isinstance(small, Num)
    return -1 if negative_bound or large == number(0) else 0


class Symbols:
    def __init__(self) -> None:
        self.uses: Counter[str] = Counter()  # in how many formulas each name stands
        self.foreign: set[str] = set()  # complex numbers and such, as last declared
        self._sorts: dict[str, dict[tuple[object, ...], list[Prop]]] = defaultdict(dict)
        self._signs: dict[str, int] = {}
        self._fixed: set[str] = set()
        self._properties: dict[tuple[str, str], Has] = {}  # of functions, by letter and name

    def count(self, parts: Iterable[Node | None]) -> None:
        """Count one formula, given as its links."""
        nodes = [node for node in parts if node is not None]
        self.uses.update(set(free_variables(*nodes)).union(*map(shapes.bound_names, nodes)))

    def fix(self, props: Iterable[Prop]) -> None:
        """Take declarations that the paper's own cannot change."""
        props = list(props)
        self.declare(props)
        self._fixed.update(shapes.letter(symbol) for prop in props for symbol in shapes.subjects(prop))

    def declare(self, props: Iterable[Prop]) -> None:
        """Take what one sentence assumes."""
        sorts: dict[Expr, list[Prop]] = defaultdict(list)
        signs: dict[str, int] = {}
        for prop in (part for whole in props for part in conjuncts(whole)):
            for symbol in shapes.subjects(prop):
                name = shapes.letter(symbol)
                if name in self._fixed:
                    continue
                if is_declaration(prop) or (isinstance(prop, Related) and prop.op == "~"):
                    sorts[symbol].append(prop if is_declaration(prop) else Has("random", (symbol,)))
                elif isinstance(prop, Related) and prop.op in ("prec", "preceq"):
                    sorts[symbol].append(Has("matrix", (symbol,)))
                if isinstance(prop, Has) and prop.name in _APPEALS:
                    self._properties[name, prop.name] = prop
                if sign := _sign(prop):
                    signs[name] = max(sign, signs.get(name, -1))
        for symbol, declared in sorts.items():
            self._sorts[shapes.letter(symbol)][(len(shapes.slots(symbol)),)] = declared
            self.foreign.discard(shapes.letter(symbol))
        self._signs |= signs

    def appealed_to(self, words: str, step: Node | None) -> Iterator[Has]:
        """What the paper has said of the step's functions, if words such as "by convexity" call on it."""
        names = [name for name, pattern in _APPEALS.items() if pattern.search(words)]
        for letter in free_variables(step) if step and names else ():
            yield from (
                self._properties[letter, name] for name in names if (letter, name) in self._properties
            )

    def sorts_of(self, names: Iterable[str]) -> tuple[Prop, ...]:
        found = (prop for name in names for props in self._sorts.get(name, {}).values() for prop in props)
        return tuple(dict.fromkeys(found))

    def positive(self, names: Iterable[str], indexed: Collection[str]) -> tuple[str, ...]:
        """Those of the names whose sign a step may assume."""

        def by_custom(name: str) -> bool:
            return name in _POSITIVE_WITH_AN_INDEX if name in indexed else is_positive_by_custom(name)

        return tuple(name for name in names if self._signs.get(name, by_custom(name)) > 0)
