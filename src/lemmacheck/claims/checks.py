"""The kinds of check. In each, a paper's code supplies formulas and values, and never a verdict."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, get_args

from lemmacheck.formula.claim import Claim, Function
from lemmacheck.formula.tree import Expr, Prop
from lemmacheck.prover.result import Verdict

#: Hypotheses as text, each with a name if they are given as a mapping.
Hypotheses = Sequence[str] | Mapping[str, str]
#: How much a defect changes, from the least to the most.
Impact = Literal["typo", "local repair", "changed constant", "changed result"]
IMPACTS: tuple[Impact, ...] = get_args(Impact)


@dataclass(frozen=True)
class Scope:
    """How much of its statement a check tests. Any scope but `STEP` makes the check direct."""

    kind: Literal["whole", "part", "explicit", "step"]
    text: str = ""

    @property
    def direct(self) -> bool:
        return self.kind != "step"


#: The statement's checks of this scope, taken together, assert all that the statement does.
WHOLE = Scope("whole")
#: A link of the proof.
STEP = Scope("step")


def part(what: str) -> Scope:
    """One part of the statement, named by a few words: "orthonormality", "d ≤ 3"."""
    return Scope("part", what)


def explicit(what: str) -> Scope:
    """The explicit bound behind an O, Ω or Θ, named by a few words."""
    return Scope("explicit", what)


@dataclass(frozen=True, kw_only=True)
class Erratum:
    """A known defect. It is an expectation: each run must refute the printed form and check the repair.

    The repair is a new conclusion (`repair`), further hypotheses (`adding`), both, or another check of the
    same statement (`repaired_by`). `condition=True` classes as a side condition a repair that only adds
    hypotheses. `at` is the witness to try first: exact values by name, or for an instance check an object.
    `leans_on` names the `argued` links of the statement that the refutation needs. `impact` is one of
    `IMPACTS`.
    """

    why: str
    at: Any = None
    repair: str | None = None
    adding: Hypotheses = ()
    repaired_by: str | None = None
    condition: bool = False
    effect: str = ""
    leans_on: Sequence[str] = ()
    impact: Impact | None = None


@dataclass(frozen=True)
class Use:
    """A premise, as a claim file names it."""

    id: str
    values: Mapping[str, Any] = field(default_factory=dict)
    when: str = ""


def use(id: str, values: Mapping[str, Any] | None = None, /, *, when: str = "", **named: Any) -> Use:
    """The check `id` ("step" or "lemma-1/claim") as a premise, with formulas put for some of its letters.

    The other letters keep their names. With `when`, the premise is used only in that case.
    """
    return Use(id, {**(values or {}), **named}, when)


@dataclass(frozen=True)
class Control:
    """A wrong variant of a check, which must be caught.

    An experiment's control is another `measure`, held to the same prediction. An instance check's control
    has another `measure`, other objects (`over`), or goes `without` the hypothesis of that name.
    """

    says: str
    measure: Callable[[Any], Any] | None = None
    over: Any = None
    without: str | None = None


@dataclass(frozen=True)
class Run:
    """What an experiment is given: the seed, whether to run the larger sweeps, and a `map` for its trials."""

    seed: int = 0
    full: bool = False
    map: Callable[..., Iterable[Any]] = map


@dataclass(frozen=True, kw_only=True, eq=False)
class Check:
    id: str
    says: str = ""
    scope: Scope = STEP
    label: str = ""  # the paper's own mark, such as "(9)"
    file: Path | None = None  # where the check is declared


@dataclass(frozen=True, kw_only=True, eq=False)
class MachineCheck(Check):
    """A check of `claim`, the form that the paper prints. `repaired` is the form that its erratum gives."""

    claim: Claim
    names: tuple[str, ...] = ()  # of the hypotheses, if they have names
    erratum: Erratum | None = None
    repaired: Claim | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class FormulaCheck(MachineCheck):
    at: Mapping[str, Expr] | None = None
    cases: Mapping[str, tuple[Expr, ...]] | None = None
    effort: float = 1.0
    draft: bool = False
    sympy_fault: str = ""  # why SymPy is wrong to disagree


@dataclass(frozen=True, kw_only=True, eq=False)
class Premise:
    """A `Use` that has been looked up. An induction hypothesis has no `check` and no `claim`."""

    id: str  # "hsu2021/lemma-33/bound"
    statement: str
    check: Check | None
    claim: Claim | None
    values: tuple[tuple[str, Expr], ...]
    when: Prop | None
    functions: tuple[Function, ...]  # those that the values call

    @property
    def name(self) -> str:
        return self.id.partition("/")[2] if self.check else "the induction hypothesis"


@dataclass(frozen=True, kw_only=True, eq=False)
class Derivation(MachineCheck):
    """A formula to be proved from other checks. It has its `premises` once the whole paper is loaded."""

    by: tuple[Use, ...]
    premises: tuple[Premise, ...] = ()
    induction: str = ""
    taking: tuple[tuple[str, Expr], ...] = ()  # the values for the letters of its "for some"
    functions: tuple[Function, ...] = ()  # those that these values call
    effort: float = 1.0


@dataclass(frozen=True, kw_only=True, eq=False)
class InstanceCheck(MachineCheck):
    over: Any
    about: str
    measure: Callable[[Any], Mapping[str, Any]]
    control: Control
    examples: int = 100
    tabulate: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True, eq=False)
class Experiment(MachineCheck):
    measure: Callable[[Run], Any]
    control: Control
    false_alarm: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Prose(Check):
    """A link that no machine checks. With a `claim`, it can be a premise."""

    verdict: Literal[Verdict.ARGUED, Verdict.CITED]
    claim: Claim | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Broken(Check):
    """A check whose declaration holds a mistake. It stands in its place, so that the others still run."""

    reason: str


@dataclass(frozen=True)
class Note:
    """A remark with no machine verdict."""

    text: str
    kind: Literal["note", "typo", "condition", "improvement"] = "note"


@dataclass(frozen=True)
class Todo:
    """A piece of the paper's source that has not been turned into a check."""

    source: str
    where: str = ""  # "paper.tex:31"
    why: str = ""
