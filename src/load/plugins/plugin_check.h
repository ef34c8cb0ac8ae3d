/* Checks a plug-in's tables, so that the rest of the program can trust them. */
#pragma once

#include <foleyd/plugin.h>

/* Each check logs the first fault that it finds, after the path of the plug-in's file. */
bool plugin_check_generator(const char *path, const struct foleyd_generator *generator);
bool plugin_check_kind(const char *path, const struct foleyd_kind *kind);
