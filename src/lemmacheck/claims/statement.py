"""A statement of a paper, and the methods by which a claim file gives it checks."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from lemmacheck.claims.checks import (
    IMPACTS,
    STEP,
    WHOLE,
    Broken,
    Check,
    Control,
    Derivation,
    Erratum,
    Experiment,
    FormulaCheck,
    Hypotheses,
    InstanceCheck,
    Note,
    Prose,
    Run,
    Scope,
    Todo,
    Use,
)
from lemmacheck.claims.context import Context, Definition, exact, letter, texts
from lemmacheck.claims.named import quantities
from lemmacheck.claims.origin import calling_file
from lemmacheck.errors import InputError
from lemmacheck.formula.claim import Claim, called
from lemmacheck.formula.read import parse_expr
from lemmacheck.prover.result import Verdict

MAX_EFFORT = 100
MAX_CASES = 100_000
MAX_PREMISES = 100


def require_id(id: object) -> None:
    if not isinstance(id, str) or not re.fullmatch(r"[^\W_][\w.+-]{0,99}", id):
        raise InputError(f"the id {id!r} must be at most 100 letters, digits and signs - _ . + with no space")


@dataclass(eq=False)
class Statement:
    """A numbered item of a paper. Its direct checks test what it asserts; its steps test its proof."""

    id: str
    name: str  # "Lemma 25"
    title: str
    kind: str
    page: int | None
    says: str
    uses: tuple[str, ...]
    restates: str | None
    context: Context
    file: Path | None
    where: str = ""  # its place in the source, if it has no page: "paper.tex:31"
    checks: list[Check] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    todos: list[Todo] = field(default_factory=list)
    _ids: set[str] = field(default_factory=set)

    @property
    def definitions(self) -> dict[str, Definition]:
        """The named functions that its formulas can use."""
        return {function.name: self.context.definition(function) for function in self.context.functions}

    def define(self, signature: str, body: str | None = None, **options: Any) -> Definition:
        """As `Paper.define`, for this statement alone. Another borrows the result through `functions=`."""
        return self.context.define(signature, body, **options)

    def quantity(self, signature: str, means: str, **options: Any) -> Definition:
        """As `Paper.quantity`, for this statement alone."""
        return self.context.quantity(signature, means, **options)

    def claim(self, id: str, formula: str, *, scope: Scope = WHOLE, **options: Any) -> None:
        """A formula that the statement itself asserts. The options are those of `step`."""
        self.step(id, formula, scope=scope, **options)

    def step(
        self,
        id: str,
        formula: str,
        *,
        given: Hypotheses = (),
        says: str = "",
        label: str = "",
        erratum: Erratum | None = None,
        cases: Mapping[str, Iterable[Any]] | None = None,
        effort: float = 1.0,
        shared: bool = True,
        draft: bool = False,
        scope: Scope = STEP,
        by: Sequence[str | Use] = (),
        induction: str = "",
        some: Sequence[str] | Mapping[str, str] = (),
        such_that: Sequence[str] = (),
        sympy_fault: str = "",
    ) -> None:
        """A formula in the proof, under `given` and (unless `shared=False`) the shared hypotheses.

        If no proof is found, the formula is certified on `cases`: exact values for some variables, in every
        combination. `effort` scales the prover's step budget. A `draft` has unconfirmed hypotheses, so a
        counterexample to it is a question. `sympy_fault` says why SymPy is wrong to disagree.

        With `by`, the formula is derived from those premises. With `induction`, it may be among them itself,
        at a smaller natural number for that letter. It may hold only for `some` values of further letters,
        which meet `such_that`: the values that a mapping gives them, or else those that a premise brings.
        """
        with self._declaring(id, says, scope, label) as common:
            if not 0 < effort <= MAX_EFFORT:
                raise InputError(f"effort must be above 0 and at most {MAX_EFFORT}")
            if draft and erratum:
                raise InputError("a draft cannot have an erratum: confirm its hypotheses, and remove `draft`")
            if by or induction:
                if erratum or cases or draft or sympy_fault:
                    raise InputError("a derivation takes no `erratum`, `cases`, `draft` or `sympy_fault`")
                claim = self.context.read_fact(formula, given, _letters(some), such_that, shared)
                options: dict[str, Any] = {"by": _uses(by), "induction": induction and letter(induction)}
                options |= self._taking(some)
                self.checks.append(Derivation(**common, **options, claim=claim, effort=effort))
                return
            if some or such_that:
                raise InputError("`some` and `such_that` go with `by`, or with an argued or cited fact")
            forms = self._forms(formula, given, erratum, shared)
            _require_no_quantity(forms)
            at = _witness(erratum.at, forms["claim"]) if erratum and erratum.at is not None else None
            grid = _grid(cases, forms["claim"]) if cases else None
            options = {"effort": effort, "draft": draft, "sympy_fault": sympy_fault}
            self.checks.append(FormulaCheck(**common, **forms, **options, at=at, cases=grid))

    def instances(
        self,
        id: str,
        conclusion: str,
        *,
        scope: Scope,
        over: Any,
        about: str,
        measure: Callable[[Any], Mapping[str, Any]],
        control: Control,
        given: Mapping[str, str] | None = None,
        says: str = "",
        label: str = "",
        erratum: Erratum | None = None,
        examples: int = 100,
        tabulate: Mapping[str, str] | None = None,
    ) -> None:
        """A conclusion and named hypotheses about the exact quantities that `measure` finds in an object.

        `over` is a list of objects (which gives `certified`), a hypothesis strategy from which `examples`
        are drawn (`tested`), or a function of no arguments that returns either; `about` says in words what
        they are. A quantity is an `int`, a `Fraction`, a FLINT number or ball, an mpmath interval, or exact
        text such as "5*sqrt(3)". `tabulate` maps quantities to column headings of a table in the report.
        """
        with self._declaring(id, says, scope, label) as common:
            if control.without is not None and control.without not in [*(given or {}), *_named(erratum)]:
                raise InputError(f"the control goes without {control.without!r}, which names no hypothesis")
            if control.measure is None and control.over is None and control.without is None:
                raise InputError("the control changes nothing: give it `measure`, `over` or `without`")
            forms = self._forms(conclusion, given or {}, erratum, shared=False)
            _require_no_quantity(forms)
            self.checks.append(
                InstanceCheck(
                    **common,
                    **forms,
                    over=list(over) if isinstance(over, Iterator) else over,
                    about=about,
                    measure=measure,
                    control=control,
                    examples=examples,
                    tabulate=tabulate or {},
                )
            )

    def experiment(
        self,
        id: str,
        prediction: str,
        *,
        scope: Scope,
        measure: Callable[[Run], Any],
        control: Control,
        false_alarm: str,
        says: str = "",
        label: str = "",
    ) -> None:
        """A prediction about the values of the `Measurement` that `measure` returns.

        The control's measurement must miss the same prediction. `false_alarm` says how often a true
        prediction would be missed, and why.
        """
        with self._declaring(id, says, scope, label) as common:
            if control.measure is None:
                raise InputError("an experiment's control needs its own `measure`")
            claim = self.context.read(prediction, (), shared=False)
            self.checks.append(
                Experiment(**common, claim=claim, measure=measure, control=control, false_alarm=false_alarm)
            )

    def argued(self, id: str, says: str, *, scope: Scope = STEP, label: str = "", **fact: Any) -> None:
        """A link of prose, listed so that the reader sees what is left to trust.

        With a `formula` (and `given`, `shared`) it can be a premise. The formula may hold only for `some`
        values of further letters, which meet `such_that`.
        """
        self._prose(Verdict.ARGUED, id, says, scope, label, **fact)

    def cited(self, id: str, says: str, *, scope: Scope = STEP, label: str = "", **fact: Any) -> None:
        """An outside theorem. The options are those of `argued`."""
        self._prose(Verdict.CITED, id, says, scope, label, **fact)

    def _prose(
        self,
        verdict: Literal[Verdict.ARGUED, Verdict.CITED],
        id: str,
        says: str,
        scope: Scope,
        label: str,
        *,
        formula: str | None = None,
        given: Hypotheses = (),
        some: Sequence[str] = (),
        such_that: Sequence[str] = (),
        shared: bool = True,
    ) -> None:
        with self._declaring(id, says, scope, label) as common:
            if formula is None and (given or some or such_that):
                raise InputError("`given`, `some` and `such_that` go with a `formula`")
            claim = (
                None if formula is None else self.context.read_fact(formula, given, some, such_that, shared)
            )
            self.checks.append(Prose(**common, verdict=verdict, claim=claim))

    def note(self, text: str, kind: Literal["note", "typo", "condition", "improvement"] = "note") -> None:
        """A remark: a typo, a side condition with no finite witness, or a better constant."""
        self.notes.append(Note(text, kind))

    def reject(self, id: str, reason: str, *, scope: Scope = STEP) -> None:
        """Put a mistake in the place of the check `id`."""
        while id in self._ids:
            id += "+"
        self._ids.add(id)
        self.checks.append(Broken(id=id, scope=scope, file=self._file(), reason=reason))

    def _file(self) -> Path | None:
        return self.file if self.file and self.file.suffix != ".py" else calling_file()

    @contextmanager
    def _declaring(self, id: str, says: str, scope: Scope, label: str) -> Iterator[dict[str, Any]]:
        """Yield the fields that all checks have. If the declaration is faulty, the mistake replaces it."""
        before = len(self.checks)
        try:
            yield {"id": id, "says": says, "scope": scope, "label": label, "file": self._file()}
            require_id(id)
            if id in self._ids:
                raise InputError(f"the id {id} is used twice")
            self._ids.add(id)
        except InputError as error:
            del self.checks[before:]
            self.reject(str(id), str(error), scope=scope)

    def _taking(self, some: Sequence[str] | Mapping[str, str]) -> dict[str, Any]:
        """The fields of a `Derivation` that say which values bear out its "for some"."""
        named = some.items() if isinstance(some, Mapping) else ()
        functions = self.context.functions
        values = {letter(name): parse_expr(str(text), functions) for name, text in named}
        return {"taking": tuple(values.items()), "functions": called(values.values(), functions)}

    def _forms(
        self, formula: str, given: Hypotheses, erratum: Erratum | None, shared: bool
    ) -> dict[str, Any]:
        """The fields of a `MachineCheck`: the printed form, and the repaired one."""
        claim = self.context.read(formula, given, shared=shared)
        names = (*given, *_named(erratum)) if isinstance(given, Mapping) and not shared else ()
        repaired = None
        if erratum:
            if erratum.impact not in (None, *IMPACTS):
                raise InputError(f"an erratum's `impact` is one of: {', '.join(IMPACTS)}")
            rewritten = bool(erratum.repair or erratum.adding)
            if rewritten == bool(erratum.repaired_by):
                raise InputError("an erratum needs a repair: `repair` or `adding`, or else `repaired_by`")
            if erratum.condition and (erratum.repair or not erratum.adding):
                raise InputError("a condition only adds hypotheses: give `adding`, and no `repair`")
            if rewritten:
                hypotheses = [*texts(given), *texts(erratum.adding)]
                repaired = self.context.read(erratum.repair or formula, hypotheses, shared=shared)
        return {"claim": claim, "names": names, "erratum": erratum, "repaired": repaired}


def _letters(some: Sequence[str] | Mapping[str, str]) -> list[str]:
    return [some] if isinstance(some, str) else list(some)


def _uses(by: Sequence[str | Use]) -> tuple[Use, ...]:
    listed = [by] if isinstance(by, str | Use) else list(by)
    if not 0 < len(listed) <= MAX_PREMISES or not all(isinstance(entry, str | Use) for entry in listed):
        raise InputError(f"`by` lists from 1 to {MAX_PREMISES} premises, each an id or a `use`")
    return tuple(Use(entry) if isinstance(entry, str) else entry for entry in listed)


def _require_no_quantity(forms: Mapping[str, Any]) -> None:
    for claim in filter(None, (forms["claim"], forms["repaired"])):
        for name in quantities(claim.functions):
            raise InputError(
                f"{name} is defined only in words, so a formula about it needs premises: give `by`"
            )


def _named(erratum: Erratum | None) -> dict[str, str]:
    return dict(erratum.adding) if erratum and isinstance(erratum.adding, Mapping) else {}


def _require_variables(names: Iterable[str], claim: Claim, key: str) -> None:
    for name in names:
        if name not in claim.variables:
            known = ", ".join(claim.variables) or "none"
            raise InputError(
                f"`{key}` names {name}, which is not a variable of the formula (it has: {known})"
            )


def _witness(at: Any, claim: Claim) -> dict[str, Any]:
    if not isinstance(at, Mapping):
        raise InputError("`at` must give each variable's value by name")
    _require_variables(at, claim, "at")
    return {name: exact(value) for name, value in at.items()}


def _grid(cases: Mapping[str, Iterable[Any]], claim: Claim) -> dict[str, tuple[Any, ...]]:
    _require_variables(cases, claim, "cases")
    grid, size = {}, 1
    for name, values in cases.items():
        listed: Sequence[Any] = values if isinstance(values, range) else list(values)
        size *= len(listed)
        if not 0 < size <= MAX_CASES:
            raise InputError(f"`cases` must give between 1 and {MAX_CASES:,} combinations")
        grid[name] = tuple(map(exact, listed))
    return grid
