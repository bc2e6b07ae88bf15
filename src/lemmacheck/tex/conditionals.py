"""Conditionals: TeX's, which skip to \\else or \\fi, and LaTeX's, which choose one of two arguments."""

from __future__ import annotations

import re

from lemmacheck.tex.expander import STOP, Alias, Expander, Primitive, Table
from lemmacheck.tex.macros import NO_VALUE, Macro
from lemmacheck.tex.registers import evaluate, number, skip_length
from lemmacheck.tex.tokens import Token, is_command, spell

COMMANDS = Table()


def _opens(tex: Expander, name: str) -> bool:
    """Whether skipped text opens a conditional. One of a package that is not read is known by its name."""
    meaning = tex.meanings.get(name)
    if meaning is None:
        return name.startswith("\\if") and name != "\\iff" and tex.peek() != "{"
    return isinstance(meaning, Primitive) and meaning.conditional


def _skip(tex: Expander, at: int, stops: tuple[str, ...]) -> str:
    """A conditional that never ends hides nothing of the paper: a style's macro may have been misread."""
    depth = 0
    from_file: list[Token] = []
    while True:
        is_from_file = not tex.pending
        if (token := tex.take(leave_file=False)) is None:
            break
        if token.text == STOP:
            tex.push([token])
            return "\\fi"
        if depth == 0 and token.text in stops:
            return token.text
        if is_from_file or from_file:
            from_file.append(token)
        if token.text == "\\fi":
            depth -= 1
        elif len(token.text) > 1 and _opens(tex, token.text):
            depth += 1
    if tex.origin == "paper":
        tex.notice(at, "a conditional here has no \\fi, so the text after it is read as if it held")
        tex.give_back(from_file)
    return "\\fi"


def branch(tex: Expander, token: Token, holds: bool) -> None:
    if not holds:
        _skip(tex, token.at, ("\\else", "\\fi"))


@COMMANDS.add("else or", expandable=True)
def _else(tex: Expander, token: Token) -> None:
    _skip(tex, token.at, ("\\fi",))


@COMMANDS.add("fi", expandable=True)
def _fi(tex: Expander, token: Token) -> None:
    """A branch that is read just ends."""


def _same_meaning(tex: Expander, first: str, second: str) -> bool:
    def essence(name: str) -> object:
        meaning = tex.meanings.get(name)
        if isinstance(meaning, Macro):
            return meaning.parameters, meaning.body
        if meaning is None and (name in tex.locked or not is_command(name)):
            return Alias(name)
        return meaning

    return essence(first) == essence(second)


def _compare(left: int, sign: str, right: int) -> bool:
    return {"<": left < right, ">": left > right}.get(sign, left == right)


def _text(token: Token | None) -> str:
    return token.text if token else ""


def _holds(tex: Expander, name: str) -> bool:
    match name:
        case "\\iftrue" | "\\ifhmode":
            return True
        case "\\ifmmode":
            return tex.in_maths
        case "\\if@display":
            return tex.in_display
        case "\\ifx":
            return _same_meaning(tex, _text(tex.take()), _text(tex.take()))
        case "\\if" | "\\ifcat":
            first, second = _text(tex.expanded()), _text(tex.expanded())
            if is_command(first) or is_command(second):
                return is_command(first) and is_command(second)
            if name == "\\ifcat" and first not in "${}&#^_ " and second not in "${}&#^_ ":
                return first.isalpha() == second.isalpha()
            return first == second
        case "\\ifnum":
            return _compare(number(tex), _text(tex.take_visible()), number(tex))
        case "\\ifodd":
            return number(tex) % 2 == 1
        case "\\ifdefined":
            return tex.is_defined(_text(tex.take()))
        case "\\ifcsname":
            return tex.is_defined(command_name(tex))
        case "\\ifdim":
            skip_length(tex)
    return False


def command_name(tex: Expander) -> str:
    """The command that is spelled up to \\endcsname."""
    name = "\\"
    while (token := tex.expanded()) is not None and token.text != "\\endcsname":
        if token.text in (STOP, "\\par"):
            tex.push([token])
            break
        name += token.text
    return name


@COMMANDS.add(
    "iftrue iffalse ifmmode ifhmode ifvmode ifinner ifx if ifcat ifnum ifodd ifdim ifdefined ifcsname "
    "ifvoid ifhbox ifvbox ifeof if@display",
    expandable=True,
    conditional=True,
)
def _conditional(tex: Expander, token: Token) -> None:
    branch(tex, token, _holds(tex, token.text))


