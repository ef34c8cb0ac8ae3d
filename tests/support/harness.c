#include "support/harness.h"

#include <stdio.h>
#include <stdlib.h>

#include "control/clock.h"
#include "osc/script_line.h"
#include "osc/wire.h"

enum { LINE_BYTES = 4096 };

static struct harness the_harness;

static void keep_message(void *context, const struct client *client,
                         const struct osc_message *message)
{
    struct harness *harness = context;
    harness->backlog += client->port == PACED_CLIENT;
    harness->most_backlog = MAX(harness->most_backlog, harness->backlog);
    result_add_message(harness->result, (double)harness->frame / harness->options.rate,
                       client->port, message);
}

static size_t backlog(void *harness, const struct client *client)
{
    return client->port == PACED_CLIENT ? ((struct harness *)harness)->backlog : 0;
}

static void tell_status(void *context, struct host_status *status)
{
    const struct harness *harness = context;
    *status = (struct host_status){.device = "harness", .isa = harness->core.kernels->name};
}

static void quit(void *harness)
{
    ((struct harness *)harness)->has_quit = true;
}

static void hold_job(void *context, struct job *job)
{
    struct harness *harness = context;
    assert_true(harness->job_count < COUNT_OF(harness->jobs));
    harness->jobs[harness->job_count++] = job;
}

size_t harness_do_jobs(struct harness *harness)
{
    size_t count = 0;
    for (; count < harness->job_count; count++) {
        harness->jobs[count]->work(harness->jobs[count]);
        harness->jobs[count]->done(harness->jobs[count]);
    }
    harness->job_count = 0;
    return count;
}

struct harness *harness_open_with(const char *project, struct run_options run)
{
    struct harness *harness = &the_harness;
    harness_do_jobs(harness);
    core_close(&harness->core);
    model_release(harness->model);
    *harness = (struct harness){.options = options_for_run(run), .pace = run.pace};
    harness->model = load_project_text(project);
    harness->result = result_create(harness->options.rate, harness->options.channels);
    struct control_hooks hooks = {harness,
                                  keep_message,
                                  tell_status,
                                  quit,
                                  .run_job = run.holds_jobs ? hold_job : NULL,
                                  .backlog = run.pace ? backlog : NULL};
    assert_true(core_open(&harness->core, harness->model, &harness->options, 1, &hooks));
    return harness;
}

void harness_send_bytes(struct harness *harness, int client, const void *bytes, size_t size)
{
    struct client sender = {.port = (uint16_t)client, .is_guest = client == UNTRUSTED_CLIENT};
    /* The copy has the exact size, so that a sanitizer sees any read past its end. */
    void *copy = malloc(MAX(size, 1));
    if (!copy)
        abort();
    control_receive(harness->core.control, &sender, memcpy(copy, bytes, size), size);
    free(copy);
}

void harness_send(struct harness *harness, int client, const char *line)
{
    static struct packet packet;
    packet.size = 0;
    packet_add(&packet, line);
    harness_send_bytes(harness, client, packet.bytes, packet.size);
}

void harness_send_at(struct harness *harness, int client, uint64_t tag, const char *lines)
{
    struct packet packet = {0};
    packet_begin_bundle(&packet, tag);
    for (; *lines; lines += *lines == '\n') {
        int length = (int)strcspn(lines, "\n");
        char line[LINE_BYTES];
        snprintf(line, sizeof line, "%.*s", length, lines);
        packet_add(&packet, line);
        lines += length;
    }
    packet_end_bundle(&packet);
    harness_send_bytes(harness, client, packet.bytes, packet.size);
}

static void render_block(struct harness *harness)
{
    static float block[BLOCK_MAX * ENGINE_MAX_CHANNELS];
    engine_render(harness->core.engine, block);
    harness->backlog -= MIN(harness->backlog, harness->pace);
    int64_t frames = harness->options.block;
    int64_t early = MIN(MAX(engine_delay(harness->core.engine) - harness->frame, 0), frames);
    if (!harness->drops_sound)
        result_add_audio(harness->result, block + early * harness->options.channels,
                         (size_t)(frames - early));
    harness->frame += frames;
}

void harness_render_to(struct harness *harness, double time)
{
    while (harness->frame < llround(time * harness->options.rate))
        render_block(harness);
}

void harness_run_to(struct harness *harness, double time)
{
    streamer_fill(harness->core.streamer);
    control_poll(harness->core.control);
    while (harness->frame < llround(time * harness->options.rate)) {
        render_block(harness);
        if (harness->does_jobs)
            harness_do_jobs(harness);
        streamer_fill(harness->core.streamer);
        control_poll(harness->core.control);
    }
}

void harness_settle(struct harness *harness)
{
    harness_run_to(harness,
                   (double)(harness->frame + 2 * harness->options.block) / harness->options.rate);
}

const char *harness_ask(struct harness *harness, int client, const char *line)
{
    size_t before = harness->result->sent_count;
    harness_send(harness, client, line);
    harness_settle(harness);
    if (harness->result->sent_count == before)
        return "";
    struct run_result since = {.sent = harness->result->sent + before,
                               .sent_count = harness->result->sent_count - before};
    return sent_text_to(&since, client, "*");
}

uint64_t harness_tag(const struct harness *harness, double time)
{
    return clock_tag_of(llround(time * harness->options.rate), harness->options.rate);
}

void packet_add_bytes(struct packet *packet, const void *bytes, size_t size)
{
    assert_true(packet->size + WIRE_WORD + size <= sizeof packet->bytes);
    if (packet->depth > 0) {
        wire_put(packet->bytes + packet->size, WIRE_WORD, size);
        packet->size += WIRE_WORD;
    }
    memcpy(packet->bytes + packet->size, bytes, size);
    packet->size += size;
}

void packet_begin_bundle(struct packet *packet, uint64_t tag)
{
    char head[WIRE_BUNDLE_HEAD] = WIRE_BUNDLE_MARK;
    wire_put(head + sizeof WIRE_BUNDLE_MARK, sizeof tag, tag);
    packet_add_bytes(packet, head, sizeof head);
    assert_true(packet->depth < COUNT_OF(packet->starts));
    packet->starts[packet->depth++] = packet->size - sizeof head;
}

void packet_end_bundle(struct packet *packet)
{
    size_t start = packet->starts[--packet->depth];
    if (packet->depth > 0)
        wire_put(packet->bytes + start - WIRE_WORD, WIRE_WORD, packet->size - start);
}

static void complain(void *line, size_t column, const char *cause, const char *word)
{
    (void)column, (void)word;
    fail_msg("%s: %s", (const char *)line, cause);
}

void packet_add(struct packet *packet, const char *line)
{
    static struct osc_argument arguments[LINE_BYTES / 2];
    char timed[LINE_BYTES], texts[LINE_BYTES], bytes[4 * LINE_BYTES];
    assert_in_range(snprintf(timed, sizeof timed, "0 %s", line), 0, sizeof timed - 1);
    struct script_line read = {
        .texts = texts, .arguments = arguments, .complain = complain, .context = timed};
    assert_true(script_line_read(&read, timed));
    size_t size = osc_encode_request(&read.message, bytes, sizeof bytes);
    assert_in_range(size, 1, sizeof bytes);
    packet_add_bytes(packet, bytes, size);
}
