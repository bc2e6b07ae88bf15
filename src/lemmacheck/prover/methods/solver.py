"""z3 in a process of its own, so that its crash costs one answer and not the verdict.

z3 can corrupt its memory when it is stopped in the midst of work on algebraic numbers. So the process is
replaced whenever z3 was stopped, and no later answer comes from a damaged one. A question on which it crashes
is asked again. z3 does not count all of its work, so there is a last limit on processor time, which does not
depend on the machine's load as the clock does.
"""

import os
import signal
import time
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import Literal

import z3

_TRIES = 3


@dataclass(frozen=True)
class Question:
    text: str  # in SMT-LIB
    nlsat: bool
    units: int  # the limit on z3's own count of its work
    seconds: int  # of the processor
    deadline: float | None


@dataclass(frozen=True)
class Answer:
    outcome: Literal["sat", "unsat", "unknown", "crashed", "timed out"]
    units: int


def ask(question: Question) -> Answer:
    if not hasattr(os, "fork"):
        return _solve(question, z3.Context(), own_clock=True)
    for _ in range(_TRIES):
        answer = _SERVER.ask(question)
        if answer.outcome != "crashed":
            break
    return answer


def _solve(question: Question, context: z3.Context, own_clock: bool = False) -> Answer:
    """Each question has a z3 context of its own, so that the answer does not depend on earlier ones."""
    solver = z3.Tactic("qfnra-nlsat", context).solver() if question.nlsat else z3.SimpleSolver(context)
    solver.set("rlimit", question.units)
    if own_clock:
        solver.set("timeout", 1000 * question.seconds)
    try:
        solver.from_string(question.text)
        result = solver.check()
    except z3.Z3Exception:
        result = z3.unknown
    statistics = solver.statistics()
    used = statistics.get_key_value("rlimit count") if "rlimit count" in statistics.keys() else 0  # noqa: SIM118
    if result != z3.unknown:
        return Answer("unsat" if result == z3.unsat else "sat", used)
    return Answer("timed out" if solver.reason_unknown() == "timeout" else "unknown", used)


def _serve(pipe: Connection, unused: z3.Context) -> None:
    """Answer until the other end is closed. A timer's signal ends the process."""
    silence = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(silence, stream)
    os.closerange(3, pipe.fileno())
    os.closerange(pipe.fileno() + 1, 4096)
    for number in (signal.SIGALRM, signal.SIGPROF, signal.SIGSEGV, signal.SIGABRT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    for asked in count():
        question = pipe.recv()
        signal.setitimer(signal.ITIMER_PROF, question.seconds)
        if question.deadline is not None:
            signal.setitimer(signal.ITIMER_REAL, max(question.deadline - time.monotonic(), 0.01))
        answer = _solve(question, z3.Context() if asked else unused)
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.setitimer(signal.ITIMER_REAL, 0)
        pipe.send(answer)


class _Server:
    def __init__(self) -> None:
        self.pipe: Connection | None = None
        self.pid = 0

    @cached_property
    def _unused(self) -> z3.Context:
        """For each new process's first question. To fill a context's 16 MB takes longer than most answers."""
        return z3.Context()

    def ask(self, question: Question) -> Answer:
        pipe = self.pipe or self._start()
        try:
            pipe.send(question)
            answer: Answer = pipe.recv()
        except (EOFError, OSError):
            timed_out = self._stop() in (-signal.SIGALRM, -signal.SIGPROF)
            return Answer("timed out" if timed_out else "crashed", question.units)
        except BaseException:  # Ctrl-C: the answer that is on its way must not serve for the next question
            self._stop()
            raise
        if answer.outcome == "unknown":
            self._stop()
        return answer

    def _start(self) -> Connection:
        unused = self._unused
        ours, theirs = Pipe()
        self.pid = os.fork()
        if self.pid == 0:
            try:
                _serve(theirs, unused)
            finally:
                os._exit(0)
        theirs.close()
        self.pipe = ours
        return ours

    def _stop(self) -> int:
        """End the process, and return its exit code."""
        self.forget()
        os.kill(self.pid, signal.SIGKILL)
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])

    def forget(self) -> None:
        if self.pipe:
            self.pipe.close()
        self.pipe = None


_SERVER = _Server()
if hasattr(os, "fork"):
    os.register_at_fork(after_in_child=_SERVER.forget)
