"""Loops over lists, with which papers define a macro for each letter of the alphabet."""

from __future__ import annotations

from lemmacheck.tex.expander import Expander, Table
from lemmacheck.tex.stream import braced, split_at_commas, unbraced
from lemmacheck.tex.tokens import Token, characters, spell

COMMANDS = Table()
MAX_RANGE = 1000


def _repeat(
    tex: Expander, variable: list[Token], items: list[list[Token]], body: list[Token], at: int
) -> None:
    for item in reversed(items):
        tex.push([Token("\\def", at), *variable, *braced(item, at), *body])


@COMMANDS.add("@for @tfor")
def _for(tex: Expander, token: Token) -> None:
    """`\\@for\\item:=list\\do{body}`"""
    variable = tex.argument()
    tex.until(["="])
    tokens = tex.until(["\\do"]) or []
    if token.text == "\\@tfor":
        items = [[each] for each in tokens if each.text not in ("{", "}", " ")]
    else:
        items = split_at_commas(tex.expand_fully(tokens))
    _repeat(tex, variable, items, tex.argument(), token.at)


@COMMANDS.add("foreach")
def _for_each(tex: Expander, token: Token) -> None:
    """`\\foreach \\x in {A,...,Z} {body}`"""
    variable = tex.argument()
    tex.until(["i", "n"])
    items = split_at_commas(tex.expand_fully(tex.argument()))
    texts = [spell(item) for item in items]
    if len(texts) in (3, 4) and texts[-2] == "...":
        first, last = texts[0], texts[-1]
        if len(first) == len(last) == 1:
            texts = [chr(code) for code in range(ord(first), min(ord(last) + 1, ord(first) + MAX_RANGE))]
            items = [characters(text, token.at) for text in texts]
    _repeat(tex, variable, items, braced(tex.argument(), token.at), token.at)


@COMMANDS.add("forcsvlist")
def _for_list(tex: Expander, token: Token) -> None:
    handler = tex.argument()
    for item in reversed(split_at_commas(tex.argument())):
        tex.push([*handler, *braced(unbraced(item), token.at)])
