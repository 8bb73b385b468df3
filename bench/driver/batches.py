"""The sides of the `batch` row: commands that turn a list of models into a folder of pictures."""

# mypy: disable-error-code=import

import os
import shutil
import subprocess
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import supplies
from answers import Answer, read_picture, tint
from sides import Command, Running, Side, f3d_command
from supplies import BenchError

CORES = len(os.sched_getaffinity(0))


@dataclass(frozen=True)
class _Batch:
    """A step runs all the commands, so many at a time, into an empty folder."""

    commands: Sequence[Command]
    at_once: int
    folder: Path
    models: Sequence[Path]
    environment: dict[str, str]

    def run(self, steps: int) -> list[float]:
        return [self._step() for _ in range(steps)]

    def answer(self) -> Answer:
        pictures = (read_picture(_picture(self.folder, model)) for model in self.models)
        return {"tints": np.concatenate([tint(picture) for picture in pictures])}

    def attempt(self) -> list[Path]:
        """The models that get a picture."""
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)
        with ThreadPoolExecutor(self.at_once) as pool:
            list(pool.map(self._call, self.commands))
        return [model for model in self.models if _picture(self.folder, model).is_file()]

    def _call(self, command: Command) -> None:
        subprocess.run(command, env=self.environment, capture_output=True, check=False)

    def _step(self) -> float:
        shutil.rmtree(self.folder, ignore_errors=True)
        began = time.perf_counter()
        drawn = self.attempt()
        elapsed = time.perf_counter() - began
        if len(drawn) < len(self.models):
            raise BenchError(f"{self.commands[0][0]} drew {len(drawn)} of {len(self.models)}")
        return elapsed * 1000


def _picture(folder: Path, model: Path) -> Path:
    return folder / f"{model.stem}.png"


@contextmanager
def _f3d(models: Sequence[Path], at_once: int) -> Iterator[_Batch]:
    folder = supplies.OUTPUT / f"batch-by-f3d-{at_once}"
    commands = [f3d_command(model, _picture(folder, model)) for model in models]
    with supplies.display() as name:
        yield _Batch(commands, at_once, folder, models, supplies.environment(DISPLAY=name))


def opened_by_f3d(models: Sequence[Path]) -> list[Path]:
    """Those of which F3D draws anything. Trefoil must draw them all."""
    supplies.install("f3d")
    with _f3d(models, CORES) as batch:
        drawn = batch.attempt()
        return [m for m in drawn if tint(read_picture(_picture(batch.folder, m))).any()]


def f3d_batch(models: Sequence[Path], at_once: int, label: str) -> Side:
    return Side(label, lambda: _f3d(models, at_once))


def trefoil_batch(models: Sequence[Path], *options: str, label: str) -> Side:
    folder = supplies.OUTPUT / f"batch-by-trefoil{''.join(options)}"
    program = supplies.program("trefoil-cli", "trefoil")
    command: Command = [program, "render", *models, "-o", folder, "--size", "512x512", *options]

    @contextmanager
    def start() -> Iterator[Running]:
        yield _Batch([command], 1, folder, models, supplies.environment())

    return Side(label, start)
