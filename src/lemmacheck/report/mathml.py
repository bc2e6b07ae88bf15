"""Writing a formula's layout as MathML Core, the part of MathML that every current browser shows."""

from html import escape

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

_ACCENTS = {
    **{"hat": "\u0302", "tilde": "\u0303", "dot": "\u0307", "arrow": "\u20d7", "caron": "\u030c"},
    **{"breve": "\u0306", "circle": "\u030a", "diaer": "\u0308", "acute": "\u0301"},
}
_WITH_LIMITS = (*"∑∏⋃⋂⨁⨂⨆⋀⋁", *WITH_LIMITS)
_OPERANDS = ("letter", "upright", "number", "close", "function")
_THIN = '<mspace width="0.17em"/>'


def to_mathml(row: Row) -> str:
    """The contents of a `math` element."""
    parts = []
    for before, node in zip((None, *row), row, strict=False):
        if _set_apart(before, node):
            parts.append(_THIN)
        parts.append(_node(node))
    return "".join(parts)


def _set_apart(before: Node | None, node: Node) -> bool:
    """TeX puts a thin space on either side of a function's name, and MathML does not."""
    if role(node) == "function":
        return role(before) in _OPERANDS and before not in (Atom("−", "upright"), Atom("/", "upright"))
    return role(before) == "function" and role(node) in _OPERANDS[:3] and not isinstance(node, Fenced)


def _group(row: Row) -> str:
    return to_mathml(row) if len(row) == 1 else f"<mrow>{to_mathml(row)}</mrow>"


def _node(node: Node) -> str:
    match node:
        case Atom(changed=True):
            return _atom(node).replace(">", ' class="changed">', 1)
        case Atom():
            return _atom(node)
        case Space(ems):
            return f'<mspace width="{max(ems, 0)}em"/>'
        case Fraction(top, bottom, bar):
            line = "" if bar else ' linethickness="0"'
            return f"<mfrac{line}>{_group(top)}{_group(bottom)}</mfrac>"
        case Scripts():
            return _scripts(node)
        case Root(body, index):
            return (
                f"<mroot>{_group(body)}{_group(index)}</mroot>" if index else f"<msqrt>{_group(body)}</msqrt>"
            )
        case Accent(body, name) if name not in _ACCENTS:  # a line or a brace, which the style sheet draws
            return f'<mrow class="{name}">{to_mathml(body)}</mrow>'
        case Accent(body, name):
            return f'<mover accent="true">{_group(body)}<mo>{_ACCENTS[name]}</mo></mover>'
        case Fenced(opening, body, closing):
            return f"<mrow>{_fence(opening, 'prefix')}{to_mathml(body)}{_fence(closing, 'postfix')}</mrow>"
        case Grid(rows):
            lines = ("".join(f"<mtd>{to_mathml(cell)}</mtd>" for cell in cells) for cells in rows)
            return f"<mtable>{''.join(f'<mtr>{line}</mtr>' for line in lines)}</mtable>"


def _fence(bracket: str, form: str) -> str:
    return f'<mo form="{form}" stretchy="true">{bracket}</mo>' if bracket else ""


def _scripts(node: Scripts) -> str:
    if not (node.below or node.above):
        return _group(node.base)
    limits = any(isinstance(base, Atom) and base.text in _WITH_LIMITS for base in node.base[-1:])
    below, above = ("under", "over") if limits or node.stacked else ("sub", "sup")
    tag = "m" + below * bool(node.below) + above * bool(node.above)
    scripts = "".join(_group(script) for script in (node.below, node.above) if script)
    return f"<{tag}>{_group(node.base)}{scripts}</{tag}>"


def _atom(atom: Atom) -> str:
    text = escape(atom.text)
    match atom.role:
        case "function" if text in _WITH_LIMITS:
            return f'<mo movablelimits="true" lspace="0" rspace="0">{text}</mo>'
        case "letter" | "function":
            return f"<mi>{text}</mi>"
        case "upright":
            return f'<mi mathvariant="normal">{text}</mi>'
        case "number":
            return f"<mn>{text}</mn>"
        case "text":
            return f"<mtext>{text}</mtext>"
        case "open" | "close":
            return f'<mo stretchy="false" lspace="0" rspace="0">{text}</mo>'
        case "binary" | "relation":
            return f'<mo form="infix">{text}</mo>'
    return f"<mo>{text}</mo>"
