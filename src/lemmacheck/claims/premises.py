"""The premises of a derivation: finding the checks that it names, and putting values into them.

A premise says "for all values that meet these hypotheses, this conclusion". Its instance is true if the
values are defined, are of the right sort, and meet the hypotheses. Sorts are checked here; the rest is left
to be proved, as the instance's `needs`. Where a premise says "for some x", it holds of a new letter x.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from lemmacheck.claims.checks import Broken, Check, Derivation, FormulaCheck, Premise, Prose, Use
from lemmacheck.claims.context import letter, symbols
from lemmacheck.claims.named import check_kinds, quantities
from lemmacheck.claims.paper import Paper
from lemmacheck.claims.statement import Statement
from lemmacheck.errors import InputError
from lemmacheck.formula import tree as t
from lemmacheck.formula.claim import Claim, Function, called
from lemmacheck.formula.read import parse_expr, parse_prop
from lemmacheck.formula.sorts import Sorts, Symbol, infer
from lemmacheck.theories.terms.letters import Letters, declared_real

MAX_DEPTH = 100


@dataclass(frozen=True)
class Instance:
    """If `needs` follow from what is known and `premise.when`, then `gives` hold under `premise.when`."""

    premise: Premise
    needs: tuple[t.Prop, ...]
    gives: tuple[t.Prop, ...]


def link(paper: Paper) -> None:
    """Give each derivation its premises. One that names them wrongly is replaced by the mistake."""
    linker = _Linker(paper)
    for statement in paper.statements.values():
        statement.checks[:] = [linker.linked(statement, check, ()) for check in statement.checks]


def below(check: Check) -> list[Premise]:
    """The premises at all levels, each check once, and every one after those that it rests on."""
    found: dict[str, Premise] = {}

    def visit(above: Check) -> None:
        for premise in above.premises if isinstance(above, Derivation) else ():
            if premise.check is not None and premise.id not in found:
                visit(premise.check)
                found[premise.id] = premise

    visit(check)
    return list(found.values())


class _Linker:
    def __init__(self, paper: Paper) -> None:
        self._paper = paper
        self._done: dict[Check, Check] = {}

    def linked(self, statement: Statement, check: Check, path: tuple[Check, ...]) -> Check:
        if not isinstance(check, Derivation):
            return check
        if check in path:
            raise InputError(f"{statement.id}/{check.id} would rest on itself")
        if len(path) > MAX_DEPTH:
            raise InputError(f"derivations may be nested at most {MAX_DEPTH} deep")
        if check not in self._done:
            try:
                premises = tuple(self._premise(statement, check, use, (*path, check)) for use in check.by)
                self._done[check] = ready = replace(check, premises=premises)
                instances(ready, ready.claim)
            except InputError as error:
                self._done[check] = Broken(id=check.id, scope=check.scope, file=check.file, reason=str(error))
        return self._done[check]

    def _premise(self, statement: Statement, check: Derivation, use: Use, path: tuple[Check, ...]) -> Premise:
        owner, named = self._find(statement, use.id)
        if named is check and not check.induction:
            raise InputError(f"{check.id} is its own premise: name the letter of the `induction`")
        found = None if named is check else self.linked(owner, named, path)
        functions = statement.context.functions
        try:
            values = {letter(name): parse_expr(str(text), functions) for name, text in use.values.items()}
            when = parse_prop(use.when, functions) if use.when else None
        except InputError as error:
            raise InputError(f"the values for {use.id}: {error}") from None
        return Premise(
            id=f"{self._paper.id}/{owner.id}/{named.id}",
            statement=owner.id,
            check=found,
            claim=None if found is None else _asserted(use.id, found),
            values=tuple(values.items()),
            when=when,
            functions=called([*values.values(), *filter(None, [when])], functions),
        )

    def _find(self, statement: Statement, id: str) -> tuple[Statement, Check]:
        name, _, check_id = id.rpartition("/")
        name = name or statement.id
        if name not in self._paper.statements:
            raise InputError(f"`by` names {id}, but the paper has no statement {name}")
        if name != statement.id and name not in self._paper.ancestors(statement):
            raise InputError(f"`by` names {id}: add {name} to the statement's `uses`")
        for owner in self._paper.originals(self._paper[name]):
            for check in owner.checks:
                if check.id == check_id:
                    return owner, check
        raise InputError(f"`by` names {id}, but {name} has no check {check_id}")


def _asserted(id: str, check: Check) -> Claim:
    """What a premise says: its formula, as repaired."""
    if isinstance(check, Broken):
        raise InputError(f"its premise {id} holds a mistake")
    if isinstance(check, FormulaCheck) and check.erratum and check.erratum.repaired_by:
        raise InputError(f"its premise {id} is false as printed: use {check.erratum.repaired_by}")
    if isinstance(check, FormulaCheck | Derivation):
        return check.repaired or check.claim
    if isinstance(check, Prose) and check.claim:
        return check.claim
    raise InputError(f"its premise {id} must be a formula, or an argued or cited fact that has one")


def instances(check: Derivation, claim: Claim) -> tuple[list[Instance], tuple[Function, ...]]:
    """The premises' instances for a derivation of `claim`, and all the functions that they and it call."""
    functions = _merged(claim, check)
    fixed = {name for quantity in quantities(functions).values() for name in quantity.fixed}
    props = [claim.conclusion, *claim.given]
    found = []
    for premise in check.premises:
        known = fixed.union(*map(symbols, props))
        try:
            found.append(_instance(premise, claim, known, check.induction))
        except InputError as error:
            raise InputError(f"{premise.name}: {error}") from None
        props += [*found[-1].needs, *found[-1].gives, *filter(None, [premise.when])]
    props += goals(check, claim)
    numbers = [p for p in props if not (isinstance(p, t.Member) and p.domain == "R")]
    check_kinds(numbers, functions)
    sorts = infer(props)
    if _sorts_of(claim, sorts) != _sorts_of(claim, infer([claim.conclusion, *claim.given])):
        raise InputError("a letter of the formula has another sort in one of its premises")
    for name, value in check.taking:
        if sorts.is_random(value):
            raise InputError(f"the value for {name} in `some` is random, and must be one for all outcomes")
    for instance in found:
        if instance.premise.when and sorts.is_random(instance.premise.when):
            raise InputError(f"{instance.premise.name}: its case is random, and a premise needs all outcomes")
        _check_sorts(instance.premise, _opened(instance.premise.claim or claim)[0], sorts)
        if _restates(instance, goals(check, claim), claim, functions):
            raise InputError(f"{instance.premise.name} only restates the formula, so nothing is derived")
    return found, functions


