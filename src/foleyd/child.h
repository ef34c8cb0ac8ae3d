/* What --child does beyond its defaults for other options: it prints the ports on standard output,
 * and fades out and ends with standard input. Without child_begin(), the other calls do nothing. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "foleyd/options/options.h"

/* Call it before anything that may print or take long. Returns false, with the cause logged, on
 * failure. */
bool child_begin(void);

/* Tells the parent the ports that the options hold. */
void child_announce(const struct options *options);

/* Fades a block of the output once the input has ended. It is for the audio thread. */
void child_fade_block(float *block, const struct options *options);

/* Waits until the fade has been heard, if the input has ended. `stopped_at` is on the monotonic
 * clock, and `latency` is in seconds. */
void child_await_silence(int64_t stopped_at, float latency);
