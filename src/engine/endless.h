/* Whether a play will go on for ever if nobody tells it anything more. */
#pragma once

#include <stdbool.h>

struct node;
struct play;

/* Whether a node that is running could keep its play alive. */
bool node_is_endless(const struct node *node);
/* Whether the play has such a node now. */
bool play_is_endless(const struct play *play);

/* Whether it has yet to make a post that leads into a circle of them. */
bool play_will_post_for_ever(const struct play *play);

/* This looks ahead too. Where a choice has yet to be made, the play may still end. One that is
 * paused does not, nor one whose actions post in a circle. */
bool play_ends_by_itself(const struct play *play);
