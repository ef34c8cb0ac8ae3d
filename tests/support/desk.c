#include "support/desk.h"

#include <stdio.h>
#include <stdlib.h>

#include "control/clock.h"
#include "osc/script_line.h"
#include "osc/wire.h"

enum { LINE_BYTES = 4096 };

static struct desk the_desk;

static void keep_message(void *context, const struct client *client,
                         const struct osc_message *message)
{
    struct desk *desk = context;
    desk->backlog += client->port == PACED;
    desk->most_backlog = MAX(desk->most_backlog, desk->backlog);
    take_add_message(desk->take, (double)desk->frame / desk->options.rate, client->port, message);
}

static size_t backlog(void *desk, const struct client *client)
{
    return client->port == PACED ? ((struct desk *)desk)->backlog : 0;
}

static void tell_status(void *context, struct host_status *status)
{
    const struct desk *desk = context;
    *status = (struct host_status){.device = "desk", .isa = desk->core.kernels->name};
}

static void quit(void *desk)
{
    ((struct desk *)desk)->has_quit = true;
}

static void hold_job(void *context, struct job *job)
{
    struct desk *desk = context;
    assert_true(desk->job_count < COUNT_OF(desk->jobs));
    desk->jobs[desk->job_count++] = job;
}

size_t desk_do_jobs(struct desk *desk)
{
    size_t count = 0;
    for (; count < desk->job_count; count++) {
        desk->jobs[count]->work(desk->jobs[count]);
        desk->jobs[count]->done(desk->jobs[count]);
    }
    desk->job_count = 0;
    return count;
}

struct desk *desk_open_session(const char *project, struct session session)
{
    struct desk *desk = &the_desk;
    desk_do_jobs(desk);
    core_close(&desk->core);
    model_release(desk->model);
    *desk = (struct desk){.options = studio_options(session), .pace = session.pace};
    desk->model = studio_load(project);
    desk->take = take_create(desk->options.rate, desk->options.channels);
    struct control_hooks hooks = {desk,
                                  keep_message,
                                  tell_status,
                                  quit,
                                  .run_job = session.holds_jobs ? hold_job : NULL,
                                  .backlog = session.pace ? backlog : NULL};
    assert_true(core_open(&desk->core, desk->model, &desk->options, 1, &hooks));
    return desk;
}

void desk_send(struct desk *desk, int client, const void *bytes, size_t size)
{
    struct client sender = {.port = (uint16_t)client, .is_guest = client == GUEST};
    /* A copy of the exact size, so that a sanitizer sees any read past its end. */
    void *copy = malloc(MAX(size, 1));
    if (!copy)
        abort();
    control_receive(desk->core.control, &sender, memcpy(copy, bytes, size), size);
    free(copy);
}

void desk_say(struct desk *desk, int client, const char *line)
{
    static struct packet packet;
    packet.size = 0;
    packet_add(&packet, line);
    desk_send(desk, client, packet.bytes, packet.size);
}

void desk_say_at(struct desk *desk, int client, uint64_t tag, const char *lines)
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
    desk_send(desk, client, packet.bytes, packet.size);
}

static void render_block(struct desk *desk)
{
    static float block[BLOCK_MAX * ENGINE_MAX_CHANNELS];
    engine_render(desk->core.engine, block);
    desk->backlog -= MIN(desk->backlog, desk->pace);
    int64_t frames = desk->options.block;
    int64_t early = MIN(MAX(engine_delay(desk->core.engine) - desk->frame, 0), frames);
    if (!desk->drops_sound)
        take_add_audio(desk->take, block + early * desk->options.channels,
                       (size_t)(frames - early));
    desk->frame += frames;
}

void desk_render_to(struct desk *desk, double time)
{
    while (desk->frame < llround(time * desk->options.rate))
        render_block(desk);
}

void desk_run_to(struct desk *desk, double time)
{
    streamer_fill(desk->core.streamer);
    control_poll(desk->core.control);
    while (desk->frame < llround(time * desk->options.rate)) {
        render_block(desk);
        if (desk->does_jobs)
            desk_do_jobs(desk);
        streamer_fill(desk->core.streamer);
        control_poll(desk->core.control);
    }
}

void desk_settle(struct desk *desk)
{
    desk_run_to(desk, (double)(desk->frame + 2 * desk->options.block) / desk->options.rate);
}

const char *desk_ask(struct desk *desk, int client, const char *line)
{
    size_t before = desk->take->remark_count;
    desk_say(desk, client, line);
    desk_settle(desk);
    if (desk->take->remark_count == before)
        return "";
    struct take since = {.remarks = desk->take->remarks + before,
                         .remark_count = desk->take->remark_count - before};
    return said_to(&since, client, "*");
}

uint64_t desk_tag(const struct desk *desk, double time)
{
    return clock_tag_of(llround(time * desk->options.rate), desk->options.rate);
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
