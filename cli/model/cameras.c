#include "cameras.h"

#include <stdlib.h>
#include <string.h>

enum { most_empties = 64 };

static int compare_cameras(const void *left, const void *right) {
    const model_node *a = *(model_node *const *)left, *b = *(model_node *const *)right;
    const int order = strcmp(a->name, b->name);
    return order != 0 ? order : (a > b) - (a < b);
}

static bool is_still(const model_node *node) {
    return !node || (!model_node_moves(node) && is_still(node->parent));
}

static model_node *find_camera(const model *loaded, const char *name) {
    cli_names known = {.typed = name};
    for (model_node *node = loaded->nodes; node < loaded->nodes->end; node++) {
        if (lens_exists(&node->lens) && strcmp(node->name, name) == 0) {
            return node;
        }
        if (lens_exists(&node->lens)) {
            cli_names_add(&known, node->name);
        }
    }
    model_refuse_name(loaded, "view", &known);
    return NULL;
}

bool cameras_choose(const model *loaded, const view_choice *choice, camera_list *list) {
    for (; list->count < choice->named.count; list->count++) {
        list->nodes[list->count] = find_camera(loaded, choice->named.names[list->count]);
        if (!list->nodes[list->count]) {
            return false;
        }
    }
    for (model_node *node = loaded->nodes; choice->named.count == 0 && node < loaded->nodes->end;
         node++) {
        if (lens_exists(&node->lens) && list->count == most_views) {
            cli_say("%.4000s: warning: only %d of its cameras are imported; choose with --view",
                    loaded->path, most_views);
            break;
        }
        if (lens_exists(&node->lens)) {
            list->nodes[list->count++] = node;
        }
    }
    qsort((void *)list->nodes, choice->named.count ? 0 : list->count, sizeof(model_node *),
          compare_cameras);
    return true;
}

still_view camera_view(const model_node *camera) {
    const orb_quat rotation =
        orb_quat_mul(model_rotation(&camera->world, orb_quat_identity()), camera->lens.to_camera);
    return (still_view){{point_as_floats(camera->world.origin), rotation}, camera->lens};
}

static bool is_empty(const model_node *node, const subject *subjects, size_t subject_count) {
    bool counts = node->parent && node->end == node + 1 && node->source->mNumMeshes == 0 &&
                  !node->is_light && !lens_exists(&node->lens);
    for (const model_node *above = node; above; above = above->parent) {
        counts = counts && !above->is_bone;
    }
    for (size_t i = 0; i < subject_count; i++) {
        counts = counts && subjects[i].node != node;
    }
    return counts;
}

// A blend goes round what its cameras look at: the surface in the middle of the picture, or else
// the point of the line of sight that is nearest the model's middle.
static bool find_target(const orb_mesh *mesh, const model_bounds *bounds, const model_node *camera,
                        model_point *target) {
    const model_point eye = camera->world.origin, way = point_sub(bounds_middle(bounds), eye);
    const model_point sight =
        point_from(orb_quat_rotate(camera_view(camera).pose.rotation, (orb_vec3){0, 0, -1}));
    const double reach = point_length(way) + point_length(point_sub(bounds->high, bounds->low));
    const double hit = (double)orb_mesh_cast(
        mesh, point_as_floats(eye), point_as_floats(point_add_scaled(eye, sight, reach)), 0);
    // It stops just short, so that the surface does not hide it.
    const double depth = hit < 1 ? 0.99 * hit * reach : point_dot(way, sight);
    *target = point_add_scaled(eye, sight, depth);
    return depth > 0 && bounds->vertex_count > 0;
}

static void draft_zoom(draft *shot, const model_node *camera) {
    draft_clipping(shot, &camera->lens);
    for (unsigned i = 0; i < camera->zoom->mNumKeys; i++) {
        const struct aiMeshMorphKey *key = &camera->zoom->mKeys[i];
        draft_add(shot, "%s\n        [%.6f, %.6g]", i ? "," : ", \"fov\": { \"keys\": [",
                  zoom_time(camera, i), key->mWeights[0] * (double)orb_degrees(1));
    }
    draft_add(shot, "\n      ] }");
}

static bool draft_cameras(const model *loaded, camera_list *list, draft_names *names, draft *shot) {
    model_bounds bounds;
    model_pose(loaded, 0);
    orb_mesh *mesh =
        model_measure(loaded, loaded->nodes, (model_point){0}, orb_quat_identity(), &bounds)
            ? model_mesh(loaded, &loaded->axes, loaded->metres_per_unit, (model_point){0})
            : NULL;
    bool good = mesh != NULL;
    for (size_t i = 0; good && i < list->count; i++) {
        model_node *node = list->nodes[i];
        draft component = {0};
        model_point target;
        draft_add(&component, "{ \"type\": \"camera\"");
        if (node->zoom) {
            draft_zoom(&component, node);
        } else {
            draft_lens(&component, &node->lens);
        }
        model_pose(loaded, 0);
        if (is_still(node) && find_target(mesh, &bounds, node, &target)) {
            draft_add(&component, ", \"target\": ");
            draft_point(&component, target);
        }
        draft_add(&component, " }");
        list->names[i] = draft_new_name(names, node->name);
        subject camera = {node, list->names[i], node->lens.to_camera, component.text};
        good = subject_draft(&camera, loaded, loaded->duration, shot);
        free(component.text);
    }
    orb_mesh_destroy(mesh);
    return good;
}

bool cameras_draft(const model *loaded, camera_list *list, const subject *subjects,
                   size_t subject_count, draft_names *names, draft *shot) {
    size_t count = 0;
    for (model_node *node = loaded->nodes; node < loaded->nodes->end && count < most_empties;
         node++) {
        if (is_empty(node, subjects, subject_count)) {
            count++;
            model_pose(loaded, 0);
            subject empty = subject_of(loaded, node, draft_new_name(names, node->name));
            if (!subject_draft(&empty, loaded, loaded->duration, shot)) {
                return false;
            }
        }
    }
    return list->count == 0 || draft_cameras(loaded, list, names, shot);
}

double cameras_duration(const model *loaded, const camera_list *list, const view_choice *choice) {
    const double seconds_a_view = 4;
    const double usual = loaded->duration > 0
                             ? loaded->duration
                             : seconds_a_view * ((double)list->count - (choice->loop ? 0 : 0.5));
    return choice->duration > 0 ? choice->duration : usual;
}

void cameras_draft_tour(const camera_list *list, const view_choice *choice, double duration,
                        draft *shot) {
    const size_t count = list->count + (choice->loop && list->count > 1);
    const double hold =
        duration / (double)(2 * list->count - !choice->loop); // and each blend is as long
    draft_add(shot, ",\n  \"sequence\": [\n    { \"at\": 0, \"camera\": %s }",
              list->names[0].quoted);
    for (size_t i = 1; i < count; i++) {
        draft_add(shot, ",\n    { \"at\": %.6g, \"camera\": %s, \"time\": %.6g }",
                  hold * (double)(2 * i - 1), list->names[i % list->count].quoted, hold);
    }
    draft_add(shot, "\n  ]");
}
