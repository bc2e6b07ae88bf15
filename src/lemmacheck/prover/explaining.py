"""The steps that the reader is shown, printed from the lines that the kernel has accepted.

Only below a trusted leaf are they the search's own account.
"""

from typing import Any

from lemmacheck.kernel.replay import Line
from lemmacheck.kernel.rules.facts import FACTS
from lemmacheck.kernel.terms.core import Term
from lemmacheck.kernel.terms.logic import FALSE, TRUE
from lemmacheck.library import table
from lemmacheck.prover.context import ProofSearch
from lemmacheck.prover.proof import Proof

#: For each rule, the name of its method and what is said after the goal. Numbers stand for its arguments.
WORDING: dict[str, tuple[str, tuple[str | int, ...]]] = {
    "": ("signs", (", from the hypotheses and the ranges of its terms",)),
    "conjunction": ("conjunction", ()),
    "disjunct": ("disjunction", (", by one of its parts",)),
    "exclusion": ("case split", (", supposing one of its parts false",)),
    "lemmas": ("lemma", (", after showing ", 0)),
    "citing": ("fact", (", by the fact `", 0, "` at ", 1)),
    "order": ("order", (", from inequalities",)),
    "either": ("case split", (", whether or not ", 0)),
    "sign_cases": ("case split", (", by the sign of ", 0)),
    "fact_cases": ("case split", (", in each case of a hypothesis",)),
    "pieces": ("case split", (", in each case of ", 0)),
    "extremes": ("case split", (", for the values that its absolute value or extreme can have",)),
    "congruence": ("congruence", (", as a function has equal values at equal arguments",)),
    "identity": ("normal form", (": the difference of the sides expands to 0",)),
    "plain_sign": ("normal form", (": expanded or factored, the difference of the sides has a plain sign",)),
    "enclosure": ("ball arithmetic", (", by evaluation to ", 0, " bits")),
    "cancelling": ("factoring", (", dividing by the factors whose signs are known",)),
    "subtracting": ("linear combination", (", as a combination of what follows",)),
    "product_signs": ("factoring", (", by the signs of ", 0, " and of ", 1)),
    "powers": ("radicals", (", comparing the powers ", 1, " of ", 0, " and of the rest")),
    "real_algebra": (
        "sum of squares",
        (": if not, products of hypotheses and squares would sum to 0, one being positive",),
    ),
    "orderings": ("orderings", (": in each order of the variables, it has no negative term in their gaps",)),
    "bounding": ("bounding", (", replacing a part by its bound ", 1)),
    "one_summand": ("bounding", (", as a sum of terms that are not negative is at least each of them",)),
    "root_bounds": ("radicals", (", with each root bounded by a mean",)),
    "logarithms": ("logarithms", (", taking logarithms",)),
    "exponentials": ("logarithms", (", taking exponentials",)),
    "replacing": ("rewriting", (", putting ", 1, " for ", 0)),
    "elimination": ("substitution", (", with ", 0, " = ", 1)),
    "new_variable": ("substitution", (", with ", 0, " = ", 1, ", so that ", 3, " = ", 4)),
    "weakening": ("generalisation", (", from fewer or weaker hypotheses",)),
    "closure": ("integers", (", as it is built from integers",)),
    "enumeration": ("case split", (", for each value of ", 0)),
    "residues": ("case split", (", for ", 0, " modulo ", 1)),
    "rounding": ("case split", (", as ", 0, " is an integer within 1 of its argument")),
    "induction": ("induction", (", by induction on ", 0, " from ", 1, " in steps of ", 2)),
    "simplification": ("simplification", (", resolving what the hypotheses decide",)),
    "rounded": ("evaluation", (", as its argument is within 1 of that",)),
    "subdivision": ("branch and bound", (", by interval arithmetic, piece by piece",)),
    "rising": ("monotonicity", (", by the mean value theorem in ", 0, ", from ", 2)),
    "existence": ("definedness", (": its range is finite, and its body is defined and bounded",)),
    "convergence": ("convergence", (": its body is small enough towards the ends",)),
    "antiderivative": ("antiderivative", (", by the antiderivative ", 4, ", checked by differentiation")),
    "change_of_variable": ("substitution", (", putting ", 4, " for the variable of ", 0)),
    "cutting": ("integration", (", cutting the range at ", 1)),
    "telescoping": ("telescoping", (", by the differences of ", 2, " in ", 1)),
    "peeling": ("summation", (", writing a term of ", 0, " apart, if it has one")),
}


