"""Limits, and O, o, Omega and Theta: proved and refuted by asymptotic expansions."""

from lemmacheck.theories.asymptotics.growth import Growth, decide_growth, is_asymptotic

__all__ = ["Growth", "decide_growth", "is_asymptotic"]
