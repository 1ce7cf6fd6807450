#include "rigs/rig.h"

#include "reflect/names.h"
#include "rigs/shift.h"

#include <orbital/shift.h>

orb_status orb_rig_move_check(const orb_rig_move *move, orb_fault *fault) {
    const orb_component_type *type = move->type;
    const orb_table *table = type->settings();
    if (!orb_points_can_shift(table, move->def, move->kinds, move->by) ||
        (move->moves_state && type->state &&
         !orb_points_can_shift(type->state(), move->rig, orb_points_all, move->by))) {
        return ORB_ERROR_NOT_FINITE;
    }
    if (!(orb_table_points(table) & move->kinds)) {
        return ORB_OK;
    }
    // Check again: far from the origin, points that must differ may round to the same one.
    orb_points_shift(table, move->def, move->kinds, move->by);
    return orb_table_check(table, move->def, fault);
}

// A rig such as a track caches values from its fixed points, so init it again and restore its
// state.
static void remake_rig(const orb_rig_move *move, void *spare) {
    const orb_component_type *type = move->type;
    memcpy(spare, move->rig, type->size);
    memset(move->rig, 0, type->size);
    if (type->init(move->rig, move->def) != ORB_OK) {
        memcpy(move->rig, spare, type->size);
    } else if (type->state) {
        orb_table_copy_rows(type->state(), move->rig, spare);
    }
}

void orb_rig_move_make(const orb_rig_move *move, void *spare) {
    const orb_component_type *type = move->type;
    const orb_table *table = type->settings();
    const unsigned points = orb_table_points(table);
    if (points & move->kinds) {
        orb_points_shift(table, move->def, move->kinds, move->by);
        if (!type->init) {
            memcpy(move->rig, move->def, table->size);
        } else if (points & orb_points_fixed) {
            remake_rig(move, spare);
        } else {
            type->set(move->rig, move->def, true);
        }
    }
    if (move->moves_state && type->state) {
        orb_points_shift(type->state(), move->rig, orb_points_all, move->by);
    }
}

static const orb_component_type *rig_type_named(const char *name) {
    const orb_component_type *const types[] = {
#define ORB_RIG(x) &orb_##x##_component,
#include "rigs/list.h"
#undef ORB_RIG
    };
    for (size_t i = 0; i < ORB_COUNT(types); ++i) {
        if (orb_names_match(types[i]->name, name)) {
            return types[i];
        }
    }
    return NULL;
}

orb_status orb_rig_shift(const char *type, void *rig, size_t size, orb_vec3 by) {
    const orb_component_type *found = rig_type_named(type);
    if (!found || size != (found->init ? found->size : found->settings()->size)) {
        return found ? ORB_ERROR_WRONG_TYPE : ORB_ERROR_NOT_FOUND;
    }
    enum { largest_rig = 2048 };
    _Alignas(max_align_t) unsigned char def[largest_rig];
    _Alignas(max_align_t) unsigned char spare[largest_rig];
    ORB_ASSERT(size <= largest_rig);
    const orb_rig_move move = {found, rig, def, orb_points_all, true, by};
    rig_read_def(found, rig, def);
    const orb_status status = orb_rig_move_check(&move, NULL);
    if (status == ORB_OK) {
        rig_read_def(found, rig, def);
        orb_rig_move_make(&move, spare);
    }
    return status;
}
