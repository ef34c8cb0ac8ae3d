/* What the daemon says once it is ready: where it listens, and a line that makes a sound. */
#pragma once

#include <stdbool.h>

#include "foleyd/options.h"
#include "model/model.h"
#include "server/udp.h"

void greeting_print(const struct options *options, const struct model *model, const char *device,
                    const struct udp *udp);
