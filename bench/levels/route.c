#include "route.h"

// A player keeps off walls and ledges where he can, so a spot beside one costs more.
static float cost_of_step(const spot *from, const spot *to) {
    float crowding = 1;
    for (int way = 0; way < direction_count; ++way) {
        crowding += to->links[way] == no_spot ? 0.25F : 0;
    }
    return crowding * orb_vec3_distance(from->feet, to->feet);
}

typedef struct visit {
    float cost;
    int previous;
    bool queued;
} visit;

// The cheapest way to every spot, by Bellman and Ford's method with a queue.
static visit *search_from(const floor_plan *plan, int start) {
    const size_t count = (size_t)plan->count;
    visit *visits = zeroed(count, sizeof *visits);
    int *queue = zeroed(count, sizeof *queue);
    for (size_t i = 0; i < count; ++i) {
        visits[i] = (visit){FLT_MAX, no_spot, false};
    }
    visits[start].cost = 0;
    queue[0] = start;
    for (size_t taken = 0, added = 1; taken < added; ++taken) {
        const int here = queue[taken % (count + 1)];
        visits[here].queued = false;
        for (int way = 0; way < direction_count; ++way) {
            const int next = plan->spots[here].links[way];
            if (next == no_spot) {
                continue;
            }
            const float cost =
                visits[here].cost + cost_of_step(&plan->spots[here], &plan->spots[next]);
            if (cost < visits[next].cost) {
                if (!visits[next].queued) {
                    queue[added++ % (count + 1)] = next;
                }
                visits[next] = (visit){cost, here, true};
            }
        }
    }
    free(queue);
    return visits;
}

// Rounds off the grid's corners, as far as the hero's body allows.
static void smooth(const orb_mesh *mesh, route *path) {
    orb_vec3 *p = path->points;
    for (int pass = 0; pass < 12; ++pass) {
        for (int i = 1; i + 1 < path->count; ++i) {
            const orb_vec3 eased =
                orb_vec3_lerp(p[i], orb_vec3_lerp(p[i - 1], p[i + 1], 0.5F), 0.5F);
            if (body_fits(mesh, p[i - 1], eased) && body_fits(mesh, eased, p[i + 1])) {
                p[i] = eased;
            }
        }
    }
}

route find_route(const orb_mesh *mesh, const floor_plan *plan, int start, int goal) {
    visit *visits = search_from(plan, start);
    route path = {0};
    for (int at = goal; visits[goal].previous != no_spot && at != no_spot;
         at = visits[at].previous) {
        ++path.count;
    }
    path.points = zeroed((size_t)path.count, sizeof *path.points);
    for (int at = goal, i = path.count - 1; i >= 0; at = visits[at].previous, --i) {
        path.points[i] = plan->spots[at].feet;
    }
    free(visits);
    smooth(mesh, &path);
    for (int i = 1; i < path.count; ++i) {
        path.length += orb_vec3_distance(path.points[i - 1], path.points[i]);
    }
    return path;
}

orb_vec3 route_point(const route *path, float distance) {
    for (int i = 1; i < path->count; ++i) {
        const float length = orb_vec3_distance(path->points[i - 1], path->points[i]);
        if (distance < length) {
            return orb_vec3_lerp(path->points[i - 1], path->points[i], distance / length);
        }
        distance -= length;
    }
    return path->points[path->count - 1];
}
