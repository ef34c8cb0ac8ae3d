/* `foleyd render` plays a script to a WAV file, and prints its replies. */
#pragma once

#include <stdbool.h>

#include "foleyd/options/options.h"
#include "model/model.h"

/* Returns false if the render failed, or if any message was refused. */
bool render_to_file(const struct model *model, const struct options *options);
