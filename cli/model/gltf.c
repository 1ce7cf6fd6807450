// Makes up for what Assimp gets wrong in glTF.
//
// It reads packed numbers as floats, so those files are refused. It cannot find a buffer whose name
// has an escape such as %20, so it is given the plain names. And it drops the shape of step and
// cubic keys. To get that back, it is given a second document, which has no meshes and calls the
// same keys linear. It then hands over a cubic key's slopes as if they were keys too.
#include "model.h"

#include "../os.h"

#include <assimp/cimport.h>
#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { gltf_float = 5126 }; // an accessor's componentType

typedef struct gltf_text {
    char *json;         // null if it cannot be read, which Assimp will explain
    size_t binary_from; // where a GLB's own buffer starts in the file; 0 for a .gltf
} gltf_text;

// A GLB is a header and then its JSON and its buffer, each after a length and a type.
static gltf_text read_text(const char *path) {
    enum { length_at = 12, json_at = 20, chunk_header = 8 };
    gltf_text text = {0};
    FILE *file = fopen(path, "rb");
    if (!file) {
        return text;
    }
    unsigned char head[json_at];
    const bool is_glb = fread(head, sizeof head, 1, file) == 1 && memcmp(head, "glTF", 4) == 0;
    const long file_size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    size_t size = is_glb ? 0 : (size_t)file_size;
    for (size_t i = 0; is_glb && i < 4; i++) {
        size |= (size_t)head[length_at + i] << (8 * i);
    }
    if (file_size > 0 && size <= (size_t)file_size &&
        fseek(file, is_glb ? json_at : 0, SEEK_SET) == 0) {
        text.json = cli_allocate(size + 1, 1);
        text.json[fread(text.json, 1, size, file)] = '\0';
        text.binary_from = is_glb ? json_at + (size + 3) / 4 * 4 + chunk_header : 0;
    }
    fclose(file);
    return text;
}

// Null after saying why.
static json_t *parse_text(const gltf_text *text, const char *path) {
    json_error_t error;
    json_t *root = json_loads(text->json ? text->json + strcspn(text->json, "{") : "",
                              JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &error);
    if (!root) {
        cli_say("%.4000s: it is damaged or cut short: line %d: %s", path, error.line, error.text);
    }
    return root;
}

// The item of one of the document's lists that `owner` gives the index of. Null if there is none.
static json_t *item_named_by(const json_t *owner, const char *key, const json_t *list) {
    const json_t *index = json_object_get(owner, key);
    return json_is_integer(index) ? json_array_get(list, (size_t)json_integer_value(index)) : NULL;
}

// ---- Buffers ----

// Appends `uri` to the text in `path`, with each escape turned into its byte.
static void append_unescaped(char *path, const char *uri) {
    for (char *end = path + strlen(path); *uri; end++) {
        const bool is_escape =
            uri[0] == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2]);
        *end = (char)(is_escape ? strtol((char[]){uri[1], uri[2], 0}, NULL, 16) : *uri);
        uri += is_escape ? 3 : 1;
    }
}

// Takes the bytes as they are, since a path need not be UTF-8.
static void set_path(json_t *buffer, const char *folder, size_t folder_length, const char *uri) {
    const size_t size = folder_length + strlen(uri) + 1;
    char *path = cli_allocate(size, 1);
    memcpy(path, folder, folder_length);
    append_unescaped(path, uri);
    json_object_set_new(buffer, "uri", json_string_nocheck(path));
    free(path);
}

static void add_to(json_t *object, const char *key, size_t amount) {
    const double sum = json_number_value(json_object_get(object, key)) + (double)amount;
    json_object_set_new(object, key, json_integer((json_int_t)sum));
}

// A document that is read from memory must name its buffers' files from the working folder.
// A GLB's own buffer becomes the whole of that file.
static void locate_buffers(const json_t *root, const char *path, size_t binary_from) {
    const char *slash = strrchr(path, '/');
    const json_t *buffers = json_object_get(root, "buffers");
    const json_t *views = json_object_get(root, "bufferViews");
    for (size_t i = 0; i < json_array_size(views); i++) {
        json_t *view = json_array_get(views, i);
        if (!json_object_get(item_named_by(view, "buffer", buffers), "uri")) {
            add_to(view, "byteOffset", binary_from);
        }
    }
    for (size_t i = 0; i < json_array_size(buffers); i++) {
        json_t *buffer = json_array_get(buffers, i);
        const char *uri = json_string_value(json_object_get(buffer, "uri"));
        if (!uri) {
            set_path(buffer, path, strlen(path), "");
            add_to(buffer, "byteLength", binary_from);
        } else if (strncmp(uri, "data:", strlen("data:")) != 0) {
            set_path(buffer, path, slash ? (size_t)(slash + 1 - path) : 0, uri);
        }
    }
}

// ---- The first document ----

static bool is_packed(const char *json, const char *path) {
    static const char *const packings[] = {
        "\"EXT_meshopt_compression\"", "\"KHR_meshopt_compression\"", "\"KHR_mesh_quantization\""};
    for (size_t i = 0; i < CLI_COUNT(packings); i++) {
        if (strstr(json, packings[i])) {
            cli_say(
                "%.4000s: it is packed with %s, which Assimp cannot read; use the model as it was "
                "before packing",
                path, packings[i]);
            return true;
        }
    }
    return false;
}

// The text is parsed only if it must be, since it may hold all of a large model's vertices.
bool model_gltf_prepare(const char *path, char **document) {
    const gltf_text text = read_text(path);
    bool good = !text.json || !is_packed(text.json, path);
    if (good && text.json && text.binary_from == 0 && strchr(text.json, '%')) {
        json_t *root = parse_text(&text, path);
        locate_buffers(root, path, 0);
        *document = json_dumps(root, JSON_COMPACT);
        good = root != NULL;
        json_decref(root);
    }
    free(text.json);
    return good;
}

