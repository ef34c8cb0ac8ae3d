/* The order in which a device takes its channels. Everything else in foleyd is in WAV order. */
#pragma once

#include <stdint.h>

enum channel_order {
    CHANNEL_ORDER_AUTO, /* whichever the device's sound system uses */
    CHANNEL_ORDER_WAV,  /* front pair, centre, LFE, rear pair, side pair */
    CHANNEL_ORDER_ALSA, /* front pair, rear pair, centre, LFE, side pair */
};

/* How many channels ALSA needs for the speakers of so many. It has no layout of three or of seven,
 * so those play as 5.0 and as 7.1. */
uint32_t channel_order_alsa_width(uint32_t channels);

/* Audio thread. Rearranges interleaved frames from WAV order into ALSA's, in place. `samples` must
 * have room for frames of ALSA's width. */
void channel_order_to_alsa(float *samples, uint32_t frames, uint32_t channels);
