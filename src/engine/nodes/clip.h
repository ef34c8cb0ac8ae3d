/* A sounding clip. Its node keeps exact time whether or not it has a real voice. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/list.h"
#include "engine/mixer/playhead.h"
#include "engine/mixer/track.h"
#include "engine/mixer/voice.h"
#include "engine/space/placement.h"
#include "engine/voicing.h"
#include "link/command.h"

/* A resampled clip's first sample is heard a little before its time, so the clip before it hands
 * over up to this many frames early. */
enum { CLIP_MAX_LEAD = 96 };

struct clip_state {
    struct voice *voice; /* NULL while it is virtual */
    struct track track;
    struct playhead playhead; /* on the play's clock */
    double skew;              /* by which its playhead is early, for lying on a frame */
    int64_t opened_at;
    bool follows_on; /* it has taken over from a clip before it, so nothing about it may jump */
    bool inherits_voice;
    bool placed; /* it has been given its speed */
    float semitones, doppler;
    int64_t step; /* of those two */

    struct tone unmodulated, tone;
    float unmodulated_semitones;
    bool keeps_playing;
    float level;              /* where it is heard: with its buses */
    enum voice_state silence; /* why there is nothing to hear, or STATE_REAL */
    uint32_t serial;
    int64_t faded_at; /* when the voice that it last let go has died away */

    struct list streaming;
    bool starved; /* it would be real, but is waiting for the disk */
};

struct tone clip_tone(const struct node *node, const struct voicing *voicing,
                      const struct placement *placement);
int64_t clip_step(const struct node *node, float semitones, float doppler);

/* Works out how it should sound, from a voicing that is not yet modulated. With no `blocks` to get
 * there, it is a clip that has only just opened; otherwise this is the start of a block. */
void clip_refresh(struct node *node, const struct voicing *voicing,
                  const struct placement *placement, uint32_t blocks);
/* The same, if only its modulators have moved since. */
void clip_ride(struct node *node, uint32_t blocks);

/* Takes a real voice or lets its own go, with a fade unless it is only now opening. */
void clip_set_real(struct node *node, bool real);

/* Lets its voice fade as it is, so that the next can come in by another way. */
void clip_renew_voice(struct node *node);

/* Makes its present pass the last. */
void clip_end_loop(struct node *node);

enum voice_state clip_state_now(const struct node *node);
