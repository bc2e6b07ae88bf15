"""A paper with no claim file: its symbols, the scope at each line, its steps and its likely slips."""
