/* Whether a play will go on for ever if nobody tells it anything more. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct node;
struct play;

/* Whether a node that is running could keep its play alive; and whether the play has one. */
bool node_is_endless(const struct node *node);
bool play_is_endless(const struct play *play);

/* How many key-offs it takes in all to end the loops that it has come to, and those that it is sure
 * to come to after a delay or an intro. */
uint32_t play_key_offs_needed(const struct play *play);

/* Where a choice has yet to be made, it may still end. One that is paused does not. */
bool play_ends_by_itself(const struct play *play);
