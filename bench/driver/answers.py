"""Answers, and the checks that two of them agree.

An answer is named lists of numbers. A picture is such a list: its width, its height, then its RGBA
bytes from the top row down. A check says how far apart two lists are, or raises BenchError.
"""

# mypy: disable-error-code=import

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from supplies import BenchError

Numbers = NDArray[np.float64]
Answer = dict[str, Numbers]
Check = Callable[[Numbers, Numbers], str]


def read_picture(path: Path) -> Numbers:
    with Image.open(path) as image:
        return np.append(image.size, np.asarray(image.convert("RGBA"))).astype(np.float64)


def write_picture(picture: Numbers, path: Path) -> None:
    Image.fromarray(_pixels(picture).astype(np.uint8)).save(path)


def _pixels(picture: Numbers) -> Numbers:
    return picture[2:].reshape(int(picture[1]), int(picture[0]), 4)


def _at_most(limit: float, value: float, what: str) -> str:
    if not value <= limit:  # Also for NaN.
        raise BenchError(f"{what} {value:.2g}, which is more than {limit:g}")
    return f"{what} {value:.2g}"


def within(tolerance: float) -> Check:
    """No number differs by more than this share of its size, or of 1 if it is smaller."""

    def check(ours: Numbers, theirs: Numbers) -> str:
        errors = np.abs(ours - theirs) / np.maximum(np.abs(theirs), 1)
        return _at_most(tolerance, float(errors.max()), "off by") if errors.any() else "equal"

    return check


equal = within(0)


def same_pushes(ours: Numbers, theirs: Numbers) -> str:
    """The same capsules touch, and those that the peer pushes straight up go equally far.

    It adds up a push for each triangle, which is the shortest way out only on open floor.
    """
    first, second = ours.reshape(-1, 3), theirs.reshape(-1, 3)
    upward = (second[:, 1] > 0) & (np.abs(second[:, ::2]).max(axis=1) < 1e-5)
    if upward.mean() < 0.2:
        raise BenchError("next to no capsule stands on open floor")
    touches = (first.any(axis=1) != second.any(axis=1)).mean()
    lengths = (np.linalg.norm(first - second, axis=1) > 1e-3)[upward].mean()
    return ", ".join(
        [
            _at_most(0.02, float(touches), "share of differing touches"),
            _at_most(0.1, float(lengths), "of differing pushes on open floor"),
        ]
    )


def same_picture(ours: Numbers, theirs: Numbers) -> str:
    """Of the pixels that are not black, 2% at most differ by more than 8 levels in a channel."""
    first, second = _pixels(ours), _pixels(theirs)
    drawn = (first + second)[..., :3].any(axis=2)
    if drawn.mean() < 0.05:
        raise BenchError("next to nothing is drawn")
    differing = np.abs(first - second).max(axis=2) > 8
    return _at_most(0.02, float(differing.sum() / drawn.sum()), "share of differing pixels")


def _subject_tint(picture: Numbers) -> Numbers:
    """The shares of red, green and blue in a shaded subject on a transparent ground."""
    pixels = _pixels(picture)
    solid = pixels[..., 3] > 127
    if not 0.05 < solid.mean() < 0.9:
        raise BenchError(f"the subject covers {solid.mean():.0%} of a picture")
    colours = pixels[solid][:, :3]
    if colours.mean(axis=1).std() < 5:
        raise BenchError("a subject is one flat shade")
    return np.asarray(colours.sum(axis=0) / colours.sum())


def same_subject(ours: Numbers, theirs: Numbers) -> str:
    """For programs that choose their own camera and lights: both show a model of the same tint."""
    difference = np.abs(_subject_tint(ours) - _subject_tint(theirs)).max()
    return _at_most(0.1, float(difference), "tint off by")


def tint(picture: Numbers) -> Numbers:
    """The shares of red, green and blue in what is drawn; zeros if that is next to nothing."""
    pixels = _pixels(picture)
    solid = pixels[..., 3] > 127
    sums = pixels[solid][:, :3].sum(axis=0) + 1
    return np.asarray(sums / sums.sum() * (solid.mean() > 0.002))


def same_tints(ours: Numbers, theirs: Numbers) -> str:
    """Of many pictures, none is empty. A few may differ, where one side lacks an extension."""
    first, second = ours.reshape(-1, 3), theirs.reshape(-1, 3)
    if not (first.any(axis=1) & second.any(axis=1)).all():
        raise BenchError("a picture is empty")
    differing = np.abs(first - second).max(axis=1) > 0.1
    return _at_most(0.2, float(differing.mean()), f"share of {len(first)} tints that differ")


def compare(checks: dict[str, Check], ours: Answer, theirs: Answer) -> str:
    """Applies each check to the lists of its name, and describes the agreement."""
    findings = []
    for name, check in checks.items():
        first, second = ours.get(name, np.empty(0)), theirs.get(name, np.empty(0))
        try:
            if first.size == 0 or first.size != second.size:
                raise BenchError(f"{first.size} numbers against {second.size}")
            findings.append(f"{name}: {check(first, second)}")
        except BenchError as error:
            raise BenchError(f"the answers differ in {name}: {error}") from None
    return "; ".join(findings)
