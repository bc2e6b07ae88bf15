"""`lemmacheck prove`: one formula, and a proof, a counterexample, or an honest "neither"."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from textwrap import indent
from typing import Annotated

import typer

from lemmacheck.cli.output import CertificatesFlag, JsonFlag, print_json
from lemmacheck.errors import InputError
from lemmacheck.prover.result import Decision, Verdict

_EXIT = {Verdict.PROVED: 0, Verdict.REFUTED: 1}
_NEITHER = 3
_MAX_STEPS = 60


def command(
    claim: Annotated[str, typer.Argument(help="The formula: plain text, SymPy syntax or LaTeX.")],
    given: Annotated[
        list[str] | None, typer.Option("--given", metavar="HYPOTHESIS", help="A hypothesis; may be repeated.")
    ] = None,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="Give up after this long.")] = 10,
    table: Annotated[
        bool,
        typer.Option("--table/--no-table", help="Whether a proof may cite facts about special functions."),
    ] = True,
    as_json: JsonFlag = False,
    certificates: CertificatesFlag = False,
) -> None:
    """Prove or refute one formula. Exits with 0 if it is proved, 1 if refuted, 3 if neither."""
    if claim.startswith("--") and claim[2:].replace("-", "").isalpha():
        raise InputError(f"no such option: {claim}")
    from lemmacheck.runner.prove import prove

    decision = prove(claim, given or (), timeout, table=table)
    if as_json or certificates:
        print_json(asdict(decision if certificates else replace(decision, certificate=None)))
    else:
        print("\n".join(_lines(decision)))
    raise typer.Exit(_EXIT.get(decision.verdict, _NEITHER))


def _lines(decision: Decision) -> Iterator[str]:
    yield f"Read as: {decision.read_as}"
    if decision.sorts:
        yield f"Where:   {'; '.join(decision.sorts)}"
    yield decision.verdict.upper() + (f": {decision.reason}" if decision.reason else "")
    if decision.witness:
        values = [f"{name} = {value}" for name, value in decision.witness.items()]
        yield "  at     " + ("\n         " if decision.typeset else ", ").join(values)
    if decision.sides:
        yield f"  fails  {decision.sides.relation}"
        if decision.sides.right:
            yield f"  left   {decision.sides.left}"
            yield f"  right  {decision.sides.right}"
    for step in decision.steps[:_MAX_STEPS]:
        yield f"{'  ' * (step.depth + 1)}[{step.method}] {step.text}"
    if len(decision.steps) > _MAX_STEPS:
        yield f"  ... and {len(decision.steps) - _MAX_STEPS} more steps, which --json lists"
    if decision.kernel:
        yield f"Kernel: {decision.kernel}"
    if decision.facts:
        yield "Cited from the table of special functions:"
        yield from (f"  {fact}" for fact in decision.facts)
    if decision.inequalities:
        yield f"Standard inequalities: {'; '.join(decision.inequalities)}"
    yield from (f"Convention: {convention}" for convention in decision.conventions)
    yield from (f"Note: {note}" for note in decision.notes)
    yield from (f"Repair (proved): {repair}" for repair in decision.repairs)
    if decision.script:
        yield "To see it without lemmacheck:"
        yield indent(decision.script.rstrip(), "    ")
