#include "output/device/callback.h"

#include <math.h>
#include <string.h>

#include "base/macros.h"
#include "base/units.h"
#include "os/clock.h"
#include "output/device/channel_order.h"

/* A callback may be this late before the null clock takes over. */
#define GRACE (200 * MILLISECOND)

/* A sound server has buffers of its own, so it can be this far from real time and still be well. */
static int64_t tolerance(const struct callback_state *state)
{
    return 2 * state->buffered + GRACE;
}

/* Some devices, such as ALSA's null, call back as fast as they are answered: those are held to real
 * time. The rest never sleep here, since they are forgiven 1%, far more than a crystal drifts. */
static void keep_pace(struct callback_state *state, int64_t duration)
{
    int64_t now = monotonic_now();
    int64_t lead = MAX(state->filled_until - now, 0);
    if (lead > tolerance(state))
        sleep_for(lead - tolerance(state));
    else
        duration -= duration / 100;
    state->filled_until = now + lead + duration;
}

/* Not every sound server reports its underruns, but each one leaves the stream behind real time. */
static bool has_fallen_behind(struct callback_state *state, int64_t now, int64_t duration)
{
    int64_t passed = state->called_at ? now - state->called_at : 0;
    state->called_at = now;
    state->shortfall = MAX(state->shortfall + passed - duration - duration / 100, 0);
    return state->shortfall > tolerance(state);
}

int callback_fill_buffer(const void *input, void *samples, unsigned long frames,
                         const PaStreamCallbackTimeInfo *times, PaStreamCallbackFlags flags,
                         void *context)
{
    (void)input;
    struct callback_state *state = context;
    struct renderer *renderer = state->renderer;
    int64_t duration = duration_of_frames(frames, renderer->rate);
    keep_pace(state, duration);
    int64_t now = monotonic_now();
    renderer->claimed_until = now + duration + state->buffered + GRACE;
    state->callbacks++;
    if (has_fallen_behind(state, now, duration) || (flags & paOutputUnderflow)) {
        state->shortfall = 0;
        state->underruns++;
        renderer->underruns++;
    }

    if (!renderer_try_acquire(renderer)) {
        memset(samples, 0, sizeof(float) * frames * state->channels);
        return paContinue;
    }
    /* Each host API has a clock of its own, so only the difference means anything. */
    double delay = fmax(times->outputBufferDacTime - times->currentTime, 0);
    renderer->latency = lerpf(renderer->latency, (float)delay, 0.05f);
    renderer_read(renderer, samples, (uint32_t)frames, wall_now() + (int64_t)(delay * SECOND));
    renderer_release(renderer);
    if (state->takes_alsa_order)
        channel_order_to_alsa(samples, (uint32_t)frames, renderer->channels);
    return paContinue;
}
