// A Python script that builds an animated camera in Blender. The frames stream into one block of
// text, which Python reads far faster than as many statements.
#include "export/writer.h"

static const char blender_head[] =
    "# A camera move written by Orbital. Open it in Blender's Scripting tab and run it, or:\n"
    "#     blender --python THIS_FILE\n"
    "# It sets the scene's frame range and camera. A second run replaces what the first one set.\n"
    "import math\n"
    "from array import array\n"
    "from typing import Any, Sequence\n"
    "\n"
    "import bpy\n"
    "\n";

static const char blender_columns[] =
    "COLUMNS = \"\"\"frame x y z qw qx qy qz orthographic focal_length sensor_height ortho_height\n"
    "    near far shift_x shift_y blur focus_distance f_stop cut camera\"\"\"\n"
    "ROWS = \"\"\"\\\n";

// In parts, since a C compiler need not take a string of more than 4095 characters.
static const char *const blender_program[] = {
    "\"\"\"\n"
    "\n"
    "CONSTANT, LINEAR = 0, 1\n"
    "STEPPED = (\"orthographic\", \"blur\", \"cut\", \"camera\")\n"
    "LENGTHS = (\"x\", \"y\", \"z\", \"ortho_height\", \"near\", \"far\", \"focus_distance\")\n"
    "Column = Sequence[float]\n"
    "Table = dict[str, Column]\n"
    "Plan = tuple[list[float], list[int], list[int]]\n"
    "\n"
    "\n"
    "def read_table() -> Table:\n"
    "    numbers = array(\"d\", (float(word) for row in ROWS.splitlines() for word in "
    "row.split()))\n"
    "    names = COLUMNS.split()\n"
    "    return {name: numbers[column :: len(names)] for column, name in enumerate(names)}\n"
    "\n"
    "\n"
    "def resample(table: Table, rate: float) -> Table:\n"
    "    \"\"\"The move on the frames of a scene with another rate.\"\"\"\n"
    "    frames = [frame * rate / FPS for frame in table[\"frame\"]]\n"
    "    count = math.ceil(SECONDS * rate - 1e-6) + (not LOOP)\n"
    "    result: dict[str, list[float]] = {name: [] for name in table}\n"
    "    row = 0\n"
    "    for frame in range(max(count, 1)):\n"
    "        cut = 0.0\n"
    "        while row + 1 < len(frames) and frames[row + 1] <= frame + 1e-6:\n"
    "            row += 1\n"
    "            cut = max(cut, table[\"cut\"][row])\n"
    "        after = row + 1 if row + 1 < len(frames) and not table[\"cut\"][row + 1] else row\n"
    "        share = (frame - frames[row]) / (frames[after] - frames[row]) if after > row else 0\n"
    "        for name, values in table.items():\n"
    "            change = 0 if name in STEPPED else values[after] - values[row]\n"
    "            result[name].append(values[row] + share * change)\n"
    "        result[\"frame\"][-1], result[\"cut\"][-1] = frame, cut\n"
    "    return dict(result)\n"
    "\n"
    "\n"
    "def plan_keys(frames: Column, cuts: Column) -> Plan:\n"
    "    \"\"\"The frame, row and interpolation of each key.\n"
    "\n"
    "    At a cut the old shot holds until midway between the frames, where the new one starts,\n"
    "    so that motion blur sees one shot on either side.\n"
    "    \"\"\"\n"
    "    times, rows, modes = [], [], []\n"
    "    for row, frame in enumerate(frames):\n"
    "        if cuts[row] and row > 0:\n"
    "            modes[-1] = CONSTANT\n"
    "            times.append((times[-1] + frame) / 2)\n"
    "            rows.append(row)\n"
    "            modes.append(CONSTANT)\n"
    "        times.append(frame)\n"
    "        rows.append(row)\n"
    "        modes.append(LINEAR)\n"
    "    return times, rows, modes\n"
    "\n"
    "\n"
    "def curves_of(owner: bpy.types.ID) -> Any:\n"
    "    animation = owner.animation_data\n"
    "    if animation is None or animation.action is None:\n"
    "        return []\n"
    "    if hasattr(animation, \"action_slot\"):  # Blender 4.4 and later\n"
    "        if animation.action_slot is None or not animation.action.layers:\n"
    "            return []\n"
    "        strip = animation.action.layers[0].strips[0]\n"
    "        return strip.channelbag(animation.action_slot, ensure=True).fcurves\n"
    "    return animation.action.fcurves\n"
    "\n"
    "\n"
    "def clear_keys(owner: bpy.types.ID, path: str) -> None:\n"
    "    curves = curves_of(owner)\n"
    "    for curve in [curve for curve in curves if curve.data_path == path]:\n"
    "        curves.remove(curve)\n"
    "\n"
    "\n"
    "def animate(owner: bpy.types.ID, path: str, columns: list[Column], plan: Plan,\n"
    "            stepped: bool = False) -> None:\n"
    "    times, rows, modes = plan\n"
    "    clear_keys(owner, path)\n"
    "    owner.keyframe_insert(path, frame=0)\n"
    "    for index, values in enumerate(columns):\n"
    "        curve = curves_of(owner).find(path, index=index)\n"
    "        pairs = array(\"f\", [0]) * (2 * len(times))\n"
    "        pairs[0::2] = array(\"f\", times)\n"
    "        pairs[1::2] = array(\"f\", (values[row] for row in rows))\n"
    "        points = curve.keyframe_points\n"
    "        points.add(len(times) - 1)\n"
    "        points.foreach_set(\"co\", pairs)\n"
    "        points.foreach_set(\"interpolation\", [CONSTANT] * len(times) if stepped else modes)\n"
    "        curve.update()\n"
    "\n"
    "\n",

    "def find_camera(scene: bpy.types.Scene) -> bpy.types.Object:\n"
    "    camera = next((old for old in scene.objects if old.get(\"orbital\") == NAME), None)\n"
    "    if camera is None:\n"
    "        camera = bpy.data.objects.new(NAME, bpy.data.cameras.new(NAME))\n"
    "        camera[\"orbital\"] = NAME\n"
    "        scene.collection.objects.link(camera)\n"
    "    camera.rotation_mode = \"QUATERNION\"\n"
    "    return camera\n"
    "\n"
    "\n"
    "def plan_lens(table: Table) -> Table:\n"
    "    \"\"\"Values by Blender's paths. Shift and depth of field are there only if the shot has "
    "them.\"\"\"\n"
    "    # Blender's shortest lens is 1 mm, so a shorter one gets a larger sensor.\n"
    "    scale = max(1, 1 / max(min(table[\"focal_length\"]), 1e-4))\n"
    "    lens: Table = {\n"
    "        \"type\": table[\"orthographic\"],\n"
    "        \"lens\": [length * scale for length in table[\"focal_length\"]],\n"
    "        \"sensor_height\": [height * scale for height in table[\"sensor_height\"]],\n"
    "        \"ortho_scale\": table[\"ortho_height\"],\n"
    "        \"clip_start\": table[\"near\"],\n"
    "        \"clip_end\": table[\"far\"],\n"
    "    }\n"
    "    if any(table[\"shift_x\"]) or any(table[\"shift_y\"]):\n"
    "        lens.update(shift_x=table[\"shift_x\"], shift_y=table[\"shift_y\"])\n"
    "    if any(table[\"blur\"]):\n"
    "        lens[\"dof.use_dof\"] = table[\"blur\"]\n"
    "        lens[\"dof.focus_distance\"] = table[\"focus_distance\"]\n"
    "        lens[\"dof.aperture_fstop\"] = table[\"f_stop\"]\n"
    "    return lens\n"
    "\n"
    "\n"
    "def assign(data: bpy.types.Camera, path: str, value: float) -> None:\n"
    "    if path == \"type\":\n"
    "        data.type = \"ORTHO\" if value else \"PERSP\"\n"
    "    elif path == \"dof.use_dof\":\n"
    "        data.dof.use_dof = bool(value)\n"
    "    else:\n"
    "        setattr(data.dof if \".\" in path else data, path.split(\".\")[-1], value)\n"
    "\n"
    "\n"
    "def set_lens(data: bpy.types.Camera, lens: Table, plan: Plan) -> None:\n"
    "    for path in set(data.get(\"orbital\", \"\").split()) - set(lens):  # an earlier run's\n"
    "        clear_keys(data, path)\n"
    "        if path in (\"shift_x\", \"shift_y\", \"dof.use_dof\"):\n"
    "            assign(data, path, 0)\n"
    "    data[\"orbital\"] = \" \".join(lens)\n"
    "    data.sensor_fit = \"VERTICAL\"\n"
    "    if \"dof.use_dof\" in lens:\n"
    "        data.dof.focus_object = None\n"
    "    for path, values in lens.items():\n"
    "        clear_keys(data, path)\n"
    "        assign(data, path, values[0])\n"
    "        if min(values) != max(values):\n"
    "            animate(data, path, [values], plan, stepped=path in (\"type\", \"dof.use_dof\"))\n"
    "\n"
    "\n",

    "def mark_changes(scene: bpy.types.Scene, frames: Column, live: Column) -> None:\n"
    "    markers = scene.timeline_markers\n"
    "    prefix = \"Orbital: \"\n"
    "    for old in [marker for marker in markers if marker.name.startswith(prefix)]:\n"
    "        markers.remove(old)\n"
    "    changes = [row for row in range(1, len(live)) if live[row] != live[row - 1]]\n"
    "    for row in [0] + changes if changes else []:\n"
    "        if live[row] >= 0:\n"
    "            markers.new(prefix + CAMERAS[int(live[row])], frame=round(frames[row]))\n"
    "\n"
    "\n"
    "def say(text: str) -> None:\n"
    "    print(\"Orbital:\", text)\n"
    "    if not bpy.app.background and bpy.context.window:\n"
    "        bpy.context.window_manager.popup_menu(\n"
    "            lambda menu, _: menu.layout.label(text=text), title=\"Orbital\", icon=\"INFO\")\n"
    "\n"
    "\n"
    "def main() -> None:\n"
    "    scene = bpy.context.scene\n"
    "    table = read_table()\n"
    "    rate = scene.render.fps / scene.render.fps_base\n"
    "    if SETS_FPS:\n"
    "        scene.render.fps = min(math.ceil(FPS), 32767)\n"
    "        scene.render.fps_base = scene.render.fps / FPS\n"
    "    elif rate != FPS:\n"
    "        table = resample(table, rate)\n"
    "    for name in LENGTHS:\n"
    "        table[name] = [metres / scene.unit_settings.scale_length for metres in table[name]]\n"
    "    if SIZE:\n"
    "        scene.render.resolution_x, scene.render.resolution_y = SIZE\n"
    "    plan = plan_keys(table[\"frame\"], table[\"cut\"])\n"
    "    camera = find_camera(scene)\n"
    "    if any(ORIGIN):\n"
    "        camera.delta_location = [metres / scene.unit_settings.scale_length for metres in "
    "ORIGIN]\n"
    "    animate(camera, \"location\", [table[name] for name in \"xyz\"], plan)\n"
    "    animate(camera, \"rotation_quaternion\", [table[\"q\" + name] for name in \"wxyz\"], "
    "plan)\n"
    "    set_lens(camera.data, plan_lens(table), plan)\n"
    "    mark_changes(scene, table[\"frame\"], table[\"camera\"])\n"
    "    scene.frame_start = 0\n"
    "    scene.frame_end = len(table[\"frame\"]) - 1\n"
    "    scene.camera = camera\n"
    "    scene.frame_set(0)\n"
    "    for marker in scene.timeline_markers:\n"
    "        if marker.camera not in (None, camera):\n"
    "            say(f\"the marker {marker.name!r} makes {marker.camera.name!r} the active camera. "
    "\"\n"
    "                f\"Delete it to see {camera.name!r}.\")\n"
    "\n"
    "\n"
    "main()\n",
};

