"""Seeded property tests: both printers read back, and no string makes the reader do anything but answer."""

import json
import random
import re
import zlib
from fractions import Fraction
from pathlib import Path

import pytest
from latex2mathml.converter import convert

from lemmacheck.formula.builtins import BUILTINS
from lemmacheck.formula.claim import Function
from lemmacheck.formula.latex import to_latex
from lemmacheck.formula.layout.symbols import REFUSED, SIGNS
from lemmacheck.formula.plain import claim_text, to_text
from lemmacheck.formula.read import ParseError, parse_claim, parse_prop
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
    Member,
    Neg,
    Not,
    Num,
    Or,
    Var,
    children,
    conjuncts,
)

CORPUS = [
    json.loads(line)
    for line in (Path(__file__).parents[2] / "benchmarks/data/claims.jsonl").read_text().splitlines()
]
NAMES = [
    "x",
    "y",
    "n",
    "k",
    "d",
    "i",
    "N",
    "eps",
    "gamma",
    "zeta",
    "lambda",
    "x1",
    "c_p",
    "rate",
    "xhat",
    "yprime",
]
NUMBERS = ["0", "1", "2", "3", "12", "0.5", "2.75", "1e-30", "2.5e40"]
FUNCTIONS = (
    Function("Q", ("a", "b"), body=Var("a"), latex="Q_{#1,#2}"),
    Function("P", ("a", "b"), body=Var("a"), latex="P_{#2}(#1)"),
    Function("relu", ("a",), body=Var("a")),
    Function("C0", (), body=Num(Fraction(1))),
)
ARITIES = {name: record.arity for name, record in BUILTINS.items()} | {
    **{function.name: len(function.params) for function in FUNCTIONS}
}
PRIME = 2**61 - 1


def expression(rng, depth):
    def below():
        return expression(rng, depth - rng.choice([1, 1, 2]))

    roll = rng.random()
    if depth <= 0:
        if roll < 0.6:
            return Var(rng.choice(NAMES))
        return Num(Fraction(rng.choice(NUMBERS))) if roll < 0.9 else Const(rng.choice(["pi", "e"]))
    if roll < 0.55:
        return Binary(rng.choice("+-***/^"), below(), below())
    if roll < 0.63:
        return Neg(below())
    if roll < 0.82:
        name = rng.choice([*ARITIES, *["abs", "factorial", "sin", "log"] * 3])
        return Call(name, tuple(below() for _ in range(3 if ARITIES[name] is None else ARITIES[name])))
    var = rng.choice(["x", "k", "d", "x1", "eps"])
    if roll < 0.85:
        return Apply("phi", rng.randrange(6), below())
    if roll < 0.94:
        lower, upper = rng.choice([below(), Neg(Const("oo"))]), rng.choice([below(), Const("oo")])
        return Big(rng.choice(["sum", "product", "integral"]), below(), var, lower, upper)
    if roll < 0.98:
        return Derivative(below(), var, rng.randint(1, 3), rng.choice([Var(var), below()]))
    return Cases(proposition(rng, depth - 1), below(), below())


def proposition(rng, depth):
    roll = rng.random()
    if roll < 0.6 or depth <= 0:
        return Compare(
            rng.choice(["<", "<=", "=", "!=", ">=", ">"]), expression(rng, depth), expression(rng, depth)
        )
    if roll < 0.7:
        a, b, c = (expression(rng, depth - 1) for _ in range(3))
        return And((Compare(rng.choice(["<", "!="]), a, b), Compare(rng.choice(["<=", ">", "!="]), b, c)))
    if roll < 0.78:
        return Member(expression(rng, depth), rng.choice(["Z", "R"]))
    if roll < 0.85:
        return Not(proposition(rng, depth - 1))
    return rng.choice([And, Or])(tuple(proposition(rng, depth - 1) for _ in range(rng.randint(2, 3))))


def fingerprint(node):
    """The value modulo a prime, with all but + - * / as arbitrary functions: equal for equal rational
    forms.
    """
    if isinstance(node, Num):
        return node.value.numerator * pow(node.value.denominator, -1, PRIME) % PRIME
    below = [fingerprint(child) for child in children(node)]
    if isinstance(node, Neg):
        return -below[0] % PRIME
    if isinstance(node, Binary):
        a, b = below
        if node.op != "^":
            return {"+": a + b, "-": a - b, "*": a * b, "/": a * pow(b, PRIME - 2, PRIME)}[node.op] % PRIME
        if a == 10 and min(b, PRIME - b) < 100:
            return pow(10, b if b < 100 else b - PRIME, PRIME)
    labels = [getattr(node, field, None) for field in ("name", "op", "var", "order", "domain")]
    return zlib.crc32(repr((type(node).__name__, labels, below)).encode())


