"""The search for a proof in the theories: facts, their combination, and the steps that split a goal."""
