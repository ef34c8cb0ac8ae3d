/* The daemon's recording and its capture, which start together or not at all. */
#pragma once

#include "foleyd/core.h"
#include "foleyd/files/capture_file.h"
#include "output/recorder.h"

struct takes {
    struct recorder *recorder; /* each is NULL unless it was asked for */
    struct capture_file *capture;
};

/* Each is false, with the cause logged, on failure, and has then left all files as they were. */
bool takes_may_start(const struct options *options, const struct model *model);
bool takes_start(struct takes *takes, const struct options *options, const struct core *core,
                 uv_loop_t *loop);
