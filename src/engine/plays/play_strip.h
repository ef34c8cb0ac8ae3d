/* Connects a play's voices to the mixer. They go to the event's bus and sends, and through a submix
 * first if the event has effects. */
#pragma once

#include "mix/voice.h"

struct placement;
struct play;
struct plays;

struct play_strip {
    struct submix *submix; /* This is NULL while nothing sounds through the effects. */
    /* Distance comes after the effects, so that they sound the same from afar. This is that gain,
     * or 1 if the voices apply it themselves. */
    float distance_gain;
    struct room_send_params rooms; /* The submix sends to the rooms, since it has the effects. */
    struct list among_submixed;
};

/* Returns NULL if no voice is to be had. */
struct voice *play_start_voice(struct play *play, const struct track *track);

/* A play with several placements has no one distance, so its voices apply it. */
bool play_applies_distance_last(const struct play *play);

/* A play's own room must get its sound before the route has muffled it. If the play has effects,
 * its submix feeds that room, and so applies the route's cutoff in place of the voices. */
bool play_applies_route_last(const struct play *play, const struct placement *placement);

/* Takes the gains of the play's loudest placement, and ramps over that many blocks. With 0, only a
 * submix that is still silent takes them. */
void play_set_distance_gains(struct play *play, const struct placement *placement, uint32_t blocks);

/* The patches that modulate a play's effects take their samples when it starts. */
void play_sample_effect_patches(struct play *play);

/* Leaves the submix, if there is one, to ring out with the settings that it has now. */
void play_release_submix(struct play *play);

/* The play has a new event, with the same destinations and the same types of effect. */
void play_redefine_submix(struct play *play);

/* Call the first before each block is mixed, and the second after. */
void plays_update_effects(struct plays *plays);
void plays_free_idle_submixes(struct plays *plays);
