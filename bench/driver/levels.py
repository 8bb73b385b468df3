"""A level's triangles and seeded places on its floors, as files of floats that every side reads."""

# mypy: disable-error-code=import

import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from answers import Numbers
from supplies import OUTPUT, program, shared

RADIUS = 0.35
HEIGHT = 1.7


@dataclass(frozen=True)
class Level:
    model: Path
    triangles: Path  # Nine floats each.
    floors: Path  # 10,000 points, up to 0.1 under a floor or 0.05 over it.
    spawns: Path  # 1,000 points on a floor, with room for a character.


def _read_triangles(model: Path, obj: Path) -> Numbers:
    subprocess.run([program("trefoil-cli", "trefoil"), "convert", model, obj], check=True)
    lines = [line.split() for line in obj.read_text().splitlines()]
    points = np.array([words[1:4] for words in lines if words[:1] == ["v"]], np.float64)
    faces = [words[1:] for words in lines if words[:1] == ["f"]]
    corners = [int(corner.split("/")[0]) - 1 for face in faces for corner in face]
    return np.asarray(points[corners].reshape(-1, 3, 3))


def _floor_points(triangles: Numbers, count: int, random: np.random.Generator) -> Numbers:
    """Spread evenly over the faces that are no steeper than 45 degrees."""
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    areas = np.linalg.norm(normals, axis=1)
    areas *= normals[:, 1] > areas * np.sqrt(0.5)
    chosen = triangles[random.choice(len(triangles), count, p=areas / areas.sum())]
    return np.asarray(np.einsum("ij,ijk->ik", random.dirichlet([1, 1, 1], count), chosen))


def _with_room(points: Numbers, triangles: Numbers, count: int) -> Numbers:
    low, high = triangles.min(axis=1), triangles.max(axis=1)
    free = []
    for point in points:
        below, above = point + (-RADIUS, 0.02, -RADIUS), point + (RADIUS, HEIGHT + 0.1, RADIUS)
        if not ((low < above) & (high > below)).all(axis=1).any():
            free.append(point)
        if len(free) == count:
            break
    return np.array(free)


@cache
def level(name: str) -> Level:
    model = shared(f"data/levels/{name}")
    folder = OUTPUT / "levels" / model.stem
    files = Level(model, folder / "triangles", folder / "floors", folder / "spawns")
    if not files.spawns.is_file():
        folder.mkdir(parents=True, exist_ok=True)
        triangles = _read_triangles(model, folder / "level.obj")
        random = np.random.default_rng(1)
        floors = _floor_points(triangles, 10_000, random)
        spawns = _with_room(floors, triangles, 1000)
        floors[:, 1] += random.uniform(-0.1, 0.05, len(floors))
        triangles.astype(np.float32).tofile(files.triangles)
        floors.astype(np.float32).tofile(files.floors)
        spawns.astype(np.float32).tofile(files.spawns)
    return files
