"""Your own games and invariants."""

import inspect
import math
import numbers
import operator
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from . import _native
from ._graph import Graph
from .errors import UsageError

METHODS = ("start", "turn", "moves", "play", "score")


class Rules:
    """A user's game on one graph, with its moves as numbers: the vertices first, and then any others."""

    def __init__(self, game: Any, graph: Graph) -> None:
        self.game, self.graph, self.order = game, graph, graph.order
        self.players = tuple(getattr(game, "players", ("max", "min")))
        self.picks: list[Hashable] = list(graph.vertices)
        self.numbers = {pick: i for i, pick in enumerate(self.picks)}

    def start(self) -> Any:
        return self.game.start()

    def turn(self, position: Hashable) -> bool:
        player = self.game.turn(position)
        if player not in self.players:
            raise ValueError(f"turn() gave {player!r}, which is not one of the players {self.players}")
        return bool(player == self.players[0])

    def moves(self, position: Hashable) -> list[int]:
        moves = list(dict.fromkeys(self.game.moves(position)))
        for pick in moves:
            if self.numbers.setdefault(pick, len(self.picks)) == len(self.picks):
                self.picks.append(pick)
        return [self.numbers[pick] for pick in moves]

    def play(self, position: Hashable, number: int) -> Any:
        after = self.game.play(position, self.picks[number])
        if after is None:
            raise TypeError("play() gave None; it has to return the new position")
        return after

    def score(self, position: Hashable) -> int:
        return operator.index(self.game.score(position))

    def name(self, number: int) -> str:
        return self.graph._name_move(self.picks[number])


def plain(value: Any) -> object:
    """A value as the native module reads it."""
    if isinstance(value, bool | str):
        return value
    if type(value).__name__ in ("bool", "bool_"):
        return bool(value)
    if hasattr(value, "__index__") and not isinstance(value, numbers.Rational):
        return operator.index(value)
    if isinstance(value, numbers.Rational):
        parts = (value.numerator, value.denominator)
        # Sage has these as methods.
        numerator, denominator = (int(part() if callable(part) else part) for part in parts)
        return numerator if denominator == 1 else (numerator, denominator)
    if isinstance(value, float) and value == math.inf:
        return None
    raise TypeError(f"{value!r} is not exact; give an int, a Fraction, a bool, a str or math.inf")


@dataclass(frozen=True)
class Registration:
    name: str
    code: Callable[..., Any]
    version: int

    def add_to(self, catalogue: _native.Catalogue) -> _native.Catalogue:
        is_game = inspect.isclass(self.code)
        missing = [method for method in METHODS if is_game and not callable(getattr(self.code, method, None))]
        if missing:
            raise UsageError(f"the game class {self.code.__name__} has no method {', '.join(missing)}")
        parameters = list(inspect.signature(self.code).parameters.values())[1:]
        defaults: list[tuple[str, object]] = [
            (it.name, it.default) for it in parameters if isinstance(it.default, int | str)
        ]

        def call(native: _native.Graph, arguments: dict[str, Any]) -> object:
            graph = Graph._wrap(native)
            made = self.code(graph, **arguments)
            return Rules(made, graph) if is_game else plain(made)

        return catalogue.with_entry(self.name, is_game, call, defaults, self.version)


registered: dict[str, Registration] = {}
_catalogue = _native.Catalogue()


def catalogue() -> _native.Catalogue:
    return _catalogue


def register(name: str, code: Callable[..., Any], *, version: int = 0) -> None:
    """Adds a game or an invariant to the language, in place of any that you added under that name before.

    Args:
        name: What expressions call it. It cannot be a built-in name.
        code: A function of a `Graph` that returns an int, a Fraction, a bool, a str or `math.inf`; or a
            game class, which is made from a `Graph` and has the methods `start()`, `turn(position)`,
            `moves(position)`, `play(position, move)` and `score(position)`. Positions and moves are
            immutable and hashable. `turn` returns "max" or "min", or one of the class's own two `players`,
            of whom the first wants the score high. The game is over when there are no moves, which has to
            be within 1,000. Further parameters whose defaults are ints, bools or strings become arguments.
        version: Journals record it, so raise it whenever a change to your code could change a value.
    """
    global _catalogue
    registration = Registration(name, code, version)
    _catalogue = registration.add_to(_catalogue)
    registered[name] = registration
