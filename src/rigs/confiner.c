// The confiner's settings and state.
#include "rigs/confiner.h"

typedef struct orb_former_room confiner_former;

const orb_enum *orb_confiner_keep_enum(void) {
    static const orb_enum_item items[] = {
        {ORB_CONFINE_PICTURE, "picture", "Picture"},
        {ORB_CONFINE_EYE, "eye", "Eye"},
    };
    static const orb_enum type = {"keep", items, ORB_COUNT(items)};
    return &type;
}

const orb_enum *orb_confiner_plane_enum(void) {
    static const orb_enum_item items[] = {
        {ORB_CONFINE_FACING, "facing", "Facing"},
        {ORB_CONFINE_GROUND, "ground", "Ground"},
    };
    static const orb_enum type = {"plane", items, ORB_COUNT(items)};
    return &type;
}

orb_confiner_def orb_confiner_defaults(void) { return (orb_confiner_def){.axes = orb_axes_gltf()}; }

ORB_DEFAULTS_WRITER(confiner, orb_confiner_def)

static orb_status confiner_check(const void *value, orb_fault *fault) {
    const orb_confiner_def *def = value;
    if (def->room_count == 0) {
        return refuse_field(fault, ORB_ERROR_DEGENERATE, "rooms", "must have at least one room");
    }
    if (!def->rooms == !def->shapes) {
        return refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, "rooms",
                            def->rooms ? "must be null if there are shapes"
                                       : "has a count but is null");
    }
    orb_status status = ORB_OK;
    for (uint32_t i = 0; def->rooms && i < def->room_count && status == ORB_OK; ++i) {
        const orb_volume room = confiner_room_at(def, i);
        status = orb_table_check(orb_room_table(), &room, fault);
    }
    return status;
}

void orb_confiner_make_shapes(orb_confiner_def *def, orb_volume *shapes) {
    for (uint32_t i = 0; def->rooms && i < def->room_count; ++i) {
        shapes[i] = confiner_room_at(def, i);
    }
    def->shapes = def->rooms ? shapes : def->shapes;
    def->rooms = NULL;
}

const orb_table *orb_confiner_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER_AS("rooms", orb_confiner_def, shapes, STRUCT), .table = orb_room_table,
         ORB_LIVE(NONE, ORB_FLAG_LIST | ORB_FLAG_OPTIONAL),
         .count_offset = offsetof(orb_confiner_def, room_count),
         .help = "The boxes and polygons to stay inside. The room that holds the target is used. "
                 "If none does, or the target is where two overlap, the last room is kept, unless "
                 "the other lies wholly inside it."},
        {ORB_MEMBER(orb_confiner_def, keep, ENUM), .choices = orb_confiner_keep_enum,
         ORB_LIVE(NONE, 0),
         .help = "What must stay inside the room. \"picture\" stops the picture's edges at the "
                 "walls, ignores the room's depth, and centres a room that is too small. \"eye\" "
                 "keeps only the camera's position inside, in all three directions."},
        {ORB_MEMBER(orb_confiner_def, plane, ENUM), .choices = orb_confiner_plane_enum,
         ORB_LIVE(NONE, 0),
         .help =
             "The plane through the target on which the picture's edges are measured. \"facing\" "
             "is the coordinate plane that the camera faces most squarely. \"ground\" is the level "
             "one, which keeps all four corners of a strategy camera's picture on the map."},
        {ORB_MEMBER(orb_confiner_def, halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The half-life of the move to another room, or to a room that you have changed. "
                 "It does not damp the stop at a wall. 0 is no damping."},
        {ORB_MEMBER(orb_confiner_def, margin, FLOAT), ORB_LIVE(LENGTH, ORB_FLAG_NOT_NEGATIVE),
         .slider_maximum = 5,
         .help = "How far outside its room the target must go before the next room takes over, so "
                 "that lingering in a doorway does not swing the picture to and fro. The target is "
                 "off screen within the margin, so keep it small. It is ignored after a teleport."},
        {ORB_MEMBER(orb_confiner_def, soft_edge, FLOAT), ORB_LIVE(LENGTH, ORB_FLAG_NOT_NEGATIVE),
         .slider_maximum = 5,
         .help = "How far before a wall the camera starts to slow, up to a quarter of the "
                 "picture's size. A camera that would just touch the wall stays a quarter of this "
                 "away. 0 is a hard stop."},
        {ORB_AXES_ROW(orb_confiner_def, axes)},
    };
    static const orb_table table = {ORB_TABLE("confiner", orb_confiner_def, fields),
                                    .defaults = write_confiner_defaults, .check = confiner_check};
    return &table;
}

