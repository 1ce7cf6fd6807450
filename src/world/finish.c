// Finishes a channel's view: confiner, collision, shake and pixel snap.
//
// Each camera in a blend applies its own components to the blended view, and the results are mixed
// by the cameras' shares. So whatever they all guarantee holds for the mix too: a common room, a
// pixel grid, the size of a shake. The output node's components run after them in each stage.
#include "world/run.h"

#include "math/box.h"
#include "rigs/confiner.h"
#include "view/lens.h"

// ---- Running components on the view ----

typedef struct view_pass {
    orb_world *world;
    orb_channel *channel;
    orb_view view;
    orb_step_time time;
    orb_axes level;
    orb_clearance asked; // by the live camera, or else by the output node
    uint32_t asker;
} view_pass;

static view_pass begin_pass(orb_world *world, orb_channel *channel, const orb_view *view,
                            orb_step_time time) {
    return (view_pass){.world = world,
                       .channel = channel,
                       .view = *view,
                       .time = time,
                       .level = orb_director_axes(&channel->director)};
}

static void begin_run_on_view(orb_run *run, const view_pass *pass, uint32_t node) {
    const orb_settled_view *now = &pass->channel->now;
    orb_run_begin(run, pass->world, node, pass->time);
    run->result.pose = pass->view.pose;
    run->result.lens = pass->view.lens;
    run->result.aim =
        (orb_pivot){orb_point_from_frame(now->anchor, now->line.aim), now->line.aim_weight > 0};
    run->aim_weight = now->line.aim_weight;
    run->level = &pass->level;
    if (node == pass->channel->output_node) {
        run->step.pivot = pass->view.pivot;
    }
}

// The view after the node's components of that stage.
static orb_view apply_node(view_pass *pass, uint32_t node, orb_stage stage) {
    const bool is_output = node == pass->channel->output_node;
    orb_view view = pass->view;
    if (node == 0 || !pass->world->nodes[node].active || node == pass->world->watched_node) {
        return view;
    }
    orb_run run;
    begin_run_on_view(&run, pass, node);
    const orb_node_record *live = &pass->world->nodes[pass->channel->output.live];
    run.result.has_crosshair = is_output ? live->has_crosshair : run.result.has_crosshair;
    // The output node uses the live camera's framing, unless it has its own.
    if (is_output && !orb_node_record_with_role(run.node, orb_role_framing)) {
        run.result.area = live->area;
        run.step.unit_height = orb_node_unit_height(pass->world, live);
    }
    if (stage == ORB_STAGE_LAST) {
        run.step.pivot = pass->view.pivot;
        run.step.drawn = &pass->channel->frame_before;
    }
    orb_run_stages(&run, stage, stage);
    run.node->area = is_output && stage == ORB_STAGE_ZOOM ? run.result.area : run.node->area;
    if (run.result.clearance.valid && (is_output || (int32_t)node == pass->channel->output.live)) {
        pass->asked = run.result.clearance;
        pass->asker = node;
    }
    view.pose = run.result.pose;
    view.lens =
        lens_is_same(&run.result.lens, &view.lens) || orb_lens_check(&run.result.lens) == ORB_OK
            ? run.result.lens
            : view.lens;
    return view;
}

static orb_view apply_camera(view_pass *pass, const orb_share *share, orb_stage stage) {
    const uint32_t node = (uint32_t)share->camera;
    return pass->world->nodes[node].is_output ? pass->view : apply_node(pass, node, stage);
}

// The live camera also takes the share of the cameras that were removed.
static float weight_of(const orb_channel *channel, const orb_share *share) {
    return share->now + (share->camera == channel->output.live ? channel->finish.gone.now : 0);
}

static void apply_cameras(view_pass *pass, orb_stage stage) {
    const orb_finish *finish = &pass->channel->finish;
    orb_view mix = pass->view;
    float total = 0;
    for (const orb_share *share = finish->shares; share < finish->shares + finish->share_count;
         ++share) {
        const orb_view view = apply_camera(pass, share, stage);
        const float weight = weight_of(pass->channel, share);
        total += weight;
        mix = weight > 0 ? orb_view_between(&mix, &view, weight / total) : mix;
    }
    pass->view = mix;
}

