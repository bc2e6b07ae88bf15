"""Add squares to a pool of facts, where a semidefinite program says that they would complete a proof.

A square times a weight that is not negative is a fact, and so is its sum or its expectation. The program only
suggests which squares to offer: the proof is the exact combination that the pool then finds.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import combinations

from lemmacheck.prover.budget import Unsupported
from lemmacheck.prover.semidefinite import suggestions
from lemmacheck.prover.simplex import useful
from lemmacheck.theories.proving.combining import Pool
from lemmacheck.theories.proving.fact import PLAIN, Fact, Why, joined, rule
from lemmacheck.theories.proving.simplex import combination
from lemmacheck.theories.terms.algebra import is_finite, marks_of
from lemmacheck.theories.terms.arrays import spelled
from lemmacheck.theories.terms.data import HALF, ONE, Atom, Mono, Poly, Rational, everywhere, total

Lift = Callable[[Poly], Poly]
SQUARES = rule("a sum of squares")
_LARGEST_BLOCK = 30
_MOST_OPERATORS = 4
_MOST_WEIGHTS = 3


@dataclass
class Block:
    """The facts lift(weight z^2), for the combinations z of the basis."""

    lift: Lift
    weight: Fact
    basis: dict[Poly, None] = field(default_factory=dict)
    entries: dict[tuple[int, int], Poly] = field(default_factory=dict)

    def square(self, z: list[Rational]) -> Fact:
        terms = (entry.scaled(z[i] * z[j] * (1 if i == j else 2)) for (i, j), entry in self.entries.items())
        return Fact(total(terms), ">=", self.weight.why | SQUARES)


def by_squares(pool: Pool) -> Why | None:
    budget, facts = pool.knowledge.budget, list(pool.facts.values())
    for _ in range(2):
        blocks = _blocks(pool, facts)
        crossed = frozenset(
            mono for block in blocks for entry in block.entries.values() for mono in entry.terms
        )
        kept = useful(pool.goal, facts, budget, crossed) if blocks else None
        if kept is None:
            return None
        facts = kept
    shapes = [(len(block.basis), block.entries) for block in blocks]
    for support, roots in suggestions(pool.goal.primitive, facts, shapes, budget):
        squares = [block.square(z) for block, own in zip(blocks, roots, strict=True) for z in own]
        budget.spend(sum(len(square.poly) for square in squares))
        signs = [fact for fact in facts if len(fact.poly) == 1 and fact not in support]
        used = combination(
            pool.goal, pool.relation, [*signs, *support, *(s for s in squares if s.poly)], budget
        )
        if used is not None:
            return joined(fact.why for fact in used)
    return None


def _blocks(pool: Pool, facts: list[Fact]) -> list[Block]:
    """A basis holds the terms whose squares are to spare, and whose product with another occurs."""
    spare = [mono for mono, c in pool.goal if c > 0]
    spare += [mono for fact in facts for mono, c in fact.poly if c < 0 or fact.relation == "="]
    present = {*pool.goal.terms, *(mono for fact in facts if len(fact.poly) > 1 for mono in fact.poly.terms)}
    rooted = {atom for mono in present for atom, e in mono.factors if e.denominator == 2}
    blocks: dict[tuple[object, ...], Block] = {}
    for key, lift, terms in _operators(pool, list(dict.fromkeys(spare))):
        for fact in _weights(pool):
            for term in terms:
                for weight, z in _roots(pool, term, fact, rooted):
                    block = Block(lift, fact._replace(poly=pool.supply.algebra.times(fact.poly, weight)))
                    blocks.setdefault((key, block.weight, z.kind), block).basis[z] = None
    lengths = [
        a.poly for mono in pool.goal.terms for a, e in mono.factors if a.op in ("norm", "abs") and e == 1
    ]
    for key, block in blocks.items():
        if key == ((), Fact(ONE, ">="), "scalar"):
            block.basis.update(dict.fromkeys(lengths))
    return [block for block in blocks.values() if _filled(pool, block, present)]


def _weights(pool: Pool) -> list[Fact]:
    """1, and the short facts about the goal's parameters."""
    stated = [fact for atom in pool.goal.atoms if atom.op == "symbol" for fact in pool.knowledge.about(atom)]
    short = [
        fact
        for fact in dict.fromkeys(stated)
        if isinstance(fact, Fact) and fact.relation != "=" and len(fact.poly) == 2 and not fact.poly.random
        if all(atom.op == "symbol" for atom in fact.poly.atoms)
    ]
    return [Fact(ONE, ">="), *short[:_MOST_WEIGHTS]]


