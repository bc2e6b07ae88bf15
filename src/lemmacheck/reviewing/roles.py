"""What a sentence does with each of its formulas: claim it, assume it, define by it, or only speak of it.

The last cue before a formula decides, as it does for a reader. A formula that is wrongly taken for a claim
can raise a false alarm or become a false fact, while one that is wrongly taken as given is merely not
checked. So a doubtful cue makes a formula given.
"""

import re
from collections.abc import Callable
from enum import Enum

from lemmacheck.reviewing.sentences import Mention, Sentence


class Role(Enum):
    """The value is the reason that a review gives for not checking such a formula."""

    CLAIM = ""
    INTRODUCED = "a definition or a hypothesis"
    EXPLAINED = "a definition or a side condition"
    SUPPOSED = "a supposition"
    CONDITION = "a condition"
    RANGE = "the range of a variable"
    EXISTS = "a property of something that is said to exist"
    GOAL = "a goal"
    MENTIONED = "spoken of, not claimed"


_SHOW = r"(?:show|prove|verify|check|establish|argue|ensure|guarantee|demonstrate|derive)"
_CUES = {
    "goal": rf"""
        (?:want|wish|need|needs|like|going|aim|have|has|remains?|suffices?|sufficient|enough|is|left|try
            |us|order|able|how|hope)\ (?:only\ |just\ |now\ |then\ )?(?:for\ us\ )?to\ (?:\w+\ )?{_SHOW}
        | (?:will|shall|must|now|next|first|then|let\ us|let['’]s|we['’]ll)\ (?:\w+\ ){{0,2}}?{_SHOW}
        | we\ {_SHOW} | ^\W*(?:now,?\ |next,?\ |finally,?\ )?to\ (?:{_SHOW}|see) | ^\W*(?:show|prove|verify)
        | (?:by|of|to|for)\ (?:show|prov)ing
        | we\ (?:\w+\ )?(?:claim|want|need|require|conjecture|expect|hope)
        | (?:our|the)\ (?:goal|aim|claim)\ is | suffices | amounts\ to | reduces\ to | boils\ down
        | if\ and\ only\ if | iff | (?<!which\ )(?<!this\ )is\ equivalent | are\ equivalent
        | ^\W*(?:step|part)\ \w+\W*(?=\#\W*$)
        | (?:the|this|our)\ (?:lemma|theorem|proposition|corollary|statement)\ (?:asserts|claims|states|says)
        | (?:would|should|could|might|may)\ (?:\w+\ )?(?:have|be|get|give|hold|imply)
        | (?:could|might|may)\ (?:hope|expect|think|guess|happen) | one\ of\ the\ following""",
    "same": r"equivalent(?:ly)? | that\ is | i\.e\. | in\ other\ words | namely | which\ means",
    "mentioned": r"""
        (?:probability|event|chance|case|possibility)\ (?:that|of|where) | whether | solutions?\ (?:of|to)
        | solv(?:e|es|ing) | the\ (?:\w+\ )?(?:equation|condition|constraints?|event|problem|system)(?=\W*\#)
        | subject\ to | s\.t\. | cannot | never | not(?!\ (?:hard|difficult|only)) | n['’]t | no\ longer
        | false | fails? | violat\w+ | contradict\w* | instead\ of | rather\ than | of\ the\ form | either
        | conjectur\w+ | erroneous\w* | mistake\w* | tempting
        | number\ of | set\ of | unless | until | except""",
    "exists": r"there\ (?:\w+\ )?(?:exists?|is|are) | for\ some | (?:can|may|we)\ find | existence",
    "claim": r"""
        then | hence | thus | therefore | consequently | since | because | whence
        | so(?!\ (?:that|large|small)) | (?<=,\ )so\ that
        | (?:we|one)\ (?:(?!\w*not|never)\w+\ ){0,2}?(?:have|has|gets?|obtains?|sees?|finds?|know|conclude
            |deduce|arrive|reach|bound|estimate|compute|use[ds]?|rewrite)
        | follows? | impl(?:y|ies|ying) | gives? | giving | yields? | yielding | leads? | becomes | shows
        | not(?:e|ing|ice|icing) | observ(?:e|ing) | recall(?:ing)? | it\ holds | (?:the|this)\ fact
        | using | due\ to | (?:can|may)\ (?:\w+\ )?(?:be\ )?(?:re)?writ\w+
        | bounded\ (?:\w+\ ){0,2}by | at\ most | at\ least""",
    "supposed": r"""
        suppos(?:e|ing) | assum(?:e|ed|ing) | ^\W*(?:base\ )?case | ^\W*(?:induction\ )?bas(?:is|e)(?=\W*\#)
        | (?:consider|in)\ the\ case | hypothesis\ that""",
    "introduced": r"""
        let(?!\ us|['’]s) | letting | defin(?:e|es|ed|ing) | denot(?:e|es|ed|ing)
        | (?<!the\ )(?<!a\ )set(?:ting)? | put(?:ting)? | writ(?:e|ing)
        | tak(?:e|ing)(?!\ (?:the\ |an?\ )?(?:expect|log|limit|sup|inf|max|min|deriv|grad|sum|square|norm))
        | choos(?:e|ing) | chosen | choice | pick(?:ing)?
        | fix(?:ing)? | consider(?:ing)? | introduc(?:e|ing) | select(?:ing)? | substitut(?:e|ing|ion)
        | plug(?:ging)? | call(?:ed)? | construct | change\ of\ variables? | initiali[sz]\w+""",
    "condition": r"""
        if | when(?:ever)? | provided | as\ long\ as | as\ soon\ as | once | in\ case | the\ case
        | conditioned | given(?!\ by) | under | on\ the\ event | (?:at|as|on|in|over|from|to)(?=\ \#)""",
    "such": r"""
        such\ that | so\ (?:that|large|small) | satisf(?:ying|ies|y) | for\ which
        | with(?!\ (?:\w+\ )?prob) | (?:guarantees|achieves)(?=\ +\#)""",
    "range": r"""
        for\ (?:all|any|every|each)
        | for(?!\ (?:the\ moment|now|simplicity|contradiction|the\ sake))(?=\ (?:[\w-]+\ ){0,3}[\#@])
        | (?:any|every|each|all)(?=\ [\#@])""",
    "explained": r"where | here",
}
_CUE = re.compile(
    "|".join(rf"(?P<{name}>(?<![a-z])(?:{words})(?![a-z]))" for name, words in _CUES.items())
    + "|(?P<mark>[#@])",
    re.IGNORECASE | re.VERBOSE,
)
_BY_CUE = {
    "claim": Role.CLAIM,
    "goal": Role.GOAL,
    "mentioned": Role.MENTIONED,
    "exists": Role.EXISTS,
    "supposed": Role.SUPPOSED,
    "introduced": Role.INTRODUCED,
    "condition": Role.CONDITION,
    "range": Role.RANGE,
    "explained": Role.EXPLAINED,
}
_VERBS = ("satisfies", "guarantees", "achieves")
_SUBORDINATE = (Role.CONDITION, Role.RANGE, Role.EXPLAINED, Role.MENTIONED)
_ALTERNATIVE_BEFORE = re.compile(r"#\W*\b(?:or(?: else)?|resp\.?)\W*$")
_ALTERNATIVE_AFTER = re.compile(r"\W*(?:or(?: else)?|resp\.?)\W*[#@]")
_ONE_SIDE = re.compile(r"\W*(?:if and only if|iff|is equivalent to|does not|is not|is false|fails|cannot)\b")
_PREMISE = re.compile(r"\W*(?:would )?(?:impl(?:ies|y)|ensures|guarantees|gives|yields|means)\b")
_NOUN = re.compile(
    r"\b(?:[Aa]n?|[Tt]he|any|some|of) (?:[\w-]+ ){0,2}"
    r"(?!(?:that|and|or|is|\w+ly|gives|\w*equality|bound|fact|identity|estimate"
    r"|because|since|then|hence|thus|so|implies|yields|have|get) )[a-z-]+ $"
)
_OBJECT = re.compile(
    r"\b(?:of|in|on|to|at|from|by|with|over|between|than|under|after|into) "
    r"(?:the (?:[\w-]+ ){0,2})?(?:@ and )?$"
)
_TERMINOLOGY = re.compile(
    r"#[^#.;]{0,30}\b(?:is|are) (?:called|said to|termed)|\b[Ww]e (?:will |shall )?say\b"
)
_ANY_SUCH_THING = re.compile(r"\b[Aa]n? (?:[\w-]+ ){1,3}(?:@ )?(?:where|with)\s+$")
_NO_SUCH_THING = re.compile(
    r"\b[Tt]here (?:(?:\w+ )?(?:exists?|is|are|be) no|(?:do|does|can) ?not (?:exist|be))\b[^,;]*$"
)
_DEFINITE = re.compile(r"\b[Ff]or (?:the|this|that) (?:[\w-]+ ){0,3}$")
_EXISTS_AFTER = re.compile(r"[^#]*\bfor some\b")


