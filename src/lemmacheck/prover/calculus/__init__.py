"""Proofs about integrals, sums, products and special functions. `hooks` is what the engine calls."""
