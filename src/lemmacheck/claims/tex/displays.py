r"""A displayed formula, cut into the links of its chains.

In `a &= b \\ &\le c + d \\ &\quad + e, \qquad x > 0` the links are `a = b` and `b \le c + d + e`, and
`x > 0` is a remark on them. Each link is read alone, so one that cannot be read costs no other.
"""

import itertools
import re
from dataclasses import dataclass, field

from lemmacheck.claims.tex.tokens import Stream, Token, joined

DEFINING = ("\\coloneqq", "\\coloneq", "\\triangleq", ":=")
_RELATION_MACROS = (
    "le leq leqslant leqq ge geq geqslant geqq lt gt ne neq approx sim simeq asymp lesssim gtrsim ll gg "
    "equiv propto to subset subseteq in preceq succeq"
)
_RELATIONS = {*"=<>≤≥≠", *DEFINING, *(f"\\{name}" for name in _RELATION_MACROS.split())}
_OPERATORS = ("+", "-", "\\cdot", "\\times")
_OPENING = ("(", "[", "{", "\\{", "\\langle", "\\lbrace")
_CLOSING = (")", "]", "}", "\\}", "\\rangle", "\\rbrace")
_TEXT = ("\\text", "\\textrm", "\\mbox", "\\textit", "\\intertext", "\\shortintertext")
_GAPS = ("\\quad", "\\qquad")
_SPACES = (" ", "~", "\\,", "\\;", "\\:", "\\!", "\\ ", "\\displaystyle", "\\displaybreak")
_ONLY_LAYOUT = re.compile(r"\\(begin|end)\{(split|aligned|gathered|multlined)\}")
_IMPLIES = re.compile(r"\\(implies|iff|(Long)?([lL]eft)?[rR]ightarrow)$")


@dataclass
class Row:
    """What stands between two `\\\\`. A wide gap, a new column or words start a new piece."""

    where: str
    pieces: list[list[Token]] = field(default_factory=lambda: [[]])
    numbered: bool = True
    ends_proof: bool = False  # in `align`, the closing square takes the place of the number
    tag: str = ""
    labels: list[str] = field(default_factory=list)
    number: str = ""  # as printed


@dataclass
class Link:
    left: str
    relation: str
    right: str
    row: Row
    remarks: list[str] = field(default_factory=list)  # the formulas beside its chain

    @property
    def latex(self) -> str:
        return " ".join(filter(None, [self.left, self.relation, self.right]))


def split_rows(tokens: list[Token], columns: bool) -> list[Row]:
    """With `columns`, every second `&` of a row starts a new piece, as in `align`."""
    stream, rows = Stream(tokens), []
    while stream:
        row = _read_row(stream, columns)
        row.pieces = [piece for piece in map(_trimmed, row.pieces) if piece]
        if row.pieces or row.labels:
            rows.append(row)
    return rows


def _read_row(stream: Stream, columns: bool) -> Row:
    row, depth, nested, ampersands = Row(""), 0, 0, 0
    while stream:
        token = stream.take()
        text = token.text
        if text == "\\label":
            row.labels.append(stream.word())
        elif text == "\\tag":
            stream.accept("*")
            row.tag = stream.word()
        elif text in ("\\nonumber", "\\notag"):
            row.numbered = False
        elif text == "\\qedhere":
            row.ends_proof = True
        elif _ONLY_LAYOUT.fullmatch(text):
            continue
        elif text == "\\\\" and not nested:
            if stream.peek() == "[":
                stream.optional()
            break
        elif text == "&" and not nested:
            ampersands += 1
            row.pieces += [[]] if columns and ampersands % 2 == 0 else []
        elif not depth and not nested and _breaks_piece(token, stream, row.pieces[-1]):
            row.pieces.append([])
        elif text in ("\\overset", "\\stackrel", "\\underset"):
            note, under = stream.argument(), stream.argument()
            if joined(under) == "=" and "def" in joined(note):
                under = [token._replace(text=":=")]
            elif joined(under) not in _RELATIONS:
                under = [token._replace(text="\\decorated"), *under]
            stream.push(under)
        elif text == ":" and stream.peek() == "=":
            stream.push([stream.take()._replace(text=":=")])
        elif text not in _GAPS:
            nested += text.startswith("\\begin{") - text.startswith("\\end{")
            depth = max(0, depth + (text in _OPENING) - (text in _CLOSING))
            row.where = row.where or (token.where if text != " " else "")
            row.pieces[-1].append(token)
    return row


