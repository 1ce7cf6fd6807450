"""Compares another program's projection with the rows that pixels.c wrote."""

import math
from pathlib import Path
from typing import Callable, Optional, Sequence

WIDTH, HEIGHT = 1920, 1080
Point = Sequence[float]
Projection = Callable[[float, Point], Sequence[float]]


def rows_of(path: Path) -> list[list[float]]:
    lines = path.with_suffix(".pixels").read_text(encoding="utf-8").splitlines()
    return [[float(word) for word in line.split()] for line in lines]


def check_pixels(path: Path, project: Projection, frames: Optional[range] = None) -> None:
    rows = [row for row in rows_of(path) if frames is None or row[0] in frames]
    misses = [math.dist(project(row[0], row[1:4]), row[4:]) for row in rows]
    print(f"checked: {path.name}: {len(rows) // 4} frames, within {max(misses):.4f} pixels")
    assert all(miss < 0.1 for miss in misses), "a point is not on Orbital's pixel"


def check_cut(path: Path, project: Projection, cut: int) -> None:
    """For a quarter of a frame toward the cut, each side must hold still, as motion blur needs."""
    for frame, *point, across, down in rows_of(path):
        if frame in (cut - 1, cut):
            seen = project(frame + (0.25 if frame < cut else -0.25), point)
            assert math.dist(seen, (across, down)) < 0.1, f"{path.name}: the cut sweeps"
