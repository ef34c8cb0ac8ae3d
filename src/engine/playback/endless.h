/* Tells whether a play will go on for ever if nobody sends it anything more. */
#pragma once

#include "engine/nodes/node.h"

/* Returns whether this node could keep its play alive. */
bool node_is_endless(const struct node *node);

/* Returns whether the play has such a node now. */
bool play_is_endless(const struct play *play);

/* Returns whether the play has yet to make a post that leads into a cycle of posts. */
bool play_will_post_for_ever(const struct play *play);

/* Returns whether the play can end with no further message, counting the loops that it has yet to
 * reach. A play that has a choice still to make may end. A paused play does not, and nor does one
 * whose actions post in a cycle. */
bool play_ends_by_itself(const struct play *play);

/* Returns whether the play's cursor is waiting at a sustain point. */
bool play_is_sustained(const struct play *play);
