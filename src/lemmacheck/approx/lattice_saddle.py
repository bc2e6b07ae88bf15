"""The saddle point of the theta series, and the estimate of Q_{k,d} that it gives.

Let each coordinate be an independent integer with P(x) proportional to exp(-s x^2), and let S be the squared
norm. Then Q = theta(s)^d exp(sn) E[exp(-s(n - S)); S <= n] exactly. At the saddle point S has mean n, and the
estimate takes the density of S there from the gamma law with the same mean and variance. That is right in
both limits, a wide ball and a high dimension, but it is not a bound, and its error is not proved.
"""

from typing import Any

from mpmath import mp, mpf


def saddle_point(dim: int, n: int) -> Any:
    """The s at which the mean squared norm is n >= 1, by Newton's method on its logarithm."""
    s = mpf(dim) / (2 * n) if 4 * n > dim else mp.log(mpf(2 * dim) / n)
    for _ in range(100):
        _, mean, variance = _cumulants(s)
        step = mp.log(dim * mean / n) * mean / variance
        s += step
        if abs(step) < s * mp.eps * 2**16:
            break
    return s


def estimate(dim: int, n: int) -> Any:
    """An estimate of Q, as an mpmath number."""
    if n == 0:
        return mpf(1)
    with mp.workprec(100 + 2 * dim.bit_length()):
        s = saddle_point(dim, n)
        log_theta, _, variance = _cumulants(s)
        shape = n * n / (dim * variance)
        log_density = shape * (mp.log(shape) - 1) - mp.loggamma(shape) - mp.log(n)
        return mp.exp(dim * log_theta + s * n + log_density) / -mp.expm1(-s)


def _cumulants(s: Any) -> tuple[Any, Any, Any]:
    """log theta(s), and the mean and variance of x^2. For small s, theta(s) = sqrt(pi/s) theta(pi^2/s)."""
    if s < 3:
        dual = mp.pi**2 / s
        log_theta, mean, variance = _cumulants(dual)
        return (
            log_theta + mp.log(mp.pi / s) / 2,
            (mpf(1) / 2 - dual * mean) / s,
            (mpf(1) / 2 - 2 * dual * mean + dual**2 * variance) / s**2,
        )
    squares = [j * j for j in range(1, int(mp.sqrt(mp.prec / s)) + 3)]
    tail, first, second = (2 * mp.fsum(m**power * mp.exp(-s * m) for m in squares) for power in range(3))
    mean = first / (1 + tail)
    return mp.log1p(tail), mean, second / (1 + tail) - mean**2
