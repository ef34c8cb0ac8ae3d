/* Takes a switch from one case to the next by a rule. The point of leaving is foreseen afresh each
 * time that the play is planned. Nothing is settled until what comes next must begin, so a change
 * of mind before then leaves no trace. */
#include "engine/kinds/switch.h"
#include "engine/music/ends.h"
#include "engine/music/joins.h"
#include "engine/music/leaving.h"
#include "engine/nodes/fades.h"
#include "engine/nodes/node_inputs.h"
#include "engine/nodes/prefetch.h"
#include "engine/nodes/timekeeping.h"
#include "engine/playback/transport.h"

static const struct transitions *transitions_of(const struct node *node)
{
    return node->def->switch_.transitions;
}

static const struct transition_rule *rule_of(const struct node *node)
{
    return &transitions_of(node)->rules[switch_state_of(node)->rule];
}

/* Returns the case or the via that is playing, or NULL if there is none or it has ended. */
static struct node *current_child(const struct node *node)
{
    CHILD_EACH(child, node) {
        if (child->index == switch_state_of(node)->current && !child->music.is_tail &&
            !child->is_replaced)
            return child;
    }
    return NULL;
}

bool transitions_follow_label(struct node *node)
{
    struct switch_state *state = switch_state_of(node);
    uint32_t label = node_label(node, node->def->switch_.selector);
    bool is_taken_up = state->phase == PHASE_WAITING && label == state->wanted_label;
    state->wanted_label = label;
    if (is_taken_up || state->phase == PHASE_IN_VIA)
        return true;
    state->phase = PHASE_IN_CASE;
    if (switch_case_for(node->def, label) == state->current) {
        state->label = label;
        return true;
    }
    const struct transition_rule *rule =
        transitions_find(transitions_of(node), state->label, label);
    if (!rule)
        return false;
    state->phase = PHASE_WAITING;
    state->rule = (uint32_t)(rule - transitions_of(node)->rules);
    state->asked_at = play_time_at(node->play, play_now(node->play));
    return true;
}

/* What comes next */

static struct entry_point entry_point_of(const struct node *node,
                                         const struct transition_rule *rule, uint32_t index,
                                         struct case_position left)
{
    if (rule->enter == ENTER_SAME)
        return case_same_point(node, node->def->children[index], left);
    if (rule->enter == ENTER_RESUME)
        return bookmark_get(node->play, node->def->id, index);
    if (rule->enter == ENTER_MARKER && rule->cases[index].entry >= 0)
        return (struct entry_point){ENTRY_AT_MARKER, rule->cases[index].entry,
                                    .marker = rule->entry_marker};
    return (struct entry_point){0};
}

struct successor {
    uint32_t index; /* This is a child's, or NO_ID. */
    bool is_via, is_entered_midway, may_be_skipped;
    double pickup; /* This is in frames. */
};

static struct successor successor_of(const struct node *node)
{
    const struct switch_state *state = switch_state_of(node);
    const struct transition_rule *rule = rule_of(node);
    bool is_via = state->phase == PHASE_WAITING && rule->via != NO_ID;
    struct successor next = {is_via ? rule->via : switch_case_for(node->def, state->wanted_label),
                             .is_via = is_via};
    if (next.index == NO_ID)
        return next;
    /* Where the old case stands is worked out only as it is left. */
    struct case_position left = state->left;
    if (state->phase == PHASE_WAITING)
        left.is_known = current_child(node) || (state->current == NO_ID && play_grid(node->play));
    next.is_entered_midway =
        !is_via && entry_point_of(node, rule, next.index, left).kind != ENTRY_AT_START;
    const struct node_def *def = node->def->children[next.index];
    if (!next.is_entered_midway)
        next.pickup = case_pickup(node, def);
    /* The case then takes the via's place. */
    uint32_t after = switch_case_for(node->def, state->wanted_label);
    next.may_be_skipped = is_via && node_may_be_skipped(def) && after != NO_ID;
    if (next.may_be_skipped)
        next.pickup = fmax(next.pickup, case_pickup(node, node->def->children[after]));
    return next;
}

