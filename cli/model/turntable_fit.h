// How near a camera can go round a model and keep all of it in the picture. The playground compiles
// this too, so it knows nothing of Assimp or of the command.
#ifndef CLI_MODEL_TURNTABLE_FIT_H
#define CLI_MODEL_TURNTABLE_FIT_H

typedef struct turntable_fit {
    // Each vertex goes round a circle. Its reach toward a plane is that circle's radius times
    // `across`, plus its height times `along`.
    struct turntable_plane {
        double across, along, reach;
    } top, bottom, side, camera;
} turntable_fit;

typedef struct turntable_camera {
    double distance, min_distance, near_clip, far_clip;
} turntable_camera;

// Angles are in degrees.
turntable_fit turntable_fit_begin(double pitch, double fov, double aspect);
// A vertex, by its distance from the axis and its height above the centre.
void turntable_fit_add(turntable_fit *fit, double radius, double height);
// `radius` is half the diagonal of the model's bounds.
turntable_camera turntable_fit_camera(const turntable_fit *fit, double radius);

#endif
