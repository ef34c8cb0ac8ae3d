#include "assets/decoders/speakers.h"

#include <stdbool.h>
#include <string.h>

#include "assets/decoders/audio_info.h"

enum {
    L = SPEAKER_LEFT,
    R = SPEAKER_RIGHT,
    C = SPEAKER_CENTRE,
    LFE = SPEAKER_LFE,
    BL = SPEAKER_BACK_LEFT,
    BR = SPEAKER_BACK_RIGHT,
    BC = SPEAKER_BACK_CENTRE,
    SL = SPEAKER_SIDE_LEFT,
    SR = SPEAKER_SIDE_RIGHT,
    LARGEST_LAYOUT = 8,
};

/* Both tables are indexed by the number of channels. */
static const uint8_t wav_orders[LARGEST_LAYOUT + 1][LARGEST_LAYOUT] = {
    [1] = {C},
    [2] = {L, R},
    [3] = {L, R, C},
    [4] = {L, R, BL, BR},
    [5] = {L, R, C, BL, BR},
    [6] = {L, R, C, LFE, BL, BR},
    [7] = {L, R, C, LFE, BC, SL, SR},
    [8] = {L, R, C, LFE, BL, BR, SL, SR},
};

static const uint8_t vorbis_orders[LARGEST_LAYOUT + 1][LARGEST_LAYOUT] = {
    [1] = {C},
    [2] = {L, R},
    [3] = {L, C, R},
    [4] = {L, R, BL, BR},
    [5] = {L, C, R, BL, BR},
    [6] = {L, C, R, BL, BR, LFE},
    [7] = {L, C, R, SL, SR, BC, LFE},
    [8] = {L, C, R, SL, SR, BL, BR, LFE},
};

/* A speaker overhead, or between two of ours, counts as the nearest that we have. */
static uint8_t speaker_of(int position)
{
    switch (position) {
    case SF_CHANNEL_MAP_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER:
    case SF_CHANNEL_MAP_TOP_FRONT_LEFT:
        return L;
    case SF_CHANNEL_MAP_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER:
    case SF_CHANNEL_MAP_TOP_FRONT_RIGHT:
        return R;
    case SF_CHANNEL_MAP_MONO:
    case SF_CHANNEL_MAP_CENTER:
    case SF_CHANNEL_MAP_FRONT_CENTER:
    case SF_CHANNEL_MAP_TOP_FRONT_CENTER:
        return C;
    case SF_CHANNEL_MAP_LFE:
        return LFE;
    case SF_CHANNEL_MAP_REAR_LEFT:
    case SF_CHANNEL_MAP_TOP_REAR_LEFT:
        return BL;
    case SF_CHANNEL_MAP_REAR_RIGHT:
    case SF_CHANNEL_MAP_TOP_REAR_RIGHT:
        return BR;
    case SF_CHANNEL_MAP_REAR_CENTER:
    case SF_CHANNEL_MAP_TOP_REAR_CENTER:
        return BC;
    case SF_CHANNEL_MAP_SIDE_LEFT:
        return SL;
    case SF_CHANNEL_MAP_SIDE_RIGHT:
        return SR;
    default:
        return SPEAKER_OTHER;
    }
}

static bool read_map(SNDFILE *sound, int channels, uint8_t *speakers)
{
    int positions[CLIP_MAX_CHANNELS] = {0};
    if (!sf_command(sound, SFC_GET_CHANNEL_MAP_INFO, positions, channels * (int)sizeof(int)))
        return false;
    bool tells_any = false;
    for (int i = 0; i < channels; i++) {
        speakers[i] = speaker_of(positions[i]);
        tells_any |= positions[i] != SF_CHANNEL_MAP_INVALID;
    }
    return tells_any;
}

void speakers_in_wav_order(uint32_t channels, uint8_t *speakers)
{
    if (channels > LARGEST_LAYOUT)
        memset(speakers, SPEAKER_OTHER, channels);
    else
        memcpy(speakers, wav_orders[channels], channels);
}

void speakers_in_vorbis_order(uint32_t channels, uint8_t *speakers)
{
    if (channels > LARGEST_LAYOUT)
        memset(speakers, SPEAKER_OTHER, channels);
    else
        memcpy(speakers, vorbis_orders[channels], channels);
}

void speakers_from_mask(uint32_t mask, uint32_t channels, uint8_t *speakers)
{
    static const uint8_t bits[] = {L, R, C, LFE, BL, BR, L, R, BC, SL, SR, SPEAKER_OTHER,
                                   L, C, R, BL,  BC, BR};
    mask &= (1u << sizeof bits) - 1;
    if (channels == 1 || mask == 0) {
        speakers_in_wav_order(channels, speakers);
        return;
    }
    memset(speakers, SPEAKER_OTHER, channels);
    for (uint32_t bit = 0, channel = 0; bit < sizeof bits && channel < channels; bit++) {
        if (mask >> bit & 1)
            speakers[channel++] = bits[bit];
    }
}

void speakers_find(SNDFILE *sound, const SF_INFO *info, uint8_t *speakers)
{
    uint32_t channels = (uint32_t)info->channels;
    bool is_ogg = (info->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG;
    if (channels > 1 && read_map(sound, info->channels, speakers))
        return;
    if (is_ogg)
        speakers_in_vorbis_order(channels, speakers);
    else
        speakers_in_wav_order(channels, speakers);
}
