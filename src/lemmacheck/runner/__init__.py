"""Running checks: worker processes, limits and the cache."""
