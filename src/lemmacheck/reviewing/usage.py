"""What the words have said of the notation itself: which norm is meant, and what e, pi or a letter is."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lemmacheck.formula.tree import Compare, Const, Node, Var, free_variables
from lemmacheck.reviewing.sentences import Sentence

_EUCLIDEAN = re.compile(r"euclidean|hilbert|\\ell\s*[_^]\W*2\W*norm|L\s*[_^]\W*2\W*norm", re.IGNORECASE)
_ANY_NORM = re.compile(
    r"\b(?:arbitrary|general|generic|any|some|be a|to a) norm\b|\b(?:normed|banach) ", re.I
)
_BARS = r"(?:\\\||\\[lr]?Vert|\|\|)"
_NAMED_NORM = re.compile(
    rf"{_BARS}[\s{{}},\\]*\\cdot[\s{{}},\\]*(?:\\right)?{_BARS}(?!\s*_).{{0,40}}?"
    r"(?:(?:\\ell|L)\s*[_^]\W*(?:1|infty|p)\W*|\b(?:sup(?:remum)?|max(?:imum)?|uniform)\W)norm"
)
_DEPENDS = re.compile(r" (?:(?:which|that|may|also) )*(?:depend(?:s|ing)? on|is a function of) @")
#: Things that obey an identity of their own, as X^2 = X, and those of them that are multiplied as maps.
_MAP = r"project(?:ion|or)|reflection|rotation|permutation|involution|(?:markov|transition) kernel"
_SPECIAL = (
    rf"(?:{_MAP}|bernoulli|indicator|rademacher|sign|spin|bit|binary|boolean|idempotent|nilpotent"
    r"|orthogonal|orthonormal|unitary|root of unity)s?\b"
)
#: The words that say what a letter is, as far as the end of their noun phrase.
_COPULA = re.compile(
    r" (?:be|is|are|denotes?) ((?:(?!(?:of|in|on|to|for|with|by|that|which|what|when)\b)[\w.-]+ ?){1,6})"
)
_APPOSITION = re.compile(rf"\b{_SPECIAL}(?: (?:random|variables?|matri\w+|vectors?))* $", re.IGNORECASE)


@dataclass(frozen=True)
class Usage:
    other_norm: bool = False  # an unmarked norm need not be Euclidean
    own_constants: frozenset[str] = frozenset()  # e or pi, where this argument gives it another meaning
    dependence: tuple[
        tuple[str, frozenset[str]], ...
    ] = ()  # a letter, and those that it is said to vary with
    special: frozenset[str] = frozenset()  # letters with an identity of their own, which no witness knows
    maps: frozenset[str] = frozenset()  # the capitals among them that are projections and the like

    def in_another_argument(self) -> Usage:
        return Usage(self.other_norm, special=self.special, maps=self.maps)

    def naming(self, letters: set[str], before: str, after: str) -> Usage:
        """With what the words before and after these letters call them, until they are called otherwise."""
        said = _COPULA.match(after)
        words = said[1] if said else ""
        if found := _APPOSITION.search(before[-60:]):
            words += f" {found[0]}"
        if re.search(rf"\b{_SPECIAL}", words, re.IGNORECASE):
            is_map = re.search(_MAP, words, re.IGNORECASE)
            capitals = {name for name in letters if is_map and name[:1].isupper()}
            return replace(self, special=self.special | letters, maps=self.maps | capitals)
        if after.startswith(" be "):
            return replace(self, special=self.special - letters, maps=self.maps - letters)
        return self

    def after(self, sentence: Sentence, nodes: Sequence[Node | None]) -> Usage:
        """`nodes` are the trees of the sentence's formulas."""
        usage = self
        spelled = sentence.spelled()
        if _EUCLIDEAN.search(spelled):
            usage = replace(usage, other_norm=False)
        elif _ANY_NORM.search(spelled) or _NAMED_NORM.search(spelled):
            usage = replace(usage, other_norm=True)
        for position, (mention, node) in enumerate(zip(sentence.mentions, nodes, strict=True)):
            after = sentence.after(mention)
            if name := _renamed_constant(node, after):
                usage = replace(usage, own_constants=usage.own_constants | {name})
            if isinstance(node, Var) and _DEPENDS.match(after) and (other := nodes[position + 1]):
                pair = (node.name, frozenset(free_variables(other)))
                usage = replace(usage, dependence=(*usage.dependence, pair))
        return usage


def _renamed_constant(node: Node | None, after: str) -> str:
    """As in "let e be the error", or `pi = p q - c`."""
    if isinstance(node, Compare) and node.op == "=" and free_variables(node.right):
        node = node.left
    elif not re.match(r" (?:be|denotes?)\b(?!.*(?:base|Euler|natural))", after):
        return ""
    return node.name if isinstance(node, Const | Var) and node.name in ("e", "pi") else ""
