"""Simpler claims that imply a given one, made by putting a new letter for a term wherever it stands.

What holds for every value of the letter holds for the term's value, provided that the term has one. Nothing
is replaced under a binder, where a letter of the term may mean something else.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from lemmacheck.claims.named import NUMBER, Quantity, quantities
from lemmacheck.formula import tree as t
from lemmacheck.formula.claim import Claim, called
from lemmacheck.formula.plain import to_text
from lemmacheck.formula.sorts import infer

_BINDERS = (t.Big, t.Derivative, t.Over, t.Quantified, t.Limit, t.Gradient, t.Chance)


def replaced(node: Any, new: Mapping[t.Node, t.Expr]) -> Any:
    """With the outermost terms that `new` lists exchanged."""
    if node in new:
        return new[node]
    return node if isinstance(node, _BINDERS) else t.map_children(node, lambda child: replaced(child, new))


def quantities_as_letters(claim: Claim) -> Claim:
    """The conclusion gains the conditions under which its own quantities are defined."""
    named = quantities(claim.functions)
    conditions: list[t.Prop] = []
    for call in _calls(claim.conclusion, named):
        quantity = named[call.name]
        conditions += [t.Member(arg, "R") for arg in call.args if not isinstance(arg, t.Var | t.Num)]
        values = dict(zip(quantity.params, call.args, strict=True))
        conditions += [t.substitute(condition, values) for condition in quantity.domain]
    parts = (*dict.fromkeys(conditions), *t.conjuncts(claim.conclusion))
    guarded = Claim(t.And(parts) if len(parts) > 1 else parts[0], claim.given, claim.functions)
    return _lettered(guarded, [call for prop in (*parts, *claim.given) for call in _calls(prop, named)])


def known_terms_as_letters(claim: Claim) -> Claim:
    """Only arithmetic is left of the hypotheses' relations. Their terms are defined, since they are met."""
    relations = [prop for prop in claim.hypotheses if isinstance(prop, t.Compare)]
    terms = [term for relation in relations for term in _operands(relation)]
    divisors = [t.Compare("!=", divisor, t.number(0)) for r in relations for divisor in _divisors(r)]
    given = (*claim.given, *dict.fromkeys(divisors))
    return quantities_as_letters(_lettered(Claim(claim.conclusion, given, claim.functions), terms))


def may_coincide(claim: Claim) -> bool:
    """Whether two calls of a quantity differ only in their numbers, so that they may have one value."""
    named = quantities(claim.functions)

    def shape(node: t.Expr) -> t.Expr:
        if not (isinstance(node, t.Call) and node.name in named):
            return node
        kinds = zip(node.args, named[node.name].kinds, strict=True)
        return t.Call(node.name, tuple(shape(arg) for arg, kind in kinds if kind != NUMBER))

    nodes = {node for prop in (claim.conclusion, *claim.given) for node in t.walk(prop)}
    calls = [node for node in nodes if isinstance(node, t.Call) and node.name in named]
    return len(set(map(shape, calls))) < len(calls)


def _lettered(claim: Claim, terms: Sequence[t.Expr]) -> Claim:
    """A random term stays, since a new letter would be a constant."""
    sorts = infer([claim.conclusion, *claim.given])
    fixed = [term for term in terms if not sorts.is_random(term)]
    letters: dict[t.Node, t.Expr] = {term: t.Var(f"[{to_text(term)}]") for term in fixed}
    conclusion, *given = (replaced(prop, letters) for prop in (claim.conclusion, *claim.given))
    return Claim(conclusion, tuple(given), called([conclusion, *given], claim.functions))


def _operands(node: t.Node) -> Iterator[t.Expr]:
    """The calls, exponentials, sums, integrals and derivatives that arithmetic alone combines."""
    if isinstance(node, t.Binary) and node.op == "^" and not isinstance(node.right, t.Num):
        yield node
    elif isinstance(node, t.Compare | t.Binary | t.Neg):
        for child in t.children(node):
            yield from _operands(child)
    elif isinstance(node, t.Call | t.Big | t.Derivative):
        yield node


def _divisors(node: t.Node) -> Iterator[t.Expr]:
    """Those that arithmetic alone reaches, so that the relation is undefined where one is 0."""
    if isinstance(node, t.Binary) and node.op == "/" and not isinstance(node.right, t.Num):
        yield node.right
    if isinstance(node, t.Compare | t.Binary | t.Neg):
        for child in t.children(node):
            yield from _divisors(child)


def _calls(node: t.Node, named: dict[str, Quantity]) -> Iterator[t.Call]:
    """Of the quantities that no binder encloses, the inner ones first."""
    if not isinstance(node, _BINDERS):
        for child in t.children(node):
            yield from _calls(child, named)
    if isinstance(node, t.Call) and node.name in named:
        yield node
