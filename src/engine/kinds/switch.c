/* Starts a switch's case, and changes it by the switch's own keys. */
#include "engine/kinds/switch.h"

#include <string.h>

#include "engine/music/ends.h"
#include "engine/music/joins.h"
#include "engine/music/leaving.h"
#include "engine/nodes/fades.h"
#include "engine/nodes/node_inputs.h"
#include "engine/nodes/prefetch.h"
#include "engine/nodes/timekeeping.h"
#include "engine/playback/transport.h"
#include "engine/plays/labels.h"

/* In a burst of changes, all but this many of the old cases are faded out quickly. */
enum { MOST_FADING = 4 };

static bool is_live(const struct node_def *def)
{
    return def->switch_.on_change != CHANGE_NEXT_PLAY;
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
    return switch_case_for(node->def, label);
}

static bool has_no_case(const struct node *node)
{
    return switch_state_of(node)->current == NO_ID;
}

/* A loop that has lost its file takes no time, but still holds a live switch until a key-off. */
static bool is_in_lost_loop(const struct node *node)
{
    return is_live(node->def) && !has_no_case(node) &&
           node->def->children[switch_state_of(node)->current]->subtree.has_lost_loop;
}

static bool is_keyed_off(const struct node *node)
{
    return tree_of(node->play)->key_offs.sent > node->key_offs_spent;
}

static bool waits_for_label(const struct node *node)
{
    return has_no_case(node) || (is_in_lost_loop(node) && !is_keyed_off(node));
}

static bool is_in_transition(const struct node *node)
{
    return switch_state_of(node)->phase != PHASE_IN_CASE;
}

static bool is_within_via(const struct node *node)
{
    for (; node->parent; node = node->parent) {
        if (node->parent->type == &switch_node &&
            node->index >= switch_case_count(node->parent->def))
            return true;
    }
    return false;
}

/* A live switch with no case waits for a label that has one, unless a via would then never end. */
static bool advance(struct node *node, double at)
{
    if (is_in_transition(node))
        switch_state_of(node)->ended_at = play_time_at(node->play, at);
    return is_live(node->def) &&
           ((waits_for_label(node) && !is_within_via(node)) || is_in_transition(node));
}

/* After a seek the same case plays on, but a via is over. */
static bool begin(struct node *node, double at)
{
    struct switch_state *state = switch_state_of(node);
    const struct node *original = node->original;
    if (original && original->has_begun && switch_state_of(original)->phase != PHASE_IN_VIA)
        *state = (struct switch_state){switch_state_of(original)->current,
                                       .label = switch_state_of(original)->label};
    else
        *state = (struct switch_state){case_in_force(node),
                                       .label = node_label(node, node->def->switch_.selector)};
    if (is_live(node->def)) {
        node_start_timebase(node, at);
        state->began_at = state->case_began_at = play_time_at(node->play, at);
        play_count_watcher(node->play, 1);
    }
    if (state->current != NO_ID)
        node_start_child(node, state->current, at);
    if (node->def->switch_.transitions)
        transitions_follow_label(node);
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
        if (child->music.is_tail && child->music.leaving.state != WILL_LEAVE)
            continue;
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
    struct switch_state *state = switch_state_of(node);
    state->case_began_at = joins_in_step ? state->began_at : play_time_at(node->play, at);
    bool fades_in = joins_in_step || (def->on_change == CHANGE_CROSSFADE && fade > 0);
    if (child && fades_in && at > node->pass_began_at)
        node_fade_in(child, def->shape, at, fade);
}

static void change(struct node *node, double at)
{
    const struct switch_def *def = &node->def->switch_;
    uint32_t index = case_in_force(node);
    if (index == switch_state_of(node)->current)
        return;
    double fade = round(node_frames(node, (struct duration){def->fade, def->fade_is_musical}));
    if (def->transitions)
        transitions_note_change(node, at);
    node->music.joins_children = false; /* Only a rule joins the new case to the old one's bars. */
    key_off_carry_over(node, def->on_change == CHANGE_TRANSITION);
    struct node *kept = stop_cases(node, index, at, fade);
    switch_state_of(node)->current = index;
    /* The pass lasts until now, even if the new case is joined past its end. */
    node->busy_until = fmax(node->busy_until, at);
    node_make_busy(node);
    if (kept)
        node_crossfade_back(kept, def->shape, at, fade);
    else if (index != NO_ID)
        start_case(node, index, at, fade);
    if (waits_for_label(node))
        play_stop_if_orphaned(node);
}

static bool changes_by_own_keys(struct node *node)
{
    return is_live(node->def) && !node->music.is_over && !node_is_past_its_bars(node) &&
           !(node->def->switch_.transitions && transitions_follow_label(node));
}

static void on_beat(struct node *node, double at)
{
    if (play_is_on_line(node->play, node->def->switch_.change_at) && changes_by_own_keys(node))
        change(node, at);
}

static void watch(struct node *node)
{
    enum quantize kind = node->def->switch_.change_at;
    if (is_in_lost_loop(node) && is_keyed_off(node) && !node->first_child &&
        !is_in_transition(node))
        node_cut(node);
    if (!changes_by_own_keys(node))
        return;
    if (kind == QUANTIZE_NONE || !play_grid(node->play))
        change(node, play_now(node->play));
    else if (play_is_on_line(node->play, kind))
        change(node, tree_of(node->play)->beats.line.at);
}

