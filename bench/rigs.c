// A step of each type of rig, behind a target that runs round a circle, with half-lives of 0.2 s.
#include "timing.h"

#include <math.h>
#include <orbital/orbital.h>
#include <stdlib.h>

enum { frames = 256, rounds = 100, few_points = 16, many_points = 16384, item_count = 8 };

static orb_pose targets[frames];
static orb_vec3 points[many_points];

typedef struct session {
    const orb_component_type *type;
    void *rig;
    uint32_t extra_target_count;
} session;

// Cheap, so that the rigs' own cost shows.
static float cast_at_wall(void *context, orb_vec3 from, orb_vec3 to, float radius) {
    (void)context;
    const float gap = fabsf(8 - from.z) - radius;
    return gap < fabsf(to.z - from.z) ? gap / fabsf(to.z - from.z) : 1;
}

static void run_lap(void *context) {
    static const orb_step_target untied[item_count];
    const session *s = context;
    const orb_axes axes = orb_axes_gltf();
    const orb_caster caster = {cast_at_wall};
    const orb_step_result start = {{{0, 3, 12}, {0, 0, 0, 1}}, orb_lens_defaults()};
    orb_step step = {.dt = 1.0F / 60,
                     .axes = &axes,
                     .target = {.presence = ORB_PRESENCE_THERE, .radius = 1},
                     .extra_targets = untied,
                     .extra_target_count = s->extra_target_count,
                     .caster = &caster};
    for (int i = 0; i < frames; ++i) {
        orb_step_result result = start;
        step.target.pose = targets[i];
        step.pivot = (orb_pivot){targets[i].position, true};
        s->type->apply(s->rig, &step, &result);
    }
}

static void ride_track(void *track) {
    for (int i = 0; i < frames; ++i) {
        const double progress = orb_track_get_def(track).progress;
        orb_vec3 position;
        orb_track_set_progress(track, progress + 5.0 / 60 / orb_track_length(track));
        orb_track_place(track, &position);
    }
}

// As a component, collision only asks for its line, and the world solves that.
static void avoid_wall(void *collision) {
    for (int i = 0; i < frames; ++i) {
        const orb_vec3 pivot = targets[i].position;
        orb_vec3 position;
        orb_collision_step(collision, orb_vec3_add(pivot, (orb_vec3){0, 2, 7}), pivot,
                           &(orb_caster){cast_at_wall}, 1.0F / 60, &position);
    }
}

static void report(const char *name, void (*run)(void *), void *context) {
    contender alone = {name, run, context};
    race(&alone, 1, rounds);
    printf("%-38s %8.0f ns\n", name, alone.seconds * 1e9 / (double)frames);
}

// Gives the def the list that its type cannot do without. Returns how many points can be tied.
static uint32_t add_list(const orb_table *table, void *def) {
    static orb_group_member members[item_count];
    static orb_box rooms[item_count];
    static orb_volume volumes[item_count];
    for (int i = 0; i < item_count; ++i) {
        members[i] = (orb_group_member){points[i], 1, 0.5F};
        rooms[i] = (orb_box){{(float)i - 4, -9, -9}, {(float)i - 3, 9, 9}};
        volumes[i] = (orb_volume){.min = rooms[i].min, .max = rooms[i].max};
    }
    if (table == orb_track_table()) {
        *(orb_track_def *)def = (orb_track_def){points, few_points, true, .halflife = 0.2F};
    } else if (table == orb_confiner_table()) {
        ((orb_confiner_def *)def)->rooms = rooms;
        ((orb_confiner_def *)def)->room_count = item_count;
    } else if (table == orb_zone_table()) {
        *(orb_zone_def *)def = (orb_zone_def){volumes, item_count};
    } else if (table == orb_group_table()) {
        *(orb_group_def *)def = (orb_group_def){members, item_count};
        return item_count;
    }
    return table == orb_follow_table() ? 1 : 0;
}

