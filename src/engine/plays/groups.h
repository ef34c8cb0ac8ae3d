/* Keeps count of the plays of each group, and of those that wait in its queue. A play that leaves
 * its place may begin a gap, which keeps that place empty for a while.
 *
 * All of this goes by the group's id, so it outlasts a reload, and then follows the new rules. */
#pragma once

#include "base/heap.h"
#include "base/list.h"
#include "base/pool.h"
#include "base/table.h"
#include "link/report.h"

struct play;
struct world;

/* The state of a group, or of a group on one emitter. It exists only while something is in it. */
struct group {
    struct table_entry entry;
    uint32_t id;
    struct list playing; /* These plays have places. */
    struct list queue;   /* These plays wait, in the order in which they are to start. */
    uint32_t playing_count, queued_count, gap_count;
    struct list among_all, among_due;
};

struct group_membership {
    struct group *group;       /* This is NULL unless the play has a place or waits for one. */
    struct list among_members; /* The play is in the group's `playing` or `queue`. */
    bool is_queued;
};

struct groups {
    struct world *world;
    struct pool pool, gap_pool;
    struct table table;
    struct list all;
    struct list due;  /* These groups may have a place for a play that waits. */
    struct heap gaps; /* The keys are the frames at which gaps end, on the engine's clock. */
    uint32_t queued_count;
};

void groups_init(struct groups *groups, struct arena *arena, struct world *world, uint32_t plays);

/* What a play's group makes of its post. A play with no group always has a place. */
struct group_verdict {
    enum { GROUP_HAS_PLACE, GROUP_QUEUES, GROUP_IS_FULL } outcome;
    struct play *interrupted; /* This play must be stolen to make the place. */
    struct play *replaced;    /* This play has the same name, and hands its place on. */
};
struct group_verdict group_judge(const struct play *play);

void group_enqueue(struct play *play);

/* Gives a place to a new play, or to one that has waited. */
void group_take_place(struct play *play);

/* Takes the play out of its group, if it is in one. A place that it had begins a gap, that many
 * frames from now. */
void group_leave(struct play *play, double frames_ahead);

/* Takes out a play whose place goes straight to another. */
void group_leave_without_gap(struct play *play);

/* Lets a queued play that has been resumed take a place that is free. */
void group_note_resumed(struct play *play);

/* Moves a queued play whose priority has changed. */
void group_reorder(struct play *play);

/* Returns the seconds for which the queued play may wait. */
double group_expiry(const struct play *play);

/* Returns whether the queued play is among the next few that will start. */
bool group_is_near_front(const struct play *play);

/* Returns whether the queued play's turn may come without any other play ending. */
bool group_moves_by_itself(const struct play *play);

/* Returns a queued play whose turn has come, or NULL. It must take its place or leave. */
struct play *groups_next_in_turn(struct groups *groups);

/* Returns the frame at which that may next find one. */
int64_t groups_next_frame(const struct groups *groups);

/* A reload may have made room in any group, and a reset ends all gaps. */
void groups_note_reload(struct groups *groups, bool is_reset);
