"""A relation that is to be proved."""

from typing import NamedTuple

from lemmacheck.theories.proving.fact import Fact, Relation
from lemmacheck.theories.terms.data import Poly


class Goal(NamedTuple):
    """`poly` against 0, wherever the `local` facts hold. `depth` more reductions may be nested."""

    poly: Poly
    relation: Relation
    depth: int
    local: tuple[Fact, ...] = ()

    def simpler(self, poly: Poly, relation: Relation | None = None, *more: Fact) -> "Goal":
        return Goal(poly, relation or self.relation, self.depth - 1, (*self.local, *more))
