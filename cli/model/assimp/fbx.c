#include "mend.h"

#include <assimp/cimport.h>
#include <assimp/version.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

// ---- All versions: bones and keys find their node by name, and two rigs often share names ----

// A binary file has each node's name as 'S', a length of 4 bytes, the name, and this.
static const char model_mark[] = "\0\1Model";
enum { mark_size = sizeof model_mark - 1, before_name = 5, longest_name = 240 };

// Where the name that ends at `end` starts, or null.
static char *name_ending_at(char *end, const char *file) {
    for (size_t length = 1; length <= longest_name && length + before_name <= (size_t)(end - file);
         length++) {
        const char head[before_name] = {'S', (char)(length + mark_size)};
        if (memcmp(end - length - before_name, head, before_name) == 0) {
            return end - length;
        }
    }
    return NULL;
}

// Changes the last two bytes of a name that is taken. `names` maps each name to what it was.
static bool make_unique(json_t *names, char *name, size_t length) {
    enum { codes = 30 }; // control characters, from 2 up
    json_t *original = json_string_nocheck(name);
    const bool is_taken = json_object_get(names, name) != NULL;
    for (int code = 0; code < codes * codes && json_object_get(names, name); code++) {
        name[length - 1] = (char)(2 + code % codes);
        name[length > 1 ? length - 2 : 0] = (char)(2 + (length > 1 ? code / codes : code % codes));
    }
    json_object_set_new_nocheck(names, name, original);
    return is_taken;
}

mended_file mend_fbx(model *loaded, FILE *file, size_t size) {
    mended_file copy = {cli_allocate(size + 1, 1)};
    copy.size = fread(copy.bytes, 1, size, file);
    loaded->names = json_object();
    bool has_changed = false;
    for (size_t at = 0; at + mark_size <= copy.size; at++) {
        char *end = copy.bytes + at;
        char *name = end[1] == 1 && memcmp(end, model_mark, mark_size) == 0
                         ? name_ending_at(end, copy.bytes)
                         : NULL;
        // Assimp ignores the curves of a lens.
        loaded->loses_lens_keys |= end[1] == '|' && (strncmp(end, "d|FocalLength", 13) == 0 ||
                                                     strncmp(end, "d|FieldOfView", 13) == 0);
        has_changed =
            (name && make_unique(loaded->names, name, (size_t)(end - name))) || has_changed;
    }
    if (!has_changed) {
        free(copy.bytes);
    }
    return has_changed ? copy : (mended_file){0};
}

// False after saying that a bone still has a namesake, as in a file of text.
static bool restore_names(const model *loaded) {
    for (model_node *node = loaded->nodes; node < loaded->nodes->end; node++) {
        const model_node *first = model_find(loaded, node->name);
        if (first != node && first->is_bone && node->source->mNumMeshes == 0) {
            cli_say("%.4000s: several bones are called \"%.100s\", which Assimp cannot tell apart; "
                    "export it as binary FBX or as glTF",
                    loaded->path, node->name);
            return false;
        }
        const char *original = json_string_value(json_object_get(loaded->names, node->name));
        node->name = original ? original : node->name;
    }
    return true;
}

// ---- The scene ----

bool fbx_is_helper(const model_node *node) { return strstr(node->name, "_$AssimpFbx$_") != NULL; }

// 5.4: a bone's offset is joined to the transform of the mesh's parent, relative to its own parent.
// It should be joined to the mesh's transform in the world.
static void mend_offsets(const model *loaded, const model_node *node) {
    const model_node *parent = node->parent;
    while (fbx_is_helper(parent)) {
        parent = parent->parent;
    }
    struct aiMatrix4x4 world = node->source->mTransformation;
    for (const model_node *above = node->parent; above; above = above->parent) {
        struct aiMatrix4x4 outer = above->source->mTransformation;
        aiMultiplyMatrix4(&outer, &world);
        world = outer;
    }
    struct aiMatrix4x4 change = parent->source->mTransformation;
    aiMatrix4Inverse(&change);
    aiMultiplyMatrix4(&change, &world);
    for (unsigned i = 0; i < node->source->mNumMeshes; i++) {
        const struct aiMesh *mesh = loaded->scene->mMeshes[node->source->mMeshes[i]];
        for (unsigned bone = 0; bone < mesh->mNumBones; bone++) {
            aiMultiplyMatrix4(&mesh->mBones[bone]->mOffsetMatrix, &change);
        }
    }
}

// A camera of FBX looks along +X. Its field of view is the whole horizontal angle in 5.2, and half
// of it in later versions.
static void read_cameras_and_lights(const model *loaded) {
    const struct aiScene *scene = loaded->scene;
    const double to_half = aiGetVersionMajor() == 5 && aiGetVersionMinor() <= 2 ? 0.5 : 1;
    for (unsigned i = 0; i < scene->mNumCameras; i++) {
        const struct aiCamera *camera = scene->mCameras[i];
        model_node *node = model_find(loaded, camera->mName.data);
        if (node && camera->mAspect > 0) {
            const double half =
                atan(tan((double)camera->mHorizontalFOV * to_half) / (double)camera->mAspect);
            node->lens =
                (model_lens){2 * half * (double)orb_degrees(1),
                             0,
                             (double)camera->mAspect,
                             (double)camera->mClipPlaneNear,
                             (double)camera->mClipPlaneFar,
                             orb_quat_from_axis_angle((orb_vec3){0, 1, 0}, orb_radians(-90))};
        }
    }
    for (unsigned i = 0; i < scene->mNumLights; i++) {
        model_node *node = model_find(loaded, scene->mLights[i]->mName.data);
        if (node) {
            node->is_light = true;
        }
    }
}

bool mend_fbx_scene(const model *loaded) {
    read_cameras_and_lights(loaded);
    // 5.4 and 6: the root is turned and scaled to other axes, though the file's own are reported.
    aiIdentityMatrix4(&loaded->scene->mRootNode->mTransformation);
    const bool has_wrong_offsets = aiGetVersionMajor() == 5 && aiGetVersionMinor() == 4;
    for (const model_node *node = loaded->nodes + 1; has_wrong_offsets && node < loaded->nodes->end;
         node++) {
        mend_offsets(loaded, node);
    }
    return restore_names(loaded);
}