def roles(
    sentence: Sentence,
    restricts: Callable[[Mention], bool],
    start: Role = Role.CLAIM,
    after_goal: bool = False,
) -> tuple[list[Role], Role]:
    """The role of each formula, and the role in force at the end, which the items of a list inherit.

    `restricts` tells a formula that only says where a variable lies. `after_goal` is set if the formula
    before this sentence was a goal, which a restatement is then too.
    """
    reader = _Reader(start, after_goal)
    mentions = iter(sentence.mentions)
    found = []
    for cue in _CUE.finditer(sentence.text):
        if cue.lastgroup == "mark":
            mention = next(mentions)
            reader.last = reader.role(sentence, mention, restricts(mention))
            found.append(reader.last)
        else:
            reader.hear(str(cue.lastgroup), cue)
    return found, reader.current


class _Reader:
    def __init__(self, start: Role, after_goal: bool) -> None:
        self.current = start
        self.main = start  # the role of the main clause, to which a subordinate clause returns
        self.governing = start if start in (Role.GOAL, Role.EXISTS, Role.SUPPOSED) else None
        self.after_goal = after_goal
        self.last: Role | None = None  # of the formula before, if no cue has come since
        self.since = 0  # where the last cue or formula ended
        self.filled = False  # whether the present clause has had a formula
        self.participle = (
            False  # whether it began as "taking ..." does, so that the main clause is yet to come
        )

    def hear(self, name: str, cue: re.Match[str]) -> None:
        if name == "same":
            role = Role.GOAL if self.after_goal or self.main is Role.GOAL else self.main
        elif name == "such":
            role = Role.CLAIM if self._is_the_main_verb(cue) else self._qualifying(cue[0].lower())
        else:
            role = _BY_CUE[name]
        if role is Role.CLAIM and self.governing:
            concludes = cue[0].lower() in ("then", "hence", "thus", "therefore", "since", "because", "so")
            if concludes and self.governing is not Role.GOAL:
                self.governing = None
            role = self.governing or role
        if role in (Role.GOAL, Role.EXISTS) or (
            role is Role.SUPPOSED and cue[0].lower() in ("suppose", "assume")
        ):
            self.governing = Role.GOAL if self.governing is Role.GOAL else role
        if role not in _SUBORDINATE:
            self.main = role
        elif (
            role is Role.RANGE
            and self.current is Role.CONDITION
            and cue.start() - self.since < 3
            and not self.filled
        ):
            self.main = Role.CONDITION  # "if for all x, ..."
        self.current, self.filled, self.since, self.last = role, False, cue.end(), None
        self.participle = cue[0].lower().endswith(("ing", "with")) and self.governing is None

    def _is_the_main_verb(self, cue: re.Match[str]) -> bool:
        """As in "then the algorithm defined by (3) satisfies ..."."""
        if cue[0] not in _VERBS or self.current not in (Role.INTRODUCED, Role.EXPLAINED):
            return False
        before = cue.string[: cue.start()]
        return bool(re.match(r"\W*Then\b", before)) and not re.search(
            r"\b(?:that|which|and|where @) $", before
        )

    def _qualifying(self, words: str) -> Role:
        """ "Such that" belongs to the clause that brought in its subject."""
        if words in _VERBS and self.current in _SUBORDINATE and self.filled:
            return self.main
        if self.current is not Role.CLAIM:
            return self.current
        if self.last is Role.RANGE and words not in _VERBS:
            return Role.CONDITION  # "a pair p, q in A with ..."
        if words in (*_VERBS, "satisfy", "so that"):
            return Role.CLAIM
        return Role.EXPLAINED if words == "with" else Role.CONDITION

    def role(self, sentence: Sentence, mention: Mention, restricts: bool) -> Role:
        between = sentence.text[self.since : mention.at]
        if self._clause_has_ended(between, mention, restricts):
            self.current = self.main if self.current in _SUBORDINATE else self.governing or Role.CLAIM
        self.since, self.filled = mention.at + 1, True
        role, after = self.current, sentence.after(mention)
        if _ALTERNATIVE_BEFORE.search(sentence.before(mention)[-30:]) or _ALTERNATIVE_AFTER.match(after):
            return Role.MENTIONED
        if _is_an_end_of_a_range(sentence, mention):
            return Role.MENTIONED
        if (
            _TERMINOLOGY.search(sentence.text)
            and mention.formula.links
            and not _may_define(sentence, mention)
        ):
            return Role.MENTIONED
        if role in (Role.EXISTS, Role.EXPLAINED) and _NO_SUCH_THING.search(sentence.before(mention)):
            return Role.MENTIONED
        if role is Role.RANGE and _DEFINITE.search(sentence.before(mention)):
            return Role.CONDITION if mention.formula.links else Role.EXPLAINED  # "for the best arm i"
        if role is Role.CLAIM and _ONE_SIDE.match(after):
            return Role.GOAL
        if (
            role is Role.CLAIM
            and _PREMISE.match(after)
            and not re.search("[#@]|since", sentence.before(mention))
        ):
            return Role.CONDITION
        if role is Role.CLAIM and _EXISTS_AFTER.match(after):
            return Role.EXISTS
        if (
            role is Role.CLAIM
            and restricts
            and not mention.display
            and names_a_thing(sentence.before(mention))
        ):
            return Role.RANGE
        if self.governing is Role.GOAL and role in (Role.INTRODUCED, Role.EXISTS, Role.SUPPOSED):
            return Role.CONDITION
        return role

    def _clause_has_ended(self, between: str, mention: Mention, restricts: bool) -> bool:
        """As it has at the second formula of "for x > 0, log x < x", and not in "for x > 0, y > 0"."""
        if self.current in (Role.CLAIM, Role.GOAL, Role.EXISTS) or not mention.formula.links:
            return False
        if restricts or re.search(r"\band\W*$", between):
            return False
        if self.current in (Role.CONDITION, Role.RANGE):
            paused = bool(re.search(r"[,:;]", between))
            return (self.filled and (mention.display or paused)) or (paused and len(between) > 12)
        if self.current is Role.MENTIONED:
            return mention.display and (self.filled or len(between) > 40)
        return self.participle and mention.display and between.rstrip().endswith((",", ":"))


