"""The parser: the modules of this folder joined into one reader, and the limits on the tree that it gives."""

from dataclasses import replace

from lemmacheck.formula.layout.items import Gap, Item, Row
from lemmacheck.formula.parse import expressions, factors, logic, products, sets
from lemmacheck.formula.parse.reader import Reader, Rest
from lemmacheck.formula.source import MAX_DEPTH, MAX_NODES, Source
from lemmacheck.formula.tree import Expr, Node, Num, Prop, Var, children


class Parser(Reader):
    def expression(self, row: Row) -> Expr:
        return expressions.expression(self, row)

    def proposition(self, row: Row) -> Prop:
        return logic.proposition(self, row)

    def collection(self, row: Row) -> Expr:
        return sets.collection(self, row)

    def term(self, rest: Rest) -> Expr:
        return products.term(self, rest)

    def factor(self, rest: Rest) -> Expr:
        return factors.factor(self, rest)


def unaligned(source: Source, row: Row) -> list[Item]:
    """The row without the marks that only align a display, and without the punctuation of the sentence."""
    kept: list[Item] = []
    gap = Gap.NONE
    for index, item in enumerate(row):
        if item.kind == "AMPERSAND" and not source.latex:
            kept.append(replace(item, kind="WORD", value="and"))
        elif item.kind == "AMPERSAND":
            gap = Gap.LINE
        elif item.kind == "ROW":
            following = next(
                (later for later in row[index + 1 : index + 4] if later.kind != "AMPERSAND"), None
            )
            if following is None or following.kind in ("RELATION", "TIMES") or following.value == "+":
                continue
            if following.kind == "SIGN" and (source.lenient or row[index + 1].kind == "AMPERSAND"):
                continue
            if not (source.lenient and kept and kept[-1].kind in ("SIGN", "TIMES", "RELATION", "COMMA")):
                raise source.error(item.start, "a new formula begins on the next line; give each by itself")
        else:
            kept.append(replace(item, gap=gap) if gap and not source.lenient else item)
            gap = Gap.NONE
    while kept and kept[-1].kind in ("COMMA", "STOP"):
        kept.pop()
    if not kept:
        raise source.error(0, "the formula is empty")
    return kept


def check_size(source: Source, root: Node) -> None:
    """Measure the tree level by level, without recursion."""
    level, count = [root], 0
    for _ in range(MAX_DEPTH):
        count += len(level)
        if count > MAX_NODES:
            raise source.error(0, f"the formula has more than the limit of {MAX_NODES} parts")
        level = [child for node in level if not isinstance(node, Num | Var) for child in children(node)]
        if not level:
            return
    raise source.error(
        0,
        f"the formula is deeper than the limit of {MAX_DEPTH} operations; group a long sum or "
        "product with brackets",
    )
