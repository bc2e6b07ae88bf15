"""The results of a run, as plain data. Reports are made from these alone, and the JSON holds them whole."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from lemmacheck.claims.checks import Impact, Note, Scope, Todo
from lemmacheck.claims.exhibits import Figure, Table
from lemmacheck.crosscheck.opinion import Answer, Opinion
from lemmacheck.prover.result import Decision, Verdict


class Outcome(StrEnum):
    FALSE_AS_PRINTED = "false-as-printed"
    OPEN = "open"
    NEEDS_CONDITION = "needs-condition"
    PROOF_REPAIRED = "proof-repaired"
    HOLDS = "holds"
    NOT_CHECKED = "not-checked"


@dataclass(frozen=True)
class Shown:
    """A formula, printed from the tree that was checked."""

    text: str
    latex: str
    name: str = ""  # of a hypothesis that has one


@dataclass(frozen=True)
class ShownClaim:
    conclusion: Shown
    given: tuple[Shown, ...] = ()


@dataclass(frozen=True)
class ShownDefinition:
    """`head` = `body` where `domain` holds. A function with no body is computed by exact code, unless
    `means` defines it in words.
    """

    head: Shown
    body: Shown | None = None
    domain: tuple[Shown, ...] = ()
    means: str = ""


@dataclass(frozen=True)
class Leaf:
    """A premise of a derivation that is not proved: argued, cited, or only certified or tested."""

    id: str  # "hsu2021/definition-5/scaling"
    verdict: Verdict
    says: str
    formula: ShownClaim


@dataclass(frozen=True)
class ControlResult:
    says: str
    caught: bool
    detail: str  # the values at which the control broke the claim, or why it did not


@dataclass(frozen=True)
class Finding:
    """What running one check found. It holds no prose of the claim file, so editing that reruns nothing."""

    decision: Decision
    repair: Decision | None = None
    caught: bool | None = None  # whether the control was caught, if one was run
    control: str = ""
    question: str = ""
    values: tuple[tuple[str, float], ...] = ()
    figures: tuple[Figure, ...] = ()
    tables: tuple[Table, ...] = ()
    opinion: Opinion | None = None  # SymPy's, of an identity

    @property
    def interrupted(self) -> bool:
        return self.decision.interrupted or bool(self.repair and self.repair.interrupted)


@dataclass(frozen=True)
class ErratumResult:
    """A declared erratum, with the verdict on its repair."""

    why: str
    effect: str
    condition: bool  # classed, editorially, as a side condition
    leans_on: tuple[str, ...]  # the words of the unchecked links that the refutation needs
    formula: ShownClaim | None  # as repaired
    repair: Decision | None
    repaired_by: str | None = None  # the check that `formula` and `repair` come from, if it is another
    impact: Impact | None = None


@dataclass(frozen=True, kw_only=True)
class CheckResult(Decision):
    """A check with the verdict on its printed form.

    The `witness` of an instance check holds the object, under "instance", and its quantities. A draft that
    has a counterexample is `undecided`, and has a `question`.
    """

    id: str
    kind: Literal["formula", "derivation", "instance", "experiment", "prose", "mistake"]
    scope: Scope
    says: str = ""
    label: str = ""
    formula: ShownClaim | None = None
    about: str = ""  # what an instance check's objects are
    false_alarm: str = ""
    erratum: ErratumResult | None = None
    control: ControlResult | None = None
    draft: bool = False
    question: str = ""
    values: tuple[tuple[str, float], ...] = ()  # what an experiment measured
    figures: tuple[Figure, ...] = ()
    tables: tuple[Table, ...] = ()
    shared_from: str | None = None  # the statement that owns the check, if this one restates it
    premises: tuple[str, ...] = ()  # of a derivation: the ids of the checks that it names
    leaves: tuple[str, ...] = ()  # the ids of those below it, at all levels, that are left to trust
    sympy: Answer | None = None  # on an identity, as repaired
    sympy_reason: str = ""
    sympy_script: str = ""  # Python that repeats SymPy's derivation
    sympy_fault: str = ""  # the declared fault of SymPy's, if ball arithmetic has shown it to be one

    @property
    def repaired(self) -> bool:
        """Whether the printed form is refuted, and a declared repair passes."""
        repair = self.erratum.repair if self.erratum else None
        return self.verdict is Verdict.REFUTED and repair is not None and repair.verdict.passes

    @property
    def as_repaired(self) -> Verdict:
        if self.verdict is Verdict.REFUTED and self.erratum and self.erratum.repair:
            return self.erratum.repair.verdict
        return self.verdict

    @property
    def as_expected(self) -> bool:
        if self.sympy == "disagrees" and not self.sympy_fault:
            return False
        return self.verdict.passes or self.kind == "prose" or self.repaired


@dataclass(frozen=True, kw_only=True)
class StatementResult:
    id: str  # "hsu2021/lemma-20"; `uses`, `restates` and `rests_on` hold ids of this form
    outcome: Outcome
    evidence: str  # a verdict, "partial", or "none"
    status: str  # as shown: "PASS (tested)", "FAIL (repair proved)", "DEFINITION"
    coverage: str  # what was shown, if not the whole: "orthonormality proved; completeness cited"
    name: str
    title: str = ""
    kind: str = "statement"
    page: int | None = None
    where: str = ""
    says: str = ""
    uses: tuple[str, ...] = ()
    restates: str | None = None
    rests_on: tuple[str, ...] = ()  # the results with a defect that it depends on, directly or not
    definitions: tuple[ShownDefinition, ...] = ()  # of the functions in its formulas
    checks: tuple[CheckResult, ...] = ()
    leaves: tuple[Leaf, ...] = ()  # what its direct derivations leave to trust, through all levels
    impact: Impact | None = None  # the greatest among its errata
    notes: tuple[Note, ...] = ()
    todos: tuple[Todo, ...] = ()


@dataclass(frozen=True)
class Mutant:
    """A wrong variant of a check, and what became of it."""

    check: str  # "hsu2021/lemma-25/identity"
    change: str  # "16 to 17", "without d >= 1", "control: ..."
    formula: str
    fate: Literal["killed", "still_true", "survived"]
    verdict: Verdict
    of_proved: bool  # whether the check that it varies is proved (as repaired)
    shown: ShownClaim | None = None  # of a survivor


@dataclass(frozen=True, kw_only=True)
class PaperResult:
    id: str
    title: str
    authors: str = ""
    venue: str = ""
    summary: str = ""
    maths_in_text: bool = False
    main_results: tuple[str, ...] = ()  # their ids
    main_figure: str = ""  # its name
    complete: bool = True  # false if only some of its statements were selected
    seed: int = 0
    full: bool = False
    statements: tuple[StatementResult, ...] = ()
    todos: tuple[Todo, ...] = ()
    mistakes: tuple[str, ...] = ()  # in the claim files, each with its file, claim and cause
    mutants: tuple[Mutant, ...] | None = None  # None if mutation was not run

    @property
    def todo_count(self) -> int:
        return len(self.todos) + sum(len(statement.todos) for statement in self.statements)

    @property
    def checks(self) -> list[tuple[StatementResult, CheckResult]]:
        """Every check once: a restatement's shared checks count only if their owner was not selected."""
        present = {statement.id for statement in self.statements}
        return [(s, c) for s in self.statements for c in s.checks if c.shared_from not in present]
