"""Stray variables of sums, limits and extrema: a binder that its body doesn't use, and a loose index."""

from collections.abc import Iterator
from dataclasses import replace

from lemmacheck.formula import tree
from lemmacheck.formula.latex import to_latex
from lemmacheck.formula.tree import (
    At,
    Big,
    Chance,
    Compare,
    Index,
    Limit,
    Node,
    Num,
    Opaque,
    Over,
    Prop,
    Var,
    free_variables,
)
from lemmacheck.reviewing import shapes
from lemmacheck.reviewing.sites import Site
from lemmacheck.reviewing.slips.changes import Change, places, put
from lemmacheck.reviewing.slips.quoting import quoted

#: A reason, and a mend if there is one.
Finding = tuple[str, str | None]
_DECORATIONS = ("hat", "bar", "tilde", "star", "prime")


def idle_binders(step: Prop, site: Site) -> Iterator[Finding]:
    """The body has, in place of the bound variable, a letter that was evidently meant to be it."""
    for path, node, above in places(step):
        if not isinstance(node, Big | Over | Limit) or len(shapes.binds(node)) != 1:
            continue
        (name,) = shapes.binds(node)
        inside = set(free_variables(node.body))
        if name in inside or isinstance(node.body, Num) or _depends(inside, name, site):
            continue
        outer = {bound for each in above for bound in shapes.binds(each)}
        meant = _stand_ins(node, name, inside - outer, step, site)
        where = f"Nothing in {quoted(node.body)} depends on {quoted(name)}, over which the {node.op} runs."
        if len(meant) == 1:
            mended = replace(node, body=tree.substitute(node.body, {meant[0]: Var(name)}))
            question = f"Should {quoted(meant[0])} be {quoted(name)} there?"
            yield f"{where} {question}", to_latex(put(step, path, mended))
        elif meant or (isinstance(node, Limit) and _is_a_fixed_value(node.body)):
            yield f"{where} Is {quoted(name)} missing from it?", None


def _is_a_fixed_value(body: Node) -> bool:
    return isinstance(body, At | tree.Call) and not free_variables(*body.args)


def _depends(letters: set[str], name: str, site: Site) -> bool:
    """Whether a definition makes one of the letters depend on the name."""
    return any(
        isinstance(fact.defines, Var | At) and fact.about <= letters and name in fact.names
        for fact in site.scope.facts
    )


def _stand_ins(node: Big | Over | Limit, name: str, letters: set[str], step: Prop, site: Site) -> list[str]:
    if isinstance(node, Limit):
        body = node.body
        arguments = [arg.name for arg in body.args if isinstance(arg, Var)] if isinstance(body, At) else []
        plain = shapes.size(body) == 3 and not shapes.letter(body).endswith(_DECORATIONS)
        return arguments if plain and list(tree.walk(step)).count(body) == 1 else []
    if node.op in ("sum", "product"):
        return sorted(letters & shapes.index_names(node.body) & shapes.bound_names(step))
    if node.op in ("max", "min", "sup", "inf") and not shapes.holds(node.body, Opaque):
        return sorted(letter for letter in letters if letter.removeprefix(name).lstrip("_") in _DECORATIONS)
    return []


def loose_indices(step: Prop, site: Site) -> Iterator[Finding]:
    """An index that a sum binds is used once outside it too, where nothing has given it a value."""
    if not isinstance(step, Compare):
        return
    sums = [node for node in tree.walk(step) if isinstance(node, Big) and node.op == "sum"]
    for path, node, above in places(step):
        if not isinstance(node, Var) or not isinstance(above[-1], Index) or path[-1] == 0:
            continue
        if any(node.name in shapes.binds(outer) for outer in above) or node.name not in site.unranged:
            continue
        if any(isinstance(outer, Chance) for outer in above):
            continue  # it stands for any of several variables with one law
        limits = {each.upper for each in sums if each.var == node.name}
        if len(limits) == 1 and _free_count(step, node.name) == 1 and isinstance(limit := limits.pop(), Var):
            change = Change("index", path[:-1], above[-1], put(above[-1], path[-1:], limit))
            index, term = quoted(node.name), quoted(above[-1])
            reason = f"{index} is the index of a sum here, and {term} stands outside that sum."
            yield f"{reason} {change.question}", change.mend(step)


def limits_for_indices(step: Prop, site: Site) -> Iterator[Finding]:
    """In an equation, one summand has the sum's upper limit as an index, and the others its variable."""
    if not isinstance(step, Compare) or step.op != "=":
        return
    parts = list(tree.walk(step))
    for path, node, above in places(step):
        total = next(
            (outer for outer in reversed(above) if isinstance(outer, Big) and outer.op == "sum"), None
        )
        if total is None or not isinstance(node, Index) or node.lower != (total.upper,):
            continue
        running = replace(node, lower=(Var(total.var),))
        inside = list(tree.walk(total.body))
        if parts.count(node) > 1 or node not in inside or running not in parts or running in inside:
            continue
        if not any(node in tree.walk(fact.prop) for fact in site.scope.facts if not fact.claims):
            change = Change("index", path, node, running)
            reason = f"The sum runs over {quoted(total.var)}, and the other sums have {quoted(running)}."
            yield f"{reason} {change.question}", change.mend(step)


def _free_count(root: Node, name: str) -> int:
    found = (above for _, node, above in places(root) if node == Var(name))
    return sum(not any(name in shapes.binds(outer) for outer in above) for above in found)
