"""Macros: every way to declare arguments (\\def, \\newcommand, xparse) is a list of parameters."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from lemmacheck.tex.stream import Stream, unbraced
from lemmacheck.tex.tokens import Token

NO_VALUE = "\\NoValue"

Body = tuple[str | int, ...]  # tokens, and the numbers of arguments from 0
Origin = Literal["built-in", "style", "paper"]


@dataclass(frozen=True)
class Parameter:
    """`marks` are the tokens that open, close or stand for the argument."""

    kind: Literal["plain", "prefix", "until", "optional", "nesting", "flag", "marked", "body"] = "plain"
    marks: tuple[str, ...] = ()
    default: tuple[str, ...] = (NO_VALUE,)


@dataclass(frozen=True)
class Macro:
    parameters: tuple[Parameter, ...]
    body: Body
    origin: Origin = "paper"

    def expansion(self, stream: Stream, at: int) -> list[Token]:
        return substitute(self.body, read_arguments(self.parameters, stream, at), at, stream)


def substitute(body: Body, arguments: Sequence[list[Token]], at: int, stream: Stream) -> list[Token]:
    tokens: list[Token] = []
    for part in body:
        if isinstance(part, str):
            tokens.append(Token(part, at))
        elif part < len(arguments):
            tokens += arguments[part]
            stream.spend(len(arguments[part]) // 8)
    return tokens


def read_arguments(parameters: Sequence[Parameter], stream: Stream, at: int) -> list[list[Token]]:
    arguments = []
    for parameter in parameters:
        if parameter.kind == "prefix":
            for mark in parameter.marks:
                stream.flag(mark)
            continue
        found = _read_argument(parameter, stream, at)
        if found is None:
            found = [Token(text, at) for text in parameter.default]
        arguments.append(found)
    return arguments


def _read_argument(parameter: Parameter, stream: Stream, at: int) -> list[Token] | None:
    marks = parameter.marks
    match parameter.kind:
        case "until":
            found = stream.until(marks)
            if found is not None and marks[-1] == "{":
                stream.push([Token("{", at)])
            return unbraced(found or [])
        case "optional" | "nesting":
            return stream.optional(marks[0], marks[1], parameter.kind == "nesting")
        case "flag":
            return [Token("\\BooleanTrue" if stream.flag(marks[0]) else "\\BooleanFalse", at)]
        case "marked":
            present = stream.peek() == "{" if marks[0] == "{" else stream.flag(marks[0])
            return stream.argument() if present else None
        case "body":
            return stream.environment_body(marks[0])
    return stream.argument()


def compile_body(tokens: Sequence[Token]) -> Body:
    body: list[str | int] = []
    texts = (token.text for token in tokens)
    for text in texts:
        if text != "#":
            body.append(text)
            continue
        following = next(texts, "#")
        if following in "123456789":
            body.append(int(following) - 1)
        else:
            body.append(following)
    return tuple(body)


def tex_parameters(tokens: Sequence[Token]) -> tuple[Parameter, ...]:
    """Those of `\\def\\name[#1]#2.`"""
    marks: list[list[str]] = [[]]
    texts = (token.text for token in tokens)
    for text in texts:
        if text != "#":
            marks[-1].append(text)
        elif next(texts, None) is None:
            marks[-1].append("{")
        else:
            marks.append([])
    prefix = [Parameter("prefix", tuple(marks[0]))] if marks[0] and marks[0] != ["{"] else []
    return (*prefix, *(Parameter("until", tuple(each)) if each else Parameter() for each in marks[1:]))


def latex_parameters(count: str, default: Sequence[Token] | None) -> tuple[Parameter, ...]:
    """Those of `\\newcommand{\\name}[count][default]`."""
    parameters = [Parameter()] * (int(count) if count in list("123456789") else 0)
    if parameters and default is not None:
        parameters[0] = Parameter("optional", ("[", "]"), tuple(token.text for token in default))
    return tuple(parameters)


def xparse_parameters(tokens: Sequence[Token], environment: str = "") -> tuple[Parameter, ...]:
    """Those of `\\NewDocumentCommand\\name{s O{x} m}`."""
    parameters: list[Parameter] = []
    items = _items(tokens)

    def following() -> tuple[str, ...]:
        return next(items, ("",))

    for item in items:
        letter = "".join(item)
        if letter in ("m", "v"):
            parameters.append(Parameter())
        elif letter in ("o", "O", "d", "D", "r", "R"):
            marks = ("[", "]") if letter in "oO" else (*following(), *following(), "", "")
            default = following() if letter.isupper() else (NO_VALUE,)
            parameters.append(Parameter("nesting", marks, default))
        elif letter in ("s", "t"):
            parameters.append(Parameter("flag", ("*",) if letter == "s" else (*following(), "")))
        elif letter in ("g", "G"):
            parameters.append(Parameter("marked", ("{",), following() if letter == "G" else (NO_VALUE,)))
        elif letter in ("e", "E"):
            signs = following()
            defaults = _items([Token(text, 0) for text in following()] if letter == "E" else [])
            parameters += [Parameter("marked", (sign,), next(defaults, (NO_VALUE,))) for sign in signs]
        elif letter == "u":
            parameters.append(Parameter("until", following() or ("",)))
        elif letter == "b":
            parameters.append(Parameter("body", (environment,)))
        elif letter in (">", "="):
            following()
    return tuple(parameters)


def _items(tokens: Sequence[Token]) -> Iterator[tuple[str, ...]]:
    """Single tokens, and the contents of braces."""
    depth = 0
    group: list[str] = []
    for token in tokens:
        depth -= token.text == "}"
        if depth > 0:
            group.append(token.text)
        elif token.text == "}":
            yield tuple(group)
            group = []
        elif token.text not in ("{", " ", "\\par"):
            yield (token.text,)
        depth += token.text == "{"
