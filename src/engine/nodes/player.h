/* A player plays one clip for a node. It keeps exact time whether or not it has a real voice, and a
 * voice only follows it. So a virtual clip costs nothing, and cannot drift. */
#pragma once

#include "engine/core/properties.h"
#include "engine/plays/play_strip.h"
#include "engine/scene/source.h"
#include "mix/voice.h"

struct node;

/* A resampled clip's first sample is heard a little before its time, so the clip before it ends its
 * node up to this many frames early. */
enum { MAX_SPLICE_LEAD = 96 };

/* What a clip's nodes, its play and its emitter give it, before it is placed and modulated. */
struct clip_values {
    float gain, semitones, pan, lowpass, highpass;
    bool is_silent_layer;
    bool keeps_playing; /* A blend wants the clip real even while it is silent. */
};

struct player {
    struct voice *voice; /* This is NULL while the clip is virtual. */
    int64_t opened_at;
    bool has_speed;      /* The playhead has been started. */
    bool is_spliced;     /* The clip follows another, so nothing about it may jump. */
    bool inherits_voice; /* The clip before it was real, so this one must be. */
    bool is_spliced_out; /* Its voice has gone on alone up to a cut, and it needs no other. */
    bool is_starved;     /* The clip would be real, but is waiting for the disk. */
    bool owes_notice;    /* The clip has opened, but has yet to be reported. */

    struct clip_values values;
    struct voice_params placed;
    struct modulation modulation;
    float level;              /* This is its gain at the output, without fades. */
    enum voice_state silence; /* This says why there is nothing to hear, or is STATE_REAL. */
    float semitones, doppler;
    int64_t step;
    struct playhead playhead; /* This is on the play's clock. */
    struct submix_gains submix_gains;

    struct track track;
    double skew; /* The playhead is this many frames early, so as to lie on a frame. */
    uint32_t serial;
    struct glide voice_fade; /* A voice that starts midway fades in, on the engine's clock. */
    int64_t voice_silent_at; /* The voice that it last released has faded out by this frame. */
    int64_t cues_from;       /* The cues before this frame of the track have been dealt with. */
    struct list among_streaming, among_fading, among_with_cues;
};

/* A kind with `has_player` calls these three from its `begin`, `wake` and `end`. The first returns
 * false if the voice pool has no room, or the file has failed. After the second, the voice plays
 * the last frames alone. */
bool player_begin(struct node *node, struct track track);
void player_reach_end(struct node *node);
void player_end(struct node *node);

/* These are the stages of a refresh, as in update/sound.h, and the second includes the third.
 * `blocks` is the length of the ramp, or 0 for a clip that has only just opened. If it is not 0,
 * this must be the start of a block. */
void player_take_values(struct node *node, const struct properties *unmodulated);
void player_place(struct node *node, const struct placement *placement, uint32_t blocks);
void player_modulate(struct node *node, uint32_t blocks);

/* The first returns what the last refresh came to, and the second what these values would. */
struct voice_params player_refreshed_params(const struct player *player);
struct voice_params player_params(const struct node *node, const struct properties *properties,
                                  const struct placement *placement);

/* Makes the pass of the clip's loop that plays on that frame its last. */
void player_end_loop(struct node *node, double at);

/* Makes the clip longer or shorter, as track_meet_next() does. */
void player_meet_next(struct node *node, int frames);

/* Has the voice play on alone up to that frame of the track, where another clip follows. */
void player_splice_out(struct node *node, int64_t frame);

/* Leaves the state of a clip that something may follow on this frame. See splices.h. */
void player_save_splice(struct node *node);

/* Returns whether the clip opens at its start, rather than being joined midway. */
bool player_opens_at_start(const struct node *node);

/* Sends /on/clip, if that is due, unless the clip is muted or its play waits for audio. */
void player_announce(struct node *node);

/* Asks for the next second's pages of a streamed clip. */
void player_want_pages(const struct node *node);

/* Sets `is_starved` by whether the pages that a voice would read next are in memory. If they cannot
 * be read, the clip is cut. */
void player_check_pages(struct node *node);

/* Takes a real voice, which fades in unless the clip is only now opening. It may get none. */
void player_take_voice(struct node *node, bool was_outranked);

/* Releases the voice, if there is one, to fade out over that many frames. */
void player_release_voice(struct node *node, double frames);

/* Voices fade over this long when a play loses or regains its rank. */
#define RANK_FADE_SECONDS 0.025
