#include "engine/mixer/track.h"

#include <string.h>

#include "base/macros.h"

/* As many frames as follow each other in the file, or in silence. */
struct run {
    bool silent;
    int64_t in_file, count;
};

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

static struct run run_at(const struct track *track, int64_t frame)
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
    struct run run = run_at(track, from);
    return run.silent || run.count < count ? NULL : track->clip->samples + run.in_file;
}

void track_copy(const struct track *track, uint32_t channel, int64_t from, uint32_t count,
                float *out)
{
    const float *samples = track->clip->samples + (size_t)channel * track->clip->frames;
    while (count > 0) {
        struct run run = run_at(track, from);
        uint32_t taken = (uint32_t)MIN(run.count, (int64_t)count);
        if (run.silent)
            memset(out, 0, taken * sizeof *out);
        else
            memcpy(out, samples + run.in_file, taken * sizeof *out);
        out += taken;
        from += taken;
        count -= taken;
    }
}
