/* Places environmental sources, such as rain, which are everywhere outside and come in by the
 * nearest openings. All of them slew towards one target, each from where it has got to. */
#pragma once

#include "engine/rooms/cutoff_glide.h"
#include "engine/rooms/rooms.h"

/* An opening, as one source is being heard through it. */
struct heard_opening {
    uint32_t portal;
    struct vec3 position, direction;
    float share, narrowing;
};

struct environmental_source {
    struct list link;
    struct source *source;
    float loss; /* This is in dB. */
    struct cutoff_glide cutoff;
    int64_t updated_at;
    bool has_arrived;
    uint32_t count;
    struct heard_opening openings[MAX_OPENINGS];
    struct pan_lobes lobes;
};

struct environmental_sources {
    struct rooms *rooms;
    struct pool pool;
    struct list all;
    uint32_t searches_seen;
};

void environmental_init(struct environmental_sources *sources, struct arena *arena,
                        struct rooms *rooms, uint32_t capacity);

struct placement environmental_placement(struct environmental_sources *sources,
                                         struct source *source, bool is_new);

/* It is harmless to drop a source that is not environmental. */
void environmental_drop(struct environmental_sources *sources, struct source *source);

/* A search that has finished may have found other openings, so this notes every source as changed.
 */
static inline void environmental_check_searches(struct environmental_sources *sources)
{
    if (sources->searches_seen == sources->rooms->completed_searches)
        return;
    sources->searches_seen = sources->rooms->completed_searches;
    LIST_EACH(struct environmental_source, each, &sources->all, link)
        rooms_note_changed_source(sources->rooms, each->source);
}
