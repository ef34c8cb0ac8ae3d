/* What the daemon says once it is ready: where it listens, and a line that makes a sound. */
#pragma once

#include <stdbool.h>

#include "foleyd/options.h"
#include "model/model.h"

void greeting_print(const struct options *options, const struct model *model, const char *device,
                    bool has_ipv6);
