#include "output/realtime/renderer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "base/units.h"
#include "os/clock.h"
#include "output/realtime/priority.h"

#define LOAD_SMOOTHING (250 * MILLISECOND)

bool renderer_init(struct renderer *renderer, uint32_t channels, uint32_t block)
{
    *renderer = (struct renderer){.channels = channels, .block = block};
    renderer->samples = calloc((size_t)block * channels, sizeof(float));
    return renderer->samples != NULL;
}

void renderer_free(struct renderer *renderer)
{
    free(renderer->samples);
}

uint32_t renderer_settle_rate(struct renderer *renderer, uint32_t rate)
{
    uint32_t unsettled = 0;
    atomic_compare_exchange_strong(&renderer->rate, &unsettled, rate);
    return renderer->rate;
}

void renderer_start(struct renderer *renderer, render_callback *render, void *context)
{
    renderer->render = render;
    renderer->context = context;
    renderer->underruns = 0;
    renderer->running = true;
}

void renderer_stop(struct renderer *renderer)
{
    renderer->running = false;
    while (atomic_exchange(&renderer->is_acquired, true))
        sleep_for(MILLISECOND);
}

bool renderer_try_acquire(struct renderer *renderer)
{
    return renderer->running && !atomic_exchange(&renderer->is_acquired, true);
}

void renderer_release(struct renderer *renderer)
{
    renderer->is_acquired = false;
}

static void make_block(struct renderer *renderer, int64_t heard_at)
{
    int64_t began = monotonic_now();
    renderer->render(renderer->context, renderer->samples, heard_at);
    float spent = (float)(monotonic_now() - began);

    float length = (float)duration_of_frames(renderer->block, renderer->rate);
    renderer->load =
        lerpf(renderer->load, fminf(spent / length, 1), length / (length + LOAD_SMOOTHING));
    if (!priority_review((int64_t)(spent - length)))
        renderer->lacks_priority = true;
}

void renderer_read(struct renderer *renderer, float *samples, uint32_t frames, int64_t heard_at)
{
    for (uint32_t done = 0; done < frames;) {
        if (renderer->unread == 0) {
            make_block(renderer, heard_at + duration_of_frames(done, renderer->rate));
            renderer->unread = renderer->block;
        }
        uint32_t count = MIN(frames - done, renderer->unread);
        memcpy(samples + (size_t)done * renderer->channels,
               renderer->samples +
                   (size_t)(renderer->block - renderer->unread) * renderer->channels,
               sizeof(float) * count * renderer->channels);
        renderer->unread -= count;
        done += count;
    }
}

void renderer_discard_block(struct renderer *renderer, int64_t heard_at)
{
    make_block(renderer, heard_at);
    renderer->unread = 0;
}
