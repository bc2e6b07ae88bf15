"""Polynomial inequalities by sums of squares. All that is found here is checked by the kernel's rules."""
