#include "hash.h"

#include "viewer/monkey.h"

static void run_viewer(uint64_t *hash) {
    random_state random = {5};
    for (int session = 0; session < 30; ++session) {
        const orb_viewer_def def = monkey_def(&random);
        orb_viewer viewer;
        orb_viewer_init(&viewer, &def);
        for (int i = 0; i < 200; ++i) {
            float numbers[monkey_numbers];
            for (int k = 0; k < monkey_numbers; ++k) {
                numbers[k] = random_between(&random, -1, 1);
            }
            hash_float(hash, (float)monkey_act(&viewer, &random, numbers));
            const orb_view view = orb_viewer_get_view(&viewer);
            hash_pose(hash, view.pose);
            hash_bytes(hash, &view.lens, sizeof view.lens);
        }
    }
}

const hash_part viewer_part = {run_viewer, 0x9b0c221cc5be436cU};
