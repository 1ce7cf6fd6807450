// A frame with stops on the way, at each of which only some nodes are stepped.
//
// Stepping the whole world to every key would cost nodes x keys. A key changes only its node and
// what depends on that, so just those are stepped to its time, and run ahead of the rest until the
// next whole step. Whatever else they read is stepped on trial, and afterwards carries on from
// where it was. So a node's steps, and with them its bits, never depend on what follows it.
#include "world/world.h"

// The bits of orb_need.
enum { reason_read = 1, reason_moves = 2, reason_jumps = 4, reason_relinked = 8 };

void orb_frame_begin(orb_world *world, double time, orb_glide *glide, void *context) {
    ORB_ASSERT(world->has_stops);
    world->frame = (orb_frame){.glide = glide, .context = context, .time = time};
    for (uint32_t i = 1; i < world->node_end; ++i) {
        world->progress[i] = (orb_progress){0};
    }
    for (uint32_t i = 0; i < world->channel_end; ++i) {
        orb_channel *channel = world->channels[i];
        if (channel) {
            channel->events = 0;
            channel->changing = orb_director_next_change(&channel->director, &channel->change);
        }
    }
    world->drawn_at = 1;
}

bool orb_frame_node_jumped(const orb_world *world, orb_node node) {
    return world->progress[node.index].jumped;
}

// ---- Who depends on whom ----

static void mark_as_feeding(orb_world *world, uint32_t index) {
    for (; index != 0 && !world->progress[index].feeds; index = world->nodes[index].parent) {
        world->progress[index].feeds = true;
    }
}

// Lists the links that lead to each node, and marks the nodes that a component reads.
static void survey_links(orb_world *world) {
    for (uint32_t i = 1; i < world->node_end; ++i) {
        world->progress[i].first_follower = (orb_follower){0};
        world->progress[i].feeds = false;
    }
    for (uint32_t i = 1; i < world->component_end; ++i) {
        const orb_component_record *record = world->components[i].record;
        if (!record || record->host == 0) {
            continue;
        }
        mark_as_feeding(world, record->host);
        for (uint32_t link = 0; link <= record->extra_count; ++link) {
            const orb_target *target = orb_record_link(record, link);
            if (targeted_node(world, target)) {
                orb_follower *first = &world->progress[target->node.index].first_follower;
                *orb_record_follower(record, link) = *first;
                *first = (orb_follower){i, link};
                mark_as_feeding(world, target->node.index);
            }
        }
    }
    world->frame.surveyed = true;
}

// ---- Which nodes a stop needs ----

static void add_reasons(orb_world *world, uint32_t index, unsigned reasons) {
    orb_progress *progress = &world->progress[index];
    if ((reasons & ~(unsigned)progress->reasons) != 0 && !progress->waiting) {
        progress->waiting = true;
        progress->next_waiting = world->frame.first_waiting;
        world->frame.first_waiting = index;
    }
    progress->reasons = (uint8_t)(progress->reasons | reasons);
}

void orb_frame_need(orb_world *world, orb_node node, orb_need need) {
    if (world_node(world, node)) {
        add_reasons(world, node.index, need);
        world->frame.surveyed = world->frame.surveyed && !((unsigned)need & reason_relinked);
    }
}

// A jump takes all dependents along, since it shows only in the step in which it happens. Other
// motion matters between frames only to the components that read it.
static void need_dependents(orb_world *world, uint32_t index) {
    const bool jumps = (world->progress[index].reasons & reason_jumps) != 0;
    const unsigned reasons = jumps ? reason_read | reason_moves | reason_jumps : reason_moves;
    for (uint32_t child = world->nodes[index].first_child; child != 0;
         child = world->nodes[child].next_sibling) {
        if (jumps || world->progress[child].feeds) {
            add_reasons(world, child, reasons);
        }
    }
    for (orb_follower at = world->progress[index].first_follower; at.component != 0;) {
        const orb_component_record *record = world->components[at.component].record;
        add_reasons(world, record->host, reasons);
        at = *orb_record_follower(record, at.link);
    }
}

// Leaves the needed nodes, their dependents, and all that those read, in the world's order.
static void gather_needed(orb_world *world, double time) {
    orb_frame *frame = &world->frame;
    orb_walk_begin(world);
    while (frame->first_waiting != 0) {
        const uint32_t index = frame->first_waiting;
        orb_progress *progress = &world->progress[index];
        frame->first_waiting = progress->next_waiting;
        progress->waiting = false;
        // A node that nothing reads can wait for the whole step that is still to come.
        if (!progress->feeds && !(progress->reasons & reason_read) && time > frame->time) {
            progress->reasons = 0;
            frame->glide(frame->context, world_node_handle(world, index), time);
            continue;
        }
        if (progress->reasons & reason_moves) {
            need_dependents(world, index);
        }
        uint32_t place = world->order_count;
        orb_walk_from(world, index);
        for (; place < world->order_count; ++place) {
            if (world->nodes[world->order[place]].teleported) {
                add_reasons(world, world->order[place], reason_read | reason_moves | reason_jumps);
            }
        }
    }
}

