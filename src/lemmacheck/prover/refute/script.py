"""A few lines of Python that show a counterexample without lemmacheck.

Rational formulas use `fractions` and are exact. The rest use `mpmath`, with enough digits for the gap. Its
`quad` and `nsum` miss kinks, peaks and slow tails, so the script is told where to cut each integral, and
states the value of a tail that they cannot be trusted with.
"""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

from flint import arb, ctx, fmpq

from lemmacheck.evaluate import quadrature, scalars, sums
from lemmacheck.evaluate.evaluate import Concrete, Env, Evaluator
from lemmacheck.evaluate.point import bind, settle
from lemmacheck.formula.claim import Claim, Function, called
from lemmacheck.formula.tree import Big, Compare, Const, Derivative, Prop, walk
from lemmacheck.prover.refute.domain import Point
from lemmacheck.prover.refute.exact import formula
from lemmacheck.prover.refute.python_code import Writer, suits_fractions

_MAX_TERMS = 200_000
_LADDER = ((64, False), (128, True), (256, True), (1024, True), (4096, True), (16384, True), (200_000, False))
_INTEGRAL = """def integral(f, a, b, cuts):
    inner = [c for c in map(mpf, cuts.split()) if min(a, b) < c < max(a, b)]
    return quad(f, sorted([a, b, *inner], reverse=a > b)).real"""


def script(claim: Claim, link: Prop, point: Point, tied: bool, **limits: Any) -> str:
    """`link` is false at the closed point; `tied` says that this is because its sides are equal."""
    return _Script(claim, link, point, tied, limits).text()


