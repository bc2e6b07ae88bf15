"""The prover's own terms: lightly normalised expressions and formulas, and exact algebra on them."""
