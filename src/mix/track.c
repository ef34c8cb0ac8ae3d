#include "mix/track.h"

#include <string.h>

#include "base/macros.h"

/* After this many runs, a walk has seen every page of any loop that is shorter than the walk. */
enum { MAX_RUNS = 8 };
enum { MOST_LEFT_OUT = 1 << 29 };

struct track track_create(const struct clip *clip, uint32_t first, uint32_t loop_first,
                          uint32_t loop_end, uint32_t passes)
{
    struct track track = {clip, first, loop_first, .loop_end = loop_end};
    if (first >= loop_end)
        return track;
    uint64_t repeated = (uint64_t)(passes - 1) * (loop_end - loop_first);
    track.repeated =
        passes == UINT32_MAX ? TRACK_ENDLESS : (int64_t)MIN(repeated, (uint64_t)TRACK_ENDLESS);
    return track;
}

int64_t track_next_seam(const struct track *track, int64_t frame)
{
    if (track->repeated == 0)
        return -1;
    int64_t length = track->loop_end - track->loop_first;
    int64_t passes = frame <= track->loop_end ? 0 : (frame - track->loop_end - 1) / length + 1;
    return passes * length <= track->repeated ? track->loop_end + passes * length : -1;
}

void track_end_loop(struct track *track, int64_t frame)
{
    int64_t length = track->loop_end - track->loop_first;
    int64_t begun = frame < track->loop_end ? 0 : (frame - track->loop_end) / length + 1;
    track->repeated = MIN(track->repeated, begun * length);
}

bool track_cut(struct track *track, int64_t frame)
{
    struct track cut = *track;
    track_end_loop(&cut, frame - 1);
    int64_t left_out = track_end(&cut) - frame;
    if (left_out < 0 || left_out > MOST_LEFT_OUT)
        return false;
    track_meet_next(&cut, (int)-left_out);
    *track = cut;
    return true;
}

inline struct track_run track_run_at(const struct track *track, int64_t frame)
{
    int64_t last_pass = track->loop_first + track->repeated;
    if (frame < track->first)
        return (struct track_run){true, 0, track->first - frame};
    if (frame >= track_end(track))
        return (struct track_run){true, 0, INT64_MAX};
    int64_t file_end = track_end(track) - MAX(track->stretch, 0);
    if (frame >= file_end)
        return (struct track_run){false, track->clip->frames - 1, 1};
    if (frame >= last_pass || track->repeated == 0)
        return (struct track_run){false, frame - track->repeated, file_end - frame};
    if (frame >= track->loop_end)
        frame =
            track->loop_first + (frame - track->loop_end) % (track->loop_end - track->loop_first);
    return (struct track_run){false, frame, track->loop_end - frame};
}

const float *track_peek(const struct track *track, int64_t from, uint32_t count)
{
    struct track_run run = track_run_at(track, from);
    bool is_contiguous = !track->clip->is_streamed && !run.is_silent && run.count >= count;
    const float *samples = is_contiguous ? pages_find(clip_page(track->clip, 0)) : NULL;
    return samples ? samples + run.in_clip : NULL;
}

/* Shortens the run to what lies together in memory. Returns NULL for silence. */
static const float *samples_of(const struct clip *clip, uint32_t channel, struct track_run *run)
{
    if (run->is_silent)
        return NULL;
    uint32_t index = clip_page_at(clip, run->in_clip);
    int64_t offset = run->in_clip - (int64_t)index * clip->page_frames;
    const float *page = pages_find(clip_page(clip, index));
    run->count = MIN(run->count, clip->page_frames - offset);
    return page ? page + (size_t)channel * clip->page_frames + offset : NULL;
}

void track_copy(const struct track *track, uint32_t channel, int64_t from, uint32_t count,
                float *out)
{
    while (count > 0) {
        struct track_run run = track_run_at(track, from);
        const float *samples = samples_of(track->clip, channel, &run);
        uint32_t taken = (uint32_t)MIN(run.count, (int64_t)count);
        if (samples)
            memcpy(out, samples, taken * sizeof *out);
        else
            memset(out, 0, taken * sizeof *out);
        out += taken;
        from += taken;
        count -= taken;
    }
}

/* Asks for the pages if `wants` is set. Otherwise returns the first that is not ready, or NULL. */
static struct page *visit_pages(const struct track *track, int64_t from, int64_t count,
                                struct pages *pages, int64_t block, bool wants)
{
    const struct clip *clip = track->clip;
    for (int runs = 0; count > 0 && runs < MAX_RUNS; runs++) {
        struct track_run run = track_run_at(track, from);
        int64_t taken = MIN(run.count, count);
        uint32_t last = clip_page_at(clip, run.in_clip + taken - 1);
        for (uint32_t i = clip_page_at(clip, run.in_clip); !run.is_silent && i <= last; i++) {
            if (wants)
                pages_want(pages, clip_page(clip, i), block);
            else if (!pages_is_ready(pages, clip_page(clip, i), block))
                return clip_page(clip, i);
        }
        from += taken;
        count -= taken;
    }
    return NULL;
}

void track_want_pages(const struct track *track, int64_t from, int64_t count, struct pages *pages,
                      int64_t block)
{
    visit_pages(track, from, count, pages, block, true);
}

struct page *track_missing_page(const struct track *track, int64_t from, int64_t count,
                                struct pages *pages, int64_t block)
{
    return visit_pages(track, from, count, pages, block, false);
}
