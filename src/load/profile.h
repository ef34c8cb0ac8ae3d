/* A mix's stages as an .ini file. These block, so they run on a worker; any thread may call them.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "model/model.h"

enum { PROFILE_FAULT_BYTES = 512 };

struct profile {
    /* Each control at most once, in its kind's units and range. There is room for as many as the
     * model has names in NAMES_MODULATOR. */
    struct stage_def *stages;
    uint32_t count;
    char fault[PROFILE_FAULT_BYTES]; /* after a failure: the file, the line if any, and the cause */
};

/* The file is `<folder>/<mix>.<index>.ini`. Reading logs a warning for each unknown control.
 * Writing makes the folder, and replaces the file whole or not at all. */
bool profile_read(struct profile *profile, const struct model *model, const char *folder,
                  const struct mix_def *mix, uint32_t index);
bool profile_write(struct profile *profile, const struct model *model, const char *folder,
                   const struct mix_def *mix, uint32_t index);
