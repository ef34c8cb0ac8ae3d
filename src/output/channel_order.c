#include "output/channel_order.h"

#include <string.h>

void channel_order_to_alsa(float *samples, uint32_t frames, uint32_t channels)
{
    if (channels < 5)
        return;
    /* The rear pair changes places with the centre and the LFE. Five channels have no LFE. */
    uint32_t middle = channels == 5 ? 1 : 2;
    for (float *frame = samples; frame < samples + (size_t)frames * channels; frame += channels) {
        float wav[4];
        memcpy(wav, frame + 2, (middle + 2) * sizeof *wav);
        memcpy(frame + 2, wav + middle, 2 * sizeof *wav);
        memcpy(frame + 4, wav, middle * sizeof *wav);
    }
}
