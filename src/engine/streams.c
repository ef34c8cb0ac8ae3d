#include "engine/streams.h"

#include "engine/fade.h"
#include "engine/state.h"

#define AHEAD_SECONDS 1.0
#define ANTICIPATE_SECONDS 0.1 /* how often */

enum { MOST_AHEAD = 16 * PAGE_FRAMES, MOST_RUNS = 8, MOST_ANTICIPATED = 32 };

/* Frames of a track, on either side of any window that a resampler reads. */
enum { MARGIN = 4096 };

void streams_init(struct engine *engine)
{
    for (uint32_t id = 0; id < engine->model->names[NAMES_CLIP].count; id++) {
        const struct clip *clip = model_definition(engine->model, NAMES_CLIP, id);
        engine->streams.any |= clip && clip->stream;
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

static void anticipate(struct engine *engine, const struct node_def *def, double seconds,
                       int *budget)
{
    bool together = def->kind == NODE_LAYERS || def->kind == NODE_BLEND ||
                    def->kind == NODE_SOUND || def->kind == NODE_EVENT ||
                    def->kind == NODE_SWITCH || def->kind == NODE_RANDOM;
    seconds = fmax(seconds - def->delay.low, 0) * speed_from_semitones((float)def->pitch.low);
    for (uint32_t i = 0; together && i < def->child_count && (*budget)-- > 0; i++)
        anticipate(engine, def->children[i], seconds, budget);
    if (def->kind != NODE_CLIP || !def->clip.clip->stream)
        return;
    struct track track = track_of(&def->clip, def->passes);
    double rate = track.clip->rate, from = fmin(track.first + seconds * rate, 0x1p60);
    visit_pages(engine, &track, (int64_t)from - MARGIN, (int64_t)(AHEAD_SECONDS * rate), true);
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
