// The walls, and the two questions that a physics engine would answer about them.
// Y is up and lengths are metres.
#ifndef GAME_LEVEL_H
#define GAME_LEVEL_H

#include <orbital/orbital.h>

typedef enum block_kind {
    BLOCK_GROUND,
    BLOCK_RAMPART,
    BLOCK_WALL,
    BLOCK_PILLAR,
    BLOCK_CRATE
} block_kind;

typedef struct block {
    orb_vec3 low, high;
    block_kind kind;
} block;

/// From the centre to the outside of the outer walls.
enum { LEVEL_REACH = 19 };

extern const block level_blocks[];
extern const size_t level_block_count;
/// The crystal over the fountain, which the cut-scene shows.
extern const orb_vec3 level_crystal;

/// Whether a box, given by its centre and half its size, reaches into a block.
bool level_overlaps(orb_vec3 center, orb_vec3 half);

/// The fraction of the way at which a sphere first touches a block, as orb_caster asks.
/// `context` is not used.
float level_cast(void *context, orb_vec3 from, orb_vec3 to, float radius);

#endif
