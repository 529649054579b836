import math
import traceback
from fractions import Fraction

import graphgames as gg
import pytest


class EdgeMatching:
    """The players pick disjoint edges, and the score is how many."""

    def __init__(self, graph):
        self.edges = graph.edges

    def start(self):
        return frozenset()

    def turn(self, covered):
        return "min" if len(covered) % 4 else "max"

    def moves(self, covered):
        return [edge for edge in self.edges if covered.isdisjoint(edge)]

    def play(self, covered, edge):
        return covered | set(edge)

    def score(self, covered):
        return len(covered) // 2


def test_moves_need_not_be_vertices():
    gg.register("edge_matching", EdgeMatching)
    result = gg.solve("edge_matching", [("a", "b"), ("b", "c"), ("c", "d")])
    assert (result.value, sorted(result.line), result.players) == (
        2,
        [("a", "b"), ("c", "d")],
        ["max", "min"],
    )
    assert result.move_values() == {("a", "b"): 2, ("b", "c"): 1, ("c", "d"): 2}
    assert gg.check("edge_matching <= matching_number", "graphs(5)").holds
    with pytest.raises(gg.UsageError, match="no certificate"):
        gg.solve("edge_matching", "path(3)", certificate="unwritten")


def test_an_exception_comes_back_with_its_traceback():
    class Broken(EdgeMatching):
        def score(self, covered):
            return {}["missing"]

    gg.register("broken", Broken)
    with pytest.raises(KeyError, match="missing") as caught:
        gg.count("broken", "trees(5)", skip_invalid=True)
    assert traceback.extract_tb(caught.value.__traceback__)[-1].name == "score"


@pytest.mark.parametrize(
    ("method", "code", "kind", "message"),
    [
        ("play", lambda self, covered, edge: covered, gg.LimitError, "1000 moves"),
        ("play", lambda self, covered, edge: set(edge), TypeError, "unhashable"),
        ("play", lambda self, covered, edge: None, TypeError, "new position"),
        ("turn", lambda self, covered: 0, ValueError, "not one of the players"),
        ("score", lambda self, covered: 0.5, TypeError, "float"),
    ],
)
def test_mistakes_in_a_game_are_explained(method, code, kind, message):
    gg.register("faulty", type("Faulty", (EdgeMatching,), {method: code}))
    with pytest.raises(kind, match=message):
        gg.solve("faulty", "path(3)")


def test_invariants_are_exact_and_take_arguments():
    gg.register("share", lambda graph, k=1: Fraction(k, graph.size) if graph.size else math.inf)
    assert [it.value for it in gg.solve("share(k=2) + 1", ["path(5)", "empty(2)"])] == [Fraction(3, 2), "inf"]
    gg.register("rough", lambda graph: 0.1)
    with pytest.raises(TypeError, match="not exact"):
        gg.solve("rough", "@")
    with pytest.raises(gg.UsageError, match="built in"):
        gg.register("order", len)


def test_a_journal_records_the_version(tmp_path):
    gg.register("versioned", len, version=1)
    assert gg.count("versioned", "trees(5)", journal=tmp_path / "j") == {5: 3}
    gg.register("versioned", len, version=2)
    with pytest.raises(gg.UsageError, match="version"):
        gg.count("versioned", "trees(5)", journal=tmp_path / "j")
