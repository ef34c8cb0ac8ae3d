/* Which speaker each channel of an audio file is meant for. */
#pragma once

#include <sndfile.h>
#include <stdint.h>

/* Fills one enum speaker for each channel, of which there are at most CLIP_MAX_CHANNELS. */
void speakers_find(SNDFILE *sound, const SF_INFO *info, uint8_t *speakers);
