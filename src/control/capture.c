#include "control/capture.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "osc/packet.h"

enum { NUMBER_BYTES = 16 };

void capture_free(struct capture *capture)
{
    free(capture->posted);
}

static void number_play(struct capture *capture, uint32_t key)
{
    struct handle *handle = handles_with_key(capture->plays, key);
    capture->numbered++;
    if (handle)
        handle->number = capture->numbered;
}

static void number_posted_before(struct capture *capture, int64_t block_start)
{
    if (capture->posted_in >= block_start)
        return;
    for (uint32_t i = 0; i < capture->posted_count; i++)
        number_play(capture, capture->posted[i]);
    capture->posted_count = 0;
}

/* A /late applies to its whole block, so it may come after the post that needed the page. */
static void write_late_page(const struct capture *capture, const struct report *report)
{
    const struct host *host = capture->host;
    const struct clip *clip = report->page->clip;
    int64_t block = host->link->block, next = host_now(host) / block;
    int64_t start = (next - (uint32_t)(next - report->detail)) * block;
    struct osc_argument arguments[] = {osc_text(clip->name),
                                       osc_int((double)(report->page - clip->pages))};
    host->hooks.capture(host->hooks.context, MAX(start, capture->written_at),
                        &(struct osc_message){"/late", arguments, COUNT_OF(arguments)});
}

void capture_report(struct capture *capture, const struct report *report)
{
    if (report->type == REPORT_LATE)
        write_late_page(capture, report);
    if (report->type != REPORT_POSTED)
        return;
    number_posted_before(capture, report->block_start);
    if (capture->posted_count == capture->posted_capacity) {
        uint32_t *grown =
            realloc(capture->posted, (2 * capture->posted_capacity + 16) * sizeof *grown);
        if (!grown)
            return;
        capture->posted = grown;
        capture->posted_capacity = 2 * capture->posted_capacity + 16;
    }
    capture->posted[capture->posted_count++] = report->play;
    capture->posted_in = report->block_start;
}

/* Returns the name itself unless it is an unnamed play's. */
static const char *rename_play(const struct capture *capture, const char *name, size_t length,
                               char renamed[NUMBER_BYTES])
{
    const struct handle *handle =
        name[0] == '~' ? handles_find(capture->plays, name, length) : NULL;
    if (!handle)
        return name;
    snprintf(renamed, NUMBER_BYTES, "~%u", handle->number);
    return renamed;
}

/* The context for write_message(). */
struct captured {
    const struct capture *capture;
    const struct reply *reply;
    int64_t frame;
};

static void write_message(void *context, const struct osc_message *message, uint64_t time,
                          const void *bytes, size_t size)
{
    (void)time, (void)bytes, (void)size;
    const struct captured *captured = context;
    const struct capture *capture = captured->capture;
    const struct command *command = captured->reply->command;
    struct osc_message line = *message;
    char address[OSC_MAX_ADDRESS + NUMBER_BYTES], subject[NUMBER_BYTES], leader[NUMBER_BYTES];

    const char *path = message->address + prefixes_of(message->address).length;
    if (text_after(path, "/play/~")) {
        const char *name = path + strlen("/play/"), *rest = strchr(name, '/');
        snprintf(address, sizeof address, "%.*s%s%s", (int)(name - message->address),
                 message->address, rename_play(capture, name, (size_t)(rest - name), subject),
                 rest);
        line.address = address;
    }
    struct osc_argument *arguments = NULL;
    if (message->count > 0 && command_traits(command)->starts_play && command->subject != NO_ID)
        arguments = calloc(message->count, sizeof *arguments);
    for (uint32_t i = 0; arguments && i < message->count; i++) {
        arguments[i] = message->arguments[i];
        if (i > 1 && arguments[i].type == OSC_TEXT && arguments[i - 1].type == OSC_TEXT &&
            strcmp(arguments[i - 1].text, "sync") == 0)
            arguments[i].text =
                rename_play(capture, arguments[i].text, strlen(arguments[i].text), leader);
        line.arguments = arguments;
    }
    capture->host->hooks.capture(capture->host->hooks.context, captured->frame, &line);
    free(arguments);
}

/* A retried post still applies its keys, although it is skipped. */
static bool has_acted(const struct reply *reply)
{
    const struct command *command = reply->command;
    return command->outcome == OUTCOME_DONE || reply->request->row->type->is_always_captured ||
           (command_traits(command)->starts_play && command->outcome == OUTCOME_SKIPPED &&
            !command->from_pattern);
}

/* A message that changes nothing can still bear on the sound. It separates a post from the sets on
 * its play. Within a block, it makes the engine update on that frame. And if it asks about voices,
 * they are ranked before the frame's later messages. */
static void write_substitute(struct capture *capture, const struct command *command, int64_t frame)
{
    bool is_first = frame != capture->written_at;
    bool separates = capture->open_post == frame + 1 && !command->with_post;
    bool ranks = !is_first && !capture->has_ranked && command->outcome == OUTCOME_DONE &&
                 command_traits(command)->ranks_voices;
    if (!separates && !ranks && !(is_first && frame % capture->host->link->block != 0))
        return;
    capture->host->hooks.capture(capture->host->hooks.context, frame,
                                 &(struct osc_message){ranks ? "/stat/real" : "/sync", NULL, 0});
    capture->open_post = 0;
    capture->written_at = frame;
    capture->has_ranked |= ranks;
}

/* The query may be one of many that a pattern or a subscription has made, so it has no record. */
static void write_query(struct capture *capture, const struct reply *reply, int64_t frame)
{
    write_message(&(struct captured){capture, reply, frame},
                  &(struct osc_message){reply->address, NULL, 0}, 0, NULL, 0);
    capture->open_post = 0;
    capture->written_at = frame;
}

void capture_command(struct capture *capture, const struct reply *reply, int64_t frame,
                     const void *record)
{
    const struct command *command = reply->command;
    number_posted_before(capture, frame - frame % capture->host->link->block);

    if (!record && command->moved_values && command->access != ACCESS_SET &&
        address_has_value(reply->request->row))
        write_query(capture, reply, frame);
    if (!record || !has_acted(reply)) {
        write_substitute(capture, command, frame);
        saved_values_capture(capture->saved, reply, frame);
        return;
    }
    if (command_traits(command)->starts_play && command->play < PLAY_NAMED)
        number_play(capture, command->play);
    else if (command_traits(command)->starts_play)
        capture->open_post = frame + 1;
    capture->written_at = frame;
    capture->has_ranked = false;
    osc_read(record, reply->request->record_size, write_message,
             &(struct captured){capture, reply, frame});
    saved_values_capture(capture->saved, reply, frame);
}
