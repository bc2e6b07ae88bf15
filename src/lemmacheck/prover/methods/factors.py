"""The sign of a term from the signs of its factors.

The factors' product is the term wherever the term is defined. A positive factor may be dropped, and a
negative one turns the relation round. A factor that may vanish is dropped only from a weak inequality.
"""

from functools import reduce

from lemmacheck.kernel.terms import signs
from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.core import ONE, Term, as_power, factors, is_whole, mul, subterms
from lemmacheck.kernel.terms.logic import RELATIONS, TRUE, ge, gt, le, lt, ne, relation
from lemmacheck.kernel.terms.normal import expand, factor_list, open_angles, without_squared_sines
from lemmacheck.prover.context import Context
from lemmacheck.prover.methods.connectives import show_all
from lemmacheck.prover.proof import Proof


def _meets(bits: int, op: str) -> bool:
    return not bits & ~signs.ALLOWED[op]


def plainly_signed(goal: Term, ctx: Context) -> bool:
    """Whether the signs of the expanded term, or of its factors, can be read off and settle the goal."""
    if goal.op not in RELATIONS:
        return False
    (term,) = goal.args
    if _meets(ctx.signs.of(expand(term, ctx)), goal.op):
        return True
    return _meets(reduce(signs.product, map(ctx.signs.of, factor_list(term, ctx))), goal.op)


def by_signs(goal: Term, ctx: Context) -> Proof | None:
    if not plainly_signed(goal, ctx):
        return None
    (term,) = goal.args
    form = expand(term, ctx)
    form = form if _meets(ctx.signs.of(form), goal.op) else mul(*factor_list(term, ctx))
    return Proof("normal form", (goal, ": the difference of the sides is ", form, ", whose sign is plain"))


def core(term: Term, ctx: Context, strict: bool = True) -> Term:
    """The term over its factors that are positive, or if not `strict` non-negative, in the context."""
    kept = []
    for part in factor_list(term, ctx):
        base, exponent = as_power(part)
        sign = ctx.sign(part if not is_whole(exponent) else base)
        if is_whole(exponent) and exponent.value < 0 and sign in (">=", "<=", None):
            sign = sign[0] if sign else "!="
        if is_whole(exponent) and exponent.value % 2 == 0:
            sign = ">" if sign in (">", "<", "!=") else ">="
        if sign in ((">", "<") if strict else (">", "<", ">=", "<=")):
            kept.append(ONE if sign in (">", ">=") else -ONE)
        else:
            kept.append(base if is_whole(exponent) and exponent.value % 2 else part)
    return mul(*kept)


def by_cancelling(goal: Term, ctx: Context) -> Proof | None:
    """Divide by the factors of known sign, if that leaves fewer symbols."""
    if len(goal.free) < 2:
        return None
    simpler = relation(goal.op, core(goal.args[0], ctx, goal.op == ">"))
    if simpler == TRUE:
        product = mul(*factor_list(goal.args[0], ctx))
        return Proof("factoring", (goal, ": the hypotheses fix the sign of each factor of ", product))
    proof = ctx.show(simpler) if len(simpler.free) < len(goal.free) else None
    return proof and Proof("factoring", (goal, " follows from ", simpler), (proof,))


def by_factors(goal: Term, ctx: Context) -> Proof | None:
    """Prove a sign for each factor; or, if one changes sign, take its signs as cases."""
    (term,) = goal.args
    waves = [node for node in subterms(term) if node.op in ("sin", "cos")]
    forms = [term]
    if len(waves) > 1:
        forms.append(without_squared_sines(subs(term, open_angles(waves, ctx)), ctx))
    for form in forms:
        kept = factors(form if form.op == "mul" and form is term else core(form, ctx, goal.op == ">"))
        parts = [part for part in kept if part.op != "num"]
        if len(parts) > 1 and (proofs := _each_factor(goal.op, mul(*kept), parts, ctx)) is not None:
            return Proof("factoring", (goal, " follows from ", relation(goal.op, mul(*kept))), proofs)
    return None


def _each_factor(op: str, product: Term, parts: list[Term], ctx: Context) -> tuple[Proof, ...] | None:
    first = min(parts, key=lambda part: len(part.key))
    rest = mul(*[part for part in factors(product) if part != first])
    for sign in (1, -1):
        if ctx.plausible(relation(op, sign * first)) and ctx.plausible(relation(op, sign * rest)):
            return show_all([(relation(op, sign * first), ctx), (relation(op, sign * rest), ctx)])
    if op == ">":
        cases = [(ne(first), ctx), (gt(rest), ctx.assuming(gt(first))), (lt(rest), ctx.assuming(lt(first)))]
    else:
        cases = [(ge(rest), ctx.assuming(gt(first))), (le(rest), ctx.assuming(lt(first)))]
    return show_all(cases)
