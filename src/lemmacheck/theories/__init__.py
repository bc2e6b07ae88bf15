"""Claims about sequences, vectors, matrices, chance, functions, extrema and limits."""
