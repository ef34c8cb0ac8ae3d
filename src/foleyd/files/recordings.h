/* Starts the daemon's WAV recording and its capture, together or not at all. */
#pragma once

#include "foleyd/files/capture_file.h"
#include "model/model.h"
#include "output/recording/recorder.h"

struct recordings {
    struct recorder *recorder; /* Each member is NULL unless it was asked for. */
    struct capture_file *capture;
};

/* On failure, each logs the cause, leaves all files as they were, and returns false. `delay` is the
 * engine's, in frames. */
bool recordings_may_start(const struct options *options, const struct model *model);
bool recordings_start(struct recordings *recordings, const struct options *options, uint32_t delay,
                      uint64_t seed, uv_loop_t *loop);
