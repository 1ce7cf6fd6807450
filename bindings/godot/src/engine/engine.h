// Godot's C interface, and its Variant as a C value.
//
// A function that takes a variant by value destroys it, and one that takes a pointer only reads it.
// Whoever is returned one must pass it on, or give it to gd_drop.
#ifndef ORBITAL_GODOT_ENGINE_H
#define ORBITAL_GODOT_ENGINE_H

#include <gdextension_interface.h>
#include <orbital/orbital.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define GD_TYPE(name) GDEXTENSION_VARIANT_TYPE_##name

typedef GDExtensionObjectPtr gd_object;
typedef GDExtensionVariantType gd_type;
typedef GDObjectInstanceID gd_id;
typedef void *gd_class_tag;

// The layouts are those of Godot's usual build, with 32-bit vectors. All zero is nil, or empty.
typedef struct variant {
    uint64_t bits[3];
} variant;
typedef struct gd_string {
    void *bits;
} gd_string;
typedef struct gd_name {
    void *bits;
} gd_name;
typedef struct gd_transform_3d {
    orb_vec3 rows[3], origin;
} gd_transform_3d;
typedef struct gd_transform_2d {
    orb_vec2 x, y, origin;
} gd_transform_2d;

// The functions in use: Godot's name for each, and its type's.
#define GD_FUNCTIONS(F)                                                                            \
    F(classdb_construct_object2, ClassdbConstructObject2)                                          \
    F(classdb_get_class_tag, ClassdbGetClassTag)                                                   \
    F(classdb_get_method_bind, ClassdbGetMethodBind)                                               \
    F(classdb_register_extension_class5, ClassdbRegisterExtensionClass5)                           \
    F(classdb_register_extension_class_integer_constant,                                           \
      ClassdbRegisterExtensionClassIntegerConstant)                                                \
    F(classdb_register_extension_class_method, ClassdbRegisterExtensionClassMethod)                \
    F(classdb_register_extension_class_property, ClassdbRegisterExtensionClassProperty)            \
    F(classdb_register_extension_class_property_group, ClassdbRegisterExtensionClassPropertyGroup) \
    F(classdb_register_extension_class_signal, ClassdbRegisterExtensionClassSignal)                \
    F(classdb_unregister_extension_class, ClassdbUnregisterExtensionClass)                         \
    F(get_variant_from_type_constructor, GetVariantFromTypeConstructor)                            \
    F(get_variant_to_type_constructor, GetVariantToTypeConstructor)                                \
    F(global_get_singleton, GlobalGetSingleton)                                                    \
    F(mem_free2, MemFree2)                                                                         \
    F(mem_realloc2, MemRealloc2)                                                                   \
    F(object_cast_to, ObjectCastTo)                                                                \
    F(object_get_instance_binding, ObjectGetInstanceBinding)                                       \
    F(object_get_instance_from_id, ObjectGetInstanceFromId)                                        \
    F(object_get_instance_id, ObjectGetInstanceId)                                                 \
    F(object_method_bind_ptrcall, ObjectMethodBindPtrcall)                                         \
    F(object_set_instance, ObjectSetInstance)                                                      \
    F(object_set_instance_binding, ObjectSetInstanceBinding)                                       \
    F(packed_byte_array_operator_index_const, PackedByteArrayOperatorIndexConst)                   \
    F(print_error, PrintError)                                                                     \
    F(print_warning, PrintWarning)                                                                 \
    F(string_name_new_with_utf8_chars, StringNameNewWithUtf8Chars)                                 \
    F(string_new_with_utf8_chars, StringNewWithUtf8Chars)                                          \
    F(string_to_utf8_chars, StringToUtf8Chars)                                                     \
    F(variant_call, VariantCall)                                                                   \
    F(variant_can_convert_strict, VariantCanConvertStrict)                                         \
    F(variant_construct, VariantConstruct)                                                         \
    F(variant_destroy, VariantDestroy)                                                             \
    F(variant_get_indexed, VariantGetIndexed)                                                      \
    F(variant_get_object_instance_id, VariantGetObjectInstanceId)                                  \
    F(variant_get_ptr_builtin_method, VariantGetPtrBuiltinMethod)                                  \
    F(variant_get_ptr_destructor, VariantGetPtrDestructor)                                         \
    F(variant_get_type, VariantGetType)                                                            \
    F(variant_get_type_name, VariantGetTypeName)                                                   \
    F(variant_new_copy, VariantNewCopy)                                                            \
    F(variant_stringify, VariantStringify)

