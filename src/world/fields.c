// Components by handle, name and number alone: what a binding to another language calls.
#include "world/world.h"

#include "reflect/names.h"

#include <string.h>

// Even a const call records why it failed. The cast is safe, since a world is always allocated.
static orb_refusal *refusal_of(const orb_world *world) { return (orb_refusal *)&world->refusal; }

orb_status orb_world_refuse(const orb_world *world, orb_status status, const char *field,
                            const char *cause) {
    return orb_refusal_note(refusal_of(world), status, (orb_fault){field, cause, 0});
}

orb_fault orb_world_fault(const orb_world *world) { return refusal_fault(&world->refusal); }

const orb_component_type *orb_component_get_type(const orb_world *world, orb_component component) {
    const orb_component_record *record = world_component(world, component);
    return record ? record->type : NULL;
}

// Leaves the component's settings in the scratch memory, and gives their table.
static orb_status read_settings(const orb_world *world, orb_component component,
                                const orb_table **table) {
    const orb_component_record *record = world_component(world, component);
    if (!record) {
        return orb_world_refuse(world, ORB_ERROR_STALE_HANDLE, NULL, NULL);
    }
    orb_record_get_def(record, world->scratch);
    *table = record->type->settings();
    return ORB_OK;
}

static orb_status find_value(const orb_world *world, orb_component component, const char *path,
                             size_t count, orb_place *place) {
    const orb_table *table = NULL;
    const orb_status status = read_settings(world, component, &table);
    return status == ORB_OK
               ? orb_path_find_value(table, world->scratch, path, count, place, refusal_of(world))
               : status;
}

orb_status orb_component_get_field(const orb_world *world, orb_component component,
                                   const char *path, double *numbers, size_t count) {
    orb_place place;
    const orb_status status = find_value(world, component, path, count, &place);
    if (status == ORB_OK) {
        orb_field_read(place.field, place.value, numbers);
    }
    return status;
}

orb_status orb_component_get_length(const orb_world *world, orb_component component,
                                    const char *path, uint32_t *length) {
    const orb_table *table = NULL;
    orb_place place;
    orb_status status = read_settings(world, component, &table);
    if (status == ORB_OK) {
        status = orb_path_find_list(table, world->scratch, path, &place, refusal_of(world));
    }
    if (status == ORB_OK) {
        *length = orb_field_count(place.field, place.owner);
    }
    return status;
}

typedef orb_status settings_change(orb_world *world, orb_component component, const void *def,
                                   size_t def_size);

static orb_status change_field(orb_world *world, orb_component component, const char *path,
                               const double *numbers, size_t count, settings_change *change) {
    orb_place place;
    orb_any_value value;
    orb_status status = find_value(world, component, path, count, &place);
    if (status == ORB_OK) {
        status = orb_path_accept(place.field, path, numbers, &value, &world->refusal);
    }
    if (status != ORB_OK) {
        return status;
    }
    if (place.in_axes || (!place.live && change != orb_component_retune)) {
        return orb_world_refuse(world, ORB_ERROR_FIXED_FIELD, path,
                                place.in_axes ? "belongs to the world"
                                              : "may change only by retuning");
    }
    // Edit a list's item in a copy of the list, so that the check can compare old with new. A list
    // with no spare copy is edited in place, and restored if the change is refused.
    if (field_is_pointer_list(place.top)) {
        orb_record_use_spare_lists(world_component(world, component), world->scratch);
        orb_path_find(world_component(world, component)->type->settings(), world->scratch, path,
                      &place, &world->refusal);
    }
    orb_any_value before;
    const size_t size = orb_field_size(place.field);
    memcpy(&before, place.value, size);
    memcpy(place.value, &value, size);
    status = change(world, component, world->scratch,
                    world_component(world, component)->type->settings()->size);
    if (status != ORB_OK) {
        memcpy(place.value, &before, size);
    }
    return status;
}

orb_status orb_component_set_field(orb_world *world, orb_component component, const char *path,
                                   const double *numbers, size_t count) {
    return change_field(world, component, path, numbers, count, orb_component_set);
}

orb_status orb_component_steer_field(orb_world *world, orb_component component, const char *path,
                                     const double *numbers, size_t count) {
    return change_field(world, component, path, numbers, count, orb_component_steer);
}

orb_status orb_component_retune_field(orb_world *world, orb_component component, const char *path,
                                      const double *numbers, size_t count) {
    return change_field(world, component, path, numbers, count, orb_component_retune);
}

