// A bake sends frames to the export writers, from a shot or from the caller's own views.
#include "shot/read/reader.h"

#include "math/memory.h"
#include "math/vec3.h"
#include "review/review.h"
#include "shot/play/seam.h"

#include <orbital/bake.h>
#include <string.h>

struct orb_bake {
    orb_allocator allocator;
    size_t size; // with the cameras, their names, the regions and the text, which follow it in one
                 // allocation
    orb_clip clip;
    orb_export **outputs;
    size_t output_count, output_capacity;
    size_t frames_written;
    orb_status failure;

    orb_shot *shot; // null for a caller's own views
    double start, speed;
    orb_caster own_caster; // the world's caster, to which the bake adds its scene
    uint32_t channel;
    orb_node node;     // unless it is null, the frames have its pose and lens
    orb_node *cameras; // one for each of the clip's camera names
    size_t frames_without_camera;

    orb_review review;
    double reviewed_until;
    orb_seam seam;
    orb_finding *findings; // in the order that they start
    size_t finding_count, finding_capacity;
};

orb_bake_def orb_bake_defaults(void) {
    return (orb_bake_def){.duration = (double)INFINITY, .axes = orb_axes_gltf()};
}

static void write_defaults(void *def) { *(orb_bake_def *)def = orb_bake_defaults(); }

static orb_status check_def(const void *value, orb_fault *fault) {
    const orb_bake_def *def = value;
    return (def->width == 0) == (def->height == 0)
               ? ORB_OK
               : refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, "width", "must be given with height");
}

const orb_table *orb_bake_table(void) {
    static const orb_field fields[] = {
        {"fps", ORB_FIELD_DOUBLE, offsetof(orb_bake_def, fps), ORB_UNIT_HERTZ,
         ORB_FLAG_NOT_NEGATIVE, .help = "The frame rate. 0 uses the shot's own."},
        {"duration", ORB_FIELD_DOUBLE, offsetof(orb_bake_def, duration), ORB_UNIT_SECONDS,
         ORB_FLAG_NOT_NEGATIVE | ORB_FLAG_LIMIT,
         .help = "The most to bake. A shot's bake also stops where the shot ends."},
        {"channel", ORB_FIELD_UINT, offsetof(orb_bake_def, channel),
         .maximum = ORB_MAX_CHANNELS - 1, .help = "The channel whose view is baked."},
        {"straight_line", ORB_FIELD_BOOL, offsetof(orb_bake_def, straight_line),
         .help = "Makes an SVG also draw a straight line from the first position to the last."},
        {"axes", ORB_FIELD_AXES, offsetof(orb_bake_def, axes),
         .help = "The axes of views that you supply yourself. A shot has its own."},
        {ORB_MEMBER(orb_bake_def, width, UINT), .maximum = ORB_BAKE_MAX_PIXELS,
         .help = "The picture's width in pixels. Give it with \"height\". 0 follows the first "
                 "frame's aspect."},
        {ORB_MEMBER(orb_bake_def, height, UINT), .maximum = ORB_BAKE_MAX_PIXELS,
         .help = "The picture's height in pixels. Give it with \"width\". 0 means 1080."},
        {ORB_MEMBER(orb_bake_def, importer, ENUM), .choices = orb_importer_enum,
         .help =
             "The engine that will import the glTF, so that the move keeps its direction there."},
        {ORB_MEMBER(orb_bake_def, speed, DOUBLE), .flags = ORB_FLAG_NOT_NEGATIVE,
         .help = "How many times faster than normal the shot plays. 0 means 1."},
    };
    static const orb_table table = {
        "bake", sizeof(orb_bake_def), fields, ORB_COUNT(fields), write_defaults, check_def};
    return &table;
}

// Moves `node` on to the channel's next camera, and returns its name. Null past the last.
static const char *next_camera(const orb_bake *bake, orb_node *node) {
    const orb_world *world = bake->shot->world;
    while (!is_null_node(*node = orb_node_next(world, *node))) {
        if (camera_channel(world, *node) == bake->channel) {
            return name_or_null(world, *node) ? orb_node_name(world, *node) : "camera";
        }
    }
    return NULL;
}

