#include "draw.h"

#include <math.h>

const orb_vec3 sun = {-0.48F, 0.8F, 0.36F};

enum { horizon_color = 0xFBE6CC, zenith_color = 0x5C9DE6, meadow_color = 0x8FB08A };
static const float texels_per_metre = (LIGHT_MAP_SIZE - 2) / (2.0F * (float)LEVEL_REACH);

// A few rays around the sun, so that shadows have soft edges; and darker at the foot of a wall.
static float shade_at(orb_vec3 point) {
    static const orb_vec3 spread[] = {
        {0.5F, 0, 0.2F}, {-0.5F, 0, -0.2F}, {-0.2F, 0, 0.5F}, {0.2F, 0, -0.5F}};
    const orb_vec3 sky = orb_vec3_add(point, orb_vec3_scale(sun, 20));
    float shade = 0;
    for (int i = 0; i < 4; ++i) {
        const float reach = 0.07F * (float)(i + 1);
        shade += level_cast(NULL, point, orb_vec3_add(sky, spread[i]), 0) < 1 ? 0.1F : 0;
        shade += level_overlaps(point, (orb_vec3){reach, 0, reach}) ? 0.035F : 0;
    }
    return shade;
}

void draw_prepare(renderer *target) {
    for (int row = 0; row < LIGHT_MAP_SIZE; ++row) {
        for (int column = 0; column < LIGHT_MAP_SIZE; ++column) {
            target->ground_shade[row][column] =
                shade_at((orb_vec3){(float)column / texels_per_metre - (float)LEVEL_REACH, 0.01F,
                                    (float)row / texels_per_metre - (float)LEVEL_REACH});
        }
    }
}

static float wall_shadow(const renderer *target, orb_vec3 point) {
    const float u = (point.x + (float)LEVEL_REACH) * texels_per_metre;
    const float v = (point.z + (float)LEVEL_REACH) * texels_per_metre;
    if (!(u >= 0 && v >= 0 && u < LIGHT_MAP_SIZE - 1 && v < LIGHT_MAP_SIZE - 1)) {
        return 0;
    }
    const float *above = &target->ground_shade[(int)v][(int)u];
    const float *below = &target->ground_shade[(int)v + 1][(int)u];
    const float across = u - (float)(int)u;
    const float upper = above[0] + (above[1] - above[0]) * across;
    const float lower = below[0] + (below[1] - below[0]) * across;
    return upper + (lower - upper) * (v - (float)(int)v);
}

static float blob_shadow(orb_vec3 point, orb_vec3 caster) {
    const float x = point.x - caster.x;
    const float z = point.z - caster.z;
    const float shade = 0.4F - 1.3F * (x * x + z * z);
    return shade > 0 ? shade : 0;
}

// Which cell of a grid a coordinate is in, counted from outside the level.
static int cell_of(float coordinate) { return (int)(coordinate + 256.01F); }

// 1 on the grid's lines and 0 between them. They widen and fade with distance, so as not to
// shimmer.
static float seam(float coordinate, float blur) {
    const float from_line = fabsf(coordinate + 256 - (float)cell_of(coordinate + 0.5F));
    const float width = 0.03F + blur;
    return from_line < width ? (width - from_line) * 0.03F / (width * width) : 0;
}

// Each stone is a little lighter or darker than its neighbours.
static float stones(float u, float v, float blur) {
    const uint32_t hash = (uint32_t)(cell_of(u) * 73 + cell_of(v) * 1549) * 2654435761U;
    return (float)((hash ^ hash >> 15) * 2654435761U >> 29) * 0.012F +
           0.25F * (seam(u, blur) + seam(v, blur));
}

static float pattern(const renderer *target, const game *state, finish kind, orb_vec3 p,
                     float depth) {
    const float blur = depth * 0.004F;
    switch (kind) {
    case FINISH_TILES:
        return stones(p.x, p.z, blur) + wall_shadow(target, p) +
               blob_shadow(p, state->hero.center) + blob_shadow(p, state->drone);
    case FINISH_BRICKS:
        // Walls stand along the axes, so on each of them just one of x and z varies.
        return stones(p.x + p.z + 0.25F + (float)(cell_of(p.y * 2) % 2) / 2, p.y * 2, blur);
    case FINISH_PLANKS:
        return 0.5F * seam((p.x + p.z) * 4 + 0.5F, blur * 2);
    default:
        return 0;
    }
}

static uint32_t sky_color(orb_vec3 ray) {
    const float rise = ray.y / sqrtf(ray.x * ray.x + ray.y * ray.y + ray.z * ray.z);
    return rise > 0 ? color_mix(horizon_color, zenith_color, rise * 1.3F / (rise + 0.22F))
                    : color_mix(horizon_color, meadow_color, -rise * 5);
}

// From the eye to the point one metre ahead that is seen at a pixel's centre.
static orb_vec3 ray_through(const orb_view *view, int x, int y) {
    const orb_vec2 screen = {(float)(2 * x + 1) / (float)CANVAS_WIDTH - 1,
                             1 - (float)(2 * y + 1) / (float)CANVAS_HEIGHT};
    return orb_vec3_sub(orb_view_from_screen(view, screen, 1, NULL), view->pose.position);
}

static orb_vec3 along(orb_vec3 start, orb_vec3 way, float t) {
    return (orb_vec3){start.x + way.x * t, start.y + way.y * t, start.z + way.z * t};
}

void draw_shading(renderer *target, const game *state, const orb_view *view) {
    const float haze_per_metre = 0.006F;
    for (int y = 0; y < CANVAS_HEIGHT; ++y) {
        const orb_vec3 first = ray_through(view, 0, y);
        const orb_vec3 across = orb_vec3_sub(ray_through(view, CANVAS_WIDTH, y), first);
        for (int x = 0; x < CANVAS_WIDTH; ++x) {
            const orb_vec3 ray = along(first, across, (float)x * (1.0F / (float)CANVAS_WIDTH));
            if (target->faces.nearness[y][x] == 0) {
                target->picture.pixels[y][x] = sky_color(ray);
                continue;
            }
            const float depth = 1 / target->faces.nearness[y][x];
            const uint32_t surface = target->faces.surface[y][x];
            const float shade = pattern(target, state, (finish)(surface >> FINISH_SHIFT),
                                        along(view->pose.position, ray, depth), depth);
            target->picture.pixels[y][x] = color_mix(color_mix(surface, SHADOW_COLOR, shade),
                                                     horizon_color, depth * haze_per_metre);
        }
    }
}
