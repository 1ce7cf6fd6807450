// Only a node's children hear of its reset_physics_interpolation(), which says that it has jumped.
// So each target gets an internal one, which is neither listed nor saved.
#include "studio/studio.h"

static godot_class *watcher_class;

static void notify(GDExtensionClassInstancePtr instance, int32_t what, GDExtensionBool reversed) {
    (void)reversed;
    if (what == notification_reset_physics_interpolation) {
        studios_note_reset(gd_parent(*(gd_object *)instance));
    }
}

void watcher_register(void) {
    watcher_class =
        class_register_helper(&(godot_class){"OrbitalTeleportWatcher", .native = "Node"}, notify);
}

gd_id watcher_add(gd_object node) {
    const int64_t internal_at_back = 2;
    gd_object watcher = class_new_helper(watcher_class);
    gd_tell(node, "add_child", GD_ARGS(gd_ref(watcher), gd_bool(false), gd_int(internal_at_back)));
    return gd_id_of(watcher);
}
