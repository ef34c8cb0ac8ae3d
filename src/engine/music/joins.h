/* In a join, the next part's bar 1 falls on the end of the last bar of the part before it. That
 * part hands over early, by the next one's pickup, and rings on as a tail. Its container then
 * starts what comes next in the usual way, but for a frame that lies ahead. */
#pragma once

#include "engine/nodes/node.h"

/* So many parts of one container may ring on at once. */
enum { MAX_TAILS = 16 };

/* What comes after a part, in a sequence or a loop. Times are in frames. */
struct sequel {
    bool exists;
    double rest;   /* Its bar 1 is at least this long after the part's end. */
    double pickup; /* It may begin this long before its bar 1. */
};

/* Looks upwards, as far as the node's end at that frame is also its parent's. */
struct sequel node_sequel(const struct node *node, double at);

/* The node's parent waits for it no longer. Of too many tails, the oldest is cut. */
void node_become_tail(struct node *node);

/* A joined node that has missed its start is entered midway, so this fades it in. */
void node_fade_in_if_late(struct node *node, double start);

/* Returns the node or ancestor that a transition is entering midway just now, or NULL. */
const struct node *node_being_entered(const struct node *node);

/* Returns whether the node is within a pass or a part whose bars are over. What follows has its own
 * switches and gates, so those here start nothing new. */
bool node_is_past_its_bars(const struct node *node);

/* Returns what the node had chosen, if it is on the way to the part at which a case resumes. */
const struct choice *node_resumed_choice(const struct node *node);