static const orb_table *confiner_former_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(confiner_former, room, UINT)},
        {ORB_MEMBER(confiner_former, weight, FLOAT)},
        {ORB_MEMBER_AS("min", confiner_former, box.min, VEC3), ORB_POINT},
        {ORB_MEMBER_AS("max", confiner_former, box.max, VEC3), ORB_POINT},
    };
    static const orb_table table = {ORB_TABLE("former room", confiner_former, fields)};
    return &table;
}

static const orb_table *confiner_pull_table(void) {
    static const orb_field fields[] = {{ORB_MEMBER(struct orb_room_pull, move, VEC3)},
                                       {ORB_MEMBER(struct orb_room_pull, zoom, FLOAT)}};
    static const orb_table table = {ORB_TABLE("pull", struct orb_room_pull, fields)};
    return &table;
}

static const orb_table *confiner_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_confiner, former, STRUCT), .table = confiner_former_table,
         .flags = ORB_FLAG_LIST, .count_offset = offsetof(orb_confiner, former_count),
         .capacity = ORB_COUNT(((orb_confiner *)NULL)->former)},
        {ORB_MEMBER(orb_confiner, last_subject, VEC3), ORB_POINT},
        {ORB_MEMBER_AS("lag", orb_confiner, lag.move, VEC3)},
        {ORB_MEMBER_AS("zoom_lag", orb_confiner, lag.zoom, FLOAT)},
        {ORB_MEMBER(orb_confiner, last_push, STRUCT), .table = confiner_pull_table},
        {ORB_MEMBER_AS("brake_push", orb_confiner, brake.push, STRUCT),
         .table = confiner_pull_table},
        {ORB_MEMBER_AS("brake_slip", orb_confiner, brake.slip, STRUCT),
         .table = confiner_pull_table},
        {ORB_MEMBER_AS("brake_eye", orb_confiner, brake.eye, VEC3), ORB_POINT},
        {ORB_MEMBER_AS("brake_half", orb_confiner, brake.half, FLOAT)},
        {ORB_MEMBER(orb_confiner, last_shape, UINT)},
        {ORB_MEMBER(orb_confiner, shape_jumped, BOOL)},
        {ORB_MEMBER(orb_confiner, unrest, FLOAT)},
        {ORB_MEMBER(orb_confiner, room, UINT)},
        {ORB_MEMBER(orb_confiner, has_room, BOOL)},
        {ORB_MEMBER(orb_confiner, started, BOOL)},
        {ORB_MEMBER(orb_confiner, stirred, BOOL)},
        // A shift of the origin updates these two by steering the rooms, so they have no ORB_POINT.
        {ORB_MEMBER_AS("last_min", orb_confiner, last_box.min, VEC3)},
        {ORB_MEMBER_AS("last_max", orb_confiner, last_box.max, VEC3)},
        {ORB_MEMBER_AS("min_before_jump", orb_confiner, box_before_jump.min, VEC3), ORB_POINT},
        {ORB_MEMBER_AS("max_before_jump", orb_confiner, box_before_jump.max, VEC3), ORB_POINT},
        {ORB_MEMBER(orb_confiner, box_jumped, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("confiner state", orb_confiner, fields)};
    return &table;
}

orb_status orb_confiner_init(orb_confiner *rig, const orb_confiner_def *def) {
    return orb_rig_init(orb_confiner_table(), rig, sizeof *rig, def);
}

orb_confiner_def orb_confiner_get_def(const orb_confiner *rig) { return rig->def; }
uint32_t orb_confiner_room(const orb_confiner *rig) { return rig->room; }
uint32_t orb_confiner_skipped_steps(const orb_confiner *rig) { return rig->skipped_steps; }
void orb_confiner_reset(orb_confiner *rig) { rig->started = rig->has_room = false; }
float orb_confiner_overrun(const orb_confiner *rig) { return rig->overrun; }
bool orb_confiner_at_rest(const orb_confiner *rig) {
    return rig->started && !rig->stirred && rig->unrest == 0 && !confiner_slips(rig);
}

