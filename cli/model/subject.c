#include "subject.h"

#include "thin.h"

#include <stdlib.h>

// A child of a turning node moves along curves between keys, so it is also sampled this often.
static const double samples_a_second = 120;
// Keys stay this near the samples: a share of the subject's size, which is also the tolerance of
// its scale, and an angle in radians.
static const double size_tolerance = 0.001;
static const double turn_tolerance = 0.1 * (double)ORB_PI / 180;

static double size_of(const model_matrix *m) {
    return fmax(point_length(m->x), fmax(point_length(m->y), point_length(m->z)));
}

// A model's front is opposite to `forward`, and its nodes' own axes may point anywhere: a bone's
// run along it. Only the turn about up of the node, or of a bone's skeleton, says where it faces.
subject subject_of(const model *loaded, model_node *node, draft_name name) {
    const orb_vec3 up = loaded->axes.up;
    const model_node *body = node;
    while (body->is_bone && body->parent) {
        body = body->parent;
    }
    const orb_quat q = model_rotation(&body->world, orb_quat_identity());
    const float twist = orb_vec3_dot((orb_vec3){q.x, q.y, q.z}, up);
    const bool is_upside_down = hypotf(twist, q.w) < 1e-3F;
    const orb_quat heading =
        is_upside_down
            ? orb_quat_identity()
            : orb_quat_normalize((orb_quat){up.x * twist, up.y * twist, up.z * twist, q.w});
    const orb_quat facing = orb_quat_mul(heading, (orb_quat){up.x, up.y, up.z, 0});
    const orb_quat stored = model_rotation(&node->world, orb_quat_identity());
    return (subject){node, name, orb_quat_mul(orb_quat_inverse(stored), facing)};
}

// Poses the node and its ancestors, and returns the time of the next key among them.
static double pose_line(model_node *node, model_time time) {
    const double above = node->parent ? pose_line(node->parent, time) : (double)INFINITY;
    model_pose_node(node, time);
    return fmin(above, model_next_key(node, time.seconds));
}

enum { position_track, rotation_track, scale_track, track_count };

typedef struct sampler {
    subject *chosen;
    const model *loaded;
    double first_size, first_radius;
    orb_quat own; // the node's rotation when it was last not flat
    double next_key;
} sampler;

static bool take_sample(sampler *job, model_time time, thin_key keys[track_count]) {
    subject *chosen = job->chosen;
    const model_matrix *world = &chosen->node->world;
    job->next_key = pose_line(chosen->node, time);
    const double scale = job->first_size > 0 ? size_of(world) / job->first_size : 1;
    if (!point_is_usable(world->origin) || !point_is_usable(point_scale(world->x, scale)) ||
        !point_is_usable(world->y) || !point_is_usable(world->z)) {
        cli_say("%.4000s: at %.9g s, node %s is at a place that is not a number, or is over 1e15 "
                "from the origin",
                job->loaded->path, time.seconds, chosen->name.quoted);
        return false;
    }
    job->own = model_rotation(world, job->own);
    const orb_vec3 p = point_as_floats(world->origin);
    const orb_quat q = orb_quat_mul(job->own, chosen->to_front);
    keys[position_track] = (thin_key){time.seconds, {p.x, p.y, p.z}};
    keys[rotation_track] = (thin_key){time.seconds, {q.x, q.y, q.z, q.w}};
    keys[scale_track] = (thin_key){time.seconds, {(float)scale, (float)scale, (float)scale}};
    chosen->radius = fmax(chosen->radius, job->first_radius * scale);
    return true;
}

static bool sample(subject *chosen, const model *loaded, double duration, thin_track *tracks) {
    const double least_step = 1e-4;
    const model_matrix *world = &chosen->node->world;
    sampler job = {chosen,
                   loaded,
                   size_of(world),
                   chosen->radius,
                   model_rotation(world, orb_quat_identity()),
                   (double)INFINITY};
    for (double time = 0, last_time = 0;;) {
        const bool may_jump = loaded->has_curves && job.next_key <= time;
        thin_key before[track_count];
        thin_key after[track_count];
        if ((may_jump && !take_sample(&job, (model_time){time, last_time}, before)) ||
            !take_sample(&job, (model_time){time, time}, after)) {
            return false;
        }
        for (size_t i = 0; i < track_count; i++) {
            if (may_jump) {
                thin_add_jump(&tracks[i], before[i], after[i]);
            } else {
                thin_add(&tracks[i], after[i]);
            }
        }
        if (time >= duration) {
            return true;
        }
        // A key just after a tick of the clock takes that tick's place.
        const double tick = (floor((time + least_step) * samples_a_second) + 1) / samples_a_second;
        const double next =
            job.next_key < tick + least_step ? fmax(job.next_key, time + least_step) : tick;
        last_time = time;
        time = next < duration - least_step ? next : duration;
    }
}

static void draft_track(draft *shot, const char *name, thin_track *track) {
    const size_t width = track->is_rotation ? 4 : 3;
    draft_add(shot, ",\n      \"%s\": ", name);
    if (track->count == 1) {
        draft_floats(shot, track->keys->value, width);
        return;
    }
    for (size_t i = 0; i < track->count; i++) {
        draft_add(shot, "%s\n        [%.6f, ", i ? "," : "{ \"keys\": [", track->keys[i].time);
        draft_floats(shot, track->keys[i].value, width);
        draft_add(shot, "]");
    }
    draft_add(shot, "\n      ] }");
}

bool subject_draft(subject *chosen, const model *loaded, double duration, draft *shot) {
    static const char *const names[track_count] = {"position", "rotation", "scale"};
    const model_bounds *bounds = &chosen->bounds;
    const model_matrix *world = &chosen->node->world;
    model_pose(loaded, 0);
    chosen->first_rotation =
        orb_quat_mul(model_rotation(world, orb_quat_identity()), chosen->to_front);
    if (!chosen->components && !model_measure(loaded, chosen->node, world->origin,
                                              chosen->first_rotation, &chosen->bounds)) {
        return false;
    }
    chosen->radius = point_length(point_sub(bounds->high, bounds->low)) / 2;
    const double size = chosen->radius > 0 ? 2 * chosen->radius : 1 / loaded->metres_per_unit;
    thin_track tracks[track_count] = {
        {size * size_tolerance}, {turn_tolerance, true}, {size_tolerance}};
    const bool good = sample(chosen, loaded, duration, tracks);
    draft_open_node(shot, &chosen->name);
    if (chosen->radius > 0) {
        draft_add(shot, ",\n      ");
        draft_bounds(shot, bounds->low, bounds->high);
    }
    for (size_t i = 0; good && i < track_count; i++) {
        thin_finish(&tracks[i]);
        if (i != scale_track || tracks[i].count > 1) {
            draft_track(shot, names[i], &tracks[i]);
        }
    }
    if (chosen->components) {
        draft_add(shot, ",\n      \"components\": [%s]", chosen->components);
    }
    draft_add(shot, "\n    }");
    for (size_t i = 0; i < track_count; i++) {
        free(tracks[i].keys);
    }
    return good;
}
