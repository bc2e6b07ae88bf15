"""The paper's own macros and environments: reading their definitions, and expanding their uses."""

from dataclasses import dataclass

from lemmacheck.claims.tex.tokens import Stream, Token, joined, tokenize

MAX_DEPTH = 40

# A style file may redefine these, but their usual meaning is what the import needs.
_KEPT_NAMES = (
    "begin end label ref eqref cref Cref autoref tag chapter section subsection subsubsection appendix "
    "title author input include left right frac text [ ] ( ) \\"
)
_KEPT = {f"\\{name}" for name in _KEPT_NAMES.split()}


@dataclass(frozen=True)
class Macro:
    body: list[Token]
    arity: int = 0
    default: list[Token] | None = None  # of the first argument, if that is optional
    sized: bool = False  # takes a star or a size first, as a paired delimiter does


def _tokens(source: str) -> list[Token]:
    return list(tokenize(source, ""))


class Macros:
    def __init__(self) -> None:
        self._known: dict[str, Macro] = {"\\ensuremath": Macro(_tokens("#1"), 1), "\\xspace": Macro([])}

    def body(self, name: str) -> str | None:
        return joined(self._known[name].body) if name in self._known else None

    def define(self, command: str, stream: Stream) -> bool:
        """If `command` makes a definition, read it."""
        match command[1:]:
            case "newcommand" | "renewcommand" | "providecommand" | "DeclareRobustCommand":
                stream.accept("*")
                name, macro = stream.word(), self._with_options(stream)
                if command != "\\providecommand" or name not in self._known:
                    self._add(name, macro)
            case "newenvironment" | "renewenvironment":
                stream.accept("*")
                name, opening, closing = stream.word(), self._with_options(stream), Macro(stream.argument())
                if not name.startswith(("proof", "abstract", "document")):
                    self._known |= {f"\\begin{{{name}}}": opening, f"\\end{{{name}}}": closing}
            case "def" | "gdef" | "edef":
                name, parameters = stream.word(), joined(stream.until("{"))
                macro = Macro(stream.until("}"), len(parameters) // 2)
                self._add(name, macro if "#1#2#3#4#5#6#7#8#9".startswith(parameters) else None)
            case "let":
                name, _, target = stream.word(), stream.accept("="), stream.argument()
                self._add(
                    name, self._known.get(joined(target), Macro([t._replace(depth=-1) for t in target]))
                )
            case "DeclareMathOperator":
                stream.accept("*")
                self._add(stream.word(), Macro(_tokens(f"\\operatorname{{{stream.word()}}}")))
            case "DeclarePairedDelimiter":
                name, left, right = stream.word(), stream.word(), stream.word()
                self._add(name, Macro(_tokens(f"\\left{left} #1\\right{right} "), 1, sized=True))
            case _:
                return False
        return True

    @staticmethod
    def _with_options(stream: Stream) -> Macro:
        arity, default = stream.optional_word(), stream.optional()
        return Macro(stream.argument(), int(arity) if arity in tuple("123456789") else 0, default)

    def _add(self, name: str, macro: Macro | None) -> None:
        """A definition that needs TeX's programming is not followed, so its uses end as to-dos."""
        if name in _KEPT:
            return
        if macro is None or any(token.text == "@" for token in macro.body):
            macro = Macro(_tokens("\\unreadmacro"))
        self._known[name] = macro

    def expand(self, name: str, use: Token, stream: Stream) -> list[Token] | None:
        """What the macro gives, with its arguments taken from the stream; None if it is not the paper's.

        A token of depth -1 was saved by `\\let`, and keeps its built-in meaning.
        """
        macro = self._known.get(name)
        if macro is None or not 0 <= use.depth < MAX_DEPTH:
            return None
        if macro.sized and not stream.accept("*"):
            stream.optional()
        arguments = []
        if macro.default is not None:
            given = stream.optional()
            arguments.append([t._replace(where=use.where) for t in macro.default] if given is None else given)
        arguments += [stream.argument() for _ in range(macro.arity - len(arguments))]
        by_mark = {f"#{number}": argument for number, argument in enumerate(arguments, 1)}
        result = []
        for token in macro.body:
            text = token.text[1:] if token.text.startswith("##") else token.text
            depth = token.depth if token.depth < 0 else use.depth + 1
            result += by_mark.get(token.text, [Token(text, use.where, depth)])
        return result
