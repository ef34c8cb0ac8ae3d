/* A compiled project. The loader builds it; after that nothing changes it, so the control side
 * and the engine read it freely. Definitions refer to each other by id. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "assets/clip.h"
#include "base/arena.h"
#include "base/names.h"
#include "model/acoustics.h"
#include "model/bus.h"
#include "model/event.h"
#include "model/modulation.h"
#include "model/space.h"
#include "model/variable.h"

/* Each name space has ids of its own. The comments name the definition that an id leads to. */
enum name_space {
    NAMES_EVENT,     /* struct event_def */
    NAMES_VARIABLE,  /* struct variable_def */
    NAMES_LABEL,     /* Labels have no definition. */
    NAMES_BUS,       /* struct bus_def */
    NAMES_MODULATOR, /* struct modulator_def */
    NAMES_ADDRESS,   /* The struct modulator_def of the control that has the address. */
    NAMES_MIX,       /* struct mix_def */
    NAMES_CLIP,      /* struct clip */
    NAMES_ZONE,      /* struct zone_def */
    NAMES_PORTAL,    /* struct portal_def */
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
    bool seeded;
    uint64_t seed;
};

/* A list of ids in dependency order. */
struct id_order {
    const uint32_t *ids;
    uint32_t count;
};

struct model {
    struct arena arena; /* The arena holds everything but the clips. */
    _Atomic uint32_t references;
    const char *path;              /* The path that the model was loaded from. */
    const struct plugins *plugins; /* The plug-ins that a reload must use again. */
    struct names names[NAME_SPACE_COUNT];
    /* Each name space has an array of definitions by id, with NULL for an undefined name. */
    const void **definitions[NAME_SPACE_COUNT];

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
};

/* Creates an empty model, or returns NULL if memory runs out. Every name of `previous`, which may
 * be NULL, keeps its id, so that queued commands and live values hold in both models. */
struct model *model_create(const struct model *previous);

/* A model is reference-counted, and starts with one reference. Any thread may call these. */
const struct model *model_retain(const struct model *model);
void model_release(const struct model *model);

/* Returns NULL if the id is not defined in this model. */
static inline const void *model_definition(const struct model *model, enum name_space space,
                                           uint32_t id)
{
    bool known = id < model->names[space].count && model->definitions[space];
    return known ? model->definitions[space][id] : NULL;
}

static inline const char *model_name(const struct model *model, enum name_space space, uint32_t id)
{
    return model->names[space].texts[id];
}

/* Returns how many names of the name space are defined. */
uint32_t model_count(const struct model *model, enum name_space space);
