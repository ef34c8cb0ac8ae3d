/* Connects a play's voices to the mixer. They go to the event's bus and sends, and through a submix
 * first if the event has effects. Each part of the play has its own submix, since it has its own
 * distance, route and room. A part is known here by play_part_key(). */
#pragma once

#include "mix/voice.h"

struct placement;
struct play;
struct plays;

struct play_strip {
    struct list submixes; /* A part has one only while something sounds through its effects. */
    struct list among_submixed;
};

/* What a part's submix applies after the effects, so that they sound the same from afar. */
struct submix_gains {
    float distance;                /* This is 1 if there are no effects, and so no submix. */
    struct room_send_params rooms; /* The submix sends to the rooms, since it has the effects. */
};

/* A new submix starts with those gains. Returns NULL if no voice is to be had. */
struct voice *play_start_voice(struct play *play, const struct track *track, uint32_t part,
                               const struct submix_gains *gains);

bool play_applies_distance_last(const struct play *play);

/* A part's own room must get its sound before the route has muffled it. If the play has effects,
 * the submix feeds that room, and so applies the route's cutoff in place of the voices. */
bool play_applies_route_last(const struct play *play, const struct placement *placement);

void submix_gains_set(struct submix_gains *gains, const struct play *play,
                      const struct placement *placement);

/* Ramps the part's submix, if it has one, over that many blocks. With 0, only a submix that is
 * still silent takes the gains. */
void play_place_submix(struct play *play, uint32_t part, const struct placement *placement,
                       uint32_t blocks);

/* The patches that modulate a play's effects take their samples when it starts. */
void play_sample_effect_patches(struct play *play);

/* These leave all submixes, or one part's, to ring out with the settings that they have now. */
void play_release_submix(struct play *play);
void play_release_part(struct play *play, uint32_t part);

/* The play has a new event, with the same destinations and the same types of effect. */
void play_redefine_submix(struct play *play);

/* Call the first before each block is mixed, and the second after. */
void plays_update_effects(struct plays *plays);
void plays_free_idle_submixes(struct plays *plays);
