"""Numbers and lengths in the source, and the commands on counters. Lengths are read only to be dropped."""

from __future__ import annotations

from lemmacheck.tex.counters import styled
from lemmacheck.tex.expander import Alias, Expander, Table
from lemmacheck.tex.macros import Macro
from lemmacheck.tex.stream import key_values
from lemmacheck.tex.tokens import Token, characters, is_command, spell

COMMANDS = Table()
LIMIT = 2**31
DIGITS = frozenset("0123456789")
UNITS = ["pt", "em", "ex", "cm", "mm", "in", "mu", "pc", "bp", "sp", "filll", "fill", "fil"]


def _visible(tex: Expander) -> Token:
    while (token := tex.expanded()) is not None and token.text == " ":
        pass
    return token or Token("", tex.at)


def _register(tex: Expander, token: Token) -> str:
    """The counter behind `\\value{x}`, `\\c@x` or a \\newcount."""
    if token.text == "\\value":
        return tex.expanded_name()
    meaning = tex.meanings.get(token.text)
    name = meaning.text if isinstance(meaning, Alias) else token.text
    return name.removeprefix("\\c@")


def number(tex: Expander) -> int:
    sign = 1
    token = _visible(tex)
    while token.text in ("+", "-"):
        sign = -sign if token.text == "-" else sign
        token = _visible(tex)
    if token.text == "`":
        character = tex.take()
        return sign * ord(character.text[-1]) if character else 0
    if token.text == "\\numexpr":
        return sign * _expression(tex)
    if is_command(token.text) and token.text not in ("\\relax", "\\end of argument"):
        return sign * tex.counters[_register(tex, token)]
    value = 0
    while token.text in DIGITS:
        value = min(10 * value + int(token.text), LIMIT)
        token = tex.take() or Token("", tex.at)
        while token.text not in ("\\else", "\\fi", "\\or") and tex.expand(token):
            token = tex.take() or Token("", tex.at)
    if token.text.strip():
        tex.push([token])
    return sign * value


def _expression(tex: Expander) -> int:
    total, term = 0, _factor(tex)
    while (sign := tex.peek()) in ("+", "-", "*", "/"):
        tex.take_visible()
        factor = _factor(tex)
        if sign == "*":
            term = max(-LIMIT, min(term * factor, LIMIT))
        elif sign == "/":
            term = (2 * term + factor) // (2 * factor) if factor else 0
        else:
            total, term = total + term, factor if sign == "+" else -factor
    tex.flag("\\relax")
    return total + term


def _factor(tex: Expander) -> int:
    with tex.nested():
        if not tex.flag("("):
            return number(tex)
        value = _expression(tex)
        tex.flag(")")
        return value


def evaluate(tex: Expander, tokens: list[Token]) -> int:
    text = spell(tex.expand_fully([Token("\\number", tex.at), Token("\\numexpr", tex.at), *tokens]))
    return int(text) if text.removeprefix("-").isdecimal() and len(text) < 20 else 0


def _keyword(tex: Expander, word: str) -> bool:
    if tex.peek() != word[0]:
        return False
    taken = [tex.take_visible(), *(tex.take(leave_file=False) for _ in word[1:])]
    found = [token for token in taken if token]
    if spell(found) == word:
        return True
    tex.push(found)
    return False


def skip_length(tex: Expander) -> None:
    """Drop `-1.5em plus 2pt` or `.5\\textwidth`."""
    while True:
        token = _visible(tex)
        while token.text in DIGITS or token.text in ("+", "-", ".", ","):
            token = _visible(tex)
        if token.text and (not is_command(token.text) or token.text == "\\end of argument"):
            tex.push([token])
            _keyword(tex, "true")
            any(_keyword(tex, unit) for unit in UNITS)
        if not (_keyword(tex, "plus") or _keyword(tex, "minus")):
            return


@COMMANDS.add("vskip kern mkern mskip raise lower penalty @skiplength")
def _drop_length(tex: Expander, token: Token) -> None:
    skip_length(tex)


@COMMANDS.add("hrule vrule")
def _rule(tex: Expander, token: Token) -> None:
    while any(_keyword(tex, word) for word in ("width", "height", "depth")):
        skip_length(tex)


@COMMANDS.add("@length")
def _assign_length(tex: Expander, token: Token) -> None:
    if tex.flag("=") or tex.peek() in DIGITS or tex.peek() in ("-", "."):
        skip_length(tex)


@COMMANDS.add("newcount")
def _new_count(tex: Expander, token: Token) -> None:
    name = tex.name()
    tex.counters[name.removeprefix("\\c@")] = 0


