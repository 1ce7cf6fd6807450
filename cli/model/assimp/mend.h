// What Assimp gets wrong, and how each fault is avoided. Mostly Assimp is given a mended copy of
// the file. Each workaround names the versions that need it, of 5.2, 5.4 and 6.
#ifndef CLI_MODEL_ASSIMP_MEND_H
#define CLI_MODEL_ASSIMP_MEND_H

#include "../model.h"

// Free `bytes`. If they are null, Assimp can read the file as it is.
typedef struct mended_file {
    char *bytes;
    size_t size;
} mended_file;

// These say why a file cannot be read. `file` is open, and `size` is its length.
bool mend_gltf(model *loaded, FILE *file, size_t size, mended_file *copy);
bool mend_ply(const model *loaded, FILE *file, size_t size, mended_file *copy);
mended_file mend_fbx(model *loaded, FILE *file, size_t size);
mended_file mend_obj(FILE *file, size_t size, model_point *taken_off);

// Once the scene is read and its nodes are listed.
void mend_obj_nodes(model *loaded);
void mend_gltf_nodes(model *loaded);
bool mend_fbx_scene(const model *loaded);

// Assimp puts these above an FBX node, one for each of its pivots and offsets.
bool fbx_is_helper(const model_node *node);

// The step keys and the cubic keys that go with the file's animation of that index. Either may be
// null.
const struct aiAnimation *gltf_shaped_keys(const model *loaded, unsigned animation);
const struct aiAnimation *gltf_cubic_keys(const model *loaded, unsigned animation);

#endif
