// One class for each of Orbital's component types, with the calls for the player's input.
#include "studio.h"

#include <stdio.h>
#include <string.h>

// False, and the input is dropped, while it is disabled or cannot work.
static bool takes_input(part *self, const char *call) {
    if (!self->studio) {
        if (!gd_test(gd.is_inside_tree, self->object)) {
            part_refuse(self, call, "works only while the node is in the tree");
        }
        return false;
    }
    if (self->stale) {
        part_link(self);
    }
    return part_is_linked(self);
}

static variant check_input(part *self, const char *call, orb_status status) {
    if (status != ORB_OK) {
        part_refuse(self, call, "takes only finite numbers");
    }
    return gd_nil();
}

static float number(const variant *value) { return (float)gd_to_number(gd_copy(value)); }

static variant turn(part *self, const void *data, const variant *arguments) {
    (void)data;
    return takes_input(self, "turn()")
               ? check_input(self, "turn()",
                             orb_component_turn(self->studio->world, self->component,
                                                number(&arguments[0]), number(&arguments[1])))
               : gd_nil();
}

static variant dolly(part *self, const void *data, const variant *arguments) {
    (void)data;
    return takes_input(self, "dolly()")
               ? check_input(self, "dolly()",
                             orb_component_dolly(self->studio->world, self->component,
                                                 number(&arguments[0])))
               : gd_nil();
}

static variant add_impulse(part *self, const void *data, const variant *arguments) {
    (void)data;
    orb_settings *impulse;
    orb_settings_create(orb_impulse_table(), &gd.allocator, &impulse);
    orb_status status = ORB_OK;
    const orb_field *field;
    for (size_t i = 0; status == ORB_OK && (field = orb_table_field_at(orb_impulse_table(), i));
         ++i) {
        double numbers[4];
        const size_t width = variant_to_numbers(&arguments[i], numbers);
        status = orb_settings_set_field(impulse, orb_field_name(field), numbers, width);
    }
    if (status != ORB_OK) {
        char subject[2 * name_size];
        snprintf(subject, sizeof subject, "add_impulse(): %s", orb_settings_fault(impulse).field);
        part_refuse(self, subject, orb_settings_fault(impulse).cause);
    } else if (takes_input(self, "add_impulse()")) {
        orb_component_add_impulse(self->studio->world, self->component, orb_settings_data(impulse));
    }
    orb_settings_destroy(impulse);
    return gd_nil();
}

// Its arguments are the fields of an impulse, in order, and all have defaults.
static void add_impulse_method(part_class *of) {
    variant defaults[max_arguments];
    method def = {"add_impulse",
                  "Adds [param trauma], which fades to nothing in [param duration] seconds, and "
                  "within [param reach] of [param position]. With a [param direction], the camera "
                  "swings along that line instead of at random.",
                  add_impulse, .defaults = defaults};
    part fresh = {.of = of};
    orb_settings_create(orb_impulse_table(), &gd.allocator, &fresh.settings);
    for (property row = {.holds = holds_value};
         (row.field = orb_table_field_at(orb_impulse_table(), def.default_count));) {
        snprintf(row.path, sizeof row.path, "%s", orb_field_name(row.field));
        const size_t index = def.default_count++;
        defaults[index] = property_get(&fresh, &row, NULL);
        def.arguments[index] =
            (value_info){orb_field_name(row.field), gd.variant_get_type(&defaults[index])};
    }
    orb_settings_destroy(fresh.settings);
    class_add_method(of, &def);
}

static void register_type(const orb_component_type *type) {
    part_class def = {.name = "Orbital",
                      .parent = "OrbitalComponent",
                      .native = "Node",
                      .icon = "component",
                      .brief = orb_type_help(type),
                      .help = "See [OrbitalComponent] for where it goes, and for its target.",
                      .role = role_component,
                      .table = orb_type_settings(type),
                      .type = type};
    append_spelt(def.name, orb_type_name(type), spelt_like_class);
    part_class *of = class_register(&def);
    properties_add(of, "", NULL);
    pixels_add_property(of);
    if (orb_type_describe(type, ORB_FACT_TAKES_TURN)) {
        class_add_method(
            of,
            &(method){"turn",
                      "Adds to [member yaw] and [member pitch], in radians, and stops at their "
                      "limits. Positive yaw turns the view to the left, and positive pitch down.",
                      turn, .arguments = {{"yaw", GD_TYPE(FLOAT)}, {"pitch", GD_TYPE(FLOAT)}}});
    }
    if (orb_type_describe(type, ORB_FACT_TAKES_DOLLY)) {
        class_add_method(of,
                         &(method){"dolly", "Adds to [member distance], and stops at its limits.",
                                   dolly, .arguments = {{"amount", GD_TYPE(FLOAT)}}});
    }
    if (orb_type_describe(type, ORB_FACT_TAKES_IMPULSE)) {
        add_impulse_method(of);
    }
}

void components_register(void) {
    part_class *base = class_register(&(part_class){
        .name = "OrbitalComponent",
        .native = "Node",
        .icon = "component",
        .brief = "Moves, aims or corrects the camera that is its parent.",
        .help = "Add components as children of an [OrbitalCamera3D] or an [OrbitalCamera2D], one "
                "of each class at most. Their order does not matter: a camera is placed, then "
                "aimed, then corrected, then shaken.\nOne that places or aims can also move any "
                "other [Node3D] or [Node2D]. One that corrects or shakes can also be the child of "
                "a director, and then works on whichever camera is live.",
        .role = role_component,
        .abstract = true});
    properties_add_enabled(base, "Whether it runs.");
    properties_add_node(base, "target", "Node3D,Node2D",
                        "The node to follow, face or frame. A component that needs one and lacks "
                        "it shows a warning; the others may leave it empty.");
    const orb_component_type *type;
    for (size_t i = 0; (type = orb_builtin_type_at(i)); ++i) {
        // These two are the cameras and the directors.
        if (strcmp(orb_type_name(type), "camera") != 0 &&
            strcmp(orb_type_name(type), "output") != 0) {
            register_type(type);
        }
    }
}
