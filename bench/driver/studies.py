"""The ways to run a row: against its peer, on more threads, and at ten times its size."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from statistics import median

from answers import Answer, compare, equal, write_picture
from rows import Case, Row
from sides import Side, variant
from supplies import OUTPUT

GROWTH = 10
GROWTH_LIMIT = 2

Result = dict[str, str | float]


@dataclass(frozen=True)
class Outcome:
    label: str
    ms: float
    answer: Answer


def _take_turns(sides: Sequence[Side], case: Case, rounds: int) -> list[Outcome]:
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


def _show(outcomes: Sequence[Outcome]) -> None:
    for outcome in outcomes:
        print(f"  {outcome.label:<34}{outcome.ms:>10.3f} ms{outcome.ms / outcomes[0].ms:>9.2f}x")


def _judge(figure: str, target: float, met: bool) -> None:
    print(f"  {figure}; the target of {target:g} is {'met' if met else 'MISSED'}.")


def _race(title: str, case: Case, rounds: int) -> tuple[Outcome, Outcome]:
    """Reports on a case, and returns our outcome and the peer's if all sides agree."""
    print(title, flush=True)
    outcomes = _take_turns([case.ours, case.peer, *case.asides], case, rounds)
    ours, peer, *asides = outcomes
    for outcome in outcomes:
        if "picture" in outcome.answer:
            name = re.sub(r"\W+", "-", f"{title} {outcome.label}".lower())
            write_picture(outcome.answer["picture"], OUTPUT / f"{name}.png")
    agreement = compare(case.checks, ours.answer, peer.answer)
    for aside in asides:
        compare(case.checks, aside.answer, peer.answer)
    _show(outcomes)
    print(f"  {agreement}", flush=True)
    return ours, peer


def against_peer(row: Row, rounds: int) -> Result:
    pairs = [_race(f"{row.name} {case.name}".strip(), case, rounds) for case in row.cases()]
    ours, peer = min(pairs, key=lambda pair: pair[1].ms / pair[0].ms)
    ratio = peer.ms / ours.ms
    _judge(f"Ratio {ratio:.2f}", row.target, ratio >= row.target)
    return {
        "name": row.name,
        "peer": peer.label,
        "ratio": round(ratio, 2),
        "target": row.target,
        "trefoil_ms": round(ours.ms, 4),
        "peer_ms": round(peer.ms, 4),
    }


def on_threads(row: Row, rounds: int, threads: int) -> Result:
    """Trefoil against itself with the bundled pool. The answers must be the very same."""
    print(row.name, flush=True)
    case = next(row.cases())
    pooled = variant(case.ours, f"Trefoil, {threads} threads", BENCH_THREADS=threads)
    many, one = _take_turns([pooled, case.ours], case, rounds)
    agreement = compare(dict.fromkeys(case.checks, equal), many.answer, one.answer)
    _show([many, one])
    print(f"  {agreement}")
    gain = one.ms / many.ms
    _judge(f"Gain {gain:.2f}", row.thread_gain, gain >= row.thread_gain)
    return {"name": row.name, "threads": threads, "gain": round(gain, 2), "target": row.thread_gain}


def grown(row: Row, rounds: int) -> Result:
    """Trefoil against itself on more items: by how much the time and memory of each grow."""
    print(row.name, flush=True)
    case = next(row.cases())
    larger = variant(case.ours, f"Trefoil, {GROWTH} times the size", BENCH_SCALE=GROWTH)
    small, large = _take_turns([case.ours, larger], case, rounds)
    _show([small, large])
    time = large.ms / small.ms / GROWTH
    item_bytes = float(large.answer["memory"][0]) / (GROWTH * row.items)
    memory = item_bytes / (float(small.answer["memory"][0]) / row.items)
    figure = f"Each item takes {time:.2f} times as long, and {memory:.2f} times the memory"
    _judge(f"{figure} ({item_bytes:.0f} bytes)", GROWTH_LIMIT, max(time, memory) <= GROWTH_LIMIT)
    return {
        "name": row.name,
        "items": GROWTH * row.items,
        "time_growth": round(time, 2),
        "memory_growth": round(memory, 2),
        "item_bytes": round(item_bytes),
    }
