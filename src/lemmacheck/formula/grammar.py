"""The grammar: from tokens to a parse tree that shows brackets, relations and terms.

Within a term the factors are left in a row, because what a function or a sum takes from that row, and whether
the row is ambiguous, depends on spacing and on what the names mean. `expressions.py` settles that.
"""

from collections.abc import Collection
from functools import cache
from itertools import pairwise
from typing import Any

from lark import Lark, Tree, UnexpectedToken

from lemmacheck.formula.brackets import match_brackets, pair_bars
from lemmacheck.formula.differentials import mark_derivatives, mark_differentials
from lemmacheck.formula.names import FUNCTION_NAMES, VARIABLE_UNLESS_CALLED
from lemmacheck.formula.source import ENDS_OPERAND, STARTS_OPERAND, Gap, Source, Token

#: A node of the parse tree: a lark `Tree`, or a `Token`.
Syntax = Any

_GRAMMAR = """
start: list (FOR list)?
list: logic (COMMA logic)*
?logic: conjunction | conjunction (OR conjunction)+ -> disjunction
?conjunction: negation (AND negation)*
?negation: relation | NOT negation
?relation: sum | OTHERWISE
    | sum (RELATION sum)+ -> chain
    | sum IN (SET | SMOOTH | group) -> member
    | sum INFIX sum -> infix
?sum: SIGN* term (SIGN+ term)*
?term: factor (factor | TIMES SIGN* factor)*
?factor: primary (BANG | PRIME | script)*
script: (POWER | SUBSCRIPT) SIGN* primary
?primary: NUMBER | NAME | FUNCTION | BIG | D_BY | group
    | CALL group -> call
    | PAIR group group -> pair
    | INTEGRAL script* sum DIFFERENTIAL -> integral
    | CASES row (ROW row)* END_CASES -> cases
group: OPEN list CLOSE
row: sum AMPERSAND list

%declare AMPERSAND AND BANG BIG CALL CASES CLOSE COMMA D_BY DIFFERENTIAL END_CASES FOR FUNCTION
%declare IN INFIX INTEGRAL
%declare NAME NOT NUMBER OPEN OR OTHERWISE PAIR POWER PRIME RELATION ROW SET SIGN SMOOTH SUBSCRIPT TIMES
"""


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic")


def parse(
    source: Source, tokens: list[Token], declared: Collection[str], subscripted: Collection[str]
) -> Syntax:
    """The parse tree. `declared` names the functions of the paper and of the hypotheses."""
    tokens = _mark_functions(source, _without_layout(source, tokens), declared, subscripted)
    if not tokens:
        raise source.error(0, "the formula is empty")
    match_brackets(source, tokens)
    pair_bars(source, tokens)
    if source.latex:
        _check_arguments(source, tokens, match_brackets(source, tokens))
        tokens = mark_derivatives(source, tokens, match_brackets(source, tokens))
    if any(token.type == "INTEGRAL" for token in tokens):
        tokens = mark_differentials(source, tokens, match_brackets(source, tokens))
        integrals = [token for token in tokens if token.type == "INTEGRAL"]
        if len(integrals) > sum(token.type == "DIFFERENTIAL" for token in tokens):
            raise source.error(
                integrals[0], r"an integral must end with its differential, as in \int_0^1 x \, dx"
            )
    for before, token in pairwise(tokens):
        starts = token.type in STARTS_OPERAND or (
            token.gap == Gap.WIDE and (token.type, token.value) == ("SIGN", "-")
        )
        if token.gap >= Gap.LINE and before.type in ENDS_OPERAND and starts:
            raise source.error(token, "two formulas stand side by side; put `for`, `and` or * between them")
    parser: Any = _parser().parse_interactive("")
    previous = None
    for token in [*tokens, Token("$END", "", tokens[-1].end, tokens[-1].end)]:
        try:
            tree = parser.feed_token(token)
        except UnexpectedToken as error:
            raise source.error(token, _complaint(source, previous, token, error.expected)) from None
        previous = token
    return tree


def _complaint(source: Source, previous: Token | None, token: Token, expected: Collection[str]) -> str:
    if previous and previous.type in ("IN", "SET", "SMOOTH"):
        return "after `in` stands Z, N, R, an interval, a list such as {1, 2}, or C^2 (on all of R)"
    if token.type == "D":
        return r"a differential stands only at the end of an integral, or in \frac{d}{dx}"
    if token.type == "$END":
        return "the formula ends too early"
    return f"`{source.between(token, token)}` cannot stand here" + (
        "; a number, a name or a bracket is missing before it"
        if "NUMBER" in expected and "TIMES" not in expected
        else ""
    )


