#include "output/null_clock.h"

#include "base/macros.h"
#include "output/thread.h"

#define LONGEST_NAP (50 * MILLISECOND)       /* so that it stops promptly */
#define DOZE (25 * MILLISECOND)              /* waking costs far more than a silent block */
#define LONGEST_CATCH_UP (250 * MILLISECOND) /* the time lost in a longer stall is skipped */

/* Each deadline is reckoned from the origin, so that neither rounding nor lateness adds up. */
struct schedule {
    int64_t origin;
    uint64_t frames;
    int64_t wall_offset; /* the wall clock less the monotonic one */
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
static void play_block(struct feed *feed, struct schedule *schedule)
{
    schedule->frames += feed->block;
    if (!feed_take_token(feed))
        return;
    int64_t heard_at = schedule->origin + duration_of_frames(schedule->frames, feed->rate);
    feed->latency = (float)feed->block / (float)feed->rate;
    feed_discard_block(feed, to_wall_time(schedule, heard_at));
    feed_return_token(feed);
}

static void *run(void *context)
{
    struct null_clock *clock = context;
    struct feed *feed = clock->feed;
    struct schedule schedule = {.origin = monotonic_now()};
    while (!clock->stopping) {
        int64_t claimed_until = feed->claimed_until, now = monotonic_now();
        if (now < claimed_until)
            schedule = (struct schedule){.origin = claimed_until};

        int64_t due = schedule.origin + duration_of_frames(schedule.frames, feed->rate);
        if (now < due) {
            sleep_for(MIN(MAX(due - now, feed->dozing ? DOZE : 0), LONGEST_NAP));
        } else if (now - due > LONGEST_CATCH_UP) {
            schedule = (struct schedule){.origin = now};
            feed->underruns++;
        } else {
            play_block(feed, &schedule);
        }
    }
    return NULL;
}

bool null_clock_start(struct null_clock *clock, struct feed *feed)
{
    clock->feed = feed;
    clock->stopping = false;
    return thread_start(&clock->thread, run, clock);
}

void null_clock_stop(struct null_clock *clock)
{
    clock->stopping = true;
    pthread_join(clock->thread, NULL);
}
