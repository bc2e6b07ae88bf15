"""Rigorous evaluation of a formula at a point, in exact or ball arithmetic."""
