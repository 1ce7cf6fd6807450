#!/usr/bin/env python3
"""Draws the pictures in docs/review.md: tools/draw-findings.py build/orbital

Each is four frames around the one finding in tests/review/shots/KIND.json, seen through the camera.
"""

import csv
import json
import math
import re
import subprocess
import sys
from typing import Any

from drawing import ROOT, Point, Row, between, faces, outline, position

KINDS = "out-of-picture clipped hidden inside-obstacle jump whip spin roll".split()
FPS, WIDTH, HEIGHT = 60, 176, 99
SIZE = (WIDTH, HEIGHT)


def draw_frame(row: Row, subject: Point, obstacles: list[Any], far: float) -> str:
    x, y, z = subject
    grid = range(-12, 13, 2)
    lines = [[(i, 0, -12), (i, 0, 12)] for i in grid] + [[(-12, 0, i), (12, 0, i)] for i in grid]
    ground = [(-900, 0, -900), (900, 0, -900), (900, 0, 900), (-900, 0, 900)]
    body = faces((x - 0.3, 0, z - 0.3), (x + 0.3, y + 0.7, z + 0.3))
    solids = list(zip(body, ["#e8742c"] * 5 + ["#f7c948"]))  # yellow on its +Z side
    solids += [(face, "#77808f") for box in obstacles for face in faces(box["min"], box["max"])]
    solids.sort(key=lambda solid: -math.dist(between(solid[0][0], solid[0][2], 0.5), position(row)))
    drawn = [(outline(row, face, SIZE, far), colour) for face, colour in solids]
    return (
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#dcebf7"/>'
        f'<path d="{outline(row, ground, SIZE, far)}" fill="#cfd8c4"/>'
        f'<path d="{"".join(outline(row, line, SIZE, far) for line in lines)}" stroke="#aab59d"/>'
    ) + "".join(f'<path d="{path}" fill="{fill}" stroke="#333"/>' for path, fill in drawn if path)


def draw_kind(command: str, kind: str) -> str:
    path = ROOT / "tests/review/shots" / f"{kind}.json"
    text = re.sub(r"//.*", "", path.read_text())
    shot = json.loads(text)
    far = float(next(iter(re.findall(r'"far_clip": ([\d.]+)', text)), 1000))

    def run(*words: str) -> str:
        line = [command, *words, str(path), f"--fps={FPS}"]
        return subprocess.run(line, capture_output=True, text=True, check=False).stdout

    (finding,) = json.loads(run("review", "--json"))
    views = list(csv.DictReader(run("bake").splitlines()))
    places = list(csv.DictReader(run("bake", "--node", shot["nodes"][0]["name"]).splitlines()))
    start, end = finding["start"], finding["end"]
    inset = (end - start) / 4 if end - start > 0.2 else 0
    parts = []
    for i, time in enumerate((start - 0.3, start + inset, end - 2 * inset, end + 0.3)):
        frame = min(round(time * FPS), len(views) - 1)
        left = 4 + i * (WIDTH + 8)
        is_wrong = start - 1e-3 <= frame / FPS <= end + 1e-3
        parts.append(
            f'<svg x="{left}" y="4" width="{WIDTH}" height="{HEIGHT}">'
            + draw_frame(views[frame], position(places[frame]), shot.get("obstacles", []), far)
            + f'</svg><rect x="{left}" y="4" width="{WIDTH}" height="{HEIGHT}" fill="none" '
            + ('stroke="#d22" stroke-width="3"/>' if is_wrong else 'stroke="#999"/>')
            + f'<text x="{left}" y="{HEIGHT + 19}">{frame / FPS:.2f} s</text>\n'
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{4 * WIDTH + 32}" height="{HEIGHT + 24}" '
        'font-family="sans-serif" font-size="12" stroke-linejoin="round">\n'
        f'<rect width="100%" height="100%" fill="#fff"/>\n{"".join(parts)}</svg>\n'
    )


if __name__ == "__main__":
    for name in KINDS:
        (ROOT / "docs/images/review" / f"{name}.svg").write_text(draw_kind(sys.argv[1], name))