// Fills in what comes from the shot, and adds the bytes of its cameras' names to `extra_size`.
static orb_status plan_shot(orb_bake *plan, const char *node, size_t *extra_size) {
    const orb_shot *shot = plan->shot;
    orb_clip *clip = &plan->clip;
    plan->allocator = shot->allocator;
    plan->start = shot->time;
    clip->axes = shot->axes;
    clip->metres_per_unit = shot->timing.metres_per_unit;
    orb_shot_get_origin(shot, clip->origin);
    clip->loop = shot->timing.loop && shot->time == 0 &&
                 clip->duration >= shot->timing.duration / plan->speed;
    clip->fps_is_default = clip->fps == 0;
    clip->fps = clip->fps != 0 ? clip->fps : shot->timing.fps;
    clip->duration =
        double_clamp((shot->timing.duration - shot->time) / plan->speed, 0, clip->duration);
    clip->obstacles = shot->obstacles->items;
    clip->obstacle_count = shot->obstacles->scene.count;
    const orb_regions regions = orb_list_regions(shot->world, NULL, NULL);
    clip->region_count = regions.count;
    *extra_size += regions.point_count * sizeof(orb_vec3);
    orb_node camera = {0};
    for (const char *name; (name = next_camera(plan, &camera)); ++clip->camera_count) {
        *extra_size += strlen(name) + 1;
    }
    if (node) {
        return orb_node_find(shot->world, node, &plan->node);
    }
    return clip->camera_count != 0 ? ORB_OK : ORB_ERROR_NO_CAMERA;
}

static const char *keep_text(char **room, const char *text) {
    const size_t size = strlen(text) + 1;
    *room += size;
    return memcpy(*room - size, text, size);
}

// Names and regions are copied, so that the caller may create and destroy nodes between frames.
static void keep_names(orb_bake *bake, const char *title, const char *own_camera) {
    const char **names = (const char **)(bake + 1);
    bake->clip.camera_names = names;
    bake->cameras = (orb_node *)(names + bake->clip.camera_count);
    orb_volume *regions = (orb_volume *)(bake->cameras + bake->clip.camera_count);
    bake->clip.regions = regions;
    orb_vec3 *corners = (orb_vec3 *)(regions + bake->clip.region_count);
    if (bake->shot) {
        corners += orb_list_regions(bake->shot->world, regions, corners).point_count;
    }
    char *room = (char *)corners;
    bake->clip.title = keep_text(&room, title);
    orb_node camera = {0};
    for (size_t i = 0; i < bake->clip.camera_count; ++i) {
        names[i] = keep_text(&room, bake->shot ? next_camera(bake, &camera) : own_camera);
        bake->cameras[i] = camera;
    }
}

static float aspect_of(const orb_clip *clip) { return (float)clip->width / (float)clip->height; }

// The scene or the aspect has changed, so snap the rigs to their goals again, if the shot has not
// begun.
static void reset_if_not_begun(const orb_shot *shot) {
    if (shot->time == 0 && !orb_json_member(shot->origin.document.root, "state")) {
        orb_world_reset(shot->world);
    }
}

static float cast_with_scene(void *context, orb_vec3 from, orb_vec3 to, float radius) {
    const orb_bake *bake = context;
    const orb_caster *own = &bake->own_caster;
    return float_min(bake->clip.set.cast(bake->clip.set.context, from, to, radius),
                     own->cast ? own->cast(own->context, from, to, radius) : 1);
}

static void add_scene(orb_bake *bake) {
    bake->own_caster = orb_world_caster(bake->shot->world);
    orb_world_set_caster(bake->shot->world,
                         &(orb_caster){.cast = cast_with_scene, .context = bake});
    reset_if_not_begun(bake->shot);
}

// Framing and the composer must work with the picture that will be rendered.
static void give_cameras_aspect(const orb_bake *bake) {
    orb_world *world = bake->shot->world;
    const double aspect = (double)aspect_of(&bake->clip);
    for (orb_node node = {0}; !is_null_node(node = orb_node_next(world, node));) {
        orb_component camera;
        if (orb_component_find(world, node, "camera", &camera) == ORB_OK) {
            ORB_MUST(orb_component_set_field(world, camera, "aspect", &aspect, 1));
        }
    }
    reset_if_not_begun(bake->shot);
}

// Steps once, so that a camera that is baked alone has its own collision from the first frame.
static void watch_node(const orb_bake *bake) {
    orb_world *world = bake->shot->world;
    orb_world_watch(world, bake->node);
    if (is_camera(world, bake->node)) {
        ORB_MUST(orb_world_step(world, 0));
    }
}

static bool next_subject(const void *bake, orb_node *cursor, orb_clip_subject *subject) {
    return orb_next_subject(((const orb_bake *)bake)->shot->world, cursor, subject);
}

static const orb_finding *finding_at(const void *bake, size_t index) {
    return orb_bake_finding_at(bake, index);
}

