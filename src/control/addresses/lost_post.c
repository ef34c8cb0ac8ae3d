#include "control/addresses/lost_post.h"

#include <stdio.h>
#include <string.h>

#include "control/addresses/services.h"
#include "control/feedback/notices.h"

static void tell_of_play(const struct reply *reply)
{
    struct feedback *feedback = reply_services(reply)->feedback;
    const char *play = handles_name(&reply->dispatcher->registry->plays, reply->command->play);
    const struct osc_argument arguments[] = {osc_text(play), osc_text(reply->attachment),
                                             osc_text(end_reason_names[END_FINISHED])};
    char warning[EXPLANATION_BYTES];
    snprintf(warning, sizeof warning, "the event \"%s\" has no file, so it is skipped",
             arguments[1].text);
    error_log(reply->dispatcher->errors, reply->address, warning);
    feedback_notify(feedback, NOTICE_STARTED, arguments, 2);
    feedback_notify(feedback, NOTICE_ENDED, arguments, 3);
}

static const struct value_type notices_type = {.finish = tell_of_play};
static const struct address notices_row = {"/post", FORM_ACTION, .type = &notices_type};

static struct command command_for_play(enum operation operation, uint32_t play)
{
    return (struct command){operation,        SCOPE_PLAY,  .play = play,         .emitter = NO_ID,
                            .subject = NO_ID, .id = NO_ID, .seconds = NO_SECONDS};
}

/* Like any post, it replaces the play that has its name. */
bool lost_post_queue(struct call *call)
{
    char event[NAME_MAX_BYTES + 1];
    snprintf(event, sizeof event, "%.*s", (int)call->lost_event.length, call->lost_event.text);
    call->emitter = (struct span){0};
    call->command = command_for_play(OP_STOP, NO_ID);
    if (call->play.text && !call_queue(call, (struct attachment){0}))
        return false;

    struct link *link = call->delivery->dispatcher->host->link;
    call->command = command_for_play(OP_NOTHING, call->play.text ? NO_ID : link_number_play(link));
    call->row = &notices_row;
    call->record = NULL;
    return call_queue(call, (struct attachment){event, strlen(event) + 1});
}
