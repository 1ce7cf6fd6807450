#include "reflect/names.h"

static const orb_enum_item *item_with_value(const orb_enum *type, int32_t value) {
    for (size_t i = 0; i < type->count; ++i) {
        if (type->items[i].value == value) {
            return &type->items[i];
        }
    }
    return NULL;
}

const char *orb_enum_name(const orb_enum *type, int32_t value) {
    const orb_enum_item *item = item_with_value(type, value);
    return item ? item->name : NULL;
}

const char *orb_enum_label(const orb_enum *type, int32_t value) {
    const orb_enum_item *item = item_with_value(type, value);
    return item ? item->label : NULL;
}

orb_status orb_enum_parse(const orb_enum *type, const char *name, int32_t *value) {
    for (size_t i = 0; i < type->count; ++i) {
        if (orb_names_match(type->items[i].name, name)) {
            *value = type->items[i].value;
            return ORB_OK;
        }
    }
    return ORB_ERROR_NOT_FOUND;
}
