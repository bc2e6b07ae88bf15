"""The signs of a slip. `docs/review.md` lists them, the strongest first."""
