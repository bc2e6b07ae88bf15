"""Which statement a restatement repeats, and which a proof proves.

A proof belongs to the statement that its title or first words name, else to the one just before it, else to
the one that its section's title or the sentence before it names. A wrong guess would lend it hypotheses that
are not its own, so where none of these applies it belongs to none.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence

from lemmacheck.tex.handmade import KINDS, NUMBER
from lemmacheck.tex.outline import Reference, Words
from lemmacheck.tex.parts import Item, Part, RawMaths, flat, plain

_NOT_PROVED = re.compile(r"remark|definition|assumption|notation|note|hypothesis|condition|convention", re.I)
_NAME = re.compile(rf"([A-Z][A-Za-z]+|theorem|lemma|proposition|corollary|claim)\.? ?({NUMBER})")
_OPENS_WITH_NAME = re.compile(r"[ .:]*([(\[] ?(proof )?(of )?|(proof )?of )(the )?(\w+\.? ?)?$", re.I)
_ANNOUNCES = re.compile(r"\b(prove|proving|proof of)( the)?( \w+\.?)? ?$", re.I)
_AT_ONCE = re.compile(r"\b(now|ready|turn|finally|here is)\b", re.I)
_TOOLS = re.compile(r"\b(using|by|via|from|assuming|given|under|following)\b", re.I)
_SECTION = re.compile(r"\b(proof|proving)\b", re.I)
_AGAIN = re.compile(r"alternat|second|another|continu|formal|full|complet", re.I)
_ABBREVIATIONS = {
    "thm": "theorem",
    "th": "theorem",
    "lem": "lemma",
    "prop": "proposition",
    "cor": "corollary",
}


def statements_in(items: Sequence[Item]) -> Iterator[Part]:
    for item in items:
        if isinstance(item, Part):
            if item.kind == "statement":
                yield item
            yield from statements_in(item.body)


def kind_and_number(part: Part) -> tuple[str, str]:
    """An unnumbered environment may have a number in its name: "Theorem 3"."""
    name, number = plain(part.name).rstrip(".:"), plain(part.number)
    found = re.match(rf"(.*?\w) ({NUMBER})(?: \(.*\))?$", name)
    return (found[1], found[2]) if found and not number else (name, number)


class Index:
    def __init__(self, items: list[Item], owners: dict[str, Part]) -> None:
        self.owners = owners
        self.statements = list(statements_in(items))
        self.by_name: dict[tuple[str, str], Part] = {}
        self.originals: dict[Part, Part] = {}
        self.proves: dict[Part, Part] = {}
        self.proved: set[Part] = set()
        keys = {part.key: part for part in self.statements if part.key and not part.is_copy}
        for part in self.statements:
            original = keys.get(part.key) if part.is_copy else self._repeated(part)
            if original and original is not part:
                self.originals[part] = original
            elif not part.is_copy:
                kind, number = kind_and_number(part)
                self.by_name.setdefault((kind.lower(), number), part)
        self.originals = {
            part: first for part, first in self.originals.items() if first not in self.originals
        }
        self._attach(items)

    def original(self, part: Part) -> Part:
        return self.originals.get(part, part)

    def _repeated(self, part: Part) -> Part | None:
        kind, number = kind_and_number(part)
        title = plain(part.title)
        named = self._cited([*part.name, *part.number])
        if named and plain(named[0].number) == number:
            return named[0]
        if not number:
            rest = re.sub(rf"(?i:{re.escape(kind)}|restate\w*|of|again)|{NUMBER}|\W", "", title)
            named = self.named(part.title) or self.named([Words(f"{kind} {title}")])
            return named[0] if named and not rest and plain(named[0].name) == kind else None
        earlier = self.by_name.get((kind.lower(), number))
        if earlier is None:
            return None
        words, others = set(plain(part.body).split()), set(plain(earlier.body).split())
        return (
            earlier if "restate" in title.lower() or 2 * len(words & others) > len(words | others) else None
        )

    def _cited(self, items: Sequence[Item]) -> list[Part]:
        labels = (label for item in flat(items) if isinstance(item, Reference) for label in item.labels)
        return [self.owners[label] for label in labels if label in self.owners]

    def named(self, items: Sequence[Item]) -> list[Part]:
        """The statements that some words name, by a reference or else by a typed number."""
        if any(isinstance(item, Reference) and item.labels for item in flat(items)):
            return [self.original(part) for part in self._cited(items)]
        text = plain(item for item in flat(items) if not isinstance(item, RawMaths))
        names = (
            (_ABBREVIATIONS.get(kind.lower(), kind.lower()), number) for kind, number in _NAME.findall(text)
        )
        return [self.by_name[name] for name in names if name in self.by_name]

    def _attach(self, items: list[Item]) -> None:
        """Also makes a proof of a section that is called one and holds none."""
        last: Part | None = None
        titled: list[tuple[int, Part]] = []  # the open sections that are proofs, by level
        since = 0
        for index, item in enumerate(items):
            if not isinstance(item, Part):
                continue
            if item.kind == "statement" and not _NOT_PROVED.fullmatch(plain(item.name)):
                last, since = self.original(item), index + 1
            elif item.kind == "heading" and (item.level < 4 or self._section_proves(item)):
                titled = [each for each in titled if each[0] < item.level]
                last, since = (last if plain(item.title).lower().strip(".:") == "proof" else None), index + 1
                if statement := self._section_proves(item):
                    titled.append((item.level, statement))
            elif item.kind == "proof":
                section = titled[-1][1] if titled else None
                if statement := self._proved(item, items[max(since, index - 12) : index], last, section):
                    self.proves[item] = statement
                    self.proved.add(statement)
                since = index + 1
            self._attach(item.body)
        self._wrap_sections(items)

    def _section_proves(self, heading: Part) -> Part | None:
        named = self.named(_before_tools(heading.title)) if _SECTION.search(plain(heading.title)) else []
        is_part = re.search(r"\b(for|in|to) the proof|lemmas|used in", plain(heading.title), re.I)
        return named[0] if len(set(named)) == 1 and not is_part else None

    def _proved(
        self, proof: Part, before: list[Item], last: Part | None, section: Part | None
    ) -> Part | None:
        for words in (_before_tools(proof.title), _opening_name(proof.body)):
            if named := self.named(words):
                return named[0]
            cites = any(isinstance(item, Reference) and item.labels for item in flat(words))
            if cites or re.search(rf"(?:{KINDS}) (?:{NUMBER})", plain(words)):
                return None
        is_awaited = last is not None and last not in self.proved
        for lead, reference in reversed(list(itertools.pairwise(_last_sentence(before)))):
            text = lead.text[-90:] if isinstance(lead, Words) else ""
            announces = _ANNOUNCES.search(text) and (not is_awaited or _AT_ONCE.search(text))
            if announces and (named := self._cited([reference])):
                return self.original(named[0])
        if last and (last not in self.proved or not plain(before) or _AGAIN.search(plain(proof.title))):
            is_second = last in self.proved and section and section not in self.proved
            return section if is_second else last
        return section or (last if self._is_sketched(last) else None)

    def _is_sketched(self, statement: Part | None) -> bool:
        proofs = [proof for proof, proved in self.proves.items() if proved is statement]
        return bool(proofs) and all("sketch" in plain(proof.title).lower() for proof in proofs)

    def _wrap_sections(self, items: list[Item]) -> None:
        result: list[Item] = []
        index = 0
        while index < len(items):
            item = items[index]
            result.append(item)
            index += 1
            if not (isinstance(item, Part) and item.kind == "heading"):
                continue
            if (statement := self._section_proves(item)) is None:
                continue
            end = index
            while end < len(items) and not self._closes(item, items[end]):
                end += 1
            parts = [(at, each) for at in range(index, end) if isinstance(each := items[at], Part)]
            if any(self.proves.get(part) is statement for _, part in parts):
                continue
            start = next((at + 1 for at, part in parts if self.original(part) is statement), index)
            ends = (
                max(each.first, each.last) for each in items[start:end] if isinstance(each, Part | RawMaths)
            )
            if plain(items[start:end]):
                proof = Part("proof", item.first, max(ends, default=item.first), items[start:end])
                self.proves[proof] = statement
                result += [*items[index:start], proof]
                index = end
        items[:] = result

    def _closes(self, heading: Part, item: Item) -> bool:
        if not (isinstance(item, Part) and item.kind == "heading"):
            return False
        return item.level <= heading.level or bool(self._section_proves(item))


def _before_tools(title: list[Item]) -> list[Item]:
    """In "Proof, using Lemma 2", the lemma is not what is proved."""
    items: list[Item] = []
    for item in flat(title):
        if isinstance(item, Words) and (found := _TOOLS.search(item.text)):
            return [*items, Words(item.text[: found.start()])]
        items.append(item)
    return items


def _opening_name(body: list[Item]) -> list[Item]:
    """ "(of Lemma 3)" at the start of a proof."""
    items = list(flat(body[:4]))
    if items and isinstance(items[0], Words) and not items[0].text.strip():
        del items[0]
    for index, item in enumerate(items[:3]):
        if isinstance(item, Reference):
            return [item] if _OPENS_WITH_NAME.match(plain(items[:index]) + " ") else []
    text = plain(items[:2])[:60]
    found = _NAME.search(text)
    return [Words(found[0])] if found and _OPENS_WITH_NAME.match(text[: found.start()]) else []


def _last_sentence(items: list[Item]) -> list[Item]:
    sentence: list[Item] = []
    for item in reversed(list(flat(items))):
        sentence.insert(0, item)
        has_reference = any(isinstance(each, Reference) for each in sentence)
        if isinstance(item, Words) and re.search(r"\.\s+[A-Z]", item.text):
            break
        if isinstance(item, RawMaths) and item.environment and not has_reference:
            break
    return sentence
