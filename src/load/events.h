/* The keys that events and classes share. The definition of either is a struct event_def. */
#pragma once

#include "load/loader.h"

/* Gives it the keys of its class, or the defaults if that is NULL. */
void event_inherit(struct loader *loader, struct declaration *heir,
                   const struct declaration *class);

/* Replaces those of them that its body has and their table cannot fill. */
void event_read_keys(struct loader *loader, struct declaration *owner);
