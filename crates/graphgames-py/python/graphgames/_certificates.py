"""Checking certificates."""

import json
import os
from dataclasses import dataclass, field
from typing import Any

from . import _commands, _inputs, _native, _registry
from ._options import Limits
from .errors import GraphError


@dataclass(frozen=True)
class Proof:
    """What a certificate proves: the game, the graph as graph6, and the value or else bounds on it."""

    game: str
    graph: str
    value: Any
    lower: Any
    upper: Any
    _text: str = field(compare=False)

    def __repr__(self) -> str:
        return self._text


def verify(
    path: str | os.PathLike[str],
    /,
    *,
    game: str | None = None,
    graph: _commands.OneGraph | None = None,
    memory: int | str | None = None,
) -> Proof:
    """Checks a certificate with the independent checker, and raises `CertificateError` unless it is valid.

    Given `game` or `graph`, it also checks that they are the ones that the certificate is about.
    """

    def meant(stated: str) -> tuple[str | None, str | None]:
        if game is None:
            return None, None if graph is None else _inputs.one_graph(graph)._native.text()
        own = stated if "(" in stated else f'graph6("{stated}")'
        board = _inputs.one_graph(own if graph is None else graph)._native
        try:
            return _native.Position(game, board, _registry.catalogue(), Limits()).statement()
        except GraphError:
            return game, board.text()

    proved = json.loads(_native.verify(path, meant, Limits.of({"memory": memory})))
    value, lower, upper = (int(it) if it and it[-1].isdigit() else it for it in proved[2:5])
    return Proof(proved[0], proved[1], value, lower, upper, proved[5])
