"""Random claims of each theory, each with a way to compute it that owes nothing to lemmacheck.

A claim is a standard fact with random terms in its holes. Its constants, signs, shifts and relation are each
changed now and then, so that most false claims are near misses. A `Term` holds both its LaTeX and a function
that computes it with numpy in a random `world` that meets the hypotheses.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from random import Random

import numpy as np

WORLDS = 60
TOLERANCE = 1e-7


@dataclass(frozen=True)
class Term:
    text: str
    at: Callable

    def _with(self, form, compute, other):
        other = lift(other)
        return Term(form.format(self.text, other.text), lambda w: compute(self.at(w), other.at(w)))

    def __add__(self, other):
        return self._with(r"\left({} + {}\right)", operator.add, other)

    def __sub__(self, other):
        return self._with(r"\left({} - {}\right)", operator.sub, other)

    def __mul__(self, other):
        return self._with(r"\left({} \cdot {}\right)", operator.mul, other)

    def __matmul__(self, other):
        return self._with(r"\left({} \cdot {}\right)", operator.matmul, other)

    def __truediv__(self, other):
        return self._with(r"\frac{{{}}}{{{}}}", operator.truediv, other)

    def __pow__(self, n):
        return of(rf"\left(#\right)^{{{n}}}", lambda x: x**n, self)


def lift(value):
    if isinstance(value, Term):
        return value
    value = Fraction(value)
    text = str(value) if value.denominator == 1 else rf"\frac{{{value.numerator}}}{{{value.denominator}}}"
    return Term(text, lambda w: float(value))


def letter(name):
    return Term(name, lambda w: w[name])


def of(form, compute, *terms):
    """Each # of the form stands for the next term."""
    for term in terms:
        form = form.replace("#", term.text, 1)
    return Term(form, lambda w: compute(*(term.at(w) for term in terms)))


def root(x):
    return of(r"\sqrt{#}", np.sqrt, x)


def size(x):
    return of(r"\left\lvert # \right\rvert", np.abs, x)


def norm(x, p=2):
    mark = {np.inf: r"\infty", "fro": "F"}.get(p, p)
    return of(rf"\left\lVert # \right\rVert_{{{mark}}}", lambda v: np.linalg.norm(v, p), x)


def dot(x, y):
    return of(r"\langle #, # \rangle", np.dot, x, y)


@dataclass(frozen=True)
class RandomClaim:
    left: Term
    op: str
    right: Term
    given: tuple[str, ...]
    world: Callable
    changed: bool  # if not, it is true

    @property
    def text(self):
        return f"{self.left.text} {self.op} {self.right.text}"

    def fails(self, seed):
        """Whether it is clearly false in some world."""
        rng = np.random.default_rng(seed)
        for _ in range(WORLDS):
            world = self.world(rng)
            left, right = self.left.at(world), self.right.at(world)
            gap = {r"\le": left - right, r"\ge": right - left, "=": np.abs(left - right)}[self.op]
            if np.max(gap) > TOLERANCE * (1 + np.max(np.abs(left)) + np.max(np.abs(right))):
                return True
        return False


class Theory:
    """`facts` gives functions, each of which returns the two sides of a true relation and its sign."""

    def __init__(self, seed):
        self.rng, self.changed, self.given = Random(seed), False, []

    def slip(self, one_in=7):
        slipped = self.rng.randrange(one_in) == 0
        self.changed |= slipped
        return slipped

    def number(self, value):
        if self.slip():
            value = Fraction(value) * self.rng.choice([2, Fraction(1, 2), Fraction(9, 10), Fraction(3, 2)])
        return lift(value)

    def plus(self, a, b):
        return a - b if self.slip(10) else a + b

    def minus(self, a, b):
        return a + b if self.slip(10) else a - b

    def perhaps(self, hypothesis):
        """State it, or else leave it out; the worlds then need not meet it."""
        kept = not self.slip()
        self.given += [hypothesis] * kept
        return kept

    def mixed(self, atoms):
        a, b = self.rng.sample(atoms, 2)
        return self.rng.choice([a, a, b, a + b, a - b, lift(self.rng.choice([2, 3])) * a - b])

    def claim(self):
        left, op, right = self.rng.choice(self.facts())()
        if self.slip(8):
            op = self.rng.choice([other for other in (r"\le", r"\ge", "=") if other != op])
        return RandomClaim(left, op, right, tuple(self.given), self.world, self.changed)


