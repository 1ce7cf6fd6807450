// All versions, unless one is named. Assimp is given a document of its own:
//
// - It ties keys and bones to nodes by name, so each node is named by its index.
// - It drops the shape of step and cubic keys (5.2). So these come again in extra animations, which
//   call them linear. It then hands over a cubic key's slopes as if they were keys too.
// - It ignores a mesh's instances. Their transforms come as the keys of one more animation.
// - It ignores a node's own morph weights, so such a node gets its own copy of the mesh.
// - It takes a channel with no node, such as a material's, for a move of the first node.
// - Its field of view differs from version to version, so lenses are read here.
// - It ignores a lens's keys. Those of its field of view come as the morph weights of its node.
// - It rounds a node's position to floats, so what that loses is found here.
// - It reads packed numbers as floats, so files with packed keys are refused.
#include "gltf_file.h"
#include "mend.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { gltf_float = 5126 }; // an accessor's componentType

// ---- Keys ----

static bool has_text(const json_t *object, const char *key, const char *text) {
    const char *found = json_string_value(json_object_get(object, key));
    return found && strcmp(found, text) == 0;
}

static json_int_t integer_in(const json_t *object, const char *key) {
    return (json_int_t)json_number_value(json_object_get(object, key));
}

static json_t *new_animation(const char *name) {
    return json_pack("{sss[]s[]}", "name", name, "samplers", "channels");
}

static void add_channel(json_t *animation, json_t *target, json_int_t input, json_int_t output) {
    json_t *samplers = json_object_get(animation, "samplers");
    json_array_append_new(
        json_object_get(animation, "channels"),
        json_pack("{sIsO}", "sampler", (json_int_t)json_array_size(samplers), "target", target));
    json_array_append_new(samplers, json_pack("{sIsI}", "input", input, "output", output));
}

// A key for each of an accessor's values, which also stand in for as many times.
static void add_values(json_t *animation, json_t *target, json_t *accessors, json_int_t values) {
    json_t *times = json_copy(json_array_get(accessors, (size_t)values));
    json_object_set_new(times, "type", json_string("SCALAR"));
    json_object_del(times, "sparse");
    add_channel(animation, target, (json_int_t)json_array_size(accessors), values);
    json_array_append_new(accessors, times);
}

static bool has_channels(const json_t *animation) {
    return json_array_size(json_object_get(animation, "channels")) > 0;
}

static void keep_if_used(json_t *animations, json_t *animation) {
    if (has_channels(animation)) {
        json_array_append(animations, animation);
    }
    json_decref(animation);
}

typedef struct extra_name {
    char text[32];
} extra_name;

static extra_name name_extra(const char *kind, size_t index) {
    extra_name name;
    snprintf(name.text, sizeof name.text, "%s %lu", kind, (unsigned long)index);
    return name;
}

// Adds its moves to `own`, and its step and cubic ones to `extra`. False if any are not floats.
static bool copy_animation(json_t *accessors, const json_t *animation, json_t *own, json_t *extra) {
    const char *name = json_string_value(json_object_get(animation, "name"));
    json_t *moves = new_animation(name ? name : "");
    json_t *shaped = new_animation(name_extra("shaped", json_array_size(own)).text);
    json_t *cubic = new_animation(name_extra("cubic", json_array_size(own)).text);
    const json_t *channels = json_object_get(animation, "channels");
    bool has_floats = true;
    for (size_t i = 0; i < json_array_size(channels); i++) {
        const json_t *channel = json_array_get(channels, i);
        json_t *target = json_object_get(channel, "target");
        const json_t *sampler =
            item_named_by(channel, "sampler", json_object_get(animation, "samplers"));
        const json_t *values = item_named_by(sampler, "output", accessors);
        if (!values || !json_object_get(target, "node") || has_text(target, "path", "weights")) {
            continue;
        }
        has_floats = has_floats && integer_in(values, "componentType") == gltf_float;
        const json_int_t input = integer_in(sampler, "input");
        const json_int_t output = integer_in(sampler, "output");
        const bool is_cubic = has_text(sampler, "interpolation", "CUBICSPLINE");
        add_channel(moves, target, input, output);
        if (is_cubic || has_text(sampler, "interpolation", "STEP")) {
            add_channel(shaped, target, input, output);
        }
        if (is_cubic) {
            add_values(cubic, target, accessors, output);
        }
    }
    keep_if_used(own, moves);
    keep_if_used(extra, shaped);
    keep_if_used(extra, cubic);
    return has_floats;
}

// Gives the keys to each node that has the camera which `pointer` leads to. False if none takes
// them.
static bool add_zoom(json_t *zooms, const json_t *root, const char *pointer,
                     const json_t *sampler) {
    const json_t *nodes = json_object_get(root, "nodes");
    const json_t *values = item_named_by(sampler, "output", json_object_get(root, "accessors"));
    const bool is_plain = integer_in(values, "componentType") == gltf_float &&
                          !has_text(sampler, "interpolation", "STEP") &&
                          !has_text(sampler, "interpolation", "CUBICSPLINE");
    bool is_taken = false;
    for (size_t i = 0; is_plain && i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i);
        char own[64];
        snprintf(own, sizeof own, "/cameras/%lu/perspective/yfov",
                 (unsigned long)integer_in(node, "camera"));
        if (json_object_get(node, "camera") && strcmp(pointer, own) == 0) {
            json_t *target = json_pack("{sIss}", "node", (json_int_t)i, "path", "weights");
            add_channel(zooms, target, integer_in(sampler, "input"), integer_in(sampler, "output"));
            json_decref(target);
            is_taken = true;
        }
    }
    return is_taken;
}

