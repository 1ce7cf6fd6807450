#include "scenes.h"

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

static void write_link_before_its_parent(FILE *file, int i, int count) {
    write_link_of_chain(file, count - 1 - i, count);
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

static void write_member_that_jumps(FILE *file, int i, int count) {
    const double time = own_time(i, count);
    fprintf(file,
            "{\"name\": \"m%d\", \"position\": {\"keys\": [[%f, [0, 0, 0]], [%f, [1, 2, 0]]]}},", i,
            time, time);
}

static void write_camera(FILE *file, int i, int count) {
    (void)count;
    fprintf(
        file,
        "{\"name\": \"c%d\", \"components\": [{\"type\": \"camera\"}, {\"type\": \"orbit-rig\", "
        "\"target\": \"p0\", \"yaw\": %d}, {\"type\": \"look-at\", \"target\": \"p0\"}]},",
        i, i % 360);
}

static void write_sequence(FILE *file, int count, int cameras, double blend_time) {
    fprintf(file, "], \"sequence\": [");
    for (int i = 0; i < count; ++i) {
        fprintf(file, "{\"at\": %f, \"camera\": \"c%d\", \"time\": %g},", own_time(i, count),
                i % cameras, blend_time);
    }
    fprintf(file, "]");
}

static void write_cut_to_each(FILE *file, int count) { write_sequence(file, count, count, 0); }

static void write_blend_to_each(FILE *file, int count) { write_sequence(file, count, count, 0.5); }

static void write_twenty_cuts(FILE *file, int count) { write_sequence(file, 20, count, 0); }

static void write_cuts_among_twenty(FILE *file, int count) {
    for (int i = 0; i < 20; ++i) {
        write_camera(file, i, 20);
    }
    write_sequence(file, count, 20, 0);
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

const shot_scene shot_scenes[] = {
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
    {"the same chain, children first", 200, "", write_link_before_its_parent, follow_the_chain},
    {"cameras, with a blend to each", 100, "", write_camera, write_blend_to_each},
    {"a group's members, jumping at their own times", 100, "", write_member_that_jumps,
     write_group},
};

const size_t shot_scene_count = sizeof shot_scenes / sizeof *shot_scenes;

char *shot_scene_text(const shot_scene *scene, int count, size_t *size) {
    char *text;
    FILE *file = open_memstream(&text, size);
    fprintf(file,
            "{\"duration\": 1, \"nodes\": [{\"name\": \"p0\"}, {\"name\": \"camera\", "
            "\"components\": [{\"type\": \"camera\"}]}, %s",
            scene->before);
    for (int i = 0; scene->write_item && i < count; ++i) {
        scene->write_item(file, i, count);
    }
    scene->finish(file, count);
    fprintf(file, "}");
    fclose(file);
    return text;
}
