"""Which of the facts in scope a step of a review is tried with. To leave a fact out is always sound."""

from collections.abc import Sequence

from lemmacheck.formula import tree as t
from lemmacheck.formula.sorts import Symbol
from lemmacheck.theories.terms.letters import index_names

_MOST_HYPOTHESES = 50


def nearest(conclusion: t.Prop, props: Sequence[t.Prop]) -> list[int]:
    """Those that are nearest to the conclusion by the letters that they share."""
    marks = [_marks(prop) for prop in props]
    indices = {name for prop in (conclusion, *props) for name in index_names(prop)}
    known, chosen = _marks(conclusion), list[int]()
    for _ in range(3):
        near = [
            k
            for k, own in enumerate(marks)
            if k not in chosen and ((own & known) - indices or own <= indices | known)
        ]
        chosen += sorted(near, key=lambda k: len(marks[k] - known))[: _MOST_HYPOTHESES - len(chosen)]
        known = known.union(*(marks[k] for k in chosen))
    return sorted(chosen)


def _marks(prop: t.Node) -> set[Symbol | str]:
    """What a proposition speaks of. A coordinate speaks of its vector."""
    opaque = {part.template for part in t.walk(prop) if isinstance(part, t.Opaque)}
    return {*t.free_variables(prop), *opaque}