static void time_type(const orb_component_type *type) {
    orb_settings *settings;
    session s = {type, calloc(1, type->size)};
    if (!s.rig || orb_settings_create(type->settings(), NULL, &settings) != ORB_OK) {
        exit(1);
    }
    orb_settings_set_field(settings, "halflife", &(double){0.2}, 1); // if it has one
    s.extra_target_count = add_list(type->settings(), orb_settings_data(settings));
    if (type->init(s.rig, orb_settings_data(settings)) != ORB_OK) {
        exit(1);
    }
    report(type->name, run_lap, &s);
    orb_settings_destroy(settings);
    free(s.rig);
}

// The subject goes round a room of 40 m, from its middle out to its wall and back.
static void roam_room(void *confiner) {
    orb_view view = orb_view_defaults();
    view.lens.projection = ORB_PROJECTION_ORTHOGRAPHIC;
    for (int i = 0; i < frames; ++i) {
        const orb_vec3 way = targets[i].position;
        const float reach = 3.2F * (2.6F + targets[i * 7 % frames].position.x * 0.76F);
        view.pivot = (orb_pivot){{way.x * reach * 0.7F, way.z * reach * 0.7F, 0}, true};
        view.pose.position = orb_vec3_add(view.pivot.point, (orb_vec3){1, 0, 10});
        orb_confiner_step(confiner, 1.0F / 60, &view);
    }
}

static void time_polygons(void) {
    static orb_vec3 corners[2][1000];
    const orb_volume rooms[] = {{.points = corners[0], .point_count = 10},
                                {.points = corners[1], .point_count = 1000}};
    orb_confiner confiners[2];
    for (int size = 0; size < 2; ++size) {
        for (uint32_t i = 0; i < rooms[size].point_count; ++i) {
            const float angle = 2 * ORB_PI * (float)i / (float)rooms[size].point_count;
            const float radius = 44 + 3 * sinf(3 * angle);
            corners[size][i] = (orb_vec3){radius * cosf(angle), radius * sinf(angle), 0};
        }
        orb_confiner_def def = orb_confiner_defaults();
        def.shapes = &rooms[size];
        def.room_count = 1;
        if (orb_confiner_init(&confiners[size], &def) != ORB_OK) {
            exit(1);
        }
    }
    contender both[] = {{"10", roam_room, &confiners[0]}, {"1,000", roam_room, &confiners[1]}};
    race(both, 2, rounds);
    printf("%-38s %8.0f ns\n", "confiner in a polygon of 10 corners",
           both[0].seconds * 1e9 / (double)frames);
    printf("%-38s %8.1f times that\n", "... of 1,000 corners", both[1].seconds / both[0].seconds);
}

int main(void) {
    for (int i = 0; i < frames; ++i) {
        const float angle = 2 * ORB_PI * (float)i / (float)frames;
        targets[i] = (orb_pose){{3.4F * cosf(angle), 0, -3.4F * sinf(angle)},
                                orb_quat_from_axis_angle((orb_vec3){0, 1, 0}, angle)};
    }
    for (int i = 0; i < many_points; ++i) {
        points[i] = (orb_vec3){40 * cosf((float)i / 8), sinf((float)i), 40 * sinf((float)i / 8)};
    }
    const orb_component_type *type;
    for (size_t i = 0; (type = orb_builtin_type_at(i)) != NULL; ++i) {
        if (type->init && type->apply && type->settings() != orb_collision_table()) {
            time_type(type);
        }
    }
    const orb_collision_def collision_def = orb_collision_defaults();
    orb_collision collision;
    if (orb_collision_init(&collision, &collision_def) != ORB_OK) {
        return 1;
    }
    report("collision", avoid_wall, &collision);
    orb_track tracks[2];
    if (orb_track_init(&tracks[0], &(orb_track_def){points, few_points, true}) != ORB_OK ||
        orb_track_init(&tracks[1], &(orb_track_def){points, many_points, true}) != ORB_OK) {
        return 1;
    }
    report("track-rig by progress, 16 points", ride_track, &tracks[0]);
    report("track-rig by progress, 16,384 points", ride_track, &tracks[1]);
    time_polygons();
    return 0;
}
