"""A formula with the meaning that the words give to its notation, where that is not the usual one."""

from collections.abc import Sequence
from functools import cached_property

from lemmacheck.formula import tree
from lemmacheck.formula.sorts import Kind, Sorts, infer
from lemmacheck.formula.tree import Binary, Call, Const, Index, Node, Norm, Opaque, Prop, Var, free_variables
from lemmacheck.reviewing import shapes
from lemmacheck.reviewing.sites import Site


class Meanings:
    """For one step and its facts."""

    def __init__(self, site: Site, props: Sequence[Prop], sorts: Sequence[Prop]) -> None:
        self._site = site
        self._hidden = _hidden_dependence(site)
        self._props = [*props, *sorts]
        self._crosses = "\\times" in site.link.latex

    def of(self, prop: Prop) -> Prop:
        return tree.map_children(prop, self._meant)

    def _meant(self, node: Node) -> Node:
        match node:
            case Var(name) if name in self._hidden:
                return Index(node, tuple(map(Var, self._hidden[name])))
            case Const(name) if name in self._site.usage.own_constants:
                return Var(name)
            case Binary("^", Const("e"), exponent):
                return Binary("^", node.left, self._meant(exponent))  # type: ignore[arg-type]
            case Binary("^", Var(), exponent) if exponent == tree.number(0):
                return Index(node.left, (), (exponent,))  # an iterate, as nobody writes this power
            case Binary("*", left, right) if (
                self._crosses and self._kind(left) == self._kind(right) == "vector"
            ):
                return Opaque(r"#1 \times #2", (self._meant(left), self._meant(right)))
            case Binary("+" | "-" as op, left, right) if "set" in (self._kind(left), self._kind(right)):
                return Opaque(f"(#1 {op} #2)", (self._meant(left), self._meant(right)))  # nothing cancels
            case Norm(arg, "plain") if self._site.usage.other_norm:
                return Norm(self._meant(arg), "other", Opaque(r"\cdot"))  # type: ignore[arg-type]
            case Call("abs", (arg,)) if self._kind(arg) == "set" and shapes.letter(arg):
                return tree.Operator("cardinality", (arg,))
            case Call("abs", (arg,)) if self._kind(arg) in ("matrix", "set"):
                return Opaque("| #1 |", (self._meant(arg),))  # perhaps a determinant, which is no norm
        return tree.map_children(node, self._meant)

    @cached_property
    def _sorts(self) -> Sorts:
        return infer(self._props)

    def _kind(self, node: tree.Expr) -> Kind:
        return self._sorts.of(node).kind


def _hidden_dependence(site: Site) -> dict[str, tuple[str, ...]]:
    """The letters, such as z after "put z = x_t + 1", that depend on a variable which the step binds.

    Each is then written as z_t, so that it is not taken for a constant of the sum over t.
    """
    assert site.read.prop is not None
    depending = [
        (fact.defines.name, fact.names) for fact in site.scope.facts if isinstance(fact.defines, Var)
    ]
    found = {}
    for binder in filter(shapes.binds, tree.walk(site.read.prop)):
        inside = free_variables(getattr(binder, "body", binder))
        for letter, names in (*depending, *site.usage.dependence):
            bound = tuple(name for name in shapes.binds(binder) if name in names and name != letter)
            if bound and letter in inside:
                found[letter] = bound
    return found
