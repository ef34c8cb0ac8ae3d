/* The types of generator that are built in. They use the interface that plug-ins use. */
#pragma once

#include <foleyd/plugin.h>

extern const struct foleyd_generator lfo_generator, follower_generator, envelope_generator;

/* Editors show these sentences, which are in the order of the settings. The structs of plug-ins
 * have a fixed layout, with no place for them. */
extern const char *const lfo_setting_help[FOLEYD_MAX_SETTINGS],
    *const follower_setting_help[FOLEYD_MAX_SETTINGS],
        *const envelope_setting_help[FOLEYD_MAX_SETTINGS];
