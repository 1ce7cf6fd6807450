#!/usr/bin/env python3
"""Draws the manual's pictures of rings, bands, zones and rooms: tools/draw-rigs.py build/orbital

Every path in them is baked by the command, with the settings that the picture shows.
"""

import json
import math
import sys
from typing import Any

from drawing import BLUE, GREY, ORANGE, ROOT, Point, Row
from drawing import bake, circle, line, position, seen, text, write_svg

Json = dict[str, Any]
PALE_BLUE, PALE_GREEN, GREEN = "#e3ecfa", "#d9efd6", "#2e7d32"


def keyed(*keys: tuple[float, Any]) -> Json:
    return {"keys": keys}


def camera(name: str, *components: Json, place: Point = (0, 0, 0), priority: int = 0) -> Json:
    lens = {"type": "camera", "priority": priority}
    return {"name": name, "position": place, "components": [lens, *components]}


def shot_of(hero: Any, *cameras: Json, **rest: Any) -> Json:
    return {"fps": 30, "nodes": [{"name": "hero", "position": hero}, *cameras], **rest}


def rectangle(center: Point, half: Point, fill: str, stroke: str) -> str:
    corner = f'x="{center[0] - half[0]:.1f}" y="{center[1] - half[1]:.1f}"'
    size = f'width="{2 * half[0]:.1f}" height="{2 * half[1]:.1f}"'
    return f'<rect {corner} {size} fill="{fill}" stroke="{stroke}"/>'


def draw_rings(command: str) -> None:
    rings = [(0.3, 2), (2, 5), (5, 2.5)]
    rig = {
        "type": "dynamic-orbit",
        "target": "hero",
        "halflife": 0,
        "rings": [{"height": height, "radius": radius} for height, radius in rings],
        "pitch": keyed((0, -89.9), (2, 89.9)),
    }
    path = [position(row) for row in bake(command, shot_of((0, 0, 0), camera("eye", rig)))]

    def at(out: float, up: float) -> Point:
        return 215 + 38 * out, 245 - 38 * up

    parts = [line([at(0, 0), at(0, 5.8)], GREY, 1, dashed=True)]
    for index, ((height, radius), pitch) in enumerate(zip(rings, ("lowest", "middle", "highest"))):
        x, y = at(0, height)
        shape = f'cx="{x}" cy="{y:.1f}" rx="{38 * radius}" ry="{3.5 * radius}"'
        parts.append(f'<ellipse {shape} fill="none" stroke="{GREY}" stroke-width="1.5"/>')
        parts.append(circle(at(radius, height), 5, BLUE))
        label = at(radius + 0.4, height + (-0.5, -0.1, 0.1)[index])
        parts.append(text(label, f"rings[{index}], at the {pitch} pitch", anchor="start"))
    parts.append(line([at(z, y) for _, y, z in path], BLUE, 2.5))
    parts.append(text(at(4.5, 3.7), "the camera's path as pitch changes", BLUE, "start"))
    parts += [line([at(0, 2), at(5, 2)], "#222", 1), text(at(1.5, 2.08), "radius")]
    parts += [line([at(0, 0), at(0, 2)], "#222", 1), text(at(-0.15, 0.9), "height", anchor="end")]
    parts += [circle(at(0, 0), 7, ORANGE), text(at(0, -0.6), "target", ORANGE)]
    write_svg("rings", (650, 285), parts)


