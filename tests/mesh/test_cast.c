#include "reference.h"

static const orb_vec3 floor_triangle[] = {{0, 0, 0}, {4, 0, 0}, {0, 0, 4}};

TEST(a_sphere_meets_a_face_an_edge_or_a_corner) {
    orb_mesh *mesh = mesh_of(floor_triangle, 1);
    for (int side = -1; side <= 1; side += 2) {
        assert_near(orb_mesh_cast(mesh, vec3(1, 10 * side, 1), vec3(1, 0, 1), 1), 0.9, 1e-7);
        assert_near(orb_mesh_cast(mesh, vec3(1, 10 * side, 1), vec3(1, -10 * side, 1), 0), 0.5, 0);
        assert_near(orb_mesh_cast(mesh, vec3(1, 10 * side, -3), vec3(1, 0, -3), 5), 0.6, 1e-7);
    }
    assert_near(orb_mesh_cast(mesh, vec3(-10, 3, 0), vec3(0, 3, 0), 5), 0.6, 1e-7);
    assert_near(orb_mesh_cast(mesh, vec3(1, 0, -10), vec3(1, 0, 0), 1), 0.9, 1e-7);
    assert_near(orb_mesh_cast(mesh, vec3(1, 3, 1), vec3(1, 1.5, 1), 1), 1, 0);
    assert_near(orb_mesh_cast(mesh, vec3(-9, 1.001, 1), vec3(9, 1.001, 1), 1), 1, 0);
    orb_mesh_destroy(mesh);
}

TEST(a_cast_that_starts_in_contact_gives_zero_whichever_way_it_goes) {
    orb_mesh *mesh = mesh_of(floor_triangle, 1);
    const orb_vec3 starts[] = {{1, 0.5F, 1}, {1, 1, 1}, {2, 0, -0.5F}, {-0.5F, 0.5F, -0.5F}};
    for (size_t i = 0; i < 4; ++i) {
        assert_near(orb_mesh_cast(mesh, starts[i], vec3(-9, 9, -9), 1), 0, 0);
        assert_near(orb_mesh_cast(mesh, starts[i], starts[i], 1), 0, 0);
    }
    const float zero = 0, ray = orb_mesh_cast(mesh, vec3(1, 0, 1), vec3(1, -5, 1), 0);
    assert_same_bits(ray, zero);
    assert_near(orb_mesh_cast(mesh, vec3(3, 0, 3), vec3(3, 0, 3), 1), 1, 0);
    assert_near(orb_mesh_cast(mesh, vec3(1, 0, 1), vec3(1, 0, 1), 0), 1, 0);
    orb_mesh_destroy(mesh);
}

TEST(casts_agree_with_brute_force_at_any_scale_and_place) {
    enum { count = 150 };
    const float scales[] = {1, 1, 1e-20F, 1e20F}, places[] = {0, 5000, 0, 0};
    random_state random = {1};
    int hits = 0, contacts = 0, misses = 0;
    for (size_t scene = 0; scene < 4; ++scene) {
        const float scale = scales[scene];
        const orb_vec3 place = vec3(places[scene], 0, -places[scene]);
        orb_vec3 corners[3 * count];
        scatter(&random, corners, count, 8 * scale, 5 * scale);
        for (int i = 0; i < 3 * count; ++i) {
            corners[i] = orb_vec3_add(corners[i], place);
        }
        orb_mesh *mesh = mesh_of(corners, count);
        for (int i = 0; i < 600; ++i) {
            const orb_vec3 from = orb_vec3_add(place, random_point(&random, 9 * scale));
            const orb_vec3 to = orb_vec3_add(from, random_point(&random, 9 * scale));
            const float radius = i % 3 == 0 ? 0 : random_between(&random, 0, scale);
            const float t = orb_mesh_cast(mesh, from, to, radius);
            assert_near(t, brute_force(corners, count, from, to, radius), 1e-7);
            ++*(t == 0 ? &contacts : t == 1 ? &misses : &hits);
        }
        orb_mesh_destroy(mesh);
    }
    assert_true(hits > 500 && contacts > 100 && misses > 500);
}

static orb_vec3 grid_point(random_state *random) {
    const orb_vec3 p = random_point(random, 4);
    return vec3(round(p.x), round(p.y), round(p.z));
}

// Levels are built on a grid, where casts run exactly along edges and planes.
TEST(spheres_agree_with_brute_force_on_a_grid) {
    random_state random = {2};
    for (int i = 0; i < 20000; ++i) {
        orb_vec3 corners[3];
        for (int k = 0; k < 3; ++k) {
            corners[k] = grid_point(&random);
            corners[k].y *= (float)(i % 2);
        }
        orb_mesh *mesh = mesh_of(corners, 1);
        const orb_vec3 from = grid_point(&random);
        const orb_vec3 to =
            i % 3 ? grid_point(&random) : orb_vec3_add(from, orb_vec3_sub(corners[1], corners[0]));
        const size_t kept = orb_mesh_triangle_count(mesh);
        assert_near(orb_mesh_cast(mesh, from, to, 1.2345F),
                    brute_force(corners, kept, from, to, 1.2345F), 1e-7);
        orb_mesh_destroy(mesh);
    }
}

