#include "output/rig.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "os/clock.h"
#include "support/process.h"
#include "support/scratch.h"
#include "support/sound_server.h"
#include "support/test.h"

struct counter counter;
static int real_stderr;

static void count(void *context, float *block, int64_t heard_at)
{
    struct counter *self = context;
    if (atomic_exchange(&self->inside, true))
        self->overlapped = true;
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    if (!sigismember(&blocked, SIGTERM))
        self->open_to_signals = true;

    for (uint32_t i = 0; i < self->block; i++)
        for (uint32_t channel = 0; channel < self->channels; channel++)
            *block++ = (float)(self->blocks * self->block + i) * COUNTER_STEP * (channel ? -1 : 1);
    if (self->blocks < REMEMBERED_BLOCKS)
        self->heard_at[self->blocks] = heard_at;
    sleep_for(atomic_exchange(&self->stall, 0));
    self->blocks++;
    self->inside = false;
}

void counter_start(const char *device, uint32_t channels, uint32_t block)
{
    counter = (struct counter){.block = block, .channels = channels};
    counter.output =
        output_open(&(struct output_options){device, RATE, channels, block, CHANNEL_ORDER_AUTO});
    assert_non_null(counter.output);
    output_start(counter.output, count, &counter);
}

struct output_status counter_status(void)
{
    struct output_status status;
    output_status(counter.output, &status);
    return status;
}

void counter_run_for(double seconds)
{
    uint32_t until = counter.blocks + (uint32_t)ceil(seconds * RATE / counter.block);
    assert_eventually(counter.blocks >= until);
}

void counter_stop(void)
{
    output_close(counter.output);
    counter.output = NULL;
    assert_false(counter.inside);
    assert_false(counter.overlapped);
    assert_false(counter.open_to_signals);
}

bool counter_plays_on(const char *device)
{
    return strcmp(counter_status().device, device) == 0;
}

bool counter_is_heard_intact(void)
{
    enum { LEAD_IN = 4096 }; /* PipeWire often begins a recording with a quantum of silence. */
    size_t frames, intact = 0;
    float *heard = sound_server_record(0.5, &frames);
    for (size_t i = LEAD_IN; i < frames; i++)
        intact +=
            heard[2 * i] == heard[2 * i - 2] + COUNTER_STEP && heard[2 * i + 1] == -heard[2 * i];
    free(heard);
    return intact == frames - LEAD_IN;
}

/* ALSA rereads its configuration when the path changes. Real ones have broken entries too: that
 * gives ALSA cause to complain, and PortAudio 19.6 fails an assertion without one. */
void configure_alsa(const char *text)
{
    static int count;
    char name[32], whole[2048];
    snprintf(name, sizeof name, "alsa-%d.conf", ++count);
    snprintf(whole, sizeof whole, "%spcm.broken { type missing }\n", text);
    setenv("ALSA_CONFIG_PATH", scratch_text(name, whole), 1);
}

const char *logged(void)
{
    return process_output(scratch_path("stderr.txt"));
}

int logged_lines(void)
{
    int lines = 0;
    for (const char *at = logged(); *at; at++)
        lines += (*at == '\n') - (strncmp(at, "running dry", strlen("running dry")) == 0);
    return lines;
}

int rig_set_up(void **state)
{
    (void)state;
    if (!real_stderr) {
        real_stderr = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3);
        /* A sanitizer's report must still be seen. */
        void (*report_to)(intptr_t) = dlsym(RTLD_DEFAULT, "__sanitizer_set_report_fd");
        if (report_to)
            report_to(real_stderr);
    }
    int file = open(scratch_path("stderr.txt"), O_WRONLY | O_CREAT | O_TRUNC, 0666);
    return dup2(file, STDERR_FILENO) < 0 || close(file) < 0;
}

int rig_tear_down(void **state)
{
    (void)state;
    if (counter.output)
        output_close(counter.output);
    counter.output = NULL;
    process_kill_all();
    return dup2(real_stderr, STDERR_FILENO) < 0;
}
