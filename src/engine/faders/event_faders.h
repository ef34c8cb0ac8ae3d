/* The faders of events: the volume, pitch and cutoffs that clients give an event's root in place of
 * the project's. Only a fader that has been moved takes memory.
 *
 * A fader belongs to one bank's definition of its event. It is dormant while a post would not take
 * that definition, and then acts only on the plays that are left. It is still a change. A revert
 * does not move it until it wakes, since only then can a capture say so with a plain set. */
#pragma once

#include "base/pool.h"
#include "engine/core/change_log.h"
#include "engine/core/clock.h"
#include "engine/core/reload.h"
#include "mix/glide.h"

struct event_fader {
    struct event_fader *next; /* This is the next in its bucket. */
    uint32_t event, bank;
    struct glide glide;       /* This is on the engine's clock. */
    uint64_t stamp;           /* The fader was last set at this stamp. */
    struct float_range range; /* The project gives this range, whose middle is `authored`. */
    float authored;
    uint8_t property;
    bool is_in_use;
    bool is_reverted;  /* The fader goes back to `authored` when it wakes. */
    bool is_undefined; /* An edit has taken the event, or its sound, out of the project. */
};

struct event_faders {
    const struct engine_clock *clock;
    struct change_log *changes;
    struct pool pool;
    /* The low bits of an event's id choose its bucket. Unlike a hash, that keeps a pass over very
     * many events within the cache. */
    struct event_fader **buckets;
    uint32_t change_count; /* For so many, event_fader_is_change() holds. */
    double moving_until;   /* The last glide ends at this frame. */
};

/* This is not for the audio thread. */
void event_faders_init(struct event_faders *faders, struct arena *arena);

static inline bool event_faders_exist(const struct event_faders *faders)
{
    return faders->pool.used > 0;
}

/* These go through the faders of one event that have been moved, and then return NULL. */
struct event_fader *event_faders_first(const struct event_faders *faders,
                                       const struct event_def *event);

struct event_fader *event_fader_next(const struct event_fader *fader);

/* Returns NULL unless that fader has been moved. */
struct event_fader *event_faders_find(const struct event_faders *faders,
                                      const struct event_def *event, enum property property);

/* The event must have a sound. Returns false if there is no room for another fader. */
bool event_faders_set(struct event_faders *faders, const struct event_def *event,
                      enum property property, float value, double seconds);

/* Reverts a fader of one bank's definition, which the model may have hidden or unloaded. */
void event_faders_revert(struct event_faders *faders, const struct model *model,
                         const struct event_def *event, enum property property);

/* Returns what the event's fader makes of a value from its root's range, once any glide is over. */
float event_faders_foresee(const struct event_faders *faders, const struct event_def *event,
                           enum property property, float value);

/* Returns the next fader in use from `*index` on, which starts at 0, or NULL past the last. */
struct event_fader *event_faders_scan(const struct event_faders *faders, uint32_t *index);

static inline bool event_fader_is_change(const struct event_fader *fader)
{
    return !fader->is_undefined && !fader->is_reverted && fader->glide.to != fader->authored;
}

/* Also frees the faders that are back at the project's number, unless some play is on an old
 * version of the project, which may have another. */
void event_faders_carry_over(struct event_faders *faders, const struct reload *reload,
                             bool has_old_plays);