def values(rng, *shape):
    """Small integers half the time, which finds ties; else numbers of any size."""
    if rng.integers(2):
        return rng.integers(-2, 3, shape).astype(float)
    return rng.normal(size=shape) * 10 ** rng.uniform(-1.5, 1)


class Vectors(Theory):
    def world(self, rng):
        d = rng.integers(1, 6)
        return {"d": d, "c": 10 ** rng.uniform(-2, 2), **{name: values(rng, d) for name in "xyz"}}

    def facts(self):
        self.given += [r"x, y, z \in \mathbb{R}^d", "c > 0"]
        u, v, w = (self.mixed([*map(letter, "xyz")]) for _ in range(3))
        c, d, k = letter("c"), letter("d"), self.number
        p = self.rng.choice([1, 2, np.inf])
        return [
            lambda: (norm(u + v) ** 2, "=", self.plus(norm(u) ** 2, k(2) * dot(u, v)) + norm(v) ** 2),
            lambda: (norm(u + v) ** 2, r"\le", (k(1) + c) * norm(u) ** 2 + (k(1) + k(1) / c) * norm(v) ** 2),
            lambda: (dot(u, v), r"\le", k(1) * norm(u) * norm(v, np.inf if self.slip() else 2)),
            lambda: (size(dot(u, v)), r"\le", norm(u, 2 if self.slip() else 1) * norm(v, np.inf) * k(1)),
            lambda: (norm(u + v, p), r"\le", self.plus(norm(u, p), k(1) * norm(v, p))),
            lambda: (norm(u + v + w) ** 2, r"\le", k(3) * (norm(u) ** 2 + norm(v) ** 2 + norm(w) ** 2)),
            lambda: (norm(u, 1), r"\le", (k(2) if self.slip() else root(d)) * norm(u)),
            lambda: (
                k(2) * dot(u, v),
                r"\le",
                c * norm(u) ** 2 + norm(v) ** 2 / (lift(2) * c if self.slip() else c),
            ),
            lambda: (size(norm(u, p) - norm(v, p)), r"\le", k(1) * norm(self.minus(u, v), p)),
        ]


def member(name, index="i", shift=0):
    text = f"{name}_{{{index}{shift:+d}}}" if shift else f"{name}_{{{index}}}"
    return Term(text, lambda w: w[name][(index if isinstance(index, int) else w[index]) + shift])


def over(sign, compute, body, first=1, last="n", shift=0, index="i"):
    def at(w):
        return compute([body.at({**w, index: i}) for i in range(first, w[last] + shift + 1)])

    upper = f"{last}{shift:+d}" if shift else last
    limits = (
        rf"_{{{index}={first}}}^{{{upper}}}" if sign == "sum" else rf"_{{{first} \le {index} \le {upper}}}"
    )
    return Term(rf"\left(\{sign}{limits} {body.text}\right)", at)


def total(body, **limits):
    return over("sum", sum, body, **limits)