static void apply_stage(view_pass *pass, orb_stage stage) {
    apply_cameras(pass, stage);
    pass->view = apply_node(pass, pass->channel->output_node, stage);
}

static void snap(view_pass *pass) {
    const orb_pivot pivot = pass->view.pivot;
    if (pass->view.lens.projection == ORB_PROJECTION_ORTHOGRAPHIC) {
        pass->view.pivot = orb_channel_snapped_subject(pass->world, pass->channel, pivot);
    }
    pass->channel->frame = drawn_frame_of(&pass->view);
    apply_stage(pass, ORB_STAGE_LAST);
    pass->view.pivot = pivot;
    pass->channel->frame.snapped_eye = pass->view.pose.position;
}

// ---- Rooms ----

typedef struct room_push {
    orb_vec3 move; // along the axes of the reference frame
    orb_lens lens;
} room_push;

static room_push push_of_room(view_pass pass, const orb_share *share, orb_quat frame) {
    const orb_view view = apply_camera(&pass, share, ORB_STAGE_CONFINE);
    return (room_push){
        orb_quat_rotate(quat_inverse(frame), vec3_sub(view.pose.position, pass.view.pose.position)),
        view.lens};
}

// 1 if the views have the same direction and projection, falling to 0 as they differ.
static float likeness(const orb_view *a, const orb_view *b) {
    const float turn = orb_quat_angle_between(a->pose.rotation, b->pose.rotation);
    const float flatness = fabsf(orb_lens_flatness(&a->lens) - orb_lens_flatness(&b->lens));
    return float_ramp(turn + flatness, 0.2F, 0.02F);
}

static float size_of_lens(const orb_lens *lens) { return orb_lens_half_height(lens, 1); }

// A room can give a wild push to a blended view that is unlike its camera's, as when the view looks
// along a wall. So mix the pushes that the cameras' own views get, and clamp that between the least
// and the most that the rooms ask for the blended view. Do the same with the zoom.
static void confine_blend(view_pass *pass) {
    const orb_finish *finish = &pass->channel->finish;
    const orb_quat frame = orb_node_slot(pass->world, (uint32_t)pass->channel->output.live)->frame;
    view_pass own = *pass;
    view_pass shown = *pass;
    shown.time = no_time;
    orb_vec3 push = vec3_zero();
    orb_box asked = {0};
    const float size = size_of_lens(&shown.view.lens);
    float own_size = 0;
    float sizes[] = {size, 0};
    for (uint32_t i = 0; i < finish->share_count; ++i) {
        const orb_share *share = &finish->shares[i];
        own.view = orb_node_slot(pass->world, (uint32_t)share->camera)->view;
        const room_push of_own = push_of_room(own, share, frame);
        push = vec3_add_scaled(push, of_own.move, weight_of(pass->channel, share));
        own_size += size_of_lens(&of_own.lens) * weight_of(pass->channel, share);
        // A polygon is applied more gently later, by orb_channel_keep_in_polygon.
        room_push wanted = {of_own.move, shown.view.lens};
        if (orb_node_polygon_confiner(pass->world, &pass->world->nodes[share->camera])) {
            orb_lens_zoom(&wanted.lens, size_of_lens(&of_own.lens) / size_of_lens(&own.view.lens));
        } else {
            wanted = push_of_room(shown, share, frame);
        }
        asked = i == 0 ? (orb_box){wanted.move, wanted.move} : box_including(asked, wanted.move);
        sizes[0] = float_min(sizes[0], size_of_lens(&wanted.lens));
        sizes[1] = float_max(sizes[1], size_of_lens(&wanted.lens));
        // Assume that removed cameras had the live one's room, as far as the views are alike.
        if (finish->gone.now > 0 && share->camera == pass->channel->output.live) {
            asked = box_including(asked, vec3_scale(wanted.move, likeness(&own.view, &shown.view)));
        }
    }
    pass->view.pose.position =
        vec3_add(pass->view.pose.position, orb_quat_rotate(frame, box_clamp(asked, push)));
    if (sizes[0] < size) {
        orb_lens_zoom(&pass->view.lens, float_clamp(own_size, sizes[0], sizes[1]) / size);
    }
}

