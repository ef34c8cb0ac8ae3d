/* A PortAudio output that plays the feed. These calls are for one thread, which nothing may wait
 * for: opening and closing hang for as long as a sound server does. */
#pragma once

#include <portaudio.h>

#include "output/feed.h"

struct device {
    struct feed *feed;
    const char *wanted; /* part of a name, or NULL for the default output */
    uint32_t wanted_rate;
    enum channel_order wanted_order;

    char name[DEVICE_NAME_BYTES];
    char fault[2 * DEVICE_NAME_BYTES]; /* why it did not open */
    bool is_jack, takes_alsa_order;
    _Atomic uint32_t callbacks; /* since it was opened */

    PaStream *stream;
    int64_t hosts_seen_at; /* when they were last known to be there; 0 outside a scan */
    int64_t greatest_lead; /* on real time, that its buffers could account for */
    int64_t filled_until;  /* the callback's: when all that it has written should have played */
};

/* Finds the output, settles the feed's rate and starts playing. False, with `fault` set, if not. */
bool device_open(struct device *device);

/* False once the stream has ended. A frozen one is still active. */
bool device_is_active(const struct device *device);

void device_close(struct device *device);
/* The same, but it keeps the list of devices, so that opening it again is quick. */
void device_close_stream(struct device *device);

/* As output_list_devices(). */
bool device_list(FILE *file);
