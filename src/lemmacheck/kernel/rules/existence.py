"""That a sum, a finite product or an integral exists."""

from lemmacheck.formula.builtins import builtins_that
from lemmacheck.kernel.rules.rule import C, Goals, check, rule
from lemmacheck.kernel.rules.simplification import in_range
from lemmacheck.kernel.terms.binders import opened
from lemmacheck.kernel.terms.core import Term, is_infinite, is_whole
from lemmacheck.kernel.terms.derivatives import continuous, defined
from lemmacheck.kernel.terms.limits import near
from lemmacheck.kernel.terms.logic import TRUE, all_of, beyond, integer, lt

_KEEP_BOUNDED = ("add", "mul", "apply", *builtins_that(lambda f: f.total))


def _bounded(body: Term, var: Term) -> Term:
    if var not in body.free:
        return TRUE
    if body.op in _KEEP_BOUNDED or (body.op == "pow" and is_whole(body.args[1]) and body.args[1].value > 0):
        return all_of(*[_bounded(arg, var) for arg in body.args])
    if body.op == "cases":
        return all_of(*[all_of(defined(branch), _bounded(branch, var)) for branch in body.args[1:]])
    return continuous(body, var)


@rule()
def existence(goal: Term, ctx: C) -> Goals[C]:
    """A sum exists if its limits are integers and each term is defined.

    An integral exists if its body is defined on the closed interval and is bounded and piecewise continuous
    there: built, by operations that keep those properties, from parts that are continuous on the interval.
    """
    check(goal.op == "proper" and not any(map(is_infinite, goal.args[2:4])), "the range is not finite")
    var = ctx.fresh("k" if goal.args[0].integer else "t", goal.args[0].integer, goal)
    body, lower, upper, condition = opened(goal, var)
    inside = ctx.assuming(in_range(var, lower, upper, ctx))
    if var.integer:
        return [(integer(lower), ctx), (integer(upper), ctx), (condition, inside)]
    return [(all_of(condition, _bounded(body, var)), inside)]


@rule()
def convergence(goal: Term, ctx: C) -> Goals[C]:
    """As before, on each closed part of the open range. Towards its ends the body is small enough.

    It is O(y^p) for a p < -1 at infinity, and O(distance^-p) for a p < 1 at a finite end of an integral.
    """
    check(goal.op == "proper" and goal.value != "product", "the goal is of another form")
    var = ctx.fresh("t", goal.args[0].integer, goal)
    body, lower, upper, condition = opened(goal, var)
    inside = ctx.assuming(beyond(var, lower, 1, var.integer), beyond(var, upper, -1, var.integer))
    goals = [(beyond(upper, lower, 1), ctx), (condition, inside)]
    goals.append((TRUE if var.integer else _bounded(body, var), inside))
    for end, side in ((lower, 1), (upper, -1)):
        if var.integer and not is_infinite(end):
            goals.append((integer(end), ctx))
        elif (power := near(body, var, end, side, ctx)[1]) is not None:
            goals.append((lt(power, -1 if is_infinite(end) else 1), ctx))
    return goals
