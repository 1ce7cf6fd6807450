"""Run inside Blender: makes models, and compares Orbital's reading of each file with Blender's."""

import csv
import io
import json
import math
import runpy
import subprocess
import sys
from pathlib import Path
from typing import Any

import bpy
import numpy
from mathutils import Quaternion, Vector

numpy.bool = bool  # Blender 3.4's glTF add-on still uses the name
ORBITAL, FILES = sys.argv[-2], Path(sys.argv[-1])
NEW = bpy.app.version >= (4, 0)


def orbital(*words: Any) -> subprocess.CompletedProcess[str]:
    return subprocess.run([ORBITAL, *map(str, words)], capture_output=True, text=True, check=True)


def new_scene() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.frame_start, bpy.context.scene.frame_end = 0, 48


def make_character() -> None:
    """An arm that is modelled straight out and posed hanging, on hips that walk toward -Y."""
    new_scene()
    bpy.ops.object.armature_add(enter_editmode=True, location=(5, 2, 0))
    rig = bpy.context.object
    hips = rig.data.edit_bones[0]
    hips.name = "hips"
    arm = rig.data.edit_bones.new("arm")
    arm.head, arm.tail, arm.parent = (0, 0, 2), (2, 0, 2), hips
    bpy.ops.object.mode_set(mode="OBJECT")
    mesh = bpy.data.meshes.new("body")
    points = [(-0.3, -0.2, 0), (0.3, 0.2, 0), (0, 0, 2.2), (2, 0, 2), (2, 0.2, 1.9), (1, 0, 2.1)]
    mesh.from_pydata(points, [], [(0, 1, 2), (3, 4, 5)])
    body = bpy.data.objects.new("body", mesh)
    bpy.context.scene.collection.objects.link(body)
    body.parent = rig
    body.vertex_groups.new(name="hips").add([0, 1, 2], 1, "REPLACE")
    body.vertex_groups.new(name="arm").add([3, 4, 5], 1, "REPLACE")
    body.modifiers.new("skin", "ARMATURE").object = rig
    bones = rig.pose.bones
    bones["arm"].rotation_quaternion = Quaternion((1, 0, 0), math.radians(-80))
    bones["arm"].keyframe_insert("rotation_quaternion", frame=0)
    for frame, ahead in ((48, 4), (0, 0)):
        bones["hips"].location.z = ahead
        bones["hips"].keyframe_insert("location", frame=frame)
    bpy.context.scene.frame_set(0)


def export(path: Path, **options: Any) -> None:
    wm, scene, mesh = bpy.ops.wm, bpy.ops.export_scene, bpy.ops.export_mesh
    {".glb": scene.gltf, ".fbx": scene.fbx, ".obj": wm.obj_export,
     ".stl": wm.stl_export if NEW else mesh.stl, ".ply": wm.ply_export if NEW else mesh.ply,
     }[path.suffix](filepath=str(path), **options)


def open_model(path: Path) -> None:
    new_scene()
    wm, scene, mesh = bpy.ops.wm, bpy.ops.import_scene, bpy.ops.import_mesh
    options = {".fbx": {"anim_offset": 0}}.get(path.suffix, {})
    {".glb": scene.gltf, ".fbx": scene.fbx, ".obj": wm.obj_import, ".bvh": bpy.ops.import_anim.bvh,
     ".stl": wm.stl_import if NEW else mesh.stl, ".ply": wm.ply_import if NEW else mesh.ply,
     }[path.suffix](filepath=str(path), **options)
    bpy.context.scene.frame_set(0)


def vertices() -> list[Vector]:
    graph = bpy.context.evaluated_depsgraph_get()
    meshes = [item for item in graph.objects if item.type == "MESH" and item.name != "Icosphere"]
    return [item.matrix_world @ vertex.co for item in meshes for vertex in item.data.vertices]


def check_turntable(path: Path) -> None:
    """Units, up axes and skins must all be right for the model to touch the padding."""
    open_model(path)
    points = []
    for frame in (0, 24, 48):  # the whole walk must fit
        bpy.context.scene.frame_set(frame + (path.suffix == ".fbx"))
        points += vertices()
    orbital("turntable", path, "--size", "1920x1080", "-o", path.with_suffix(".py"))
    runpy.run_path(str(path.with_suffix(".py")), run_name="__main__")
    scene, furthest = bpy.context.scene, 0.0
    for frame in range(scene.frame_end + 1):
        scene.frame_set(frame)
        lens = scene.camera.calc_matrix_camera(bpy.context.evaluated_depsgraph_get(), x=1920, y=1080)
        for point in points:
            seen = lens @ scene.camera.matrix_world.inverted() @ point.to_4d()
            assert abs(seen.z) < seen.w, f"{path.name} is clipped"
            furthest = max(furthest, abs(seen.x) / seen.w, abs(seen.y) / seen.w)
    print(f"checked: {path.name}: the turntable reaches {furthest:.4f} of the way to the edge")
    assert abs(furthest - 0.9) < 0.001


