"""Run inside Blender by tools/checks/blender.sh. Both shots are in Blender's own axes."""

import csv
import math
import runpy
import sys
from pathlib import Path

import bpy
from mathutils import Quaternion, Vector

Row = dict[str, str]
FORWARD, UP = Vector((0, 0, -1)), Vector((0, 1, 0))


def open_camera(path: Path, fps: int) -> bpy.types.Object:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    if path.suffix == ".py":
        runpy.run_path(str(path), run_name="__main__")
        assert bpy.context.scene.render.fps == fps, "the script did not set the frame rate"
        return bpy.context.scene.camera
    bpy.context.scene.render.fps = fps
    bpy.ops.import_scene.gltf(filepath=str(path))
    return next(item for item in bpy.data.objects if item.type == "CAMERA")


def errors_at(camera: bpy.types.Object, frame: float, row: Row) -> tuple[float, float, float]:
    """How far the camera is from a row: in position, in direction, and in degrees of view."""
    bpy.context.scene.frame_set(math.floor(frame), subframe=frame % 1)
    position, rotation, _ = camera.matrix_world.decompose()
    wanted = Quaternion([float(row[name]) for name in ("qw", "qx", "qy", "qz")])
    return (
        (position - Vector([float(row[name]) for name in "xyz"])).length,
        max((rotation @ axis - wanted @ axis).length for axis in (FORWARD, UP)),
        abs(math.degrees(camera.data.angle_y) - float(row["fov"])),
    )


def check(path: Path, fps: int, cut: int | None) -> None:
    with path.with_suffix(".csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    camera = open_camera(path, fps)
    errors = [errors_at(camera, frame, row) for frame, row in enumerate(rows)]
    position, direction, fov = (max(column) for column in zip(*errors))
    print(f"{path.name}: {len(rows)} frames, position {position:.1e}, direction {direction:.1e}")
    assert position < 1e-4 and direction < 1e-4, "the camera is not where the CSV says"
    if path.suffix == ".py":
        print(f"{path.name}: field of view {fov:.1e} degrees")
        assert fov < 1e-3, "the field of view did not arrive"
    if cut is not None:
        # The two shots are over 6 apart, so a sweep between them would be off by more than 1.
        stray = max(
            errors_at(camera, frame + side, rows[frame])[0]
            for frame in (cut - 1, cut)
            for side in (-0.25, 0.25)
        )
        print(f"{path.name}: a quarter frame from the cut, position {stray:.1e}")
        assert rows[cut - 1]["camera"] != rows[cut]["camera"] and stray < 0.02, "the cut sweeps"


for ending in (".glb", ".py"):
    check(Path(sys.argv[-1], "turntable" + ending), fps=30, cut=None)
    check(Path(sys.argv[-1], "product-film" + ending), fps=24, cut=72)
