// Reviews a world's channel: works out from its cameras' components what they should show, and
// which of their motion is intended.
#include "review/channel.h"

#include <orbital/confiner.h>
#include <orbital/framing.h>
#include <orbital/third_person.h>
#include <string.h>

// What one camera, or a channel's output node, intends in this frame.
typedef struct camera_intent {
    orb_target target;
    orb_pivot subject, other_subject;
    float radius, least_size, height, beyond_room;
    orb_vec2 screen, dead_zone, hard_zone;
    float turn;                   // of the camera itself, since the last frame
    float asked_turn, asked_move; // the part of its motion that its own settings made
    float roll, shake_angle, shake_amplitude;
    bool aims, aims_at_pivot, shows_subject, slides_along_sight;
    bool slides; // it keeps its subject in the picture with no aim
} camera_intent;

// Null unless the settings have a field of that name and type.
static const void *setting_named(const orb_table *table, const void *def, const char *name,
                                 orb_field_type type) {
    for (size_t i = 0; i < table->count; ++i) {
        const orb_field *field = &table->fields[i];
        if (field->type == type && field->name[0] == name[0] && !(field->flags & ORB_FLAG_LIST) &&
            strcmp(field->name, name) == 0) {
            return (const char *)def + field->offset;
        }
    }
    return NULL;
}

// 0 if there is none.
static double number_named(const orb_table *table, const void *def, const char *name) {
    const float *narrow = setting_named(table, def, name, ORB_FIELD_FLOAT);
    const double *wide = narrow ? NULL : setting_named(table, def, name, ORB_FIELD_DOUBLE);
    if (narrow) {
        return (double)*narrow;
    }
    return wide ? *wide : 0;
}

static orb_vec2 pair_named(const orb_table *table, const void *def, const char *name) {
    const orb_vec2 *pair = setting_named(table, def, name, ORB_FIELD_VEC2);
    return pair ? *pair : (orb_vec2){0, 0};
}

// `offset` is in the target's local space, and may be null. Returns whether the target exists.
static bool take_subject(const orb_world *world, const orb_target *target, const orb_vec3 *offset,
                         camera_intent *intent) {
    orb_pose pose;
    if (!orb_review_find_target(world, target, &pose)) {
        return false;
    }
    const orb_vec3 point =
        offset ? vec3_add(pose.position, orb_quat_rotate(pose.rotation, *offset)) : pose.position;
    intent->target = *target;
    intent->subject = (orb_pivot){point, vec3_is_finite(point)};
    const orb_node_record *node = targeted_node(world, target);
    orb_step_target measured = {.radius = node ? node->radius : 0};
    if (node && node->has_bounds) {
        orb_node_measure(node, &measured);
    }
    intent->radius = measured.radius;
    return true;
}

// The least fraction of the picture's height that a framed subject should fill. It is 0, for no
// check, if the user has raised a minimum or the minimum is an orthographic lens's own height.
static float least_framed_size(const orb_framing_def *def, const orb_lens *lens) {
    const orb_framing_def usual = orb_framing_defaults();
    const bool is_limited =
        def->min_distance > usual.min_distance || def->min_fov > usual.min_fov ||
        def->min_ortho_height > 1 ||
        (def->min_ortho_height == 0 && lens->projection == ORB_PROJECTION_ORTHOGRAPHIC);
    return is_limited ? 0 : (1 - def->padding) / 4;
}

// A third-person camera should show its pivot, unless it aims over a shoulder or is in first
// person.
static void read_third_person(const orb_node_record *node, const orb_third_person_def *def,
                              camera_intent *intent) {
    intent->subject.point = vec3_add(intent->subject.point,
                                     orb_quat_rotate(orb_node_frame_rotation(node), def->offset));
    const orb_lens lens = orb_node_lens(node);
    intent->aims = !node->has_crosshair && def->distance > arms_length(&lens);
}

