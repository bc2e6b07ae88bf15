"""What the letters of a claim are, beyond their sorts: random or not, integers, hiding an index.

To take a constant for random only weakens a proof, so every doubt is settled that way.
"""

from collections.abc import Iterator, Sequence

from lemmacheck.formula import tree as t
from lemmacheck.formula.sorts import Sorts, Symbol, symbol
from lemmacheck.formula.sorts.sort import SCALAR, member, operands


def symbols(node: t.Node) -> Iterator[Symbol]:
    if key := symbol(node):
        yield key
    for child in operands(node):
        yield from symbols(child)


def index_names(node: t.Node) -> set[str]:
    """The letters that occur in an index."""
    indices = [i for part in t.walk(node) if isinstance(part, t.Index) for i in (*part.lower, *part.upper)]
    return {name for index in indices for name in _added(index)}


def _added(node: t.Node) -> list[str]:
    """The letters of a sum of letters and numbers."""
    if isinstance(node, t.Binary) and node.op in "+-":
        return _added(node.left) + _added(node.right)
    return [node.name] if isinstance(node, t.Var) else []


def summed_lengths(nodes: Sequence[t.Node], sorts: Sorts) -> dict[Symbol, t.Var]:
    """For each vector of no stated length, the one letter up to which its coordinates are summed."""
    found: dict[Symbol, set[t.Expr]] = {}
    sums = [part for root in nodes for part in t.walk(root) if isinstance(part, t.Big) and part.op == "sum"]
    for total in sums:
        for part in t.walk(total.body):
            key = (
                symbol(part) if isinstance(part, t.Index) and part.lower[-1:] == (t.Var(total.var),) else None
            )
            if key is None or sorts.symbols.get(key, SCALAR).kind != "scalar":
                continue
            parent = key._replace(lower=key.lower - 1)
            sort = sorts.symbols.get(parent, SCALAR)
            if sort.kind == "vector" and sort.shape == (None,):
                found.setdefault(parent, set()).update({total.upper, total.lower} - {t.number(1)})
    ends = {key: next(iter(limits)) for key, limits in found.items() if len(limits) == 1}
    return {key: end for key, end in ends.items() if isinstance(end, t.Var)}


def declared_real(*roots: t.Node) -> set[str]:
    """The letters that are said to be real. As a subscript, such a letter is a parameter and no integer."""
    parts = [part for root in roots for part in t.walk(root)]
    members = [part for part in parts if isinstance(part, t.Member) and isinstance(part.arg, t.Var)]
    real, whole = (set(t.free_variables(*(m for m in members if m.domain == name))) for name in "RZ")
    return real - whole


def is_latin(name: str) -> bool:
    return len(name.rstrip("0123456789'_")) == 1 and name.isascii()


