/* A profile is a mix's stages as an .ini file. These functions block, so they run on a worker, and
 * any thread may call them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "model/model.h"

enum { PROFILE_FAULT_BYTES = 512 };

struct profile {
    /* Each control has at most one stage, in its kind's units and range. The caller provides room
     * for as many stages as the model has names in NAMES_MODULATOR. */
    struct stage_def *stages;
    uint32_t count;
    /* After a failure, this names the file, any line, and the cause. */
    char fault[PROFILE_FAULT_BYTES];
};

/* The file is `<folder>/<mix>.<index>.ini`. Reading logs a warning for each unknown control.
 * Writing makes the folder, and replaces the file whole or not at all. */
bool profile_read(struct profile *profile, const struct model *model, const char *folder,
                  const struct mix_def *mix, uint32_t index);
bool profile_write(struct profile *profile, const struct model *model, const char *folder,
                   const struct mix_def *mix, uint32_t index);