// Finds a point in the settings that may follow a node, and leaves them in the scratch memory.
static orb_status find_tied_point(const orb_world *world, orb_component component, const char *path,
                                  orb_place *place) {
    const orb_table *table = NULL;
    orb_status status = read_settings(world, component, &table);
    if (status == ORB_OK) {
        status = orb_path_find(table, world->scratch, path, place, refusal_of(world));
    }
    if (status != ORB_OK) {
        return status;
    }
    const bool can_be_tied =
        place->value && (place->field == place->top || (place->field->flags & ORB_FLAG_TARGET)) &&
        place->top_index < orb_field_target_count(place->top, world->scratch);
    return can_be_tied ? ORB_OK
                       : orb_world_refuse(world, ORB_ERROR_NOT_FOUND, path, "cannot follow a node");
}

orb_status orb_component_tie(orb_world *world, orb_component component, const char *path,
                             orb_node node) {
    const orb_target target = node_is_null(node) ? orb_target_nothing() : orb_target_node(node);
    if (orb_names_match(path, "target")) {
        return orb_world_refuse(world, orb_component_set_target(world, component, target), path,
                                NULL);
    }
    orb_place place;
    orb_status status = find_tied_point(world, component, path, &place);
    if (status != ORB_OK) {
        return status;
    }
    status =
        orb_component_set_field_target(world, component, place.top->name, place.top_index, target);
    return orb_world_refuse(world, status, path, NULL);
}

orb_status orb_component_get_tie(const orb_world *world, orb_component component, const char *path,
                                 orb_target *target) {
    if (orb_names_match(path, "target")) {
        orb_component_info info;
        const orb_status status = orb_component_get_info(world, component, &info);
        if (status == ORB_OK) {
            *target = info.target;
        }
        return orb_world_refuse(world, status, path, NULL);
    }
    orb_place place;
    const orb_status status = find_tied_point(world, component, path, &place);
    if (status == ORB_OK) {
        *target = orb_component_link(world, component, world->scratch, place.top, place.top_index);
    }
    return status;
}

// ---- The player's input ----

static orb_status refuse_input(const orb_world *world, const orb_component_record *record,
                               const char *input) {
    return record ? orb_world_refuse(world, ORB_ERROR_WRONG_TYPE, input,
                                     "is no input of this type of component")
                  : orb_world_refuse(world, ORB_ERROR_STALE_HANDLE, NULL, NULL);
}

static orb_status finish_input(orb_world *world, orb_status status, bool moves, const char *input) {
    world->edited = world->edited || (status == ORB_OK && moves);
    return orb_world_refuse(world, status, input,
                            status == ORB_ERROR_NOT_FINITE ? "must be by a finite amount" : NULL);
}

orb_status orb_component_turn(orb_world *world, orb_component component, float yaw_delta,
                              float pitch_delta) {
    orb_component_record *record = world_component(world, component);
    if (!record || !record->type->turn) {
        return refuse_input(world, record, "turn");
    }
    const orb_component_record *camera = world->nodes[record->host].camera;
    if (record->role == orb_role_third_person && camera) {
        return orb_world_turn(world, orb_record_channel(world, camera)->number, yaw_delta,
                              pitch_delta);
    }
    const orb_status status = record->type->turn(record->rig, yaw_delta, pitch_delta);
    orb_node_record *host = &world->nodes[record->host];
    if (status == ORB_OK && record->host != 0) {
        host->was_turned = true;
        host->asked_turn =
            float_min(host->asked_turn + fabsf(yaw_delta) + fabsf(pitch_delta), ORB_PI);
    }
    return finish_input(world, status, yaw_delta != 0 || pitch_delta != 0, "turn");
}

orb_status orb_component_dolly(orb_world *world, orb_component component, float delta) {
    orb_component_record *record = world_component(world, component);
    return record && record->type->dolly
               ? finish_input(world, record->type->dolly(record->rig, delta), delta != 0, "dolly")
               : refuse_input(world, record, "dolly");
}

orb_status orb_component_add_impulse(orb_world *world, orb_component component,
                                     const orb_impulse *impulse) {
    orb_component_record *record = world_component(world, component);
    if (!record || !record->type->add_impulse) {
        return refuse_input(world, record, "impulse");
    }
    orb_fault fault;
    const orb_status status = orb_table_check(orb_impulse_table(), impulse, &fault);
    return status == ORB_OK ? finish_input(world, record->type->add_impulse(record->rig, impulse),
                                           true, "impulse")
                            : orb_refusal_note(&world->refusal, status, fault);
}
