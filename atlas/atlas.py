"""Writes docs/atlas.md from atlas/cells.tsv. Computing needs graphgames and geng on the PATH."""

import argparse
import sys
from dataclasses import replace

import cells
from cells import Cell, solve_command
from page import page

PAGE = cells.ROOT / "docs" / "atlas.md"
# A certificate can take a hundred times as long as the value, so only quick cells get one unasked.
QUICK_SECONDS = 0.05
CERTIFICATE_SECONDS = 0.5
SWEEP_SECONDS = 60


class Recorded:
    """The cells in the data file, and with a time limit also those that can be computed within it."""

    def __init__(self, limit: float | None) -> None:
        self.cells = cells.load()
        self.limit = limit

    def keep(self, cell: Cell) -> None:
        print(cell.command, cell.result[:60], cell.seconds, cell.certificate, file=sys.stderr)
        self.cells[cell.command] = cell
        cells.save(cell)

    def solve(self, game: str, graph: str, *, try_it: bool = True) -> Cell | None:
        command = solve_command(game, graph)
        if command not in self.cells and self.limit and try_it:
            cell = cells.compute(command, self.limit)
            quick = cell.decided and float(cell.seconds) <= QUICK_SECONDS
            self.keep(certified(cell, game, graph, CERTIFICATE_SECONDS) if quick else cell)
        return self.cells.get(command)

    def count(self, command: str) -> Cell | None:
        if command not in self.cells and self.limit:
            self.keep(cells.compute(command, SWEEP_SECONDS))
        return self.cells.get(command)


def certified(cell: Cell, game: str, graph: str, limit: float) -> Cell:
    value = cells.certify(game, graph, limit)
    if value not in (None, cell.result):
        raise RuntimeError(f"{cell.command} gave {cell.result}, and its certificate proves {value}")
    return cell if value is None else replace(cell, certificate="checked")


def certify_published(source: Recorded, limit: float, only_new: bool) -> int:
    """Solves and certifies every cell of the papers' tables, and returns how many fell short."""
    failures = 0
    for game, graph, value in cells.published():
        cell = source.cells.get(solve_command(game, graph))
        if not (only_new and cell and cell.certificate):
            cell = certified(cells.compute(solve_command(game, graph), limit), game, graph, limit)
            source.keep(cell)
        failures += cell is None or (cell.result, cell.certificate) != (value, "checked")
    print(f"{len(cells.published()) - failures} published values certified, {failures} not")
    return failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only test that the page is up to date")
    parser.add_argument("--compute", action="store_true", help="compute the cells that are missing")
    parser.add_argument("--cell", nargs=2, metavar=("GAME", "GRAPH"), help="compute one cell again")
    parser.add_argument("--certify", action="store_true", help="with --cell: write and check its certificate")
    parser.add_argument("--published", choices=["all", "new"], help="certify the cells of the papers' tables")
    parser.add_argument("--seconds", type=float, default=1200, help="the time limit for each cell")
    args = parser.parse_args()
    source = Recorded(args.seconds if args.compute else None)
    if args.check:
        return int(PAGE.read_text() != page(source))
    failures = certify_published(source, args.seconds, args.published == "new") if args.published else 0
    if args.cell:
        game, graph = args.cell
        cell = cells.compute(solve_command(game, graph), args.seconds)
        source.keep(certified(cell, game, graph, args.seconds) if args.certify else cell)
    PAGE.write_text(page(source))
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
