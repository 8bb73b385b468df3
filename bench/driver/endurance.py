"""Plays a game for long while models come and go, and checks that no kind of memory grows."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass

from answers import Answer, write_picture
from sides import trefoil
from studies import Result
from supplies import OUTPUT, BenchError, shared

CHARACTER = "three/RobotExpressive.glb"

# A multiple of the three places where they stand, so that every cycle is alike.
MODELS = (
    "khronos/Fox.glb",  # Skinned and textured.
    "three/Flamingo.glb",  # Morphed.
    "khronos/BoxTextured.glb",
    "khronos/RiggedFigure.glb",
    "khronos/MorphPrimitivesTest.glb",
    "formats/ply/dolphins_colored-ascii.ply",
    "khronos/AnimatedMorphCube.glb",
    "formats/fbx/morph_test.fbx",
    "khronos/extra/BoxTextured-meshopt.glb",
    "formats/stl/slotted_disk-ascii.stl",
    "khronos/InterpolationTest.glb",
    "khronos/SimpleInstancing.glb",
)
INTERVAL = 20  # Frames from one model to the next.
CYCLE = INTERVAL * len(MODELS)
WARM_UP = 5  # Cycles.
LEAST_FRAMES = 2 * WARM_UP * CYCLE


@dataclass(frozen=True)
class Gauge:
    key: str
    label: str
    allowance: int  # For what malloc and the driver keep at hand, however long the run.


GAUGES = (
    Gauge("context_bytes", "Context's allocator, bytes", 0),
    Gauge("gl_objects", "GL objects", 0),
    Gauge("gl_bytes", "GL objects, bytes", 0),
    Gauge("heap_bytes", "All of malloc, bytes", 256 << 10),
    Gauge("resident_bytes", "Resident, bytes", 1 << 20),
)
DEEDS = ("loads", "picks", "rides", "touches")

Sample = dict[str, int]


def _sample(answer: Answer) -> Sample:
    answer = {**answer, "resident_bytes": answer["memory"]}
    return {key: int(answer[key][0]) for key in (*DEEDS, *(gauge.key for gauge in GAUGES))}


def _play(cycles: int) -> list[Sample]:
    """A sample from the end of each cycle. They are also logged, to be watched or plotted."""
    files = (shared(f"data/{name}") for name in (CHARACTER, *MODELS))
    samples = []
    side = trefoil("endurance", str(INTERVAL), *files)
    with side.start() as game, (OUTPUT / "endurance.jsonl").open("w") as log:
        for _ in range(cycles):
            game.run(CYCLE)
            answer = game.answer()
            samples.append(_sample(answer))
            print(json.dumps(samples[-1]), file=log, flush=True)
    write_picture(answer["picture"], OUTPUT / "endurance.png")
    return samples


def _check_deeds(samples: Sequence[Sample]) -> None:
    """A game that has come to a stop would be flat too."""
    for deed in DEEDS:
        if samples[-1][deed] == samples[-2][deed]:
            raise BenchError(f"the last cycle had no {deed}")


def _stays_flat(gauge: Gauge, samples: Sequence[Sample]) -> bool:
    values = [sample[gauge.key] for sample in samples]
    warm, most = values[WARM_UP - 1], max(values[WARM_UP:])
    flat = most - warm <= gauge.allowance
    figures = (warm, values[len(values) // 2], values[-1], most - warm, gauge.allowance)
    cells = "".join(f"{figure:>13,}" for figure in figures)
    print(f"  {gauge.label:<27}{cells}  {'flat' if flat else 'GROWS'}")
    return flat


def endure(frames: int) -> Result:
    """Plays at least so many frames, in whole cycles. The result's `flat` is the verdict."""
    cycles = math.ceil(frames / CYCLE)
    print(f"endurance: {cycles * CYCLE:,} frames, {WARM_UP * CYCLE:,} to warm up", flush=True)
    samples = _play(cycles)
    _check_deeds(samples)
    headings = ("Warm", "Halfway", "End", "Most growth", "Allowed")
    print(f"  {'':<27}{''.join(f'{heading:>13}' for heading in headings)}")
    verdicts = [_stays_flat(gauge, samples) for gauge in GAUGES]
    return {"name": "endurance", "frames": cycles * CYCLE, "flat": all(verdicts), **samples[-1]}