def assign(tex: Expander, token: Token) -> bool:
    """Carry out `\\c@section=2`, if the token is a counter."""
    name = token.text.removeprefix("\\c@")
    if name not in tex.counters:
        return False
    tex.flag("=")
    tex.counters[name] = number(tex)
    tex.globally = False
    return True


@COMMANDS.add("advance")
def _advance(tex: Expander, token: Token) -> None:
    name = _register(tex, _visible(tex))
    _keyword(tex, "by")
    tex.globally = False
    if name in tex.counters:
        tex.counters[name] += number(tex)
    else:
        skip_length(tex)


@COMMANDS.add("number the romannumeral @arabic @alph @Alph @roman @Roman", expandable=True)
def _print_number(tex: Expander, token: Token) -> None:
    style = token.text.removeprefix("\\@").replace("\\romannumeral", "roman")
    value = evaluate(tex, tex.argument()) if tex.peek() == "{" else number(tex)
    tex.push(characters(styled(value, style), token.at))


@COMMANDS.add("arabic alph Alph roman Roman", expandable=True)
def _print_counter(tex: Expander, token: Token) -> None:
    tex.push(characters(styled(tex.counters[tex.expanded_name()], token.text[1:]), token.at))


def new_counter(tex: Expander, name: str, parent: str = "", dotted: bool = False) -> None:
    tex.counters[name] = 0
    if parent:
        tex.counters.reset_with(name, parent)
    prefix = f"\\csname the{parent}\\endcsname." if parent and dotted else ""
    tex.define_text(f"\\the{name}", f"{prefix}\\arabic{{{name}}}", globally=True)


def alias_counter(tex: Expander, name: str, target: str) -> None:
    if name != target:
        tex.counters.aliases[name] = tex.counters.real(target)
        tex.define_text(f"\\the{name}", f"\\csname the{target}\\endcsname", globally=True)


@COMMANDS.add("newcounter @definecounter")
def _new_counter(tex: Expander, token: Token) -> None:
    name, parent = tex.expanded_name(), spell(tex.optional() or [])
    if name not in tex.counters:
        new_counter(tex, name)
    if parent:
        tex.counters.reset_with(name, parent)


@COMMANDS.add("newaliascnt")
def _new_alias(tex: Expander, token: Token) -> None:
    alias_counter(tex, tex.expanded_name(), tex.expanded_name())


@COMMANDS.add("setcounter addtocounter")
def _set_counter(tex: Expander, token: Token) -> None:
    name, value = tex.expanded_name(), evaluate(tex, tex.argument())
    tex.counters[name] = value + (tex.counters[name] if token.text == "\\addtocounter" else 0)


@COMMANDS.add("stepcounter")
def _step_counter(tex: Expander, token: Token) -> None:
    tex.counters.step(tex.expanded_name())


@COMMANDS.add("numberwithin counterwithin @addtoreset counterwithout @removefromreset")
def _within(tex: Expander, token: Token) -> None:
    keeps_look = tex.flag("*") or "@" in token.text
    style = spell(tex.optional() or []) or "\\arabic"
    name, parent = tex.expanded_name(), tex.expanded_name()
    look = f"{style}{{{name}}}"
    if token.text in ("\\counterwithout", "\\@removefromreset"):
        tex.counters.stop_resetting(name, parent)
    else:
        tex.counters.reset_with(name, parent)
        look = f"\\csname the{parent}\\endcsname.{look}"
    if not keeps_look:
        tex.define_text(f"\\the{name}", look, globally=True)


_ITEM_STYLES = {"a": "alph", "A": "Alph", "i": "roman", "I": "Roman", "1": "arabic"}


@COMMANDS.add("@enumerate")
def _enumerate(tex: Expander, token: Token) -> None:
    """Start a numbered list, with the options of enumitem or the pattern of the package enumerate."""
    tokens = tex.argument()
    options = key_values(tokens)
    counter = spell(tex.expand_fully([Token("\\@listcounter", token.at)]))
    if "resume" not in options:
        tex.counters[counter] = evaluate(tex, options["start"]) - 1 if "start" in options else 0
    look = options.get("ref") or options.get("label")
    if look:
        body: list[str] = []
        for each in look:
            name = [*counter] if body[-1:] == ["{"] else ["{", *counter, "}"]
            body += name if each.text == "*" else [each.text]
        tex.define(f"\\the{counter}", Macro((), tuple(body), "built-in"))
        tex.define_text(f"\\p@{counter}", "")
    elif (style := _ITEM_STYLES.get(spell(tokens).strip("().:[]"))) is not None:
        tex.define_text(f"\\the{counter}", f"\\{style}{{{counter}}}")