TEST(no_ray_slips_through_a_shared_edge_or_corner) {
    enum { side = 12 };
    random_state random = {3};
    orb_vec3 vertices[side * side];
    uint32_t indices[6 * side * side], count = 0;
    for (uint32_t i = 0; i < side * side; ++i) {
        const uint32_t x = i % side, z = i / side;
        // In 4096ths, so that the middle of an edge is a float too.
        vertices[i] =
            orb_vec3_add(vec3(x, 0, z), orb_vec3_scale(grid_point(&random), 37.0F / 4096));
        if (x + 1 < side && z + 1 < side) {
            const uint32_t quad[] = {i, i + 1, i + side, i + 1, i + side, i + side + 1};
            memcpy(&indices[count], quad, sizeof quad);
            count += 6;
        }
    }
    const orb_mesh_def def = {vertices, (size_t)side * side, 0, indices, count};
    orb_mesh *mesh;
    assert_ok(orb_mesh_create(&def, &mesh, NULL));
    for (int i = 0; i < 50000; ++i) {
        const uint32_t x = 2 + random_below(&random, side - 4);
        const uint32_t corner = x + side * (2 + random_below(&random, side - 4));
        const uint32_t neighbours[] = {corner, corner + 1, corner + side, corner + side - 1};
        const orb_vec3 aim = orb_vec3_lerp(vertices[corner], vertices[neighbours[i % 4]], 0.5F);
        const orb_vec3 way = orb_vec3_add(grid_point(&random), vec3(0, i % 8 < 4 ? 7 : -7, 0));
        assert_near(orb_mesh_cast(mesh, orb_vec3_sub(aim, way), orb_vec3_add(aim, way), 0), 0.5,
                    1e-7);
    }
    orb_mesh_destroy(mesh);
}

TEST(a_ray_in_the_plane_of_a_ramp_does_not_hit_it_from_afar) {
    random_state random = {4};
    for (int i = 0; i < 50000; ++i) {
        orb_vec3 p[5];
        for (int k = 0; k < 5; ++k) {
            p[k] = grid_point(&random);
            p[k].y = 3 * p[k].x - 7 * p[k].z;
        }
        orb_mesh *mesh = mesh_of(p, 1);
        if (orb_mesh_cast(mesh, p[3], p[4], 0) < 1) {
            // The ray's line does cross the triangle.
            const orb_vec3 before = orb_vec3_lerp(p[3], p[4], -16),
                           after = orb_vec3_lerp(p[3], p[4], 16);
            assert_true(brute_force(p, 1, before, after, 1e-6) < 1);
        }
        orb_mesh_destroy(mesh);
    }
}

TEST(a_small_sphere_from_far_away_keeps_its_size) {
    orb_mesh *mesh = mesh_of(floor_triangle, 1);
    assert_near(orb_mesh_cast(mesh, vec3(1, 1e7, -0.009), vec3(1, -1e7, -0.009), 0.01F), 0.5, 1e-7);
    assert_near(orb_mesh_cast(mesh, vec3(1, 1e7, -0.011), vec3(1, -1e7, -0.011), 0.01F), 1, 0);
    assert_near(orb_mesh_cast(mesh, vec3(1, FLT_MAX, 1), vec3(1, -FLT_MAX, 1), 0), 0.5, 1e-7);
    assert_near(orb_mesh_cast(mesh, vec3(1, 1, 1), vec3(2, 2, 2), FLT_MAX), 0, 0);
    orb_mesh_destroy(mesh);
}

TEST(a_cast_that_makes_no_sense_gives_nan) {
    orb_mesh *mesh = mesh_of(floor_triangle, 1);
    const orb_caster caster = orb_mesh_caster(mesh);
    const orb_vec3 a = {1, 1, 1}, b = {1, -1, 1};
    assert_near(caster.cast(caster.context, a, b, 0), 0.5, 0);
    assert_true(isnan(orb_mesh_cast(mesh, vec3(NAN, 0, 0), b, 0)));
    assert_true(isnan(orb_mesh_cast(mesh, a, vec3(0, INFINITY, 0), 0)));
    assert_true(isnan(orb_mesh_cast(mesh, a, b, -1)));
    assert_true(isnan(orb_mesh_cast(mesh, a, b, INFINITY)));
    assert_near(orb_mesh_cast(NULL, a, b, 1), 1, 0);
    orb_mesh_destroy(mesh);
}

