"""Classical results that each method must prove, and near-misses that none may. Hypotheses follow `;`."""

import pytest

from lemmacheck.formula.read import parse_claim
from lemmacheck.prover.budget import Budget
from lemmacheck.prover.engine import prove_claim

INTEGRALS = [
    "Integral(abs(cos(x) - 1/2), (x, 0, 2*pi)) = 2*sqrt(3) + pi/3",
    "Integral(abs(sin(x)*cos(x)), (x, 0, 2*pi)) = 2",
    "Integral(asin(2*x/(1 + x^2)), (x, 0, sqrt(3))) = pi/sqrt(3)",
    "Integral(x^n*exp(x), (x, 0, 1)) = e - n*Integral(x^(n - 1)*exp(x), (x, 0, 1)); n in Z; n >= 1",
    "Integral(cos(pi*K*x), (x, -1, 1)) = Piecewise((2, K=0), (0, True)); K in Z",
    "Integral(f(x/c), (x, -c, c)) = c*Integral(f(x), (x, -1, 1)); f in C^0; c>0",
    "Integral(f(abs(x)), (x, -1, 1)) = 2*Integral(f(x), (x, 0, 1)); f in C^0",
    "Integral(f(x)^2, (x, -1, 1)) >= Integral(f(x)^2, (x, -c, c)); f in C^0; 0<c<=1",
    "Integral(abs(x)*cos(n*x), (x, -pi, pi)) = 2*((-1)^n-1)/n^2; n in Z; n >= 1",
    "Integral(abs(x)^p*exp(-x^2/2), (x, -oo, oo)) = 2^((p+1)/2)*gamma((p+1)/2); p>0",
    "Integral(exp(t*x^2-x^2/2), (x, -oo, oo)) = sqrt(2*pi/(1-2*t)); t<1/2",
    "Integral(x^m*(1-x)^n, (x, 0, 1)) = m!*n!/(m+n+1)!; n in Z; n >= 0; m in Z; m >= 0",
    "Integral(cos(x)^(2*n), (x, 0, 2*pi)) = 2*pi*binomial(2*n, n)/4^n; n in Z; n >= 0",
    "Integral(sin(x)^2/x^2, (x, -oo, oo)) = pi",
    "Integral(exp(-abs(x))*cos(w*x), (x, -oo, oo)) = 2/(1+w^2)",
    "Integral(1/(1+x^4), (x, 0, oo)) = pi/(2*sqrt(2))",
    "Integral(x^n*log(x), (x, 0, 1)) = -1/(n+1)^2; n in Z; n >= 0",
    "Integral(sqrt(r^2-x^2), (x, 0, r)) = pi*r^2/4; r>0",
    "Integral(1/(a+b*cos(x)), (x, 0, pi)) = pi/sqrt(a^2-b^2); b>0; a>b",
    "Integral(abs(sin(3*x)), (x, 0, 2*pi)) = 4",
    "Integral(max(sin(x), cos(x)), (x, 0, 2*pi)) = 2*sqrt(2)",
    "Integral(max(0, cos(x-t)), (x, 0, 2*pi)) = 2",
    "Integral(x-floor(x), (x, 0, n)) = n/2; n in Z; n >= 1",
    "Integral(abs(x-t), (x, 0, 1)) = t^2-t+1/2; 0<=t<=1",
    "Integral(atan(1/x), (x, -1, 1)) = 0",
    "Integral(x^n/(1+x), (x, 0, 1)) <= 1/(n+1); n in Z; n >= 0",
    "Derivative(Integral(exp(sin(s)), (s, 0, x^2)), x) = 2*x*exp(sin(x^2))",
    "Integral(1/x^p, (x, 1, oo)) = 1/(p-1); p>1",
    "Integral(1/sqrt(abs(x)), (x, -1, 1)) = 4",
    "Integral(sqrt(log(1/x)), (x, 0, 1)) = sqrt(pi)/2",
    "Integral(hermite(m, x)*hermite(n, x)*exp(-x^2), (x, -oo, oo)) = 0; n in Z; n >= 0; m in Z; m>n",
    "Integral(legendre(n, x)^2, (x, -1, 1)) = 2/(2*n+1); n in Z; n >= 0",
    "Integral(chebyshevt(n, x)^2/sqrt(1-x^2), (x, -1, 1)) = pi/2; n in Z; n >= 1",
    "Integral(sqrt(1-cos(x)), (x, 0, 2*pi)) = 4*sqrt(2)",
    "Integral(1/(x*log(x)^2), (x, 2, oo)) = 1/log(2)",
    "Integral(abs(cos(n*x)), (x, 0, 2*pi)) = 4; n in Z; n >= 1",
    "Integral(asin(sin(x)), (x, 0, pi)) = pi^2/4",
    "Integral(acos(cos(x)), (x, 0, 2*pi)) = pi^2",
    "Integral(Integral(abs(x-y), (y, 0, 1)), (x, 0, 1)) = 1/3",
    "Integral(hermite(n, x/sqrt(2))^2*exp(-x^2/2), (x, -oo, oo)) = sqrt(2*pi)*2^n*n!; n in Z; n >= 0",
    "Integral(max(0, z - b)*f''(b), (b, 0, 1)) = f(z) - f(0) - z*f'(0); f in C^2; 0 <= z <= 1",
]
SUMS = [
    "Sum(k^3, (k, 1, n)) = (n*(n+1)/2)^2; n in Z; n >= 0",
    "Sum(r^k, (k, 0, n)) = (1-r^(n+1))/(1-r); n in Z; n >= 0; r != 1",
    "Sum(k*r^k, (k, 1, oo)) = r/(1-r)^2; abs(r)<1",
    "Sum(1/(k*(k+1)), (k, 1, oo)) = 1",
    "Sum(1/(2*k-1)^2, (k, 1, oo)) = pi^2/8",
    "Sum(1/k^2, (k, n+1, oo)) <= 1/n; n in Z; n >= 1",
    "Sum(1/k, (k, 1, n)) >= log(n+1); n in Z; n >= 1",
    "Sum(1/sqrt(k), (k, 1, n)) >= sqrt(n); n in Z; n >= 1",
    "Sum((-1)^k*binomial(n, k), (k, 0, n)) = 0; n in Z; n >= 1",
    "Sum(binomial(n, k)/(k+1), (k, 0, n)) = (2^(n+1)-1)/(n+1); n in Z; n >= 0",
    "Sum(binomial(n, k)^2, (k, 0, n)) = binomial(2*n, n); n in Z; n >= 0",
    "Sum(binomial(k, m), (k, m, n)) = binomial(n+1, m+1); m in Z; m >= 0; n in Z; n >= m",
    "Sum(k*t^k*exp(-t)/k!, (k, 0, oo)) = t; t>0",
    "Sum((-1)^k*x^(2*k+1)/(2*k+1)!, (k, 0, oo)) = sin(x)",
    "Sum(x^k/k!, (k, 0, n)) <= exp(x); n in Z; n >= 0; x>=0",
    "Sum(k*k!, (k, 1, n)) = (n+1)!-1; n in Z; n >= 1",
    "Sum(cos(2*pi*k*m/n), (k, 0, n-1)) = 0; m in Z; m >= 1; n in Z; m<n",
    "Sum(r^k*cos(k*x), (k, 0, oo)) = (1-r*cos(x))/(1-2*r*cos(x)+r^2); 0<r<1",
    "Sum(1/(sqrt(k)+sqrt(k+1)), (k, 0, n-1)) = sqrt(n); n in Z; n >= 0",
    "Sum(min(k, m), (k, 1, n)) = m*(m+1)/2+m*(n-m); m in Z; m >= 0; n in Z; n >= m",
    "Sum((-1)^(k+1)/k, (k, 1, oo)) = log(2)",
    "Product(1-1/k^2, (k, 2, n)) = (n+1)/(2*n); n in Z; n >= 2",
    "Product(2*k-1, (k, 1, n)) = (2*n)!/(2^n*n!); n in Z; n >= 0",
    "Sum(sqrt(k)*binomial(2, k), (k, 0, n)) = 2+sqrt(2); n in Z; n >= 2",
    "Sum(1/(k*log(k)^2), (k, 2, oo)) >= 1/log(2)",
    "Sum(1/(1+k^2), (k, 1, oo)) <= pi/2",
    "Sum(abs(k-n)*binomial(2*n, k), (k, 0, 2*n)) = n*binomial(2*n, n); n in Z; n >= 1",
    "Sum(1/binomial(n, k), (k, 0, n)) >= 2; n in Z; n >= 1",
    "Sum((-1)^(k+1)/k, (k, 1, 2*n)) = Sum(1/k, (k, n+1, 2*n)); n in Z; n >= 1",
]
SPECIAL_FUNCTIONS_AND_INDUCTION = [
    "2^n >= n^2; n in Z; n >= 4",
    "n! <= e*sqrt(n)*(n/e)^n; n in Z; n >= 1",
    "(1+x)^n >= 1+n*x; n in Z; n >= 0; x>=-1",
    "binomial(2*n, n) <= 4^n/sqrt(pi*n); n in Z; n >= 1",
    "binomial(n, k) <= 2^n; k in Z; k >= 0; n in Z; n >= k",
    "binomial(n, k) + binomial(n, k+1) = binomial(n+1, k+1); n in Z; n >= 0; k in Z",
    "gamma((d+1)/2)/gamma(d/2) >= sqrt(d/pi); d in Z; d >= 1",
    "gamma(x+1)/gamma(x+s) >= x^(1-s); x>0; 0<s<1",
    "gamma(n+1/2) = (2*n)!*sqrt(pi)/(4^n*n!); n in Z; n >= 0",
    "legendre(n, 1) = 1; n in Z; n >= 0",
    "hermite(n, -x) = (-1)^n*hermite(n, x); n in Z; n >= 0",
    "(1-x^2)*Derivative(legendre(n, x), x) = n*(legendre(n-1, x)-x*legendre(n, x)); n in Z; n >= 1",
    "chebyshevt(n+1, x) = 2*x*chebyshevt(n, x)-chebyshevt(n-1, x); n in Z; n >= 1",
    "abs(chebyshevt(n, x)) <= 1; n in Z; n >= 0; abs(x)<=1",
    "Sum(k^p, (k, 1, n)) <= (n+1)^(p+1)/(p+1); n in Z; n >= 1; p>0",
    "gamma(p/2) <= (p/2)^(p/2); p>=2",
    "gegenbauer(n, 1, cos(t))*sin(t) = sin((n+1)*t); n in Z; n >= 0",
    "chebyshevt(2*n, x) = 2*chebyshevt(n, x)^2-1; n in Z; n >= 0",
    "abs(sin(n*x)) <= n*abs(sin(x)); n in Z; n >= 0",
]
#: Each is false or undefined somewhere: it diverges, has a pole inside, or fails on an empty range or at 0.
NEAR_MISSES = [
    "Integral(1/x^2, (x, -1, 1)) = -2",
    "Integral(1/x, (x, -1, 1)) = 0",
    "Integral(x, (x, -oo, oo)) = 0",
    "Integral(sin(x), (x, 0, oo)) = 1",
    "Integral(1/x^p, (x, 1, oo)) = 1/(p-1); p>0; p != 1",
    "Integral(x/(1+x^2), (x, -oo, oo)) = 0",
    "Integral(tan(x), (x, 0, pi)) = 0",
    "Integral(1/cos(x)^2, (x, 0, pi)) = 0",
    "Integral(1/t, (x, 0, t)) = 1; t>=0",
    "Integral(sin(a*x)/x, (x, 0, oo)) = pi/2; a>=0",
    "Integral(sqrt(x)^2, (x, -1, 1)) = 0",
    "Integral(1/x, (x, 1, oo)) > 0",
    "Integral(1/x, (x, 0, 1)) > 0",
    "Integral(x^p, (x, 0, 1)) > 0; p >= -1",
    "Integral(1/(1+r*cos(x)), (x, 0, 2*pi)) > 0; 0<=r<=1",
    "Integral(sin(x)^2/x, (x, 1, oo)) > 0",
    "Sum(1/k, (k, 1, oo)) > 0",
    "Sum((-1)^k, (k, 0, oo)) = 1/2",
    "Sum(r^k, (k, 0, oo)) = 1/(1-r); -1<=r<1",
    "Sum(k, (k, 1, n)) = n*(n+1)/2; n in Z",
    "Sum((-1)^k*binomial(n, k), (k, 0, n)) = 0; n in Z; n >= 0",
    "Sum(1/(k*(k+1)), (k, 0, n)) > 0; n in Z; n >= 1",
    "Sum(1/((k-50)*(k-49)), (k, 1, n)) = -1/49-1/(n-49); n in Z; n >= 100",
    "binomial(n, k) = binomial(n, n-k); n in Z; k in Z",
    "2^n >= n^2; n in Z; n >= 0",
    "Sum(x^k/k, (k, 1, oo)) = -log(1-x); x<1",
    "Sum(k^(-s), (k, 1, oo)) > 0; s>=1",
    "Sum(1/n, (k, 0, n-1)) = 1; n in Z; n >= 0",
    "Sum(k*binomial(n, k)/n, (k, 1, n)) = 2^(n-1); n in Z; n >= 0",
    "Integral(cos(pi*K*x), (x, -1, 1)) = 0; K in Z",
    "Integral(1/(x*log(x)), (x, 2, oo)) > 0",
    "Sum(1/(k*log(k)), (k, 2, oo)) > 0",
    "Sum(cos(2*pi*k*m/n), (k, 0, n - 1)) = 0; m in Z; n in Z; m >= 1; n >= 2",
    "Product(1/n, (k, 1, n))*n^n = n/n; n in Z; n >= 0",
    "gamma(x + 1) = x*gamma(x); x >= 0",
    "n! >= sqrt(2*pi*n)*(n/e)^n*exp(1/(12*n)); n in Z; n >= 10^5",
]


def proof_of(line, effort=1.0):
    text, *given = line.split(";")
    return prove_claim(parse_claim(text, given), Budget(effort))


@pytest.mark.parametrize("line", [*INTEGRALS, *SUMS, *SPECIAL_FUNCTIONS_AND_INDUCTION])
def test_is_proved(line):
    proof = proof_of(line)
    assert proof is not None
    assert all(step.text for step in proof.steps)


@pytest.mark.parametrize("line", NEAR_MISSES)
def test_is_not_proved_even_if_no_sample_shows_it_false(line, monkeypatch):
    monkeypatch.setattr("lemmacheck.prover.context.Context.plausible", lambda *_: True)
    assert proof_of(line, 0.04) is None


def test_the_steps_name_the_cut_and_the_antiderivative():
    text = "\n".join(step.text for step in proof_of("Integral(abs(x), (x, -1, 2)) = 5/2").steps)
    assert "cutting the range at 0" in text
    assert "by the antiderivative t^2/2, checked by differentiation" in text
