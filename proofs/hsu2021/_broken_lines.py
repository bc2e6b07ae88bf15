"""Lipschitz functions whose Fourier data are known exactly: products g_1(x_1)...g_d(x_d) of broken lines.

Every mean over the cube factors into means over [-1, 1]. On a piece of slope s, g(x) e^(ax) has the
antiderivative (g(x)/a - s/a^2) e^(ax). The squared gradient is convex in each coordinate on each cell, so
the Lipschitz constant is attained at a corner of a cell.
"""

from dataclasses import dataclass
from itertools import pairwise, product
from math import prod

from flint import acb, arb, fmpq

# Each line by its values at equally spaced points of [-1, 1].
LINES = {
    "tent": (-1, 1, -1),
    "zigzag": (0, 1, -1, 0),
    "spike": (0, 0, 1, 0, 0, 0),
    "ledge": (0, 2, 2, -1, 0),
    "ramp": (-1, 1),
    "hinge": (0, 0, 1),
}
PRODUCTS = [
    *LINES,
    *["tent zigzag", "spike ledge", "ledge ledge", "ramp hinge", "zigzag ramp"],
    *["tent ledge zigzag", "hinge ramp ledge"],
]
RADII = {1: (1, 2, 3, 8, 16), 2: (1, 2, 4), 3: (1, 2)}


@dataclass(frozen=True)
class Line:
    values: tuple[int, ...]

    def pieces(self):
        """The values at both ends of each piece, and its slope."""
        return [(u, v, fmpq((v - u) * (len(self.values) - 1), 2)) for u, v in pairwise(self.values)]

    def mean(self, of):
        """The mean over the pieces of `of(u, v, slope)`."""
        return sum(of(*piece) for piece in self.pieces()) / fmpq(len(self.values) - 1)

    def mean_square(self):
        return self.mean(lambda u, v, _: fmpq(u * u + u * v + v * v, 3))

    def transform(self, frequency):
        """The mean of g(x) exp(-i pi frequency x)."""
        if not frequency:
            return acb(self.mean(lambda u, v, _: fmpq(u + v, 2)))
        a, steps = acb(0, -arb.pi() * frequency), len(self.values) - 1
        waves = [acb(-frequency * fmpq(2 * j - steps, steps)).exp_pi_i() for j in range(steps + 1)]
        return (
            sum(
                (v / a - slope / a**2) * right - (u / a - slope / a**2) * left
                for (u, v, slope), (left, right) in zip(self.pieces(), pairwise(waves), strict=True)
            )
            / 2
        )


@dataclass(frozen=True)
class Example:
    """A function f, with the degree k at which its expansion is cut."""

    name: str
    lines: tuple[Line, ...]
    k: int

    def __str__(self):
        return f"f = {self.name}, k = {self.k}"

    def ball(self):
        reach = range(-self.k, self.k + 1)
        return [K for K in product(reach, repeat=len(self.lines)) if sum(n * n for n in K) <= self.k**2]

    def transform(self, K, rho=1):
        return prod(line.transform(n * fmpq(rho)) for line, n in zip(self.lines, K, strict=True))

    def mean_square(self):
        return prod(line.mean_square() for line in self.lines)

    def mean_square_gradient(self):
        return sum(
            line.mean(lambda _u, _v, slope: slope**2) * self.mean_square() / line.mean_square()
            for line in self.lines
        )

    def lipschitz_squared(self):
        ends = [{(value, s) for u, v, s in line.pieces() for value in (u, v)} for line in self.lines]
        return max(
            sum(prod(end[i == j] for j, end in enumerate(corner)) ** 2 for i in range(len(corner)))
            for corner in product(*ends)
        )

    def reflected(self):
        """f(2|x| - 1): steps 1 and 2 of Lemma 22."""
        lines = tuple(Line(line.values[:0:-1] + line.values) for line in self.lines)
        return Example(f"{self.name}, reflected", lines, self.k)


def examples():
    """With a triangle wave cut just below its frequency, where Lemma 8 is nearly tight."""
    wave = Example("a triangle wave of frequency 8", (Line((-1, 1) * 8 + (-1,)),), 7)
    return [wave] + [
        Example(" × ".join(names), tuple(Line(LINES[name]) for name in names), k)
        for names in map(str.split, PRODUCTS)
        for k in RADII[len(names)]
    ]


def real_coefficient(K, c):
    """The coefficient of T_K in a real function whose coefficient of exp(i pi <K, x>) is c."""
    kappa = next(filter(None, K), 0)
    return c.real if kappa == 0 else arb(2).sqrt() * (-c.imag if kappa > 0 else c.real)


def _largest(numbers):
    largest = arb(0)
    for number in numbers:
        largest = largest.max(abs(number))
    return largest


def truncation(f):
    """Lemma 8's polynomial: the terms of f's expansion in the ball. Its error is by Parseval's identity."""
    alpha = {K: real_coefficient(K, f.transform(K)) for K in f.ball()}
    return {
        "k": f.k,
        "L": arb(f.lipschitz_squared()).sqrt(),
        "L2": f.lipschitz_squared(),
        "mu": alpha[(0,) * len(f.lines)],
        "Delta": sum(abs(line.values[-1] - line.values[0]) for line in f.lines),
        "G": f.mean_square_gradient(),
        "S": sum(a * a * sum(n * n for n in K) for K, a in alpha.items()),
        "beta": _largest(alpha.values()),
        "eps": (f.mean_square() - sum(a * a for a in alpha.values())).sqrt(),
    }


def halved_truncation(f):
    """Lemma 22's polynomial, in the T_K(x/2), with nu = 1. Its error is integrated on f's own cube."""
    reflected = f.reflected()
    gamma = {K: reflected.transform(K) * acb(0, 1) ** sum(K) for K in f.ball()}
    sinc = {n: arb(fmpq(n, 2)).sinc_pi() for n in range(-2 * f.k, 2 * f.k + 1)}
    with_f = sum(c.conjugate() * f.transform(K, fmpq(1, 2)) for K, c in gamma.items())
    with_itself = sum(
        gamma[K] * gamma[J].conjugate() * prod(sinc[m - n] for m, n in zip(K, J, strict=True))
        for K, J in product(gamma, repeat=2)
    )
    return {
        "k": f.k,
        "L": arb(f.lipschitz_squared()).sqrt(),
        "mu": gamma[(0,) * len(f.lines)].real,
        "beta": _largest(real_coefficient(K, c) for K, c in gamma.items()),
        "eps": (f.mean_square() - 2 * with_f.real + with_itself.real).sqrt(),
    }
