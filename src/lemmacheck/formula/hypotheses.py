"""What the hypotheses of a claim mean beyond their letter.

`f(x) = x^2` defines f, and `f(x) >= 0` beside an integral over x holds for all x. A length or a dimension is a
positive integer. Each of these is written into the claim, so the claim as read shows it.
"""

from lemmacheck.formula import tree as t
from lemmacheck.formula.parse.reader import ONE, Reader
from lemmacheck.formula.parse.scripts import is_counter

#: Letters that stand for any point or any index. `x_0`, `a` and `c` are particular points.
_GENERIC = frozenset([*"xyzuvwijklnst", "theta", "xbold", "ybold", "wbold"])
_CONSTANT_TERMS = (t.Num, t.Const)


def generalised(given: list[tuple[Reader, t.Prop]], conclusion: t.Prop) -> list[t.Prop]:
    """The hypotheses, each quantified over the variables for all values of which it is meant."""
    props = [prop for _, prop in given]
    result = []
    for position, (reader, prop) in enumerate(given):
        others = props[:position] + props[position + 1 :]
        names = _parameters(reader, prop, others, conclusion) or _generic(reader, prop, others, conclusion)
        if not names:
            result.append(prop)
        elif isinstance(prop, t.Quantified) and not prop.names:
            result.append(t.Quantified("all", prop.body, names, prop.conditions))
        else:
            result.append(t.Quantified("all", prop, names, _ranges(prop, names, [conclusion, *others])))
    return result


def _parameters(reader: Reader, prop: t.Prop, others: list[t.Prop], conclusion: t.Prop) -> tuple[str, ...]:
    """The parameters, if the hypothesis is a definition. `T(x) = x` of a given T says that x is a fixed point."""
    if not (isinstance(prop, t.Compare) and prop.op == "=" and isinstance(prop.left, t.At | t.Opaque)):
        return ()
    head = prop.left
    names = tuple(arg.name for arg in head.args if isinstance(arg, t.Var))
    if len(set(names)) != len(head.args) or isinstance(getattr(head, "function", None), t.Operator):
        return ()
    if any(item.value in (":=", "=:") for item in reader.row):
        return names
    function = t.free_variables(head.function)[:1] if isinstance(head, t.At) else ()
    mentioned = t.free_variables(prop.right)
    described = any(
        isinstance(part, t.Has) and set(function) & set(t.free_variables(part))
        for other in others
        for part in t.walk(other)
    )
    if not set(names) & set(mentioned) or set(function) & set(mentioned) or isinstance(prop.right, t.Var):
        return ()
    if (isinstance(prop.right, t.At) and described) or any(
        name.rstrip("0123456789") != name or "star" in name for name in names
    ):
        return ()
    if described and set(names) & set(t.free_variables(conclusion)) and isinstance(prop.right, t.At):
        return ()
    return names


def _points(node: t.Node) -> set[str]:
    """The free variables that are by themselves the argument of an arbitrary function, or that are in an index."""
    found: set[str] = set()
    for part in t.walk(node):
        if isinstance(part, t.Apply | t.At):
            args = (part.arg,) if isinstance(part, t.Apply) else part.args
            found.update(arg.name for arg in args if isinstance(arg, t.Var))
        elif isinstance(part, t.Index):
            found.update(t.free_variables(*part.lower, *part.upper))
    return found & set(t.free_variables(node))


def _generic(reader: Reader, prop: t.Prop, others: list[t.Prop], conclusion: t.Prop) -> tuple[str, ...]:
    """The letters that stand for any point or index, because the conclusion is not about one value of them."""
    points = _points(prop)
    free = t.free_variables(conclusion)
    names = []
    for name in (name for name in t.free_variables(prop) if name in points and name in _GENERIC):
        if name in free:
            _check_one_point(reader, prop, name, conclusion)
            continue
        mentioning = [other for other in others if name in t.free_variables(other)]
        if any(_is_linked(other, name) for other in (prop, *mentioning)):
            continue
        limits = [other for other in mentioning if name not in _points(other)]
        if limits and not all(
            isinstance(part, t.Member) or _is_space(part) for other in limits for part in t.conjuncts(other)
        ):
            if is_counter(name) and _binds(name, conclusion):
                raise reader.source.error(
                    0, f"say for which {name} this holds, as in `... for all {name} >= 1`"
                )
            raise reader.source.error(
                0,
                f"this may hold for all {name} or for one; add `for all {name}` with its range, or call the point {name}0",
            )
        names.append(name)
    return tuple(names)


