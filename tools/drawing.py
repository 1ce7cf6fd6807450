"""What the scripts that draw the manual's pictures share: baking, projecting and writing SVG."""

import csv
import itertools
import json
import math
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

Point = tuple[float, ...]
Row = dict[str, str]  # one frame of a baked CSV

ROOT = Path(__file__).resolve().parent.parent
NEAR = 0.1
BLUE, ORANGE, RED, GREY = "#2563c9", "#e8742c", "#c62f2f", "#77808f"


def bake(command: str, shot: dict[str, Any], *options: str) -> list[Row]:
    line = [command, "bake", "-", *options]
    done = subprocess.run(line, input=json.dumps(shot), capture_output=True, text=True, check=True)
    return list(csv.DictReader(done.stdout.splitlines()))


def cross(a: Point, b: Point) -> Point:
    return tuple(a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3))


def between(a: Point, b: Point, share: float) -> Point:
    return tuple(p + (q - p) * share for p, q in zip(a, b))


def position(row: Row) -> Point:
    return tuple(float(row[axis]) for axis in "xyz")


def seen(row: Row, point: Point) -> Point:
    """Right, up and depth in the camera's frame."""
    offset = tuple(p - q for p, q in zip(point, position(row)))
    axis = tuple(-float(row[part]) for part in ("qx", "qy", "qz"))
    once = cross(axis, offset)
    x, y, z = (v + 2 * (float(row["qw"]) * a + b) for v, a, b in zip(offset, once, cross(axis, once)))
    return x, y, -z


def clip(shape: list[Point], depth: float, side: int) -> list[Point]:
    kept = []
    for a, b in zip(shape, shape[1:] + shape[:1]):
        if (a[2] - depth) * side >= 0:
            kept.append(a)
        if (a[2] - depth) * (b[2] - depth) < 0:
            kept.append(between(a, b, (depth - a[2]) / (b[2] - a[2])))
    return kept


def outline(row: Row, shape: Sequence[Point], size: tuple[int, int], far: float = 1000) -> str:
    """The SVG path of a flat shape, as the camera sees it in a picture of that many pixels."""
    width, height = size
    scale = height / 2 / math.tan(math.radians(float(row["fov"])) / 2)
    shown = clip(clip([seen(row, point) for point in shape], NEAR, 1), far, -1)
    places = dict.fromkeys(
        f"{width / 2 + scale * x / z:.0f} {height / 2 - scale * y / z:.0f}" for x, y, z in shown
    )
    return f"M{' '.join(places)}z" if places else ""


def faces(low: Point, high: Point) -> list[list[Point]]:
    corners = list(itertools.product(*zip(low, high)))
    return [[corners[int(i)] for i in face] for face in "0132 4576 0154 2376 0264 1375".split()]


def text(at: Point, words: str, colour: str = "#222", anchor: str = "middle") -> str:
    return f'<text x="{at[0]:.0f}" y="{at[1]:.0f}" fill="{colour}" text-anchor="{anchor}">{words}</text>'


def line(points: list[Point], colour: str, width: float = 2, dashed: bool = False) -> str:
    places = " ".join(dict.fromkeys(f"{x:.1f} {y:.1f}" for x, y in points))
    dashes = ' stroke-dasharray="5 4"' if dashed else ""
    return f'<path d="M{places}" fill="none" stroke="{colour}" stroke-width="{width}"{dashes}/>'


def circle(at: Point, radius: float, fill: str, stroke: str = "none") -> str:
    return f'<circle cx="{at[0]:.1f}" cy="{at[1]:.1f}" r="{radius:.1f}" fill="{fill}" stroke="{stroke}"/>'


def write_svg(name: str, size: tuple[int, int], parts: list[str]) -> None:
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}" '
        f'viewBox="0 0 {size[0]} {size[1]}" font-family="sans-serif" font-size="14" '
        'stroke-linejoin="round">'
    )
    lines = [head, '<rect width="100%" height="100%" fill="#fff"/>', *parts, "</svg>\n"]
    (ROOT / "docs/images" / f"{name}.svg").write_text("\n".join(lines))
