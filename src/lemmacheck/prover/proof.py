"""A proof: one step that a person can follow, and the proofs of what that step rests on."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from lemmacheck.kernel.terms.core import Term
from lemmacheck.prover.printing import words
from lemmacheck.prover.result import ProofStep

#: A rule of the kernel, and its arguments.
Use = tuple[Any, ...]
#: From a goal and its context to the next rule. It is run only for a certificate, and may give up.
Plan = Callable[[Term, Any], Use]


@dataclass(frozen=True)
class Proof:
    """`text` is a string, or a tuple of strings and terms that is joined only if the proof is shown."""

    method: str
    text: str | tuple[object, ...]
    parts: tuple[Proof, ...] = ()
    cites: tuple[str, ...] = ()  # the entries of the table of special functions that this step uses
    rule: Use = field(default=(), compare=False)
    plan: Plan | None = field(default=None, compare=False)  # with neither, the kernel has to trust this step

    def by(self, *use: Any) -> Proof:
        """The same step, with the kernel's rule for it and that rule's arguments."""
        return replace(self, rule=use, plan=None)

    def planned(self, plan: Plan | None) -> Proof:
        """The same step, which takes the kernel several rules."""
        return replace(self, rule=(), plan=plan)

    def _walk(self, depth: int = 0) -> Iterator[tuple[Proof, int]]:
        yield self, depth
        for part in self.parts:
            yield from part._walk(depth + 1)

    @property
    def steps(self) -> tuple[ProofStep, ...]:
        """Every step, each followed by those that justify it."""
        return tuple(ProofStep(proof.method, words(proof.text), depth) for proof, depth in self._walk())

    @property
    def facts(self) -> tuple[str, ...]:
        """The entries of the table that are cited anywhere in the proof."""
        return tuple(dict.fromkeys(fact for proof, _ in self._walk() for fact in proof.cites))

    @property
    def methods(self) -> str:
        """The methods used, in order of first use: "case split, z3"."""
        return ", ".join(dict.fromkeys(proof.method for proof, _ in self._walk()))
