/* A timebase says how far into its sound a play or a node is. It counts frames, at a speed that
 * follows pitch. timekeeping.h starts timebases and changes their speeds. */
#pragma once

#include "mix/playhead.h"

struct timebase {
    struct playhead playhead;
    double skew; /* The playhead is this many frames early, so as to lie on a whole frame. */
    float semitones;
};

/* A node's timebase runs as a plain clip within the node would: by every pitch above, and Doppler.
 */
struct node_timebase {
    struct timebase timebase;
    float unmodulated_semitones, doppler;
};

static inline double timebase_speed(const struct timebase *timebase)
{
    return (double)timebase->playhead.step / (double)STEP_ONE;
}

/* These two convert between the play's clock and the timebase, at the current speed. */

static inline double timebase_time_at(const struct timebase *timebase, double frame)
{
    double elapsed = frame - timebase->skew - (double)timebase->playhead.anchor;
    return read_position_frames(timebase->playhead.position) + elapsed * timebase_speed(timebase);
}

static inline double timebase_frame_of(const struct timebase *timebase, double time)
{
    double ahead = time - read_position_frames(timebase->playhead.position);
    return (double)timebase->playhead.anchor + timebase->skew + ahead / timebase_speed(timebase);
}
