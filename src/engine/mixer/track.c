#include "engine/mixer/track.h"

#include <string.h>

#include "base/macros.h"

struct track track_of(const struct clip_def *def, uint32_t passes)
{
    struct track track = {def->clip, def->start, def->loop_first, def->loop_end, 0};
    if (def->start >= def->loop_end)
        return track;
    uint64_t repeated = (uint64_t)(passes - 1) * (def->loop_end - def->loop_first);
    track.repeated =
        passes == PASSES_ENDLESS ? TRACK_ENDLESS : (int64_t)MIN(repeated, (uint64_t)TRACK_ENDLESS);
    return track;
}

void track_end_loop(struct track *track, int64_t frame)
{
    int64_t length = track->loop_end - track->loop_first;
    int64_t begun = frame < track->loop_end ? 0 : (frame - track->loop_end) / length + 1;
    track->repeated = MIN(track->repeated, begun * length);
}

struct run track_run(const struct track *track, int64_t frame)
{
    int64_t last_pass = track->loop_first + track->repeated;
    if (frame < track->first)
        return (struct run){true, 0, track->first - frame};
    if (frame >= track_end(track))
        return (struct run){true, 0, INT64_MAX};
    if (frame >= last_pass || track->repeated == 0)
        return (struct run){false, frame - track->repeated, track_end(track) - frame};
    if (frame >= track->loop_end)
        frame =
            track->loop_first + (frame - track->loop_end) % (track->loop_end - track->loop_first);
    return (struct run){false, frame, track->loop_end - frame};
}

const float *track_peek(const struct track *track, int64_t from, uint32_t count)
{
    struct run run = track_run(track, from);
    bool together = !clip_is_streamed(track->clip) && !run.silent && run.count >= count;
    return together ? clip_resident_channel(track->clip, 0) + run.in_file : NULL;
}

/* Shortens the run to what lies together in memory. NULL for silence. */
static const float *samples_of(const struct clip *clip, uint32_t channel, struct run *run)
{
    if (run->silent)
        return NULL;
    if (!clip_is_streamed(clip))
        return clip_resident_channel(clip, channel) + run->in_file;
    int64_t offset = run->in_file % PAGE_FRAMES;
    const float *page = pages_find(clip, (uint32_t)(run->in_file / PAGE_FRAMES));
    run->count = MIN(run->count, PAGE_FRAMES - offset);
    return page ? page + (size_t)channel * PAGE_FRAMES + offset : NULL;
}

void track_copy(const struct track *track, uint32_t channel, int64_t from, uint32_t count,
                float *out)
{
    while (count > 0) {
        struct run run = track_run(track, from);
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
