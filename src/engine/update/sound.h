/* Works out the speed and the params of all of a play's clips. */
#pragma once

#include "engine/nodes/node.h"

/* These two are for the start of a block, and ramp over that many blocks. Each returns whether some
 * speed or placement is still on its way. The second does much less, and is enough if only the
 * play's modulators have moved. It also gives the level of the loudest clip. */
bool sound_refresh(struct play *play, uint32_t blocks);
bool sound_refresh_modulation(struct play *play, uint32_t blocks, float *loudest);

/* This one is for the clips that open on the current frame, and returns whether there are any. */
bool sound_open_clips(struct play *play);
