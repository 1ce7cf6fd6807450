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
    // Ruins in the south.
    {{-10, 0, 8}, {-4, 2.5F, 9}, BLOCK_WALL},
    {{-10, 0, 9}, {-9, 2.5F, 14}, BLOCK_WALL},
    {{4, 0, 8}, {10, 2.5F, 9}, BLOCK_WALL},
    // A house along the north side. Its front has a door to each of its three parts.
    {{-15, 0, -18}, {-14, 4, -12}, BLOCK_WALL},
    {{-14, 0, -12}, {-12, 4, -11.5F}, BLOCK_WALL},
    {{-12, 2.2F, -12}, {-10.4F, 4, -11.5F}, BLOCK_WALL},
    {{-10.4F, 0, -12}, {-0.8F, 4, -11.5F}, BLOCK_WALL},
    {{-0.8F, 2.5F, -12}, {0.8F, 4, -11.5F}, BLOCK_WALL},
    {{0.8F, 0, -12}, {14.7F, 4, -11.5F}, BLOCK_WALL},
    {{16.3F, 0, -12}, {18, 4, -11.5F}, BLOCK_WALL},
    {{-15, 4, -18}, {6, 4.4F, -11.3F}, BLOCK_PILLAR},
    // Its west room has a low ceiling, and a door to the hall.
    {{-14, 2.2F, -18}, {-6.5F, 4, -12}, BLOCK_RAMPART},
    {{-6.5F, 0, -18}, {-6, 4, -15.8F}, BLOCK_WALL},
    {{-6.5F, 2.2F, -15.8F}, {-6, 4, -14.2F}, BLOCK_WALL},
    {{-6.5F, 0, -14.2F}, {-6, 4, -12}, BLOCK_WALL},
    // The hall's pillars.
    {{-3.3F, 0, -16.6F}, {-2.7F, 4, -16}, BLOCK_PILLAR},
    {{-3.3F, 0, -14}, {-2.7F, 4, -13.4F}, BLOCK_PILLAR},
    {{2.7F, 0, -16.6F}, {3.3F, 4, -16}, BLOCK_PILLAR},
    {{2.7F, 0, -14}, {3.3F, 4, -13.4F}, BLOCK_PILLAR},
    // Stairs from the hall up to the east room.
    {{6, 0, -15}, {11, 4, -12}, BLOCK_WALL},
    {{7, 0, -18}, {7.5F, 0.2F, -15}, BLOCK_PILLAR},
    {{7.5F, 0, -18}, {8, 0.4F, -15}, BLOCK_PILLAR},
    {{8, 0, -18}, {8.5F, 0.6F, -15}, BLOCK_PILLAR},
    {{8.5F, 0, -18}, {9, 0.8F, -15}, BLOCK_PILLAR},
    {{9, 0, -18}, {9.5F, 1, -15}, BLOCK_PILLAR},
    {{9.5F, 0, -18}, {10, 1.2F, -15}, BLOCK_PILLAR},
    {{10, 0, -18}, {10.5F, 1.4F, -15}, BLOCK_PILLAR},
    {{10.5F, 0, -18}, {11, 1.6F, -15}, BLOCK_PILLAR},
    {{11, 0, -18}, {18, 1.8F, -12}, BLOCK_RAMPART},
    {{6, 4, -19}, {19, 5.2F, -18}, BLOCK_RAMPART},
    {{18, 4, -18}, {19, 5.2F, -11.5F}, BLOCK_RAMPART},
    {{6, 4, -18}, {6.5F, 5.2F, -15}, BLOCK_WALL},
    {{6, 4, -15}, {11, 5.2F, -12}, BLOCK_WALL},
    {{6, 4, -12}, {18, 5.2F, -11.5F}, BLOCK_WALL},
    {{5.8F, 5.2F, -19}, {19, 5.6F, -11.3F}, BLOCK_PILLAR},
    // Stairs from that room's door down to the yard.
    {{14.7F, 0, -12}, {16.3F, 1.8F, -11.5F}, BLOCK_PILLAR},
    {{14, 0, -11.5F}, {17, 1.8F, -11}, BLOCK_PILLAR},
    {{14, 0, -11}, {17, 1.6F, -10.5F}, BLOCK_PILLAR},
    {{14, 0, -10.5F}, {17, 1.4F, -10}, BLOCK_PILLAR},
    {{14, 0, -10}, {17, 1.2F, -9.5F}, BLOCK_PILLAR},
    {{14, 0, -9.5F}, {17, 1, -9}, BLOCK_PILLAR},
    {{14, 0, -9}, {17, 0.8F, -8.5F}, BLOCK_PILLAR},
    {{14, 0, -8.5F}, {17, 0.6F, -8}, BLOCK_PILLAR},
    {{14, 0, -8}, {17, 0.4F, -7.5F}, BLOCK_PILLAR},
    {{14, 0, -7.5F}, {17, 0.2F, -7}, BLOCK_PILLAR},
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
