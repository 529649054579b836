"""Graphs with any hashable labels."""

from __future__ import annotations

import operator
import re
import warnings
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from . import _native
from .errors import GraphError, LimitError

INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")


def _texts(labels: tuple[Hashable, ...]) -> list[str]:
    """A different text for each label: what `str` gives, unless that is the same for two, like 1 and "1"."""
    for spell in (str, repr):
        texts = [spell(label) for label in labels]
        if len(set(texts)) == len(texts):
            return texts
    return [f"{label}#{i}" for i, label in enumerate(labels)]


def edge_name(ends: Iterable[str]) -> str:
    """An edge as the library writes it."""
    return "-".join(f"({end})" if "-" in end[1:] else end for end in ends)


def _weight(vertex: Hashable, weight: Any) -> int:
    try:
        if weight == int(weight) and 0 < weight < 2**63:
            return int(weight)
    except (TypeError, ValueError, OverflowError):
        pass
    raise GraphError(f"vertex {vertex!r} has weight {weight!r}; weights are positive 63-bit integers")


class Graph:
    """A simple graph, a digraph or a hypergraph, which never changes. Vertices are known by their labels.

    Results hold graphs in this form, and your own games and invariants are given them. You need not make
    one: every function also takes networkx, igraph and Sage graphs, edge lists, graph6, files and
    expressions.

    Args:
        edges: Pairs of labels, or with `kind="hypergraph"` any sets of them.
        vertices: The vertices that come first, in order. Those of the edges are added as they appear.
        weights: A positive integer for any vertex whose weight is not 1.
        kind: "graph", "digraph" or "hypergraph".
        source: Anything; it is kept as the attribute `source`.
    """

    def __init__(
        self,
        edges: Iterable[Iterable[Hashable]] = (),
        *,
        vertices: Iterable[Hashable] = (),
        weights: Mapping[Any, int] | None = None,
        kind: str = "graph",
        source: object = None,
    ) -> None:
        if kind not in ("graph", "digraph", "hypergraph"):
            raise GraphError(f"kind is 'graph', 'digraph' or 'hypergraph', not {kind!r}")
        index = {vertex: i for i, vertex in enumerate(dict.fromkeys(vertices))}
        rows = [[index.setdefault(vertex, len(index)) for vertex in edge] for edge in edges]
        if kind != "hypergraph":
            for i, row in enumerate(rows):
                if len(row) != 2:
                    raise GraphError(f"edge {i} has {len(row)} ends; for sets, use kind='hypergraph'")
            if any(u == v for u, v in rows):
                warnings.warn("loops are ignored", stacklevel=2)
                rows = [[u, v] for u, v in rows if u != v]
        for vertex in set(weights or ()) - index.keys():
            raise GraphError(f"there is a weight for {vertex!r}, which is no vertex")
        labels = tuple(index)
        weighed = [_weight(vertex, weights.get(vertex, 1)) for vertex in labels] if weights else None
        self._native = _native.Graph(kind, len(labels), rows, _texts(labels), weighed, (labels, source))
        self._name: str | None = None

    @classmethod
    def _wrap(cls, native: _native.Graph, name: str | None = None) -> Graph:
        graph = cls.__new__(cls)
        graph._native, graph._name = native, name
        return graph

    @property
    def name(self) -> str:
        """The expression, the file's name or the graph6 string."""
        return self._name or self._native.text()

    @property
    def source(self) -> Any:
        """The networkx, igraph or Sage graph or the edge list that it was made from, or `None`."""
        return (self._native.origin() or (None, None))[1]

    @property
    def kind(self) -> str:
        """One of "graph", "digraph" and "hypergraph"."""
        return self._native.kind()

    @cached_property
    def vertices(self) -> tuple[Any, ...]:
        """The labels, in order. They are 0, 1, ... unless the input had its own."""
        if origin := self._native.origin():
            return tuple(origin[0])
        texts = self._native.labels()
        return tuple(map(int, texts) if all(map(INTEGER.fullmatch, texts)) else texts)

    @cached_property
    def edges(self) -> tuple[tuple[Any, ...], ...]:
        """The edges, the arcs or the sets."""
        return tuple(tuple(self.vertices[v] for v in row) for row in self._native.rows())

    @cached_property
    def weights(self) -> Mapping[Any, int]:
        """The weight of each vertex."""
        return dict(zip(self.vertices, self._native.weights(), strict=True))

    @property
    def order(self) -> int:
        """The number of vertices."""
        return len(self.vertices)

    @property
    def size(self) -> int:
        """The number of edges, arcs or sets."""
        return len(self.edges)

    @cached_property
    def _neighbors(self) -> dict[Any, tuple[Any, ...]]:
        found: dict[Any, dict[Any, None]] = {vertex: {} for vertex in self.vertices}
        for edge in self.edges:
            for vertex in edge[: 1 if self.kind == "digraph" else None]:
                found[vertex].update((other, None) for other in edge if other != vertex)
        return {vertex: tuple(others) for vertex, others in found.items()}

    def neighbors(self, vertex: Hashable) -> tuple[Any, ...]:
        """The neighbours: out-neighbours in a digraph, and in a hypergraph those that share a set."""
        return self._neighbors[vertex]

    def degree(self, vertex: Hashable) -> int:
        """The number of `neighbors`."""
        return len(self._neighbors[vertex])

    def to_networkx(self) -> Any:
        """A networkx graph or digraph, with a `weight` on each vertex if any is not 1."""
        import networkx

        if self.kind == "hypergraph":
            raise GraphError("networkx has no hypergraphs; `edges` has the sets")
        graph = networkx.DiGraph() if self.kind == "digraph" else networkx.Graph()
        weighted = any(weight != 1 for weight in self.weights.values())
        graph.add_nodes_from((v, {"weight": w} if weighted else {}) for v, w in self.weights.items())
        graph.add_edges_from(self.edges)
        return graph

    @cached_property
    def _by_text(self) -> dict[str, Any]:
        return dict(zip(self._native.labels(), self.vertices, strict=True))

    @cached_property
    def _text_of(self) -> dict[Any, str]:
        return {vertex: text for text, vertex in self._by_text.items()}

    @cached_property
    def _places(self) -> dict[Any, int]:
        return {vertex: i for i, vertex in enumerate(self.vertices)}

    def _read_move(self, name: object) -> Any:
        """The label that a move's name stands for, or the pair of labels for an edge `U-V`."""
        text, known = str(name), self._by_text
        if text in known:
            return known[text]
        return self._edges_by_name.get(text, name)

    @cached_property
    def _edges_by_name(self) -> dict[str, tuple[Any, ...]]:
        return {self._name_move(edge): edge for edge in self.edges if len(edge) == 2}

    def _name_move(self, move: Any) -> str:
        known = self._text_of
        if isinstance(move, Hashable) and move in known:
            return known[move]
        if isinstance(move, tuple | list) and len(move) == 2 and all(end in known for end in move):
            return edge_name(known[end] for end in sorted(move, key=self._places.__getitem__))
        return str(move)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.vertices)

    def __len__(self) -> int:
        return self.order

    def __eq__(self, other: object) -> bool:
        parts = operator.attrgetter("kind", "vertices", "edges", "weights")
        return isinstance(other, Graph) and bool(parts(self) == parts(other))

    def __hash__(self) -> int:
        return hash((self.vertices, self.edges))

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (self.edges, self.vertices, self.weights, self.kind, self._name)

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name[:60]}: order {self.order}, size {self.size}>"

    def _repr_svg_(self) -> str | None:
        try:
            return _native.Picture.of_graph(self._native).svg()
        except LimitError:
            return None


def _rebuild(edges: Any, vertices: Any, weights: Any, kind: str, name: str | None) -> Graph:
    return Graph._wrap(Graph(edges, vertices=vertices, weights=weights, kind=kind)._native, name)
