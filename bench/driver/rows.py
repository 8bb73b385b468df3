"""The benchmarks. Each is a function, so that only those that run fetch what they need."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from answers import Check, equal, same_picture, same_pushes, same_subject, same_tints, within
from batches import CORES, f3d_batch, opened_by_f3d, trefoil_batch
from levels import level
from sides import Side, f3d_thumbnail, native, three, trefoil, trefoil_page, trefoil_thumbnail
from supplies import converted, generated, shared


@dataclass(frozen=True)
class Case:
    """One piece of work, done by every side for the same number of steps."""

    ours: Side
    peer: Side
    checks: dict[str, Check]
    warm_up: int  # Steps that are not timed.
    steps: int  # In each round.
    name: str = ""  # Among several of a row, whose ratio is the least of theirs.
    asides: Sequence[Side] = ()  # Timed, checked and shown, but no part of the ratio.


Cases = Callable[[], Iterator[Case]]


@dataclass(frozen=True)
class Row:
    name: str
    target: float
    cases: Cases
    thread_gain: float  # The aim on two cores, or 0 for work that uses no scheduler.
    items: int  # How many things the work is made of, or 0 if it cannot be scaled.


ROWS: dict[str, Row] = {}


def row(target: float, thread_gain: float = 0, items: int = 0) -> Callable[[Cases], Cases]:
    """Makes a function a benchmark of its name, with the ratio that Trefoil aims for."""

    def register(cases: Cases) -> Cases:
        name = cases.__name__.replace("_", "-")
        ROWS[name] = Row(name, target, cases, thread_gain, items)
        return cases

    return register


MATRICES = {"matrices": within(1e-4)}
HITS = {"t": within(1e-4)}
PICTURE: dict[str, Check] = {"picture": same_picture}
SOLID = {
    "vertices": equal,
    "triangles": equal,
    "components": equal,
    "area": within(1e-4),
    "bounds": within(1e-4),
}

# Fifty characters to a line.
TEXT = 10 * (
    "The quick brown fox jumps over the lazy dog, 1234\n"
    "Sphinx of black quartz, judge my vow! (5678 & 90)\n"
    "PACK MY BOX WITH FIVE DOZEN LIQUOR JUGS, SHE SAID\n"
    "How vexingly quick daft zebras jump; is it magic?\n"
)


@row(target=30, items=100_000)
def graph() -> Iterator[Case]:
    bulk = trefoil("graph", "bulk", label="Trefoil, one bulk call")
    ours, peer = trefoil("graph", "all"), three("graph", "all")
    yield Case(ours, peer, MATRICES, warm_up=20, steps=10, asides=[bulk])


@row(target=200, items=100_000)
def graph_sparse() -> Iterator[Case]:
    by_hand = three("graph", "by-hand", label="three.js, leaves updated by hand")
    ours, peer = trefoil("graph", "sparse"), three("graph", "sparse")
    yield Case(ours, peer, MATRICES, warm_up=20, steps=10, asides=[by_hand])


@row(target=2.5, items=20_000)
def frame() -> Iterator[Case]:
    scene, instanced = generated("many.glb"), generated("many-by-hand.glb")
    by_hand = three("frame", instanced, page=True, label="three.js, instanced by hand")
    ours, peer = trefoil("frame", scene), three("frame", scene, page=True)
    yield Case(ours, peer, PICTURE, warm_up=10, steps=5, asides=[by_hand])


@row(target=20, items=20_000)
def submit() -> Iterator[Case]:
    scene = generated("many.glb")
    ours, peer = trefoil("submit", scene), three("submit", scene, page=True)
    yield Case(ours, peer, {"triangles": within(1e-3), **PICTURE}, warm_up=20, steps=10)


@row(target=4)
def web_submit() -> Iterator[Case]:
    scene = generated("many.glb")
    stubbed = three("submit", scene, page=True, label="three.js, its draws stubbed")
    ours, peer = trefoil_page("web-submit", scene), three("web-submit", scene, page=True)
    yield Case(ours, peer, PICTURE, warm_up=20, steps=10, asides=[stubbed])


@row(target=4)
def thumbnail() -> Iterator[Case]:
    for name in ("khronos/Duck", "three/RobotExpressive", "khronos/DamagedHelmet"):
        model = shared(f"data/{name}.glb")
        threaded = trefoil_thumbnail(model, label="Trefoil, with its threads")
        ours, peer = trefoil_thumbnail(model, "--threads", "1"), f3d_thumbnail(model)
        checks: dict[str, Check] = {"picture": same_subject}
        yield Case(ours, peer, checks, warm_up=1, steps=1, name=model.stem, asides=[threaded])


@row(target=8)
def batch() -> Iterator[Case]:
    models = opened_by_f3d(sorted(shared("data/khronos/Box.glb").parent.glob("*.glb")))
    ours = trefoil_batch(models, "--jobs", "1", "--threads", "1", label="Trefoil")
    asides = [
        trefoil_batch(models, label="Trefoil, a worker for each core"),
        f3d_batch(models, CORES, "F3D, a process for each core"),
    ]
    peer = f3d_batch(models, 1, "F3D")
    yield Case(ours, peer, {"tints": same_tints}, warm_up=1, steps=1, asides=asides)


@row(target=20, items=10_000)
def tube() -> Iterator[Case]:
    yield Case(trefoil("tube"), three("tube"), SOLID, warm_up=5, steps=3)


@row(target=10)
def text() -> Iterator[Case]:
    font = shared("data/three/helvetiker_regular.typeface.json")
    yield Case(trefoil("text", font, TEXT), three("text", font, TEXT), SOLID, warm_up=2, steps=1)


@row(target=30, thread_gain=1.6, items=1000)
def crowd() -> Iterator[Case]:
    model = shared("data/three/Soldier.glb")
    ours, peer = trefoil("crowd", model), three("crowd", model)
    yield Case(ours, peer, {"palettes": within(1e-3)}, warm_up=10, steps=5)


@row(target=1.5, items=200)
def crowd_frame() -> Iterator[Case]:
    model = shared("data/khronos/Fox.glb")
    ours, peer = trefoil("crowd-frame", model), three("crowd-frame", model, page=True)
    yield Case(ours, peer, PICTURE, warm_up=20, steps=5)


@row(target=1.5)
def pbr_frame() -> Iterator[Case]:
    files = shared("data/khronos/DamagedHelmet.glb"), shared("data/env/venice_sunset_1k.hdr")
    ours, peer = trefoil("pbr-frame", *files), three("pbr-frame", *files, page=True)
    yield Case(ours, peer, PICTURE, warm_up=5, steps=3)


@row(target=1.2, items=1_000_000)
def points() -> Iterator[Case]:
    yield Case(trefoil("points"), three("points", page=True), PICTURE, warm_up=3, steps=2)


@row(target=1.5)
def game_frame() -> Iterator[Case]:
    files = shared("data/levels/fps-map.glb"), shared("data/three/RobotExpressive.glb")
    ours, peer = trefoil("game-frame", *files), three("game-frame", *files, page=True)
    yield Case(ours, peer, PICTURE, warm_up=5, steps=3)


@row(target=1, thread_gain=1.6, items=200_000)
def rays() -> Iterator[Case]:
    files = generated("knot.bin"), generated("rays.bin")
    ours = trefoil("rays", *files, "bulk")
    peer = native("embree/rays.c", *files, "single", label="Embree")
    asides = [
        trefoil("rays", *files, "single", label="Trefoil, a call for each ray"),
        native("embree/rays.c", *files, "stream", label="Embree, one stream of rays"),
    ]
    yield Case(ours, peer, HITS, warm_up=1, steps=2, asides=asides)


@row(target=1, thread_gain=1.6, items=1_000_000)
def bvh_build() -> Iterator[Case]:
    files = generated("knot.bin"), generated("rays.bin")
    ours, peer = trefoil("bvh-build", *files), native("embree/bvh-build.c", *files, label="Embree")
    yield Case(ours, peer, HITS, warm_up=1, steps=1)


def loading(model: Path, warm_up: int, steps: int) -> Case:
    ours, peer = trefoil("load", model), native("assimp/load.c", model, label="assimp")
    return Case(ours, peer, {"triangles": equal, "bounds": within(1e-5)}, warm_up, steps)


@row(target=4)
def load_obj() -> Iterator[Case]:
    yield loading(converted(generated("knot.glb"), ".obj"), warm_up=2, steps=1)


@row(target=4)
def load_gltf() -> Iterator[Case]:
    yield loading(generated("many.glb"), warm_up=3, steps=3)


def world_case(mode: str, warm_up: int) -> Case:
    fps_map = level("fps-map.glb")
    work = ("world", mode, fps_map.model, fps_map.floors)
    peer = three(*work, label="three.js Octree")
    return Case(trefoil(*work), peer, {"pushes": same_pushes}, warm_up, steps=1)


@row(target=100)
def world_build() -> Iterator[Case]:
    yield world_case("build", warm_up=1)


@row(target=20)
def capsule() -> Iterator[Case]:
    yield world_case("push", warm_up=3)


@row(target=2, thread_gain=1.6, items=1000)
def character() -> Iterator[Case]:
    fps_map = level("fps-map.glb")
    work = ("character", fps_map.model, fps_map.spawns)
    twice = trefoil(*work, "120", label="Trefoil, with its default of two steps to a frame")
    peer = native("bullet/character.cpp", fps_map.triangles, fps_map.spawns, label="Bullet")
    checks = {"speed": within(0.1), "height": within(0.2), "grounded": within(0.1)}
    yield Case(trefoil(*work, "60"), peer, checks, warm_up=60, steps=30, asides=[twice])
