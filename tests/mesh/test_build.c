#include "mesh/mesh.h"

#include "reference.h"
#include "support/allocator.h"

static const orb_vec3 square[] = {{0, 0, 0}, {1, 0, 0}, {1, 0, 1}, {0, 0, 1}};
static const uint32_t square_indices[] = {0, 1, 2, 0, 2, 3};

static void assert_refused(orb_mesh_def def, orb_status status, const char *field, size_t item) {
    orb_mesh *mesh;
    orb_mesh_fault fault;
    assert_int_equal(orb_mesh_create(&def, &mesh, NULL), status);
    assert_int_equal(orb_mesh_create(&def, &mesh, &fault), status);
    assert_null(mesh);
    assert_string_equal(fault.reason.field, field);
    assert_int_equal(fault.item, item);
}

TEST(a_refusal_names_what_is_wrong) {
    const orb_status range = ORB_ERROR_OUT_OF_RANGE;
    const orb_vec3 broken[] = {{0, 0, 0}, {1, 0, 0}, {1, INFINITY, 1}, {NAN, 0, 1}};
    assert_refused((orb_mesh_def){broken, 4, 0, square_indices, 6}, ORB_ERROR_NOT_FINITE,
                   "vertices", 2);
    assert_refused((orb_mesh_def){square, 3, 0, square_indices, 6}, range, "indices", 5);
    assert_refused((orb_mesh_def){square, 4, 0, square_indices, 5}, range, "index_count", 0);
    assert_refused((orb_mesh_def){square, 3, 0, NULL, 6}, range, "index_count", 0);
    assert_refused((orb_mesh_def){square, 4}, range, "vertex_count", 0);
    assert_refused((orb_mesh_def){NULL, 3}, range, "vertex_count", 0);
    assert_refused((orb_mesh_def){square, 3, 3}, range, "stride", 0);
#if SIZE_MAX > UINT32_MAX
    assert_refused((orb_mesh_def){square, (size_t)3 << 31U}, ORB_ERROR_FULL, "vertex_count", 0);
#endif
}

TEST(vertices_may_have_any_stride_and_are_copied) {
    enum { stride = 17 };
    unsigned char bytes[4 * stride];
    memset(bytes, 0xff, sizeof bytes);
    for (size_t i = 0; i < 4; ++i) {
        memcpy(&bytes[1 + i * stride], &square[i], sizeof square[i]);
    }
    orb_mesh *mesh;
    assert_ok(
        orb_mesh_create(&(orb_mesh_def){bytes + 1, 4, stride, square_indices, 6}, &mesh, NULL));
    memset(bytes, 0xff, sizeof bytes);
    assert_near(orb_mesh_cast(mesh, vec3(0.2, 1, 0.8), vec3(0.2, -3, 0.8), 0), 0.25, 1e-7);
    orb_mesh_destroy(mesh);
}

TEST(triangles_with_no_area_are_skipped) {
    const orb_vec3 corners[] = {{0, 0, 0}, {1, 1, 1}, {3, 3, 3}, {1, 1, 1}, {1, 1, 1},
                                {0, 2, 0}, {9, 0, 0}, {9, 1, 0}, {9, 0, 1}};
    for (size_t given = 0; given <= 3; ++given) {
        orb_mesh *mesh = mesh_of(given ? corners : NULL, given);
        assert_int_equal(orb_mesh_triangle_count(mesh), given == 3);
        assert_near(orb_mesh_cast(mesh, vec3(1, 1, -3), vec3(1, 1, 3), 1), 1, 0);
        orb_mesh_destroy(mesh);
    }
    assert_int_equal(orb_mesh_triangle_count(NULL), 0);
    orb_mesh_destroy(NULL);
}

