// Which room the confiner uses.
#include "rigs/confiner.h"

#include "rigs/polygon.h"

orb_room_plane orb_box_room_plane(const orb_confinement *job, const orb_volume *room) {
    const orb_confiner_def *def = job->def;
    if (def->keep == ORB_CONFINE_EYE) {
        return (orb_room_plane){confiner_none_free, 0};
    }
    orb_vec3 normal = def->plane == ORB_CONFINE_GROUND
                          ? vec3_negate(def->axes.up)
                          : orb_quat_rotate(job->view.pose.rotation, def->axes.camera_forward);
    if (volume_is_turned(room)) {
        normal = orb_quat_rotate(quat_inverse(orb_quat_ensure_unit(room->rotation)), normal);
    }
    int axis = fabsf(normal.x) > fabsf(normal.y) ? 0 : 1;
    axis = fabsf(vec3_part(normal, axis)) > fabsf(normal.z) ? axis : 2;
    return (orb_room_plane){axis, vec3_part(normal, axis) < 0 ? -1.0F : 1.0F};
}

// A room prepared for point queries.
typedef struct open_room {
    orb_volume volume;
    int free_axis;
    orb_polygon polygon;
} open_room;

// `upright_axis` is the free axis of a box that is not turned.
static void room_open(open_room *room, const orb_confinement *job, int upright_axis,
                      uint32_t index) {
    room->volume = confiner_room_at(job->def, index);
    room->free_axis = volume_is_turned(&room->volume) ? orb_box_room_plane(job, &room->volume).axis
                                                      : upright_axis;
    if (volume_is_polygon(&room->volume)) {
        orb_polygon_open(&room->polygon, room->volume.points, room->volume.point_count);
    }
}

// The squared distance to the room: 0 inside it or within the margin.
static double room_gap(const open_room *room, orb_vec3 point, float margin) {
    if (volume_is_polygon(&room->volume)) {
        const double gap =
            orb_polygon_gap_squared(&room->polygon, polygon_flatten(&room->polygon, point));
        return gap > (double)margin * (double)margin ? gap : 0;
    }
    const orb_vec3 grown = {margin, margin, margin};
    const orb_box box = {vec3_sub(room->volume.min, grown), vec3_add(room->volume.max, grown)};
    point = volume_is_turned(&room->volume) ? orb_volume_to_own(&room->volume, point) : point;
    if (room->free_axis != confiner_none_free) {
        vec3_set_part(&point, room->free_axis, vec3_part(box.min, room->free_axis));
    }
    return box_gap_squared(box, point);
}

static bool room_encloses(const open_room *outer, const open_room *inner) {
    bool encloses = true;
    for (uint32_t i = 0; i < volume_corner_count(&inner->volume) && encloses; ++i) {
        encloses = room_gap(outer, orb_volume_corner(&inner->volume, i), 0) == 0;
    }
    return encloses;
}

static uint32_t nearest_room(const orb_confinement *job, int upright_axis) {
    uint32_t nearest = 0;
    double least = DBL_MAX;
    for (uint32_t i = 0; i < job->def->room_count; ++i) {
        open_room room;
        room_open(&room, job, upright_axis, i);
        const double gap = room_gap(&room, job->subject, 0);
        nearest = gap < least ? i : nearest;
        least = double_min(least, gap);
    }
    return nearest;
}

uint32_t orb_confiner_pick_room(const orb_confiner *rig, const orb_confinement *job) {
    if (rig->def.room_count == 1) {
        return 0;
    }
    const int upright_axis = orb_box_room_plane(job, &(orb_volume){0}).axis;
    const bool remembers = rig->has_room && rig->room < rig->def.room_count;
    uint32_t index = remembers ? rig->room : nearest_room(job, upright_axis);
    open_room best;
    room_open(&best, job, upright_axis, index);
    bool inside =
        room_gap(&best, job->subject, remembers && rig->started ? rig->def.margin : 0) == 0;
    for (uint32_t i = 0; i < rig->def.room_count; ++i) {
        if (i == index) {
            continue;
        }
        open_room room;
        room_open(&room, job, upright_axis, i);
        if (room_gap(&room, job->subject, 0) == 0 &&
            (!inside || (room_encloses(&best, &room) && !room_encloses(&room, &best)))) {
            room_open(&best, job, upright_axis, i);
            index = i;
            inside = true;
        }
    }
    return index;
}

float orb_confiner_change_time(const orb_confiner *rig, const orb_confinement *job, uint32_t room) {
    const int upright_axis = orb_box_room_plane(job, &(orb_volume){0}).axis;
    open_room old;
    open_room next;
    room_open(&old, job, upright_axis, rig->room);
    room_open(&next, job, upright_axis, room);
    const bool leaves = room_gap(&old, job->subject, rig->def.margin) > 0;
    float early = 0;
    float late = 1;
    for (int halving = 0; halving < FLT_MANT_DIG; ++halving) {
        const float middle = (early + late) / 2;
        const orb_vec3 point = orb_vec3_lerp(rig->last_subject, job->subject, middle);
        const bool has_changed = room_gap(&next, point, 0) == 0 &&
                                 !(leaves && room_gap(&old, point, rig->def.margin) == 0);
        *(has_changed ? &late : &early) = middle;
    }
    return early;
}
