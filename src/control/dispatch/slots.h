/* A slot is a part of an address that a name fills, such as <bus>. */
#pragma once

#include <stdbool.h>

#include "control/dispatch/call.h"

enum slot {
    SLOT_NONE,
    SLOT_PLAY,
    SLOT_EMITTER,
    SLOT_LISTENER,
    SLOT_BUS,
    SLOT_MIX,
    SLOT_SELECTOR,
    SLOT_GENERATOR,
    SLOT_PORTAL,
    SLOT_ZONE,
    SLOT_BANK,
    SLOT_GROUP,
    SLOT_INDEX,
    /* The next three are nested: their names belong to what the address has named before them. */
    SLOT_SEND,
    SLOT_EFFECT,
    SLOT_SETTING,
    /* Names in the remaining slots may have folders, so they take the rest of an address. */
    SLOT_EVENT,
    SLOT_PARAMETER,
    SLOT_CONTROL,
    SLOT_MODULATOR,
    SLOT_COUNT
};

/* Returns the slot for a part of a shape, such as "<bus>", or SLOT_NONE for a plain word. */
enum slot slot_named(struct span part);

static inline bool slot_takes_rest(enum slot slot)
{
    return slot >= SLOT_EVENT;
}

/* Tells whether the name could fill SLOT_INDEX, where every number exists. */
bool slot_is_index(struct span name);

/* Puts the name into the call, or refuses it and suggests the nearest. */
bool slot_fill(struct call *call, enum slot slot, struct span name);

/* Returns a setting of the effect or generator that the command names, or NULL past the last. An
 * effect's bypass is at SETTING_BYPASS. */
const struct foleyd_setting *setting_of(const struct model *model, const struct command *command,
                                        uint32_t index);

/* Returns the handles of plays or of emitters if the slot is for those, and otherwise NULL. */
const struct handles *slot_handles(const struct call *call, enum slot slot);

/* A name keeps its ordinal while others come and go, and later names have higher ones. */
typedef bool name_visitor(void *context, const char *name, uint64_t ordinal);

/* Offers each name that exists for the slot, from an ordinal on, while the visitor returns true. */
void slot_each_name(const struct call *call, enum slot slot, uint64_t from, name_visitor *visit,
                    void *context);

/* Offers the names for a slot whose names the project defines, which needs no call. */
void slot_each_name_in_project(const struct model *model, enum slot slot, uint64_t from,
                               name_visitor *visit, void *context);
