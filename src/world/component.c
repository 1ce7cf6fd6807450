// Components' handles, hosts and targets.
#include "world/world.h"

#include "math/memory.h"
#include "reflect/names.h"

orb_target orb_target_nothing(void) { return (orb_target){.kind = ORB_TARGET_NOTHING}; }

orb_target orb_target_point(orb_vec3 point) {
    return (orb_target){.kind = ORB_TARGET_POINT, .point = point};
}

orb_target orb_target_pointer(const orb_vec3 *pointer) {
    return (orb_target){.kind = ORB_TARGET_POINTER, .pointer = pointer};
}

orb_target orb_target_node(orb_node node) {
    return (orb_target){.kind = ORB_TARGET_NODE, .node = node};
}

static bool target_closes_cycle(orb_world *world, uint32_t host, const orb_target *target) {
    return host != 0 && targeted_node(world, target) &&
           orb_world_would_cycle(world, host, target->node.index);
}

static orb_status check_target(orb_world *world, uint32_t host, const orb_target *target) {
    switch (target->kind) {
    case ORB_TARGET_NOTHING:
        return ORB_OK;
    case ORB_TARGET_POINT:
        return vec3_is_finite(target->point) ? ORB_OK : ORB_ERROR_NOT_FINITE;
    case ORB_TARGET_POINTER:
        return target->pointer ? ORB_OK : ORB_ERROR_OUT_OF_RANGE;
    case ORB_TARGET_NODE:
        if (!world_node(world, target->node)) {
            return ORB_ERROR_STALE_HANDLE;
        }
        return target_closes_cycle(world, host, target) ? ORB_ERROR_CYCLE : ORB_OK;
    }
    return ORB_ERROR_OUT_OF_RANGE;
}

// Replacing one point with another counts as the same target moving.
static bool is_same_target(const orb_target *a, const orb_target *b) {
    return a->kind == b->kind && (a->kind != ORB_TARGET_NODE || orb_node_equal(a->node, b->node)) &&
           (a->kind != ORB_TARGET_POINTER || a->pointer == b->pointer);
}

// Marks each component on the host that uses this link as having a new target.
static void note_new_target(orb_world *world, const orb_component_record *owner, uint32_t link) {
    orb_node_record *host = &world->nodes[owner->host];
    const orb_target *old = orb_record_link(owner, link);
    // A first target counts as a change only if a component has already been stepped without one.
    const bool is_first = link == 0 && old->kind == ORB_TARGET_NOTHING && !host->lacked_target;
    for (orb_component_record *record = host->components; record; record = record->next) {
        if (record != owner && record_target(host, record) != old) {
            continue;
        }
        host->new_targets |=
            host->placed && !is_first ? new_target_bit(record->type->stage, link) : 0;
        if (record->role == orb_role_reference) {
            orb_framed_restart(world, record);
        } else if (link == 0 && (writes_transform(record->type) || record == host->camera)) {
            orb_channels_change_anchor(world, owner->host);
        }
    }
    world->order_stale = true;
}

static orb_status set_link(orb_world *world, orb_component_record *record, uint32_t link,
                           const orb_target *target) {
    const orb_status status = check_target(world, record->host, target);
    if (status != ORB_OK) {
        return status;
    }
    if (record->host != 0 && !is_same_target(orb_record_link(record, link), target)) {
        const orb_quat frame = orb_node_frame_rotation(&world->nodes[record->host]);
        note_new_target(world, record, link);
        *orb_record_link(record, link) = *target;
        orb_node_keep_angles(world, record->host, frame);
    }
    *orb_record_link(record, link) = *target;
    world->edited = true;
    if (target->kind == ORB_TARGET_NODE) {
        world->nodes[target->node.index].was_depended_on = true;
    }
    return ORB_OK;
}

static orb_component_record *record_of_type(const orb_node_record *node,
                                            const orb_component_type *type) {
    orb_component_record *record = node->components;
    while (record && record->type != type) {
        record = record->next;
    }
    return record;
}

