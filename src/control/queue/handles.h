/* The names that clients give to plays and emitters, and the keys that the engine knows them by.
 * A name is kept while anything holds it: a command on its way, or the thing itself. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/list.h"
#include "base/table.h"
#include "control/host/client.h"

struct handle {
    struct table_entry by_name, by_key;
    struct list link;
    uint32_t holds;
    uint32_t event;  /* The event of every play under this name, or NO_ID if that is not known. */
    uint64_t serial; /* The serial counts the names that were added before this one. */
    uint64_t owner;  /* The owner is written by leases/leases.c. */
    uint32_t number; /* An unnamed play's number in a capture is written by capture.c. */
    struct client poster; /* A play's poster is written by reports.c. */
    char name[];
};

struct handles {
    struct table by_name, by_key;
    struct list all; /* The oldest handle comes first. */
    uint32_t count;
    uint64_t added;
    uint32_t first_key, key_count, last_index;
};

void handles_init(struct handles *handles, struct arena *arena, uint32_t first_key,
                  uint32_t key_count);
void handles_free(struct handles *handles);

/* These return NULL if nothing holds the name or the key. */
struct handle *handles_find(const struct handles *handles, const char *name, size_t length);
struct handle *handles_with_key(const struct handles *handles, uint32_t key);

/* Adds a hold and returns the key, or NO_ID if keys or memory have run out. */
uint32_t handles_hold_name(struct handles *handles, const char *name, size_t length);

/* Adds a hold and returns the key, or NO_ID if memory has run out. A key that nothing holds yet is
 * an unnamed play's, and is given the name `~key`. */
uint32_t handles_hold(struct handles *handles, uint32_t key);

/* Adds the hold of a play of this event, which lasts until its end is reported. */
void handles_hold_for_play(struct handles *handles, uint32_t key, uint32_t event);

void handles_release(struct handles *handles, uint32_t key);
const char *handles_name(const struct handles *handles, uint32_t key);
