// Still views that an artist or a scan gives, and the moves that are made from them.
#ifndef CLI_MODEL_VIEWS_H
#define CLI_MODEL_VIEWS_H

#include "draft.h"

enum { most_views = cli_most_texts };

// It looks down its -Z, and its +Y is up.
typedef struct still_view {
    orb_pose pose;
    model_lens lens;
} still_view;

typedef struct view_choice {
    cli_texts named;
    double duration; // 0 to suit the number of views
    bool loop;
} view_choice;

// The fields of a camera, each after a comma.
void draft_lens(draft *shot, const model_lens *lens);
// Those but for its field of view.
void draft_clipping(draft *shot, const model_lens *lens);
// All of a shot after draft_begin: one camera that passes through the views without stopping.
// If they all look at one thing, it goes round that.
void draft_path(draft *shot, const still_view *views, size_t count, const view_choice *choice);

// Whether the path is a NeRF's .json or a COLMAP folder, and so no model.
bool dataset_is_named(const char *path);
// Fills in a view for each name, in Blender's axes and measured from `origin`, or says why not.
bool dataset_read(const char *path, const view_choice *choice, still_view *views,
                  model_point *origin);

#endif
