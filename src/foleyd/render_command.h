/* `foleyd render`: plays a script to a WAV file, and prints its replies. */
#pragma once

#include <stdbool.h>

#include "foleyd/options.h"
#include "model/model.h"

/* False if it failed, or if any message was refused. */
bool render_to_file(const struct model *model, const struct options *options);
