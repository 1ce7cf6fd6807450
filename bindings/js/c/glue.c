// The glue that every module has: memory, field tables and views.
#include "glue.h"

#include <stdlib.h>
#include <string.h>

WEB_FITS_A_SLOT(orb_view);
WEB_FITS_A_SLOT(orb_axes);

double web_results[web_most_results];

WEB_EXPORT(double *, web_get_results)(void) { return web_results; }

// Slots are used in rotation, and no call needs as many as there are.
WEB_EXPORT(void *, web_slot)(void) {
    static _Alignas(max_align_t) char slots[16][web_slot_bytes];
    static size_t next;
    next = (next + 1) % ORB_COUNT(slots);
    return slots[next];
}

WEB_EXPORT(void *, web_allocate)(size_t size) { return malloc(size ? size : 1); }

WEB_EXPORT(void, web_free)(void *memory) { free(memory); }

// Lists a field's name, type, width and choices. Null past the last.
WEB_EXPORT(const orb_field *, web_field)(const orb_table *table, size_t index) {
    if (index >= table->count) {
        return NULL;
    }
    const orb_field *field = &table->fields[index];
    web_results[0] = web_address(field->name);
    web_results[1] = field->type;
    web_results[2] = (double)orb_field_width(field);
    web_results[3] = web_address(field->choices ? field->choices() : NULL);
    return field;
}

WEB_EXPORT(void *, web_field_at)(const orb_field *field, void *owner) {
    return orb_field_at(field, owner, 0);
}

WEB_EXPORT(void, web_field_read)(const orb_field *field, const void *value) {
    orb_field_read(field, value, web_results);
}

WEB_EXPORT(void, web_field_write)
(const orb_field *field, void *value, double x, double y, double z, double w) {
    orb_field_write(field, value, (const double[]){x, y, z, w});
}

// Lists the field and the cause of a refusal. `current` is null for a thing not yet made.
WEB_EXPORT(orb_status, web_check)(const orb_table *table, const void *current, const void *next) {
    orb_fault fault = {"", ""};
    const orb_status status = orb_table_check_change(table, current ? current : next, next, &fault);
    web_results[0] = web_address(fault.field);
    web_results[1] = web_address(fault.cause);
    return status;
}

// Lists an enum's item: its value and name. False past the last.
WEB_EXPORT(bool, web_enum_item)(const orb_enum *type, size_t index) {
    if (index >= type->count) {
        return false;
    }
    web_results[0] = type->items[index].value;
    web_results[1] = web_address(type->items[index].name);
    return true;
}

// The vectors of axes, in the order of src/settings.ts.
WEB_EXPORT(orb_vec3 *, web_axes_vector)(orb_axes *axes, size_t index) {
    orb_vec3 *const vectors[] = {&axes->right, &axes->up, &axes->forward, &axes->camera_up,
                                 &axes->camera_forward};
    return vectors[index];
}

double *web_list_view(double *results, const orb_view *view) {
    const orb_vec3 position = view->pose.position;
    const orb_quat rotation = view->pose.rotation;
    const orb_vec3 pivot = view->pivot.point;
    const orb_lens *lens = &view->lens;
    // clang-format off
    const double numbers[] = {
        position.x, position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w,
        pivot.x, pivot.y, pivot.z, view->pivot.valid, lens->projection,
        lens->fov, lens->ortho_height, lens->aspect, lens->near_clip, lens->far_clip, lens->flatness};
    // clang-format on
    memcpy(results, numbers, sizeof numbers);
    return results + ORB_COUNT(numbers);
}

void web_list_frame(const orb_view *view, uint32_t events, bool blending, float progress) {
    double *rest = web_list_view(web_results, view);
    rest[0] = blending;
    rest[1] = progress;
    rest[2] = events & ORB_EVENT_CAMERA_CHANGED;
    rest[3] = events & ORB_EVENT_BLEND_BEGAN;
    rest[4] = events & ORB_EVENT_BLEND_ENDED;
    rest[5] = events & ORB_EVENT_CUT;
}

// `pivot` is null for none.
WEB_EXPORT(orb_view *, web_view)
(const orb_vec3 *position, const orb_quat *rotation, const orb_lens *lens, const orb_vec3 *pivot) {
    orb_view *view = web_slot();
    *view = (orb_view){{*position, *rotation}, *lens, {{0, 0, 0}, false}};
    if (pivot) {
        view->pivot = (orb_pivot){*pivot, true};
    }
    return view;
}
