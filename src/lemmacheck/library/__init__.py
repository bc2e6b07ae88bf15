"""The facts that a proof may use without proving them, as data. See docs/library.md."""
