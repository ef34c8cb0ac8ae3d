/* A `switch` node plays the child for the label in force. A live one also follows the label as it
 * changes. This header is shared only by the switch's two files. */
#pragma once

#include "engine/kinds/kinds.h"
#include "engine/music/entries.h"

enum switch_phase {
    PHASE_IN_CASE,
    PHASE_WAITING, /* A rule waits for its point of leaving. Nothing new has begun yet. */
    PHASE_IN_VIA,
};

struct switch_state {
    uint32_t current;               /* This is a child's index, or NO_ID. */
    struct node_timebase time;      /* Only a live switch keeps time. */
    double began_at, case_began_at; /* These two are on the play's timebase. */

    /* The rest is for a switch that has transitions. */
    uint32_t label; /* The case plays for this label. */
    enum switch_phase phase;
    uint32_t rule, wanted_label;
    double asked_at;          /* The label changed at this time of the play's timebase. */
    double ended_at;          /* The last child to end did so at this one. */
    struct entry_point entry; /* The latest case that was entered midway refers to this. */
    struct case_position left;
};
ASSERT_NODE_STATE_FITS(struct switch_state);

static inline struct switch_state *switch_state_of(const struct node *node)
{
    return node_state(node);
}

/* switch_transitions.c follows the rules. */

/* Takes up the label in force. Returns false if that needs a change for which no rule fits. */
bool transitions_follow_label(struct node *node);

/* The switch is about to leave its case at that frame, by its own keys. */
void transitions_note_change(struct node *node, double at);

/* These are the switch's `pickup_ahead`, `plan_transition` and `wake`. */
double transitions_pickup_ahead(const struct node *node);
void transitions_plan(struct node *node);
void transitions_wake(struct node *node, double at);

/* Asks for what a rule would play on the way to that case. Returns false if none fits. */
bool transitions_prefetch(const struct node *node, uint32_t index);
