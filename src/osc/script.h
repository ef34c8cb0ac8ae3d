/* Messages as text: lines of `SECONDS ADDRESS ARGUMENT...`. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "osc/message.h"

enum { SCRIPT_MAX_SECONDS = 1000000, SCRIPT_MAX_MISTAKES = 100 };

/* Reads a script whole. Logs each mistake as `file:line:column: cause`, and then returns NULL.
 * Past SCRIPT_MAX_MISTAKES they are only counted. A script is for one thread at a time. */
struct script *script_load(const char *path, uint32_t rate);
void script_free(struct script *script);

/* Returns false only if no address or argument in the script holds this plain word, or is a pattern
 * that could match it. */
bool script_may_name(const struct script *script, const char *word);

/* Returns the frame of the script's next bundle, or -1 when all have been taken. */
int64_t script_next_frame(const struct script *script);

/* Takes all lines of the next frame, in file order, as one bundle with this time tag. The bytes
 * last until the next call. Returns NULL if memory runs out. */
const void *script_take_bundle(struct script *script, uint64_t time, size_t *size);

/* Reads a bare word as a whole number, another number, or text that borrows `word`. */
struct osc_argument script_argument(const char *word);

/* Turns the `length` bytes between a word's double quotes into its terminated text, in place. */
void script_unescape(char *text, size_t length);

/* Prints the address and the arguments, which a script reads back the same, and a newline.
 * What a script cannot spell is changed: CR LF to \n, other control characters but the tab and
 * broken UTF-8 to '?', and an OSC_OTHER to "?". */
void script_print(FILE *file, const struct osc_message *message);
