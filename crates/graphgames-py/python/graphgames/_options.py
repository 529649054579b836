"""The keyword arguments that the commands share."""

import difflib
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from ._graph import Graph, edge_name
from .errors import UsageError

BYTES = {"": 1, "k": 2**10, "m": 2**20, "g": 2**30, "t": 2**40}
SECONDS = {"": 1, "ms": 0.001, "s": 1, "m": 60, "min": 60, "h": 3600, "d": 86400}
LIMITS = ("threads", "memory", "time_limit", "method")
SWEEP = ("where", "skip_invalid", "input_format", "journal", "shard", "presplit")


def _quantity(name: str, given: Any, units: dict[str, Any], example: str) -> float | None:
    if given is None:
        return None
    parts = re.fullmatch(r"([0-9.]+(?:e[-+]?\d+)?) *([a-z]*?)(?:i?b)?", str(given).lower())
    if parts is None or parts[2] not in units or parts[1].count(".") > 1 or not parts[1].strip(".0"):
        raise UsageError(f"{name} is a positive number, or text such as {example!r}, not {given!r}")
    return float(parts[1]) * float(units[parts[2]])


@dataclass
class Limits:
    threads: int | None = None
    memory: int | None = None
    time_limit: float | None = None
    method: str | None = None

    @classmethod
    def of(cls, options: dict[str, Any]) -> "Limits":
        for name in options.keys() - LIMITS:
            raise TypeError(f"unexpected keyword argument {name!r}; the options are {', '.join(LIMITS)}")
        threads, memory = options.get("threads"), _quantity("memory", options.get("memory"), BYTES, "512M")
        if threads is not None and (not isinstance(threads, int) or threads < 1):
            raise UsageError(f"threads is a whole number of at least 1, not {threads!r}")
        time_limit = _quantity("time_limit", options.get("time_limit"), SECONDS, "90s")
        return cls(threads, None if memory is None else int(memory), time_limit, options.get("method"))


def _source(value: Any) -> str:
    """The text of a value in the language. A string is taken as such text already."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, range):
        return f"{value[0]}..{value[-1]}:{value.step}".removesuffix(":1") if value else "[]"
    if isinstance(value, str | Fraction | float) or hasattr(value, "__index__"):
        return str(value)
    from ._inputs import one_graph

    if isinstance(value, Iterable) and not isinstance(value, Graph) and not hasattr(value, "is_directed"):
        return f"[{','.join(map(_source, value))}]"
    text = one_graph(value)._native.text()
    return text if "(" in text else f'graph6("{text}")'


@dataclass
class Request:
    limits: Limits = field(default_factory=Limits)
    ranges: list[tuple[str, str]] = field(default_factory=list)
    condition: str | None = None
    skip_invalid: bool = False
    input_format: str | None = None
    journal: str | os.PathLike[str] | None = None
    shard: tuple[int, int] | None = None
    presplit: bool = False
    moves: list[str] = field(default_factory=list)
    each_move: bool = False
    by: str | None = None
    stop_early: bool = False
    certificate: str | os.PathLike[str] | None = None

    @classmethod
    def of(cls, options: dict[str, Any], *mentions: Any) -> "Request":
        """Reads the options. Any other keyword binds a name, which some text of the request must use."""
        ranges = [(name, _source(value)) for name, value in options.items() if name not in LIMITS + SWEEP]
        texts = [*mentions, options.get("where"), *(text for _, text in ranges)]
        texts += [item for text in mentions if isinstance(text, list | tuple) for item in text[:256]]
        used = set(re.findall(r"\w+", " ".join(text for text in texts if isinstance(text, str))))
        for name, _ in ranges:
            if name not in used:
                near = difflib.get_close_matches(name, LIMITS + SWEEP, 1)
                hint = f"; did you mean {near[0]!r}?" if near else ""
                raise TypeError(f"{name!r} is no option, and no expression uses it as a bound name{hint}")
        return cls(
            Limits.of({name: options[name] for name in LIMITS if name in options}),
            ranges,
            condition=options.get("where"),
            **{name: options[name] for name in SWEEP[1:] if name in options},
        )

    def open_with(self, moves: Iterable[Any], graph: Graph | None) -> None:
        if isinstance(moves, str):
            raise TypeError("moves is a list of labels, not one string")
        plain = (edge_name(map(str, move)) if isinstance(move, tuple | list) else str(move) for move in moves)
        self.moves = list(plain if graph is None else map(graph._name_move, moves))
