"""The normal form in which the theories compute. Each module adds one layer to `Algebra`."""
