"""The mathematics of approximation. Everything here is serial; work that can be shared takes a `map`."""