orb_status orb_bake_create(orb_shot *shot, const char *node, const char *title,
                           const orb_bake_def *def, orb_bake **bake) {
    const orb_bake_def settings = def ? *def : orb_bake_defaults();
    const char *own_camera = node ? node : "camera";
    title = title ? title : "";
    size_t extra_size = strlen(title) + 1 + (shot ? 0 : strlen(own_camera) + 1);
    orb_bake plan = {.allocator = settings.allocator,
                     .clip = {.axes = settings.axes,
                              .fps = settings.fps,
                              .duration = settings.duration,
                              .camera_count = shot ? 0 : 1,
                              .show_straight_line = settings.straight_line,
                              .width = settings.width,
                              .height = settings.height,
                              .importer = settings.importer,
                              .set = settings.scene},
                     .shot = shot,
                     .speed = settings.speed > 0 ? settings.speed : 1,
                     .channel = settings.channel};
    orb_status status = orb_table_check(orb_bake_table(), &settings, NULL);
    status = status == ORB_OK && shot ? plan_shot(&plan, node, &extra_size) : status;
    if (status != ORB_OK) {
        return status;
    }
    if (orb_clip_frame_count(&plan.clip) == 0) {
        return ORB_ERROR_OUT_OF_RANGE;
    }
    plan.size = sizeof plan + plan.clip.camera_count * (sizeof(char *) + sizeof(orb_node)) +
                plan.clip.region_count * sizeof(orb_volume) + extra_size;
    orb_bake *made = orb_allocate(&plan.allocator, 1, plan.size);
    if (!made) {
        return ORB_ERROR_OUT_OF_MEMORY;
    }
    *made = plan;
    const orb_review_def limits = orb_review_defaults();
    ORB_MUST(orb_review_init(&made->review, &limits));
    keep_names(made, title, own_camera);
    if (shot) {
        made->clip.scene = (orb_clip_scene){next_subject, finding_at, made};
    }
    if (shot && settings.scene.cast) {
        add_scene(made);
    }
    if (shot && node) {
        watch_node(made);
    }
    if (shot && settings.width != 0) {
        status = orb_shot_reframe(shot, made->channel, aspect_of(&made->clip),
                                  plan.clip.fps / plan.speed, plan.clip.duration * plan.speed);
        if (status != ORB_OK) {
            orb_bake_destroy(made);
            return status;
        }
        give_cameras_aspect(made);
    }
    *bake = made;
    return ORB_OK;
}

void orb_bake_destroy(orb_bake *bake) {
    if (!bake) {
        return;
    }
    const orb_allocator allocator = bake->allocator;
    if (bake->shot && !is_null_node(bake->node)) {
        orb_world_watch(bake->shot->world, orb_node_null());
    }
    if (bake->shot && bake->clip.set.cast) {
        orb_world_set_caster(bake->shot->world, &bake->own_caster);
    }
    for (size_t i = 0; i < bake->output_count; ++i) {
        orb_export_destroy(bake->outputs[i]);
    }
    orb_release(&allocator, (void *)bake->outputs, bake->output_capacity, sizeof(orb_export *));
    orb_release(&allocator, bake->findings, bake->finding_capacity, sizeof(orb_finding));
    orb_release(&allocator, bake, 1, bake->size);
}

orb_status orb_bake_add_output(orb_bake *bake, const char *format,
                               bool (*write)(void *context, const void *bytes, size_t size),
                               void *context) {
    int32_t chosen;
    orb_status status = bake->frames_written != 0
                            ? ORB_ERROR_FIXED_FIELD
                            : orb_enum_parse(orb_bake_format_enum(), format, &chosen);
    if (status != ORB_OK) {
        return status;
    }
    void *grown = orb_grow(&bake->allocator, (void *)bake->outputs, &bake->output_capacity,
                           bake->output_count + 1, sizeof(orb_export *));
    if (!grown) {
        return ORB_ERROR_OUT_OF_MEMORY;
    }
    bake->outputs = (orb_export **)grown;
    status = orb_export_open((orb_export_format)chosen, &bake->clip, (orb_sink){write, context},
                             &bake->allocator, &bake->outputs[bake->output_count]);
    bake->output_count += status == ORB_OK;
    return status;
}

size_t orb_bake_frame_count(const orb_bake *bake) { return orb_clip_frame_count(&bake->clip); }

double orb_bake_frame_time(const orb_bake *bake, size_t index) {
    return orb_clip_frame_time(&bake->clip, index);
}

