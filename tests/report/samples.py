"""Results to make reports from. They are written out as data, so that no test here waits for the prover."""

from lemmacheck.claims import outcome
from lemmacheck.claims.checks import STEP, WHOLE, Note, Todo, part
from lemmacheck.claims.exhibits import Figure, Panel, Series, Table
from lemmacheck.claims.results import (
    CheckResult,
    ControlResult,
    ErratumResult,
    Mutant,
    PaperResult,
    Shown,
    ShownClaim,
    ShownDefinition,
    StatementResult,
)
from lemmacheck.formula.latex import to_latex
from lemmacheck.formula.plain import to_text
from lemmacheck.formula.read import parse_prop
from lemmacheck.prover.result import Decision, ProofStep, Sides, Verdict

PROVED = Decision(Verdict.PROVED, "", "normal form", steps=(ProofStep("normal form", "the sides agree"),))


def claim(conclusion, *given):
    first, *rest = (Shown(to_text(p), to_latex(p)) for p in map(parse_prop, (conclusion, *given)))
    return ShownClaim(first, tuple(rest))


def check(id, formula="x^2 >= 0", verdict=Verdict.PROVED, scope=STEP, **fields):
    defaults = {"kind": "formula", "formula": claim(formula, "x >= -3"), "method": "z3"}
    return CheckResult(verdict, formula, id=id, scope=scope, **defaults | fields)


def prose(id, says, verdict=Verdict.ARGUED, scope=STEP):
    return CheckResult(verdict, "", id=id, kind="prose", scope=scope, says=says)


def refuted(id, scope=STEP, repair=PROVED, condition=False, leans_on=(), declared=True, **fields):
    erratum = ErratumResult(
        "The cross term is dropped",
        "The constant doubles",
        condition,
        leans_on,
        claim("2x^2 + 2 >= (x+1)^2"),
        repair,
    )
    defaults = {
        "witness": {"x": "7"},
        "sides": Sides("x^2 + 1 >= (x + 1)^2", "50", "64"),
        "erratum": erratum if declared else None,
    }
    return check(id, "x^2 + 1 >= (x+1)^2", Verdict.REFUTED, scope, **defaults | fields)


def statement(number, *checks, kind="lemma", uses=(), rests_on=(), **fields):
    return StatementResult(
        **{"id": f"demo/lemma-{number}", "name": f"Lemma {number}", "page": number} | fields,
        kind=kind,
        outcome=outcome.outcome(checks),
        evidence=outcome.evidence(checks),
        status=outcome.status(kind, checks),
        coverage=outcome.coverage(checks),
        uses=tuple(f"demo/lemma-{n}" for n in uses),
        rests_on=tuple(f"demo/lemma-{n}" for n in rests_on),
        checks=checks,
    )


def paper(*statements, **fields):
    return PaperResult(**{"id": "demo", "title": "On squares"} | fields, statements=statements)


def figure(text="width"):
    series = Series(text, [1, 2, 4], [1, 3, 9], [0.5, 2, 7], [2, 4, 11])
    return Figure(text, text, [Panel(text, text, [series], text, y_log=True)])


def varied(**fields):
    """A statement of each outcome, and a check of each kind."""
    false = refuted("bound", WHOLE, leans_on=("It suffices to take one variable",), script="print(50 >= 64)")
    experiment = check(
        "growth",
        "1 <= slope <= 2",
        Verdict.TESTED,
        part("growth"),
        kind="experiment",
        reason="61 trials a point, seed 0",
        false_alarm="below 1 in 1000",
        values=(("slope", 1.391),),
        control=ControlResult("a constant target", True, "slope = 0.02"),
        tables=(Table("Widths", ["d", "width"], [[2, 31], [3, 177]]),),
    )
    draft = check(
        "eq-9", "x >= 0", Verdict.UNDECIDED, draft=True, question="fails at x=-1: is x ≥ 0 assumed?"
    )
    shared = refuted("bound", WHOLE, leans_on=false.erratum.leans_on, shared_from="demo/lemma-2")
    return paper(
        statement(
            1, check("whole", "binomial(2n, n) <= 4^n", scope=WHOLE, steps=PROVED.steps), title="Squares"
        ),
        statement(2, false, prose("one", "It suffices to take one variable"), uses=[1]),
        statement(3, check("whole", scope=WHOLE), refuted("eq-4", label="(4)"), uses=[2], rests_on=[2]),
        statement(4, refuted("side", WHOLE, condition=True), notes=(Note("n stands for r", "typo"),)),
        statement(5, experiment, uses=[3], rests_on=[2, 3], notes=(Note("60 can be 56", "improvement"),)),
        statement(6, draft, todos=(Todo(r"\Pr[X] \le 1", "paper.tex:31", "probability"),)),
        statement(7, prose("source", "A classical result", Verdict.CITED, WHOLE)),
        statement(8, shared, restates="demo/lemma-2"),
        **fields,
    )


def chain(length):
    """Each statement uses the one before, and the first has a false step."""
    rest = (
        statement(n, check("whole", f"x^2 + {n} >= {n}", scope=WHOLE), uses=[n - 1], rests_on=[1])
        for n in range(2, length + 1)
    )
    return paper(statement(1, check("whole", scope=WHOLE), refuted("step")), *rest)


def saying(text, **fields):
    """A paper with `text` in every field that a user fills."""
    shown = Shown(text, r"\unknown")
    formula = ShownClaim(shown, (Shown("x > 0", "x > 0", text),))
    words = {"says": text, "label": text, "formula": formula, "about": text, "method": text, "reason": text}
    repair = Decision(Verdict.PROVED, text, text, steps=(ProofStep(text, text),), facts=(text,))
    defect = CheckResult(
        Verdict.REFUTED,
        text,
        id=text,
        kind="instance",
        scope=part(text),
        witness={"instance": text, text: text},
        sides=Sides(text, text, text),
        script=text,
        erratum=ErratumResult(text, text, False, (text,), formula, repair),
        control=ControlResult(text, True, text),
        tables=(Table(text, [text, text], [[text, text]]),),
        figures=(figure(text),),
        **words,
    )
    first = statement(
        1,
        defect,
        name=text,
        title=text,
        says=text,
        page=None,
        where=text,
        definitions=(ShownDefinition(Shown("f", "f"), shown, (shown,)),),
        notes=(Note(text, "typo"),),
        todos=(Todo(text, text, text),),
    )
    second = statement(2, check("whole", scope=WHOLE), id=f"demo/{text}", uses=[1], rests_on=[1])
    mutant = Mutant("demo/lemma-1/whole", text, text, "survived", Verdict.TESTED, True)
    return paper(
        first, second, title=text, authors=text, venue=text, summary=text, mutants=(mutant,), **fields
    )