static orb_status blender_begin(orb_export *writer) {
    orb_stream *out = &writer->out;
    const orb_clip *clip = &writer->clip;
    orb_stream_print(out, "%sNAME = %q\nFPS = %t\nSETS_FPS = %s\nSECONDS = %t\nLOOP = %s\n",
                     blender_head, export_title(writer), clip->fps,
                     clip->fps_is_default ? "False" : "True", clip->duration,
                     clip->loop ? "True" : "False");
    orb_stream_print(out, clip->width ? "SIZE = (%z, %z)\n" : "SIZE = None\n", (size_t)clip->width,
                     (size_t)clip->height);
    orb_stream_print(out, "ORIGIN = (%d, %d, %d)\nCAMERAS = [\n", writer->origin[0],
                     writer->origin[1], writer->origin[2]);
    for (size_t i = 0; i < clip->camera_count; i++) {
        orb_stream_print(out, "    %q,\n", clip->camera_names[i]);
    }
    orb_stream_print(out, "]\n%s", blender_columns);
    return ORB_OK;
}

static orb_status blender_frame(orb_export *writer, const orb_clip_frame *frame) {
    const float sharp_f_stop = 1000; // stands for no blur; Blender may interpolate to it
    orb_stream *out = &writer->out;
    const orb_vec3 p = frame->view.pose.position;
    const orb_quat q = frame->view.pose.rotation;
    const orb_lens *lens = &frame->view.lens;
    const bool blurs = export_has_blur(lens);
    orb_stream_print(out, "%t %f %f %f %f %f %f %f ", frame->time * writer->clip.fps, p.x, p.y, p.z,
                     q.w, q.x, q.y, q.z);
    orb_stream_print(out, "%z %f %f %f %f %f ",
                     (size_t)(lens->projection == ORB_PROJECTION_ORTHOGRAPHIC),
                     orb_export_focal_length(&frame->view), lens->sensor_height, lens->ortho_height,
                     lens->near_clip, orb_export_far_clip(lens));
    // With a vertical sensor fit, both of Blender's shifts are in heights of the picture.
    orb_stream_print(out, "%f %f %z %f %f %z %t\n",
                     export_float((double)lens->shift.x * (double)lens->aspect / 2),
                     lens->shift.y / 2, (size_t)blurs, lens->focus_distance,
                     blurs ? lens->f_stop : sharp_f_stop, (size_t)frame->cut,
                     (double)frame->camera);
    return ORB_OK;
}

static void blender_finish(orb_export *writer) {
    const size_t last_blender_frame = 1048574;
    for (size_t i = 0; i < ORB_COUNT(blender_program); i++) {
        orb_stream_print(&writer->out, "%s", blender_program[i]);
    }
    if (writer->frame_count - 1 > last_blender_frame) {
        writer->warning = "Blender's timeline ends at frame 1048574, before this clip does";
    }
}

const orb_export_writer orb_blender_writer = {
    .begin = blender_begin,
    .frame = blender_frame,
    .finish = blender_finish,
    .axes = orb_export_blender_axes,
    .in_metres = true,
};
