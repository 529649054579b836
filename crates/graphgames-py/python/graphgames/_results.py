"""What the commands return."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, overload

from . import _native, _registry
from ._graph import Graph
from ._options import Limits
from ._pictures import Picture
from .errors import LimitError, UsageError


def value_of(data: Any) -> Any:
    """A value of the JSON in Python's terms. A list becomes a tuple, so that any value can be a key."""
    if isinstance(data, list):
        return tuple(map(value_of, data))
    return Fraction(data) if isinstance(data, str) and re.fullmatch(r"-?\d+/[1-9]\d*", data) else data


def bindings_of(record: dict[str, Any]) -> dict[str, Any]:
    return {name: value_of(value) for name, value in record.get("bindings", {}).items()}


def graph_of(finding: _native.Finding) -> Graph:
    return Graph._wrap(finding.graph(), json.loads(finding.json)["graph"])


def read_move_values(position: _native.Position, graph: Graph, limits: Limits) -> dict[Any, Any]:
    return {
        graph._read_move(pick): value_of(value) for pick, value in json.loads(position.move_values(limits))
    }


class Result:
    """The value of an expression on one graph. In Jupyter it draws its line of best play.

    Attributes:
        value: An int, a Fraction, a bool or a word such as "alice" or "inf"; `None` if it is undecided.
        lower: The value is at least this, if anything is known.
        upper: The value is at most this, if anything is known.
        line: Best play from the start, by the labels of vertices; an edge is a pair. `None` if there is none.
        players: Who makes each pick of the line.
        game: The expression with every argument spelled out.
        graph: The graph.
        bindings: The values of the bound names.
        method: "search", or the name of the theorem that was used.
        record: Everything that `solve --json` prints, such as `nodes`, `a_time` or `pairing`.
    """

    def __init__(self, finding: _native.Finding, limits: Limits) -> None:
        self._finding, self._limits, self._catalogue = finding, limits, _registry.catalogue()
        self.record: dict[str, Any] = json.loads(finding.json)
        self.graph = Graph._wrap(finding.graph(), self.record["graph"])
        self.game: str = self.record["game"]
        self.value: Any = value_of(self.record["value"])
        self.lower: Any = value_of(self.record["lower"])
        self.upper: Any = value_of(self.record["upper"])
        line = self.record["line"]
        self.line: list[Any] | None = line and [self.graph._read_move(pick) for pick in line]
        self.players: list[str] | None = self.record["players"]
        self.bindings = bindings_of(self.record)
        self.method: str = self.record["method"]

    def _position(self) -> _native.Position:
        return _native.Position(self.game, self.graph._native, self._catalogue, self._limits)

    def move_values(self) -> dict[Any, Any]:
        """The value after each legal move, or `None` where the time limit leaves it undecided."""
        return read_move_values(self._position(), self.graph, self._limits)

    def draw(self) -> Picture:
        """The end of the line of best play, with its moves numbered; or the graph, if this is no game."""
        try:
            position = self._position()
        except UsageError:
            return Picture(_native.Picture.of_graph(self.graph._native))
        return Picture(position.picture(self._finding, self._limits))

    def __repr__(self) -> str:
        return self._finding.text

    def _repr_svg_(self) -> str | None:
        try:
            return self._position().picture(self._finding, self._limits).svg()
        except (LimitError, UsageError):
            return None


class Summary:
    """What became of the graphs of a run.

    Attributes:
        read: All the graphs, with those that were skipped, invalid or undecided.
        skipped: Those that `where` left out.
        invalid: Those that `skip_invalid` passed over.
        undecided: Those that the time limit left undecided.
        undecided_graphs: Those graphs themselves, for a second try.
        methods: How many were decided by search, and how many by each theorem.
        finished: False if the run stopped early or a shard is missing.
    """

    def __init__(self, report: _native.Report, findings: list[_native.Finding]) -> None:
        data = json.loads(report.json)
        self._text, self._record = report.text, data["record"]
        self.read: int = data["summary"]["read"]
        self.skipped: int = data["summary"]["skipped"]
        self.invalid: int = data["summary"]["invalid"]
        self.undecided: int = data["summary"]["undecided"]
        self.methods: dict[str, int] = data["summary"]["methods"]
        self.finished: bool = data["finished"]
        self.undecided_graphs = [graph_of(finding) for finding in findings if finding.kind == "undecided"]

    def __repr__(self) -> str:
        return self._text


