#include "engine/nodes/node_inputs.h"

#include "engine/plays/labels.h"

/* Returns NULL if the node plays several children, or none. */
static const struct node *sole_child(const struct node *node)
{
    const struct node *sole = NULL;
    CHILD_EACH(child, node) {
        bool is_other_copy = !node->parent && (child->type->is_action || child->index > 0);
        if (is_other_copy || !node_is_busy(child) || child->is_replaced)
            continue;
        if (sole)
            return NULL;
        sole = child;
    }
    return sole;
}

/* A seek starts a live switch in its present case, so the time into the sound counts as if the
 * switch had begun with that case. */
static double time_into_sound(const struct play *play)
{
    double frames = timebase_time_at(&tree_of(play)->timebase, play_now(play));
    for (const struct node *node = play->top; node; node = sole_child(node)) {
        if (node->has_begun && node->type->child_lag)
            frames -= node->type->child_lag(node);
    }
    return frames;
}

double play_time(const struct play *play)
{
    if (!play->clock.has_started)
        return play->settings.start_seconds;
    const struct play_tree *tree = tree_of(play);
    double frames =
        tree->cursor ? tree->cursor->type->cursor->position(tree->cursor) : time_into_sound(play);
    return fmax(frames, 0) / play->world->clock.rate;
}

/* While a transition is under way, two timelines may run. */
static double timeline_seconds(const struct node *node)
{
    const struct play *play = node->play;
    for (; node && play->event->has_score; node = node->parent) {
        if (node->type->cursor && node->has_begun)
            return node->type->cursor->position(node) / play->world->clock.rate;
    }
    return play_time(play);
}

/* Moves `node` up to the nearest ancestor that sets the parameter, and returns how it does. */
static const struct override *find_override(const struct node **node, uint32_t id)
{
    while ((*node = (*node)->parent)) {
        const struct node_type *type = (*node)->type;
        const struct override *override =
            type->find_override ? type->find_override((*node)->def, id) : NULL;
        if (override)
            return override;
    }
    return NULL;
}

static bool is_overridden(const struct node *node, uint32_t id, float value)
{
    return value != play_parameter(node->play, id)->value;
}

float node_parameter(const struct node *node, uint32_t id)
{
    if (id == TIMELINE_PARAMETER)
        return (float)timeline_seconds(node);
    const struct play_parameter *parameter = play_parameter(node->play, id);
    if (!node->play->event->overrides)
        return parameter->value;

    const struct variable_def *def = parameter->def;
    const struct node *setter = node;
    const struct override *override = find_override(&setter, id);
    if (override && override->automation.parameter != NO_ID) {
        float input = node_parameter(setter, override->automation.parameter);
        return variable_fit(def, curve_at(&override->automation.curve, input));
    }
    if (override)
        return override->value;
    if (def->follows.parameter == NO_ID)
        return parameter->value;
    /* A follower goes with its leader, if an ancestor sets that. */
    float leader = node_parameter(node, def->follows.parameter);
    return is_overridden(node, def->follows.parameter, leader)
               ? variable_fit(def, curve_at(&def->follows.curve, leader))
               : parameter->value;
}

uint32_t node_label(const struct node *node, uint32_t id)
{
    const struct play *play = node->play;
    const struct variables *variables = &play->world->variables;
    const struct variable_def *def = model_definition(play->version->model, NAMES_VARIABLE, id);
    if (def->type == VARIABLE_LABELED)
        return def->labels[(uint32_t)node_parameter(node, id)];
    uint32_t driver = def->driver.parameter;
    if (driver != NO_ID && play->event->overrides) {
        float value = node_parameter(node, driver);
        if (is_overridden(node, driver, value) &&
            selector_local_label(variables, play, play->emitter, id) == NO_ID)
            return selector_label_at(def, value);
    }
    return selector_label(variables, play, play->emitter, def);
}

uint32_t walk_label(const struct node_walk *walk, uint32_t id)
{
    return walk->reader ? node_label(walk->reader, id)
                        : event_label(walk->nodes->plays, walk->event, walk_variable(walk, id));
}

static bool holds(const struct node_walk *walk, const struct condition *condition)
{
    uint32_t id = condition->variable;
    if (!condition->labels) {
        float value = walk->reader ? node_parameter(walk->reader, id)
                                   : walk->nodes->plays->world->variables.globals[id].value;
        return value >= condition->low && value <= condition->high;
    }
    uint32_t label = walk_label(walk, id);
    for (uint32_t i = 0; i < condition->label_count; i++) {
        if (condition->labels[i] == label)
            return true;
    }
    return false;
}

bool walk_conditions_hold(const struct node_walk *walk, const struct conditions *conditions)
{
    for (uint32_t i = 0; i < conditions->count; i++) {
        if (!holds(walk, &conditions->items[i]))
            return false;
    }
    return true;
}

bool node_conditions_hold(const struct node *node, const struct conditions *conditions)
{
    return walk_conditions_hold(&(struct node_walk){.nodes = nodes_of(node), .reader = node},
                                conditions);
}
