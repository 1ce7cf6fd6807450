// A node's keys, and its own transform between them.
#include "model.h"

enum { position_keys, rotation_keys, scale_keys, key_kind_count };

// Of Assimp's keys. Both kinds start with their time, which floats follow.
typedef struct key_list {
    const void *keys;
    size_t count, size, width;
} key_list;

static key_list list_of(const struct aiNodeAnim *channel, int kind) {
    if (!channel) {
        return (key_list){0};
    }
    if (kind == rotation_keys) {
        return (key_list){channel->mRotationKeys, channel->mNumRotationKeys,
                          sizeof(struct aiQuatKey), 4};
    }
    const bool is_scale = kind == scale_keys;
    return (key_list){is_scale ? channel->mScalingKeys : channel->mPositionKeys,
                      is_scale ? channel->mNumScalingKeys : channel->mNumPositionKeys,
                      sizeof(struct aiVectorKey), 3};
}

static const double *key_at(key_list list, size_t index) {
    return (const void *)((const char *)list.keys + index * list.size);
}

typedef enum key_shape { straight_keys, step_keys, cubic_keys } key_shape;

// A cubic key has three values: the slope before it, its own value, and the slope after it.
typedef struct key_curve {
    key_shape shape;
    key_list times, values;
    double ticks_a_second;
} key_curve;

// Assimp fills in a single key of each kind that a channel lacks, so one key says nothing.
static key_curve curve_of(const model_node *node, int kind) {
    const key_list shaped = list_of(node->shaped, kind);
    const key_list cubic = list_of(node->cubic, kind);
    if (shaped.count > 0 && cubic.count == 3 * shaped.count) {
        return (key_curve){cubic_keys, shaped, cubic, node->ticks_a_second};
    }
    const key_list list = shaped.count > 1 ? shaped : list_of(node->channel, kind);
    return (key_curve){shaped.count > 1 ? step_keys : straight_keys, list, list,
                       node->ticks_a_second};
}

static double time_of(const key_curve *curve, size_t key) {
    return *key_at(curve->times, key) / curve->ticks_a_second;
}

enum { slope_before = -1, own_value = 0, slope_after = 1 };

static const float *value_of(const key_curve *curve, size_t key, int part) {
    const size_t index = curve->shape == cubic_keys ? 3 * key + (size_t)(1 + part) : key;
    return (const void *)(key_at(curve->values, index) + 1);
}

static size_t keys_up_to(const key_curve *curve, double seconds) {
    size_t low = 0;
    for (size_t high = curve->times.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (time_of(curve, middle) <= seconds) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// The keys on either side of a time, and how far it is from the one to the other.
typedef struct key_pair {
    size_t from, to;
    double span, share;
} key_pair;

static key_pair keys_around(const key_curve *curve, model_time time) {
    const bool steps = curve->shape == step_keys;
    const size_t passed = keys_up_to(curve, steps ? time.of_steps : time.seconds);
    const size_t from = passed > 0 ? passed - 1 : 0;
    const size_t to = passed < curve->times.count && !steps ? passed : from;
    const double span = time_of(curve, to) - time_of(curve, from);
    return (key_pair){from, to, span, to > from ? (time.seconds - time_of(curve, from)) / span : 0};
}

// A cubic stretch is Hermite's, with slopes in units a second.
static double number_between(const key_curve *curve, key_pair pair, size_t index) {
    const double from = (double)value_of(curve, pair.from, own_value)[index];
    const double to = (double)value_of(curve, pair.to, own_value)[index];
    const double t = pair.share;
    if (curve->shape != cubic_keys) {
        return from + (to - from) * t;
    }
    const double leaving = (double)value_of(curve, pair.from, slope_after)[index];
    const double arriving = (double)value_of(curve, pair.to, slope_before)[index];
    return from + (to - from) * t * t * (3 - 2 * t) +
           pair.span * t * (1 - t) * (leaving * (1 - t) - arriving * t);
}

static model_point point_at(const key_curve *curve, model_time time) {
    const key_pair pair = keys_around(curve, time);
    return (model_point){number_between(curve, pair, 0), number_between(curve, pair, 1),
                         number_between(curve, pair, 2)};
}

// Assimp puts w first.
static orb_quat quat_of(const float q[4]) {
    return orb_quat_normalize((orb_quat){q[1], q[2], q[3], q[0]});
}

static orb_quat rotation_at(const key_curve *curve, model_time time) {
    const key_pair pair = keys_around(curve, time);
    if (curve->shape != cubic_keys) {
        return orb_quat_slerp(quat_of(value_of(curve, pair.from, own_value)),
                              quat_of(value_of(curve, pair.to, own_value)), (float)pair.share);
    }
    float q[4];
    for (size_t i = 0; i < CLI_COUNT(q); i++) {
        q[i] = (float)number_between(curve, pair, i);
    }
    return quat_of(q);
}

bool model_keyed_transform(const model_node *node, model_time time, model_transform *transform) {
    key_curve curves[key_kind_count];
    for (int kind = 0; kind < key_kind_count; kind++) {
        curves[kind] = curve_of(node, kind);
        if (curves[kind].times.count == 0) {
            return false;
        }
    }
    *transform = (model_transform){point_at(&curves[position_keys], time),
                                   rotation_at(&curves[rotation_keys], time),
                                   point_at(&curves[scale_keys], time)};
    return true;
}

double model_next_key(const model_node *node, double seconds) {
    double next = (double)INFINITY;
    for (int kind = 0; node->channel && kind < key_kind_count; kind++) {
        const key_curve curve = curve_of(node, kind);
        const size_t passed = keys_up_to(&curve, seconds);
        next = passed < curve.times.count ? fmin(next, time_of(&curve, passed)) : next;
    }
    return next;
}

// An exporter's rounding is no move. A cubic stretch between equal keys moves if it has slopes.
static bool moves_before(const key_curve *curve, size_t key) {
    const float *from = value_of(curve, key - 1, own_value);
    const double span = time_of(curve, key) - time_of(curve, key - 1);
    const double shares[] = {0.25, 0.5, 1};
    double size = 0;
    double change = 0;
    for (size_t i = 0; i < curve->values.width; i++) {
        size = fmax(size, fabs((double)from[i]));
        for (size_t j = 0; j < CLI_COUNT(shares); j++) {
            const double then = number_between(curve, (key_pair){key - 1, key, span, shares[j]}, i);
            change = fmax(change, fabs(then - (double)from[i]));
        }
    }
    return change > 1e-5 * size && change > 1e-7;
}

bool model_node_moves(const model_node *node) {
    for (int kind = 0; kind < key_kind_count; kind++) {
        const key_curve curve = curve_of(node, kind);
        for (size_t key = 1; key < curve.times.count; key++) {
            if (moves_before(&curve, key)) {
                return true;
            }
        }
    }
    return false;
}
