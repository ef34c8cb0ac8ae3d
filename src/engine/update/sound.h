/* Works out the speed and the params of all of a play's clips, in three stages: their own values,
 * their placement and their modulation. A refresh may begin at a later stage if nothing that an
 * earlier one reads has changed. */
#pragma once

#include "engine/nodes/node.h"

struct refreshed_sound {
    bool is_ramping; /* Some speed or placement is still on its way. */
    float loudest;   /* This is the level of the loudest clip. */
};

/* These are for the start of a block, and ramp over that many blocks. */
struct refreshed_sound sound_refresh(struct play *play, uint32_t blocks);
struct refreshed_sound sound_refresh_placement(struct play *play, uint32_t blocks);
struct refreshed_sound sound_refresh_modulation(struct play *play, uint32_t blocks);

/* This one is for the clips that open on the current frame, and returns whether there are any. */
bool sound_open_clips(struct play *play);
