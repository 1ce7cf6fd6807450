// What ten times the nodes or keys costs to load and bake. Memory is Orbital's own, at its peak.
#include "support/allocator.h"
#include "timing.h"

#include <orbital/bake.h>
#include <stdio.h>

// Writes item `i` of `count`.
typedef void item_writer(FILE *file, int i, int count);

// Between frames, and different for each item.
static double own_time(int i, int count) { return 0.003 + 0.99 * i / count; }

static double frame_time(int i, int count) {
    const int frame = 1 + 59 * i / count;
    return frame / 60.0;
}

static void write_followed_point(FILE *file, int i, int count) {
    fprintf(
        file,
        "{\"name\": \"point%d\", \"parent\": \"camera\", \"position\": {\"keys\": [[0, [0, 0, 0]], "
        "[%f, [1, 0, 0]], [1, [1, 2, 0]]]}}, {\"components\": [{\"type\": \"follow-rig\", "
        "\"target\": \"point%d\", \"halflife\": 0.2}]},",
        i, own_time(i, count), i);
}

static void write_link_of_chain(FILE *file, int i, int count) {
    fprintf(file, "{\"name\": \"p%d\", \"parent\": \"p%d\", \"scale\": {\"keys\": [[%f, 1]]}},",
            i + 1, i, own_time(i, count));
}

static void write_key(FILE *file, int i, int count) {
    fprintf(file, "[%f, %d],", own_time(i, count), i % 360);
}

static void write_misspelt_name(FILE *file, int i, int count) {
    (void)count;
    fprintf(file, "{\"name\": \"node-%06d\", \"parent\": \"nod-%06d\"},", i, i);
}

static void write_member(FILE *file, int i, double time) {
    fprintf(file,
            "{\"name\": \"m%d\", \"position\": {\"keys\": [[0, [0, 0, 0]], [%f, [%d, 0, 0]], "
            "[1, [1, 2, 0]]]}},",
            i, time, i % 7);
}

static void write_group(FILE *file, int count) {
    fprintf(file, "{\"name\": \"group\", \"components\": [{\"type\": \"group\", \"members\": [");
    for (int i = 0; i < count; ++i) {
        fprintf(file, "\"m%d\",", i);
    }
    fprintf(file, "]}]}, {\"components\": [{\"type\": \"camera\", \"priority\": 1}, {\"type\": "
                  "\"follow-rig\", \"target\": \"group\", \"halflife\": 0.2}]}]");
}

static void write_member_keyed_on_a_frame(FILE *file, int i, int count) {
    write_member(file, i, frame_time(i, count));
}

static void write_member_keyed_at_its_own_time(FILE *file, int i, int count) {
    write_member(file, i, own_time(i, count));
}

static void write_camera(FILE *file, int i, int count) {
    (void)count;
    fprintf(
        file,
        "{\"name\": \"c%d\", \"components\": [{\"type\": \"camera\"}, {\"type\": \"orbit-rig\", "
        "\"target\": \"p0\", \"yaw\": %d}, {\"type\": \"look-at\", \"target\": \"p0\"}]},",
        i, i % 360);
}

static void write_cuts(FILE *file, int count, int cameras) {
    fprintf(file, "], \"sequence\": [");
    for (int i = 0; i < count; ++i) {
        fprintf(file, "{\"at\": %f, \"camera\": \"c%d\", \"time\": 0},", own_time(i, count),
                i % cameras);
    }
    fprintf(file, "]");
}

static void write_cut_to_each(FILE *file, int count) { write_cuts(file, count, count); }

static void write_twenty_cuts(FILE *file, int count) { write_cuts(file, 20, count); }

static void write_cuts_among_twenty(FILE *file, int count) {
    for (int i = 0; i < 20; ++i) {
        write_camera(file, i, 20);
    }
    write_cuts(file, count, 20);
}

static void follow_the_chain(FILE *file, int count) {
    fprintf(file, "{\"components\": [{\"type\": \"follow-rig\", \"target\": \"p%d\"}]}]", count);
}

static void end_nodes(FILE *file, int count) {
    (void)count;
    fprintf(file, "]");
}

static void end_keys(FILE *file, int count) {
    fprintf(file, "]}}]}");
    end_nodes(file, count);
}

