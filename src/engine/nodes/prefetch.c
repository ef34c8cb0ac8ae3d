#include "engine/nodes/prefetch.h"

#include "engine/nodes/loading.h"
#include "engine/nodes/node_inputs.h"

enum { MOST_VISITS = 128 };

/* The guesses of one walk may take this share of the budget for audio. */
enum { GUESSES_SHARE = 8 };

static const struct node_type *type_of(const struct node_def *def, const struct prefetch *prefetch)
{
    return prefetch->walk.nodes->types->of_kind[def->kind];
}

double prefetch_time_in_pass(const struct node_def *def, double seconds, struct prefetch *prefetch)
{
    struct length_context context = prefetch_lengths(prefetch);
    context.is_joined = context.stops_at_last_bar = def->subtree.ends_on_bar;
    double pass = def->passes != 1 && seconds > 0 ? length_of_pass(def, context) : 0;
    return pass > 0 ? fmod(seconds, pass) : seconds;
}

void prefetch_every_child(const struct node_def *def, double seconds, struct prefetch *prefetch)
{
    seconds = prefetch_time_in_pass(def, seconds, prefetch);
    for (uint32_t i = 0; i < def->child_count && walk_may_visit(&prefetch->walk); i++)
        prefetch_child(def->children[i], seconds, prefetch);
}

static void visit(const struct node_def *def, double seconds, struct prefetch *prefetch)
{
    const struct node_type *type = type_of(def, prefetch);
    seconds -= def->delay.low;
    if (seconds < -PREFETCH_HORIZON_SECONDS)
        return;
    if (seconds > 0)
        seconds *= speed_from_semitones((float)def->pitch.low);
    (type->prefetch_from ? type->prefetch_from : prefetch_every_child)(def, seconds, prefetch);
}

void prefetch_unlikely_child(const struct node_def *def, double seconds, struct prefetch *prefetch)
{
    if (prefetch->purpose != PREFETCH_AHEAD)
        return;
    prefetch->guess_depth++;
    visit(def, seconds, prefetch);
    prefetch->guess_depth--;
}

void prefetch_child(const struct node_def *def, double seconds, struct prefetch *prefetch)
{
    const struct node *reader = prefetch->walk.reader;
    if (!reader ||
        (node_conditions_hold(reader, &def->when) && node_conditions_hold(reader, &def->during)))
        visit(def, seconds, prefetch);
    else
        prefetch_unlikely_child(def, seconds, prefetch);
}

void prefetch_candidates(const struct node_def *def, double seconds, struct prefetch *prefetch)
{
    uint32_t is_guess = def->child_count > 1;
    if (is_guess && !prefetch->takes_candidates)
        return;
    prefetch->guess_depth += is_guess;
    prefetch_every_child(def, seconds, prefetch);
    prefetch->guess_depth -= is_guess;
}

static bool may_guess(const struct clip *clip, struct prefetch *prefetch)
{
    const struct settings *settings = &prefetch->walk.nodes->plays->world->model->settings;
    prefetch->guessed_bytes += clip_page_bytes(clip);
    return prefetch->guessed_bytes <= ((size_t)settings->memory << 20) / GUESSES_SHARE;
}

static void prefetch_entry(const struct track *track, struct prefetch *prefetch)
{
    struct world *world = prefetch->walk.nodes->plays->world;
    const struct clip *clip = track->clip;
    bool is_late = false;
    if (prefetch->purpose == PREFETCH_QUERY) {
        is_late = loading_would_wait(world, clip, track->first);
    } else if (prefetch->purpose == PREFETCH_FOR_START) {
        is_late = loading_check(world, clip, track->first) == CLIP_LATE;
    } else {
        struct page_range range = clip_entry_pages(clip, track->first);
        for (uint32_t index = range.first; index <= range.last; index++)
            pages_want(&world->link->pages, clip_page(clip, index), world->clock.block_start);
    }
    if (is_late && !prefetch->late)
        prefetch->late = clip;
}

/* A play that is far away or outranked can wait for the middle of a stream when it returns. */
void prefetch_track(const struct track *track, double seconds, struct prefetch *prefetch)
{
    struct world *world = prefetch->walk.nodes->plays->world;
    const struct clip *clip = track->clip;
    int64_t from = (int64_t)fmin(track->first + fmax(seconds, 0) * clip->rate, 0x1p60);
    bool is_guess = prefetch->guess_depth > 0 && prefetch->purpose != PREFETCH_QUERY;
    if (from >= track_end(track) || (is_guess && !may_guess(clip, prefetch)))
        return;
    if (!clip->is_streamed || seconds <= 0)
        prefetch_entry(track, prefetch);
    else if (prefetch->purpose == PREFETCH_AHEAD &&
             !prefetch->walk.reader->play->refresh.is_outranked)
        track_want_pages(track, from - PREFETCH_MARGIN, (int64_t)(PREFETCH_SECONDS * clip->rate),
                         &world->link->pages, world->clock.block_start);
}

struct prefetch prefetch_begin(const struct node *reader)
{
    return (struct prefetch){{nodes_of(reader), reader->play->event, reader, MOST_VISITS},
                             PREFETCH_AHEAD,
                             .takes_candidates = true};
}

void prefetch_node(const struct node *reader, const struct node_def *def, double seconds)
{
    struct prefetch prefetch = prefetch_begin(reader);
    prefetch_child(def, seconds, &prefetch);
}

/* A play that is to start on a beat cannot wait after it has chosen, so it waits for every
 * candidate beforehand. */
static const struct clip *walk_start(const struct play *play, enum prefetch_purpose purpose)
{
    struct prefetch prefetch = {{tree_of(play)->nodes, play->event, play->top, MOST_VISITS},
                                purpose,
                                .takes_candidates = play->settings.quantize != QUANTIZE_NONE};
    if (play->event->root)
        prefetch_child(play->event->root, play->settings.start_seconds, &prefetch);
    return prefetch.late;
}

const struct clip *prefetch_for_start(const struct play *play)
{
    return walk_start(play, PREFETCH_FOR_START);
}

/* A play that was paused before its start does not look again until it is resumed. */
const struct clip *prefetch_awaited_clip(const struct play *play)
{
    bool is_outdated = play->loading.awaited && play->clock.is_paused && !play->clock.has_started;
    return is_outdated ? walk_start(play, PREFETCH_QUERY) : play->loading.awaited;
}

bool prefetch_is_ready(const struct nodes *nodes, const struct event_def *event)
{
    struct prefetch prefetch = {
        {nodes, event, NULL, MOST_VISITS_OF_A_QUERY}, PREFETCH_QUERY, .takes_candidates = true};
    if (event->root)
        prefetch_child(event->root, 0, &prefetch);
    walk_count_query(&prefetch.walk);
    return !prefetch.late;
}