class Sequences(Theory):
    positive = False

    def world(self, rng):
        a, b, q = values(rng, 12), values(rng, 12), rng.uniform(0.01, 0.99)
        a, r = np.abs(a) if self.positive else a, [rng.exponential()]
        for _ in range(11):
            r.append(q * r[-1] + 1 - rng.exponential() * rng.integers(2) / 4)
        return {"n": int(rng.integers(1, 9)), "a": a, "b": b, "q": q, "r": r}

    def signed(self):
        self.positive = self.perhaps(r"a_i \ge 0 \text{ for all } i")
        return member("a")

    def shift(self, right):
        return right + self.rng.choice([-1, 1]) if self.slip() else right

    def facts(self):
        self.given += [r"n \in \mathbb{N}", r"n \ge 1"]
        a, b, n, k = member("a"), member("b"), letter("n"), self.number
        u, v = self.mixed([a, b]), self.mixed([a, b])
        return [
            lambda: (total(u * v) ** 2, r"\le", k(1) * total(u**2) * total(v**2)),
            lambda: (total(u) ** 2, r"\le", (k(2) if self.slip() else n) * total(u**2)),
            lambda: (total(k(2) * u + v), "=", self.plus(lift(2) * total(u), total(v, shift=self.shift(0)))),
            lambda: (
                total(member("a", shift=1) - a),
                "=",
                self.minus(member("a", "n", self.shift(1)), member("a", 1)),
            ),
            lambda: (total(member("b", shift=1), first=0, shift=self.shift(-1)), "=", total(b)),
            lambda: (total(self.signed() ** 2), r"\le", k(1) * total(a) ** 2),
            lambda: (total(self.signed(), first=2), r"\le", total(a, shift=self.shift(0))),
            lambda: (size(total(u)), r"\le", k(1) * total(size(u))),
            lambda: (
                total(total(member("a", "j"), index="j", last="i")),
                "=",
                total((n - letter("i") + k(1)) * a),
            ),
            self.recurrence,
        ]

    def recurrence(self):
        self.given += [r"r_{k+1} \le q r_k + 1 \text{ for all } k \ge 0", "0 < q < 1"]
        shift, q = self.shift(0), letter("q")
        power = Term(f"q^{{n{shift:+d}}}" if shift else "q^n", lambda w: w["q"] ** (w["n"] + shift))
        return member("r", "n"), r"\le", power * member("r", 0) + self.number(1) / self.minus(lift(1), q)


class Extrema(Sequences):
    def facts(self):
        self.given += [r"n \in \mathbb{N}", r"n \ge 1"]
        a, b, n, k = member("a"), member("b"), letter("n"), self.number
        u, v = self.mixed([a, b]), self.mixed([a, b])

        def most(body, wrong=False):
            return over("min", min, body) if wrong else over("max", max, body)

        return [
            lambda: (most(u + v), r"\le", self.plus(most(u), most(v, self.slip()))),
            lambda: (size(most(u) - most(v)), r"\le", k(1) * most(size(u - v), self.slip())),
            lambda: (total(u), r"\le", k(1) * n * most(u, self.slip())),
            lambda: (most(lift(0) - u), "=", lift(0) - most(u, not self.slip())),
            lambda: (most(self.signed()), r"\le", k(1) * total(a)),
            lambda: (total(self.signed() * b), r"\le", most(b, self.slip()) * total(a)),
            lambda: (most(k(2) * u + 1), "=", self.plus(lift(2) * most(u), 1)),
        ]


def trace(a):
    return of(r"\operatorname{tr}(#)", np.trace, a)


def turned(a):
    return of(r"\left(#\right)^\top", np.transpose, a)


def eigenvalue(which, a):
    return of(rf"\lambda_{{\{which}}}(#)", lambda m: getattr(np, which)(np.linalg.eigvalsh(m)), a)


class Matrices(Theory):
    definite = False

    def world(self, rng):
        d = rng.integers(1, 5)
        a, b, p, q = (values(rng, d, d) for _ in range(4))
        return {"A": a, "B": b, "P": p @ p.T, "Q": q @ q.T if self.definite else q + q.T, "x": values(rng, d)}

    def q(self):
        self.definite = self.perhaps(r"Q \succeq 0")
        return letter("Q")

    def facts(self):
        self.given += [r"A, B, P, Q \in \mathbb{R}^{d \times d}", r"x \in \mathbb{R}^d"]
        self.given += [r"P, Q \text{ are symmetric}", r"P \succeq 0"]
        u, v, w = (self.mixed([*map(letter, "ABP")]) for _ in range(3))
        p, q, x, k = letter("P"), letter("Q"), letter("x"), self.number

        def times(a, b):
            return b @ a if self.slip() else a @ b

        return [
            lambda: (trace(u @ v @ w), "=", trace(times(w, u) @ v)),
            lambda: (turned(u @ v), "=", times(turned(v), turned(u))),
            lambda: ((u + v) @ (u - v), "=", self.minus(u @ u, times(u, v)) + v @ u - v @ v),
            lambda: (norm(u @ v, "fro"), r"\le", k(1) * norm(u) * norm(v, 2 if self.slip() else "fro")),
            lambda: (norm(u @ x), r"\le", k(1) * norm(u) * norm(x)),
            lambda: (
                trace(p @ self.q()),
                r"\le",
                k(1) * eigenvalue("min" if self.slip() else "max", p) * trace(q),
            ),
            lambda: (trace(p @ self.q()), r"\ge", lift(0)),
            lambda: (dot(x, q @ x), r"\ge", eigenvalue("max" if self.slip() else "min", q) * norm(x) ** 2),
            lambda: (
                eigenvalue("max", p + q),
                r"\le",
                self.plus(eigenvalue("max", p), k(1) * eigenvalue("max", q)),
            ),
            lambda: (norm(u, "fro") ** 2, "=", trace((u if self.slip() else turned(u)) @ u)),
        ]


