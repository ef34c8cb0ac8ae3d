/* Puts into words what the engine has found about a voice's level. */
#pragma once

#include "control/queue/registry.h"
#include "link/command.h"
#include "link/listing.h"

enum { CLIP_NAME_BYTES = 384 };

extern const char *const voice_state_names[STATE_ENDED + 1];

struct explanation {
    const struct registry *registry;
    const struct model *model; /* The model has the modulators that the causes name. */
    void (*write)(const void *context, const char *stage, const char *source, float db);
    const void *context;
};

/* Writes a line for each cause of the listing's one record, and the total last. Returns the number
 * of lines. */
uint32_t explanation_write(const struct explanation *explanation, const struct listing *listing);
