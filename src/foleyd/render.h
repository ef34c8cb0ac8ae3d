/* Plays a script offline, as one client of the same control side and engine as the daemon's. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "foleyd/options/options.h"
#include "model/model.h"
#include "osc/message.h"
#include "osc/script.h"

/* A sink takes a render's results. */
struct render_sink {
    void *context;
    /* Takes interleaved frames, with the limiter's delay left out. Returning false ends the render.
     */
    bool (*audio)(void *context, const float *samples, uint32_t frames);
    void (*message)(void *context, double seconds, const struct osc_message *message);
    /* Takes each version of the project that the script makes. Returning false ends the render.
     * This member may be NULL. */
    bool (*project)(void *context, const struct model *model);
};

enum render_result { RENDER_DONE, RENDER_DONE_WITH_ERRORS, RENDER_FAILED };

enum render_result render_script(const struct model *model, struct script *script,
                                 const struct options *options, const struct render_sink *sink);
