/* OSC address patterns: ? * [a-z] [!a] {a,b} within a part, and // across parts. They are matched
 * one part of an address at a time, so that a tree of addresses can be pruned as it is walked.
 * No match costs more than the two lengths multiplied. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "osc/packet.h"

enum { PATTERN_MAX_PARTS = OSC_MAX_ADDRESS / 2 };

struct pattern_part {
    uint16_t start, length;
    bool literal;
    bool after_gap; /* The part follows //, so any number of parts may come before it. */
};

/* A pattern borrows its text. */
struct pattern {
    const char *text;
    uint32_t part_count;
    struct pattern_part parts[PATTERN_MAX_PARTS];
};

/* Which of the pattern's parts could come next. Two states can be compared with memcmp(). */
struct pattern_state {
    uint64_t next[PATTERN_MAX_PARTS / 64 + 1];
};

/* Returns whether the address has any wildcard. */
bool pattern_is(const char *address);

/* Returns NULL, or what is wrong with the text, such as "a [ is never closed". */
const char *pattern_compile(struct pattern *pattern, const char *text);

struct pattern_state pattern_start(void);

/* Takes the next parts of an address: `text` is one part, or several with slashes between them.
 * With `literally`, only a part with no wildcard may match them, and // does not pass over them.
 * Returns false once nothing can match. */
bool pattern_step(const struct pattern *pattern, struct pattern_state *state, const char *text,
                  bool literally);

/* Returns whether the parts taken so far are an address that matches. */
bool pattern_accepts(const struct pattern *pattern, const struct pattern_state *state);

/* Returns the part that spells the only text that can come next, or NULL if there are several. */
const struct pattern_part *pattern_only_part(const struct pattern *pattern,
                                             const struct pattern_state *state);

bool pattern_matches(const struct pattern *pattern, const char *address);
