#include "reflect/field.h"

#include <orbital/inspect.h>

size_t orb_table_size(const orb_table *table) { return table->size; }

const orb_field *orb_table_field_at(const orb_table *table, size_t index) {
    return index < table->count ? &table->fields[index] : NULL;
}

bool orb_enum_value_at(const orb_enum *type, size_t index, int32_t *value) {
    if (index < type->count) {
        *value = type->items[index].value;
    }
    return index < type->count;
}

typedef struct inspect_range {
    double low, high;
} inspect_range;

static inspect_range inspect_allowed(const orb_field *field) {
    inspect_range range = {-(double)INFINITY, (double)INFINITY};
    if (field->minimum != 0 || field->maximum != 0) {
        range = (inspect_range){field->minimum, field->maximum};
    }
    if (field->type == ORB_FIELD_BOOL) {
        range = (inspect_range){0, 1};
    }
    if ((field->flags & (ORB_FLAG_POSITIVE | ORB_FLAG_NOT_NEGATIVE)) ||
        field->type == ORB_FIELD_UINT) {
        range.low = double_max(range.low, 0);
    }
    return range;
}

// A sensible slider range for the field's unit, when the table gives none.
static double inspect_usual_reach(const orb_field *field) {
    static const double reaches[] = {[ORB_UNIT_NONE] = 4,
                                     [ORB_UNIT_LENGTH] = 20,
                                     [ORB_UNIT_SECONDS] = 2,
                                     [ORB_UNIT_ANGLE] = ORB_PI_DOUBLE,
                                     [ORB_UNIT_ANGLE_PER_SECOND] = 4 * ORB_PI_DOUBLE,
                                     [ORB_UNIT_LENGTH_PER_SECOND] = 20,
                                     [ORB_UNIT_HERTZ] = 30,
                                     [ORB_UNIT_SCREEN] = 1,
                                     [ORB_UNIT_MILLIMETRES] = 200};
    const double whole_numbers = 100;
    return field_is_whole(field) || (size_t)field->unit >= ORB_COUNT(reaches)
               ? whole_numbers
               : reaches[field->unit];
}

static inspect_range inspect_slider(const orb_field *field) {
    const inspect_range allowed = inspect_allowed(field);
    const double reach = inspect_usual_reach(field);
    inspect_range slider = {field->slider_minimum, field->slider_maximum};
    if (slider.low == 0 && slider.high == 0) {
        slider.low =
            double_is_finite(allowed.low) ? allowed.low : double_min(allowed.high, 0) - reach;
        slider.high =
            double_is_finite(allowed.high) ? allowed.high : double_max(allowed.low, 0) + reach;
    }
    // Every position of the slider must be valid, so a positive field's cannot start at 0.
    if ((field->flags & ORB_FLAG_POSITIVE) && slider.low <= 0) {
        const double stops = 1000;
        slider.low = field_is_whole(field) ? 1 : slider.high / stops;
    }
    return (inspect_range){double_max(slider.low, allowed.low),
                           double_min(slider.high, allowed.high)};
}

double orb_field_describe(const orb_field *field, orb_field_fact fact) {
    const inspect_range allowed = inspect_allowed(field);
    const inspect_range slider = inspect_slider(field);
    const double facts[] = {[ORB_FACT_TYPE] = (double)field->type,
                            [ORB_FACT_UNIT] = (double)field->unit,
                            [ORB_FACT_FLAGS] = field->flags,
                            [ORB_FACT_OFFSET] = (double)field->offset,
                            [ORB_FACT_WIDTH] = (double)orb_field_width(field),
                            [ORB_FACT_CAPACITY] = field->capacity,
                            [ORB_FACT_MINIMUM] = allowed.low,
                            [ORB_FACT_MAXIMUM] = allowed.high,
                            [ORB_FACT_SLIDER_MINIMUM] = slider.low,
                            [ORB_FACT_SLIDER_MAXIMUM] = slider.high};
    return (size_t)fact < ORB_COUNT(facts) ? facts[fact] : 0;
}

const char *orb_field_name(const orb_field *field) { return field->name; }
const char *orb_field_help(const orb_field *field) { return field->help ? field->help : ""; }

const char *orb_field_label(const orb_field *field, char *buffer, size_t size) {
    orb_copy_text(buffer, size, field->label ? field->label : field->name);
    for (char *letter = buffer; *letter && !field->label; ++letter) {
        if (*letter == '_') {
            *letter = ' ';
        } else if (letter == buffer && *letter >= 'a' && *letter <= 'z') {
            *letter = (char)(*letter - 'a' + 'A');
        }
    }
    return buffer;
}

const orb_enum *orb_field_choices(const orb_field *field) {
    return field->type == ORB_FIELD_ENUM ? field->choices() : NULL;
}

const orb_table *orb_field_table(const orb_field *field) {
    if (field->type == ORB_FIELD_AXES) {
        return orb_axes_table();
    }
    return field->type == ORB_FIELD_STRUCT ? field->table() : NULL;
}

int32_t orb_type_describe(const orb_component_type *type, orb_type_fact fact) {
    const int32_t facts[] = {[ORB_FACT_STAGE] = (int32_t)type->stage,
                             [ORB_FACT_NEEDS_TARGET] = type->needs_target,
                             [ORB_FACT_TAKES_TURN] = type->turn != NULL,
                             [ORB_FACT_TAKES_DOLLY] = type->dolly != NULL,
                             [ORB_FACT_TAKES_IMPULSE] = type->add_impulse != NULL};
    return (size_t)fact < ORB_COUNT(facts) ? facts[fact] : 0;
}

const char *orb_type_name(const orb_component_type *type) { return type->name; }
const char *orb_type_help(const orb_component_type *type) { return type->help ? type->help : ""; }
const orb_table *orb_type_settings(const orb_component_type *type) {
    return type ? type->settings() : NULL;
}
