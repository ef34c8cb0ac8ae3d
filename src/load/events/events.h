/* Reads events, and the keys that events and classes share. Both have a struct event_def. */
#pragma once

#include "load/context/loader.h"

/* Gives `heir` the keys of its class, or the defaults if `class` is NULL. */
void event_inherit(struct loader *loader, struct symbol *heir, const struct symbol *class);

/* Reads the owner's own tempo, if it has one. That or its class's is then the tempo in reach, until
 * event_read_keys() has run. */
void event_take_tempo(struct loader *loader, struct symbol *owner);

/* Reads the keys of the owner's body that event_fields cannot fill by itself. */
void event_read_keys(struct loader *loader, struct symbol *owner);

/* The classes and the attenuations must have been read. */
void events_read(struct loader *loader);

/* Lets the model find the finished events, except those of a bank that has a mistake. */
void events_publish(struct loader *loader);