def _check_arguments(source: Source, tokens: list[Token], partner: dict[int, int]) -> None:
    """Later steps count on the two groups of each fraction."""
    for index, token in enumerate(tokens):
        if token.type == "PAIR" and partner.get(index + 1, -2) + 1 not in partner:
            raise source.error(token, "this macro needs two arguments in braces")


def _without_layout(source: Source, tokens: list[Token]) -> list[Token]:
    """Drop the punctuation of the sentence, and the marks that only align a display."""
    kept: list[Token] = []
    cases = 0
    for index, token in enumerate(tokens):
        cases += (token.type == "CASES") - (token.type == "END_CASES")
        if token.type in ("FOR", "AND", "END_CASES") or (cases and token.type in ("AMPERSAND", "ROW")):
            while kept and kept[-1].type in ("COMMA", "STOP", "ROW"):
                kept.pop()
        if token.type == "AMPERSAND" and not source.latex:
            token.type = "AND"
        if cases and token.type == "FOR":
            continue
        if not cases and token.type == "AMPERSAND":
            if index + 1 < len(tokens):
                tokens[index + 1].gap = Gap.LINE
            continue
        if token.type == "ROW" and not cases:
            following = next(
                (later for later in tokens[index + 1 : index + 4] if later.type != "AMPERSAND"), None
            )
            if following is None or following.type in ("RELATION", "TIMES") or following.value == "+":
                continue
            if following.type == "SIGN" and tokens[index + 1].type == "AMPERSAND":
                continue
            raise source.error(token, "a new formula begins on the next line; give each by itself")
        kept.append(token)
    while kept and kept[-1].type in ("COMMA", "STOP"):
        kept.pop()
    return kept


def _mark_functions(
    source: Source, tokens: list[Token], declared: Collection[str], subscripted: Collection[str]
) -> list[Token]:
    """Tell functions from variables. A `CALL` has its bracket next to it, and a `FUNCTION` has not."""
    marked: list[Token] = []
    for index, token in enumerate(tokens):
        following = tokens[index + 1] if index + 1 < len(tokens) else Token("", "", 0, 0)
        bracket = following.type == "OPEN" and following.value == "("
        name = token.value
        if (
            token.type == "PRIME" and marked and marked[-1].type == "NAME" and marked[-1].value.isalpha()
        ) and (not marked[-1].value.endswith("prime") and not bracket):
            marked[-1].value += "prime"
            marked[-1].end = token.end
            continue
        if token.type == "NAME" and (name in declared or name in subscripted):
            applied = following.type == "PRIME" or (following.type == "SUBSCRIPT" and name in subscripted)
            if name in declared and bracket:
                token.type = "CALL"
            elif applied or (name in declared and _power_then_bracket(tokens, index + 1)):
                token.type = "FUNCTION"
        elif token.type == "NAME" and name in FUNCTION_NAMES and (name != "gamma" or token.word):
            if bracket:
                token.type = "CALL"
            elif name not in VARIABLE_UNLESS_CALLED or _power_then_bracket(tokens, index + 1):
                token.type = "FUNCTION"
        elif token.type == "FUNCTION" and bracket:
            token.type = "CALL"
        marked.append(token)
    return marked


def _power_then_bracket(tokens: list[Token], index: int) -> bool:
    """Whether an exponent and then a round bracket stand here, as after the name in `phi^{(4)}(x)`."""
    if index >= len(tokens) or tokens[index].type != "POWER":
        return False
    depth = 0
    for token, following in pairwise(tokens[index + 1 : index + 30]):
        depth += (token.type == "OPEN") - (token.type == "CLOSE")
        if depth <= 0:
            return (following.type, following.value) == ("OPEN", "(")
    return False


def kind(node: Syntax) -> str:
    """The name of the rule or of the terminal."""
    return node.type if isinstance(node, Token) else node.data


def parts(node: Syntax, rule: str) -> list[Syntax]:
    """The children of a node of this rule. Any other node is the only part of one."""
    return node.children if isinstance(node, Tree) and node.data == rule else [node]


def first(node: Syntax) -> Token:
    while not isinstance(node, Token):
        node = node.children[0]
    return node


def last(node: Syntax) -> Token:
    while not isinstance(node, Token):
        node = node.children[-1]
    return node


def bracket(node: Syntax) -> str:
    """The opening bracket of a group, and nothing for any other node."""
    return node.children[0].value if kind(node) == "group" else ""


def items(group: Syntax) -> list[Syntax]:
    """What a group holds between its commas."""
    return group.children[1].children[::2]


def unbraced(node: Syntax) -> Syntax:
    """The node without the braces, invisible in print, that surround it."""
    while bracket(node) == "{" and len(items(node)) == 1:
        node = items(node)[0]
    return node
