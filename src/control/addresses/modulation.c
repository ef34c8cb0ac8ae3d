/* The addresses of controls and stages, whose ranges are those of their kinds, and of routing. */
#include "base/text.h"
#include <stdio.h>
#include <string.h>

#include "base/spelling.h"
#include "base/units.h"
#include "control/addresses/types.h"
#include "control/dispatch/describe.h"
#include "control/dispatch/slots.h"

static const struct kind *kind_of(const struct model *model, uint32_t id)
{
    const struct modulator_def *def = model_definition(model, NAMES_MODULATOR, id);
    return def ? def->kind : NULL;
}

/* A generator has no kind, and is from 0 to 1 already. */
static struct scale scale_of_kind(const struct model *model, const struct address *row,
                                  const struct command *command)
{
    (void)row;
    const struct kind *kind = kind_of(model, command->id);
    return (struct scale){.type = kind ? SCALE_OF_KIND : SCALE_NONE, .kind = kind};
}

static bool read_control(struct call *call)
{
    const struct kind *kind = kind_of(call->model, call->command.id);
    double number = 0;
    if (!call_expect(call, 1, 2, GLIDE_USAGE) || !call_value(call, &number))
        return false;
    call->command.number = clamp(number, kind->min, kind->max);
    return call_glide(call);
}

static void describe_kind(struct call *call, struct description *description)
{
    const struct kind *kind = kind_of(call->model, call->command.id);
    description->unit = kind ? kind->unit : NULL;
    description_set_range(description, kind ? kind->min : 0, kind ? kind->max : 1);
}

const struct value_type control_type = {.types = "f",
                                        .describe = describe_kind,
                                        .read = read_control,
                                        .answer = answer_number,
                                        .scale = scale_of_kind};
const struct value_type modulator_type = {
    .types = "f", .describe = describe_kind, .answer = answer_number, .scale = scale_of_kind};

/* Stages by pattern */

/* The index counts through the built-in kinds, and then through those of the modulators. */
static const struct kind *known_kind(const struct model *model, uint32_t index)
{
    return index < MODULATED_COUNT ? &built_in_kinds[index]
                                   : kind_of(model, index - MODULATED_COUNT);
}

static bool read_kind(struct call *call, uint32_t index, const struct kind **kind)
{
    char digits[DIGITS_BYTES];
    struct span name;
    if (!call_name(call, index, digits, &name))
        return false;
    struct spelling spelling = spelling_start(name.text, name.length);
    for (uint32_t i = 0; i < MODULATED_COUNT + call->model->names[NAMES_MODULATOR].count; i++) {
        if (!(*kind = known_kind(call->model, i)))
            continue;
        if ((i < MODULATED_COUNT ? ascii_casecmp : strcmp)(name.text, (*kind)->name) == 0)
            return true;
        spelling_offer(&spelling, (*kind)->name);
    }
    return call_refuse(call, ERROR_UNKNOWN_NAME, "no control has the kind \"%.127s\"%s", name.text,
                       spelling_hint(spelling.nearest).text);
}

static bool set_matching_stages(const struct call *call, const struct pattern *pattern,
                                const struct kind *kind)
{
    const struct names *addresses_of_controls = &call->model->names[NAMES_ADDRESS];
    for (uint32_t id = 0; id < addresses_of_controls->count; id++) {
        const struct modulator_def *def = model_definition(call->model, NAMES_ADDRESS, id);
        char address[NAME_MAX_BYTES + 2];
        snprintf(address, sizeof address, "/%s", addresses_of_controls->texts[id]);
        if (!def || (kind && strcmp(def->kind->name, kind->name) != 0) ||
            !pattern_matches(pattern, address))
            continue;
        struct call stage = *call;
        stage.command.id = def->id;
        stage.command.from_pattern = true;
        if (!read_control(&stage) || !call_queue(&stage, (struct attachment){0}))
            return false;
    }
    return true;
}