def _may_define(sentence: Sentence, mention: Mention) -> bool:
    """As "L = D - A is called ..." does, and "a point where f(c) = 0 is called ..." does not."""
    if _ANY_SUCH_THING.search(sentence.before(mention)):
        return False
    return mention.formula.links[0].relation in ("=", ":=", "=:")


def _is_an_end_of_a_range(sentence: Sentence, mention: Mention) -> bool:
    """As both formulas of "from t = 1 to t = T" are."""
    if mention.display or [link.relation for link in mention.formula.links] != ["="]:
        return False
    is_first = re.match(r"\s*(?:up )?(?:to|through)\s*[#@]", sentence.after(mention))
    return bool(is_first or re.search(r"#\s*(?:up )?(?:to|through)\s*$", sentence.before(mention)))


def is_only_used(sentence: Sentence, mention: Mention) -> bool:
    """As f and t are in "let m be the minimum of f after t steps", which brings in m alone."""
    before, after = sentence.before(mention)[-60:], sentence.after(mention)
    if re.search(r"denoted?(?: it)? by $|existence of (?:[\w-]+ ){0,3}$", before) or re.match(
        r" (?:be|denote)", after
    ):
        return False
    return bool(_OBJECT.search(before) or re.match(r"[-–]\w", after))


def names_a_thing(before: str) -> bool:
    """As "the point x in A" does: the formula stands beside a noun, and is no clause."""
    return bool(_NOUN.search(before[-40:]))