class Letters:
    """`counts` are the limits of sums and the dimensions; `indices` are the Latin letters used as indices.

    `hidden` maps a symbol to the indices that its definition mentions and that it does not show.
    """

    def __init__(self, nodes: Sequence[t.Node], sorts: Sorts, review: bool = False) -> None:
        self.sorts = sorts
        self.random: set[Symbol | t.Opaque] = set(sorts.random)
        self.constant: set[Symbol] = set()
        self.counts: set[str] = set()
        self.dimensions: set[str] = set()
        self.indices: set[str] = set()
        self.hidden: dict[Symbol | t.Opaque, set[str]] = {}
        self.lengths = summed_lengths(nodes, sorts)
        self.real = set() if review else declared_real(*nodes)  # a paper reuses its letters
        self._fractions: set[str] = set()  # at most 1, as the t of z_t = t x + (1 - t) y is
        self._described: set[Symbol] = set()
        chances = []
        for node in (part for root in nodes for part in t.walk(root)):
            self._note(node)
            if isinstance(node, t.Chance):
                chances.append(node)
        if review:
            self.random -= self._parameters(nodes[0], chances)
        for chance in chances:
            self._averaged(chance, nodes[0])
        for root in nodes[1:]:
            self._definition(root)

    @property
    def integers(self) -> set[str]:
        """The letters that are integers by custom."""
        return self.counts | (self.indices - self.real - self._fractions)

    def _note(self, node: t.Node) -> None:
        match node:
            case t.Big(op="sum" | "product"):
                self._count(node.lower, node.upper)
            case t.Operator(name="range"):
                self._count(*node.args)
            case t.Operator(name="reals" | "simplex" | "identity" | "ones"):
                self._count(*node.args)
                self.dimensions.update(arg.name for arg in node.args if isinstance(arg, t.Var))
            case t.Index():
                self.indices.update(n for i in (*node.lower, *node.upper) for n in _added(i) if is_latin(n))
            case t.Over(op="sum" | "product" | "max" | "min") if set(node.names) <= index_names(node.body):
                sides = [
                    (p.left, p.right) for c in node.conditions for p in t.walk(c) if isinstance(p, t.Compare)
                ]
                self.indices.update(n for pair in sides for side in pair for n in _added(side) if is_latin(n))
            case t.Has():
                keys = {key for subject in node.subjects if (key := symbol(member(subject)))}
                (self.constant if node.name == "constant" else self._described).update(keys)
            case t.Related(op="in") if key := symbol(node.left):
                self._described.add(key)
            case t.Compare("<" | "<=", t.Var(name), t.Num(top)) | t.Compare(
                ">" | ">=", t.Num(top), t.Var(name)
            ):
                if 0 < top <= 1:
                    self._fractions.add(name)

    def _count(self, *limits: t.Expr) -> None:
        self.counts.update(names[0] for limit in limits if len(names := _added(limit)) == 1 and _unit(limit))

    def _parameters(self, conclusion: t.Node, chances: list[t.Chance]) -> set[Symbol]:
        """The plain numbers that a step with expectations also has outside them, and that no mark names."""
        if not any(isinstance(part, t.Chance) for part in t.walk(conclusion)):
            return set()
        marked = {
            key for chance in chances for mark in (*chance.over, *chance.given) for key in symbols(mark)
        }
        whole = {symbol(chance.args[0]) for chance in chances}
        outside = {key for key in _unaveraged(conclusion) if key == Symbol(key.name) and key not in whole}
        numbers = {
            key for key in outside if key in self.sorts.symbols and self.sorts.symbols[key].kind == "scalar"
        }
        return numbers - marked - self.sorts.surely_random

    def _averaged(self, chance: t.Chance, conclusion: t.Node) -> None:
        """A function under an expectation may be random, and so is all of an argument in which nothing is."""
        outside = set(_unaveraged(conclusion))
        for arg in chance.args:
            for part in t.walk(arg):
                if isinstance(part, t.At):
                    self.random.update(set(symbols(part.function)) - outside - self._described - self._fixed)
            keys = set(symbols(arg)) - self.constant
            if not (keys & self.random or any(isinstance(part, t.Chance | t.Opaque) for part in t.walk(arg))):
                self.random.update(keys - self._fixed or keys)

    @property
    def _fixed(self) -> set[Symbol]:
        return self.constant | {Symbol(name) for name in self.indices | self.counts}

    def _definition(self, prop: t.Node) -> None:
        for part in t.walk(prop):
            if not isinstance(part, t.Compare) or part.op != "=":
                continue
            key = part.left if isinstance(part.left, t.Opaque) else symbol(part.left)
            if key is not None:
                names = set(t.free_variables(part.right)) - set(t.free_variables(part.left))
                self.hidden.setdefault(key, set()).update(names & set(t.free_variables(prop)))


def _unit(limit: t.Node) -> bool:
    """Whether a limit is made of letters and integers by + and -."""
    if isinstance(limit, t.Binary) and limit.op in "+-":
        return _unit(limit.left) and _unit(limit.right)
    return isinstance(limit, t.Var) or (isinstance(limit, t.Num) and limit.value.denominator == 1)


def _unaveraged(node: t.Node) -> Iterator[Symbol]:
    if key := symbol(node):
        yield key
    if not isinstance(node, t.Chance):
        for child in operands(node):
            yield from _unaveraged(child)
