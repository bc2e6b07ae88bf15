"""The rules of inference. Each turns a goal, in a context, into subgoals from which it follows."""

from lemmacheck.kernel.rules import (  # noqa: F401  (each registers its rules)
    algebra,
    bounds,
    calculus,
    existence,
    facts,
    integers,
    logarithms,
    logic,
    monotone,
    orderings,
    simplification,
    squares,
    subdivision,
    substitution,
)
from lemmacheck.kernel.rules.rule import RULES

__all__ = ["RULES"]
