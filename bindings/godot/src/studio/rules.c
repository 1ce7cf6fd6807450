// How the directors' rules become the world's.
#include "studio/studio.h"

orb_rule rule_of(const part *self) {
    orb_rule rule = *(const orb_rule *)orb_settings_data(self->settings);
    // An arc would leave the plane.
    if (self->studio->flat) {
        rule.shape = ORB_BLEND_LINEAR;
        rule.rotation = ORB_ROTATION_SLERP;
    }
    return rule;
}

static void set_rule(studio *self, orb_node from, orb_node to, const part *source) {
    const orb_rule rule = rule_of(source);
    orb_world_set_rule(self->world, from, to, &rule);
    self->rules =
        gd_resize(self->rules, self->rule_count, self->rule_count + 1, sizeof *self->rules);
    self->rules[self->rule_count][0] = from;
    self->rules[self->rule_count++][1] = to;
}

// False if it names something that is no camera here. With nothing named, `node` is null.
static bool find_camera(const part *rule, const char *path, orb_node *node) {
    const tie *named = part_find_tie(rule, path);
    const part *camera = part_of(part_get_tie(rule, path));
    const bool found = camera && camera->of->role == role_camera && camera->studio == rule->studio;
    *node = found ? camera->host : orb_node_null();
    return found || !named || named->id == 0;
}

// Null unless the part is a rule that is in force, and whose ends are as asked.
static const part *match_rule(const part *each, bool names_from, bool names_to, orb_node ends[2]) {
    return each->of->role == role_rule && find_camera(each, "from", &ends[0]) &&
                   find_camera(each, "to", &ends[1]) && (ends[0].generation != 0) == names_from &&
                   (ends[1].generation != 0) == names_to
               ? each
               : NULL;
}

static bool has_rule_to(const studio *self, orb_node camera) {
    orb_node ends[2];
    for (const part *each = self->parts; each; each = each->next) {
        if (match_rule(each, false, true, ends) && orb_node_equal(ends[1], camera)) {
            return true;
        }
    }
    return false;
}

// A world has one rule from any camera to any, which the first director takes. Another's is spelt
// out for each of its cameras, and so are the rules that it would then wrongly outrank.
static void spell_out_rules(studio *self, const part *camera, const part *owner) {
    if (has_rule_to(self, camera->host)) {
        return;
    }
    set_rule(self, orb_node_null(), camera->host, owner);
    orb_node ends[2];
    for (const part *each = self->parts; each; each = each->next) {
        if (match_rule(each, true, false, ends)) {
            set_rule(self, ends[0], camera->host, each);
        }
    }
}

void rules_apply(studio *self) {
    for (size_t i = 0; i < self->rule_count; ++i) {
        orb_world_remove_rule(self->world, self->rules[i][0], self->rules[i][1]);
    }
    self->rule_count = 0;
    if (!self->directors) {
        return;
    }
    set_rule(self, orb_node_null(), orb_node_null(), self->directors);
    for (const part *each = self->parts; each; each = each->next) {
        const part *owner =
            each->of->role == role_camera ? studio_director(self, part_channel(each)) : NULL;
        if (owner && owner != self->directors) {
            spell_out_rules(self, each, owner);
        }
    }
    orb_node ends[2];
    for (const part *each = self->parts; each; each = each->next) {
        if (match_rule(each, true, true, ends) || match_rule(each, true, false, ends) ||
            match_rule(each, false, true, ends)) {
            set_rule(self, ends[0], ends[1], each);
        }
    }
}
