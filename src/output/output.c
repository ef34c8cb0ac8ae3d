/* Switches between the device and the null clock. The null clock steps in and out by itself. A
 * thread, the monitor, opens the device, watches it, and opens it again when it is lost. */
#include "output/output.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "os/clock.h"
#include "os/log.h"
#include "os/thread.h"
#include "output/device/device.h"
#include "output/device/library_messages.h"
#include "output/realtime/null_clock.h"
#include "output/realtime/realtimekit.h"

#define NULL_NAME "null"
#define OPEN_TIMEOUT (3 * SECOND)
#define WAKE_TIMEOUT SECOND
#define CLOSE_TIMEOUT (500 * MILLISECOND)

/* The monitor counts its own ticks rather than time, so a process that was paused loses nothing. */
#define TICK (50 * MILLISECOND)
enum {
    TICKS_UNTIL_FROZEN = 40,
    TICKS_BETWEEN_SERVER_CHECKS = 40, /* The checks are made while a card plays. */
    FIRST_RETRY_TICKS = 10,
    LONGEST_RETRY_TICKS = 80,
    LONGEST_SERVER_RETRY_TICKS = 20, /* Asking one server costs less than a search. */
};

struct output {
    struct renderer renderer;
    struct null_clock clock;

    char *wanted;
    struct device device; /* The device belongs to the monitor. */
    bool has_monitor;
    uv_thread_t monitor;
    atomic_bool reported, warned, beyond_recovery, closing;
    atomic_int owners; /* The owners are the caller and the monitor, which may outlive it. */

    atomic_bool may_rest, is_resting;
    uv_sem_t wake_up; /* The monitor waits on this while the device rests. */
    int64_t woken_at;

    uv_mutex_t name_lock;
    char name[DEVICE_NAME_BYTES];
};

static void release(struct output *output)
{
    if (--output->owners > 0)
        return;
    uv_sem_destroy(&output->wake_up);
    uv_mutex_destroy(&output->name_lock);
    renderer_free(&output->renderer);
    free(output->wanted);
    free(output);
}

static void set_name(struct output *output, const char *name)
{
    uv_mutex_lock(&output->name_lock);
    snprintf(output->name, sizeof output->name, "%s", name);
    uv_mutex_unlock(&output->name_lock);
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

/* The stream is closed, since starting a stopped one hangs if its server has been replaced. */
static void rest(struct output *output)
{
    output->is_resting = true;
    device_close_stream(&output->device);
    while (output->may_rest && !output->closing)
        uv_sem_wait(&output->wake_up);
}

enum outcome { ENDED, MAY_REST, UNDERRAN, FOUND_SERVER };

/* Returns when there is a reason to close the stream. A frozen stream counts as ended. */
static enum outcome watch(struct output *output)
{
    struct device *device = &output->device;
    uint32_t seen = 0, still_ticks = 0;
    bool playing = false;
    for (uint32_t tick = 1; !output->closing && device_is_active(device); tick++) {
        uint32_t callbacks = device->callback.callbacks;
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
        if (device_grow_buffer_after_underruns(device))
            return UNDERRAN;
        if (playing && !device->is_jack) {
            if (output->may_rest)
                return MAY_REST;
            if (tick % TICKS_BETWEEN_SERVER_CHECKS == 0 &&
                selection_has_new_server(&device->selection))
                return FOUND_SERVER;
        }
        sleep_for(TICK);
    }
    return ENDED;
}

/* Returns true once it has closed the stream, or false if the stream has ended by itself. */
static bool play(struct output *output)
{
    struct device *device = &output->device;
    switch (watch(output)) {
    case MAY_REST:
        rest(output);
        return true;
    case UNDERRAN:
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

/* Returns false if there is no use in trying again. */
static bool close_lost_device(struct output *output)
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

static void run_monitor(void *context)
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
            if (!close_lost_device(output))
                break;
        } else {
            report_silence(output, output->device.fault);
        }
        if (output->device.selection.server[0])
            retry_ticks = MIN(retry_ticks, LONGEST_SERVER_RETRY_TICKS);
        for (int i = 0; i < retry_ticks && !output->closing; i++)
            sleep_for(TICK);
        retry_ticks = MIN(2 * retry_ticks, LONGEST_RETRY_TICKS);
    }
    release(output);
}

