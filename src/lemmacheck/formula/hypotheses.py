"""What a claim means beyond its letter.

`f(x) = x^2` defines f, and `f(x) >= 0` beside an integral over x holds for all x. A length is an integer. A
name such as `H(X)` or `softmax(z)` that nothing describes means something to the author, so it is opaque and
not arbitrary. Each of these is written into the claim, so the claim as read shows it.
"""

from collections.abc import Iterator
from dataclasses import replace

from lemmacheck.formula import tree as t
from lemmacheck.formula.names import split_marks, stem_of
from lemmacheck.formula.parse.reader import ONE, Reader
from lemmacheck.formula.parse.scripts import is_counter
from lemmacheck.formula.parse.sets import all_of
from lemmacheck.formula.sorts import Symbol, symbol
from lemmacheck.formula.source import ParseError

#: Letters that stand for any point or any index. `x_0`, `a` and `c` are particular points.
_GENERIC = frozenset([*"xyzuvwijklnst", "theta", "xbold", "ybold", "wbold"])
#: Letters that stand for any function.
_ANY_FUNCTION = frozenset([*"fghuvwFGJLQRVab", "phi", "psi", "ell"])


def generalised(given: list[tuple[Reader, t.Prop]], conclusion: t.Prop) -> list[t.Prop]:
    """The hypotheses, each quantified over the variables for all values of which it is meant."""
    props = [prop for _, prop in given]
    result: list[t.Prop] = []
    for position, (reader, prop) in enumerate(given):
        others = props[:position] + props[position + 1 :]
        if names := _parameters(reader, prop, others):
            result.append(t.Quantified("all", prop, names))
        elif recurrence := _recurrence(prop, others, conclusion):
            result.append(recurrence)
        elif names := _generic(reader, prop, others, conclusion):
            apart = [part for part in t.conjuncts(prop) if not set(names) & set(t.free_variables(part))]
            general = all_of([part for part in t.conjuncts(prop) if part not in apart]) if apart else prop
            result.append(all_of([*apart, _for_all(general, names, others)]))
        else:
            result.append(prop)
    return result


def _parameters(reader: Reader, prop: t.Prop, others: list[t.Prop]) -> tuple[str, ...]:
    """The parameters, if the hypothesis is a definition. `T(x) = x` says that x is a fixed point."""
    if not (isinstance(prop, t.Compare) and prop.op == "=" and isinstance(prop.left, t.At | t.Opaque)):
        return ()
    head, body = prop.left, prop.right
    function = t.free_variables(head.function)[:1] if isinstance(head, t.At) else ()
    names = tuple(arg.name for arg in head.args if isinstance(arg, t.Var))
    if len(set(names)) != len(head.args) or (isinstance(head, t.At) and not symbol(head.function)):
        return ()
    if isinstance(head, t.Opaque) and head.template.startswith("#"):
        names = names[1:]
    if any(item.value in (":=", "=:") for item in reader.row):
        return names
    mentioned = set(t.free_variables(body))
    if not mentioned & set(names) or mentioned & set(function) or isinstance(body, t.Var):
        return ()
    if any(stem_of(name) != name or "star" in name or "hat" in name for name in names):
        return ()
    described = any(
        set(function) & set(t.free_variables(part)) for part in _parts(*others) if isinstance(part, t.Has)
    )
    return () if described and isinstance(body, t.At) else names


def _members(*nodes: t.Node) -> list[tuple[Symbol | None, t.Expr]]:
    """Each member of a sequence, as its family and its one index."""
    return [
        (symbol(part), indices[0])
        for part in _parts(*nodes)
        if isinstance(part, t.Index) and len(indices := (*part.lower, *part.upper)) == 1
    ]


def _recurrence(prop: t.Prop, others: list[t.Prop], conclusion: t.Prop) -> t.Prop | None:
    """Beside a first member and no hypothesis of induction, `x_{k+1} = g(x_k)` holds from that member on."""
    own = _members(prop) if isinstance(prop, t.Compare) else []
    for key, index in own:
        if not isinstance(index, t.Var) or index.name not in t.free_variables(conclusion):
            continue
        steps = [op for op in "+-" if (key, t.Binary("+" if op == "+" else "-", index, ONE)) in own]
        firsts = [
            at.value
            for family, at in _members(conclusion, *others)
            if family == key and isinstance(at, t.Num)
        ]
        compared = [part for other in others for part in t.conjuncts(other) if isinstance(part, t.Compare)]
        if (
            len(steps) == 1
            and firsts
            and not any(index.name in t.free_variables(at) for _, at in _members(*compared))
        ):
            least = t.Num(min(firsts) + (steps[0] == "-"))
            return t.Quantified(
                "all", prop, (index.name,), (t.Member(index, "Z"), t.Compare(">=", index, least))
            )
    return None


def _parts(*nodes: t.Node) -> Iterator[t.Node]:
    return (part for node in nodes for part in t.walk(node))


