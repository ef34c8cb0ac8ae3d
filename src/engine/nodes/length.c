#include "engine/nodes/length.h"

#include <math.h>

#include "base/units.h"
#include "engine/nodes/node_inputs.h"

static const struct node_type *type_of(const struct node_def *def, struct length_context context)
{
    return context.walk->nodes->types->of_kind[def->kind];
}

double length_speed(struct length_context context)
{
    return speed_from_semitones(clampf(context.semitones, -PITCH_LIMIT, PITCH_LIMIT));
}

static bool is_set_above(struct length_context context, uint32_t id)
{
    for (const struct reference_chain *each = context.references; each; each = each->above) {
        if (type_of(each->reference, context)->find_override(each->reference, id))
            return true;
    }
    return false;
}

bool length_knows_variable(struct length_context context, uint32_t id)
{
    while (context.references && !context.is_estimate && id != NO_ID) {
        const struct variable_def *def = walk_variable(context.walk, id);
        if (is_set_above(context, id))
            return false;
        id = def->type == VARIABLE_SELECTOR ? def->driver.parameter : def->follows.parameter;
    }
    return true;
}

double length_of_longest_child(const struct node_def *def, struct length_context context)
{
    double seconds = 0;
    for (uint32_t i = 0; i < def->child_count && walk_may_visit(context.walk); i++)
        seconds = fmax(seconds, length_of_node(def->children[i], context));
    return seconds;
}

double length_of_pass(const struct node_def *def, struct length_context context)
{
    const struct node_type *type = type_of(def, context);
    return (type->pass_seconds ? type->pass_seconds : length_of_longest_child)(def, context);
}

static bool has_moving_pitch(const struct node_def *def)
{
    const struct property_inputs *inputs = &def->inputs;
    for (uint32_t i = 0; i < inputs->curve_count; i++) {
        if (inputs->curves[i].property == PROPERTY_PITCH)
            return true;
    }
    return inputs->modulate && inputs->modulate[PROPERTY_PITCH].count > 0;
}

static bool knows_conditions(struct length_context context, const struct conditions *conditions)
{
    for (uint32_t i = 0; i < conditions->count; i++) {
        if (!length_knows_variable(context, conditions->items[i].variable))
            return false;
    }
    return true;
}

double length_of_node(const struct node_def *def, struct length_context context)
{
    double delay = context.is_estimate ? def->delay.low : def->delay.high;
    if (!knows_conditions(context, &def->when))
        return INFINITY;
    if (def->probability == 0 || !walk_conditions_hold(context.walk, &def->when))
        return delay;
    bool is_unknown = def->during.count > 0 || has_moving_pitch(def);
    if (def->passes == PASSES_ENDLESS || (is_unknown && !context.is_estimate))
        return INFINITY;
    uint32_t passes = type_of(def, context)->has_player ? 1 : def->passes;
    context.semitones += (float)def->pitch.low;
    return delay + passes * length_of_pass(def, context);
}

/* Events and plays */

float length_fader_semitones(const struct event_def *event, struct length_context context)
{
    const struct event_faders *faders = &context.walk->nodes->plays->world->faders;
    float lowest = (float)event->root->pitch.low;
    return event_faders_foresee(faders, event, PROPERTY_PITCH, lowest) - lowest;
}

static double length_of_sound(const struct event_def *event, struct length_context context)
{
    if (event->classes && has_moving_pitch(event->classes))
        return INFINITY;
    context.semitones += event->classes ? (float)event->classes->pitch.low : 0;
    context.semitones += length_fader_semitones(event, context);
    double seconds = length_of_node(event->root, context);
    const struct node *reader = context.walk->reader;
    double skipped = reader ? reader->play->settings.start_seconds : 0;
    context.semitones += (float)event->root->pitch.low;
    return fmax(seconds - skipped / length_speed(context), 0);
}

/* Actions that are still to come keep a play alive. */
static double length_of(struct node_walk walk, float semitones)
{
    const struct event_def *event = walk.event;
    struct length_context context = {&walk, .semitones = semitones};
    double seconds = event->root ? length_of_sound(event, context) : 0;
    for (uint32_t i = 0; i < event->action_count; i++)
        seconds = fmax(seconds, event->actions[i].delay.high);
    walk_count_query(&walk);
    return isinf(seconds) || event->persistent || walk.visits_left < 0 ? -1 : seconds;
}

double length_of_event(const struct nodes *nodes, const struct event_def *event)
{
    return length_of((struct node_walk){nodes, event, NULL, MOST_VISITS_OF_A_QUERY}, 0);
}

double length_of_play(const struct play *play)
{
    return length_of(
        (struct node_walk){tree_of(play)->nodes, play->event, play->top, MOST_VISITS_OF_A_QUERY},
        (float)play->settings.values[PROPERTY_PITCH].to);
}