// ---- The second document ----

static bool has_text(const json_t *object, const char *key, const char *text) {
    const char *found = json_string_value(json_object_get(object, key));
    return found && strcmp(found, text) == 0;
}

static json_int_t integer_in(const json_t *object, const char *key) {
    return (json_int_t)json_number_value(json_object_get(object, key));
}

static json_t *new_animation(void) { return json_pack("{s[]s[]}", "samplers", "channels"); }

static void add_linear_channel(json_t *animation, json_t *target, json_int_t input,
                               json_int_t output) {
    json_t *samplers = json_object_get(animation, "samplers");
    json_array_append_new(
        json_object_get(animation, "channels"),
        json_pack("{sIsO}", "sampler", (json_int_t)json_array_size(samplers), "target", target));
    json_array_append_new(samplers, json_pack("{sIsI}", "input", input, "output", output));
}

// `shaped` gets each step or cubic channel with its times. `cubic` gets the cubic ones again with
// all of their values, which also stand in for as many times. False if any keys are not floats.
static bool copy_channels(json_t *accessors, const json_t *animation, json_t *shaped,
                          json_t *cubic) {
    const json_t *channels = json_object_get(animation, "channels");
    for (size_t i = 0; i < json_array_size(channels); i++) {
        const json_t *channel = json_array_get(channels, i);
        json_t *target = json_object_get(channel, "target");
        const json_t *sampler =
            item_named_by(channel, "sampler", json_object_get(animation, "samplers"));
        json_t *values = item_named_by(sampler, "output", accessors);
        if (!values || !json_object_get(target, "node") || has_text(target, "path", "weights")) {
            continue;
        }
        if (integer_in(values, "componentType") != gltf_float) {
            return false;
        }
        const json_int_t output = integer_in(sampler, "output");
        const bool is_cubic = has_text(sampler, "interpolation", "CUBICSPLINE");
        if (is_cubic || has_text(sampler, "interpolation", "STEP")) {
            add_linear_channel(shaped, target, integer_in(sampler, "input"), output);
        }
        if (is_cubic) {
            json_t *times = json_copy(values);
            json_object_set_new(times, "type", json_string("SCALAR"));
            json_object_del(times, "sparse");
            add_linear_channel(cubic, target, (json_int_t)json_array_size(accessors), output);
            json_array_append_new(accessors, times);
        }
    }
    return true;
}

// In their places and with their names, so that Assimp names their channels as it did before.
static json_t *bare_nodes(const json_t *nodes) {
    json_t *bare = json_array();
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        json_t *name = json_object_get(json_array_get(nodes, i), "name");
        json_array_append_new(bare, name ? json_pack("{sO}", "name", name) : json_object());
    }
    return bare;
}

static bool read_curves(model *loaded, const json_t *root, json_t *animations) {
    json_t *document = json_pack("{s{ss}sOsOsOsosOsis[{s[i]}]}", "asset", "version", "2.0",
                                 "buffers", json_object_get(root, "buffers"), "bufferViews",
                                 json_object_get(root, "bufferViews"), "accessors",
                                 json_object_get(root, "accessors"), "nodes",
                                 bare_nodes(json_object_get(root, "nodes")), "animations",
                                 animations, "scene", 0, "scenes", "nodes", 0);
    char *text = json_dumps(document, JSON_COMPACT);
    os_excuse_crashes(MODEL_CRASH_MESSAGE);
    loaded->curves = text ? aiImportFileFromMemory(text, (unsigned)strlen(text), 0, "gltf") : NULL;
    os_excuse_crashes(NULL);
    if (!loaded->curves) {
        cli_say(
            "%.4000s: its step or cubic keys cannot be read; export a key on every frame. %.500s",
            loaded->path, aiGetErrorString());
    }
    free(text);
    json_decref(document);
    return loaded->curves != NULL;
}

static void attach_curves(const model *loaded) {
    for (unsigned i = 0; loaded->curves && i < loaded->curves->mNumAnimations; i++) {
        const struct aiAnimation *animation = loaded->curves->mAnimations[i];
        for (unsigned j = 0; j < animation->mNumChannels; j++) {
            model_node *node = model_find(loaded, animation->mChannels[j]->mNodeName.data);
            if (node) {
                *(i == 0 ? &node->shaped : &node->cubic) = animation->mChannels[j];
            }
        }
    }
}

static bool has_channels(const json_t *animation) {
    return json_array_size(json_object_get(animation, "channels")) > 0;
}

bool model_gltf_add_curves(model *loaded, size_t animation) {
    const gltf_text text = read_text(loaded->path);
    json_t *root = parse_text(&text, loaded->path);
    free(text.json);
    if (!root) {
        return false;
    }
    json_t *shaped = new_animation();
    json_t *cubic = new_animation();
    json_t *animations = json_pack("[oo]", shaped, cubic);
    bool good = copy_channels(json_object_get(root, "accessors"),
                              json_array_get(json_object_get(root, "animations"), animation),
                              shaped, cubic);
    if (!good) {
        cli_say("%.4000s: its keys are packed as integers, which Assimp cannot read; use the model "
                "as it was before packing",
                loaded->path);
    } else if (has_channels(shaped)) {
        if (!has_channels(cubic)) {
            json_array_remove(animations, 1);
        }
        locate_buffers(root, loaded->path, text.binary_from);
        good = read_curves(loaded, root, animations);
        attach_curves(loaded);
    }
    json_decref(animations);
    json_decref(root);
    return good;
}
