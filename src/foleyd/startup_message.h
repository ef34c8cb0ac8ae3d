/* Prints what the daemon says once it is ready: where it listens, and a command that makes a sound.
 */
#pragma once

#include <stdbool.h>

#include "foleyd/options/options.h"
#include "model/model.h"
#include "server/udp/udp.h"

void startup_message_print(const struct options *options, const struct model *model,
                           const char *device, const struct udp *udp);