// Makes every check and allocation first, so that join_host cannot fail.
static orb_status prepare_to_join(orb_world *world, const orb_component_record *record,
                                  orb_node host) {
    if (node_is_null(host)) {
        return ORB_OK;
    }
    const orb_node_record *node = world_node(world, host);
    if (!node) {
        return ORB_ERROR_STALE_HANDLE;
    }
    if (record_of_type(node, record->type)) {
        return ORB_ERROR_DUPLICATE;
    }
    for (uint32_t link = 0; link <= record->extra_count; ++link) {
        if (target_closes_cycle(world, host.index, orb_record_link(record, link))) {
            return ORB_ERROR_CYCLE;
        }
    }
    return orb_channels_reserve(world, record, record);
}

static void travel_if_it_moves_its_host(orb_world *world, orb_component_record *record) {
    if (writes_transform(record->type)) {
        orb_channels_travel(world, record->host);
    } else if (record->role == orb_role_reference && node_reference(&world->nodes[record->host])) {
        orb_framed_restart(world, record);
    }
}

// For a component that is being attached or detached.
static void note_change_of_parts(orb_world *world, orb_component_record *record) {
    travel_if_it_moves_its_host(world, record);
    if (writes_transform(record->type)) {
        orb_channels_change_anchor(world, record->host);
    }
    world->edited = world->order_stale = true;
}

// The record's link in its host's list, or else where it belongs: last in its stage.
static orb_component_record **place_in_host(orb_world *world, const orb_component_record *record) {
    orb_component_record **place = &world->nodes[record->host].components;
    while (*place && *place != record && (*place)->type->stage <= record->type->stage) {
        place = &(*place)->next;
    }
    return place;
}

static void join_host(orb_world *world, orb_component_record *record, uint32_t host) {
    ORB_ASSERT(record->host == 0 && !record->next);
    record->host = host;
    if (host != 0) {
        const orb_quat frame = orb_node_frame_rotation(&world->nodes[host]);
        orb_component_record **place = place_in_host(world, record);
        record->next = *place;
        *place = record;
        if (record->role == orb_role_reference) {
            world->nodes[host].reference = record;
        }
        orb_channels_add(world, record);
        note_change_of_parts(world, record);
        orb_node_keep_angles(world, host, frame);
    }
}

static void leave_host(orb_world *world, orb_component_record *record) {
    if (record->host != 0) {
        const orb_quat frame = orb_node_frame_rotation(&world->nodes[record->host]);
        note_change_of_parts(world, record);
        orb_channels_remove(world, record);
        if (record->role == orb_role_reference) {
            world->nodes[record->host].reference = NULL;
        }
        ORB_ASSERT(*place_in_host(world, record) == record);
        *place_in_host(world, record) = record->next;
        orb_node_keep_angles(world, record->host, frame);
    }
    record->host = 0;
    record->next = NULL;
    record->in_conflict = record->conflict_unread = false;
}

static orb_status reserve_component_entry(orb_world *world) {
    if (world->first_free_component != 0) {
        return ORB_OK;
    }
    if (world->component_end == UINT32_MAX) {
        return ORB_ERROR_FULL;
    }
    const uint32_t index = world->component_end == 0 ? 1 : world->component_end;
    orb_component_entry *entries = orb_grow(&world->def.allocator, world->components,
                                            &world->component_capacity, index + 1, sizeof *entries);
    if (!entries) {
        return ORB_ERROR_OUT_OF_MEMORY;
    }
    world->components = entries;
    world->first_free_component = index;
    world->component_end = index + 1;
    return ORB_OK;
}

