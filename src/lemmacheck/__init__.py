"""lemmacheck: check a paper's lemmas, and report what is proved, what is only tested and what is false.

The names in `__all__` are the supported interface. Each is imported when first used, because z3 and SciPy
are slow to load.
"""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

_HOME = {
    "InputError": "errors",
    "review": "runner.review",
    "prove": "runner.prove",
    "lattice_count": "approx.lattice",
    "min_width": "runner.width",
    "Paper": "claims.paper",
    **dict.fromkeys(
        ["Control", "Erratum", "Run", "STEP", "WHOLE", "explicit", "part", "use"], "claims.checks"
    ),
    **dict.fromkeys(["Figure", "Measurement", "Panel", "Series", "Table"], "claims.exhibits"),
}

__all__ = list(_HOME)


def __getattr__(name: str) -> Any:
    if name not in _HOME:
        raise AttributeError(f"module 'lemmacheck' has no attribute {name!r}")
    return getattr(import_module(f"lemmacheck.{_HOME[name]}"), name)
