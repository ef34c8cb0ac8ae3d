#include "engine/node.h"

#include "engine/heard.h"
#include "engine/state.h"

enum { NODES_PER_PLAY = 16 };

/* After a seek, an endless container with more passes than this to catch up skips whole ones.
 * So does any container whose passes might make its play a runaway. */
enum { MOST_PASSES_BEHIND = 64 };

/* For the nodes that the engine adds, which change nothing about the sound. */
static const struct node_def transparent = {.kind = NODE_LAYERS,
                                            .probability = 1,
                                            .lowpass = LOWPASS_OFF,
                                            .highpass = HIGHPASS_OFF,
                                            .passes = 1};

void nodes_init(struct engine *engine)
{
    uint32_t capacity = NODES_PER_PLAY * engine->plays.pool.capacity + 4 * MAX_RUNNING_NODES;
    pool_init(&engine->nodes.pool, &engine->arena, capacity, sizeof(struct node));
    heap_init(&engine->nodes.timers, &engine->arena, capacity);
    list_init(&engine->nodes.ready);
    list_init(&engine->nodes.just_ready);
}

/* The tree */

static void adopt(struct node *parent, struct node *node)
{
    node->parent = parent;
    node->depth = parent->depth + (parent->parent && parent->type != &gate_type);
    node->key_offs_spent = parent->key_offs_spent;
    node->next_sibling = parent->first_child;
    if (parent->first_child)
        parent->first_child->previous_sibling = node;
    parent->first_child = node;
    parent->busy_children++;
}

