/* Where the sound goes: a PortAudio device or, whenever there is none, a silent clock that keeps
 * the same time. These calls are for one thread, and only output_open() waits for a device. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "output/channel_order.h"

struct output_options {
    const char *device; /* part of a name; "null"; or NULL for the default output */
    uint32_t rate;      /* what to ask for; the device's own is taken if it refuses */
    uint32_t channels;
    uint32_t block; /* frames that each call of the source makes */
    enum channel_order channel_order;
};

/* Audio thread, and never two threads at once. Writes one block, interleaved. Its first frame will
 * be heard at `heard_at`, in nanoseconds since 1970. */
typedef void output_source(void *context, float *block, int64_t heard_at);

enum { DEVICE_NAME_BYTES = 256 };

struct output_status {
    char device[DEVICE_NAME_BYTES]; /* "null" on the silent clock */
    uint32_t underruns;
    float latency;        /* seconds from the source to the speakers */
    float load;           /* the share of real time that the source takes, 0...1, smoothed */
    bool is_resting;      /* the device is closed, or not yet heard from again */
    bool lacks_priority;  /* a thread that renders was refused real-time priority */
    bool beyond_recovery; /* PortAudio is wedged, and only a new process will play again */
};

/* Finds the device and settles the rate, within three seconds. With no device to be had it warns,
 * once, and succeeds. NULL, with the cause logged, only if memory or threads run out.
 * PortAudio allows one output at a time. No other thread may be logging: see hush.h. */
struct output *output_open(const struct output_options *options);
uint32_t output_rate(const struct output *output);

void output_start(struct output *output, output_source *source, void *context);
void output_status(struct output *output, struct output_status *status);

/* How little is being asked of the source. While it dozes, the silent clock makes a few blocks at a
 * time, late. While it rests, the device is closed too, unless it is JACK's. On waking, the source
 * waits for the device, so that nothing is missed. Call this often. */
enum alertness { OUTPUT_AWAKE, OUTPUT_DOZING, OUTPUT_RESTING };
void output_set_alertness(struct output *output, enum alertness alertness);

/* The source is not called once this returns, which is within a second whatever the device does. */
void output_close(struct output *output);

/* Prints one line for each output: its name, a tab and a description. False, with the cause logged,
 * if PortAudio cannot start. Not while an output is open. */
bool output_list_devices(FILE *file);
