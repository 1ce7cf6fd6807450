// Tables of a director's running state, for saving it. A director can step from any state that
// passes them.
#ifndef ORB_DIRECTOR_STATE_H
#define ORB_DIRECTOR_STATE_H

#include "director/director.h"

// A flag on an int32_t field that holds a camera's id, ORB_CAMERA_ANY or ORB_CAMERA_NONE. A file
// holds the camera's name instead.
enum { ORB_FLAG_CAMERA_ID = 1 << 16 };

// Leaves out the director's cameras and rules.
const orb_table *orb_director_state_table(void);
const orb_table *orb_camera_slot_state_table(void);

#endif
