#include "model/clip.h"

#include <stdlib.h>

#include "model/stream.h"

const struct clip *clip_keep(const struct clip *decoded)
{
    struct clip *clip = malloc(sizeof *clip);
    if (clip) {
        *clip = *decoded;
        atomic_init(&clip->references, 1);
    }
    return clip;
}

const struct clip *clip_retain(const struct clip *clip)
{
    atomic_fetch_add(&((struct clip *)clip)->references, 1);
    return clip;
}

void clip_release(const struct clip *clip)
{
    struct clip *own = (struct clip *)clip;
    if (!own || atomic_fetch_sub(&own->references, 1) > 1)
        return;
    free(own->samples);
    stream_free(own->stream);
    free(own);
}