def draw_band(command: str) -> None:
    inner, outer = 2, 4
    rig = {"type": "leading-follow", "target": "hero", "inner_radius": inner, "outer_radius": outer}
    stops = [(0, (0, 0, 0)), (1, (1.2, 0, 0.4)), (4, (7, 0, 0.4)), (6, (7, 0, 0.4))]
    shot = shot_of(keyed(*stops), camera("eye", rig))
    eyes = [position(row) for row in bake(command, shot)]
    heroes = [position(row) for row in bake(command, shot, "--node=hero")]
    panels = [  # the first and last frame, the left edge, and the caption
        (0, 30, 120, "In the band, the camera stands still."),
        (30, len(eyes) - 1, 370, "Outside it, the camera is pulled along."),
    ]
    parts = []
    for first, last, left, caption in panels:

        def at(point: Point, left: float = left) -> Point:
            return left + 26 * point[0], 110 + 26 * point[2]

        center = at(heroes[last])
        parts += [circle(center, 26 * outer, PALE_GREEN, GREEN), circle(center, 26 * inner, "#fff", GREEN)]
        for path, colour in ((heroes, ORANGE), (eyes, BLUE)):
            parts.append(line([at(point) for point in path[first : last + 1]], colour))
            parts += [circle(at(path[first]), 4, "#fff", colour), circle(at(path[last]), 6, colour)]
        eye = at(eyes[last])
        parts.append(text((eye[0] + 10, eye[1] + (17 if first else 5)), "camera", BLUE, "start"))
        parts.append(text((center[0], center[1] + 22), "target", ORANGE))
        parts.append(text((center[0], center[1] - 26 * inner - 6), "inner_radius", GREEN))
        parts.append(text((center[0], center[1] - 26 * outer - 4), "outer_radius", GREEN))
        parts.append(text((center[0] - (30 if first else 0), 252), caption))
    write_svg("band", (680, 280), ['<g transform="translate(0 12)">', *parts, "</g>"])


def on_screen(view: Row, point: Point) -> Point:
    right, up, depth = seen(view, point)
    half_height = depth * math.tan(math.radians(float(view["fov"])) / 2)
    return right / half_height / (16 / 9), up / half_height


def draw_screen_zones(command: str) -> None:
    screen, dead, hard = (-0.3, -0.1), (0.15, 0.2), (0.55, 0.7)
    aim = {"type": "composer", "target": "hero", "screen": screen, "dead_zone": dead, "hard_zone": hard}
    dash = keyed((0, (0, 0, -10)), (0.5, (12, 0, -10)))
    shot = shot_of(dash, camera("eye", aim), fps=20)
    views, heroes = bake(command, shot), bake(command, shot, "--node=hero")

    def at(x: float, y: float) -> Point:
        return 290 + 256 * x, 154 - 144 * y

    parts = [rectangle(at(0, 0), (256, 144), "#f3f3f3", "#222")]
    for half, fill, colour in ((hard, PALE_BLUE, BLUE), (dead, PALE_GREEN, GREEN)):
        parts.append(rectangle(at(*screen), (256 * half[0], 144 * half[1]), fill, colour))
    for view, hero in zip(views, heroes):
        parts.append(circle(at(*on_screen(view, position(hero))), 4, ORANGE))
    parts += [
        circle(at(*screen), 7, "none", "#222"),
        text(at(-0.3, -0.25), "screen"),
        text(at(-0.3, 0.15), "dead_zone: the camera holds still", GREEN),
        text(at(-0.3, -0.58), "in between, it catches up by halflife", BLUE),
        text(at(-0.3, 0.65), "hard_zone: the target never leaves it", BLUE),
        text(at(0.31, -0.07), "a target that dashes", ORANGE, "start"),
        text(at(0.31, -0.2), "right, frame by frame", ORANGE, "start"),
        text(at(-0.98, -0.95), "-1, -1", GREY, "start"),
        text(at(0.98, 0.87), "1, 1", GREY, "end"),
    ]
    write_svg("screen-zones", (580, 308), parts)


