#include "engine/node.h"

#include "engine/fade.h"
#include "engine/heard.h"
#include "engine/state.h"

enum { NODES_PER_PLAY = 16 };

/* For the nodes that the engine adds, which change nothing about the sound. */
static const struct node_def transparent = {
    .kind = NODE_LAYERS, .lowpass = LOWPASS_OFF, .highpass = HIGHPASS_OFF, .passes = 1};

void nodes_init(struct engine *engine)
{
    uint32_t capacity = NODES_PER_PLAY * engine->plays.pool.capacity + 4 * MAX_RUNNING_NODES;
    pool_init(&engine->nodes.pool, &engine->arena, capacity, sizeof(struct node));
    heap_init(&engine->nodes.timers, &engine->arena, capacity);
    list_init(&engine->nodes.ready);
}

/* The tree */

static void adopt(struct node *parent, struct node *node)
{
    node->parent = parent;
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
        if (child != node && child->def == node->def && child->index == node->index)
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

struct node *node_create(struct play *play, struct node *parent, const struct node_def *def,
                         uint32_t index)
{
    struct node *node = pool_take(&play->engine->nodes.pool);
    if (!node)
        return NULL;
    bool gated = def && def->during.count > 0 && parent->type != &gate_type;
    node->def = def && !gated ? def : &transparent;
    node->type = !def ? &top_type : gated ? &gate_type : node_types[def->kind];
    if (gated)
        node->gate.def = def;
    node->play = play;
    node->index = index;
    node->fade = glide_resting(1);
    node->wake_frame = node->cut_frame = NEVER;
    list_init(&node->ready);
    if (parent)
        adopt(parent, node);
    node->twin = find_twin(node);
    node->drawn = node->twin ? node->twin->drawn : draw(play->engine, node->def);
    return node;
}

void node_launch(struct node *node, double at)
{
    double delay = engine_frames(node->play->engine, node->drawn.delay);
    bool joins = delay == 0 && at < play_now(node->play) + CLIP_MAX_LEAD + 1 && node->parent &&
                 node->parent->type != &top_type;
    node_wake(node, at + delay, joins ? CLIP_MAX_LEAD + 1 : 0);
    if (list_is_empty(&node->ready))
        node->twin = NULL; /* it will be gone by then */
}

struct node *node_spawn(struct node *parent, uint32_t index, double at)
{
    struct node *node = node_create(parent->play, parent, parent->def->children[index], index);
    if (node)
        node_launch(node, at);
    return node;
}

/* Timers */

void node_schedule(struct node *node)
{
    struct play *play = node->play;
    struct nodes *nodes = &play->engine->nodes;
    int64_t frame = MIN(node->wake_frame, node->cut_frame);
    list_remove(&node->ready);
    if (frame <= play_now(play))
        list_append(&nodes->ready, &node->ready);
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
    node->began_at = at;
    bool goes_on = node->type->begin(node, at);
    node->twin = NULL;
    return goes_on || node->busy_children > 0;
}

/* A pass that took no time would spin, so the next one waits for the next block. */
static bool go_round(struct node *node, double at)
{
    const struct engine *engine = node->play->engine;
    if (node->type == &clip_type ||
        (node->def->passes != PASSES_ENDLESS && node->pass + 1 >= node->def->passes))
        return false;
    node->pass++;
    while (node->first_child)
        node_destroy(node->first_child);
    if (at > node->began_at && begin_pass(node, at))
        return true;
    node->begun = false;
    node_wake(node, engine->block_start + engine->block - node->play->lag, 0);
    return true;
}

/* Tells each parent in turn that has nothing left to do. */
static void hand_back(struct node *node, double at, bool for_good)
{
    for (;; for_good = false) {
        struct node *parent = node->parent;
        if (!parent) {
            play_finish(node->play);
            return;
        }
        bool was_idle = node->idle;
        if (for_good || node->stopping || !(node->type == &gate_type || node->first_child)) {
            node_destroy(node);
        } else {
            node->idle = true;
            parent->busy_children--;
        }
        if (was_idle || parent->busy_children > 0)
            return;
        if ((parent->type->advance && parent->type->advance(parent, at)) || go_round(parent, at))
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

static void start(struct node *node, double at)
{
    struct play *play = node->play;
    if (node->def != &transparent && !play_take_step(play, at))
        return;
    if (node->pass == 0 && !heard_conditions_hold(node, &node->def->when)) {
        hand_back(node, at, true);
        return;
    }
    if (node->def->passes == PASSES_ENDLESS && play->emitter && play->emitter->removed)
        play_stop(play);
    node->begun = true;
    if (!begin_pass(node, at))
        node_finish(node, at);
}

static void step(struct node *node)
{
    struct play *play = node->play;
    int64_t now = play_now(play);
    play->engine->work++;
    refresh_unsettle(play);
    if (node->cut_frame <= now) {
        hand_back(node, node->cut_frame, true);
        return;
    }
    double at = node->wake_at;
    node->wake_frame = NEVER;
    node_schedule(node);
    if (node->begun)
        node->type->wake(node, at);
    else
        start(node, at);
}

void nodes_run(struct engine *engine)
{
    struct list *ready = &engine->nodes.ready;
    do {
        while (!list_is_empty(ready)) {
            struct node *node = CONTAINER_OF(ready->next, struct node, ready);
            list_remove(&node->ready);
            step(node);
        }
        refresh_settle(engine); /* a new clip may turn out to be over already */
    } while (!list_is_empty(ready));
}

void nodes_run_timer(struct engine *engine)
{
    node_schedule(CONTAINER_OF(heap_first(&engine->nodes.timers), struct node, timer));
    nodes_run(engine);
}

/* Stopping */

static bool is_audible(struct node *node)
{
    NODE_EACH(below, node) {
        if (node_is_sounding_clip(below) && below->clip.voice &&
            below->clip.opened_at < play_now(node->play))
            return true;
    }
    return false;
}

void node_stop(struct node *node)
{
    double quick = engine_frames(node->play->engine, QUICK_FADE_SECONDS);
    node_fade_out(node, is_audible(node) ? quick : 0);
}

void node_fade_out(struct node *node, double frames)
{
    int64_t cut = play_now(node->play) + (int64_t)frames;
    if (cut >= node->cut_frame)
        return;
    fade_to(node, 0, frames);
    node->stopping = true;
    node->cut_frame = cut;
    node_schedule(node);
    refresh_unsettle(node->play);
}
