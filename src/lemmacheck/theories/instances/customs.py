"""What an author may mean without saying it. An instance keeps to each such custom, or is not built.

x_i is a coordinate of a bold x; what stands outside a conditional expectation is known; an index lies in the
range that was declared. A letter with a customary meaning, such as the basis vector e_i, is not ours to
choose.
"""

from fractions import Fraction
from functools import lru_cache

from lemmacheck.formula import tree as t
from lemmacheck.formula.sorts import Sort, Symbol, symbol
from lemmacheck.formula.sorts.sort import ARRAYS, SCALAR, member, operands
from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.instances.statement import Rule, Statement, indices, is_captured, mentions, shifted
from lemmacheck.theories.terms.letters import summed_lengths

_PLAIN_FUNCTIONS = ("f", "g", "h", "F", "G", "ell", "phi", "psi", "u", "v")
_FILTRATIONS = ("F", "Fcal", "Gcal", "Hcal", "Fscr", "Gscr", "Ffrak")
_DERIVED = ("bar", "dagger", "star", "_max", "_min")
_SPECTRAL = ("lambda", "sigma", "rho", "kappa")
_CUSTOMARY = (Symbol("delta", 2), Symbol("H", 1), Symbol("Omega"))


def numeral(node: t.Expr) -> Fraction | None:
    match node:
        case t.Num(value):
            return value
        case t.Neg(arg) if (size := numeral(arg)) is not None:
            return -size
        case t.Binary("/", top, t.Num(bottom)) if bottom and (size := numeral(top)) is not None:
            return size / bottom
    return None


def is_filtration(node: t.Node) -> bool:
    key = symbol(node)
    return key is not None and key.name in _FILTRATIONS


@lru_cache(maxsize=1)
def of(statement: Statement) -> "Customs":
    return Customs(statement)