// The methods that are called in each frame, and so not by name. The numbers are the hashes of
// their signatures, from `godot --dump-extension-api`.
#define GD_METHODS(M)                                                                              \
    M(get_time_scale, Engine, get_time_scale, 191475506)                                           \
    M(get_process_frames, Engine, get_process_frames, 3905245786)                                  \
    M(get_physics_frames, Engine, get_physics_frames, 3905245786)                                  \
    M(get_tick_fraction, Engine, get_physics_interpolation_fraction, 1740695150)                   \
    M(unreference, RefCounted, unreference, 2240911060)                                            \
    M(get_parent, Node, get_parent, 3160264692)                                                    \
    M(get_child_count, Node, get_child_count, 894402480)                                           \
    M(get_child, Node, get_child, 541253412)                                                       \
    M(get_viewport, Node, get_viewport, 3596683776)                                                \
    M(get_frame_time, Node, get_process_delta_time, 1740695150)                                    \
    M(get_tick_time, Node, get_physics_process_delta_time, 1740695150)                             \
    M(can_process, Node, can_process, 36873697)                                                    \
    M(is_inside_tree, Node, is_inside_tree, 36873697)                                              \
    M(is_interpolated, Node, is_physics_interpolated_and_enabled, 36873697)                        \
    M(is_set_to_interpolate, Node, is_physics_interpolated, 36873697)                              \
    M(notify, Object, notification, 4023243586)                                                    \
    M(get_tree, Node, get_tree, 2958820483)                                                        \
    M(tree_interpolates, SceneTree, is_physics_interpolation_enabled, 36873697)                    \
    M(is_in_tick, Engine, is_in_physics_frame, 36873697)                                           \
    M(get_parent_3d, Node3D, get_parent_node_3d, 151077316)                                        \
    M(get_local_transform_3d, Node3D, get_transform, 3229777777)                                   \
    M(get_local_transform_2d, CanvasItem, get_transform, 3814499831)                               \
    M(is_disabled_3d, CollisionShape3D, is_disabled, 36873697)                                     \
    M(is_disabled_2d, CollisionShape2D, is_disabled, 36873697)                                     \
    M(get_visible_rect, Viewport, get_visible_rect, 1639390495)                                    \
    M(find_world_3d, Viewport, find_world_3d, 317588385)                                           \
    M(find_world_2d, Viewport, find_world_2d, 2339128592)                                          \
    M(get_transform_3d, Node3D, get_global_transform, 3229777777)                                  \
    M(get_drawn_transform_3d, Node3D, get_global_transform_interpolated, 4183770049)               \
    M(set_transform_3d, Node3D, set_global_transform, 2952846383)                                  \
    M(get_transform_2d, CanvasItem, get_global_transform, 3814499831)                              \
    M(set_position_2d, Node2D, set_global_position, 743155724)                                     \
    M(set_rotation_2d, Node2D, set_global_rotation, 373806689)                                     \
    M(set_perspective, Camera3D, set_perspective, 2385087082)                                      \
    M(set_orthogonal, Camera3D, set_orthogonal, 2385087082)                                        \
    M(set_frustum, Camera3D, set_frustum, 354890663)                                               \
    M(get_shape_3d, CollisionShape3D, get_shape, 3214262478)                                       \
    M(get_shape_2d, CollisionShape2D, get_shape, 522005891)                                        \
    M(get_shape_mesh, Shape3D, get_debug_mesh, 1605880883)                                         \
    M(get_shape_rect, Shape2D, get_rect, 1639390495)                                               \
    M(get_sphere_radius, SphereShape3D, get_radius, 1740695150)                                    \
    M(get_circle_radius, CircleShape2D, get_radius, 1740695150)                                    \
    M(get_mesh_bounds, Mesh, get_aabb, 1068685055)

// The classes that are tested for in each frame, with object_cast_to.
// clang-format off
#define GD_CLASSES(C)                                                                              \
    C(Node) C(RefCounted) C(CollisionShape3D) C(CollisionShape2D) C(SphereShape3D) C(BoxShape3D)   \
    C(CircleShape2D) C(RectangleShape2D) C(CapsuleShape2D) C(ConvexPolygonShape2D)                 \
    C(CollisionPolygon3D) C(CollisionPolygon2D) C(Polygon2D) C(TileMapLayer)
// clang-format on

