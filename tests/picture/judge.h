// Holds a recording to its allowances. Nothing that the product reports widens any of them: its
// events and findings are themselves on trial, and its `blending` and `progress` are not read.
#ifndef TESTS_PICTURE_JUDGE_H
#define TESTS_PICTURE_JUDGE_H

#include "allowance.h"

typedef enum fault_kind {
    fault_pop,
    fault_jerk,
    fault_whip,
    fault_twitch,
    fault_spin,
    fault_roll,
    fault_far,
    fault_near,
    fault_detour,
    fault_off_arc,
    fault_off_spot,
    fault_misplaced,
    fault_misaimed,
    fault_size,
    fault_zoom,
    fault_lost,
    fault_shaken,
    fault_rattled,
    fault_room,
    fault_grid,
    fault_wall,
    fault_untold,
    fault_false_alarm,
    fault_unreviewed,
    fault_kind_count
} fault_kind;

typedef struct fault_info {
    const char *name, *unit, *meaning;
    double gross; // from this size up, no viewer would miss it. A smaller one is marginal.
} fault_info;

extern const fault_info fault_infos[fault_kind_count];

// The worst of one kind. Its size is how far it went beyond the bound, or 0 if it never did.
typedef struct fault {
    double size, time;
} fault;

typedef struct verdict {
    fault faults[fault_kind_count];
    const allowance *allowed; // for each frame; it lasts until the next verdict
} verdict;

verdict judge(const scene *s, const recording *film);

bool is_gross(const verdict *v, fault_kind kind);
bool has_fault(const verdict *v);
bool has_gross_fault(const verdict *v);

#endif