TEST(a_scene_agrees_with_brute_force_on_its_moved_triangles) {
    enum { count = 30, copies = 4 };
    random_state random = {5};
    orb_vec3 corners[3 * count], moved[3 * count * copies];
    scatter(&random, corners, count, 3, 3);
    orb_mesh *mesh = mesh_of(corners, count);
    orb_mesh_instance instances[copies + 1] = {{0}}; // the last is left out
    const orb_mesh_scene scene = {instances, copies + 1};
    const orb_caster caster = orb_mesh_scene_caster(&scene);
    int hits = 0;
    for (int round = 0; round < 800; ++round) {
        for (int i = 0; i < copies; ++i) {
            orb_transform transform = {.position = random_point(&random, 5)};
            transform.rotation = random_rotation(&random);
            transform.scale = random_point(&random, 2);
            for (int k = 0; k < 3 * count; ++k) {
                moved[3 * count * i + k] = orb_transform_point(transform, corners[k]);
            }
            const orb_quat q = transform.rotation;
            transform.rotation = (orb_quat){4 * q.x, 4 * q.y, 4 * q.z, 4 * q.w};
            instances[i] = (orb_mesh_instance){mesh, transform};
        }
        const orb_vec3 from = random_point(&random, 8);
        const orb_vec3 to = random_point(&random, 8);
        const float radius = round % 2 ? 0 : 0.4F;
        const float t = caster.cast(caster.context, from, to, radius);
        assert_near(t, brute_force(moved, (size_t)count * copies, from, to, radius), 1e-4);
        hits += t < 1;
    }
    assert_at_least(hits, 200);
    orb_mesh_destroy(mesh);
}

TEST(a_zero_scale_flattens_or_hides_its_own_instance_alone) {
    const orb_vec3 ramp[] = {{0, 0, 0}, {4, 2, 0}, {0, 2, 4}};
    orb_mesh *mesh = mesh_of(ramp, 1), *floor = mesh_of(floor_triangle, 1);
    orb_mesh_instance instances[] = {{mesh, orb_transform_identity()},
                                     {floor, orb_transform_identity()}};
    instances[1].transform.position.y = -5;
    const orb_mesh_scene scene = {instances, 2};
    instances[0].transform.scale = vec3(1, 0, 1);
    assert_near(orb_mesh_scene_cast(&scene, vec3(1, 10, 1), vec3(1, -10, 1), 0), 0.5, 1e-7);
    assert_near(orb_mesh_scene_cast(&scene, vec3(1, 10, 1), vec3(1, -10, 1), 2), 0.4, 1e-7);
    instances[0].transform.scale = vec3(0, 0, 0);
    assert_near(orb_mesh_scene_cast(&scene, vec3(1, 10, 1), vec3(1, -10, 1), 2), 0.65, 1e-7);
    orb_mesh_destroy(mesh);
    orb_mesh_destroy(floor);
}

TEST(a_transform_that_makes_no_sense_gives_nan) {
    orb_mesh *mesh = mesh_of(floor_triangle, 1);
    const orb_transform bad[] = {{{NAN, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}},
                                 {{0, 0, 0}, {0, NAN, 0, 1}, {1, 1, 1}},
                                 {{0, 0, 0}, {0, 0, 0, 0}, {1, 1, 1}},
                                 {{0, 0, 0}, {0, 0, 0, 1}, {1, INFINITY, 1}}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; ++i) {
        const orb_mesh_instance instance = {mesh, bad[i]};
        const orb_mesh_scene scene = {&instance, 1};
        assert_true(isnan(orb_mesh_scene_cast(&scene, vec3(1, 1, 1), vec3(1, -1, 1), 0)));
    }
    const orb_mesh_scene empty = {0};
    assert_near(orb_mesh_scene_cast(&empty, vec3(1, 1, 1), vec3(1, -1, 1), 0), 1, 0);
    assert_true(isnan(orb_mesh_scene_cast(&empty, vec3(1, 1, 1), vec3(1, -1, 1), NAN)));
    orb_mesh_destroy(mesh);
}

RUN_TESTS(cmocka_unit_test(a_sphere_meets_a_face_an_edge_or_a_corner),
          cmocka_unit_test(a_cast_that_starts_in_contact_gives_zero_whichever_way_it_goes),
          cmocka_unit_test(casts_agree_with_brute_force_at_any_scale_and_place),
          cmocka_unit_test(spheres_agree_with_brute_force_on_a_grid),
          cmocka_unit_test(no_ray_slips_through_a_shared_edge_or_corner),
          cmocka_unit_test(a_ray_in_the_plane_of_a_ramp_does_not_hit_it_from_afar),
          cmocka_unit_test(a_small_sphere_from_far_away_keeps_its_size),
          cmocka_unit_test(a_cast_that_makes_no_sense_gives_nan),
          cmocka_unit_test(a_scene_agrees_with_brute_force_on_its_moved_triangles),
          cmocka_unit_test(a_zero_scale_flattens_or_hides_its_own_instance_alone),
          cmocka_unit_test(a_transform_that_makes_no_sense_gives_nan))
