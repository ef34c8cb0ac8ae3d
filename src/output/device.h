/* A PortAudio output that plays the feed. These calls are for one thread, which nothing may wait
 * for: opening and closing hang for as long as a sound server does. */
#pragma once

#include "output/choice.h"
#include "output/stream.h"
#include "output/underruns.h"

struct device {
    struct feed *feed;
    struct choice choice;
    uint32_t wanted_rate;
    enum channel_order wanted_order;

    char name[DEVICE_NAME_BYTES];
    char fault[2 * DEVICE_NAME_BYTES]; /* why it did not open */
    bool is_jack;
    double buffer; /* the seconds that it asks for, which never become fewer */
    struct stream stream;

    PaStream *handle;
    int64_t hosts_seen_at; /* when they were last known to be there; 0 outside a scan */
    struct underruns underruns;
    uint32_t earlier_alsa_underruns;
};

/* Finds the output, settles the feed's rate and starts playing. False, with `fault` set, if not. */
bool device_open(struct device *device);

/* False once the stream has ended. A frozen one is still active. */
bool device_is_active(const struct device *device);

/* Call this regularly while it is open. If the output keeps running dry and more buffering may
 * help, it raises `buffer` for the next opening, and returns true. */
bool device_deepen_if_dry(struct device *device);

void device_close(struct device *device);
/* The same, but it keeps the list of devices, so that opening it again is quick. */
void device_close_stream(struct device *device);

/* As output_list_devices(). */
bool device_list(FILE *file);
