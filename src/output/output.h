/* Plays the sound on a PortAudio device or, whenever there is none, on a null clock that keeps the
 * same time. These calls are for one thread, and only output_open() waits for a device. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "output/device/channel_order.h"
#include "output/device/selection.h"
#include "output/realtime/renderer.h"

struct output_options {
    const char *device; /* This is part of a name, "null", or NULL for the default output. */
    uint32_t rate;      /* A device that refuses this rate plays at its own. */
    uint32_t channels;
    uint32_t block; /* Each call of the render callback makes so many frames. */
    enum channel_order channel_order;
};

struct output_status {
    char device[DEVICE_NAME_BYTES]; /* The name is "null" on the null clock. */
    uint32_t underruns;
    float latency;   /* Sound takes so many seconds from the render callback to the speakers. */
    float load;      /* Rendering takes this share of real time, from 0 to 1, smoothed. */
    bool is_resting; /* The device is closed, or has not called back since it was opened again. */
    bool lacks_priority;  /* A thread that renders was refused real-time priority. */
    bool beyond_recovery; /* PortAudio is stuck, and only a new process will play again. */
};

/* Finds the device and settles the rate, within three seconds. With no device to be had it warns,
 * once, and succeeds. Returns NULL, with the cause logged, only if memory or threads run out.
 * PortAudio allows one output at a time. No other thread may be logging: see library_messages.h. */
struct output *output_open(const struct output_options *options);
uint32_t output_rate(const struct output *output);

void output_start(struct output *output, render_callback *render, void *context);
void output_status(struct output *output, struct output_status *status);

/* Call output_set_activity() often. While the output is idle, the null clock makes a few blocks at
 * a time, late. While it rests, the device is closed too, unless it is JACK's. On waking, rendering
 * waits for the device, so that nothing is missed. */
enum output_activity { OUTPUT_ACTIVE, OUTPUT_IDLE, OUTPUT_RESTING };
void output_set_activity(struct output *output, enum output_activity activity);

/* Returns within a second, whatever the device does. The render callback is not called afterwards.
 */
void output_close(struct output *output);

/* Prints one line for each output: its name, a tab and a description. Returns false, with the cause
 * logged, if PortAudio cannot start. No output may be open. */
bool output_list_devices(FILE *file);
