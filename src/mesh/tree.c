// Builds the tree from the root down.
#include "mesh/mesh.h"

#include "math/memory.h"

typedef struct tree_builder {
    const orb_allocator *allocator;
    const mesh_item *items;
    mesh_node *nodes;
    size_t count, capacity;
} tree_builder;

// Which span to divide next: the one with the largest box, of those that are too long for one node
// or whose triangles all fit in this node's spare children. -1 if there is none.
static int tree_span_to_open(const mesh_span *spans, int count) {
    const size_t spare = (size_t)(MESH_WIDTH - count);
    int chosen = -1;
    double largest = -1;
    for (int i = 0; i < count; ++i) {
        const bool fits = spans[i].count >= 2 && spans[i].count - 1 <= spare;
        const double area = mesh_box_area(spans[i].box);
        if ((fits || spans[i].count > MESH_WIDTH) && area > largest) {
            largest = area;
            chosen = i;
        }
    }
    return chosen;
}

// Divides a span among the children of one node, and counts them.
static int tree_divide(mesh_span whole, mesh_span spans[MESH_WIDTH]) {
    spans[0] = whole;
    int count = 1;
    while (count < MESH_WIDTH) {
        const int chosen = tree_span_to_open(spans, count);
        if (chosen < 0) {
            break;
        }
        const mesh_span span = spans[chosen];
        if (span.count > MESH_WIDTH) {
            orb_mesh_split(span, &spans[chosen], &spans[count++]);
            continue;
        }
        for (size_t i = 0; i < span.count; ++i) {
            spans[i == 0 ? chosen : count++] =
                (mesh_span){.items = &span.items[i], .count = 1, .box = span.items[i].box};
        }
    }
    return count;
}

static void tree_set_child(mesh_node *node, int slot, orb_box box, uint32_t child) {
    for (int axis = 0; axis < 3; ++axis) {
        node->faces[0][axis][slot] = vec3_part(box.min, axis);
        node->faces[1][axis][slot] = vec3_part(box.max, axis);
    }
    node->children[slot] = child;
}

// Appends a node for the span, and all below it. False if memory runs out.
static bool tree_add_node(tree_builder *builder, mesh_span whole) {
    ORB_ASSERT(whole.splits < MESH_MAX_DEPTH);
    mesh_node *nodes = orb_grow(builder->allocator, builder->nodes, &builder->capacity,
                                builder->count + 1, sizeof *nodes);
    if (!nodes) {
        return false;
    }
    builder->nodes = nodes;
    const size_t index = builder->count++;
    mesh_span spans[MESH_WIDTH];
    const int count = tree_divide(whole, spans);
    for (int i = 0; i < count; ++i) {
        const bool single = spans[i].count == 1;
        const uint32_t child = single
                                   ? MESH_TRIANGLE_BIT | (uint32_t)(spans[i].items - builder->items)
                                   : (uint32_t)builder->count;
        tree_set_child(&builder->nodes[index], i, spans[i].box, child);
        if (!single && !tree_add_node(builder, spans[i])) {
            return false;
        }
    }
    // A sphere of radius near FLT_MAX hits even these empty boxes, so point them at triangle 0.
    const orb_box inside_out = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    for (int i = count; i < MESH_WIDTH; ++i) {
        tree_set_child(&builder->nodes[index], i, inside_out, MESH_TRIANGLE_BIT);
    }
    return true;
}

bool orb_mesh_build_tree(orb_mesh *mesh, mesh_item *items, size_t count) {
    tree_builder builder = {.allocator = &mesh->allocator, .items = items};
    if (tree_add_node(&builder, orb_mesh_span(items, count, 0))) {
        mesh->nodes = orb_allocate(&mesh->allocator, builder.count, sizeof *mesh->nodes);
    }
    if (mesh->nodes) {
        mesh->node_count = builder.count;
        memcpy(mesh->nodes, builder.nodes, builder.count * sizeof *mesh->nodes);
    }
    orb_release(&mesh->allocator, builder.nodes, builder.capacity, sizeof *builder.nodes);
    return mesh->nodes != NULL;
}
