/* An impulse response as its file has it. It is reference-counted, and never changes once its
 * creator has filled it in. Nothing here is for the audio thread. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct impulse {
    _Atomic uint32_t references;
    uint32_t rate, channels, frames; /* Each is at least 1. */
    float samples[];                 /* The samples are finite, one channel after another. */
};

/* Returns silence with one reference, or NULL if memory runs out. */
struct impulse *impulse_create(uint32_t rate, uint32_t channels, uint32_t frames);

const struct impulse *impulse_retain(const struct impulse *impulse);
/* NULL is ignored. */
void impulse_release(const struct impulse *impulse);

/* Returns whether the two are the same audio. Either may be NULL, which equals only NULL. */
bool impulse_equals(const struct impulse *a, const struct impulse *b);

/* Returns the sum of the squared samples, averaged over the channels. */
double impulse_energy(const struct impulse *impulse);

static inline size_t impulse_sample_count(const struct impulse *impulse)
{
    return (size_t)impulse->channels * impulse->frames;
}
