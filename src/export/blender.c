// A Python script that builds an animated camera in Blender. The frames stream into one block of
// text, which Python reads far faster than as many statements.
#include "export/writer.h"

static const char blender_head[] =
    "# A camera move written by Orbital. Open it in Blender's Scripting tab and run it, or:\n"
    "#     blender --python THIS_FILE\n"
    "# It sets the scene's frame rate, frame range and camera. A second run replaces the first.\n"
    "import math\n"
    "from array import array\n"
    "from typing import Any, Sequence\n"
    "\n"
    "import bpy\n"
    "\n";

static const char blender_columns[] =
    "\n"
    "# frame x y z qw qx qy qz orthographic fov ortho_height near far cut camera\n"
    "ROWS = \"\"\"\\\n";

// In parts, since a C compiler need not take a string of more than 4095 characters.
static const char *const blender_program[] = {
    "\"\"\"\n"
    "\n"
    "CONSTANT, LINEAR = 0, 1\n"
    "Column = Sequence[float]\n"
    "Plan = tuple[list[float], list[int], list[int]]\n"
    "\n"
    "\n"
    "def read_columns() -> list[Column]:\n"
    "    rows = ROWS.splitlines()\n"
    "    numbers = array(\"d\", (float(word) for row in rows for word in row.split()))\n"
    "    width = len(numbers) // len(rows)\n"
    "    return [numbers[column::width] for column in range(width)]\n"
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
    "        if cuts[row]:\n"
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
    "    if hasattr(animation, \"action_slot\"):  # Blender 4.4 and later\n"
    "        strip = animation.action.layers[0].strips[0]\n"
    "        return strip.channelbag(animation.action_slot).fcurves\n"
    "    return animation.action.fcurves\n"
    "\n"
    "\n"
    "def animate(owner: bpy.types.ID, path: str, columns: list[Column], plan: Plan,\n"
    "            stepped: bool = False) -> None:\n"
    "    times, rows, modes = plan\n"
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

    "def fresh_camera(scene: bpy.types.Scene) -> bpy.types.Object:\n"
    "    data = bpy.data.cameras.new(NAME)\n"
    "    camera = next((old for old in scene.objects if old.get(\"orbital\") == NAME), None)\n"
    "    if camera is None:\n"
    "        camera = bpy.data.objects.new(NAME, data)\n"
    "        camera[\"orbital\"] = NAME\n"
    "        scene.collection.objects.link(camera)\n"
    "    camera.data = data\n"
    "    camera.animation_data_clear()\n"
    "    camera.rotation_mode = \"QUATERNION\"\n"
    "    return camera\n"
    "\n"
    "\n"
    "def set_lens(data: bpy.types.Camera, orthographic: Column, fov: Column,\n"
    "             ortho_height: Column, near: Column, far: Column, plan: Plan) -> None:\n"
    "    spreads = [2 * math.tan(math.radians(min(angle, 179.9)) / 2) for angle in fov]\n"
    "    data.sensor_fit = \"VERTICAL\"\n"
    "    data.sensor_height = max(24, max(spreads))  # Blender's shortest lens is 1 mm\n"
    "    focal_length = [data.sensor_height / max(spread, 1e-9) for spread in spreads]\n"
    "    data.type = \"ORTHO\" if orthographic[0] else \"PERSP\"\n"
    "    if min(orthographic) != max(orthographic):\n"
    "        animate(data, \"type\", [orthographic], plan, stepped=True)\n"
    "    for path, values in (\n"
    "        (\"lens\", focal_length),\n"
    "        (\"ortho_scale\", ortho_height),\n"
    "        (\"clip_start\", near),\n"
    "        (\"clip_end\", far),\n"
    "    ):\n"
    "        setattr(data, path, values[0])\n"
    "        if min(values) != max(values):\n"
    "            animate(data, path, [values], plan)\n"
    "\n"
    "\n"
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
    "def main() -> None:\n"
    "    frames, x, y, z, qw, qx, qy, qz, *lens, cuts, live = read_columns()\n"
    "    plan = plan_keys(frames, cuts)\n"
    "    scene = bpy.context.scene\n"
    "    camera = fresh_camera(scene)\n"
    "    animate(camera, \"location\", [x, y, z], plan)\n"
    "    animate(camera, \"rotation_quaternion\", [qw, qx, qy, qz], plan)\n"
    "    set_lens(camera.data, *lens, plan)\n"
    "    mark_changes(scene, frames, live)\n"
    "    scene.render.fps = min(math.ceil(FPS), 32767)\n"
    "    scene.render.fps_base = scene.render.fps / FPS\n"
    "    scene.frame_start = 0\n"
    "    scene.frame_end = len(frames) - 1\n"
    "    scene.camera = camera\n"
    "    scene.frame_set(0)\n"
    "\n"
    "\n"
    "main()\n",
};

static orb_status blender_begin(orb_export *writer) {
    orb_stream_print(&writer->out, "%sNAME = %q\nFPS = %t\nCAMERAS = [\n", blender_head,
                     export_title(writer), writer->clip.fps);
    for (size_t i = 0; i < writer->clip.camera_count; i++) {
        orb_stream_print(&writer->out, "    %q,\n", writer->clip.camera_names[i]);
    }
    orb_stream_print(&writer->out, "]\n%s", blender_columns);
    return ORB_OK;
}

static orb_status blender_frame(orb_export *writer, const orb_clip_frame *frame) {
    // Blender cannot draw with an infinite far plane.
    const float farthest_in_nears = 1e7F;
    const orb_vec3 p = frame->view.pose.position;
    const orb_quat q = frame->view.pose.rotation;
    const orb_lens *lens = &frame->view.lens;
    const float far_clip = float_is_finite(lens->far_clip)
                               ? lens->far_clip
                               : float_clamp(lens->near_clip * farthest_in_nears, 1, FLT_MAX);
    orb_stream_print(&writer->out, "%t %f %f %f %f %f %f %f %z %f %f %f %f %z %t\n",
                     frame->time * writer->clip.fps, p.x, p.y, p.z, q.w, q.x, q.y, q.z,
                     (size_t)(lens->projection == ORB_PROJECTION_ORTHOGRAPHIC),
                     orb_export_degrees(float_clamp(lens->fov, 0, ORB_PI)), lens->ortho_height,
                     lens->near_clip, far_clip, (size_t)frame->cut, (double)frame->camera);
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
    .axes = orb_axes_blender,
};
