/* The addresses that post events. A key of /post is the play's address of that name, sent with the
 * post. */
#include "base/text.h"
#include "base/units.h"
#include <math.h>
#include <string.h>

#include "control/addresses/lost_post.h"
#include "control/addresses/types.h"
#include "control/dispatch/tree.h"

#define POST_KEYS                                                                           \
    "as, emitter, delay, quantize, sync, priority, volume, pitch, pan, lowpass, highpass, " \
    "position, time, param/NAME and selector/NAME"

struct full_post {
    struct call *call;
    char digits[3]
               [DIGITS_BYTES]; /* The event's, play's and emitter's names, if they are numbers. */
};

static bool check_event(struct call *call)
{
    return call->lost_event.text || event_is_loaded(call);
}

static bool check_name(struct call *call)
{
    if (!call->play.text || call->play.text[0] != '~')
        return true;
    return !call->command.from_pattern &&
           call_refuse(call, ERROR_BAD_ARGUMENT, "names that begin with ~ are for unnamed plays");
}

static bool make_post(struct call *call)
{
    if (!check_event(call) || !check_name(call))
        return false;
    return call->lost_event.text ? lost_post_queue(call) : call_queue(call, (struct attachment){0});
}

const struct value_type post_type = {.make = make_post};

/* Makes a call of its own from the key at `index` and its values. */
static bool split_key(struct call *call, uint32_t index, struct call *key)
{
    const struct osc_argument *name = &call->arguments[index];
    bool is_text = name->type == OSC_TEXT;
    uint32_t width = is_text && strcmp(name->text, "position") == 0 ? 3 : 1;
    *key = call_begin(call->delivery, &(struct osc_message){call->address, name + 1, width},
                      call->refusal);
    key->prefixes = (struct prefixes){0}; /* /norm does not apply to the keys of /post. */
    key->command.scope = SCOPE_PLAY;
    key->command.with_post = true;
    if (!is_text)
        return call_refuse(call, ERROR_BAD_ARGUMENT, "argument %u should be a key: " POST_KEYS,
                           index + 1);
    return index + width < call->count ||
           call_refuse(call, ERROR_BAD_ARGUMENT, "\"%.127s\" lacks its value", name->text);
}

static const char *name_of(const struct call *key)
{
    return key->arguments[-1].text;
}

/* The keys that are about the post itself */

static bool read_as(struct full_post *post, struct call *key)
{
    struct span name;
    return call_name(key, 0, post->digits[1], &name) && slot_fill(post->call, SLOT_PLAY, name);
}

static bool read_emitter(struct full_post *post, struct call *key)
{
    struct span name;
    return call_name(key, 0, post->digits[2], &name) && slot_fill(post->call, SLOT_EMITTER, name);
}

static bool read_delay(struct full_post *post, struct call *key)
{
    double seconds = 0;
    bool good = call_number(key, 0, &seconds);
    post->call->command.seconds = fmin(seconds, MAX_SECONDS);
    return good;
}

static bool read_quantize(struct full_post *post, struct call *key)
{
    const char *word = key->arguments[0].type == OSC_TEXT ? key->arguments[0].text : "";
    bool bar = ascii_casecmp(word, "bar") == 0;
    post->call->command.post.quantize = bar ? QUANTIZE_BAR : QUANTIZE_BEAT;
    return bar || ascii_casecmp(word, "beat") == 0 ||
           call_refuse(key, ERROR_BAD_ARGUMENT, "quantize takes \"beat\" or \"bar\"");
}

static bool read_priority(struct full_post *post, struct call *key)
{
    static const char *const words[] = {PRIORITY_WORDS};
    static const uint8_t values[] = {PRIORITY_VALUES};
    const struct osc_argument *given = &key->arguments[0];
    struct command *command = &post->call->command;
    command->post.has_priority = true;
    for (size_t i = 0; given->type == OSC_TEXT && i < COUNT_OF(words); i++) {
        command->post.priority = values[i];
        if (ascii_casecmp(given->text, words[i]) == 0)
            return true;
    }
    double number = 0;
    if (call_number(key, 0, &number)) {
        command->post.priority = (uint8_t)round(clamp(number, PRIORITY_LOW, PRIORITY_CRITICAL));
        return true;
    }
    key->refusal->code = ERROR_NONE;
    return call_refuse(key, ERROR_BAD_ARGUMENT,
                       "priority takes a number from 0 to 255, or low, medium, high or critical");
}

