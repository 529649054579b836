"""Benchmarks of whole processes, as Markdown tables. They need graphgames, geng and GNU time on the PATH."""

import argparse
import json
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median

GENG = "geng" if shutil.which("geng") else "nauty-geng"
SWEPT = ["order", "distance(first=max)", "last_move", "occupation", "voronoi", "mct", "guess"]
GROWING = {
    "distance(first=min)": [7, 8, 9, 10, 11],
    "occupation": [7, 9, 11, 13, 15],
    "voronoi(rounds=4)": [5, 6, 7, 8, 9],
}


@dataclass
class Run:
    output: str
    seconds: float
    megabytes: float


def run(command: str, feed: str = "true") -> Run:
    """The time of the pipe from `feed` into `command`, and the peak memory of `command`."""
    with tempfile.NamedTemporaryFile("r") as report:
        started = time.perf_counter()
        script = f"{feed} | env time --quiet --format %M --output {report.name} {command}"
        done = subprocess.run(script, shell=True, stdout=subprocess.PIPE, text=True, check=False)
        if done.returncode not in (0, 3):
            sys.exit(f"failed: {script}")
        return Run(done.stdout, time.perf_counter() - started, int(report.read()) / 1024)


def row(*cells: object) -> None:
    print("|", " | ".join(f"{c:.2f}" if isinstance(c, float) else str(c) for c in cells), "|", flush=True)


def header(*names: str) -> None:
    print()
    row(*names)
    row(*["---"] * len(names))


def sweeps() -> None:
    header("expression", *(f"n = {n}: {what}" for n in (9, 10) for what in ("seconds", "× geng", "MB")))
    alone = {n: run(f"{GENG} -qc {n} /dev/null").seconds for n in (9, 10)}
    row("geng alone", alone[9], "", "", alone[10], "", "")
    for expression in SWEPT:
        command = f"graphgames count {shlex.quote(expression)} --threads 2"
        runs = {n: run(command, f"{GENG} -qc {n}") for n in alone}
        figures = [(it.seconds, it.seconds / alone[n], round(it.megabytes)) for n, it in runs.items()]
        row(f"`{expression}`", *figures[0], *figures[1])


def growth() -> None:
    header("game", "graph", "nodes", "seconds", "MB")
    for game, sides in GROWING.items():
        for side in sides:
            done = run(f"graphgames solve '{game}' 'grid({side},{side})' --json --threads 1 --method search")
            nodes = json.loads(done.output)["nodes"]
            row(f"`{game}`", f"`grid({side},{side})`", nodes, done.seconds, round(done.megabytes))
    capped = run("graphgames solve distance 'hypercube(6)' --memory 100M --time-limit 8s --quiet")
    print(f"\nPeak under --memory 100M: {capped.megabytes:.0f} MB")
    start = median(run("graphgames solve occupation petersen").seconds for _ in range(21))
    print(f"A small graph, from start to end: {1000 * start:.1f} ms")


def trees() -> None:
    header("game", "tree", "10⁶ vertices: seconds", "10⁷ vertices: seconds", "MB")
    for game in ("distance", "occupation", "guess"):
        for family in ("path", "random_tree"):
            small, large = (run(f"graphgames solve {game} '{family}({n})'") for n in (10**6, 10**7))
            row(f"`{game}`", f"`{family}`", small.seconds, large.seconds, round(large.megabytes))


def python() -> None:
    script = "import graphgames as gg; gg.count('occupation', gg.geng('-c -D5 10'), threads=2)"
    package, command = [], []
    for _ in range(5):
        package.append(run(shlex.join([sys.executable, "-c", script])).seconds)
        command.append(run("graphgames count occupation --threads 2", f"{GENG} -qc -D5 10").seconds)
    header("seconds from Python", "seconds from the command line", "ratio")
    row(median(package), median(command), median(package) / median(command))


def open_spiel() -> None:
    """Hex is the Maker-Breaker game on the first player's paths, and both programs have it built in."""
    import pyspiel
    from graphgames import solve
    from open_spiel.python.algorithms import minimax

    header("board", "OpenSpiel: seconds", "graphgames: seconds", "times faster")
    game = pyspiel.load_game("hex", {"board_size": 3})
    started = time.perf_counter()
    value, _ = minimax.alpha_beta_search(game, maximum_depth=9)
    between = time.perf_counter()
    result = solve("maker_breaker", "hex(3)", threads=1, method="search")
    theirs, ours = between - started, time.perf_counter() - between
    assert (value, result.value) == (1, "maker")
    row("`hex(3)`", f"{theirs:.4f}", f"{ours:.4f}", round(theirs / ours))


def main() -> None:
    parts: dict[str, Callable[[], None]] = {
        it.__name__: it for it in (sweeps, growth, trees, python, open_spiel)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=parts)
    for name in parser.parse_args().parts:
        parts[name]()


if __name__ == "__main__":
    main()