@COMMANDS.add("unless", expandable=True)
def _unless(tex: Expander, token: Token) -> None:
    name = _text(tex.take())
    if tex.meanings.get(name) == COMMANDS["\\iftrue"]:
        name = "\\iftrue"
    branch(tex, token, not _holds(tex, name))


@COMMANDS.add("ifcase", expandable=True, conditional=True)
def _case(tex: Expander, token: Token) -> None:
    remaining = number(tex)
    while remaining != 0 and _skip(tex, token.at, ("\\or", "\\else", "\\fi")) == "\\or":
        remaining -= 1


@COMMANDS.add("newif")
def _new_if(tex: Expander, token: Token) -> None:
    name = tex.name()
    tex.define(name, COMMANDS["\\iffalse"])
    for value in ("true", "false"):
        tex.define(f"\\{name[3:]}{value}", Macro((), ("\\let", name, f"\\if{value}"), "built-in"))


def unknown_conditional(tex: Expander, token: Token) -> bool:
    """Take the switch of a package that is not read to be off, and say so."""
    if not _opens(tex, token.text):
        return False
    if tex.origin == "paper" and "@" not in token.text:
        tex.notice(token.at, f"{token.text} is not defined in these files, and is taken to be false")
    branch(tex, token, False)
    return True


def choose(tex: Expander, holds: bool) -> None:
    first, second = tex.argument(), tex.argument()
    tex.push(first if holds else second)


@COMMANDS.add("@ifnextchar kernel@ifnextchar new@ifnextchar")
def _if_next(tex: Expander, token: Token) -> None:
    wanted, first, second = tex.name(), tex.argument(), tex.argument()
    following = tex.peek()
    found = following == wanted or tex.meanings.get(wanted) == Alias(following)
    if found:
        tex.push(list(filter(None, [tex.take_visible()])))
    tex.push(first if found else second)


@COMMANDS.add("@ifstar")
def _if_star(tex: Expander, token: Token) -> None:
    first, second = tex.argument(), tex.argument()
    tex.push(first if tex.flag("*") else second)


@COMMANDS.add("@ifundefined ifcsundef", expandable=True)
def _if_undefined(tex: Expander, token: Token) -> None:
    name = tex.expanded_name()
    is_counter = name.startswith("c@") and name[2:] in tex.counters
    choose(tex, not (is_counter or tex.is_defined("\\" + name)))


@COMMANDS.add("ifstrequal", expandable=True)
def _if_equal(tex: Expander, token: Token) -> None:
    choose(tex, tex.name() == tex.name())


@COMMANDS.add("IfNoValueTF", expandable=True)
def _if_no_value(tex: Expander, token: Token) -> None:
    choose(tex, tex.name() == NO_VALUE)


@COMMANDS.add("ifthenelse")
def _if_then_else(tex: Expander, token: Token) -> None:
    choose(tex, _test(tex, tex.argument()))


_CONNECTIVE = re.compile(r"\\(and|or|not)", re.IGNORECASE)


def _test(tex: Expander, tokens: list[Token]) -> bool:
    """A test of the ifthen package, which joins its parts from left to right."""
    tex.push([*tokens, Token(STOP, tex.at)])
    holds = _tests(tex)
    tex.until([STOP])
    return holds


def _tests(tex: Expander) -> bool:
    holds = _simple_test(tex)
    while _CONNECTIVE.fullmatch(word := tex.peek()):
        tex.take_visible()
        other = _simple_test(tex)
        holds = (holds and other) if word.lower() == "\\and" else (holds or other)
    return holds


def _simple_test(tex: Expander) -> bool:
    with tex.nested():
        if tex.flag("\\not") or tex.flag("\\NOT"):
            return not _simple_test(tex)
        if tex.flag("\\("):
            holds = _tests(tex)
            tex.flag("\\)")
            return holds
    if tex.flag("\\equal"):
        return tex.expanded_name() == tex.expanded_name()
    if tex.flag("\\boolean"):
        return tex.meanings.get("\\if" + tex.expanded_name()) == COMMANDS["\\iftrue"]
    if tex.flag("\\isundefined"):
        return not tex.is_defined(tex.name())
    if tex.flag("\\isempty"):
        return not spell(tex.argument())
    if tex.flag("\\isodd"):
        return evaluate(tex, tex.argument()) % 2 == 1
    left = number(tex)
    sign = tex.peek()
    return sign in ("<", "=", ">") and tex.flag(sign) and _compare(left, sign, number(tex))
