"""Writing a formula's layout as Typst maths.

Every structure is an explicit call and every sign is escaped. Typst's own shorthands (`a/b`, `->`, matched
brackets, letters that run together into a name) therefore never apply, and cannot change the meaning.
"""

from lemmacheck.report.layout import (
    WITH_LIMITS,
    Accent,
    Atom,
    Fenced,
    Fraction,
    Grid,
    Node,
    Root,
    Row,
    Scripts,
    Space,
    role,
)

_CLASSES = {"open": "opening", "close": "closing", "binary": "binary", "relation": "relation"}
_CHANGED = "#e00000"
_PRIMES = {"′": 1, "″": 2, "‴": 3}


def string(text: str) -> str:
    """A string literal. Typst reads no markup inside one."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def to_typst(row: Row) -> str:
    """What goes between the dollar signs."""
    return " ".join(map(_node, row)) or '""'


def term(row: Row) -> str:
    """A part of a formula that was cut for line breaking. A leading sign keeps the space on its left."""
    return "#box() " * (role(row[0]) in ("binary", "relation", "text")) + to_typst(row)


def _sign(character: str) -> str:
    return character if character.isascii() and character.isalpha() else f"\\u{{{ord(character):x}}}"


def _node(node: Node) -> str:
    match node:
        case Atom(changed=True):
            return f'text(fill: #rgb("{_CHANGED}"), stroke: #(0.15pt + rgb("{_CHANGED}")), {_atom(node)})'
        case Atom():
            return _atom(node)
        case Space(ems):
            return f"#h({ems}em)"
        case Fraction(top, bottom, True):
            return f"frac({to_typst(top)}, {to_typst(bottom)})"
        case Fenced("(", (Fraction(top, bottom, False),), ")"):
            return f"binom({to_typst(top)}, {to_typst(bottom)})"
        case Fraction(top, bottom):
            return f"vec(delim: #none, {to_typst(top)}, {to_typst(bottom)})"
        case Scripts(base, below, above, stacked):
            scripts = (f", {key}: {to_typst(row)}" for key, row in (("b", below), ("t", above)) if row)
            nucleus = f"limits({to_typst(base)})" if stacked else to_typst(base)
            return f"attach({nucleus}{''.join(scripts)})"
        case Root(body, index):
            return f"root({to_typst(index)}, {to_typst(body)})" if index else f"sqrt({to_typst(body)})"
        case Accent(body, name):
            return f"{name}({to_typst(body)})"
        case Fenced(opening, body, closing):
            return f"lr({_fence(opening, 'open')} {to_typst(body)} {_fence(closing, 'close')})"
        case Grid(rows):
            lines = "; ".join(", ".join(map(to_typst, cells)) or '""' for cells in rows)
            return f"mat(delim: #none, align: #left, column-gap: #1em, row-gap: #0.5em, {lines})"


def _fence(bracket: str, side: str) -> str:
    return f'class("{_CLASSES[side]}", {_sign(bracket)})' if bracket else '""'


def _atom(atom: Atom) -> str:
    text = atom.text
    match atom.role:
        case "function":
            return f"op({string(text)}{', limits: #true' * (text in WITH_LIMITS)})"
        case "number" if text.isascii() and text.replace(".", "", 1).isdigit():
            return text
        case "text" if text.strip() not in ("", text):  # a word that asks for space around it: "if", "and"
            return f'class("relation", {string(text.strip(chr(0xA0)))})'
        case "number" | "text":
            return string(text)
        case "upright" if text in _PRIMES:
            return f"primes(#{_PRIMES[text]})"
        case "upright":
            return f"upright({_sign(text)})" if text.isalpha() else f'class("normal", {_sign(text)})'
        case "open" | "close" | "binary" | "relation" if text not in "()=≤≥<>":
            return f'class("{_CLASSES[atom.role]}", {_sign(text)})'
    return _sign(text)
