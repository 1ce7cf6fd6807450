"""Run inside Blender: it must see through each of Orbital's files what Orbital does."""

import contextlib
import io
import math
import runpy
import sys
from pathlib import Path

import bpy
from mathutils import Vector

sys.path.insert(0, str(Path(__file__).parent))
from pixels import HEIGHT, WIDTH, Point, check_cut, check_pixels

FILES = Path(sys.argv[-1])
# Debian 12's. Later Blenders offer the same add-on as a download.
CHAN_READER = "/usr/share/blender/scripts/addons/io_anim_nuke_chan/import_nuke_chan.py"


def new_scene(fps: int) -> bpy.types.Scene:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps, scene.render.resolution_x, scene.render.resolution_y = fps, WIDTH, HEIGHT
    return scene


def run(name: str) -> str:
    with contextlib.redirect_stdout(io.StringIO()) as said:
        runpy.run_path(str(FILES / name), run_name="__main__")
    return said.getvalue()


def project(frame: float, point: Point) -> tuple[float, float]:
    scene = bpy.context.scene
    scene.frame_set(math.floor(frame), subframe=frame % 1)
    lens = scene.camera.calc_matrix_camera(bpy.context.evaluated_depsgraph_get(), x=WIDTH, y=HEIGHT)
    seen = lens @ scene.camera.matrix_world.inverted() @ Vector((*point, 1))
    return (1 + seen.x / seen.w) * WIDTH / 2, (1 - seen.y / seen.w) * HEIGHT / 2


def project_centimetres(frame: float, point: Point) -> tuple[float, float]:
    return project(frame, (point[0] / 100, -point[2] / 100, point[1] / 100))


def check_scripts() -> None:
    for name, projection in (("plain.py", project), ("physical.py", project_centimetres)):
        scene = new_scene(fps=30)
        run(name)
        assert (scene.render.fps, scene.frame_end) == (24, 48), "the script did not set the timing"
        check_pixels(FILES / name, projection)
        check_cut(FILES / name, projection, 24)
    focus = scene.camera.data.dof
    scene.frame_set(12)
    assert focus.use_dof and abs(focus.focus_distance - 5) < 1e-5 and focus.aperture_fstop == 2
    scene.frame_set(30)
    assert not focus.use_dof


def check_second_runs() -> None:
    scene = new_scene(fps=24)
    run("physical.py")
    run("same-name.py")
    data = scene.camera.data
    scene.frame_set(3)
    assert data.shift_x == 0 and not data.dof.use_dof, "the first run's lens stayed"
    data.shift_y, data.dof.use_dof, data.dof.focus_distance = 0.25, True, 3
    data.keyframe_insert("dof.focus_distance")
    other = bpy.data.objects.new("other", bpy.data.cameras.new("other"))
    scene.collection.objects.link(other)
    scene.timeline_markers.new("mine", frame=0).camera = other
    before = len(bpy.data.cameras), len(bpy.data.actions)
    assert "'mine' makes 'other' the active camera" in run("same-name.py")
    assert before == (len(bpy.data.cameras), len(bpy.data.actions)) and data.users == 1
    data.dof.focus_distance = 9
    scene.frame_set(5)
    assert (data.shift_y, data.dof.use_dof, data.dof.focus_distance) == (0.25, True, 3)


def check_a_shot_with_no_rate() -> None:
    scene = new_scene(fps=24)
    run("no-rate.py")
    assert (scene.render.fps, scene.frame_end) == (24, 48), "the script retimed the scene"
    check_pixels(FILES / "plain.pixels", project)
    check_cut(FILES / "plain.pixels", project, 24)


def check_glb(name: str, fps: int) -> None:
    scene = new_scene(fps)
    bpy.ops.import_scene.gltf(filepath=str(FILES / name))
    scene.camera = next(item for item in bpy.data.objects if item.type == "CAMERA")
    if bpy.app.version < (4, 2):
        # It ignores the lens's keys, as the command warns, so the second shot gets its own by hand.
        data = scene.camera.data
        for frame in range(2 * fps + 1):
            data.angle_y = math.radians(50 if frame < fps else 90 - 30 * frame / fps)
            data.keyframe_insert("lens", frame=frame - 0.25)
            data.keyframe_insert("lens", frame=frame + 0.25)
    check_pixels(FILES / name, project)
    check_cut(FILES / name, project, fps)
    scene.frame_set(fps)
    planes = scene.camera.data.clip_start, scene.camera.data.clip_end
    assert (planes == (0.25, 300)) == (bpy.app.version >= (4, 2)), "the warning is not true"


def check_chan() -> None:
    scene = new_scene(fps=24)
    bpy.ops.object.camera_add()
    scene.camera = bpy.context.active_object
    read = runpy.run_path(CHAN_READER)["read_chan"]
    read(bpy.context, str(FILES / "plain.chan"), True, "ZXY", 24.576, 18.672)  # Nuke's film back
    scene.camera.data.sensor_fit = "HORIZONTAL"
    check_pixels(FILES / "plain.chan", project)


print("checked: Blender", bpy.app.version_string)
check_scripts()
check_second_runs()
check_a_shot_with_no_rate()
for glb, rate in (("plain.glb", 24), ("plain-12.glb", 12), ("plain-240.glb", 240)):
    check_glb(glb, rate)
check_chan()
