// Which of a model's animations play.
#include "assimp/mend.h"

#include <stdlib.h>
#include <string.h>

enum { most_hours = 10 };

cli_option model_animation_option(cli_texts *wanted) {
    return (cli_option){"--animation", cli_read_another, wanted, .repeats = true};
}

void model_refuse_name(const model *loaded, const char *what, const cli_names *known) {
    const char *list = known->list[0] ? known->list : "; it has none";
    if (known->nearest) {
        cli_say("--%s: %.4000s has no %s \"%.100s\" (did you mean \"%.100s\"?)%s", what,
                loaded->path, what, known->typed, known->nearest, list);
    } else {
        cli_say("--%s: %.4000s has no %s \"%.100s\"%s", what, loaded->path, what, known->typed,
                list);
    }
}

static const char *name_of(const model *loaded, unsigned index) {
    return loaded->scene->mAnimations[index]->mName.data;
}

// An FBX from Blender calls the action "Run" of the object "Hero" "Hero|Run".
static const char *action_of(const char *name) {
    const char *bar = strrchr(name, '|');
    return bar ? bar + 1 : name;
}

// By its whole name, or else as the only one with that action.
static bool find(const model *loaded, const char *name, unsigned *index) {
    cli_names known = {.typed = name};
    unsigned with_action = 0;
    for (unsigned i = 0; i < loaded->animation_count; i++) {
        if (strcmp(name_of(loaded, i), name) == 0) {
            *index = i;
            return true;
        }
        if (strcmp(action_of(name_of(loaded, i)), name) == 0) {
            *index = i;
            with_action++;
        }
        cli_names_add(&known, name_of(loaded, i));
    }
    if (with_action != 1) {
        model_refuse_name(loaded, "animation", &known);
    }
    return with_action == 1;
}

static model_node *node_of(const model *loaded, const struct aiAnimation *animation,
                           unsigned channel) {
    return model_find(loaded, animation->mChannels[channel]->mNodeName.data);
}

// A node that it has keys for and that an animation already moves, or null.
static const model_node *find_conflict(const model *loaded, unsigned index) {
    const struct aiAnimation *animation = loaded->scene->mAnimations[index];
    for (unsigned i = 0; i < animation->mNumChannels; i++) {
        const model_node *node = node_of(loaded, animation, i);
        if (node && node->channel) {
            return node;
        }
    }
    return NULL;
}

static void apply(model *loaded, unsigned index) {
    const struct aiAnimation *kinds[] = {loaded->scene->mAnimations[index],
                                         gltf_shaped_keys(loaded, index),
                                         gltf_cubic_keys(loaded, index)};
    const double usual_ticks = 25; // Assimp's, where a file gives none
    const double ticks = kinds[0]->mTicksPerSecond > 0 ? kinds[0]->mTicksPerSecond : usual_ticks;
    for (size_t kind = 0; kind < CLI_COUNT(kinds); kind++) {
        for (unsigned i = 0; kinds[kind] && i < kinds[kind]->mNumChannels; i++) {
            model_node *node = node_of(loaded, kinds[kind], i);
            if (node) {
                const struct aiNodeAnim **places[] = {&node->channel, &node->shaped, &node->cubic};
                *places[kind] = kinds[kind]->mChannels[i];
                node->ticks_a_second = ticks;
            }
        }
    }
    loaded->has_curves = loaded->has_curves || kinds[1];
    loaded->duration = fmax(loaded->duration, kinds[0]->mDuration / ticks);
}

// Blender's FBX has each action once for every object that it could move.
static bool repeats_action(const model *loaded, unsigned index, const bool *chosen) {
    const char *name = name_of(loaded, index);
    for (unsigned i = 0; i < index && action_of(name) != name; i++) {
        if (chosen[i] && strcmp(action_of(name_of(loaded, i)), action_of(name)) == 0) {
            return true;
        }
    }
    return false;
}

// Blender names an action after its object, as in "Ann|AnnAction". "Bob|AnnAction" is then not what
// the artist saw.
static bool is_on_its_own_object(const char *name) {
    const char *action = action_of(name);
    const size_t length = action == name ? 0 : (size_t)(action - name - 1);
    return length > 0 && strncmp(name, action, length) == 0 &&
           strncmp(action + length, "Action", strlen("Action")) == 0;
}

static bool is_borrowed(const model *loaded, unsigned index) {
    for (unsigned i = 0; i < loaded->animation_count; i++) {
        if (i != index && is_on_its_own_object(name_of(loaded, i)) &&
            strcmp(action_of(name_of(loaded, i)), action_of(name_of(loaded, index))) == 0) {
            return true;
        }
    }
    return false;
}

static void apply_all_that_fit(model *loaded, cli_names *left_out) {
    bool *chosen = cli_allocate(loaded->animation_count + 1, sizeof *chosen);
    for (unsigned i = 0; i < loaded->animation_count; i++) {
        if (is_borrowed(loaded, i)) {
            continue;
        }
        chosen[i] = !find_conflict(loaded, i) && !repeats_action(loaded, i, chosen);
        if (chosen[i]) {
            apply(loaded, i);
        } else {
            cli_names_add(left_out, name_of(loaded, i));
        }
    }
    free(chosen);
}

bool model_animate(model *loaded, const cli_texts *wanted, cli_names *left_out) {
    if (wanted->count == 0) {
        apply_all_that_fit(loaded, left_out);
    }
    for (size_t i = 0; i < wanted->count; i++) {
        unsigned index = 0;
        if (!find(loaded, wanted->names[i], &index)) {
            return false;
        }
        const model_node *shared = find_conflict(loaded, index);
        if (shared) {
            cli_say("--animation: \"%.100s\" has keys for \"%.100s\", and so has an earlier one",
                    wanted->names[i], shared->name);
            return false;
        }
        apply(loaded, index);
    }
    for (const model_node *node = loaded->nodes; node < loaded->nodes->end; node++) {
        if (node->zoom) {
            loaded->duration = fmax(loaded->duration, zoom_time(node, node->zoom->mNumKeys - 1));
        }
    }
    if (loaded->duration > most_hours * 3600) {
        cli_say("%.4000s: its animation is over %d hours long", loaded->path, most_hours);
        return false;
    }
    return true;
}
