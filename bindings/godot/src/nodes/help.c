// What each component class is for, as its help page says it.
#include "nodes/nodes.h"

#include <string.h>

static const char *const pages[][2] = {
    {"orbit-rig", "Use it for a camera that stays exactly at [member yaw], [member pitch] and "
                  "[member distance] from the target. It only places the camera, so add an "
                  "[OrbitalLookAt]. For the player's camera, [OrbitalThirdPerson] does more."},
    {"follow-rig", "The simplest way to follow, in 2D or 3D. With a [member halflife] of 0 it is "
                   "glued to the target, and with more it trails smoothly. [member frame] says "
                   "whether [member offset] turns with the target, as a chase camera's does."},
    {"look-at", "Keeps the target in the middle of the picture. To let it wander before the camera "
                "turns, use an [OrbitalComposer] instead. 3D only."},
    {"dynamic-orbit",
     "An orbit that the player steers with [method turn], and that swings smoothly to where he "
     "points it. Give it three rings to make it come closer as it looks up. It only places the "
     "camera, so add an [OrbitalLookAt]. 3D only."},
    {"leading-follow",
     "A camera on a leash: it is pulled along when the target walks away, and pushed when he comes "
     "near. It only places the camera, so add an [OrbitalLookAt]. 3D only."},
    {"collision",
     "Brings the camera in before a wall comes between it and its subject, and eases it out "
     "afterwards. It sees the bodies on the camera's [member OrbitalCamera3D.collision_mask]. On a "
     "camera that hangs from a boom and has no target, the boom is the subject. 3D only."},
    {"composer",
     "The camera stays still while the target is in the [member dead_zone], turns smoothly outside "
     "it, and never lets him leave the [member hard_zone]. Places in the picture run from -1 to 1, "
     "with y up. 3D only: in 2D, use an [OrbitalPositionComposer]."},
    {"framing", "Zooms, or moves back, until all of the target fits. Give it a node with an "
                "[OrbitalGroup] as the target to keep several players in the picture."},
    {"group", "Add it to a plain [Node2D] or [Node3D], list the members, and make that node a "
              "camera's target. From a script, set [member member_count] and then call "
              "[code]set(\"member_0/target\", node)[/code]."},
    {"pan-tilt", "For a turret, a cockpit or a boom. Call [method turn] with the player's input. "
                 "It does not move its node. 3D only."},
    {"shake", "It is still until you call [method add_impulse]. For a shake that never stops, such "
              "as a hand-held camera's, raise [member trauma]. As a child of the director, it "
              "shakes whichever camera is live."},
    {"track-rig",
     "Give it a [member path], or [member points]. With a [member OrbitalComponent.target] of its "
     "own, it stays at the point nearest to that. Without one, animate [member progress]."},
    {"position-composer",
     "The usual camera of a 2D game. It stays still while the target is in the [member dead_zone], "
     "follows smoothly outside it, and never lets him leave the [member hard_zone]. Places in the "
     "picture run from -1 to 1, with y up."},
    {"confiner", "Give it [member rooms], or in 2D the four limits. It uses the room that the "
                 "subject is in, and moves to the next by its [member halflife]. A room that is "
                 "smaller than the picture is centred."},
    {"pixel-snap", "For pixel art: the background moves by whole pixels, and the hero does not "
                   "shimmer. Add it to the director to snap every camera and blend."},
    {"zone", "Hands over to its camera when the target enters an area, with no script. Give it the "
             "area in [member volumes]. A disabled shape does not count."},
    {"clear-shot", "Give one to each of several fixed cameras, and the director shows one that can "
                   "see the target. 3D only."},
    {"reference",
     "For a camera on a vehicle, a moving platform or a planet. Its target is the thing that "
     "moves. A camera with no rig starts where you put it, rides along, and rolls with it."},
    {"third-person",
     "It places and aims the camera by itself. Call [method OrbitalDirector3D.turn] with the "
     "player's input, and add an [OrbitalCollision] to keep it out of walls. All such cameras on a "
     "channel look the same way, so a second one with a short [member distance] and a [member "
     "shoulder] is an aiming camera. A [member distance] of 0 is first person. Set [member lock] "
     "to lock on. 3D only."},
};

const char *component_help(const char *type) {
    for (size_t i = 0; i < COUNT_OF(pages); ++i) {
        if (strcmp(pages[i][0], type) == 0) {
            return pages[i][1];
        }
    }
    return "";
}
