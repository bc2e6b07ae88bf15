"""Proof by z3: the hypotheses, the negated goal and true lemmas have no common solution.

`encoding` makes every counterexample a solution, so `unsat` is a proof; any other answer says nothing. Each
call has a limit on z3's steps.
"""

from collections.abc import Iterable

from lemmacheck.formula.builtins import builtins_that
from lemmacheck.kernel.rules import logic
from lemmacheck.kernel.rules.simplification import SPECIAL
from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.core import Term, subterms, symbol
from lemmacheck.kernel.terms.logic import FALSE, negate, plainly_integer
from lemmacheck.prover.context import Context
from lemmacheck.prover.methods import lemmas, solver
from lemmacheck.prover.methods.encoding import Encoding
from lemmacheck.prover.proof import Proof

SOLVED = "solved by z3"  # in the place of a rule, before the problem, until a certificate is found
_CALL = 350  # the steps that starting z3 costs
_BRIEF = 1600  # for problems that z3 solves quickly or not at all
_UNITS = 4  # z3's units of work in one step
_TRANSCENDENTAL = builtins_that(lambda f: f.slope)


def is_transcendental(node: Term) -> bool:
    return node.op in _TRANSCENDENTAL or (node.op == "pow" and node.args[1].op != "num")


def _check(text: str, nlsat: bool, steps: int, ctx: Context) -> str:
    """z3's answer. A crash or a timeout is "unknown" at the cost of all the steps, and is recorded."""
    budget = ctx.budget
    budget.spend(_CALL + len(text) // 40)
    steps = max(1, min(steps, budget.left))
    seconds = 2 + steps // 20_000
    answer = solver.ask(solver.Question(text, nlsat, steps * _UNITS, seconds, budget.deadline))
    if answer.outcome in ("crashed", "timed out"):
        budget.mishap(f"z3 {answer.outcome} on one subgoal, which was left to the other methods")
    if answer.outcome == "timed out":
        budget.spend(50_000)
    budget.spent += min(steps, answer.units // _UNITS)
    if answer.outcome in ("sat", "unsat"):
        return answer.outcome
    budget.spend()  # if it was the budget that stopped z3, the caller must not conclude that z3 failed
    return "unknown"


def _refutes(encoding: Encoding, steps: int, ctx: Context) -> bool:
    answer = _check(encoding.text(False), True, steps, ctx) if encoding.nonlinear else "unknown"
    integers = any(map(plainly_integer, encoding.atoms))
    if answer == "unknown" or (answer == "sat" and integers):
        answer = _check(encoding.text(True), False, min(steps, 6000), ctx)
    return answer == "unsat"


def _problem(goal: Term, ctx: Context) -> Encoding:
    encoding = Encoding(ctx)
    for formula in (negate(goal), *(ctx.about(goal) if goal.free and ctx.points else ctx).facts):
        encoding.add(formula)
    return encoding


def brief_problem(goal: Term, ctx: Context) -> Encoding:
    """With the lemmas of monotonicity only."""
    encoding = _problem(goal, ctx)
    _with(encoding, lemmas.orders(list(encoding.nodes), ctx))
    return encoding


def with_bounds(goal: Term, ctx: Context) -> Encoding:
    """With the library's bounds on the functions of the goal, and none of the hypotheses."""
    encoding = Encoding(ctx)
    encoding.add(negate(goal))
    _with(encoding, lemmas.bounds(list(encoding.nodes), ctx))
    encoding.text(False)  # which records the ranges of its atoms
    return encoding


def entails(goal: Term, ctx: Context) -> bool:
    return _refutes(brief_problem(goal, ctx), 1000, ctx)


def _proof(goal: Term, how: str, encoding: Encoding, parts: tuple[Proof, ...] = ()) -> Proof:
    functions = (node for node in encoding.nodes if is_transcendental(node) and node.free)
    names = ", ".join(dict.fromkeys("powers" if node.op == "pow" else node.op for node in functions))
    claim = goal if goal != FALSE else "this case is empty"
    words = (claim, ", by real algebra", f" and {how} {names}" if how and names else "")
    return Proof("z3", words, parts).by(SOLVED, encoding)


def _with(encoding: Encoding, *found: Iterable[lemmas.Lemma]) -> bool:
    """Add lemmas, and say whether there were any."""
    added = [lemma for group in found for lemma in group]
    for lemma in added:
        encoding.add_lemma(lemma)
    return bool(added)


def _tied(ctx: Context) -> frozenset[Term]:
    """The symbols that a fact relates to other symbols."""
    return frozenset().union(*[fact.free for fact in ctx.facts if len(fact.free) > 1])


def by_z3(goal: Term, ctx: Context) -> Proof | None:
    """Functions are at first unknown numbers, and then monotone functions."""
    encoding = _problem(goal, ctx)
    nodes = list(encoding.nodes)
    functions = [node for node in subterms(goal) if is_transcendental(node) and node.free]
    masked = subs(goal, {node: symbol(f"%f{i}") for i, node in enumerate(functions)})
    tied = len(functions) > 3 or any((masked.free | _tied(ctx)) & node.free for node in functions)
    steps = _BRIEF if tied else 25_000
    if not tied and _refutes(encoding, steps, ctx):
        return _proof(goal, "", encoding)
    if (_with(encoding, lemmas.orders(nodes, ctx)) or tied) and _refutes(encoding, min(steps, 5000), ctx):
        return _proof(goal, "the monotonicity of", encoding)
    special = [node for node in dict.fromkeys([*nodes, *encoding.atoms]) if node.op in SPECIAL]
    facts = ctx.search.tools.lemmas(special, ctx)
    for lemma, _ in facts:
        encoding.add_lemma(lemmas.Lemma(lemma), sure=False)
    if facts and _refutes(encoding, 5000, ctx):
        return _proof(goal, "the monotonicity of", encoding, tuple(proof for _, proof in facts))
    return None


def by_tangents(goal: Term, ctx: Context) -> Proof | None:
    """With `lemmas.bounds` too. They hold wherever the terms are defined, so no counterexample is lost."""
    encoding = _problem(goal, ctx)
    nodes = list(encoding.nodes)
    if _with(encoding, lemmas.bounds(nodes, ctx)):
        _with(encoding, lemmas.orders(nodes, ctx))
        if _refutes(encoding, _BRIEF, ctx):
            return _proof(goal, "the monotonicity and tangent lines of", encoding)
    return None


def empty_case(goal: Term, ctx: Context) -> Proof | None:
    """Anything holds in a context that has no point."""
    proof = by_z3(FALSE, ctx) or by_tangents(FALSE, ctx)
    if proof is None or goal == FALSE:
        return proof
    ctx.hint(FALSE, *proof.rule)
    return proof.by(logic.lemmas, [FALSE])
