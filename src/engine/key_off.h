/* Key-offs, which pass sustain points and end loops.
 *
 * Each branch of a play spends them by itself. A node inherits its parent's count of those spent,
 * and an endless one is in its last pass if more have been sent. Only when it is over does that one
 * count as spent, so whatever takes its place in a switch or a seek finds it still there. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct node;
struct play;

struct key_offs {
    uint32_t sent;
    uint32_t waiting;        /* for a sustain point */
    bool has_reached_a_loop; /* One has ended a loop, or waits for a loop that is sure to come. */
    int64_t sustain_passed_at;
    double taken_at; /* in the play's own time: when a loop first took the latest */
};

void key_off_send(struct play *play);

/* How many it takes in all to end the loops that the play has come to, and those that it is sure to
 * come to after a delay or an intro. */
uint32_t key_offs_needed(const struct play *play);

/* Whether key-offs have ended all of its loops, even if their last passes are still to come. */
bool key_off_has_ended_loops(const struct play *play);

/* For a timeline at a sustain point: whether it may go on. */
bool key_off_passes_sustain(const struct node *timeline);

/* For an endless node that is about to start, and for any that is over. */
void key_off_take(struct node *node);
void key_off_hand_back(const struct node *node);

/* Its children are about to be replaced by ones that start afresh, or else catch up. */
void key_off_carry_over(struct node *node, bool catches_up);

/* The frame whose pass is the last: now, unless the loop that is being caught up with had ended. */
double key_off_frame(const struct play *play);
