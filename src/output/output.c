/* The switch between the device and the null clock. The null clock steps in and out by itself; here
 * a thread, the keeper, opens the device, watches it, and opens it again when it is lost. */
#include "output/output.h"

#include "base/text.h"
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>

#include "os/log.h"
#include "output/device.h"
#include "output/hush.h"
#include "output/null_clock.h"
#include "output/realtimekit.h"
#include "output/thread.h"

#define NULL_NAME "null"
#define OPEN_PATIENCE (3 * SECOND)
#define WAKE_PATIENCE SECOND
#define CLOSE_PATIENCE (500 * MILLISECOND)

/* The keeper counts its own ticks rather than time, so a process that was paused loses nothing. */
#define TICK (50 * MILLISECOND)
enum {
    TICKS_UNTIL_FROZEN = 40,
    TICKS_BETWEEN_LOOKS = 40, /* for a sound server, while a card plays */
    FIRST_RETRY_TICKS = 10,
    LONGEST_RETRY_TICKS = 80,
    LONGEST_SERVER_RETRY_TICKS = 20, /* Asking one server costs less than a search. */
};

struct output {
    struct feed feed;
    struct null_clock clock;

    char *wanted;
    struct device device; /* the keeper's */
    bool has_keeper;
    pthread_t keeper;
    atomic_bool reported, warned, beyond_recovery, closing;
    atomic_int owners; /* the caller and the keeper, which may outlive it */

    atomic_bool may_rest, is_resting;
    sem_t bell; /* for a keeper that rests */
    int64_t rung_at;

    pthread_mutex_t name_lock;
    char name[DEVICE_NAME_BYTES];
};

static void release(struct output *output)
{
    if (--output->owners > 0)
        return;
    sem_destroy(&output->bell);
    pthread_mutex_destroy(&output->name_lock);
    feed_free(&output->feed);
    free(output->wanted);
    free(output);
}

static void set_name(struct output *output, const char *name)
{
    pthread_mutex_lock(&output->name_lock);
    snprintf(output->name, sizeof output->name, "%s", name);
    pthread_mutex_unlock(&output->name_lock);
}

/* Each spell of silence gets one line as it begins and one as it ends. */
static void report_silence(struct output *output, const char *cause)
{
    if (!output->closing && !atomic_exchange(&output->warned, true))
        log_warning("%s; running silently and trying again", cause);
    set_name(output, NULL_NAME);
    output->is_resting = false;
    output->reported = true;
}

static void report_sound(struct output *output)
{
    if (atomic_exchange(&output->warned, false))
        log_info("playing on \"%s\"", output->device.name);
    set_name(output, output->device.name);
    output->is_resting = false;
    output->reported = true;
}

static void report_loss(struct output *output, const char *how)
{
    char cause[2 * DEVICE_NAME_BYTES];
    snprintf(cause, sizeof cause, "the output \"%s\" %s", output->device.name, how);
    report_silence(output, cause);
}

/* The keeper */

/* The stream is closed, since starting a stopped one hangs if its server has been replaced. */
static void rest(struct output *output)
{
    output->is_resting = true;
    device_close_stream(&output->device);
    while (output->may_rest && !output->closing)
        sem_wait(&output->bell);
}

enum outcome { ENDED, MAY_REST, RAN_DRY, FOUND_SERVER };

/* Returns when there is a reason to close the stream. A frozen one has ended too. */
static enum outcome watch(struct output *output)
{
    struct device *device = &output->device;
    uint32_t seen = 0, still_ticks = 0;
    bool playing = false;
    for (uint32_t tick = 1; !output->closing && device_is_active(device); tick++) {
        uint32_t callbacks = device->stream.callbacks;
        if (callbacks != seen) {
            if (!playing)
                report_sound(output);
            seen = callbacks, still_ticks = 0, playing = true;
        } else if (++still_ticks == TICKS_UNTIL_FROZEN) {
            report_loss(output, "does not respond");
            playing = false;
            /* A JACK stream is left to thaw or end, since closing it might never return. */
            if (!device->is_jack)
                break;
        }
        if (device_deepen_if_dry(device))
            return RAN_DRY;
        if (playing && !device->is_jack) {
            if (output->may_rest)
                return MAY_REST;
            if (tick % TICKS_BETWEEN_LOOKS == 0 && choice_has_new_server(&device->choice))
                return FOUND_SERVER;
        }
        sleep_for(TICK);
    }
    return ENDED;
}

/* Returns once the stream is closed, with true; or with false if it has ended by itself. */
static bool play(struct output *output)
{
    struct device *device = &output->device;
    switch (watch(output)) {
    case MAY_REST:
        rest(output);
        return true;
    case RAN_DRY:
        log_warning("the output \"%s\" keeps running dry, so its buffer is now %.0f ms",
                    device->name, device->buffer * 1000);
        device_close_stream(device);
        return true;
    case FOUND_SERVER:
        log_info("the default output is now a sound server; moving to it");
        device_close(device);
        return true;
    case ENDED:
        break;
    }
    return false;
}

/* False if there is no use in trying again. */
static bool let_go(struct output *output)
{
    struct device *device = &output->device;
    if (device->is_jack && !device_is_active(device)) {
        log_error("the JACK server has gone, and only a restart can reach another");
        set_name(output, NULL_NAME);
        output->reported = output->beyond_recovery = true;
        return false;
    }
    report_loss(output, "was lost");
    device_close(device);
    return true;
}

