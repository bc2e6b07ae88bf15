"""The dependency graph: an arrow leads from a result to each statement that uses it.

Graphviz places boxes of a given size and is told nothing else, so no font and no user's text affects the
layout. Its cost grows much faster than the graph, so a large graph is cut down to a part of bounded size:
the statements with a defect, and those nearest to them.
"""

from collections import defaultdict, deque
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import chain

from lemmacheck.claims.results import StatementResult
from lemmacheck.report.tones import Tone, statement_tone

MAX_NODES, MAX_EDGES = 90, 300
_NODES_OF_A_PART, _USES_IN_A_PART = 24, 4
_HEIGHT, _LETTER, _LONGEST_NAME = 19, 5.3, 28  # in points, points and letters
_PAGE = (480, 640)  # the room that the graph has on paper, in points
_FAULT, _LINE = "#c2570c", "#9aa0a6"

Point = tuple[float, float]


@dataclass(frozen=True)
class Box:
    anchor: str
    name: str
    status: str
    tone: Tone
    rests_on_a_defect: bool
    left: float
    top: float
    width: float
    height: float = _HEIGHT


@dataclass(frozen=True)
class Arrow:
    source: str
    target: str
    carries_a_defect: bool
    curve: Sequence[Point]  # the control points of a cubic spline
    tip: Point


@dataclass(frozen=True)
class Graph:
    width: float
    height: float
    boxes: Sequence[Box]
    arrows: Sequence[Arrow]
    left_out: int  # how many statements with a dependency are not drawn

    def svg(self, links: bool = False) -> str:
        boxes = (
            f'<a href="#{box.anchor}" data-node="{box.anchor}">{_box(box)}</a>' if links else _box(box)
            for box in self.boxes
        )
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width:g} {self.height:g}" '
            f'width="{self.width:g}pt" height="{self.height:g}pt" font-size="10.5" text-anchor="middle" '
            'font-family="Libertinus Serif, Times New Roman, serif">'
            '<rect width="100%" height="100%" fill="#fff"/>\n'
            + "\n".join(chain(map(_arrow, self.arrows), boxes))
            + "</svg>\n"
        )


def lay_out(
    statements: Sequence[StatementResult],
    anchors: Mapping[str, str],
    names: Mapping[str, str],
    harmful: Container[str],
    affected: Container[str],
) -> Graph | None:
    """The graph of the statements that use, or are used by, another; None if there is none.

    `harmful` holds the ids of those with a defect that is carried forward, and `affected` those it reaches.
    """
    by_id = {statement.id: statement for statement in statements}
    needs = {
        s.id: [id for id in dict.fromkeys((*s.uses, s.restates)) if id and id in by_id and id != s.id]
        for s in statements
    }
    used = set(chain(*needs.values()))
    linked = [id for id in by_id if needs[id] or id in used]
    if not linked:
        return None
    faulty = {id for id in linked if any(check.verdict == "refuted" for check in by_id[id].checks)}
    shown, most = linked, None
    if len(linked) > MAX_NODES or sum(map(len, needs.values())) > MAX_EDGES:
        shown, most = _nearest([id for id in linked if id in faulty] or linked[-1:], needs), _USES_IN_A_PART
    index = {id: i for i, id in enumerate(shown)}
    edges = [(index[a], index[b]) for b in shown for a in [a for a in needs[b] if a in index][:most]]
    edges = _without_shortcuts(edges)
    labels = [_shortened(names[id]) for id in shown]
    widths = [round(len(label) * _LETTER + 10) for label in labels]
    size, centres, curves = min(
        (_graphviz(widths, edges, direction) for direction in ("TB", "LR")),
        key=lambda layout: max(1, layout[0][0] / _PAGE[0], layout[0][1] / _PAGE[1]),
    )
    boxes = [
        Box(
            anchors[s.id],
            label,
            s.status,
            statement_tone(s),
            s.id in affected,
            x - w / 2,
            y - _HEIGHT / 2,
            w,
        )
        for s, label, w, (x, y) in zip(map(by_id.__getitem__, shown), labels, widths, centres, strict=True)
    ]
    arrows = [
        Arrow(boxes[a].anchor, boxes[b].anchor, shown[a] in harmful or boxes[a].rests_on_a_defect, curve, tip)
        for (a, b), (tip, *curve) in zip(edges, curves, strict=True)
    ]
    return Graph(*size, boxes, arrows, len(linked) - len(shown))


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


