#include "engine/streams.h"

#include "engine/fade.h"
#include "engine/state.h"

#define AHEAD_SECONDS 1.0
#define ANTICIPATE_SECONDS 0.1 /* how often */

enum { MOST_AHEAD = 16 * PAGE_FRAMES, MOST_RUNS = 8, MOST_ANTICIPATED = 128 };

/* Frames of a track, on either side of any window that a resampler reads. */
enum { MARGIN = 4096 };

void streams_init(struct engine *engine)
{
    for (uint32_t id = 0; id < engine->model->names[NAMES_CLIP].count; id++) {
        const struct clip *clip = model_definition(engine->model, NAMES_CLIP, id);
        engine->streams.any |= clip && clip_is_streamed(clip);
    }
}

/* Goes through the pages that hold these frames, asking for them or seeing that all are there.
 * After a few runs it has seen all of any loop that is shorter than they are. */
static bool visit_pages(struct engine *engine, const struct track *track, int64_t from,
                        int64_t count, bool want)
{
    struct pages *pages = engine->link->pages;
    for (int runs = 0; count > 0 && runs < MOST_RUNS; runs++) {
        struct run run = track_run(track, from);
        int64_t taken = MIN(run.count, count), last = (run.in_file + taken - 1) / PAGE_FRAMES;
        for (int64_t page = run.in_file / PAGE_FRAMES; !run.silent && page <= last; page++) {
            if (want)
                pages_want(pages, track->clip, (uint32_t)page, engine->block_start);
            else if (!pages_find(track->clip, (uint32_t)page))
                return false;
        }
        from += taken;
        count -= taken;
    }
    return true;
}

/* From the start of this block, for so many of the engine's frames. */
static bool visit_clip(const struct node *node, double frames, bool want)
{
    const struct play *play = node->play;
    struct engine *engine = play->engine;
    const struct playhead *playhead = &node->clip.playhead;
    int64_t start = play->paused ? play_now(play) : engine->block_start - play->lag;
    int64_t reach = MIN(2 * resampler_reach(engine->mixer.resampler, playhead->step), MARGIN);
    double count = fmin(frames * (double)playhead->step / (double)STEP_ONE, MOST_AHEAD);
    return visit_pages(engine, &node->clip.track, playhead_position(playhead, start).frame - reach,
                       (int64_t)count + 2 * reach, want);
}

void streams_want_clip(const struct node *node)
{
    visit_clip(node, AHEAD_SECONDS * node->play->engine->rate, true);
}

/* Guessing ahead. Where a node draws or chooses, the guess may be wrong, and its voice then waits
 * for the disk. Each child that is looked at costs one from the budget. */

static bool plays_in_turn(const struct node_def *def)
{
    return def->kind == NODE_SEQUENCE && !def->sequence.step;
}

static double seconds_of(const struct node_def *def, int *budget);

static double seconds_of_turn(const struct node_def *sequence, uint32_t index, int *budget)
{
    const double *rests = sequence->sequence.delays_after;
    return seconds_of(sequence->children[index], budget) + (rests ? rests[index] : 0);
}

static double seconds_of_pass(const struct node_def *def, int *budget)
{
    double seconds = 0;
    for (uint32_t i = 0; plays_in_turn(def) && i < sequence_length(def) && (*budget)-- > 0; i++)
        seconds += seconds_of_turn(def, sequence_child_at(def, i, 0), budget);
    for (uint32_t i = 0; !plays_in_turn(def) && i < def->child_count && (*budget)-- > 0; i++)
        seconds = fmax(seconds, seconds_of(def->children[i], budget));
    return seconds;
}

static double seconds_of(const struct node_def *def, int *budget)
{
    if (def->passes == PASSES_ENDLESS)
        return INFINITY;
    double seconds = def->passes * seconds_of_pass(def, budget);
    if (def->kind == NODE_CLIP) {
        struct track track = track_of(&def->clip, def->passes);
        seconds = (double)(track_end(&track) - track.first) / track.clip->rate;
    }
    return def->delay.low + seconds / speed_from_semitones((float)def->pitch.low);
}

static void anticipate_clip(struct engine *engine, const struct node_def *def, double seconds)
{
    struct track track = track_of(&def->clip, def->passes);
    double rate = track.clip->rate, from = fmin(track.first + seconds * rate, 0x1p60);
    visit_pages(engine, &track, (int64_t)from - MARGIN, (int64_t)(AHEAD_SECONDS * rate), true);
}

static void anticipate(struct engine *engine, const struct node_def *def, double seconds,
                       int *budget)
{
    seconds = fmax(seconds - def->delay.low, 0) * speed_from_semitones((float)def->pitch.low);
    if (def->kind == NODE_CLIP && clip_is_streamed(def->clip.clip))
        anticipate_clip(engine, def, seconds);
    if (def->kind == NODE_CLIP || def->kind == NODE_TIMELINE)
        return;
    double pass = def->passes != 1 ? seconds_of_pass(def, budget) : 0;
    seconds = pass > 0 ? fmod(seconds, pass) : seconds;

    uint32_t count = plays_in_turn(def) ? sequence_length(def) : def->child_count;
    for (uint32_t i = 0; i < count && seconds >= 0 && (*budget)-- > 0; i++) {
        uint32_t index = plays_in_turn(def) ? sequence_child_at(def, i, 0) : i;
        anticipate(engine, def->children[index], seconds, budget);
        seconds -= plays_in_turn(def) ? seconds_of_turn(def, index, budget) : 0;
    }
}

void streams_anticipate(struct engine *engine, const struct node_def *def, double seconds)
{
    int budget = MOST_ANTICIPATED;
    anticipate(engine, def, seconds, &budget);
}

void streams_want(struct engine *engine)
{
    if (!engine->streams.any)
        return;
    /* Those that are far or outranked can wait for the disk when they return. */
    LIST_EACH(struct node, node, &engine->streams.clips, clip.streaming) {
        const struct play *play = node->play;
        if (node->clip.voice || play->granted || play->paused || play->watchers > 0)
            streams_want_clip(node);
    }
    LIST_EACH(struct play, play, &engine->refresh.watching, watching) {
        if (engine->now < play->anticipate_at || play->outranked)
            continue;
        play->anticipate_at = engine->now + (int64_t)engine_frames(engine, ANTICIPATE_SECONDS);
        NODE_EACH(node, play->top) {
            if (node->begun && node->type->anticipate)
                node->type->anticipate(node);
        }
    }
    pages_publish(engine->link->pages);
}

void streams_check(struct engine *engine)
{
    /* Enough for this block, and to fade out in if the next finds nothing more. */
    double needed = 2 * engine->block + engine_frames(engine, QUICK_FADE_SECONDS);
    LIST_EACH(struct node, node, &engine->streams.clips, clip.streaming) {
        if (!node->clip.voice && !node->clip.starved)
            continue;
        bool starved = !visit_clip(node, needed, false);
        if (starved != node->clip.starved) {
            node->clip.starved = starved;
            refresh_voices(node->play);
        }
    }
}
