"""Read claims, propositions, expressions and definitions from plain text, SymPy's syntax, Unicode or LaTeX.

The text goes through `scan.py` (tokens), `grammar.py` (a parse tree), `expressions.py` and `relations.py`
(the formula), and `ambiguity.py`. It is never run. Any text gives a tree within the limits of `source.py`,
or a `ParseError`.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from lemmacheck.formula import grammar
from lemmacheck.formula.ambiguity import check_names
from lemmacheck.formula.calls import subscript_head
from lemmacheck.formula.claim import Claim, Function
from lemmacheck.formula.expressions import Reader
from lemmacheck.formula.grammar import Syntax, first, kind
from lemmacheck.formula.names import CONSTANTS, FUNCTION_NAMES, canonical
from lemmacheck.formula.relations import all_of, listed, proposition
from lemmacheck.formula.scan import scan, source_of
from lemmacheck.formula.source import (
    MAX_DEPTH,
    MAX_HYPOTHESES,
    MAX_NODES,
    MAX_ORDER,
    STRAY_COMMA,
    ParseError,
    Source,
    Token,
)
from lemmacheck.formula.tree import (
    Compare,
    Const,
    Expr,
    Member,
    Neg,
    Node,
    Num,
    Prop,
    Smooth,
    Var,
    children,
    conjuncts,
    free_variables,
    walk,
)

__all__ = ["ParseError", "parse_claim", "parse_expr", "parse_function", "parse_prop"]

_COUNTERS = frozenset("ijkmn")


def parse_claim(text: str, given: Sequence[str] = (), functions: Sequence[Function] = ()) -> Claim:
    """A claim. Hypotheses may also follow its text, after `for`. Each text has its own syntax."""
    *hypotheses, (reader, tree) = _parse([*_texts(given), text], functions)
    props = [_hypothesis(each, _without_for(each, syntax)) for each, syntax in hypotheses]
    statement, *rest = tree.children
    if len(statement.children) > 1:
        raise reader.error(
            statement.children[1], "what follows may be a hypothesis or a second claim; write `for` or `and`"
        )
    conclusion = proposition(reader, statement)
    _check_size(reader.source, conclusion)
    _check_declarations(reader, [conclusion], allowed=False)
    if rest:
        props += _trailing_hypotheses(reader, rest[0], rest[1], props)
    check_names([*(each for each, _ in hypotheses), reader])
    return Claim(conclusion, tuple(props), tuple(functions))


def parse_prop(text: str, functions: Sequence[Function] = (), smooth: Iterable[str] = ()) -> Prop:
    """A proposition, in which the names in `smooth` are arbitrary functions."""
    [(reader, tree)] = _parse([text], functions, smooth)
    prop = proposition(reader, _without_for(reader, tree))
    _check_size(reader.source, prop)
    check_names([reader])
    return prop


def parse_expr(text: str, functions: Sequence[Function] = ()) -> Expr:
    [(reader, tree)] = _parse([text], functions)
    expr = _expression(reader, tree)
    check_names([reader])
    return expr


def parse_function(
    signature: str,
    body: str | None,
    given: Sequence[str] = (),
    functions: Sequence[Function] = (),
    evaluate: Callable[..., int | Fraction] | None = None,
    takes: Sequence[str] | None = None,
    latex: str | None = None,
) -> Function:
    """A function of a paper, from a signature such as `T(K, x)`. A bare name defines a constant."""
    name, params = _signature(signature, functions)
    if body is None and evaluate is None:
        raise Source(signature).error(0, f"{name} needs a formula or an evaluator")
    for slot in re.finditer("#([0-9]*)", latex or ""):
        if len(slot[1]) != 1 or not 1 <= int(slot[1]) <= len(params):
            raise Source(latex or "").error(slot.start(), f"{name} has no argument {slot[0]}")
    conditions, taken = _texts(given), _texts(takes or ())
    parsed = _parse([*conditions, *taken, *([] if body is None else [body])], functions)
    domain = [_hypothesis(reader, _without_for(reader, tree)) for reader, tree in parsed[: len(conditions)]]
    values = [_expression(reader, tree) for reader, tree in parsed[len(conditions) :]]
    check_names([reader for reader, _ in parsed], params)
    for reader, _ in parsed:
        if reader.smooth:
            raise Source(signature).error(0, "a definition cannot use an arbitrary function")
        for use in reader.uses:
            if use.token.value not in (*params, *use.bound):
                raise reader.error(use.token, f"{use.token.value} is not a parameter of {name}")
    arguments = None if takes is None else tuple(values[: len(taken)])
    return Function(
        name, params, tuple(domain), None if body is None else values[-1], evaluate, arguments, latex
    )


def _signature(text: str, functions: Sequence[Function]) -> tuple[str, tuple[str, ...]]:
    source = source_of(text)
    tokens = scan(source)
    shape = "".join(
        "n" if token.type == "NAME" else token.value[:1] if token.type != "NUMBER" else "0"
        for token in tokens
    )
    if len(shape) != len(tokens) or not re.fullmatch(r"n(\((n(,n)*)?\))?", shape):
        raise source.error(0, "a signature is a name and its parameters, as in T(K, x)")
    name, *params = (token for token in tokens if token.type == "NAME")
    defined = {canonical(function.name): function for function in functions}
    if name.value in defined:
        raise source.error(name, f"{name.value} is defined already")
    # A constant called gamma or zeta is never followed by arguments, so it hides nothing.
    if name.value in CONSTANTS or (
        name.value in FUNCTION_NAMES and (params or name.value not in ("gamma", "zeta"))
    ):
        raise source.error(name, f"{name.value} is built in; choose another name")
    reader = Reader(source, defined, {})
    names = [reader.variable(param) for param in params]
    for position, param in enumerate(params):
        if param.value in names[:position]:
            raise source.error(param, f"the parameter {param.value} is named twice")
    return name.value, tuple(names)


def _texts(given: Sequence[str]) -> list[str]:
    texts = [given] if isinstance(given, str) else list(given)
    if len(texts) > MAX_HYPOTHESES:
        raise ParseError(f"there are more than the limit of {MAX_HYPOTHESES} hypotheses")
    return texts


def _parse(
    texts: list[str], functions: Sequence[Function], smooth: Iterable[str] = ()
) -> list[tuple[Reader, Syntax]]:
    """A reader and a parse tree for each text. A function that one text declares is known in all."""
    defined = {canonical(function.name): function for function in functions}
    subscripted = {head for function in functions if (head := subscript_head(function))}
    sources = [source_of(text) for text in texts]
    scanned = [(source, scan(source, subscripted)) for source in sources]
    orders = {canonical(name): MAX_ORDER for name in smooth}
    for source, tokens in scanned:
        for name, order in _declarations(tokens):
            if name.value in CONSTANTS or name.value in FUNCTION_NAMES or name.value in defined:
                raise source.error(
                    name, f"{name.value} has a meaning already; choose another name for the function"
                )
            orders[name.value] = max(order, orders.get(name.value, 0))
    declared = {*orders, *(name for name, function in defined.items() if function.params)}
    return [
        (Reader(source, defined, orders), grammar.parse(source, tokens, declared, subscripted))
        for source, tokens in scanned
    ]


def _declarations(tokens: list[Token]) -> Iterable[tuple[Token, int]]:
    """The names in `f, g in C^2`, each with the order."""
    for index, token in enumerate(tokens):
        at = index - 2
        while token.type == "SMOOTH" and at >= 0 and tokens[at].type == "NAME":
            if at and tokens[at - 1].type not in ("COMMA", "AND", "FOR", "OPEN", "OR", "NOT"):
                break
            yield tokens[at], int(token.value)
            at = at - 2 if at and tokens[at - 1].type == "COMMA" else -1


def _without_for(reader: Reader, tree: Syntax) -> Syntax:
    if len(tree.children) > 1:
        raise reader.error(tree.children[1], "hypotheses can follow only a claim; join conditions with `and`")
    return tree.children[0]


def _expression(reader: Reader, tree: Syntax) -> Expr:
    node, *rest = _without_for(reader, tree).children
    if rest:
        raise reader.error(rest[0], STRAY_COMMA)
    expr = reader.expression(node)
    _check_size(reader.source, expr)
    return expr


def _hypothesis(reader: Reader, node: Syntax) -> Prop:
    prop = proposition(reader, node)
    _check_hypotheses(reader, [prop])
    return prop


def _check_hypotheses(reader: Reader, props: list[Prop]) -> None:
    _check_size(reader.source, all_of(props))
    _check_declarations(reader, props, allowed=True)
    for node in (node for prop in props for node in walk(prop) if isinstance(node, Compare | Member)):
        sides = list(children(node))
        constants = [side for side in sides if isinstance(side, Const)]
        if constants and all(
            isinstance(side, Const | Num) or side == Neg(Num(Fraction(1))) for side in sides
        ):
            name = constants[0].name
            place = re.search(r"\bpi\b|π" if name == "pi" else r"\b[eE]\b", reader.source.text)
            raise reader.source.error(
                place.start() if place else 0,
                f"{name} is a constant, and cannot be a variable; choose another name",
            )


def _check_declarations(reader: Reader, props: list[Prop], allowed: bool) -> None:
    """`f in C^2` may stand only as a hypothesis, and not under `or` or `not`."""
    for part in (part for prop in props for part in conjuncts(prop)) if reader.smooth else ():
        if any(isinstance(node, Smooth) for node in walk(part)) and not (
            allowed and isinstance(part, Smooth)
        ):
            raise reader.source.error(0, "declare a function in a hypothesis of its own, as in `f in C^2`")


def _trailing_hypotheses(reader: Reader, word: Token, node: Syntax, earlier: list[Prop]) -> list[Prop]:
    """What follows `for`. Whether `n >= 1` means an integer is not guessed."""
    entries = node.children[::2]
    leading: list[Token] = []
    for entry in entries:
        subject = (
            entry
            if kind(entry) == "NAME"
            else grammar.parts(grammar.parts(entry, "conjunction")[0], "chain")[0]
        )
        if kind(subject) == "NAME":
            leading.append(subject)
        if subject is not entry or kind(entry) != "NAME":
            break
    props: list[Prop] = []
    only_names = all(kind(entry) == "NAME" for entry in entries)
    if word.value and not leading:
        raise reader.error(node, "name the integers first, as in `for all integers n >= 1`")
    if word.value or only_names:
        props += [Member(reader.name(name), "Z" if word.value else "R") for name in leading]
    if not only_names:
        props += listed(reader, node)
    _check_hypotheses(reader, props)
    stated = [
        part
        for prop in (*earlier, *(props if word.value or not only_names else ()))
        for part in conjuncts(prop)
    ]
    settled = {part.arg for part in stated if isinstance(part, Member)}
    for name in free_variables(*(part for prop in props for part in conjuncts(prop) if _is_range(part))):
        if name in _COUNTERS and Var(name) not in settled:
            raise reader.error(
                first(node), f"say whether {name} is an integer: add `{name} in Z` or `{name} in R`"
            )
    return props


def _is_range(prop: Prop) -> bool:
    """Whether it is like `n >= 1` or a bare `n`, which papers write of integers and of reals alike."""
    if isinstance(prop, Compare) and prop.op != "=":
        return all(
            isinstance(side, Var) or (isinstance(side, Num) and side.value.denominator == 1)
            for side in children(prop)
        )
    return isinstance(prop, Member) and isinstance(prop.arg, Var)


def _check_size(source: Source, root: Node) -> None:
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
