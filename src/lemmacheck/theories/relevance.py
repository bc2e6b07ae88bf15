"""Which of the facts in scope a step of a review is tried with. To leave a fact out is always sound."""

from collections.abc import Iterator, Sequence

from lemmacheck.formula import tree as t
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.sorts import Sorts, Symbol, infer
from lemmacheck.theories.terms.letters import index_names

OWN_SORTS = "where an earlier use of a letter does not fit the step, the letter is as the step uses it"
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


def misfits(claim: Claim, sorts: Sorts) -> set[int]:
    """The hypotheses that use a letter so that the conclusion, which makes sense alone, makes none."""
    conclusion = claim.conclusion
    if _fits(conclusion, sorts) or not _fits(conclusion, infer([conclusion])):
        return set()
    kept: list[int] = []

    def keep(places: range) -> None:
        if _fits(conclusion, infer([conclusion, *(claim.given[k] for k in sorted([*kept, *places]))])):
            kept.extend(places)
        elif len(places) > 1:
            keep(places[: len(places) // 2])
            keep(places[len(places) // 2 :])

    keep(range(len(claim.given)))
    return set(range(len(claim.given))) - set(kept)


def _fits(conclusion: t.Prop, sorts: Sorts) -> bool:
    kinds = (sort.kind for node in _numbers(conclusion) if (sort := sorts.known(node)))
    values = (sorts.known(node) for node in t.walk(conclusion) if isinstance(node, t.At))
    return all(kind == "scalar" for kind in kinds) and not any(v and v.kind == "function" for v in values)


def _numbers(conclusion: t.Prop) -> Iterator[t.Expr]:
    """The parts that only a number can be."""
    for part in t.walk(conclusion):
        match part:
            case t.Compare("<" | "<=" | ">" | ">=", left, right):
                yield from (left, right)
            case t.Call("log" | "sqrt" | "exp", (arg,)) | t.Binary("/" | "^", _, arg):
                yield arg
