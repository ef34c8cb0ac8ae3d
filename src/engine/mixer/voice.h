/* A real voice: what the mixer needs to make one clip heard. The clip's node keeps the time; a
 * voice only follows it, so it can be taken away and given back at any moment. A voice that has
 * been let go carries on alone until its fade and its filters have died away. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/list.h"
#include "dsp/filter.h"
#include "engine/glide.h"
#include "engine/mixer/bus.h"
#include "engine/mixer/playhead.h"
#include "engine/mixer/speakers.h"
#include "engine/mixer/track.h"

struct engine;
struct node;

/* How a clip should sound, before its buses. */
struct tone {
    float gain, lowpass, highpass;
    struct panning panning;
    bool reverberates;
};

/* One channel of a voice. */
struct lane {
    struct lane *next;
    struct filter lowpass, highpass;
    float gains[LANE_GAINS], targets[LANE_GAINS];
    float shares[LANE_GAINS]; /* the targets at a gain of 1 */
};

/* Part of this block, up to frame `end`, over which the fades make a straight line. */
struct stretch {
    uint32_t end;
    float first, last;
};

enum { MAX_STRETCHES = 8 };

struct voice {
    struct list link;
    struct node *owner; /* NULL once it has been let go */
    struct lane *lanes;
    struct outlet outlet;
    struct track track;
    struct playhead playhead; /* on the engine's clock */
    uint32_t ramp_blocks;     /* until its lanes' gains are at their targets */
    uint32_t stretch_count;
    bool heard; /* it has been mixed, so from now on nothing may jump */
    bool fades; /* its level may be other than 1 */

    /* From here on is what most blocks do not need. */
    struct understudy *version; /* that its clip and its sends belong to */
    struct submix *submix;      /* that it goes through, or NULL */
    struct tone tone;
    struct list dying; /* among those that have been let go */
    struct glide fade; /* its own; the nodes above it have theirs */
    struct stretch stretches[MAX_STRETCHES];
};

/* Opens at the frame `at` of this block, over `fade` frames. NULL if none is to be had. */
struct voice *voice_start(struct engine *engine, struct node *owner, const struct track *track,
                          int64_t at, double fade);

/* Moves to the tone over that many blocks, or has it from the start if it has not been heard. */
void voice_tune(struct engine *engine, struct voice *voice, const struct tone *tone,
                uint32_t blocks);

/* For one that has just been tuned for the first time: takes over the gains and filters of the
 * voice before it, as far as `aim`, what that one would now be tuned to, agrees with its own tone.
 */
void voice_follow_on(struct voice *voice, const struct voice *before, const struct tone *aim);

/* Lets it go, to fade out over that many frames, or with infinity to run to its clip's end. */
void voice_let_go(struct engine *engine, struct voice *voice, double fade);

/* Records its level in this block up to `until`. Call it before changing any fade above it. */
void voice_trace(const struct engine *engine, struct voice *voice, int64_t until);

/* Whether it has been let go, and can no longer be heard. */
bool voice_is_spent(const struct engine *engine, const struct voice *voice);
void voice_free(struct engine *engine, struct voice *voice);