def random_propositions(count):
    rng = random.Random(1)
    return [proposition(rng, rng.randint(1, 4)) for _ in range(count)]


def test_plain_text_reads_back_to_the_identical_tree():
    for prop in random_propositions(1500):
        assert parse_prop(to_text(prop), FUNCTIONS, ["phi"]) == prop, to_text(prop)


def test_latex_reads_back_to_a_tree_of_equal_value():
    for prop in random_propositions(1500):
        latex = to_latex(prop, FUNCTIONS)
        assert fingerprint(parse_prop(f"${latex}$", FUNCTIONS, ["phi"])) == fingerprint(prop), latex


def test_the_fingerprint_sees_a_misplaced_bracket():
    for one, other in [("a/(b*c)", "a/b*c"), ("-(a^2)", "(-a)^2"), ("sin(a*b)", "sin(a)*b")]:
        assert fingerprint(parse_prop(f"{one} = 0")) != fingerprint(parse_prop(f"{other} = 0"))


def test_latex2mathml_knows_every_macro():
    for prop in random_propositions(300):
        latex = to_latex(prop, FUNCTIONS)
        assert "operatorname" not in latex
        assert "\\" not in convert(latex), latex


def test_the_corpus_reads_back_with_its_hypotheses():
    for case in CORPUS:
        claim = parse_claim(case["claim"], case["given"])
        again = parse_claim(claim_text(claim))
        assert again.conclusion == claim.conclusion
        assert conjuncts(And(again.given)) == conjuncts(And(claim.given))


PIECES = [
    *SIGNS,
    *list(REFUSED)[::9],
    *[
        "(",
        ")",
        "{",
        "}",
        "x",
        "y",
        "d",
        "dx",
        "1",
        "2",
        "0.5",
        "1e3",
        "e",
        "pi",
        "oo",
        "^",
        "_",
        "|",
        ",",
        "²",
        "₁",
        "½",
        "ε",
        "٣",
        "𝑥",
        "\x00",
        "�",
        "$",
        "Z",
        "N",
        "C^2",
        "Q",
        "P",
        "C0",
        "phi",
        "relu",
    ]
    * 3,
    *[
        "in",
        "and",
        "not",
        "for",
        "if",
        "True",
        "sin",
        "log",
        "max",
        "gamma",
        "Sum",
        "Derivative",
        "Piecewise",
        "Subs",
        "Eq",
        "And",
        "root",
        "sqrt",
    ],
    *[
        r"\frac",
        r"\sqrt",
        r"\sqrt[",
        r"\left",
        r"\right",
        r"\big",
        r"\sin",
        r"\log",
        r"\hat",
        r"\text{",
        r"\mathrm{d}",
        r"\frac{d}{dx}",
        r"\,",
        r"\quad",
        r"\abs",
    ],
    *[
        r"\begin{cases}",
        r"\end{cases}",
        r"\sum_{k=1}^n",
        r"\int_0^1",
        r"\left.",
        r"\right|",
        r"\label{a}",
        r"\prime",
        r"\alpha",
    ],
]


def answer(text):
    """Read the text. A refusal must point into it, and what is accepted must print."""
    try:
        claim = parse_claim(text, ["phi in C^2"], FUNCTIONS)
    except ParseError as error:
        assert 0 <= error.position <= len(text), text
        return False
    except Exception as error:
        pytest.fail(f"{text!r} raised {error!r}")
    to_latex(claim.conclusion, FUNCTIONS)
    try:
        assert parse_prop(to_text(claim.conclusion), FUNCTIONS, ["phi"]) == claim.conclusion, text
    except ParseError as error:  # a name such as `\mathrm{xy}`, which plain text would take for a slip
        assert "would be one variable" in error.reason, text
    return True


def test_any_string_gives_a_tree_or_a_parse_error():
    rng = random.Random(2)
    for _ in range(6000):
        answer(
            rng.choice(["", " "]).join(rng.choices(PIECES, k=rng.randint(0, 9))) + rng.choice(["", " < 1"])
        )


def test_any_damaged_formula_gives_a_tree_or_a_parse_error():
    rng = random.Random(3)
    accepted = 0
    for prop in random_propositions(400):
        for text in (to_text(prop), to_latex(prop, FUNCTIONS)) * 2:
            pieces = re.findall(r"\\?[A-Za-z]+|.", text)
            at = rng.randrange(len(pieces))
            pieces[at : at + rng.randint(0, 2)] = rng.choices(PIECES, k=rng.randint(0, 2))
            accepted += answer("".join(pieces))
    assert accepted > 80  # so the later stages were reached
