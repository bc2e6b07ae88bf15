"""What each property of a phrase says, as propositions.

A property that the tree has no name for is written out in full, so that nothing of a hypothesis is lost.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from typing import Any

from lemmacheck.formula import tree as t
from lemmacheck.formula.evidence import symbol_key
from lemmacheck.formula.layout.items import Row, entries, split
from lemmacheck.formula.parse.dots import listed
from lemmacheck.formula.parse.membership import attains, membership, subgradient
from lemmacheck.formula.parse.reader import INFINITY, ONE, TWO, ZERO, Reader
from lemmacheck.formula.parse.relations import each, is_family
from lemmacheck.formula.parse.sets import all_of
from lemmacheck.formula.sorts import symbol


@dataclass
class Phrase:
    reader: Reader
    subjects: list[t.Expr]
    maths: list[Row]  # the pieces of mathematics that the matched words hold
    text: str  # all the words after the verb

    def value(self, position: int = 0) -> t.Expr:
        return self.reader.expression(self.maths[position])

    def has(self, name: Any, parameter: t.Expr | None = None) -> list[t.Prop]:
        return [t.Has(name, tuple(self.subjects), parameter)]

    def each(self, statement: Callable[[t.Expr], t.Prop]) -> list[t.Prop]:
        return each(self.subjects, statement)

    def letters(self) -> list[t.Var]:
        """Letters that are free for bound variables."""
        taken = t.free_variables(*self.subjects) + self.reader.bound
        return [t.Var(name) for name in "xyzuvwijkl" if name not in taken]

    def is_function(self, subject: t.Expr) -> bool:
        found = symbol(subject)
        return found is not None and self.reader.notation.is_function(symbol_key(found))


Rule = Callable[[Phrase], list[t.Prop]]


def as_family(subject: t.Expr) -> t.Expr:
    """`X_i` as all the X_i."""
    names = t.free_variables(*subject.lower, *subject.upper) if isinstance(subject, t.Index) else ()
    return t.Over("set", subject, names) if names else subject


def eigenvalue(phrase: Phrase) -> list[t.Prop]:
    def statement(value: t.Expr) -> t.Prop:
        shifted = t.Binary("-", phrase.value(), t.Binary("*", value, t.Operator("identity")))
        return t.Compare("=", t.Operator("det", (shifted,)), ZERO)

    return phrase.each(statement)


def of_written_law(phrase: Phrase) -> list[t.Prop]:
    law = phrase.value()
    if not (isinstance(law, t.Operator) and law.name in ("normal", "bernoulli", "rademacher", "uniform")):
        raise phrase.reader.error(
            phrase.maths[0][0], "this is not a property that is read, nor a law; write it as a formula"
        )
    return phrase.each(lambda subject: t.Related("~", subject, law))


def least_at(phrase: Phrase) -> list[t.Prop]:
    point = next(letter for letter in phrase.letters() if letter.name not in t.free_variables(phrase.value()))
    return phrase.each(
        lambda function: attains(phrase.value(), t.Over("argmin", t.At(function, (point,)), (point.name,)))
    )


def bounded_on_one_side(op: t.Relation) -> Rule:
    def rule(phrase: Phrase) -> list[t.Prop]:
        bound = phrase.value()
        point = next(letter for letter in phrase.letters() if letter.name not in t.free_variables(bound))

        def statement(subject: t.Expr) -> t.Prop:
            if not phrase.is_function(subject):
                return t.Compare(op, subject, bound)
            return t.Quantified("all", t.Compare(op, t.At(subject, (point,)), bound), (point.name,))

        return phrase.each(statement)

    return rule


def in_euclidean_norm(phrase: Phrase) -> list[t.Prop]:
    norm = phrase.maths[0][0]
    if norm.value not in ("‖‖", "ell") or [item.value for item in norm.script("SUB") or ()] not in (
        [],
        ["2"],
    ):
        raise phrase.reader.error(
            norm, "only the Euclidean norm is read here; write the inequality, for all x and y"
        )
    return []


def refused(reason: str) -> Rule:
    def rule(phrase: Phrase) -> list[t.Prop]:
        raise phrase.reader.source.error(0, reason)

    return rule


def stated(*names: str) -> Rule:
    return lambda phrase: [prop for name in names for prop in phrase.has(name)]


def with_parameter(name: str) -> Rule:
    return lambda phrase: phrase.has(name, phrase.value())


def signed(op: t.Relation) -> Rule:
    def rule(phrase: Phrase) -> list[t.Prop]:
        def statement(subject: t.Expr) -> t.Prop:
            point = phrase.letters()[0]
            if phrase.is_function(subject):
                return t.Quantified("all", t.Compare(op, t.At(subject, (point,)), ZERO), (point.name,))
            if phrase.reader.notation.kind(subject) == "vector" and op != "!=":
                return signed_entries(op)(replace(phrase, subjects=[subject]))[0]
            return t.Compare(op, subject, ZERO)

        return phrase.each(statement)

    return rule


def signed_entries(op: t.Relation) -> Rule:
    def rule(phrase: Phrase) -> list[t.Prop]:
        def statement(subject: t.Expr) -> t.Prop:
            indices = [letter for letter in phrase.letters() if letter.name in "ijkl"]
            indices = indices[: 1 + (phrase.reader.notation.kind(subject) == "matrix")]
            phrase.reader.families.update(t.free_variables(subject)[:1])
            return t.Quantified(
                "all",
                t.Compare(op, t.Index(subject, tuple(indices)), ZERO),
                tuple(index.name for index in indices),
            )

        return phrase.each(statement)

    return rule


def monotone(op: t.Relation) -> Rule:
    def rule(phrase: Phrase) -> list[t.Prop]:
        props: list[t.Prop] = []
        for subject in phrase.subjects:
            if (
                isinstance(subject, t.Index)
                and not phrase.is_function(subject)
                and len(names := t.free_variables(*subject.lower, *subject.upper)) == 1
            ):
                subject = t.Over("set", subject, names)
            if isinstance(subject, t.Over) and len(subject.names) == 1:
                step = {subject.names[0]: t.Binary("+", t.Var(subject.names[0]), ONE)}
                conditions = (
                    *subject.conditions,
                    *(t.substitute(condition, step) for condition in subject.conditions),
                )
                props.append(
                    t.Quantified(
                        "all",
                        t.Compare(op, subject.body, t.substitute(subject.body, step)),
                        subject.names,
                        conditions,
                    )
                )
            elif op in ("<=", ">="):
                props.append(t.Has("increasing" if op == "<=" else "decreasing", (subject,)))
            else:
                x, y = phrase.letters()[:2]
                props.append(
                    t.Quantified(
                        "all",
                        t.Compare(op, t.At(subject, (x,)), t.At(subject, (y,))),
                        (x.name, y.name),
                        (t.Compare("<", x, y),),
                    )
                )
        return props

    return rule


def definite(op: Any, negative: bool = False) -> Rule:
    def rule(phrase: Phrase) -> list[t.Prop]:
        return [
            *phrase.has("symmetric"),
            *phrase.each(lambda matrix: t.Related(op, *((matrix, ZERO) if negative else (ZERO, matrix)))),
        ]

    return rule


def of_law(name: t.OperatorName, *args: t.Expr) -> Rule:
    def rule(phrase: Phrase) -> list[t.Prop]:
        read = phrase.reader.collection if name == "uniform" else phrase.reader.expression
        law = t.Operator(name, args or tuple(map(read, phrase.maths)))
        return phrase.each(lambda subject: t.Related("~", subject, law))

    return rule


def moment(op: Any, value: t.Expr | None = None) -> Rule:
    return lambda phrase: phrase.each(
        lambda subject: t.Compare("=", t.Chance(op, (subject,)), value or phrase.value())
    )


def second_moment(phrase: Phrase) -> list[t.Prop]:
    def statement(subject: t.Expr) -> t.Prop:
        size = t.Norm(subject) if phrase.reader.notation.kind(subject) == "vector" else subject
        return t.Compare("<", t.Chance("expectation", (t.Binary("^", size, TWO),)), INFINITY)

    return phrase.each(statement)


def members(phrase: Phrase) -> list[t.Prop]:
    return phrase.each(lambda subject: membership(phrase.reader, subject, phrase.maths[0]))


def matrices(phrase: Phrase) -> list[t.Prop]:
    sizes = split(phrase.maths[0], lambda item: item.kind == "TIMES" or item.value == "x")[0]
    if len(phrase.maths) == 2:
        sizes = [list(row) for row in phrase.maths]
    if len(sizes) != 2 or not all(sizes):
        raise phrase.reader.error(phrase.maths[0][0], r"the size of a matrix is written m \times n")
    space = t.Operator("reals", tuple(map(phrase.reader.expression, sizes)))
    return phrase.each(lambda subject: t.Related("in", subject, space))


def optimum(op: Any) -> Rule:
    def rule(phrase: Phrase) -> list[t.Prop]:
        point, function = phrase.letters()[1], phrase.value()
        where = (
            t.conjuncts(membership(phrase.reader, point, phrase.maths[1])) if len(phrase.maths) > 1 else ()
        )
        if not phrase.is_function(function):
            raise phrase.reader.error(
                phrase.maths[0][0], "name a function here, or write x = argmin(... for x)"
            )
        return phrase.each(
            lambda subject: attains(subject, t.Over(op, t.At(function, (point,)), (point.name,), where))
        )

    return rule


def projection(phrase: Phrase) -> list[t.Prop]:
    image = t.At(t.Operator("projection", (phrase.reader.collection(phrase.maths[1]),)), (phrase.value(),))
    return phrase.each(lambda subject: t.Compare("=", subject, image))


def subgradients(phrase: Phrase) -> list[t.Prop]:
    return phrase.each(lambda slope: subgradient(slope, phrase.value(), phrase.value(1)))


def together(*names: Any) -> Rule:
    def rule(phrase: Phrase) -> list[t.Prop]:
        subjects = [
            *phrase.subjects,
            *(value for row in phrase.maths for value in listed(phrase.reader, entries(row))),
        ]
        if len(subjects) == 1 and isinstance(subjects[0], t.Index):
            subjects = [as_family(subjects[0])]
        return [t.Has(name, tuple(subjects)) for name in names]

    return rule


def independent_of(phrase: Phrase) -> list[t.Prop]:
    """ "X and Y are independent of Z" does not make X independent of Y, and we have no node for it."""
    others = listed(phrase.reader, entries(phrase.maths[0]))
    are_mutual = re.search(r"\biid\b|independent(?! of)", phrase.text)
    if not _is_one(others) or not (_is_one(phrase.subjects) or are_mutual):
        advice = "a group cannot be independent of another: if all are independent, list them together"
        raise phrase.reader.error(phrase.maths[0][0], advice)
    return together("independent")(phrase)


def _is_one(values: list[t.Expr]) -> bool:
    return len(values) == 1 and not is_family(values[0])


def orthogonal_to(phrase: Phrase) -> list[t.Prop]:
    others = listed(phrase.reader, entries(phrase.maths[0]))
    return phrase.each(lambda subject: all_of(each(others, partial(_orthogonal, subject))))


def _orthogonal(one: t.Expr, other: t.Expr) -> t.Prop:
    return t.Compare("=", t.Operator("inner", (one, other)), ZERO)


def disjoint(phrase: Phrase) -> list[t.Prop]:
    return [t.Compare("=", t.Operator("intersection", pair), t.Operator("listed")) for pair in _pairs(phrase)]


def _pairs(phrase: Phrase) -> list[tuple[t.Expr, t.Expr]]:
    if len(phrase.subjects) < 2 or any(map(is_family, phrase.subjects)):
        raise phrase.reader.source.error(0, "write this as a formula that holds for all i != j")
    return list(combinations(phrase.subjects, 2))


def domain(phrase: Phrase) -> list[t.Prop]:
    space = t.Operator("functions", (phrase.reader.collection(phrase.maths[0]), t.Operator("reals")))
    if not re.search("convex|concave|creasing|function", phrase.text):
        raise phrase.reader.error(phrase.maths[0][0], "declare the domain, as in f : A -> R")
    return phrase.each(lambda function: t.Related("in", function, space))


def strictly_convex(phrase: Phrase) -> list[t.Prop]:
    x, y = phrase.letters()[:2]

    def statement(function: t.Expr) -> t.Prop:
        middle = t.At(function, (t.Binary("/", t.Binary("+", x, y), TWO),))
        mean = t.Binary("/", t.Binary("+", t.At(function, (x,)), t.At(function, (y,))), TWO)
        return t.Quantified("all", t.Compare("<", middle, mean), (x.name, y.name), (t.Compare("!=", x, y),))

    return [*phrase.has("convex"), *phrase.each(statement)]


def uncorrelated(phrase: Phrase) -> list[t.Prop]:
    first = phrase.subjects[0]
    if len(phrase.subjects) > 1 or not isinstance(first, t.Over):
        return [t.Compare("=", t.Chance("covariance", pair), ZERO) for pair in _pairs(phrase)]
    one = t.Var(first.names[0])
    other = next(letter for letter in phrase.letters()[6:] if letter != one)
    second = t.substitute(t.And(first.conditions), {one.name: other})
    zero = t.Compare(
        "=", t.Chance("covariance", (first.body, t.substitute(first.body, {one.name: other}))), ZERO
    )
    return [
        t.Quantified(
            "all",
            zero,
            (one.name, other.name),
            (*first.conditions, *second.parts, t.Compare("!=", one, other)),
        )
    ]


def inner_product_space(phrase: Phrase) -> list[t.Prop]:
    """Such a space is read as R^d. What is proved of inner products holds in every dimension."""
    return [t.Member(t.Var("dim" + name), "Z") for name in t.free_variables(*phrase.subjects)]


def subspace(phrase: Phrase) -> list[t.Prop]:
    x, y, scale = phrase.letters()[:3]

    def statement(space: t.Expr) -> t.Prop:
        combination = t.Related("in", t.Binary("+", x, t.Binary("*", scale, y)), space)
        conditions = (t.Related("in", x, space), t.Related("in", y, space), t.Member(scale, "R"))
        return t.Quantified("all", combination, (x.name, y.name, scale.name), conditions)

    within = [
        t.Related("subset", space, phrase.reader.collection(row))
        for space in phrase.subjects
        for row in phrase.maths
    ]
    return [*within, *stated("closed", "convex", "nonempty")(phrase), *phrase.each(statement)]


def equal_to(name: t.OperatorName, sort: t.PropertyName) -> Rule:
    def statement(subject: t.Expr) -> t.Prop:
        known = isinstance(subject, t.Operator) and subject.name == name
        return t.Has(sort, (subject,)) if known else t.Compare("=", subject, t.Operator(name))

    return lambda phrase: phrase.each(statement)


def parity(remainder: t.Expr) -> Rule:
    def statement(subject: t.Expr) -> t.Prop:
        return t.And((t.Member(subject, "Z"), t.Compare("=", t.Call("mod", (subject, TWO)), remainder)))

    return lambda phrase: phrase.each(statement)


def bounded_by(phrase: Phrase) -> list[t.Prop]:
    def statement(subject: t.Expr) -> t.Prop:
        point = phrase.letters()[0]
        value = t.At(subject, (point,)) if phrase.is_function(subject) else subject
        size = t.Norm(value) if phrase.reader.notation.kind(value) == "vector" else t.Call("abs", (value,))
        bound = t.Compare("<=", size, phrase.value())
        return bound if value is subject else t.Quantified("all", bound, (point.name,))

    return phrase.each(statement)


def probability_vectors(phrase: Phrase) -> list[t.Prop]:
    index = next(letter for letter in phrase.letters() if letter.name in "ijkl")

    def total(subject: t.Expr) -> t.Prop:
        return t.Compare("=", t.Over("sum", t.Index(subject, (index,)), (index.name,)), ONE)

    return [*phrase.has("vector"), *signed_entries(">=")(phrase), *phrase.each(total)]
