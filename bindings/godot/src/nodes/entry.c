// What Godot calls when it loads and unloads the add-on.
#include "nodes/nodes.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

static GDExtensionInterfaceGetProcAddress find_function;

// This plugin only starts the editor's scripts, so that there is none to enable.
static void notify_plugin(GDExtensionClassInstancePtr instance, int32_t what,
                          GDExtensionBool reversed) {
    (void)reversed;
    if (what == notification_enter_tree) {
        gd_tell(*(gd_object *)instance, "add_child", GD_ARGS(gd_new_script("editor/plugin.gd")));
    }
}

static void tell_editor(const char *function) {
    const gd_name name = gd_name_of("OrbitalEditorPlugin");
    ((GDExtensionInterfaceEditorAddPlugin)(void (*)(void))find_function(function))(&name);
    gd_drop_name(name);
}

static void initialize(void *userdata, GDExtensionInitializationLevel level) {
    (void)userdata;
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        gd_load_methods();
        cameras_register();
        components_register();
        directors_register();
        rules_register();
        watcher_register();
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR && gd.in_editor) {
        class_register_helper(&(godot_class){"OrbitalEditorPlugin", .native = "EditorPlugin"},
                              notify_plugin);
        tell_editor("editor_add_plugin");
        classes_load_help(
            (help_loader)(void (*)(void))find_function("editor_help_load_xml_from_utf8_chars"));
    }
}

static void deinitialize(void *userdata, GDExtensionInitializationLevel level) {
    (void)userdata;
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        classes_unregister(NULL);
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR && gd.in_editor) {
        tell_editor("editor_remove_plugin");
        classes_unregister("EditorPlugin");
    }
}

EXPORTED GDExtensionBool orbital_godot_init(GDExtensionInterfaceGetProcAddress find,
                                            GDExtensionClassLibraryPtr library,
                                            GDExtensionInitialization *initialization);

GDExtensionBool orbital_godot_init(GDExtensionInterfaceGetProcAddress find,
                                   GDExtensionClassLibraryPtr library,
                                   GDExtensionInitialization *initialization) {
    find_function = find;
    *initialization = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL,
                                                  initialize, deinitialize};
    return gd_load_functions(find, library);
}