// Settings are looked up by name, so that this works for a user's own component types too.
static void read_component_intent(const orb_world *world, const orb_component_record *record,
                                  watched_camera *controls, camera_intent *intent) {
    const orb_component_type *type = record->type;
    const orb_table *table = type->settings();
    const void *def = world->scratch;
    const orb_target *target = record_target(&world->nodes[record->host], record);
    const orb_lens lens = orb_node_lens(&world->nodes[record->host]);
    orb_record_get_def(record, world->scratch);
    if (writes_transform(type)) {
        controls->yaw += number_named(table, def, "yaw");
        controls->pitch += number_named(table, def, "pitch");
        controls->roll += number_named(table, def, "roll");
        controls->distance += number_named(table, def, "distance");
    }
    if (type->stage == ORB_STAGE_PLACE || type->stage == ORB_STAGE_SLIDE) {
        intent->slides =
            take_subject(world, target, NULL, intent) &&
            (type->stage == ORB_STAGE_SLIDE || lens.projection == ORB_PROJECTION_ORTHOGRAPHIC);
        if (record->role == orb_role_third_person) {
            read_third_person(&world->nodes[record->host], def, intent);
        }
    } else if (type->stage == ORB_STAGE_AIM && type->needs_target) {
        intent->aims_at_pivot = !is_other_target(&intent->target, target);
        intent->screen = pair_named(table, def, "screen");
        intent->dead_zone = pair_named(table, def, "dead_zone");
        intent->hard_zone = pair_named(table, def, "hard_zone");
        intent->aims = take_subject(world, target,
                                    setting_named(table, def, "offset", ORB_FIELD_VEC3), intent);
    } else if (type->stage == ORB_STAGE_SHAKE && !(type->at_rest && type->at_rest(record->rig))) {
        intent->shake_angle += (float)number_named(table, def, "angle");
        intent->shake_amplitude += (float)number_named(table, def, "amplitude");
    } else if (record->role == orb_role_framing && target->kind == ORB_TARGET_NODE &&
               intent->target.kind == ORB_TARGET_NODE &&
               orb_node_equal(target->node, intent->target.node)) {
        intent->least_size = least_framed_size(def, &lens);
    } else if (record->role == orb_role_confiner) {
        intent->beyond_room = orb_confiner_overrun((const orb_confiner *)record->rig);
    } else if (record->role == orb_role_collision) {
        intent->slides_along_sight = ((const orb_collision_def *)def)->along_sight ||
                                     world->nodes[record->host].has_crosshair;
    }
}

static camera_intent read_node_intent(const orb_world *world, const orb_node_record *node,
                                      watched_camera *controls) {
    camera_intent intent = {0};
    for (const orb_component_record *record = node->components; record; record = record->next) {
        if (orb_record_is_running(world, record)) {
            read_component_intent(world, record, controls, &intent);
        }
    }
    return intent;
}

// An aim should lag only behind the subject's motion. So when the player orbits a subject that has
// stood still for a while, allow it only a little way beyond the dead zone.
static void narrow_zone(const orb_review *review, const watched_camera *last, watched_camera *now,
                        camera_intent *intent) {
    const double time_to_settle = 2;
    const float most_lag = 0.3F;
    now->subject = intent->subject.point;
    if (last) {
        now->still_from = vec3_equal(last->subject, now->subject) ? last->still_from
                                                                  : review->time + time_to_settle;
    }
    if (intent->aims_at_pivot && intent->asked_turn > 0 && review->time >= now->still_from) {
        intent->hard_zone.x = float_min(intent->hard_zone.x, intent->dead_zone.x + most_lag);
        intent->hard_zone.y = float_min(intent->hard_zone.y, intent->dead_zone.y + most_lag);
    }
}

// Decides whether the subject is expected in the picture. With no aim, it is only if it started in
// view and the camera has not been turned since. After a change of target, the camera gets
// time_to_seek to find it.
static void settle_subject(const orb_review *review, const orb_view *view,
                           const watched_camera *last, watched_camera *now, camera_intent *intent) {
    float depth = 0;
    intent->shows_subject =
        intent->subject.valid &&
        orb_review_outside(view, intent->subject.point, &review->def.axes, &depth) <= 0 &&
        depth > (intent->aims ? 0 : arms_length(&view->lens));
    intent->height = 2 * orb_lens_half_height(&view->lens, depth);
    now->keeps_pivot = last ? last->keeps_pivot && intent->asked_turn == 0 : intent->shows_subject;
    if (last && !intent->shows_subject) {
        now->seeks_until = is_other_target(&last->target, &now->target)
                               ? review->time + time_to_seek
                               : last->seeks_until;
    }
    intent->subject.valid =
        intent->subject.valid && review->time >= now->seeks_until &&
        (intent->aims || intent->slides || intent->shows_subject || now->keeps_pivot);
}

// Also fills in `now`, which the next frame compares against.
static camera_intent read_camera_intent(const orb_review *review, const orb_world *world,
                                        orb_node camera, watched_camera *now) {
    const orb_node_record *node = world_node(world, camera);
    orb_view view = {0};
    if (!node || orb_node_get_drawn_pose(world, camera, &view.pose) != ORB_OK) {
        return (camera_intent){0};
    }
    view.lens = orb_node_lens(node);
    camera_intent intent = read_node_intent(world, node, now);
    if (node->parent != 0) {
        read_node_intent(world, &world->nodes[node->parent], now); // for the angles of a boom
    }
    now->node = camera;
    now->target = intent.target;
    // The rotation before shake.
    now->rotation = node->parent != 0
                        ? orb_quat_mul(world->nodes[node->parent].rotation, node->local.rotation)
                        : node->local.rotation;
    const watched_camera *last = NULL;
    for (size_t i = 0; i < ORB_COUNT(review->cameras); ++i) {
        last = orb_node_equal(review->cameras[i].node, camera) ? &review->cameras[i] : last;
    }
    if (last) {
        intent.turn = quat_equal(last->rotation, now->rotation)
                          ? 0
                          : orb_quat_angle_between(last->rotation, now->rotation);
        const double steered = fabs(now->yaw - last->yaw) + fabs(now->pitch - last->pitch) +
                               fabs(now->roll - last->roll);
        // If the camera has no aim, all of its turning counts as intended.
        intent.asked_turn = float_max((float)steered, intent.aims ? 0 : intent.turn);
        intent.asked_move = (float)fabs(now->distance - last->distance);
    }
    intent.roll =
        orb_review_roll(view.pose.rotation, orb_node_up(world, camera), &review->def.axes);
    // Collision brings a shoulder camera in along its line of sight, past the player's own body.
    intent.subject.valid = intent.subject.valid && (intent.aims || !intent.slides_along_sight);
    settle_subject(review, &view, last, now, &intent);
    narrow_zone(review, last, now, &intent);
    intent.other_subject = orb_review_other_subject(review, world, node, &view, last, now);
    return intent;
}