def imported_path(path: Path, node: str | None, *options: str) -> list[Vector]:
    """A node's or the camera's place on each frame, in Blender's axes and unit."""
    shot = path.with_suffix(".json")
    orbital("import", path, *options, "-o", shot)
    unit = json.loads(shot.read_text(encoding="utf-8"))["metres_per_unit"]
    table = orbital("bake", shot, "--fps", 24, *(["--node", node] if node else [])).stdout
    rows = csv.DictReader(io.StringIO(table))
    return [unit * Vector((float(r["x"]), -float(r["z"]), float(r["y"]))) for r in rows]


def check_walk(path: Path) -> None:
    open_model(path)
    rig = next(item for item in bpy.data.objects if item.type == "ARMATURE")
    hips, camera = imported_path(path, "hips"), imported_path(path, None)
    miss = 0.0
    for frame, place in enumerate(hips):
        bpy.context.scene.frame_set(frame + (path.suffix == ".bvh"))  # its importer starts at 1
        miss = max(miss, (rig.matrix_world @ rig.pose.bones["hips"].head - place).length)
        assert camera[frame].y > place.y + 2, f"{path.name}: the camera is not behind"
    print(f"checked: {path.name}: the hips are within {miss:.4f} m on {len(hips)} frames")
    assert len(hips) == 49 and miss < 0.003


def check_keys(interpolation: str) -> None:
    """A cube on an arm that slides, turns and grows."""
    path = FILES / f"{interpolation.lower()}.glb"
    new_scene()
    bpy.ops.object.empty_add()
    arm = bpy.context.object
    arm.rotation_mode = "QUATERNION"
    bpy.ops.mesh.primitive_cube_add(location=(0, 2, 0))
    cube = bpy.context.object
    cube.parent = arm
    # Between other keys, the turn that Blender exports is not quite the one that it plays.
    turn = 0.4 if interpolation == "CONSTANT" else 0
    for frame, x in ((0, 0), (17, 3), (25, 4), (47, 0)):
        arm.location.x, arm.scale = x, [1 + x / 8] * 3
        arm.rotation_quaternion = Quaternion((0.6, 0, 0.8), x * turn)
        for field in ("location", "rotation_quaternion", "scale"):
            arm.keyframe_insert(field, frame=frame)
    for curve in arm.animation_data.action.fcurves:
        for key in curve.keyframe_points:
            key.interpolation = interpolation
    export(path, export_force_sampling=False)
    assert {"CONSTANT": b"STEP", "BEZIER": b"CUBICSPLINE"}.get(interpolation, b"LINEAR") in path.read_bytes()
    # Blender's importer drops a cubic key's slopes, so the scene that was exported is the reference.
    places, miss = imported_path(path, "Cube", "--node", "Cube"), 0.0
    for frame, place in enumerate(places):
        bpy.context.scene.frame_set(frame)
        miss = max(miss, (cube.matrix_world.translation - place).length)
    print(f"checked: {path.name}: within {miss:.4f} m on {len(places)} frames")
    assert len(places) == 48 and miss < 0.004


def check_truncated(path: Path) -> None:
    whole, part = path.read_bytes(), path.with_stem("part")
    for size in range(1, len(whole) * 9 // 10, len(whole) // 20):
        part.write_bytes(whole[:size])
        done = subprocess.run([ORBITAL, "turntable", part], capture_output=True, timeout=30, check=False)
        assert done.returncode == 1 and done.stderr.count(b"\n") == 1, (path.name, size, done.stderr)


posed = {"export_rest_position_armature": False} if NEW else {"export_current_frame": True}
for name, settings in (("hero.glb", posed), ("hero.fbx", {"bake_anim_simplify_factor": 0}),
                       ("z-up.fbx", {"axis_up": "Z", "axis_forward": "Y", "apply_scale_options": "FBX_SCALE_ALL"}),
                       ("hero.obj", {}), ("hero.stl", {}), ("hero.ply", {})):
    make_character()
    export(FILES / name, **settings)
    check_turntable(FILES / name)
make_character()
bpy.data.objects["body"].name = "arm"  # as the bone is called
export(FILES / "namesake.glb", **posed)
check_turntable(FILES / "namesake.glb")
(FILES / "hero.bvh").write_text(
    "HIERARCHY\nROOT hips\n{\nOFFSET 0 0 0\nCHANNELS 6 Xposition Yposition Zposition Zrotation "
    "Xrotation Yrotation\nEnd Site\n{\nOFFSET 0 2 0\n}\n}\nMOTION\nFrames: 49\nFrame Time: 0.0416666\n"
    + "".join(f"1 {math.sin(i) / 9:.4f} {i / 12:.4f} 0 0 0\n" for i in range(49)), encoding="utf-8")
for name in ("hero.glb", "hero.fbx"):
    check_walk(FILES / name)
if NEW:  # the BVH importer of Debian 12's Blender fails on its own Python
    check_walk(FILES / "hero.bvh")
for kind in ("LINEAR", "CONSTANT", "BEZIER"):
    check_keys(kind)
for name in ("hero.glb", "hero.fbx", "hero.stl", "hero.ply"):
    check_truncated(FILES / name)
