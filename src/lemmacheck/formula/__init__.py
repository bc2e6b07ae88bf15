"""Formulas: the syntax tree, reading it from text and LaTeX, and printing it."""
