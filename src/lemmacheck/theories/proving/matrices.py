"""Facts about a word, from facts about a stretch of its letters.

An equation between matrices or vectors may be multiplied by letters on both sides, and P inv(P) = I is one.
If M is semidefinite, then W^T M W is not negative, nor is the trace of M times a semidefinite matrix.
"""

from collections.abc import Callable, Iterator

from lemmacheck.theories.proving.fact import Fact, rule
from lemmacheck.theories.proving.knowledge import Knowledge
from lemmacheck.theories.terms.arrays import Word, spelled
from lemmacheck.theories.terms.data import Mono, Poly

ORDER = rule("the semidefinite order")
_LONGEST_WORD = 7


def facts(knowledge: Knowledge, mono: Mono, side: int) -> Iterator[Fact]:
    algebra = knowledge.algebra
    if len(mono.word) > 1:
        yield from _equations(knowledge, mono.word, Mono(mono.factors).poly, lambda word: word)
    for atom, e in mono.factors:
        if atom.op not in ("dot", "trace") or not isinstance(e, int) or e < 1:
            continue
        word, rest = algebra.letters(atom), algebra.without(mono, atom, 1)
        if atom.op == "dot":
            yield from _equations(knowledge, word, rest, lambda word: word)
            yield from _forms(knowledge, word, rest, side)
            continue
        for k in range(len(word)):
            turned = word[k:] + word[:k]
            size = algebra.size(spelled(turned))
            yield from _equations(knowledge, turned, rest, lambda word: algebra.trace(word, size))  # noqa: B023
            yield from _traces(knowledge, turned, rest, side)


def _equations(
    knowledge: Knowledge, word: Word, rest: Poly, finish: Callable[[Poly], Poly]
) -> Iterator[Fact]:
    algebra = knowledge.algebra
    for equation in _about(knowledge, word) if len(word) <= _LONGEST_WORD else ():
        for term in equation.poly.terms:
            factor = (
                knowledge.quotient(next(iter(rest.terms)), Mono(term.factors)) if len(rest) == 1 else None
            )
            if factor is None or not term.word:
                continue
            for start, end in _places(word, term.word):
                product = algebra.times(spelled(word[:start]), equation.poly, spelled(word[end:]))
                yield Fact(algebra.times(factor, finish(product)), "=", equation.why)


def _places(word: Word, part: Word) -> list[tuple[int, int]]:
    return [(k, k + len(part)) for k in range(len(word)) if word[k : k + len(part)] == part]


def _about(knowledge: Knowledge, word: Word) -> list[Fact]:
    """The equations between arrays that mention one of the letters, and their transposes."""
    algebra, found = knowledge.algebra, []
    for letter in dict.fromkeys(word):
        for fact in knowledge.about(letter.body.only if letter.op == "transpose" else letter):
            if (
                isinstance(fact, Fact)
                and fact.relation == "="
                and fact.poly.kind in ("vector", "row", "matrix")
            ):
                found += [fact, Fact(algebra.transpose(fact.poly), "=", fact.why)]
        if letter.op == "inverse" and letter.kind == "matrix":
            found.append(Fact(algebra.times(letter.poly, letter.body) - algebra.identity, "="))
            found.append(Fact(algebra.times(letter.body, letter.poly) - algebra.identity, "="))
        if letter.op == "root":
            found.append(Fact(algebra.times(letter.poly, letter.poly) - letter.body, "="))
    return [fact for fact in dict.fromkeys(found) if fact.poly]


def _forms(knowledge: Knowledge, word: Word, rest: Poly, side: int) -> Iterator[Fact]:
    algebra, sign = knowledge.algebra, knowledge.sign(rest)
    for k in range(1, (len(word) + 1) // 2) if side and sign else ():
        left, right = spelled(word[:k]), spelled(word[-k:])
        if algebra.transpose(left) != right:
            break
        for letter in dict.fromkeys(word[k:-k]):
            for gap, _, why in knowledge.orders(letter):
                if gap.kind == "matrix":
                    form = algebra.times(left, gap, right)
                    yield Fact(algebra.times(rest.scaled(1 if sign > 0 else -1), form), ">=", why | ORDER)


def _traces(knowledge: Knowledge, word: Word, rest: Poly, side: int) -> Iterator[Fact]:
    algebra, sign = knowledge.algebra, knowledge.sign(rest)
    others = spelled(word[1:]) if word[1:] else algebra.identity
    if side and sign and knowledge.definiteness(others):
        for gap, _, why in knowledge.orders(word[0]):
            trace = algebra.trace(algebra.times(gap, others), algebra.size(word[0].poly))
            yield Fact(algebra.times(rest.scaled(1 if sign > 0 else -1), trace), ">=", why | ORDER)
