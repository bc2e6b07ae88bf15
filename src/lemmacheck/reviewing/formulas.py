"""The formulas of one paper as trees, read in the notation that the whole paper shows."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from lemmacheck.errors import InputError
from lemmacheck.formula.notation import Notation, Reading, glean, readings
from lemmacheck.formula.tree import Node, Prop, Var
from lemmacheck.reviewing import symbols
from lemmacheck.reviewing.sentences import Sentence, units
from lemmacheck.tex.outline import Aside, Block, Outline, Proof, Statement

_BARE_LOG = re.compile(r"\\log(?![a-zA-Z])(?!\s*_)")
_SYMBOL = r"(?:\\[a-z]+\s*\{\s*\\?\w+\s*\}|\\[a-zA-Z]+|[a-zA-Z])(?:\s*(?:'|[_^]\s*(?:\{[^{}]*\}|\\?\w+|\*)))*"
_LIST = re.compile(rf"{_SYMBOL}(?:\s*,\s*{_SYMBOL})+")
_BOUND_ON_A_LIST = re.compile(
    rf"(?P<bound>-?\s*[\d.]+)\s*(?P<sign><|\\leq?)\s*(?P<list>{_LIST.pattern})"
)  # of 0 < a, b < 1
#: Words that give a sign another meaning in the whole paper, that sign, and why it is then not read.
_OTHER_MEANINGS = [
    (
        r"\[[^\[\],]{1,8}\][^.\[]{0,30}(?:integ(?:er|ral) part|(?:greatest|largest) integer)"
        r"|integ(?:er|ral) part[^.\[]{0,20}by \[[^\[\],]{1,8}\]",
        r"(?<![A-Z}])(?<!\\sqrt)\[[^\[\],]*\]",
        "square brackets may mean the integer part in this paper",
    ),
    (r"\b[Cc]onvol", r"(?<![\^_{])(?:\*|\\ast\b)(?!\s*\})", "a star may mean a convolution in this paper"),
]
_RAISED = re.compile(r"(?P<base>\\?[a-zA-Z]+)\s*\^\s*\{?\s*[a-z]\s*\}?")
_NAMES_IT = re.compile(r" (?:be|denotes?|is|for) (?:the|its) (?!.{0,20}\b(?:power|product)\b)")
_COUNTS = re.compile(r"\b(?:iterat|step|round|epoch|stage|layer|derivative|composition|time\b)")
#: Other ways to read numbers.
_RESPELLINGS = [
    (r"(?<![\w.^_}])(\d+(?:\.\d+)?)e([-+]?\d+)", r"(\1 \\cdot 10^{\2})", "1e-3 is a power of ten"),
    (
        r"(?<![\w.^_}])(\d+)\s*(\\[td]?frac\s*(?:\{\d+\}|\d)\s*(?:\{\d+\}|\d))",
        r"(\1 + \2)",
        "it has a mixed number",
    ),
    (r"\\log(?=\s*[({]?\s*10)", r"\\log_{10}", "log is to base 10"),
]


@dataclass(frozen=True)
class Read:
    """The readings of a formula, the likeliest first, or the reason why it has none."""

    readings: tuple[Reading, ...] = ()
    problem: str = ""

    @property
    def node(self) -> Node | None:
        return self.readings[0].node if self.readings else None

    @property
    def prop(self) -> Prop | None:
        return self.node if isinstance(self.node, Prop) else None


class Formulas:
    def __init__(self, outline: Outline, declared: Iterable[Prop], log_base: str) -> None:
        sentences = list(all_sentences(outline.body))
        written = [mention.formula.latex for sentence in sentences for mention in sentence.mentions]
        self.log_base = log_base or next(filter(None, map(_stated_base, sentences)), "")
        base = int(self.log_base) if self.log_base.isdigit() else None
        self._notation: Notation = replace(glean(written, declared), log_base=base)
        named = dict(pair for sentence in sentences for pair in self._named_iterates(sentence))
        self._notation = replace(self._notation, iterates=self._notation.iterates.union(named))
        text = "\n".join(sentence.spelled() for sentence in sentences)
        self._unread = [(sign, why) for words, sign, why in _OTHER_MEANINGS if re.search(words, text)]
        for name, latex in named.items():
            called = rf"(?<![a-zA-Z]){re.escape(latex)}\s*\^[\s{{]*\d+[\s}}]*(?:\\left)?\("
            self._unread.append((called, f"a power of {name} may mean an iterate in this paper"))
        self._known: dict[str, Read] = {}

    def _named_iterates(self, sentence: Sentence) -> Iterator[tuple[str, str]]:
        """Each letter, with its LaTeX, that has an index above it: "let a^k be the step size at time k"."""
        for mention in sentence.mentions:
            raised, after = _RAISED.fullmatch(mention.formula.latex.strip()), sentence.after(mention)
            if raised and _NAMES_IT.match(after) and _COUNTS.search(after[:60]):
                with suppress(InputError):
                    base = readings(raised["base"], self._notation)[0].node
                    if isinstance(base, Var):
                        yield base.name, raised["base"]

    def read(self, latex: str) -> Read:
        for sign, why in self._unread:
            if re.search(sign, latex):
                return Read(problem=why)
        if latex not in self._known:
            try:
                self._known[latex] = Read(tuple(self._readings(latex)))
            except InputError as error:
                self._known[latex] = Read(problem=str(error).splitlines()[0])
            except Exception as error:  # a fault of ours on one formula must not cost the whole review
                self._known[latex] = Read(problem=f"lemmacheck failed on it ({type(error).__name__})")
        return self._known[latex]

    def _readings(self, latex: str) -> list[Reading]:
        if _LIST.fullmatch(latex):
            return readings(f"({latex})", self._notation)
        if bound := _BOUND_ON_A_LIST.fullmatch(latex):
            latex = f"{bound['list']} {bound['sign'].replace('<', '>').replace('l', 'g')} {bound['bound']}"
        found = list(self._with_logarithms(latex))
        for pattern, replacement, words in _RESPELLINGS:
            if (other := re.sub(pattern, replacement, latex)) != latex:
                found += [
                    replace(each, choices=(*each.choices, words)) for each in self._with_logarithms(other)[:1]
                ]
        return found

    def _with_logarithms(self, latex: str) -> list[Reading]:
        found = readings(latex, self._notation)
        if self.log_base or not _BARE_LOG.search(latex):
            return found
        binary = readings(latex, replace(self._notation, log_base=2))[0]
        natural = [replace(each, choices=(*each.choices, "log is the natural logarithm")) for each in found]
        return [*natural, replace(binary, choices=(*binary.choices, "log is to base 2"))]


def all_sentences(blocks: Iterable[Block]) -> Iterator[Sentence]:
    for unit in units(list(blocks)):
        if isinstance(unit, Sentence):
            yield unit
        elif isinstance(unit, Aside | Statement | Proof):
            yield from all_sentences(unit.body)


def _stated_base(sentence: Sentence) -> str:
    if "log" not in sentence.text and not any("log" in m.formula.latex for m in sentence.mentions):
        return ""
    return symbols.log_base(sentence.spelled())
