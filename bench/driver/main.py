"""Times Trefoil and a peer on the same work, and checks that their answers agree."""

import argparse
import json
import re
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from statistics import median

from answers import Answer, compare, write_picture
from rows import ROWS, Case, Row
from sides import Side
from supplies import OUTPUT, BenchError


@dataclass(frozen=True)
class Outcome:
    label: str
    ms: float
    answer: Answer


def take_turns(sides: Sequence[Side], case: Case, rounds: int) -> list[Outcome]:
    """Runs one side at a time in short rounds, so that the machine's noise falls on all alike."""
    with ExitStack() as stack:
        running = [stack.enter_context(side.start()) for side in sides]
        for each in running:
            each.run(case.warm_up)
        times: list[list[float]] = [[] for _ in sides]
        for _ in range(rounds):
            for each, taken in zip(running, times, strict=True):
                taken += each.run(case.steps)
        answers = [each.answer() for each in running]
    return [
        Outcome(side.label, median(taken), answer)
        for side, taken, answer in zip(sides, times, answers, strict=True)
    ]


def run_case(title: str, case: Case, rounds: int) -> tuple[Outcome, Outcome]:
    """Reports on a case, and returns our outcome and the peer's if all sides agree."""
    print(title, flush=True)
    ours, peer, *asides = take_turns([case.ours, case.peer, *case.asides], case, rounds)
    for outcome in (ours, peer, *asides):
        if "picture" in outcome.answer:
            name = re.sub(r"\W+", "-", f"{title} {outcome.label}".lower())
            write_picture(outcome.answer["picture"], OUTPUT / f"{name}.png")
    agreement = compare(case.checks, ours.answer, peer.answer)
    for aside in asides:
        compare(case.checks, aside.answer, peer.answer)
    for outcome in (ours, peer, *asides):
        print(f"  {outcome.label:<34}{outcome.ms:>10.3f} ms{outcome.ms / ours.ms:>9.2f}x")
    print(f"  {agreement}", flush=True)
    return ours, peer


def run_row(row: Row, rounds: int) -> dict[str, str | float]:
    pairs = [run_case(f"{row.name} {case.name}".strip(), case, rounds) for case in row.cases()]
    ours, peer = min(pairs, key=lambda pair: pair[1].ms / pair[0].ms)
    ratio = peer.ms / ours.ms
    met = ratio >= row.target
    print(f"  Ratio {ratio:.2f}; the target of {row.target:g} is {'met' if met else 'MISSED'}.\n")
    return {
        "name": row.name,
        "peer": peer.label,
        "ratio": round(ratio, 2),
        "target": row.target,
        "trefoil_ms": round(ours.ms, 4),
        "peer_ms": round(peer.ms, 4),
    }


def parse_arguments() -> argparse.Namespace:
    names = ", ".join(ROWS)
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{names} (default: all)")
    parser.add_argument("--rounds", type=int, default=7, help="turns of each side (default: 7)")
    arguments = parser.parse_args()
    for name in arguments.names:
        if name not in ROWS:
            parser.error(f"there is no benchmark '{name}'; there are {names}")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    names = arguments.names or list(ROWS)
    (OUTPUT / "shaders").mkdir(parents=True, exist_ok=True)
    results = []
    for name in names:
        try:
            results.append(run_row(ROWS[name], arguments.rounds))
        except BenchError as error:
            print(f"bench: {name}: {error}", file=sys.stderr)
    for result in results:
        print(json.dumps(result))
    return 0 if len(results) == len(names) else 1


if __name__ == "__main__":
    sys.exit(main())