@dataclass(frozen=True)
class Count:
    """How many graphs have one value, within the group `by`, and the name of the first of them."""

    by: Any
    value: Any
    count: int
    example: str


class Counts(Summary, Mapping[Any, int]):
    """The result of `count`: a mapping from each value, or from `(group, value)`, to its number of graphs.

    Attributes:
        rows: The same, with an example of each.
    """

    def __init__(self, report: _native.Report, findings: list[_native.Finding]) -> None:
        super().__init__(report, findings)
        self.rows = [
            Count(value_of(row.get("by")), value_of(row["value"]), row["count"], row["example"])
            for row in self._record["counts"]
        ]
        self._counts = {row.value if row.by is None else (row.by, row.value): row.count for row in self.rows}

    def __getitem__(self, value: Any) -> int:
        return self._counts[value]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def to_pandas(self) -> Any:
        """A DataFrame with the columns value, count and example, and by if the counts are grouped."""
        import pandas

        frame = pandas.DataFrame(map(vars, self.rows), columns=["by", "value", "count", "example"])
        return frame if any(row.by is not None for row in self.rows) else frame.drop(columns="by")


class Picked(Summary, Sequence[Graph]):
    """The result of `pick`: the graphs that satisfy the condition, in input order."""

    def __init__(self, report: _native.Report, findings: list[_native.Finding]) -> None:
        super().__init__(report, findings)
        self._graphs = [graph_of(finding) for finding in findings if finding.kind == "graph"]

    @overload
    def __getitem__(self, index: int) -> Graph: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Graph]: ...
    def __getitem__(self, index: int | slice) -> Graph | Sequence[Graph]:
        return self._graphs[index]

    def __len__(self) -> int:
        return len(self._graphs)


@dataclass(frozen=True)
class Counterexample:
    """A graph on which a claim is false, with the value of each side of the comparison that fails."""

    graph: Graph
    bindings: dict[str, Any]
    left: Any
    right: Any
    _text: str = field(compare=False)

    def __repr__(self) -> str:
        return self._text

    def _repr_svg_(self) -> str | None:
        return self.graph._repr_svg_()


class Check(Summary):
    """The result of `check`. It is true only if the claim holds.

    Attributes:
        holds: `None` if there is no counterexample but not every graph was decided.
        true: On how many graphs the claim is true.
        false: On how many it is false.
        counterexamples: Those graphs, in input order.
    """

    def __init__(self, report: _native.Report, findings: list[_native.Finding]) -> None:
        super().__init__(report, findings)
        self.true: int = self._record["true"]
        self.false: int = self._record["false"]
        self.holds = False if self.false else (self.finished and not self.undecided) or None
        found = [(it, json.loads(it.json)) for it in findings if it.kind == "counterexample"]
        self.counterexamples = [
            Counterexample(
                graph_of(it), bindings_of(data), value_of(data["left"]), value_of(data["right"]), it.text
            )
            for it, data in found
        ]

    def __bool__(self) -> bool:
        return self.holds is True


class Table(Summary):
    """The result of `table`. In Jupyter it shows itself.

    Attributes:
        cells: A record for each graph, with the keys of `solve --json`.
    """

    def __init__(self, report: _native.Report, findings: list[_native.Finding]) -> None:
        super().__init__(report, findings)
        self._report = report
        self.cells: list[dict[str, Any]] = self._record["cells"]

    def render(self, format: str = "text") -> str:
        """The table as text, markdown, csv, latex or json, or as a heat map in svg."""
        return self._report.render(format)

    def to_pandas(self) -> Any:
        """A DataFrame laid out by the bound names. A cell that is undecided or absent is missing."""
        import pandas

        names, across, columns, rows = json.loads(self._report.layout())
        keys = [value_of(keys) for keys, _ in rows]
        index = pandas.MultiIndex.from_tuples(keys, names=names) if names else None
        if index is not None and len(names) == 1:
            index = index.get_level_values(0)
        values = [list(value_of(cells)) for _, cells in rows]
        header = pandas.Index(list(value_of(columns)), name=across)
        return pandas.DataFrame(values, index=index, columns=header, dtype=object).convert_dtypes()

    def _repr_markdown_(self) -> str:
        return self.render("markdown")


def result_of(report: _native.Report, findings: list[_native.Finding], limits: Limits) -> Any:
    if report.kind in ("solve", "certify"):
        return [Result(finding, limits) for finding in findings if finding.kind == "solution"]
    return {"table": Table, "count": Counts, "pick": Picked, "check": Check}[report.kind](report, findings)
