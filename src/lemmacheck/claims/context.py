"""The named functions and shared hypotheses in force where a formula is written, and reading it there."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any

from lemmacheck.claims.checks import Hypotheses
from lemmacheck.claims.origin import calling_file
from lemmacheck.errors import InputError
from lemmacheck.formula.claim import Claim, Function, called
from lemmacheck.formula.read import parse_claim, parse_expr, parse_function
from lemmacheck.formula.tree import Apply, Call, Expr, Node, Smooth, free_variables, number, walk


def texts(hypotheses: Hypotheses) -> list[str]:
    if isinstance(hypotheses, str):
        return [hypotheses]
    return list(hypotheses.values() if isinstance(hypotheses, Mapping) else hypotheses)


def _symbols(node: Node) -> set[str]:
    return {*free_variables(node), *(n.name for n in walk(node) if isinstance(n, Apply | Smooth))}


@dataclass(frozen=True)
class Definition:
    """A function with the earlier functions that it needs, which come first."""

    functions: tuple[Function, ...]

    @property
    def function(self) -> Function:
        return self.functions[-1]

    def __call__(self, *arguments: int | Fraction | str, precision: int = 128) -> Any:
        """The value at exact arguments: a `Fraction`, or an Arb ball of about `precision` bits."""
        from lemmacheck.evaluate.point import value_at

        call = Call(self.function.name, tuple(map(exact, arguments)))
        return value_at(call, {}, self.functions, precision)


def exact(value: Any) -> Expr:
    """The tree of an exact value: an integer, a `Fraction`, or a formula with no variables."""
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        return number(value)
    if not isinstance(value, str):
        raise InputError(f'{value!r} is not an exact value: write an integer, or text such as "1/2"')
    tree = parse_expr(value)
    if free_variables(tree):
        raise InputError(f"{value!r} is not a value: it holds the variable {free_variables(tree)[0]}")
    return tree


@dataclass
class Context:
    """A paper's context, or a statement's, whose `parent` is the paper's."""

    given: list[str] = field(default_factory=list)
    parent: "Context | None" = None
    own: list[Function] = field(default_factory=list)
    evaluator_files: set[Path] = field(default_factory=set)  # those that define a function by Python code

    @property
    def functions(self) -> tuple[Function, ...]:
        return (*(self.parent.functions if self.parent else ()), *self.own)

    @property
    def shared(self) -> list[str]:
        return [*(self.parent.shared if self.parent else ()), *self.given]

    def adopt(self, definition: Definition) -> None:
        for function in definition.functions:
            known = next((f for f in self.functions if f.name == function.name), None)
            if known is None:
                self.own.append(function)
            elif known != function:
                raise InputError(f"{function.name} is defined twice")

    def define(
        self,
        signature: str,
        body: str | None = None,
        *,
        given: Sequence[str] = (),
        evaluate: Callable[..., int | Fraction] | None = None,
        takes: Sequence[str] | None = None,
        latex: str | None = None,
    ) -> Definition:
        """Name a function, such as `T(K, x)`, or a constant, for the formulas that follow.

        `given` is its domain. It has a `body`, which the prover unfolds, or an exact evaluator, which is
        called with the values of `takes` (by default, the parameters). `latex` is a template: "Q_{#1,#2}".
        """
        function = parse_function(
            signature, body, texts(given), self.functions, evaluate=evaluate, takes=takes, latex=latex
        )
        self.adopt(Definition((function,)))
        if evaluate and (file := calling_file()):
            self.evaluator_files.add(file)
        return self.definition(function)

    def definition(self, function: Function) -> Definition:
        return Definition(called([Call(function.name, ())], self.functions))

    def read(self, formula: str, given: Hypotheses, *, shared: bool = True) -> Claim:
        """The claim, with those shared hypotheses that bear on it and the functions that it needs.

        A shared hypothesis bears on a claim if it has no symbol, or is linked to the conclusion or to the
        check's own hypotheses through common symbols. The others restrict nothing in it.
        """
        common = self.shared if shared else []
        whole = parse_claim(formula, [*common, *texts(given)], self.functions)
        hypotheses = list(whole.given)
        if common:
            symbols = [_symbols(hypothesis) for hypothesis in hypotheses]
            reached = _symbols(whole.conclusion).union(*symbols[len(common) :])
            while linked := [names for names in symbols if names & reached and not names <= reached]:
                reached = reached.union(*linked)
            hypotheses = [h for h, names in zip(hypotheses, symbols, strict=True) if names <= reached]
            hypotheses = list(dict.fromkeys(hypotheses))
        functions = called([whole.conclusion, *hypotheses], self.functions)
        return Claim(whole.conclusion, tuple(hypotheses), functions)
