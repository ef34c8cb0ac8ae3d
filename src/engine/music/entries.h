/* Works out where a case stands as it is left, and so where another is entered: for `enter: same`
 * and `enter: resume`. */
#pragma once

#include "engine/nodes/node.h"

/* How far a case has come in its pass, in terms that another case can take up. */
struct case_position {
    bool is_known, has_bar;
    double seconds;   /* This counts from bar 1, at the switch's pitch. */
    double bar, beat; /* Both count from 0, and the beat is within its bar. */
};

/* The case is running, and is left at that frame. */
struct case_position case_position_at(const struct node *node, double at);
struct entry_point case_resume_point(const struct node *node, double at);

/* With no case to go by, the switch's leading grid says where the music stands, if there is one. */
struct case_position grid_position_for_case(const struct node *parent, double at);

/* Returns the same position in a case that has this definition. */
struct entry_point case_same_point(const struct node *parent, const struct node_def *def,
                                   struct case_position position);

/* Returns the most frames that a case would sound before its bar 1, as labels now stand. */
double case_pickup(const struct node *parent, const struct node_def *def);

/* Launches a new node so that it passes the point on that frame, until which the point must last.
 * Returns the frame on which it would have begun. */
double case_launch_midway(struct node *node, const struct entry_point *point, double at);
