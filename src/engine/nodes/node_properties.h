/* Adds up a node's volume, pitch, pan and filters, from the node to the top of its play. */
#pragma once

#include "engine/nodes/node.h"

/* Takes the play's properties, and detunes them for this copy of its sound. */
struct properties copy_properties(const struct node *copy, struct properties of_play);

/* Returns the first of the faders that act on the node, or NULL. They do if it holds the numbers of
 * an event's root, whether that event was posted or is referred to. */
const struct event_fader *node_first_fader(const struct node *node);

/* Each adds the node and its ancestors to the properties of its play or copy. */
struct properties node_properties_unmodulated(const struct node *node,
                                              const struct properties *above);
struct properties node_properties(const struct node *node, const struct properties *above);

/* Works out all that bears on a node at this moment. The node must not be the top. */
void node_sound_now(const struct node *node, struct properties *properties,
                    struct placement *placement);

/* The explanation may be NULL. */
struct modulation node_modulation(const struct node *node, struct listing *explanation);

/* Gives the same result, but works it out only once for all the nodes that share it. */
struct modulation node_modulation_shared(const struct node *node);

/* Returns whether any modulator may reach the pitch at the root of the play's event. */
bool play_pitch_is_modulated(const struct play *play);
