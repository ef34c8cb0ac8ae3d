/* How a parameter's current value moves. It glides or seeks to the value that was assigned, and
 * then drifts at the parameter's velocity. */
#pragma once

#include "mix/glide.h"
#include "model/variable.h"

/* What has been assigned to one variable in one scope. */
struct assignment {
    struct glide glide; /* A parameter has this value. */
    bool has_time;      /* The set gave seconds to glide, even 0, which replace any seek. */
    uint32_t label;     /* A selector has this label. */
    uint64_t stamp;     /* The stamp is new with every set, even of the same value. */
};

enum slew_phase { SLEW_DRIFT, SLEW_SEEK, SLEW_GLIDE };

struct slew {
    double value; /* A discrete parameter's value is not rounded here. */
    float target;
    enum slew_phase phase;
    double glide_seconds_left;
    uint64_t stamp; /* This is the stamp of the assignment that it is heading for. */
};

void slew_advance(struct slew *slew, const struct variable_def *def, double seconds);

/* Heads for the target at the parameter's seek speed, or jumps there with `at_once`. */
void slew_seek(struct slew *slew, const struct variable_def *def, float target, bool at_once);

/* Heads for the assignment if it is a new one. `now` is a frame on the assignment's own clock. */
void slew_follow(struct slew *slew, const struct variable_def *def,
                 const struct assignment *assignment, double now, uint32_t rate, bool at_once);

bool slew_is_moving(const struct slew *slew, const struct variable_def *def);
