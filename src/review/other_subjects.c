// A camera's other subjects: the hero and the foe of a lock-on, and the members of a group that it
// is framing.
#include "review/channel.h"

#include <orbital/follow.h>
#include <orbital/group.h>
#include <string.h>

bool orb_review_find_target(const orb_world *world, const orb_target *target, orb_pose *pose) {
    *pose = (orb_pose){target->kind == ORB_TARGET_POINTER ? *target->pointer : target->point,
                       quat_identity()};
    return target->kind == ORB_TARGET_NODE
               ? orb_node_get_drawn_pose(world, target->node, pose) == ORB_OK
               : target->kind != ORB_TARGET_NOTHING;
}

typedef struct subject_search {
    const orb_world *world;
    const orb_view *view;
    orb_pivot furthest;
    float outside;
} subject_search;

static bool is_of_type(const orb_world *world, const orb_component_record *record,
                       const char *type) {
    return strcmp(record->type->name, type) == 0 && orb_record_is_running(world, record);
}

static void consider_subject(subject_search *search, const orb_target *target) {
    orb_pose pose;
    const orb_node_record *node = targeted_node(search->world, target);
    if ((node && !node->active) || !orb_review_find_target(search->world, target, &pose) ||
        !vec3_is_finite(pose.position)) {
        return;
    }
    float depth;
    float outside =
        orb_review_outside(search->view, pose.position, &search->world->def.axes, &depth);
    // A subject that the near plane clips ranks as further out than any visible one.
    outside = depth < search->view->lens.near_clip ? float_max(outside, 0) : outside;
    if (!search->furthest.valid || outside > search->outside) {
        search->furthest = (orb_pivot){pose.position, true};
        search->outside = outside;
    }
}

static void consider_members(subject_search *search, const orb_target *framed) {
    const orb_node_record *node = targeted_node(search->world, framed);
    for (const orb_component_record *record = node ? node->components : NULL; record;
         record = record->next) {
        for (uint32_t i = 0; i < record->extra_count && is_of_type(search->world, record, "group");
             ++i) {
            if (((const orb_group_def *)record->rig)->members[i].weight >= 1) {
                consider_subject(search, orb_record_link(record, i + 1));
            }
        }
    }
}

// The foe of a rig that locks on, or null.
static const orb_target *foe_of(const orb_world *world, const orb_component_record *record) {
    const bool locks = (is_of_type(world, record, "follow-rig") &&
                        ((const orb_follow_def *)record->rig)->frame == ORB_FOLLOW_TOWARD) ||
                       is_of_type(world, record, "third-person");
    return locks && orb_record_link(record, 1)->kind != ORB_TARGET_NOTHING
               ? orb_record_link(record, 1)
               : NULL;
}

// After a change of foe, the camera gets time_to_seek to find the new one.
static void consider_foe(subject_search *search, const orb_review *review, const orb_target *foe,
                         const watched_camera *last, watched_camera *now) {
    now->tied = *foe;
    now->seeks_tied_until = last && !is_other_target(&last->tied, foe)
                                ? last->seeks_tied_until
                                : review->time + (review->started ? time_to_seek : 0);
    subject_search alone = {.world = search->world, .view = search->view};
    consider_subject(&alone, foe);
    now->seeks_tied_until = alone.outside > 0 ? now->seeks_tied_until : 0;
    if (review->time >= now->seeks_tied_until) {
        consider_subject(search, foe);
    }
}

orb_pivot orb_review_other_subject(const orb_review *review, const orb_world *world,
                                   const orb_node_record *node, const orb_view *view,
                                   const watched_camera *last, watched_camera *now) {
    subject_search search = {.world = world, .view = view};
    for (const orb_component_record *record = node->components; record; record = record->next) {
        const orb_target *target = record_target(node, record);
        const orb_target *foe = foe_of(world, record);
        // For a third-person camera the main subject is the hero, so the foe is the other. A follow
        // rig aims at the foe, so the hero is the other.
        if (foe && record->role == orb_role_third_person) {
            consider_foe(&search, review, foe, last, now);
        } else if (foe && !is_other_target(foe, &now->target) &&
                   orb_vec3_length(((const orb_follow_def *)record->rig)->offset) >
                       arms_length(&view->lens)) {
            consider_subject(&search, target);
        } else if (is_of_type(world, record, "framing")) {
            consider_members(&search, target);
        }
    }
    return search.furthest;
}
