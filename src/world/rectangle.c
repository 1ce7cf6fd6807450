// Coordinates the components that decide what a 2D camera shows. Framing picks the picture's size,
// the position composer places it, and the confiner fits it into the room.
#include "world/run.h"

#include "rigs/confiner.h"
#include "view/lens.h"

#include <orbital/position_composer.h>

orb_component_record *orb_node_record_with_role(const orb_node_record *node, orb_role role) {
    orb_component_record *record = node->components;
    while (record && record->role != role) {
        record = record->next;
    }
    return record;
}

float orb_node_unit_height(const orb_world *world, const orb_node_record *node) {
    if (!node->camera || node_camera_def(node)->lens.projection != ORB_PROJECTION_ORTHOGRAPHIC) {
        return 0;
    }
    const orb_node_record *output =
        &world->nodes[orb_record_channel(world, node->camera)->output_node];
    const orb_component_record *snap = orb_node_record_with_role(node, orb_role_pixel_snap);
    snap = snap || !output->active ? snap : orb_node_record_with_role(output, orb_role_pixel_snap);
    return snap ? pixel_snap_unit_height((const orb_pixel_snap_def *)snap->rig) : 0;
}

void orb_run_begin_picture(orb_run *run) {
    orb_lens *lens = &run->result.lens;
    lens->ortho_height = orb_whole_zoom(run->step.unit_height, lens->ortho_height, true);
    for (const orb_component_record *record = run->node->components; record;
         record = record->next) {
        run->step.is_aimed |= record->type->stage == ORB_STAGE_AIM && record->type->needs_target;
    }
}

void orb_run_size_before_slide(orb_run *run) {
    const orb_component_record *composer =
        orb_node_record_with_role(run->node, orb_role_position_composer);
    if (!composer || run->node->is_output || !orb_record_is_running(run->world, composer)) {
        return;
    }
    run->done = orb_node_record_with_role(run->node, orb_role_framing);
    if (run->done) {
        run->step.slide = orb_position_composer_slide((const orb_position_composer *)composer->rig);
        orb_run_component(run, run->done);
        run->step.slide = (orb_slide){0};
    }
}

orb_pivot orb_channel_snapped_subject(const orb_world *world, const orb_channel *channel,
                                      orb_pivot pivot) {
    const orb_target *subject = orb_node_subject(world, &world->nodes[channel->output.live]);
    const orb_node_record *node = subject ? targeted_node(world, subject) : NULL;
    const orb_component_record *group =
        node ? orb_node_record_with_role(node, orb_role_group) : NULL;
    for (uint32_t link = 1; group && link <= group->extra_count; ++link) {
        const orb_node_record *member = targeted_node(world, orb_record_link(group, link));
        if (member && member->active) {
            pivot.point =
                vec3_add(pivot.point, vec3_sub(member->matrix.origin, node->matrix.origin));
            break;
        }
    }
    return pivot;
}

const orb_confiner *orb_node_polygon_confiner(const orb_world *world, const orb_node_record *node) {
    const orb_component_record *record = orb_node_record_with_role(node, orb_role_confiner);
    const orb_confiner *rig = record ? (const orb_confiner *)record->rig : NULL;
    return rig && confiner_is_in_polygon(rig) && orb_record_is_running(world, record) &&
                   !orb_record_reference(world, record)
               ? rig
               : NULL;
}

static orb_room_fit fit_for_camera(const orb_world *world, uint32_t camera, const orb_view *view) {
    const orb_node_record *node = &world->nodes[camera];
    const orb_confiner *confiner = orb_node_polygon_confiner(world, node);
    if (!confiner) {
        return (orb_room_fit){view->pose.position, 1, 0};
    }
    const orb_view *own = &orb_node_slot(world, camera)->view;
    const float least = node->area.valid ? node->area.least_height
                                         : 2 * orb_lens_half_height(&own->lens, radius_of(own));
    return orb_confiner_fit_mix(confiner, least, view);
}

void orb_channel_keep_in_polygon(const orb_world *world, const orb_channel *channel,
                                 orb_view *view) {
    const orb_finish *finish = &channel->finish;
    if (channel->now.line.strength > 0) {
        return; // collision takes precedence
    }
    orb_box asked = {0};
    float zoom = 0;
    float misfit_share = 0;
    for (uint32_t i = 0; i < finish->share_count; ++i) {
        const orb_room_fit fit = fit_for_camera(world, (uint32_t)finish->shares[i].camera, view);
        const orb_vec3 push = vec3_sub(fit.eye, view->pose.position);
        asked = i == 0 ? (orb_box){push, push} : box_including(asked, push);
        zoom = float_max(zoom, fit.zoom);
        const orb_confiner *own =
            orb_node_polygon_confiner(world, &world->nodes[finish->shares[i].camera]);
        const float overrun = own ? orb_confiner_overrun(own) /
                                        (2 * orb_lens_half_height(&view->lens, radius_of(view)))
                                  : 0;
        misfit_share += finish->shares[i].now * float_ramp(overrun, 0.01F, 0.02F);
    }
    // A camera may itself overrun its room. Fade the fit out near it, or the blend would end in a
    // jump.
    const float strength = float_ramp(misfit_share, 1, 0.9F);
    view->pose.position =
        vec3_add_scaled(view->pose.position, box_clamp(asked, vec3_zero()), strength);
    orb_lens_zoom(&view->lens, zoom > 0 ? float_lerp(1, zoom, strength) : 1);
}