typedef struct scene {
    const char *name;
    int few;
    const char *before;
    item_writer *write_item;               // may be null
    void (*finish)(FILE *file, int count); // closes the list of nodes
    orb_status expected;
} scene;

typedef struct job {
    const scene *scene;
    char *text;
    size_t size;
    memory_count memory;
} job;

static bool discard(void *context, const void *bytes, size_t size) {
    (void)context;
    (void)bytes;
    (void)size;
    return true;
}

static void ignore(void *context, const orb_diagnostic *diagnostic) {
    (void)context;
    (void)diagnostic;
}

static void load_and_bake(void *context) {
    job *work = context;
    orb_load_def def = orb_load_defaults();
    def.allocator = counting_allocator(&work->memory);
    def.report = ignore;
    orb_shot *shot = NULL;
    orb_bake *bake = NULL;
    orb_status status = orb_shot_load(work->text, work->size, &def, &shot);
    status = status == ORB_OK ? orb_bake_create(shot, NULL, NULL, NULL, &bake) : status;
    status = status == ORB_OK ? orb_bake_add_output(bake, "csv", discard, NULL) : status;
    for (size_t i = 0; status == ORB_OK && i < orb_bake_frame_count(bake); ++i) {
        status = orb_bake_step(bake);
    }
    if (status != work->scene->expected) {
        fprintf(stderr, "%s: %s\n", work->scene->name, orb_status_text(status));
        exit(1);
    }
    orb_bake_destroy(bake);
    orb_shot_destroy(shot);
}

// So that both sizes run for about as long, and are interrupted as often on a busy machine.
static void load_and_bake_ten_times(void *context) {
    for (int i = 0; i < 10; ++i) {
        load_and_bake(context);
    }
}

static job make_job(const scene *kind, int count) {
    job work = {kind};
    FILE *file = open_memstream(&work.text, &work.size);
    fprintf(file,
            "{\"duration\": 1, \"nodes\": [{\"name\": \"p0\"}, {\"name\": \"camera\", "
            "\"components\": [{\"type\": \"camera\"}]}, %s",
            kind->before);
    for (int i = 0; kind->write_item && i < count; ++i) {
        kind->write_item(file, i, count);
    }
    kind->finish(file, count);
    fprintf(file, "}");
    fclose(file);
    return work;
}

int main(void) {
    const int rounds = 5;
    const scene scenes[] = {
        {"followed points, keyed at their own times", 1000, "", write_followed_point, end_nodes},
        {"a chain of parents, likewise", 1000, "", write_link_of_chain, end_nodes},
        {"keys on one orbit", 1000,
         "{\"components\": [{\"type\": \"orbit-rig\", \"target\": \"p0\", \"yaw\": {\"keys\": [",
         write_key, end_keys},
        {"misspelt names, refused", 1000, "", write_misspelt_name, end_nodes, ORB_ERROR_BAD_FILE},
        {"a group's members, keyed on frames", 200, "", write_member_keyed_on_a_frame, write_group},
        {"a group's members, keyed at their own times", 200, "", write_member_keyed_at_its_own_time,
         write_group},
        {"cameras, with 20 cuts", 200, "", write_camera, write_twenty_cuts},
        {"cuts, among 20 cameras", 200, "", NULL, write_cuts_among_twenty},
        {"cameras, with a cut to each", 200, "", write_camera, write_cut_to_each},
        {"a chain of keyed parents under a rig", 200, "", write_link_of_chain, follow_the_chain},
    };
    printf("%-44s %5s %10s %10s %7s %7s\n", "Loading and baking 61 frames", "N", "N", "10 N",
           "time", "memory");
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; ++i) {
        const int few = scenes[i].few;
        job jobs[] = {make_job(&scenes[i], few), make_job(&scenes[i], 10 * few)};
        contender field[] = {{"few", load_and_bake_ten_times, &jobs[0]},
                             {"many", load_and_bake, &jobs[1]}};
        race(field, 2, rounds);
        field[0].seconds /= 10;
        printf("%-44s %5d %7.1f ms %7.1f ms %6.1fx %6.1fx\n", scenes[i].name, few,
               field[0].seconds * 1e3, field[1].seconds * 1e3, field[1].seconds / field[0].seconds,
               (double)jobs[1].memory.peak / (double)jobs[0].memory.peak);
        free(jobs[0].text);
        free(jobs[1].text);
    }
    return 0;
}
