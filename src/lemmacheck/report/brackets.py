"""Which signs of a row open and close, and which brackets grow. Only spacing and size depend on it."""

from collections.abc import Iterable
from dataclasses import replace

from latex2mathml.commands import FUNCTIONS

from lemmacheck.report.layout import BARS, Atom, Fenced, Fraction, Node, Role, Row, Scripts, Space, role

_BEFORE_AN_OPERAND = (None, "binary", "relation", "open", "punct", "large", "text")


def paired(nodes: Iterable[Node]) -> Row:
    return _with_tall_brackets(_with_lone_bars(_with_roles(nodes)))


def _with_roles(nodes: Iterable[Node]) -> Row:
    """Settle the roles that depend on what comes before: a sign with no left operand, and each bar."""
    row: list[Node] = []
    open_bars: list[str] = []
    before: Role | None = None
    for node in nodes:
        atom = node.base[0] if isinstance(node, Scripts) and len(node.base) == 1 else node
        if isinstance(atom, Atom):
            named = row[-1].text if row and isinstance(row[-1], Atom) else ""  # "log", but not "error"
            operand_next = before in _BEFORE_AN_OPERAND or f"\\{named}" in FUNCTIONS
            if atom.role == "binary" and operand_next:
                atom = replace(atom, role="upright")
            elif atom.text in BARS and open_bars[-1:] == [atom.text] and not operand_next:
                atom = Atom(open_bars.pop(), "close")
            elif atom.text in BARS:
                open_bars.append(atom.text)
                atom = Atom(atom.text, "open")
            node = replace(node, base=(atom,)) if isinstance(node, Scripts) else atom
        row.append(node)
        if not isinstance(node, Space):
            before = role(node)
    return tuple(row)


def _with_lone_bars(nodes: Row) -> Row:
    """A bar that is still open when a bracket closes, as in KL(p ‖ q), only separates."""
    row = list(nodes)
    opened: list[int] = []
    for position, node in enumerate(nodes):
        if role(node) == "open":
            opened.append(position)
        elif role(node) == "close" and (sign := _sign_of(node)) != "!":
            while opened and sign not in BARS and (bar := _sign_of(row[opened[-1]])) in BARS:
                if isinstance(row[at := opened.pop()], Atom):
                    row[at] = Atom(bar, "relation")
            del opened[-1:]
    return tuple(row)


def _sign_of(node: Node) -> str:
    if isinstance(node, Scripts) and node.base:
        return _sign_of(node.base[-1])
    return node.text if isinstance(node, Atom) else ""


def _with_tall_brackets(nodes: Row) -> Row:
    """Let plain brackets grow around a fraction: a function's template cannot know what it will hold."""
    row: list[Node] = []
    opened: list[tuple[int, str]] = []
    for node in nodes:
        row.append(node)
        if isinstance(node, Atom) and node.role == "open":
            opened.append((len(row) - 1, node.text))
        elif opened and role(node) == "close" and Atom("!", "close") not in getattr(node, "base", (node,)):
            start, opening = opened.pop()
            if isinstance(node, Atom) and any(isinstance(inner, Fraction) for inner in row[start:]):
                row[start:] = [Fenced(opening, tuple(row[start + 1 : -1]), node.text)]
    return tuple(row)
