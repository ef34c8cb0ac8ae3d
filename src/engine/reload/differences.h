/* Compares a model with the one before it, so that the audio thread need not. */
#pragma once

#include "engine/plays/play.h"

/* How an event has changed, apart from numbers that its plays can simply ramp to. */
enum event_difference {
    /* Its running nodes would not fit the new tree, so its plays finish on the old one. */
    DIFFERS_IN_SHAPE = 1,
    /* Its bus, sends, types of effect or envelopes differ, so its plays need new voices. */
    DIFFERS_IN_SIGNAL_PATH = 2,
    /* Its tempo differs, or what lies where on its timeline. */
    DIFFERS_IN_TIME = 4,
};

struct model_differences {
    struct table events; /* These are the new definitions that plays can move to. */
    bool same_submix_pool;
    bool variables_differ; /* Some variable has another type or other labels. */
    bool removes_names;    /* Something that can have live values has been removed. */
};

/* The arena must have `on_exhaustion` set. */
struct model_differences *differences_find(struct arena *arena, const struct live_version *old,
                                           const struct live_version *new);

/* Returns a set of enum event_difference. `new` is the same bank's definition, or NULL. */
unsigned differences_of_event(const struct model_differences *differences,
                              const struct event_def *old, const struct event_def *new);
