/* Runs foleyd as a daemon. */
#pragma once

#include <stdbool.h>

#include "foleyd/options/options.h"
#include "load/plugins/plugins.h"

/* Serves until a signal, /quit or the end of a child's input. Returns false, with the cause logged,
 * on failure. */
bool daemon_run(const struct options *options, const struct plugins *plugins);
