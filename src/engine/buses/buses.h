/* The values that the project, clients, curves and modulators give each bus. This module works out
 * the resulting gains, cutoffs and effect settings, and hands them to the mixer's bus graph. */
#pragma once

#include "engine/core/properties.h"
#include "engine/modulation/client_routing.h"
#include "engine/modulation/modulators.h"
#include "model/bus.h"

struct bus_effect {
    const struct effect_def *def;
    struct effect *in_mixer;
    float settings[FOLEYD_MAX_SETTINGS]; /* These are as set or authored, before modulation. */
};

struct bus {
    const struct bus_def *def;
    struct bus *parent;
    struct mixer_bus *in_mixer;

    /* These are as set or authored. The sends and effects are in the order of the definition. */
    struct glide values[PROPERTY_COUNT];
    bool mute, solo, paused;
    float send_levels[MAX_SENDS];
    struct bus_effect *effects;
    struct client_routing *routing;         /* This is usually NULL. */
    struct client_routing *dormant_routing; /* The bus had this when a reload removed it. */

    /* The bus's plays read these. */
    float total_gain;   /* This is its own gain times those of all buses above it. */
    bool is_solo_muted; /* Another bus is soloed. */
    uint64_t changed;   /* One of those two changed enough to matter at this stamp. */

    float total_gain_then; /* `total_gain` had this value at the stamp `changed`. */
    bool is_under_solo;
    uint32_t real_voices; /* The ranking counts voices on and below the bus here. */
};

struct bus_table {
    /* They are indexed by id. A removed bus stays, under the master, for old plays to finish on. */
    struct bus *all;
    uint32_t count;
    struct bus_graph graph;
    bool has_inputs; /* Some bus has curves or modulators. */
    bool has_modulated_effects;
};

struct buses {
    const struct engine_clock *clock;
    struct change_log *changes;
    struct budget *budget;
    const struct variables *variables;
    struct modulators *modulators;
    struct mixer *mixer;
    struct pool *routing_pool;

    struct bus_table *table;
    bool needs_update;
    double moving_until;    /* The last glide ends at this frame. */
    double held_down_until; /* No sounding bus gets louder before this frame. */
    int64_t updated_at;
    uint64_t updated_stamp;
};

static inline struct bus *bus_of(const struct buses *buses, uint32_t id)
{
    return &buses->table->all[id];
}

/* Brings gains and cutoffs up to the current frame. */
void buses_update(struct buses *buses);

/* Gives the mixer the settings of modulated effects. Call it before each block is mixed. */
void buses_update_effects(struct buses *buses);

/* Has the next update look at every bus. Call it after changing a bus's mute or solo. */
static inline void buses_invalidate(struct buses *buses)
{
    buses->needs_update = true;
}

/* Call it after changing a bus's routing. */
static inline void buses_note_routing(struct buses *buses)
{
    buses->table->has_inputs = buses->needs_update = true;
}

/* Keeps every sounding bus from getting louder for that many frames. */
void buses_hold_down(struct buses *buses, double frames);

void bus_set(struct buses *buses, struct bus *bus, enum property property, float value,
             double seconds);
void bus_set_send(struct buses *buses, struct bus *bus, uint32_t index, float level);

/* Gives the mixer an effect's settings, with its modulators as they are now. */
void bus_effect_update(struct buses *buses, struct bus_effect *effect);

/* The explanation may be NULL. */
struct properties bus_properties(struct buses *buses, const struct bus *bus,
                                 struct listing *explanation);

/* A bus is paused if it or any bus above it is. */
bool bus_is_paused(const struct bus *bus);
bool bus_is_within(const struct bus *bus, const struct bus *ancestor);

/* The rest is in buses_reload.c. */

/* These two are not for the audio thread. `previous` may be NULL. A table that is all zeroes, or
 * only partly built, may be freed too. */
void bus_table_init(struct bus_table *table, struct arena *arena, const struct model *model,
                    const struct mix_format *format, struct room_slots *room_slots,
                    const struct bus_table *previous);
void bus_table_free(struct bus_table *table);

void buses_set_table(struct buses *buses, struct bus_table *table);

/* Call the first before the table is replaced, and the others after. Update the buses between those
 * two, so that new buses take their values at once. */
void buses_save_dormant(const struct buses *buses, const struct reload *reload);
void buses_restore_dormant(struct buses *buses, const struct reload *reload);
void buses_carry_over(struct buses *buses, struct bus_table *previous, const struct reload *reload);
