#include "draw.h"

#include <math.h>

static const orb_vec3 x_axis = {1, 0, 0};
static const orb_vec3 y_axis = {0, 1, 0};

static uint32_t lit(uint32_t surface, const orb_vec3 *corners) {
    const orb_vec3 normal = orb_vec3_normalize(
        orb_vec3_cross(orb_vec3_sub(corners[1], corners[0]), orb_vec3_sub(corners[2], corners[0])));
    const uint32_t color =
        color_mix(surface, SHADOW_COLOR, 0.3F - 0.33F * orb_vec3_dot(normal, sun));
    // Bricks and planks are patterns for upright faces.
    const uint32_t kind = surface >> FINISH_SHIFT;
    return kind == FINISH_TILES || fabsf(normal.y) < 0.5F ? kind << FINISH_SHIFT | color : color;
}

static orb_transform placed(orb_vec3 position, orb_vec3 axis, float angle) {
    return (orb_transform){position, orb_quat_from_axis_angle(axis, angle), {1, 1, 1}};
}

static void draw_box(raster *faces, orb_transform frame, orb_vec3 low, orb_vec3 high,
                     uint32_t surface) {
    // In a corner's number, bits 1, 2 and 4 mean high in x, y and z.
    static const int sides[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (int side = 0; side < 6; ++side) {
        orb_vec3 corners[4];
        for (int i = 0; i < 4; ++i) {
            const int bits = sides[side][i];
            const orb_vec3 corner = {bits & 1 ? high.x : low.x, bits & 2 ? high.y : low.y,
                                     bits & 4 ? high.z : low.z};
            corners[i] = orb_transform_point(frame, corner);
        }
        raster_face(faces, corners, 4, lit(surface, corners));
    }
}

// A ball of `bands` from pole to pole; with two it is a gem. One that glows has no dark side.
static void draw_ball(raster *faces, orb_transform frame, float radius, int bands, uint32_t color,
                      float glow) {
    const int slices = bands + 4;
    for (int face = 0; face < bands * slices; ++face) {
        const int band = face / slices;
        // The first three corners must differ, so start away from the pole.
        const int first = band == bands - 1 ? 2 : 0;
        orb_vec3 corners[4];
        for (int i = 0; i < 4; ++i) {
            const int corner = (first + i) % 4;
            const float down = ORB_PI * (float)(band + (corner == 1 || corner == 2)) / (float)bands;
            const float around =
                2 * ORB_PI * (float)(face % slices + (corner >= 2)) / (float)slices;
            const orb_vec3 point = {orb_sin(down) * orb_sin(around), orb_cos(down),
                                    orb_sin(down) * orb_cos(around)};
            corners[i] = orb_transform_point(frame, orb_vec3_scale(point, radius));
        }
        raster_face(faces, corners, 4, color_mix(lit(color, corners), color, glow));
    }
}

// Hangs from `joint`, and swings forward by `angle`.
static void draw_limb(raster *faces, orb_transform trunk, orb_vec3 joint, float angle,
                      orb_vec2 size, uint32_t color, uint32_t tip_color) {
    orb_transform limb = placed(orb_transform_point(trunk, joint), x_axis, angle);
    limb.rotation = orb_quat_mul(trunk.rotation, limb.rotation);
    const float half = size.x / 2;
    const float tip = 0.14F - size.y;
    draw_box(faces, limb, (orb_vec3){-half, tip, -half}, (orb_vec3){half, 0.05F, half}, color);
    draw_box(faces, limb, (orb_vec3){-half, -size.y, -half}, (orb_vec3){half, tip, half},
             tip_color);
}

static void draw_hero(raster *faces, const game *state) {
    enum { skin = 0xF6C9A0, leather = 0x6B4226, cloth = 0x34406B, scarf = 0xFFC53D };
    static const struct {
        orb_vec3 low, high;
        uint32_t color;
    } parts[] = {
        {{-0.23F, -0.2F, -0.14F}, {0.23F, 0.42F, 0.14F}, HERO_COLOR},
        {{-0.16F, -0.05F, 0.14F}, {0.16F, 0.33F, 0.28F}, 0xC9803F},
        {{-0.19F, 0.42F, -0.17F}, {0.19F, 0.5F, 0.17F}, scarf},
        {{-0.15F, 0.5F, -0.15F}, {0.15F, 0.76F, 0.15F}, skin},
        {{-0.17F, 0.74F, -0.17F}, {0.17F, 0.86F, 0.17F}, leather},
        {{-0.17F, 0.56F, 0.02F}, {0.17F, 0.74F, 0.17F}, leather},
        {{-0.1F, 0.63F, -0.16F}, {-0.05F, 0.69F, -0.15F}, cloth},
        {{0.05F, 0.63F, -0.16F}, {0.1F, 0.69F, -0.15F}, cloth},
    };
    const body *hero = &state->hero;
    const orb_transform trunk = placed(hero->center, y_axis, state->heading);
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; ++i) {
        draw_box(faces, trunk, parts[i].low, parts[i].high, parts[i].color);
    }
    const float swing =
        orb_sin(state->stride * 2.2F) * hypotf(hero->velocity.x, hero->velocity.z) / 7;
    const float right_arm = state->mode == MODE_SHOULDER ? ORB_PI / 2 : swing;
    const orb_vec2 leg = {0.19F, 0.7F};
    const orb_vec2 arm = {0.13F, 0.58F};
    draw_limb(faces, trunk, (orb_vec3){-0.12F, -0.2F, 0}, swing, leg, cloth, leather);
    draw_limb(faces, trunk, (orb_vec3){0.12F, -0.2F, 0}, -swing, leg, cloth, leather);
    draw_limb(faces, trunk, (orb_vec3){-0.3F, 0.35F, 0}, -swing, arm, HERO_COLOR, skin);
    draw_limb(faces, trunk, (orb_vec3){0.3F, 0.35F, 0}, right_arm, arm, HERO_COLOR, skin);
}

