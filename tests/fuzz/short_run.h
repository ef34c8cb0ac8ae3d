/* CI's run: the seeds, and then seeded mutants of them. libFuzzer takes no part, since coverage
 * differs from run to run and would steer each to inputs that nobody has tried. */
#pragma once

#include "fuzz/fuzz.h"

/* Each keeps a copy. */
void short_run_add_seed(const void *bytes, size_t size);
void short_run_add_word(const char *word, size_t length);

/* Tries so many inputs, and prints a hash of them all. The latest is kept in the file `input`. */
void short_run(const struct fuzz_target *target, unsigned long count);