def _points(node: t.Node) -> set[str]:
    """The free variables that are by themselves the argument of an arbitrary function, or are in an index."""
    found: set[str] = set()
    for part in t.walk(node):
        if isinstance(part, t.Apply | t.At):
            args = (part.arg,) if isinstance(part, t.Apply) else part.args
            found.update(arg.name for arg in args if isinstance(arg, t.Var))
        elif isinstance(part, t.Index):
            found.update(t.free_variables(*part.lower, *part.upper))
    return found & set(t.free_variables(node))


def _generic(reader: Reader, prop: t.Prop, others: list[t.Prop], conclusion: t.Prop) -> tuple[str, ...]:
    """The letters that stand for any point or index, because the conclusion is not about one
    value of them.
    """
    points, free = _points(prop), t.free_variables(conclusion)
    names = []
    for name in (name for name in t.free_variables(prop) if name in points and name in _GENERIC):
        if name in free:
            _check_one_point(reader, prop, name, conclusion)
            continue
        mentioning = [
            part for other in (prop, *others) for part in t.conjuncts(other) if name in t.free_variables(part)
        ]
        if any(_fixes(part, name) for part in mentioning):
            continue
        own = t.conjuncts(prop)
        shared = any(name in _points(part) for part in mentioning if part not in own)
        if shared and points & set(free) and not _binds(name, conclusion):
            continue  # a point between those of the conclusion
        limited = any(
            name not in _points(part) and part not in own and not _is_space(part) for part in mentioning
        )
        if limited and not _binds(name, conclusion) and not is_counter(name):
            raise _all_or_one(reader, name)
        names.append(name)
    return tuple(names)


def _all_or_one(reader: Reader, name: str) -> ParseError:
    advice = f"add `for all {name}` with its range, or call the point {name}0"
    return reader.source.error(0, f"this may hold for all {name} or for one; {advice}")


def _is_space(prop: t.Prop) -> bool:
    if isinstance(prop, t.Related):
        return isinstance(prop.right, t.Operator) and prop.right.name == "reals"
    return isinstance(prop, t.Member)


def _fixes(prop: t.Prop, name: str) -> bool:
    """Whether the hypothesis gives the letter one value: it defines a variable from it, or has it as a
    length.
    """
    if isinstance(prop, t.Compare) and prop.op == "=" and isinstance(prop.left, t.Var):
        return True
    if isinstance(prop, t.Related) and prop.op in ("~", "->") and prop.left == t.Var(name):
        return True
    if isinstance(prop, t.Has) and t.Var(name) in prop.subjects and prop.name in ("random", "constant"):
        return True
    sizes = (
        part for part in t.walk(prop) if isinstance(part, t.Operator) and part.name in ("range", "reals")
    )
    return name in t.free_variables(*sizes)


def _binds(name: str, node: t.Node) -> bool:
    return any(
        getattr(part, "var", None) == name or name in getattr(part, "names", ()) for part in t.walk(node)
    )


def _for_all(prop: t.Prop, names: tuple[str, ...], others: list[t.Prop]) -> t.Prop:
    """What the hypotheses say of the letters themselves, as in `a_k > 0, k >= 1`, is their range."""

    def is_range(part: t.Prop) -> bool:
        return (
            bool(set(names) & set(t.free_variables(part)))
            and not set(names) & _points(part)
            and _bounds(part, names)
        )

    outside = [part for other in others for part in t.conjuncts(other) if is_range(part)]
    if isinstance(prop, t.Quantified) and not prop.names:
        return replace(prop, names=names, conditions=(*outside, *prop.conditions))
    inside = [part for part in t.conjuncts(prop) if is_range(part)]
    body = all_of([part for part in t.conjuncts(prop) if part not in inside]) if inside else prop
    conditions = [*outside, *inside]
    indices = t.free_variables(
        *(index for part in t.walk(body) if isinstance(part, t.Index) for index in (*part.lower, *part.upper))
    )
    typed = {next(t.children(part)) for part in conditions if isinstance(part, t.Member | t.Related)}
    integers = [
        t.Member(t.Var(name), "Z")
        for name in names
        if name in indices and is_counter(name) and t.Var(name) not in typed
    ]
    return t.Quantified("all", body, names, (*integers, *conditions) if conditions else ())


def _bounds(prop: t.Prop, names: tuple[str, ...]) -> bool:
    """Whether one of the letters is a whole side of the relation."""
    return isinstance(prop, t.Compare | t.Member | t.Related) and any(
        t.Var(name) in t.children(prop) for name in names
    )


def _check_one_point(reader: Reader, prop: t.Prop, name: str, conclusion: t.Prop) -> None:
    """Refuse `f'(x) >= 0` where the conclusion compares f at x and elsewhere."""
    if not isinstance(prop, t.Compare) or prop.op == "=":
        return
    derived = {function for function, order, arg in _applications(prop) if order and arg == t.Var(name)}
    if any(function in derived and arg != t.Var(name) for function, _, arg in _applications(conclusion)):
        raise _all_or_one(reader, name)


