# A camera move written by Orbital. Open it in Blender's Scripting tab and run it, or:
#     blender --python THIS_FILE
# It sets the scene's frame range and camera. A second run replaces what the first one set.
import math
from array import array
from typing import Any, Sequence

import bpy

NAME = "Orbital blend"
FPS = 60
SETS_FPS = True
SECONDS = 0.05
LOOP = False
SIZE = None
CAMERAS = [
    "blend",
]
COLUMNS = """frame x y z qw qx qy qz orthographic focal_length sensor_height ortho_height
    near far shift_x shift_y blur focus_distance f_stop cut camera"""
ROWS = """\
0 5 0 1 0.5468355 0.4482979 0.44829783 0.5468355 0 25.734083 24 10 0.1 1000 0 0 0 0 1000 0 0
1 2.5 4.330127 1.3333334 0.2052406 0.1576819 0.5884769 0.76596844 0 25.734083 24 10 0.1 1000 0 0 0 0 1000 0 0
2 -2.5000002 4.330127 1.6666667 -0.20996496 -0.15133418 0.56478673 0.7835998 0 25.734083 24 10 0.1 1000 0 0 0 0 1000 0 0
3 -5 0 2 -0.58553195 -0.3964244 0.39642444 0.58553195 0 25.734083 24 10 0.1 1000 0 0 0 0 1000 0 0
"""

CONSTANT, LINEAR = 0, 1
STEPPED = ("orthographic", "blur", "cut", "camera")
Column = Sequence[float]
Table = dict[str, Column]
Plan = tuple[list[float], list[int], list[int]]


def read_table() -> Table:
    numbers = array("d", (float(word) for row in ROWS.splitlines() for word in row.split()))
    names = COLUMNS.split()
    return {name: numbers[column :: len(names)] for column, name in enumerate(names)}


def resample(table: Table, rate: float) -> Table:
    """The move on the frames of a scene with another rate."""
    frames = [frame * rate / FPS for frame in table["frame"]]
    count = math.ceil(SECONDS * rate - 1e-6) + (not LOOP)
    result: dict[str, list[float]] = {name: [] for name in table}
    row = 0
    for frame in range(max(count, 1)):
        cut = 0.0
        while row + 1 < len(frames) and frames[row + 1] <= frame + 1e-6:
            row += 1
            cut = max(cut, table["cut"][row])
        after = row + 1 if row + 1 < len(frames) and not table["cut"][row + 1] else row
        share = (frame - frames[row]) / (frames[after] - frames[row]) if after > row else 0
        for name, values in table.items():
            change = 0 if name in STEPPED else values[after] - values[row]
            result[name].append(values[row] + share * change)
        result["frame"][-1], result["cut"][-1] = frame, cut
    return dict(result)


def plan_keys(frames: Column, cuts: Column) -> Plan:
    """The frame, row and interpolation of each key.

    At a cut the old shot holds until midway between the frames, where the new one starts,
    so that motion blur sees one shot on either side.
    """
    times, rows, modes = [], [], []
    for row, frame in enumerate(frames):
        if cuts[row] and row > 0:
            modes[-1] = CONSTANT
            times.append((times[-1] + frame) / 2)
            rows.append(row)
            modes.append(CONSTANT)
        times.append(frame)
        rows.append(row)
        modes.append(LINEAR)
    return times, rows, modes


def curves_of(owner: bpy.types.ID) -> Any:
    animation = owner.animation_data
    if animation is None or animation.action is None:
        return []
    if hasattr(animation, "action_slot"):  # Blender 4.4 and later
        strip = animation.action.layers[0].strips[0]
        return strip.channelbag(animation.action_slot, ensure=True).fcurves
    return animation.action.fcurves


def clear_keys(owner: bpy.types.ID, path: str) -> None:
    curves = curves_of(owner)
    for curve in [curve for curve in curves if curve.data_path == path]:
        curves.remove(curve)


def animate(owner: bpy.types.ID, path: str, columns: list[Column], plan: Plan,
            stepped: bool = False) -> None:
    times, rows, modes = plan
    clear_keys(owner, path)
    owner.keyframe_insert(path, frame=0)
    for index, values in enumerate(columns):
        curve = curves_of(owner).find(path, index=index)
        pairs = array("f", [0]) * (2 * len(times))
        pairs[0::2] = array("f", times)
        pairs[1::2] = array("f", (values[row] for row in rows))
        points = curve.keyframe_points
        points.add(len(times) - 1)
        points.foreach_set("co", pairs)
        points.foreach_set("interpolation", [CONSTANT] * len(times) if stepped else modes)
        curve.update()


