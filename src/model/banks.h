/* Makes the model in which other banks are loaded. That costs what those banks hold, and any thread
 * may do it. Each function returns a new reference, or NULL with the reason in `fault`. */
#pragma once

#include "model/map.h"

/* Loads the bank after all others, or unloads it. The bank must be defined. */
const struct model *banks_set_loaded(const struct model *model, uint32_t bank, bool is_loaded,
                                     struct bank_fault *fault);

/* Loads what `running` has loaded, and what the project has newly marked `loaded`. With NULL, it
 * loads just what the project marks. */
const struct model *banks_inherit(const struct model *model, const struct model *running,
                                  struct bank_fault *fault);
