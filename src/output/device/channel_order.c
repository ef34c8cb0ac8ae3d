#include "output/device/channel_order.h"

#include <string.h>

#include "base/macros.h"

#define HALF_POWER 0.70710678118654752f

enum { SPEAKERS = 8 }; /* Further channels have no speaker, and are not moved. */

/* For each count of channels, this gives the WAV channel that each of ALSA's carries. The rear pair
 * stands in for the back centre of 6.1, at equal power. */
static const struct {
    uint8_t from[SPEAKERS];
    float gain[SPEAKERS];
} routes[SPEAKERS + 1] = {
    [3] = {{0, 1, 0, 0, 2}, {1, 1, 0, 0, 1}},
    [5] = {{0, 1, 3, 4, 2}, {1, 1, 1, 1, 1}},
    [6] = {{0, 1, 4, 5, 2, 3}, {1, 1, 1, 1, 1, 1}},
    [7] = {{0, 1, 4, 4, 2, 3, 5, 6}, {1, 1, HALF_POWER, HALF_POWER, 1, 1, 1, 1}},
    [8] = {{0, 1, 4, 5, 2, 3, 6, 7}, {1, 1, 1, 1, 1, 1, 1, 1}},
};

uint32_t channel_order_alsa_width(uint32_t channels)
{
    return channels == 3 ? 5 : channels == 7 ? 8 : channels;
}

void channel_order_to_alsa(float *samples, uint32_t frames, uint32_t channels)
{
    if (channels <= 2 || channels == 4)
        return;
    uint32_t width = channel_order_alsa_width(channels), mapped = MIN(channels, SPEAKERS);
    /* The loop runs backwards, so that a frame that grows covers only frames that have been moved.
     */
    for (size_t frame = frames; frame-- > 0;) {
        float wav[SPEAKERS];
        memcpy(wav, samples + frame * channels, mapped * sizeof *wav);
        for (uint32_t i = 0; i < MIN(width, SPEAKERS); i++)
            samples[frame * width + i] = wav[routes[mapped].from[i]] * routes[mapped].gain[i];
    }
}
