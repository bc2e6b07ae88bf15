r"""Statements and proofs that have no environment: `{\bf Lemma 4.}`, `\emph{Proof.}`, "Proof of Lemma 2".

Emphasised words are a heading only at the start of a sentence, and only if they are a heading and no more.
A statement runs to the end of its paragraph, and a proof to its square or the next heading.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from lemmacheck.tex.outline import Reference, Words
from lemmacheck.tex.parts import Item, Part, RawMaths, flat, plain

KINDS = (
    "Theorem|Lemma|Proposition|Corollary|Claim|Fact|Conjecture|Observation|Definition|Assumption|Remark|"
    "Example|Exercise|Property|Hypothesis|Condition"
)
NUMBER = r"(?:[A-Z]\.?)?\d+(?:\.\d+)*[a-z']?|[A-Z](?![\w])|[IVX]+\b(?:\.\d+)?"
_STATEMENT = re.compile(rf"((?i:{KINDS})) ?({NUMBER})?[ .:]*(?:[(\[](.*)[)\]])?[ .:]*")
_PROOF = re.compile(
    r"((sketch|outline|idea|end) of (the )?|(alternative|second|another|first|formal) )?proof"
    r"( sketch| outline| idea)?( ?[(\[].*| (of|for) .*)?[ .:]*",
    re.I,
)


def restructure(items: list[Item], inside: str = "text") -> list[Item]:
    """With emphasis dissolved, and with what hand-made headings govern as parts."""
    items = list(_with_headings(items, inside))
    present = {id(item) for item in items}
    result: list[Item] = []
    part: Part | None = None
    for index, item in enumerate(items):
        is_heading = isinstance(item, Part) and item.kind in ("statement", "proof") and not item.last
        if part and _ends(part, items, index, is_heading, id(part.end) in present):
            part = None
        if part:
            part.body.append(item)
            part.last = max(part.last, _last(item))
        else:
            result.append(item)
            if is_heading and isinstance(item, Part):
                part, item.last = item, item.first
    return result


def _last(item: Item) -> int:
    return max(item.first, item.last) if isinstance(item, Part | RawMaths) else 0


def _ends(part: Part, items: list[Item], index: int, is_heading: bool, has_end: bool) -> bool:
    item = items[index]
    if not isinstance(item, Part):
        return False
    if item is part.end or is_heading or (item.kind == "qed" and not has_end):
        part.last = max(part.last, item.last if item is part.end else 0)
        return True
    if has_end:
        return False
    if item.kind == "heading":
        return item.level < 4 or part.kind == "statement"
    if item.kind == "paragraph" and part.kind == "statement":
        said = plain(part.body[-3:])
        following = next((each for each in items[index + 1 : index + 5] if _prints(each)), None)
        goes_on = isinstance(following, RawMaths) and bool(following.environment)
        goes_on = goes_on or (isinstance(following, Part) and following.kind == "list")
        return bool(said.strip(".: ")) and not goes_on and not said.endswith((":", ","))
    return item.kind in ("statement", "proof")


def _prints(item: Item) -> bool:
    if isinstance(item, Part):
        return item.kind not in ("paragraph", "end")
    return not isinstance(item, Words) or bool(item.text.strip())


def _with_headings(items: list[Item], inside: str) -> Iterator[Item]:
    starts = True
    is_first = inside in ("statement", "proof")  # it is the environment's own heading
    for index, item in enumerate(items):
        if not isinstance(item, Part):
            yield item
            if _prints(item):
                text = plain([item]).rstrip("$ ")
                starts = text.endswith((".", "!", "?")) or (
                    isinstance(item, RawMaths) and bool(item.environment)
                )
                is_first = False
            continue
        heading = None
        if item.kind == "emphasis" and starts and not is_first:
            heading = _heading(item, item.body, items[index + 1 : index + 2])
        elif item.kind == "heading" and item.level >= 4:
            heading = _heading(item, item.title, [])
        elif item.kind == "item" and inside != "list":
            item.end = next((each.end for each in item.title if isinstance(each, Part)), None)
            heading = _heading(item, item.title, [])
        if heading and inside not in ("float", "table", "algorithm", "footnote"):
            yield heading
        elif item.kind == "emphasis":
            yield from _with_headings(item.body, "float" if not starts or is_first else inside)
            starts = plain(item.body[-1:]).endswith(".")
        else:
            item.body = restructure(item.body, item.kind)
            item.last = item.last or item.first
            yield item
            starts = starts or item.kind != "footnote"


def _heading(part: Part, title: list[Item], following: list[Item]) -> Part | None:
    text = plain(title) if len(title) < 20 else ""
    if len(text) > 200:
        return None
    after = plain(following)
    runs_on = after[:1].islower() or after[:1] in (",", ";")
    is_closed = text.endswith((".", ":")) or after[:1] in (".", ":")
    if _PROOF.fullmatch(text) and (is_closed or not runs_on or after.startswith("of ")):
        return Part("proof", part.first, title=list(flat(title)), end=part.end)
    found = _STATEMENT.fullmatch(text)
    if not found or (runs_on and not is_closed) or not (found[2] or is_closed):
        return None
    cited = [item for item in flat(title) if isinstance(item, Reference) and item.text == found[2]]
    number: list[Item] = [cited[0] if cited else Words(found[2] or "")]
    name: list[Item] = [Words(found[1].capitalize())]
    return Part(
        "statement", part.first, name=name, number=number, title=[Words(found[3] or "")], end=part.end
    )
