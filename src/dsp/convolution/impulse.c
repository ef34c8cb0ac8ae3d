#include "dsp/convolution/impulse.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct impulse *impulse_create(uint32_t rate, uint32_t channels, uint32_t frames)
{
    struct impulse *impulse =
        calloc(1, sizeof *impulse + (size_t)channels * frames * sizeof(float));
    if (!impulse)
        return NULL;
    atomic_init(&impulse->references, 1);
    impulse->rate = rate;
    impulse->channels = channels;
    impulse->frames = frames;
    return impulse;
}

const struct impulse *impulse_retain(const struct impulse *impulse)
{
    atomic_fetch_add(&((struct impulse *)impulse)->references, 1);
    return impulse;
}

void impulse_release(const struct impulse *impulse)
{
    struct impulse *own = (struct impulse *)impulse;
    if (own && atomic_fetch_sub(&own->references, 1) == 1)
        free(own);
}

bool impulse_equals(const struct impulse *a, const struct impulse *b)
{
    if (a == b || !a || !b)
        return a == b;
    return a->rate == b->rate && a->channels == b->channels && a->frames == b->frames &&
           memcmp(a->samples, b->samples, impulse_sample_count(a) * sizeof(float)) == 0;
}

double impulse_energy(const struct impulse *impulse)
{
    double sum = 0;
    for (size_t i = 0; i < impulse_sample_count(impulse); i++)
        sum += (double)impulse->samples[i] * impulse->samples[i];
    return sum / impulse->channels;
}
