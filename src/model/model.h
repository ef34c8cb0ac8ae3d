/* A compiled project. The loader builds it; after that nothing changes it, so the control side
 * and the engine read it freely. Definitions refer to each other by id.
 *
 * A model has the definitions of every bank, and says which banks are loaded. Loading a bank or
 * defining an event makes a new model, which shares all that has not changed. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "assets/clip.h"
#include "base/arena.h"
#include "base/names.h"
#include "base/shared_array.h"
#include "model/acoustics.h"
#include "model/bus.h"
#include "model/event.h"
#include "model/modulation.h"
#include "model/space.h"
#include "model/storage.h"
#include "model/variable.h"

/* Each name space has ids of its own. The comments name the definition that an id leads to. */
enum name_space {
    NAMES_EVENT,     /* The struct event_def that a post would take. */
    NAMES_VARIABLE,  /* struct variable_def */
    NAMES_LABEL,     /* Labels have no definition. */
    NAMES_BUS,       /* struct bus_def */
    NAMES_MODULATOR, /* struct modulator_def */
    NAMES_ADDRESS,   /* The struct modulator_def of the control that has the address. */
    NAMES_MIX,       /* struct mix_def */
    NAMES_CLIP,      /* struct clip */
    NAMES_ZONE,      /* struct zone_def */
    NAMES_PORTAL,    /* struct portal_def */
    NAMES_BANK,      /* struct bank_def */
    NAMES_GROUP,     /* struct group_def */
    /* Generated names number the nodes that remember a choice. They have no definition. */
    NAMES_CHOICE,
    NAMES_HOLD, /* Generated names number the held inputs of patches. They have no definition. */
    NAME_SPACE_COUNT
};

struct settings {
    bool fast_resampling; /* The project says `quality: fast`. */
    uint32_t real_voices, virtual_voices;
    enum steal steal;
    enum axes axes;
    float units_per_meter;
    uint32_t memory; /* The budget for audio is in MiB. */
    bool seeded;
    uint64_t seed;
};

/* A list of ids in dependency order. */
struct id_order {
    const uint32_t *ids;
    uint32_t count;
};

/* The main project counts as a bank that is always loaded, and has no definition. */
enum { MAIN_PROJECT = 0 };

struct bank_def {
    uint32_t order; /* Banks that load at the start do so in this order. */
    bool is_loaded_at_start;
    bool has_map;      /* The bank has zones or portals. */
    const char *fault; /* If a /define has broken the bank, this is its first mistake. */
    const uint32_t *events;
    uint32_t event_count;
};

/* The main project and any number of banks may each define an event of one name. */
struct namesakes {
    const struct event_def *event;
    const struct namesakes *next;
};

/* A zone or a portal as the project or a bank wrote it. */
struct map_item {
    uint32_t id, bank;
    uint32_t order; /* A list of items is sorted by this. */
    const void *def;
};

struct map_items {
    const struct map_item *items;
    uint32_t count;
};

/* The names of a family's members begin with its prefix. */
struct family_prefix {
    const char *text;
    uint32_t bank;
};

struct model {
    _Atomic uint32_t references;
    struct storage *storage;
    struct storage *map_storage;   /* This holds the zones in force, and the zone tree. */
    const char *path;              /* The path that the model was loaded from. */
    const struct plugins *plugins; /* The plug-ins that a reload must use again. */
    struct names names[NAME_SPACE_COUNT];
    /* The definitions are by id, with NULL for an undefined name. There are many events and clips,
     * and they change often, so they have arrays of another kind. */
    const void **definitions[NAME_SPACE_COUNT];
    struct shared_array events; /* Each item is a struct namesakes. */
    struct shared_array clips;
    struct shared_array subtitles; /* Each item is an event's first struct subtitle. */
    uint32_t event_count;          /* This many events can be posted. */
    struct map_items zones, portals;
    const struct family_prefix *families; /* These are kept only if missing files are skipped. */
    uint32_t family_count;

    struct settings settings;
    struct acoustics acoustics;
    float limiter_ceiling;     /* The ceiling is in dBFS, and infinite when the limiter is off. */
    struct id_order bus_order; /* Each bus comes before those that it feeds. The master is last. */
    struct id_order parameter_order; /* Each parameter comes after the one that it follows. */
    /* Each modulator comes after all that it reads, even through a parameter. */
    struct id_order modulator_order;
    uint32_t held_input_count;        /* The count never falls from one version to the next. */
    bool has_definitions;             /* Clients have added definitions with /define. */
    const struct load_record *record; /* What the loader remembers for the next load. */

    /* By id, a bank that was loaded later has a higher rank, and one that is not loaded has 0. */
    uint32_t rank_count;
    uint32_t bank_ranks[];
};

/* Creates an empty model, or returns NULL if memory runs out. Every name of `previous`, which may
 * be NULL, keeps its id, so that queued commands and live values hold in both models. */
struct model *model_create(const struct model *previous);

/* Returns a model that shares everything, with room to rank every bank, or NULL if memory runs out.
 */
struct model *model_copy(const struct model *model);

/* Returns a copy with an empty storage of its own on top, for the loader to add to. Only one such
 * successor of a model may be in use at a time. */
struct model *model_extend(const struct model *model);

/* A model is reference-counted, and starts with one reference. Any thread may call these. */
const struct model *model_retain(const struct model *model);
void model_release(const struct model *model);

/* Returns whether the two have the very same settings, variables, buses and modulation. */
static inline bool model_shares_mixing(const struct model *a, const struct model *b)
{
    return a->storage->base == b->storage->base;
}

static inline uint32_t model_bank_rank(const struct model *model, uint32_t bank)
{
    return bank == MAIN_PROJECT ? 1 : bank < model->rank_count ? model->bank_ranks[bank] : 0;
}

static inline bool model_has_loaded(const struct model *model, uint32_t bank)
{
    return model_bank_rank(model, bank) > 0;
}

/* Returns every definition of the event, whether or not its bank is loaded. */
static inline const struct namesakes *model_namesakes(const struct model *model, uint32_t id)
{
    return shared_array_get(&model->events, id);
}

/* Returns the definition in the bank that was loaded last, or NULL. */
const struct event_def *model_event(const struct model *model, uint32_t id);

/* Returns one bank's own definition, or NULL. */
const struct event_def *model_event_in(const struct model *model, uint32_t bank, uint32_t id);

/* Returns whether a name that is no event's may be that of a member whose file has been lost. */
bool model_may_have_lost_event(const struct model *model, const char *name, size_t length);

/* Returns NULL if the id is not defined in this model. */
static inline const void *model_definition(const struct model *model, enum name_space space,
                                           uint32_t id)
{
    if (space == NAMES_EVENT)
        return model_event(model, id);
    if (space == NAMES_CLIP)
        return shared_array_get(&model->clips, id);
    bool known = id < model->names[space].count && model->definitions[space];
    return known ? model->definitions[space][id] : NULL;
}

static inline const char *model_name(const struct model *model, enum name_space space, uint32_t id)
{
    return model->names[space].texts[id];
}

/* Returns how many names of the name space are defined. */
uint32_t model_count(const struct model *model, enum name_space space);

/* This is for the loader. It gives the bank that definition of the event, or with NULL none. */
void model_set_event(struct model *model, uint32_t bank, uint32_t id,
                     const struct event_def *event);

/* Visits each definition of an event that is loaded in `to` but not in `from`, which may be NULL.
 * It costs what the two differ by, if one was made from the other. */
typedef void event_visitor(void *context, const struct event_def *event);
void model_each_added_event(const struct model *from, const struct model *to, event_visitor *visit,
                            void *context);
