"""A certificate as plain data, and the reading of it, which takes nothing on trust.

A certificate maps the `address` of each question that the kernel asks to a step, which is a list: the name of
a rule, and that rule's arguments. The address only selects the step, which is then checked against the
question. A rational number is text, as "-2/3", and a term is a number or a list: an `op`, and its arguments.
Terms are built again by their constructors, and only from the functions that the claim declares.
"""

import hashlib
import re
from fractions import Fraction
from typing import Any

from lemmacheck.formula.builtins import BUILTINS
from lemmacheck.kernel.rules import rule as kinds
from lemmacheck.kernel.rules.rule import Rejected, check
from lemmacheck.kernel.terms import logic
from lemmacheck.kernel.terms.binders import BIG, apply, bind
from lemmacheck.kernel.terms.core import OO, PI, Term, add, fn, mul, num, power, symbol
from lemmacheck.kernel.translate import Translator

Step = list[Any]
Certificate = dict[str, Step]

_RATIONAL = re.compile(r"-?[0-9]{1,4000}(/[1-9][0-9]{0,3999})?")
_NAME = re.compile(r"[^$%:,()]{1,80}")  # with any of these, two terms could have one key


def address(facts: tuple[Term, ...], goal: Term, needed: bool) -> str:
    text = " ".join([str(needed), goal.key, *(fact.key for fact in facts)])
    return hashlib.sha256(text.encode()).hexdigest()[:12]


class Reader:
    """Reads the arguments of one step. `to_define` collects those that must be shown to be defined."""

    def __init__(self, translator: Translator) -> None:
        self._translator = translator
        self.to_define: list[Term] = []

    def read(self, kind: object, data: Any) -> Any:
        self._translator.budget.spend()
        if isinstance(kind, list | tuple):
            check(isinstance(data, list), "a list is expected")
            expected = kind * len(data) if isinstance(kind, list) else kind
            check(len(expected) == len(data), "the number of arguments is wrong")
            return tuple(map(self.read, expected, data))
        if kind in (kinds.WHOLE, kinds.TEXT):
            check(type(data) is (int if kind == kinds.WHOLE else str), f"{kind} is expected")
            return data
        if kind == kinds.RATIONAL:
            check(isinstance(data, str) and _RATIONAL.fullmatch(data), f"{kind} is expected")
            return Fraction(data)
        if kind == kinds.END:
            return self._limit(data) if data in ("oo", "-oo") else self.read(kinds.DEFINED, data)
        term = self._formula(data) if kind in (kinds.FORMULA, kinds.CONDITION) else self._term(data)
        check(kind != kinds.SYMBOL or term.op == "sym", "a symbol is expected")
        if kind in (kinds.DEFINED, kinds.CONDITION):
            self.to_define.append(term)
        return term

    def _formula(self, data: Any) -> Term:
        match data:
            case ["and" | "or" as op, *parts]:
                return (logic.all_of if op == "and" else logic.any_of)(*map(self._formula, parts))
            case [">" | ">=" | "=" | "!=" as op, term]:
                return logic.relation(op, self._term(term))
            case ["int", term]:
                return logic.integer(self._term(term))
            case ["notint", term]:
                return logic.negate(logic.integer(self._term(term)))
        raise Rejected("a formula is expected")

    def _term(self, data: Any) -> Term:
        translator = self._translator
        translator.budget.spend()
        match data:
            case str():
                return num(self.read(kinds.RATIONAL, data))
            case ["pi"]:
                return PI
            case ["real" | "integer" as sort, str(name)] if name in translator.scope or _NAME.fullmatch(name):
                return symbol(name, sort == "integer")
            case ["add" | "mul" as op, *parts]:
                return (add if op == "add" else mul)(*map(self._term, parts))
            case ["pow", base, exponent]:
                return power(self._term(base), self._term(exponent))
            case ["cases", test, then, otherwise]:
                return logic.cases(self._formula(test), self._term(then), self._term(otherwise))
            case [str(op), str(name), body, lower, upper] if op in BIG:
                var = self._term(["real" if op == "integral" else "integer", name])
                return bind(op, var, (self._term(body), self._limit(lower), self._limit(upper)))
            case ["derivative", str(name), body, point]:
                return bind("derivative", self._term(["real", name]), (self._term(body), self._term(point)))
            case ["apply", str(name), int(order), point] if 0 <= order <= translator.orders.get(name, -1):
                return apply(name, int(order), translator.orders[name], self._term(point))
            case ["call", str(name), *args] if name in translator.functions:
                function = translator.functions[name]
                check(function.body is None and len(args) == len(function.params), "that is no such call")
                return Term("call", tuple(map(self._term, args)), function, f":{name}")
            case [str(op), *args] if op in BUILTINS and len(args) == (BUILTINS[op].arity or 2):
                return fn(op, *map(self._term, args))
        raise Rejected("a term is expected")

    def _limit(self, data: Any) -> Term:
        if data in ("oo", "-oo"):
            return OO if data == "oo" else -OO
        return self._term(data)