def find_camera(scene: bpy.types.Scene) -> bpy.types.Object:
    camera = next((old for old in scene.objects if old.get("orbital") == NAME), None)
    if camera is None:
        camera = bpy.data.objects.new(NAME, bpy.data.cameras.new(NAME))
        camera["orbital"] = NAME
        scene.collection.objects.link(camera)
    camera.rotation_mode = "QUATERNION"
    return camera


def plan_lens(table: Table) -> Table:
    """Values by Blender's paths. Shift and depth of field are there only if the shot has them."""
    # Blender's shortest lens is 1 mm, so a shorter one gets a larger sensor.
    scale = max(1, 1 / max(min(table["focal_length"]), 1e-4))
    lens: Table = {
        "type": table["orthographic"],
        "lens": [length * scale for length in table["focal_length"]],
        "sensor_height": [height * scale for height in table["sensor_height"]],
        "ortho_scale": table["ortho_height"],
        "clip_start": table["near"],
        "clip_end": table["far"],
    }
    if any(table["shift_x"]) or any(table["shift_y"]):
        lens.update(shift_x=table["shift_x"], shift_y=table["shift_y"])
    if any(table["blur"]):
        lens["dof.use_dof"] = table["blur"]
        lens["dof.focus_distance"] = table["focus_distance"]
        lens["dof.aperture_fstop"] = table["f_stop"]
    return lens


def assign(data: bpy.types.Camera, path: str, value: float) -> None:
    if path == "type":
        data.type = "ORTHO" if value else "PERSP"
    elif path == "dof.use_dof":
        data.dof.use_dof = bool(value)
    else:
        setattr(data.dof if "." in path else data, path.split(".")[-1], value)


def set_lens(data: bpy.types.Camera, lens: Table, plan: Plan) -> None:
    for path in set(data.get("orbital", "").split()) - set(lens):  # an earlier run's
        clear_keys(data, path)
        if path in ("shift_x", "shift_y", "dof.use_dof"):
            assign(data, path, 0)
    data["orbital"] = " ".join(lens)
    data.sensor_fit = "VERTICAL"
    if "dof.use_dof" in lens:
        data.dof.focus_object = None
    for path, values in lens.items():
        clear_keys(data, path)
        assign(data, path, values[0])
        if min(values) != max(values):
            animate(data, path, [values], plan, stepped=path in ("type", "dof.use_dof"))


def mark_changes(scene: bpy.types.Scene, frames: Column, live: Column) -> None:
    markers = scene.timeline_markers
    prefix = "Orbital: "
    for old in [marker for marker in markers if marker.name.startswith(prefix)]:
        markers.remove(old)
    changes = [row for row in range(1, len(live)) if live[row] != live[row - 1]]
    for row in [0] + changes if changes else []:
        if live[row] >= 0:
            markers.new(prefix + CAMERAS[int(live[row])], frame=round(frames[row]))


def say(text: str) -> None:
    print("Orbital:", text)
    if not bpy.app.background and bpy.context.window:
        bpy.context.window_manager.popup_menu(
            lambda menu, _: menu.layout.label(text=text), title="Orbital", icon="INFO")


def main() -> None:
    scene = bpy.context.scene
    table = read_table()
    rate = scene.render.fps / scene.render.fps_base
    if SETS_FPS:
        scene.render.fps = min(math.ceil(FPS), 32767)
        scene.render.fps_base = scene.render.fps / FPS
    elif rate != FPS:
        table = resample(table, rate)
    if SIZE:
        scene.render.resolution_x, scene.render.resolution_y = SIZE
    plan = plan_keys(table["frame"], table["cut"])
    camera = find_camera(scene)
    animate(camera, "location", [table[name] for name in "xyz"], plan)
    animate(camera, "rotation_quaternion", [table["q" + name] for name in "wxyz"], plan)
    set_lens(camera.data, plan_lens(table), plan)
    mark_changes(scene, table["frame"], table["camera"])
    scene.frame_start = 0
    scene.frame_end = len(table["frame"]) - 1
    scene.camera = camera
    scene.frame_set(0)
    for marker in scene.timeline_markers:
        if marker.camera not in (None, camera):
            say(f"the marker {marker.name!r} makes {marker.camera.name!r} the active camera. "
                f"Delete it to see {camera.name!r}.")


main()
