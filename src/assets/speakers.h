/* Which speaker each channel of an audio file is meant for. */
#pragma once

#include <sndfile.h>
#include <stdint.h>

/* Each function writes one enum speaker for each channel, up to CLIP_MAX_CHANNELS. */
void speakers_in_wav_order(uint32_t channels, uint8_t *speakers);
void speakers_find(SNDFILE *sound, const SF_INFO *info, uint8_t *speakers);
