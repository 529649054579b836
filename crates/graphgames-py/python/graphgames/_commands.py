"""The commands that run over graphs."""

import json
import os
import warnings
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, Protocol, cast, overload

from . import _cluster, _inputs, _native, _registry
from ._graph import Graph
from ._options import Limits, Request
from ._results import Check, Counts, Picked, Result, Table, graph_of, result_of
from .errors import UsageError


class LibraryGraph(Protocol):
    """A networkx, igraph or Sage graph."""

    def is_directed(self) -> bool: ...


OneGraph = str | bytes | os.PathLike[str] | Graph | LibraryGraph | Sequence[tuple[Hashable, Hashable]]
Graphs = OneGraph | _inputs.Geng | Iterable[Any]


def _run(
    command: str, expression: str, graphs: Graphs, request: Request, client: Any, shards: int | None
) -> Any:
    if client is not None:
        return result_of(*_cluster.run(client, command, expression, graphs, request, shards), request.limits)
    if shards is not None:
        raise UsageError("shards needs a client; to run one shard here, give shard=(index, count)")
    found = _native.run(command, expression, _inputs.sources(graphs)[0], request, _registry.catalogue())
    return result_of(*found, request.limits)


@overload
def solve(
    expression: str,
    graph: OneGraph,
    /,
    *,
    moves: Sequence[Any] = ...,
    certificate: str | os.PathLike[str] | None = ...,
    **options: Any,
) -> Result: ...
@overload
def solve(
    expression: str, graph: _inputs.Geng | Iterable[Any], /, *, moves: Sequence[Any] = ..., **options: Any
) -> list[Result]: ...
def solve(
    expression: str,
    graph: Graphs,
    /,
    *,
    moves: Sequence[Any] = (),
    certificate: str | os.PathLike[str] | None = None,
    **options: Any,
) -> Result | list[Result]:
    """The value of a game or any expression, with a line of best play.

    Args:
        expression: Such as "voronoi(rounds=2)".
        graph: One graph, which gives one `Result`; or a list or any other iterable, which gives a list.
        moves: The picks already made, by their labels.
        certificate: A file to write a proof of the value to, for `verify`.
        **options: These are the same for every command. `threads`; `memory`, in bytes or as "512M";
            `time_limit` for each graph, in seconds or as "90s"; `method`, "auto" or "search"; `where`, a
            condition; `skip_invalid`; `input_format`; `journal`, a file to carry on from; `shard`, a pair
            (index, count); `presplit`. Any other keyword binds a name to a range, a list or text in the
            language: `k=range(2, 8), m="k..9"`.
    """
    request = Request.of(options, expression, graph)
    sources, single, many = _inputs.sources(graph)
    request.open_with(moves, single)
    request.certificate = certificate
    command = "solve" if many else "solve one"
    report, findings = _native.run(command, expression, sources, request, _registry.catalogue())
    if report.kind == "certify" and not json.loads(report.json):
        warnings.warn("the time limit left the certificate without the whole value", stacklevel=2)
    results = cast(list[Result], result_of(report, findings, request.limits))
    return results if many else results[0]


def table(
    expression: str,
    graphs: Graphs,
    /,
    *,
    moves: Sequence[Any] = (),
    client: Any = None,
    shards: int | None = None,
    **options: Any,
) -> Table:
    """Values laid out by the bound names: `table("occupation", "grid(k,m)", k=range(2, 5), m="k..6")`.

    `client` and `shards` are as for `count`, and the other options as for `solve`.
    """
    request = Request.of(options, expression, graphs)
    request.open_with(moves, None)
    return cast(Table, _run("table", expression, graphs, request, client, shards))


def count(
    expression: str,
    graphs: Graphs,
    /,
    *,
    by: str | None = None,
    client: Any = None,
    shards: int | None = None,
    **options: Any,
) -> Counts:
    """How many graphs have each value.

    Args:
        expression: What to count the values of.
        graphs: Any graphs. An iterable is read lazily.
        by: An expression to group the counts by.
        client: A Dask client to run on. `journal` is then a folder, which keeps each finished shard.
        shards: How many tasks to split the work into on a cluster; 64 by default.
        **options: As for `solve`.
    """
    request = Request.of(options, expression, graphs, by)
    request.by = by
    return cast(Counts, _run("count", expression, graphs, request, client, shards))


def pick(
    condition: str, graphs: Graphs, /, *, client: Any = None, shards: int | None = None, **options: Any
) -> Picked:
    """The graphs that satisfy a condition. The options are as for `count`."""
    return cast(
        Picked, _run("pick", condition, graphs, Request.of(options, condition, graphs), client, shards)
    )


def check(
    claim: str,
    graphs: Graphs,
    /,
    *,
    stop_early: bool = False,
    client: Any = None,
    shards: int | None = None,
    **options: Any,
) -> Check:
    """Whether a claim holds for every graph, with its counterexamples. No theorem is assumed by default.

    With `stop_early` it stops at the first counterexample. The other options are as for `count`.
    """
    request = Request.of(options, claim, graphs)
    request.stop_early = stop_early
    return cast(Check, _run("check", claim, graphs, request, client, shards))


def graphs(graphs: Graphs, /, **options: Any) -> list[Graph]:
    """Reads or builds graphs: `graphs("trees(7)")`, `graphs("roads.graphml")`. Options are as for `solve`."""
    request = Request.of(options, graphs)
    _, findings = _native.run("graphs", "", _inputs.sources(graphs)[0], request, _registry.catalogue())
    return [graph_of(finding) for finding in findings]


def merge(journals: Iterable[str | os.PathLike[str]], /) -> Counts | Picked | Check | Table | list[Result]:
    """One result from the journals of a run's shards.

    A repeated or foreign shard is an error. A missing or unfinished one is named in a warning, and the
    result is then not `finished`.
    """
    report, findings, gaps = _native.merge(list(journals), Limits())
    if gaps:
        warnings.warn("; ".join(gaps), stacklevel=2)
    return cast(Counts | Picked | Check | Table | list[Result], result_of(report, findings, Limits()))
