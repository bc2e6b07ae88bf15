"""From a parse tree to an expression, refusing what has two readings.

Powers bind tightest, then a leading minus sign, then products and quotients from left to right.
`juxtaposition.py` says when a product needs its sign.
"""

import re
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction

from lemmacheck.formula import calls, operators
from lemmacheck.formula.claim import Function
from lemmacheck.formula.grammar import Syntax, bracket, first, items, kind, last, parts, unbraced
from lemmacheck.formula.juxtaposition import check_braces, check_neighbours
from lemmacheck.formula.names import CONSTANTS, is_word, subscript_holds
from lemmacheck.formula.source import MAX_NESTING, STRAY_COMMA, TOO_NESTED, ParseError, Source, Token
from lemmacheck.formula.tree import Binary, Call, Const, Expr, Neg, Num, Var

_FENCES = {"|": "abs", "⌊": "floor", "⌈": "ceil"}


@dataclass(frozen=True)
class Use:
    """An occurrence of a variable."""

    token: Token
    bound: tuple[str, ...]  # the bound variables in scope there


@dataclass
class Reader:
    """Reads one text, and keeps what can be judged only with the whole claim in view."""

    source: Source
    functions: Mapping[str, Function]
    smooth: Mapping[str, int]  # the order of each arbitrary function
    uses: list[Use] = field(default_factory=list)
    suspects: list[Token] = field(default_factory=list)  # names that stand before a bracket
    bound: tuple[str, ...] = ()
    open_indices: list[str] = field(default_factory=list)  # of the sums and products that end with this term
    nesting: int = 0

    def error(self, node: Syntax, reason: str) -> ParseError:
        return self.source.error(first(node), reason)

    def quote(self, node: Syntax, end: Syntax = None) -> str:
        return self.source.between(first(node), last(end or node))

    @contextmanager
    def nested(self, node: Syntax) -> Iterator[None]:
        self.nesting += 1
        if self.nesting > MAX_NESTING + 1:
            raise self.error(node, TOO_NESTED)
        yield
        self.nesting -= 1

    @contextmanager
    def binding(self, name: str) -> Iterator[None]:
        self.bound += (name,)
        yield
        self.bound = self.bound[:-1]

    def free_use(self, name: str, since: int) -> Token | None:
        """An occurrence of the name, among those read since, that no operator read since then binds."""
        outer = len(self.bound)
        found = (
            use.token
            for use in self.uses[since:]
            if use.token.value == name and name not in use.bound[outer:]
        )
        return next(found, None)

    def expression(self, node: Syntax) -> Expr:
        """A sum of terms."""
        outer, self.open_indices = self.open_indices, []
        total: Expr | None = None
        signs: list[Token] = []
        for part in parts(node, "sum"):
            if kind(part) == "SIGN":
                signs.append(part)
                continue
            indices, since = set(self.open_indices), len(self.uses)
            if signs:
                check_braces(self, part)
            if total is None:
                total = self.product(deque([*signs, *parts(part, "term")]))
            else:
                term = self.product(deque([*signs[1:], *parts(part, "term")]))
                total = Binary("+" if signs[0].value == "+" else "-", total, term)
            signs = []
            for index in sorted(indices):
                if stray := self.free_use(index, since):
                    raise self.error(
                        stray,
                        f"this {index} is outside the sum or product, which ends at + or -; put its "
                        "whole body in brackets",
                    )
        self.open_indices = outer
        assert total is not None
        return total

    def product(self, row: deque[Syntax], starts: list[int] | None = None) -> Expr:
        """All that is left of a row of factors. `starts` gets the number of uses before each factor."""
        result: Expr | None = None
        previous: Syntax = None
        divisor: Syntax = None
        while row:
            operator = row.popleft().value if kind(row[0]) == "TIMES" and result is not None else ""
            if starts is not None:
                starts.append(len(self.uses))
            if result is not None and not operator:
                check_neighbours(self, previous, row[0], divisor)
            if operator in ("/", "%") and not self.source.latex:
                _check_division(self, previous, operator, row[0])
            start = row[0]
            if result is not None or len(row) > 1:
                check_braces(self, start)
            factor, previous = self.signed_factor(row)
            divisor = (start, previous) if operator in ("/", "%") else None
            if result is None:
                result = factor
            elif operator == "%":
                result = Call("mod", (result, factor))
            else:
                result = Binary("/" if operator == "/" else "*", result, factor)
        assert result is not None
        return result

    def signed_factor(self, row: deque[Syntax]) -> tuple[Expr, Syntax]:
        """The next factor with its signs, and the last node that it took from the row."""
        minuses = 0
        while kind(row[0]) == "SIGN":
            minuses += row.popleft().value == "-"
        factor, end = self.factor(row)
        for _ in range(minuses):
            factor = Neg(factor)
        return factor, end

    def factor(self, row: deque[Syntax]) -> tuple[Expr, Syntax]:
        """The next factor, with all that it acts on, and the last node that it took."""
        end, node = row[-1], row.popleft()
        head, *suffixes = parts(node, "factor")
        with self.nested(node):
            if kind(head) == "FUNCTION":
                return calls.applied(self, head, suffixes, row)
            if kind(head) == "BIG":
                return operators.series(self, head, suffixes, row), end
            if kind(head) == "D_BY":
                return operators.leibniz_derivative(self, head, suffixes, row), end
            if bracket(head) == "." and suffixes:
                return operators.derivative_at(self, head, suffixes), node
            if suffixes:
                check_braces(self, head)
                calls.check_suffixed(self, head, suffixes[0])
            return self.suffixed(self.primary(head), suffixes), node

    def suffixed(self, base: Expr, suffixes: list[Syntax]) -> Expr:
        """The base with its factorial sign and its exponents."""
        if suffixes and kind(suffixes[0]) == "BANG":
            base, suffixes = Call("factorial", (base,)), suffixes[1:]
        for position, suffix in enumerate(suffixes):
            if kind(suffix) == "BANG":
                raise self.error(
                    suffix, "this factorial has two readings; put what it applies to in brackets"
                )
            if kind(suffix) == "PRIME":
                raise self.error(
                    suffix, "a prime needs a declared function (f in C^1); otherwise write Derivative(..., x)"
                )
            if first(suffix).type == "SUBSCRIPT":
                raise self.error(suffix, "a subscript stands only on a name, and before its exponent")
            if position:
                sign, *inner = suffixes[position - 1].children
                if self.source.latex or bracket(inner[-1]) == "{":
                    raise self.error(suffix, "a double exponent has two readings; write a^{b^c} or (a^b)^c")
                if len(inner) > 1 and sign.value == "^":
                    raise self.error(
                        inner[0], "this exponent has two readings; put all of it in brackets, as in e^(-x^2)"
                    )
        exponent: Expr | None = None
        for suffix in reversed(suffixes):
            _, *signs, primary = suffix.children
            with self.nested(suffix):
                value = self.primary(primary)
            exponent = value if exponent is None else Binary("^", value, exponent)
            for sign in signs:
                exponent = Neg(exponent) if sign.value == "-" else exponent
        return base if exponent is None else Binary("^", base, exponent)

    def primary(self, node: Syntax) -> Expr:
        match kind(node):
            case "NUMBER":
                return Num(Fraction(node.value))
            case "NAME":
                return self.name(node)
            case "group":
                return self.group(node)
            case "call":
                return calls.called(self, *node.children)
            case "pair":
                return calls.pair(self, *node.children)
            case "infix":
                top, sign, bottom = node.children
                return calls.build(self, sign, sign.value, [self.expression(top), self.expression(bottom)])
            case "integral":
                return operators.integral(self, node)
            case "cases":
                return operators.cases(self, node)
            case "FUNCTION" | "BIG" | "D_BY":
                raise self.error(node, "put this exponent in brackets")
        raise self.error(node, "a condition stands where a number is needed")

    def name(self, token: Token) -> Expr:
        name = token.value
        if name == "oo":
            raise self.error(
                token, "infinity stands only as a limit of a sum or an integral, or as an end of an interval"
            )
        if name == "E" and self.source.latex:
            raise self.error(
                token, "E is Euler's number in plain text; write e for that, or another name for a variable"
            )
        if name in CONSTANTS:
            return Const("pi" if name == "pi" else "e")
        if name in self.smooth:
            raise self.error(token, f"{name} is declared a function, so it needs an argument: {name}(x)")
        if name in self.functions and not self.functions[name].params:
            return Call(self.functions[name].name, ())
        for index in self.bound:
            if index != name and subscript_holds(name, index):
                raise self.error(
                    token,
                    f"{name} is one variable, which does not change with {index}; write the term as "
                    f"a formula in {index}",
                )
        self.uses.append(Use(token, self.bound))
        return Var(name)

    def variable(self, node: Syntax) -> str:
        """The name of a variable that an operator binds, or of a parameter."""
        node = unbraced(node)
        if kind(node) not in ("NAME", "DIFFERENTIAL", "D_BY"):
            raise self.error(node, "the name of a variable is needed here")
        name: str = node.value.split()[0]
        if (
            name in CONSTANTS
            or name in self.smooth
            or (name in self.functions and not self.functions[name].params)
        ):
            raise self.error(
                node,
                f"{name} is a {'function' if name in self.smooth else 'constant'}, and cannot be a "
                "variable; choose another name",
            )
        return name

    def group(self, node: Syntax) -> Expr:
        opening, inner = bracket(node), self.only_item(node)
        if opening == r"\{":
            raise self.error(
                node, "curly brackets may mean a fractional part; write round ones, or x - floor(x)"
            )
        if opening == "[" and kind(inner) != "sum" and not _has_round_brackets(inner):
            raise self.error(node, "square brackets may mean an integer part; write round ones, or floor(x)")
        if opening == ".":
            raise self.error(node, r"`\left.` is read only in \left. \frac{d}{dx}(...) \right|_{x=a}")
        value = self.expression(inner)
        return Call(_FENCES[opening], (value,)) if opening in _FENCES else value

    def only_item(self, group: Syntax) -> Syntax:
        if len(items(group)) > 1:
            raise self.error(group.children[1].children[1], STRAY_COMMA)
        return self.arguments(group)[0]

    def arguments(self, group: Syntax) -> list[Syntax]:
        if bracket(group) + last(group).value in ("(]", "[)"):
            raise self.error(
                last(group), f"this bracket does not match the one at character {first(group).start + 1}"
            )
        return items(group)


def _check_division(reader: Reader, left: Syntax, operator: str, right: Syntax) -> None:
    """Refuse `x^1/2`, `dy/dx`, and a LaTeX comment that would pass for a remainder."""
    top, bottom = (node.value if kind(node) == "NAME" else "" for node in (left, right))
    if operator == "%" and is_word(bottom):
        raise reader.error(right, "this may be a comment; remove it, or write the remainder as mod(a, b)")
    if operator == "/" and _has_exponent_one(left):
        raise reader.error(left, "the exponent ends before the slash; write a root as x^(1/2)")
    if operator == "/" and re.fullmatch("d[A-Za-z]?/d[A-Za-z]", f"{top}/{bottom}"):
        raise reader.error(left, "this may be a derivative; write Derivative(y, x), or rename the variables")


def _has_exponent_one(node: Syntax) -> bool:
    """Whether the factor is like the `x^1` of `x^1/2`."""
    suffix = parts(node, "factor")[-1]
    return kind(suffix) == "script" and first(suffix).value == "^" and last(suffix).value == "1"


def _has_round_brackets(node: Syntax) -> bool:
    return any(
        bracket(head) == "(" or kind(head) == "call"
        for head in (parts(factor, "factor")[0] for factor in parts(node, "term"))
    )