static void *keep(void *context)
{
    struct output *output = context;
    int retry_ticks = FIRST_RETRY_TICKS;
    while (!output->closing) {
        if (device_open(&output->device)) {
            int64_t opened_at = monotonic_now();
            if (play(output))
                continue;
            if (monotonic_now() - opened_at > LONGEST_RETRY_TICKS * TICK)
                retry_ticks = FIRST_RETRY_TICKS;
            if (!let_go(output))
                break;
        } else {
            report_silence(output, output->device.fault);
        }
        if (output->device.choice.server[0])
            retry_ticks = MIN(retry_ticks, LONGEST_SERVER_RETRY_TICKS);
        for (int i = 0; i < retry_ticks && !output->closing; i++)
            sleep_for(TICK);
        retry_ticks = MIN(2 * retry_ticks, LONGEST_RETRY_TICKS);
    }
    release(output);
    return NULL;
}

/* The caller's side */

static bool start_keeper(struct output *output, const struct output_options *options)
{
    hush_audio_libraries();
    output->device = (struct device){.feed = &output->feed,
                                     .choice = {.wanted = output->wanted},
                                     .wanted_rate = options->rate,
                                     .wanted_order = options->channel_order};
    output->owners++;
    output->has_keeper = thread_start(&output->keeper, keep, output);
    if (!output->has_keeper) {
        output->owners--;
        return false;
    }
    int64_t deadline = monotonic_now() + OPEN_PATIENCE;
    while (!output->reported && monotonic_now() < deadline)
        sleep_for(MILLISECOND);
    if (!output->reported && !atomic_exchange(&output->warned, true))
        log_warning("the sound system does not respond; running silently until it does");
    return true;
}

/* A keeper that is stuck in PortAudio is left there, and frees the output if it ever returns. */
static void stop_keeper(struct output *output)
{
    if (!output->has_keeper)
        return;
    output->closing = true;
    sem_post(&output->bell);
    int64_t deadline = monotonic_now() + CLOSE_PATIENCE;
    while (output->owners > 1 && monotonic_now() < deadline)
        sleep_for(MILLISECOND);
    if (output->owners > 1)
        pthread_detach(output->keeper);
    else
        pthread_join(output->keeper, NULL);
}

static struct output *allocate(const struct output_options *options)
{
    struct output *output = calloc(1, sizeof *output);
    if (!output)
        return NULL;
    output->owners = 1;
    sem_init(&output->bell, 0, 0);
    pthread_mutex_init(&output->name_lock, NULL);
    set_name(output, NULL_NAME);
    if (options->device)
        output->wanted = strdup(options->device);
    if (!feed_init(&output->feed, options->channels, options->block) ||
        (options->device && !output->wanted)) {
        release(output);
        return NULL;
    }
    return output;
}

struct output *output_open(const struct output_options *options)
{
    struct output *output = allocate(options);
    if (!output) {
        log_error("out of memory for the output");
        return NULL;
    }
    realtimekit_start();
    bool silent = options->device && ascii_casecmp(options->device, NULL_NAME) == 0;
    if (silent || start_keeper(output, options)) {
        feed_settle_rate(&output->feed, options->rate);
        if (null_clock_start(&output->clock, &output->feed))
            return output;
    }
    stop_keeper(output);
    release(output);
    return NULL;
}

uint32_t output_rate(const struct output *output)
{
    return output->feed.rate;
}

void output_start(struct output *output, output_source *source, void *context)
{
    feed_start(&output->feed, source, context);
}

void output_status(struct output *output, struct output_status *status)
{
    *status = (struct output_status){
        .underruns = output->feed.underruns,
        .latency = output->feed.latency,
        .load = output->feed.load,
        .is_resting = output->is_resting,
        .lacks_priority = output->feed.lacks_priority || realtimekit_has_refused(),
        .beyond_recovery = output->beyond_recovery,
    };
    pthread_mutex_lock(&output->name_lock);
    memcpy(status->device, output->name, sizeof status->device);
    pthread_mutex_unlock(&output->name_lock);
}

void output_set_alertness(struct output *output, enum alertness alertness)
{
    bool may_rest = alertness == OUTPUT_RESTING;
    output->feed.dozing = alertness != OUTPUT_AWAKE;
    bool wakes = atomic_exchange(&output->may_rest, may_rest) && !may_rest;
    if (wakes)
        output->rung_at = monotonic_now();
    if (may_rest || !output->is_resting)
        return;
    if (wakes) {
        output->feed.claimed_until = output->rung_at + WAKE_PATIENCE;
        sem_post(&output->bell);
    } else if (monotonic_now() - output->rung_at > TICKS_UNTIL_FROZEN * TICK) {
        report_silence(output, "the output does not respond");
    }
}

void output_close(struct output *output)
{
    feed_stop(&output->feed);
    null_clock_stop(&output->clock);
    stop_keeper(output);
    release(output);
}

bool output_list_devices(FILE *file)
{
    hush_audio_libraries();
    if (!device_list(file))
        return false;
    fputs(NULL_NAME "\ta silent clock\n", file);
    return true;
}
