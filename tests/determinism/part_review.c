#include "hash.h"

#include <orbital/review.h>

static void run_review(uint64_t *hash) {
    random_state random = {1};
    orb_review_def def = orb_review_defaults();
    def.axes = random_axes(&random);
    orb_review review;
    orb_review_init(&review, &def);
    orb_review_frame frame = {.view = orb_view_defaults(), .subject.valid = true};
    frame.view.lens.far_clip = 8;
    orb_pose *pose = &frame.view.pose;
    for (int step = 0; step < 3000; ++step) {
        const float violence = random_below(&random, 50) == 0 ? 1 : 0.05F;
        pose->position = orb_vec3_lerp(pose->position, random_point(&random, 10), violence);
        pose->rotation = orb_quat_slerp(pose->rotation, random_rotation(&random), violence);
        frame.blending = step % 100 < 60;
        orb_review_step(&review, &frame, NULL, random_between(&random, 0, 0.03F));
        for (orb_finding finding; orb_review_next(&review, &finding);) {
            hash_bytes(hash, &finding.kind, sizeof finding.kind);
            hash_bytes(hash, &finding.start, sizeof finding.start);
            hash_float(hash, finding.value);
        }
    }
}

const hash_part review_part = {run_review, 0x63743693fac7cd09U};
