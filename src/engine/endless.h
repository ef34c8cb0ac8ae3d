/* Whether a play will go on for ever if nobody tells it anything more. */
#pragma once

#include <stdbool.h>

struct node;
struct play;

/* Whether a node that is running could keep its play alive; and whether the play has one. */
bool node_is_endless(const struct node *node);
bool play_is_endless(const struct play *play);

/* Looks ahead too, past a delay or an intro. Where a choice has yet to be made, the play may still
 * end. One that is paused does not. */
bool play_ends_by_itself(const struct play *play);
