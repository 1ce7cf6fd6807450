// In the editor, each camera draws the outline of what it will see.
#include "studio.h"

#include <string.h>

static const float colour[] = {1, 0.79F, 0.37F, 1};
// How far ahead of a 3D camera its picture is drawn.
static const float picture_depth = 1.5F;

// The picture's corners, and a peak that marks its top.
static const orb_vec2 outline[] = {{-1, -1},   {1, -1},   {1, 1},   {-1, 1},
                                   {-0.2F, 1}, {0, 1.3F}, {0.2F, 1}};
static const uint8_t edges[][2] = {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {4, 5}, {5, 6}};
enum { corner_count = 4 };

static orb_view view_of(const part *camera) {
    const orb_world *world = camera->studio->world;
    orb_channel_output output = {0};
    orb_world_get_output(world, part_channel(camera), &output);
    if (orb_node_equal(output.live, camera->host)) {
        return output.view;
    }
    const orb_camera_def *def = orb_settings_data(camera->settings);
    orb_view view = orb_view_defaults();
    orb_node_get_pose(world, camera->host, &view.pose);
    view.lens = def->lens;
    if (def->focal_length > 0) {
        view.lens.fov = orb_fov_from_focal_length(def->focal_length, def->lens.sensor_height);
    }
    return view;
}

static orb_vec3 point_of(const part *camera, size_t index, float depth) {
    const orb_axes axes = orb_world_get_def(camera->studio->world).axes;
    return orb_view_from_screen(&camera->previewed, outline[index], depth, &axes);
}

void preview_draw_2d(part *camera) {
    if (!camera->studio || camera->previewed.lens.aspect == 0) {
        return;
    }
    variant lines = gd_empty(GD_TYPE(PACKED_VECTOR2_ARRAY));
    for (size_t i = 0; i < 2 * (size_t)corner_count; ++i) {
        const orb_vec3 point = point_of(camera, edges[i / 2][i % 2], 0);
        gd_append(&lines, gd_call(camera->object, "to_local",
                                  GD_ARGS(gd_vec2((orb_vec2){point.x, point.y}))));
    }
    gd_tell(camera->object, "draw_multiline", GD_ARGS(lines, gd_wrap(GD_TYPE(COLOR), colour)));
}

// It is an internal child, so the scene neither shows nor saves it.
static gd_object make_lines(const part *camera) {
    const int64_t unshaded = 0, no_shadow = 0, internal_at_back = 2;
    variant material = gd_new("StandardMaterial3D");
    gd_drop(gd_send(&material, "set_shading_mode", GD_ARGS(gd_int(unshaded))));
    gd_drop(gd_send(&material, "set_albedo", GD_ARGS(gd_wrap(GD_TYPE(COLOR), colour))));
    gd_object lines = gd_to_object(gd_new("MeshInstance3D"));
    gd_tell(lines, "set_mesh", GD_ARGS(gd_new("ImmediateMesh")));
    gd_tell(lines, "set_material_override", GD_ARGS(material));
    gd_tell(lines, "set_cast_shadows_setting", GD_ARGS(gd_int(no_shadow)));
    gd_tell(lines, "set_as_top_level", GD_ARGS(gd_bool(true)));
    gd_tell(camera->object, "add_child",
            GD_ARGS(gd_ref(lines), gd_bool(false), gd_int(internal_at_back)));
    return lines;
}

static void draw_3d(part *camera) {
    const int64_t primitive_lines = 1;
    gd_object lines = gd.object_get_instance_from_id(camera->preview);
    if (!lines) {
        lines = make_lines(camera);
        camera->preview = gd_id_of(lines);
    }
    gd_object mesh = gd_to_object(gd_ask(lines, "get_mesh"));
    gd_tell(mesh, "clear_surfaces", NULL, 0);
    gd_tell(mesh, "surface_begin", GD_ARGS(gd_int(primitive_lines)));
    for (size_t i = 0; i < 2 * COUNT_OF(edges); ++i) {
        gd_tell(mesh, "surface_add_vertex",
                GD_ARGS(gd_vec3(point_of(camera, edges[i / 2][i % 2], picture_depth))));
    }
    for (size_t i = 0; i < 2 * (size_t)corner_count; ++i) {
        gd_tell(mesh, "surface_add_vertex",
                GD_ARGS(gd_vec3(point_of(camera, i / 2, i % 2 ? picture_depth : 0))));
    }
    gd_tell(mesh, "surface_end", NULL, 0);
}

void preview_update(part *camera) {
    const orb_view view = view_of(camera);
    const body *host = body_of(camera->studio, camera->host);
    const orb_vec3 stands_at = host ? host->transform.origin : view.pose.position;
    // A 2D outline is drawn from the node, which may move while a confined picture does not.
    const orb_view shown = {view.pose, view.lens, {stands_at, true}};
    if (memcmp(&shown, &camera->previewed, offsetof(orb_view, pivot.valid)) == 0) {
        return;
    }
    camera->previewed = shown;
    if (camera->of->flat) {
        gd_tell(camera->object, "queue_redraw", NULL, 0);
    } else {
        draw_3d(camera);
    }
}
