#include "fuzz/session.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "control/clock.h"
#include "control/dispatch/dispatcher.h"
#include "fuzz/fuzz.h"
#include "osc/script_line.h"
#include "osc/wire.h"
#include "support/engine_checks.h"
#include "support/harness.h"
#include "support/scratch.h"

enum { CLIENTS = 4, LINE_BYTES = 2048, MOST_BLOCKS = 160, MOST_DEPTH = OSC_MAX_DEPTH + 1 };

static const struct run_options formats[] = {
    {.rate = 8000, .block = 64, .channels = 2},
    {.rate = 8000, .block = 128, .channels = 1, .isa = "portable"},
    {.rate = 11025, .block = 16, .channels = 11},
    {.rate = 48000, .block = 256, .channels = 2},
};

static struct state {
    struct core core;
    struct client client;
    struct job *jobs[4096];
    size_t job_count;
    uint32_t blocks;
    struct packet packet;
} run;

static void check_reply(void *context, const struct client *client,
                        const struct osc_message *message)
{
    (void)context, (void)client;
    assert_in_range(osc_encode(message, NULL, 0), 1, REPLY_MAX_BYTES);
    assert_utf8(message->address);
    for (uint32_t i = 0; i < message->count; i++) {
        const struct osc_argument *argument = &message->arguments[i];
        assert_int_not_equal(argument->type, OSC_OTHER);
        if (argument->type == OSC_TEXT)
            assert_utf8(argument->text);
        else if (!isfinite(argument->number))
            fail_msg("argument %u of %s is not finite", i, message->address);
    }
}

static void tell_status(void *context, struct host_status *status)
{
    (void)context;
    *status = (struct host_status){.device = "none", .isa = "any"};
}

static void ignore_quit(void *context)
{
    (void)context;
}

static void hold_job(void *context, struct job *job)
{
    (void)context;
    assert_true(run.job_count < COUNT_OF(run.jobs));
    run.jobs[run.job_count++] = job;
}

static void do_jobs(void)
{
    for (size_t i = 0; i < run.job_count; i++) {
        run.jobs[i]->work(run.jobs[i]);
        run.jobs[i]->done(run.jobs[i]);
    }
    run.job_count = 0;
}

static void render_block(bool is_held_up)
{
    static float block[BLOCK_MAX * ENGINE_MAX_CHANNELS];
    if (!is_held_up) {
        do_jobs();
        streamer_fill(run.core.streamer);
        control_poll(run.core.control);
    }
    engine_render(run.core.engine, block);
    for (uint32_t i = 0; i < run.core.link->block * run.core.link->channels; i++) {
        if (!isfinite(block[i]))
            fail_msg("a sample is not finite");
    }
    assert_engine_counts(run.core.engine);
}

static void send_packet(const void *bytes, size_t size)
{
    /* The copy has the exact size, so that the sanitizer sees any read past its end. */
    void *copy = malloc(MAX(size, 1));
    if (!copy)
        abort();
    control_receive(run.core.control, &run.client, memcpy(copy, bytes, size), size);
    free(copy);
}

static void send_if_whole(void)
{
    if (run.packet.depth == 0 && run.packet.size > 0) {
        send_packet(run.packet.bytes, run.packet.size);
        run.packet.size = 0;
    }
}

static void ignore(void *context, size_t column, const char *cause, const char *word)
{
    (void)context, (void)column, (void)cause, (void)word;
}

static void add_message(const char *text)
{
    static struct osc_argument arguments[LINE_BYTES / 2];
    char timed[LINE_BYTES], texts[LINE_BYTES], bytes[4 * LINE_BYTES];
    snprintf(timed, sizeof timed, "0 %.*s", (int)strcspn(text, "\n"), text);
    struct script_line line = {.texts = texts, .arguments = arguments, .complain = ignore};
    size_t size =
        script_line_read(&line, timed) ? osc_encode_request(&line.message, bytes, sizeof bytes) : 0;
    if (size > 0 && size <= sizeof bytes && run.packet.size < sizeof run.packet.bytes / 2)
        packet_add_bytes(&run.packet, bytes, size);
}

static void run_line(const char *line)
{
    uint32_t number = line[0] ? strtoul(line + 1, NULL, 10) % 32 : 0, rate = run.core.link->rate;
    if (*line == '/') {
        add_message(line);
    } else if (*line == '[' && run.packet.depth < MOST_DEPTH) {
        int64_t frame = control_now(run.core.control) + number * rate / 100;
        packet_begin_bundle(&run.packet, clock_tag_of(frame, rate));
    } else if (*line == ']' && run.packet.depth > 0) {
        packet_end_bundle(&run.packet);
    } else if (*line == '@') {
        number %= CLIENTS;
        run.client = (struct client){.port = number, .is_guest = number == CLIENTS - 1};
    } else if (*line == '+' || *line == '-') {
        for (; number > 0 && run.blocks < MOST_BLOCKS; number--, run.blocks++)
            render_block(*line == '-');
    }
    send_if_whole();
}

static bool has_work(void)
{
    const struct control *control = run.core.control;
    return control_has_work(control);
}

static bool has_sound(void)
{
    return engine_has_anything_playing(run.core.engine);
}

static bool render_while(bool (*condition)(void), double seconds)
{
    int64_t end = control_now(run.core.control) + (int64_t)(seconds * run.core.link->rate);
    do
        render_block(false);
    while (condition() && control_now(run.core.control) < end);
    return !condition();
}

/* Only a raw packet can be due so late that this gives up. The tail of a play's effects may be
 * as long as it likes, so it is waited for but not insisted on. */
static void run_until_silent(void)
{
    if (!render_while(has_work, 0.5))
        return;
    static const char *const lines[] = {"@0", "[0", "/reset", "/play/*/fade_out 0", "]"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        run_line(lines[i]);
    assert_true(render_while(has_work, 1));
    render_while(has_sound, 0.15);
    control_poll(run.core.control);
    assert_no_plays_left(run.core.engine);
    assert_int_equal(control_dispatcher(run.core.control)->registry->plays.count, 0);
    assert_int_equal(control_dispatcher(run.core.control)->registry->emitters.count, 0);
}

static void remove_profiles(void)
{
    glob_t found = {0};
    glob(scratch_path("profiles/*"), GLOB_PERIOD, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        unlink(found.gl_pathv[i]);
    globfree(&found);
}

void session_run(const struct model *model, const char *text, size_t size)
{
    struct options options = options_for_run(formats[(unsigned char)text[0] % COUNT_OF(formats)]);
    struct control_hooks hooks = {NULL, check_reply, tell_status, ignore_quit, .run_job = hold_job};
    run = (struct state){0};
    assert_true(core_open(&run.core, model, &options, 1, &hooks));

    for (const char *line = text; line; line = strchr(line, '\n'))
        run_line(line += *line == '\n');
    while (run.packet.depth > 0)
        run_line("]");
    size_t raw = strlen(text) + 1;
    if (raw <= size)
        send_packet(text + raw, size - raw);
    run_until_silent();

    do_jobs();
    core_close(&run.core);
    remove_profiles();
}