/* Past its bars, the switch does not wait for a label that has a case. If the last
 * grid ends while a change waits for its line, nothing is left to wait for. */
static void plan_transition(struct node *node)
{
    struct switch_state *state = switch_state_of(node);
    bool is_past_bars = is_live(node->def) && node_is_past_its_bars(node);
    if (is_past_bars && state->phase == PHASE_WAITING)
        state->phase = PHASE_IN_CASE;
    if (!node->first_child && !is_in_transition(node) && is_past_bars)
        node_cut(node);
    if (node->def->switch_.change_at != QUANTIZE_NONE && !play_grid(node->play))
        watch(node);
    transitions_plan(node);
}

/* Traits */

static void prefetch_ahead(const struct node *node)
{
    const struct switch_state *state = switch_state_of(node);
    if (!is_live(node->def))
        return;
    double elapsed = node->def->switch_.on_change == CHANGE_TRANSITION
                         ? timebase_time_at(&state->time.timebase, play_now(node->play))
                         : 0;
    for (uint32_t i = 0; i < node->def->child_count; i++) {
        bool is_case = i < switch_case_count(node->def);
        if (i != state->current && !transitions_prefetch(node, i))
            prefetch_node(node, node->def->children[i],
                          is_case ? elapsed / node->play->world->clock.rate : 0);
    }
}

static const struct node_def *first_part(const struct node_def *def, const struct node *reader)
{
    uint32_t index = switch_case_for(def, node_label(reader, def->switch_.selector));
    return index == NO_ID ? NULL : def->children[index];
}

static double foresee_end(const struct node *node)
{
    return is_in_transition(node) ? INFINITY : foresee_end_of_children(node);
}

static double child_lag(const struct node *node)
{
    return switch_state_of(node)->case_began_at - switch_state_of(node)->began_at;
}

static double foresee_exit(const struct node *node, double from)
{
    return has_no_case(node) ? from : foresee_exit_of_children(node, from);
}

/* The case that is left follows its label no further. */
static void ring_out(struct node *node, double at, double fade)
{
    (void)at, (void)fade;
    node->is_closing |= is_live(node->def) && node->busy_children > 0;
    CHILD_EACH(child, node) {
        if (child->music.leaving.state == WILL_LEAVE)
            node_leave(child, node->def->switch_.shape);
    }
}

static double pass_seconds(const struct node_def *def, struct length_context context)
{
    if (!length_knows_variable(context, def->switch_.selector))
        return INFINITY;
    uint32_t chosen = switch_case_for(def, walk_label(context.walk, def->switch_.selector));
    if (chosen == NO_ID)
        return is_live(def) ? INFINITY : 0;
    if (is_live(def) && def->children[chosen]->subtree.has_lost_loop)
        return INFINITY;
    return length_of_node(def->children[chosen], context);
}

/* The files of a path's other labels are not guessed at, or every language would take memory. */
static void prefetch_from(const struct node_def *def, double seconds, struct prefetch *prefetch)
{
    uint32_t chosen = switch_case_for(def, walk_label(&prefetch->walk, def->switch_.selector));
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
    return is_live(node->def) ? &switch_state_of(node)->time : NULL;
}

static bool has_same_shape(const struct node_def *old, const struct node_def *new)
{
    const struct transitions *a = old->switch_.transitions, *b = new->switch_.transitions;
    bool same_rules =
        a && b ? a->rule_count == b->rule_count && a->case_count == b->case_count : a == b;
    return is_live(old) == is_live(new) && old->switch_.origin == new->switch_.origin &&same_rules;
}

static bool same_labels(struct label_list a, struct label_list b)
{
    return a.count == b.count &&
           (a.count == 0 || memcmp(a.ids, b.ids, a.count * sizeof *a.ids) == 0);
}

/* All else about a rule is read when it is needed. */
static bool has_same_rules(const struct node_def *old, const struct node_def *new)
{
    const struct transitions *a = old->switch_.transitions, *b = new->switch_.transitions;
    bool same = true;
    for (uint32_t i = 0; a && same && i < a->rule_count; i++)
        same = same_labels(a->rules[i].from, b->rules[i].from) &&
               same_labels(a->rules[i].to, b->rules[i].to);
    return same;
}

/* Another rule may fit now. */
static void redefine_times(struct node *node)
{
    if (switch_state_of(node)->phase != PHASE_WAITING)
        return;
    switch_state_of(node)->phase = PHASE_IN_CASE;
    play_invalidate(node->play, STALE_JUMP);
}

const struct node_type switch_node = {
    .begin = begin,
    .advance = advance,
    .wake = transitions_wake,
    .end = end,
    .watch = watch,
    .on_beat = on_beat,
    .prefetch_ahead = prefetch_ahead,
    .pass_seconds = pass_seconds,
    .prefetch_from = prefetch_from,
    .timebase = timebase,
    .is_endless = waits_for_label,
    .passes_bars = true,
    .first_part = first_part,
    .holds_child = is_in_transition,
    .pickup_ahead = transitions_pickup_ahead,
    .plan_transition = plan_transition,
    .foresee_end = foresee_end,
    .foresee_exit = foresee_exit,
    .child_lag = child_lag,
    .ring_out = ring_out,
    .has_same_shape = has_same_shape,
    .has_same_times = has_same_rules,
    .redefine_times = redefine_times,
};