TEST(any_allocation_may_fail_and_a_cast_makes_none) {
    orb_vec3 corners[3 * 200];
    scatter(&(random_state){1}, corners, 200, 10, 1);
    for (size_t fail_at = 1;; ++fail_at) {
        memory_count count = {.fail_at = fail_at};
        const orb_mesh_def def = {corners, 600, .allocator = counting_allocator(&count)};
        orb_mesh *mesh;
        const orb_status status = orb_mesh_create(&def, &mesh, NULL);
        const size_t calls = count.calls;
        orb_mesh_cast(mesh, vec3(-9, -9, -9), vec3(9, 9, 9), 1);
        assert_int_equal(count.calls, calls);
        orb_mesh_destroy(mesh);
        assert_int_equal(count.bytes, 0);
        if (calls < fail_at) {
            assert_ok(status);
            break;
        }
        assert_int_equal(status, ORB_ERROR_OUT_OF_MEMORY);
    }
}

static int depth_below(const orb_mesh *mesh, uint32_t child) {
    int deepest = 0;
    for (int i = 0; !(child & MESH_TRIANGLE_BIT) && i < MESH_WIDTH; ++i) {
        const int depth = 1 + depth_below(mesh, mesh->nodes[child].children[i]);
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest;
}

enum { all_the_same, one_center, ever_larger, layout_count };

static void lay_out(int layout, size_t number, orb_vec3 corners[3]) {
    const float size = layout == all_the_same ? 1
                       : layout == one_center ? 1 + (float)number
                                              : exp2f((float)(number % 2000) / 10 - 100);
    orb_vec3 center = {0, 0, 0};
    if (layout == ever_larger) {
        vec3_set_part(&center, (int)(number % 3), number % 2 ? 40 * size : -40 * size);
    }
    corners[0] = orb_vec3_add(center, vec3(-size, 0, -size));
    corners[1] = orb_vec3_add(center, vec3(size, 0, -size));
    corners[2] = orb_vec3_add(center, vec3(0, 0, size));
}

TEST(awkward_layouts_give_shallow_trees_that_hold_every_triangle) {
    enum { count = 6000 };
    static orb_vec3 corners[3 * count];
    for (int layout = 0; layout < layout_count; ++layout) {
        for (size_t i = 0; i < count; ++i) {
            lay_out(layout, i, &corners[3 * i]);
        }
        orb_mesh *mesh = mesh_of(corners, count);
        assert_at_most(depth_below(mesh, 0), MESH_SPLITS_BY_COST + log2(count));
        for (size_t i = 0; i < count; i += 7) {
            const orb_vec3 tip = corners[3 * i + 2];
            const float size = distance_between(tip, corners[3 * i]);
            assert_near(orb_mesh_cast(mesh, tip, tip, size / 1000), 0, 0);
        }
        orb_mesh_destroy(mesh);
    }
}

TEST(a_span_that_has_been_split_too_often_is_halved_along_its_length) {
    enum { count = 101 };
    random_state random = {2};
    for (int axis = 0; axis < 3; ++axis) {
        for (int middle = -9; middle <= 9; middle += 9) {
            mesh_item items[count];
            for (size_t i = 0; i < count; ++i) {
                orb_vec3 p = random_point(&random, 1);
                vec3_set_part(&p, axis, (float)(middle + (int)random_below(&random, 9) - 4));
                items[i] = (mesh_item){{p, p}, 0};
            }
            mesh_span first, second;
            orb_mesh_split(orb_mesh_span(items, count, MESH_SPLITS_BY_COST), &first, &second);
            assert_int_equal(first.count, count / 2);
            assert_at_most(vec3_part(first.box.max, axis), vec3_part(second.box.min, axis));
        }
    }
}

RUN_TESTS(cmocka_unit_test(a_refusal_names_what_is_wrong),
          cmocka_unit_test(vertices_may_have_any_stride_and_are_copied),
          cmocka_unit_test(triangles_with_no_area_are_skipped),
          cmocka_unit_test(any_allocation_may_fail_and_a_cast_makes_none),
          cmocka_unit_test(awkward_layouts_give_shallow_trees_that_hold_every_triangle),
          cmocka_unit_test(a_span_that_has_been_split_too_often_is_halved_along_its_length))
