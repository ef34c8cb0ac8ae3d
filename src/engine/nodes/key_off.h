/* Key-offs pass sustain points and end loops.
 *
 * Each branch of a play spends them by itself. A node inherits its parent's count of those spent,
 * and an endless node is in its last pass if more than that have been sent. Its key-off counts as
 * spent only once it is over, so whatever replaces it in a switch or a seek finds that still there.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct node;
struct play;

struct key_offs {
    uint32_t sent;
    uint32_t waiting;        /* This many are waiting for a sustain point. */
    bool has_reached_a_loop; /* One has ended a loop, or waits for a loop that is sure to come. */
    int64_t sustain_passed_at;
    double taken_at; /* A loop first took the latest key-off at this time of the play's timebase. */
};

static const struct key_offs no_key_offs = {.sustain_passed_at = -1};

void key_off_send(struct play *play);

/* Returns how many key-offs it takes in all to end the loops that the play has come to, and those
 * that it is sure to come to after a delay or an intro. */
uint32_t key_offs_needed(const struct play *play);

/* Returns whether key-offs have ended all the play's loops, though last passes may be still to
 * come.
 */
bool key_offs_have_ended_loops(const struct play *play);

/* A node whose cursor is at a sustain point asks this whether it may go on. */
bool key_off_passes_sustain(const struct node *node);

/* Call the first when an endless node is about to start, and the second when any node is over. */
void key_off_take(struct node *node);
void key_off_pass_to_parent(const struct node *node);

/* The node's children are about to be replaced by ones that start afresh, or else catch up. */
void key_off_carry_over(struct node *node, bool catches_up);
