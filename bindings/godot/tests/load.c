// Loads the add-on's library as Godot would, for platforms whose Godot is not at hand.
#include <gdextension_interface.h>
#include <stdio.h>

#ifdef _WIN32
#include <windows.h>
#define OPEN(path) LoadLibraryA(path)
#define FIND(library, name) GetProcAddress(library, name)
#else
#include <dlfcn.h>
#define OPEN(path) dlopen(path, RTLD_NOW)
#define FIND(library, name) dlsym(library, name)
#endif

static void never_called(void) {}

static GDExtensionInterfaceFunctionPtr find_any(const char *name) {
    (void)name;
    return never_called;
}

static GDExtensionInterfaceFunctionPtr find_none(const char *name) {
    (void)name;
    return NULL;
}

int main(int count, char **arguments) {
    void *library = count == 2 ? (void *)OPEN(arguments[1]) : NULL;
    GDExtensionInitializationFunction start = NULL;
    if (library) {
        *(void **)&start = (void *)FIND(library, "orbital_godot_init");
    }
    GDExtensionInitialization given = {0};
    if (!start || start(find_none, NULL, &given) || !start(find_any, NULL, &given) ||
        !given.initialize) {
        fputs("The library did not load, or its entry point answered wrongly.\n", stderr);
        return 1;
    }
    return 0;
}