class Customs:
    def __init__(self, statement: Statement) -> None:
        self.statement, self.sorts = statement, statement.sorts
        if self.sorts.clashes:
            raise Unsupported(self.sorts.clashes[0].sentence)
        nodes, bodies = statement.nodes, statement.bodies
        self._refuse_joined_indices()
        self._refuse_captured_arguments()
        self.parents = {key: parent for key in self.sorts.symbols if (parent := self._parent(key))}
        self.has_series = any(_is_series(node) for node in nodes)
        self.declared_integers = {
            part.arg.name
            for part in statement.hypotheses
            if isinstance(part, t.Member) and part.domain == "Z" and isinstance(part.arg, t.Var)
        }
        self.counts_from_zero = any(
            t.number(0) in ((node.lower,) if isinstance(node, t.Big) else indices(node)) for node in nodes
        )
        self.ranges = self._ranges()
        self.sizes = {
            name
            for ranges in self.ranges.values()
            for _, _, upper in ranges
            for name in t.free_variables(upper)
        }
        self.symmetric = {key for body in bodies for part in _symmetric(body) if (key := symbol(part))}
        self.domains = {
            key: body.right.args
            for body in bodies
            if isinstance(body, t.Related) and isinstance(body.right, t.Operator)
            if body.right.name == "functions" and (key := symbol(member(body.left)))
        }
        self.declared_random = {
            key
            for name in ("random", "integrable", "independent", "identically distributed")
            for group in statement.groups(name)
            for key in group
        }
        self.random = self._random()
        self.pair = self._pair()

    def _refuse_joined_indices(self) -> None:
        """W_{12} beside W_{ij}."""
        for key, node in mentions(self.statement.conclusion, *self.statement.hypotheses):
            digits = numeral(indices(node)[0]) if key.lower == 1 else None
            if digits is not None and digits > 10 and key._replace(lower=2) in self.sorts.symbols:
                raise Unsupported(f"an index of {key.name} may be two indices side by side")

    def _refuse_captured_arguments(self) -> None:
        for call in (node for node in self.statement.nodes if isinstance(node, t.At)):
            key = symbol(call.function)
            for rule in self.statement.rules.get(key, []) if key else ():
                if is_captured(rule.value, dict(zip(rule.params or (), call.args, strict=False)), self.sorts):
                    raise Unsupported("a function that an expectation defines is taken at a random point")

    def _pair(self) -> list[Symbol]:
        """The only two independent variables, if there are others that might depend on both."""
        statement = self.statement
        pair = sorted(statement.independent)
        has_laws = statement.alike or any(rule.law for rules in statement.rules.values() for rule in rules)
        is_plain = len(pair) == 2 and all(key == Symbol(key.name) for key in pair) and not has_laws
        return pair if is_plain and self.random - set(pair) else []

    def _parent(self, key: Symbol) -> Symbol | None:
        """The vector or matrix of which the symbol is a coordinate."""
        symbols = self.sorts.symbols
        if symbols[key].kind != "scalar" or not key.lower:
            return None
        names = [key.name, f"{key.name}bold"]
        names += [key.name.upper(), f"{key.name.upper()}bold"] if key.lower == 2 else []
        for name in names:
            for count in (1, 2):
                parent = Symbol(name, key.lower - count, key.upper)
                if (
                    parent in symbols
                    and symbols[parent].kind in ARRAYS
                    and len(symbols[parent].shape) == count
                ):
                    return parent
        return None

    def sort(self, key: Symbol) -> Sort:
        """A capital that is only guessed to be a matrix is a column, unless it multiplies something."""
        sort = self.sorts.symbols.get(key, SCALAR)
        if sort.kind != "matrix" or key not in self.sorts.guessed:
            return sort
        products = [node for node in self.statement.nodes if isinstance(node, t.Binary) and node.op == "*"]
        after = [
            self.sorts.of(node.right).kind for node in products if symbol(_last_factor(node.left)) == key
        ]
        return sort if set(after) & set(ARRAYS) else Sort("vector", sort.shape[:1])

    def check(self, key: Symbol) -> None:
        """Raise `Unsupported` if the symbol may have a meaning that the claim does not state."""
        sort, name = self.sorts.symbols.get(key, SCALAR), key.name
        is_special = {
            "function": name not in _PLAIN_FUNCTIONS,
            "set": True,
            **dict.fromkeys(ARRAYS, name in ("e", "ebold", "I", "Ibold")),
        }.get(sort.kind, key in _CUSTOMARY) or self._belongs_to_another(key)
        is_standard = (sort.kind == "set" and (name == "Delta" or name.endswith("bb"))) or (
            name in _SPECTRAL and sort.argument is not None and sort.argument.kind == "matrix"
        )
        if is_standard or (is_special and key not in self.statement.described):
            raise Unsupported(f"{name} may have a meaning that the claim does not state")
        if sort.kind == "unknown" and self.sorts.inherited(key) is not None:
            raise Unsupported(f"an index of {name} may name a row, a column or another matrix")

    def _belongs_to_another(self, key: Symbol) -> bool:
        """Whether it looks like a mean, a row, an eigenvalue or a coordinate of another object."""
        symbols, name = self.sorts.symbols, key.name
        names = {other.name for other in symbols}
        arrays = {
            other.name for other in self.statement.described if symbols.get(other, SCALAR).kind in ARRAYS
        }
        matrices = {other.name for other, sort in symbols.items() if sort.kind == "matrix"}
        if any(name.endswith(mark) and name.removesuffix(mark) in names for mark in _DERIVED):
            return True
        if name.endswith("prime") and name.removesuffix("prime") in arrays:
            return True
        if key.lower == 1 and (
            name[0].upper() + name[1:] in matrices - {name} or (name in _SPECTRAL and matrices)
        ):
            return True
        return bool(key.upper) and name in arrays

    @property
    def dimension(self) -> t.Expr | None:
        """That of an array of which none is stated: the only one that is stated, or else a letter d or n."""
        stated = {part for sort in self.sorts.symbols.values() for part in sort.shape if part}
        if stated:
            return stated.pop() if len(stated) == 1 else None
        if len(summed := set(summed_lengths(self.sorts.nodes, self.sorts).values())) == 1:
            return summed.pop()
        letters = [Symbol(name) for name in ("d", "n") if name == "d" or name not in self.statement.lengths]
        usable = [key for key in letters if self.sorts.symbols.get(key) == SCALAR and key not in self.random]
        return t.Var(usable[0].name) if usable else None

    def least_index(self, name: str) -> int:
        """The least value of an index that is only known to be positive that the hypotheses cover."""
        statement = self.statement
        if name in statement.lengths:
            return 1
        roots = (statement.conclusion, *statement.hypotheses)
        steps = [shifted(index) for _, node in mentions(*roots) for index in indices(node)]
        back = max((-step[1] for step in steps if step and step[0] == name), default=0)
        starts = [
            numeral(part.right if ">" in part.op else part.left)
            for node in statement.hypotheses
            if isinstance(node, t.Quantified)
            for part in t.walk(t.And(node.conditions))
            if isinstance(part, t.Compare)
        ]
        start = max((int(start) for start in starts if start is not None), default=0)
        return max(start + max(back, 0), 1)

    def is_label(self, index: t.Var) -> bool:
        sort = self.sorts.of(index)
        return sort.kind != "scalar" or Symbol(index.name) in self.random

    def bounds(self, name: str) -> tuple[Fraction | None, Fraction | None]:
        """The tightest numerical bounds on a letter among the hypotheses."""
        lows, highs = [], []
        for part in self.statement.hypotheses:
            if isinstance(part, t.Compare) and part.op != "!=":
                small, large = (part.right, part.left) if ">" in part.op else (part.left, part.right)
                for a, b in [(small, large), (large, small)][: 1 + (part.op == "=")]:
                    if b == t.Var(name) and (bound := numeral(a)) is not None:
                        lows.append(bound + Fraction(part.op in "<>", 1000))
                    if a == t.Var(name) and (bound := numeral(b)) is not None:
                        highs.append(bound)
        return max(lows, default=None), min(highs, default=None)

    def _ranges(self) -> dict[Symbol, list[tuple[int, t.Expr, t.Expr]]]:
        """For each family, the positions and limits of the indices for which a hypothesis describes it."""
        ranges: dict[Symbol, list[tuple[int, t.Expr, t.Expr]]] = {}
        for node in (node for part in self.statement.hypotheses for node in t.walk(part)):
            if isinstance(node, t.Quantified) or (isinstance(node, t.Over) and node.op == "set"):
                for key, mention in mentions(node.body):
                    for position, index in enumerate(indices(mention)):
                        if isinstance(index, t.Var) and index.name in node.names:
                            ends = _limits(index, node.conditions)
                            if ends and not set(t.free_variables(*ends)) & set(node.names):
                                ranges.setdefault(key, []).append((position, *ends))
        return ranges

    def start(self, rule: Rule) -> int:
        """Where a recurrence "for all k" starts: at 0 if the claim may speak of a member with index 0."""
        if self.counts_from_zero:
            return 0
        pattern = next(filter(None, map(shifted, indices(rule.target))), ("", 0))
        conclusion = self.statement.conclusion
        back = [
            step
            for _, node in mentions(conclusion)
            for step in map(shifted, indices(node))
            if step and step[1] < 0
        ]
        return min(0, 1 - pattern[1]) if back else 1

    def shared_law(self, key: Symbol) -> Rule | None:
        """The law that is stated for some member of a group that is identically distributed."""
        alike, rules = self.statement.alike, self.statement.rules
        laws = [rule for other in alike if alike[other] == alike[key] for rule in rules.get(other, [])]
        if len({rule.value for rule in laws}) > 1 or any(
            set(rule.names) & set(t.free_variables(rule.value)) for rule in laws
        ):
            raise Unsupported("identically distributed variables have several laws")
        return laws[0] if laws else None

    def _random(self) -> set[Symbol]:
        """The symbols whose free members vary. To hold one constant is always a possible instance."""
        statement = self.statement
        known: set[Symbol] = set()
        for root in (statement.conclusion, *statement.hypotheses):
            if any(map(is_marked, t.walk(root))):
                known.update(_outside_marks(root))
        if not any(isinstance(node, t.Chance) and node.over for node in statement.nodes):
            known -= {key for key in self.declared_random if key == Symbol(key.name)}
        laws = {key for key, rules in statement.rules.items() if any(rule.law for rule in rules)}
        if known & (laws | set(statement.alike)):
            raise Unsupported("a variable with a stated law may be known to a conditional expectation")
        marked = any(map(is_marked, statement.nodes))
        known.update(key for key in statement.rules if marked or key not in self.declared_random)
        sorts = self.sorts
        real = {
            symbol(part.arg)
            for part in statement.hypotheses
            if isinstance(part, t.Member) and part.domain == "R"
        }
        if sorts.surely_random - real:  # beside a random X, "C in R" declares a constant
            known |= (sorts.surely_random & real) - self.declared_random
        return {
            key
            for key in sorts.surely_random - (known - set(statement.alike))
            if sorts.symbols[key].kind not in ("function", "set") and key not in self.parents
        }


