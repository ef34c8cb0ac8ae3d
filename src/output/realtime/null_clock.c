#include "output/realtime/null_clock.h"

#include "base/macros.h"
#include "os/clock.h"
#include "os/thread.h"

#define LONGEST_SLEEP (50 * MILLISECOND)     /* A short sleep lets the clock stop promptly. */
#define IDLE_SLEEP (25 * MILLISECOND)        /* Waking costs far more than a silent block. */
#define LONGEST_CATCH_UP (250 * MILLISECOND) /* The time lost in a longer stall is skipped. */

/* Each deadline is reckoned from the origin, so that neither rounding nor lateness adds up. */
struct schedule {
    int64_t origin;
    uint64_t frames;
    int64_t wall_offset; /* This is the wall clock less the monotonic one. */
};

/* The offset is kept until the wall clock is set, because each new reading of it would jitter. */
static int64_t to_wall_time(struct schedule *schedule, int64_t time)
{
    int64_t before = monotonic_now(), wall = wall_now(), after = monotonic_now();
    int64_t expected = wall - schedule->wall_offset;
    if (expected < before - MILLISECOND || expected > after + MILLISECOND)
        schedule->wall_offset = wall - before;
    return time + schedule->wall_offset;
}

/* As on a device, a block is heard once the one before it has played. */
static void play_block(struct renderer *renderer, struct schedule *schedule)
{
    schedule->frames += renderer->block;
    if (!renderer_try_acquire(renderer))
        return;
    int64_t heard_at = schedule->origin + duration_of_frames(schedule->frames, renderer->rate);
    renderer->latency = (float)renderer->block / (float)renderer->rate;
    renderer_discard_block(renderer, to_wall_time(schedule, heard_at));
    renderer_release(renderer);
}

static void run(void *context)
{
    struct null_clock *clock = context;
    struct renderer *renderer = clock->renderer;
    struct schedule schedule = {.origin = monotonic_now()};
    while (!clock->stopping) {
        int64_t claimed_until = renderer->claimed_until, now = monotonic_now();
        if (now < claimed_until)
            schedule = (struct schedule){.origin = claimed_until};

        int64_t due = schedule.origin + duration_of_frames(schedule.frames, renderer->rate);
        if (now < due) {
            sleep_for(MIN(MAX(due - now, renderer->is_idle ? IDLE_SLEEP : 0), LONGEST_SLEEP));
        } else if (now - due > LONGEST_CATCH_UP) {
            schedule = (struct schedule){.origin = now};
            renderer->underruns++;
        } else {
            play_block(renderer, &schedule);
        }
    }
}

bool null_clock_start(struct null_clock *clock, struct renderer *renderer)
{
    clock->renderer = renderer;
    clock->stopping = false;
    return thread_start(&clock->thread, run, clock);
}

void null_clock_stop(struct null_clock *clock)
{
    clock->stopping = true;
    uv_thread_join(&clock->thread);
}
