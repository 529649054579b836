"""Everything that can stand for graphs."""

import itertools
import os
import re
import shlex
import shutil
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from . import _native, _registry
from ._graph import Graph
from ._options import Request
from .errors import FileError, GraphError, UsageError

Source = tuple[str, Any]
GRAPH6 = re.compile(r"(>>\w+6<<)?[:&]?[?-~]+")
WORD = re.compile(r"[a-z_]{6,}")
# A short list of expressions and files is given to the sweep item by item, so that they see bound names.
MOST_ARGUMENTS = 256


@dataclass(frozen=True)
class Geng:
    """The graphs that nauty's geng writes. `geng` makes one."""

    arguments: tuple[str, ...]

    def _source(self, *more: str) -> Source:
        program = shutil.which("geng") or shutil.which("nauty-geng")
        if program is None:
            raise FileError("geng is not on the PATH; install nauty, or use 'connected(n)' up to n = 9")
        return "program", [program, "-q", *self.arguments, *more]


def geng(arguments: str) -> Geng:
    """The graphs of `geng ARGUMENTS`, such as `geng("-c 11")`. They never pass through Python.

    On a cluster each worker runs its own slice of geng.
    """
    return Geng(tuple(shlex.split(arguments)))


def _warn_of_lengths(lengths: Iterable[Any]) -> None:
    if any(length not in (None, 1) for length in lengths):
        warnings.warn("the weights of edges are ignored; only vertices have weights", stacklevel=2)


def _from_library(graph: Any) -> Graph | None:
    """Converts a networkx, igraph or Sage graph, which it knows by their methods."""
    weights: dict[Any, Any]
    if hasattr(graph, "nodes") and hasattr(graph, "adj"):
        vertices, edges = list(graph.nodes), list(graph.edges(data="weight"))
        weights = dict(graph.nodes(data="weight", default=1))
    elif hasattr(graph, "get_edgelist") and hasattr(graph, "vs"):
        vertices = graph.vs["name"] if "name" in graph.vs.attributes() else list(range(graph.vcount()))
        if len(set(vertices)) < len(vertices):
            raise GraphError("two vertices of the igraph graph have the same name")
        lengths = graph.es["weight"] if "weight" in graph.es.attributes() else itertools.repeat(None)
        edges = [
            (vertices[u], vertices[v], w) for (u, v), w in zip(graph.get_edgelist(), lengths, strict=False)
        ]
        given = graph.vs["weight"] if "weight" in graph.vs.attributes() else []
        weights = {v: w for v, w in zip(vertices, given, strict=False) if w is not None}
    elif hasattr(graph, "vertex_iterator") and hasattr(graph, "edge_iterator"):
        vertices, edges, weights = list(graph.vertex_iterator()), list(graph.edge_iterator()), {}
    else:
        return None
    _warn_of_lengths(length for _, _, length in edges)
    kind = "digraph" if graph.is_directed() else "graph"
    return Graph((edge[:2] for edge in edges), vertices=vertices, weights=weights, kind=kind, source=graph)


def _is_edge(item: Any) -> bool:
    """Tells `(u, v)`, `[u, v]` and `(u, v, data)` from a short list of edges, which is a graph."""
    if not isinstance(item, tuple | list) or len(item) not in (2, 3):
        return False
    nested = (list, tuple) if isinstance(item, list) else list
    return not any(isinstance(end, nested) for end in item[:2])


def _from_edges(edges: list[Any]) -> Graph:
    for i, edge in enumerate(edges):
        if not _is_edge(edge):
            raise GraphError(f"item {i} of the edge list is {edge!r}, which is no pair of vertices")
    data = (edge[2] for edge in edges if len(edge) == 3)
    _warn_of_lengths(item.get("weight") if isinstance(item, Mapping) else item for item in data)
    return Graph((edge[:2] for edge in edges), source=edges)


def _classify(graphs: Any) -> Source | Graph | Iterator[Any]:
    """A source that the library reads by itself, one graph, or the items of a collection."""
    if isinstance(graphs, bytes):
        graphs = graphs.decode("latin-1").strip()
    if isinstance(graphs, str):
        return "argument", graphs.strip() if GRAPH6.fullmatch(graphs.strip()) else graphs
    if isinstance(graphs, os.PathLike):
        return "path", os.fspath(graphs)
    if isinstance(graphs, Geng):
        return graphs._source()
    if isinstance(graphs, Graph):
        return graphs
    if (graph := _from_library(graphs)) is not None:
        return graph
    if hasattr(graphs, "shape") or isinstance(graphs, dict) or not isinstance(graphs, Iterable):
        raise GraphError(
            f"an object of type {type(graphs).__name__} is not taken as a graph; give a networkx, igraph or "
            "Sage graph, a list of edges, graph6, a path or an expression"
        )
    items = iter(graphs)
    head = list(itertools.islice(items, 1))
    return _from_edges([*head, *items]) if head and _is_edge(head[0]) else itertools.chain(head, items)


def read(source: Source, request: Request) -> list[Graph]:
    _, findings = _native.run("graphs", "", [source], request, _registry.catalogue())
    return [Graph._wrap(finding.graph(), finding.text) for finding in findings]


def _each(items: Iterable[Any]) -> Iterator[str | tuple[str | None, _native.Graph]]:
    for item in items:
        found = _classify(item)
        if isinstance(found, Graph):
            yield found._name, found._native
        elif not isinstance(found, tuple):
            yield from _each(found)
        elif found[0] == "argument" and GRAPH6.fullmatch(found[1]) and not _is_name(found[1]):
            yield found[1]
        else:
            yield from ((graph._name, graph._native) for graph in read(found, Request()))


def _is_name(text: str) -> bool:
    return bool(WORD.fullmatch(text)) and (text in _registry.catalogue().names() or os.path.exists(text))


def is_named_list(graphs: Any) -> bool:
    """Whether this is a short list of things that the library reads by itself."""
    if not isinstance(graphs, list | tuple) or not 0 < len(graphs) <= MOST_ARGUMENTS:
        return False
    names = (isinstance(item, str) and not GRAPH6.fullmatch(item.strip()) for item in graphs)
    return all(isinstance(item, str | os.PathLike | Geng) for item in graphs) and (
        any(names) or not all(isinstance(item, str) for item in graphs)
    )


def sources(graphs: Any) -> tuple[list[Source], Graph | None, bool]:
    """The sources of a sweep; the graph itself if it is one Python object; and whether it is a collection."""
    if is_named_list(graphs):
        return [source for item in graphs for source in sources(item)[0]], None, True
    found = _classify(graphs)
    if isinstance(found, tuple):
        return [found], None, isinstance(graphs, Geng)
    if isinstance(found, Graph):
        return [("graphs", _each([found]))], found, False
    return [("graphs", _each(found))], None, True


def one_graph(graph: Any) -> Graph:
    found = _classify(graph)
    if isinstance(found, Graph):
        return found
    graphs = read(found, Request()) if isinstance(found, tuple) else []
    if len(graphs) != 1:
        raise UsageError("exactly one graph is needed here")
    return graphs[0]