def draw_zone_margin(command: str) -> None:
    low, high, margin = (0, -1, -1.5), (6, 1, 1.5), 0.5
    zone = {"type": "zone", "target": "hero", "margin": margin, "volumes": [{"min": low, "max": high}]}
    walk = keyed((0, (-2.5, 0, -0.6)), (4, (8.5, 0, 0.6)))
    shot = shot_of(walk, camera("outside", priority=1), camera("room", zone), fps=120)
    views, heroes = bake(command, shot), bake(command, shot, "--node=hero")

    def at(x: float, z: float) -> Point:
        return 170 + 45 * x, 105 + 45 * z

    path = [at(float(hero["x"]), float(hero["z"])) for hero in heroes]
    live = [point for point, view in zip(path, views) if view["camera"] == "room"]
    outer = rectangle(at(3, 0), (45 * (3 + margin), 45 * (1.5 + margin)), PALE_BLUE, BLUE)
    parts = [
        outer.replace("<rect", f'<rect rx="{45 * margin}"'),
        rectangle(at(3, 0), (45 * 3, 45 * 1.5), PALE_GREEN, GREEN),
        line(path, ORANGE, 2, dashed=True),
        line(live, ORANGE, 5),
        circle(path[-1], 7, ORANGE),
        text(at(3, -1.1), "volume", GREEN),
        text(at(3, -1.65), "margin", BLUE),
        text(at(3, 0.9), "solid: the zone adds its priority", ORANGE),
        text(at(-2.9, -0.85), "target, walking", ORANGE, "start"),
        text((live[0][0] + 6, live[0][1] + 22), "on", anchor="start"),
        text((live[-1][0] + 6, live[-1][1] + 22), "off", anchor="start"),
    ]
    write_svg("zone-margin", (600, 210), parts)


def draw_collision(command: str) -> None:
    orbit = {"type": "orbit-rig", "target": "hero", "distance": 5, "yaw": keyed((0, -90), (5, 90))}
    wall = {"min": (-1.5, -2, 3), "max": (0.5, 2, 3.6)}
    shot = shot_of((0, 0, 0), camera("eye", orbit, {"type": "collision"}), obstacles=[wall], fps=60)
    free = bake(command, shot_of((0, 0, 0), camera("eye", orbit)))

    def at(point: Point) -> Point:
        return 280 + 42 * point[0], 250 - 42 * point[2]

    parts = [
        rectangle(at((-0.5, 0, 3.3)), (42, 42 * 0.3), GREY, "#222"),
        text(at((-0.5, 0, 3.2)), "wall", "#fff"),
        line([at(position(row)) for row in free], GREY, 1.5, dashed=True),
        line([at(position(row)) for row in bake(command, shot)], BLUE, 2.5),
        circle(at((5, 0, 0)), 6, BLUE),
        circle(at((0, 0, 0)), 7, ORANGE),
        text(at((0, 0, -0.55)), "pivot", ORANGE),
        text(at((0, 0, 5.2)), "where the rig would put the camera", GREY),
        text(at((-2.1, 0, 2.4)), "comes in", BLUE, "middle"),
        text(at((1.2, 0, 2.8)), "eases out", BLUE, "start"),
        text(at((5, 0, -0.55)), "camera", BLUE),
    ]
    write_svg("collision", (560, 285), parts)


def draw_two_players(command: str) -> None:
    shot = json.loads((ROOT / "examples/shots/platformer.json").read_text(encoding="utf-8"))
    corners = shot["nodes"][-1]["components"][3]["rooms"][0]["points"]
    views = bake(command, shot, "--format", "csv-full")
    players = [bake(command, shot, "--node", name) for name in ("hero", "friend")]

    def at(point: Point) -> Point:
        return 20 + 10.5 * point[0], 290 - 10.5 * point[1]

    places = " ".join(f"{x:.1f} {y:.1f}" for x, y in map(at, corners))
    parts = [f'<path d="M{places}z" fill="#f1f3f6" stroke="#222" stroke-width="2"/>']
    parts += [line([at(position(row)) for row in rows], GREY, 1, dashed=True) for rows in players]
    for seconds, colour in ((3.5, BLUE), (7.3, GREEN), (14, ORANGE)):
        frame = round(seconds * 60)
        height = 10.5 * float(views[frame]["ortho_height"]) / 2
        x, y = at(position(views[frame]))
        width = height * float(views[frame]["aspect"])
        parts.append(rectangle((x, y), (width, height), colour + "22", colour))
        parts.append(text((x - width + 6, y - height + 17), f"the picture at {seconds} s", colour, "start"))
        parts += [circle(at(position(rows[frame])), 6, colour) for rows in players]
    write_svg("two-players", (733, 310), parts)


if __name__ == "__main__":
    for draw in (draw_rings, draw_band, draw_screen_zones, draw_zone_margin, draw_collision, draw_two_players):
        draw(sys.argv[1])
