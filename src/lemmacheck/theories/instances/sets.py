"""Sets: a finite one by its elements, and any other by a test. A set that must be convex is a closed box."""

from collections.abc import Callable
from fractions import Fraction

from lemmacheck.formula import tree as t
from lemmacheck.formula.sorts import Sort, Symbol, symbol
from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.instances import arrays, laws
from lemmacheck.theories.instances.circuit import ONE, ZERO, Scalar, Truth, all_of, any_of, negated
from lemmacheck.theories.instances.model import Model
from lemmacheck.theories.instances.shape import Misfit
from lemmacheck.theories.instances.values import Array, Env, Finite, Region, Value, entries, scalar, shaped

_LABELS = ((1,), (1, 2), (1, 2, 3), (2,), (2, 3), (1, 2, 3, 4))
_MAX_RANGE, _MAX_BOX = 200, 4


def free(model: Model, key: Symbol, name: str, sort: Sort) -> Value:
    c, like = model.circuit, model.zero(sort.value)
    projected = any(
        isinstance(node, t.Operator) and node.name == "projection" and symbol(node.args[0]) == key
        for node in model.statement.nodes
    )
    if projected or any(key in group for group in model.statement.groups("convex")):
        low, high = (laws.unknowns(c, f"{name}_{end}", like) for end in ("low", "high"))
        c.require(all_of(c.compare("<=", a, b) for a, b in arrays.pairs(low, high)))
        model.points += [low, high]
        return _box(model, low, high)
    if not isinstance(like, Array) and model.shape.choose("elements are 1, 2, ...", (True, False)):
        return Finite(tuple(map(Fraction, model.shape.choose(f"the set {name}", _LABELS))))
    size = model.shape.choose(f"the set {name}", (1, 2, 3, 4))
    found = Finite(tuple(laws.unknowns(c, f"{name}_element{i + 1}", like) for i in range(size)))
    distinct(model, found)
    return found


def _box(model: Model, low: Value, high: Value) -> Region:
    c = model.circuit

    def test(point: Value) -> Truth:
        ordered = [*arrays.pairs(low, point), *arrays.pairs(point, high)]
        return all_of(c.compare("<=", a, b) for a, b in ordered)

    ends = None if isinstance(low, Array) else (scalar(low), scalar(high))
    return Region(test, low, (low, high), ends, convex=True)


def interval(model: Model, node: t.Interval, env: Env) -> Region:
    c, infinity = model.circuit, t.Const("oo")
    low = None if node.lower == t.Neg(infinity) else scalar(model.value(node.lower, env))
    high = None if node.upper == infinity else scalar(model.value(node.upper, env))

    def test(point: Value) -> Truth:
        above = low is None or c.compare("<=" if node.ends[0] == "[" else "<", low, scalar(point))
        return all_of(
            [above, high is None or c.compare("<=" if node.ends[1] == "]" else "<", scalar(point), high)]
        )

    if low is None or high is None:
        return Region(test, ZERO, convex=True)
    c.require(c.compare("<=" if node.ends == "[]" else "<", low, high))
    model.points += [low, high]
    return Region(test, ZERO, (low, high) if node.ends == "[]" else None, (low, high), convex=True)


def operator(model: Model, node: t.Operator, env: Env) -> Value:
    c = model.circuit
    if node.name == "range":
        first, last = (model.integer(arg, env) for arg in node.args)
        if last - first > _MAX_RANGE:
            raise Misfit
        return Finite(tuple(map(Fraction, range(first, last + 1))))
    if node.name == "integers":
        return Region(lambda point: model.is_integer(scalar(point)), ZERO)
    if node.name in ("reals", "simplex"):
        like = model.zero(model.sorts.of(node).value)

        def test(point: Value) -> Truth:
            if len(entries(point)) != len(entries(like)):
                raise Misfit
            arrays.pairs(point, like)
            if node.name == "reals":
                return all_of(map(c.exists, entries(point)))
            signs = [c.compare(">=", entry, ZERO) for entry in entries(point)]
            return all_of([*signs, c.compare("=", c.sum(entries(point)), ONE)])

        return Region(test, like, convex=True, everything=node.name == "reals")
    args = [model.value(arg, env) for arg in node.args]
    if node.name == "listed":
        return Finite(tuple(args))
    if node.name == "cardinality":
        return cardinality(model, args[0])
    if node.name == "complement":
        raise Unsupported("it is not said within which set a complement is taken")
    return combined(model, node.name, args)


