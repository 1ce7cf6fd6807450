// Loading a model, and what its format says of axes and units.
#include "model.h"

#include "assimp/mend.h"

#include "../os.h"

#include <assimp/cimport.h>
#include <errno.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum model_format {
    model_gltf,
    model_fbx,
    model_obj,
    model_stl,
    model_ply,
    model_bvh
} model_format;

// Choices ignore hyphens, which would turn "-z" into "z".
static bool read_up(const cli_option *option, const char *text) {
    if (strchr(text, '-')) {
        cli_say("--up: \"%.100s\" is not y or z; turn a model that is upside down before export",
                text);
        return false;
    }
    return cli_read_choice(option, text);
}

cli_option model_up_option(model_up *up) {
    static const orb_enum_item items[] = {{model_up_y, "y", "Y"}, {model_up_z, "z", "Z"}};
    static const orb_enum choices = {"up", items, CLI_COUNT(items)};
    return (cli_option){"--up", read_up, up, &choices};
}

cli_status model_parse(const char *command, char **words, cli_option *options, size_t count) {
    const cli_status status = cli_parse(command, words, options, count, 1);
    if (status == cli_ok && !words[0]) {
        cli_say("name a model. See \"orbital %s --help\"", command);
        return cli_bad_usage;
    }
    return status;
}

static bool find_format(const char *path, int32_t *format) {
    static const orb_enum_item items[] = {
        {model_gltf, "gltf"}, {model_gltf, "glb"}, {model_fbx, "fbx"}, {model_obj, "obj"},
        {model_stl, "stl"},   {model_ply, "ply"},  {model_bvh, "bvh"}};
    static const orb_enum endings = {"ending", items, CLI_COUNT(items)};
    const char *dot = strrchr(path, '.');
    if (dot && cli_same_name("json", dot + 1)) {
        cli_say("%.4000s: it is not a model; if it is a shot, give it to \"orbital bake\"", path);
        return false;
    }
    if (!dot || orb_enum_parse(&endings, dot + 1, format) != ORB_OK) {
        cli_say("%.4000s: not a kind of model that can be read; export it as %s", path,
                cli_list_choices(&endings, "."));
        return false;
    }
    return true;
}

static bool mend(model *loaded, int32_t format, FILE *file, size_t size, mended_file *copy) {
    if (format == model_obj) {
        *copy = mend_obj(file, size, &loaded->taken_off);
    } else if (format == model_fbx) {
        *copy = mend_fbx(loaded, file, size);
    }
    return format == model_gltf ? mend_gltf(loaded, file, size, copy)
                                : format != model_ply || mend_ply(loaded, file, size, copy);
}

static bool open_file(model *loaded, int32_t format, mended_file *copy) {
    const long most_bytes = 0x7FFFFFFF;
    FILE *file = os_open_to_read(loaded->path);
    const bool is_empty = file && fgetc(file) == EOF;
    bool good = false;
    if (!file || ferror(file)) {
        cli_say("%.4000s: cannot be read: %s", loaded->path, strerror(errno));
    } else if (is_empty) {
        cli_say("%.4000s: the file is empty", loaded->path);
    } else if (fseek(file, most_bytes, SEEK_SET) == 0 && fgetc(file) != EOF) {
        cli_say("%.4000s: it is over 2 GiB; export a lighter copy", loaded->path);
    } else {
        const long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
        good = fseek(file, 0, SEEK_SET) == 0 && mend(loaded, format, file, (size_t)size, copy);
    }
    if (file) {
        fclose(file);
    }
    return good;
}

// ---- Assimp ----

// Some readers only log that a file ends too soon, and return the part before.
static void note_early_end(const char *message, char *complaint) {
    if (strstr(message, "unexpected EOF") || strstr(message, "Unexpected EOF")) {
        *complaint = 1;
    }
}

static const char *cause_of(const char *complaint) {
    static const char *const causes[][2] = {
        {"could not open referenced file", "a file that belongs beside it is missing"},
        {"bad_alloc", "there is too little memory to read it"},
        {"Draco mesh compression not supported",
         "this build of Assimp has no Draco; export it without compression"},
        {"old format version", "it is an FBX from before 2011; export it again"}};
    for (size_t i = 0; i < CLI_COUNT(causes); i++) {
        if (strstr(complaint, causes[i][0])) {
            return causes[i][1];
        }
    }
    return "it is damaged or cut short";
}

static bool import_scene(model *loaded, int32_t format) {
    mended_file copy = {0};
    if (!open_file(loaded, format, &copy)) {
        return false;
    }
    const char *ending = (const char *[]){"gltf", "fbx", "obj", "stl", "ply", "bvh"}[format];
    char ends_early = 0;
    const struct aiLogStream log = {note_early_end, &ends_early};
    aiAttachLogStream(&log);
    os_excuse_crashes(MODEL_CRASH_MESSAGE);
    loaded->scene = copy.bytes ? aiImportFileFromMemory(copy.bytes, (unsigned)copy.size, 0, ending)
                               : aiImportFile(loaded->path, 0);
    os_excuse_crashes(NULL);
    free(copy.bytes);
    aiDetachAllLogStreams();
    if (!loaded->scene || !loaded->scene->mRootNode || ends_early) {
        const char *cause = loaded->scene ? "it ends too soon" : aiGetErrorString();
        cli_say("%.4000s: %s: %.500s", loaded->path, cause_of(cause), cause);
        return false;
    }
    return true;
}

