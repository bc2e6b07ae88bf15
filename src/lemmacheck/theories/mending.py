"""A small edit that makes a refuted claim true. It is offered only if it is proved, and close to tight."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice

from lemmacheck.formula import tree as t
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.plain import to_text
from lemmacheck.prover.budget import Budget
from lemmacheck.prover.refute import edits
from lemmacheck.prover.refute.repairs import REVERSED, WEAK, stronger
from lemmacheck.theories.establish import establish
from lemmacheck.theories.instances import Hunt
from lemmacheck.theories.instances.statement import index_names
from lemmacheck.theories.instances.witness import Point

_UNKNOWN = t.Var("%c")
_CONSTANTS = tuple(map(Fraction, ("2", "1/2", "1", "3", "4", "1/4")))
_SEARCH, _PROOF, _TIGHTNESS = 3000, 12_000, 12_000  # steps for one candidate


def proved_repair(claim: Claim, witness: Point, budget: Budget, table: bool) -> str | None:
    link = claim.conclusion
    if not isinstance(link, t.Compare):
        return None

    witnesses = [witness]

    def is_refuted(conclusion: t.Prop, steps: int = _SEARCH) -> bool | None:
        """None if no instance could be tried."""
        hunt = Hunt(replace(claim, conclusion=conclusion), hasty=True)
        found = budget.attempt(lambda: hunt.run(budget), most=steps)
        witnesses.extend([found] if found and steps == _SEARCH else [])
        return found is not None if found or hunt.inside else None

    for text, new in _candidates(link):
        if budget.left < _SEARCH or budget.interrupted:
            break
        edited = replace(claim, conclusion=new)
        if (
            any(point.seems_to_break(edited, budget) for point in witnesses[-3:])
            or is_refuted(new) is not False
        ):
            continue
        if not budget.attempt(partial(establish, edited, budget, table=table), most=_PROOF):
            continue
        if new.op in ("=", "!=", WEAK.get(link.op)) or is_refuted(stronger(new), _TIGHTNESS):
            return text
    return None


def _candidates(link: t.Compare) -> Iterator[tuple[str, t.Compare]]:
    for relations in (WEAK, REVERSED):
        if link.op in relations:
            yield f"true with {relations[link.op]} for {link.op}", replace(link, op=relations[link.op])
    small = list(edits.edits(link, index_names(link)))
    others = [
        ("another constant", t.substitute(general, {_UNKNOWN.name: t.number(value)}))
        for value in _CONSTANTS
        for general in islice(edits.constants(link, _UNKNOWN), 5)
    ]
    first = [edit for edit in small if edit[0] in ("a sign flipped", "an exponent changed")]
    for name, new in dict.fromkeys([*others[:10], *first, *others[10:], *small]):
        if new != link:
            yield f"true with {name}: {to_text(new)}", new
