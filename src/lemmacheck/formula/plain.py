"""Print a formula as plain text that reads back to the identical tree.

Every product has its `*`, and brackets stand wherever a reader might hesitate: `(a/b)*c`, `a^(b^c)`,
`x^(-1)`.
"""

from fractions import Fraction
from itertools import pairwise

from lemmacheck.formula.claim import Claim
from lemmacheck.formula.tree import (
    And,
    Apply,
    Big,
    Binary,
    Call,
    Cases,
    Compare,
    Const,
    Derivative,
    Expr,
    Member,
    Neg,
    Node,
    Not,
    Num,
    Or,
    Prop,
    Smooth,
    Var,
    conjuncts,
)


def claim_text(claim: Claim) -> str:
    """The claim as it was read, with its hypotheses after `for`."""
    given = [part for prop in claim.given for part in _listed(prop)]
    text = to_text(claim.conclusion)
    for before, prop in zip([None, *given], given, strict=False):
        # After `0 < x`, a comma could be taken to join x to the next name.
        last = conjuncts(before)[-1] if before else None
        hangs = (
            isinstance(last, Compare)
            and isinstance(last.right, Var)
            and (last is not before or not isinstance(last.left, Var))
        )
        text += (" for " if before is None else "; " if hangs else ", ") + _bracketed(
            prop, isinstance(prop, Or)
        )
    return text


def _listed(prop: Prop) -> list[Prop]:
    """The parts of a conjunction, with each chain kept whole."""
    if isinstance(prop, And) and not chain_links(prop):
        return [inner for part in prop.parts for inner in _listed(part)]
    return [prop]


def might_be_a_factor_of_gamma(arg: Node) -> bool:
    """Whether `gamma(arg)` could be meant as a product, as `gamma(1 - gamma)` could."""
    return isinstance(arg, Binary) and arg.op in "+-" and Var("gamma") in (arg.left, arg.right)


def to_text(node: Node) -> str:
    """An expression or a proposition as text."""
    match node:
        case Num(value):
            digits, exponent = decimal_parts(value)
            if digits is None:
                return f"({value})"
            return f"{digits}e{exponent}" if exponent else digits
        case Const(name) | Var(name) | Call(name, ()):
            return name
        case Neg(arg):
            return "-" + _bracketed(arg, is_operation(arg, "+-*/") or isinstance(arg, Neg))
        case Binary():
            return _binary(node)
        case Call("gamma", (arg,)) if might_be_a_factor_of_gamma(arg):
            return f"Gamma({to_text(arg)})"
        case Call(name, args):
            return f"{name}({', '.join(map(to_text, args))})"
        case Apply(name, order, arg):
            return name + "'" * order + f"({to_text(arg)})"
        case Big(op, body, var, lower, upper):
            return f"{op.capitalize()}({to_text(body)}, ({var}, {to_text(lower)}, {to_text(upper)}))"
        case Derivative(body, var, order, at):
            text = f"Derivative({to_text(body)}, {var if order == 1 else f'({var}, {order})'})"
            return text if at == Var(var) else f"Subs({text}, {var}, {to_text(at)})"
        case Cases():
            rows, otherwise = branches(node)
            pairs = "".join(f"({to_text(value)}, {to_text(condition)}), " for value, condition in rows)
            return f"Piecewise({pairs}({to_text(otherwise)}, True))"
        case Compare(op, left, right):
            return f"{to_text(left)} {op} {to_text(right)}"
        case Member(arg, domain):
            return f"{to_text(arg)} in {domain}"
        case Smooth(name, order):
            return f"{name} in C^{order}"
        case And(parts) | Or(parts):
            if links := chain_links(node):
                return to_text(links[0].left) + "".join(f" {link.op} {to_text(link.right)}" for link in links)
            word = " and " if isinstance(node, And) else " or "
            return word.join(_bracketed(part, is_compound(part)) for part in parts)
        case Not(arg):
            return f"not ({to_text(arg)})"
    raise TypeError(f"not a formula: {node!r}")


def _bracketed(node: Node, needed: bool) -> str:
    return f"({to_text(node)})" if needed else to_text(node)


def _binary(node: Binary) -> str:
    op, left, right = node.op, node.left, node.right
    if op == "^":
        return "^".join(_bracketed(side, isinstance(side, Binary | Neg | Apply)) for side in (left, right))
    if op in "+-":
        return (
            f"{to_text(left)} {op} {_bracketed(right, is_operation(right, '+-') or starts_negative(right))}"
        )
    enclose_right = is_operation(right, "+-*/") or isinstance(right, Neg)
    return _bracketed(left, is_operation(left, "+-/")) + op + _bracketed(right, enclose_right)


def is_operation(node: Node, operators: str) -> bool:
    return isinstance(node, Binary) and node.op in operators


def starts_negative(node: Expr) -> bool:
    """Whether the first factor of a product or quotient carries a minus sign."""
    while isinstance(node, Binary) and node.op in "*/":
        node = node.left
    return isinstance(node, Neg)


def is_compound(part: Prop) -> bool:
    """Whether a part of a conjunction or disjunction needs brackets."""
    return isinstance(part, And | Or) and not chain_links(part)


def chain_links(prop: Prop) -> list[Compare]:
    """The links of `a <= b < c`, or nothing if the proposition is not a chain that runs one way."""
    if not isinstance(prop, And):
        return []
    links = [part for part in prop.parts if isinstance(part, Compare)]
    relations = {link.op for link in links}
    one_way = relations <= {"<", "<=", "="} or relations <= {">", ">=", "="}
    joined = all(first.right == second.left for first, second in pairwise(links))
    return links if one_way and joined and len(links) == len(prop.parts) else []


def branches(node: Expr) -> tuple[list[tuple[Expr, Prop]], Expr]:
    """Nested cases as rows of a value and its condition, and the value otherwise."""
    rows = []
    while isinstance(node, Cases):
        rows.append((node.then, node.condition))
        node = node.otherwise
    return rows, node


def decimal_parts(value: Fraction) -> tuple[str | None, int]:
    """Exact digits and a power of ten, which is 0 unless it saves many zeros. None if there are no such
    digits.
    """
    places = value.denominator.bit_length()
    scaled = value * 10**places
    if scaled.denominator != 1:
        return None, 0
    whole, exponent = scaled.numerator, -places
    while whole and whole % 10 == 0:
        whole, exponent = whole // 10, exponent + 1
    digits = str(whole)
    if not whole:
        return digits, 0
    if exponent > 15 or exponent + len(digits) < -7:
        return f"{digits[0]}.{digits[1:]}".rstrip("."), exponent + len(digits) - 1
    if exponent >= 0:
        return digits + "0" * exponent, 0
    digits = digits.rjust(1 - exponent, "0")
    return f"{digits[:exponent]}.{digits[exponent:]}", 0
