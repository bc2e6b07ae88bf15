"""The formulas of one paper as trees, read in the notation that the whole paper shows."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from lemmacheck.errors import InputError
from lemmacheck.formula.notation import Notation, Reading, glean, readings
from lemmacheck.formula.tree import Node, Prop
from lemmacheck.reviewing import symbols
from lemmacheck.reviewing.sentences import Sentence, units
from lemmacheck.tex.outline import Aside, Block, Outline, Proof, Statement

_BARE_LOG = re.compile(r"\\log(?![a-zA-Z])(?!\s*_)")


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
        self._known: dict[str, Read] = {}

    def read(self, latex: str) -> Read:
        if latex not in self._known:
            try:
                self._known[latex] = Read(tuple(self._readings(latex)))
            except InputError as error:
                self._known[latex] = Read(problem=str(error).splitlines()[0])
            except Exception as error:  # a fault of ours on one formula must not cost the whole review
                self._known[latex] = Read(problem=f"lemmacheck failed on it ({type(error).__name__})")
        return self._known[latex]

    def _readings(self, latex: str) -> list[Reading]:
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
    spelled = sentence.text
    for mention in reversed(sentence.mentions):
        spelled = spelled[: mention.at] + mention.formula.latex + spelled[mention.at + 1 :]
    return symbols.log_base(spelled)
