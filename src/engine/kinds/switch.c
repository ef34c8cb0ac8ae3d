/* A `switch` node plays the child for the label in force. A live one also follows the label as it
 * changes. */
#include "engine/kinds/kinds.h"
#include "engine/nodes/fades.h"
#include "engine/nodes/node_inputs.h"
#include "engine/nodes/prefetch.h"
#include "engine/nodes/timekeeping.h"
#include "engine/playback/transport.h"
#include "engine/plays/labels.h"

/* In a burst of changes, all but this many of the old cases are faded out quickly. */
enum { MOST_FADING = 4 };

struct switch_state {
    uint32_t current;          /* This is a child's index, or NO_ID. */
    struct node_timebase time; /* Only a live switch keeps time. */
};
ASSERT_NODE_STATE_FITS(struct switch_state);

static struct switch_state *state_of(const struct node *node)
{
    return node_state(node);
}

static bool is_live(const struct node_def *def)
{
    return def->switch_.on_change != CHANGE_NEXT_PLAY;
}

/* Returns NO_ID if there is neither a case nor a default. */
static uint32_t case_for(const struct node_def *def, uint32_t label)
{
    for (uint32_t i = 0; i < def->child_count; i++) {
        if (def->switch_.labels[i] == label || def->switch_.labels[i] == NO_ID)
            return i;
    }
    return NO_ID;
}

static uint32_t case_in_force(const struct node *node)
{
    const struct switch_def *def = &node->def->switch_;
    const struct play *play = node->play;
    uint32_t label = node_label(node, def->selector);
    if (def->origin != SWITCH_WRITTEN)
        labels_note_taken(play->world,
                          model_definition(play->version->model, NAMES_VARIABLE, def->selector),
                          label);
    return case_for(node->def, label);
}

static bool has_no_case(const struct node *node)
{
    return state_of(node)->current == NO_ID;
}

/* A live switch with no case waits for a label that has one. */
static bool advance(struct node *node, double at)
{
    (void)at;
    return is_live(node->def) && has_no_case(node);
}

static bool begin(struct node *node, double at)
{
    const struct node *original = node->original;
    uint32_t index =
        original && original->has_begun ? state_of(original)->current : case_in_force(node);
    state_of(node)->current = index;
    if (is_live(node->def)) {
        node_start_timebase(node, at);
        play_count_watcher(node->play, 1);
    }
    if (index != NO_ID)
        node_start_child(node, index, at);
    return advance(node, at);
}

static void end(struct node *node)
{
    if (is_live(node->def))
        play_count_watcher(node->play, -1);
}

/* Changing */

/* Returns the wanted case if a transition can bring it back in mid-fade. A second copy of it would
 * be in phase with the first, and the two would swell. */
static struct node *stop_cases(struct node *node, uint32_t wanted, double at, double fade)
{
    const struct switch_def *def = &node->def->switch_;
    struct node *kept = NULL;
    uint32_t fading = 0;
    CHILD_EACH(child, node) {
        bool can_return =
            def->on_change == CHANGE_TRANSITION && child->is_replaced && child->cut_frame > at + 1;
        if (!kept && child->index == wanted && can_return)
            kept = child;
        else if (def->on_change == CHANGE_RESTART && fade > 0)
            node_stop(child);
        else if (++fading > MOST_FADING)
            node_crossfade_out(child, def->shape, at, play_frames(node->play, QUICK_FADE_SECONDS));
        else
            node_crossfade_out(child, def->shape, at, fade);
    }
    return kept;
}

static void start_case(struct node *node, uint32_t index, double at, double fade)
{
    const struct switch_def *def = &node->def->switch_;
    bool joins_in_step = def->on_change == CHANGE_TRANSITION;
    struct node *child =
        node_start_child(node, index, joins_in_step ? node_start_for_time(node, 0) : at);
    bool fades_in = joins_in_step || (def->on_change == CHANGE_CROSSFADE && fade > 0);
    if (child && fades_in && at > node->pass_began_at)
        node_fade_in(child, def->shape, at, fade);
}

static void change(struct node *node, double at)
{
    const struct switch_def *def = &node->def->switch_;
    uint32_t index = case_in_force(node);
    if (index == state_of(node)->current)
        return;
    double fade = play_frames(node->play, def->fade);
    key_off_carry_over(node, def->on_change == CHANGE_TRANSITION);
    struct node *kept = stop_cases(node, index, at, fade);
    state_of(node)->current = index;
    /* The pass lasts until now, even if the new case is joined past its end. */
    node->busy_until = fmax(node->busy_until, at);
    node_make_busy(node);
    if (kept)
        node_crossfade_back(kept, def->shape, at, fade);
    else if (index == NO_ID)
        play_stop_if_orphaned(node);
    else
        start_case(node, index, at, fade);
}

static void on_beat(struct node *node, double at)
{
    if (is_live(node->def) && tempo_is_on_line(node->play, node->def->switch_.change_at))
        change(node, at);
}

static void watch(struct node *node)
{
    if (!is_live(node->def))
        return;
    if (node->def->switch_.change_at == QUANTIZE_NONE || !play_has_tempo(node->play))
        change(node, play_now(node->play));
    else
        on_beat(node, tree_of(node->play)->grid.line_at);
}

/* Traits */

static void prefetch_ahead(const struct node *node)
{
    const struct switch_state *state = state_of(node);
    if (!is_live(node->def))
        return;
    double elapsed = node->def->switch_.on_change == CHANGE_TRANSITION
                         ? timebase_time_at(&state->time.timebase, play_now(node->play))
                         : 0;
    for (uint32_t i = 0; i < node->def->child_count; i++) {
        if (i != state->current)
            prefetch_node(node, node->def->children[i], elapsed / node->play->world->clock.rate);
    }
}

static double pass_seconds(const struct node_def *def, struct length_context context)
{
    if (!length_knows_variable(context, def->switch_.selector))
        return INFINITY;
    uint32_t chosen = case_for(def, walk_label(context.walk, def->switch_.selector));
    if (chosen == NO_ID)
        return is_live(def) ? INFINITY : 0;
    return length_of_node(def->children[chosen], context);
}

/* The files of a path's other labels are not guessed at, or every language would take memory. */
static void prefetch_from(const struct node_def *def, double seconds, struct prefetch *prefetch)
{
    uint32_t chosen = case_for(def, walk_label(&prefetch->walk, def->switch_.selector));
    bool guesses = prefetch->purpose == PREFETCH_AHEAD && def->switch_.origin == SWITCH_WRITTEN;
    seconds = prefetch_time_in_pass(def, seconds, prefetch);
    if (chosen != NO_ID)
        prefetch_child(def->children[chosen], seconds, prefetch);
    for (uint32_t i = 0; guesses && i < def->child_count && walk_may_visit(&prefetch->walk); i++) {
        if (i != chosen)
            prefetch_unlikely_child(def->children[i], seconds, prefetch);
    }
}

static struct node_timebase *timebase(struct node *node)
{
    return is_live(node->def) ? &state_of(node)->time : NULL;
}

static bool has_same_shape(const struct node_def *old, const struct node_def *new)
{
    return is_live(old) == is_live(new) && old->switch_.origin == new->switch_.origin;
}

const struct node_type switch_node = {
    .begin = begin,
    .advance = advance,
    .end = end,
    .watch = watch,
    .on_beat = on_beat,
    .prefetch_ahead = prefetch_ahead,
    .pass_seconds = pass_seconds,
    .prefetch_from = prefetch_from,
    .timebase = timebase,
    .is_endless = has_no_case,
    .has_same_shape = has_same_shape,
};
