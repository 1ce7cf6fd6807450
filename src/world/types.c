// The registry of component types.
#include "world/world.h"

#include "math/memory.h"
#include "reflect/names.h"
#include "rigs/rig.h"

// Tables refer to each other through functions, so a limit on depth is what catches a loop.
enum { deepest_table = 8 };

static bool table_is_sound(const orb_table *table, int depth, bool in_list);

static bool field_is_sound(const orb_field *field, const orb_table *owner, int depth,
                           bool in_list) {
    if (!field->name || !(field->minimum <= field->maximum) ||
        (uint32_t)field->type > ORB_FIELD_AXES ||
        (field->type == ORB_FIELD_ENUM && !field->choices) ||
        (field_is_point(field) && field->type != ORB_FIELD_VEC3)) {
        return false;
    }
    if (field->type == ORB_FIELD_STRUCT &&
        (!field->table ||
         !table_is_sound(field->table(), depth + 1, field_is_pointer_list(field)))) {
        return false;
    }
    if (!(field->flags & ORB_FLAG_LIST)) {
        return field->offset + orb_field_size(field) <= owner->size;
    }
    // The world copies the lists that settings point to, and lists of points within those.
    const bool is_pointer = field->capacity == 0;
    const size_t size = is_pointer ? sizeof(void *) : field->capacity * orb_field_size(field);
    const bool is_copied = depth == 0 || (in_list && (field->flags & ORB_FLAG_POINT));
    return (!is_pointer || is_copied) && field->offset + size <= owner->size &&
           field->count_offset + sizeof(uint32_t) <= owner->size;
}

static bool table_is_sound(const orb_table *table, int depth, bool in_list) {
    bool sound = table && depth < deepest_table && (table->fields || table->count == 0);
    for (size_t i = 0; sound && i < table->count; ++i) {
        sound = field_is_sound(&table->fields[i], table, depth, in_list);
    }
    return sound;
}

static bool type_is_sound(const orb_component_type *type) {
    if (!type->name || type->name[0] == '\0' || type->stage < ORB_STAGE_FIRST ||
        type->stage > ORB_STAGE_LAST || !type->settings ||
        !table_is_sound(type->settings(), 0, false)) {
        return false;
    }
    const orb_table *settings = type->settings();
    bool has_live_field = false;
    for (size_t i = 0; i < settings->count; ++i) {
        has_live_field = has_live_field || (settings->fields[i].flags & ORB_FLAG_LIVE);
    }
    // A shot file gives these two keys to every component.
    if (orb_table_find(settings, "type") || orb_table_find(settings, "target")) {
        return false;
    }
    if (type->state && (!table_is_sound(type->state(), 1, false) ||
                        type->state()->size > (type->init ? type->size : settings->size))) {
        return false;
    }
    return !type->init || (type->size != 0 && type->get_def && (type->set || !has_live_field));
}

static orb_status reserve_scratch(orb_world *world, const orb_component_type *type) {
    const size_t unit = sizeof(max_align_t);
    const size_t largest =
        type->size > type->settings()->size ? type->size : type->settings()->size;
    const size_t size = 2 * (largest / unit + 1) * unit;
    if (size <= world->scratch_size) {
        return ORB_OK;
    }
    void *scratch = orb_allocate(&world->def.allocator, size, 1);
    if (!scratch) {
        return ORB_ERROR_OUT_OF_MEMORY;
    }
    orb_release(&world->def.allocator, world->scratch, world->scratch_size, 1);
    world->scratch = scratch;
    world->scratch_size = size;
    return ORB_OK;
}

orb_status orb_world_register_type(orb_world *world, const orb_component_type *type) {
    if (world->stepping || !type_is_sound(type)) {
        return world->stepping ? ORB_ERROR_BUSY : ORB_ERROR_WRONG_TYPE;
    }
    const orb_component_type *known = orb_world_find_type(world, type->name);
    if (known) {
        return known == type ? ORB_OK : ORB_ERROR_DUPLICATE;
    }
    const orb_component_type **types =
        orb_grow(&world->def.allocator, world->types, &world->type_capacity, world->type_count + 1,
                 sizeof(orb_component_type *));
    if (!types) {
        return ORB_ERROR_OUT_OF_MEMORY;
    }
    world->types = types;
    const orb_status status = reserve_scratch(world, type);
    if (status == ORB_OK) {
        types[world->type_count++] = type;
    }
    return status;
}

const orb_component_type *orb_world_type_at(const orb_world *world, size_t index) {
    return index < world->type_count ? world->types[index] : NULL;
}

const orb_component_type *orb_world_find_type(const orb_world *world, const char *name) {
    for (size_t i = 0; i < world->type_count; ++i) {
        if (orb_names_match(world->types[i]->name, name)) {
            return world->types[i];
        }
    }
    return NULL;
}

const orb_component_type *orb_builtin_type_at(size_t index) {
    const orb_component_type *const builtin[] = {
        &orb_camera_component,
        &orb_output_component,
#define ORB_RIG(x) &orb_##x##_component,
#include "rigs/list.h"
#undef ORB_RIG
    };
    return index < ORB_COUNT(builtin) ? builtin[index] : NULL;
}

orb_status orb_world_register_builtin_types(orb_world *world) {
    orb_status status = ORB_OK;
    for (size_t i = 0; orb_builtin_type_at(i) && status == ORB_OK; ++i) {
        status = orb_world_register_type(world, orb_builtin_type_at(i));
    }
    return status;
}
