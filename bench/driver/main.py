"""Times Trefoil and a peer on the same work, and checks that their answers agree."""

import argparse
import json
import sys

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


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    add, instead = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add("names", nargs="*", metavar="NAME", help=f"{', '.join(ROWS)} (default: all)")
    add("--rounds", type=int, default=7, help="turns of each side (default: 7)")
    instead("--threads", type=int, metavar="N", help="compare Trefoil on N threads and on one")
    instead("--growth", action="store_true", help="compare Trefoil at two sizes of the work")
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
    arguments.names = arguments.names or known
    return arguments


def main() -> int:
    arguments = parse_arguments()
    (OUTPUT / "shaders").mkdir(parents=True, exist_ok=True)
    results = []
    for name in arguments.names:
        try:
            results.append(run_row(ROWS[name], arguments))
        except BenchError as error:
            print(f"bench: {name}: {error}", file=sys.stderr)
        print(flush=True)
    for result in results:
        print(json.dumps(result))
    return 0 if len(results) == len(arguments.names) else 1


if __name__ == "__main__":
    sys.exit(main())
