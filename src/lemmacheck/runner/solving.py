"""Answering a review's questions: from the cache, and otherwise in worker processes.

Questions are small and many, so they travel in batches. A worker hands back the rest of a batch that turns
out to be slow. If a batch dies, or takes a quarter of the time limit, each of its questions is asked again
alone, with the whole limit. So only a question that fails by itself is left open.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack
from functools import cached_property

from pebble import ProcessPool

from lemmacheck.reviewing.decide import answer
from lemmacheck.reviewing.question import Answer, Question
from lemmacheck.reviewing.results import Status
from lemmacheck.runner.cache import Cache, default_folder
from lemmacheck.runner.jobs import Settings
from lemmacheck.runner.limits import core_count, load_prover, stopped
from lemmacheck.runner.pool import worker_pool

BATCH = 16
_BATCH_SECONDS = 0.5  # after which a worker begins no further question of a batch

#: Called with the number of questions that are answered, and the number asked so far.
Progress = Callable[[int, int], None]


class Solver(ExitStack):
    """Inside a `with`, its `solve` serves one review. Workers start when they are first needed."""

    def __init__(self, settings: Settings, progress: Progress | None = None) -> None:
        super().__init__()
        self._settings, self._progress = settings, progress
        self._cache = Cache(default_folder()) if settings.cache else None
        self._workers = settings.workers or core_count()
        self._answers: dict[str, Answer] = {}
        self.unfinished = 0  # questions that a limit or a fault stopped

    def solve(self, questions: Sequence[Question]) -> list[Answer]:
        texts = [repr(question) for question in questions]
        new = {text: q for text, q in zip(texts, questions, strict=True) if text not in self._answers}
        total = len(self._answers) + len(new)
        for text in list(new):
            if self._cache and (found := self._cache.load(self._cache.fingerprints.of_text(text), Answer)):
                self._answers[text] = found
                del new[text]
        for text, outcome in self._ask(new):
            self._answers[text] = self._kept(text, outcome)
            if self._progress:
                self._progress(len(self._answers), total)
        return [self._answers[text] for text in texts]

    def _kept(self, text: str, outcome: Answer | str) -> Answer:
        if isinstance(outcome, str):
            self.unfinished += 1
            return Answer(Status.OPEN, reason=f"It was not decided: {outcome}.")
        if self._cache:
            self._cache.store(self._cache.fingerprints.of_text(text), outcome)
        return outcome

    @cached_property
    def _pool(self) -> ProcessPool:
        load_prover()
        if self._cache:
            self.callback(self._cache.prune)
        return self.enter_context(worker_pool(self._workers, self._settings.megabytes))

    def _ask(self, questions: dict[str, Question]) -> Iterator[tuple[str, Answer | str]]:
        """Each question's answer as it comes, or the reason why there is none."""
        running: dict[Future, list[str]] = {}
        seconds = self._settings.time_limit

        def schedule(batch: list[str]) -> None:
            limit = seconds if len(batch) == 1 else seconds / 4
            running[self._pool.schedule(_work, [[questions[text] for text in batch]], timeout=limit)] = batch

        texts = list(questions)
        size = max(1, min(BATCH, len(texts) // (4 * self._workers)))
        for start in range(0, len(texts), size):
            schedule(texts[start : start + size])
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                batch = running.pop(future)
                if not (error := future.exception()):
                    outcomes = future.result()
                    if rest := batch[len(outcomes) :]:
                        schedule(rest)
                    yield from zip(batch, outcomes, strict=False)
                elif len(batch) == 1:
                    yield batch[0], stopped(error, "", seconds).reason
                else:
                    for text in batch:
                        schedule([text])


def _work(questions: Sequence[Question]) -> list[Answer | str]:
    outcomes: list[Answer | str] = []
    started = time.monotonic()
    for question in questions:
        if outcomes and time.monotonic() > started + _BATCH_SECONDS:
            break
        try:
            outcomes.append(answer(question))
        except MemoryError:
            raise
        except Exception as error:
            outcomes.append(f"lemmacheck failed on it ({type(error).__name__}: {str(error)[:200]})")
    return outcomes
