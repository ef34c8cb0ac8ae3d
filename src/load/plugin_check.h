/* Whether a plug-in's tables are sound, so that the rest of the program can trust them. */
#pragma once

#include <foleyd/plugin.h>

/* Each logs the first fault that it finds, after the name of the plug-in's file. */
bool plugin_check_generator(const char *path, const struct foleyd_generator *generator);
bool plugin_check_kind(const char *path, const struct foleyd_kind *kind);
