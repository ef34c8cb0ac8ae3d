#include "engine/nodes/node.h"

#include "engine/nodes/timekeeping.h"
#include "model/ranges.h"

/* The engine's own nodes have this definition, which changes nothing about the sound. */
static const struct node_def transparent = {.probability = 1,
                                            .lowpass = {LOWPASS_OFF, LOWPASS_OFF},
                                            .highpass = {HIGHPASS_OFF, HIGHPASS_OFF},
                                            .passes = 1};

bool node_has_own_def(const struct node *node)
{
    return node->def != &transparent;
}

/* Making */

static void attach(struct node *parent, struct node *node)
{
    node->parent = parent;
    node->depth = parent->depth + (parent->parent && !parent->gated);
    node->key_offs_spent = parent->key_offs_spent;
    node->music.is_joined = parent->music.joins_children;
    node->next_sibling = parent->first_child;
    if (parent->first_child)
        parent->first_child->previous_sibling = node;
    parent->first_child = node;
    parent->busy_children++;
}

static const struct node *find_original(const struct node *node)
{
    const struct node *original_parent = node->parent ? node->parent->original : NULL;
    if (!original_parent)
        return NULL;
    CHILD_EACH(child, original_parent) {
        if (child != node && child->type == node->type && child->def == node->def &&
            child->index == node->index)
            return child;
    }
    return NULL;
}

static float draw_cutoff(struct random *random, struct float_range hz)
{
    return hz.low == hz.high ? hz.low
                             : exp2f((float)random_between(random, log2f(hz.low), log2f(hz.high)));
}

struct duration draw_duration(struct random *random, struct duration_range range)
{
    return (struct duration){random_between(random, range.low, range.high), range.is_musical};
}

static struct drawn_values draw(struct random *random, const struct node_def *def)
{
    struct drawn_values drawn = {.values[PROPERTY_VOLUME] = -INFINITY};
    float *values = drawn.values;
    if (def->volume.high > SILENCE_DB)
        values[PROPERTY_VOLUME] =
            random_between(random, fmax(def->volume.low, SILENCE_DB), def->volume.high);
    values[PROPERTY_PITCH] = random_between(random, def->pitch.low, def->pitch.high);
    drawn.delay = draw_duration(random, def->delay);
    values[PROPERTY_PAN] = random_between(random, def->pan.low, def->pan.high);
    values[PROPERTY_LOWPASS] = draw_cutoff(random, def->lowpass);
    values[PROPERTY_HIGHPASS] = draw_cutoff(random, def->highpass);
    return drawn;
}

struct node *node_create_as(const struct node_type *type, struct play *play, struct node *parent,
                            const struct node_def *def, uint32_t index)
{
    struct nodes *nodes = tree_of(play)->nodes;
    struct node *node = pool_take(&nodes->pool);
    if (!node)
        return NULL;
    node->def = def ? def : &transparent;
    node->type = type;
    node->play = play;
    node->index = index;
    node->fade = glide_resting(1);
    node->released_at = INFINITY;
    node->music.tempo_speed = 1;
    node->wake_frame = node->cut_frame = NEVER;
    list_init(&node->ready);
    if (parent)
        attach(parent, node);
    node->original = find_original(node);
    node->drawn = node->original ? node->original->drawn : draw(&nodes->random, node->def);
    return node;
}

struct node *node_create(struct node *parent, const struct node_def *def, uint32_t index)
{
    const struct node_types *types = nodes_of(parent)->types;
    if (def->during.count == 0 || parent->gated)
        return node_create_as(types->of_kind[def->kind], parent->play, parent, def, index);
    struct node *gate = node_create_as(types->gate, parent->play, parent, NULL, index);
    if (gate)
        gate->gated = def;
    return gate;
}

/* No two living nodes have the same index in the pool, so neither have their places the same key.
 */
void node_set_place(struct node *node, struct vec3 position, uint32_t zone)
{
    node->place = (struct source_point){position, zone,
                                        MAX_POSITIONS + pool_index(&nodes_of(node)->pool, node)};
}

static void forget_original_unless_ready(struct node *node)
{
    if (list_is_empty(&node->ready))
        node->original = NULL; /* The original will be gone by the time that this one begins. */
}

void node_launch_in_tempo(struct node *node, double at)
{
    node_wake_in_tempo(node, at);
    forget_original_unless_ready(node);
}

void node_launch(struct node *node, double at)
{
    double delay = node_frames(node, node->drawn.delay);
    bool is_spliced = delay == 0 && at < play_now(node->play) + JOIN_LEAD + 1;
    if (node->music.is_joined || node->drawn.delay.is_musical)
        node_wake_in_tempo(node, at + delay);
    else
        node_wake(node, at + delay, is_spliced ? JOIN_LEAD + 1 : 0);
    forget_original_unless_ready(node);
}

