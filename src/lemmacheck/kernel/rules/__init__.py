"""The rules of inference. Each turns a goal, in a context, into subgoals from which it follows."""
