// A model's own cameras and empties, as nodes of a shot.
#ifndef CLI_MODEL_CAMERAS_H
#define CLI_MODEL_CAMERAS_H

#include "subject.h"
#include "views.h"

typedef struct camera_list {
    model_node *nodes[most_views];
    draft_name names[most_views]; // once they are drafted
    size_t count;
} camera_list;

// Those that are named, or else all in the order of their names. False after saying why.
bool cameras_choose(const model *loaded, const view_choice *choice, camera_list *list);
still_view camera_view(const model_node *camera);
// Adds the empties that are not among the `subjects`, and then the cameras.
bool cameras_draft(const model *loaded, camera_list *list, const subject *subjects,
                   size_t subject_count, draft_names *names, draft *shot);
// How long a tour of them takes.
double cameras_duration(const model *loaded, const camera_list *list, const view_choice *choice);
// The sequence of that tour, which holds on each camera and blends to the next.
void cameras_draft_tour(const camera_list *list, const view_choice *choice, double duration,
                        draft *shot);

#endif
