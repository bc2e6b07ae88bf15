"""From a LaTeX source to its outline: words, formulas, statements and proofs, each with its place."""
