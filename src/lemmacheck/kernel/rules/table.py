"""Every rule of the kernel, by its name."""

from lemmacheck.kernel.rules import (  # noqa: F401  (each registers its rules)
    algebra,
    bounds,
    calculus,
    existence,
    integers,
    logarithms,
    logic,
    monotone,
    orderings,
    simplification,
    squares,
    substitution,
)
from lemmacheck.kernel.rules.rule import RULES

__all__ = ["RULES"]
