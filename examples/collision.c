// A camera that keeps two fighters in view, stays in front of a wall, and feels an explosion.
#include <orbital/collision.h>
#include <orbital/framing.h>
#include <orbital/group.h>
#include <orbital/shake.h>
#include <stdio.h>

// Your physics engine goes here. This scene is solid beyond z = 9.
static float cast(void *scene, orb_vec3 from, orb_vec3 to, float radius) {
    const float limit = *(const float *)scene - radius;
    if (from.z > limit) {
        return 0; // it starts inside
    }
    return to.z > limit ? (limit - from.z) / (to.z - from.z) : 1;
}

int main(void) {
    orb_group_member fighters[] = {{.weight = 1, .radius = 1}, {.weight = 1, .radius = 1}};
    orb_group_def group_def = orb_group_defaults();
    group_def.members = fighters;
    group_def.member_count = 2;
    orb_group group;
    orb_group_init(&group, &group_def);

    orb_framing_def framing_def = orb_framing_defaults();
    framing_def.halflife = 0.1F;
    orb_framing framing;
    orb_framing_init(&framing, &framing_def);

    float wall = 9;
    const orb_caster caster = {.cast = cast, .context = &wall};
    const orb_collision_def collision_def = orb_collision_defaults();
    orb_collision collision;
    orb_collision_init(&collision, &collision_def);

    orb_shake_def shake_def = orb_shake_defaults();
    shake_def.trauma = 0; // impulses only
    shake_def.angle = orb_radians(3);
    orb_shake shake;
    orb_shake_init(&shake, &shake_def);

    orb_impulse explosion = orb_impulse_defaults();
    explosion.position = (orb_vec3){2, 0, 0};
    explosion.reach = 30;
    orb_shake_add_impulse(&shake, &explosion);

    const float dt = 1.0F / 60;
    orb_view view = orb_view_defaults();
    for (int frame = 0; frame < 120; ++frame) {
        fighters[1].target.x += 5 * dt;
        orb_group_bounds bounds;
        orb_group_step(&group, &bounds);

        view.pose = (orb_pose){bounds.center, orb_quat_identity()}; // or from any rig and aim
        orb_framing_step(&framing, bounds.center, bounds.radius, dt, &view);

        view.pivot = (orb_pivot){bounds.center, true};
        orb_collision_step_view(&collision, &view, &caster, dt);
        orb_shake_step(&shake, view.pose, dt, &view.pose);
    }
    printf("The camera stops at z = %.2f\n", (double)view.pose.position.z);
    return view.pose.position.z < wall ? 0 : 1;
}
