"""What a chain of relations says of its two ends: a < b = c <= d gives a < d."""

from lemmacheck.formula.tree import Compare, Relation
from lemmacheck.reviewing.results import Use
from lemmacheck.reviewing.scope import Fact
from lemmacheck.reviewing.sites import Site


def joined(first: Relation, second: Relation) -> Relation | None:
    """The relation of a to c, given those of a to b and of b to c."""
    if "=" in (first, second):
        return second if first == "=" else first
    if first[0] != second[0] or first == "!=":
        return None
    return min(first, second, key=len)


def summaries(sites: list[Site]) -> list[Fact]:
    """The relation of the first side to the last, and to each one that has a label."""
    found = []
    so_far: Compare | None = None
    ids: tuple[str, ...] = ()
    left = ""
    for site in sites:
        link = site.read.prop
        if not isinstance(link, Compare):
            so_far = None
            continue
        relation = joined(so_far.op, link.op) if so_far and so_far.right == link.left else None
        if so_far is None or relation is None:
            so_far, ids, left = link, (site.id,), site.link.left
            continue
        so_far, ids = Compare(relation, so_far.left, link.right), (*ids, site.id)
        if site is sites[-1] or site.link.labels:
            sign = {"<=": r"\le", ">=": r"\ge", "!=": r"\ne"}.get(relation, relation)
            use = Use(site.use.name, f"{left} {sign} {site.link.right}", site.id)
            found.append(Fact(so_far, use, assumed=False, claims=ids))
    return found


def direction(sites: list[Site]) -> Relation:
    """ "<=" or ">=" for a chain that bounds its first side, and "=" for any other."""
    signs = {site.read.prop.op[0] for site in sites if isinstance(site.read.prop, Compare)} - {"="}
    if signs == {"<"}:
        return "<="
    return ">=" if signs == {">"} else "="
