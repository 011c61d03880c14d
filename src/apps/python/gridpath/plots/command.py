"""Plots the JSON Lines, JSON or CSV that gridpath bench writes."""

import argparse
import os
import sys
from pathlib import Path
from typing import NoReturn

from .messages import Error, tell
from .reading import read_results
from .rendering import DRAWERS, KINDS_FOR_PRINT, METADATA, render
from .sheet import parse_width
from .speedup import DEFAULT_BINS


def write_whole(path: Path, content: bytes) -> None:
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".plot-{os.getpid()}.tmp")
    try:
        try:
            draft.write_bytes(content)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as cause:
        raise Error(f"{path}: cannot write: {cause.strerror}") from None


def check_output(path: Path, inputs: list[str]) -> None:
    if not os.path.isfile(path):
        return
    sources: list[int | str] = [0 if name == "-" else name for name in inputs or ["-"]]
    if any(os.path.exists(source) and os.path.samefile(source, path) for source in sources):
        raise Error(f"{path}: it is also an input")
    if not os.access(path, os.W_OK) or path.stat().st_mode & 0o222 == 0:
        raise Error(f"{path}: cannot write: the file is read-only")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Error(message)


EPILOG = f"""kinds:
  time      query time against path length
  expanded  expanded nodes against path length
  cactus    how many queries are solved within a time limit
  versus    one algorithm's time against another's, query by query
  cost      cost over shortest against path length
  pareto    query time against preparation time and index size
  trade-off query time against index size and path cost, with the Pareto front of all three
  speedup   for print: speed-up against path length, as each bin's median and quartiles
  index     for print: query time against index size, with the Pareto front
  build     for print: query time against build time, with the Pareto front
  crowd     for mapf: success, cost and time to the first solution against agents

example:
  gridpath bench scenarios -a astar,jps --format jsonl | {sys.argv[0]} speedup -o speedup.pdf
  gridpath bench scenarios -a astar,jps --format jsonl | {sys.argv[0]} time -o time.svg"""


def parse_options() -> argparse.Namespace:
    parser = Parser(description=__doc__, epilog=EPILOG,
                    formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", metavar="KIND", choices=[*DRAWERS, "versus", *KINDS_FOR_PRINT],
                        help="see below")
    parser.add_argument("files", metavar="FILE", nargs="*", default=[],
                        help="results of bench (default: stdin, also named by -)")
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, required=True,
                        help="the picture: .svg, .png or .pdf")
    parser.add_argument("-x", metavar="ALGORITHM", help="versus: across (default: the first)")
    parser.add_argument("-y", metavar="ALGORITHM", help="versus: up (default: the next)")
    parser.add_argument("--title", metavar="TEXT", help="default: the map, or how many there are")
    parser.add_argument("--baseline", metavar="ALGORITHM",
                        help="speedup: over this one (default: the first)")
    parser.add_argument("--bins", metavar="N", type=int,
                        help=f"speedup: with equally many queries each (default {DEFAULT_BINS})")
    parser.add_argument("--width", type=parse_width,
                        help="lay out for print: column, page, or a length such as 8.4cm or 240pt")
    options = parser.parse_intermixed_args()
    options.format = options.output.suffix[1:].lower()
    if options.format not in METADATA:
        raise Error(f"{options.output}: the name must end in .svg, .png or .pdf")
    check_output(options.output, options.files)
    if options.kind != "versus" and (options.x, options.y) != (None, None):
        raise Error("-x and -y are only for versus")
    if options.kind != "speedup" and (options.baseline, options.bins) != (None, None):
        raise Error("--baseline and --bins are only for speedup")
    if options.bins is not None and not 1 <= options.bins <= 1000:
        raise Error("--bins: expected a number from 1 to 1000")
    if not options.files and os.isatty(0):
        raise Error("name a result file, or pipe in gridpath bench --format jsonl")
    return options


def main() -> int:
    try:
        options = parse_options()
        write_whole(options.output, render(read_results(options.files or ["-"]), options))
    except Error as error:
        tell("error", str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    return 0
