"""Steps of a certificate as plain data, in the form that `kernel/certificate.py` reads."""

from typing import Any

from lemmacheck.kernel.certificate import Step
from lemmacheck.kernel.terms.binders import BINDERS, opened, unused
from lemmacheck.kernel.terms.core import OO, Term, is_infinite
from lemmacheck.prover.proof import Use


def written(value: Any) -> Any:
    """An argument of a rule, as plain data."""
    if isinstance(value, list | tuple):
        return [written(item) for item in value]
    if isinstance(value, int):
        return int(value)
    if not isinstance(value, Term):
        return str(value)
    if value.op == "num" or is_infinite(value):
        return {OO: "oo", -OO: "-oo"}.get(value, str(value.value))
    if value.op == "sym":
        return ["integer" if value.integer else "real", value.value]
    if value.op in BINDERS:
        var = unused("t", value.args[0].integer, value)
        return [value.op, var.value, *written(opened(value, var))]
    if value.op == "call":
        return ["call", value.value.name, *written(value.args)]
    if value.op == "apply":
        return ["apply", *value.value[:2], *written(value.args)]
    return [value.op, *written(value.args)]


def step_of(use: Use) -> Step:
    return [use[0].__name__, *written(use[1:])]
