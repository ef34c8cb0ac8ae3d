/* The order in which a device takes its channels. Everything else in foleyd is in WAV order. */
#pragma once

#include <stdint.h>

enum channel_order {
    CHANNEL_ORDER_AUTO, /* whichever the device's sound system uses */
    CHANNEL_ORDER_WAV,  /* front pair, centre, LFE, rear pair, side pair */
    CHANNEL_ORDER_ALSA, /* front pair, rear pair, centre, LFE, side pair */
};

/* Audio thread. Rearranges interleaved frames from WAV order into ALSA's. */
void channel_order_to_alsa(float *samples, uint32_t frames, uint32_t channels);
