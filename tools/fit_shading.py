#!/usr/bin/python3
"""Fit the polynomials in src/render/shaders/ and print them with their errors. Needs numpy.

A polynomial is cheaper than a table or a pow() on a software rasteriser, and needs no set-up.
"""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def ggx_albedo(roughness: float, view_cosine: float, steps: int = 200) -> tuple[float, float]:
    """What a GGX surface reflects of uniform light: all of it, and the part that Fresnel adds."""
    alpha2 = roughness**4
    grid = (np.arange(steps) + 0.5) / steps
    share, turn = np.meshgrid(grid, np.pi * grid)
    half_z = np.sqrt((1 - share) / (1 + (alpha2 - 1) * share))
    half_x = np.sqrt(1 - half_z**2) * np.cos(turn)
    view_half = np.maximum(half_x * np.sqrt(1 - view_cosine**2) + half_z * view_cosine, 0)
    light_cosine = np.maximum(2 * view_half * half_z - view_cosine, 0)
    masking = light_cosine * np.sqrt(alpha2 + (1 - alpha2) * view_cosine**2)
    shadowing = view_cosine * np.sqrt(alpha2 + (1 - alpha2) * light_cosine**2)
    weight = 2 * view_half * light_cosine / (half_z * (masking + shadowing))
    return float(weight.mean()), float((weight * (1 - view_half) ** 5).mean())


def fit(name: str, terms: Array, values: Array, weights: Array) -> None:
    """Print the weighted least-squares coefficients of `terms`."""
    found = np.linalg.lstsq(terms * weights[:, None], values * weights, rcond=None)[0]
    error = np.abs(terms @ found - values)
    print(f"{name}: {', '.join(f'{value:.5f}' for value in found)}")
    mean = np.average(error, weights=weights)
    print(f"  worst error {error.max():.2g}, weighted mean {mean:.2g}")


def main() -> None:
    axes = np.meshgrid(np.linspace(0.045, 1, 24), np.linspace(0.05, 1, 24))
    roughness, cosine = (axis.ravel() for axis in axes)
    total, fresnel = np.array([ggx_albedo(*pair) for pair in zip(roughness, cosine, strict=True)]).T
    slant = 1 - cosine
    terms = np.stack([roughness**r * slant**s for s in range(4) for r in range(4)], axis=1)
    # Surfaces that face the viewer cover more pixels.
    fit("loss, over roughness^2", terms * roughness[:, None] ** 2, 1 - total, np.sqrt(cosine))
    fit("fresnel, over slant^3", terms[:, :12] * slant[:, None] ** 3, fresnel, np.sqrt(cosine))

    root = np.linspace(0.0031308**0.25, 1, 200)
    powers = np.stack([root**n for n in range(5)], axis=1)
    fit("sRGB, in the fourth root", powers, 1.055 * root ** (4 / 2.4) - 0.055, np.ones_like(root))


if __name__ == "__main__":
    main()