static void draw_drone(raster *faces, const game *state) {
    const orb_transform frame = placed(state->drone, y_axis, state->time * 3);
    draw_ball(faces, frame, 0.36F, 6, DRONE_COLOR, 0);
    for (int i = 0; i < 3; ++i) {
        const float angle = state->time * 3 + (float)i * 2 * ORB_PI / 3;
        draw_box(faces, placed(state->drone, y_axis, angle), (orb_vec3){0.3F, -0.04F, -0.1F},
                 (orb_vec3){0.68F, 0.04F, 0.1F}, 0x3A3F4B);
    }
}

static void draw_explosion(raster *faces, orb_vec3 center, float left) {
    enum { flames = 28 };
    const float golden_angle = 2.4F; // spreads them with no pattern
    const float spread = orb_curve_value(ORB_CURVE_EXPO_OUT, 1 - left);
    for (int i = 0; i < flames; ++i) {
        const float rise = (float)i / (float)flames;
        const float angle = (float)i * golden_angle;
        const float reach = (float)(1 + i % 3) * 0.8F;
        const orb_vec3 way = {orb_sin(angle) * (1 - rise * rise), rise * (1.8F - left),
                              orb_cos(angle) * (1 - rise * rise)};
        const orb_vec3 at = orb_vec3_add(center, orb_vec3_scale(way, reach * spread));
        const uint32_t fire = color_mix(0xFFF2A0, 0xFF5A1F, reach / 2.4F + 0.6F - left);
        draw_ball(faces, placed(at, way, angle), fminf(left * 2, 1) * (1.1F - reach / 3), 5,
                  color_mix(0x55505A, fire, left * 2.5F), left * 0.7F);
    }
}

void draw_models(raster *faces, const game *state, const orb_view *view) {
    static const uint32_t surfaces[] = {
        [BLOCK_GROUND] = FINISH_TILES << FINISH_SHIFT | 0xD9CDB0,
        [BLOCK_RAMPART] = FINISH_BRICKS << FINISH_SHIFT | 0xA9B4C8,
        [BLOCK_WALL] = FINISH_BRICKS << FINISH_SHIFT | 0xE8A074,
        [BLOCK_PILLAR] = FINISH_PLAIN << FINISH_SHIFT | 0xFFF6E5,
        [BLOCK_CRATE] = FINISH_PLANKS << FINISH_SHIFT | 0x58B09C,
    };
    raster_begin(faces, view);
    for (const block *b = level_blocks; b < level_blocks + level_block_count; ++b) {
        draw_box(faces, orb_transform_identity(), b->low, b->high, surfaces[b->kind]);
    }
    orb_transform crystal = placed(level_crystal, y_axis, state->time);
    crystal.scale.y = 1.8F;
    draw_ball(faces, crystal, 0.65F, 2, 0x5FF5E6, 0);
    draw_drone(faces, state);

    // With a wall at the hero's back, the camera comes so close that the hero would fill the view.
    const float least_distance = 0.8F;
    if (orb_vec3_length(orb_vec3_sub(view->pose.position, state->head)) > least_distance) {
        draw_hero(faces, state);
    }
    if (state->fuse > 0) {
        const uint32_t color = orb_sin(state->fuse * 30) > 0 ? 0xFF7A30 : 0x30323C;
        draw_ball(faces, placed(state->bomb.center, x_axis, 0), 0.2F, 5, color, 0);
    }
    if (state->blast > 0) {
        draw_explosion(faces, state->bomb.center, state->blast);
    }
}