def _nearest(start: Sequence[str], needs: Mapping[str, Sequence[str]]) -> list[str]:
    """The first statements that a breadth-first search reaches, along arrows in either direction."""
    neighbours: dict[str, list[str]] = {id: [] for id in needs}
    for id, used in needs.items():
        for other in used:
            neighbours[other].append(id)
    pending, found = deque(start[: _NODES_OF_A_PART // 2]), set[str]()
    while pending and len(found) < _NODES_OF_A_PART:
        if (id := pending.popleft()) not in found:
            found.add(id)
            pending.extend((*neighbours[id], *needs[id]))
    return [id for id in needs if id in found]


def _without_shortcuts(edges: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """Drop, one at a time, each arrow whose ends a path of other arrows joins. What rests on what is kept."""
    after: defaultdict[int, set[int]] = defaultdict(set)
    for a, b in edges:
        after[a].add(b)
    for a, b in edges:
        after[a].remove(b)
        reached, frontier = set[int](), {a}
        while frontier := set(chain(*(after[node] for node in frontier))) - reached:
            reached |= frontier
        if b not in reached:
            after[a].add(b)
    return [(a, b) for a, b in edges if b in after[a]]


def _graphviz(
    widths: Sequence[int], edges: Sequence[tuple[int, int]], direction: str
) -> tuple[Point, list[Point], list[list[Point]]]:
    """The size, the boxes' centres, and each arrow's tip followed by its curve; y grows downwards."""
    import pygraphviz

    graph = pygraphviz.AGraph(directed=True, rankdir=direction, nodesep=0.09, ranksep=0.42, nslimit=20)
    for node, width in enumerate(widths):
        graph.add_node(node, label="", shape="box", fixedsize=True, width=width / 72, height=_HEIGHT / 72)
    graph.add_edges_from(edges, arrowsize=0.5)
    graph.layout("dot")
    *_, right, top = map(float, graph.graph_attr["bb"].split(","))

    def point(text: str) -> Point:
        x, y = map(float, text.split(",")[-2:])
        return round(x + 4, 1), round(top - y + 4, 1)

    centres = [point(graph.get_node(node).attr["pos"]) for node in range(len(widths))]
    curves = [[point(text) for text in graph.get_edge(*edge).attr["pos"].split()] for edge in edges]
    return (round(right + 8), round(top + 8)), centres, curves


def _box(box: Box) -> str:
    outline = (
        f'stroke="{_FAULT}" stroke-width="1.5" stroke-dasharray="4 2"'
        if box.rests_on_a_defect
        else f'stroke="{box.tone.ink}" stroke-width="0.6"'
    )
    return (
        f"<g><title>{escape(box.name)}: {escape(box.status)}</title>"
        f'<rect x="{box.left:g}" y="{box.top:g}" width="{box.width:g}" height="{box.height:g}" rx="4" '
        f'fill="{box.tone.ground}" {outline}/>'
        f'<text x="{box.left + box.width / 2:g}" y="{box.top + 13:g}" fill="{box.tone.ink}">'
        f"{escape(box.name)}</text></g>"
    )


def _arrow(arrow: Arrow) -> str:
    colour = _FAULT if arrow.carries_a_defect else _LINE
    start, *controls = (f"{x:g},{y:g}" for x, y in arrow.curve)
    base, tip = complex(*arrow.curve[-1]), complex(*arrow.tip)
    wing = (tip - base) * 0.4j
    head = " ".join(f"{z.real:.1f},{z.imag:.1f}" for z in (base + wing, tip, base - wing))
    return (
        f'<g data-from="{arrow.source}" data-to="{arrow.target}">'
        f'<path d="M{start}C{" ".join(controls)}" fill="none" stroke="{colour}" stroke-width="0.8"/>'
        f'<polygon points="{head}" fill="{colour}"/></g>'
    )
