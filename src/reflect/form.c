// Structs that a file writes in one of several forms.
#include "reflect/field.h"

orb_table orb_table_form(const orb_table *table, size_t index) {
    orb_table form = *table;
    form.count = 0;
    for (size_t i = 0, first = 0; i < table->count; ++i) {
        if (!(table->fields[i].flags & ORB_FLAG_ENDS_FORM)) {
            continue;
        }
        if (index-- == 0) {
            form.fields += first;
            form.count = i + 1 - first;
            break;
        }
        first = i + 1;
    }
    return form;
}

bool orb_field_rules_out_form(const orb_field *field, const void *owner) {
    if (!(field->flags & ORB_FLAG_ENDS_FORM)) {
        return false;
    }
    if (field->flags & ORB_FLAG_LIST) {
        return orb_field_count(field, owner) == 0;
    }
    double numbers[orb_most_numbers] = {0};
    orb_field_read(field, orb_field_at(field, owner, 0), numbers);
    return numbers[0] == 0 && numbers[1] == 0 && numbers[2] == 0 && numbers[3] == 0;
}

orb_table orb_table_form_of(const orb_table *table, const void *value) {
    ORB_ASSERT(table_has_forms(table));
    for (size_t i = 0;; ++i) {
        const orb_table form = orb_table_form(table, i);
        const orb_field *last = &form.fields[form.count - 1];
        if (last == &table->fields[table->count - 1] || !orb_field_rules_out_form(last, value)) {
            return form;
        }
    }
}
