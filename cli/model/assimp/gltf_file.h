// Opens a glTF or GLB file as a document that Assimp can read from memory.
#ifndef CLI_MODEL_ASSIMP_GLTF_FILE_H
#define CLI_MODEL_ASSIMP_GLTF_FILE_H

#include <jansson.h>
#include <stdio.h>

// `file` is open, and `size` is its length. Null after saying why it cannot be read.
json_t *gltf_read_file(const char *path, FILE *file, size_t size);

// The item of one of the document's lists that `owner` gives the index of. Null if there is none.
static inline json_t *item_named_by(const json_t *owner, const char *key, const json_t *list) {
    const json_t *index = json_object_get(owner, key);
    return json_is_integer(index) ? json_array_get(list, (size_t)json_integer_value(index)) : NULL;
}

#endif