/* A play that has ended is passed over, as one with no tempo is. */
static bool read_sync(struct full_post *post, struct call *key)
{
    char digits[DIGITS_BYTES];
    struct span name;
    if (!call_name(key, 0, digits, &name))
        return false;
    const struct handle *handle =
        handles_find(&key->delivery->dispatcher->registry->plays, name.text, name.length);
    post->call->command.subject = handle ? (uint32_t)handle->by_key.key : NO_ID;
    return true;
}

static const struct own_key {
    const char *name;
    bool (*read)(struct full_post *post, struct call *key);
} own_keys[] = {
    {"as", read_as},     {"emitter", read_emitter},   {"delay", read_delay},
    {"sync", read_sync}, {"quantize", read_quantize}, {"priority", read_priority},
};

static const struct own_key *own_key_of(const struct call *key)
{
    for (size_t i = 0; i < COUNT_OF(own_keys); i++) {
        if (strcmp(name_of(key), own_keys[i].name) == 0)
            return &own_keys[i];
    }
    return NULL;
}

/* The keys that are addresses of the play */

static bool read_play_key(const struct call *post, struct call *key)
{
    const struct branch *plays =
        tree_child(post->delivery->dispatcher->tree, (struct span){"play", 4});
    bool found = tree_resolve(plays->first_child, name_of(key), key);
    if (!found && key->refusal->code == ERROR_UNKNOWN_NAME)
        return false;
    if (!found || !key->branch->row->is_post_key) {
        key->refusal->code = ERROR_NONE;
        return call_refuse(key, ERROR_BAD_ARGUMENT, "\"%.127s\" is no key; they are " POST_KEYS,
                           name_of(key));
    }
    call_take_row(key);
    if (!key->row->type->read(key))
        return false;
    if (key->row->type != &parameter_type || post->lost_event.text)
        return true;
    const struct event_def *event = model_definition(post->model, NAMES_EVENT, post->command.id);
    const struct parameter_use *use = event_parameter(event, key->command.id);
    return (use && use->carried) ||
           call_refuse(key, ERROR_UNKNOWN_NAME, "%s: " NOT_CARRIED_EXPLANATION, name_of(key));
}

static bool check_keys(struct full_post *post)
{
    struct call key;
    for (uint32_t index = 1; index < post->call->count; index += 1 + key.count) {
        if (!split_key(post->call, index, &key))
            return false;
        const struct own_key *own = own_key_of(&key);
        if (!(own ? own->read(post, &key) : read_play_key(post->call, &key)))
            return false;
    }
    return true;
}

static bool queue_keys(struct call *call)
{
    struct call key;
    for (uint32_t index = 1; index < call->count; index += 1 + key.count) {
        if (!split_key(call, index, &key))
            return false;
        key.command.play = call->command.play;
        if (!own_key_of(&key) &&
            !(read_play_key(call, &key) && call_queue(&key, (struct attachment){0})))
            return false;
    }
    return true;
}

/* Nothing is queued until every key has been found good. */
static bool make_full_post(struct call *call)
{
    struct call own = *call;
    struct full_post post = {.call = &own};
    struct span event;
    own.command.from_pattern = false; /* The names are arguments, so they may be new. */
    if (!call_expect(&own, 1, UINT32_MAX, "an event, and then keys with their values") ||
        !call_name(&own, 0, post.digits[0], &event) || !slot_fill(&own, SLOT_EVENT, event) ||
        !check_event(&own) || !check_keys(&post) || !check_name(&own))
        return false;
    if (own.lost_event.text)
        return lost_post_queue(&own);
    own.command.scope = own.play.text ? SCOPE_PLAY : SCOPE_GLOBAL;
    return call_queue(&own, (struct attachment){0}) && queue_keys(&own);
}

const struct value_type full_post_type = {.types = "s", .make = make_full_post};

static void answer_beat(const struct reply *reply)
{
    struct bar_and_beat count = reply->command->beat;
    const struct osc_argument arguments[] = {osc_int(count.bar), osc_int(count.beat),
                                             osc_float(count.fraction), osc_float(count.bpm)};
    reply_send(reply, arguments, COUNT_OF(arguments));
}

const struct value_type beat_type = {.types = "iiff", .answer = answer_beat};
