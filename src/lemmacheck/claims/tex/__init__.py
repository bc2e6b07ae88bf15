"""Drafting a claim file from a paper's LaTeX source."""