def _applications(node: t.Node) -> Iterator[tuple[str, bool, t.Expr]]:
    """Each value of an arbitrary function of one variable: its name, whether of a derivative,
    and the point.
    """
    for part in t.walk(node):
        match part:
            case t.Apply(name, order, arg):
                yield name, order > 0, arg
            case t.At(t.Var(name), (arg,)):
                yield name, False, arg
            case t.At(t.Operator("derivative", (t.Var(name), _)), (arg,)):
                yield name, True, arg


def lengths(props: list[t.Prop], conclusion: t.Prop) -> list[t.Prop]:
    """That each length of a sum or a list, and each index of a sequence, is an integer, where nothing says
    so.
    """
    free = t.free_variables(conclusion, *props)
    stated = [part for prop in props for part in t.conjuncts(prop)]
    typed = {part.arg for part in stated if isinstance(part, t.Member)}
    bounded = {
        side for part in stated if isinstance(part, t.Compare | t.Related) for side in (part.left, part.right)
    }
    parts = list(_parts(conclusion, *props))
    added: list[t.Prop] = []
    for name, least in [*(count for part in parts for count in _counts(part)), *_indices(parts, free)]:
        if name in free and t.Var(name) not in typed:
            typed.add(t.Var(name))
            added.append(t.Member(t.Var(name), "Z"))
            if least and t.Var(name) not in bounded:
                added.append(t.Compare(">=", t.Var(name), least))
    return added


def _counts(node: t.Node) -> Iterator[tuple[str, t.Expr | None]]:
    """The variables that are a limit here, each with its least value if that is known."""
    match node:
        case t.Big("sum" | "product", _, _, lower, upper) | t.Operator("range", (lower, upper)):
            if isinstance(lower, t.Var):
                yield lower.name, None
            if isinstance(upper, t.Var):
                yield upper.name, lower if isinstance(lower, t.Num) else None
            elif (
                isinstance(upper, t.Binary)
                and upper.op in "+-"
                and isinstance(upper.left, t.Var)
                and upper.right == ONE
            ):
                yield upper.left.name, ONE if isinstance(lower, t.Num) and lower.value <= 1 else None


def _indices(parts: list[t.Node], free: tuple[str, ...]) -> Iterator[tuple[str, t.Expr | None]]:
    """The free indices of families that are somewhere shifted, summed or quantified. The t of `x_t` may be a
    time.
    """
    members = [(symbol(part), (*part.lower, *part.upper)) for part in parts if isinstance(part, t.Index)]
    bound = {name for part in parts for name in (getattr(part, "var", ""), *getattr(part, "names", ()))}
    sequences = {
        key
        for key, indices in members
        for index in indices
        if (isinstance(index, t.Binary) and index.right == ONE) or bound & set(t.free_variables(index))
    }
    for key, indices in members:
        for name in t.free_variables(*indices):
            if key in sequences and is_counter(name) and name in free:
                yield name, _first_index(key, parts)


def _first_index(key: Symbol | None, parts: list[t.Node]) -> t.Expr | None:
    """Where the family begins, if a hypothesis for all indices says so."""
    firsts = []
    for part in parts:
        if isinstance(part, t.Quantified) and any(family == key for family, _ in _members(part.body)):
            for condition in part.conditions:
                match condition:
                    case t.Compare(">=", _, t.Num(first)) | t.Related(
                        "in", _, t.Operator("range", (t.Num(first), _))
                    ):
                        firsts.append(first)
    firsts += [
        at.value
        for family, at in _members(*(part for part in parts if isinstance(part, t.Index)))
        if firsts and family == key and isinstance(at, t.Num)
    ]
    return t.Num(min(firsts)) if firsts else None


def with_unknowns_opaque(reader: Reader, conclusion: t.Prop, props: list[t.Prop]) -> t.Prop:
    """The conclusion, with the value of each function that has a meaning unknown here as an opaque term."""
    free, described = t.free_variables(conclusion), t.free_variables(*props)
    for name in free:
        letter = name.removesuffix("star")
        special = reader.notation.is_function(letter) or reader.notation.kinds.get(letter) == "matrix"
        if letter != name and special and name not in described and letter in (*free, *described):
            reason = f"{letter}^* may be an optimum, a conjugate or an adjoint"
            raise reader.source.error(0, rf"{reason}; define it, as in f^* = \inf_x f(x)")

    def visit(node: t.N) -> t.Node:
        node = t.map_children(node, visit)
        key = symbol(node.function) if isinstance(node, t.At) else None
        if not isinstance(node, t.At) or key is None or key.name not in free or key.name in described:
            return node
        of_matrix = any(reader.notation.kind(arg) == "matrix" for arg in node.args)
        if split_marks(stem_of(key.name))[0] in _ANY_FUNCTION and "_" not in key.name and not of_matrix:
            return node
        arguments = ", ".join(f"#{position}" for position in range(2, len(node.args) + 2))
        return t.Opaque(f"#1({arguments})", (node.function, *node.args))

    return t.map_children(conclusion, visit)
