"""The sides of a comparison: programs that repeat a step of work and report its outcome.

A worker stays alive, and so warm, for a whole row. It reads one request on each line: a number of
steps to run, or `answer`. It replies with lines that each hold a name and numbers, and then `end`.
The reply to steps is `ms`, with the time of each. A program in C adds `memory` to its answer.
"""

import os
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
import supplies
from answers import Answer, read_picture
from supplies import BenchError

Command = Sequence[str | Path]


class Running(Protocol):
    def run(self, steps: int) -> list[float]:
        """The milliseconds that each of these further steps took."""

    def answer(self) -> Answer:
        """The outcome of the last step."""


@dataclass(frozen=True)
class Side:
    label: str
    start: Callable[[], AbstractContextManager[Running]]
    command: Command = ()  # Of a worker that has variants.


@dataclass(frozen=True)
class _Worker:
    label: str
    process: "subprocess.Popen[bytes]"

    def run(self, steps: int) -> list[float]:
        return list(map(float, self._ask(str(steps))["ms"]))

    def answer(self) -> Answer:
        return self._ask("answer")

    def _ask(self, request: str) -> Answer:
        assert self.process.stdin and self.process.stdout
        reply: Answer = {}
        with suppress(BrokenPipeError):  # Reported below, with any other early end.
            os.write(self.process.stdin.fileno(), f"{request}\n".encode())
        for line in iter(self.process.stdout.readline, b""):
            match line.split():
                case [b"end"]:
                    return reply
                case [name, *numbers]:
                    reply[name.decode()] = np.array(numbers, dtype=np.float64)
        raise BenchError(f"{self.label} stopped")


@dataclass(frozen=True)
class _Painter:
    """A command that writes a picture. A step is its whole life, from start to exit."""

    command: Command
    picture: Path
    environment: dict[str, str]

    def run(self, steps: int) -> list[float]:
        return [self._step() for _ in range(steps)]

    def answer(self) -> Answer:
        return {"picture": read_picture(self.picture)}

    def _step(self) -> float:
        self.picture.unlink(missing_ok=True)
        began = time.perf_counter()
        ended = subprocess.run(self.command, env=self.environment, capture_output=True, text=True)
        elapsed = time.perf_counter() - began
        if ended.returncode != 0 or not self.picture.is_file():
            raise BenchError(f"{self.command[0]} wrote no picture: {ended.stderr.strip()}")
        return elapsed * 1000


@contextmanager
def _worker(label: str, command: Command) -> Iterator[Running]:
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=supplies.environment()
    ) as process:
        yield _Worker(label, process)


def trefoil(work: str, *args: str | Path, label: str = "Trefoil") -> Side:
    """The program bench/trefoil/WORK.c."""
    command = [supplies.program(f"bench-{work}", f"bench/{work}"), *args]
    return Side(label, lambda: _worker(label, command), command)


def variant(side: Side, label: str, **settings: int) -> Side:
    """One of Trefoil's sides, with settings that bench/trefoil/support/worker.h describes."""
    command = ["env", *(f"{name}={value}" for name, value in settings.items()), *side.command]
    return Side(label, lambda: _worker(label, command))


def three(work: str, *args: str | Path, page: bool = False, label: str = "three.js") -> Side:
    """The module bench/three/WORK.mjs, in Node or in a page of Chromium."""
    if page:
        supplies.install("chromium")
    script = supplies.three_folder() / "support/worker.mjs"
    command: Command = ["node", script, "chromium" if page else "node", work, *args]
    return Side(label, lambda: _worker(label, command))


def trefoil_page(work: str, model: Path) -> Side:
    """A program of bench/web, in the Chromium that three.js runs in. A step is one frame."""
    supplies.site(f"bench-{work}")
    return three("trefoil-page", f"bench-{work}", model, page=True, label="Trefoil")


def native(source: str, *args: str | Path, label: str) -> Side:
    """The program bench/native/SOURCE, as in `embree/rays.c`."""
    command = [supplies.peer_program(source), *args]
    return Side(label, lambda: _worker(label, command))


def trefoil_thumbnail(model: Path, *options: str, label: str = "Trefoil") -> Side:
    picture = supplies.OUTPUT / f"by-trefoil{''.join(options)}.png"
    program = supplies.program("trefoil-cli", "trefoil")
    command: Command = [program, "render", model, "-o", picture, "--size", "512x512", *options]

    @contextmanager
    def start() -> Iterator[Running]:
        yield _Painter(command, picture, supplies.environment())

    return Side(label, start)


def f3d_command(model: Path, picture: Path) -> Command:
    # --dry-run skips the configuration file, whose grid and effects would cost F3D time.
    options = ["--dry-run", "--no-background", "--resolution=512,512", f"--output={picture}"]
    return ["f3d", *options, model]


def f3d_thumbnail(model: Path) -> Side:
    supplies.install("f3d")
    picture = supplies.OUTPUT / "by-f3d.png"

    @contextmanager
    def start() -> Iterator[Running]:
        with supplies.display() as name:
            yield _Painter(f3d_command(model, picture), picture, supplies.environment(DISPLAY=name))

    return Side("F3D", start)
