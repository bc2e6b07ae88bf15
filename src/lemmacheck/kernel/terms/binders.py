"""Terms that bind a variable, and substitution.

    op                         args                               it means
    sum, product, integral     var, body, lower, upper            as in `tree.Big`; a limit may be OO or -OO
    derivative                 var, body, point                   a derivative for which `diff` has no rule
    proper                     var, body, lower, upper, formula   the sum, product or integral (`value`
                                                                  says which) exists; its body is defined
                                                                  at least where the formula holds
    differentiable             var, body, point                   the body is C^1 around the point

A bound variable is named by the depth of the binders below it, so terms that differ only in the names of
bound variables are equal. Never read `args[1]` of a binder: `opened` gives it in a variable of your choice.
"""

from collections.abc import Callable, Mapping, Sequence

from lemmacheck.kernel.terms import logic
from lemmacheck.kernel.terms.core import Term, Value, add, fn, mul, num, power, subterms, symbol

BIG = ("sum", "product", "integral")
BINDERS = (*BIG, "derivative", "proper", "differentiable")


def bind(op: str, var: Term, parts: Sequence[Value], kind: str = "") -> Term:
    """The binder with the arguments `var, *parts`."""
    terms = [num(part) for part in parts]
    scope = [i for i in (0, 3) if i < len(terms)]
    below = [t.args[0] for i in scope for t in subterms(terms[i], True) if t.op in BINDERS]
    depth = 1 + max((int(inner.value[1:]) for inner in below), default=0)
    bound = symbol(f"%{depth}", (kind or op) in ("sum", "product"))
    for i in scope:
        terms[i] = subs(terms[i], {var: bound})
    term = Term(op, (bound, *terms), kind or None, kind and f":{kind}")
    term.free -= {bound}
    return term


def big(op: str, body: Value, var: Term, lower: Value, upper: Value) -> Term:
    """A sum or a product over an integer symbol, or an integral over a real one."""
    return bind(op, var, (body, lower, upper))


def opened(term: Term, var: Value) -> tuple[Term, ...]:
    """The arguments of a binder after the first, with `var` (a fresh symbol, or a value) as its variable."""
    bound, *parts = term.args
    return tuple(subs(part, {bound: var}) if i in (0, 3) else part for i, part in enumerate(parts))


def unused(name: str, integer: bool, *terms: Term) -> Term:
    """A symbol, named like `name`, whose name is not that of a free symbol of the terms."""
    taken = {sym.value for term in terms for sym in term.free}
    candidates = (f"{name}{i or ''}" for i in range(len(taken) + 1))
    return symbol(next(c for c in candidates if c not in taken), integer)


def rebuild(term: Term, args: Sequence[Term]) -> Term:
    """A node like `term`, which is not a binder, on other arguments."""
    op = term.op
    if all(new is old for new, old in zip(args, term.args, strict=True)):
        return term
    if op in _CONSTRUCTORS:
        return _CONSTRUCTORS[op](*args)
    if op in logic.RELATIONS:
        return logic.relation(op, args[0])
    if op in ("call", "apply"):
        return Term(op, tuple(args), term.value, term.key[len(op) : term.key.index("(")])
    return fn(op, *args)


_CONSTRUCTORS: dict[str, Callable[..., Term]] = {
    "add": add,
    "mul": mul,
    "pow": power,
    "and": logic.all_of,
    "or": logic.any_of,
    "cases": logic.cases,
    "int": logic.integer,
    "notint": lambda term: logic.negate(logic.integer(term)),
}


def subs(term: Term, values: Mapping[Term, Value]) -> Term:
    """Replace symbols, or whole subterms, all at once. An integer symbol must get an integer value."""
    done = {old: num(new) for old, new in values.items()}
    involved = [*done, *done.values()]
    only_symbols = frozenset(done) if all(old.op == "sym" for old in done) else None

    def visit(node: Term) -> Term:
        if only_symbols is not None and only_symbols.isdisjoint(node.free):
            return node
        if node not in done:
            if node.op in BINDERS:
                var = unused("%t", node.args[0].integer, node, *involved)
                parts = [subs(part, values) for part in opened(node, var)]
                done[node] = bind(node.op, var, parts, node.value or "")
            else:
                done[node] = rebuild(node, [visit(arg) for arg in node.args])
        return done[node]

    return visit(term)


def apply(name: str, order: int, smoothness: int, point: Term) -> Term:
    """The derivative of the given order of an arbitrary function in C^smoothness."""
    return Term("apply", (point,), (name, order, smoothness), f":{name}:{order}")
