"""A second derivation of identities, by SymPy. It shares only the tree with the prover."""