orb_status orb_component_create(orb_world *world, orb_node host, const char *type, const void *def,
                                size_t def_size, orb_target target, orb_component *component) {
    if (world->stepping) {
        return ORB_ERROR_BUSY;
    }
    const orb_component_type *found = orb_world_find_type(world, type);
    orb_component_record *record = NULL;
    orb_fault fault = {0};
    orb_status status =
        found ? orb_record_create(world, found, def, def_size, &record, &fault)
              : refuse_field(&fault, ORB_ERROR_NOT_FOUND, type, "is no type of component");
    status = status == ORB_OK ? check_target(world, 0, &target) : status;
    if (status == ORB_OK) {
        record->target = target;
    }
    status = status == ORB_OK ? reserve_component_entry(world) : status;
    status = status == ORB_OK ? prepare_to_join(world, record, host) : status;
    if (status == ORB_ERROR_DUPLICATE) {
        fault = (orb_fault){type, "is there already", 0};
    }
    if (status != ORB_OK) {
        orb_record_release(world, record);
        return orb_refusal_note(&world->refusal, status, fault);
    }
    ORB_MUST(set_link(world, record, 0, &target));
    record->index = world->first_free_component;
    orb_component_entry *entry = &world->components[record->index];
    ORB_ASSERT(record->index != 0 && !entry->record);
    world->first_free_component = entry->next_free;
    *entry = (orb_component_entry){.record = record, .generation = entry->generation + 1};
    join_host(world, record, host.index);
    if (component) {
        *component = world_component_handle(world, record->index);
    }
    return ORB_OK;
}

void orb_component_remove(orb_world *world, orb_component_record *record) {
    leave_host(world, record);
    orb_component_entry *entry = &world->components[record->index];
    entry->record = NULL;
    if (entry->generation != UINT32_MAX) {
        entry->next_free = world->first_free_component;
        world->first_free_component = record->index;
    }
    orb_record_release(world, record);
}

orb_status orb_component_destroy(orb_world *world, orb_component component) {
    orb_component_record *record = world_component(world, component);
    const orb_status status = check_change(world, record);
    if (status == ORB_OK) {
        orb_component_remove(world, record);
    }
    return status;
}

orb_status orb_component_attach(orb_world *world, orb_component component, orb_node host) {
    orb_component_record *record = world_component(world, component);
    orb_status status = check_change(world, record);
    if (status != ORB_OK || (world_node(world, host) && host.index == record->host)) {
        return status;
    }
    status = prepare_to_join(world, record, host);
    if (status == ORB_OK) {
        leave_host(world, record);
        orb_record_reset(record);
        join_host(world, record, host.index);
    }
    return status;
}

orb_status orb_component_get_def(const orb_world *world, orb_component component, void *def,
                                 size_t def_size) {
    const orb_component_record *record = world_component(world, component);
    if (!record || def_size != record->type->settings()->size) {
        return record ? ORB_ERROR_WRONG_TYPE : ORB_ERROR_STALE_HANDLE;
    }
    orb_record_get_def(record, def);
    return ORB_OK;
}

static orb_status change_component(orb_world *world, orb_component component, const void *def,
                                   size_t def_size, bool steady) {
    orb_component_record *record = world_component(world, component);
    orb_fault fault = {0};
    orb_status status = check_change(world, record);
    status =
        status == ORB_OK ? orb_record_change(world, record, def, def_size, steady, &fault) : status;
    world->edited = world->edited || status == ORB_OK;
    if (status == ORB_OK && record->host != 0 && record->role == orb_role_camera) {
        orb_channels_update(world, record->host);
    }
    return orb_refusal_note(&world->refusal, status, fault);
}

orb_status orb_component_set(orb_world *world, orb_component component, const void *def,
                             size_t def_size) {
    return change_component(world, component, def, def_size, false);
}

orb_status orb_component_steer(orb_world *world, orb_component component, const void *def,
                               size_t def_size) {
    return change_component(world, component, def, def_size, true);
}

static void replace_in_host(orb_world *world, orb_component_record *old,
                            orb_component_record *record) {
    const orb_quat frame = orb_node_frame_rotation(&world->nodes[old->host]);
    ORB_ASSERT(*place_in_host(world, old) == old);
    *place_in_host(world, old) = record;
    if (orb_record_channel(world, old) != orb_record_channel(world, record)) {
        orb_channels_remove(world, old);
        orb_channels_add(world, record);
        world->order_stale = true;
    } else if (record->role == orb_role_reference) {
        world->nodes[record->host].reference = record;
    } else if (record->role == orb_role_camera) {
        world->nodes[record->host].camera = record;
        orb_channels_update(world, record->host);
        orb_channels_travel(world, record->host);
    }
    travel_if_it_moves_its_host(world, record);
    orb_node_keep_angles(world, record->host, frame);
    world->edited = true;
}

