"""What a rule is.

A goal holds in a context if there is no counterexample: no point of the context at which the goal is defined
and false. A rule is sound if it turns each counterexample to its goal into one to a subgoal. So a rule may
rely on its goal being defined, and must see to it that its subgoals are. Its other arguments come from the
certificate, and it may rely on nothing about them but what their kinds say.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from lemmacheck.kernel.terms.context import Context
from lemmacheck.kernel.terms.core import Term
from lemmacheck.kernel.terms.work import Unsupported

C = TypeVar("C", bound=Context)
Goals = list[tuple[Term, C]]
Rule = Callable[..., Goals[Any]]
R = TypeVar("R", bound=Rule)

#: The kinds of argument. `[kind]` is a list of any length, and a tuple of kinds is a record.
DEFINED = "a term that is defined wherever the goal is"
CONDITION = "a formula that is defined wherever the goal is"
END = "a term that is defined wherever the goal is, or an infinity"
TERM, FORMULA, SYMBOL = "a term", "a formula", "a symbol"
WHOLE, RATIONAL, TEXT = "an integer", "a rational number", "text"

#: Each rule by its name, with the kinds of its arguments.
RULES: dict[str, tuple[Rule, tuple[object, ...]]] = {}


class Rejected(Unsupported):
    """A rule does not apply, or a certificate is malformed."""


def rule(*kinds: object) -> Callable[[R], R]:
    def register(function: R) -> R:
        RULES[function.__name__] = function, kinds
        return function

    return register


def check(condition: object, fault: str) -> None:
    if not condition:
        raise Rejected(fault)


def compared(goal: Term, *relations: str) -> Term:
    """The term that the goal compares with 0, by one of these relations or else by > or >=."""
    check(goal.op in (relations or (">", ">=")), "the goal is of another form")
    return goal.args[0]
