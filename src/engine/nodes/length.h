/* Works out how long a sound lasts, from its definitions. */
#pragma once

#include "engine/nodes/walk.h"

/* These return the most seconds that a play can last, or -1 if it is endless or cannot be known.
 * The second is for a play that is starting. */
double length_of_event(const struct nodes *nodes, const struct event_def *event);
double length_of_play(const struct play *play);

/* The rest is for a kind's `pass_seconds`, and for reading ahead. A length that is endless or
 * cannot be known is infinite here. */

/* The references above a place, which may set parameters there. */
struct reference_chain {
    const struct node_def *reference;
    const struct reference_chain *above;
};

/* What holds at one place of a walk. */
struct length_context {
    struct node_walk *walk;
    float semitones; /* The lowest pitches of the nodes above add up to this. */
    const struct reference_chain *references;
    /* An estimate takes the shortest delays, and passes over whatever cannot be known. */
    bool is_estimate;
};

/* Returns the length of a node, with its delay, pitch and passes. */
double length_of_node(const struct node_def *def, struct length_context context);

/* Returns the length of one pass, given a context that has the node's own pitch. A kind with a
 * player counts all of its passes as one. */
double length_of_pass(const struct node_def *def, struct length_context context);

/* This stands in for a kind that has no `pass_seconds`. */
double length_of_longest_child(const struct node_def *def, struct length_context context);

/* Returns whether the walk can tell what the variable will be at that place. */
bool length_knows_variable(struct length_context context, uint32_t id);

double length_speed(struct length_context context);

/* Returns how far the fader of an event that has a sound has moved its pitch. */
float length_fader_semitones(const struct event_def *event, struct length_context context);