// Whether both cameras of a blend show about the same point. If not, neither subject has to stay in
// view during the blend.
static bool share_subject(const camera_intent *from, const camera_intent *to, orb_vec3 eye) {
    const float same_within = 0.25F; // of the distance to it
    return from->shows_subject && to->shows_subject &&
           orb_vec3_distance(from->subject.point, to->subject.point) <=
               same_within * orb_vec3_distance(eye, to->subject.point);
}

static orb_review_frame frame_of_channel(orb_review *review, const orb_world *world,
                                         const orb_channel *channel,
                                         const orb_channel_output *output) {
    const bool is_cut = (output->events & ORB_EVENT_CUT) != 0;
    const bool has_outgoing = output->blending || review->blend.running;
    watched_camera watched[2] = {0};
    const camera_intent live = read_camera_intent(review, world, output->live, &watched[0]);
    const camera_intent outgoing =
        has_outgoing ? read_camera_intent(review, world, output->previous, &watched[1])
                     : (camera_intent){0};
    const camera_intent output_node =
        channel->output_node != 0
            ? read_node_intent(world, &world->nodes[channel->output_node], &(watched_camera){0})
            : (camera_intent){0};
    memcpy(review->cameras, watched, sizeof watched);

    orb_review_frame frame = {
        .view = output->view,
        .camera = (int32_t)output->live.index,
        .events = output->events,
        .blending = output->blending,
        .subject = live.subject,
        .radius = live.radius,
        .asked_turn = float_max(live.asked_turn + outgoing.asked_turn, channel->asked_turn),
        .asked_move = live.asked_move + outgoing.asked_move,
        .asked_roll = live.roll < 0 ? ORB_PI : float_max(live.roll, outgoing.roll),
        .shake_angle = float_max(live.shake_angle, outgoing.shake_angle) + output_node.shake_angle,
        .shake_amplitude =
            float_max(live.shake_amplitude, outgoing.shake_amplitude) + output_node.shake_amplitude,
        .cameras_turn = live.turn + outgoing.turn,
        .up = orb_director_up(&channel->director)};
    if (output->blending) {
        // After a cut in mid-blend, the live camera's subject must be in view, even if the two
        // differ.
        const bool shared = share_subject(&outgoing, &live, output->view.pose.position);
        review->was_cut = is_cut || (review->was_cut && !(output->events & ORB_EVENT_BLEND_BEGAN));
        frame.subject.valid = review->was_cut ? live.shows_subject : shared && review->had_subject;
        frame.cameras_height = float_max(live.height, outgoing.height);
    } else {
        frame.other_subject = live.other_subject;
        frame.beyond_room = float_max(live.beyond_room, output_node.beyond_room);
        frame.least_size = live.least_size;
        frame.screen = live.screen;
        // An output node's corrections may move the subject out of the zone on purpose.
        frame.zone = channel->output_node == 0 ? live.hard_zone : (orb_vec2){0, 0};
    }
    review->had_subject = frame.subject.valid;
    return frame;
}

static void notice_shifts(orb_review *review, const orb_world *world) {
    const double *now = world->shifted;
    const double *seen = review->shifted;
    const orb_vec3 by = {(float)(now[0] - seen[0]), (float)(now[1] - seen[1]),
                         (float)(now[2] - seen[2])};
    if (!vec3_is_zero(by)) {
        orb_review_shift(review, by);
        memcpy(review->shifted, now, sizeof review->shifted);
    }
}

orb_status orb_review_world(orb_review *review, const orb_world *world, uint32_t channel,
                            float dt) {
    orb_channel_output output;
    orb_status status = check_dt(dt);
    status = status == ORB_OK ? orb_world_get_output(world, channel, &output) : status;
    if (status == ORB_ERROR_NO_CAMERA) {
        orb_review_finish(review);
        review->time += (double)dt;
        return ORB_OK;
    }
    if (status == ORB_OK) {
        review->def.axes = world->def.axes;
        notice_shifts(review, world);
        const orb_review_frame frame =
            frame_of_channel(review, world, world->channels[channel], &output);
        orb_review_look(review, &frame, output.live, &world->caster, dt);
    }
    return status;
}
