// The classes that Godot sees. They build on the studio, that on parts, and those on the engine.
#ifndef ORBITAL_GODOT_NODES_H
#define ORBITAL_GODOT_NODES_H

#include "studio/studio.h"

// Registers a class whose instances are parts.
part_class *part_class_register(const part_class *def);
// Adds the method that the editor draws from.
void part_class_add_outline(part_class *of);

void cameras_register(void);
void components_register(void);
void directors_register(void);
void rules_register(void);

const orb_component_type *builtin_type(const char *name);
// The text of a component class's help page.
const char *component_help(const char *type);
void rule_prepare(part *self);
void director_notify(part *self, int32_t what);
void director_destroy(part *self);

#endif
