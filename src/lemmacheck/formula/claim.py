"""A claim: a conclusion, its hypotheses, and the named functions that they use."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from lemmacheck.formula.tree import Call, Expr, Node, Prop, conjuncts, free_variables, walk


@dataclass(frozen=True)
class Function:
    """A function that a paper names, defined where every proposition of `domain` holds of `params`.

    It has a `body`, which the prover unfolds and which may use only `params` and earlier functions, or else
    an exact evaluator, of which the prover knows nothing but its values. The evaluator is called with an
    `int` or a `Fraction` for each expression of `takes` (by default, the parameters): with
    `takes = (k^2, d)` it serves at k = sqrt(2). A function with no parameters is a named constant.
    """

    name: str
    params: tuple[str, ...]
    domain: tuple[Prop, ...] = ()
    body: Expr | None = None
    evaluate: Callable[..., int | Fraction] | None = None
    takes: tuple[Expr, ...] | None = None
    latex: str | None = None  # how to typeset a call, with #1, #2 for the arguments: "Q_{#1,#2}"


@dataclass(frozen=True)
class Claim:
    """For all real values of the variables that meet `given`, `conclusion` is defined and true.

    A point at which a hypothesis is undefined does not meet it.
    """

    conclusion: Prop
    given: tuple[Prop, ...] = ()
    functions: tuple[Function, ...] = ()

    @property
    def hypotheses(self) -> tuple[Prop, ...]:
        """`given`, with each conjunction and chain taken apart."""
        return tuple(part for prop in self.given for part in conjuncts(prop))

    @property
    def variables(self) -> tuple[str, ...]:
        return free_variables(self.conclusion, *self.given)


def called(nodes: Iterable[Node], functions: Sequence[Function]) -> tuple[Function, ...]:
    """The functions that the nodes need, directly or through each other, in order of definition."""
    pending = list(nodes)
    by_name = {function.name: function for function in functions}
    used: set[str] = set()
    while pending:
        for node in walk(pending.pop()):
            if isinstance(node, Call) and node.name in by_name and node.name not in used:
                used.add(node.name)
                function = by_name[node.name]
                pending += [*function.domain, *(function.takes or ())]
                pending += [function.body] if function.body else []
    return tuple(function for function in functions if function.name in used)
