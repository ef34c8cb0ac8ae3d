/* The places in an address that a name fills. */
#pragma once

#include <stdbool.h>

#include "control/addresses/call.h"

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
    SLOT_INDEX,
    /* These belong to what the address has named before them. */
    SLOT_SEND,
    SLOT_EFFECT,
    SLOT_SETTING,
    /* These may have folders, so they take the rest of an address. */
    SLOT_EVENT,
    SLOT_PARAMETER,
    SLOT_CONTROL,
    SLOT_MODULATOR,
    SLOT_COUNT
};

/* From a part of a shape, such as "<bus>". SLOT_NONE for a plain word. */
enum slot slot_named(struct span part);

static inline bool slot_takes_rest(enum slot slot)
{
    return slot >= SLOT_EVENT;
}

/* Whether the name could fill SLOT_INDEX, where every number exists. */
bool slot_is_index(struct span name);

/* Puts the name into the call, or refuses it and suggests the nearest. */
bool slot_fill(struct call *call, enum slot slot, struct span name);

/* Of the effect or the generator that the command names; NULL past the last. An effect's bypass is
 * at SETTING_BYPASS. */
const struct foleyd_setting *setting_of(const struct model *model, const struct command *command,
                                        uint32_t index);

/* The plays or the emitters, if the slot is for those; else NULL. */
const struct handles *slot_handles(const struct call *call, enum slot slot);

/* A name keeps its position while others come and go, and later names have higher ones. */
typedef bool name_visitor(void *context, const char *name, uint64_t position);

/* Offers each name that exists for the slot, from a position on, for as long as the visitor returns
 * true. The second is only for slots whose names the project defines. */
void slot_each_name(const struct call *call, enum slot slot, uint64_t from, name_visitor *visit,
                    void *context);
void slot_each_name_in_project(const struct model *model, enum slot slot, uint64_t from,
                               name_visitor *visit, void *context);