// The camera's index in the clip, or -1. The clip's cameras are sorted by node index.
static int32_t camera_place(const orb_bake *bake, orb_node camera) {
    size_t low = 0;
    for (size_t high = bake->clip.camera_count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (bake->cameras[middle].index < camera.index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const bool found =
        low < bake->clip.camera_count && memcmp(&bake->cameras[low], &camera, sizeof camera) == 0;
    return found ? (int32_t)low : -1;
}

static orb_status review_frame(orb_bake *bake, const orb_clip_frame *frame) {
    const double time = frame->time;
    orb_seam_add(&bake->seam, frame);
    // The review's own clock is a sum of floats, so each step makes up for the last one's rounding.
    const float dt = (float)double_clamp(time - bake->reviewed_until, 0, (double)FLT_MAX);
    bake->reviewed_until += (double)dt;
    ORB_MUST(orb_review_world(&bake->review, bake->shot->world, bake->channel, dt));
    if (bake->frames_written + 1 == orb_bake_frame_count(bake)) {
        orb_seam_review(&bake->seam, &bake->clip, &bake->review);
        orb_review_finish(&bake->review);
    }
    for (orb_finding finding; orb_review_next(&bake->review, &finding);) {
        orb_finding *list = orb_grow(&bake->allocator, bake->findings, &bake->finding_capacity,
                                     bake->finding_count + 1, sizeof finding);
        if (!list) {
            return ORB_ERROR_OUT_OF_MEMORY;
        }
        size_t place = bake->finding_count++;
        for (; place > 0 && list[place - 1].start > finding.start; --place) {
            list[place] = list[place - 1];
        }
        list[place] = finding;
        bake->findings = list;
    }
    return ORB_OK;
}

size_t orb_bake_finding_count(const orb_bake *bake) { return bake->finding_count; }

const orb_finding *orb_bake_finding_at(const orb_bake *bake, size_t index) {
    return index < bake->finding_count ? &bake->findings[index] : NULL;
}

const char *orb_bake_finding_camera(const orb_bake *bake, size_t index) {
    if (index >= bake->finding_count) {
        return NULL;
    }
    const int32_t place = camera_place(bake, bake->findings[index].node);
    return place >= 0 ? bake->clip.camera_names[place] : "camera";
}

static orb_status play_frame(orb_bake *bake, orb_clip_frame *frame) {
    orb_shot *shot = bake->shot;
    const orb_world *world = shot->world;
    // A shot that has just been loaded is at its first frame already.
    const bool ready = bake->frames_written == 0 && orb_world_is_current(world);
    const orb_status status =
        ready ? ORB_OK : orb_shot_advance_to(shot, bake->start + frame->time * bake->speed);
    if (status != ORB_OK) {
        return status;
    }
    orb_channel_output output;
    const bool has_camera = orb_world_get_output(world, bake->channel, &output) == ORB_OK;
    const uint32_t breaks = output.events & (ORB_EVENT_CUT | ORB_EVENT_JUMP);
    *frame = (orb_clip_frame){.time = frame->time,
                              .view = output.view,
                              .camera = camera_place(bake, output.live),
                              .cut = breaks != 0,
                              .blending = output.blending,
                              .is_jerk = breaks == ORB_EVENT_JUMP,
                              .up = orb_channel_up(world, bake->channel)};
    if (is_null_node(bake->node)) {
        bake->frames_without_camera += !has_camera;
        return review_frame(bake, frame);
    }
    if (!orb_node_exists(world, bake->node)) {
        return ORB_ERROR_STALE_HANDLE;
    }
    frame->cut = !ready && orb_world_watched_node_jumped(world);
    frame->blending = frame->is_jerk = false;
    frame->up = orb_node_up(world, bake->node);
    return orb_node_get_view(world, bake->node, &frame->view);
}

// `view` is null for the shot's.
static orb_status write_frame(orb_bake *bake, const orb_view *view) {
    const size_t count = orb_bake_frame_count(bake);
    if (bake->failure != ORB_OK) {
        return bake->failure;
    }
    if (bake->frames_written == count) {
        return ORB_ERROR_FULL;
    }
    orb_clip_frame frame = {.time = orb_bake_frame_time(bake, bake->frames_written)};
    orb_status status = ORB_OK;
    if (bake->shot) {
        status = play_frame(bake, &frame);
    } else {
        frame.view = *view;
    }
    if (bake->clip.width != 0) {
        frame.view.lens.aspect = aspect_of(&bake->clip);
    }
    const bool last = ++bake->frames_written == count;
    for (size_t i = 0; status == ORB_OK && i < bake->output_count; ++i) {
        status = orb_export_frame(bake->outputs[i], &frame);
        status = status == ORB_OK && last ? orb_export_finish(bake->outputs[i]) : status;
    }
    bake->failure = status;
    return status;
}

orb_status orb_bake_step(orb_bake *bake) {
    return bake->shot ? write_frame(bake, NULL) : ORB_ERROR_WRONG_TYPE;
}

orb_status orb_bake_add_view(orb_bake *bake, const orb_view *view) {
    return bake->shot ? ORB_ERROR_WRONG_TYPE : write_frame(bake, view);
}

const char *orb_bake_output_warning(const orb_bake *bake, size_t output) {
    return output < bake->output_count ? orb_export_warning(bake->outputs[output]) : NULL;
}

void orb_bake_report(orb_bake *bake, const orb_load_def *def) {
    if (bake->shot) {
        orb_shot_report(bake->shot, bake->frames_without_camera, def);
    }
}
