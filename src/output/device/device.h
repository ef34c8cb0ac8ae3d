/* Opens and closes a PortAudio output that plays the renderer. These calls are for one thread,
 * which nothing may wait for: opening and closing hang for as long as a sound server does. */
#pragma once

#include <stdio.h>

#include "output/device/callback.h"
#include "output/device/channel_order.h"
#include "output/device/selection.h"
#include "output/device/underruns.h"

struct device {
    struct renderer *renderer;
    struct selection selection;
    uint32_t wanted_rate;
    enum channel_order wanted_order;

    char name[DEVICE_NAME_BYTES];
    char fault[2 * DEVICE_NAME_BYTES]; /* This says why the device did not open. */
    bool is_jack;
    double buffer; /* The device is asked for so many seconds, which never become fewer. */
    struct callback_state callback;

    PaStream *handle;
    /* The host APIs were last known to be there at this time. It is 0 outside a scan. */
    int64_t hosts_seen_at;
    struct underruns underruns;
    uint32_t earlier_alsa_underruns;
};

/* Finds the output, settles the renderer's rate and starts playing. Returns false, with `fault`
 * set, on failure. */
bool device_open(struct device *device);

/* Returns false once the stream has ended. A frozen stream is still active. */
bool device_is_active(const struct device *device);

/* Call this regularly while the device is open. If underruns persist and more buffering may help,
 * it raises `buffer` for the next opening, and returns true. */
bool device_grow_buffer_after_underruns(struct device *device);

void device_close(struct device *device);
/* Closes the stream but keeps the list of devices, so that opening it again is quick. */
void device_close_stream(struct device *device);

/* Prints PortAudio's outputs, as output_list_devices() describes. */
bool device_list(FILE *file);
