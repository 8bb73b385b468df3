"""What the benchmarks need, each got on demand: packages, programs, models and a display."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
OUTPUT = ROOT / "build/bench"
SHARED = Path(os.environ.get("TREFOIL_SHARED", ROOT.parent / "shared")).resolve()


class BenchError(Exception):
    """A row cannot be run, or its answers differ."""


def _call(*words: str | Path) -> None:
    """Calls a function of one of these scripts, or a program."""
    libraries = ("tools/build.sh", "tools/web.sh", "bench/native/peers.sh")
    script = "".join(f'source "$0/{library}"; ' for library in libraries) + '"$@"'
    shell = ["bash", "-euo", "pipefail", "-c", script, str(ROOT)]
    if subprocess.run([*shell, *words], stdout=sys.stderr).returncode != 0:
        raise BenchError(f"failed: {' '.join(map(str, words))}")


def install(*packages: str) -> None:
    _call("install_packages", *packages)


@cache
def program(target: str, path: str) -> Path:
    """Builds a CMake target, whose program is at `path` in the build folder."""
    _call("install_engine_packages")
    _call("configure", "release", "OFF")
    _call("build", "release", target)
    return ROOT / "build/release" / path


@cache
def peer_program(source: str) -> Path:
    """Builds a source file of bench/native, against the library that its folder names."""
    path = (OUTPUT / "native" / source).with_suffix("")
    path.parent.mkdir(parents=True, exist_ok=True)
    _call("build_peer", ROOT / "bench/native" / source, path)
    return path


@cache
def three_folder() -> Path:
    """A copy of bench/three with its npm packages, since Node looks for them beside the script."""
    folder = OUTPUT / "three"
    shutil.copytree(ROOT / "bench/three", folder, dirs_exist_ok=True)
    _call("install_node_packages", folder)
    return folder


def site(target: str) -> None:
    """Builds a program of bench/web, and puts its site where three.js's pages are served from."""
    _call("build_web", f"{target}-site")
    built = ROOT / f"build/web/bench/{target}-site"
    shutil.copytree(built, three_folder() / target, dirs_exist_ok=True)


def shared(name: str) -> Path:
    path = SHARED / name
    if not path.is_file():
        raise BenchError(f"{path} is missing; set TREFOIL_SHARED to the folder that holds {name}")
    return path


def generated(name: str) -> Path:
    """A scene that reference/workloads.py writes."""
    folder = OUTPUT / "scenes"
    if not folder.is_dir():
        unfinished = folder.with_suffix(".partial")
        _call(sys.executable, shared("reference/workloads.py"), unfinished)
        unfinished.rename(folder)
    return folder / name


def converted(model: Path, suffix: str) -> Path:
    """A generated scene in another format, as Trefoil writes it."""
    path = model.with_suffix(suffix)
    if not path.is_file():
        _call(program("trefoil-cli", "trefoil"), "convert", model, path)
    return path


def environment(**extra: str) -> dict[str, str]:
    """For every side: Mesa's software rasteriser, with a shader cache that outlives the process."""
    mesa = {"LIBGL_ALWAYS_SOFTWARE": "1", "MESA_SHADER_CACHE_DIR": str(OUTPUT / "shaders")}
    return {**os.environ, **mesa, **extra}


@contextmanager
def display() -> Iterator[str]:
    """Runs Xvfb, and gives its display's name once it is ready."""
    install("xvfb")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment()) as server:
        try:
            assert server.stdout
            number = server.stdout.readline().strip()
            if not number:
                raise BenchError("Xvfb did not start")
            yield f":{number}"
        finally:
            server.terminate()
