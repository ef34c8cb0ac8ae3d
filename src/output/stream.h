/* PortAudio's callback, which plays the feed. */
#pragma once

#include <portaudio.h>

#include "output/feed.h"

/* Before each start, its owner sets the first four members and zeroes the rest. */
struct stream {
    struct feed *feed;
    uint32_t channels; /* the device's, which may be more than the feed's */
    bool takes_alsa_order;
    int64_t buffered; /* how long the device's buffer lasts */

    _Atomic uint32_t callbacks, underruns;

    /* The rest belongs to the callback. */
    int64_t filled_until; /* when all that it has written should have played */
    int64_t called_at;
    int64_t shortfall; /* how much less sound the device has taken than time has passed */
};

/* Audio thread. Its context is a struct stream. */
PaStreamCallback stream_callback;
