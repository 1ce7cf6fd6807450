#!/usr/bin/env python3
"""Draws the README's moving picture: tools/draw-hand-over.py build/orbital

It bakes examples/shots/face-off.json twice, as it is and with a lerp and a slerp for its blend, and
shows every frame through both cameras and from above.
"""

import itertools
import json
import math
import sys

from drawing import BLUE, GREY, ORANGE, RED, ROOT, Point, Row
from drawing import bake, faces, line, outline, position, seen, text, write_svg

FPS, SECONDS = 30, 5
PANEL = (280, 220)
PANEL_BOX = f'width="{PANEL[0]}" height="{PANEL[1]}"'
GAP, TOP = 10, 28
MAP_SCALE = 15  # pixels to the metre
# For each of a box's faces, in the order that `faces` gives them.
NORMALS = [(-1, 0, 0), (1, 0, 0), (0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1)]
SHADES = ["#c95f1e", "#c95f1e", ORANGE, "#f5a06a", ORANGE, ORANGE]


def animated(tag: str, fixed: str, attribute: str, values: list[str]) -> str:
    """An element with a value for each frame. A viewer that cannot animate shows mid-blend."""
    still = values[len(values) * 9 // 20]
    return (
        f'<{tag} {fixed} {attribute}="{still}"><animate attributeName="{attribute}" '
        f'dur="{SECONDS}s" repeatCount="indefinite" calcMode="discrete" '
        f'values="{";".join(values)}"/></{tag}>'
    )


def animated_path(style: str, frames: list[str]) -> str:
    return animated("path", style, "d", [frame or "M0 0" for frame in frames])


def facing(view: Row, face: list[Point], normal: Point) -> str:
    """The face's outline, if the camera is on its outer side."""
    outside = sum((e - p) * n for e, p, n in zip(position(view), face[0], normal)) > 0
    return outline(view, face, PANEL) if outside else ""


def draw_hero(views: list[Row], places: list[Point]) -> list[str]:
    parts = []
    for half, low, high in ((0.38, 0, 1.25), (0.26, 1.3, 1.8)):  # the body, and the head
        boxes = [faces((x - half, low, z - half), (x + half, high, z + half)) for x, _, z in places]
        for side, (normal, shade) in enumerate(zip(NORMALS, SHADES)):
            frames = [facing(view, box[side], normal) for view, box in zip(views, boxes)]
            if any(frames):
                parts.append(animated_path(f'fill="{shade}" stroke="#5a2a0c"', frames))
    visors = [faces((x - 0.19, 1.52, z), (x + 0.19, 1.66, z + 0.26))[5] for x, _, z in places]
    frames = [facing(view, visor, NORMALS[5]) for view, visor in zip(views, visors)]
    return [*parts, animated_path('fill="#222"', frames)]


def draw_view(views: list[Row], places: list[Point]) -> list[str]:
    ground = [(-900, 0, -900), (900, 0, -900), (900, 0, 900), (-900, 0, 900)]
    grid = [[(x, 0, -8), (x, 0, 8)] for x in range(-6, 11, 2)]
    grid += [[(-6, 0, z), (10, 0, z)] for z in range(-8, 9, 2)]
    lines = ["".join(outline(view, ends, PANEL) for ends in grid) for view in views]
    return [
        f'<rect {PANEL_BOX} fill="#dcebf7"/>',
        animated_path('fill="#cfd8c4"', [outline(view, ground, PANEL) for view in views]),
        animated_path('stroke="#9aa88c"', lines),
        *draw_hero(views, places),
    ]


def on_map(point: Point) -> Point:
    return PANEL[0] / 2 + (point[0] - 3.5) * MAP_SCALE, PANEL[1] / 2 + (point[2] + 0.8) * MAP_SCALE


def camera_on_map(view: Row) -> str:
    """A wedge that opens the way the camera faces."""
    eye = position(view)
    along_x, along_z = (seen(view, (eye[0] + x, eye[1], eye[2] + z))[2] for x, z in ((1, 0), (0, 1)))
    heading = math.atan2(along_z, along_x)
    x, y = on_map(eye)
    ends = [(x + 24 * math.cos(heading + a), y + 24 * math.sin(heading + a)) for a in (-0.45, 0.45)]
    return "M" + " ".join(f"{p:.1f} {q:.1f}" for p, q in [(x, y), *ends]) + "z"


def draw_map(arc: list[Row], straight: list[Row], places: list[Point]) -> list[str]:
    parts = [f'<rect {PANEL_BOX} fill="#eef1ea"/>']
    for views, colour in ((straight, RED), (arc, BLUE)):
        parts.append(line([on_map(position(view)) for view in views], colour, 1.5, dashed=True))
        parts.append(animated_path(f'fill="{colour}"', [camera_on_map(view) for view in views]))
    fixed = f'cy="{on_map(places[0])[1]:.1f}" r="7" fill="{ORANGE}" stroke="#5a2a0c"'
    return [*parts, animated("circle", fixed, "cx", [f"{on_map(p)[0]:.1f}" for p in places])]


def main(command: str) -> None:
    shot = json.loads((ROOT / "examples/shots/face-off.json").read_text())
    options, count = [f"--fps={FPS}"], FPS * SECONDS
    arc = bake(command, shot, *options)[:count]
    places = [position(row) for row in bake(command, shot, *options, "--node=hero")[:count]]
    shot["blends"][0] |= {"shape": "linear", "rotation": "slerp"}
    straight = bake(command, shot, *options)[:count]

    panels = [
        ("Orbital's blend", BLUE, draw_view(arc, places)),
        ("Both, from above", GREY, draw_map(arc, straight, places)),
        ("The usual lerp and slerp", RED, draw_view(straight, places)),
    ]
    parts = [f'<clipPath id="panel"><rect {PANEL_BOX}/></clipPath>']
    width, height = PANEL
    for left, (title, colour, drawn) in zip(itertools.count(GAP, width + GAP), panels):
        parts += [
            text((left + width / 2, TOP - 9), title, colour),
            f'<g transform="translate({left} {TOP})" clip-path="url(#panel)">',
            *drawn,
            f'<rect {PANEL_BOX} fill="none" stroke="{colour}" stroke-width="4"/></g>',
        ]
    write_svg("hand-over", (3 * width + 4 * GAP, TOP + height + GAP), parts)


if __name__ == "__main__":
    main(sys.argv[1])
