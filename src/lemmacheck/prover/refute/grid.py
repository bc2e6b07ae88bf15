"""Points that the caller names: a witness to try, or a finite grid of cases to certify one by one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, product

from lemmacheck.evaluate.evaluate import Concrete
from lemmacheck.evaluate.point import arbitrary_functions
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.plain import to_text
from lemmacheck.formula.tree import Expr, Smooth, Var, free_variables
from lemmacheck.prover.proof import Proof
from lemmacheck.prover.refute import wording
from lemmacheck.prover.refute.domain import Point
from lemmacheck.prover.refute.exact import closed, written
from lemmacheck.prover.refute.probe import Probe, Reading, Status
from lemmacheck.prover.refute.proving import Prover, instantiate
from lemmacheck.prover.refute.search import PointSearch
from lemmacheck.prover.refute.smoothness import smooth_enough
from lemmacheck.prover.result import Verdict

Witness = tuple[Point, Proof | None]  # with the proof that it is one, where balls could not tell
_ALLOWANCE = 3_000_000


@dataclass(frozen=True)
class Outcome:
    """`verdict` is `certified` only if every case that meets the hypotheses was shown true."""

    verdict: Verdict
    reason: str = ""
    method: str = ""
    facts: tuple[str, ...] = ()
    witness: Witness | None = None
    undefined: tuple[Point, Reading] | None = None


def _point(claim: Claim, values: Mapping[str, Expr]) -> Point | None:
    """The values that the claim has a use for, or None if a function is not known to be smooth enough."""
    arbitrary = arbitrary_functions(claim.conclusion, *claim.given)
    point: Point = {}
    for name in [name for name in arbitrary if name in values]:
        point[name] = chosen = Concrete((*free_variables(values[name]), "t")[0], values[name])
        if len(free_variables(chosen.body)) > 1 or not smooth_enough(claim, name, chosen):
            return None
    point |= {name: value for name, value in values.items() if name in claim.variables}
    return point


def _restricted(claim: Claim, point: Point) -> Claim:
    """The claim about the variables that the point leaves over."""
    parts = list(claim.hypotheses)
    given = tuple(instantiate(p, point) for p in parts if not (isinstance(p, Smooth) and p.name in point))
    return Claim(instantiate(claim.conclusion, point), given, claim.functions)


def _complete(claim: Claim, point: Point) -> bool:
    return all(
        name in point for name in (*claim.variables, *arbitrary_functions(claim.conclusion, *claim.given))
    )


def witness_at(claim: Claim, values: Mapping[str, Expr], prover: Prover, effort: float) -> Witness | None:
    """A witness with these values; any variable that they leave out is searched for."""
    point = _point(claim, values)
    if point is None or any(free_variables(v) for v in closed(claim, point).values() if isinstance(v, Expr)):
        return None
    point = closed(claim, point)
    if not _complete(claim, point):
        search = PointSearch(_restricted(claim, point), 0, prover.deadline)
        search.run(100_000 * effort)
        return None if search.witness is None else ({**point, **search.witness}, None)
    reading = Probe(claim, prover.deadline).read(
        point, _ALLOWANCE * max(effort, 0.2), _ALLOWANCE * effort / 6
    )
    if reading.refutes:
        return point, None
    if reading.status in (Status.BROKEN, Status.TIED, Status.UNKNOWN):
        proof = prover.breaks(claim, point, effort / 4)
        if proof and (reading.inside or prover.meets(claim, point, effort / 4)):
            return point, proof
    return None


def _cases(claim: Claim, cases: Mapping[str, Sequence[Expr]]) -> Iterator[Point | None]:
    for values in product(*cases.values()):
        point = _point(claim, dict(zip(cases, values, strict=True)))
        yield None if point is None else closed(claim, point)


def certify(
    claim: Claim, cases: Mapping[str, Sequence[Expr]], prover: Prover, effort: float, seed: int
) -> Outcome:
    probe, shown, proofs = Probe(claim, prover.deadline), 0, []
    stuck: Point | None = None  # after one case that cannot be shown, the others can only refute
    for point in _cases(claim, cases):
        if point is None:
            return Outcome(Verdict.ERROR, "a function among the cases is not known to be smooth enough")
        if _complete(claim, point):
            reading = probe.read(point, _ALLOWANCE * max(effort, 0.2), 5000)
            if reading.status in (Status.UNKNOWN, Status.TIED):
                reading = probe.read(point, _ALLOWANCE * max(effort, 0.2), _ALLOWANCE * effort / 6)
            if reading.refutes:
                return Outcome(Verdict.REFUTED, witness=(point, None))
            if reading.inside and reading.status is Status.UNDEFINED:
                return Outcome(Verdict.UNDECIDED, undefined=(point, reading))
            if reading.status is Status.OUTSIDE or (reading.inside and reading.status is Status.HOLDS):
                shown += reading.inside
                continue
            inside = reading.inside or prover.meets(claim, point, effort / 10)
            rest = (
                Claim(instantiate(claim.conclusion, point), (), claim.functions)
                if inside
                else _restricted(claim, point)
            )
        else:
            rest = _restricted(claim, point)
            fixed = tuple(p for p in rest.given if not free_variables(p) and not arbitrary_functions(p))
            if (
                Probe(Claim(Smooth("", 0), fixed, claim.functions)).read({}, 1e5, 1e4).status
                is Status.OUTSIDE
            ):
                continue
            search = PointSearch(rest, seed, prover.deadline)
            search.run(5000)
            if search.witness is not None:
                return Outcome(Verdict.REFUTED, witness=({**point, **search.witness}, None))
            if search.undefined is not None:
                return Outcome(
                    Verdict.UNDECIDED, undefined=({**point, **search.undefined[0]}, search.undefined[1])
                )
            inside = search.inside is not None
        proof = None if stuck is not None else prover.prove(rest, effort / 2)
        if proof is not None:
            shown += inside
            proofs.append(proof)
        elif stuck is None:
            if witness := witness_at(claim, _formulas(point), prover, effort):
                return Outcome(Verdict.REFUTED, witness=witness)
            stuck = point
    if stuck is not None:
        return Outcome(
            Verdict.UNDECIDED, f"no proof was found, nor for the case{wording.place(written(stuck))}"
        )
    if not shown:
        return Outcome(Verdict.ERROR, "none of the cases was shown to meet the hypotheses")
    methods = dict.fromkeys(method for proof in proofs for method in proof.methods.split(", "))
    how = ", ".join(["exact and ball arithmetic"] * (len(proofs) < shown) + list(methods))
    facts = tuple(dict.fromkeys(fact for proof in proofs for fact in proof.facts))
    reason = f"true in all {wording.counted(shown, 'case')} that meet the hypotheses, of {_described(cases)}"
    return Outcome(Verdict.CERTIFIED, reason, f"{how} on {wording.counted(shown, 'case')}", facts)


def _formulas(point: Point) -> dict[str, Expr]:
    return {k: v.body if isinstance(v, Concrete) else instantiate(Var(k), point) for k, v in point.items()}


def _described(cases: Mapping[str, Sequence[Expr]]) -> str:
    def listed(values: Sequence[Expr]) -> str:
        texts = [to_text(value) for value in values]
        consecutive = all(t.lstrip("-").isdigit() for t in texts) and all(
            int(b) - int(a) == 1 for a, b in pairwise(texts)
        )
        if consecutive and len(texts) > 3:
            return f"{texts[0]}..{texts[-1]}"
        return (
            "{"
            + ", ".join(texts if len(texts) <= 12 else [*texts[:4], f"... ({len(texts)} values)", texts[-1]])
            + "}"
        )

    return ", ".join(f"{name} in {listed(values)}" for name, values in cases.items())
