/* Parses the command line. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "dsp/simd/kernels.h"
#include "output/device/channel_order.h"
#include "server/net/hosts.h"

enum { DEFAULT_PORT = 17770, EXIT_USAGE = 2, MAX_PLUGINS = 32, MAX_SURFACES = 16 };

enum subcommand {
    RUN_DAEMON,
    RUN_CHECK,
    RUN_RENDER,
    RUN_LAYOUT,
    RUN_SCHEMA,
    RUN_DEVICES,
    RUN_HELP,
    RUN_VERSION
};

struct surface {
    char host[256];
    uint16_t port;
    const char *pattern;
};

struct options {
    enum subcommand subcommand;
    const char *project, *script; /* A text that is not given is NULL. */
    const char *config, *output, *record, *capture, *device, *profiles, *hrtf;
    const char *plugins[MAX_PLUGINS];
    struct surface feedback[MAX_SURFACES];
    struct hosts hosts;
    uint32_t plugin_count, feedback_count;
    uint32_t port, rate, block, channels;
    uint32_t http; /* The port is 0 if it is not given: see options_http_port(). */
    uint32_t rest; /* The output rests after so many seconds, or never for 0. */
    uint32_t tcp;
    bool http_is_off, has_tcp;
    enum channel_order channel_order;
    enum isa isa; /* ISA_COUNT stands for the best. */
    bool seeded, no_watch, headphones, is_child, skips_missing;
    uint64_t seed;
    double seconds; /* The length is negative if it is not given. */
    uint32_t given; /* Each row of the table that has been given a value has a bit. */
};

/* Returns false, with the cause logged, for wrong usage. */
bool options_parse(struct options *options, int argc, char **argv);
void options_print_help(void);

/* Fills in the defaults that depend on other options, once the configuration has been read. Returns
 * false, with the cause logged, if some options do not go together. */
bool options_settle(struct options *options);

/* Returns 0 if HTTP is off. */
uint16_t options_http_port(const struct options *options);
