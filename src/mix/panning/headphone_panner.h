/* Turns a voice's panning into the gains and the responses of its lanes on headphones. */
#pragma once

#include "mix/panning/headphone_lane.h"
#include "mix/panning/speakers.h"

struct headphone_panner {
    const struct head *head;
    struct speaker_panner stereo;
    float small_delay;          /* A small turn changes the delay by at most this many frames. */
    uint32_t small_turn_blocks; /* A small turn takes this many blocks. */
};

/* Borrows the head. */
void headphone_panner_init(struct headphone_panner *panner, const struct head *head, uint32_t rate,
                           uint32_t block);

/* Sets the targets of a voice's lanes, of which there is one for each channel of the clip. Their
 * responses turn over at most that many blocks, or at once if nothing is passing through the head.
 */
void headphone_panner_pan(const struct headphone_panner *panner, const struct panning *panning,
                          const struct clip *clip, struct headphone_lane *const lanes[],
                          uint32_t blocks);

/* Returns whether the lane's targets suit the panning already. */
bool headphone_lane_has_panning(const struct headphone_lane *lane, const struct panning *panning);

/* Moves the response on by one block. Returns whether it has changed, from `former`. */
bool headphone_lane_turn(struct headphone_lane *lane);
