/* A sound that travels starts late, and the commands that name its play wait just as long, so that
 * a burst keeps its length. They wait here, on the play's clock. */
#pragma once

#include "base/heap.h"
#include "base/list.h"
#include "base/pool.h"
#include "link/command.h"

struct play;

struct travelling_command {
    struct list link;
    int64_t due; /* This is a frame on the play's clock. */
    bool is_ending;
    struct command command;
};

struct arrived_command {
    struct command command;
    struct routing_list routing; /* This is the only payload that a command for a play can have. */
};

struct play_travel {
    int64_t frames;
    struct list commands; /* The oldest is first. */
    uint32_t endings;     /* This many of them are stops or key-offs. */
    struct heap_entry timer;
};

struct travel {
    struct pool pool, routings;
    struct heap timers; /* The keys are frames on the engine's clock. */
};

void travel_init(struct travel *travel, struct arena *arena, uint32_t play_capacity);

/* Copies the command, to arrive after the play's travel time. Returns false if there is no room. */
bool travel_send(struct play *play, const struct command *command, bool is_ending);

/* Returns the last command on its way that sets what the query asks for, or NULL. */
const struct command *travel_find_set(const struct play *play, const struct command *query);

/* Sets the play's timer again, after its clock has been paused or resumed. */
void travel_schedule(struct play *play);

/* Moves a command that is due by that frame to `arrived`, and returns its play, or else NULL. */
struct play *travel_take_due(struct travel *travel, int64_t now, struct arrived_command *arrived);

void travel_drop(struct play *play, struct travelling_command *travelling);
void travel_drop_all(struct play *play);
