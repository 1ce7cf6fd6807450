"""COLMAP must project Orbital's points onto Orbital's pixels.

Each point becomes one that an image saw. COLMAP's filter then drops those that it would put more
than 0.1 pixel away. One point is seen in the wrong place, to show that the filter works.
"""

import subprocess
import sys
from pathlib import Path

from pixels import rows_of


def colmap(*words: object) -> None:
    subprocess.run(["colmap", *map(str, words)], check=True, stdout=subprocess.DEVNULL)


def check(model: Path, frames: int, up: str) -> None:
    rows = [row for row in rows_of(model) if row[0] < frames]
    rows.append([*rows[0][:5], rows[0][5] + 0.2])
    lines = (model / "images.txt").read_text(encoding="utf-8").splitlines()
    points = []
    for number, (frame, x, y, z, across, down) in enumerate(rows, 1):
        # The filter wants two sightings of a point.
        image, seen = int(frame) + 1, len(lines[2 * int(frame) + 2].split()) // 3
        lines[2 * image] = f"{lines[2 * image]}{f' {across} {down} {number}' * 2}".strip()
        place = f"{-z} {y}" if up == "z" else f"{-y} {-z}"  # with -Y up
        points.append(f"{number} {x} {place} 0 0 0 0 {image} {seen} {image} {seen + 1}\n")
    (model / "images.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
    (model / "points3D.txt").write_text("".join(points), encoding="utf-8")
    kept = model / "kept"
    kept.mkdir()
    colmap("point_filtering", "--input_path", model, "--output_path", kept,
           "--max_reproj_error", 0.1, "--min_tri_angle", 0, "--min_track_len", 2)
    colmap("model_converter", "--input_path", kept, "--output_path", kept, "--output_type", "TXT")
    text = (kept / "points3D.txt").read_text(encoding="utf-8")
    errors = [float(line.split()[7]) for line in text.splitlines() if not line.startswith("#")]
    print(f"checked: {model.name}: {frames} frames, within {max(errors):.4f} pixels")
    assert len(errors) == len(rows) - 1, "a point is not on Orbital's pixel"


for name, count, up in (("plain", 49, "z"), ("physical", 24, "y")):  # its later frames are orthographic
    colmap("model_analyzer", "--path", Path(sys.argv[1], name))
    check(Path(sys.argv[1], name), count, up)