double transitions_pickup_ahead(const struct node *node)
{
    return switch_state_of(node)->phase != PHASE_IN_CASE ? successor_of(node).pickup : 0;
}

/* The point of leaving */

struct point {
    double at;       /* This is infinite while it cannot be foreseen. */
    bool is_at_once; /* What comes next then starts with its pickup. */
    bool is_at_end;
};

/* A switch with no case has no end. */
static double end_of_current(const struct node *node, const struct node *child)
{
    if (switch_state_of(node)->current == NO_ID)
        return INFINITY;
    return child ? node_foresee_end(child)
                 : play_frame_of(node->play, switch_state_of(node)->ended_at);
}

/* A grid stands still while its cursor waits at a sustain point. */
static bool grid_is_moving(const struct grid *grid)
{
    return grid && !(grid->cursor && grid->cursor->type->cursor->is_sustained(grid->cursor));
}

/* Returns NaN if the case has nothing of the kind to wait for. */
static double foresee_point(const struct node *node, struct node *child, double from)
{
    const struct transition_rule *rule = rule_of(node);
    struct play *play = node->play;
    switch (rule->at) {
    case LEAVE_NOW:
        break;
    case LEAVE_ON_BEAT:
    case LEAVE_ON_BAR:
        if (play_is_on_line(play, (enum quantize)rule->at) && from <= play_now(play) + 0.5)
            return tree_of(play)->beats.line.at;
        return grid_is_moving(play_grid(play))
                   ? play_foresee_line(play, (enum quantize)rule->at, from)
                   : NAN;
    case LEAVE_AT_END:
        return child ? node_foresee_exit(child, from) : NAN;
    case LEAVE_AT_MARKER:
        if (child && rule->cases[child->index].can_leave)
            return node_foresee_marker(child, rule->markers, from);
    }
    return NAN;
}

/* A case whose pickup has begun is entered, so it cannot be left before its bar 1. */
static double earliest_point(const struct node *node, const struct node *child, double pickup)
{
    double from = play_frame_of(node->play, switch_state_of(node)->asked_at) + pickup;
    return child && child->pass == 0 && child->music.is_joined ? fmax(from, node_pass_start(child))
                                                               : from;
}

static struct point point_of_leaving(const struct node *node, double pickup)
{
    const struct switch_state *state = switch_state_of(node);
    struct node *child = current_child(node);
    double now = play_now(node->play), end = end_of_current(node, child);
    if (state->phase == PHASE_IN_VIA)
        return (struct point){fmax(end, now), .is_at_end = true};

    enum leave_at kind = rule_of(node)->at;
    bool has_just_ended = !child && state->current != NO_ID;
    double at =
        has_just_ended ? INFINITY : foresee_point(node, child, earliest_point(node, child, pickup));
    if (isnan(at) || end < play_frame_of(node->play, state->asked_at) - SAME_MOMENT)
        return (struct point){now, true, kind == LEAVE_AT_END};
    bool ends_first = end < at - SAME_MOMENT;
    return (struct point){fmax(ends_first ? end : at, now),
                          .is_at_end =
                              kind == LEAVE_AT_END || (kind == LEAVE_AT_MARKER && ends_first)};
}

/* A fade in bars goes by the grid that leads up to the point of leaving. */
static double fade_frames(const struct node *node, double at)
{
    struct written_time fade = rule_of(node)->fade;
    if (fade.unit == TIME_IN_SECONDS)
        return play_frames(node->play, fade.count);
    const struct grid *grid = play_leading_grid(node->play, at - 2 * SAME_MOMENT);
    grid = grid ? grid : play_grid(node->play);
    return play_frames(node->play, grid
                                       ? tempo_seconds_of(grid_tempo(grid), fade) / grid_speed(grid)
                                       : QUICK_FADE_SECONDS);
}

/* Everything about a transition that has yet to be settled. */
struct plan {
    struct successor next;
    struct point point;
    struct leaving leaving;
    double settles_at;
};

