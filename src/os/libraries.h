/* Looks into the shared libraries that the process has loaded. */
#pragma once

#include <stdbool.h>

/* Returns a function of any loaded library, or NULL. */
void *libraries_find(const char *name);
/* Returns the library's version of a function that this program defines again. */
void *libraries_find_original(const char *name);

/* Whether the code at `address` belongs to a library whose path contains `part`. */
bool libraries_own_address(const char *part, const void *address);

/* Keeps the loaded libraries whose paths contain `part` from ever being unloaded. */
void libraries_keep_loaded(const char *part);

/* Drops the lines written to `stderr` that begin with any of the prefixes, which end with NULL and
 * are borrowed for good. Call it once, while no other thread is logging. It needs glibc, and does
 * nothing without it. */
void libraries_filter_stderr(const char *const *prefixes);
