"""What each way of typing is read as, and the whole message of each refusal."""

import pytest

from lemmacheck.formula.plain import claim_text
from lemmacheck.formula.read import ParseError, parse_claim, parse_function


@pytest.mark.parametrize(
    ("text", "given", "read_as"),
    [
        ("1-x^2 >= e^(-2x^2)", ["|x| <= 1/2"], "1 - x^2 >= e^(-2*x^2) for abs(x) <= 1/2"),
        ("n! >= n(n+1)/2", ["n in N"], "factorial(n) >= n*(n + 1)/2 for n in Z, n >= 0"),
        ("|2|x|-1| <= |x|-2|y|", [], "abs(2*abs(x) - 1) <= abs(x) - 2*abs(y)"),
        ("phi''(x) > 1e-3", ["phi in C^2"], "phi''(x) > 0.001 for phi in C^2"),
        ("√2·π ≤ x² − ⌊ε⌋", [r"\varepsilon \in [0, 1)"], "sqrt(2)*pi <= x^2 - floor(eps) for 0 <= eps < 1"),
        (r"$\frac12 \binom nk \leq 2xy$.", [], "(1/2)*binomial(n, k) <= 2*x*y"),
        (
            r"\sum_{k=1}^n k + 1 = \int_0^1 \frac{dx}{x}",
            [],
            "Sum(k, (k, 1, n)) + 1 = Integral(1/x, (x, 0, 1))",
        ),
        (r"\frac{d}{dx} \sin^2 x = \sin 2x", [], "Derivative(sin(x)^2, x) = sin(2*x)"),
        ("Eq(gamma*gamma(x), lambda*N*S)", [], "gamma*gamma(x) = lambda*N*S"),
        (r"\Gamma(1-\gamma) > \gamma(1-\gamma)", [], "Gamma(1 - gamma) > gamma*(1 - gamma)"),
        (r"x^2 &\ge x && \text{for } x \ge 1", [], "x^2 >= x for x >= 1"),
        (r"\delta^{-1}(1 - \delta) > {d \over d+1}", [], "delta^(-1)*(1 - delta) > d/(d + 1)"),
        ("2^n > n for all integers n >= 1", [], "2^n > n for n in Z, n >= 1"),
    ],
)
def test_reading(text, given, read_as):
    assert claim_text(parse_claim(text, given)) == read_as


@pytest.mark.parametrize(
    ("text", "position", "reason"),
    [
        ("1/2x > 0", 3, "this factor may be above or below the line; write .../(2*x) or (.../2)*x"),
        (
            "f(x) > 0",
            0,
            "f is not a known function; write f*(...) for a product, or declare it with the "
            "hypothesis `f in C^0`",
        ),
        ("|a|b|c| > 0", 0, "these bars pair up in two ways; write abs(...), or * between the factors"),
        (r"x^23 \le 1", 2, "without braces LaTeX takes only the first digit; put the number in braces"),
        (
            "x^2+y^2 >= 2xy",
            12,
            "`xy` would be one variable; write x*y for the product, or choose another name",
        ),
        ("2e+1 > 7", 0, "this e could be Euler's number; write 2*e+1, or a decimal"),
        ("gamma(1-gamma) <= 1/4", 0, "gamma is a variable here too; write gamma*(...) or Gamma(...)"),
        ("e^-x^2 < 1", 2, "this exponent has two readings; put all of it in brackets, as in e^(-x^2)"),
        ("e^2x > 0", 3, "this factor may be part of the exponent; write ^(2*x) or ^2*x"),
        ("dy/dx = 2", 0, "this may be a derivative; write Derivative(y, x), or rename the variables"),
        ("x > 0 % comment", 8, "this may be a comment; remove it, or write the remainder as mod(a, b)"),
        ("2^n > n for all n >= 1", 16, "say whether n is an integer: add `n in Z` or `n in R`"),
    ],
)
def test_refusal(text, position, reason):
    with pytest.raises(ParseError) as caught:
        parse_claim(text)
    assert caught.value.position == position
    assert str(caught.value) == f"at character {position + 1}: {reason}\n    {text}\n    {' ' * position}^"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (r"\begin{aligned} x^2 &\ge x && x \ge 1 \end{aligned}", "side by side"),
        (r"x^2 \ge x \enspace x \ge 1", "side by side"),
        ("x^2 >= x   x >= 1", "side by side"),
        (r"\operatorname{sinc} x \le 1", "not a known function"),
        ("sinc^2(pi*x) <= 1", "not a known function"),
        (r"\Phi^{-1}(1 - \delta) \ge 0", "not a known function"),
        (r"f^{(2)}(2x) \ge 0", "a derivative or an index"),
        (r"{d \over dx} x^2 = 2x", "write a derivative"),
        (r"{dy \over dx} = 1", "write a derivative"),
    ],
)
def test_what_is_no_product_or_conjunction_is_not_read_as_one(text, reason):
    with pytest.raises(ParseError, match=reason):
        parse_claim(text)


def test_two_shapes_of_a_letter_are_not_merged_across_texts():
    with pytest.raises(ParseError, match="would be one name"):
        parse_claim(r"\phi \le 1", [r"\varphi \le 1"])


@pytest.mark.parametrize(
    "text",
    [
        "x" * 10_001,
        "(" * 999 + "x" + ")" * 999,
        "x+" * 999 + "x",
        "x^" * 999 + "x",
        "sin " * 999 + "x",
        "not " * 999 + "x",
        r"\sqrt" * 999 + "2",
        "-" * 999 + "x",
        "1e999999999",
        "9" * 5000,
    ],
    ids=lambda text: text[:8],
)
def test_limits(text):
    with pytest.raises(ParseError, match=r"the limit of|must lie between"):
        parse_claim(text + " > 0")


@pytest.mark.parametrize(
    ("signature", "body", "reason"),
    [
        ("f(x)", "x + y", "y is not a parameter of f"),
        ("f(x, x)", "x", "the parameter x is named twice"),
        ("sin(x)", "x", "sin is built in; choose another name"),
        ("f(2)", "1", "a signature is a name and its parameters, as in T(K, x)"),
        ("f(x)", None, "f needs a formula or an evaluator"),
    ],
)
def test_a_faulty_definition(signature, body, reason):
    with pytest.raises(ParseError) as caught:
        parse_function(signature, body)
    assert caught.value.reason == reason
