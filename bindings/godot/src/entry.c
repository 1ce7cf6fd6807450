// What Godot calls when it loads and unloads the add-on.
#include "part.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

static GDExtensionInterfaceGetProcAddress find_function;

static void initialize(void *userdata, GDExtensionInitializationLevel level) {
    (void)userdata;
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        gd_load_methods();
        cameras_register();
        components_register();
        directors_register();
        rules_register();
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR && gd.in_editor) {
        classes_load_help(
            (help_loader)(void (*)(void))find_function("editor_help_load_xml_from_utf8_chars"));
    }
}

static void deinitialize(void *userdata, GDExtensionInitializationLevel level) {
    (void)userdata;
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        classes_unregister();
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
