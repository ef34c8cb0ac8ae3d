/* The table of options, from which the command line, its help and the configuration are all made.
 */
#pragma once

#include "foleyd/options/options.h"

/* These flags say which subcommands take an option, and what else is true of it. */
enum {
    DAEMON = 1 << RUN_DAEMON,
    CHECK = 1 << RUN_CHECK,
    RENDER = 1 << RUN_RENDER,
    LAYOUT = 1 << RUN_LAYOUT,
    REPEATS = 1 << 16,
    IS_PATH = 1 << 17,
    IS_NO_KEY = 1 << 18, /* The configuration file cannot set the option. */
};

struct option {
    const char *name, *value;
    unsigned flags;
    /* Returns NULL, or what the value should have been. */
    const char *(*read)(struct options *options, const char *text);
    const char *help;
};

extern const struct option option_table[];
extern const uint32_t option_count;
