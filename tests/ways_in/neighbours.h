// What a game has often included before Orbital: raylib's style of names and macros, and on
// Windows, windows.h with all of its own.
#ifndef TESTS_WAYS_IN_NEIGHBOURS_H
#define TESTS_WAYS_IN_NEIGHBOURS_H

#ifdef _WIN32
#include <windows.h>
#elif defined(__cplusplus)
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
using namespace glm;
#endif

#define PI 3.14159265358979323846f
#define DEG2RAD (PI / 180.0f)
#define RAD2DEG (180.0f / PI)
#define EPSILON 0.000001f

typedef struct Vector3 {
    float x, y, z;
} Vector3;
typedef struct Vector4 {
    float x, y, z, w;
} Quaternion;
typedef struct Transform {
    Vector3 translation;
    Quaternion rotation;
} Transform;
typedef struct Camera3D {
    Vector3 position, target, up;
} Camera;
typedef enum { CAMERA_FREE, CAMERA_ORBITAL, CAMERA_PERSPECTIVE, CAMERA_ORTHOGRAPHIC } CameraMode;
float Lerp(float start, float end, float amount);
float Clamp(float value, float low, float high);

#endif
