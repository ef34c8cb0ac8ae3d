/* The addresses that prepare an event, ask about it or move its faders, without posting it. */
#include "control/addresses/services.h"
#include "control/addresses/types.h"
#include "control/project/versions.h"

bool event_is_loaded(struct call *call)
{
    const struct model *model = call->model;
    uint32_t id = call->command.id;
    return model_event(model, id) ||
           call_refuse(call, ERROR_NOT_LOADED, NOT_LOADED_EXPLANATION,
                       model_name(model, NAMES_BANK, model_namesakes(model, id)->event->bank));
}

/* The reading waits for the message's turn, since those before it may have changed the labels. */
static void finish_preload(const struct reply *reply)
{
    const struct event_def *event = model_event(reply->model, reply->command->id);
    if (event)
        streamer_request(reply_services(reply)->versions->audio.streamer, event->audio);
}

const struct value_type preload_type = {.read = event_is_loaded, .finish = finish_preload};

static bool ask_about_event(struct call *call)
{
    return event_is_loaded(call) && call_queue(call, (struct attachment){0});
}

static void answer_ready(const struct reply *reply)
{
    struct osc_argument is_ready = osc_int(reply->command->number);
    reply_send(reply, &is_ready, 1);
}

const struct value_type ready_type = {.types = "i", .ask = ask_about_event, .answer = answer_ready};

static void answer_length(const struct reply *reply)
{
    struct osc_argument seconds = osc_float(reply->command->number);
    reply_send(reply, &seconds, 1);
}

const struct value_type length_type = {
    .types = "f", .ask = ask_about_event, .answer = answer_length};

static void answer_subtitle(const struct reply *reply)
{
    struct osc_argument text = osc_text(reply->command->text ? reply->command->text : "");
    reply_send(reply, &text, 1);
}

const struct value_type subtitle_type = {
    .types = "s", .ask = ask_about_event, .answer = answer_subtitle};

static bool read_fader(struct call *call)
{
    return event_is_loaded(call) && read_gliding(call);
}

const struct value_type event_fader_type = {.types = "f",
                                            .read = read_fader,
                                            .ask = ask_about_event,
                                            .answer = answer_number,
                                            .scale = scale_of_row};
