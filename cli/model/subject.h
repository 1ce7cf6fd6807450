// One node of a model as a node of a shot: in the world, upright, and facing its front.
#ifndef CLI_MODEL_SUBJECT_H
#define CLI_MODEL_SUBJECT_H

#include "draft.h"

typedef struct subject {
    model_node *node;
    draft_name name;
    orb_quat to_front;      // from the node's own frame to the shot's
    const char *components; // a camera's, as JSON; otherwise null

    // Known once it is drafted.
    model_bounds bounds;
    orb_quat first_rotation;
    double radius; // at its largest; 0 with no geometry
} subject;

// Call it while the model is in its stored pose.
subject subject_of(const model *loaded, model_node *node, draft_name name);
// Adds it to the shot with its keys up to `duration`, or says why not.
bool subject_draft(subject *chosen, const model *loaded, double duration, draft *shot);

#endif