static void free_leaf(struct node *node)
{
    struct nodes *nodes = &node->play->engine->nodes;
    if (node->begun && node->type->end)
        node->type->end(node);
    if (node->next_sibling)
        node->next_sibling->previous_sibling = node->previous_sibling;
    if (node->previous_sibling)
        node->previous_sibling->next_sibling = node->next_sibling;
    else if (node->parent)
        node->parent->first_child = node->next_sibling;
    if (node->parent && !node->idle)
        node->parent->busy_children--;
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

/* Starting */

static const struct node *find_twin(const struct node *node)
{
    const struct node *parent_twin = node->parent ? node->parent->twin : NULL;
    if (!parent_twin)
        return NULL;
    CHILD_EACH(child, parent_twin) {
        if (child != node && child->type == node->type && child->def == node->def &&
            child->index == node->index)
            return child;
    }
    return NULL;
}

static struct drawn draw(struct engine *engine, const struct node_def *def)
{
    struct drawn drawn = {.volume = -INFINITY};
    if (def->volume.high > SILENCE_DB)
        drawn.volume =
            random_between(&engine->random, fmax(def->volume.low, SILENCE_DB), def->volume.high);
    drawn.pitch = random_between(&engine->random, def->pitch.low, def->pitch.high);
    drawn.delay = random_between(&engine->random, def->delay.low, def->delay.high);
    return drawn;
}

struct node *node_create_as(const struct node_type *type, struct play *play, struct node *parent,
                            const struct node_def *def, uint32_t index)
{
    struct node *node = pool_take(&play->engine->nodes.pool);
    if (!node)
        return NULL;
    node->def = def ? def : &transparent;
    node->type = type;
    node->play = play;
    node->index = index;
    node->fade = glide_resting(1);
    node->released_at = INFINITY;
    node->wake_frame = node->cut_frame = NEVER;
    list_init(&node->ready);
    if (parent)
        adopt(parent, node);
    node->twin = find_twin(node);
    node->drawn = node->twin ? node->twin->drawn : draw(play->engine, node->def);
    return node;
}

struct node *node_create(struct node *parent, const struct node_def *def, uint32_t index)
{
    if (def->during.count == 0 || parent->type == &gate_type)
        return node_create_as(node_types[def->kind], parent->play, parent, def, index);
    struct node *gate = node_create_as(&gate_type, parent->play, parent, NULL, index);
    if (gate)
        gate->gate.def = def;
    return gate;
}

static bool same_range(struct range a, struct range b)
{
    return a.low == b.low && a.high == b.high;
}

void node_redefine(struct node *node, const struct node_def *def)
{
    const struct node_def *old = node->def;
    node->def = def ? def : &transparent;
    bool same_volume = same_range(old->volume, node->def->volume);
    bool same_pitch = same_range(old->pitch, node->def->pitch);
    if (same_volume && same_pitch)
        return;
    struct drawn drawn = draw(node->play->engine, node->def);
    node->drawn.volume = same_volume ? node->drawn.volume : drawn.volume;
    node->drawn.pitch = same_pitch ? node->drawn.pitch : drawn.pitch;
}

void node_launch(struct node *node, double at)
{
    double delay = engine_frames(node->play->engine, node->drawn.delay);
    bool joins = delay == 0 && at < play_now(node->play) + CLIP_MAX_LEAD + 1;
    node_wake(node, at + delay, joins ? CLIP_MAX_LEAD + 1 : 0);
    if (list_is_empty(&node->ready))
        node->twin = NULL; /* it will be gone by then */
}

struct node *node_spawn(struct node *parent, uint32_t index, double at)
{
    struct node *node = node_create(parent, parent->def->children[index], index);
    if (node)
        node_launch(node, at);
    return node;
}

/* Timers */

void node_schedule(struct node *node)
{
    struct play *play = node->play;
    struct nodes *nodes = &play->engine->nodes;
    /* Starting would run its actions, which a pause must hold back. */
    bool held_back = play->paused && !play->started && play->event->action_count > 0;
    int64_t frame = MIN(held_back ? NEVER : node->wake_frame, node->cut_frame);
    list_remove(&node->ready);
    if (frame <= play_now(play))
        list_append(&nodes->just_ready, &node->ready);
    if (frame <= play_now(play) || frame == NEVER || play->paused)
        heap_remove(&nodes->timers, &node->timer);
    else
        heap_put(&nodes->timers, &node->timer, frame + play->lag);
}

void node_wake(struct node *node, double at, double lead)
{
    node->wake_at = at;
    node->wake_frame = at < 0x1p60 ? (int64_t)floor(at - lead) : NEVER;
    node_schedule(node);
}

/* Passes */

static bool begin_pass(struct node *node, double at)
{
    node->began_at = node->busy_until = at;
    bool goes_on = node->type->begin(node, at);
    node->twin = NULL;
    return goes_on || node->busy_children > 0;
}

bool node_goes_round(const struct node *node, double at)
{
    if (node->type == &clip_type || node->closing ||
        (node->last_pass && at >= key_off_frame(node->play) - 1))
        return false;
    return node->def->passes == PASSES_ENDLESS || node->pass + 1 < node->def->passes;
}

static double skip_passes(struct node *node, double at)
{
    double until = node->last_pass ? key_off_frame(node->play) : play_now(node->play);
    double length = at - node->began_at, behind = (until - at) / length;
    bool is_endless = node->def->passes == PASSES_ENDLESS;
    bool far_behind = is_endless && behind > MOST_PASSES_BEHIND;
    if (behind <= 2 || !(far_behind || play_is_short_of_steps(node->play)))
        return at;
    double skipped = floor(behind - 1);
    if (!is_endless) {
        skipped = fmin(skipped, node->def->passes - node->pass - 1);
        node->pass += (uint32_t)skipped;
    }
    return at + skipped * length;
}

/* A pass that took no time would spin, so the next one waits for the next block. */
static bool go_round(struct node *node, double at)
{
    if (!node_goes_round(node, at))
        return false;
    node->pass += node->pass < UINT32_MAX;
    while (node->first_child)
        node_destroy(node->first_child);
    if (node->type->end)
        node->type->end(node);
    node->begun = false;
    node_wake(node, at > node->began_at ? skip_passes(node, at) : play_next_block(node->play),
              at > node->began_at ? CLIP_MAX_LEAD + 1 : 0);
    return true;
}

/* Tells each parent in turn that has nothing left to do. */
static void hand_back(struct node *node, double at, bool for_good)
{
    for (;; for_good = false) {
        struct node *parent = node->parent;
        if (!parent) {
            tempo_dismiss_followers(node->play, at);
            play_finish(node->play);
            return;
        }
        key_off_hand_back(node);
        bool was_idle = node->idle;
        if (for_good || node->stopping || !(node->type == &gate_type || node->first_child)) {
            node_destroy(node);
        } else if (!was_idle) {
            node->idle = true;
            parent->busy_children--;
        }
        if (was_idle)
            return;
        /* Children that catch up, or hand over early, do not come back in the order of time. */
        at = parent->busy_until = fmax(at, parent->busy_until);
        if (parent->busy_children > 0)
            return;
        bool goes_on =
            !parent->closing && parent->type->advance && parent->type->advance(parent, at);
        if (goes_on || go_round(parent, at))
            return;
        node = parent;
    }
}

void node_finish(struct node *node, double at)
{
    if (!go_round(node, at))
        hand_back(node, at, false);
}

void node_resume(struct node *node)
{
    for (; node->idle; node = node->parent) {
        node->idle = false;
        node->parent->busy_children++;
    }
}

static bool may_start(struct node *node)
{
    float probability = node->def->probability;
    return heard_conditions_hold(node, &node->def->when) &&
           (probability >= 1 || node->twin ||
            random_unit(&node->play->engine->random) < probability);
}

static void start(struct node *node, double at)
{
    if (node->parent && node->def != &transparent && node->pass == 0 &&
        !play_take_step(node->play, at))
        return;
    if (node->pass == 0 && !may_start(node)) {
        hand_back(node, at, true);
        return;
    }
    if (node->pass == 0)
        node->started_at = at;
    if (node->pass == 0 && node->def->passes == PASSES_ENDLESS)
        key_off_take(node);
    node->begun = true;
    bool goes_on = begin_pass(node, at);
    play_check_orphan(node);
    if (!goes_on)
        node_finish(node, node->busy_until);
}

static void step(struct node *node)
{
    struct play *play = node->play;
    play->engine->work++;
    refresh_unsettle(play);
    if (node->cut_frame <= play_now(play)) {
        hand_back(node, node->cut_frame, true);
        return;
    }
    double at = node->wake_at;
    node->wake_frame = NEVER;
    node_schedule(node);
    heard_catch_up(play);
    if (!node->begun)
        start(node, at);
    else if (!node->closing || !node->parent)
        node->type->wake(node, at);
}

static struct node *next_ready(struct nodes *nodes)
{
    list_prepend_all(&nodes->ready, &nodes->just_ready);
    if (list_is_empty(&nodes->ready))
        return NULL;
    struct node *node = CONTAINER_OF(nodes->ready.next, struct node, ready);
    list_remove(&node->ready);
    return node;
}

void nodes_run(struct engine *engine)
{
    do {
        for (struct node *node = NULL; (node = next_ready(&engine->nodes));)
            step(node);
        refresh_settle(engine); /* a new clip may turn out to be over already */
    } while (!list_is_empty(&engine->nodes.just_ready));
}

void nodes_run_timer(struct engine *engine)
{
    node_schedule(CONTAINER_OF(heap_first(&engine->nodes.timers), struct node, timer));
    nodes_run(engine);
}
