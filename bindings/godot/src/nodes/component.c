// One class for each of Orbital's component types, with the calls for the player's input.
#include "nodes/nodes.h"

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

static variant turn(void *instance, const void *data, const variant *arguments) {
    part *self = instance;
    (void)data;
    return takes_input(self, "turn()")
               ? check_input(self, "turn()",
                             orb_component_turn(self->studio->world, self->component,
                                                number(&arguments[0]), number(&arguments[1])))
               : gd_nil();
}

static variant dolly(void *instance, const void *data, const variant *arguments) {
    part *self = instance;
    (void)data;
    return takes_input(self, "dolly()")
               ? check_input(self, "dolly()",
                             orb_component_dolly(self->studio->world, self->component,
                                                 number(&arguments[0])))
               : gd_nil();
}

static variant add_impulse(void *instance, const void *data, const variant *arguments) {
    part *self = instance;
    (void)data;
    orb_settings *impulse;
    orb_settings_create(orb_impulse_table(), &gd.allocator, &impulse);
    orb_status status = ORB_OK;
    const orb_field *field;
    for (size_t i = 0; status == ORB_OK && (field = orb_table_field_at(orb_impulse_table(), i));
         ++i) {
        double numbers[4] = {0};
        const size_t width = variant_to_numbers(&arguments[i], numbers);
        status = orb_settings_set_field(impulse, orb_field_name(field), numbers,
                                        width == 2 && self->in_pixels ? 3 : width);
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
        const bool any = flat_drops_z(&row);
        def.arguments[index] =
            (value_info){orb_field_name(row.field),
                         any ? GD_TYPE(NIL) : gd.variant_get_type(&defaults[index]), .any = any};
    }
    orb_settings_destroy(fresh.settings);
    class_add_method(&of->base, &def);
}

static void prepare(part *self) {
    if (part_is(self, "shake")) {
        ((orb_shake_def *)orb_settings_data(self->settings))->trauma = 0; // still until an impulse
    }
    for (size_t i = 0; i < COUNT_OF(self->bounds) && part_is(self, "confiner"); ++i) {
        self->bounds[i] = i < 2 ? -no_limit : no_limit;
    }
}

static size_t bound_at(size_t index) { return offsetof(part, bounds) + index * sizeof(double); }

// What a type has in Godot beside its fields.
static void add_extras(part_class *of) {
    const char *type = orb_type_name(of->type);
    const char *const sides[] = {"limit_left", "limit_top", "limit_right", "limit_bottom"};
    for (size_t i = 0; i < COUNT_OF(sides) && strcmp(type, "confiner") == 0; ++i) {
        extras_add_number(
            of, (value_info){sides[i], GD_TYPE(INT), .hint_text = "suffix:px"}, bound_at(i),
            "In 2D, as in [Camera2D]. The limits cut the rooms, or are the room if there is none.");
    }
    const char *const zooms[] = {"min_zoom", "max_zoom"};
    for (size_t i = 0; i < COUNT_OF(zooms) && strcmp(type, "framing") == 0; ++i) {
        extras_add_number(
            of, (value_info){zooms[i], GD_TYPE(FLOAT), NULL, hint_range, "0,8,0.001,or_greater"},
            bound_at(i),
            i == 0 ? "In 2D, how far out it may zoom. At 0 there is no limit."
                   : "In 2D, how far in it may zoom. At 0 that is the camera's own zoom.");
    }
    if (strcmp(type, "track-rig") == 0) {
        extras_add_node(of, "path", "Path3D,Path2D", false,
                        "A curve to ride, in place of [member points].");
    } else if (strcmp(type, "shake") == 0) {
        extras_add_resource(of, "preset", "OrbitalShakePreset", offsetof(part, preset),
                            "Settings that are saved as a resource. They replace the node's own.");
    }
}

static void register_shake_presets(void) {
    part_class def = {{"OrbitalShakePreset", .native = "Resource", .icon = "shake",
                       .brief = "The settings of a shake, to save and to share.",
                       .help = "Give one to [member OrbitalShake.preset]. The 3D kind is in "
                               "metres, and the 2D kind in pixels.",
                       .abstract = true},
                      .role = role_preset,
                      .type = builtin_type("shake"),
                      .prepare = prepare};
    def.table = orb_type_settings(def.type);
    part_class_register(&def);
    def.base.parent = "OrbitalShakePreset";
    def.base.abstract = false;
    for (int flat = 0; flat < 2; ++flat) {
        def.flat = flat;
        snprintf(def.base.name, name_size, "OrbitalShakePreset%s", flat ? "2D" : "3D");
        part_class *of = part_class_register(&def);
        properties_add(of, "", NULL);
        flat_add_property(of);
    }
}

static void register_type(const orb_component_type *type) {
    part_class def = {{"Orbital", "OrbitalComponent", "Node", orb_type_name(type),
                       orb_type_help(type), component_help(orb_type_name(type))},
                      .role = role_component,
                      .table = orb_type_settings(type),
                      .type = type,
                      .prepare = prepare};
    append_spelt(def.base.name, orb_type_name(type), spelt_like_class);
    part_class *of = part_class_register(&def);
    add_extras(of);
    properties_add(of, "", NULL);
    flat_add_property(of);
    if (orb_type_describe(type, ORB_FACT_TAKES_TURN)) {
        class_add_method(
            &of->base,
            &(method){"turn",
                      "Adds to [member yaw] and [member pitch], in radians, and stops at their "
                      "limits. Positive yaw turns the view to the left, and positive pitch down.",
                      turn, .arguments = {{"yaw", GD_TYPE(FLOAT)}, {"pitch", GD_TYPE(FLOAT)}}});
    }
    if (orb_type_describe(type, ORB_FACT_TAKES_DOLLY)) {
        class_add_method(&of->base,
                         &(method){"dolly", "Adds to [member distance], and stops at its limits.",
                                   dolly, .arguments = {{"amount", GD_TYPE(FLOAT)}}});
    }
    if (orb_type_describe(type, ORB_FACT_TAKES_IMPULSE)) {
        add_impulse_method(of);
    }
}

void components_register(void) {
    part_class *base = part_class_register(&(part_class){
        {.name = "OrbitalComponent",
         .native = "Node",
         .icon = "component",
         .brief = "Moves, aims or corrects the camera that is its parent.",
         .help = "Add components as children of an [OrbitalCamera3D] or an [OrbitalCamera2D], one "
                 "of each class at most. Their order does not matter: a camera is placed, then "
                 "aimed, then corrected, then shaken.\nOne that places or aims can also move any "
                 "other [Node3D] or [Node2D]. One that corrects or shakes can also be the child of "
                 "a director, and then works on whichever camera is live.",
         .abstract = true},
        .role = role_component});
    migrate_add_property(base);
    part_class_add_outline(base);
    extras_add_enabled(base, "Whether it runs.");
    extras_add_node(base, "target", "Node3D,Node2D", true,
                    "The node to follow, face or frame. Leave it empty to use the camera's.");
    register_shake_presets();
    const orb_component_type *type;
    for (size_t i = 0; (type = orb_builtin_type_at(i)); ++i) {
        // These two are the cameras and the directors.
        if (strcmp(orb_type_name(type), "camera") != 0 &&
            strcmp(orb_type_name(type), "output") != 0) {
            register_type(type);
        }
    }
}
