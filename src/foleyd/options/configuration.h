/* Reads the daemon's options from a YAML file. */
#pragma once

#include "base/arena.h"
#include "foleyd/options/options.h"

/* Reads the file that --config names, or else the usual one if it exists and the daemon is no
 * child, and sets whatever the command line has not. Texts go into `texts`. Returns false if the
 * file has mistakes, all of which are logged. */
bool configuration_read(struct options *options, struct arena *texts);
