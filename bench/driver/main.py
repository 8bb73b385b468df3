"""Times Trefoil and a peer on the same work, and checks that their answers agree."""

import argparse
import json
import sys
from pathlib import Path

import chart
import endurance
import studies
from rows import ROWS, Row
from supplies import OUTPUT, BenchError


def suits(row: Row, arguments: argparse.Namespace) -> bool:
    if arguments.threads is not None:
        return row.thread_gain > 0
    return row.items > 0 or not arguments.growth


def run_row(row: Row, arguments: argparse.Namespace) -> studies.Result:
    if arguments.threads is not None:
        return studies.on_threads(row, arguments.rounds, arguments.threads)
    if arguments.growth:
        return studies.grown(row, arguments.rounds)
    return studies.against_peer(row, arguments.rounds)


def create_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    add, instead = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add("names", nargs="*", metavar="NAME", help=f"{', '.join(ROWS)} (default: all)")
    add("--rounds", type=int, default=7, help="turns of each side (default: 7)")
    instead("--threads", type=int, metavar="N", help="compare Trefoil on N threads and on one")
    instead("--growth", action="store_true", help="compare Trefoil at two sizes of the work")
    instead(
        "--endurance",
        type=int,
        nargs="?",
        const=100_000,
        metavar="FRAMES",
        help="check that memory stays flat while a game loads models (default: 100000 frames)",
    )
    instead("--chart", type=Path, metavar="SVG", help="also draw the ratios")
    add("--from", type=Path, dest="saved", metavar="FILE", help="chart saved output; run nothing")
    return parser


def parse_arguments() -> argparse.Namespace:
    parser = create_parser()
    arguments = parser.parse_args()
    known = [name for name, row in ROWS.items() if suits(row, arguments)]
    for name in arguments.names:
        if name not in known:
            kind = "to run in this way" if name in ROWS else "at all"
            parser.error(f"there is no benchmark '{name}' {kind}; there are {', '.join(known)}")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    if arguments.threads is not None and arguments.threads < 2:
        parser.error("--threads must be at least 2")
    if arguments.endurance is not None and arguments.endurance < endurance.LEAST_FRAMES:
        parser.error(f"--endurance needs at least {endurance.LEAST_FRAMES} frames")
    if arguments.names and (arguments.endurance or arguments.saved):
        parser.error("--endurance and --from take no names of benchmarks")
    if arguments.saved and not arguments.chart:
        parser.error("--from needs --chart")
    if arguments.chart and not arguments.chart.parent.is_dir():
        parser.error(f"there is no folder {arguments.chart.parent} for the chart")
    if arguments.chart and arguments.chart.suffix.lower() != ".svg":
        parser.error("the chart's name must end in .svg")
    arguments.names = arguments.names or known
    return arguments


def run_rows(arguments: argparse.Namespace) -> bool:
    results = []
    for name in arguments.names:
        try:
            results.append(run_row(ROWS[name], arguments))
        except BenchError as error:
            print(f"bench: {name}: {error}", file=sys.stderr)
        print(flush=True)
    for result in results:
        print(json.dumps(result))
    if len(results) < len(arguments.names):
        return False  # A chart that lacked a row would hide the failure.
    if arguments.chart:
        chart.write_chart(results, arguments.chart)
    return True


def run(arguments: argparse.Namespace) -> bool:
    if arguments.saved:
        chart.write_chart(chart.read_results(arguments.saved), arguments.chart)
        return True
    (OUTPUT / "shaders").mkdir(parents=True, exist_ok=True)
    if arguments.endurance:
        result = endurance.endure(arguments.endurance)
        print(json.dumps(result))
        return bool(result["flat"])
    return run_rows(arguments)


def main() -> int:
    try:
        return 0 if run(parse_arguments()) else 1
    except BenchError as error:
        print(f"bench: {error}", file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