static bool start_monitor(struct output *output, const struct output_options *options)
{
    library_messages_silence();
    output->device = (struct device){.renderer = &output->renderer,
                                     .selection = {.wanted = output->wanted},
                                     .wanted_rate = options->rate,
                                     .wanted_order = options->channel_order};
    output->owners++;
    output->has_monitor = thread_start(&output->monitor, run_monitor, output);
    if (!output->has_monitor) {
        output->owners--;
        return false;
    }
    int64_t deadline = monotonic_now() + OPEN_TIMEOUT;
    while (!output->reported && monotonic_now() < deadline)
        sleep_for(MILLISECOND);
    if (!output->reported && !atomic_exchange(&output->warned, true))
        log_warning("the sound system does not respond; running silently until it does");
    return true;
}

/* A monitor that is stuck in PortAudio is left there, and frees the output if it ever returns. */
static void stop_monitor(struct output *output)
{
    if (!output->has_monitor)
        return;
    output->closing = true;
    uv_sem_post(&output->wake_up);
    int64_t deadline = monotonic_now() + CLOSE_TIMEOUT;
    while (output->owners > 1 && monotonic_now() < deadline)
        sleep_for(MILLISECOND);
    if (output->owners > 1)
        thread_detach(output->monitor);
    else
        uv_thread_join(&output->monitor);
}

static struct output *allocate(const struct output_options *options)
{
    struct output *output = calloc(1, sizeof *output);
    if (!output)
        return NULL;
    output->owners = 1;
    uv_sem_init(&output->wake_up, 0);
    uv_mutex_init(&output->name_lock);
    set_name(output, NULL_NAME);
    if (options->device)
        output->wanted = text_duplicate(options->device);
    if (!renderer_init(&output->renderer, options->channels, options->block) ||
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
    if (silent || start_monitor(output, options)) {
        renderer_settle_rate(&output->renderer, options->rate);
        if (null_clock_start(&output->clock, &output->renderer))
            return output;
    }
    stop_monitor(output);
    release(output);
    return NULL;
}

uint32_t output_rate(const struct output *output)
{
    return output->renderer.rate;
}

void output_start(struct output *output, render_callback *render, void *context)
{
    renderer_start(&output->renderer, render, context);
}

void output_status(struct output *output, struct output_status *status)
{
    *status = (struct output_status){
        .underruns = output->renderer.underruns,
        .latency = output->renderer.latency,
        .load = output->renderer.load,
        .is_resting = output->is_resting,
        .lacks_priority = output->renderer.lacks_priority || realtimekit_has_refused(),
        .beyond_recovery = output->beyond_recovery,
    };
    uv_mutex_lock(&output->name_lock);
    memcpy(status->device, output->name, sizeof status->device);
    uv_mutex_unlock(&output->name_lock);
}

void output_set_activity(struct output *output, enum output_activity activity)
{
    bool may_rest = activity == OUTPUT_RESTING;
    output->renderer.is_idle = activity != OUTPUT_ACTIVE;
    bool wakes = atomic_exchange(&output->may_rest, may_rest) && !may_rest;
    if (wakes)
        output->woken_at = monotonic_now();
    if (may_rest || !output->is_resting)
        return;
    if (wakes) {
        output->renderer.claimed_until = output->woken_at + WAKE_TIMEOUT;
        uv_sem_post(&output->wake_up);
    } else if (monotonic_now() - output->woken_at > TICKS_UNTIL_FROZEN * TICK) {
        report_silence(output, "the output does not respond");
    }
}

void output_close(struct output *output)
{
    renderer_stop(&output->renderer);
    null_clock_stop(&output->clock);
    stop_monitor(output);
    release(output);
}

bool output_list_devices(FILE *file)
{
    library_messages_silence();
    if (!device_list(file))
        return false;
    fputs(NULL_NAME "\ta silent clock\n", file);
    return true;
}
