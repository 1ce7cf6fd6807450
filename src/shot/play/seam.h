// Whether a shot that loops ends where it began.
#ifndef ORB_SHOT_PLAY_SEAM_H
#define ORB_SHOT_PLAY_SEAM_H

#include "export/export.h"

// Start from zeros.
typedef struct orb_seam {
    orb_clip_frame first[2], last[2];
    size_t frame_count;
} orb_seam;

void orb_seam_add(orb_seam *seam, const orb_clip_frame *frame);
// After the last frame.
void orb_seam_review(const orb_seam *seam, const orb_clip *clip, orb_review *review);

#endif
