"""Papers, statements, checks and their results."""
