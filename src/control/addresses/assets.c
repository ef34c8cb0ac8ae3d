/* The addresses that tell which audio is in memory, and which was late. */
#include <string.h>

#include "control/addresses/services.h"
#include "control/addresses/types.h"
#include "control/project/bank_states.h"
#include "control/project/versions.h"

struct late_page {
    uint32_t clip_id;
    int64_t index, block;
    bool has_clip, has_page;
};

static void mark_late(struct late_page *late, const struct clip *clip)
{
    if (!clip || clip->id != late->clip_id)
        return;
    late->has_clip = true;
    if (late->index < 0 || late->index >= clip_page_count(clip))
        return;
    late->has_page = true;
    pages_mark_late(clip_page(clip, (uint32_t)late->index), late->block);
}

static void mark_outgoing_late(void *late, struct page *page, enum preload preload)
{
    (void)preload;
    mark_late(late, page->clip);
}

/* This makes no command, which would have the engine stop on the message's frame. An old play may
 * have a clip of the file that the project no longer has. */
static bool make_late(struct call *call)
{
    const struct osc_argument *file = &call->arguments[0], *page = &call->arguments[1];
    if (!call_expect(call, 2, 2, "an audio file and the number of a page"))
        return false;
    if (file->type != OSC_TEXT || !osc_is_whole(page))
        return call_refuse(call, ERROR_BAD_ARGUMENT, "this takes a path and a whole number");
    struct late_page late = {
        .clip_id = names_find(&call->model->names[NAMES_CLIP], file->text, strlen(file->text)),
        .index = osc_whole(page),
        .block = host_now(call->delivery->dispatcher->host)};
    mark_late(&late, model_definition(call->model, NAMES_CLIP, late.clip_id));
    project_audio_each_outgoing_page(&call_services(call)->versions->audio, mark_outgoing_late,
                                     &late);
    if (!late.has_clip)
        return call_refuse(call, ERROR_UNKNOWN_NAME, "the project has no audio file \"%.400s\"",
                           file->text);
    return late.has_page || call_refuse(call, ERROR_BAD_ARGUMENT, "the file has no such page");
}

const struct value_type late_type = {.types = "si", .make = make_late};

static void answer_bank_state(const struct reply *reply)
{
    struct osc_argument state =
        osc_text(bank_state_name(reply_services(reply)->bank_states, reply->command->id));
    reply_send(reply, &state, 1);
}

const struct value_type bank_state_type = {.types = "s", .answer = answer_bank_state};