static struct plan plan_of(const struct node *node)
{
    const struct switch_state *state = switch_state_of(node);
    struct plan plan = {.settles_at = INFINITY};
    if (state->phase == PHASE_IN_CASE)
        return plan;
    plan.next = successor_of(node);
    plan.point = point_of_leaving(node, plan.next.pickup);
    if (isinf(plan.point.at))
        return plan;
    double fade = fade_frames(node, plan.point.at);
    bool rings_out = state->phase == PHASE_IN_VIA ||
                     (plan.point.is_at_end && (fade == 0 || !rule_of(node)->has_own_fade));
    plan.leaving = (struct leaving){MAY_LEAVE, plan.point.is_at_end, rings_out, (float)fade,
                                    play_time_at(node->play, plan.point.at)};
    plan.settles_at = floor(plan.point.at - plan.next.pickup -
                            (plan.next.is_entered_midway ? LEAVE_LEAD : JOIN_LEAD));
    return plan;
}

static double leaves_at(const struct node *child)
{
    const struct leaving *leaving = &child->music.leaving;
    return leaving->state == WILL_LEAVE
               ? floor(play_frame_of(child->play, leaving->at) - LEAVE_LEAD)
               : INFINITY;
}

void transitions_plan(struct node *node)
{
    if (!transitions_of(node))
        return;
    struct plan plan = plan_of(node);
    struct node *current = current_child(node);
    if (current)
        current->music.leaving = plan.leaving;
    double at = plan.settles_at;
    CHILD_EACH(child, node)
        at = fmin(at, leaves_at(child));
    node_wake(node, at, 0);
}

/* Leaving */

static bool may_resume(const struct node *node)
{
    for (uint32_t i = 0; i < transitions_of(node)->rule_count; i++) {
        if (transitions_of(node)->rules[i].enter == ENTER_RESUME)
            return true;
    }
    return false;
}

/* `child` is NULL for a case that has come to its end. */
static void set_bookmark(struct node *node, uint32_t index, const struct node *child, double at)
{
    if (index < switch_case_count(node->def) && may_resume(node))
        bookmark_set(node->play, node->def->id, index,
                     child ? case_resume_point(child, at) : (struct entry_point){0});
}

void transitions_note_change(struct node *node, double at)
{
    struct switch_state *state = switch_state_of(node);
    struct node *current = current_child(node);
    set_bookmark(node, state->current, current, at);
    if (current)
        current->music.leaving = (struct leaving){0};
    state->label = state->wanted_label;
}

static void leave_if_due(struct node *node, struct node *child)
{
    if (leaves_at(child) > play_now(node->play))
        return;
    double at = fmax(play_frame_of(node->play, child->music.leaving.at), play_now(node->play));
    if (child->index < switch_case_count(node->def)) {
        switch_state_of(node)->left = case_position_at(child, at);
        set_bookmark(node, child->index, child->music.leaving.is_at_end ? NULL : child, at);
    }
    node_leave(child, node->def->switch_.shape);
}

/* The newest is left last, since its position is the one that counts. */
static void leave_due_children(struct node *node)
{
    struct node *child = node->first_child;
    while (child && child->next_sibling)
        child = child->next_sibling;
    for (; child; child = child->previous_sibling)
        leave_if_due(node, child);
}

/* An earlier case that was to be left later on goes along with this one. */
static void settle_leaving(struct node *node, const struct plan *plan)
{
    struct switch_state *state = switch_state_of(node);
    struct node *current = current_child(node);
    struct leaving leaving = plan->leaving;
    leaving.state = WILL_LEAVE;
    key_off_carry_over(node, plan->next.is_entered_midway);
    CHILD_EACH(child, node) {
        struct leaving *own = &child->music.leaving;
        if (own->state == WILL_LEAVE && own->at > leaving.at + SAME_MOMENT)
            *own = (struct leaving){WILL_LEAVE, .fade = leaving.fade, leaving.at};
    }
    if (state->phase == PHASE_WAITING)
        state->left = state->current == NO_ID ? grid_position_for_case(node, plan->point.at)
                                              : (struct case_position){0};
    /* The label may go back before the case has been left. */
    set_bookmark(node, state->current, plan->point.is_at_end ? NULL : current, plan->point.at);
    if (current) {
        leaving.rings_out &= !current->is_idle; /* It has nothing that would ever end it. */
        current->music.leaving = leaving;
        node_become_tail(current);
    }
    leave_due_children(node);
}

