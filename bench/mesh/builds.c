// Times the building of large meshes, both ordinary ones and ones that defeat a tree's heuristics.
#define BENCH_CLOCK CLOCK_THREAD_CPUTIME_ID

#include "levels/common.h"

#include "support/allocator.h"
#include "support/random.h"
#include "timing.h"

typedef enum layout { terrain, scattered, identical, ever_larger, layout_count } layout;
static const char *const layout_names[layout_count] = {
    "a terrain", "scattered at random", "all in one place", "sizes from 2^-100 to 2^100"};

static orb_vec3 on_terrain(size_t column, size_t row) {
    const float x = (float)column, z = (float)row;
    return (orb_vec3){x, 9 * sinf(x / 31) * cosf(z / 17), z};
}

static void lay_out(layout kind, size_t number, size_t count, random_state *random,
                    orb_vec3 corners[3]) {
    if (kind == terrain) {
        const size_t side = (size_t)sqrt((double)count / 2), half = number % 2;
        const size_t column = number / 2 % side, row = number / 2 / side;
        corners[0] = on_terrain(column + half, row + half);
        corners[1] = on_terrain(column + 1, row);
        corners[2] = on_terrain(column, row + 1);
        return;
    }
    if (kind == identical) {
        *random = (random_state){1};
    }
    const float size = kind == ever_larger ? exp2f(random_between(random, -100, 100)) : 1;
    const orb_vec3 center = random_point(random, 200 * size);
    for (int i = 0; i < 3; ++i) {
        corners[i] = vec3_add(center, random_point(random, size));
    }
}

typedef struct job {
    orb_mesh_def def;
    memory_count memory;
    size_t kept; // bytes
} job;

static void build(void *context) {
    job *work = context;
    orb_mesh *mesh;
    require(orb_mesh_create(&work->def, &mesh, NULL) == ORB_OK, "the mesh", "was refused");
    work->kept = work->memory.bytes;
    orb_mesh_destroy(mesh);
}

int main(void) {
    static const size_t counts[] = {50000, 500000, 5000000};
    printf("\n%-28s %11s %11s %11s   %s\n", "Building triangles", "50,000", "500,000", "5,000,000",
           "Bytes each: kept, peak");
    for (layout kind = 0; kind < layout_count; ++kind) {
        printf("%-28s", layout_names[kind]);
        job work;
        for (size_t i = 0; i < ORB_COUNT(counts); ++i) {
            orb_vec3 *corners = zeroed(3 * counts[i], sizeof *corners);
            random_state random = {1};
            for (size_t k = 0; k < counts[i]; ++k) {
                lay_out(kind, k, counts[i], &random, &corners[3 * k]);
            }
            work = (job){
                .def = {corners, 3 * counts[i], .allocator = counting_allocator(&work.memory)}};
            contender builder = {"build", build, &work};
            race(&builder, 1, i == 0 ? 5 : 1);
            printf(" %8.0f ms", 1e3 * builder.seconds);
            free(corners);
        }
        printf("   %zu, %zu\n", work.kept / counts[2], work.memory.peak / counts[2]);
    }
}