static json_t *copy_zooms(model *loaded, const json_t *root) {
    json_t *zooms = new_animation(name_extra("zooms", 0).text);
    const json_t *animations = json_object_get(root, "animations");
    for (size_t i = 0; i < json_array_size(animations); i++) {
        const json_t *channels = json_object_get(json_array_get(animations, i), "channels");
        const json_t *samplers = json_object_get(json_array_get(animations, i), "samplers");
        for (size_t j = 0; j < json_array_size(channels); j++) {
            json_t *channel = json_array_get(channels, j);
            const char *pointer = "";
            json_unpack(channel, "{s{s{s{ss}}}}", "target", "extensions", "KHR_animation_pointer",
                        "pointer", &pointer);
            loaded->loses_lens_keys |=
                strstr(pointer, "/cameras/") == pointer &&
                !add_zoom(zooms, root, pointer, item_named_by(channel, "sampler", samplers));
        }
    }
    return zooms;
}

// ---- Nodes ----

static bool copy_instances(json_t *accessors, const json_t *node, size_t index, json_t *instances) {
    static const char *const kinds[][2] = {
        {"TRANSLATION", "translation"}, {"ROTATION", "rotation"}, {"SCALE", "scale"}};
    const json_t *given = json_object_get(
        json_object_get(json_object_get(node, "extensions"), "EXT_mesh_gpu_instancing"),
        "attributes");
    for (size_t i = 0; i < CLI_COUNT(kinds); i++) {
        const json_t *values = item_named_by(given, kinds[i][0], accessors);
        if (values && integer_in(values, "componentType") != gltf_float) {
            return false;
        }
        if (values) {
            json_t *target = json_pack("{sIss}", "node", (json_int_t)index, "path", kinds[i][1]);
            add_values(instances, target, accessors, integer_in(given, kinds[i][0]));
            json_decref(target);
        }
    }
    return true;
}

static void give_own_weights(json_t *meshes, json_t *node) {
    json_t *mesh =
        json_object_get(node, "weights") ? json_copy(item_named_by(node, "mesh", meshes)) : NULL;
    if (mesh) {
        json_object_set(mesh, "weights", json_object_get(node, "weights"));
        json_object_set_new(node, "mesh", json_integer((json_int_t)json_array_size(meshes)));
        json_array_append_new(meshes, mesh);
    }
}

// Assimp fills a kind of key that a channel lacks from the node's own transform. So the instances'
// keys are on a bare node outside the scene, which has the same name and a plus.
static bool mend_nodes(model *loaded, json_t *root, json_t *instances) {
    json_t *nodes = json_object_get(root, "nodes");
    bool has_floats = true;
    loaded->names = json_array();
    loaded->lenses = json_array();
    loaded->places = json_array();
    for (size_t i = 0, count = json_array_size(nodes); i < count; i++) {
        json_t *node = json_array_get(nodes, i);
        json_t *name = json_object_get(node, "name");
        json_array_append_new(loaded->names, json_string_length(name)
                                                 ? json_incref(name)
                                                 : json_sprintf("nodes[%lu]", (unsigned long)i));
        json_object_set_new(node, "name", json_sprintf("%lu", (unsigned long)i));
        give_own_weights(json_object_get(root, "meshes"), node);
        const size_t before = json_array_size(json_object_get(instances, "channels"));
        has_floats = copy_instances(json_object_get(root, "accessors"), node,
                                    json_array_size(nodes), instances) &&
                     has_floats;
        if (json_array_size(json_object_get(instances, "channels")) > before) {
            json_array_append_new(
                nodes, json_pack("{so}", "name", json_sprintf("%lu+", (unsigned long)i)));
        }
        json_t *lens = item_named_by(node, "camera", json_object_get(root, "cameras"));
        const bool is_light =
            json_object_get(json_object_get(node, "extensions"), "KHR_lights_punctual");
        json_array_append(loaded->lenses, lens ? lens : json_boolean(is_light));
        json_t *place =
            json_object_get(node, json_object_get(node, "matrix") ? "matrix" : "translation");
        json_array_append(loaded->places, place ? place : json_null());
        json_object_del(node, "extensions");
        json_object_del(node, "camera");
    }
    return has_floats;
}

// They take time and memory, and a missing texture is no fault here.
static void drop_materials(json_t *root) {
    static const char *const keys[] = {"materials", "textures", "images",
                                       "samplers",  "cameras",  "extensions"};
    for (size_t i = 0; i < CLI_COUNT(keys); i++) {
        json_object_del(root, keys[i]);
    }
    const json_t *meshes = json_object_get(root, "meshes");
    for (size_t i = 0; i < json_array_size(meshes); i++) {
        const json_t *primitives = json_object_get(json_array_get(meshes, i), "primitives");
        for (size_t j = 0; j < json_array_size(primitives); j++) {
            json_object_del(json_array_get(primitives, j), "material");
        }
    }
}

