"""Run by Blender, with a folder after `--`. Exports scenes there as FBX and GLB, each with a .txt that
has Blender's own answers: the bounds of all its poses, and where the subject is half way through.
Those of a scene with a camera go on with its place, its direction and its field of view over 100."""

import math
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import bpy  # type: ignore

FRAMES = 24


def add_box(name: str, location: tuple[float, float, float]) -> Any:
    bpy.ops.mesh.primitive_cube_add(location=location)
    box = bpy.context.object
    box.name = name
    box.scale = (0.5, 0.3, 1)
    return box


def key(thing: Any, path: str, first: tuple[float, ...], last: tuple[float, ...]) -> None:
    for frame, value in ((0, first), (FRAMES, last)):
        setattr(thing, path, value)
        thing.keyframe_insert(path, frame=frame)


def add_rig(name: str, x: float) -> Any:
    bpy.ops.object.armature_add(location=(x, 0, 0))
    rig = bpy.context.object
    rig.name = name
    box = add_box(name + "Mesh", (0.2, 0, 1))
    box.parent = rig
    box.vertex_groups.new(name="Bone").add(range(8), 1, "REPLACE")
    box.modifiers.new("Skin", "ARMATURE").object = rig
    return rig


def nested() -> Any:
    outer = add_box("Outer", (3, 1, 2))
    outer.scale = (2, 2, 2)
    outer.rotation_euler = (0.3, 0, 1)
    add_box("Inner", (0, 2, 0)).parent = outer
    return outer


def twins() -> Any:
    add_rig("Ann", -4)
    bob = add_rig("Bob", 4)
    key(bob.pose.bones["Bone"], "location", (0, 0, 0), (1, 0, 3))
    return bob


def movers() -> Any:
    bpy.ops.object.camera_add()
    bpy.context.object.name = "Lens"
    bpy.context.object.rotation_euler = (1.2, 0, 0.5)
    bpy.context.object.data.lens = 32
    key(bpy.context.object, "location", (0, -9, 2), (5, -9, 2))
    ann = add_box("Ann", (0, 0, 0))
    key(ann, "location", (-2, 0, 1), (-2, 6, 1))
    return ann


def write(make: Callable[[], Any], folder: Path) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.frame_start, scene.frame_end = 0, FRAMES
    subject = make()
    points = []
    for frame in range(FRAMES + 1):
        scene.frame_set(frame)
        for thing in bpy.context.evaluated_depsgraph_get().objects:
            if thing.type == "MESH":
                points += [thing.matrix_world @ vertex.co for vertex in thing.data.vertices]
    scene.frame_set(FRAMES // 2)
    place = subject.matrix_world.translation
    if subject.pose:
        place = subject.matrix_world @ subject.pose.bones[0].head
    bounds = [pick(point[i] for point in points) for pick in (min, max) for i in range(3)]
    lens = []
    if camera := bpy.data.objects.get("Lens"):
        top = camera.data.view_frame(scene=scene)[0]
        fov = 2 * math.degrees(math.atan(abs(top.y / top.z)))
        lens = [*camera.matrix_world.translation, *-camera.matrix_world.col[2].xyz, fov / 100]
    name = folder / make.__name__
    name.with_suffix(".txt").write_text(" ".join(map(str, [*bounds, *place, *lens])))
    scene.frame_set(0)
    bpy.ops.export_scene.gltf(filepath=f"{name}.glb", export_cameras=True)
    bpy.ops.export_scene.fbx(filepath=f"{name}.fbx")
    one_take = {"bake_anim_use_all_actions": False, "bake_anim_use_nla_strips": False}
    bpy.ops.export_scene.fbx(filepath=f"{name}.z-up.fbx", axis_up="Z", axis_forward="Y", **one_take)


for each in (nested, twins, movers):
    write(each, Path(sys.argv[-1]))
