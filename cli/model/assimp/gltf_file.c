// All versions, unless one is named:
//
// - It cannot find a buffer whose name has an escape such as %20 (5.2).
// - It reads packed numbers as floats, so those files are refused.
#include "gltf_file.h"

#include "../model.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// ---- Parsing ----

// Jansson refuses an integer of over 63 bits, such as an id in `extras`. So all numbers are read as
// reals, and this turns them back. Nothing reads `extras`.
static json_t *restore_integers(json_t *value) {
    json_object_del(value, "extras");
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        json_object_iter_set_new(value, at, restore_integers(json_object_iter_value(at)));
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_array_set_new(value, i, restore_integers(json_array_get(value, i)));
    }
    const double number = json_real_value(value);
    const bool is_whole = json_is_real(value) && fabs(number) < 1e15 && number == floor(number);
    return is_whole ? json_integer((json_int_t)number) : json_incref(value);
}

static size_t number_at(const unsigned char *bytes) {
    return bytes[0] | (size_t)bytes[1] << 8U | (size_t)bytes[2] << 16U | (size_t)bytes[3] << 24U;
}

// A GLB is a header and then its JSON and its buffer, each after a length and a type. Sets
// `binary_from` to where that buffer starts. Null after saying why.
static json_t *parse(const char *path, FILE *file, size_t size, size_t *binary_from) {
    enum { length_at = 12, json_at = 20, chunk_header = 8 };
    unsigned char head[json_at];
    const bool is_glb = fread(head, sizeof head, 1, file) == 1 && memcmp(head, "glTF", 4) == 0;
    if (is_glb && (number_at(head + 8) > size || number_at(head + length_at) > size)) {
        cli_say("%.4000s: it is damaged or cut short: it holds less than its header promises",
                path);
        return NULL;
    }
    size = is_glb ? number_at(head + length_at) : size;
    *binary_from = is_glb ? json_at + (size + 3) / 4 * 4 + chunk_header : 0;
    char *text = cli_allocate(size + 1, 1);
    if (fseek(file, is_glb ? json_at : 0, SEEK_SET) == 0) {
        text[fread(text, 1, size, file)] = '\0';
    }
    json_error_t error;
    json_t *root =
        json_loads(text + strcspn(text, "{"),
                   JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, &error);
    free(text);
    if (!root) {
        const bool lacks_memory = json_error_code(&error) == json_error_out_of_memory;
        cli_say("%.4000s: %s: line %d: %s", path,
                lacks_memory ? "there is too little memory to read it"
                             : "it is damaged or cut short",
                error.line, error.text);
        return NULL;
    }
    json_decref(restore_integers(root));
    return root;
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

// ---- What cannot be read ----

static bool lists(const json_t *root, const char *key, const char *extension) {
    const json_t *names = json_object_get(root, key);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (name && strcmp(name, extension) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_readable(const json_t *root, const char *path) {
    const char *version =
        json_string_value(json_object_get(json_object_get(root, "asset"), "version"));
    if ((version && *version == '1') || json_is_object(json_object_get(root, "nodes"))) {
        cli_say("%.4000s: it is glTF 1, which cannot be read; export it as glTF 2", path);
        return false;
    }
    static const char *const packings[] = {"EXT_meshopt_compression", "KHR_meshopt_compression",
                                           "KHR_mesh_quantization"};
    for (size_t i = 0; i < CLI_COUNT(packings); i++) {
        if (lists(root, "extensionsUsed", packings[i]) ||
            lists(root, "extensionsRequired", packings[i])) {
            cli_say("%.4000s: it is packed with \"%s\", which Assimp cannot read; use the model as "
                    "it was before packing",
                    path, packings[i]);
            return false;
        }
    }
    return true;
}

json_t *gltf_read_file(const char *path, FILE *file, size_t size) {
    size_t binary_from = 0;
    json_t *root = parse(path, file, size, &binary_from);
    if (!root || !is_readable(root, path)) {
        json_decref(root);
        return NULL;
    }
    locate_buffers(root, path, binary_from);
    return root;
}
