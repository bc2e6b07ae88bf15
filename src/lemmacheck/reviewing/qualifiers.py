"""Words that make a sentence's claims hold only somewhere: on an event, or for some values of a letter.

We cannot turn such words into a formula. So the claim stays a fact for the steps that go on in the same
setting, each of which says that it assumes so, and is never taken under an expectation or for all values.
"""

import re
from dataclasses import dataclass

from lemmacheck.reviewing.phrases import HARMLESS, words_of


@dataclass(frozen=True)
class Qualifier:
    """It `combines` if two claims that are qualified in this way also hold together."""

    words: str
    of_chance: bool
    combines: bool


_LIKELY = r"""
    with\ (?:\w+\ )?probability(?!\ one\b) | w\.\s?h\.\s?p | w\.\s?p\. | in\ expectation | on\ average
    | in\ (?:probability|distribution|law)\b"""
_ON_AN_EVENT = r"""
    \b(?:on|under)\ (?:the|this|that|its)\ (?:\w+\ )?(?:event|complement|null|alternative|measure|law)
    | ^\W*(?:on|under)\ [@\#] | condition(?:ed|ally|ing)\ on"""
_FOR_MOST = r"""
    almost\ (?:every|all)\b | \ba\.\s?e\. | (?:large|small|big)\ enough | sufficiently\ (?:large|small|close)
    | eventually | all\ but | for\ (?:all\ )?(?:large|small)\ [@\#]"""
_FOR_SOME = r"""
    infinitely\ (?:many|often)
    | \bfor\ (?:\w+\ )?(?:even|odd|prime|most|such|these|those|other|remaining)\ [@\#]
    | @\ (?:is\ )?(?:even|odd)\b | \b(?:in|at)\ the\ (?:last|first|final)\ (?:round|iteration|epoch|time)
    | \bunless\b | \bexcept\b"""
_RANGE = re.compile(
    r"\b[Ff]or (?:all|any|every|each) (?P<before>(?:[\w-]+ ){0,4})[@#](?P<after> (?:in|of|on|from) the \w+)?"
)
#: A condition with no relation in it. "If we sum" is an instruction, and "if this holds" goes on.
_IN_WORDS = re.compile(
    r"^\W*(?:\w+,? )?(?P<all>[Ii]f (?!we\b|one\b|you\b|th(?:is|at)\b)[^#,]+?)(?:,| then\b)"
)
_KINDS = [
    (re.compile(pattern, re.IGNORECASE | re.VERBOSE), of_chance, combines)
    for pattern, of_chance, combines in [
        (_ON_AN_EVENT, True, False),
        (_FOR_SOME, False, False),
        (_LIKELY, True, True),
        (_FOR_MOST, False, True),
    ]
]


def range_in_words(sentence: str) -> str:
    """Words that may narrow a "for all", as those of "for every suboptimal arm i" do."""
    for found in _RANGE.finditer(sentence):
        if found["after"] or not HARMLESS.issuperset(words_of(found["before"])):
            return re.sub("[@#]", "...", found[0].lower())
    return ""


def qualifier_of(sentence: str) -> Qualifier | None:
    for pattern, of_chance, combines in _KINDS:
        if found := pattern.search(sentence):
            return Qualifier(re.sub("[@#]", "...", found[0].strip(" ,;:(").lower()), of_chance, combines)
    found = _IN_WORDS.match(sentence)
    if found and not HARMLESS.issuperset(words_of(found["all"])):
        return Qualifier(found["all"].lower().replace("@", "..."), of_chance=True, combines=False)
    return None
