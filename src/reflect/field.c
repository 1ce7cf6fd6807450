#include "reflect/field.h"

#include "reflect/names.h"

#include <orbital/axes.h>
#include <string.h>

const orb_field *orb_table_find(const orb_table *table, const char *name) {
    for (size_t i = 0; i < table->count; ++i) {
        if (orb_names_match(table->fields[i].name, name)) {
            return &table->fields[i];
        }
    }
    return NULL;
}

void orb_table_defaults(const orb_table *table, void *value) {
    memset(value, 0, table->size);
    if (table->defaults) {
        table->defaults(value);
    }
}

size_t orb_field_width(const orb_field *field) {
    switch (field->type) {
    case ORB_FIELD_VEC2:
        return 2;
    case ORB_FIELD_VEC3:
        return 3;
    case ORB_FIELD_QUAT:
        return 4;
    case ORB_FIELD_STRUCT:
    case ORB_FIELD_AXES:
        return 0;
    default:
        return 1;
    }
}

size_t orb_field_size(const orb_field *field) {
    switch (field->type) {
    case ORB_FIELD_DOUBLE:
        return sizeof(double);
    case ORB_FIELD_BOOL:
        return sizeof(bool);
    case ORB_FIELD_STRUCT:
        return field->table()->size;
    case ORB_FIELD_AXES:
        return sizeof(orb_axes);
    default:
        return orb_field_width(field) * sizeof(float);
    }
}

uint32_t orb_field_count(const orb_field *field, const void *owner) {
    uint32_t count = 1;
    if (field->flags & ORB_FLAG_LIST) {
        memcpy(&count, (const char *)owner + field->count_offset, sizeof count);
    }
    return count;
}

void *orb_field_at(const orb_field *field, const void *owner, uint32_t index) {
    ORB_ASSERT(index == 0 || (field->flags & ORB_FLAG_LIST));
    ORB_ASSERT(field->capacity == 0 || index < field->capacity);
    char *first = (char *)owner + field->offset;
    if ((field->flags & ORB_FLAG_LIST) && field->capacity == 0) {
        memcpy(&first, (const char *)owner + field->offset, sizeof first);
    }
    return index == 0 ? first : first + index * orb_field_size(field);
}

void orb_field_read(const orb_field *field, const void *value, double *numbers) {
    ORB_ASSERT(orb_field_width(field) != 0);
    switch (field->type) {
    case ORB_FIELD_DOUBLE:
        numbers[0] = *(const double *)value;
        break;
    case ORB_FIELD_INT:
    case ORB_FIELD_ENUM: {
        int32_t whole;
        memcpy(&whole, value, sizeof whole);
        numbers[0] = whole;
        break;
    }
    case ORB_FIELD_UINT:
        numbers[0] = *(const uint32_t *)value;
        break;
    case ORB_FIELD_BOOL:
        numbers[0] = *(const bool *)value;
        break;
    default:
        for (size_t i = 0; i < orb_field_width(field); ++i) {
            numbers[i] = (double)((const float *)value)[i];
        }
    }
}

void orb_field_write(const orb_field *field, void *value, const double *numbers) {
    ORB_ASSERT(orb_field_width(field) != 0);
    switch (field->type) {
    case ORB_FIELD_DOUBLE:
        *(double *)value = numbers[0];
        break;
    case ORB_FIELD_INT:
    case ORB_FIELD_ENUM: {
        const int32_t whole = (int32_t)numbers[0];
        memcpy(value, &whole, sizeof whole);
        break;
    }
    case ORB_FIELD_UINT:
        *(uint32_t *)value = (uint32_t)numbers[0];
        break;
    case ORB_FIELD_BOOL:
        *(bool *)value = numbers[0] != 0;
        break;
    default:
        for (size_t i = 0; i < orb_field_width(field); ++i) {
            ((float *)value)[i] = (float)numbers[i];
        }
    }
}

const orb_table *orb_pose_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_pose, position, VEC3), ORB_FIXED(LENGTH, ORB_FLAG_POINT)},
        {ORB_MEMBER(orb_pose, rotation, QUAT)},
    };
    static const orb_table table = {ORB_TABLE("pose", orb_pose, fields)};
    return &table;
}

void orb_item_defaults(const orb_field *field, void *item) {
    if (field->type == ORB_FIELD_STRUCT) {
        orb_table_defaults(field->table(), item);
    } else {
        memset(item, 0, orb_field_size(field));
    }
}

static void write_axes_defaults(void *axes) { *(orb_axes *)axes = orb_axes_gltf(); }

static orb_status check_axes(const void *axes, orb_fault *fault) {
    return orb_axes_check(axes) == ORB_OK ? ORB_OK
                                          : refuse_field(fault, ORB_ERROR_DEGENERATE, "",
                                                         "must be unit vectors at right angles");
}

const orb_table *orb_axes_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_axes, right, VEC3), .help = "The world's right."},
        {ORB_MEMBER(orb_axes, up, VEC3), .help = "The world's up."},
        {ORB_MEMBER(orb_axes, forward, VEC3), .help = "The world's forward."},
        {ORB_MEMBER(orb_axes, camera_up, VEC3), .help = "A camera's up, in its local space."},
        {ORB_MEMBER(orb_axes, camera_forward, VEC3), .help = "Where it looks, in its local space."},
    };
    static const orb_table table = {ORB_TABLE("axes", orb_axes, fields),
                                    .defaults = write_axes_defaults, .check = check_axes};
    return &table;
}

void orb_copy_text(char *buffer, size_t size, const char *text) {
    ORB_ASSERT(size != 0);
    const size_t whole = strlen(text);
    size_t length = whole < size ? whole : size - 1;
    while (length > 0 && ((unsigned char)text[length] & 0xC0U) == 0x80) {
        --length;
    }
    // `text` may lie in the buffer. memmove would add 3% to the size of the web's viewer.
    for (size_t i = 0; i < length; ++i) {
        buffer[i] = text[i];
    }
    buffer[length] = '\0';
}
