#include "assets/clip.h"

#include <stdlib.h>
#include <string.h>

#include "assets/decoders/speakers.h"
#include "assets/stream.h"

struct clip *clip_create(uint32_t id, const char *name)
{
    size_t name_size = strlen(name) + 1;
    struct clip *clip = calloc(1, sizeof *clip + name_size);
    if (!clip)
        return NULL;
    clip->id = id;
    atomic_init(&clip->references, 1);
    memcpy(clip->name, name, name_size);
    return clip;
}

struct clip *clip_from_samples(const float *samples, uint32_t frames, uint32_t channels,
                               uint32_t rate)
{
    size_t size = (size_t)frames * channels * sizeof *samples;
    struct clip *clip = clip_create(0, "");
    if (!clip || !(clip->samples = malloc(size))) {
        free(clip);
        return NULL;
    }
    memcpy(clip->samples, samples, size);
    clip->rate = rate;
    clip->channels = channels;
    clip->frames = clip->loop_end = frames;
    speakers_in_wav_order(channels, clip->speakers);
    return clip;
}

const struct clip *clip_retain(const struct clip *clip)
{
    atomic_fetch_add(&((struct clip *)clip)->references, 1);
    return clip;
}

void clip_unload(struct clip *clip)
{
    free(clip->samples);
    stream_free(clip->stream);
    clip->samples = NULL;
    clip->stream = NULL;
}

void clip_release(const struct clip *clip)
{
    struct clip *own = (struct clip *)clip;
    if (!own || atomic_fetch_sub(&own->references, 1) > 1)
        return;
    clip_unload(own);
    free(own);
}
