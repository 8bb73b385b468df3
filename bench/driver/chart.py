"""Draws the ratios as an SVG: a bar for each row, on a log scale, with a tick at its target."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from studies import Result
from supplies import BenchError

WIDTH, TOP, ROW, BOTTOM = 860, 64, 24, 32
NAME_END, PEER_START, LEFT, RIGHT, FIGURE_END = 118, 128, 250, 690, 760

# The chart has paper of its own, since an image cannot see the colour of the page around it.
PAPER, INK, FAINT, GRID, MET, MISSED = "#fff", "#1f2328", "#59636e", "#d8dee4", "#4c8fd6", "#e8833a"


@dataclass(frozen=True)
class Bar:
    name: str
    peer: str
    ratio: float
    target: float


def _bar(result: Result) -> Bar:
    match result:
        case {
            "name": str(name),
            "peer": str(peer),
            "ratio": float() | int() as ratio,
            "target": float() | int() as target,
        } if (name + peer).isprintable() and all(0 < x < 1e9 for x in (ratio, target)):
            return Bar(name, peer, ratio, target)
    raise BenchError(f"needs a name, a peer, and a ratio and a target above 0: {result}")


def read_results(path: Path) -> list[Result]:
    """The ratios in saved output, whose other lines are skipped. A row's last line counts."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise BenchError(f"cannot read {path}: {error}") from error
    results = {}
    for number, line in enumerate(lines, 1):
        try:
            if line.lstrip().startswith("{") and "ratio" in (result := json.loads(line)):
                results[_bar(result).name] = result
        except (ValueError, BenchError) as error:
            raise BenchError(f"{path}, line {number}: {error}") from error
    return list(results.values())


@dataclass(frozen=True)
class Scale:
    low: float
    high: float

    def x(self, ratio: float) -> float:
        return LEFT + (RIGHT - LEFT) * math.log(ratio / self.low, self.high / self.low)

    def marks(self) -> list[float]:
        steps = (1, 2, 5) if self.high / self.low < 500 else (1,)
        powers = range(math.floor(math.log10(self.low)), math.ceil(math.log10(self.high)) + 1)
        marks = (step * 10.0**power for power in powers for step in steps)
        return [mark for mark in marks if self.low <= mark <= self.high]


def _add(parent: Element, tag: str, text: str = "", **attributes: str | float) -> None:
    spelled = {
        name.replace("_", "-"): value if isinstance(value, str) else f"{round(value, 1):g}"
        for name, value in attributes.items()
    }
    SubElement(parent, tag, spelled).text = text


def _add_tick(svg: Element, x: float, y: float) -> None:
    _add(svg, "rect", x=x - 1, y=y - 10, width=2, height=20, fill=INK)


def _add_heading(svg: Element) -> None:
    title = "Times as fast as the peer, on a log scale"
    _add(svg, "title", title)
    _add(svg, "text", title, x=16, y=26, font_size=15, font_weight="bold")
    for x, color, label in ((LEFT, MET, "target met"), (LEFT + 110, MISSED, "target missed")):
        _add(svg, "rect", x=x, y=40, width=14, height=14, fill=color)
        _add(svg, "text", label, x=x + 20, y=51)
    _add_tick(svg, LEFT + 245, 47)
    _add(svg, "text", "target", x=LEFT + 254, y=51)
    _add(svg, "text", "peer", x=PEER_START, y=51, fill=FAINT)


def _add_grid(svg: Element, scale: Scale, bottom: float) -> None:
    for mark in scale.marks():
        x = scale.x(mark)
        _add(svg, "line", x1=x, x2=x, y1=TOP, y2=bottom, stroke=FAINT if mark == 1 else GRID)
        _add(svg, "text", f"{mark:g}×", x=x, y=bottom + 18, text_anchor="middle", fill=FAINT)


def _add_bar(svg: Element, scale: Scale, bar: Bar, y: float) -> None:
    met = bar.ratio >= bar.target
    left, right = sorted((scale.x(1), scale.x(bar.ratio)))
    width = max(right - left, 1)
    _add(svg, "rect", x=left, y=y - 7, width=width, height=14, fill=MET if met else MISSED)
    _add_tick(svg, scale.x(bar.target), y)
    figure = f"{bar.ratio:,.0f}" if bar.ratio >= 1000 else f"{bar.ratio:g}"
    _add(svg, "text", bar.name, x=NAME_END, y=y + 4, text_anchor="end", font_weight="bold")
    _add(svg, "text", bar.peer, x=PEER_START, y=y + 4, fill=FAINT)
    _add(svg, "text", f"{figure}×", x=FIGURE_END, y=y + 4, text_anchor="end")
    if not met:
        _add(svg, "text", f"misses {bar.target:g}×", x=FIGURE_END + 8, y=y + 4, fill=FAINT)


def _draw(bars: Sequence[Bar]) -> Element:
    values = [1, *(bar.ratio for bar in bars), *(bar.target for bar in bars)]
    scale = Scale(min(values) / 1.1, max(values) * 1.1)
    bottom = TOP + ROW * len(bars)
    height = bottom + BOTTOM
    svg = Element(
        "svg",
        {"font-family": "sans-serif", "font-size": "13", "fill": INK},
        xmlns="http://www.w3.org/2000/svg",
        width=str(WIDTH),
        viewBox=f"0 0 {WIDTH} {height}",
    )
    _add(svg, "rect", width=WIDTH, height=height, rx=8, fill=PAPER)
    _add_heading(svg)
    _add_grid(svg, scale, bottom)
    for index, bar in enumerate(bars):
        _add_bar(svg, scale, bar, TOP + ROW * (index + 0.5))
    return svg


def write_chart(results: Sequence[Result], path: Path) -> None:
    if not results:
        raise BenchError("there are no ratios to draw")
    svg = _draw([_bar(result) for result in results])
    indent(svg)
    unfinished = path.parent / f"{path.name}.partial"
    try:
        unfinished.write_text(tostring(svg, encoding="unicode") + "\n", encoding="utf-8")
        unfinished.replace(path)
    except OSError as error:
        unfinished.unlink(missing_ok=True)
        raise BenchError(f"cannot write {path}: {error.strerror}") from error
