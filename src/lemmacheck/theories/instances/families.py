"""The functions that stand for one that the hypotheses only describe.

With no class stated, a table of values at the points that occur is the most general function. Otherwise it is
a constant plus a function of each coordinate. The Hessian is then diagonal, so the bounds on the curvature
are those of the pieces, and the largest gradient has the largest slope of each piece. A map from vectors to
vectors is affine. Each class is met by a sufficient condition on the parameters.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from lemmacheck.formula import tree as t
from lemmacheck.formula.sorts import Symbol
from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.instances import arrays, laws
from lemmacheck.theories.instances.circuit import TWO, ZERO, Circuit, Scalar, Truth, all_of
from lemmacheck.theories.instances.model import Model
from lemmacheck.theories.instances.shape import Misfit
from lemmacheck.theories.instances.values import Array, Map, Value, column, entries, grid, shaped

Kind = Literal["quadratic", "affine", "kink", "huber", "bent", "wave"]
_KINDS: tuple[Kind, ...] = ("quadratic", "affine", "bent", "huber", "kink", "wave")
_CLASSES = (
    "convex", "concave", "smooth", "strongly convex", "lipschitz", "increasing", "decreasing",
    "differentiable", "continuous",
)  # fmt: skip


def free(model: Model, key: Symbol, name: str) -> Map:
    stated = {name for name in _CLASSES if any(key in group for group in model.statement.groups(name))}
    kinds = list(_KINDS)
    if "lipschitz" in stated:
        kinds = ["affine", "kink", "huber", "wave"]
    if "strongly convex" in stated:
        kinds = ["quadratic", "bent"]
    if stated & {"smooth", "differentiable"}:
        kinds = [kind for kind in kinds if kind != "kink"]
    if stated & {"convex", "concave"}:
        kinds = [kind for kind in kinds if kind != "wave"]
    options: list[Kind | None] = [*kinds] if stated else [None, *kinds]
    kind = model.shape.choose(f"the kind of {key.name}", options)
    sort = model.sorts.symbols.get(key, None)
    like = model.zero(sort.value if sort else None)
    if kind is None:
        return Table(model.circuit, name, like)
    return Parametric(model, name, kind, like)


class Table(Map):
    """Elsewhere it has the first of its values."""

    def __init__(self, circuit: Circuit, name: str, like: Value) -> None:
        self.circuit, self.name, self.like = circuit, name, like
        self.values: dict[tuple[Value, ...], Value] = {}

    def __call__(self, args: Sequence[Value]) -> Value:
        c, point = self.circuit, tuple(args)
        if any(c.is_open(entry) for arg in args for entry in entries(arg)):
            raise Misfit
        if point not in self.values:
            value = laws.unknowns(c, f"{self.name}_value{len(self.values) + 1}", self.like)
            for other, known in self.values.items():
                if len(other) != len(point):
                    raise Unsupported("a function is called with different numbers of arguments")
                same = all_of(arrays.compare(c, "=", a, b) for a, b in zip(point, other, strict=True))
                value = arrays.entrywise(lambda a, b: c.cases(same, a, b), known, value)  # noqa: B023
            self.values[point] = value
        return self.values[point]


@dataclass(frozen=True)
class Piece:
    """A function of u = x - centre.

    quadratic: a u^2/2;  affine: a x;  wave: a sin u;  kink: a u on the left and b u on the right;
    bent: a u^2/2 on the left and b u^2/2 on the right;  huber: a u^2/2 for |u| <= b, and then affine.
    """

    circuit: Circuit
    kind: Kind
    centre: Scalar
    a: Scalar
    b: Scalar

    def _sided(self, u: Scalar) -> Scalar:
        return self.circuit.cases(self.circuit.compare("<", u, ZERO), self.a, self.b)

    def _clipped(self, u: Scalar) -> Scalar:
        c = self.circuit
        return c.call("min", c.call("max", u, c.neg(self.b)), self.b)

    def value(self, x: Scalar) -> Scalar:
        c = self.circuit
        u = c.sub(x, self.centre)
        match self.kind:
            case "quadratic" | "bent":
                return c.div(
                    c.mul(self.a if self.kind == "quadratic" else self._sided(u), c.power(u, TWO)), TWO
                )
            case "affine" | "kink":
                return c.mul(self.a if self.kind == "affine" else self._sided(u), u)
            case "wave":
                return c.mul(self.a, c.call("sin", u))
        clipped = self._clipped(u)
        return c.mul(self.a, c.mul(clipped, c.sub(u, c.div(clipped, TWO))))

    def derivative(self, x: Scalar, order: int) -> Scalar:
        c = self.circuit
        u = c.sub(x, self.centre)
        match self.kind, order:
            case "quadratic", 1:
                return c.mul(self.a, u)
            case ("quadratic", 2) | ("affine", 1):
                return self.a
            case "quadratic" | "affine", _:
                return ZERO
            case "wave", _:
                size = c.mul(self.a, c.call("cos" if order % 2 else "sin", u))
                return c.neg(size) if order % 4 >= 2 else size
            case "bent", 1:
                return c.mul(self._sided(u), u)
            case "huber", 1:
                return c.mul(self.a, self._clipped(u))
        raise Misfit

    @property
    def curvatures(self) -> list[Scalar]:
        """The second derivative lies between the least and the greatest of these."""
        options: dict[Kind, list[Scalar]] = {
            "quadratic": [self.a],
            "affine": [ZERO],
            "bent": [self.a, self.b],
            "huber": [self.a, ZERO],
        }
        if self.kind == "kink":
            raise Misfit
        return options.get(self.kind) or [self.a, self.circuit.neg(self.a)]

    @property
    def slopes(self) -> list[Scalar]:
        """The same for the first."""
        if self.kind in ("quadratic", "bent"):
            raise Misfit
        if self.kind in ("affine", "kink"):
            return [self.a] if self.kind == "affine" else [self.a, self.b]
        steepest = self.a if self.kind == "wave" else self.circuit.mul(self.a, self.b)
        return [steepest, self.circuit.neg(steepest)]


class Parametric(Map):
    def __init__(self, model: Model, name: str, kind: Kind, like: Value) -> None:
        self.model, self.circuit, self.name, self.kind, self.like = model, model.circuit, name, kind, like
        self.level = laws.unknowns(self.circuit, f"{name}_level", like)
        self.argument: Value | None = None  # in the shape of its argument, once it has been called
        self.pieces: list[Piece] = []
        self.matrix: Array | None = None

    def fit(self, args: Sequence[Value]) -> Sequence[Scalar]:
        """Create the parameters for arguments of this size. Several arguments are one long vector."""
        c, point = self.circuit, [entry for arg in args for entry in entries(arg)]
        if self.argument is None:
            self.argument = args[0] if len(args) == 1 else column(point)
            if len(entries(self.like)) == 1:
                self.pieces = [self._piece(f".{i + 1}" * (len(point) > 1)) for i in range(len(point))]
                self.model.points.append(shaped(self.argument, (piece.centre for piece in self.pieces)))
            elif self.kind == "affine":
                size = len(entries(self.like)), len(point)
                self.matrix = grid("matrix", size, lambda i, j: c.unknown(f"{self.name}_a.{i + 1}.{j + 1}"))
            else:
                raise Misfit
        if len(point) != len(entries(self.argument)):
            raise Misfit
        if not any(map(c.is_open, point)):
            self.model.points += args
        return point

    def _piece(self, mark: str) -> Piece:
        c = self.circuit

        def parameter(letter: str) -> Scalar:
            return c.unknown(f"{self.name}_{letter}{mark}", f"{self.name}_{letter}")

        centre = ZERO if self.kind == "affine" else parameter("centre")
        a, b = parameter("a"), parameter("b") if self.kind in ("kink", "bent", "huber") else ZERO
        c.require(self.kind != "huber" or c.compare(">", b, ZERO))
        return Piece(c, self.kind, centre, a, b)

    def __call__(self, args: Sequence[Value]) -> Value:
        c, point = self.circuit, self.fit(args)
        if self.matrix is not None:
            changes = [c.dot(row, point) for row in self.matrix.rows]
        else:
            changes = [c.sum(piece.value(x) for piece, x in zip(self.pieces, point, strict=True))]
        return shaped(self.like, map(c.add, changes, entries(self.level)))

    def derivatives(self, at: Value, order: int) -> list[Scalar]:
        """In each coordinate."""
        point = self.fit([at])
        if self.matrix is not None:
            raise Misfit
        return [piece.derivative(x, order) for piece, x in zip(self.pieces, point, strict=True)]

    def has(self, name: str, constant: Scalar | None) -> Truth:
        c = self.circuit
        if self.argument is None:
            self.fit([ZERO])
        if constant is not None:
            c.require(c.compare(">", constant, ZERO))
        if name in ("continuous", "differentiable"):
            return name == "continuous" or self.kind != "kink"
        if name == "lipschitz":
            return self._lipschitz(constant)
        if self.matrix is not None:
            return False
        if name == "bounded":
            return self.kind == "wave"
        if name in ("increasing", "decreasing"):
            slopes = [slope for piece in self.pieces for slope in piece.slopes]
            op: t.Relation = ">" if name == "increasing" else "<"
            return len(self.pieces) == 1 and all_of(c.compare(op, slope, ZERO) for slope in slopes)
        if self.kind == "kink" and name in ("convex", "concave"):
            return all_of(c.compare("<=" if name == "convex" else ">=", p.a, p.b) for p in self.pieces)
        curvatures = [value for piece in self.pieces for value in piece.curvatures]
        return all_of(self._curved(name, value, constant) for value in curvatures)

    def _curved(self, name: str, curvature: Scalar, constant: Scalar | None) -> Truth:
        c = self.circuit
        match name, constant:
            case "convex" | "concave", _:
                return c.compare(">=" if name == "convex" else "<=", curvature, ZERO)
            case "strongly convex", None:
                return c.compare(">", curvature, ZERO)
            case "strongly convex", _ if constant is not None:
                return c.compare(">=", curvature, constant)
            case "smooth", None:
                return self.kind in ("quadratic", "affine", "wave")
            case "smooth", _ if constant is not None:
                return all_of(
                    [c.compare("<=", curvature, constant), c.compare(">=", curvature, c.neg(constant))]
                )
        raise Unsupported(f"a function cannot be made {name}")

    def _lipschitz(self, constant: Scalar | None) -> Truth:
        c = self.circuit
        if self.matrix is not None:
            steepest = arrays.operator_norm(c, self.matrix)
        else:
            steepest = c.length([c.call("max", *(c.call("abs", s) for s in p.slopes)) for p in self.pieces])
        return constant is None or c.compare("<=", steepest, constant)
