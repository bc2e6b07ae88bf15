"""The document model: what a report says, apart from how any format shows it.

A string is always literal text. Markup exists only as these classes, so users' text cannot become markup.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from lemmacheck.claims.exhibits import Figure
from lemmacheck.claims.results import Outcome
from lemmacheck.report.graph import Graph
from lemmacheck.report.layout import Row
from lemmacheck.report.tones import Tone


@dataclass(frozen=True)
class Maths:
    latex: str
    layout: Row
    large: bool = False  # with the fractions and limits of a display, though it stands in a line


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Link:
    """A link to a section, or to anchored text, of the same document."""

    text: "Text"
    anchor: str


@dataclass(frozen=True)
class Badge:
    text: str
    tone: Tone


@dataclass(frozen=True)
class Strong:
    text: "Text"


@dataclass(frozen=True)
class Quiet:
    text: "Text"


@dataclass(frozen=True)
class Anchored:
    """Text that a link can lead to."""

    text: "Text"
    anchor: str


Text: TypeAlias = "str | Maths | Code | Link | Anchored | Badge | Strong | Quiet | Sequence[Text]"


@dataclass(frozen=True)
class Paragraph:
    text: Text
    # A "place", a "lead" and a "label" stay on the page of what follows them.
    style: Literal["body", "small", "place", "lead", "label"] = "body"


@dataclass(frozen=True)
class Bullets:
    items: Sequence[Text]


@dataclass(frozen=True)
class Display:
    """A formula on lines of its own. `plain` stands in where it cannot be typeset legibly."""

    maths: Maths
    plain: str
    given: Text = ""  # its hypotheses


@dataclass(frozen=True)
class Verbatim:
    text: str


@dataclass(frozen=True)
class Folded:
    """Lines that open on a click. Paper leaves them out."""

    title: str
    lines: Sequence[str]


@dataclass(frozen=True)
class Table:
    columns: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    title: Text = ""
    numeric: bool = False  # whether the columns after the first are aligned to the right

    @property
    def letters(self) -> int:
        """The least width, in letters, at which the longest word of each column fits."""
        return sum(
            max((min(len(word), 40) for cell in cells for word in _words(cell)), default=0) + 3
            for cells in zip(self.columns, *self.rows, strict=True)
        )


def _words(cell: Text) -> list[str]:
    return re.sub(r"\\[a-zA-Z]+", "x", plain(cell)).translate(dict.fromkeys(b"{}^_")).split()


@dataclass(frozen=True)
class Scoreboard:
    """The pass/fail table. Each row is a statement, its title, its status, and what was checked."""

    rows: Sequence[tuple[Link, Text, Badge, Text]]
    headings: Sequence[str] = (
        "Statement",
        "About",
        "Status (evidence)",
        "What was checked, if not the whole",
    )

    @property
    def long(self) -> bool:
        """Whether, on paper, it has room only for the statements and their status."""
        return len(self.rows) > 14

    def as_table(self) -> Table:
        kept = [i for i in range(4) if i == 0 or any(row[i] for row in self.rows)]
        return Table([self.headings[i] for i in kept], [[row[i] for i in kept] for row in self.rows])


#: Drawing is slow, so the documents of one paper share their files, by the figure's identity and the format.
Drawings: TypeAlias = dict[tuple[int, str], bytes]


@dataclass(frozen=True)
class Picture:
    name: str  # unique in the document, and safe in a file's name
    figure: Figure
    caption: Text
    maths: bool
    description: str  # for a reader who cannot see it
    drawings: Drawings = field(compare=False, repr=False)

    def drawn(self, format: Literal["png", "svg"]) -> bytes:
        from lemmacheck.report.figures import draw  # matplotlib is slow to import

        if (key := (id(self.figure), format)) not in self.drawings:
            self.drawings[key] = draw(self.figure, format, self.maths)
        return self.drawings[key]


@dataclass(frozen=True)
class Card:
    """One check: a line that names it, then its details. A `defect` is made to stand out."""

    head: Text
    blocks: Sequence["Block"]
    tone: Tone
    defect: bool = False
    anchor: str = ""


@dataclass(frozen=True)
class Group:
    """Blocks under a label. A screen shows them on a click."""

    title: str
    remark: str  # what they are, for as long as they are not shown
    blocks: Sequence["Block"]


@dataclass(frozen=True)
class StepRow:
    place: str  # its line
    formula: Text
    status: Badge
    number: str = ""  # of the equation, in brackets
    id: str = ""
    details: Text = ""
    plain: str = ""  # other spellings, for a search
    hangs: bool = False  # whether it begins with a sign, and continues the row above
    quiet: bool = False
    count: int = 1  # of the steps in it


@dataclass(frozen=True)
class Steps:
    """The steps of a proof, one under another."""

    rows: Sequence[StepRow]


@dataclass(frozen=True)
class InPrint:
    """What only paper needs, because a screen shows it in another place."""

    blocks: Sequence["Block"]


@dataclass(frozen=True)
class Contents:
    statements: bool  # whether, on paper, it lists them as well as the parts


@dataclass(frozen=True)
class Section:
    """A part of the document, or, with a `status`, one statement inside a part."""

    anchor: str
    title: Text
    blocks: Sequence["Block"]
    status: Badge | None = None
    outcome: Outcome | None = None
    new_page: bool = False


Block: TypeAlias = (
    Paragraph
    | Bullets
    | Display
    | Verbatim
    | Folded
    | Table
    | Scoreboard
    | Picture
    | Graph
    | Card
    | Group
    | Steps
    | InPrint
    | Contents
    | Section
)


@dataclass(frozen=True)
class Document:
    name: str  # of its files, without the ending
    kind: str  # "Verification report"
    title: Text
    byline: Text
    opening: Sequence[Block]  # on paper, made to fit on the first page if `one_page`
    body: Sequence[Block]
    one_page: bool = True


def plain(text: Text) -> str:
    """The text with no markup, for a window's title or a picture's description."""
    if isinstance(text, str):
        return text
    if isinstance(text, Maths):
        return text.latex
    return "".join(map(plain, text)) if isinstance(text, Sequence) else plain(text.text)