/* Entering */

static void enter(struct node *node, const struct plan *plan)
{
    uint32_t index = plan->next.index;
    double at = plan->point.at, fade = plan->leaving.fade;
    struct entry_point point = {0};
    if (plan->next.is_entered_midway)
        point = entry_point_of(node, rule_of(node), index, switch_state_of(node)->left);
    struct node *child = node_create(node, node->def->children[index], index);
    if (!child)
        return;
    child->music.is_joined = point.kind == ENTRY_AT_START && !plan->point.is_at_once;
    if (point.kind == ENTRY_AT_START) {
        child->music.decision_lead = plan->next.may_be_skipped ? (float)plan->next.pickup : 0;
        node_launch(child, at);
        at -= child->music.is_joined ? plan->next.pickup : 0;
    } else {
        if (plan->point.is_at_end)
            fade = fmin(fade, play_frames(node->play, QUICK_FADE_SECONDS));
        node_fade_in(child, node->def->switch_.shape, at, fade);
        switch_state_of(node)->entry = point;
        at = case_launch_midway(child, &switch_state_of(node)->entry, at);
    }
    switch_state_of(node)->case_began_at = play_time_at(node->play, at);
}

static void settle(struct node *node, const struct plan *plan)
{
    struct switch_state *state = switch_state_of(node);
    settle_leaving(node, plan);
    state->phase = plan->next.is_via ? PHASE_IN_VIA : PHASE_IN_CASE;
    state->current = plan->next.index;
    state->label = state->wanted_label;
    /* The pass lasts until now, even if the new case is entered past its end. */
    node->busy_until = fmax(node->busy_until, play_now(node->play));
    node_make_busy(node);
    if (plan->next.index != NO_ID)
        enter(node, plan);
    if (node->type->is_endless(node))
        play_stop_if_orphaned(node);
}

void transitions_wake(struct node *node, double at)
{
    (void)at;
    leave_due_children(node);
    struct plan plan = plan_of(node);
    if (plan.settles_at <= play_now(node->play))
        settle(node, &plan);
}

/* Reading ahead */

/* A case that no rule waits for yet is taken to be entered now. */
static struct case_position foresee_position(const struct node *node, uint32_t index)
{
    const struct switch_state *state = switch_state_of(node);
    const struct node *current = current_child(node);
    if (state->phase == PHASE_IN_VIA)
        return state->left;
    struct plan plan = plan_of(node);
    bool is_planned = plan.settles_at < INFINITY && plan.next.index == index;
    double at = is_planned ? plan.point.at : play_now(node->play);
    return current ? case_position_at(current, at) : grid_position_for_case(node, at);
}

bool transitions_prefetch(const struct node *node, uint32_t index)
{
    const struct switch_state *state = switch_state_of(node);
    const struct node_def *def = node->def->children[index];
    if (!transitions_of(node) || index >= switch_case_count(node->def))
        return false;
    uint32_t label = switch_case_for(node->def, state->wanted_label) == index
                         ? state->wanted_label
                         : node->def->switch_.labels[index];
    const struct transition_rule *rule =
        state->phase == PHASE_IN_VIA ? rule_of(node)
                                     : transitions_find(transitions_of(node), state->label, label);
    if (!rule)
        return false;
    struct case_position left =
        rule->enter == ENTER_SAME ? foresee_position(node, index) : state->left;
    struct entry_point point = entry_point_of(node, rule, index, left);
    prefetch_node(node, def,
                  def->delay.low + point.seconds / speed_from_semitones((float)def->pitch.low));
    return true;
}
