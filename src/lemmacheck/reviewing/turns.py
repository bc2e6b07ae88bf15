"""The words with which an argument takes a turn: a new case, the converse, a contradiction, an aside."""

import re


def _opening(words: str) -> re.Pattern[str]:
    return re.compile(rf"\W*(?:(?:and|but|now|next|finally|so|thus),? )?(?:{words})(?!\w)", re.IGNORECASE)


#: A case whose supposition may be left unsaid.
OTHER_CASE = _opening(
    r"case|otherwise|else|on the complement|(?:in|for|consider) the (?:\w+ ){0,2}case|failing th(?:is|at)"
    r"|(?:if|when|suppose|assume) (?:not|(?:this|that|it|the) [^#,]{0,30}?\b(?:not|fails?|false|reversed))"
)
_LABEL = r"\((?:[ivx]+|[a-h1-9])\)"
#: An item of a list that is set in the running text, unless it is only cited; and one that is not the first.
ITEM = re.compile(
    rf"(?P<cited>\b(?:[Bb]y|[Ff]rom|[Ii]n|[Uu]sing|of|with|to|see|equation|inequality) )?(?<![\w@#&]){_LABEL}"
)
LATER_ITEM = _opening(r"(?:(?:for|part|to \w+) ){0,2}\(?(?:ii+|iv|vi*|[b-h2-9])\)")
NEW_CASE = _opening(
    r"(?:step|part) (?:[2-9]|ii+|iv)|on the other hand,? (?:if|when|suppose|assume)"
    r"|(?:(?:in|for|consider) )?(?:the )?(?:inducti(?:ve|on)|base) (?:step|case)"
    r"|(?:suppose|assume) (?:now|next|instead|finally)"
)
#: An arrow that stands alone has become a word: "( implies )".
OTHER_DIRECTION = re.compile(
    r"\W*(?:implies|(?:[Oo]nly )?[Ii]f)\s*[):”\"']"
    r"|.{0,40}\b(?:[Cc]onverse(?:ly)?|(?:other|reverse|opposite|backward) (?:direction|implication))\b"
)
#: "(b) implies (a)", with the formulas spelled out.
IMPLICATION = re.compile(
    rf".{{0,30}}{_LABEL}\s*(?:implies|\\(?:implies|(?:Long)?(?:[Rr]ight|[Ll]eft)arrow))\s*\(\w+\)"
)
ENDS_CASE = re.compile(
    r"contradict|absurd|impossible|violat|can(?:not|['’]t) (?:happen|hold|occur|be the case)|not possible"
    r"|rule[sd] (?:\w+ )?out|is excluded|is false|not the case|contrary to"
    r"|(?:either|both|all|each|any|every|two|three) (?:of the )?cases?\b"
    r"|(?:remove|drop|lift|relax) th\w+ (?:\w+ )?(?:assumption|restriction|hypothesis)"
    r"|(?:prove|complete|conclude|finishe|establishe)s the|by induction|in general|general case",
    re.IGNORECASE,
)
#: It leaves a value that was tried, as the base of an induction is.
MOVES_ON = re.compile(r"^\W*(?:now|next|suppose|assume)\b|induct|general", re.IGNORECASE)
#: Such a sentence is itself outside the case.
ALL_CASES = _opening(r"(?:in )?(?:either|both|all|each|any|every) (?:of the )?(?:\w+ )?cases?|in general")
GOES_ON = _opening(r"then|in (?:this|that|which) case|in particular")
JUSTIFIES = _opening(
    r"indeed|in fact|to (?:see|prove|show|verify|check) (?:this|that|it|why)|this (?:is because|follows)"
)
#: What is said in such a sentence holds for the rest of the paper.
STANDING = re.compile(
    r"\b(?:throughout|henceforth|from now on|in the sequel|in what follows|standing|always assume)\b",
    re.IGNORECASE,
)
#: What such a sentence seems to claim is no fact.
UNASSERTED = re.compile(
    r"\b(?:up to|roughly|heuristically|informally|ideally|typically|modulo|would|no longer|prior work)\b"
    r"|^\W*(?:no|were|had)\b|\b(?:following|below) (?:\w+ )?events\b",
    re.IGNORECASE,
)
EXAMPLE = re.compile(r"\b(?:as an|for) (?:example|instance|illustration)\b", re.IGNORECASE)
#: A formula of such a sentence is not meant exactly, or not of real numbers, or not as true.
LOOSE = re.compile(
    r"contradict|absurd|impossible|nonsense|false|wrong|incorrect|fallac|approximat|roughly|up to|ignor"
    r"|heuristic|informal|convention|abuse|modul[oe]|(?:\b|\\[bp])mod\b|asymptotic|large enough|sufficiently"
    r"|small enough|would|essentially|erroneous|mistake|tempting|anti-?commut|fixed points?|characteristic"
    r"|\\mathbb\s*\{?[ZF]\}?\s*_|\bd\s*\(\s*[a-z]\s*[a-z]\s*\)",
    re.IGNORECASE,
)
