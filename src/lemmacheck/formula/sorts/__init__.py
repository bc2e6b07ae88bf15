"""What kind of object each letter of a claim stands for. `docs/theories.md` gives the rules."""

from lemmacheck.formula.sorts.inference import infer
from lemmacheck.formula.sorts.sort import Clash, Kind, Sort, Symbol, symbol
from lemmacheck.formula.sorts.table import Sorts

__all__ = ["Clash", "Kind", "Sort", "Sorts", "Symbol", "infer", "symbol"]