def mean(x):
    return Term(rf"\mathbb{{E}}\left[{x.text}\right]", lambda w: np.sum(w["p"] * x.at(w)))


def variance(x):
    return Term(rf"\operatorname{{Var}}\left({x.text}\right)", (mean(x**2) - mean(x) ** 2).at)


def tail(x, t):
    return Term(
        rf"\mathbb{{P}}\left({x.text} \ge {t.text}\right)", lambda w: np.sum(w["p"] * (x.at(w) >= t.at(w)))
    )


class Probability(Theory):
    independent = positive = False

    def world(self, rng):
        p, x, y = rng.dirichlet(np.ones(9) / 2).reshape(3, 3), values(rng, 3, 3), values(rng, 3, 3)
        if self.independent:
            p, x, y = np.outer(p.sum(1), p.sum(0)), np.outer(x[0], np.ones(3)), np.outer(np.ones(3), y[0])
        return {"p": p, "X": np.abs(x) if self.positive else x, "Y": y, "t": rng.choice([0.1, 0.5, 1, 2, 5])}

    def apart(self):
        self.independent = self.perhaps(r"X, Y \text{ are independent}")
        return letter("X")

    def signed(self):
        self.positive = self.perhaps(r"X \ge 0")
        return letter("X")

    def facts(self):
        self.given += [r"X, Y \text{ are bounded random variables}", "t > 0"]
        x, y, t, k = letter("X"), letter("Y"), letter("t"), self.number
        u, v = self.mixed([x, y]), self.mixed([x, y])
        return [
            lambda: (mean(u * v) ** 2, r"\le", k(1) * mean(u**2) * mean(v**2)),
            lambda: (variance(u), "=", self.minus(mean(u**2), k(1) * mean(u) ** 2)),
            lambda: (mean(self.apart() * (u if self.slip() else y)), "=", mean(x) * mean(y)),
            lambda: (variance(self.apart() - y), "=", self.plus(variance(x), k(1) * variance(y))),
            lambda: (tail(self.signed(), t), r"\le", k(1) * mean(x) / t),
            lambda: (tail(size(u - mean(u)), t), r"\le", k(1) * variance(u) / t ** (1 if self.slip() else 2)),
            lambda: (tail(u + v, k(2) * t), r"\le", tail(u, t) + k(1) * tail(v, t)),
            lambda: (mean(size(u)), r"\le", k(1) * root(mean(u**2))),
            lambda: (variance(u + v), r"\le", k(2) * variance(u) + k(2) * variance(v)),
        ]


def f(x):
    return Term(rf"f\left({x.text}\right)", lambda w: w["f"](x.at(w)))


def grad(x):
    return Term(rf"\nabla f\left({x.text}\right)", lambda w: w["grad"](x.at(w)))


