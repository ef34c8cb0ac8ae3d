/* The types of generator and the kinds that a project can use beyond its own: those that are built
 * in, and those of plug-ins. */
#pragma once

#include <foleyd/plugin.h>
#include <stdint.h>

struct plugins;

/* NULL, with the cause logged, if any file cannot be loaded or is not a sound plug-in. */
struct plugins *plugins_open(const char *const *paths, uint32_t count);
void plugins_close(struct plugins *plugins);

/* Each by its place, the built-in generators first; NULL past the last. `plugins` may be NULL. */
const struct foleyd_generator *plugins_generator(const struct plugins *plugins, uint32_t index);
const struct foleyd_kind *plugins_kind(const struct plugins *plugins, uint32_t index);
