/* The tests of the output share a render callback that counts, and a view of standard error. */
#pragma once

#include <stdatomic.h>

#include "output/output.h"

enum { RATE = 48000, REMEMBERED_BLOCKS = 4096 };

/* The counter plays its count of frames, in steps of COUNTER_STEP: positive on the left, negative
 * elsewhere. */
#define COUNTER_STEP 0x1p-24f
struct counter {
    struct output *output;
    uint32_t block, channels;
    _Atomic uint32_t blocks;
    _Atomic int64_t stall; /* The next block will take so many nanoseconds. */
    atomic_bool inside, overlapped, open_to_signals;
    int64_t heard_at[REMEMBERED_BLOCKS];
};
extern struct counter counter;

void counter_start(const char *device, uint32_t channels, uint32_t block);
struct output_status counter_status(void);
/* Returns once the counter has made that much more sound. */
void counter_run_for(double seconds);
/* Also checks that the callback never ran twice at once, or with a signal unblocked. */
void counter_stop(void);

bool counter_plays_on(const char *device);
/* Whether the next 0.4 s at the sound server are the counter's very samples, in order. */
bool counter_is_heard_intact(void);

/* Makes this all that ALSA knows, beside one broken entry. */
void configure_alsa(const char *text);

/* Returns what has been written to standard error during this test. */
const char *logged(void);
/* Leaves out the lines about a longer buffer, which a busy machine may cause at any time. */
int logged_lines(void);

int rig_set_up(void **state);
int rig_tear_down(void **state);
#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_tear_down)