class Functions(Theory):
    """f is a sum of functions of each coordinate whose curvature changes at one point."""

    least = "-L"

    def world(self, rng):
        d, top = rng.integers(1, 4), 10 ** rng.uniform(-1, 1)
        mu = top * rng.uniform(0.05, 1)
        low = {"-L": -top, "0": 0, "mu": mu}[self.least]
        left, right = rng.choice([low, top, rng.uniform(low, top)], (2, d))
        centre, slope = values(rng, d), values(rng, d)

        def curvature(x):
            return np.where(x < centre, left, right)

        return {
            "f": lambda x: np.sum(curvature(x) * (x - centre) ** 2 / 2 + slope * x),
            "grad": lambda x: curvature(x) * (x - centre) + slope,
            "L": top,
            r"\mu": mu,
            **{name: values(rng, d) for name in "xyz"},
        }

    def curved(self, least):
        phrase = "convex" if least == "0" else r"$\mu$-strongly convex"
        if self.perhaps(rf"f \text{{ is {phrase}}}"):
            self.least = least
        return lift(0)

    def facts(self):
        self.given += [r"f : \mathbb{R}^d \to \mathbb{R}", r"f \text{ is } L\text{-smooth}", r"0 < \mu \le L"]
        self.given += [r"x, y, z \in \mathbb{R}^d"]
        u, v = letter("x"), self.mixed([*map(letter, "xyz")])
        top, mu, k, half = letter("L"), letter(r"\mu"), self.number, Fraction(1, 2)
        excess, change = f(v) - f(u) - dot(grad(u), v - u), grad(u) - grad(v)
        return [
            lambda: (excess, r"\le", k(half) * top * norm(self.minus(v, u)) ** 2),
            lambda: (excess, r"\ge", self.curved("0")),
            lambda: (excess, r"\ge", self.curved("0") + k(half) * norm(change) ** 2 / top),
            lambda: (excess, r"\ge", self.curved("mu") + k(half) * mu * norm(v - u) ** 2),
            lambda: (dot(change, u - v), r"\ge", self.curved("0") + k(1) * norm(change) ** 2 / top),
            lambda: (norm(change), r"\le", k(1) * top * norm(u - v)),
            lambda: (
                f(self.minus(u, k(1) * grad(u) / top)),
                r"\le",
                f(u) - k(half) * norm(grad(u)) ** 2 / top,
            ),
            lambda: (f((u + v) / 2), r"\le", self.curved("0") + self.plus(f(u), f(v)) * k(half)),
        ]


THEORIES = {
    kind.__name__.lower(): kind for kind in (Sequences, Vectors, Matrices, Probability, Functions, Extrema)
}


def random_claim(theory, seed):
    return THEORIES[theory](f"{theory} {seed}").claim()


def random_growth(seed):
    """A claim about O, o, Omega or Theta, and its truth, from the exponents of 2^(an) n^b log(n)^c."""
    rng = Random(f"growth {seed}")

    def term(depth):
        if depth == 0:
            a, b, c = rng.choice([0, 0, 0, 1, -1]), Fraction(rng.randint(-3, 4), 2), rng.randint(-1, 2)
            return rf"{rng.randint(1, 5)} \cdot 2^{{{a} n}} n^{{{b}}} (\log n)^{{{c}}}", (a, b, c)
        (u, p), (v, q) = term(depth - 1), term(rng.randrange(depth))
        return rng.choice(
            [
                (f"({u} + {v})", max(p, q)),
                (rf"\max({u}, {v})", max(p, q)),
                (rf"({u}) \cdot ({v})", tuple(map(operator.add, p, q))),
                (rf"\frac{{{u}}}{{{v}}}", tuple(map(operator.sub, p, q))),
                (rf"\sqrt{{{u}}}", tuple(Fraction(x) / 2 for x in p)),
            ]
        )

    text, rate = term(2)
    if rng.randrange(3) == 0:
        b, c = Fraction(rng.randint(-4, 2), 2), rng.randint(0, 2)
        text = rf"\sum_{{k=2}}^{{n}} k^{{{b}}} (\log k)^{{{c}}}"
        rate = (0, 0, c + 1) if b == -1 else max((0, b + 1, c), (0, 0, 0))
    other = (rate[0], rate[1] + rng.choice([0, 0, 0, 1, -1]), rate[2] + rng.choice([0, 0, 1, -1]))
    tests = {"O": operator.le, "o": operator.lt, r"\Omega": operator.ge, r"\Theta": operator.eq}
    kind = rng.choice(list(tests))
    size = rf"2^{{({other[0]}) n}} n^{{{other[1]}}} (\log n)^{{{other[2]}}}"
    return rf"{text} = {kind}\left({size}\right)", tests[kind](rate, other)
