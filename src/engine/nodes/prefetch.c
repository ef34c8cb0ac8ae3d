#include "engine/nodes/prefetch.h"

#include "engine/nodes/node_type.h"

enum { MOST_VISITS = 128 };

static const struct node_type *type_of(const struct node_def *def, const struct prefetch *prefetch)
{
    return prefetch->nodes->types->of_kind[def->kind];
}

double prefetch_longest_child(const struct node_def *def, struct prefetch *prefetch)
{
    double seconds = 0;
    for (uint32_t i = 0; i < def->child_count && prefetch_may_visit(prefetch); i++)
        seconds = fmax(seconds, prefetch_child_seconds(def->children[i], prefetch));
    return seconds;
}

static double pass_seconds(const struct node_def *def, struct prefetch *prefetch)
{
    const struct node_type *type = type_of(def, prefetch);
    return (type->pass_seconds ? type->pass_seconds : prefetch_longest_child)(def, prefetch);
}

double prefetch_child_seconds(const struct node_def *def, struct prefetch *prefetch)
{
    if (def->passes == PASSES_ENDLESS)
        return INFINITY;
    uint32_t passes = type_of(def, prefetch)->has_player ? 1 : def->passes;
    return def->delay.low +
           passes * pass_seconds(def, prefetch) / speed_from_semitones((float)def->pitch.low);
}

double prefetch_time_in_pass(const struct node_def *def, double seconds, struct prefetch *prefetch)
{
    double pass = def->passes != 1 ? pass_seconds(def, prefetch) : 0;
    return pass > 0 ? fmod(seconds, pass) : seconds;
}

void prefetch_every_child(const struct node_def *def, double seconds, struct prefetch *prefetch)
{
    seconds = prefetch_time_in_pass(def, seconds, prefetch);
    for (uint32_t i = 0; i < def->child_count && prefetch_may_visit(prefetch); i++)
        prefetch_child(def->children[i], seconds, prefetch);
}

void prefetch_child(const struct node_def *def, double seconds, struct prefetch *prefetch)
{
    const struct node_type *type = type_of(def, prefetch);
    seconds = fmax(seconds - def->delay.low, 0) * speed_from_semitones((float)def->pitch.low);
    (type->prefetch_from ? type->prefetch_from : prefetch_every_child)(def, seconds, prefetch);
}

void prefetch_track(const struct track *track, double seconds, const struct prefetch *prefetch)
{
    const struct world *world = prefetch->nodes->plays->world;
    double rate = track->clip->rate, from = fmin(track->first + seconds * rate, 0x1p60);
    if (clip_is_streamed(track->clip))
        track_want_pages(track, (int64_t)from - PREFETCH_MARGIN, (int64_t)(PREFETCH_SECONDS * rate),
                         world->link->pages, world->clock.block_start);
}

void prefetch_node(const struct nodes *nodes, const struct node_def *def, double seconds)
{
    prefetch_child(def, seconds, &(struct prefetch){nodes, MOST_VISITS});
}
