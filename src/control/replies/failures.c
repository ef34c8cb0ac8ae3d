#include "control/replies/failures.h"

#include <stdio.h>

#include "base/spelling.h"
#include "control/dispatch/slots.h"

void reply_refusal(const struct reply *reply)
{
    struct dispatcher *dispatcher = reply->dispatcher;
    struct misspelling misspelling = reply->request->misspelling;
    const char *explanation = reply->attachment;
    char with_hint[EXPLANATION_BYTES];
    if (misspelling.slot != SLOT_NONE && error_would_be_seen(dispatcher->errors, reply->client)) {
        const char *nearest = suggestions_find(
            &dispatcher->suggestions, dispatcher->registry->model, misspelling, explanation);
        snprintf(with_hint, sizeof with_hint, "%s%s", explanation, spelling_hint(nearest).text);
        explanation = with_hint;
    }
    reply_error(reply, reply->request->refusal, explanation);
}

static const char *what_is_absent(const struct command *command)
{
    if (command_traits(command)->when_absent)
        return command_traits(command)->when_absent;
    return command->scope == SCOPE_EMITTER    ? "there is no such emitter"
           : command->scope == SCOPE_LISTENER ? "there is no such listener"
                                              : "the mix has no stage for this control";
}

static const char *what_is_full(const struct command *command)
{
    if (command_traits(command)->when_full)
        return command_traits(command)->when_full;
    return command->scope == SCOPE_MIX ? "clients have added 65,536 stages"
           : command->scope == SCOPE_PLAY
               ? "there is no room for more values on plays, or on their way to them"
               : "emitters hold 262,144 values";
}

/* Returns false unless the command is a post that its bank's unloading has overtaken. */
static bool reply_not_loaded(const struct reply *reply)
{
    const struct namesakes *namesakes = command_traits(reply->command)->starts_play
                                            ? model_namesakes(reply->model, reply->command->id)
                                            : NULL;
    char explanation[EXPLANATION_BYTES];
    if (!namesakes)
        return false;
    snprintf(explanation, sizeof explanation, NOT_LOADED_EXPLANATION,
             model_name(reply->model, NAMES_BANK, namesakes->event->bank));
    reply_error(reply, ERROR_NOT_LOADED, explanation);
    return true;
}

void reply_failure(const struct reply *reply)
{
    const struct command *command = reply->command;
    if (command->outcome == OUTCOME_FULL)
        reply_error(reply, ERROR_LIMIT, what_is_full(command));
    else if (command->from_pattern ||
             (command->outcome == OUTCOME_OUTDATED && reply_not_loaded(reply)))
        return;
    else if (command->outcome == OUTCOME_OUTDATED)
        reply_error(reply, ERROR_UNKNOWN_NAME,
                    "a reload has changed what this names since it was sent");
    else if (command->outcome == OUTCOME_ENDED)
        reply_error(reply, ERROR_ENDED, "no play has this name; it may have ended");
    else if (command->outcome == OUTCOME_ABSENT)
        reply_error(reply, ERROR_UNKNOWN_NAME, what_is_absent(command));
    else if (command->outcome == OUTCOME_NOT_CARRIED)
        reply_error(reply, ERROR_UNKNOWN_NAME, NOT_CARRIED_EXPLANATION);
    else if (command->outcome == OUTCOME_HELD)
        reply_error(reply, ERROR_HELD,
                    "the play holds this parameter at the value it started with");
}
