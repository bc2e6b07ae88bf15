"""A relation of the source in its place: what it is for, and what is known there."""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from lemmacheck.formula.tree import Prop, Relation
from lemmacheck.reviewing.formulas import Read
from lemmacheck.reviewing.results import Use
from lemmacheck.reviewing.roles import Role
from lemmacheck.reviewing.scope import Scope
from lemmacheck.reviewing.usage import Usage
from lemmacheck.tex.outline import Link

Where = Literal["statement", "proof", "text"]


@dataclass(eq=False)
class Site:
    """`link` has its left side filled in, where it continues an earlier display."""

    id: str
    link: Link
    read: Read
    statement: str | None
    where: Where
    passage: int  # the same for all sites of one proof, one statement, or the text of one section
    display: bool
    continues: bool
    chained: bool  # one of several links
    earlier_links: tuple[str, ...] = ()  # the ids of those before it in its chain
    role: Role = Role.CLAIM
    scope: Scope = field(default_factory=Scope)
    cited: tuple[str, ...] = ()  # labels
    sorts: tuple[Prop, ...] = ()
    positive: tuple[str, ...] = ()
    foreign: tuple[str, ...] = ()  # its letters that stand for complex numbers and such
    strange: tuple[str, ...] = ()  # its letters that no earlier formula of this argument has
    alone: tuple[str, ...] = ()  # its letters, free or bound, that no other formula of this argument has
    unranged: tuple[str, ...] = ()  # its free letters that nothing introduces or restricts
    words: str = ""  # its sentence and its side remarks
    usage: Usage = field(default_factory=Usage)
    loose: bool = False  # the words round it say that it is not meant exactly, or is absurd
    direction: Relation = "="  # of its chain as a whole: "<=" or ">=" if it is a bound

    @property
    def use(self) -> Use:
        name = f"({self.link.number})" if self.link.number else f"line {self.link.place.line}"
        return Use(name, self.link.latex, self.id)

    @property
    def is_claim(self) -> bool:
        return self.role is Role.CLAIM and self.read.prop is not None


class Ids:
    """Ids that stay the same when the rest of the source is revised."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def new(self, latex: str) -> str:
        digest = hashlib.sha256(re.sub(r"\s", "", latex).encode()).hexdigest()[:8]
        self._seen[digest] += 1
        return digest if self._seen[digest] == 1 else f"{digest}-{self._seen[digest]}"