// By FNV-1a, a word at a time.
static uint32_t fingerprint_with(uint32_t hash, orb_vec3 point) {
    uint32_t words[3];
    memcpy(words, &point, sizeof words);
    for (size_t i = 0; i < ORB_COUNT(words); ++i) {
        hash = (hash ^ words[i] ^ (words[i] >> 16U)) * 16777619U;
    }
    return hash;
}

uint32_t orb_room_fingerprint(const orb_volume *room) {
    uint32_t hash = 2166136261U;
    for (uint32_t i = 0; i < volume_corner_count(room); ++i) {
        hash = fingerprint_with(hash, orb_volume_corner(room, i));
    }
    return hash | 1U;
}

// The caller may have edited the rooms in place, so compare with the stored box or fingerprint.
static void confiner_change(orb_confiner *rig, const orb_confiner_def *def, bool steady) {
    const orb_volume room =
        rig->room < def->room_count ? confiner_room_at(def, rig->room) : (orb_volume){0};
    const orb_box box = room_is_plain_box(&room) ? volume_box(&room) : (orb_box){0};
    const uint32_t shape = room_is_plain_box(&room) ? 0 : orb_room_fingerprint(&room);
    const bool box_moves =
        !box_is_zero(rig->last_box) &&
        !(vec3_equal(box.min, rig->last_box.min) && vec3_equal(box.max, rig->last_box.max));
    const bool moves = rig->started && (box_moves || shape != rig->last_shape);
    if (moves && !steady && !rig->box_jumped && !rig->shape_jumped) {
        rig->box_before_jump = rig->last_box;
        rig->box_jumped = box_moves;
        rig->shape_jumped = !box_moves;
    }
    rig->last_box = box;
    rig->last_shape = shape;
    rig->stirred = rig->stirred || moves || orb_table_differs(orb_confiner_table(), &rig->def, def);
    rig->def = *def;
}

orb_status orb_confiner_set(orb_confiner *rig, const orb_confiner_def *def) {
    return orb_rig_change(&orb_confiner_component, rig, def, false);
}

orb_status orb_confiner_steer(orb_confiner *rig, const orb_confiner_def *def) {
    return orb_rig_change(&orb_confiner_component, rig, def, true);
}

orb_status orb_confiner_warp(orb_confiner *rig, orb_pose from, orb_pose to) {
    const orb_status status = rig_ignore_warp(from, to);
    rig->started = rig->started && status != ORB_OK;
    return status;
}

// ---- As a component ----

ORB_ADAPT_DAMPED(confiner)
ORB_ADAPT_WARP(confiner)

static bool apply_confiner(void *rig, const orb_step *step, orb_step_result *result) {
    orb_view view = {.pose = result->pose, .lens = result->lens, .pivot = step->pivot};
    if (step->target.presence == ORB_PRESENCE_THERE) {
        view.pivot = (orb_pivot){step->target.pose.position, true};
    }
    const orb_status status =
        orb_confiner_advance(rig, &result->area, step->unit_height, step->dt, &view);
    result->pose = view.pose;
    result->lens = view.lens;
    // A turn would carry the picture over the wall again, or tip a 2D view out of its plane.
    result->slides = orb_confiner_get_def(rig).keep == ORB_CONFINE_PICTURE ||
                     view.lens.projection == ORB_PROJECTION_ORTHOGRAPHIC;
    return status == ORB_OK;
}

static const orb_unused_setting confiner_unused[] = {
    {.setting = "plane", .why = "\"keep\" is \"eye\"", .when = "keep", .value = ORB_CONFINE_EYE},
    {0},
};

const orb_component_type orb_confiner_component = {
    .name = "confiner",
    .help =
        "Keeps the picture, or only the camera's position, inside the room that holds the target.",
    .stage = ORB_STAGE_CONFINE,
    ORB_HOOKS_DAMPED(confiner),
    .warp = confiner_adapt_warp,
    .apply = apply_confiner,
    .unused = confiner_unused,
};
