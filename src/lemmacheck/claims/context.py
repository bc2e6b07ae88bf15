"""The named functions and shared hypotheses in force where a formula is written, and reading it there."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any

from lemmacheck.claims.checks import Hypotheses
from lemmacheck.claims.named import NUMBER, Quantity, check_kinds, quantities
from lemmacheck.claims.origin import calling_file
from lemmacheck.errors import InputError
from lemmacheck.formula.claim import Claim, Function, called
from lemmacheck.formula.read import parse_claim, parse_expr, parse_function
from lemmacheck.formula.tree import (
    Apply,
    Call,
    Expr,
    Node,
    Quantified,
    Smooth,
    Var,
    free_variables,
    number,
    walk,
)

_FOR_ALL = re.compile(r"\bfor (?:all|any|each|every)\b|\\forall|∀")


def texts(hypotheses: Hypotheses) -> list[str]:
    if isinstance(hypotheses, str):
        return [hypotheses]
    return list(hypotheses.values() if isinstance(hypotheses, Mapping) else hypotheses)


def letter(name: str) -> str:
    """The name under which a formula knows the letter: "eps" for "epsilon"."""
    if not isinstance(found := parse_expr(str(name)), Var):
        raise InputError(f"{name} is not a letter")
    return found.name


def symbols(node: Node) -> set[str]:
    """The free letters, and the names of the arbitrary functions."""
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
        self._refuse_quantities(function)
        self.adopt(Definition((function,)))
        if evaluate and (file := calling_file()):
            self.evaluator_files.add(file)
        return self.definition(function)

    def quantity(
        self,
        signature: str,
        means: str,
        *,
        given: Sequence[str] = (),
        objects: Mapping[str, str] | None = None,
        kind: str = NUMBER,
        fixed: Sequence[str] = (),
        latex: str | None = None,
    ) -> Definition:
        """Name a quantity that `means` defines in words. Derivations know only what is stated of it.

        `objects` gives the kind, such as "function", of each parameter that is not a number, and `kind` that
        of its value. `fixed` lists the letters on which it depends although they are not its parameters.
        """
        shape = parse_function(signature, "0", texts(given), self.functions, latex=latex)
        self._refuse_quantities(shape)
        kinds = {letter(name): word for name, word in (objects or {}).items()}
        if strange := sorted(set(kinds) - set(shape.params)):
            raise InputError(f"`objects` names {strange[0]}, which is not a parameter of {shape.name}")
        if set(kinds) & set(free_variables(*shape.domain)):
            raise InputError(f"the domain of {shape.name} may restrict only its numbers")
        named = Quantity(
            shape.name,
            shape.params,
            shape.domain,
            latex=latex,
            means=means,
            kinds=tuple(kinds.get(param, NUMBER) for param in shape.params),
            kind=kind,
            fixed=tuple(map(letter, texts(fixed))),
        )
        self.adopt(Definition((named,)))
        return self.definition(named)

    def _refuse_quantities(self, function: Function) -> None:
        parts = [*function.domain, *filter(None, [function.body]), *(function.takes or ())]
        for name in quantities(called(parts, self.functions)):
            raise InputError(f"a definition cannot use {name}, which is defined only in words")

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
            letters = [self._depends_on(hypothesis) for hypothesis in hypotheses]
            reached = self._depends_on(whole.conclusion).union(*letters[len(common) :])
            while linked := [names for names in letters if names & reached and not names <= reached]:
                reached = reached.union(*linked)
            hypotheses = [h for h, names in zip(hypotheses, letters, strict=True) if names <= reached]
            hypotheses = list(dict.fromkeys(hypotheses))
        functions = called([whole.conclusion, *hypotheses], self.functions)
        if quantities(functions):
            check_kinds([whole.conclusion, *hypotheses], functions)
        return Claim(whole.conclusion, tuple(hypotheses), functions)

    def _depends_on(self, node: Node) -> set[str]:
        named = quantities(called([node], self.functions)).values()
        return symbols(node).union(*(quantity.fixed for quantity in named))

    def read_fact(
        self, formula: str, given: Hypotheses, some: Sequence[str], such_that: Sequence[str], shared: bool
    ) -> Claim:
        """As `read`. The fact may hold only for `some` values of further letters, that meet `such_that`."""
        names, conditions = tuple(map(letter, texts(some))), texts(such_that)
        if conditions and not names:
            raise InputError("`such_that` goes with `some`")
        whole = self.read(formula, [*texts(given), *conditions], shared=shared)
        if not names:
            return whole
        is_bound = any(isinstance(node, Quantified) for node in walk(whole.conclusion))
        if _FOR_ALL.search(formula) and not is_bound:
            raise InputError(
                "the values of `some` may depend on every other letter: put its range in `given`"
            )
        stated = self.read("0 = 0", [*self.shared, *texts(given)], shared=False).given
        inner = tuple(prop for prop in whole.given if symbols(prop) & set(names) and prop not in stated)
        outer = tuple(prop for prop in whole.given if prop not in inner)
        if len(inner) < len(conditions):
            raise InputError("each condition of `such_that` must hold a letter of `some`")
        fixed = {name for quantity in quantities(whole.functions).values() for name in quantity.fixed}
        if taken := sorted(set(names) & fixed.union(*map(symbols, outer))):
            raise InputError(f"{taken[0]} is in `some`, so it cannot be fixed or stand in `given`")
        return Claim(Quantified("some", whole.conclusion, names, inner), outer, whole.functions)
