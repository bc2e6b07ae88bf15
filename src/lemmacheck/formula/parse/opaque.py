"""Turn items that have no meaning here into an `Opaque` term.

The template is the items in one spelling, without spacing or sizes, so that equal terms get equal templates.
Every letter becomes an argument, so that the term depends on each bound variable that it mentions.
"""

from collections import deque

from lemmacheck.formula.evidence import letter_of
from lemmacheck.formula.layout.items import Item, Row
from lemmacheck.formula.names import is_word, words
from lemmacheck.formula.parse.reader import Reader
from lemmacheck.formula.signs import BRACKETS, SIGNS_IN_LATEX, name_latex
from lemmacheck.formula.source import LimitError, ParseError
from lemmacheck.formula.tree import Index, Node, Opaque, Var

_FIXED = {"oo": r"\infty", "pi": r"\pi", "e": "e", "onebb": r"\mathbb{1}", "onebold": r"\mathbf{1}"}
_FIXED |= {letter + "bb": rf"\mathbb{{{letter}}}" for letter in "RZNQCEP"}
_MACROS = words("log ln exp sin cos tan max min sup inf lim limsup liminf det")
_BIG = {"sum": r"\sum", "product": r"\prod", "union": r"\bigcup", "intersection": r"\bigcap"}


def opaque(reader: Reader, row: Row) -> Opaque:
    writer = _Writer(reader)
    return Opaque(writer.row(row), tuple(writer.args))


def wrapped(reader: Reader, base: Node, suffix: Item) -> Opaque:
    """A known expression with a suffix that has no meaning here."""
    writer = _Writer(reader)
    return Opaque(writer.slot(base) + writer.item(suffix), tuple(writer.args))


def operation(reader: Reader, head: Row, args: list[Node], separators: list[str]) -> Opaque:
    """An unknown operator at known arguments."""
    writer = _Writer(reader)
    name = writer.row(head)
    slots = [
        writer.slot(arg) + f" {after} " * bool(after)
        for arg, after in zip(args, [*separators, ""], strict=False)
    ]
    return Opaque(f"{name}({''.join(slots)})", tuple(writer.args))


class _Writer:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.args: list[Node] = []

    def slot(self, node: Node) -> str:
        if node not in self.args:
            self.args.append(node)
        return f"#{self.args.index(node) + 1}"

    def row(self, row: Row) -> str:
        return " ".join(map(self.item, row))

    def item(self, item: Item) -> str:
        if item.kind == "NAME" and item.value not in _FIXED and not is_word(item.value):
            return self.letter(item)
        return self.nucleus(item) + "".join(map(self.item, item.suffixes))

    def letter(self, item: Item) -> str:
        """A letter with the marks and indices that belong to it, as everywhere else in the formula."""
        for kept in (item, item.without("SUP", "BANG"), item.bare):
            try:
                node = self.reader.factor(deque([kept]))
            except LimitError:
                raise
            except ParseError:
                continue
            if isinstance(node, Var | Index):
                return self.slot(node) + "".join(
                    self.item(each) for each in item.suffixes if each not in kept.suffixes
                )
        return self.slot(Var(letter_of(item.bare))) + "".join(map(self.item, item.suffixes))

    def nucleus(self, item: Item) -> str:
        inner = [self.row(row) for row in item.rows]
        braced = "".join(f"{{{text}}}" for text in inner)
        match item.kind:
            case "NAME":
                if item.value in _MACROS:
                    return "\\" + item.value
                return _FIXED.get(item.value) or name_latex(item.value)
            case "GROUP":
                return f"{BRACKETS[item.value[0]]} {inner[0]} {BRACKETS[item.value[1]]}".strip()
            case "PAIR" if item.value == "root":
                return rf"\sqrt[{inner[0]}]{{{inner[1]}}}"
            case "PAIR":
                return (r"\frac" if item.value == "frac" else r"\binom") + braced
            case "ROOT":
                return r"\sqrt" + braced
            case "GRID":
                name = {"cases": "cases", "det": "vmatrix"}.get(item.value, "matrix")
                return rf"\begin{{{name}}} {inner[0]} \end{{{name}}}"
            case "SUB" | "SUP":
                return ("_" if item.kind == "SUB" else "^") + (braced or "{}")
            case "WORD":
                return SIGNS_IN_LATEX.get(item.value) or rf"\text{{ {item.value} }}"
            case "MID":
                return r"\mid" if item.value == "|" else r"\parallel"
            case "D":
                return r"\mathrm{d}" if item.value == "d" else item.value
            case "BIG":
                return _BIG.get(item.value, item.value)
        return (SIGNS_IN_LATEX.get(item.value) or BRACKETS.get(item.value, item.value)) + braced