orb_status orb_component_retune(orb_world *world, orb_component component, const void *def,
                                size_t def_size) {
    orb_component_record *old = world_component(world, component);
    orb_component_record *record = NULL;
    orb_fault fault = {0};
    orb_status status = check_change(world, old);
    status = status == ORB_OK ? orb_record_create(world, old->type, def, def_size, &record, &fault)
                              : status;
    if (status == ORB_OK && old->host != 0) {
        status = orb_channels_reserve(world, record, old);
    }
    if (status != ORB_OK) {
        orb_record_release(world, record);
        return orb_refusal_note(&world->refusal, status, fault);
    }
    orb_record_copy_targets(world, old, record);
    record->next = old->next;
    record->index = old->index;
    record->host = old->host;
    record->skipped_steps = old->skipped_steps;
    record->in_conflict = old->in_conflict;
    record->conflict_unread = old->conflict_unread;
    world->components[record->index].record = record;
    if (record->host != 0) {
        replace_in_host(world, old, record);
    }
    orb_record_release(world, old);
    return ORB_OK;
}

orb_status orb_component_find(const orb_world *world, orb_node host, const char *type,
                              orb_component *component) {
    const orb_node_record *node = world_node(world, host);
    const orb_component_record *record =
        node ? record_of_type(node, orb_world_find_type(world, type)) : NULL;
    if (!record) {
        return node ? ORB_ERROR_NOT_FOUND : ORB_ERROR_STALE_HANDLE;
    }
    *component = world_component_handle(world, record->index);
    return ORB_OK;
}

orb_component orb_component_next(const orb_world *world, orb_node host, orb_component after) {
    const orb_node_record *node = world_node(world, host);
    const orb_component_record *before = world_component(world, after);
    const orb_component_record *next = NULL;
    if (node && after.index == 0 && after.generation == 0) {
        next = node->components;
    } else if (node && before && before->host == host.index) {
        next = before->next;
    }
    return next ? world_component_handle(world, next->index) : (orb_component){0, 0};
}

orb_status orb_component_get_info(const orb_world *world, orb_component component,
                                  orb_component_info *info) {
    const orb_component_record *record = world_component(world, component);
    if (!record) {
        return ORB_ERROR_STALE_HANDLE;
    }
    *info = (orb_component_info){record->type, world_node_handle(world, record->host),
                                 record->target, record->skipped_steps};
    return ORB_OK;
}

orb_status orb_component_set_target(orb_world *world, orb_component component, orb_target target) {
    orb_component_record *record = world_component(world, component);
    const orb_status status = check_change(world, record);
    return status == ORB_OK ? set_link(world, record, 0, &target) : status;
}

orb_status orb_component_set_field_target(orb_world *world, orb_component component,
                                          const char *field, uint32_t index, orb_target target) {
    orb_component_record *record = world_component(world, component);
    const orb_status status = check_change(world, record);
    if (status != ORB_OK) {
        return status;
    }
    const orb_field *row = orb_table_find(record->type->settings(), field);
    orb_record_get_def(record, world->scratch);
    const uint32_t link = row ? orb_record_field_link(record, world->scratch, row, index) : 0;
    return link != 0 ? set_link(world, record, link, &target) : ORB_ERROR_NOT_FOUND;
}

orb_status orb_component_reset(orb_world *world, orb_component component) {
    orb_component_record *record = world_component(world, component);
    const orb_status status = check_change(world, record);
    if (status == ORB_OK) {
        orb_record_reset(record);
        world->edited = true;
    }
    return status;
}

void *orb_component_rig(orb_world *world, orb_component component, const char *type) {
    orb_component_record *record = world_component(world, component);
    return record && record->type->init && orb_names_match(record->type->name, type) ? record->rig
                                                                                     : NULL;
}

bool orb_world_next_conflict(orb_world *world, orb_component *component) {
    for (uint32_t i = world->first_unread_conflict; i != 0 && i < world->component_end; ++i) {
        orb_component_record *record = world->components[i].record;
        if (record && record->conflict_unread) {
            record->conflict_unread = false;
            world->first_unread_conflict = i;
            *component = world_component_handle(world, i);
            return true;
        }
    }
    world->first_unread_conflict = 0;
    return false;
}