def _breaks_piece(token: Token, stream: Stream, piece: list[Token]) -> bool:
    """Whether the token ends a piece. Words after a formula are dropped; words inside one are part of it."""
    if _unfinished(piece) or (piece and piece[-1].text in ("_", "^")):
        return False
    if token.text not in _TEXT:
        return token.text in ("\\forall", *_GAPS)
    words = stream.argument()
    is_name = all(word.text.isalpha() for word in words) and stream.peek() in ("(", "[", "_", "^", "\\left")
    if is_name:
        stream.push([token._replace(text="{"), *words, token._replace(text="}")])
    return not is_name


def _trimmed(tokens: list[Token]) -> list[Token]:
    """Without spaces at either end, or closing punctuation."""
    tokens = list(itertools.dropwhile(lambda token: token.text in _SPACES, tokens))
    while (
        tokens
        and tokens[-1].text in (*_SPACES, ",", ".", ";")
        and "\\right" not in [t.text for t in tokens[-2:-1]]
    ):
        tokens.pop()
    return tokens


def _unfinished(tokens: list[Token]) -> bool:
    tokens = _trimmed(tokens)
    return bool(tokens) and tokens[-1].text in (*_OPERATORS, *_RELATIONS)


def _continues(chain: list[Token], piece: list[Token]) -> bool:
    opened = sum((token.text in _OPENING) - (token.text in _CLOSING) for token in chain)
    return opened > 0 or _unfinished(chain) or not _has_relation(chain) or not _has_relation(piece)


def _has_relation(tokens: list[Token]) -> bool:
    return len(_sides(tokens)) > 1


def _sides(tokens: list[Token]) -> list[tuple[Token | None, list[Token]]]:
    """The sides of a chain, each with the relation before it."""
    sides: list[tuple[Token | None, list[Token]]] = [(None, [])]
    depth = 0
    for token in tokens:
        depth += token.text in _OPENING or token.text.startswith("\\begin{")
        depth -= token.text in _CLOSING or token.text.startswith("\\end{")
        if depth == 0 and token.text in _RELATIONS:
            sides.append((token, []))
        else:
            sides[-1][1].append(token)
    return sides


def links(rows: list[Row]) -> list[Link]:
    """Every link of the display. What is no chain comes back whole, as a link with no relation."""
    chains: list[tuple[list[Token], list[str]]] = []
    row_of: dict[int, Row] = {}
    for row in rows:
        for position, piece in enumerate(row.pieces):
            row_of |= {id(token): row for token in piece}
            carries_on = piece[0].text in (*_RELATIONS, "+")
            if chains and (carries_on or (position == 0 and _continues(chains[-1][0], piece))):
                chains[-1][0].extend([piece[0]._replace(text=" "), *piece])
            elif position and chains:
                chains[-1][1].append(joined(piece))
            else:
                chains.append((list(piece), []))
    found = []
    for tokens, remarks in chains:
        sides = _sides(tokens)
        if len(sides) == 1 or any(_IMPLIES.match(token.text) for token in tokens):
            found.append(Link(_tidy(tokens), "", "", row_of[id(tokens[0])], remarks))
            continue
        for (_, left), (relation, right) in itertools.pairwise(sides):
            assert relation
            found.append(Link(_tidy(left), relation.text, _tidy(right), row_of[id(relation)], remarks))
    return found


def _tidy(tokens: list[Token]) -> str:
    return re.sub(
        r"(\\[A-Za-z]+) (?=[{}()\[\]_^|]|\\[lr](?:vert|floor|ceil))",
        r"\1",
        " ".join(joined(_trimmed(tokens)).split()),
    )
