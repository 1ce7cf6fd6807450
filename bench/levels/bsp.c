#include "bsp.h"

#include "math/memory.h"

static const float units_a_metre = 32; // which makes a player 1.75 m tall

// The file starts with the offset and size of each of its lumps. All numbers are little-endian.
enum {
    entity_lump = 0,
    texture_lump = 1,
    model_lump = 7,
    vertex_lump = 10,
    index_lump = 11,
    face_lump = 13
};
enum { texture_size = 72, model_size = 40, vertex_size = 44, index_size = 4, face_size = 104 };
enum { polygon_face = 1, patch_face = 2, mesh_face = 3 };
enum { solid_contents = 1, non_solid_surface = 0x4000 };
enum { patch_steps = 4 };

typedef struct bsp {
    const char *path;
    unsigned char *bytes;
    size_t size;
    level map;
    size_t capacity;
} bsp;

static uint32_t word_at(const bsp *file, size_t offset) {
    require(offset + 4 <= file->size, file->path, "is cut short");
    const unsigned char *b = &file->bytes[offset];
    return b[0] | (uint32_t)b[1] << 8U | (uint32_t)b[2] << 16U | (uint32_t)b[3] << 24U;
}

static size_t lump_start(const bsp *file, size_t lump) { return word_at(file, 8 + 8 * lump); }
static size_t lump_size(const bsp *file, size_t lump) { return word_at(file, 12 + 8 * lump); }

static size_t record_at(const bsp *file, size_t lump, size_t size, size_t index) {
    require(index < lump_size(file, lump) / size, file->path, "has an index out of range");
    return lump_start(file, lump) + index * size;
}

// Quake's +Z is up.
static orb_vec3 from_quake(const float p[3]) {
    return vec3_scale((orb_vec3){p[0], p[2], -p[1]}, 1 / units_a_metre);
}

static orb_vec3 vertex_at(const bsp *file, size_t index) {
    const size_t at = record_at(file, vertex_lump, vertex_size, index);
    const uint32_t words[3] = {word_at(file, at), word_at(file, at + 4), word_at(file, at + 8)};
    float parts[3];
    memcpy(parts, words, sizeof parts);
    return from_quake(parts);
}

static void add_corner(bsp *file, orb_vec3 corner) {
    level *map = &file->map;
    map->corners =
        orb_grow(NULL, map->corners, &file->capacity, map->corner_count + 1, sizeof corner);
    require(map->corners != NULL, file->path, "is too large");
    map->corners[map->corner_count++] = corner;
}

static orb_vec3 on_curve(const orb_vec3 controls[3], int step) {
    const float t = (float)step / patch_steps;
    return orb_vec3_lerp(orb_vec3_lerp(controls[0], controls[1], t),
                         orb_vec3_lerp(controls[1], controls[2], t), t);
}

// A quadratic Bezier patch: 3 by 3 vertices of a grid that is `width` wide.
static void add_patch(bsp *file, size_t first, size_t width) {
    orb_vec3 controls[3][3];
    for (size_t i = 0; i < 9; ++i) {
        controls[i / 3][i % 3] = vertex_at(file, first + i / 3 * width + i % 3);
    }
    static const int two_triangles[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    for (int cell = 0; cell < patch_steps * patch_steps; ++cell) {
        for (int i = 0; i < 6; ++i) {
            const int u = cell % patch_steps + two_triangles[i][0];
            const int v = cell / patch_steps + two_triangles[i][1];
            const orb_vec3 column[3] = {on_curve(controls[0], u), on_curve(controls[1], u),
                                        on_curve(controls[2], u)};
            add_corner(file, on_curve(column, v));
        }
    }
}

static void add_face(bsp *file, size_t face) {
    const size_t texture = record_at(file, texture_lump, texture_size, word_at(file, face));
    if (word_at(file, texture + 64) & non_solid_surface ||
        !(word_at(file, texture + 68) & solid_contents)) {
        return;
    }
    const uint32_t kind = word_at(file, face + 8);
    const size_t first_vertex = word_at(file, face + 12);
    if (kind == polygon_face || kind == mesh_face) {
        const size_t first_index = word_at(file, face + 20), count = word_at(file, face + 24);
        for (size_t i = 0; i < count; ++i) {
            const size_t index =
                word_at(file, record_at(file, index_lump, index_size, first_index + i));
            add_corner(file, vertex_at(file, first_vertex + index));
        }
    } else if (kind == patch_face) {
        const size_t width = word_at(file, face + 96), height = word_at(file, face + 100);
        for (size_t row = 0; row + 2 < height; row += 2) {
            for (size_t column = 0; column + 2 < width; column += 2) {
                add_patch(file, first_vertex + row * width + column, width);
            }
        }
    }
}

// The entities are text, such as { "classname" "info_player_deathmatch" "origin" "0 64 24" }.
static void add_spawns(bsp *file) {
    const size_t start = lump_start(file, entity_lump), size = lump_size(file, entity_lump);
    require(start + size <= file->size, file->path, "is cut short");
    char *text = memcpy(zeroed(size, 1), &file->bytes[start], size);
    level *map = &file->map;
    static const char key[] = "\"origin\" \"";
    for (char *entity = strtok(text, "}"); entity; entity = strtok(NULL, "}")) {
        char *origin = strstr(entity, key);
        if (origin && strstr(entity, "\"info_player_") && map->spawn_count < max_spawns) {
            origin += strlen(key);
            float parts[3];
            for (int i = 0; i < 3; ++i) {
                parts[i] = strtof(origin, &origin);
            }
            map->spawns[map->spawn_count++] = from_quake(parts);
        }
    }
    free(text);
}

static bsp open_bsp(const char *path) {
    FILE *stream = fopen(path, "rb");
    require(stream && fseek(stream, 0, SEEK_END) == 0 && ftell(stream) > 0, path, "cannot be read");
    bsp file = {.path = path, .size = (size_t)ftell(stream)};
    file.bytes = zeroed(file.size, 1);
    rewind(stream);
    require(fread(file.bytes, 1, file.size, stream) == file.size, path, "cannot be read");
    fclose(stream);
    require(word_at(&file, 4) == 46 && memcmp(file.bytes, "IBSP", 4) == 0, path,
            "is not a Quake 3 level");
    return file;
}

level read_level(const char *path) {
    bsp file = open_bsp(path);
    // The first model is the world. The others are doors, lifts and triggers.
    const size_t world = record_at(&file, model_lump, model_size, 0);
    const size_t first_face = word_at(&file, world + 24), face_count = word_at(&file, world + 28);
    for (size_t i = 0; i < face_count; ++i) {
        add_face(&file, record_at(&file, face_lump, face_size, first_face + i));
    }
    add_spawns(&file);
    free(file.bytes);

    level map = file.map;
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    snprintf(map.name, sizeof map.name, "%.*s", (int)strcspn(name, "."), name);
    const orb_mesh_def def = {.vertices = map.corners, .vertex_count = map.corner_count};
    require(orb_mesh_create(&def, &map.mesh, NULL) == ORB_OK, path, "has bad triangles");
    return map;
}

void free_level(level *map) {
    orb_mesh_destroy(map->mesh);
    free(map->corners);
}
