"""What the modules of the parser share: the state of one reading, and the two ways to meet an ambiguity.

A claim is refused wherever it has two readings. A paper is read in the likelier way; where the other is a
real possibility, the place is recorded as a `Fork`, so that the formula can be read again with the other
branch.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction

from lemmacheck.formula.claim import Function
from lemmacheck.formula.evidence import Notation
from lemmacheck.formula.layout.items import Item, Row, descend
from lemmacheck.formula.sorts import Kind
from lemmacheck.formula.source import MAX_NESTING, TOO_NESTED, ParseError, Source
from lemmacheck.formula.tree import Const, Expr, Node, Num, Prop

ZERO, ONE, TWO = (Num(Fraction(value)) for value in range(3))
INFINITY = Const("oo")
#: The items that are still to be read.
Rest = deque[Item]


@dataclass(frozen=True)
class Use:
    """An occurrence of a variable."""

    name: str
    item: Item
    bound: tuple[str, ...]  # the bound variables in scope there


@dataclass(frozen=True)
class Fork:
    """Two readings of one piece of notation, each in a few plain words, the likelier first."""

    likelier: str
    other: str


@dataclass
class Reader(ABC):
    source: Source
    notation: Notation
    functions: Mapping[str, Function] = field(default_factory=dict)
    smooth: Mapping[str, int] = field(default_factory=dict)  # the order of each arbitrary function
    row: Row = ()  # the whole formula
    turned: Collection[Fork] = ()  # the forks at which the less likely branch is taken
    forks: list[Fork] = field(default_factory=list)
    uses: list[Use] = field(default_factory=list)
    families: set[str] = field(default_factory=set)  # letters that this text shows to be indexed
    stretched: list[tuple[str, Item]] = field(default_factory=list)  # bound variables met after a + or -
    bound: tuple[str, ...] = ()
    nesting: int = 0
    in_event: bool = False  # directly inside a probability

    @abstractmethod
    def expression(self, row: Row) -> Expr: ...

    @abstractmethod
    def proposition(self, row: Row) -> Prop: ...

    @abstractmethod
    def collection(self, row: Row) -> Expr:
        """An expression that stands where a set is needed."""

    @abstractmethod
    def term(self, rest: Rest) -> Expr:
        """The factors up to the next + or -."""

    @abstractmethod
    def factor(self, rest: Rest) -> Expr:
        """The next factor, with all that it acts on."""

    @property
    def lenient(self) -> bool:
        return self.source.lenient

    @property
    def in_paper(self) -> bool:
        """A claim is also read leniently, once, to learn its sorts."""
        return self.lenient and not self.notation.rich

    def kind(self, node: Node) -> Kind:
        """The sort by the formula in hand and the fonts alone, since a paper may use a letter
        in many ways.
        """
        return (self.notation.here or self.notation).kind(node)

    def error(self, item: Item, reason: str) -> ParseError:
        return self.source.error(item.start, reason)

    def quote(self, first: Item, last: Item | None = None) -> str:
        return self.source.between(first.start, (last or first).stop)

    def doubt(self, item: Item, reason: str) -> None:
        """Refuse a claim. In a paper the reading that follows is taken."""
        if not self.lenient:
            raise self.error(item, reason)

    def choose(self, item: Item, reason: str, yes: str, no: str, likely: bool = True) -> bool:
        """Refuse a claim. In a paper, whether the reading `yes` is taken; the same words get
        the same answer.
        """
        self.doubt(item, reason)
        fork = Fork(yes, no) if likely else Fork(no, yes)
        if fork not in self.forks:
            self.forks.append(fork)
        return likely != (fork in self.turned)

    def fresh(self, *rows: Row) -> str:
        """A letter for an index that the text leaves unnamed."""
        taken = {item.value for row in rows for item in descend(row)} | {*self.bound}
        return next((name for name in "ijklmnpqrs" if name not in taken), "index")

    @contextmanager
    def nested(self, item: Item) -> Iterator[None]:
        if self.nesting > MAX_NESTING:
            raise self.error(item, TOO_NESTED)
        self.nesting += 1
        try:
            yield
        finally:
            self.nesting -= 1

    @contextmanager
    def binding(self, *names: str) -> Iterator[None]:
        outer = self.bound
        self.bound += names
        try:
            yield
        finally:
            self.bound = outer

    @contextmanager
    def event(self, inside: bool = True) -> Iterator[None]:
        outer, self.in_event = self.in_event, inside
        try:
            yield
        finally:
            self.in_event = outer


def term_length(row: Row | Rest) -> int:
    """How many items stand before the + or - that ends the first term. A sign after an
    operator ends nothing.
    """
    operand = False
    for index, item in enumerate(row):
        if item.kind == "SIGN" and operand:
            return index
        operand = not (item.kind in ("SIGN", "TIMES", "BIG", "INTEGRAL") or is_extremum(item))
    return len(row)


def is_extremum(item: Item) -> bool:
    """Whether it is an operator such as `\\max_x` or `\\lim`, whose body follows it."""
    return item.is_a("NAME", "max", "min", "sup", "inf", "argmax", "argmin", "lim", "limsup", "liminf")


def take(rest: Rest, count: int) -> list[Item]:
    return [rest.popleft() for _ in range(count)]


def next_is(rest: Rest, *brackets: str) -> bool:
    """Whether a group in one of these brackets comes next."""
    return bool(rest) and rest[0].is_a("GROUP", *brackets)
