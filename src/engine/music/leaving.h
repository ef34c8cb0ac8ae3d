/* How a transition leaves a case. Until what comes next has begun, the label may still go back, so
 * the case runs on as if nothing were planned. Only the parts that it starts for the point of
 * leaving are muted. */
#pragma once

#include "engine/nodes/node.h"

/* A case is left this many frames early: after the parts that would follow have begun, and before
 * a resampled clip ends its node. */
enum { LEAVE_LEAD = JOIN_LEAD - 3 };

/* Mutes and unmutes parts throughout the play, by how each of its cases is leaving. */
void play_mute_pickups(struct play *play);

/* Leaves a node whose leaving is certain. */
void node_leave(struct node *node, enum fade_shape shape);

/* Returns whether the node is within a case that has been left to ring out. */
bool node_is_ringing_out(const struct node *node);
