// OrbitalBlendRule and OrbitalBlendPreset.
#include "nodes/nodes.h"

void rule_prepare(part *self) {
    orb_rule *rule = orb_settings_data(self->settings);
    rule->pivot = ORB_PIVOT_GLIDE;
    rule->quick_return = true;
}

void rules_register(void) {
    part_class *of = part_class_register(
        &(part_class){{"OrbitalBlendPreset", .native = "Resource", .icon = "rule",
                       .brief = "The settings of a blend, to save and to share.",
                       .help = "Give one to [member OrbitalBlendRule.preset], or to a director's "
                               "[code]blend_preset[/code]."},
                      .role = role_preset,
                      .table = orb_rule_table(),
                      .prepare = rule_prepare});
    properties_add(of, "", NULL);

    of = part_class_register(&(part_class){
        {"OrbitalBlendRule", .native = "Node", .icon = "rule",
         .brief = "How its director gets from one camera to another.",
         .help = "Add it as a child of a director. The first of these that exists applies: a rule "
                 "that names both cameras, one with only [member to], one with only [member from], "
                 "and the director's own. In 2D every blend is straight."},
        .role = role_rule,
        .table = orb_rule_table(),
        .prepare = rule_prepare});
    const char *cameras = "OrbitalCamera3D,OrbitalCamera2D";
    extras_add_node(of, "from", cameras, false, "The camera that is left. Empty means any.");
    extras_add_node(of, "to", cameras, false, "The camera that goes live. Empty means any.");
    extras_add_resource(of, "preset", "OrbitalBlendPreset", offsetof(part, preset),
                        "Settings that are saved as a resource. They replace the node's own.");
    properties_add(of, "", NULL);
    flat_add_property(of);
}
