"""usage: compare-models.py COMMAND MODEL...
Compares what the command reads in each model with the answers that blender-models.py wrote."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

TOLERANCE = 0.005  # metres; keys are thinned to a thousandth of the subject's size


def run(*words: str, given: str | None = None) -> str:
    return subprocess.run([sys.argv[1], *words], input=given, capture_output=True, text=True, check=True).stdout


def to_blender(point: list[float], shot: dict[str, Any]) -> list[float]:
    x, y, z = (number * shot["metres_per_unit"] for number in point)
    return [x, y, z] if shot["axes"] == "blender" else [x, -z, y]


def read(model: Path) -> list[float]:
    table = model.parent / "turntable.json"
    run("turntable", str(model), "-o", str(table), "--force")
    shot = json.loads(table.read_text())
    node = shot["nodes"][0]
    corners = [to_blender([a + b for a, b in zip(node["position"], node["bounds"][end])], shot) for end in ("min", "max")]
    text = run("import", str(model), "-o", "-")
    shot = json.loads(text)
    rows = run("bake", "-", "--node", shot["nodes"][0]["name"], "--fps", "2", given=text).splitlines()
    place = to_blender([float(number) for number in rows[min(2, len(rows) - 1)].split(",")[1:4]], shot)
    return [min(pair) for pair in zip(*corners)] + [max(pair) for pair in zip(*corners)] + place


def read_camera(model: Path) -> list[float]:
    """Its place half way through, the way that it faces, and a hundredth of its field of view."""
    text = run("import", str(model), "-o", "-")
    shot = json.loads(text)
    row = run("bake", "-", "--node", "Lens", "--fps", "2", given=text).splitlines()[2]
    *place, x, y, z, w, fov = map(float, row.split(",")[1:9])
    ahead = [-2 * (x * z + y * w), -2 * (y * z - x * w), 2 * (x * x + y * y) - 1]
    return [*to_blender(place, shot), *to_blender(ahead, {**shot, "metres_per_unit": 1}), fov / 100]


faults = 0
for path in map(Path, sys.argv[2:]):
    wanted = [float(word) for word in (path.parent / (path.name.split(".")[0] + ".txt")).read_text().split()]
    # Where nothing moves, the subject is the whole model and has no path.
    count = 6 if path.name.startswith("nested") else len(wanted)
    found = read(path) + (read_camera(path) if len(wanted) > 9 else [])
    if any(abs(a - b) > TOLERANCE for a, b in zip(found[:count], wanted)):
        faults += 1
        print(f"{path.name}: read {found}, and Blender has {wanted}", file=sys.stderr)
sys.exit(1 if faults else 0)
