/* Which speaker each channel of an audio file is meant for. */
#pragma once

#include <sndfile.h>
#include <stdint.h>

/* Each function writes one enum speaker for each channel, up to CLIP_MAX_CHANNELS. */
void speakers_in_wav_order(uint32_t channels, uint8_t *speakers);
void speakers_in_vorbis_order(uint32_t channels, uint8_t *speakers);
/* The mask is that of an extensible WAV file. One that names no speaker gives WAV order. */
void speakers_from_mask(uint32_t mask, uint32_t channels, uint8_t *speakers);
void speakers_find(SNDFILE *sound, const SF_INFO *info, uint8_t *speakers);