def _is_space(prop: t.Prop) -> bool:
    return isinstance(prop, t.Related) and isinstance(prop.right, t.Operator) and prop.right.name == "reals"


def _is_linked(prop: t.Prop, name: str) -> bool:
    """Whether a variable is defined from the letter, which then has one value."""
    return (
        isinstance(prop, t.Compare)
        and prop.op == "="
        and isinstance(prop.left, t.Var)
        and name in t.free_variables(prop)
    )


def _binds(name: str, node: t.Node) -> bool:
    return any(
        getattr(part, "var", None) == name or name in getattr(part, "names", ()) for part in t.walk(node)
    )


def _check_one_point(reader: Reader, prop: t.Prop, name: str, conclusion: t.Prop) -> None:
    """Refuse `f'(x) >= 0` where the conclusion compares f at x and elsewhere."""
    derivatives = [
        part.name
        for part in t.walk(prop)
        if isinstance(part, t.Apply) and part.order and part.arg == t.Var(name)
    ]
    elsewhere = any(
        isinstance(part, t.Apply) and part.name in derivatives and part.arg != t.Var(name)
        for part in t.walk(conclusion)
    )
    if elsewhere and isinstance(prop, t.Compare) and prop.op != "=":
        raise reader.source.error(
            0, f"this may hold for all {name} or for one; add `for all {name}`, or call the point {name}0"
        )


def _ranges(prop: t.Prop, names: tuple[str, ...], others: list[t.Prop]) -> tuple[t.Prop, ...]:
    """An index that a hypothesis leaves free is an integer."""
    indices = {
        name
        for part in t.walk(prop)
        if isinstance(part, t.Index)
        for name in t.free_variables(*part.lower, *part.upper)
    }
    return tuple(t.Member(t.Var(name), "Z") for name in names if name in indices and is_counter(name))


def lengths(props: list[t.Prop], conclusion: t.Prop) -> list[t.Prop]:
    """That each length of a sum or a list, and each shifted index, is an integer, where no hypothesis says so."""
    nodes = [conclusion, *props]
    free = t.free_variables(*nodes)
    parts = [part for prop in props for part in t.conjuncts(prop)]
    typed = {part.arg for part in parts if isinstance(part, t.Member)}
    bounded = {side for part in parts if isinstance(part, t.Compare) for side in (part.left, part.right)}
    added: list[t.Prop] = []
    for part in (part for node in nodes for part in t.walk(node)):
        for name, least in _counts(part):
            if name in free and t.Var(name) not in typed:
                typed.add(t.Var(name))
                added.append(t.Member(t.Var(name), "Z"))
                if least and t.Var(name) not in bounded:
                    added.append(t.Compare(">=", t.Var(name), least))
    return added


def _counts(node: t.Node) -> list[tuple[str, t.Expr | None]]:
    """The variables that count something here, each with its least value if that is known."""
    if isinstance(node, t.Big) and node.op != "integral":
        lower, upper = node.lower, node.upper
    elif isinstance(node, t.Operator) and node.name == "range":
        lower, upper = node.args
    elif isinstance(node, t.Operator) and node.name in ("reals", "simplex"):
        return []
    else:
        return []
    found: list[tuple[str, t.Expr | None]] = []
    if isinstance(lower, t.Var):
        found.append((lower.name, None))
    if isinstance(upper, t.Var):
        found.append((upper.name, lower if isinstance(lower, t.Num) else None))
    elif (
        isinstance(upper, t.Binary)
        and upper.op in "+-"
        and isinstance(upper.left, t.Var)
        and upper.right == ONE
    ):
        found.append((upper.left.name, ONE if isinstance(lower, t.Num) and lower.value <= 1 else None))
    return found
