"""The running text as sentences, in which each formula and reference is one mark.

"Since $x > 0$, (3) bounds $y$." becomes "Since #, & bounds @.", so that the words round a formula can be
matched by ordinary patterns.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from lemmacheck.tex.outline import (
    Aside,
    Block,
    Break,
    Formula,
    Maths,
    Piece,
    Proof,
    Reference,
    Statement,
    Words,
)

RELATION, TERM, REFERENCE = "#", "@", "&"

_ABBREVIATION = re.compile(
    r"(?:\b(?:[A-Za-z]\.)+[A-Za-z]|\b(?:[Ee]qn?s?|Thm|Lem|Prop|Cor|Def|Sec|Fig|Alg|Ch|resp|cf|al|vs|pp?))$"
)
_FULL_STOP = re.compile(r"[.?!][)\"”’]*(?=\s|$)")
_EXPLAINS = re.compile(
    r"\W*(?:Here|Above|In|For|To \w+)?\W*the (?:\w+ ){1,3}?(?:(?:in)?equalit(?:y|ies)|steps?|lines?)\b"
    r".*\b(?:follows?|holds?|use[sd]?|by|because|since|due|comes?|from)\b",
    re.IGNORECASE,
)
_CAPITAL = re.compile(r"\s*[A-Z][a-z]*\b")


@dataclass(frozen=True)
class Mention:
    """A formula, and the position of its mark in the sentence."""

    formula: Formula
    display: bool
    at: int


@dataclass
class Sentence:
    text: str = ""
    mentions: list[Mention] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)  # those that it refers to

    def before(self, mention: Mention) -> str:
        return self.text[: mention.at]

    def after(self, mention: Mention) -> str:
        return self.text[mention.at + 1 :]

    def spelled(self) -> str:
        """With its formulas written out."""
        text = self.text
        for mention in reversed(self.mentions):
            text = text[: mention.at] + mention.formula.latex + text[mention.at + 1 :]
        return text

    def join(self, reasons: "Sentence") -> None:
        """Take in a sentence such as "The first inequality holds since #", which belongs to this one."""
        self.text += "; since "
        self.mentions += [replace(mention, at=mention.at + len(self.text)) for mention in reasons.mentions]
        self.text += reasons.text
        self.labels += reasons.labels


Unit = Sentence | Break | Aside | Statement | Proof


def units(blocks: Sequence[Block]) -> list[Unit]:
    """The sentences of a passage, and the larger things between them. A footnote follows its sentence."""
    cutter = _Cutter()
    for block in blocks:
        cutter.add(block)
    cutter.end_sentence()
    return cutter.done


def remark(pieces: Sequence[Piece]) -> Sentence:
    """A side remark of a display, as one sentence."""
    sentence = Sentence()
    for piece in pieces:
        _append(sentence, piece, display=False)
    return sentence


def _append(sentence: Sentence, piece: Piece, display: bool) -> None:
    if isinstance(piece, Words):
        sentence.text += re.sub(r"\s+", " ", re.sub("[#@&]", " ", piece.text))
    elif isinstance(piece, Reference):
        sentence.text += REFERENCE
        sentence.labels += piece.labels
    else:
        sentence.mentions.append(Mention(piece, display, len(sentence.text)))
        sentence.text += RELATION if piece.links else TERM


class _Cutter:
    def __init__(self) -> None:
        self.done: list[Unit] = []
        self._sentence = Sentence()
        self._waiting: list[Unit] = []  # what interrupted the sentence
        self._after_display = False

    def add(self, block: Block) -> None:
        if isinstance(block, Words):
            self._words(block.text)
        elif isinstance(block, Reference):
            _append(self._sentence, block, display=False)
            self._after_display = False
        elif isinstance(block, Maths):
            self._maths(block)
        elif self._interrupts(block):
            self._waiting.append(block)
        else:
            self.end_sentence()
            self.done.append(block)

    def _interrupts(self, block: Block) -> bool:
        """Authors leave blank lines round a display in the middle of a sentence."""
        if not self._sentence.text.strip():
            return False
        if isinstance(block, Aside):
            return block.kind != "list"
        return isinstance(block, Break) and block.kind == "paragraph"

    def _maths(self, maths: Maths) -> None:
        if maths.display:
            self._waiting = [unit for unit in self._waiting if not isinstance(unit, Break)]
            self._sentence.text += " "
        for piece in maths.pieces:
            if isinstance(piece, Words):
                self._words(piece.text)
            else:
                _append(self._sentence, piece, maths.display)
        if maths.display:
            self._sentence.text += " "
        self._after_display = maths.display

    def _words(self, text: str) -> None:
        broken = any(isinstance(unit, Break) for unit in self._waiting)
        if (self._after_display or broken) and _CAPITAL.match(text):
            self.end_sentence()
        elif text.strip():
            self._waiting = [unit for unit in self._waiting if not isinstance(unit, Break)]
        if text.strip(" ,\n"):
            self._after_display = False
        start = 0
        for stop in _FULL_STOP.finditer(text):
            if not _ABBREVIATION.search(text[max(0, stop.start() - 12) : stop.start()]):
                _append(self._sentence, Words(text[start : stop.start()]), display=False)
                self.end_sentence()
                start = stop.end()
        _append(self._sentence, Words(text[start:]), display=False)

    def end_sentence(self) -> None:
        last = self.done[-1] if self.done else None
        displays = isinstance(last, Sentence) and any(mention.display for mention in last.mentions)
        explains = _EXPLAINS.match(self._sentence.text) and not any(
            m.display for m in self._sentence.mentions
        )
        if isinstance(last, Sentence) and displays and explains:
            last.join(self._sentence)
        elif self._sentence.text.strip(" ,;"):
            self.done.append(self._sentence)
        self.done += self._waiting
        self._sentence, self._waiting = Sentence(), []
