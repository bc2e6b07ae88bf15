"""The signs that a review may assume of a step's parameters. A proof lists those that it needs."""

from collections.abc import Iterator

from lemmacheck.formula import tree as t
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.sorts import Sorts, symbol
from lemmacheck.theories.terms.letters import index_names, is_latin, symbols

_ZERO, _ONE = t.number(0), t.number(1)


def assumable(claim: Claim, positive: frozenset[t.Expr], sorts: Sorts) -> list[t.Compare]:
    """There are none for a conclusion about the signs of those terms alone."""
    links = [link for link in t.conjuncts(claim.conclusion) if isinstance(link, t.Compare)]
    names = {key.name for term in positive for key in symbols(term)}
    if any(_ZERO in (link.left, link.right) and _only(link, names) for link in links):
        return []
    written = _without_bound_letters(claim.conclusion)
    terms = [*sorted(positive, key=repr), *_members(claim, positive)]
    terms += [term for term in _by_custom(written) if _only(term, names)]
    return [t.Compare(">", term, _ZERO) for term in dict.fromkeys(terms) if _is_number(term, sorts)]


def at_all_indices(sign: t.Compare) -> t.Prop:
    names = tuple(sorted(index_names(sign))) if isinstance(sign.left, t.Index) else ()
    return t.Quantified("all", sign, names) if names else sign


def _only(node: t.Node, names: set[str]) -> bool:
    """Whether it holds no letters but these, indices apart."""
    if key := symbol(node):
        return key.name in names
    return not isinstance(node, t.Opaque) and all(_only(child, names) for child in t.children(node))


def _members(claim: Claim, positive: frozenset[t.Expr]) -> Iterator[t.Expr]:
    """A positive letter with an index, such as a step size. One member with plain indices speaks for all."""
    covered = set()
    for node in t.walk(claim.conclusion):
        if isinstance(node, t.Index) and node.base in positive and symbol(node) not in covered:
            yield node
            if all(isinstance(index, t.Var) for index in (*node.lower, *node.upper)):
                covered.add(symbol(node))


def _without_bound_letters(conclusion: t.Prop) -> list[t.Node]:
    parts = list(t.walk(conclusion))
    bound = {name for part in parts for name in getattr(part, "names", [getattr(part, "var", "")])}
    return [part for part in parts if bound.isdisjoint(t.free_variables(part))]


def _by_custom(parts: list[t.Node]) -> Iterator[t.Expr]:
    """Denominators such as 1 - q and n - 1, and logarithms such as log(n) and log(2 n/delta)."""
    for part in parts:
        match part:
            case t.Binary("/", _, below):
                yield from filter(_is_customary_gap, _factors(below))
            case t.Call("log", (arg,)) if t.free_variables(arg) and _is_large(arg, True):
                yield part


def _factors(node: t.Expr) -> Iterator[t.Expr]:
    if isinstance(node, t.Binary) and node.op == "*":
        yield from (*_factors(node.left), *_factors(node.right))
    else:
        yield node


def _is_customary_gap(node: t.Expr) -> bool:
    match node:
        case t.Binary("-", left, t.Var(name)) if left == _ONE:
            return not is_latin(name)
        case t.Binary("-", t.Var(name), right) if right == _ONE:
            return is_latin(name)
    return False


def _is_large(node: t.Expr, above: bool) -> bool:
    """A quotient with counts and numbers above the line, and Greek letters below it."""
    match node:
        case t.Binary("*", left, right):
            return _is_large(left, above) and _is_large(right, above)
        case t.Binary("/", left, right):
            return _is_large(left, above) and _is_large(right, not above)
        case t.Binary("^", base, t.Num()):
            return _is_large(base, above)
        case t.Var(name):
            return is_latin(name) == above
        case t.Num(value):
            return above and value >= 1
    return False


def _is_number(term: t.Expr, sorts: Sorts) -> bool:
    sort = sorts.known(term)
    return sort is None or sort.kind == "scalar"
