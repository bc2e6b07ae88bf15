"""Exact polynomials, and intervals that Arb rounds outwards. The kernel rests on them."""