// A director must see a jump when it happens, and a change of camera before the camera moves on.
static bool concerns_a_director(const orb_world *world) {
    for (uint32_t i = 0; i < world->order_count; ++i) {
        const orb_node_record *node = &world->nodes[world->order[i]];
        const unsigned reasons = world->progress[world->order[i]].reasons;
        if (((reasons & reason_jumps) && (node->camera || node->is_output)) ||
            ((reasons & reason_moves) && node->camera &&
             orb_record_channel(world, node->camera)->changing)) {
            return true;
        }
    }
    return false;
}

// ---- Steps ----

static void step_node_to(orb_world *world, uint32_t index, double time, bool on_trial) {
    orb_node_record *node = &world->nodes[index];
    orb_progress *progress = &world->progress[index];
    const double span = time - double_max(progress->time, world->frame.time);
    ORB_ASSERT(span >= 0);
    progress->reasons = 0;
    progress->waiting = false;
    if (on_trial && span == 0) {
        node->jumped = false; // it is there already, and its dependents have gone along
        return;
    }
    // Its dependents had to see the outcome of the last trial, so that is undone only here.
    if (progress->tried) {
        node->matrix.origin = node->previous.position;
        node->rotation = node->previous.rotation;
        node->radius = progress->radius;
        node->extent = progress->extent;
    }
    progress->tried = on_trial;
    if (span > 0) {
        world->frame.glide(world->frame.context, (orb_node){index, node->generation}, time);
    }
    if (on_trial) {
        const orb_node_record before = *node;
        orb_node_step(world, index, (float)span, true);
        node->local = before.local;
        node->pivot = before.pivot;
        node->aim = before.aim;
        node->placed = before.placed;
        progress->radius = before.radius;
        progress->extent = before.extent;
    } else {
        orb_node_step(world, index, (float)span, false);
        progress->time = time;
        progress->jumped = progress->jumped || node->jumped;
        progress->pushed_in =
            progress->pushed_in || (node->clearance.valid && node->clearance.jumped);
        node->clearance.jumped = progress->pushed_in;
    }
}

// By more than starting a blend may move it through rounding.
static bool view_jumped(const orb_view *before, const orb_view *after) {
    const float least = 1e-3F;
    const float rounding = 64 * FLT_EPSILON;
    const orb_vec3 position = before->pose.position;
    const float range = before->pivot.valid ? vec3_distance(position, before->pivot.point) : 0;
    return vec3_distance(position, after->pose.position) >
               least * range + rounding * vec3_largest_magnitude(position) ||
           orb_quat_angle_between(before->pose.rotation, after->pose.rotation) > least ||
           fabsf(after->lens.fov - before->lens.fov) > least * before->lens.fov;
}

// A picture that moves while no time passes is a cut, though no director made it.
static void notice_cuts(orb_world *world) {
    for (uint32_t i = 0; i < world->channel_end; ++i) {
        orb_channel *channel = world->channels[i];
        if (channel && !(channel->output.events & ORB_EVENT_BLEND_BEGAN) &&
            view_jumped(&channel->previous, &channel->output.view)) {
            channel->events = (channel->events & ~(uint32_t)ORB_EVENT_JUMP) | ORB_EVENT_CUT;
        }
    }
}

static void step_whole_world_to(orb_world *world, double time) {
    orb_frame *frame = &world->frame;
    orb_world_begin_step(world);
    for (uint32_t i = 0; i < world->order_count; ++i) {
        step_node_to(world, world->order[i], time, false);
        world->progress[world->order[i]].pushed_in = false;
    }
    orb_world_end_step(world, (float)(time - frame->time));
    if (frame->has_stepped && time == frame->time) {
        notice_cuts(world);
    }
    frame->time = time;
    frame->has_stepped = true;
    frame->first_waiting = 0;
}

bool orb_frame_step(orb_world *world, double time, bool whole) {
    if (!whole) {
        if (!world->frame.surveyed) {
            survey_links(world);
        }
        gather_needed(world, time);
    }
    if (whole || concerns_a_director(world)) {
        step_whole_world_to(world, time);
        return true;
    }
    for (uint32_t i = 0; i < world->order_count; ++i) {
        const uint32_t index = world->order[i];
        step_node_to(world, index, time, !(world->progress[index].reasons & reason_moves));
    }
    world->edited = world->edited && time > world->frame.time;
    return false;
}
