"""Read short phrases: `f is convex and L-smooth`, `X_1, \\dots, X_n are i.i.d. with mean \\mu`.

The words after the verb are matched against a table, with `@` for each piece of mathematics between them. Every
word must be accounted for: to drop one would weaken a hypothesis, and allow a counterexample that it excludes.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from lemmacheck.formula import tree as t
from lemmacheck.formula.evidence import symbol_key
from lemmacheck.formula.layout.items import Item, Row, entries, find, has, split
from lemmacheck.formula.layout.symbols import VOCABULARY
from lemmacheck.formula.parse.dots import listed
from lemmacheck.formula.parse.reader import INFINITY, ONE, TWO, ZERO, Reader
from lemmacheck.formula.parse.relations import chain, each, is_family, mapping
from lemmacheck.formula.parse.sets import attains, membership, subgradient
from lemmacheck.formula.sorts import symbol

VERBS = ("is", "are", "be", "has", "have", "takes", "take")
#: Words that follow a formula without making a phrase of it.
_NO_PROPERTIES = frozenset(["as", "with", "to", "we", "of", "holds", "almost", "surely", "the", "an"])
_FILLERS = re.compile(
    r"(?:and|,|an?|the|both|also|with|that|which|is|are|be|ha(?:s|ve)|each|all|some|any|arbitrary|as|almost surely|iterates?|points?|family|sequence|signs?|lies|belongs|equal) "
)


@dataclass
class _Phrase:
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


Rule = Callable[[_Phrase], list[t.Prop]]


def _has(*names: str) -> Rule:
    return lambda phrase: [prop for name in names for prop in phrase.has(name)]


def _with(name: str) -> Rule:
    return lambda phrase: phrase.has(name, phrase.value())


def _sign(op: t.Relation) -> Rule:
    def rule(phrase: _Phrase) -> list[t.Prop]:
        def statement(subject: t.Expr) -> t.Prop:
            point = phrase.letters()[0]
            if phrase.is_function(subject):
                return t.Quantified("all", t.Compare(op, t.At(subject, (point,)), ZERO), (point.name,))
            if phrase.reader.notation.kind(subject) == "vector" and op != "!=":
                return _entries(op)(replace(phrase, subjects=[subject]))[0]
            return t.Compare(op, subject, ZERO)

        return phrase.each(statement)

    return rule


def _entries(op: t.Relation) -> Rule:
    def rule(phrase: _Phrase) -> list[t.Prop]:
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


def _monotone(op: t.Relation) -> Rule:
    def rule(phrase: _Phrase) -> list[t.Prop]:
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


def _definite(op: Any, negative: bool = False) -> Rule:
    def rule(phrase: _Phrase) -> list[t.Prop]:
        return [
            *phrase.has("symmetric"),
            *phrase.each(lambda matrix: t.Related(op, *((matrix, ZERO) if negative else (ZERO, matrix)))),
        ]

    return rule


def _law(name: t.OperatorName, *args: t.Expr) -> Rule:
    def rule(phrase: _Phrase) -> list[t.Prop]:
        read = phrase.reader.collection if name == "uniform" else phrase.reader.expression
        law = t.Operator(name, args or tuple(map(read, phrase.maths)))
        return phrase.each(lambda subject: t.Related("~", subject, law))

    return rule


def _moment(op: Any, value: t.Expr | None = None) -> Rule:
    return lambda phrase: phrase.each(
        lambda subject: t.Compare("=", t.Chance(op, (subject,)), value or phrase.value())
    )


def _second_moment(phrase: _Phrase) -> list[t.Prop]:
    def statement(subject: t.Expr) -> t.Prop:
        size = t.Norm(subject) if phrase.reader.notation.kind(subject) == "vector" else subject
        return t.Compare("<", t.Chance("expectation", (t.Binary("^", size, TWO),)), INFINITY)

    return phrase.each(statement)


def _member(phrase: _Phrase) -> list[t.Prop]:
    return phrase.each(lambda subject: membership(phrase.reader, subject, phrase.maths[0]))


def _matrices(phrase: _Phrase) -> list[t.Prop]:
    sizes = split(phrase.maths[0], lambda item: item.kind == "TIMES" or item.value == "x")[0]
    if len(phrase.maths) == 2:
        sizes = [list(row) for row in phrase.maths]
    if len(sizes) != 2 or not all(sizes):
        raise phrase.reader.error(phrase.maths[0][0], r"the size of a matrix is written m \times n")
    space = t.Operator("reals", tuple(map(phrase.reader.expression, sizes)))
    return phrase.each(lambda subject: t.Related("in", subject, space))


def _optimum(op: Any) -> Rule:
    def rule(phrase: _Phrase) -> list[t.Prop]:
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


def _projection(phrase: _Phrase) -> list[t.Prop]:
    image = t.At(t.Operator("projection", (phrase.reader.collection(phrase.maths[1]),)), (phrase.value(),))
    return phrase.each(lambda subject: t.Compare("=", subject, image))


def _subgradient(phrase: _Phrase) -> list[t.Prop]:
    return phrase.each(lambda slope: subgradient(slope, phrase.value(), phrase.value(1)))


def _together(*names: Any) -> Rule:
    def rule(phrase: _Phrase) -> list[t.Prop]:
        subjects = [
            *phrase.subjects,
            *(value for row in phrase.maths for value in listed(phrase.reader, entries(row))),
        ]
        if len(subjects) == 1 and isinstance(subjects[0], t.Index):
            subjects = [t.Over("set", subjects[0], t.free_variables(*subjects[0].lower, *subjects[0].upper))]
        return [t.Has(name, tuple(subjects)) for name in names]

    return rule


def _disjoint(phrase: _Phrase) -> list[t.Prop]:
    return [t.Compare("=", t.Operator("intersection", pair), t.Operator("listed")) for pair in _pairs(phrase)]


def _pairs(phrase: _Phrase) -> list[tuple[t.Expr, t.Expr]]:
    if len(phrase.subjects) < 2 or any(map(is_family, phrase.subjects)):
        raise phrase.reader.source.error(0, "write this as a formula that holds for all i != j")
    return list(combinations(phrase.subjects, 2))


def _domain(phrase: _Phrase) -> list[t.Prop]:
    space = t.Operator("functions", (phrase.reader.collection(phrase.maths[0]), t.Operator("reals")))
    if not re.search("convex|concave|creasing|function", phrase.text):
        raise phrase.reader.error(phrase.maths[0][0], "declare the domain, as in f : A -> R")
    return phrase.each(lambda function: t.Related("in", function, space))


def _strictly_convex(phrase: _Phrase) -> list[t.Prop]:
    x, y = phrase.letters()[:2]

    def statement(function: t.Expr) -> t.Prop:
        middle = t.At(function, (t.Binary("/", t.Binary("+", x, y), TWO),))
        mean = t.Binary("/", t.Binary("+", t.At(function, (x,)), t.At(function, (y,))), TWO)
        return t.Quantified("all", t.Compare("<", middle, mean), (x.name, y.name), (t.Compare("!=", x, y),))

    return [*phrase.has("convex"), *phrase.each(statement)]


def _uncorrelated(phrase: _Phrase) -> list[t.Prop]:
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


def _space(phrase: _Phrase) -> list[t.Prop]:
    """Such a space is read as R^d. What is proved of inner products holds in every dimension."""
    return [t.Member(t.Var("dim" + name), "Z") for name in t.free_variables(*phrase.subjects)]


def _subspace(phrase: _Phrase) -> list[t.Prop]:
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
    return [*within, *_has("closed", "convex", "nonempty")(phrase), *phrase.each(statement)]


def _equals(name: t.OperatorName, sort: t.PropertyName) -> Rule:
    def statement(subject: t.Expr) -> t.Prop:
        known = isinstance(subject, t.Operator) and subject.name == name
        return t.Has(sort, (subject,)) if known else t.Compare("=", subject, t.Operator(name))

    return lambda phrase: phrase.each(statement)


def _bounded_by(phrase: _Phrase) -> list[t.Prop]:
    def statement(subject: t.Expr) -> t.Prop:
        point = phrase.letters()[0]
        value = t.At(subject, (point,)) if phrase.is_function(subject) else subject
        size = t.Norm(value) if phrase.reader.notation.kind(value) == "vector" else t.Call("abs", (value,))
        bound = t.Compare("<=", size, phrase.value())
        return bound if value is subject else t.Quantified("all", bound, (point.name,))

    return phrase.each(statement)


_CONSTANT = "with (?:constant|parameter|modulus) @"
_VECTOR = "(?:random )?vectors?"
#: Longer wordings stand before their beginnings. Hyphens are gone, and `non` is joined to its word.
_RULES: list[tuple[str, Rule]] = [
    (f"@ lipschitz (?:continuous )?gradients?|@ smooth|smooth {_CONSTANT}", _with("smooth")),
    (f"@ strongly convex|strongly convex {_CONSTANT}", _with("strongly convex")),
    (f"@ lipschitz(?: continuous)?|lipschitz (?:continuous )?{_CONSTANT}", _with("lipschitz")),
    ("nonexpansive", lambda phrase: phrase.has("lipschitz", ONE)),
    ("(?:twice )?(?:continuously )?differentiable", _has("differentiable")),
    ("strictly convex", _strictly_convex),
    ("uncorrelated", _uncorrelated),
    ("(?:vectors? |points? )?in (?:an )?(?:real )?(?:inner product|hilbert|euclidean) space", _has("vector")),
    ("(?:real )?(?:inner product|hilbert|euclidean) space", _space),
    ("(?:closed )?(?:linear )?subspace(?: of @)?", _subspace),
    (
        "idempotent",
        lambda phrase: phrase.each(lambda matrix: t.Compare("=", t.Binary("*", matrix, matrix), matrix)),
    ),
    ("minimi[sz]es @(?: (?:over|on) @)?", _optimum("argmin")),
    ("maximi[sz]es @(?: (?:over|on) @)?", _optimum("argmax")),
    (
        "sets? of (?:reals|real numbers)",
        lambda phrase: phrase.each(lambda part: t.Related("subset", part, t.Operator("reals"))),
    ),
    ("(?:linear|affine)(?= function)", _has("convex", "concave")),
    ("strictly (?:monotonically )?increasing", _monotone("<")),
    ("strictly (?:monotonically )?decreasing", _monotone(">")),
    ("(?:monotonically |monotone )?(?:increasing|nondecreasing)", _monotone("<=")),
    ("(?:monotonically |monotone )?(?:decreasing|nonincreasing)", _monotone(">=")),
    ("positive semi ?definite|psd|nonnegative definite", _definite("preceq")),
    ("positive definite|pd", _definite("prec")),
    ("negative semi ?definite", _definite("preceq", negative=True)),
    ("negative definite", _definite("prec", negative=True)),
    ("(?:strictly )?positive (?:entries|coordinates)", _entries(">")),
    ("nonnegative (?:entries|coordinates)", _entries(">=")),
    ("(?:strictly )?positive", _sign(">")),
    ("(?:strictly )?negative", _sign("<")),
    ("nonnegative", _sign(">=")),
    ("nonpositive", _sign("<=")),
    ("mean (?:zero)|zero mean|cent(?:e?red|ered)", _moment("expectation", ZERO)),
    ("nonzero", _sign("!=")),
    ("(?:common )?mean @", _moment("expectation")),
    ("unit variance|variance one", _moment("variance", ONE)),
    ("(?:common )?variance @", _moment("variance")),
    ("finite (?:variances?|second moments?)|square integrable", _second_moment),
    ("finite (?:means?|expectations?)", _has("integrable")),
    (
        "iid(?: copies)?|independent (?:and )?identically distributed",
        _together("independent", "identically distributed"),
    ),
    ("identically distributed", _together("identically distributed")),
    ("(?:mutually |jointly )?independent(?: of @)?", _together("independent")),
    ("orthonormal(?: vectors| family)?", _together("orthonormal")),
    ("orthogonal to @", _together("orthogonal")),
    ("(?:pairwise )?disjoint", _disjoint),
    ("standard (?:normal|gaussian)(?! (?:random )?vector)", _law("normal", ZERO, ONE)),
    (f"standard (?:normal|gaussian)(?= {_VECTOR})", _law("normal", ZERO, t.Operator("identity"))),
    ("(?:normal|gaussian)(?: random variables?)? with mean @ and variance @", _law("normal")),
    ("rademacher", _law("rademacher")),
    ("bernoulli(?: random variables?)?(?: with (?:parameter|mean))? @", _law("bernoulli")),
    ("uniform(?:ly distributed)?(?: random variables?)? (?:on|over|in) @", _law("uniform")),
    ("random vectors?", _has("random", "vector")),
    ("random matri(?:x|ces)", _has("random", "matrix")),
    ("(?:real valued |real )?random(?: variables?)?|rvs?", _has("random")),
    ("(?:tak(?:es?|ing) )?(?:values )?(?:in|to) @", _member),
    ("(?:an? |the )?(?:global |unique )?minimi[sz]er of @(?: (?:over|on) @)?", _optimum("argmin")),
    ("(?:an? |the )?(?:global |unique )?maximi[sz]er of @(?: (?:over|on) @)?", _optimum("argmax")),
    ("(?:euclidean )?projection of @ on(?:to)? @", _projection),
    ("subgradient of @ at @", _subgradient),
    (
        "subsets? of @",
        lambda phrase: phrase.each(
            lambda part: t.Related("subset", part, phrase.reader.collection(phrase.maths[0]))
        ),
    ),
    ("(?:all ones vector|vector of (?:all )?ones)", _equals("ones", "vector")),
    ("identity(?: matrix)?", _equals("identity", "matrix")),
    ("probability (?:vectors?|distributions?)", lambda phrase: _probability_vectors(phrase)),
    (
        "unit (?:vectors?|norm|length)",
        lambda phrase: phrase.each(lambda vector: t.Compare("=", t.Norm(vector), ONE)),
    ),
    ("@ by @|@(?= (?:\\w+ )*matri)", _matrices),
    ("integers?", lambda phrase: phrase.each(lambda subject: t.Member(subject, "Z"))),
    (
        "natural numbers?",
        lambda phrase: phrase.each(lambda n: t.And((t.Member(n, "Z"), t.Compare(">=", n, ZERO)))),
    ),
    ("(?:real )?numbers?|reals?(?= $)", lambda phrase: phrase.each(lambda subject: t.Member(subject, "R"))),
    ("real(?: valued)?", lambda phrase: []),
    ("bounded by @", _bounded_by),
    ("not empty|nonempty", _has("nonempty")),
    ("nonsingular", _has("invertible")),
    ("compact", _has("closed", "bounded")),
    ("constants?|deterministic|fixed", _has("constant")),
    ("matri(?:x|ces)", _has("matrix")),
    ("on @", _domain),
    *((f"{name}s?", _has(name)) for name in ("scalar", "vector", "function", "set", "event")),
    *(
        (name, _has(name))
        for name in ("convex", "concave", "continuous", "bounded", "closed", "finite", "square")
    ),
    *((name, _has(name)) for name in ("symmetric", "invertible", "orthogonal", "integrable")),
]
_COMPILED = [(re.compile(f"(?:{pattern}) "), rule) for pattern, rule in _RULES]


def _probability_vectors(phrase: _Phrase) -> list[t.Prop]:
    index = next(letter for letter in phrase.letters() if letter.name in "ijkl")

    def total(subject: t.Expr) -> t.Prop:
        return t.Compare("=", t.Over("sum", t.Index(subject, (index,)), (index.name,)), ONE)

    return [*phrase.has("vector"), *_entries(">=")(phrase), *phrase.each(total)]


def sentences(row: Row) -> list[Row]:
    """`f is convex and g is concave`, cut before each new subject; so is a formula after the last phrase."""
    cuts = []
    verb = None
    for index, item in enumerate(row):
        if item.is_a("WORD", *VERBS) and verb is not None and row[index - 1].kind != "WORD":
            start = index
            while start > verb and row[start - 1].kind not in ("WORD", "HYPHEN"):
                start -= 1
            cuts.append(start if row[start].kind == "COMMA" else start - 1)
        elif (
            item.kind == "RELATION"
            and verb is not None
            and not (item.value == "in" and row[index - 1].kind == "WORD")
        ):
            start = index
            while start > verb and row[start - 1].kind not in ("WORD", "HYPHEN"):
                start -= 1
            if row[start].kind == "COMMA" or row[start - 1].value in (
                "and",
                "with",
                "where",
                "st",
                "satisfying",
            ):
                cuts.append(start if row[start].kind == "COMMA" else start - 1)
                verb = None
        elif item.is_a("WORD", *VERBS) and verb is None and (joint := _last_joint(row[:index], cuts)):
            cuts.append(joint)
        if item.is_a("WORD", *VERBS):
            verb = index
    edges = [-1, *sorted(set(cuts)), len(row)]
    return [row[start + 1 : end] for start, end in zip(edges, edges[1:], strict=False) if start + 1 < end]


def _last_joint(row: Row, cuts: list[int]) -> int | None:
    """In `x > 0, f`, where the formula before the subject ends."""
    signs = [
        index for index, item in enumerate(row) if item.kind == "RELATION" and index > max(cuts, default=-1)
    ]
    after = range(signs[-1], len(row)) if signs else ()
    return next(
        (index for index in after if row[index].kind == "COMMA" or row[index].is_a("WORD", "and")), None
    )


def phrase(reader: Reader, row: Row) -> list[t.Prop]:
    verb = find(row, "WORD", *VERBS)
    if not verb or verb == len(row) - 1:
        raise reader.error(row[0], "a phrase needs a subject and a property, as in `f is convex`")
    start = next((index for index, item in enumerate(row[:verb]) if item.kind != "WORD"), verb)
    subjects, props = _subjects(reader, row[start:verb])
    props += described(reader, subjects, row[:start]) + described(reader, subjects, row[verb:])
    if not props:
        raise reader.error(row[verb], "this phrase says nothing that is read; write it as a formula")
    return list(dict.fromkeys(props))


def described(reader: Reader, subjects: list[t.Expr], words: Row) -> list[t.Prop]:
    """What the words say of the subjects."""
    text, maths, places = _words(words)
    props: list[t.Prop] = []
    at = 0
    while at < len(text):
        found = next(
            ((match, rule) for pattern, rule in _COMPILED if (match := pattern.match(text, at))), None
        )
        if found:
            match, rule = found
            first = text.count("@", 0, at)
            props += rule(_Phrase(reader, subjects, maths[first : first + match[0].count("@")], text))
            at = match.end()
        elif filler := _FILLERS.match(text, at):
            at = filler.end()
        else:
            item = places[text.count(" ", 0, at)]
            raise reader.error(
                item, f"`{reader.quote(item)}` is not a property that is read; write it as a formula"
            )
    return props


def with_verb(row: Row) -> Row:
    """`f convex` as `f is convex`."""
    if find(row, "WORD", *VERBS) is not None:
        return row
    for index, item in enumerate(row):
        if index and item.kind == "WORD" and item.value in VOCABULARY and item.value not in _NO_PROPERTIES:
            start = index - 2 if index > 2 and row[index - 1].kind == "HYPHEN" else index
            return [*row[:start], replace(item, value="is"), *row[start:]] if row[0].kind != "WORD" else row
    return row


def _subjects(reader: Reader, row: Row) -> tuple[list[t.Expr], list[t.Prop]]:
    """The subjects, and what a relation among them says: `Y >= 0 is ...`, `f : A -> B is ...`."""
    row = [replace(item, kind="COMMA") if item.is_a("WORD", "and") else item for item in row]
    sign = next((index for index, item in enumerate(row) if item.kind in ("RELATION", "COLON")), len(row))
    subjects = listed(reader, [piece for piece in entries(row[:sign])] or [row])
    if sign == len(row):
        return subjects, []
    last = row[row.index(entries(row[:sign])[-1][0]) :]
    stated = (mapping if has(last, "COLON") else chain)(reader, last, subjects)
    return subjects, list(t.conjuncts(stated))


def _words(row: Row) -> tuple[str, list[Row], list[Item]]:
    """The words, each with a space after it; the mathematics; and the item at which each word begins."""
    words: list[str] = []
    maths: list[list[Item]] = []
    places: list[Item] = []
    for index, item in enumerate(row):
        after = row[index + 1] if index + 1 < len(row) else item
        article = (
            item.is_a("NAME", "a")
            and after.kind != "HYPHEN"
            and after.kind != "COMMA"
            and after is not item
            and (
                after.kind == "WORD"
                and after.value not in ("and", "over", "at", "on", "onto")
                or words[-1:] in (["is"], ["be"], ["has"])
            )
        )
        if (
            item.kind in ("HYPHEN", "STOP")
            or article
            or (item.is_a("SIGN", "-") and index and row[index - 1].kind == "WORD")
        ):
            continue
        if item.kind == "WORD" and words[-1:] == ["non"]:
            words[-1] += item.value
        elif item.kind in ("WORD", "COMMA") or item.is_a("RELATION", "in"):
            words.append("," if item.kind == "COMMA" else item.value)
            places.append(item)
        elif item.kind == "NAME" and item.style in ("text", "upright") and item.value.lower() in VOCABULARY:
            words.append(item.value.lower())
            places.append(item)
        elif words[-1:] == ["@"]:
            maths[-1].append(item)
        else:
            words.append("@")
            maths.append([item])
            places.append(item)
    return "".join(word + " " for word in words), list(maths), places
