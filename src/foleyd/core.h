/* A control side and an engine, joined by their link. The daemon, `render` and the tests all drive
 * one of these, by control_receive() and engine_render(). */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "assets/streamer.h"
#include "control/control.h"
#include "engine/engine.h"
#include "foleyd/options/options.h"

struct core {
    struct link *link;
    struct streamer *streamer; /* Whoever drives the core starts the streamer, or fills it. */
    struct control *control;
    struct engine *engine;
    const struct kernels *kernels;
    uint64_t seed;
    const char *hrtf;              /* The head's file is NULL for the default one. */
    struct headphones *headphones; /* This is NULL until headphones are first turned on. */
};

/* Shares the model, and reads the audio that must be ready at the start. `fallback_seed` serves if
 * neither the options nor the project give a seed. On failure it logs the cause and returns false.
 * Call core_close() either way. */
bool core_open(struct core *core, const struct model *model, const struct options *options,
               uint64_t fallback_seed, const struct control_hooks *hooks);
void core_close(struct core *core);

/* Maps the memory that the engine is about to need. Call it before each control_poll(). */
void core_warm(struct core *core);
