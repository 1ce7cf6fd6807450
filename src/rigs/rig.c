#include "rigs/rig.h"

orb_status orb_rig_init(const orb_table *table, void *rig, size_t size, const void *def) {
    ORB_ASSERT(table->size <= size);
    const orb_status status = orb_table_check(table, def, NULL);
    if (status == ORB_OK) {
        memset(rig, 0, size);
        memcpy(rig, def, table->size);
    }
    return status;
}

orb_status orb_rig_change(const orb_component_type *type, void *rig, const void *def, bool steady) {
    const orb_status status = orb_table_check_change(type->settings(), rig, def, NULL);
    return status == ORB_OK ? type->set(rig, def, steady) : status;
}
