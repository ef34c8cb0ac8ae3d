/* The order in which a device takes its channels. Everything else in foleyd is in WAV order. */
#pragma once

#include <stdint.h>

enum channel_order {
    CHANNEL_ORDER_AUTO, /* The order is that of the device's sound system. */
    CHANNEL_ORDER_WAV,  /* The order is front pair, centre, LFE, rear pair, side pair. */
    CHANNEL_ORDER_ALSA, /* The order is front pair, rear pair, centre, LFE, side pair. */
};

/* Returns how many channels ALSA needs to play so many. ALSA has no layout of three or of seven, so
 * those play as 5.0 and as 7.1. */
uint32_t channel_order_alsa_width(uint32_t channels);

/* Rearranges interleaved frames from WAV order into ALSA's, in place, on the audio thread.
 * `samples` must have room for frames of ALSA's width. */
void channel_order_to_alsa(float *samples, uint32_t frames, uint32_t channels);