def explained(lines: list[Line], search: ProofSearch) -> Proof:
    rest = [line for line in reversed(lines) if line.question.goal != TRUE]
    proofs = _proofs(rest, 0, None, search)
    if len(proofs) > 1:
        return Proof("conjunction", "each part is defined and holds", tuple(proofs))
    return proofs[0] if proofs else Proof("normal form", "this is immediate once like terms are collected")


def _proofs(rest: list[Line], depth: int, known: tuple[Term, ...] | None, search: ProofSearch) -> list[Proof]:
    """Take from `rest`, which is in reverse order, the lines of this depth, each with those below it.

    Not shown are lines that drop hypotheses, repeat one, or compare constants plainly.
    """
    proofs = []
    while rest and rest[-1].question.depth >= depth:
        line = rest.pop()
        goal, facts = line.question.goal, line.question.facts
        passing = line.rule == "weakening" and known is not None
        parts = _proofs(rest, line.question.depth + 1, known if passing else facts, search)
        if line.rule == "trusted":
            proofs.append(_trusted(line, search))
        elif passing:
            proofs += parts
        elif line.rule or not depth or (goal.free and goal not in facts and FALSE not in facts):
            new = [fact for fact in facts if known is not None and fact not in known]
            proofs.append(_accepted(line, new, parts))
    return proofs


def _accepted(line: Line, new: list[Term], parts: list[Proof]) -> Proof:
    method, wording = WORDING[line.rule]
    arguments, remark = _unscaled(line)
    text: list[object] = ["where ", *_listed(new), ": "] if new else []
    text.append(line.question.goal)
    for piece in wording:
        text += [piece] if isinstance(piece, str) else _listed(arguments[piece])
    text.append(remark)
    names = [line.arguments[0]] if line.rule == "citing" else []
    if line.rule == "real_algebra":
        names = list(dict.fromkeys(name for name, _ in line.arguments[0]))
        text += [f", with the fact `{name}`" for name in names]
    cites = tuple(name for name in names if FACTS[name] in table.FACTS)
    return Proof(method, tuple(text), tuple(parts), cites)


def _unscaled(line: Line) -> tuple[tuple[Any, ...], str]:
    """The kernel's antiderivative or antidifference is of the bodies times their coefficients in the goal."""
    if line.rule not in ("antiderivative", "telescoping"):
        return line.arguments, ""
    *others, function = line.arguments
    if len(others[0]) != 1:
        return line.arguments, "; that is for the bodies taken together, with their coefficients"
    ((scale, _, backwards),) = others[0]
    return (*others, function / (-scale if backwards else scale)), ""


def _listed(argument: object) -> list[object]:
    """A list of terms, with commas. The end of a range is a term and a flag."""
    if not isinstance(argument, list | tuple):
        return [argument]
    pieces: list[object] = [piece for item in argument if isinstance(item, Term) for piece in (", ", item)]
    return pieces[1:]


def _trusted(line: Line, search: ProofSearch) -> Proof:
    goal, ctx = line.question.goal, search.contexts.get(line.question.facts)
    own = ctx and (ctx.values[goal][1] if goal in ctx.values else ctx.shown.get(goal))
    value = (" = ", line.arguments[1]) if line.arguments[1:] else ()
    return Proof("trusted", (goal, *value, f", on the word of `{line.arguments[0]}`"), (own,) if own else ())
