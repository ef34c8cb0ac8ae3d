/* PortAudio's callback, which fills the device's buffer from the renderer. */
#pragma once

#include <portaudio.h>

#include "output/realtime/renderer.h"

/* Before each start, the owner sets the first four members and zeroes the rest. Times are in
 * nanoseconds. */
struct callback_state {
    struct renderer *renderer;
    uint32_t channels; /* The device may have more channels than the renderer. */
    bool takes_alsa_order;
    int64_t buffered; /* The device's buffer lasts this long. */

    _Atomic uint32_t callbacks, underruns;

    /* The remaining members belong to the callback. */
    int64_t filled_until; /* All that has been written should have played by then. */
    int64_t called_at;
    int64_t shortfall; /* The device has taken this much less sound than time has passed. */
};

/* This runs on the audio thread. Its context is a struct callback_state. */
PaStreamCallback callback_fill_buffer;