struct node *node_start_child(struct node *parent, uint32_t index, double at)
{
    struct node *node = node_create(parent, parent->def->children[index], index);
    if (node)
        node_launch(node, at);
    return node;
}

void node_redefine(struct node *node, const struct node_def *def)
{
    if (node->gated) {
        node->gated = def;
        return;
    }
    const struct node_def *old = node->def;
    node->def = def ? def : &transparent;
    if (nodes_have_same_ranges(old, node->def))
        return;
    for (enum property property = 0; property < PROPERTY_COUNT; property++) {
        float *value = &node->drawn.values[property];
        *value = range_carry_value(node_range(old, property), node_range(node->def, property),
                                   property, *value);
    }
}

/* Freeing */

static void free_leaf(struct node *node)
{
    struct nodes *nodes = nodes_of(node);
    if (node->has_begun && node->type->end)
        node->type->end(node);
    if (node->place.key != 0) {
        routes_drop_point(&node->play->world->space.routes, &node->play->source, node->place.key);
        play_release_part(node->play, node->place.key);
    }
    if (node->next_sibling)
        node->next_sibling->previous_sibling = node->previous_sibling;
    if (node->previous_sibling)
        node->previous_sibling->next_sibling = node->next_sibling;
    else if (node->parent)
        node->parent->first_child = node->next_sibling;
    if (node->parent) {
        node->parent->busy_children -= node_is_busy(node);
        node->parent->music.tails -= node->music.is_tail;
    }
    heap_remove(&nodes->timers, &node->timer);
    list_remove(&node->ready);
    pool_give(&nodes->pool, node);
}

void node_destroy(struct node *node)
{
    for (struct node *at = node;;) {
        while (at->first_child)
            at = at->first_child;
        struct node *parent = at->parent;
        free_leaf(at);
        if (at == node)
            return;
        at = parent;
    }
}

void node_destroy_idle_children(struct node *node)
{
    for (struct node *child = node->first_child, *next = NULL; child; child = next) {
        next = child->next_sibling;
        if (child->is_idle)
            node_destroy(child);
    }
}

/* Scheduling */

void node_schedule(struct node *node)
{
    const struct play *play = node->play;
    struct nodes *nodes = nodes_of(node);
    /* A start would run the event's actions, which a pause must hold back. */
    bool is_held_back =
        play->clock.is_paused && !play->clock.has_started && play->event->action_count > 0;
    int64_t frame = MIN(is_held_back ? NEVER : node->wake_frame, node->cut_frame);
    list_remove(&node->ready);
    if (frame <= play_now(play))
        list_append(&nodes->just_ready, &node->ready);
    if (frame <= play_now(play) || frame == NEVER || play->clock.is_paused)
        heap_remove(&nodes->timers, &node->timer);
    else
        heap_put(&nodes->timers, &node->timer, frame + play->clock.lag);
}

void node_wake(struct node *node, double at, double lead)
{
    node->music.timer_follows_pitch = false;
    node->wake_at = at;
    node->wake_frame = at < 0x1p60 ? (int64_t)floor(at - lead) : NEVER;
    node_schedule(node);
}

/* A part begins earlier still while a pickup needs to know of its lines. */
static double lead_in_tempo(const struct node *node)
{
    if (node->type->is_action)
        return NEAREST_FRAME;
    if (node->has_begun || !node->music.is_joined)
        return JOIN_LEAD;
    double foresight = node->type->passes_bars && node_written_def(node)->subtree.has_tempo
                           ? tree_of(node->play)->foresight
                           : 0;
    return JOIN_LEAD + fmax(node_pickup(node) + foresight, node->music.decision_lead);
}

void node_wake_in_tempo(struct node *node, double at)
{
    node_wake(node, at, lead_in_tempo(node));
    node->music.timer_at = play_time_at(node->play, at);
    node->music.timer_follows_pitch = true;
}

void node_follow_tempo(struct node *node)
{
    if (!node->music.timer_follows_pitch || node->wake_frame == NEVER)
        return;
    node_wake(node, play_frame_of(node->play, node->music.timer_at), lead_in_tempo(node));
    node->music.timer_follows_pitch = true;
}

void node_make_busy(struct node *node)
{
    for (; node->is_idle; node = node->parent) {
        node->is_idle = false;
        node->parent->busy_children++;
    }
}

bool node_has_another_pass(const struct node *node, double at)
{
    if (node->type->has_player || node->is_closing ||
        (node->is_last_pass && at >= last_pass_frame(node->play) - 1))
        return false;
    return node->def->passes == PASSES_ENDLESS || node->pass + 1 < node->def->passes;
}
