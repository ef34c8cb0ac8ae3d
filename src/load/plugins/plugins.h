/* Loads plug-ins, and lists the generator types and modulation kinds that a project can use. */
#pragma once

#include <foleyd/plugin.h>
#include <stdint.h>

struct plugins;

/* Returns NULL, with the cause logged, if any file cannot be loaded or is no valid plug-in. */
struct plugins *plugins_open(const char *const *paths, uint32_t count);
void plugins_close(struct plugins *plugins);

/* These return NULL past the last index. The built-in generators come first. `plugins` may be
 * NULL. */
const struct foleyd_generator *plugins_generator(const struct plugins *plugins, uint32_t index);
const struct foleyd_kind *plugins_kind(const struct plugins *plugins, uint32_t index);

/* Returns a sentence for each setting of a built-in generator. */
const char *const *plugins_built_in_help(uint32_t index);
