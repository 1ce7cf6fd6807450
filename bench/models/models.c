// A turntable and a set of a million triangles beside Assimp's load alone, and an import of ten
// times the animation. Each is a whole process; its time is the processor's, summed over five runs.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for wait4

#include <assimp/cimport.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// A wavy sheet of this many squares each way has 1,002,528 triangles.
enum { side = 708, vertex_count = (side + 1) * (side + 1), triangle_count = 2 * side * side };

static void write_vertex(FILE *file, uint32_t index) {
    const uint32_t row = index / (side + 1);
    const float point[] = {(float)(index % (side + 1)), 20 * sinf((float)index), (float)row};
    fwrite(point, sizeof point, 1, file);
}

static uint32_t corner_of(uint32_t triangle, uint32_t corner) {
    static const uint32_t offsets[2][3] = {{0, 1, side + 1}, {1, side + 2, side + 1}};
    return triangle / 2 + triangle / 2 / side + offsets[triangle % 2][corner];
}

static void write_stl(FILE *file) {
    static const char zeros[80];
    fwrite(zeros, 80, 1, file);
    fwrite(&(uint32_t){triangle_count}, 4, 1, file);
    for (uint32_t i = 0; i < triangle_count; i++) {
        fwrite(zeros, 12, 1, file);
        for (uint32_t corner = 0; corner < 3; corner++) {
            write_vertex(file, corner_of(i, corner));
        }
        fwrite(zeros, 2, 1, file);
    }
}

static void write_glb(FILE *file) {
    enum {
        json_size = 1000,
        points_size = 12 * vertex_count,
        size = points_size + 12 * triangle_count
    };
    char json[json_size];
    snprintf(
        json, sizeof json,
        "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{"
        "\"mesh\":0}],\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"indices\":"
        "1}]}],\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":%d,\"type\":"
        "\"VEC3\"},{\"bufferView\":0,\"byteOffset\":%d,\"componentType\":5125,\"count\":%d,"
        "\"type\":\"SCALAR\"}],\"bufferViews\":[{\"buffer\":0,\"byteLength\":%d}],\"buffers\":[{"
        "\"byteLength\":%d}]}",
        vertex_count, points_size, 3 * triangle_count, size, size);
    fputs("glTF", file);
    fwrite((uint32_t[]){2, 28 + json_size + size, json_size}, 4, 3, file);
    fprintf(file, "JSON%-*s", json_size, json);
    fwrite(&(uint32_t){size}, 4, 1, file);
    fwrite("BIN", 4, 1, file);
    for (uint32_t i = 0; i < vertex_count; i++) {
        write_vertex(file, i);
    }
    for (uint32_t i = 0; i < 3 * triangle_count; i++) {
        fwrite(&(uint32_t){corner_of(i / 3, i % 3)}, 4, 1, file);
    }
}

static void write_walk(FILE *file, int frames) {
    fprintf(file,
            "HIERARCHY\nROOT hips\n{\nOFFSET 0 0 0\nCHANNELS 6 Xposition Yposition Zposition "
            "Zrotation Xrotation Yrotation\nEnd Site\n{\nOFFSET 0 1 0\n}\n}\nMOTION\nFrames: %d\n"
            "Frame Time: 0.0333333\n",
            frames);
    for (int i = 0; i < frames; i++) {
        fprintf(file, "%f %f %f 0 %f %d\n", 9 * sin(i * 0.01), sin(i * 0.4) / 20,
                9 * cos(i * 0.013), 5 * sin(i * 0.4), i % 360);
    }
}

static void write_short_walk(FILE *file) { write_walk(file, 10000); }
static void write_long_walk(FILE *file) { write_walk(file, 100000); }

static void write_shot(FILE *file) {
    fputs("{\"duration\": 8, \"nodes\": [{\"name\": \"hero\", \"position\": {\"keys\": [[0, [9, "
          "25, 9]], "
          "[8, [600, 25, 500]]]}}, {\"components\": [{\"type\": \"camera\", \"target\": \"hero\"}, "
          "{\"type\": \"third-person\"}, {\"type\": \"collision\"}]}]}",
          file);
}

static void make(const char *path, void (*write)(FILE *)) {
    FILE *file = fopen(path, "wb");
    if (!file) {
        exit(1);
    }
    write(file);
    fclose(file);
}

typedef struct cost {
    double seconds, memory;
} cost;

static cost cost_of(const char *const *words) {
    const pid_t child = fork();
    if (child == 0) {
        execv(words[0], (char *const *)words);
        _exit(1);
    }
    int status;
    struct rusage used;
    if (wait4(child, &status, 0, &used) < 0 || status != 0) {
        exit(1);
    }
    return (cost){(double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                      (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6,
                  (double)used.ru_maxrss};
}

// The second's cost over the first's. They take turns, so that a busy machine slows both alike.
static cost compare(const char *const *first, const char *const *second) {
    cost sums[2] = {{0}};
    for (int round = 0; round < 10; round++) {
        const cost used = cost_of(round % 2 ? second : first);
        sums[round % 2].seconds += used.seconds;
        sums[round % 2].memory += used.memory;
    }
    return (cost){sums[1].seconds / sums[0].seconds, sums[1].memory / sums[0].memory};
}

static void race_turntable(const char *self, const char *path, void (*write)(FILE *)) {
    make(path, write);
    const cost ratio =
        compare((const char *[]){self, path, NULL},
                (const char *[]){ORBITAL_COMMAND, "turntable", path, "-o", "out.glb", NULL});
    printf("%s: a turntable takes %.2f times Assimp's load (most: 2)\n", path, ratio.seconds);
    const cost set = compare((const char *[]){self, path, NULL},
                             (const char *[]){ORBITAL_COMMAND, "bake", "shot.json", "--scene", path,
                                              "-o", "out.glb", NULL});
    printf("%s: a bake with it as the set takes %.2f times (most: 3)\n", path, set.seconds);
    remove(path);
    remove("out.glb");
}

static void race_import(void) {
    make("short.bvh", write_short_walk);
    make("long.bvh", write_long_walk);
    const cost ratio =
        compare((const char *[]){ORBITAL_COMMAND, "import", "short.bvh", "-o", "out.json", NULL},
                (const char *[]){ORBITAL_COMMAND, "import", "long.bvh", "-o", "out.json", NULL});
    printf("10,000 to 100,000 frames: %.1f times the time, %.1f times the memory (most: 12)\n",
           ratio.seconds, ratio.memory);
    remove("short.bvh");
    remove("long.bvh");
    remove("out.json");
}

int main(int argc, char **argv) {
    if (argc == 2) {
        _exit(aiImportFile(argv[1], 0) == NULL);
    }
    char folder[] = "/tmp/orbital-bench-XXXXXX";
    char *self = realpath(argv[0], NULL);
    if (!self || !mkdtemp(folder) || chdir(folder) != 0) {
        exit(1);
    }
    make("shot.json", write_shot);
    race_turntable(self, "sheet.stl", write_stl);
    race_turntable(self, "sheet.glb", write_glb);
    remove("shot.json");
    race_import();
    free(self);
    return rmdir(folder) != 0;
}