static size_t count_nodes(const struct aiNode *node) {
    size_t count = 1;
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        count += count_nodes(node->mChildren[i]);
    }
    return count;
}

static model_node *list_nodes(model_node *node, const struct aiNode *source, model_node *parent) {
    *node = (model_node){
        .source = source, .name = source->mName.data, .parent = parent, .end = node + 1};
    for (unsigned i = 0; i < source->mNumChildren; i++) {
        node->end = list_nodes(node->end, source->mChildren[i], node);
    }
    return node->end;
}

static int compare_names(const void *left, const void *right) {
    const model_node *a = *(model_node *const *)left;
    const model_node *b = *(model_node *const *)right;
    const int order = strcmp(a->source->mName.data, b->source->mName.data);
    const int meshes = (a->source->mNumMeshes > 0) - (b->source->mNumMeshes > 0);
    return order != 0 ? order : meshes != 0 ? meshes : (a > b) - (a < b);
}

model_node *model_find(const model *loaded, const char *name) {
    size_t low = 0;
    for (size_t high = loaded->node_count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (strcmp(loaded->by_name[middle]->source->mName.data, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    model_node *found = low < loaded->node_count ? loaded->by_name[low] : NULL;
    return found && strcmp(found->source->mName.data, name) == 0 ? found : NULL;
}

static void index_nodes(model *loaded) {
    const struct aiScene *scene = loaded->scene;
    loaded->node_count = count_nodes(scene->mRootNode);
    loaded->nodes = cli_allocate(loaded->node_count, sizeof *loaded->nodes);
    loaded->by_name = (model_node **)cli_allocate(loaded->node_count, sizeof(model_node *));
    list_nodes(loaded->nodes, scene->mRootNode, NULL);
    for (size_t i = 0; i < loaded->node_count; i++) {
        loaded->by_name[i] = &loaded->nodes[i];
    }
    qsort((void *)loaded->by_name, loaded->node_count, sizeof(model_node *), compare_names);
    for (unsigned mesh = 0; mesh < scene->mNumMeshes; mesh++) {
        for (unsigned i = 0; i < scene->mMeshes[mesh]->mNumBones; i++) {
            model_node *bone = model_find(loaded, scene->mMeshes[mesh]->mBones[i]->mName.data);
            if (bone) {
                bone->is_bone = true;
            }
        }
    }
}

// ---- FBX's own axes and unit ----

static double fbx_setting(const struct aiScene *scene, const char *key, double otherwise) {
    const struct aiMetadata *data = scene->mMetaData;
    for (unsigned i = 0; data && i < data->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &data->mValues[i];
        if (strcmp(data->mKeys[i].data, key) == 0) {
            return entry->mType == AI_INT32    ? *(const int32_t *)entry->mData
                   : entry->mType == AI_FLOAT  ? (double)*(const float *)entry->mData
                   : entry->mType == AI_DOUBLE ? *(const double *)entry->mData
                                               : otherwise;
        }
    }
    return otherwise;
}

static orb_vec3 fbx_axis(const struct aiScene *scene, const char *name, const char *sign_name) {
    const double axis = fbx_setting(scene, name, -1);
    const float sign = fbx_setting(scene, sign_name, 1) < 0 ? -1.0F : 1.0F;
    return (orb_vec3){axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
}

static bool read_fbx_settings(model *loaded) {
    const struct aiScene *scene = loaded->scene;
    const double centimetres = fbx_setting(scene, "UnitScaleFactor", 1);
    orb_axes *axes = &loaded->axes;
    axes->up = fbx_axis(scene, "UpAxis", "UpAxisSign");
    axes->forward = orb_vec3_sub((orb_vec3){0}, fbx_axis(scene, "FrontAxis", "FrontAxisSign"));
    axes->right = orb_vec3_add(orb_vec3_cross(axes->forward, axes->up), (orb_vec3){0});
    loaded->metres_per_unit = centimetres / 100;
    if (orb_axes_check(axes) != ORB_OK || !(centimetres >= 1e-9 && centimetres <= 1e9)) {
        cli_say("%.4000s: its axes or its unit make no sense", loaded->path);
        return false;
    }
    return true;
}

bool model_load(model *loaded, const char *path, model_up up) {
    *loaded = (model){.path = path, .axes = orb_axes_gltf(), .metres_per_unit = 1};
    int32_t format;
    if (!find_format(path, &format) || !import_scene(loaded, format) ||
        (format == model_fbx && !read_fbx_settings(loaded))) {
        return false;
    }
    loaded->has_no_axes = format == model_stl || format == model_ply;
    // Formats that name no up axis get the one that Blender's importers assume.
    if (up != model_up_usual || loaded->has_no_axes) {
        loaded->axes = up == model_up_y ? orb_axes_gltf() : orb_axes_blender();
    }
    index_nodes(loaded);
    loaded->nodes->shift = loaded->taken_off;
    if (format == model_obj) {
        mend_obj_nodes(loaded);
    }
    if (format == model_gltf) {
        mend_gltf_nodes(loaded);
    } else {
        loaded->animation_count = loaded->scene->mNumAnimations;
    }
    if (format == model_fbx && !mend_fbx_scene(loaded)) {
        return false;
    }
    model_pose(loaded, 0);
    return true;
}

void model_release(model *loaded) {
    aiReleaseImport(loaded->scene);
    json_decref(loaded->names);
    json_decref(loaded->lenses);
    json_decref(loaded->places);
    free(loaded->nodes);
    free((void *)loaded->by_name);
}