def is_marked(node: t.Node) -> bool:
    """Whether it is an expectation given something that the claim does not describe, such as E_t."""
    if not isinstance(node, t.Chance):
        return False
    return any(map(is_filtration, node.given)) or any(not isinstance(mark, t.Related) for mark in node.over)


def _outside_marks(node: t.Node) -> set[Symbol]:
    if is_marked(node):
        return set()
    own = {key} if (key := symbol(node)) else set()
    return own.union(*map(_outside_marks, operands(node)))


def _is_series(node: t.Node) -> bool:
    infinite = isinstance(node, t.Big) and node.op != "integral" and node.upper == t.Const("oo")
    return infinite and not t.is_scalar(node)


def _last_factor(node: t.Expr) -> t.Expr:
    return node.right if isinstance(node, t.Binary) and node.op == "*" else node


def _limits(index: t.Var, conditions: tuple[t.Prop, ...]) -> tuple[t.Expr, t.Expr] | None:
    lower = upper = None
    for part in (part for condition in conditions for part in t.conjuncts(condition)):
        match part:
            case t.Related("in", left, t.Operator("range", (first, last))) if left == index:
                return first, last
            case t.Compare("<=" | ">=" as op, left, right):
                small, large = (left, right) if op == "<=" else (right, left)
                lower, upper = small if large == index else lower, large if small == index else upper
    return (lower, upper) if lower and upper else None


def _symmetric(body: t.Prop) -> list[t.Expr]:
    match body:
        case t.Has("symmetric", subjects):
            return [member(subject) for subject in subjects]
        case t.Related("preceq" | "prec", left, right):
            return [left, right]
        case t.Compare("=", left, t.Operator("transpose", (right,))) if left == right:
            return [left]
        case t.Compare("=", t.Operator("transpose", (left,)), right) if left == right:
            return [left]
    return []