static bool make_stage_filter(struct call *call)
{
    const struct kind *kind = NULL;
    char text[PATTERN_BYTES];
    struct pattern pattern;
    double number = 0;
    if (!call_expect(call, 2, 4, "a pattern and a value, and perhaps seconds and a kind") ||
        !call_pattern(call, text, &pattern) || (call->count == 4 && !read_kind(call, 3, &kind)))
        return false;
    call->arguments++;
    call->count = MIN(call->count - 1, 2);
    return call_number(call, 0, &number) && call_glide(call) &&
           set_matching_stages(call, &pattern, kind);
}

/* Only the first stage's command has the message for a capture, and its mix may lack that stage. */
const struct value_type stage_filter_type = {
    .types = "sf", .make = make_stage_filter, .is_always_captured = true};

/* Routing */

static const char *const reroutings[] = {[REROUTE_INHERIT] = "inherit",
                                         [REROUTE_UNION] = "union",
                                         [REROUTE_OVERRIDE] = "override",
                                         [REROUTE_DISABLE] = "disable"};

static bool read_how(struct call *call, enum reroute *how)
{
    const char *word = call->arguments[0].type == OSC_TEXT ? call->arguments[0].text : "";
    for (*how = 0; *how < COUNT_OF(reroutings); ++*how) {
        if (ascii_casecmp(word, reroutings[*how]) != 0)
            continue;
        bool takes_names = *how == REROUTE_UNION || *how == REROUTE_OVERRIDE;
        return takes_names
                   ? call_expect(call, 1, 1 + MAX_REROUTED, "the routing and up to 16 modulators")
                   : call_expect(call, 1, 1, "this routing alone");
    }
    return call_refuse(call, ERROR_BAD_ARGUMENT,
                       "the routing is inherit, union, override or disable");
}

static bool make_routing(struct call *call)
{
    struct routing_list list = {0};
    if (!read_how(call, &list.how))
        return false;
    for (uint32_t i = 1; i < call->count; i++) {
        char digits[DIGITS_BYTES];
        struct span name;
        if (!call_name(call, i, digits, &name) || !slot_fill(call, SLOT_MODULATOR, name))
            return false;
        list.modulators[list.count++] = call->command.id;
    }
    return call_queue(call, (struct attachment){&list, sizeof list});
}

static bool ask_routing(struct call *call)
{
    return call_queue(call,
                      (struct attachment){&(struct routing_list){0}, sizeof(struct routing_list)});
}

/* Sends the modulators' names, after the word `how` unless that is NULL. */
static void send_routing(const struct reply *reply, const char *how)
{
    const struct routing_list *list = reply->attachment;
    struct osc_argument words[1 + COUNT_OF(list->modulators)] = {0};
    uint32_t count = 0;
    if (how)
        words[count++] = osc_text(how);
    for (uint32_t i = 0; i < list->count; i++)
        words[count++] = osc_text(model_name(reply->model, NAMES_MODULATOR, list->modulators[i]));
    reply_send(reply, words, reply_fit(reply, words, count));
}

static void answer_routing(const struct reply *reply)
{
    const struct routing_list *list = reply->attachment;
    send_routing(reply, reroutings[list->how]);
}

static void describe_routing(struct call *call, struct description *description)
{
    (void)call;
    description->words = reroutings;
    description->choice_count = COUNT_OF(reroutings);
}

const struct value_type routing_type = {.types = "s",
                                        .describe = describe_routing,
                                        .make = make_routing,
                                        .ask = ask_routing,
                                        .answer = answer_routing};

static bool ask_event_routing(struct call *call)
{
    return event_is_loaded(call) && ask_routing(call);
}

static void answer_modulators(const struct reply *reply)
{
    send_routing(reply, NULL);
}

const struct value_type event_routing_type = {.ask = ask_event_routing,
                                              .answer = answer_modulators};
const struct value_type effect_routing_type = {.ask = ask_routing, .answer = answer_modulators};