typedef struct gd_interface {
#define GD_DECLARE_FUNCTION(name, type) GDExtensionInterface##type name;
#define GD_DECLARE_METHOD(name, owner, method, hash) GDExtensionMethodBindPtr name;
#define GD_DECLARE_CLASS(name) gd_class_tag name;
    GD_CLASSES(GD_DECLARE_CLASS)
    GD_FUNCTIONS(GD_DECLARE_FUNCTION)
    GD_METHODS(GD_DECLARE_METHOD)
    GDExtensionPtrBuiltInMethod basis_rotation, basis_scale;
    gd_object engine;
    GDExtensionClassLibraryPtr library;
    orb_allocator allocator; // Godot's, so that its monitors count Orbital's memory
    bool in_editor;
} gd_interface;

extern gd_interface gd;

// False if Godot lacks a function.
bool gd_load_functions(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);
// Once Godot has its scene classes.
void gd_load_methods(void);

// Resizes an array, and zeroes the new items. Like Godot itself, it stops if memory runs out.
void *gd_resize(void *items, size_t old_count, size_t count, size_t size);
void gd_free(void *memory);

gd_string gd_string_of(const char *text);
gd_name gd_name_of(const char *text);
void gd_drop_string(gd_string string);
void gd_drop_name(gd_name name);

// `value` points to what Godot keeps for that type.
variant gd_wrap(gd_type type, const void *value);
variant gd_nil(void);
variant gd_bool(bool value);
variant gd_int(int64_t value);
variant gd_float(double value);
variant gd_text(const char *text);
variant gd_vec2(orb_vec2 value);
variant gd_vec3(orb_vec3 value);
variant gd_ref(gd_object object);
variant gd_copy(const variant *value);
// An empty array, or the like.
variant gd_empty(gd_type type);
variant gd_new(const char *class_name);

void gd_drop(variant value);
// Leaves `out` alone unless the value has that very type.
void gd_unwrap(variant value, gd_type type, void *out);
// Of a flag or a number; otherwise 0.
double gd_to_number(variant value);
bool gd_to_bool(variant value);
// Null if it is none or was freed. Something else must be keeping it alive.
gd_object gd_to_object(variant value);
// The same for a value that stays with the caller.
gd_object gd_object_in(const variant *value);
// Of a Vector3, or of a Vector2 with a z of 0.
orb_vec3 gd_to_point(variant value);
// Cut to fit. Returns `buffer`.
const char *gd_to_text(variant value, char *buffer, size_t size);
// False, with `out` nil, if a script's call would not convert it either.
bool gd_convert(const variant *value, gd_type type, variant *out);

#define GD_ARGS(...) (variant[]){__VA_ARGS__}, COUNT_OF(((variant[]){__VA_ARGS__}))
// These destroy their arguments. On a null object they do nothing, and give nil.
variant gd_send(variant *self, const char *method, variant *arguments, size_t count);
variant gd_call(gd_object object, const char *method, variant *arguments, size_t count);
variant gd_ask(gd_object object, const char *method);
void gd_tell(gd_object object, const char *method, variant *arguments, size_t count);

variant gd_get(gd_object object, const char *property_name);
void gd_set(gd_object object, const char *property_name, variant value);
variant gd_project_setting(const char *key);
// An instance of one of the add-on's scripts, such as "editor/plugin.gd".
variant gd_new_script(const char *path);
// A Callable that sends the object that notification.
variant gd_notifier(gd_object object, int32_t what);

size_t gd_length(variant *array);
variant gd_item(const variant *array, size_t index);
void gd_append(variant *array, variant item);

gd_object gd_singleton(const char *name);
gd_object gd_parent(gd_object node);
bool gd_is(gd_object object, const char *class_name);
// These call a method in GD_METHODS that takes nothing, on an object that is not null.
bool gd_test(GDExtensionMethodBindPtr method, gd_object object);
int64_t gd_get_int(GDExtensionMethodBindPtr method, gd_object object);
double gd_get_float(GDExtensionMethodBindPtr method, gd_object object);
gd_object gd_get_node(GDExtensionMethodBindPtr method, gd_object object);
// The object must be keeping the resource alive.
gd_object gd_get_resource(GDExtensionMethodBindPtr method, gd_object object);

// Unlike a call by name, this is safe on a new resource that nothing refers to yet.
void gd_notify(gd_object object, int64_t what);

// Of a Node3D, or of a Node2D in the plane z = 0.
gd_transform_3d gd_placement(gd_object node, bool flat);
orb_vec3 gd_place(const gd_transform_3d *placement, orb_vec3 point);

// 0 for null.
gd_id gd_id_of(gd_object object);

#endif
