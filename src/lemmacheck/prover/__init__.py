"""Deciding formulas: rigorous evaluation, the search for counterexamples, and the proof methods."""