def _restates(
    instance: Instance, wanted: tuple[t.Prop, ...], claim: Claim, functions: tuple[Function, ...]
) -> bool:
    """Whether prose gives all that is wanted, and asks nothing of a quantity that is left to derive."""
    open_needs = [need for need in instance.needs if need not in claim.hypotheses]
    substantial = [need for need in open_needs if not isinstance(need, t.Member)]
    gives_all = isinstance(instance.premise.check, Prose) and set(wanted) <= set(instance.gives)
    return gives_all and not quantities(called(substantial, functions))


def goals(check: Derivation, claim: Claim) -> tuple[t.Prop, ...]:
    """What must be proved. Of a formula "for some x", that is its instance at the value taken for x."""
    return t.conjuncts(t.substitute(_opened(claim)[0].conclusion, dict(check.taking)))


def _merged(claim: Claim, check: Derivation) -> tuple[Function, ...]:
    by_name = {function.name: function for function in (*claim.functions, *check.functions)}
    for premise in check.premises:
        for function in (*(premise.claim or claim).functions, *premise.functions):
            if by_name.setdefault(function.name, function) != function:
                raise InputError(f"{function.name} means something else in {premise.name}")
    return tuple(by_name.values())


def _opened(claim: Claim) -> tuple[Claim, tuple[str, ...]]:
    """The claim without a leading "for some", and the letters that this bound."""
    top = claim.conclusion
    if isinstance(top, t.Quantified) and top.op == "some":
        return replace(claim, conclusion=t.And((*top.conditions, top.body))), top.names
    return claim, ()


def _tacit(claim: Claim) -> list[t.Prop]:
    """What custom adds: indices and dimensions are integers, and a sum runs through all coordinates."""
    props = [claim.conclusion, *claim.given]
    indexed = [node for prop in props for node in t.walk(prop) if isinstance(node, t.Index)]
    indices = set(t.free_variables(*(index for node in indexed for index in (*node.lower, *node.upper))))
    found: list[t.Prop] = [t.Member(t.Var(name), "Z") for name in claim.variables if name in indices]
    letters = Letters(props, infer(props))
    for size in map(t.Var, sorted(letters.dimensions)):
        found += [t.Member(size, "Z"), t.Compare(">", size, t.number(0))]
    for key, length in letters.lengths.items():
        found.append(t.Related("in", t.Var(key.name), t.Operator("reals", (length,))))
    return found


