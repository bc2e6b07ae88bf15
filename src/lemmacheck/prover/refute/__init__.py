"""The search for a counterexample, and what is made of one: a simple witness, a script, repairs."""