class _Script:
    def __init__(self, claim: Claim, link: Prop, point: Point, tied: bool, limits: dict[str, Any]) -> None:
        self.link, self.point, self.tied = link, point, tied
        self.functions = called([link], claim.functions)
        self.tables: dict[str, dict[tuple[float, ...], int | Fraction]] = {}
        self.notes: dict[Big, list[quadrature.Plan | sums.Plan]] = {}
        self.remarks: list[str] = []
        self.digits, self.exact, self.integrates = 15, False, False
        if not settle(self._measure, [self._recording(f) for f in self.functions], _LADDER, **limits):
            self.remarks.append("These digits may be too few to show the gap.")

    def _recording(self, function: Function) -> Function:
        evaluate: Callable[..., int | Fraction] | None = function.evaluate
        if evaluate is None or function.body is not None:
            return replace(function, evaluate=None)
        table = self.tables[function.name] = {}

        def recorded(*args: int | Fraction) -> int | Fraction:
            table[tuple(round(float(arg), 9) for arg in args)] = value = evaluate(*args)
            return value

        return replace(function, evaluate=recorded)

    def _measure(self, evaluator: Evaluator) -> bool | None:
        """Learn the digits that the gap needs, and how the sums and integrals were computed."""
        evaluator.notes = {}
        env = bind(evaluator, self.point)
        if not isinstance(self.link, Compare):
            truth = evaluator.truth(self.link, env)
            self.notes, self.digits = evaluator.notes, ctx.prec // 3
            return None if truth is None else True
        left, right = (evaluator.value(side, env) for side in (self.link.left, self.link.right))
        self.notes, self.exact = evaluator.notes, type(left) is fmpq and type(right) is fmpq
        gap, size = abs(scalars.ball(left - right)), abs(scalars.ball(left)) + abs(scalars.ball(right))
        if not self.tied and not gap > 0:
            return None
        lost = ctx.prec // 3 if ctx.prec > 128 and not self.exact and not self.notes else 0  # to cancellation
        needed = 0 if self.tied else int(float((size / gap).log().upper()) / 2.3) + 6
        self.digits = max(self.digits, needed, lost, self._for_differences(env))
        return True

    def _for_differences(self, env: Env) -> int:
        """The digits at which the step of mpmath's `diff` is far smaller than each value of the point."""
        if not any(isinstance(node, Derivative) for node in walk(self.link)):
            return 0
        sizes = [abs(scalars.ball(value)) for value in env.values() if not isinstance(value, Concrete)]
        return max((int(-float(size.log().mid()) / 2.3) for size in sizes if size > 0), default=0)

    def text(self) -> str:
        values = {n: formula(v) if isinstance(v, fmpq) else v for n, v in self.point.items()}
        whole = {n for n, v in self.point.items() if isinstance(v, fmpq) and v.q == 1}
        rational = (
            self.exact
            and all(isinstance(v, fmpq) for v in self.point.values())
            and suits_fractions(self.link, whole)
        )
        writer = Writer(rational, self._long_form)
        body = [line for function in self.functions for line in self._define(writer, function)]
        for name, value in values.items():
            code = (
                writer.function(value.var, value.body) if isinstance(value, Concrete) else writer.typed(value)
            )
            body.append(f"{writer.name(name)} = {code}")
        ending = self._ending(writer, rational)
        if rational:
            from_math = sorted(writer.imports - {"F"})
            head = ["from fractions import Fraction as F"] + [
                f"from math import {', '.join(from_math)}"
            ] * bool(from_math)
        else:
            head = [
                f"from mpmath import {', '.join(sorted({'mp', *writer.imports}))}",
                f"mp.dps = {self.digits + min(self.digits, 25)}",
            ]
        remarks = [f"# {remark}" for remark in dict.fromkeys(self.remarks)]
        head += sorted(writer.definitions)
        return "\n".join([*head, *[_INTEGRAL] * self.integrates, *body, *remarks, *ending]) + "\n"

    def _ending(self, writer: Writer, rational: bool) -> list[str]:
        link = self.link
        if not isinstance(link, Compare):
            return [f"print({writer.code(link)})  # False"]
        lines = [
            f"left = {writer.typed(link.left)}",
            f"right = {writer.typed(link.right)}",
            "print(left, right)",
        ]
        op = "==" if link.op == "=" else link.op
        if rational or not self.tied:
            test = f"left {op} right"
            if op == "==" and not rational:
                test = f"{writer.use('almosteq')}(left, right, {writer.use('mpf')}('1e-{self.digits}'), 0)"
            return [*lines, f"print({test})  # False"]
        close = f"{writer.use('almosteq')}(left, right, 1e-12)"
        return [*lines, f"print(left {op} right and not {close})  # False: the sides agree"]

    def _define(self, writer: Writer, function: Function) -> list[str]:
        head = f"def {writer.name(function.name)}({', '.join(map(writer.name, function.params))}):"
        if function.body is not None:
            return [head, f"    return {writer.typed(function.body)}"]
        taken = (
            map(writer.name, function.params) if function.takes is None else map(writer.code, function.takes)
        )
        key = "".join(f"round(float({code}), 9), " for code in taken)
        rows = ", ".join(f"{args}: '{value}'" for args, value in self.tables[function.name].items())
        return [
            f"{head}  # only the values needed here",
            f"    return {writer.use('mpf')}({{{rows}}}[{key.strip() or '()'}])",
        ]

    def _long_form(self, writer: Writer, node: Big) -> str | None:
        plans = self.notes.get(node, [])
        if node.op == "integral":
            return self._integral(writer, node, [p for p in plans if isinstance(p, quadrature.Plan)])
        infinite = Const("oo") in (*walk(node.lower), *walk(node.upper))
        if (
            len(plans) == 1
            and isinstance(plan := plans[0], sums.Plan)
            and (infinite or plan.count > _MAX_TERMS)
        ):
            rest = self._stated(writer, plan.rest, f"the other {'terms' if node.op == 'sum' else 'factors'}")
            head = writer.added(node, str(plan.first), str(plan.last))
            return f"({head} {'+' if node.op == 'sum' else '*'} {rest})"
        if infinite:
            ends = f"[{writer.code(node.lower)}, {writer.code(node.upper)}]"
            callee = writer.use("nsum" if node.op == "sum" else "nprod")
            return f"{callee}({writer.function(node.var, node.body)}, {ends})"
        return None

    def _stated(self, writer: Writer, value: arb, what: str) -> str:
        with scalars.precision(4 * self.digits + 64):
            text = value.mid().str(self.digits, radius=False) if value > 0 or value < 0 else "0"
            self.remarks.append(
                f"{what}, by a bound with a proved remainder: {value.str(min(self.digits, 12))}"
            )
        return f"{writer.use('mpf')}('{text}')"

    def _integral(self, writer: Writer, node: Big, plans: list[quadrature.Plan]) -> str:
        function = writer.function(node.var, node.body)
        ends = [writer.code(node.lower), writer.code(node.upper)]
        with scalars.precision(4 * self.digits + 64):
            cuts = [(cut, self.digits + 2) for plan in plans[:6] for cut in plan.kinks[:60]]
            cuts += [(cut, 0) for plan in plans[:3] for cut in _thinned(plan.cuts)]
            hard = [tail for tail in plans[0].tails if not tail.tame] if len(plans) == 1 else []
            inner = " ".join(_shortest(cuts))
            spans, extra = [ends[::-1] if plans and plans[0].reversed and hard else ends], ""
            for tail in sorted(hard, key=lambda tail: tail.low.mid()):
                low, high = (
                    f"{writer.use('mpf')}('{end.mid().str(self.digits + 5, radius=False)}')"
                    for end in (tail.low, tail.high)
                )
                start, stop = spans.pop()
                spans += [[start, low]] * tail.low.is_finite() + [[high, stop]] * tail.high.is_finite()
                where = " to ".join(end.mid().str(6, radius=False) for end in (tail.low, tail.high))
                extra += " + " + self._stated(writer, tail.value, f"the integral from {where}")
        if inner:
            self.integrates = True
            writer.imports |= {"quad", "mpf"}
        parts = [
            f"integral({function}, {a}, {b}, '{inner}')"
            if inner
            else f"{writer.use('quad')}({function}, [{a}, {b}]).real"
            for a, b in spans
        ]
        if not hard:
            return parts[0]
        total = f"({' + '.join(parts)}{extra})"
        return f"(-{total})" if plans[0].reversed else total


def _thinned(cuts: list[arb]) -> list[arb]:
    """mpmath's rule spans several of our pieces at a time."""
    return cuts[3 :: 8 + len(cuts) // 60] if len(cuts) > 15 else []


def _shortest(cuts: list[tuple[arb, int]]) -> list[str]:
    """Each cut with the digits asked for, or with just enough to lie between its neighbours."""
    cuts, texts = sorted(cuts, key=lambda entry: entry[0].mid()), []
    for index, (cut, digits) in enumerate(cuts):
        near = [abs(other - cut) for other, _ in cuts[max(index - 1, 0) : index + 2]]
        room = min((distance.mid() for distance in near if distance > 0), default=arb(1))
        enough = digits or 2 + int(float((1 + abs(cut) / room).log().mid()) / 2.3)
        text = cut.mid().str(enough, radius=False)
        short = text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text
        texts.append(f"{float(text):.15g}" if enough < 15 else short)
    return list(dict.fromkeys(texts))
