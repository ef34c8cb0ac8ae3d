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

/* Each has ids of its own, and the definition that is named here. */
enum name_space {
    NAMES_EVENT,     /* struct event_def */
    NAMES_VARIABLE,  /* struct variable_def */
    NAMES_LABEL,     /* none */
    NAMES_BUS,       /* struct bus_def */
    NAMES_MODULATOR, /* struct modulator_def */
    NAMES_ADDRESS,   /* struct modulator_def: the control that has this address */
    NAMES_MIX,       /* struct mix_def */
    NAMES_CLIP,      /* struct clip */
    NAMES_ZONE,      /* struct zone_def */
    NAMES_PORTAL,    /* struct portal_def */
    NAMES_CHOICE,    /* none: made up, to number the random and sequence nodes */
    NAMES_HOLD,      /* none: likewise, for the held inputs of patches */
    NAME_SPACE_COUNT
};

struct settings {
    bool fast_resampling; /* `quality: fast` */
    uint32_t real_voices, virtual_voices;
    enum steal steal;
    enum axes axes;
    float units_per_meter;
    bool seeded;
    uint64_t seed;
};

/* Ids, in an order in which they can be worked through. */
struct id_order {
    const uint32_t *ids;
    uint32_t count;
};

struct model {
    struct arena arena; /* holds all but the clips */
    _Atomic uint32_t references;
    const char *path;              /* that it was loaded from, */
    const struct plugins *plugins; /* and with: for loading it again */
    struct names names[NAME_SPACE_COUNT];
    const void **definitions[NAME_SPACE_COUNT]; /* by id; NULL where a name is not defined */

    struct settings settings;
    struct acoustics acoustics;
    float limiter_ceiling;           /* dBFS; infinite when the limiter is off */
    struct id_order bus_order;       /* each before those that it feeds; the master is last */
    struct id_order parameter_order; /* each after the one that it follows */
    struct id_order modulator_order; /* each after those that it reads, through parameters too */
    uint32_t held_input_count;       /* never fewer than in the model before */
    bool has_definitions;            /* that clients have added */
    const struct origin *origin;     /* the loader's own notes */
};

/* An empty model. Every name of `previous`, which may be NULL, has the same id in it, so that
 * commands on their way and live values hold in both. NULL if memory runs out. */
struct model *model_create(const struct model *previous);

/* A model lasts until whoever made it, and each who has shared it, has freed it. */
const struct model *model_retain(const struct model *model);
void model_release(const struct model *model);

/* NULL if the id is not defined in this model. */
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

/* How many names of the space are defined. */
uint32_t model_count(const struct model *model, enum name_space space);