static void confine_and_correct(view_pass *pass) {
    const uint32_t output_node = pass->channel->output_node;
    pass->view = apply_node(pass, output_node, ORB_STAGE_ZOOM);
    if (pass->channel->output.blending) {
        // Round the zoom outward now. Pixel snap would round it inward, and crop what both cameras
        // show.
        const orb_node_record *live = &pass->world->nodes[pass->channel->output.live];
        orb_lens *lens = &pass->view.lens;
        lens->ortho_height =
            orb_whole_zoom(orb_node_unit_height(pass->world, live), lens->ortho_height, true);
        confine_blend(pass);
    } else {
        apply_cameras(pass, ORB_STAGE_CONFINE);
    }
    pass->view = apply_node(pass, output_node, ORB_STAGE_CONFINE);
    apply_stage(pass, ORB_STAGE_CORRECT);
}

// ---- The stages ----

// A camera was added or removed in mid-blend, and its room with it. Confine the last step's view
// again, and ease out the difference, which is zero if all the cameras share one room.
static void ease_change_of_cameras(orb_world *world, orb_channel *channel,
                                   const orb_view *last_wish) {
    orb_view wish = *last_wish;
    orb_view corrected = channel->finish.corrected;
    orb_pose frame;
    orb_pose last_frame;
    if (orb_camera_frame(world, &world->nodes[channel->output.live], &frame, &last_frame)) {
        wish = orb_view_from_frame(frame, orb_view_to_frame(last_frame, wish));
        corrected = orb_view_from_frame(frame, orb_view_to_frame(last_frame, corrected));
    }
    view_pass pass = begin_pass(world, channel, &wish, no_time);
    confine_and_correct(&pass);
    orb_channel_ease_from(channel, &pass.view, &corrected);
}

static void confine(view_pass *pass) {
    orb_finish *finish = &pass->channel->finish;
    confine_and_correct(pass);
    orb_leftover_fade(&finish->leftover, pass->time.game);
    finish->corrected = pass->view;
    orb_leftover_apply(&finish->leftover, &finish->corrected);
}

static void avoid(view_pass *pass) {
    orb_run run;
    begin_run_on_view(&run, pass, (uint32_t)pass->channel->output.live);
    run.result.clearance = pass->asked;
    orb_view wish = pass->channel->finish.corrected;
    const orb_vec3 tuck = orb_channel_avoid(pass->world, pass->channel, &run, pass->asker);
    pass->view.pose = run.result.pose;
    orb_leftover_apply(&pass->channel->finish.leftover, &pass->view);

    // The aim ray follows the line of sight from before any lean.
    const orb_vec3 forward = orb_quat_rotate(wish.pose.rotation, pass->level.camera_forward);
    const float depth = vec3_dot(vec3_sub(pivot_or_eye(&wish), wish.pose.position), forward);
    wish.pose.position =
        vec3_add_scaled(vec3_add(wish.pose.position, tuck), forward, float_max(depth, 0));
    const orb_offset aim = offset_between(pass->view.pose, wish.pose);
    pass->channel->now.aim = vec3_is_finite(aim.move) ? aim : (orb_offset){0};
}

static void shake(view_pass *pass) {
    orb_finish *finish = &pass->channel->finish;
    const orb_pose calm = pass->view.pose;
    orb_offset mix = offset_add_scaled((orb_offset){0}, finish->gone.shake, finish->gone.now);
    for (orb_share *share = finish->shares; share < finish->shares + finish->share_count; ++share) {
        const orb_view shaken = apply_camera(pass, share, ORB_STAGE_SHAKE);
        share->shake = offset_between(calm, shaken.pose);
        mix = offset_add_scaled(mix, share->shake, share->now);
    }
    pass->view.pose = offset_pose(calm, mix, 1);
    pass->view = apply_node(pass, pass->channel->output_node, ORB_STAGE_SHAKE);
    pass->channel->now.shake = offset_between(calm, pass->view.pose);
}