def _operators(pool: Pool, monos: list[Mono]) -> Iterator[tuple[tuple[object, ...], Lift, list[Mono]]]:
    """The identity, and each nest of sums and expectations, with the terms that it takes to the monomials."""
    layers: list[tuple[tuple[object, ...], Lift, list[Mono]]] = [((), lambda poly: poly, monos)]
    for key, outer, terms in layers:
        yield key, outer, terms
        inner: dict[object, tuple[Atom, Lift, list[Mono]]] = {}
        for mono in terms if len(key) < 2 else ():
            for atom, put in pool.supply.algebra.openings(mono):
                opened = pool.supply.opened(mono, atom, put)
                name = marks_of(atom) if atom.op == "mean" else (atom.op, atom.var)
                if opened and opened[2] and (atom.op == "mean" or atom.var not in mono.poly.bound):
                    inner.setdefault(name, (atom, opened[1], []))[2].extend(opened[0].terms)
        for mark, (atom, lift, found) in list(inner.items())[: _MOST_OPERATORS + 1 - len(layers)]:
            found += _constants(pool, atom, terms)
            layers.append(((*key, mark), _composed(outer, lift), list(dict.fromkeys(found))))


def _composed(outer: Lift, inner: Lift) -> Lift:
    return lambda poly: outer(inner(poly))


def _constants(pool: Pool, operator: Atom, monos: list[Mono]) -> list[Mono]:
    """A term that does not vary is its own expectation, and the sum of its shares."""
    algebra = pool.supply.algebra
    if operator.op == "mean":
        steady = [
            mono for mono in monos if not any(algebra.varies(a, marks_of(operator)) for a in mono.atoms)
        ]
        # The tower rule hides the square of a conditional expectation.
        inner = [
            a.poly
            for a in everywhere([pool.goal])
            if a.op == "mean" and a.random and a.bound <= operator.bound
        ]
        return steady + [mono for mean in inner for mono in algebra.inner(mean, mean).terms]
    if not is_finite(operator.var.domain):
        return []
    count = algebra.bind("sum", operator.var, ONE)
    shares = [pool.knowledge.quotient(mono, next(iter(count.terms))) for mono in monos if len(count) == 1]
    return [mono for share in shares if share for mono in share.terms]


def _roots(pool: Pool, term: Mono, fact: Fact, rooted: set[Atom]) -> Iterator[tuple[Poly, Poly]]:
    """Ways to write the term as a positive term of the fact, times a weight, times a square."""
    algebra, knowledge = pool.supply.algebra, pool.knowledge
    algebra.budget.spend(2)
    rest = knowledge.quotient(term, next((mono for mono, c in fact.poly if c > 0), Mono()))
    if rest is None or len(rest) != 1 or term.word:
        return
    mono = next(iter(rest.terms))
    options = [(ONE, rest)] * (fact.why is PLAIN)
    for atom, e in mono.factors:
        if atom.op == "norm" and atom.label == "2" and atom.body.kind == "vector" and e == 2:
            options.append((atom.body, algebra.without(mono, atom, 2)))
        elif atom.op in ("dot", "trace") and e == 1 and len(word := algebra.letters(atom)) % 2 == 0:
            half = spelled(word[len(word) // 2 :])
            if half.kind in ("vector", "matrix") and algebra.inner(half, half) == atom.poly:
                options.append((half, algebra.without(mono, atom, 1)))
        elif atom.op == "inner" and e == 1 and atom.args[0] == atom.args[1] and atom.body.kind == "function":
            options.append((atom.body, algebra.without(mono, atom, 1)))
    for vector, scale in options:
        factors = next(iter(scale.terms)).factors
        if len(scale) != 1 or any(atom.op == "exp" for atom, _ in factors):
            continue
        root = {
            a: e * HALF if a in rooted and e % 1 == 0 and knowledge.nonnegative(a.poly) else e // 2
            for a, e in factors
        }
        weight = algebra.monomial({a: e - 2 * root[a] for a, e in factors})
        if knowledge.sign(weight) > 0:
            yield weight, algebra.times(algebra.monomial(root), vector)


def _filled(pool: Pool, block: Block, present: set[Mono]) -> bool:
    """Keep the elements that meet another in a monomial that is present, and work out their products."""
    algebra, basis = pool.supply.algebra, list(block.basis)[:_LARGEST_BLOCK]

    def entry(a: Poly, b: Poly) -> Poly:
        return block.lift(algebra.times(block.weight.poly, algebra.inner(a, b)))

    try:
        crosses = {(a, b): entry(a, b) for a, b in combinations(basis, 2)}
        met = {z for pair, cross in crosses.items() if present.issuperset(cross.terms) for z in pair}
        basis = [z for z in basis if z in met]
        block.entries = {(i, i): entry(z, z) for i, z in enumerate(basis)}
    except Unsupported:
        return False
    block.entries.update({(i, j): crosses[basis[i], basis[j]] for i, j in combinations(range(len(basis)), 2)})
    block.basis = dict.fromkeys(basis)
    return bool(basis)