def _instance(premise: Premise, claim: Claim, known: set[str], induction: str) -> Instance:
    source, values = premise.claim or claim, dict(premise.values)
    opened, some = _opened(source)
    conclusion = opened.conclusion
    if set(some) & set(source.variables):
        raise InputError('a letter is both free in it and bound by "for some"')
    if premise.when and any(isinstance(node, t.Smooth) for node in t.walk(conclusion)):
        raise InputError("it introduces a function, so it cannot be used in only one case")
    fixed = {name for quantity in quantities(source.functions).values() for name in quantity.fixed}
    for name, value in values.items():
        if name not in opened.variables:
            raise InputError(f"it has no letter {name} (it has: {', '.join(source.variables) or 'none'})")
        if name in fixed and value != t.Var(name):
            raise InputError(f"{name} is fixed for its quantities, and cannot be given a value")
    used = [values.get(name, t.Var(name)) for name in source.variables]
    mentioned = set().union(*map(symbols, [*used, *filter(None, [premise.when])]))
    if unknown := sorted(mentioned - known):
        raise InputError(f"{unknown[0]} is not a letter of the formula: give it a value")
    new = [values.get(name, t.Var(name)) for name in some]
    for value in new:
        if not isinstance(value, t.Var) or value.name in known or new.count(value) > 1:
            raise InputError(f"each of {', '.join(some)} needs a letter that is not yet in use")
    needs: list[t.Prop] = [t.Member(value, "R") for value in used if not isinstance(value, t.Var | t.Num)]
    tacit = [t.substitute(prop, values) for prop in _tacit(source)]
    real = declared_real(claim.conclusion, *claim.given)
    shared = [prop for prop in _tacit(claim) if real.isdisjoint(t.free_variables(prop))]
    needs += [prop for prop in tacit if prop not in shared]
    needs += [t.substitute(hypothesis, values) for hypothesis in source.hypotheses]
    if premise.claim is None:
        needs += _earlier(source, induction, values)
    return Instance(premise, tuple(needs), t.conjuncts(t.substitute(conclusion, values)))


def _earlier(claim: Claim, name: str, values: dict[str, t.Expr]) -> Iterator[t.Prop]:
    """Induction is on the natural numbers, so a smaller value cannot be taken for ever."""
    if name not in claim.variables or name not in values:
        raise InputError(f"give {name}, the letter of the induction, a smaller value")
    yield from (t.Member(t.Var(name), "Z"), t.Member(values[name], "Z"))
    yield t.Compare(">=", values[name], t.number(0))
    yield t.Compare("<", values[name], t.Var(name))


def _sorts_of(claim: Claim, sorts: Sorts) -> dict[Symbol, tuple[str, bool]]:
    """The letters of the claim that are not plain numbers, each with its kind and whether it is random."""
    return {
        key: (sort.kind, key in sorts.random)
        for key, sort in sorts.symbols.items()
        if key.name in claim.variables
        and (sort.kind != "scalar" or key in sorts.random or key.lower or key.upper)
    }


def _check_sorts(premise: Premise, source: Claim, sorts: Sorts) -> None:
    """A number may be given any value that is a number. Any other letter stays as it is, with its sort."""
    nodes = [node for prop in (source.conclusion, *source.given) for node in t.walk(prop)]
    if any(isinstance(n, t.Order | t.Opaque) or getattr(n, "op", "").startswith("->") for n in nodes):
        raise InputError(
            f"{premise.name}: a premise cannot hold an order of growth, a limit or an opaque term"
        )
    own = _sorts_of(source, infer([source.conclusion, *source.given]))
    here = _sorts_of(source, sorts)
    others = {key.name for key in own}
    values = dict(premise.values)
    for key, sort in own.items():
        if key.name in values or here.get(key) != sort:
            raise InputError(
                f"{premise.name}: {key.name} is not a plain number, so it must keep its name and sort"
            )
    for name in source.variables:
        sort_here = sorts.of(values.get(name, t.Var(name)))
        if name not in others and (sort_here.kind != "scalar" or sort_here.random):
            raise InputError(f"{premise.name}: {name} is a number there, and must be given one")
