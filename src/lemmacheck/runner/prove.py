"""Deciding one formula in a child process, so that the time limit holds whatever the formula."""

import os
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from importlib import import_module
from multiprocessing import current_process
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from pebble import ProcessExpired

from lemmacheck.errors import InputError
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.plain import claim_text
from lemmacheck.formula.read import parse_claim
from lemmacheck.prover.decide import is_about_numbers
from lemmacheck.prover.result import Decision, Verdict
from lemmacheck.runner.limits import DEFAULT_MEGABYTES, confine, load_prover, process_context, stopped

MAX_SECONDS = 86_400
_GRACE = 0.25  # seconds for the prover to hand in its answer after its deadline


def prove(claim: Any, given: Sequence[Any] = (), timeout: float = 10, *, table: bool = True) -> Decision:
    """Prove or refute `claim` for all values of its letters that meet the hypotheses `given`.

    Each is text, or a SymPy relation, whose symbols' assumptions then join the hypotheses.

    The result has `verdict`, `read_as` and `witness`, and the proof's `steps`. With `table=False`, no fact
    about special functions is cited. A formula that cannot be read raises `InputError`.
    """
    started = time.monotonic()
    if not isinstance(timeout, int | float) or not 0 < timeout <= MAX_SECONDS:
        raise InputError(f"the timeout must be above 0 and at most {MAX_SECONDS} seconds, not {timeout!r}")
    hypotheses = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not all(isinstance(text, str) for text in [claim, *hypotheses]):
        from lemmacheck.crosscheck.relations import as_texts

        claim, hypotheses = as_texts(claim, hypotheses)
    parsed = parse_claim(claim, hypotheses)
    load_prover(theories=not is_about_numbers(parsed))
    context = process_context()
    reader, writer = context.Pipe(duplex=False)
    deadline = started + timeout
    arguments = (writer, os.getpid(), parsed, deadline, table)
    child = context.Process(target=_work, args=arguments, daemon=True)  # type: ignore[attr-defined]
    _start(child)
    writer.close()
    best, final, crashed = None, False, False
    try:
        while not final and reader.poll(max(0, deadline + _GRACE - time.monotonic())):
            best, final = reader.recv()
    except (EOFError, OSError):
        crashed = True
        child.join(_GRACE)
    finally:
        child.kill()
        child.join()
        reader.close()
    if best and final:
        return best
    if best and best.verdict is not Verdict.UNDECIDED:
        return replace(best, interrupted=True)
    cause = ProcessExpired("", child.exitcode) if crashed else TimeoutError()
    return stopped(cause, claim_text(parsed), timeout)


def _start(child: BaseProcess) -> None:
    """A pool's worker may have no children, lest they outlive it. Ours cannot, so that rule is lifted."""
    parent = current_process()
    daemon, parent.daemon = parent.daemon, False
    try:
        child.start()
    finally:
        parent.daemon = daemon


def _work(pipe: Connection, parent: int, claim: Claim, deadline: float, table: bool) -> None:
    """Send each better decision as it is reached, so that a kill at the deadline loses nothing."""
    confine(parent, DEFAULT_MEGABYTES)
    package = "prover" if is_about_numbers(claim) else "theories"  # the theories are slow to import
    decide = import_module(f"lemmacheck.{package}.decide").decide

    try:
        decision = decide(
            claim, deadline=deadline, table=table, repairs=True, report=lambda best: pipe.send((best, False))
        )
    except Exception as error:
        decision = stopped(error, claim_text(claim), 0)
    pipe.send((decision, True))
