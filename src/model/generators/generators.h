/* The types of generator that are built in. They use the interface that plug-ins use. */
#pragma once

#include <foleyd/plugin.h>

extern const struct foleyd_generator lfo_generator, follower_generator, envelope_generator;