static bool mend_document(model *loaded, json_t *root) {
    json_t *own = json_array();
    json_t *extra = json_array();
    json_t *instances = new_animation(name_extra("instances", 0).text);
    keep_if_used(extra, copy_zooms(loaded, root));
    bool has_floats = mend_nodes(loaded, root, instances);
    keep_if_used(extra, instances);
    const json_t *animations = json_object_get(root, "animations");
    for (size_t i = 0; i < json_array_size(animations); i++) {
        has_floats = copy_animation(json_object_get(root, "accessors"),
                                    json_array_get(animations, i), own, extra) &&
                     has_floats;
    }
    loaded->animation_count = (unsigned)json_array_size(own);
    json_array_extend(own, extra);
    json_decref(extra);
    json_object_set_new(root, "animations", own);
    drop_materials(root);
    if (!has_floats) {
        cli_say("%.4000s: its keys are packed as integers, which Assimp cannot read; use the model "
                "as it was before packing",
                loaded->path);
    }
    return has_floats;
}

bool mend_gltf(model *loaded, FILE *file, size_t size, mended_file *copy) {
    json_t *root = gltf_read_file(loaded->path, file, size);
    const bool good = root && mend_document(loaded, root);
    if (good) {
        copy->size = json_dumpb(root, NULL, 0, JSON_COMPACT);
        copy->bytes = cli_allocate(copy->size + 1, 1);
        json_dumpb(root, copy->bytes, copy->size, JSON_COMPACT);
    }
    json_decref(root);
    return good;
}

// ---- What comes back ----

static const struct aiAnimation *find_extra(const model *loaded, const char *kind, size_t index) {
    for (unsigned i = loaded->animation_count; i < loaded->scene->mNumAnimations; i++) {
        if (strcmp(loaded->scene->mAnimations[i]->mName.data, name_extra(kind, index).text) == 0) {
            return loaded->scene->mAnimations[i];
        }
    }
    return NULL;
}

const struct aiAnimation *gltf_shaped_keys(const model *loaded, unsigned animation) {
    return find_extra(loaded, "shaped", animation);
}

const struct aiAnimation *gltf_cubic_keys(const model *loaded, unsigned animation) {
    return find_extra(loaded, "cubic", animation);
}

static double number_in(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static model_lens lens_of(const json_t *camera) {
    const json_t *perspective = json_object_get(camera, "perspective");
    const json_t *given = perspective ? perspective : json_object_get(camera, "orthographic");
    const double half = number_in(given, "ymag");
    return (model_lens){number_in(given, "yfov") * (double)orb_degrees(1),
                        2 * half,
                        half > 0 ? number_in(given, "xmag") / half
                                 : number_in(given, "aspectRatio"),
                        number_in(given, "znear"),
                        number_in(given, "zfar"),
                        orb_quat_identity()};
}

// `place` is a translation, or a matrix that has one before its last number.
static model_point lost_of(const json_t *place) {
    const size_t first = json_array_size(place) == 16 ? 12 : 0;
    const model_point exact = {json_number_value(json_array_get(place, first)),
                               json_number_value(json_array_get(place, first + 1)),
                               json_number_value(json_array_get(place, first + 2))};
    return point_is_usable(exact) ? point_sub(exact, point_from(point_as_floats(exact)))
                                  : (model_point){0};
}

void mend_gltf_nodes(model *loaded) {
    for (model_node *node = loaded->nodes; node < loaded->nodes->end; node++) {
        if (isdigit((unsigned char)*node->name)) {
            const size_t index = strtoul(node->name, NULL, 10);
            const json_t *camera = json_array_get(loaded->lenses, index);
            node->lost = lost_of(json_array_get(loaded->places, index));
            node->lens = lens_of(camera);
            node->is_light = json_is_true(camera);
            node->name = json_string_value(json_array_get(loaded->names, index));
        }
    }
    const struct aiAnimation *zooms = find_extra(loaded, "zooms", 0);
    for (unsigned i = 0; zooms && i < zooms->mNumMorphMeshChannels; i++) {
        const struct aiMeshMorphAnim *zoom = zooms->mMorphMeshChannels[i];
        model_node *node = model_find(loaded, zoom->mName.data);
        if (node && node->lens.fov > 0 && zoom->mNumKeys > 0 &&
            zoom->mKeys->mNumValuesAndWeights > 0) {
            node->zoom = zoom;
        }
    }
    const struct aiAnimation *instances = find_extra(loaded, "instances", 0);
    for (unsigned i = 0; instances && i < instances->mNumChannels; i++) {
        char name[32];
        snprintf(name, sizeof name, "%lu",
                 strtoul(instances->mChannels[i]->mNodeName.data, NULL, 10));
        model_node *node = model_find(loaded, name);
        if (node) {
            node->instances = instances->mChannels[i];
        }
    }
}
