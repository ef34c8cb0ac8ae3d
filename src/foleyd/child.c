#include "foleyd/child.h"

#include <stdatomic.h>

#include "os/clock.h"
#include "os/descriptor.h"
#include "os/shutdown.h"

#define FADE_SECONDS 0.1f

/* The rest of the second after the input's end is for closing the output and the files. */
#define LONGEST_FADE (300 * MILLISECOND)
#define LONGEST_LATENCY (200 * MILLISECOND)

static int parent = -1;
static _Atomic float gain = 1; /* Only the audio thread writes the gain. */

bool child_begin(void)
{
    parent = file_reserve_standard_output();
    return shutdown_at_end_of_input();
}

/* Both lines go in one write, so a parent that has read the first has the second too. */
void child_announce(const struct options *options)
{
    if (parent < 0)
        return;
    if (options->has_tcp)
        file_print(parent, "port %u\ntcp %u\n", options->port, options->tcp);
    else
        file_print(parent, "port %u\n", options->port);
}

void child_fade_block(float *block, const struct options *options)
{
    if (!shutdown_input_has_ended())
        return;
    float level = gain, step = 1 / (FADE_SECONDS * (float)options->rate);
    for (uint32_t frame = 0; frame < options->block; frame++) {
        level = MAX(level - step, 0.0f);
        for (uint32_t channel = 0; channel < options->channels; channel++)
            *block++ *= level;
    }
    gain = level;
}

void child_await_silence(int64_t stopped_at, float latency)
{
    if (!shutdown_input_has_ended())
        return;
    int64_t deadline = stopped_at + LONGEST_FADE;
    while (gain > 0 && monotonic_now() < deadline)
        sleep_for(MILLISECOND);
    int64_t left = MIN(deadline + LONGEST_LATENCY - monotonic_now(), LONGEST_LATENCY);
    if (left > 0)
        sleep_for(MIN((int64_t)((double)latency * SECOND), left));
}