def factors(domain: t.Expr, count: int) -> list[t.Expr]:
    """The set for each of a function's arguments.

    There are none if the arguments are a vector's coordinates.
    """
    if count == 1:
        return [domain]
    if isinstance(domain, t.Operator) and domain.name == "cross":
        return [*factors(domain.args[0], count - len(domain.args) + 1), *domain.args[1:]]
    if isinstance(domain, t.Operator) and domain.name == "reals":
        return []
    raise Unsupported("the domain of a function of several arguments is not a product")


def combined(model: Model, name: str, parts: list[Value]) -> Value:
    """A union, an intersection or a difference."""

    def test(point: Value) -> Truth:
        first, *others = (contains(model, part, point) for part in parts)
        if name == "difference":
            return all_of([first, *map(negated, others)])
        return (any_of if name == "union" else all_of)([first, *others])

    finite = [part for part in (parts if name == "union" else parts[:1]) if isinstance(part, Finite)]
    if len(finite) < (len(parts) if name == "union" else 1):
        return Region(test)
    kept = []
    for element in dict.fromkeys(element for part in finite for element in part.elements):
        truth = test(element)
        if not isinstance(truth, bool):
            raise Misfit
        kept += [element] * truth
    return Finite(tuple(kept))


def contains(model: Model, region: Value, point: Value) -> Truth:
    if isinstance(region, Finite):
        if model.offset(point) is not None:
            return any_of(model.compare_far("=", point, element) or False for element in region.elements)
        return any_of(arrays.compare(model.circuit, "=", point, element) for element in region.elements)
    if not isinstance(region, Region):
        raise Unsupported("what stands for a set is not one")
    return region.contains(point)


def distinct(model: Model, found: Finite) -> tuple[Value, ...]:
    """The elements, each once."""
    c, elements = model.circuit, tuple(dict.fromkeys(found.elements))
    c.require(all_of(arrays.compare(c, "!=", a, b) for i, a in enumerate(elements) for b in elements[:i]))
    return elements


def cardinality(model: Model, region: Value) -> Scalar:
    if not isinstance(region, Finite):
        raise Unsupported("a set that is not finite is counted")
    return Fraction(len(distinct(model, region)))


def subset(model: Model, small: Value, large: Value) -> Truth:
    if isinstance(small, Finite):
        return all_of(contains(model, large, element) for element in small.elements)
    if not (isinstance(small, Region) and small.box and isinstance(large, Region) and large.convex):
        raise Unsupported("an inclusion of infinite sets is not tested")
    if large.everything:
        return large.contains(small.box[0])
    if len(entries(small.box[0])) > _MAX_BOX:
        raise Misfit
    corners: list[list[Scalar]] = [[]]
    for ends in arrays.pairs(*small.box):
        corners = [[*corner, end] for corner in corners for end in ends]
    return all_of(large.contains(shaped(small.box[0], corner)) for corner in corners)


def compare(model: Model, op: t.Relation, a: Value, b: Value) -> Truth:
    if op not in ("=", "!="):
        raise Unsupported("sets are ordered")
    if Finite(()) in (a, b) and any(isinstance(side, Region) and side.box for side in (a, b)):
        return op == "!="
    same = a is b or all_of([subset(model, a, b), subset(model, b, a)])
    return same if op == "=" else negated(same)


def projection(model: Model, region: Value) -> Callable[[Value], Value]:
    c = model.circuit
    if not isinstance(region, Region) or region.box is None:
        raise Unsupported("a projection is not on a box")
    low, high = region.box

    def nearest(point: Value) -> Value:
        raised = arrays.entrywise(lambda a, b: c.call("max", a, b), point, low)
        return arrays.entrywise(lambda a, b: c.call("min", a, b), raised, high)

    return nearest


def meets(region: Value, name: str) -> bool:
    """Whether the set is known to have the property."""
    if name not in ("convex", "closed", "bounded", "finite", "nonempty"):
        raise Unsupported(f"a set cannot be made {name}")
    if isinstance(region, Finite):
        size = len(region.elements)
        return size == 1 if name == "convex" else size > 0 or name != "nonempty"
    return isinstance(region, Region) and region.box is not None and name != "finite"
