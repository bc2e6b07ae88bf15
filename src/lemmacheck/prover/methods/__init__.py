"""The methods of proof. Each takes a goal and a context, and returns a proof or None."""
