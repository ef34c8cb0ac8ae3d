/* The daemon's options as a YAML file. */
#pragma once

#include "base/arena.h"
#include "foleyd/options.h"

/* Reads the file that --config names, or else the usual one if it exists, and sets whatever the
 * command line has not. Texts go into `texts`. False if it has mistakes, all of which are logged.
 */
bool configuration_read(struct options *options, struct arena *texts);
