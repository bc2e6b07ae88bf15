"""Goals that the signs of their factors settle, or make simpler."""

from lemmacheck.kernel.rules import algebra
from lemmacheck.kernel.rules.algebra import core, plainly_signed
from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.core import Term, factors, mul, subterms
from lemmacheck.kernel.terms.logic import TRUE, relation
from lemmacheck.kernel.terms.normal import expand, factor_list
from lemmacheck.prover.context import Context
from lemmacheck.prover.forms import open_angles, without_squared_sines
from lemmacheck.prover.methods.connectives import show_all
from lemmacheck.prover.plans import by, restated
from lemmacheck.prover.proof import Proof, Use


def by_signs(goal: Term, ctx: Context) -> Proof | None:
    if not plainly_signed(goal, ctx):
        return None
    (term,) = goal.args
    form = expand(term, ctx)
    form = form if ctx.plainly(relation(goal.op, form)) else mul(*factor_list(term, ctx))
    return Proof(
        "normal form", (goal, ": the difference of the sides is ", form, ", whose sign is plain")
    ).by(algebra.plain_sign)


def by_cancelling(goal: Term, ctx: Context) -> Proof | None:
    """Divide by the factors of known sign, if that leaves fewer symbols."""
    if len(goal.free) < 2:
        return None
    simpler = relation(goal.op, core(goal.args[0], ctx, goal.op == ">"))
    if simpler == TRUE:
        product = mul(*factor_list(goal.args[0], ctx))
        return Proof("factoring", (goal, ": the hypotheses fix the sign of each factor of ", product)).by(
            algebra.cancelling, goal.op == ">"
        )
    proof = ctx.show(simpler) if len(simpler.free) < len(goal.free) else None
    return proof and Proof("factoring", (goal, " follows from ", simpler), (proof,)).by(
        algebra.cancelling, goal.op == ">"
    )


def by_factors(goal: Term, ctx: Context) -> Proof | None:
    """Prove a sign for each factor; or, if one changes sign, take its signs as cases."""
    (term,) = goal.args
    waves = [node for node in subterms(term) if node.op in ("sin", "cos")]
    forms = [term]
    if len(waves) > 1:
        forms.append(without_squared_sines(subs(term, open_angles(waves, ctx)), ctx))
    for form in forms:
        product = form if form.op == "mul" and form is term else core(form, ctx, goal.op == ">")
        parts = [part for part in factors(product) if part.op != "num"]
        simpler = relation(goal.op, product)
        if len(parts) > 1 and (found := _each_factor(simpler, parts, ctx)) is not None:
            proof = Proof("factoring", (goal, " follows from ", simpler), found[0])
            if simpler == goal:
                return proof.by(*found[1])
            cancelled = by(algebra.cancelling, goal.op == ">", then=by(*found[1]))
            return proof.planned(restated(relation(goal.op, form), ctx, cancelled))
    return None


def _each_factor(goal: Term, parts: list[Term], ctx: Context) -> tuple[tuple[Proof, ...], Use] | None:
    first = min(parts, key=lambda part: len(part.key))
    rest = mul(*[part for part in factors(goal.args[0]) if part != first])
    signs = (s for s in (1, -1) if all(ctx.plausible(relation(goal.op, s * part)) for part in (first, rest)))
    sign = next(signs, 0)
    proofs = show_all(algebra.product_signs(goal, ctx, first, rest, sign))
    return None if proofs is None else (proofs, (algebra.product_signs, first, rest, sign))
