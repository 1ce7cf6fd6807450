#include "floor.h"

static const float body_radius = 0.35F;
static const float waist_height = 0.95F;  // the body clears a stair below this
static const float highest_stair = 0.57F; // Quake's 18 units

enum { max_spots = 1 << 18, bucket_count = 1 << 16 };

typedef struct survey {
    const orb_mesh *mesh;
    floor_plan plan;
    int buckets[bucket_count];
} survey;

bool body_fits(const orb_mesh *mesh, orb_vec3 from_feet, orb_vec3 to_feet) {
    return is_clear(mesh, raised(from_feet, waist_height), raised(to_feet, waist_height),
                    body_radius) &&
           is_clear(mesh, raised(from_feet, head_height), raised(to_feet, head_height),
                    body_radius);
}

// Moves `feet` to the ground that is within `reach` above or below them. False if there is none.
static bool find_ground(const orb_mesh *mesh, orb_vec3 *feet, float reach) {
    const float sole = 0.1F; // wide enough to stand on a grating
    const float t =
        orb_mesh_cast(mesh, raised(*feet, reach + sole), raised(*feet, sole - reach), sole);
    feet->y += reach * (1 - 2 * t);
    return t > 0 && t < 1;
}

static int *bucket_of(survey *work, orb_vec3 feet) {
    const uint32_t x = (uint32_t)lroundf(feet.x / spot_spacing),
                   z = (uint32_t)lroundf(feet.z / spot_spacing);
    return &work->buckets[(x * 257 + z) % bucket_count];
}

static int find_spot(survey *work, orb_vec3 feet) {
    int index = *bucket_of(work, feet);
    while (index != no_spot &&
           orb_vec3_distance(work->plan.spots[index].feet, feet) > spot_spacing / 2) {
        index = work->plan.spots[index].same_bucket;
    }
    return index;
}

static int find_or_add_spot(survey *work, orb_vec3 feet) {
    const int found = find_spot(work, feet);
    if (found != no_spot || work->plan.count == max_spots) {
        return found;
    }
    int *bucket = bucket_of(work, feet);
    work->plan.spots[work->plan.count] = (spot){.feet = feet, .same_bucket = *bucket};
    *bucket = work->plan.count++;
    return *bucket;
}

// Adds every spot that can be reached from `feet`.
static void flood(survey *work, orb_vec3 feet) {
    static const orb_vec3 directions[direction_count] = {{1, 0, 0},   {0, 0, 1}, {-1, 0, 0},
                                                         {0, 0, -1},  {1, 0, 1}, {-1, 0, 1},
                                                         {-1, 0, -1}, {1, 0, -1}};
    for (int i = find_or_add_spot(work, feet); i < work->plan.count; ++i) {
        spot *here = &work->plan.spots[i];
        for (int way = 0; way < direction_count; ++way) {
            orb_vec3 next = vec3_add_scaled(here->feet, directions[way], spot_spacing);
            const bool open = find_ground(work->mesh, &next, highest_stair) &&
                              body_fits(work->mesh, here->feet, next);
            here->links[way] = open ? find_or_add_spot(work, next) : no_spot;
        }
    }
}

static bool plan_has(const floor_plan *plan, orb_vec3 feet) {
    for (int i = 0; i < plan->count; ++i) {
        if (orb_vec3_distance(plan->spots[i].feet, feet) < spot_spacing / 2) {
            return true;
        }
    }
    return false;
}

floor_plan find_floor(const level *map) {
    survey *work = zeroed(1, sizeof *work);
    work->mesh = map->mesh;
    floor_plan largest = {0};
    for (int i = 0; i < map->spawn_count; ++i) {
        const orb_vec3 spawn = map->spawns[i];
        const float reach = 1.5F;
        orb_vec3 feet = {roundf(spawn.x / spot_spacing) * spot_spacing, spawn.y - reach,
                         roundf(spawn.z / spot_spacing) * spot_spacing};
        if (!find_ground(map->mesh, &feet, reach) || plan_has(&largest, feet)) {
            continue;
        }
        work->plan = (floor_plan){zeroed(max_spots, sizeof(spot)), 0};
        for (int k = 0; k < bucket_count; ++k) {
            work->buckets[k] = no_spot;
        }
        flood(work, feet);
        if (work->plan.count > largest.count) {
            free(largest.spots);
            largest = work->plan;
        } else {
            free(work->plan.spots);
        }
    }
    free(work);
    require(largest.count >= 100, map->name, "has no room to walk");
    return largest;
}
