#include "control/capture.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "control/addresses/address.h"
#include "control/state.h"

enum { NUMBER_BYTES = 16 };

void capture_free(struct capture *capture)
{
    free(capture->posted);
}

static void number(struct control *control, uint32_t key)
{
    struct handle *handle = handles_with_key(&control->plays, key);
    control->capture.numbered++;
    if (handle)
        handle->number = control->capture.numbered;
}

static void number_posted_before(struct control *control, int64_t block_start)
{
    struct capture *capture = &control->capture;
    if (capture->posted_in >= block_start)
        return;
    for (uint32_t i = 0; i < capture->posted_count; i++)
        number(control, capture->posted[i]);
    capture->posted_count = 0;
}

void capture_report(struct control *control, const struct report *report)
{
    struct capture *capture = &control->capture;
    if (report->type != REPORT_POSTED)
        return;
    number_posted_before(control, report->block_start);
    if (capture->posted_count == capture->posted_room) {
        uint32_t *grown = realloc(capture->posted, (2 * capture->posted_room + 16) * sizeof *grown);
        if (!grown)
            return;
        capture->posted = grown;
        capture->posted_room = 2 * capture->posted_room + 16;
    }
    capture->posted[capture->posted_count++] = report->play;
    capture->posted_in = report->block_start;
}

/* Returns the name itself unless it is an unnamed play's. */
static const char *rename_play(const struct control *control, const char *name, size_t length,
                               char renamed[NUMBER_BYTES])
{
    const struct handle *handle =
        name[0] == '~' ? handles_find(&control->plays, name, length) : NULL;
    if (!handle)
        return name;
    snprintf(renamed, NUMBER_BYTES, "~%u", handle->number);
    return renamed;
}

struct writing {
    const struct reply *reply;
    int64_t frame;
};

static void write_message(void *context, const struct osc_message *message, uint64_t time,
                          const void *bytes, size_t size)
{
    (void)time, (void)bytes, (void)size;
    const struct writing *writing = context;
    const struct control *control = writing->reply->control;
    const struct command *command = writing->reply->command;
    struct osc_message line = *message;
    char address[OSC_MAX_ADDRESS + NUMBER_BYTES], subject[NUMBER_BYTES], leader[NUMBER_BYTES];

    const char *path = message->address + prefixes_of(message->address).length;
    if (text_after(path, "/play/~")) {
        const char *name = path + strlen("/play/"), *rest = strchr(name, '/');
        snprintf(address, sizeof address, "%.*s%s%s", (int)(name - message->address),
                 message->address, rename_play(control, name, (size_t)(rest - name), subject),
                 rest);
        line.address = address;
    }
    struct osc_argument *arguments = NULL;
    if (command->operation == OP_POST && command->subject != NO_ID)
        arguments = calloc(message->count, sizeof *arguments);
    for (uint32_t i = 0; arguments && i < message->count; i++) {
        arguments[i] = message->arguments[i];
        if (i > 1 && arguments[i].type == OSC_TEXT && arguments[i - 1].type == OSC_TEXT &&
            strcmp(arguments[i - 1].text, "sync") == 0)
            arguments[i].text =
                rename_play(control, arguments[i].text, strlen(arguments[i].text), leader);
        line.arguments = arguments;
    }
    control->hooks.capture(control->hooks.context, writing->frame, &line);
    free(arguments);
}

/* A retried post still applies its keys, and /mix/NAME/set is judged by its first stage alone. */
static bool has_acted(const struct reply *reply)
{
    const struct command *command = reply->command;
    return command->outcome == OUTCOME_DONE || reply->row->type == &stage_filter_type ||
           (command->operation == OP_POST && command->outcome == OUTCOME_SKIPPED &&
            !command->from_pattern);
}

/* A message that changes nothing can still bear on the sound. It parts a post from the sets on its
 * play. Within a block, it has the engine look round on that frame. And if it asks about voices,
 * they are shared out before the frame's later messages. */
static void stand_in_for(struct control *control, const struct command *command, int64_t frame)
{
    struct capture *capture = &control->capture;
    bool is_first = frame != capture->written_at;
    bool parts = capture->open_post == frame + 1 && !command->with_post;
    bool ranks = !is_first && !capture->has_ranked && command->outcome == OUTCOME_DONE &&
                 (command->operation == OP_STAT || command->operation == OP_STATE ||
                  command_has_listing(command));
    if (!parts && !ranks && !(is_first && frame % control->link->block != 0))
        return;
    control->hooks.capture(control->hooks.context, frame,
                           &(struct osc_message){ranks ? "/stat/real" : "/sync", NULL, 0});
    capture->open_post = 0;
    capture->written_at = frame;
    capture->has_ranked |= ranks;
}

void capture_command(const struct reply *reply, int64_t frame, const void *record, size_t size)
{
    struct control *control = reply->control;
    struct capture *capture = &control->capture;
    const struct command *command = reply->command;
    number_posted_before(control, frame - frame % control->link->block);

    if (!record || !has_acted(reply)) {
        stand_in_for(control, command, frame);
        return;
    }
    if (command->operation == OP_POST && command->play < PLAY_NAMED)
        number(control, command->play);
    else if (command->operation == OP_POST)
        capture->open_post = frame + 1;
    capture->written_at = frame;
    capture->has_ranked = false;
    osc_read(record, size, write_message, &(struct writing){reply, frame});
}