// A camera that focuses on a point stays focused on it wherever a blend or a wall takes the view.
static void keep_focus(view_pass *pass) {
    double sum = 0, total = 0;
    for (uint32_t i = 0; i < pass->channel->finish.share_count && pass->view.lens.f_stop > 0; ++i) {
        const orb_share *share = &pass->channel->finish.shares[i];
        const orb_node_record *camera = &pass->world->nodes[share->camera];
        orb_lens lens = orb_node_lens(camera);
        orb_node_focus(pass->world, camera, pass->view.pose, &lens);
        const double weight =
            lens.f_stop > 0 && lens.focus_distance > 0 ? fabs((double)share->now) : 0;
        sum += weight * (double)lens.focus_distance;
        total += weight;
    }
    if (total > 0) {
        pass->view.lens.focus_distance = (float)(sum / total);
    }
}

// ---- The cameras' own poses ----

// A camera on screen takes on the view's corrections and shake, so that its children move with the
// picture. The others finish their own poses, so that their rooms and impulses are up to date when
// they go live.
static void finish_cameras(orb_world *world, const orb_channel *channel, const orb_view *wish,
                           orb_step_time time) {
    const orb_director *director = &channel->director;
    const orb_offset change = offset_between(wish->pose, channel->output.view.pose);
    for (uint32_t i = 0; i < director->cameras.count; ++i) {
        const int32_t camera = camera_id(orb_slots_at(&director->cameras, i));
        const uint32_t index = (uint32_t)camera;
        if (!finishes_with_channel(world, index)) {
            continue;
        }
        if (!orb_finish_has_share(&channel->finish, camera)) {
            orb_node_finish(world, index, time, false);
        } else if (channel->output.blending) {
            orb_node_show_at(world, index, offset_pose(node_pose(&world->nodes[index]), change, 1));
        } else {
            orb_node_show_at(world, index, channel->output.view.pose);
        }
    }
}

// ---- A whole step ----

static void start_afresh(orb_world *world, orb_channel *channel) {
    // After a cut, reset the corrections but not the shake: an explosion outlasts a cut.
    orb_component_record *record =
        channel->output_node != 0 ? world->nodes[channel->output_node].components : NULL;
    for (; record; record = record->next) {
        if (record->type->stage >= ORB_STAGE_ZOOM && record->type->stage <= ORB_STAGE_CORRECT) {
            orb_record_reset(record);
        }
    }
    channel->finish.leftover = (orb_leftover){0};
    channel->finish.cameras_changed = false;
}

void orb_channel_finish(orb_world *world, orb_channel *channel, const orb_view *last_wish,
                        orb_pose last_live_anchor, orb_step_time time) {
    const orb_view wish = channel->output.view;
    orb_node_record *output = &world->nodes[channel->output_node];
    if (output->active && node_reference(output)) {
        orb_framed_recenter(output);
        orb_framed_move(world, output, &wish);
    }
    orb_channel_update_shares(world, channel);
    if (channel->output.events & ORB_EVENT_CUT) {
        start_afresh(world, channel);
    }
    if (channel->finish.cameras_changed) {
        ease_change_of_cameras(world, channel, last_wish);
        channel->finish.cameras_changed = false;
    }
    orb_channel_follow_aim(world, channel, last_wish, last_live_anchor);

    view_pass pass = begin_pass(world, channel, &wish, time);
    confine(&pass);
    avoid(&pass);
    if (channel->output.blending || channel->finish.leftover.time > 0) {
        orb_channel_keep_in_polygon(world, channel, &pass.view);
    }
    keep_focus(&pass);
    channel->now.view = pass.view;
    shake(&pass);
    snap(&pass);
    channel->output.view = pass.view;

    finish_cameras(world, channel, &wish, time);
}

// ---- Between fixed steps ----

// This needs no casts: collision has checked the path between the two steps, or reported a jump.
void orb_channel_draw_between(orb_world *world, orb_channel *channel, float t) {
    const orb_view view = orb_view_between(&channel->before.view, &channel->now.view, t);
    view_pass pass = begin_pass(world, channel, &view, no_time);
    orb_channel_keep_in_polygon(world, channel, &pass.view);
    const orb_offset shake = offset_add_scaled(
        offset_add_scaled((orb_offset){0}, channel->before.shake, 1 - t), channel->now.shake, t);
    pass.view.pose = offset_pose(pass.view.pose, shake, 1);
    snap(&pass);
    channel->drawn = pass.view;
}

bool orb_finish_at_rest(const orb_finish *finish) {
    return finish->leftover.time == 0 &&
           (!finish->collision.started || orb_collision_at_rest(&finish->collision));
}
