#include "level.h"

const block level_blocks[] = {
    {{-LEVEL_REACH, -1, -LEVEL_REACH}, {LEVEL_REACH, 0, LEVEL_REACH}, BLOCK_GROUND},
    // The outer walls.
    {{-19, 0, -19}, {19, 4, -18}, BLOCK_RAMPART},
    {{-19, 0, 18}, {19, 4, 19}, BLOCK_RAMPART},
    {{-19, 0, -18}, {-18, 4, 18}, BLOCK_RAMPART},
    {{18, 0, -18}, {19, 4, 18}, BLOCK_RAMPART},
    // A corridor in the west, with a doorway and a low roof.
    {{-15, 0, -12}, {-14, 3, -1.5F}, BLOCK_WALL},
    {{-15, 0, 1.5F}, {-14, 3, 12}, BLOCK_WALL},
    {{-18, 3, -5}, {-13.8F, 3.5F, 5}, BLOCK_PILLAR},
    // Ruins in the south and the north.
    {{-10, 0, 8}, {-4, 2.5F, 9}, BLOCK_WALL},
    {{-10, 0, 9}, {-9, 2.5F, 14}, BLOCK_WALL},
    {{4, 0, 8}, {10, 2.5F, 9}, BLOCK_WALL},
    {{-8, 0, -12}, {-2, 4, -11}, BLOCK_WALL},
    {{2, 0, -12}, {8, 4, -11}, BLOCK_WALL},
    {{-3, 4, -12.2F}, {3, 5, -10.8F}, BLOCK_PILLAR},
    // A colonnade in the east.
    {{12, 0, -8}, {13, 4, -7}, BLOCK_PILLAR},
    {{12, 0, -4}, {13, 4, -3}, BLOCK_PILLAR},
    {{12, 0, 0}, {13, 4, 1}, BLOCK_PILLAR},
    {{12, 0, 4}, {13, 4, 5}, BLOCK_PILLAR},
    {{11.8F, 4, -8.4F}, {13.2F, 4.6F, 5.4F}, BLOCK_PILLAR},
    // The fountain.
    {{-2, 0, -2}, {2, 0.5F, 2}, BLOCK_PILLAR},
    {{-0.6F, 0.5F, -0.6F}, {0.6F, 2.8F, 0.6F}, BLOCK_PILLAR},
    // Crates to climb.
    {{5, 0, 9}, {6, 1, 10}, BLOCK_CRATE},
    {{6, 0, 9}, {8, 2, 11}, BLOCK_CRATE},
    {{-9, 0, -8}, {-7, 1, -7}, BLOCK_CRATE},
    {{-9, 1, -8}, {-8, 2, -7}, BLOCK_CRATE},
    {{14, 0, 14}, {16, 1, 16}, BLOCK_CRATE},
};
const size_t level_block_count = sizeof level_blocks / sizeof level_blocks[0];
const orb_vec3 level_crystal = {0, 4.4F, 0};

bool level_overlaps(orb_vec3 center, orb_vec3 half) {
    const orb_vec3 low = orb_vec3_sub(center, half);
    const orb_vec3 high = orb_vec3_add(center, half);
    for (const block *b = level_blocks; b < level_blocks + level_block_count; ++b) {
        if (low.x < b->high.x && high.x > b->low.x && low.y < b->high.y && high.y > b->low.y &&
            low.z < b->high.z && high.z > b->low.z) {
            return true;
        }
    }
    return false;
}

// The part of a line that is inside a box.
typedef struct stretch {
    float enter, leave;
} stretch;

// Cuts it down to where one coordinate is between `low` and `high`. False if nothing is left.
static bool narrow(stretch *inside, float from, float to, float low, float high) {
    if (from == to) {
        return from > low && from < high;
    }
    const float enter = ((from < to ? low : high) - from) / (to - from);
    const float leave = ((from < to ? high : low) - from) / (to - from);
    inside->enter = enter > inside->enter ? enter : inside->enter;
    inside->leave = leave < inside->leave ? leave : inside->leave;
    return inside->enter < inside->leave;
}

// A ray against blocks grown by the radius: a little cautious at their corners, and never late.
float level_cast(void *context, orb_vec3 from, orb_vec3 to, float radius) {
    (void)context;
    float nearest = 1;
    for (const block *b = level_blocks; b < level_blocks + level_block_count; ++b) {
        stretch inside = {0, nearest};
        if (narrow(&inside, from.x, to.x, b->low.x - radius, b->high.x + radius) &&
            narrow(&inside, from.z, to.z, b->low.z - radius, b->high.z + radius) &&
            narrow(&inside, from.y, to.y, b->low.y - radius, b->high.y + radius)) {
            nearest = inside.enter;
        }
    }
    return nearest;
}
